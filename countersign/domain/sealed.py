"""Text from an attachment or a price list. It can be searched, but leaves only as ids, amounts and dates.

The one door for its words is `for_people`.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Container
from datetime import date
from hashlib import sha256
from itertools import groupby, islice
from typing import NoReturn, final

from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.text import one_line

ID_LENGTH_MAX = 40
AMOUNT_LENGTH_MAX = 40
PIECES_MAX = 1000
LABEL_LENGTH_MAX = 24
RETOLD_WORDS_MAX = 16
LEFT_OUT = "…"
# No colon, no @, and no space or dot before a word: an id cannot be a sentence, an address or a link.
_ID = re.compile(r"[A-Za-z0-9]++(?:(?:[-/_]|[ .](?=[0-9]))[A-Za-z0-9]++){0,7}")
# Latin letters alone, since other scripts fit a sentence into one word.
_LABEL = re.compile(r"[A-Za-zÀ-ÿ]+(?:(?:-| & | )[A-Za-zÀ-ÿ]+){0,2}")
_FIGURE = re.compile(r"[0-9]{1,6}(?:\.[0-9]{1,3})?")
_DAY = re.compile(r"(20[0-9]{2})-?([0-9]{2})-?([0-9]{2})(?:Z|[+-][0-9]{2}:[0-9]{2})?")


def words_of(text: str) -> list[str]:
    """Its words and figures, without case or accents. `0,5` is `0.5`."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(c))
    return re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+", bare.replace(",", "."))


@final
class Sealed:
    """It guards against accidents, such as an f-string or a log line. It is no defence against our own code."""

    __slots__ = ("__text",)

    def __init__(self, text: str) -> None:
        self.__text = text.strip()

    def __repr__(self) -> str:
        return "<sealed text>"

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("Sealed text leaves only as an id, an amount or a date.")

    __str__ = __format__ = __reduce_ex__ = __getstate__ = _refuse

    def __bool__(self) -> bool:
        return bool(self.__text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sealed) and self.__text == other.__text

    def __hash__(self) -> int:
        return hash(self.__text)

    def holds(self, pattern: re.Pattern[str]) -> bool:
        return pattern.search(self.__text) is not None

    def is_among(self, known: Container[str]) -> bool:
        return self.__text in known

    def pieces(self, pattern: re.Pattern[str]) -> list["Sealed"]:
        """What the pattern's first group takes at each match, still sealed."""
        return [Sealed(match[1]) for match in islice(pattern.finditer(self.__text), PIECES_MAX)]

    def as_id(self) -> str | None:
        """A short number such as `INV-2027/014`. It has a digit."""
        text = self.__text
        fits = len(text) <= ID_LENGTH_MAX and _ID.fullmatch(text) and any(map(str.isdigit, text))
        return text if fits else None

    def as_code(self) -> str:
        """An id for any text: itself if it is one, a label such as `paper-tape`, or else made from its hash."""
        text = self.__text
        if not text or self.as_id():
            return text
        if len(text) <= LABEL_LENGTH_MAX and _LABEL.fullmatch(text):
            return re.sub("[ &]+", "-", text)
        return f"id-{sha256(text.casefold().encode(errors='replace')).hexdigest()[:12]}"

    def retold(self, known: Collection[str]) -> str:
        """With only its figures and the words that the reader already has, as in `… box 10 cm`."""
        told = (word if word in known or _FIGURE.fullmatch(word) else LEFT_OUT for word in words_of(self.__text))
        return " ".join(word for word, _ in islice(groupby(told), RETOLD_WORDS_MAX))

    def for_people(self) -> str:
        """Its own words on one short line, to store or to show to a person. Never for a prompt or a tool's answer."""
        return one_line(self.__text)

    def as_amount(self, currency: str, read: Callable[[str, str], Money] = Money.parse) -> Money | None:
        try:
            return read(self.__text, currency) if len(self.__text) <= AMOUNT_LENGTH_MAX else None
        except CountersignError:  # Its message quotes the text.
            return None

    def as_date(self) -> date | None:
        """`2027-03-05` or `20270305`."""
        match = _DAY.fullmatch(self.__text)
        try:
            return date(*map(int, match.groups())) if match else None
        except ValueError:
            return None
