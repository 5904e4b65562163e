"""The durable inbox: a mail is stored before it is acknowledged, and leased to one worker at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Row, bindparam, false, insert, select, tuple_, update

from countersign.domain.email import Intake
from countersign.domain.proposal import Draft
from countersign.store.tables.mail import inbox, raw_mail

ATTEMPTS_MAX = 3
# A crash cuts short every mail in its process. After this many, a mail is worked on alone, and only then blamed.
CRASHES_SHARED = 2
# Short, and renewed while the work goes on, so that a dead worker's mail is taken up within seconds.
LEASE = timedelta(seconds=6)
# So that mail from many strangers holds up no customer. Only the first mail of a lane gets it.
HEAD_START = timedelta(hours=1)


class Line(IntEnum):
    """Where a mail waits. Only the first of each lane and shared line is due, and these take turns.

    Addresses cost a forger nothing, so mail that cannot be confirmed has no lane of its own. A flood of it is
    then no more than one sender's, and cannot fill the lane of a customer whose address it bears.
    """

    OWN_LANE = 0
    KNOWN = 1
    """Unproven, with the address of a payer, a supplier or the owner."""
    UNPROVEN = 2
    FORGED = 3


class Ending(StrEnum):
    ANSWERED = "answered"
    QUEUED = "queued"
    """It left something for the owner, whether or not it was also answered."""
    PAYER_ASKED = "payer asked"
    NO_ANSWER = "no answer needed"
    CONSENT = "yes or no"
    ROBOT = "robot"
    DUPLICATE = "duplicate"
    SET_ASIDE = "set aside"


class LeaseLost(Exception):
    """Another worker has taken this mail, so nothing that this one has not committed may stand."""


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    attempt: int
    lane: str
    line: Line
    crowded: bool
    """More mail waits behind it."""
    intake: Intake
    received_at: datetime
    digest: str
    unreadable: str
    draft: Draft | None
    raw: bytes = field(repr=False)
    failures: int
    crashes: int
    forgotten: bool

    @property
    def last_try(self) -> bool:
        return self.failures + 1 >= ATTEMPTS_MAX

    @property
    def suspect(self) -> bool:
        return self.crashes >= CRASHES_SHARED

    @property
    def deadly(self) -> bool:
        return self.crashes >= CRASHES_SHARED + ATTEMPTS_MAX


_BY_DIGEST = select(inbox.c.id).where(inbox.c.digest == bindparam("digest"))
_FRONT = select(inbox.c.id).where(inbox.c.finished == false()).order_by("id").limit(2)
_FRONT_OF_LINE = _FRONT.where(inbox.c.line == bindparam("line"))
# As a sum, the line is no key of an index. Its index would lead past the waiting mail of every other lane.
_FRONT_OF_LANE = _FRONT.where(inbox.c.lane == bindparam("lane"), inbox.c.line + 0 == bindparam("line"))
_UNEXPLAINED = inbox.c.attempts - inbox.c.failures - inbox.c.excused
_DUE = select(inbox.c.id).where(inbox.c.due_at <= bindparam("now")).order_by(inbox.c.due_at).limit(1)
_CRASHES_OF_NEXT = _DUE.with_only_columns(_UNEXPLAINED)
_CHANGE = update(inbox).where(inbox.c.id == bindparam("mail"))
_TAKE = update(inbox).values(attempts=inbox.c.attempts + 1, due_at=bindparam("until")).returning(inbox)
_LEASE = _TAKE.where(inbox.c.id == bindparam("mail"))
_LEASE_NEXT = _TAKE.where(
    inbox.c.id == _DUE.with_for_update(skip_locked=True).correlate(None).scalar_subquery(),
    bindparam("crashes") > _UNEXPLAINED,
)
_HELD = select(inbox.c.id).where(
    tuple_(inbox.c.id, inbox.c.attempts, inbox.c.failures).in_(bindparam("leases", expanding=True)),
    inbox.c.id.in_(bindparam("mails", expanding=True)),
    inbox.c.finished == false(),
)
_RENEW = update(inbox).where(inbox.c.id.in_(_HELD.with_for_update(skip_locked=True).correlate(None)))
_CHANGE_LEASED = _CHANGE.where(inbox.c.attempts == bindparam("attempt"), inbox.c.finished == false())
_ENDED = select(inbox.c.ending, inbox.c.draft).where(inbox.c.id == bindparam("mail"))
_RAW = select(raw_mail.c.raw).where(raw_mail.c.mail == bindparam("mail"))
_ADD, _ADD_RAW = insert(inbox).returning(inbox.c.id), insert(raw_mail)


def holding(db: Connection, raw: bytes) -> int | None:
    """The mail that has these very bytes."""
    mail: int | None = db.scalar(_BY_DIGEST, {"digest": sha256(raw).hexdigest()})
    return mail


def add(
    tx: Connection,
    raw: bytes,
    lane: str,
    intake: Intake,
    now: datetime,
    unreadable: str = "",
    known: bool = False,
    line: Line = Line.OWN_LANE,
) -> int | None:
    """Store a mail and return its id, or None if these very bytes are already here. A `known` writer goes first."""
    digest = sha256(raw).hexdigest()
    if tx.scalar(_BY_DIGEST, {"digest": digest}) is not None:
        return None
    due_at = None if _front(tx, lane, line) else now - HEAD_START * known
    row = {"digest": digest, "intake": intake, "received_at": now, "lane": lane, "unreadable": unreadable}
    mail: int = tx.execute(_ADD, row | {"line": line.value, "due_at": due_at}).scalar_one()
    tx.execute(_ADD_RAW, {"mail": mail, "raw": raw})
    return mail


def _front(db: Connection, lane: str, line: Line) -> Sequence[int]:
    """The first two unfinished mails of the shared line or, if it is none, of the lane."""
    query = _FRONT_OF_LANE if line is Line.OWN_LANE else _FRONT_OF_LINE
    return db.scalars(query, {"lane": lane, "line": line.value}).all()


def any_due(db: Connection, now: datetime, alone: bool) -> bool:
    """A suspect is only for a process that can work on it `alone`. Any other must first finish what it has."""
    crashes: int | None = db.scalar(_CRASHES_OF_NEXT, {"now": now})
    return crashes is not None and (alone or crashes < CRASHES_SHARED)


def lease_next(db: Connection, now: datetime, alone: bool) -> Job | None:
    bound = {"now": now, "until": now + LEASE, "crashes": 2**30 if alone else CRASHES_SHARED}
    row = db.execute(_LEASE_NEXT, bound).first()
    return None if row is None else _job(db, row)


def lease(tx: Connection, mail: int, now: datetime) -> Job:
    return _job(tx, tx.execute(_LEASE, {"mail": mail, "until": now + LEASE}).one())


def _job(db: Connection, row: Row[Any]) -> Job:
    line, crashes = Line(row.line), row.attempts - 1 - row.failures - row.excused
    return Job(
        row.id, row.attempts, row.lane, line, len(_front(db, row.lane, line)) > 1, Intake(row.intake),
        row.received_at, row.digest, row.unreadable, row.draft, raw_of(db, row.id), row.failures, crashes,
        row.forgotten,
    )  # fmt: skip


def raw_of(db: Connection, mail: int) -> bytes:
    return bytes(db.scalar(_RAW, {"mail": mail}) or b"")


def how_it_ended(db: Connection, mail: int) -> tuple[Ending | None, Draft | None]:
    row = db.execute(_ENDED, {"mail": mail}).one()
    return Ending(row.ending) if row.ending else None, row.draft


def renew(db: Connection, jobs: Iterable[Job], now: datetime) -> None:
    leases = [(job.id, job.attempt, job.failures) for job in jobs]
    db.execute(_RENEW, {"leases": leases, "mails": [lease[0] for lease in leases], "due_at": now + LEASE})


def excuse(db: Connection, job: Job) -> None:
    """This attempt does not count, even if its lease has passed on."""
    db.execute(_CHANGE.values(excused=inbox.c.excused + 1), {"mail": job.id})


def mark_forgotten(tx: Connection, mail: int | None = None) -> None:
    """One mail, or all that are unfinished."""
    tx.execute(update(inbox).where(inbox.c.id == mail if mail else inbox.c.finished == false()).values(forgotten=True))


def note(tx: Connection, job: Job, **columns: object) -> None:
    """Change a leased mail's row. Raises LeaseLost, and so undoes the transaction, if the lease has passed on."""
    if not tx.execute(_CHANGE_LEASED, {"mail": job.id, "attempt": job.attempt, **columns}).rowcount:
        raise LeaseLost


def finish(tx: Connection, job: Job, ending: Ending, now: datetime, **columns: object) -> None:
    note(tx, job, finished=True, due_at=None, ending=ending, **columns)
    # The next mail comes after all that is due by now, so that a flood does not hold up the others.
    if following := _front(tx, job.lane, job.line):
        tx.execute(_CHANGE, {"mail": following[0], "due_at": now})
