"""Whether a word names an order's line: as written, with a typo, by a synonym or in another language."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import dropwhile, takewhile

from rapidfuzz.distance import OSA

from countersign.reading.languages import DEFAULT, Language, languages, words
from countersign.reading.terms import lexicon
from countersign.reading.wordlists import Phrase, Phrasebook, phrases, tables

_ENDING = re.compile(r"(?<=\w{3})(?:es|en|s|n|e|x)$")
_HEAD_CHARS_MIN = 4
_WORD_CHARS_MAX = 40
_KINDRED_FROM = 6

Kinds = frozenset[str]


def kinds_in(said: Sequence[str], code: str) -> Iterator[tuple[Sequence[str], Kinds]]:
    """Each word or listed phrase, with the kinds of goods that it is a word for."""
    listed = _goods(code)
    for start, end, kinds in listed.scan([_listed_form(word, code) for word in said]):
        yield said[start:end], kinds or frozenset()


@lru_cache(maxsize=4096)
def lines_named(word: str, kinds: Kinds, names: tuple[str, ...], language: Language) -> frozenset[int]:
    """The places of the names that hold the word, or another word for its kind of goods."""
    telling = len(word) > 2 and not (word.isdigit() or word in language.common or language.has("general", word))

    def holding(typo: bool) -> frozenset[int]:
        return frozenset(
            place
            for place, name in enumerate(names)
            if kinds & _kinds_of(name) or (telling and any(_alike(word, part, typo) for part in _telling(name)))
        )

    # An everyday word is no slip of the fingers: "need" does not name the needles.
    return holding(False) or holding(not kinds and word not in lexicon(language.code).known)


def is_goods(kinds: Kinds) -> bool:
    """Whether the word that has these kinds is a thing, and not only a colour or a material."""
    return not kinds.isdisjoint(tables("goods")[DEFAULT])


@lru_cache(maxsize=4096)
def spelt_out(name: str) -> str:
    """With the listed words that its compounds begin with: "Socke" for "Sockenwolle"."""
    codes = [code for code, table in tables("matching").items() if table.get("compounds")]
    starts = (word[:end] for word in words(name) for end in range(_HEAD_CHARS_MIN, len(word[:_WORD_CHARS_MAX]) - 3))
    forms = (form for start in starts for form in (start, f"{start}e"))
    return " ".join([name, *(form for form in forms if any((form,) in _goods(code).meanings for code in codes))])


@lru_cache(maxsize=4096)
def head(name: str) -> str:
    """The word that says what a line is: "chain" in "Chain, 11-speed", but not in "Chain lube"."""
    said = dropwhile(lambda word: not word.isalpha(), words(re.split(r"[,(]| - ", name)[0]))
    return ["", *takewhile(lambda word: word.isalpha() and word in _telling(name), said)][-1]


@lru_cache(maxsize=4096)
def _kinds_of(name: str) -> Kinds:
    """A line's name does not say which language it is in."""
    terms = (each for code in tables("goods") for each in kinds_in(words(name), code))
    # The "can" of "watering can" counts, but "the" is not the French for tea.
    return frozenset(kind for term, kinds in terms if len(term) > 1 or term[0] in _telling(name) for kind in kinds)


@lru_cache(maxsize=4096)
def _telling(name: str) -> tuple[str, ...]:
    return tuple(part for part in words(name) if not any(part in each.common for each in languages()))


@cache
def _goods(code: str) -> Phrasebook[Kinds]:
    table = {**tables("goods")[code], **tables("qualities")[code]}
    meanings: dict[Phrase, Kinds] = defaultdict(frozenset)
    for kind, listed in table.items():
        for phrase in phrases(listed):
            meanings[phrase] |= {kind}
    return Phrasebook(dict(meanings))


@lru_cache(maxsize=4096)
def _listed_form(word: str, code: str) -> str:
    """The listed word that this one is the plural of, or a compound on: "Tasse" for "Kaffeetassen"."""
    if any(language.code == code and language.has("general", word) for language in languages()):
        # "Zusteller" is no plate.
        return word
    compounds = tables("matching").get(code, {}).get("compounds") and len(word) <= _WORD_CHARS_MAX
    heads = [word, *(word[start:] for start in range(3, len(word) - _HEAD_CHARS_MIN + 1) if compounds)]
    endings = ["", *(ending for (ending,) in phrases(tables("matching")[code]["endings"]))]
    forms = (head.removesuffix(ending) for head in heads for ending in endings)
    return next((form for form in forms if (form,) in _goods(code).meanings), word)


def _alike(word: str, part: str, typo: bool) -> bool:
    stem, other = _ENDING.sub("", word), _ENDING.sub("", part)
    if stem in (other, part) or word == other:
        return True
    shorter, longer = sorted((stem, other), key=len)
    # A compound is named by its last part: "Tasse" for "Kaffeetasse", "pot" is too short to tell.
    if len(shorter) >= _HEAD_CHARS_MIN and len(longer) >= len(shorter) + 3 and longer.endswith(shorter):
        return True
    # In a short word one changed letter makes another word, so only swapped or doubled letters count there.
    slip = len(shorter) >= 6 or set(word) == set(part) or (len(shorter) >= 4 and len(word) != len(part))
    distance = min(OSA.distance(stem, other), OSA.distance(word, part), OSA.distance(stem, part))
    # A long word may also be another language's spelling: "ramekin" for "ramequin".
    most = 2 if len(shorter) >= _KINDRED_FROM and word[:4] == part[:4] else 1
    return typo and slip and word[0] == part[0] and distance <= most
