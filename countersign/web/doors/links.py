"""The pages behind the links in mail. The token is the whole proof, so they need no login, cookie or script."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from countersign.domain.decision import Decision, State
from countersign.domain.errors import CountersignError
from countersign.domain.verdict import Approver
from countersign.pipeline.holds import approvals, dossier
from countersign.replies.news import line_about
from countersign.replies.phrases import phrases
from countersign.replies.tokens import Ticket
from countersign.runtime.runtime import Stale
from countersign.store import threads
from countersign.web.frame import rates
from countersign.web.frame.context import current_desk, self_authenticating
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
        decision = _answer(ticket)
    except Stale as error:
        abort(410, str(error))
    except CountersignError as error:
        return _owners_page(ticket.decision, str(error)), status_of(error)
    return render_template("approved.html", decision=decision, result=approvals.result(desk, decision))


@blueprint.route("/confirm/<token>", methods=["GET", "POST"])
def confirm(token: str) -> ResponseReturnValue:
    ticket = _ticket(Approver.PAYER, token)
    words = phrases(ticket.decision.case.language)

    def page(result: str = "", answered: bool = False) -> str:
        return render_template("confirm.html", case=ticket.decision.case, words=words, result=result, answered=answered)

    if not ticket.good:
        return page(words.say("confirm_over")), 410
    if request.method != "POST":
        return page()
    try:
        decision = _answer(ticket)
    except Stale:
        return page(words.say("confirm_over")), 410
    except CountersignError as error:
        # The reason is the owner's business. The request reaches her when the link runs out.
        return page(words.say("person")), status_of(error)
    line = None if decision.state is State.WAITS_FOR_PAYER else line_about(decision, words)
    return page(line or words.say("person"), answered=True)


def _ticket(approver: Approver, token: str) -> Ticket:
    ticket = approvals.ticket_for(current_desk(), approver, token)
    if ticket is None:
        rates.spend("bad tokens", BAD_LINKS_A_MINUTE)
        abort(404)
    return ticket


def _answer(ticket: Ticket) -> Decision:
    answer = request.form.get("answer")
    if answer not in ("approve", "refuse"):
        abort(400, "No answer was given, so nothing was done. Go back and press one of the buttons.")
    if answer == "refuse":
        return approvals.decline(current_desk(), ticket.decision, ticket.approver, VIA)
    return approvals.approve(current_desk(), ticket.decision, ticket.approver, VIA, request.form.get("amount"))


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
