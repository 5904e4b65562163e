"""Holds the model to its daily cap. A call is counted first, or several side by side would all take the last one."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from sqlalchemy import Connection

from countersign.agent.chat import ModelDown
from countersign.domain.errors import CountersignError
from countersign.domain.proposal import Usage
from countersign.pipeline.desk import Desk
from countersign.store import spending

Said = TypeVar("Said")


class AtCap(CountersignError):
    def __init__(self) -> None:
        super().__init__("The model has reached its cap for today. Try tomorrow, or use the builtin one.")


def book_call(desk: Desk, tx: Connection, day: str) -> bool:
    """Whether the model may be asked."""
    if allowed := desk.model_cap.allows(spending.on(tx, day)):
        spending.add(tx, day, Usage("", calls=1))
    return allowed


def add_rest(tx: Connection, day: str, usage: Usage, booked: bool) -> None:
    spending.add(tx, day, replace(usage, calls=usage.calls - booked))


def metered(desk: Desk, ask: Callable[[], tuple[Said, Usage]]) -> Said:
    """Raises AtCap or ModelDown."""
    day, usage = desk.shop().day(desk.clock()).isoformat(), Usage("")
    with desk.store.write() as tx:
        if not book_call(desk, tx, day):
            raise AtCap
    try:
        said, usage = ask()
    except ModelDown as down:
        usage = down.usage
        raise
    finally:
        with desk.store.write() as tx:
            add_rest(tx, day, usage, booked=True)
    return said
