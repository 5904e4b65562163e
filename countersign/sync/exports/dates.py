"""Whether 03/04/2026 is in March or April is decided once for a file, from all that the file shows."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

from countersign.domain.errors import CountersignError
from countersign.shop import spelling, zones
from countersign.sync.exports.table import BadRow, Row, Table

_NUMERIC = re.compile(r"([0-9]{1,2})([./-])([0-9]{1,2})\2([0-9]{4}|[0-9]{2})(?![0-9]),?(.*)", re.DOTALL)
# A spreadsheet's count of days, from 1982 to 2064.
_SERIAL = re.compile(r"[345][0-9]{4}(?:[.,][0-9]{1,15})?")
_SERIAL_START = datetime.fromisoformat("1899-12-30")
# How far ahead of our clock a time in an unknown zone can seem, and how long an order commonly waits to be paid.
_SLACK = timedelta(days=1)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class AmbiguousDates(CountersignError):
    """Nothing in the file says whether day or month comes first, so the owner must."""


class _Sighting(NamedTuple):
    at: datetime
    zone: str
    beside: datetime | None
    """Another date in the same row, which can be read in only one way."""


class Calendar:
    def __init__(self, table: Table, zone: tzinfo, now: datetime, told: DateOrder | None) -> None:
        """Reads the columns `date` and `paid`, with `time` and `zone` where the layout has them."""
        self._zone, self._now = zone, now
        self._order = told or self._decide(table)

    def moment(self, row: Row, column: str) -> datetime:
        return row.read(column, lambda text: self._read(row, text, self._order)).astimezone(UTC)

    def _read(self, row: Row, text: str, order: DateOrder) -> datetime:
        written = text
        if found := _NUMERIC.fullmatch(text):
            day, month = (found[1], found[3]) if order is DateOrder.DAY_FIRST else (found[3], found[1])
            text = f"{found[4] if len(found[4]) == 4 else '20' + found[4]}-{month:0>2}-{day:0>2}{found[5]}"
        elif _SERIAL.fullmatch(text):
            seconds = round(float(text.replace(",", ".")) * 86_400)
            text = (_SERIAL_START + timedelta(seconds=seconds)).isoformat(" ").removesuffix(" 00:00:00")
        clock = row.text("time")
        try:
            return spelling.moment(f"{text} {clock}" if clock else text, zones.named(row.text("zone")) or self._zone)
        except spelling.Misspelt:
            shown = f"{written} {clock}".strip()[:40]
            raise spelling.Misspelt(f"{shown!r} is not a date. Write it like 2027-03-05 15:00.") from None

    def _decide(self, table: Table) -> DateOrder:
        sightings: dict[DateOrder, list[_Sighting]] = {order: [] for order in DateOrder}
        doubtful: BadRow | None = None
        dotted = True
        for row in table:
            dates = [(column, text) for column in ("date", "paid") if (text := row.text(column))]
            numeric = [(column, found) for column, text in dates if (found := _NUMERIC.fullmatch(text))]
            for column, found in numeric:
                first, second = int(found[1]), int(found[3])
                if (first > 12) != (second > 12):
                    return DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST
                dotted &= found[2] == "."
                if first != second and not doubtful:
                    doubtful = row.fault(column, f"{found[0][:40]!r} could have the day or the month first")
            if numeric:
                self._sight(row, numeric[0][0], dates, sightings)
        if not doubtful or dotted or _is_german_or_french(table):
            return DateOrder.DAY_FIRST
        for clue in (self._none_ahead, _in_season, _beside_their_like, _in_sequence):
            if len(fitting := [order for order in DateOrder if clue(sightings[order])]) == 1:
                return fitting[0]
        raise AmbiguousDates(
            f"The dates are ambiguous. {doubtful}, and nothing in the file says which. "
            "Say so on the form, or with `--dates day-first` or `--dates month-first`."
        )

    def _sight(
        self, row: Row, column: str, dates: Iterable[tuple[str, str]], sightings: dict[DateOrder, list[_Sighting]]
    ) -> None:
        # A date that cannot be read at all is no clue. It is reported when its row is read.
        with suppress(spelling.Misspelt):
            for order, seen in sightings.items():
                plain = (self._read(row, text, order) for _, text in dates if not _NUMERIC.fullmatch(text))
                seen.append(_Sighting(self._read(row, row.text(column), order), row.text("zone"), next(plain, None)))

    def _none_ahead(self, sightings: Sequence[_Sighting]) -> bool:
        return all(each.at <= self._now + _SLACK for each in sightings)


def _is_german_or_french(table: Table) -> bool:
    return "time" in table.places and spelling.folded(table.heading("time")) in ("uhrzeit", "zeit", "heure")


def _in_season(sightings: Sequence[_Sighting]) -> bool:
    return all(zones.in_use(each.zone, each.at) for each in sightings)


def _beside_their_like(sightings: Sequence[_Sighting]) -> bool:
    gaps = [abs(each.at - each.beside) for each in sightings if each.beside]
    return 2 * sum(gap <= _SLACK for gap in gaps) > len(gaps)


def _in_sequence(sightings: Sequence[_Sighting]) -> bool:
    """Exports run from oldest to newest or the other way."""
    days = [each.at.date() for each in sightings]
    return sorted(days) in (days, days[::-1])
