"""The owner's queue: everything that needs a person."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from countersign.store.tables.mail import queue


class Need(StrEnum):
    APPROVAL = "approval"
    """A hold."""
    ANSWER = "answer"
    """Someone waits for a reply. The draft, if any, is the agent's and has not been audited."""
    RELEASE = "release"
    """An audited reply that the shop's mode keeps in."""
    ATTENTION = "attention"
    """Possible fraud, a mail that was set aside, a failed payment."""
    INVOICE = "invoice"
    """A mailed invoice that she has not accepted, and that nobody has asked to have paid."""


@dataclass(frozen=True, slots=True)
class Item:
    id: int
    need: Need
    reason: str
    draft: str
    mail: int | None
    decision: str | None
    created_at: datetime
    closed_at: datetime | None


_OPEN = select(queue).where(queue.c.closed_at.is_(None))
_HAS_KEY = select(queue.c.id).where(queue.c.key == bindparam("key"))
# The test for open is made here, not in SQL, or the planner may walk every open item instead of this mail's.
_OF_MAIL = select(queue).where(queue.c.mail == bindparam("mail")).order_by(queue.c.id)
_OF_DECISION = select(queue).where(queue.c.decision == bindparam("decision"))
_UNALERTED = _OPEN.where(queue.c.alerted_at.is_(None)).order_by(queue.c.id).limit(bindparam("most"))


def add(
    tx: Connection,
    key: str,
    need: Need,
    reason: str,
    now: datetime,
    *,
    mail: int | None = None,
    decision: str | None = None,
    draft: str = "",
) -> None:
    """Put something before the owner, unless something with this key already has been."""
    if tx.scalar(_HAS_KEY, {"key": key}) is None:
        row = {"key": key, "kind": need, "reason": reason, "draft": draft, "mail": mail, "decision": decision}
        tx.execute(insert(queue), row | {"created_at": now})


def reword(tx: Connection, item: Item, reason: str, draft: str) -> None:
    tx.execute(update(queue).where(queue.c.id == item.id).values(reason=reason, draft=draft))


def get(db: Connection, item: int) -> Item | None:
    row = db.execute(select(queue).where(queue.c.id == item)).first()
    return None if row is None else _item(row)


def open_items(db: Connection, most: int, after: int = 0, need: Need | None = None) -> list[Item]:
    query = _OPEN if need is None else _OPEN.where(queue.c.kind == need)
    return [_item(row) for row in db.execute(query.where(queue.c.id > after).order_by(queue.c.id).limit(most))]


def count_open(db: Connection, most: int, need: Need | None = None) -> int:
    """It stops at `most`, so that a long queue costs no more than a short one."""
    query = _OPEN if need is None else _OPEN.where(queue.c.kind == need)
    counted = query.with_only_columns(queue.c.id).limit(most).subquery()
    return db.execute(select(func.count()).select_from(counted)).scalar_one()


def last_closed(db: Connection, most: int) -> list[Item]:
    query = select(queue).where(queue.c.closed_at.is_not(None)).order_by(queue.c.closed_at.desc()).limit(most)
    return [_item(row) for row in db.execute(query)]


def open_for_mail(db: Connection, mail: int) -> list[Item]:
    return [_item(row) for row in db.execute(_OF_MAIL, {"mail": mail}) if row.closed_at is None]


def waiting_for_words(db: Connection, mail: int) -> list[Item]:
    """The owner's answer settles these. It does not settle a hold."""
    return [item for item in open_for_mail(db, mail) if item.need in (Need.ANSWER, Need.RELEASE)]


def open_for_decision(db: Connection, decision: str) -> list[Item]:
    return [_item(row) for row in db.execute(_OF_DECISION, {"decision": decision}) if row.closed_at is None]


def unalerted(db: Connection, most: int) -> list[Item]:
    return [_item(row) for row in db.execute(_UNALERTED, {"most": most})]


def mark_alerted(tx: Connection, items: Iterable[Item], now: datetime) -> None:
    tx.execute(update(queue).where(queue.c.id.in_([item.id for item in items])).values(alerted_at=now))


def alert_again(tx: Connection) -> None:
    tx.execute(update(queue).where(queue.c.closed_at.is_(None)).values(alerted_at=None, reminded_at=None))


def unreminded(db: Connection, alerted_before: datetime, most: int) -> list[Item]:
    """Open holds that she has been told of once."""
    told_once = (queue.c.kind == Need.APPROVAL, queue.c.alerted_at <= alerted_before, queue.c.reminded_at.is_(None))
    return [_item(row) for row in db.execute(_OPEN.where(*told_once).order_by(queue.c.id).limit(most))]


def mark_reminded(tx: Connection, items: Iterable[Item], now: datetime) -> None:
    tx.execute(update(queue).where(queue.c.id.in_([item.id for item in items])).values(reminded_at=now))


def close(tx: Connection, items: Iterable[Item], now: datetime) -> None:
    for item in items:
        tx.execute(update(queue).where(queue.c.id == item.id).values(closed_at=now))


def close_keyed(tx: Connection, key: str, now: datetime) -> None:
    tx.execute(update(queue).where(queue.c.key == key, queue.c.closed_at.is_(None)).values(closed_at=now))


def close_for_decision(tx: Connection, decision: str, key_prefix: str, now: datetime) -> None:
    rows = tx.execute(_OF_DECISION, {"decision": decision}).all()
    close(tx, [_item(row) for row in rows if row.closed_at is None and row.key.startswith(key_prefix)], now)


def _item(row: Row[Any]) -> Item:
    return Item(row.id, Need(row.kind), row.reason, row.draft, row.mail, row.decision, row.created_at, row.closed_at)
