"""The table of every request, the page of each, and the export."""

from datetime import date

from flask import Blueprint, Response, abort, render_template, request

from countersign.domain.date_range import DateRange
from countersign.evidence.story import story_of
from countersign.pipeline.desk import Desk
from countersign.pipeline.history import books, listing, wording
from countersign.pipeline.history.following import catch_up
from countersign.pipeline.history.listing import Wanted
from countersign.pipeline.history.rows import Status
from countersign.pipeline.holds import approvals, dossier
from countersign.replies.actions import WORDING
from countersign.replies.alerts import describe
from countersign.shop import decisions
from countersign.store import queue, threads
from countersign.store.search import NEWEST
from countersign.web.frame.context import current_desk, in_navigation

PAGE = 25

blueprint = Blueprint("history", __name__, url_prefix="/requests")
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(statuses=wording.STATUSES, actions=WORDING))


@blueprint.get("")
@in_navigation("Requests", icon="list", order=30)
def index() -> str:
    desk, given = current_desk(), request.args
    wanted = Wanted(
        given.get("q", ""), given.get("status", type=Status), given.get("action", ""), given.get("rule", "")
    )
    complete = catch_up(desk)
    with desk.store.read() as db:
        page = listing.page(db, wanted, PAGE, given.get("before", NEWEST, type=int))
    return render_template("history.html", page=page, wanted=wanted, complete=complete)


@blueprint.get("/<int:number>")
def show(number: int) -> str:
    desk = current_desk()
    catch_up(desk)
    with desk.store.read() as db:
        row = listing.get(db, number) or abort(404)
        mail, decision = row.kept.mail, decisions.get(db, row.kept.decision) if row.kept.decision else None
        heading = None if mail is None else threads.heading(db, mail)
        record = dossier.record_of(db, decision) if decision else None
        waiting = [] if mail is None else queue.open_for_mail(db, mail)
        return render_template(
            "history_request.html",
            row=row,
            heading=heading,
            messages=dossier.conversation(db, heading) if heading else [],
            asked=decision and describe(decision),
            result=decision and approvals.result(desk, decision),
            values=decision and dossier.values(decision, record),
            steps=decision and story_of(db, decision.id).steps,
            waiting=(decision and queue.open_for_decision(db, decision.id)) or waiting,
        )


@blueprint.get("/export.csv")
def export() -> Response:
    try:
        first, last = (date.fromisoformat(day) if day else None for day in map(request.args.get, ("first", "last")))
    except ValueError:
        abort(400, "That is not a date. Write it like 2027-03-31.")
    return csv_of(current_desk(), first, last, "only_moved" in request.args)


def csv_of(desk: Desk, first: date | None, last: date | None, only_moved: bool) -> Response:
    name = "-".join(["requests", *(day.isoformat() for day in (first, last) if day)])
    rows = books.as_csv(desk, DateRange(first or date.min, last or date.max), only_moved)
    return Response(rows, mimetype="text/csv", headers={"Content-Disposition": f"attachment; filename={name}.csv"})
