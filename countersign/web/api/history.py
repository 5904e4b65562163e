"""Requests, figures and the assistant."""

from datetime import date, datetime

from flask import abort
from pydantic import Field

from countersign.domain.date_range import DateRange
from countersign.domain.money import Money
from countersign.domain.proposal import Action
from countersign.pipeline.history import assisting, listing
from countersign.pipeline.history.figures import Sum, Sums, figures, moved_by_day
from countersign.pipeline.history.following import catch_up
from countersign.pipeline.history.listing import Listed, Wanted
from countersign.pipeline.history.rows import COLUMNS, Status
from countersign.store.search import NEWEST
from countersign.web.api.routing import Call, Given, Routes, Shown
from countersign.web.pages.history import csv_of

PAGE_MAX = 200
DAYS_MAX = 366

routes = Routes("History")


class Counted(Shown):
    complete: bool = Field(description="False while the latest requests have not been counted. Ask again.")


class Request(Shown):
    number: int
    at: datetime
    day: date = Field(description="The shop's day on which money moved or, if none did, on which it was asked.")
    status: Status
    needed_owner: bool
    decision: str | None = Field(description="Its receipt is at /verify/{decision}/receipt.json.")
    action: Action | None
    record: str | None
    amount: str | None
    currency: str | None
    rules: list[str] = Field(description="All that ever fired on it.")
    reference: str = Field(description="PayPal's id.")
    paid_to: str
    address: str
    name: str
    subject: str


class Requests(Counted):
    requests: list[Request]
    next: int | None = Field(description="The `before` of the next page. A search can give an empty page and go on.")


class Search(Given):
    q: str = Field("", description="Whole words, all of which must be in the request.")
    status: Status | None = None
    action: Action | None = None
    rule: str = ""
    before: int | None = None
    limit: int = Field(50, ge=1, le=PAGE_MAX)


class Export(Given):
    first: date | None = None
    last: date | None = None
    only_moved: bool = False


class Days(Given):
    days: int = Field(30, ge=1, le=DAYS_MAX)
    last: date | None = Field(None, ge=date(2000, 1, 1), description="Today, unless given.")


class Total(Shown):
    requests: int
    amount: str


class ModelUse(Shown):
    calls: int
    input_tokens: int
    output_tokens: int
    cost_micros: int = Field(description="Millionths of a US dollar.")


class Figures(Counted):
    first: date
    last: date
    currency: str
    requests: int
    moved: Total
    held: Total = Field(description="All that waits now, whenever it was asked.")
    stopped: Total
    finished_alone: int
    needed_owner: int
    by_status: dict[str, Total]
    by_rule: dict[str, Total]
    moved_by_action: dict[str, Total]
    moved_by_day: dict[date, dict[str, str]]
    model: ModelUse


class Question(Given):
    question: str


class Finding(Shown):
    subject: str
    scope: str
    sentences: list[str]
    requests: list[Request]


class Answer(Counted):
    findings: list[Finding]
    by_model: bool


@routes.get("/requests", Requests)
def list_requests(call: Call, query: Search) -> object:
    """Search the requests, newest first. Each decision is one, and so is each mail that led to none."""
    complete, wanted = catch_up(call.desk), Wanted(query.q, query.status, query.action or "", query.rule)
    with call.desk.store.read() as db:
        rows, before = listing.page(db, wanted, query.limit, NEWEST if query.before is None else query.before)
    return {"complete": complete, "requests": list(map(_request, rows)), "next": before}


@routes.get("/requests/<int:number>", Request)
def get_request(call: Call, number: int) -> object:
    """One request."""
    catch_up(call.desk)
    with call.desk.store.read() as db:
        return _request(listing.get(db, number) or abort(404, "No request has that number. List them to see theirs."))


@routes.get("/requests.csv", "text/csv")
def export_requests(call: Call, query: Export) -> object:
    """The requests of a period, oldest first, for a spreadsheet."""
    return csv_of(call.desk, query.first, query.last, query.only_moved)


@routes.get("/figures", Figures)
def get_figures(call: Call, query: Days) -> object:
    """The Dashboard's figures for a period."""
    complete, shop = catch_up(call.desk), call.desk.shop()
    period = DateRange.ending(query.last or shop.day(call.desk.clock()), query.days)

    def decimal(minor: int) -> str:
        return Money(minor, shop.currency).decimal

    def total(counted: Sum) -> dict[str, object]:
        return {"requests": counted.requests, "amount": decimal(counted.amount)}

    def totals(sums: Sums) -> dict[str, object]:
        return {name: total(counted) for name, counted in sums.items()}

    with call.desk.store.read() as db:
        found, held, days = figures(db, period), figures(db, None).held, moved_by_day(db, period)
    return {
        "complete": complete,
        "first": period.first,
        "last": period.last,
        "currency": shop.currency,
        "requests": found.requests,
        "moved": total(found.moved),
        "held": total(held),
        "stopped": total(found.stopped),
        "finished_alone": found.alone,
        "needed_owner": found.asked - found.alone,
        "by_status": totals(found.by_status),
        "by_rule": totals(found.by_rule),
        "moved_by_action": totals(found.by_action),
        "moved_by_day": {day: {action: decimal(minor) for action, minor in its.items()} for day, its in days.items()},
        "model": found.model,
    }


@routes.post("/assistant", Answer)
def ask_assistant(call: Call, body: Question) -> object:
    """Ask about the figures in plain words. It changes no record, but may spend from the model's daily cap."""
    answer = assisting.ask(call.desk, body.question)
    findings = [
        {"subject": each.query.subject, "scope": each.scope, "sentences": each.sentences}
        | {"requests": list(map(_request, each.requests))}
        for each in answer.findings
    ]
    return {"complete": answer.complete, "by_model": answer.by_model, "findings": findings}


def _request(row: Listed) -> dict[str, object]:
    kept = {name: getattr(row.kept, name) for name in COLUMNS}
    return (
        kept
        | {name: kept[name] or None for name in ("action", "record", "currency")}
        | {"amount": row.amount.decimal if row.amount else None, "paid_to": row.paid_to}
        | {"address": row.address, "name": row.name, "subject": row.subject}
    )
