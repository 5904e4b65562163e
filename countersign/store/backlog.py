"""How much work waits, and since when. Each count reads only the rows that wait, however long the history."""

from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, false, func, select

from countersign.domain.outcome import Outcome
from countersign.store.inbox import Line
from countersign.store.tables.mail import inbox, outbox, queue
from countersign.store.tables.money import transfers

# SQLite takes an index for a range, but not for IS NOT NULL.
_EVER = datetime(1970, 1, 1, tzinfo=UTC)


class Backlog(NamedTuple):
    size: int
    oldest: datetime | None


def of_inbox(db: Connection) -> Backlog:
    """Every line is named, so that their index is used."""
    lines = [line.value for line in Line]
    return _backlog(db, inbox.c.received_at, inbox.c.line.in_(lines), inbox.c.finished == false())


def of_outbox(db: Connection) -> Backlog:
    return _backlog(db, outbox.c.created_at, outbox.c.due_at > _EVER)


def of_queue(db: Connection) -> Backlog:
    return _backlog(db, queue.c.created_at, queue.c.closed_at.is_(None))


def of_unknown_transfers(db: Connection) -> Backlog:
    return _backlog(db, transfers.c.created_at, transfers.c.due_at > _EVER, transfers.c.outcome == Outcome.UNKNOWN)


def _backlog(db: Connection, since: Column[datetime], *waiting: ColumnElement[bool]) -> Backlog:
    return Backlog(*db.execute(select(func.count(), func.min(since)).where(*waiting)).one())
