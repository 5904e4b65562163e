"""What a question's words say for or against an entry of knowledge. The matcher is apt to take a near miss."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from countersign.reading.languages import words
from countersign.reading.remarks import opens_question
from countersign.reading.sources import Source
from countersign.reading.terms import Term, clauses_of, tags_of, terms_of

# An entry's odds are multiplied by the first if the words bear it out, and divided by the second for each doubt.
_BORNE_OUT, _DOUBT = 20, 2.5
# Signs that seldom mislead count as this many doubts.
_POINTED, _SURE = 3, 5
_SHORT_TERMS_MAX = 2
_PART_CHARS_MIN = 5

_PLACE = "families.place"
_PAYMENT = "families.payment"


@dataclass(frozen=True)
class Question:
    terms: tuple[Term, ...]

    @cached_property
    def tags(self) -> frozenset[str]:
        return tags_of(self.terms)

    @cached_property
    def asks(self) -> frozenset[str]:
        asks = frozenset(ask for term in self.terms for ask in term.under("asks"))
        if [len(term.words) for term in self.terms if term.under("asks")] == [1]:
            # By itself, "take" is as likely to be said of cards or batteries as of time.
            asks -= {"wait"}
        # "Cuánto" is "how much" by itself, and "how long" beside a word for waiting.
        return asks - {"cost"} if "wait" in asks else asks

    @cached_property
    def telling(self) -> list[Term]:
        return [term for term in self.terms if term.telling]

    @property
    def is_general(self) -> bool:
        """Not if it is about the writer's own case or asks the shop to do something, which no entry can settle."""
        deed = {"requests", "hints.deed"} <= self.tags and not (self.asks or "hints.telling" in self.tags)
        return not (deed or "hints.personal" in self.tags)

    @cached_property
    def parts(self) -> list["Question"]:
        """Of "When do you roast and do you ship to Canada?" there are two."""
        parts: list[list[Term]] = [[]]
        for place, term in enumerate(self.terms):
            if "joints" in term.tags and opens_question(self.terms[place:]) and _asks_something(parts[-1]):
                parts.append([])
            parts[-1].append(term)
        return [Question(tuple(part)) for part in parts]

    @property
    def text(self) -> str:
        return " ".join(word for term in self.terms for word in term.words)

    def weight(self, source: Source) -> float:
        """By how much the words raise or lower the odds that the entry answers it."""
        shared = [term for term in self.telling if has(source, term) or _PAYMENT in term.tags & source.tags]
        rest = [term for term in self.telling if term not in shared and not self._has_sibling(source, term)]
        lacking = {ask for ask in self.asks if not _holds(source, ask)}
        # "Are you in Canada?" is not answered by where we ship.
        only_a_name = bool(shared) and not self.asks and all(_PLACE in term.tags for term in shared)
        if shared and not (lacking or only_a_name or any(not self._is_its_object(term, source) for term in rest)):
            return _BORNE_OUT
        # The matcher knows better than the word lists which town is in which country.
        narrowed = any(term.under("concepts") and _PLACE not in term.tags for term in rest)
        if "wait" in lacking and "shows.limit" in source.tags:
            return 0
        # In a short question, such as "Is your decaf organic?", what the entry lacks is the whole point.
        each = _POINTED if shared and len(self.telling) <= _SHORT_TERMS_MAX else 1
        return 1 / _DOUBT ** (each * (narrowed + bool(lacking)) + _SURE * only_a_name)

    def _is_its_object(self, term: Term, source: Source) -> bool:
        """Like the beans in "When do you roast your beans?", of an entry that speaks of no goods of its own."""
        return bool(self.asks) and "hints.goods" in term.tags - source.tags

    def _has_sibling(self, source: Source, term: Term) -> bool:
        """A list of countries or days also answers for those that are not on it."""
        if not any(f"families.{family}" in source.tags for family in term.under("families")):
            return False
        # What it costs or takes to one country says nothing of another, and nor does where we do not ship.
        particular = not source.tags.isdisjoint(("shows.cost", "shows.span", "hints.not")) or self.asks - {"where"}
        return not (_PLACE in term.tags and particular)


def question_in(text: str, language: str, expected: Collection[str]) -> Question:
    """`expected` are the words that a slip of the fingers may have been meant for."""
    clauses = (_with_towns(terms_of(clause, language, expected), clause) for clause in clauses_of(text))
    return Question(tuple(term for clause in clauses for term in clause))


def has(source: Source, term: Term) -> bool:
    inside = any(key in source.compounds for key in term.keys if len(key) >= _PART_CHARS_MIN)
    return inside or not source.keys.isdisjoint(term.keys) or source.keys.issuperset(term.words)


def _asks_something(terms: Sequence[Term]) -> bool:
    return opens_question(terms) and any(term.telling for term in terms)


def _holds(source: Source, ask: str) -> bool:
    """Whether the entry holds the kind of thing that is asked for."""
    span = "shows.span" in source.tags
    match ask:
        case "limit":
            return span
        case "wait":
            # The 30 days in which a refund may be asked for are not how long one takes.
            return span and "shows.limit" not in source.tags
        case "when":
            return span or "shows.when" in source.tags
    # Any words may say how.
    return ask == "how" or f"shows.{ask}" in source.tags


def _with_towns(terms: list[Term], clause: str) -> list[Term]:
    """An unlisted name after "to" is a place."""
    names = {word for name in re.findall(r"\b[A-ZÀ-Ý][a-zà-ÿ]+", clause) for word in words(name)}
    marked: list[Term] = []
    for term in terms:
        follows = marked and not marked[-1].tags.isdisjoint(("towards", "town"))
        is_town = follows and not term.tags and term.words[0] in names
        marked.append(replace(term, tags=frozenset({_PLACE, "town"})) if is_town else term)
    return marked
