"""A second look at figures: one that is deducted, corrected or only half read leaves the amount to the payer."""

from collections.abc import Sequence
from dataclasses import replace

from countersign.domain.money import Money
from countersign.domain.records import Order
from countersign.reading.clauses import Clause, any_has
from countersign.reading.extents import Extent, exactly, share_of
from countersign.reading.items import SHIPPING
from countersign.reading.sums import share_in, sums_in


def reckoned(found: Extent, asked: Sequence[Clause], said: Sequence[Clause], order: Order) -> Extent:
    """`said` is all that the mail says of the order, and `asked` the clauses of it that ask."""
    if found.ceiling is not None and not found.ceiling:
        return found
    meant = _corrected(said, order) or _after_deduction(found, asked, said, order)
    if meant and meant != (found.amount or order.left):
        return replace(exactly(meant), guessed=True)
    if loose := [clause.without("deducting") for clause in asked if clause.has("loose_figure")]:
        least = min(_sums(loose, order), default=None)
        return replace(exactly(least) if least else found, guessed=True)
    return found


def _corrected(said: Sequence[Clause], order: Order) -> Money | None:
    return next(reversed(_sums([clause.only("amending") for clause in said], order)), None)


def _after_deduction(found: Extent, asked: Sequence[Clause], said: Sequence[Clause], order: Order) -> Money | None:
    """As in "refund the order, and keep $5 for your trouble"."""
    deducting = [clause.only("deducting") for clause in said]
    sums, share = _sums(deducting, order), next(filter(None, map(share_in, deducting)), None)
    if not (sums or share):
        return None

    def taken_from(whole: Money) -> Money | None:
        return share_of(whole, share).amount if share and not sums else sums[0]

    whole, of_all = found.amount or order.left, taken_from(order.total)
    if of_all == order.total - whole or (of_all == order.shipping and found.goods and SHIPPING not in found.goods):
        # It is the price of what has been left out already.
        return None
    if whole == of_all and any(any_has(asked, cue) for cue in ("the_order", "whole", "full")):
        whole = order.left
    elif not (whole == order.left or found.goods):
        # A figure that is asked for has its deduction in it, or is the deduction itself: "knock $5 off".
        return None
    less = taken_from(whole)
    return whole - less if less and less < whole else None


def _sums(clauses: Sequence[Clause], order: Order) -> list[Money]:
    currency = order.total.currency
    return [each for clause in clauses for each in sums_in(clause, currency) if each.currency == currency]
