"""Takes a mail from the inbox and sees it to an ending, whatever goes wrong."""

import logging
from collections.abc import Callable
from datetime import timedelta

from countersign.domain.email import Standing
from countersign.domain.errors import TryLater, Unreadable
from countersign.pipeline.desk import Desk
from countersign.pipeline.post.endings import leave_to_owner, set_aside
from countersign.pipeline.post.mail import admit, serve_mail
from countersign.pipeline.post.rota import Rota
from countersign.store import inbox
from countersign.store.inbox import ATTEMPTS_MAX, Job, LeaseLost
from countersign.store.outages import outage

log = logging.getLogger(__name__)

RETRY_AFTER = (timedelta(seconds=2), timedelta(seconds=15))


def take_next(desk: Desk, alone: bool = True) -> Job | None:
    """For a caller that works through all that is due, and so needs no turns."""
    return Rota().take_next(desk, alone)


def work_now(desk: Desk, mail: int) -> None:
    """See one mail to its ending without waiting between tries. For a desk that has no other worker."""
    finished = False
    while not finished:
        with desk.store.write() as tx:
            job = inbox.lease(tx, mail, desk.clock())
        finished = work(desk, job)


def work(desk: Desk, job: Job, on_proof: Callable[[], None] = lambda: None) -> bool:
    """False if the mail is to be tried again. An outage of the database is raised, since it cannot be noted there."""
    try:
        return _attempt(desk, job, on_proof)
    except LeaseLost:
        log.warning("mail %d was taken up by another worker", job.id)
        return True
    finally:
        desk.bell.ring()


def _attempt(desk: Desk, job: Job, on_proof: Callable[[], None]) -> bool:
    if job.unreadable or job.deadly:
        set_aside(desk, job, job.unreadable or f"Countersign crashed {ATTEMPTS_MAX} times with only it in hand.")
        return True
    try:
        shop = desk.shop()
        if admitted := admit(desk, job, shop):
            email, heading = admitted
            if heading.sender.standing is not Standing.UNCONFIRMED:
                on_proof()
            (leave_to_owner if job.forgotten else serve_mail)(desk, job, shop, email, heading)
    except LeaseLost:
        raise
    except Unreadable as error:
        set_aside(desk, job, str(error))
    except TryLater as error:
        log.warning("mail %d, try %d: %s", job.id, job.attempt, error)
        return _failed(desk, job, str(error))
    except Exception as error:
        if outage(error):
            raise
        log.exception("mail %d, try %d failed", job.id, job.attempt)
        return _failed(desk, job, f"Countersign failed on this mail ({type(error).__name__}).")
    return True


def _failed(desk: Desk, job: Job, why: str) -> bool:
    if job.last_try:
        set_aside(desk, job, why)
    else:
        with desk.store.write() as tx:
            inbox.note(tx, job, failures=job.failures + 1, due_at=desk.clock() + RETRY_AFTER[job.failures])
    return job.last_try
