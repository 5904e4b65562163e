"""A CSV file as it was downloaded or as a spreadsheet saved it again, read row by row and by column name."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import IO, TypeVar

from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.shop import spelling
from countersign.shop.spelling import folded

T = TypeVar("T")

ROWS_ABOVE_HEADER_MAX = 30
_BLOCK_BYTES = 256
_HEAD_LENGTH = 100_000
_ROWS_PER_REPORT = 1000
_SEPARATORS = ",;\t|"
_SUMS = frozenset({"total", "totals", "grandtotal", "sum", "summe", "gesamt", "totaux"})
# What a spreadsheet makes of a number that is really a name: 2,001 or 2001.0 and, beside decimal commas, 2.001
_REFORMATTED = re.compile(r"([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+)(?:[.,]0{1,2})?")
_WITH_POINTS = re.compile(r"([0-9]{1,3}(?:\.[0-9]{3})+)(?:,0{1,2})?")
_EXPONENT = re.compile(r"[0-9]\.[0-9]{1,16}[eE]\+([0-9]{1,2})")


class BadRow(CountersignError):
    def __init__(self, line: int, what: str) -> None:
        super().__init__(f"Line {line}: {what}")


@dataclass(frozen=True)
class Layout:
    name: str
    columns: Mapping[str, Sequence[str]]
    """Our name for each column that is read, and the headings that it goes by."""
    required: Sequence[str]

    def places(self, header: Sequence[str]) -> dict[str, int]:
        at = {folded(heading[:200]): place for place, heading in reversed(list(enumerate(header)))}
        found = {name: [at[key] for key in map(folded, known) if key in at] for name, known in self.columns.items()}
        return {name: places[0] for name, places in found.items() if places}


@dataclass(frozen=True, slots=True)
class Row:
    table: "Table"
    line: int
    cells: list[str]

    def text(self, column: str) -> str:
        """Empty if the file has no such column."""
        place = self.table.places.get(column)
        return "" if place is None else self.at(place)

    def at(self, place: int) -> str:
        return unicodedata.normalize("NFC", self.cells[place].strip()) if place < len(self.cells) else ""

    def word(self, column: str) -> str:
        return folded(self.text(column)[:200])

    def number(self, column: str) -> str:
        """An order's or an invoice's."""
        text = unicodedata.normalize("NFKC", self.text(column)[:200]).lstrip("'")
        if found := _EXPONENT.fullmatch(text):
            if len(Decimal(text).as_tuple().digits) <= int(found[1]):
                raise self.fault(column, f"A spreadsheet has rounded {text!r}. Import the file as it was downloaded.")
            text = f"{Decimal(text).normalize():f}"
        decimal_comma = "," in self.text("total")[-3:]
        found = _REFORMATTED.fullmatch(text) or (_WITH_POINTS.fullmatch(text) if decimal_comma else None)
        return re.sub(r"\D", "", found[1]) if found else text

    def read(self, column: str, read: Callable[[str], T], default: T | None = None) -> T:
        """Without a default, the cell must be filled."""
        if not (text := self.text(column)):
            if default is None:
                raise self.fault(column, "It is empty. Fill it in, or remove the row.")
            return default
        try:
            return read(text)
        except BadRow:
            raise
        except CountersignError as error:
            raise self.fault(column, str(error)) from None

    def money(self, column: str, currency: str, default: Money | None = None) -> Money:
        return self.read(column, lambda text: spelling.amount(text, currency), default)

    def size(self, column: str, currency: str) -> Money:
        """An amount that may be left out, and that exporters write with either sign."""
        amount = self.money(column, currency, Money(0, currency))
        return amount * -1 if amount.minor < 0 else amount

    def address(self, column: str) -> str:
        return self.read(column, spelling.address, "")

    def fault(self, column: str, what: str) -> BadRow:
        return BadRow(self.line, f"column {self.table.heading(column)!r}: {what}")


class Table:
    def __init__(self, file: IO[bytes], layouts: Sequence[Layout], advance: Callable[[int], None]) -> None:
        """`advance` is told how many more bytes have been read."""
        self._file, self._advance, self._reported = file, advance, 0
        file.seek(0)
        # Plain ASCII reads the same in every encoding, so most of a big file need not be held.
        blocks = iter(partial(file.read, _BLOCK_BYTES), b"")
        self._encoding = spelling.encoding_of(b"".join(block for block in blocks if not block.isascii()))
        with self._text() as text:
            head = text.read(_HEAD_LENGTH)
        self.layout, self._separator, self._header_line, self.header = _find_header(head, layouts)
        self.places = self.layout.places(self.header)

    def heading(self, column: str) -> str:
        return self.header[self.places[column]].strip() if column in self.places else self.layout.columns[column][0]

    def __iter__(self) -> Iterator[Row]:
        with self._text() as text:
            above = sum(1 for _ in islice(text, self._header_line))
            reader = csv.reader(text, delimiter=self._separator, skipinitialspace=True, strict=True)
            line = above + 1
            try:
                for count, cells in enumerate(reader):
                    if self._holds_data(cells):
                        yield self._row(line, cells)
                    line = above + reader.line_num + 1
                    if count % _ROWS_PER_REPORT == 0:
                        self._report()
            except csv.Error as error:
                raise BadRow(line, f"it is not well-formed CSV ({error}). Export the file again.") from None

    def _holds_data(self, cells: list[str]) -> bool:
        first = next((cell for cell in cells if cell.strip()), "```")
        is_sum = folded(first[:20]) in _SUMS and not any("@" in cell for cell in cells)
        return not (first.startswith("```") or is_sum or cells[1:] == self.header[1:])

    def _row(self, line: int, cells: list[str]) -> Row:
        width = len(self.header)
        if len(cells) != width and (len(cells) <= max(self.places.values()) or "".join(cells[width:]).strip()):
            raise BadRow(line, f"it has {len(cells)} cells under {width} headings. Export the file again.")
        return Row(self, line, cells)

    def _report(self) -> None:
        if (more := self._file.tell() - self._reported) > 0:
            self._reported += more
            self._advance(more)

    @contextmanager
    def _text(self) -> Iterator[io.TextIOWrapper]:
        self._file.seek(0)
        text = io.TextIOWrapper(self._file, self._encoding, newline="")
        try:
            yield text
        finally:
            if not self._file.closed:
                text.detach()


def _find_header(head: str, layouts: Sequence[Layout]) -> tuple[Layout, str, int, list[str]]:
    if not head.strip("\ufeff \r\n"):
        raise CountersignError("The file is empty. Export it again.")
    # Where only one kind of file is expected, any file is nearest to that.
    nearest: tuple[int, str] = (2 if len(layouts) > 1 else 0, "")
    lines = islice(io.StringIO(head.lstrip("\ufeff"), newline=""), ROWS_ABOVE_HEADER_MAX + 1)
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            header = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            for layout in layouts:
                places = layout.places(header)
                if not (missing := [layout.columns[name][0] for name in layout.required if name not in places]):
                    return layout, separator, number, header
                if len(missing) <= 2:
                    lack = f"The file looks like a {layout.name}, but has no column {' or '.join(map(repr, missing))}."
                    nearest = max(nearest, (len(places), f"{lack} Export it again with every column."))
    raise CountersignError(
        nearest[1]
        or "The file is no known export: its column names are not those of Shopify's or WooCommerce's orders, "
        "or of PayPal's activity or statement. Give one of those as CSV, or a shop file."
    )
