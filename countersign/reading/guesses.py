"""The likeliest goods where a request does not settle them. The payer confirms a guess before any money moves."""

from collections.abc import Iterator, Sequence

from countersign.domain.records import Order
from countersign.reading.clauses import Clause, any_has
from countersign.reading.complaints import Complaint
from countersign.reading.items import LINES_MAX, SHIPPING, Items, counts_in, items_in


def guess(order: Order, said: Complaint, wanted: Sequence[Clause]) -> Items:
    """Empty where nothing in the mail favours one choice of goods."""
    named = items_in(wanted, order)
    if order.shipping in said.sums and not (named or said.faulty.keys() - {SHIPPING}):
        return {SHIPPING: 1}
    for places in filter(None, _candidates(order, said, named)):
        full = {place: order.lines[place].quantity for place in places}
        if found := _of_one(full, said, wanted) if len(places) == 1 else _of_several(full, said, wanted):
            return found
    return {}


def _candidates(order: Order, said: Complaint, named: Items) -> Iterator[list[int]]:
    """The lines that may be meant, by ever weaker signs."""
    among = [place for place in named if place != SHIPPING] or range(len(order.lines[:LINES_MAX]))
    # A word that fits two lines, as in "the other light is fine", clears neither.
    free = [place for place in among if not 0 < order.lines[place].quantity <= said.kept.get(place, 0)]
    yield [place for place in free if said.faulty.get(place)]
    yield [place for place in free if place in said.faulty]
    yield [place for place in free if order.lines[place].price in said.sums]
    if len(free) < len(order.lines) or len(free) == 1:
        yield [place for place in free if not said.kept.get(place)] or free
    if not named:
        yield [place for place in free if place in said.named]


def _of_one(full: Items, said: Complaint, wanted: Sequence[Clause]) -> Items:
    ((place, quantity),) = full.items()
    if count := _count(wanted) or said.counts.get(place):
        return {place: count} if count <= quantity else {}
    if any_has(wanted, "pair") and any_has(wanted, "several"):
        return {place: 2} if quantity > 1 else {}
    if quantity == 1 or not _picks_out(wanted):
        # A payer refuses too much more surely than too little.
        return full
    # "The broken ones" of five may be any number of them.
    return {} if _is_plural(wanted) else {place: 1}


def _of_several(full: Items, said: Complaint, wanted: Sequence[Clause]) -> Items:
    counted = {place: said.counts.get(place, units) for place, units in full.items()}
    if count := _count(wanted) or 2 * any_has(wanted, "pair"):
        return counted if count in (sum(counted.values()), len(counted)) else {}
    all_at_fault = all(said.faulty.get(place) for place in full) and not _picks_out(wanted)
    return counted if all_at_fault or _is_plural(wanted) else {}


def _count(wanted: Sequence[Clause]) -> int | None:
    return next((count for clause in wanted for count in counts_in(clause)), None)


def _picks_out(wanted: Sequence[Clause]) -> bool:
    return any_has(wanted, "units") or any_has((clause.without("refund") for clause in wanted), "some_units")


def _is_plural(wanted: Sequence[Clause]) -> bool:
    return any_has((clause.only(cue) for clause in wanted for cue in ("units", "thing", "it")), "several")
