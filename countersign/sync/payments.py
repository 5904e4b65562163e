"""Turns the payments that PayPal shows into the shop's orders."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from countersign.domain.outcome import Outcome, Refund
from countersign.domain.records import Order
from countersign.domain.shop import Shop
from countersign.ledger import chain
from countersign.paypal.simulator.ids import capture_id_of, refund_id_of
from countersign.paypal.transactions import Transaction, TransactionKind
from countersign.shop import merging, orders
from countersign.shop.merging import Source, Tally
from countersign.sync.exports import refunds
from countersign.sync.tag import Tag


def labelled(order: Order, custom: str, tag: Tag) -> Order:
    """Bare of refunds and disputes, which are booked one by one so that each is told of once."""
    numbers = () if custom.casefold() in ("", tag.text.casefold()) else (custom,)
    return replace(order, other_numbers=numbers, refunded=order.total * 0, disputed=False)


def sales_in(rows: Sequence[Transaction], tag: Tag) -> list[Order]:
    """A payment that is still pending is no order yet."""
    paid = (row for row in rows if row.kind is TransactionKind.PAYMENT and row.outcome is Outcome.DONE)
    return [labelled(row.order, row.custom, tag) for row in paid if tag.admits(row.invoice_id, row.custom)]


def refunds_in(rows: Sequence[Transaction]) -> list[tuple[str, Refund]]:
    """Each with its capture id. A simulator's row for a shop file's `refunded` has no real date, and is left out."""
    return [(row.reference, refund) for row in rows if (refund := row.refund) and row.id != refund_id_of(row.reference)]


def merge(tx: Connection, shop: Shop, sales: Sequence[Order], via: str, now: datetime) -> Tally:
    known = orders.numbered(tx, [sale.id for sale in sales])
    # A simulator's capture id must not be stored on a shop file's order, or an export would carry it to a real shop.
    mirrored = {capture_id_of(order) for order in known if not order.capture_id}
    tally = merging.merge(tx, [sale for sale in sales if sale.capture_id not in mirrored], Source.PAYPAL)
    if tally.added or tally.updated:
        chain.append(tx, "orders from paypal", {"via": via, "added": tally.added, "updated": tally.updated}, now)
        refunds.book_early(tx, shop)
    return tally
