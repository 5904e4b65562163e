"""Books the refunds in PayPal's files under their own ids, so that several files add up and none counts twice."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, delete, select

from countersign.domain.money import Money
from countersign.domain.outcome import Payment, Refund
from countersign.domain.records import Order, number_key
from countersign.domain.shop import Shop
from countersign.shop import orders, outside, transfers
from countersign.store.database import put
from countersign.store.tables.imports import early_refunds
from countersign.store.tables.shop import order_numbers

_PLACEABLE = select(early_refunds).where(
    select(order_numbers.c.number).where(order_numbers.c.number == early_refunds.c.number).exists()
)


def book(tx: Connection, shop: Shop, capture_id: str, listed: Sequence[Refund]) -> Money | None:
    """How much of them is news. None if the payment is not on record: they are then kept until it is."""
    if order := _paid_by(tx, capture_id):
        return _take_in(tx, shop, order, listed)
    for refund in listed:
        # Its label is dropped: a refund of ours has its payment on record.
        kept = replace(refund, key="")
        put(tx, early_refunds, number=number_key(capture_id), reference=refund.reference, refund=kept)
    return None


def book_early(tx: Connection, shop: Shop) -> None:
    """Those that were kept, and whose payments have arrived since."""
    for row in tx.execute(_PLACEABLE).all():
        if order := _paid_by(tx, row.number):
            _take_in(tx, shop, order, [row.refund])
            kept = (early_refunds.c.number == row.number, early_refunds.c.reference == row.reference)
            tx.execute(delete(early_refunds).where(*kept))


def _paid_by(db: Connection, capture_id: str) -> Order | None:
    order = orders.find(db, capture_id)
    return order if order and number_key(order.capture_id) == number_key(capture_id) else None


def _take_in(tx: Connection, shop: Shop, order: Order, listed: Sequence[Refund]) -> Money:
    return outside.take_in(tx, shop, order, as_payment(tx, order, listed))


def as_payment(tx: Connection, order: Order, listed: Sequence[Refund]) -> Payment:
    """Some of an order's refunds, together with those that were made elsewhere and are already booked."""
    currency = order.total.currency
    refunds = {each.reference: each for each in listed if each.amount.currency == currency} | {
        each.key: Refund(each.key, each.amount, each.outcome, each.created_at)
        for each in transfers.of_order(tx, order)
        if not each.decision
    }
    in_all = min(Money(sum(each.amount.minor for each in refunds.values()), currency), order.total)
    return Payment(order.capture_id, order.total, True, in_all, tuple(refunds.values()), disputed=False)
