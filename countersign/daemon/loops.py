"""What every loop of the daemon has in common."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from threading import Event
from time import monotonic

from countersign.domain.errors import TryLater
from countersign.pipeline.desk import Desk
from countersign.store.inbox import Job
from countersign.store.outages import outage

log = logging.getLogger(__name__)

# How soon work left by another process is noticed.
POLL_SECONDS = 0.5
AFTER_FAULT_SECONDS = 2.0
OUTAGE_LOG_SECONDS = 60


@dataclass
class Shift:
    """One run of the daemon."""

    desk: Desk
    stopping: Event = field(default_factory=Event)
    not_ready: dict[str, str] = field(default_factory=dict)
    """By loop, why mail that arrives would not be handled yet. `/healthz` is 200 when this is empty."""
    busy: dict[tuple[int, int], Job] = field(default_factory=dict)
    """The mails in hand, by id and attempt."""
    outage_logged: dict[str, float] = field(default_factory=dict)
    """When each cause was last logged. Every loop meets the same outage, again and again."""


Loop = Callable[[], None]


def repeat(shift: Shift, step: Callable[[Desk], object], every: float | None = None) -> Loop:
    """Runs `step` again at once while it finds work; else when the bell rings or, if given, after `every` seconds."""

    def loop() -> None:
        while not shift.stopping.is_set():
            rings = shift.desk.bell.rings
            if survive(shift, step):
                continue
            if every is None:
                shift.desk.bell.wait(rings, POLL_SECONDS)
            else:
                shift.stopping.wait(every)

    return loop


def survive(shift: Shift, step: Callable[[Desk], object]) -> object:
    """All work is durable, so after a fault the right thing is to wait and look again."""
    try:
        return step(shift.desk)
    except TryLater as error:
        log.warning("%s", error)
    except Exception as error:
        if not (why := outage(error)):
            log.exception("%s failed", getattr(step, "__name__", "a step"))
        elif monotonic() - shift.outage_logged.get(why, -inf) >= OUTAGE_LOG_SECONDS:
            shift.outage_logged[why] = monotonic()
            log.warning("%s", why)
    shift.stopping.wait(AFTER_FAULT_SECONDS)
    return None
