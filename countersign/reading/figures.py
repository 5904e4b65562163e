"""Sums of money as people write them: `$9`, `9,50 €`, `1.204,90`, `ten euros`, `a tenner`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from countersign.domain.money import BadAmount, Money
from countersign.reading.languages import fold, in_any_language, languages

_DOLLARS = "USD CAD AUD NZD SGD HKD TWD MXN"
_CODES = f"{_DOLLARS} EUR GBP CHF JPY CNY SEK NOK DKK PLN CZK HUF ILS BRL PHP THB MYR INR"
# A mark stands for the shop's own currency if it can, and else for the first that it lists.
_MARKS = {"$": _DOLLARS, "€": "EUR", "£": "GBP", "¥": "JPY CNY", "₹": "INR", "us$": "USD", "r$": "BRL"}
_MARKS |= {"₪": "ILS", "฿": "THB", "₱": "PHP", "zł": "PLN", "kc": "CZK", "kr": "SEK NOK DKK"}
_MARKS |= {"$us": "USD", "$ca": "CAD", "$au": "AUD", "£gb": "GBP"}  # As French writes them.
_MARKS |= {"c$": "CAD", "ca$": "CAD", "a$": "AUD", "au$": "AUD"} | {code.lower(): code for code in _CODES.split()}

_WHOLE = r"(?:[0-9]{1,3}(?:[.,'’ ][0-9]{3}(?![0-9])){1,3}|[0-9]{1,9})"
_SUM = rf"{_WHOLE}(?:[.,'][0-9]{{1,2}}(?![0-9])|[.,]-)?"
_START = r"(?<![\w#/.])(?<![0-9][,:])(?<!\w-)"


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    decimal: str
    currencies: tuple[str, ...]
    """Those that its mark can mean; none if it has no mark."""

    def money(self, currency: str) -> Money | None:
        """None if the currency has no such sum, as with a fraction of a yen."""
        meant = currency if currency in self.currencies or not self.currencies else self.currencies[0]
        try:
            return Money.parse(self.decimal, meant)
        except BadAmount:
            return None


def find_figures(text: str) -> Iterator[Figure]:
    for match in _pattern().finditer(fold(text)):
        mark = match["before"] or match["after"] or match["named"] or ""
        written = match["led"] or match["trailed"] or match["bare"]
        decimal = _decimal(written) if written else str(_banknotes().get(match[0]) or _spelled(match["spelled"]))
        if match["cents"] and "." not in decimal:
            decimal += "." + match["cents"]
        yield Figure(match.start(), match.end(), decimal, tuple(_marks().get(mark, "").split()))


def _decimal(written: str) -> str:
    parts = re.split(r"[.,'’ ]", written.rstrip(".,-"))
    if len(parts) > 1 and len(parts[-1]) < 3:
        return "".join(parts[:-1]) + "." + parts[-1]
    return "".join(parts)


def _spelled(text: str) -> int:
    total = 0
    for word in re.findall(_either(_counts()), text):
        value = _counts()[word]
        total = max(total, 1) * value if value == 100 else total + value
    return total


def _either(choices: dict[str, int] | dict[str, str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(choices, key=len, reverse=True))) + ")"


@cache
def _counts() -> dict[str, int]:
    return {word: value for language in languages() for word, value in language.counts.items()}


@cache
def _banknotes() -> dict[str, int]:
    return {word: value for language in languages() for word, value in language.banknotes.items()}


@cache
def _marks() -> dict[str, str]:
    return _MARKS | {word: codes for language in languages() for word, codes in language.currencies.items()}


@cache
def _pattern() -> re.Pattern[str]:
    mark, count = _either(_marks()), _either(_counts())
    spelled = rf"{count}(?:[ -]?(?:{in_any_language('and')}[ -]?)?{count}){{0,3}}"
    return re.compile(
        rf"(?<![\w])(?P<before>{_either(_MARKS)}|euro) ?(?P<led>{_SUM})(?: ?{_either(_MARKS)}(?!\w| ?[0-9]))?"
        # In "order 1001 $9" the mark belongs to what follows; in "9€50" what follows is cents.
        rf"|{_START}(?P<trailed>{_SUM})(?! [$€£][0-9]) ?(?P<after>{mark})(?![a-z])"
        rf"(?: ?(?P<cents>(?<=[€o])[0-9]{{2}}|(?<=[os] )[0-9]{{2}})(?![\w%]|[.,][0-9]))?"
        rf"|\b(?P<spelled>{spelled}) (?P<named>{mark})(?![a-z])"
        rf"|\b{_either(_banknotes())}\b"
        rf"|{_START}(?P<bare>(?:[0-9]{{1,3}}(?:[.,][0-9]{{3}}){{1,3}}|[0-9]{{1,6}})[.,][0-9]{{2}})"
        rf"(?![\w/]|[.,-][0-9]| ?%|(?<=\.0[1-9]|\.1[0-2])\.| {in_any_language('measure')}\b)"
    )
