"""Finds an order's lines, and how many units of each, in a clause."""

import re
from collections import defaultdict
from collections.abc import Iterable

from countersign.domain.money import Money
from countersign.domain.records import Order
from countersign.reading.clauses import Clause
from countersign.reading.goods import head, is_goods, kinds_in, lines_named, spelt_out
from countersign.reading.languages import words

SHIPPING = -1
LINES_MAX = 200
UNPRICED = 0
"""In place of a number of units, where the words do not settle which line or how many."""

Items = dict[int, int]
"""Units by the place of the line in the order, or by SHIPPING."""


def find_items(clause: Clause, order: Order) -> Items:
    items: Items = {}
    for piece in clause.cut("list_joint"):
        if piece.has("shipping"):
            items[SHIPPING] = 1
        for place, units in lines_in(piece, order).items():
            items[place] = max(units, items.get(place, 0))
    return items


def items_in(clauses: Iterable[Clause], order: Order) -> Items:
    return merged(find_items(clause, order) for clause in clauses)


def merged(several: Iterable[Items]) -> Items:
    """The fewest units that any gives a line. "The candle" after "the fig candle" names no other candle."""
    items: Items = {}
    for each in sorted(several, key=lambda each: UNPRICED in each.values()):
        settled = any(items.get(place) for place, units in each.items() if not units)
        for place, units in each.items():
            if units or not settled:
                items[place] = min(units, items.get(place) or units)
    return items


def whole_of(order: Order) -> Items:
    return {place: line.quantity for place, line in enumerate(order.lines[:LINES_MAX])} | {SHIPPING: 1}


def price(items: Items, order: Order) -> Money:
    total = Money(0, order.total.currency)
    for place, units in items.items():
        total += order.shipping if place == SHIPPING else order.lines[place].price * units
    return total


def counts_in(clause: Clause) -> list[int]:
    counts = clause.language.counts
    said = (re.sub(r"^x(?=[0-9])|(?<=[0-9])x$", "", word) for word in clause.without("not_a_count").text.split())
    return [counts.get(word) or int(word) for word in said if word in counts or re.fullmatch("[1-9][0-9]?", word)]


def units_in(clause: Clause, quantity: int) -> int | None:
    """How many of a line's units the clause counts: one, in "one of the two" and in "of the two, one"."""
    counts = counts_in(clause)
    return next((count for count in counts if count < quantity), quantity if quantity in counts else None)


def lines_in(piece: Clause, order: Order) -> Items:
    """For words with no list in them, which therefore mean one line, or several that go by one word."""
    named = _naming(piece, order)
    if len(named) > 1:
        # "The mug that came with the beans" is the mug.
        named = _naming(piece.without("relative"), order) or named
    items = {}
    for place, found in named.items():
        quantity = order.lines[place].quantity
        plural = not piece.has("container") and any(piece.language.has("plural", word) for word in found)
        every = plural or piece.has("all_units")
        alike = every and not counts_in(piece) and all(other == found for other in named.values())
        # A word in the singular is one unit, but a colour or a variety may be any number.
        thing = piece.has("container") or _names_the_thing(found, order.lines[place].name, piece)
        units = units_in(piece, quantity) or (quantity if every else 1 if thing or quantity == 1 else UNPRICED)
        items[place] = units if len(named) == 1 or alike else UNPRICED
    return items


def _names_the_thing(found: frozenset[str], name: str, piece: Clause) -> bool:
    terms = [each for word in found for each in kinds_in(word.split(), piece.language.code)]
    return piece.has("units") or any(
        is_goods(kinds) or lines_named(term[-1], frozenset(), (head(name),), piece.language) for term, kinds in terms
    )


def names_other_goods(clause: Clause, order: Order) -> bool:
    """Whether the clause names something that is neither on the order nor a word for the order or its money."""
    for piece in clause.without("elsewhere").cut("list_joint"):
        things = piece.only("thing").cut("list_joint")
        unknown = any(not (each.has("general") or each.has("units")) for each in things)
        if (unknown or names_a_kind(piece)) and not find_items(piece, order):
            return True
    return False


def is_a_name(piece: Clause, order: Order) -> bool:
    """Whether the words are a line's name and nothing more, as in a list."""
    telling = [word for word in piece.text.split() if len(word) > 1 and word not in piece.language.common]
    return any(len(found) == len(telling) for found in _naming(piece, order).values())


def names_a_kind(clause: Clause) -> bool:
    language = clause.language
    named = (term[-1] for term, kinds in kinds_in(_said(clause), language.code) if is_goods(kinds))
    return any(not (language.has("packs", word) or language.has("general", word)) for word in named)


def _said(piece: Clause) -> list[str]:
    # A cue for a refund may span the goods, as in "send the mug's price back".
    said = piece.without("shipping").without("order_of").text.split()
    return [word for word in said if not piece.language.has("refund", word)]


def _naming(piece: Clause, order: Order) -> dict[int, frozenset[str]]:
    """The lines that the piece fits best, each with the words that name it."""
    language = piece.language
    said = _said(piece) + [word for number in piece.named for word in words(number.written)]
    names = tuple(spelt_out(line.name) for line in order.lines[:LINES_MAX])
    terms = [
        (" ".join(term), lines_named(term[-1], kind, names, language)) for term, kind in kinds_in(said, language.code)
    ]
    # "A bag of beans" is not the tote bag.
    terms = [(term, places) for term, places in terms if places and not language.has("container", term)] or terms
    hits: dict[int, frozenset[str]] = defaultdict(frozenset)
    for term, places in terms:
        for place in places:
            hits[place] |= {term}
    # "The blue mug" is not also the red mug, nor the blue plate.
    namings = set(hits.values())
    fullest = {found for found in namings if not any(found < other for other in namings)}
    best = {place: found for place, found in sorted(hits.items()) if found in fullest}
    if len(fullest) != 1:
        return best
    terms_named = [each for word in fullest.pop() for each in kinds_in(word.split(), language.code)]
    heads = tuple(head(line.name) for line in order.lines[:LINES_MAX])
    ties = (
        # "The headlight" is not also the rear light, "the jeans" not the chinos, and "the chain" not the chain lube.
        [lines_named("", kinds, names, language) for _, kinds in terms_named],
        [lines_named(term[-1], frozenset(), names, language) for term, _ in terms_named],
        [lines_named(term[-1], kinds, heads, language) for term, kinds in terms_named],
    )
    for fitting in ties:
        best = {place: found for place, found in best.items() if any(place in each for each in fitting)} or best
    return best
