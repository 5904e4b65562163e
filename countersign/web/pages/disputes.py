"""Disputes by deadline, each with its timeline and its evidence pack."""

from datetime import UTC, datetime

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from countersign.pipeline.paypal import defending
from countersign.pipeline.paypal.defending import Defence
from countersign.runtime.disputes import REMIND_BEFORE
from countersign.shop import disputes
from countersign.shop.disputes import Filed
from countersign.web.frame.context import VIA, current_desk, in_navigation
from countersign.web.frame.downloads import download_pack
from countersign.web.frame.forms import submit

LISTED_MAX = 500
_NEVER = datetime.max.replace(tzinfo=UTC)

blueprint = Blueprint("disputes", __name__, url_prefix="/disputes")


@blueprint.context_processor
def _words() -> dict[str, object]:
    soon = current_desk().clock() + REMIND_BEFORE
    return {"status_of": disputes.status_of, "in_words": disputes.in_words, "soon": soon}


def _open_count() -> int:
    with current_desk().store.read() as db:
        return disputes.count_open(db)


@blueprint.get("")
@in_navigation("Disputes", icon="scales", order=40, count=_open_count)
def index() -> str:
    with current_desk().store.read() as db:
        listed = disputes.listed(db, LISTED_MAX)
    pending = sorted((each for each in listed if each.dispute.open), key=_urgency)
    return render_template("disputes.html", pending=pending, ended=[each for each in listed if not each.dispute.open])


@blueprint.get("/<dispute>")
def show(dispute: str) -> str:
    defence = _defence(dispute)
    return render_template("dispute.html", defence=defence, pack=defending.pack_of(current_desk(), defence))


@blueprint.get("/<dispute>/evidence.<any(pdf, md, json):form>")
def pack(dispute: str, form: str) -> Response:
    made = defending.pack_of(current_desk(), _defence(dispute), with_receipts=form == "json")
    return download_pack(made, f"evidence-{dispute}", form)


@blueprint.post("/<dispute>")
def send(dispute: str) -> ResponseReturnValue:
    defence, form = _defence(dispute), request.form

    def change() -> str:
        defending.send(current_desk(), defence, form["shown"], form["notes"], form.get("carrier", ""), VIA)
        return "PayPal has your evidence."

    return submit(change, lambda: show(dispute), url_for(".show", dispute=dispute))


def _urgency(filed: Filed) -> datetime:
    return filed.dispute.deadline or _NEVER


def _defence(dispute: str) -> Defence:
    with current_desk().store.read() as db:
        return defending.defence_of(db, disputes.get(db, dispute) or abort(404))
