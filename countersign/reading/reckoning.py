"""A second look at figures, deductions and corrections. What the amount does not account for, a person settles."""

from collections.abc import Sequence
from dataclasses import replace

from countersign.domain.money import Money
from countersign.domain.records import Order
from countersign.reading.clauses import Clause, any_has
from countersign.reading.complaints import Stance, stance
from countersign.reading.extents import Extent, exactly, share_of, unpicked, unpriced
from countersign.reading.items import SHIPPING, UNPRICED, counts_in, items_in, price, whole_of
from countersign.reading.sums import share_in, sums_in

_PLAINLY_ALL = ("full", "whole", "everything")


def reckoned(
    found: Extent, asked: Sequence[Clause], said: Sequence[Clause], signature: Sequence[Clause], order: Order
) -> Extent:
    """`said` is all that the mail says of the order, in order, and `asked` the clauses of it that ask."""
    if found.ceiling is not None and not found.ceiling:
        return found
    if found.goods and (short := _short_of_goods(asked, said, order)):
        return short
    if (found.goods or found.ceiling is None) and any_has(said, "taking_off"):
        return unpicked(order.total.currency)
    if found.ceiling is None and any_has(asked, "described"):
        return unpicked(order.total.currency)
    if found.goods.keys() == {SHIPPING} and any_has(said, "extras") and not any_has(asked, "shipping"):
        # In "I paid customs on delivery, please refund that", the delivery is only when it happened.
        return unpicked(order.total.currency)
    meant = _corrected(said, order) or _other_goods(found, said, order) or _less_refunded(found, asked, said, order)
    meant = meant or _after_deduction(found, asked, said, order)
    if meant and meant != (found.amount or order.left):
        return replace(exactly(meant), guessed=True)
    if loose := [clause.without("deducting") for clause in asked if clause.has("loose_figure")]:
        least = min(_sums(loose, order), default=None)
        return replace(exactly(least) if least else found, guessed=True)
    if found.ceiling is None and not any(any_has(asked, cue) for cue in _PLAINLY_ALL):
        letter = [clause for clause in said if clause not in signature or clause.has("settling")]
        return _beside_smaller_sums(found, asked, letter, order)
    meanings = [clause.only("meaning") for clause in said]
    recounted = any(map(counts_in, meanings)) and not items_in(meanings, order)
    return replace(found, guessed=True) if found.goods and (recounted or _costs_more(found, said, order)) else found


def _costs_more(found: Extent, said: Sequence[Clause], order: Order) -> bool:
    """After "it cost $45", a request is not plainly for goods of $8."""
    told = (figure.money(order.total.currency) for clause in said for figure in clause.only("costing").sums)
    known = {order.total, order.total - order.shipping, *(line.price for line in order.lines)}
    twice = (found.amount or order.total) * 2
    return any(each and each not in known and each.minor > twice.minor for each in told)


def _short_of_goods(asked: Sequence[Clause], said: Sequence[Clause], order: Order) -> Extent | None:
    """The payer can pick "some of the glasses". What "part of the mug's price" comes to is for the owner to say."""
    asking = (clause for clause in said if clause in asked or clause.has("asking"))
    if not (named := items_in([clause.only("short_of_goods") for clause in asking], order)):
        return None
    countable = any(whole_of(order)[place] > 1 for place in named)
    return (unpicked if countable else unpriced)(order.total.currency)


def _beside_smaller_sums(found: Extent, asked: Sequence[Clause], said: Sequence[Clause], order: Order) -> Extent:
    """A sum after the request may be what it is for. So may one before it, unless the request names the order."""
    end = max((place + 1 for place, clause in enumerate(said) if clause in asked), default=0)
    settling = [clause for clause in said[end:] if clause.has("settling")]
    if later := _stray_sums(settling, order):
        return replace(exactly(later[-1]), guessed=True)
    shares = filter(share_in, settling)
    bare = (clause for clause in shares if stance(clause) is Stance.NONE and not items_in([clause], order))
    if (share := next(map(share_in, bare), None)) and share[0] < share[1]:
        return replace(share_of(found.amount or order.total, share), guessed=True)
    if any_has(said[end - 1 :], "not_all"):
        return unpicked(order.total.currency)
    doubtful = _stray_sums(said[end:] if any_has(asked, "the_order") else said, order)
    return replace(found, guessed=True) if doubtful else found


def _stray_sums(clauses: Sequence[Clause], order: Order) -> list[Money]:
    """Those that are well below the order's total, and neither an earlier refund nor the price of what is named."""
    stray = []
    for clause in clauses:
        if not (sums := _sums([clause], order)):
            continue
        named = items_in([clause], order)
        prices = {price({place: units}, order) for place in named for units in (1, whole_of(order)[place])}
        known = {order.refunded, order.left, order.total - order.shipping, price(named, order), *prices}
        stray += [each for each in sums if each not in known and each * 10 < order.total * 9]
    return stray


def _corrected(said: Sequence[Clause], order: Order) -> Money | None:
    return next(reversed(_sums([clause.only("amending") for clause in said], order)), None)


def _less_refunded(found: Extent, asked: Sequence[Clause], said: Sequence[Clause], order: Order) -> Money | None:
    """After one mug was refunded, "both broke, so refund the rest" and "refund both mugs" are for the other."""
    if not order.refunded:
        return None
    if found.amount is None and any_has(asked, "the_balance"):
        recalls = any(each.has("refund") for each in said if each not in asked)
        pieces = (piece for each in said for piece in each.cut("joint")) if recalls else ()
        # Sorted, so that the most units that any piece gives a line stand.
        goods = dict(sorted(item for piece in pieces for item in items_in([piece], order).items()))
        if len(goods) == 1 and any_has(said, "all_units"):
            goods = {place: whole_of(order)[place] for place in goods}
        if price(goods, order) in (order.left, order.left - order.shipping):
            return None
    elif len(found.goods) == 1 and SHIPPING not in found.goods and found.goods.items() <= whole_of(order).items():
        unit = price(dict.fromkeys(found.goods, 1), order)
        goods = found.goods if unit and order.refunded.minor % unit.minor == 0 else {}
    else:
        return None
    worth = price(goods, order)
    return worth - order.refunded if order.refunded < worth < order.total - order.shipping else None


def _other_goods(found: Extent, said: Sequence[Clause], order: Order) -> Money | None:
    """As in "refund the mugs. Sorry, I mean one candle"."""
    meant = items_in((clause.only("meaning") for clause in said), order)
    return price(meant, order) if found.goods and meant and UNPRICED not in meant.values() else None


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
