"""Oversight: each agent's authority and conduct. It reads running counts and the latest few rows, never a history."""

import json
from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from countersign.domain.decision import Decision
from countersign.domain.mandate import Mandate
from countersign.domain.money import Money
from countersign.domain.text import one_line
from countersign.evidence import track_records
from countersign.pipeline.agents import allowances, contesting, mandates, remembering
from countersign.pipeline.agents.mandates import Signature
from countersign.runtime import grants
from countersign.shop import agents, baskets, decisions, tallies
from countersign.shop import mandates as stored
from countersign.web.frame.context import VIA, current_desk, current_shop, in_navigation
from countersign.web.frame.downloads import download, download_pack
from countersign.web.frame.forms import submit

REQUESTS_SHOWN = 25

blueprint = Blueprint("oversight", __name__, url_prefix="/oversight")


@blueprint.app_template_filter()
def priced(decimal: str) -> Money:
    return Money.parse(decimal, current_shop().currency)


def _drafts_count() -> int:
    with current_desk().store.read() as db:
        return stored.count_drafts(db)


@blueprint.get("")
@in_navigation("Oversight", icon="robot", order=45, count=_drafts_count)
def index() -> str:
    desk = current_desk()
    with desk.store.read() as db:
        rows = [
            {
                "agent": agent,
                "tally": tallies.of_agent(db, agent.name),
                "standing": len(stored.standing(db, agent.name, desk.clock())),
                "drafts": len(stored.drafts(db, agent.name)),
            }
            for agent in agents.every(db)
        ]
        keys = mandates.enrolled(desk, db)
    return render_template("oversight.html", rows=rows, keys=keys)


@blueprint.get("/agents/<name>")
def show(name: str) -> str:
    desk = current_desk()
    with desk.store.read() as db:
        agent = agents.get(db, name) if name.isprintable() else None
        shown = {
            "agent": agent or abort(404),
            "tally": tallies.of_agent(db, name),
            "mandates": allowances.of_agent(desk, db, name).mandates,
            "drafts": [to_sign(db, draft) for draft in stored.drafts(db, name)],
            "preferences": remembering.of_agent(db, name),
            "requests": [
                (each, agents.find_plan(db, each.case.record), contesting.find(db, each.id))
                for each in _requests(db, name)
            ],
        }
    rulebook = desk.runtime.rulebook
    return render_template("oversight_agent.html", **shown, rulebook=rulebook, can_contest=contesting.can_contest)


def _requests(db: Connection, agent: str) -> list[Decision]:
    """The latest, after any that she has looked up."""
    latest = agents.decisions_of(db, agent, REQUESTS_SHOWN)
    sought = decisions.get(db, one_line(request.values.get("purchase") or request.args.get("receipt", "")))
    if sought is None or sought.case.asker.agent != agent:
        return latest
    return [sought, *(each for each in latest if each.id != sought.id)]


def to_sign(db: Connection, draft: Mandate) -> dict[str, Any]:
    """What `signing` in oversight_parts.html shows."""
    desk = current_desk()
    return {
        "id": draft.id,
        "agent": draft.agent,
        "terms": allowances.allowance(db, draft, desk.clock()),
        "basket": baskets.with_mandate(db, draft.id),
        "message": grants.to_sign(draft).decode(),
        "keys": [key.public for key in mandates.enrolled(desk, db)],
    }


@blueprint.post("/agents/<name>/sign")
def sign(name: str) -> ResponseReturnValue:
    form = request.form
    signed = Signature(form["key"], form.get("signature", "")) if form.get("key") else None
    said = f"The mandate is signed with {'your own' if signed else 'the shop’s'} key."
    return _change(name, lambda: mandates.sign(current_desk(), form["mandate"], VIA, signed), said)


@blueprint.post("/agents/<name>/discard")
def discard(name: str) -> ResponseReturnValue:
    return _change(name, lambda: mandates.discard(current_desk(), request.form["mandate"], VIA), "It is turned down.")


@blueprint.post("/agents/<name>/revoke")
def revoke(name: str) -> ResponseReturnValue:
    said = "It is revoked, with its holds and its unpaid purchases."
    return _change(name, lambda: mandates.revoke(current_desk(), request.form["mandate"], VIA), said)


@blueprint.post("/agents/<name>/stop")
def stop(name: str) -> ResponseReturnValue:
    return _change(name, lambda: mandates.stop(current_desk(), name, VIA), f"{name} is stopped. It can spend nothing.")


@blueprint.post("/agents/<name>/preferences")
def remember(name: str) -> ResponseReturnValue:
    what, value = request.form["name"], request.form.get("value", "")
    said = "It is remembered." if value.strip() else "It is forgotten."
    return _change(name, lambda: remembering.remember(current_desk(), name, what, value, VIA), said)


@blueprint.post("/agents/<name>/contest")
def contest(name: str) -> ResponseReturnValue:
    purchase, reason = request.form["purchase"], request.form["reason"]
    said = "Your intent is sealed in the ledger. Take the evidence pack to the seller, or open a case at PayPal."
    return _change(name, lambda: contesting.seal(current_desk(), purchase, reason, VIA), said, purchase)


@blueprint.get("/agents/<name>/track-record.json")
def track_record(name: str) -> Response:
    desk = current_desk()
    record = track_records.signed(desk.home, desk.store, name, desk.clock())
    return download(json.dumps(record, indent=2).encode(), f"track-record-{name}.json")


@blueprint.get("/contests/<purchase>/evidence.<any(pdf, md, json):form>")
def pack(purchase: str, form: str) -> Response:
    made = contesting.pack_of(current_desk(), purchase)
    return download_pack(made, f"contest-{purchase}", form)


@blueprint.post("/keys")
def enrol() -> ResponseReturnValue:
    def change() -> str:
        mandates.enrol(current_desk(), request.form["key"], request.form["label"], VIA)
        return "This browser can now sign mandates."

    return submit(change, index, url_for(".index"))


@blueprint.post("/keys/withdraw")
def withdraw() -> ResponseReturnValue:
    def change() -> str:
        return f"The key is withdrawn. Mandates revoked: {mandates.withdraw(current_desk(), request.form['key'], VIA)}."

    return submit(change, index, url_for(".index"))


def _change(name: str, act: Callable[[], object], said: str, receipt: str | None = None) -> ResponseReturnValue:
    def change() -> str:
        act()
        return said

    return submit(change, lambda: show(name), url_for(".show", name=name, receipt=receipt))
