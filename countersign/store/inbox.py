"""The durable inbox: a mail is stored before it is acknowledged, and leased to one worker at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from hashlib import sha256
from typing import Any

from sqlalchemy import (
    Connection,
    Row,
    asc,
    bindparam,
    desc,
    false,
    func,
    insert,
    literal_column,
    select,
    tuple_,
    update,
)

from countersign.domain.email import Intake
from countersign.domain.proposal import Draft
from countersign.store.tables.mail import inbox, raw_mail

ATTEMPTS_MAX = 3
# A crash cuts short every mail in its process. After this many, a mail is worked on alone, and only then blamed.
CRASHES_SHARED = 2
# Short, and renewed while the work goes on, so that a dead worker's mail is taken up within seconds.
LEASE = timedelta(seconds=6)


class Line(IntEnum):
    """What a mail's headers and address promise. One address's mails in a line are a lane, of which the first is due.

    Mail with no proof waits apart, so that it cannot fill the lane of a customer whose address it bears.
    """

    KNOWN = 0
    """From a payer, a supplier or the owner, with proof or with a signature yet to be checked."""
    KNOWN_UNPROVEN = 1
    STRANGER_UNPROVEN = 2
    FORGED = 3
    STRANGER = 4


# An address can become known while its mail waits. Its next mail must then join that lane, or it would overtake.
_TWINS = {Line.KNOWN: Line.STRANGER, Line.KNOWN_UNPROVEN: Line.STRANGER_UNPROVEN}
_TWINS |= {second: first for first, second in _TWINS.items()}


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
    """Its lane has more mail or, unless that is KNOWN, its line."""
    intake: Intake
    received_at: datetime
    digest: str
    unreadable: str
    draft: Draft | None
    raw: bytes = field(repr=False)
    failures: int
    crashes: int
    forgotten: bool
    newcomer: bool = False
    """It came after its line was last served from the back."""

    @property
    def urgency(self) -> int:
        """A backlog gives way to a newcomer, who may be more of the flood, and both to a mail that stands alone."""
        return int(self.newcomer) if self.crowded else 2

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
_UNFINISHED = select(inbox.c.id).where(inbox.c.finished == false())
_OF_LINE = _UNFINISHED.where(inbox.c.line == bindparam("in_line"))
_TWO_OF_LINE = _OF_LINE.order_by(inbox.c.due_at).limit(2)
# The line is a range, so that only the lanes' index has this order. PostgreSQL would seek a long lane by id alone.
_OF_LANE, _OF_TWIN_LANE = (
    _UNFINISHED.where(
        inbox.c.lane == bindparam("lane"), inbox.c.line.between(bindparam(line), bindparam(line))
    ).order_by(inbox.c.line, inbox.c.id)
    for line in ("in_line", "twin")
)
_TWO_OF_LANE = _OF_LANE.add_columns(inbox.c.received_at).limit(2)
_LINE_OF_LANE = select(
    func.coalesce(
        *(lane.with_only_columns(inbox.c.line).limit(1).scalar_subquery() for lane in (_OF_LANE, _OF_TWIN_LANE))
    )
)
_IS_DUE = inbox.c.due_at <= bindparam("now")
_LAST_DUE = _UNFINISHED.with_only_columns(func.max(inbox.c.due_at)).where(_IS_DUE)
_LAST_DUE_BY_LINE = select(
    *(_LAST_DUE.where(inbox.c.line == literal_column(str(line.value))).scalar_subquery() for line in Line)
)
_NEXT = _OF_LINE.where(_IS_DUE).limit(1).with_for_update(skip_locked=True).correlate(None)
_CHANGE = update(inbox).where(inbox.c.id == bindparam("mail"))
_TAKE = update(inbox).values(attempts=inbox.c.attempts + 1, due_at=bindparam("until")).returning(inbox)
_LEASE = _TAKE.where(inbox.c.id == bindparam("mail"))
_LEASE_OLDEST, _LEASE_NEWEST = (
    _TAKE.where(
        inbox.c.id == _NEXT.order_by(way(inbox.c.due_at), way(inbox.c.id)).scalar_subquery(),
        bindparam("crashes") > inbox.c.attempts - inbox.c.failures - inbox.c.excused,
    )
    for way in (asc, desc)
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
    line: Line = Line.KNOWN,
) -> int | None:
    """Store a mail and return its id, or None if these very bytes are already here."""
    digest = sha256(raw).hexdigest()
    if tx.scalar(_BY_DIGEST, {"digest": digest}) is not None:
        return None
    joined = tx.scalar(_LINE_OF_LANE, {"lane": lane, "in_line": line.value, "twin": _TWINS.get(line, line).value})
    place = {"line": line.value, "due_at": now} if joined is None else {"line": joined, "due_at": None}
    row = {"digest": digest, "intake": intake, "received_at": now, "lane": lane, "unreadable": unreadable}
    mail: int = tx.execute(_ADD, row | place).scalar_one()
    tx.execute(_ADD_RAW, {"mail": mail, "raw": raw})
    return mail


def last_due(db: Connection, now: datetime) -> dict[Line, datetime]:
    """For each line that has a mail due, since when its newest is."""
    times = db.execute(_LAST_DUE_BY_LINE, {"now": now}).one()
    return {line: at for line, at in zip(Line, times, strict=True) if at}


def lease_next(db: Connection, line: Line, newest: bool, now: datetime, alone: bool) -> Job | None:
    """A suspect is only for a process that can work on it `alone`. Any other must first finish what it has."""
    bound = {"in_line": line.value, "now": now, "until": now + LEASE, "crashes": 2**30 if alone else CRASHES_SHARED}
    row = db.execute(_LEASE_NEWEST if newest else _LEASE_OLDEST, bound).first()
    return None if row is None else _job(db, row)


def lease(tx: Connection, mail: int, now: datetime) -> Job:
    return _job(tx, tx.execute(_LEASE, {"mail": mail, "until": now + LEASE}).one())


def _job(db: Connection, row: Row[Any]) -> Job:
    line, crashes = Line(row.line), row.attempts - 1 - row.failures - row.excused
    two = db.execute(_TWO_OF_LANE if line is Line.KNOWN else _TWO_OF_LINE, {"in_line": row.line, "lane": row.lane})
    return Job(
        row.id, row.attempts, row.lane, line, len(two.all()) > 1, Intake(row.intake),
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
    if following := tx.execute(_TWO_OF_LANE, {"in_line": job.line.value, "lane": job.lane}).first():
        # KNOWN is served from its front, so a flood must go to the back. Elsewhere it would bury a newcomer there.
        tx.execute(_CHANGE, {"mail": following.id, "due_at": now if job.line is Line.KNOWN else following.received_at})
