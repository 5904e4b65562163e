"""The requests of a period as CSV, for the owner's books."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from zoneinfo import ZoneInfo

from countersign.domain.date_range import DateRange
from countersign.domain.text import one_line
from countersign.pipeline.desk import Desk
from countersign.pipeline.history import listing
from countersign.pipeline.history.following import follow
from countersign.pipeline.history.listing import Listed

HEADINGS = (
    "date", "request", "received", "action", "record", "asked", "moved", "currency", "status", "paid_to",
    "paypal_reference", "from", "name", "subject", "rules", "needed_owner", "decision",
)  # fmt: skip
TEXT_LENGTH = 300
# Without it, Excel reads UTF-8 as another encoding.
_BYTE_ORDER_MARK = "\ufeff"
# Where Excel is set to split at semicolons, a cell also starts after each of those.
_FORMULA = re.compile(r"(^|;)([ \"]*[=+\-@＝＋－＠])")


def as_csv(desk: Desk, period: DateRange, only_moved: bool) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _lines([HEADINGS])
    while follow(desk):
        pass
    zone = ZoneInfo(desk.shop().timezone)
    for rows in listing.in_batches(desk.store, period):
        yield _lines(_cells(row, zone) for row in rows if row.moved or not only_moved)


def _cells(row: Listed, zone: ZoneInfo) -> Sequence[object]:
    kept = row.kept
    asked, moved = (amount.decimal if amount else "" for amount in (row.amount, row.moved))
    return (
        kept.day, kept.number, f"{kept.at.astimezone(zone):%Y-%m-%d %H:%M}", kept.action, _text(kept.record), asked,
        moved, _text(kept.currency), kept.status,
        *map(_text, (row.paid_to, kept.reference, row.address, row.name, row.subject)),
        " ".join(kept.rules), "yes" if kept.needed_owner else "no", kept.decision,
    )  # fmt: skip


def _text(text: str) -> str:
    """So that a spreadsheet shows it, and does not run it."""
    return _FORMULA.sub(r"\1'\2", one_line(text, TEXT_LENGTH))


def _lines(rows: Iterable[Sequence[object]]) -> str:
    written = StringIO()
    csv.writer(written).writerows(rows)
    return written.getvalue()
