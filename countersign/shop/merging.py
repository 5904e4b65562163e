"""Orders arrive from shops' exports and from PayPal, in any order, and each ends as one record. See docs/orders.md."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from sqlalchemy import Connection

from countersign.domain.money import Money
from countersign.domain.records import Order, number_key
from countersign.shop import labels, orders
from countersign.shop.combining import combined, is_another_sale, renumbered, tidied

# Keeps a query's parameters within every database's limit, and a transaction of this many orders short.
BATCH_MAX = 500


class Source(StrEnum):
    SHOP = "shop"
    PAYPAL = "paypal"


@dataclass(slots=True)
class Tally:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    keys: list[int] = field(default_factory=list)
    """The stored key of each incoming order, in their order. Zero for one that was left out."""
    refunds: dict[int, Money] = field(default_factory=dict)
    """By key, how much more has been refunded on an order that was already on record."""
    left_out: list[str] = field(default_factory=list)
    """The ids of those that contradict a stored order."""
    reused: list[str] = field(default_factory=list)
    """Those of `left_out` that are another sale under a stored order's number."""


def merge(tx: Connection, incoming: Sequence[Order], source: Source) -> Tally:
    """Add or update orders. The caller writes the ledger entry.

    An order from PayPal needs its `capture_id`. Its `id` and `other_numbers` are its invoice number and custom id,
    and may be empty. `refunded` is all that the source knows to have gone back, our own refunds included.
    """
    tally = Tally()
    for start in range(0, len(incoming), BATCH_MAX):
        batch = [tidied(_stamped(order, source)) for order in incoming[start : start + BATCH_MAX]]
        shelf = _Shelf(tx, batch)
        for order in batch:
            _take(shelf, order, tally)
        shelf.save(tx)
        if shelf.absorbed:
            tally.keys = [shelf.absorbed.get(key, key) for key in tally.keys]
            tally.refunds = {shelf.absorbed.get(key, key): news for key, news in tally.refunds.items()}
    return tally


def _stamped(order: Order, source: Source) -> Order:
    return replace(order, from_shop=False, from_paypal=True, through_paypal=True) if source is Source.PAYPAL else order


def _take(shelf: "_Shelf", new: Order, tally: Tally) -> None:
    twins = shelf.twins_of(new)
    reused = any(is_another_sale(twin, new) for twin in twins)
    if reused:
        tally.reused.append(new.id)
    if reused or _contradicts(new, twins):
        tally.left_out.append(new.id)
        tally.keys.append(0)
        return
    if not twins:
        tally.keys.append(shelf.put(replace(new, key=shelf.new_key())).key)
        tally.added += 1
        return
    known, *others = twins
    order = known
    for twin in others:
        shelf.absorb(known, twin)
        order = combined(order, twin)
    news = new.refunded - order.refunded
    order = shelf.put(combined(order, new))
    tally.keys.append(order.key)
    if news.minor > 0:
        tally.refunds[order.key] = news + tally.refunds.get(order.key, news * 0)
    if others or order != known:
        tally.updated += 1
    else:
        tally.unchanged += 1


def _contradicts(new: Order, twins: Sequence[Order]) -> bool:
    if not (new.id if new.from_shop else new.capture_id):
        return True
    reports = (new, *twins)
    captures = {number_key(each.capture_id) for each in reports if each.capture_id}
    # Two of a shop's orders can name one payment, which must not be refunded for both.
    sold = [each for each in reports if each.from_shop]
    two_orders = len({number_key(each.id) for each in sold}) > 1 and len({each.total for each in sold}) > 1
    return len(captures) > 1 or two_orders or len({each.total.currency for each in reports}) > 1


def _keys(order: Order) -> set[str]:
    return {number_key(number) for number in (*order.numbers, order.capture_id) if number}


def _is_named(order: Order, key: str) -> bool:
    """Whether this is its capture id or the shop's own number for it, neither of which a buyer can choose."""
    return key == number_key(order.capture_id) or (order.from_shop and key == number_key(order.id))


def _has_better_right(order: Order, holder: Order, key: str) -> bool:
    if _is_named(order, key) or _is_named(holder, key):
        return not _is_named(holder, key)
    if order.from_shop or holder.from_shop:
        return not holder.from_shop
    return (order.paid_at, order.capture_id) < (holder.paid_at, holder.capture_id)


class _Shelf:
    """The stored orders that a batch may touch: read in two queries, changed in memory, and written back together."""

    def __init__(self, tx: Connection, batch: Sequence[Order]) -> None:
        claiming = orders.claiming(tx, {key for order in batch if order.from_shop for key in _keys(order)})
        found = orders.numbered(tx, {key for order in batch for key in _keys(order) | labels.claims(order)})
        self._stored = {order.key: order for order in (*found, *(order for _, order in claiming))}
        self._now = dict(self._stored)
        self._holders = {key: order.key for order in self._stored.values() for key in _keys(order)}
        self._claims: defaultdict[str, set[int]] = defaultdict(set)
        for claim, order in claiming:
            self._claims[claim].add(order.key)
        self._lost_claims: set[tuple[str, int]] = set()
        self._last_key = orders.next_key(tx) - 1
        self.absorbed: dict[int, int] = {}

    def new_key(self) -> int:
        self._last_key += 1
        return self._last_key

    def twins_of(self, new: Order) -> list[Order]:
        """The records that are this same order. The first is the one to keep."""
        twins = {
            holder.key: holder
            for key in sorted(_keys(new))
            if (holder := self._holder(key)) and self._are_one(new, holder, key)
        }
        reports = (new, *twins.values())
        if not any(each.from_shop for each in reports):
            twins |= self._order_claimed_by(new)
        elif not any(each.capture_id for each in reports):
            twins |= self._payment_claiming(new)
        return sorted(twins.values(), key=lambda order: (order.key not in self._stored, not order.from_shop, order.key))

    def put(self, order: Order) -> Order:
        """Keep it under those of its numbers to which no other order has a better right."""
        wanted, lost = labels.claims(order), set()
        for key in _keys(order):
            holder = self._holder(key)
            if holder and holder.key != order.key:
                if not _has_better_right(order, holder, key):
                    lost.add(key)
                    continue
                self._now[holder.key] = self._without(holder, {key})
            self._holders[key] = order.key
        for claim in wanted:
            self._claims[claim].add(order.key)
        self._now[order.key] = self._without(order, lost) if lost else order
        return self._now[order.key]

    def absorb(self, kept: Order, twin: Order) -> None:
        del self._now[twin.key]
        self.absorbed = {old: kept.key if new == twin.key else new for old, new in self.absorbed.items()}
        self.absorbed[twin.key] = kept.key

    def save(self, tx: Connection) -> None:
        joined = {twin: kept for twin, kept in self.absorbed.items() if twin in self._stored}
        for twin, kept in joined.items():
            orders.absorb(tx, kept, twin)
        rewritten = {key for key, order in self._stored.items() if self._now.get(key, order) != order}
        orders.rewrite(tx, [self._now[key] for key in rewritten.union(joined.values())])
        orders.add_keyed(tx, [order for key, order in self._now.items() if key not in self._stored])
        orders.claim(tx, ((claim, key) for claim, key in self._lost_claims if self._is_unmatched(key)))

    def _holder(self, key: str) -> Order | None:
        return self._now.get(self._holders.get(key, 0))

    def _is_unmatched(self, key: int) -> bool:
        return key in self._now and not self._now[key].from_shop

    def _without(self, order: Order, keys: set[str]) -> Order:
        """A payment that loses a label keeps its claim, since the shop may yet bear it out."""
        self._lost_claims.update((claim, order.key) for claim in labels.claims(order))
        return renumbered(order, (number for number in order.numbers if number_key(number) not in keys))

    @staticmethod
    def _are_one(new: Order, holder: Order, key: str) -> bool:
        if _is_named(new, key) and _is_named(holder, key):
            return True
        both_sold = new.from_shop and holder.from_shop
        return both_sold and new.total == holder.total and new.paid_at == holder.paid_at and new.payer == holder.payer

    def _order_claimed_by(self, payment: Order) -> dict[int, Order]:
        for claim in sorted(labels.claims(payment), key=lambda claim: (-len(claim), claim)):
            order = self._holder(claim)
            if order and order.from_shop and labels.bears_out(order, payment, claim):
                return {order.key: order}
        return {}

    def _payment_claiming(self, order: Order) -> dict[int, Order]:
        fitting = [
            self._now[key]
            for claim in _keys(order)
            for key in self._claims.get(claim, ())
            if self._is_unmatched(key) and labels.bears_out(order, self._now[key], claim)
        ]
        fitting.sort(key=lambda each: (not labels.share_an_address(order, each), each.paid_at, each.capture_id))
        return {payment.key: payment for payment in fitting[:1]}
