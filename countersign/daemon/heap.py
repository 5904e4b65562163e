"""Gives back the memory that a burst of work has left behind, which SQLite and glibc would keep."""

import ctypes
import platform
from contextlib import ExitStack

from countersign.daemon.loops import Loop, Shift, repeat
from countersign.pipeline.desk import Desk
from countersign.store.database import Store

TRIM_EVERY_SECONDS = 2.0
# As many as SQLAlchemy keeps open.
POOLED = 5

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_one() -> None:
    """Call it before any thread starts. Each would get a heap of its own, though only one runs Python at a time."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def loops(shift: Shift) -> list[Loop]:
    def trim(desk: Desk) -> None:
        if shift.busy:
            return
        if not desk.store.shared:
            _drop_cached_pages(desk.store)
        if _GLIBC:
            _GLIBC.malloc_trim(0)

    return [repeat(shift, trim, every=TRIM_EVERY_SECONDS)]


def _drop_cached_pages(store: Store) -> None:
    """Each connection has its own. The operating system still has the same pages."""
    with ExitStack() as held:
        for _ in range(POOLED):
            held.enter_context(store.read()).exec_driver_sql("PRAGMA shrink_memory")
