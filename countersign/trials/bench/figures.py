"""What a benchmark reports, and how it times things."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Figure:
    """One measurement, beside a yardstick taken in the same run."""

    name: str
    value: float
    unit: str
    yardstick_name: str = ""
    yardstick: float | None = None
    target: float | None = None
    """The most that the ratio should be; without a yardstick, the most that the value should be."""
    group: str = ""
    """For one of many like rows, which a report sums up."""

    @property
    def ratio(self) -> float | None:
        return self.value / self.yardstick if self.yardstick else None

    @property
    def met(self) -> bool | None:
        return None if self.target is None else (self.value if self.ratio is None else self.ratio) <= self.target


def side_by_side(rounds: Iterable[T], *contenders: Callable[[T], object]) -> list[float]:
    """Each one's median seconds for a round. They take turns, so that a busy machine slows all alike."""
    taken: list[list[float]] = [[] for _ in contenders]
    for each in rounds:
        for seconds, contender in zip(taken, contenders, strict=True):
            start = time.perf_counter()
            contender(each)
            seconds.append(time.perf_counter() - start)
    return [median(seconds) for seconds in taken]
