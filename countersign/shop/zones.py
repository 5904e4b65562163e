"""Time zones as people and PayPal's files name them: `PDT`, `GMT+01:00` or `Europe/Berlin`."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

# Hours from UTC and, for a name that is only ever used in one season, a place that uses it.
_ABBREVIATIONS: dict[str, tuple[float, str]] = {
    "PST": (-8, "America/Los_Angeles"), "PDT": (-7, "America/Los_Angeles"),
    "MST": (-7, ""), "MDT": (-6, "America/Denver"),
    "CST": (-6, ""), "CDT": (-5, "America/Chicago"),
    "EST": (-5, "America/New_York"), "EDT": (-4, "America/New_York"),
    "UTC": (0, ""), "GMT": (0, ""), "BST": (1, "Europe/London"),
    "CET": (1, "Europe/Berlin"), "CEST": (2, "Europe/Berlin"),
    "MEZ": (1, "Europe/Berlin"), "MESZ": (2, "Europe/Berlin"),
    "EET": (2, ""), "EEST": (3, "Europe/Athens"),
    "AWST": (8, ""), "HKT": (8, ""), "SGT": (8, ""), "JST": (9, ""),
    "ACST": (9.5, ""), "ACDT": (10.5, "Australia/Adelaide"),
    "AEST": (10, ""), "AEDT": (11, "Australia/Sydney"),
    "NZST": (12, "Pacific/Auckland"), "NZDT": (13, "Pacific/Auckland"),
}  # fmt: skip
_OFFSET = re.compile(r"(?:GMT|UTC)?([+-])([01]?[0-9]):?([0-5][0-9])?")


@lru_cache(maxsize=64)
def named(name: str) -> tzinfo | None:
    if known := _ABBREVIATIONS.get(_letters(name)):
        return timezone(timedelta(hours=known[0]))
    if found := _OFFSET.fullmatch(name.upper()):
        return timezone(int(f"{found[1]}1") * timedelta(hours=int(found[2]), minutes=int(found[3] or 0)))
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        return None


def in_use(name: str, moment: datetime) -> bool:
    """False for summer time in winter, and for winter time in summer."""
    hours, place = _ABBREVIATIONS.get(_letters(name), (0, ""))
    return not place or moment.astimezone(ZoneInfo(place)).utcoffset() == timedelta(hours=hours)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.upper()))
