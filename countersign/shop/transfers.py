"""Money that has left or is leaving, whoever sent it, and the sums that the limits are held against."""

from dataclasses import dataclass, fields, replace
from datetime import date, datetime, timedelta
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, insert, or_, select, update

from countersign.domain.money import Money
from countersign.domain.outcome import Answer, Instruction, Outcome, Refund
from countersign.domain.proposal import Action
from countersign.domain.records import Order
from countersign.domain.shop import Shop
from countersign.shop import orders, suppliers
from countersign.store.database import add_to
from countersign.store.tables.money import day_totals, transfers

# How far PayPal's clock and ours may differ.
CLOCK_SKEW = timedelta(minutes=5)
# Accepting a dispute gives money back, so it uses up the same limits as a refund; a purchase, those of a payout.
_COUNTS_AS = {Action.ACCEPT_DISPUTE: Action.REFUND, Action.PURCHASE: Action.PAYOUT}

ALIAS_PREFIX = "erased"


@dataclass(frozen=True, slots=True)
class Transfer:
    key: str
    action: Action
    amount: Money
    payee: str
    created_at: datetime
    day: str
    outcome: Outcome
    decision: str | None = None
    """None for a refund made outside Countersign."""
    order_key: int | None = None
    invoice: str | None = None
    instruction: Instruction | None = None
    reference: str = ""
    reason: str = ""
    attempts: int = 0
    due_at: datetime | None = None
    subject: str | None = None
    """The id of the dispute, sales invoice or Plan that it acts on."""
    mandate: str | None = None
    cycle: int = 0
    """The week or month of that mandate's budget in which it counts."""
    link: str = ""
    """Where the buyer approves a purchase."""

    @property
    def counts(self) -> bool:
        return self.outcome is not Outcome.FAILED

    @property
    def under_way(self) -> bool:
        return self.outcome in (Outcome.PENDING, Outcome.UNKNOWN)


_COUNTS = transfers.c.outcome != Outcome.FAILED
_BY_KEY = select(transfers).where(transfers.c.key == bindparam("transfer"))
_OF_SUBJECT = select(transfers).where(transfers.c.subject == bindparam("subject"))
_OF_DECISION = select(transfers).where(transfers.c.decision == bindparam("decision"))
_OF_ORDER = select(transfers).where(transfers.c.order_key == bindparam("order")).order_by(transfers.c.created_at)
_DUE = (
    select(transfers)
    .where(transfers.c.due_at <= bindparam("now"))
    .order_by(transfers.c.due_at)
    .limit(bindparam("most"))
)
_TO_PAYER = select(func.count()).where(
    (transfers.c.payee == bindparam("payer")) | (transfers.c.payee == bindparam("alias")),
    transfers.c.created_at > bindparam("since"),
    or_(transfers.c.action == Action.REFUND, transfers.c.action == Action.ACCEPT_DISPUTE),
    _COUNTS,
)
_DAY_TOTAL = select(day_totals.c.amount).filter_by(day=bindparam("on"), action=bindparam("of"))
_ADD, _CHANGE = insert(transfers), update(transfers).where(transfers.c.key == bindparam("transfer"))


def get(db: Connection, key: str) -> Transfer:
    return _transfer(db.execute(_BY_KEY, {"transfer": key}).one())


def find(db: Connection, *marks: str) -> Transfer | None:
    """By its key or by PayPal's id of it."""
    given = [mark for mark in marks if mark]
    row = db.execute(select(transfers).where(transfers.c.key.in_(given) | transfers.c.reference.in_(given))).first()
    return None if row is None else _transfer(row)


def of_subject(db: Connection, subject: str) -> list[Transfer]:
    return [_transfer(row) for row in db.execute(_OF_SUBJECT, {"subject": subject})]


def of_decision(db: Connection, decision: str) -> Transfer | None:
    row = db.execute(_OF_DECISION, {"decision": decision}).first()
    return None if row is None else _transfer(row)


def unsettled_under(db: Connection, mandate: str) -> list[Transfer]:
    unsettled = select(transfers).where(transfers.c.mandate == mandate, transfers.c.due_at.is_not(None))
    return [_transfer(row) for row in db.execute(unsettled)]


def ours_since(db: Connection, since: datetime) -> list[Transfer]:
    ours = select(transfers).where(transfers.c.created_at >= since, transfers.c.decision.is_not(None))
    return [_transfer(row) for row in db.execute(ours.order_by(transfers.c.created_at))]


def of_order(db: Connection, order: Order) -> list[Transfer]:
    return [_transfer(row) for row in db.execute(_OF_ORDER, {"order": order.key})]


def due(db: Connection, now: datetime, most: int) -> list[Transfer]:
    return [_transfer(row) for row in db.execute(_DUE, {"now": now, "most": most})]


def counts_as(action: Action) -> Action:
    """The Action whose limits this one uses up."""
    return _COUNTS_AS.get(action, action)


def moved_on(db: Connection, day: date, action: Action) -> int:
    return db.scalar(_DAY_TOTAL, {"on": day.isoformat(), "of": counts_as(action)}) or 0


def refunds_to(db: Connection, payer: str, since: datetime) -> int:
    whose = {"payer": payer, "alias": alias_of(payer), "since": since}
    count: int = db.execute(_TO_PAYER, whose).scalar_one() if payer else 0
    return count


def alias_of(payer: str) -> str:
    """What an erased payer's refunds are counted under, so that erasure resets no limit."""
    return ALIAS_PREFIX + sha256(payer.encode()).hexdigest()


def payer_of(order: Order) -> str:
    """The address under which an order's refunds are counted."""
    return next(iter(order.addresses), "")


def reserve(tx: Connection, transfer: Transfer) -> None:
    """From here on the amount counts against every limit, until it is known to have failed."""
    _add(tx, transfer)
    _count(tx, transfer, 1)


def reserve_again(tx: Connection, released: Transfer, day: str, cycle: int, due_at: datetime | None) -> Transfer:
    """For a purchase that was released to be judged again. It may now count in another day or cycle."""
    change(tx, released.key, day=day, cycle=cycle, due_at=due_at)
    return settle(tx, get(tx, released.key), Answer(Outcome.PENDING, reason="APPROVED"))


def change(tx: Connection, key: str, **columns: object) -> None:
    tx.execute(_CHANGE, {"transfer": key, **columns})


def schedule(tx: Connection, transfer: Transfer, due_at: datetime | None, attempts: int) -> None:
    tx.execute(_CHANGE, {"transfer": transfer.key, "due_at": due_at, "attempts": attempts})


def settle(tx: Connection, transfer: Transfer, answer: Answer) -> Transfer:
    """Book what PayPal said about a transfer of ours."""
    settled = replace(
        transfer, outcome=answer.outcome, reference=answer.reference or transfer.reference, reason=answer.reason
    )
    changes = {"outcome": settled.outcome, "reference": settled.reference, "reason": settled.reason}
    tx.execute(_CHANGE, {"transfer": transfer.key, **changes})
    if settled.counts != transfer.counts:
        _count(tx, settled, 1 if settled.counts else -1)
    if answer.outcome is Outcome.DONE and transfer.invoice:
        suppliers.change_invoice(tx, transfer.invoice, paid=True, being_paid=False)
    return settled


def add_outside(tx: Connection, shop: Shop, order: Order, refund: Refund) -> None:
    day = shop.day(refund.at).isoformat()
    transfer = Transfer(refund.reference, Action.REFUND, refund.amount, payer_of(order), refund.at, day, Outcome.DONE)
    _add(tx, replace(transfer, order_key=order.key, reference=refund.reference))
    if refund.amount.currency == shop.currency:
        _add_to_day(tx, transfer, 1)


def _add(tx: Connection, transfer: Transfer) -> None:
    row = {field.name: getattr(transfer, field.name) for field in fields(transfer)}
    tx.execute(_ADD, row | {"amount": transfer.amount.minor, "currency": transfer.amount.currency})


def _count(tx: Connection, transfer: Transfer, sign: int) -> None:
    _add_to_day(tx, transfer, sign)
    if transfer.order_key is not None:
        orders.count_our_refund(tx, transfer.order_key, sign * transfer.amount.minor)
    if transfer.invoice is not None:
        suppliers.change_invoice(tx, transfer.invoice, paid=False, being_paid=sign > 0)


def _add_to_day(tx: Connection, transfer: Transfer, sign: int) -> None:
    more, action = sign * transfer.amount.minor, counts_as(transfer.action)
    add_to(tx, day_totals, "amount", day=transfer.day, action=action, amount=more)


def _transfer(row: Row[Any]) -> Transfer:
    stored = row._asdict()
    stored.update(
        action=Action(row.action), outcome=Outcome(row.outcome), amount=Money(row.amount, stored.pop("currency"))
    )
    return Transfer(**stored)
