"""A request with no object of its own, such as "please send the refund", in a conversation that has had one.

What was said earlier never asks for anything. It can only lower the amount, and leave it to the payer to confirm.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from countersign.domain.records import Order
from countersign.reading.clauses import Clause, any_has, plain, shorten, split_sentences, tidy
from countersign.reading.extents import ALL, Extent, exactly, unpicked
from countersign.reading.grammar import finds_fault
from countersign.reading.items import SHIPPING, UNPRICED, Items, items_in, price, whole_of
from countersign.reading.languages import detect
from countersign.reading.sums import share_in, sums_in

EARLIER_CHARS_MAX = 3_000
EARLIER_SENTENCES_MAX = 120

_OF_A_PART = ("part", "extras", "overpaid")


def followed_up(asked: Sequence[Clause], said: Sequence[Clause], earlier: Sequence[str], order: Order) -> Extent:
    """For a mail that alone reads as asking for all that is left. `earlier` is the conversation, newest first."""
    if _names_the_whole(asked, said):
        return ALL
    sentences = list(islice(_sentences(earlier), EARLIER_SENTENCES_MAX))
    if any_has(asked, "full") or any_has(said, "cancelling"):
        # "A full refund" and "cancel it" may be said of one item too.
        return unpicked(order.total.currency) if _part_in(sentences, order, answers=False) else ALL
    chases = any_has(said, "following_up") or (bool(order.refunded) and any_has(asked, "the_refund"))
    lost = any(each.has("parcel") and finds_fault(each) and not each.has("refund_hint") for each in said)
    complains = any(map(finds_fault, said))
    if part := _part_in(sentences, order, answers=not complains):
        return replace(ALL, guessed=True) if lost else part
    if order.refunded and (chases or not (lost or any_has(asked, "my_money") or complains)):
        # It may be the refund that she has had, and has not seen yet.
        return unpicked(order.total.currency)
    return replace(ALL, guessed=chases and not (lost or sentences))


def _names_the_whole(asked: Sequence[Clause], said: Sequence[Clause]) -> bool:
    cancelled = any_has((each.only("cancelling") for each in said), "order")
    by_name = any_has(asked, "the_order") and (any_has(asked, "full") or not any_has(asked, "the_refund"))
    return cancelled or by_name or any_has(asked, "whole") or any_has(asked, "everything")


def _sentences(texts: Sequence[str]) -> Iterator[Clause]:
    for text in texts:
        unmarked = "\n".join(line.lstrip("> ") for line in tidy(text[:EARLIER_CHARS_MAX]).splitlines())
        language = detect(unmarked)
        for sentence in split_sentences(unmarked):
            yield from (plain(piece, detect(piece, language)) for piece in shorten(sentence))


def _part_in(sentences: Sequence[Clause], order: Order, answers: bool) -> Extent | None:
    """`answers` says that the mail gives no reason of its own, and so may only answer a question in these."""
    of_money = [each for each in sentences if _is_of_money_back(each)]
    pieces = (piece for each in sentences for piece in each.cut("turning"))
    faulting = [piece for piece in pieces if finds_fault(piece) or piece.has("unavailable")]
    goods = items_in(of_money, order) or _without_shipping(items_in(faulting, order))
    asks = any("?" in each.text for each in sentences)
    if not goods and answers and asks and len(_without_shipping(items_in(sentences, order))) < len(order.lines):
        # As in "the apron is sold out". A receipt names every line.
        goods = _without_shipping(items_in((each.only("talked_of") for each in sentences), order))
    sums = [each for clause in of_money for each in sums_in(clause, order.total.currency)]
    smaller = [each for each in sums if each.currency != order.total.currency or each < order.left]
    if _is_part(goods, order):
        priced = UNPRICED not in goods.values() and not order.refunded and set(smaller) <= {price(goods, order)}
        return replace(exactly(price(goods, order)), guessed=True) if priced else unpicked(order.total.currency)
    vague = any(any_has(of_money, cue) for cue in _OF_A_PART) or any(map(share_in, of_money))
    return unpicked(order.total.currency) if smaller or vague else None


def _is_of_money_back(sentence: Clause) -> bool:
    offers = sentence.has("offering") and bool(
        sentence.sums or share_in(sentence) or (sentence.has("shipping") and sentence.has("fee"))
    )
    return offers or (sentence.has("refund") and not sentence.has("wondering"))


def _without_shipping(goods: Items) -> Items:
    return {place: units for place, units in goods.items() if place != SHIPPING}


def _is_part(goods: Items, order: Order) -> bool:
    return bool(goods) and _without_shipping(goods) != _without_shipping(whole_of(order))
