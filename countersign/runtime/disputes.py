"""Books a dispute as PayPal shows it: its order freezes, the owner hears, and what is lost stays lost."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from countersign.domain.records import Order
from countersign.domain.shop import Shop
from countersign.domain.subjects import Dispute
from countersign.ledger import chain
from countersign.runtime.payments import founded, set_frozen
from countersign.shop import disputes, orders, outside, transfers
from countersign.shop.disputes import Filed
from countersign.store import queue
from countersign.store.queue import Need

REMIND_BEFORE = timedelta(days=2)


def book_dispute(
    tx: Connection, shop: Shop, dispute: Dispute, paid: list[Order], now: datetime, tell: bool = True
) -> None:
    """`paid` are the orders of its payments, as far as they are on record."""
    changed = disputes.save(tx, dispute, next(iter(paid), None))
    filed = disputes.get(tx, dispute.id) or Filed(dispute, None)
    if filed.order and filed.dispute.lost:
        outside.take_loss(tx, filed.order, filed.dispute)
    for key in {order.key for order in (*paid, filed.order) if order}:
        set_frozen(tx, orders.get(tx, key), filed.dispute.open, now)
    if not changed:
        return
    body = {
        "dispute": dispute.id,
        "record": filed.order.id if filed.order else None,
        "amount": dispute.amount.minor,
        "currency": dispute.amount.currency,
        "status": dispute.status,
        "outcome": dispute.outcome,
    }
    entry = chain.append(tx, "dispute", body, now)
    accepted = any(each.counts for each in transfers.of_subject(tx, dispute.id))
    if tell and (dispute.open or (dispute.updated_at >= founded(tx) and not accepted)):
        queue.add(tx, f"entry:{entry.seq}", Need.ATTENTION, f"{summary(shop, filed)} {_meaning(filed)}".strip(), now)


def remind_of_deadlines(tx: Connection, shop: Shop, now: datetime) -> None:
    for filed in disputes.due_between(tx, now, now + REMIND_BEFORE):
        key = f"dispute deadline:{filed.dispute.id}:{filed.dispute.deadline}"
        queue.add(tx, key, Need.ATTENTION, f"Time is running out. {summary(shop, filed)}", now)


def summary(shop: Shop, filed: Filed) -> str:
    dispute = filed.dispute
    where = f"order {filed.order.id}" if filed.order else "a payment that is not on record"
    said = f"Dispute {dispute.id} over {dispute.amount} on {where} ({disputes.in_words(dispute.reason)})"
    said += f" is {disputes.status_of(dispute)}."
    if dispute.open and dispute.deadline:
        due = dispute.deadline.astimezone(ZoneInfo(shop.timezone))
        said += f" Answer it by {due.day} {due:%B %Y, %H:%M %Z}, or it is lost."
    return said


def _meaning(filed: Filed) -> str:
    if filed.order is None:
        return ""
    if filed.dispute.open:
        return "Nothing is refunded on the order while it is open."
    lost = filed.dispute.lost
    return f"The buyer has {lost} back, which cannot be refunded again." if lost else "No money was lost."
