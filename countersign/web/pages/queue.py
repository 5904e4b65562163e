"""The owner's queue, and the page of each item."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from countersign.domain.decision import Decision, State
from countersign.domain.errors import CountersignError
from countersign.domain.outcome import Outcome
from countersign.pipeline.holds import approvals, dossier, queue_actions
from countersign.pipeline.holds.dossier import NoSuchItem
from countersign.pipeline.setup import policy_changes
from countersign.store import queue, threads
from countersign.store.queue import Need
from countersign.web.frame.context import VIA, current_desk, in_navigation
from countersign.web.frame.errors import status_of

PAGE = 25
COUNTED_MAX = 100
_IN_PLACE = ("take over", "hand back", "return received", "keep")

blueprint = Blueprint("queue", __name__, url_prefix="/queue")


def _waiting() -> int:
    with current_desk().store.read() as db:
        return queue.count_open(db, COUNTED_MAX)


@blueprint.get("")
@in_navigation("Queue", icon="inbox", order=20, count=_waiting)
def index() -> str:
    need, done = request.args.get("need", type=Need), "done" in request.args
    after = min(max(request.args.get("after", 0, type=int), 0), 2**62)
    with current_desk().store.read() as db:
        items = queue.last_closed(db, PAGE) if done else queue.open_items(db, PAGE + 1, after, need)
        shown = [dossier.of(db, item) for item in items[:PAGE]]
        counts = {each: queue.count_open(db, COUNTED_MAX, each) for each in Need}
    results = {
        each.item.id: approvals.result(current_desk(), each.decision)
        for each in shown
        if done and each.decision and each.item.need is Need.APPROVAL
    }
    return render_template(
        "queue.html", dossiers=shown, results=results, more=len(items) > PAGE, need=need, done=done, counts=counts
    )


@blueprint.post("/close")
def close_several() -> ResponseReturnValue:
    items = request.form.getlist("item", type=int)[:PAGE]
    for item in items:
        queue_actions.close(current_desk(), item, VIA)
    flash("They are closed. Nobody was written to.", "good")
    return redirect(url_for(".index"), 303)


@blueprint.get("/<int:item>")
def show(item: int, error: str = "") -> str:
    desk = current_desk()
    with desk.store.read() as db:
        try:
            found = dossier.find(db, item)
        except NoSuchItem:
            abort(404)
        decision, heading = found.decision, found.heading
        record = dossier.record_of(db, decision) if decision else None
        return render_template(
            "item.html",
            found=found,
            records=dossier.records(db, found),
            values=dossier.values(decision, record) if decision else [],
            reasons=desk.runtime.rulebook.explain(decision.rules) if decision else [],
            result=approvals.result(desk, decision) if decision else "",
            can_ask_payer=found.hold and approvals.can_ask_payer(desk, found.hold, record),
            messages=dossier.conversation(db, heading) if heading else [],
            other_text=dossier.other_text(db, heading) if heading else [],
            taken_over=threads.is_taken_over(db, found.item.mail),
            warnings=dossier.warnings(db, found.item.mail, but=found.item),
            error=error,
        )


@blueprint.post("/<int:item>")
def act(item: int) -> ResponseReturnValue:
    """After a fault the page comes back with what she typed."""
    try:
        _act(item, request.form.get("answer", ""))
    except CountersignError as error:
        return show(item, str(error)), status_of(error)
    with current_desk().store.read() as db:
        stay = dossier.find(db, item).item.closed_at is None or request.form["answer"] in _IN_PLACE
    return redirect(url_for(".show", item=item) if stay else url_for(".index"), 303)


def _act(item: int, answer: str) -> None:
    desk, form = current_desk(), request.form
    match answer:
        case "approve":
            _report(queue_actions.approve(desk, item, VIA, form.get("amount")))
        case "refuse":
            _report(queue_actions.refuse(desk, item, VIA))
        case "ask payer":
            _report(queue_actions.ask_payer(desk, item, VIA))
        case "accept":
            flash(f"Invoice {queue_actions.accept(desk, item, VIA).id} is accepted. Nothing has been paid.", "good")
        case "send":
            queue_actions.send_reply(desk, item, form["text"], VIA)
            flash("Your reply is on its way.", "good")
        case "keep":
            policy_changes.keep_knowledge(desk, form["knowledge"], VIA)
            flash("It is kept. The next customer who asks can be given these words.", "good")
        case "close":
            queue_actions.close(desk, item, VIA)
            flash("It is closed. Nobody was written to.", "good")
        case "take over":
            queue_actions.take_over(desk, item, VIA)
            flash("This conversation is yours. Nothing in it is answered or paid without you.", "good")
        case "hand back":
            queue_actions.hand_back(desk, item, VIA)
            flash("The agent will answer the next mail in this conversation.", "good")
        case "return received":
            queue_actions.mark_return_received(desk, form["order"], VIA)
            flash("The return is marked as received.", "good")
        case _:
            abort(400, "No answer was given, so nothing was done.")


def _report(decision: Decision) -> None:
    surprise = decision.state in (State.REFUSED, State.WAITS_FOR_OWNER) or decision.outcome is Outcome.FAILED
    flash(approvals.result(current_desk(), decision), "warn" if surprise else "good")
