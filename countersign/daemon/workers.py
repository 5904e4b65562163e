"""Works on mails side by side, and keeps their leases alive."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from countersign.agent.builtin import Builtin
from countersign.daemon.loops import POLL_SECONDS, Loop, Shift, repeat, survive
from countersign.pipeline.desk import Desk
from countersign.pipeline.post.rota import Rota
from countersign.pipeline.post.work import work
from countersign.store import inbox
from countersign.store.inbox import LEASE, Job
from countersign.store.outages import outage

# A worker spends its time waiting: for seconds on a model, and only briefly on PayPal.
WORKERS_WITH_A_MODEL, WORKERS_BUILTIN = 48, 8
# Threads share one interpreter and one turn at writing. A mail lets a more urgent one have both until that has been in
# work for this long, so a flood moves on however busy the shop is.
GIVE_WAY_SECONDS = 0.1


class Workers:
    def __init__(self, shift: Shift) -> None:
        default = WORKERS_BUILTIN if isinstance(shift.desk.agent, Builtin) else WORKERS_WITH_A_MODEL
        self._shift, self._size = shift, shift.desk.home.number("WORKERS", default, least=1, most=512)
        self._pool = ThreadPoolExecutor(self._size, "worker")
        self._busy, self._rota = shift.busy, Rota()
        self._last_start: dict[int, float] = {}
        """By urgency."""
        self._renewed_at = shift.desk.clock()

    def run(self) -> None:
        repeat(self._shift, self._dispatch)()
        # Stopping drains: what has been taken is finished, and its leases are kept until then.
        while self._busy:
            rings = self._shift.desk.bell.rings
            survive(self._shift, self._renew)
            self._shift.desk.bell.wait(rings, POLL_SECONDS)
        self._pool.shutdown()

    def _dispatch(self, desk: Desk) -> bool:
        self._renew(desk)
        jobs = list(self._busy.values())
        has_room = len(jobs) < self._size and not any(job.suspect for job in jobs)
        job = self._rota.take_next(desk, alone=not jobs) if has_room else None
        if job:
            self._busy[job.id, job.attempt] = job
            self._last_start[job.urgency] = time.monotonic()
            starts = [at for urgency, at in self._last_start.items() if urgency > job.urgency]
            self._pool.submit(self._see_through, job, max(starts) + GIVE_WAY_SECONDS if starts else 0)
        return job is not None

    def _see_through(self, job: Job, patient_until: float) -> None:
        try:
            self._give_way(job, patient_until)
            survive(self._shift, partial(self._work, job))
        finally:
            del self._busy[job.id, job.attempt]
            self._rota.free(job)
            self._shift.desk.bell.ring()

    def _give_way(self, job: Job, until: float) -> None:
        bell = self._shift.desk.bell
        while (left := until - time.monotonic()) > 0:
            rings = bell.rings
            if all(other.urgency <= job.urgency for other in list(self._busy.values())):
                return
            bell.wait(rings, left)

    def _let_on(self, job: Job) -> None:
        """A confirmed sender's mail may wait seconds for the model, so the next of its line need not wait for it."""
        if self._rota.free(job):
            self._shift.desk.bell.ring()

    def _work(self, job: Job, desk: Desk) -> None:
        try:
            work(desk, job, on_proof=partial(self._let_on, job))
        except Exception as error:
            if not outage(error):
                raise
            # The mail is not to blame, and that can only be noted once the database is back.
            while not (survive(self._shift, partial(_excuse, job)) or self._shift.stopping.is_set()):
                pass

    def _renew(self, desk: Desk) -> None:
        if abs(desk.clock() - self._renewed_at) < LEASE / 4:
            return
        self._renewed_at = desk.clock()
        if jobs := list(self._busy.values()):
            with desk.store.leasing() as db:
                inbox.renew(db, jobs, desk.clock())


def _excuse(job: Job, desk: Desk) -> bool:
    with desk.store.leasing() as db:
        inbox.excuse(db, job)
    return True


def loops(shift: Shift) -> list[Loop]:
    return [Workers(shift).run]
