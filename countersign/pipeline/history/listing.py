"""Requests with their writers, a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select, tuple_

from countersign.domain.date_range import DateRange
from countersign.domain.money import Money
from countersign.domain.text import one_line
from countersign.pipeline.history.rows import COLUMNS, MOVED, Kept, Status
from countersign.store import search
from countersign.store.database import Store
from countersign.store.search import NEWEST
from countersign.store.tables.history import requests
from countersign.store.tables.mail import inbox
from countersign.store.tables.money import transfers

EXPORT_BATCH = 1000

_LISTED = (
    select(*requests.c[COLUMNS], *inbox.c["sender", "sender_name", "subject"], transfers.c.payee)
    .select_from(requests)
    .outerjoin(inbox, inbox.c.id == requests.c.mail)
    .outerjoin(transfers, transfers.c.decision == requests.c.decision)
)


@dataclass(frozen=True, slots=True)
class Listed:
    kept: Kept
    address: str
    name: str
    subject: str
    paid_to: str

    @property
    def amount(self) -> Money | None:
        return Money(self.kept.amount, self.kept.currency) if self.kept.amount else None

    @property
    def moved(self) -> Money | None:
        return self.amount if self.kept.status in MOVED and self.kept.stake else None


@dataclass(frozen=True, slots=True)
class Wanted:
    text: str = ""
    """Whole words, all of which must be in the request."""
    status: Status | None = None
    action: str = ""
    rule: str = ""

    @property
    def words(self) -> list[str]:
        filters = {"status": self.status, "action": self.action, "rule": self.rule}
        labels = [search.label(kind, name) for kind, name in filters.items() if name]
        return search.words_in(one_line(self.text))[: search.QUERY_WORDS_MAX] + labels


class Page(NamedTuple):
    """A search can give a short or empty page and still go on."""

    rows: list[Listed]
    before: int | None


def page(db: Connection, wanted: Wanted, most: int, before: int = NEWEST) -> Page:
    """Newest first."""
    before, newest = min(max(before, 0), NEWEST), requests.c.number.desc()
    if words := wanted.words:
        numbers, onward = search.find(db, words, before, most)
    elif wanted.text.strip():
        return Page([], None)
    else:
        numbers = list(
            db.scalars(select(requests.c.number).where(requests.c.number < before).order_by(newest).limit(most + 1))
        )
        numbers, onward = numbers[:most], numbers[most - 1] if len(numbers) > most else None
    rows = db.execute(_LISTED.where(requests.c.number.in_(numbers)).order_by(newest))
    return Page([_listed(row) for row in rows], onward)


def get(db: Connection, number: int) -> Listed | None:
    row = db.execute(_LISTED.where(requests.c.number == min(number, NEWEST))).first()
    return None if row is None else _listed(row)


def in_batches(store: Store, period: DateRange) -> Iterator[list[Listed]]:
    """Oldest first. No connection is held between batches, so a slow reader keeps nothing waiting."""
    (first, last), place = period.bounds, (requests.c.day, requests.c.number)
    after = (first, -1)
    while True:
        query = _LISTED.where(tuple_(*place) > after, requests.c.day <= last).order_by(*place).limit(EXPORT_BATCH)
        with store.read() as db:
            rows = [_listed(row) for row in db.execute(query)]
        if not rows:
            return
        yield rows
        after = (rows[-1].kept.day, rows[-1].kept.number)


def _listed(row: Row[*tuple[Any, ...]]) -> Listed:
    return Listed(Kept.of(row), row.sender or "", row.sender_name or "", row.subject or "", row.payee or "")
