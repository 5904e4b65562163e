"""The words of each language, loaded from data/languages. docs/reader.md describes the files."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from countersign.bundled import language_files

DEFAULT = "en"
NUMBER = r"#\d+"
FIGURE = r"\$\d+"

_UNACCENTED = {code: unicodedata.normalize("NFD", chr(code))[0].lower() for code in range(0x41, 0x250)}
_MISSPELLABLE = re.compile(r"[a-z]{5,24}")
_TWO_TYPOS_FROM = 11


def fold(text: str) -> str:
    """Lower case without accents. Each character keeps its place, so a match here is a span of `text`."""
    return text.translate(_UNACCENTED)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text).replace("ß", "ss"))


class Language:
    """One file's cues, to be looked for in text that `respell` has made plain."""

    def __init__(self, code: str, file: Mapping[str, Any]) -> None:
        self.code = code
        self.common = frozenset(file["common"].split())
        self.stop = frozenset(words(file["matching"]["stop"]))
        self.keywords: tuple[str, ...] = tuple(file["keywords"].split())
        self.counts: Mapping[str, int] = file["counts"]
        self.shares: Mapping[str, int] = file["shares"]
        self.banknotes: Mapping[str, int] = file["banknotes"]
        self.currencies: Mapping[str, str] = file["currencies"]
        self._spellings = [(re.compile(rf"\b(?:{typed})\b"), plain) for typed, plain in file["spellings"]]
        count = "|".join([r"\d\d?", *(word for word, value in self.counts.items() if value > 1)])
        self._sources: Mapping[str, str] = {"number": NUMBER, "figure": FIGURE, "count": count, **file["cues"]}
        self.cues = frozenset(file["cues"])
        self._patterns: dict[str, re.Pattern[str]] = {}

    def source(self, cue: str) -> str:
        """A cue as one regular expression, with the cues that it names and its gaps written out."""
        either = "|".join(line.strip() for line in self._sources[cue].strip().splitlines())
        either = re.sub(r"~(\d) ", r"(?:[^ ,]+ ){0,\1}?", either)
        return "(?:" + re.sub(r"<([a-z_]+)>", lambda name: self.source(name[1]), either) + ")"

    def pattern(self, cue: str) -> re.Pattern[str]:
        if cue not in self._patterns:
            self._patterns[cue] = re.compile(rf"(?<![^ ]){self.source(cue)}(?![^ ])")
        return self._patterns[cue]

    def has(self, cue: str, text: str) -> bool:
        return self.pattern(cue).search(text) is not None

    def opens(self, cue: str, text: str) -> bool:
        return self.pattern(cue).match(text) is not None

    def without(self, cue: str, text: str) -> str:
        return " ".join(self.pattern(cue).sub("", text).split())

    def respell(self, text: str) -> str:
        """Write out short forms, and mend typos in the words that matter most."""
        for typed, plain in self._spellings:
            text = typed.sub(plain, text)
        return _MISSPELLABLE.sub(lambda word: self._mend(word[0]), text)

    def _mend(self, word: str) -> str:
        if word in self.common:
            return word
        typos = 2 if len(word) >= _TWO_TYPOS_FROM else 1
        nearest = process.extractOne(word, self.keywords, scorer=OSA.distance, score_cutoff=typos)
        return nearest[0] if nearest else word


@cache
def languages() -> tuple[Language, ...]:
    return tuple(Language(code, file) for code, file in language_files().items())


def detect(text: str, usual: Language | None = None) -> Language:
    """The language with most of the text's words. Another must beat `usual` to be chosen."""
    found = words(text)

    def score(language: Language) -> tuple[int, bool, int, bool]:
        points = sum((word in language.common) + 2 * (word in language.keywords) for word in found)
        # A short question may have none of the commonest words, or only those that two languages share.
        small = sum(word in language.stop for word in found)
        return points, bool(points) and language is usual, small, language is usual

    return max(languages(), key=score)


def in_any_language(cue: str) -> str:
    return "(?:" + "|".join(language.source(cue) for language in languages()) + ")"
