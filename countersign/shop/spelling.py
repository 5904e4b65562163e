"""Amounts, dates and addresses as people type them. What could mean two things is refused, never guessed."""

import math
import re
import sys
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import lru_cache

from dateutil import parser

from countersign.domain.errors import CountersignError
from countersign.domain.money import BadAmount, Money, decimals
from countersign.shop import zones

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SIGNS = {"EUR": "€", "GBP": "£", "JPY": "¥", "CNY": "¥"} | dict.fromkeys(
    ("AUD", "CAD", "HKD", "MXN", "NZD", "SGD", "TWD", "USD"), "$"
)
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]{1,2})?")
_MARKS = re.compile(r"[\s'’]")
# One mark between figures is for thousands. Run together, `24 50` and `24€50` would be a hundred times too much.
_APART = re.compile(r"\d(?![\s'’]\d{3}(?!\d))[\s'’]+\d")
_ACCOUNTANTS_MINUS = re.compile(r"\((.+)\)|(.+)-")
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]{1,16})?E[+-]?0?[0-9]")
_GROUPED = re.compile(r"-?\d{1,3}(?P<group>[.,])\d{3}(?:(?P=group)\d{3})*(?P<fraction>(?!(?P=group))[.,]\d+)?")
_ADDRESS = re.compile(r"[^\s@<>,;:\"()]{1,64}@[^\s@<>,;:\"().]+(?:\.[^\s@<>,;:\"().]+)+")
_DOMAIN = re.compile(r"(?=.{,253}$)[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})+")
_DAY_FIRST = re.compile(r"\d{1,2}\.\d{1,2}\.")
_YEAR_FIRST = re.compile(r"\d{4}")
# dateutil reads GMT+1 as POSIX does, an hour west, where people and browsers mean an hour east.
_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-]\d)")


class Misspelt(CountersignError):
    """A value that cannot be read, or could be read two ways."""


def text_of(raw: bytes) -> str:
    return raw.decode(encoding_of(raw)).lstrip("\ufeff")


def encoding_of(raw: bytes) -> str:
    from charset_normalizer import from_bytes

    # Given next to nothing to judge, it goes by what decodes, and so never takes odd-looking UTF-8 for cp1252.
    match = from_bytes(raw, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise Misspelt("The file is not plain text. Save it as CSV or JSON, in UTF-8.")
    return match.encoding


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """The form in which the names of fields, columns and states are compared: letters and digits, without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def amount(written: str, currency: str) -> Money:
    """`24.00`, `24,00`, `$1,204.90`, `1.204,90 EUR`, `(24.00)`. Another currency's sign is refused."""
    if _PLAIN.fullmatch(written):
        return Money.parse(written, currency)
    text = unicodedata.normalize("NFKC", written[:80]).upper().replace("−", "-")
    text = text.replace(currency, "  ").replace(_SIGNS.get(currency, currency), "  ")
    if not _APART.search(text):
        text = _MARKS.sub("", text)
    if negative := _ACCOUNTANTS_MINUS.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    if _EXPONENT.fullmatch(text):
        return Money.parse(f"{Decimal(text):f}", currency)
    if grouped := _GROUPED.fullmatch(text):
        if decimals(currency) and not grouped["fraction"] and text.count(grouped["group"]) == 1:
            raise Misspelt(f"{written!r} could be thousands or decimals. Write it like 1204.00.")
        text = text.replace(grouped["group"], "")
    try:
        return Money.parse(text.replace(",", "."), currency)
    except BadAmount:
        return Money.parse(written, currency)  # Raises, quoting the text as it was written.


def currency(written: str) -> str:
    """Any currency's code, since a shop may sell in one that PayPal does not take."""
    if not re.fullmatch("[A-Z]{3}", code := folded(written[:20]).upper()):
        raise Misspelt(f"{written[:20]!r} is not a currency. Use a code such as USD or EUR.")
    return sys.intern(code)


def moment(written: str, zone: tzinfo) -> datetime:
    """A time that names no zone is in `zone`."""
    try:
        found = datetime.fromisoformat(written)
    except ValueError:
        found = _spelt_out(written)
    if not 1990 <= found.year <= 2200:
        raise Misspelt(f"{written[:40]!r} is not a likely date. Write it like 2027-03-05T15:00:00Z.")
    return found if found.tzinfo else found.replace(tzinfo=zone)


def address(written: str) -> str:
    if not (_ADDRESS.fullmatch(written.strip()) and written.strip().isprintable()):
        raise Misspelt(f"{written[:80]!r} is not a mail address. Write it like name@example.com.")
    return written.strip().lower()


def domain(written: str) -> str:
    if not _DOMAIN.fullmatch(name := written.strip().lower().rstrip(".")):
        raise Misspelt(f"{written[:80]!r} is not a domain. Write it like example.com, in its ASCII form.")
    return name


def public_key(written: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", key := written.strip().lower()):
        raise Misspelt("That is not a public key. Give the 64 characters that `countersign attestation key` printed.")
    return key


def _spelt_out(written: str) -> datetime:
    orders = [True] if _DAY_FIRST.match(written) else [False] if _YEAR_FIRST.match(written) else [False, True]
    text = _BEFORE_OFFSET.sub("", written[:80])
    try:
        # Two different defaults show whether the text leaves out its day, month or year.
        readings = {
            parser.parse(text, default=datetime.fromisoformat(default), dayfirst=day_first, tzinfos=_zone)
            for day_first in orders
            for default in ("2000-01-01", "2004-03-03")
        }
    except (ValueError, OverflowError):
        raise Misspelt(f"{written[:40]!r} is not a date. Write it like 2027-03-05T15:00:00Z.") from None
    if len(readings) > 1:
        raise Misspelt(f"{written[:40]!r} could be more than one date. Write it like 2027-03-05.")
    return readings.pop()


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    """By itself dateutil knows only UTC and the names of the machine's own zone."""
    return zones.named(name or "") if offset is None else timezone(timedelta(seconds=offset))
