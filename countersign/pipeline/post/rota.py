"""Which mail a process takes next, so that no flood stands before other mail and none of it starves."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from countersign.pipeline.desk import Desk
from countersign.store import inbox, restores
from countersign.store.inbox import Job, Line

_NEVER = datetime.min.replace(tzinfo=UTC)


class _Turn(NamedTuple):
    line: Line
    newest: bool
    spare: bool = False


class Rota:
    """The lines take turns. KNOWN is served in order, by any number of workers.

    In the others an address costs nothing. Each has one place, for its oldest and its newest lane by turns, and a
    spare one for a newcomer. A mail keeps its place until it is freed.
    """

    def __init__(self) -> None:
        self._lines = list(Line)
        self._newest_next = dict.fromkeys(Line, False)
        self._newest_served_at = dict.fromkeys(Line, _NEVER)
        self._places: dict[tuple[Line, bool], Job] = {}

    def take_next(self, desk: Desk, alone: bool = True) -> Job | None:
        """`alone` says that this process is working on no other mail."""
        # Looking first keeps an idle shop from taking turns at writing.
        with desk.store.read() as db:
            turn = self._next_turn(inbox.last_due(db, desk.clock()))
            if turn is None or restores.unreconciled(db):
                return None
        with desk.store.leasing() as db:
            now = desk.clock()
            job = inbox.lease_next(db, turn.line, turn.newest, now, alone)
        return job and self._seat(job, turn, now)

    def free(self, job: Job) -> bool:
        """Whether it had a place. Any thread may call this."""
        for place in ((job.line, False), (job.line, True)):
            if self._places.get(place) is job:
                del self._places[place]
                return True
        return False

    def _next_turn(self, last_due: dict[Line, datetime]) -> _Turn | None:
        for line in filter(last_due.__contains__, self._lines):
            if (line, False) not in self._places:
                return _Turn(line, self._newest_next[line])
            if (line, True) not in self._places and last_due[line] > self._newest_served_at[line]:
                return _Turn(line, newest=True, spare=True)
        return None

    def _seat(self, job: Job, turn: _Turn, now: datetime) -> Job:
        line = turn.line
        self._lines.remove(line)
        self._lines.append(line)
        if line is Line.KNOWN:
            return job
        job = self._places[line, turn.spare] = replace(job, newcomer=job.received_at > self._newest_served_at[line])
        if turn.newest:
            self._newest_served_at[line] = now
        if not turn.spare:
            self._newest_next[line] = not turn.newest
        return job
