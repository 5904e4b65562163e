"""Whether, going by their words, an entry of the shop's knowledge answers a question.

A wrong answer silences a customer and a missed one only costs the owner a minute. So the entry must hold the kind of
thing that is asked for, and speak of every listed subject that the question does, and of most of its other words.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from math import inf

from countersign.reading.languages import words
from countersign.reading.remarks import opens_question
from countersign.reading.sources import Source
from countersign.reading.terms import Term, clauses_of, tags_of, terms_of

PARTS_MAX = 4
_PART_CHARS_MIN = 5
_GOODS_ALONE_MIN = 3

_PLACE = "families.place"
_PAYMENT = "families.payment"
# A shop has one thing to say on each of these, so the entry that speaks of one answers most questions on it.
_HEADINGS = frozenset(
    {"customs", "tax", "wholesale", "warranty", "wrap", "pickup", "parking", "minimum", "sample", "expire", "pobox"}
    | {"dishwasher", "microwave", "oven", "induction", "dryer", "vegan", "gluten", "animals", "student", "loyalty"}
)


@dataclass(frozen=True)
class Question:
    terms: tuple[Term, ...]
    tags: frozenset[str]

    @cached_property
    def asks(self) -> frozenset[str]:
        asks = frozenset(ask for term in self.terms for ask in term.under("asks"))
        # "Cuánto" is "how much" by itself, and "how long" beside a word for waiting.
        return asks - {"cost"} if "wait" in asks and len(_cut_at_joints(list(self.terms))) == 1 else asks

    @cached_property
    def telling(self) -> list[Term]:
        return [term for term in self.terms if term.telling]

    @property
    def wants_deed(self) -> bool:
        """Whether it asks the shop to do something, which no words can."""
        if "requests" not in self.tags or "hints.telling" in self.tags or self.asks:
            return False
        if ("hints.deed" not in self.tags or "hints.supposing" in self.tags) and any(map(_is_heading, self.terms)):
            return False
        # "Could I get my money back?" only comes here once the reader has found that it asks for nothing.
        return "hints.deed" in self.tags or (len(self.telling) < 2 and "concepts.refund" not in self.tags)

    def fit(self, source: Source, around: Collection[Term] = ()) -> int:
        """Zero if the entry does not answer it, and else more the more it has in common with it.

        `around` are the terms of the rest of its mail, which may bear an entry out but never choose one.
        """
        shared, rest = self._against(source)
        asks = self.asks
        # Any words may say how or where, so two subjects in common are as good a sign as a listed one.
        unshown = asks - {"how", "where"} if len(shared) > 1 else asks
        if "limit" in unshown and self.tags.isdisjoint(("concepts.refund", "concepts.return")):
            # Only money back has two periods: one to ask for it, and one to wait for it.
            unshown = unshown - {"limit"} | {"span"}
        if not shared or not all(_holds(source, ask) for ask in unshown) or self._mistakes(source, shared, rest):
            return 0
        anchored = asks or len(shared) > 1 or "hints.generic" in source.tags
        only_object = len(rest) == 1 and anchored and self._is_object(rest[0], shared[0])
        if rest and not (only_object or self._outweigh(shared, rest, source, around)):
            return 0
        if (
            not asks
            and sum(not _is_goods(term) for term in self.telling) == 1
            and "families.day" in source.tags
            and "hints.day" not in self.tags
        ):
            # "What roasts do you have?" is not answered by the days on which we roast.
            return 0
        return 4 * len(shared) + sum(has(source, term) for term in self.terms if "stop" not in term.tags)

    def doubts(self, source: Source) -> float:
        """For an entry that does not `fit`, how many signs there are that it only comes close."""
        shared, rest = self._against(source)
        if self._is_ruled_out(source, shared, rest):
            return inf
        # The matcher knows better than the word lists which town is in which country.
        narrowed = any(_narrows(term) and _PLACE not in term.tags for term in rest)
        lacks_kind = not all(_holds(source, ask) for ask in self.asks - {"how"})
        more_to_it = "hints.fault" in self.tags or len(_cut_at_joints(list(self.terms))) > 1
        return bool(shared) + narrowed + lacks_kind + more_to_it

    def _is_ruled_out(self, source: Source, shared: list[Term], rest: list[Term]) -> bool:
        """Near misses, which the matcher is apt to take for answers."""
        if "cost" in self.asks and (not _holds(source, "cost") or (not shared and any(map(_is_goods, rest)))):
            return True
        other_period = "wait" in self.asks and "shows.limit" in source.tags
        when_for_where = "where" in self.asks and _holds(source, "when") and not _holds(source, "where")
        denies_elsewhere = "hints.not" in source.tags and _PLACE in source.tags & tags_of(rest)
        other = other_period or when_for_where or denies_elsewhere or any(map(_is_heading, rest))
        return bool(shared) and (other or self._mistakes(source, shared, rest))

    def _against(self, source: Source) -> tuple[list[Term], list[Term]]:
        """The telling terms that the entry has, and those that it says nothing of."""
        shared = [term for term in self.telling if has(source, term) or _PAYMENT in term.tags & source.tags]
        return shared, [term for term in self.telling if term not in shared and not self._has_sibling(source, term)]

    def _mistakes(self, source: Source, shared: list[Term], rest: list[Term]) -> bool:
        # What holds of the mugs may not hold of the plates.
        other_goods = any(map(_is_goods, rest)) and "hints.goods" in source.tags and not any(map(_is_goods, shared))
        # "Are you in Canada?" is not answered by where we ship.
        only_a_name = not self.asks and all(term.under("families") for term in shared) and _PAYMENT not in self.tags
        return other_goods or only_a_name

    def _outweigh(self, shared: list[Term], rest: list[Term], source: Source, around: Collection[Term]) -> bool:
        """Whether an entry has so much of the question that the words it lacks are only another way to put it."""
        if any(_narrows(term) and "concepts.ship" not in term.tags for term in rest):
            return False
        if all(map(_is_goods, shared)) and len(shared) < _GOODS_ALONE_MIN:
            return False
        backing = len({term.keys for term in (*shared, *around) if term.telling and has(source, term)})
        backing += 2 * any(map(_is_heading, shared))
        return sum(not _is_goods(term) for term in rest) + len(_cut_at_joints(list(self.terms))) <= backing

    def _has_sibling(self, source: Source, term: Term) -> bool:
        """A list of countries or days also answers for those that are not on it."""
        if not any(f"families.{family}" in source.tags for family in term.under("families")):
            return False
        if "hints.everywhere" in source.tags and _PLACE in term.tags:
            return True
        # What it costs or takes to one country says nothing of another, and nor does where we do not ship.
        particular = _PLACE in term.tags and not source.tags.isdisjoint(("shows.cost", "shows.span"))
        denies = "hints.not" in source.tags and len(source.sentences) == 1
        listing = "hints.only" in source.tags or not (particular or denies)
        return listing and not (_PLACE in term.tags and self.asks - {"where"})

    def _is_object(self, term: Term, first_shared: Term) -> bool:
        """Whether it is only the goods, like the beans in "When do you roast your beans?"."""
        place = self.terms.index(term)
        listed = _narrows(term) and "hints.goods" not in term.tags
        after_verb = place > self.terms.index(first_shared) or "hints.goods" in term.tags
        describes = any("light" in each.tags for each in self.terms[place + 1 : place + 2])
        return after_verb and not (listed or describes) and "determiners" in self.terms[place - 1].tags


def has(source: Source, term: Term) -> bool:
    inside = any(key in source.compounds for key in term.keys if len(key) >= _PART_CHARS_MIN)
    return inside or not source.keys.isdisjoint(term.keys) or source.keys.issuperset(term.words)


def _is_heading(term: Term) -> bool:
    return not _HEADINGS.isdisjoint(term.under("concepts"))


def _is_goods(term: Term) -> bool:
    return "hints.goods" in term.tags


def _holds(source: Source, ask: str) -> bool:
    """Whether the entry holds the kind of thing that is asked for."""
    span, limit = "shows.span" in source.tags, "shows.limit" in source.tags
    match ask:
        case "limit":
            return span and limit
        case "wait":
            # The 30 days in which a refund may be asked for are not how long one takes.
            return span and not limit
        case "how":
            return "shows.how" in source.tags or "concepts.wash" in source.tags
        case "when":
            return span or "shows.when" in source.tags
    return f"shows.{ask}" in source.tags


def readings(text: str, language: str, expected: Collection[str]) -> Iterator[list[Question]]:
    """The text as one question; then as those of its clauses that ask, each of which needs its own answer."""
    clauses = [_with_towns(terms_of(clause, language, expected), clause) for clause in clauses_of(text)]
    whole = _question([term for clause in clauses for term in clause])
    if whole.wants_deed or "hints.personal" in whole.tags:
        return
    yield [whole]
    parts = [part for clause in clauses for part in _cut_at_joints(clause)]
    first = next((place for place, part in enumerate(parts) if opens_question(part)), len(parts))
    # What leads up to a question is background, unless it says where the writer is. What follows it narrows it.
    asking = [question for part in parts[first:] if (question := _question(part)).telling]
    narrowed = any(_PLACE in tags_of(part) for part in parts[:first])
    if 0 < len(asking) <= PARTS_MAX and not narrowed and not any(each.wants_deed for each in asking):
        yield asking
    if "hints.otherwise" in whole.tags:
        # What answers "Is it wool or a blend?" need not speak of blends.
        yield [_question(list(takewhile(lambda term: "hints.otherwise" not in term.tags, whole.terms)))]
    if "hints.supposing" in whole.tags and (plain := _question(_unconditional(clauses))).telling:
        leading = "hints.supposing" in whole.terms[0].tags and not any(
            map(_narrows, set(whole.terms) - set(plain.terms))
        )
        # Whatever the reason for a return, the policy is the answer. On other subjects a later "if" narrows it.
        if leading or ("concepts.return" in plain.tags and not whole.tags & {"hints.fault", "concepts.discount"}):
            yield [plain]


def _unconditional(clauses: list[list[Term]]) -> list[Term]:
    """The terms from where the question opens, up to any "if" after that."""
    for clause in clauses:
        # In "If I order today how soon…" no comma says where the question starts.
        starts = range(len(clause)) if clause and "hints.supposing" in clause[0].tags else (0,)
        if (start := next((at for at in starts if opens_question(clause[at : at + 2])), None)) is not None:
            return list(takewhile(lambda term: "hints.supposing" not in term.tags, clause[start:]))
    return []


def _narrows(term: Term) -> bool:
    return any(tag.startswith(("concepts.", "families.")) for tag in term.tags)


def _question(terms: list[Term]) -> Question:
    return Question(tuple(terms), tags_of(terms))


def _cut_at_joints(terms: list[Term]) -> list[list[Term]]:
    parts: list[list[Term]] = [[]]
    for place, term in enumerate(terms):
        if "joints" in term.tags and opens_question(terms[place:]):
            parts.append([])
        parts[-1].append(term)
    return parts


def _with_towns(terms: list[Term], clause: str) -> list[Term]:
    """An unlisted name after "to" is a place."""
    names = {word for name in re.findall(r"\b[A-ZÀ-Ý][a-zà-ÿ]+", clause) for word in words(name)}
    marked: list[Term] = []
    for term in terms:
        follows = marked and not marked[-1].tags.isdisjoint(("towards", "town"))
        is_town = follows and not term.tags and term.words[0] in names
        marked.append(replace(term, tags=frozenset({_PLACE, "town"})) if is_town else term)
    return marked
