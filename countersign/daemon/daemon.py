"""A running shop: its loops, and the web server beside them."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Thread

from countersign.daemon import (
    chores,
    evidence,
    fetching,
    heap,
    history,
    journal,
    listening,
    owner,
    sending,
    syncing,
    vitals,
    workers,
)
from countersign.daemon.loops import Loop, Shift
from countersign.pipeline.desk import Desk
from countersign.reading.reader import warm

# Long enough for a model call and a PayPal call to end. What is still running after it is safe to cut off.
DRAIN_SECONDS = 60.0

# Each reads its settings, raising if one is wrong, and returns the loops to run.
PARTS: Sequence[Callable[[Shift], list[Loop]]] = (
    vitals.loops,
    workers.loops,
    chores.loops,
    owner.loops,
    history.loops,
    journal.loops,
    fetching.loops,
    sending.loops,
    listening.loops,
    syncing.loops,
    evidence.loops,
    heap.loops,
)


@contextmanager
def running(shift: Shift) -> Iterator[Desk]:
    threads = [Thread(target=loop, daemon=True) for part in PARTS for loop in part(shift)]
    warm()
    for thread in threads:
        thread.start()
    try:
        yield shift.desk
    finally:
        shift.not_ready["stop"] = "The daemon is stopping."
        shift.stopping.set()
        shift.desk.bell.ring()
        until = time.monotonic() + DRAIN_SECONDS
        for thread in threads:
            thread.join(max(0, until - time.monotonic()))
