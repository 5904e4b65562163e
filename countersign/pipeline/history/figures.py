"""The sums of a period. Their cost depends on its days, and not on its requests."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, func, select, true

from countersign.domain.date_range import DateRange
from countersign.domain.proposal import Usage
from countersign.pipeline.history.rows import ALL_DAYS, ALONE, HELD, STOPPED, Measure, Status
from countersign.store.tables.history import tallies
from countersign.store.tables.mail import model_days

_tally = tallies.c


class Sum(NamedTuple):
    requests: int = 0
    amount: int = 0
    """In minor units of the shop's currency."""


Sums = Mapping[str, Sum]


@dataclass(frozen=True, slots=True)
class Figures:
    by_status: Sums
    by_action: Sums
    """Of the money that moved."""
    by_rule: Sums
    """Most often first."""
    finished: Sums
    model: Usage

    @property
    def requests(self) -> int:
        return total(self.by_status.values()).requests

    @property
    def moved(self) -> Sum:
        return total(self.by_action.values())

    @property
    def held(self) -> Sum:
        return self.of(*HELD)

    @property
    def stopped(self) -> Sum:
        return self.of(*STOPPED)

    @property
    def alone(self) -> int:
        return self.finished.get(ALONE, Sum()).requests

    @property
    def asked(self) -> int:
        """The mailed requests that were finished alone or needed the owner."""
        return total(self.finished.values()).requests

    @property
    def share(self) -> int | None:
        """The percentage finished without the owner. It is rounded down, so that 100 means all."""
        return 100 * self.alone // self.asked if self.asked else None

    def of(self, *statuses: Status) -> Sum:
        return total(self.by_status.get(status, Sum()) for status in statuses)


def total(sums: Iterable[Sum]) -> Sum:
    return Sum(*map(sum, zip(*sums, strict=True)))


def figures(db: Connection, period: DateRange | None) -> Figures:
    """None is all time."""
    days = _tally.day.between(*period.bounds) if period else _tally.day == ALL_DAYS
    count = func.sum(_tally.requests)
    query = select(_tally.measure, _tally.name, count, func.sum(_tally.amount)).where(days)
    found: dict[str, dict[str, Sum]] = {measure: {} for measure in Measure}
    for measure, name, requests, amount in db.execute(
        query.group_by(_tally.measure, _tally.name).having(count > 0).order_by(count.desc(), _tally.name)
    ):
        found[measure][name] = Sum(int(requests), int(amount))
    return Figures(
        found[Measure.STATUS], found[Measure.MOVED], found[Measure.RULE], found[Measure.FINISHED], _spent(db, period)
    )


def moved_by_day(db: Connection, period: DateRange) -> dict[date, dict[str, int]]:
    """For every day of the period, the amount of each Action."""
    days: dict[date, dict[str, int]] = {period.first + timedelta(days=n): {} for n in range(period.days)}
    query = select(_tally.day, _tally.name, _tally.amount).where(_tally.day.between(*period.bounds))
    for day, action, amount in db.execute(query.where(_tally.measure == Measure.MOVED, _tally.amount > 0)):
        days[date.fromisoformat(day)][action] = amount
    return days


def _spent(db: Connection, period: DateRange | None) -> Usage:
    counts = model_days.c["calls", "input_tokens", "output_tokens", "cost_micros"]
    days = model_days.c.day.between(*period.bounds) if period else true()
    return Usage("", *(int(each or 0) for each in db.execute(select(*map(func.sum, counts)).where(days)).one()))
