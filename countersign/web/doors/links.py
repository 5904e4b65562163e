"""The pages behind the links in mail. The token is the whole proof, so they need no login, cookie or script."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from countersign.domain.decision import Decision
from countersign.domain.errors import CountersignError
from countersign.domain.records import Order
from countersign.domain.verdict import Approver
from countersign.pipeline.holds import approvals, dossier
from countersign.replies import choices
from countersign.replies.phrases import Phrases, phrases
from countersign.replies.statements import line_after
from countersign.replies.tokens import Ticket
from countersign.runtime.runtime import Stale
from countersign.shop import orders
from countersign.store import threads
from countersign.web.frame import rates
from countersign.web.frame.context import current_desk, current_shop, self_authenticating
from countersign.web.frame.errors import status_of

VIA = "link"
# Only bad links count, so that behind a proxy, where all clients look alike, a flood cannot shut the owner out.
BAD_LINKS_A_MINUTE = 60

blueprint = self_authenticating(Blueprint("links", __name__))


@blueprint.route("/approve/<token>", methods=["GET", "POST"])
def approve(token: str) -> ResponseReturnValue:
    desk, ticket = current_desk(), _ticket(Approver.OWNER, token)
    if ticket.expired:
        abort(410, "This link is over 24 hours old. If the request still waits, it is in your queue on the console.")
    if ticket.used:
        abort(410, f"This request has already been answered. {approvals.result(desk, ticket.decision)}")
    if request.method != "POST":
        return _owners_page(ticket.decision)
    try:
        decision = _answer(ticket, request.form.get("amount"))
    except Stale as error:
        abort(410, str(error))
    except CountersignError as error:
        return _owners_page(ticket.decision, str(error)), status_of(error)
    return render_template("approved.html", decision=decision, result=approvals.result(desk, decision))


@blueprint.route("/confirm/<token>", methods=["GET", "POST"])
def confirm(token: str) -> ResponseReturnValue:
    ticket = _ticket(Approver.PAYER, token)
    case, words = ticket.decision.case, phrases(ticket.decision.case.language)

    def page(result: str, answered: bool = False) -> str:
        return render_template("confirmed.html", case=case, words=words, result=result, answered=answered)

    with current_desk().store.read() as db:
        order = orders.find(db, case.record)
    if not (ticket.good and order):
        return page(words.say("confirm_over")), 410
    if request.method != "POST":
        return _payers_page(ticket.decision, order, words)
    chooses = "choose" in request.form and request.form.get("answer") == "approve"
    parts = choices.parts_of(order, words)
    counts = [request.form.get(f"units-{place}", 0, int) for place in range(len(parts))]
    chosen = choices.price_of(counts, parts, order) if chooses else None
    if chooses and chosen is None:
        return _payers_page(ticket.decision, order, words, words.say("confirm_nothing")), 400
    try:
        decision = _answer(ticket, chosen.decimal if chosen is not None else None)
    except Stale:
        return page(words.say("confirm_over")), 410
    shop = current_shop()
    with current_desk().store.read() as db:
        line = line_after(db, shop, decision, words)
    return page(line, answered=True)


def _ticket(approver: Approver, token: str) -> Ticket:
    ticket = approvals.ticket_for(current_desk(), approver, token)
    if ticket is None:
        rates.spend("bad tokens", BAD_LINKS_A_MINUTE)
        abort(404)
    return ticket


def _answer(ticket: Ticket, amount: str | None) -> Decision:
    answer = request.form.get("answer")
    if answer not in ("approve", "refuse"):
        abort(400, "No answer was given, so nothing was done. Go back and press one of the buttons.")
    if answer == "refuse":
        return approvals.decline(current_desk(), ticket.decision, ticket.approver, VIA)
    return approvals.approve(current_desk(), ticket.decision, ticket.approver, VIA, amount)


def _payers_page(hold: Decision, order: Order, words: Phrases, error: str = "") -> str:
    parts = choices.parts_of(order, words)
    offered = choices.offers_amount(hold, parts)
    return render_template(
        "confirm.html",
        case=hold.case,
        words=words,
        question=choices.question(hold, parts, words),
        offered=offered,
        choosing=bool(parts) and ("choose" in request.values or not offered),
        parts=[(choices.label(each, words), each.quantity) for each in parts],
        error=error,
    )


def _owners_page(hold: Decision, error: str = "") -> str:
    desk = current_desk()
    with desk.store.read() as db:
        heading = None if hold.mail is None else threads.heading(db, hold.mail)
        record, warnings = dossier.record_of(db, hold), dossier.warnings(db, hold.mail)
    return render_template(
        "approve.html",
        hold=hold,
        heading=heading,
        record=record,
        values=dossier.values(hold, record),
        reasons=desk.runtime.rulebook.explain(hold.rules),
        warnings=warnings,
        error=error,
    )
