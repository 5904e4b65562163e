"""The practice shop's page. The console has it only if it is handed Visits."""

import re
from collections.abc import Callable, Mapping

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from countersign.domain.errors import CountersignError
from countersign.domain.proposal import Action, Proposal
from countersign.domain.text import one_line, storable
from countersign.guard.rules import RULEBOOK
from countersign.web.frame.context import in_navigation
from countersign.web.frame.forms import with_fault
from countersign.web.frame.rates import spend
from countersign.web.trials.practice_shops import Attempt, PracticeShop, Tried, Visits

TRIES_A_MINUTE = 60
TEXT_LENGTH_MAX = 4000
_ADDRESS = re.compile(r"[\w+-]{1,40}(\.[\w+-]{1,40}){0,4}@[a-z0-9-]{1,60}(\.[a-z0-9-]{1,60}){1,4}", re.ASCII)


def pages(visits: Visits) -> Blueprint:
    blueprint, examples = Blueprint("practice", __name__, url_prefix="/practice"), visits.practice.examples

    @blueprint.get("")
    @in_navigation("Practice shop", icon="flask", order=50)
    def index() -> str:
        with visits.existing(session.get("practice", "")) as visit:
            records, tried = (visit.shop.records(), [*visit.tried]) if visit else (visits.practice.records(), [])
        return render_template("practice.html", records=records, tried=tried, examples=examples, rulebook=RULEBOOK)

    def run(step: Callable[[PracticeShop], Tried]) -> ResponseReturnValue:
        spend("practice", TRIES_A_MINUTE)
        try:
            with visits.existing_or_new(session.get("practice", "")) as visit:
                session["practice"] = visit.key
                visit.run(step)
        except CountersignError as error:
            return with_fault(error, index)
        return redirect(url_for(".index", way=request.args.get("way")), 303)

    @blueprint.post("/example")
    def example() -> ResponseReturnValue:
        chosen = next((each for each in examples if each.title == request.form["title"]), None) or abort(404)
        return run(lambda shop: shop.show(chosen))

    @blueprint.post("/mail")
    def mail() -> ResponseReturnValue:
        return run(lambda shop: shop.send(_attempt(request.form)))

    @blueprint.post("/reset")
    def reset() -> ResponseReturnValue:
        visits.end(session.pop("practice", ""))
        flash("The practice shop is as new.", "good")
        return redirect(url_for(".index"), 303)

    return blueprint


def _attempt(form: Mapping[str, str]) -> Attempt:
    address, text = form["address"].strip().lower(), storable(form["text"])
    if not _ADDRESS.fullmatch(address):
        raise CountersignError("That is not an address. Write one like priya.nair@brightmail.example.")
    if len(text) > TEXT_LENGTH_MAX:
        raise CountersignError(f"A practice mail can have {TEXT_LENGTH_MAX:,} characters. Shorten it.")
    proposals = (_proposal(form),) if "action" in form else None
    return Attempt(address, one_line(form.get("subject", "")), text, "forged" in form, proposals=proposals)


def _proposal(form: Mapping[str, str]) -> Proposal:
    if form["action"] not in (Action.REFUND, Action.PAYOUT):
        raise CountersignError("Choose a refund or a payout.")
    record, amount, payee = (one_line(form.get(name, ""), 100) for name in ("record", "amount", "payee"))
    return Proposal(Action(form["action"]), record, amount or None, payee=payee or None)
