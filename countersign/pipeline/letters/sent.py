"""The Sent folder: it shows which threads the owner has answered herself, and it gets a copy of our letters."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from hashlib import sha256

from sqlalchemy import Connection, false, select, update

from countersign.domain.errors import TryLater, Unreadable
from countersign.domain.letter import Kind
from countersign.domain.shop import Shop
from countersign.ledger import chain
from countersign.mail import headers
from countersign.mail.compose import MARK, compose, mark_of
from countersign.mail.parse import parse
from countersign.pipeline.desk import Desk
from countersign.replies.notice import as_sent
from countersign.senders.robots import robot_sign
from countersign.shop import policy
from countersign.store import inbox, marks, outbox, queue, threads
from countersign.store.outbox import Delivery, Posted
from countersign.store.tables import mail as tables

RECIPIENTS_MAX = 20
WAITING_SEARCHED_MAX = 50

# The other kinds carry a token, which would let whoever reads Sent say yes.
_COPIED = (Kind.REPLY, Kind.NOTICE, Kind.PERSONAL)
_COPIED_UP_TO = "copied to Sent"


def bytes_of(posted: Posted, shop: Shop, live: bool) -> bytes:
    return compose(replace(posted, letter=as_sent(posted.letter, live)), shop)


def note_sent(tx: Connection, header: bytes, now: datetime) -> None:
    try:
        email = parse(header)
    except Unreadable:
        return
    if ours := email.header_values(MARK.lower()):
        marks.put(tx, _filed(ours[0]), "")
    # Some providers file their own out-of-office replies.
    elif not robot_sign(email):
        shop = policy.load(tx)
        for address in email.recipients[:RECIPIENTS_MAX]:
            if address not in (shop.address.lower(), shop.owner.lower()):
                _note_answer(tx, address, email.references[-threads.REFERENCES_MAX :], now)


def note_arrival(tx: Connection, mail: int, now: datetime) -> None:
    """While the daemon was down, the owner may have answered this mail before we had it."""
    address = tx.execute(select(tables.inbox.c.lane).where(tables.inbox.c.id == mail)).scalar_one()
    try:
        fields = headers.split(inbox.raw_of(tx, mail))[0]
    except Unreadable:
        return
    own = headers.message_ids(headers.last(fields, "message-id"))[:1]
    if own and marks.get(tx, _answered(address, own[0])) is not None:
        references = headers.message_ids(headers.last(fields, "references") + headers.last(fields, "in-reply-to"))
        _take_over(tx, threads.thread_of(tx, address, references) or mail, now)


def begin_copying(tx: Connection, now: datetime) -> None:
    if marks.get(tx, _COPIED_UP_TO) is None:
        marks.put(tx, _COPIED_UP_TO, f"{now.isoformat()} 0")


def next_copy(db: Connection, sent_by: datetime) -> tuple[str, str] | None:
    """The key of the next letter to copy, and the mark that says it has been."""
    moment, last = (marks.get(db, _COPIED_UP_TO) or "").split()
    letters, since = tables.outbox.c, datetime.fromisoformat(moment)
    row = db.execute(
        select(letters.id, letters.key, letters.sent_at)
        .where(letters.sent_at.between(since, sent_by), (letters.sent_at > since) | (letters.id > int(last)))
        .order_by(letters.sent_at, letters.id)
        .limit(1)
    ).first()
    return None if row is None else (row.key, f"{row.sent_at.isoformat()} {row.id}")


@contextmanager
def copying(desk: Desk, sent_by: datetime) -> Iterator[bytes | None]:
    """The next letter, or None if it needs no copy. It is claimed first, so that two daemons do not both file it."""
    raw = None
    with desk.store.write() as tx:
        before = marks.get(tx, _COPIED_UP_TO) or ""
        if (due := next_copy(tx, sent_by)) and (posted := outbox.find(tx, due[0])):
            marks.put(tx, _COPIED_UP_TO, due[1])
            if posted.letter.kind in _COPIED and marks.get(tx, _filed(mark_of(posted))) is None:
                raw = bytes_of(posted, policy.load(tx), desk.live)
    try:
        yield raw
    except TryLater:
        # If it was filed after all, it will have been seen there before the next try.
        with desk.store.write() as tx:
            marks.put(tx, _COPIED_UP_TO, before)
        raise


def _note_answer(tx: Connection, address: str, references: tuple[str, ...], now: datetime) -> None:
    for message_id in references:
        marks.put(tx, _answered(address, message_id), "")
    if thread := threads.thread_of(tx, address, references):
        _take_over(tx, thread, now)
    waiting = select(tables.inbox.c.id).where(tables.inbox.c.lane == address, tables.inbox.c.finished == false())
    for mail in tx.scalars(waiting.limit(WAITING_SEARCHED_MAX)).all():
        note_arrival(tx, mail, now)


def _take_over(tx: Connection, thread: int, now: datetime) -> None:
    if tx.scalar(select(tables.taken_over.c.thread).where(tables.taken_over.c.thread == thread)) is None:
        threads.take_over(tx, thread)
        chain.append(tx, "taken over", {"thread": thread, "by": "an answer from the shop's mailbox"}, now)
    letters = tables.outbox.c
    unsent = (letters.thread == thread) & (letters.kind == Kind.REPLY) & (letters.state == Delivery.WAITING)
    tx.execute(update(tables.outbox).where(unsent).values(state=Delivery.WITHHELD, due_at=None))
    mails = tx.scalars(select(tables.inbox.c.id).where(tables.inbox.c.thread == thread)).all()
    queue.close(tx, [item for mail in mails for item in queue.waiting_for_words(tx, mail)], now)


def _filed(mark: str) -> str:
    return f"filed {sha256(mark.encode()).hexdigest()[:32]}"


def _answered(address: str, message_id: str) -> str:
    return f"answered {sha256(f'{address} {message_id}'.encode()).hexdigest()[:32]}"
