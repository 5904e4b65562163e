"""The geometry of charts. dashboard/templates/charts.html draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import NamedTuple

GRIDLINES_MAX = 5
DATES_MAX = 4


class Piece(NamedTuple):
    """`top` and `height` are percentages of the plot, from its top."""

    series: str
    amount: int
    top: float
    height: float


class Column(NamedTuple):
    day: date
    pieces: list[Piece]
    dated: bool


@dataclass(frozen=True, slots=True)
class Columns:
    series: list[str]
    columns: list[Column]
    gridlines: list[tuple[int, float]]
    """Each amount with its place."""


def stacked(days: Mapping[date, Mapping[str, int]], series: Sequence[str], unit: int) -> Columns:
    """Gridlines fall on round multiples of `unit`."""
    highest = max((sum(amounts.values()) for amounts in days.values()), default=0)
    step = next(
        step
        for power in count()
        for step in (digit * unit * 10**power for digit in (1, 2, 5))
        if step * GRIDLINES_MAX >= highest
    )
    ceiling, every = max(-(-highest // step), 1) * step, -(-len(days) // DATES_MAX)
    columns = [
        Column(day, _pieces(amounts, series, ceiling), dated=(len(days) - 1 - place) % every == 0)
        for place, (day, amounts) in enumerate(days.items())
    ]
    used = [name for name in series if any(name in amounts for amounts in days.values())]
    return Columns(used, columns, [(amount, 100 - 100 * amount / ceiling) for amount in range(0, ceiling + 1, step)])


def _pieces(amounts: Mapping[str, int], series: Sequence[str], ceiling: int) -> list[Piece]:
    pieces, below = [], 0
    for name in filter(amounts.__contains__, series):
        below += amounts[name]
        top, height = 100 - 100 * below / ceiling, 100 * amounts[name] / ceiling
        pieces.append(Piece(name, amounts[name], round(top, 2), round(height, 2)))
    return pieces
