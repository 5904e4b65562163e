"""A run of the shop's calendar days."""

from dataclasses import dataclass
from datetime import date, timedelta

from countersign.domain.errors import CountersignError


@dataclass(frozen=True, slots=True)
class DateRange:
    first: date
    last: date
    """Included."""

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise CountersignError("The period ends before it starts. Swap the two dates.")

    @classmethod
    def ending(cls, last: date, days: int) -> "DateRange":
        return cls(last - timedelta(days=days - 1), last)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def bounds(self) -> tuple[str, str]:
        """As days are stored."""
        return self.first.isoformat(), self.last.isoformat()
