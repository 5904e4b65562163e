"""A throwaway shop beside its judge. Whatever is done to the one is told to the other."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum
from uuid import uuid4

from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.outcome import Outcome
from countersign.domain.records import Invoice, Order, Records, Supplier
from countersign.domain.shop import Shop
from countersign.paypal.simulator.faults import Fault, Faults
from countersign.paypal.simulator.ids import capture_id_of
from countersign.shop import decisions, orders, policy, suppliers
from countersign.trials.stress.audit import Audit
from countersign.trials.stress.cast import SHOP, START, usd
from countersign.trials.throwaway import Throwaway, throwaway
from countersign.trials.unguarded import unguard


class Trouble(Enum):
    """What meets every call to PayPal that it can."""

    NONE = ()
    DOWN = (Fault.REQUEST_LOST,)
    NOT_TAKEN = (Fault.CONFLICT,)
    """PayPal can be read, but a call that would move money does nothing and has to be sent again."""
    ANSWERS_LOST = (Fault.ANSWER_LOST, Fault.ERROR_AFTER)
    SLOW = (Fault.LATE_SUCCESS, Fault.LATE_FAILURE)


@dataclass
class Clock:
    now: datetime = START

    def __call__(self) -> datetime:
        return self.now


class Stage:
    def __init__(self, shop: Throwaway, clock: Clock) -> None:
        self.desk, self._simulator, self._clock = shop.desk, shop.simulator, clock
        self.audit = Audit(Records(SHOP), shop.simulator, clock)
        self.world = self.audit.judge.world

    @property
    def now(self) -> datetime:
        return self._clock.now

    def add(self, new_orders: list[Order], new_invoices: list[Invoice]) -> None:
        with self.desk.store.write() as tx:
            orders.add(tx, new_orders)
            for supplier in dict.fromkeys(invoice.supplier for invoice in new_invoices):
                suppliers.save_supplier(tx, supplier)
            suppliers.add_invoices(tx, new_invoices)
        for order in new_orders:
            self._simulator.add_order(order)
        self.world.know(*new_orders, *new_invoices)

    def set_policy(self, shop: Shop) -> None:
        if shop != self.world.shop:
            with self.desk.store.write() as tx:
                policy.save(tx, shop)
            self.world.shop = shop

    def wait(self, how_long: timedelta) -> None:
        """Let time pass, and send again whatever PayPal has not answered."""
        self._clock.now += how_long
        self.desk.runtime.settler.settle_due()
        self.audit.unprompted(self._has_failed)

    def set_trouble(self, trouble: Trouble) -> None:
        self._simulator.inject(Faults(int(self.now.timestamp()), rate=1, kinds=trouble.value))
        self.world.paypal_answers = trouble is not Trouble.DOWN

    def dispute(self, order: Order) -> None:
        """At PayPal. The shop is not told."""
        if order.through_paypal:
            self._simulator.open_dispute(capture_id_of(order))
            self.world.know(replace(self.world.orders[order.id], disputed=True))

    def refund_outside(self, order: Order, minor: int) -> None:
        """At PayPal. The shop is not told."""
        if 0 < minor <= self.world.left(order):
            # PayPal refuses the owner too, as in a dispute.
            with suppress(CountersignError):
                self._simulator.refund_outside(capture_id_of(order), usd(minor))
                self.world.refunded_outside(order.id, minor, self.now)

    def approve_checkout(self, checkout: str, price: Money | None) -> None:
        """At PayPal. The shop is not told."""
        self._simulator.approve_checkout(checkout, price)

    def receive_return(self, order: Order) -> None:
        with self.desk.store.write() as tx:
            if stored := orders.find(tx, order.id):
                orders.change(tx, stored.key, return_received=True)
        self.world.know(replace(self.world.orders[order.id], return_received=True))

    def accept(self, invoice: Invoice) -> None:
        with self.desk.store.write() as tx:
            suppliers.change_invoice(tx, invoice.id, accepted=True)
        self.world.know(replace(self.world.invoices[invoice.id], accepted=True))

    def change_payee(self, supplier: Supplier, payee: str) -> None:
        """As the owner does."""
        changed = replace(supplier, payee=payee, payee_since=self.now)
        with self.desk.store.write() as tx:
            suppliers.save_supplier(tx, changed)
        self.world.know(changed)

    def _has_failed(self, decision: str) -> bool:
        with self.desk.store.read() as db:
            stored = decisions.get(db, decision)
        return stored is not None and stored.outcome is Outcome.FAILED


@contextmanager
def stage(guarded: bool = True) -> Iterator[Stage]:
    # In memory, where a database lasts for as long as one connection to it is open.
    clock, database = Clock(), f"file:/{uuid4()}?vfs=memdb"
    settings = {"DATABASE_URL": f"sqlite:///{database}&uri=true"}
    with closing(sqlite3.connect(database, uri=True)), throwaway(Records(SHOP), clock, settings) as shop:
        if not guarded:
            unguard(shop)
        yield Stage(shop, clock)
