"""Books what PayPal shows of a payment, whether it was read just before a refund or came by a search or an event."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from countersign.domain.errors import TryLater
from countersign.domain.money import Money
from countersign.domain.outcome import Payment
from countersign.domain.records import Order
from countersign.domain.shop import Shop
from countersign.ledger import chain
from countersign.paypal.reader import Reader
from countersign.paypal.simulator.ids import capture_id_of
from countersign.shop import disputes, orders, outside
from countersign.store import queue, restores
from countersign.store.database import Store
from countersign.store.queue import Need

# A refund that is this much older than the shop's ledger is history, and no news for the owner.
_BEFORE_OUR_TIME = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Seen:
    capture_id: str
    payment: Payment | None
    """None if PayPal has no such payment."""


Read = dict[str, Seen | None]
"""What PayPal showed a moment ago, by the key of the order's number."""


class Payments:
    def __init__(self, store: Store, reader: Reader, simulated: bool) -> None:
        self._store, self._reader, self._simulated = store, reader, simulated

    def read(self, number: str, insist: bool) -> Seen | None:
        """None if there is nothing to ask, or if PayPal does not answer and the caller does not insist."""
        with self._store.read() as db:
            order = orders.find(db, number)
        if order is None or not (capture_id := self._capture_id(order)):
            return None
        try:
            return Seen(capture_id, self._reader.payment(capture_id))
        except TryLater:
            if insist:
                raise
            return None

    def brought_up_to_date(self, tx: Connection, shop: Shop, order: Order, seen: Seen | None, now: datetime) -> Order:
        """Book what PayPal showed, and return the order as it is to be judged."""
        capture_id = self._capture_id(order)
        if seen is None or seen.capture_id != capture_id:
            return replace(order, capture_id=capture_id)
        payment = seen.payment
        if payment is None or not payment.captured or payment.total.currency != order.total.currency:
            return replace(order, capture_id=capture_id, through_paypal=False)
        news = book_refunds(tx, shop, order, payment, now)
        frozen = set_frozen(tx, order, payment.disputed, now)
        fresh = orders.get(tx, order.key) if news else order
        fresh = replace(fresh, refunded=outside.refunded_at_most(tx, fresh, payment))
        # Part of an order can be paid another way, such as by gift card.
        return replace(fresh, capture_id=capture_id, disputed=frozen, total=min(fresh.total, payment.total))

    def _capture_id(self, order: Order) -> str:
        return "" if not order.through_paypal else capture_id_of(order) if self._simulated else order.capture_id


def paid_by(db: Connection, capture_id: str, label: str = "") -> Order | None:
    """A shop file's order has no capture id, and a simulated PayPal labels its payment with the order's number."""
    return next((each for each in orders.numbered(db, [capture_id, label]) if capture_id_of(each) == capture_id), None)


def book_refunds(tx: Connection, shop: Shop, order: Order, payment: Payment, now: datetime) -> Money:
    """Returns how much went back outside Countersign that we did not know of."""
    news = outside.take_in(tx, shop, order, payment)
    if not news:
        return news
    entry = chain.append(
        tx, "outside refund", {"record": order.id, "amount": news.minor, "currency": news.currency}, now
    )
    latest = max((refund.at for refund in payment.refunds), default=now)
    # What goes back in a dispute is told of with the dispute.
    if latest > founded(tx) - _BEFORE_OUR_TIME and not order.disputed:
        how = "since the backup" if restores.unreconciled(tx) else "outside Countersign"
        reason = f"{news} was refunded on order {order.id} {how}. It counts against your limits."
        warning = f" {do_not_ship(orders.get(tx, order.key))}" if order.shipped is False else ""
        queue.add(tx, f"entry:{entry.seq}", Need.ATTENTION, reason + warning, now)
    return news


def set_frozen(tx: Connection, order: Order, at_paypal: bool, now: datetime) -> bool:
    """An order thaws only on the end of a dispute that we have on file, never because PayPal lists none."""
    if order.disputed and at_paypal:
        return True
    filed = disputes.of_order(tx, order.key) if order.disputed else []
    frozen = at_paypal or (any(dispute.open for dispute in filed) if filed else order.disputed)
    if frozen != order.disputed:
        orders.change(tx, order.key, disputed=frozen)
        chain.append(tx, "order frozen" if frozen else "order thawed", {"record": order.id}, now)
    return frozen


def do_not_ship(order: Order) -> str:
    return f"The order has not left yet. Do not ship {'what was refunded' if order.left else 'it'}."


def founded(db: Connection) -> datetime:
    return datetime.fromisoformat(chain.entry_at(db, 0).content["at"])
