"""Setup: limits and mode. A change of limits is shown as a difference, and applied only when she confirms it."""

from collections.abc import Mapping

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from countersign.domain.errors import CountersignError
from countersign.evidence import policy_diff
from countersign.pipeline.setup import plain_rules, policy_changes, shadow
from countersign.pipeline.setup.policy_changes import LIMITS
from countersign.reading.policy import Understood
from countersign.web.frame.context import VIA, current_desk, current_shop
from countersign.web.frame.forms import submit, with_fault
from countersign.web.frame.rates import rate_limited

_POLICY = (*LIMITS, "mode", "paused")

blueprint = Blueprint("limits", __name__, url_prefix="/setup")


@blueprint.get("/limits")
def index() -> str:
    return render_template("setup_limits.html")


@blueprint.post("/limits/preview")
@rate_limited(30)
def preview() -> ResponseReturnValue:
    desk, shop, words = current_desk(), current_shop(), request.form.get("words")
    try:
        understood = Understood(dict(_given()), ()) if words is None else plain_rules.understand(desk, words)
        new = policy_changes.proposed(shop, understood.changes)
    except CountersignError as error:
        return with_fault(error, index)
    with desk.store.read() as db:
        diff = policy_diff.compare(db, new.limits, shadow.RECENT) if new.limits != shop.limits else None
    differences = policy_changes.differences(shop, new)
    return render_template("setup_preview.html", differences=differences, unread=understood.unread, diff=diff, new=new)


@blueprint.post("/limits")
def apply() -> ResponseReturnValue:
    return submit(_change, index, url_for(".index"))


@blueprint.get("/mode")
def mode() -> str:
    with current_desk().store.read() as db:
        return render_template("setup_mode.html", report=shadow.report(db))


@blueprint.post("/mode")
def change_mode() -> ResponseReturnValue:
    return submit(_change, mode, url_for(".mode"))


def _given() -> Mapping[str, object]:
    return {name: request.form[name].strip() for name in _POLICY if name in request.form}


def _change() -> str:
    changed = policy_changes.change(current_desk(), _given(), VIA)
    return "The change is made, and recorded in the ledger." if changed else "Nothing was different."
