"""Stored orders, found by any of their numbers or addresses."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, bindparam, case, delete, func, insert, select, update

from countersign.domain.money import Money
from countersign.domain.records import Order, number_key
from countersign.shop import labels
from countersign.store.columns import metadata
from countersign.store.database import upsert
from countersign.store.tables.money import decisions
from countersign.store.tables.shop import order_addresses, order_claims, order_numbers, orders

_COPIED = (
    "id", "payer", "name", "paid_at", "lines", "disputed", "tracking", "capture_id", "through_paypal",
    "other_numbers", "other_addresses", "shipped", "return_received", "test", "from_shop", "from_paypal",
)  # fmt: skip

_BY_KEY = select(orders).where(orders.c.key == bindparam("order"))
_BY_NUMBER = select(orders).join(order_numbers).where(order_numbers.c.number == bindparam("number"))
_BY_NUMBERS = select(orders).join(order_numbers).where(order_numbers.c.number.in_(bindparam("numbers", expanding=True)))
_BY_ADDRESS = (
    select(orders)
    .join(order_addresses)
    .where(order_addresses.c.address == bindparam("address"))
    .order_by(order_addresses.c.paid_at.desc())
    .limit(bindparam("most"))
)
_CHANGE = update(orders).where(orders.c.key == bindparam("order"))
_COUNT_OURS = _CHANGE.values(refunded_by_us=orders.c.refunded_by_us + bindparam("amount"))
_NOT_OURS = bindparam("in_all", type_=orders.c.total.type) - orders.c.refunded_by_us
_REWRITE = _CHANGE.values(
    refunded_outside=case((orders.c.refunded_outside < _NOT_OURS, _NOT_OURS), else_=orders.c.refunded_outside)
)
_CLAIMING = (
    select(orders, order_claims.c.number)
    .join(order_claims)
    .where(order_claims.c.number.in_(bindparam("numbers", expanding=True)))
)
_INDEXES = (order_numbers, order_addresses, order_claims)


def find(db: Connection, number: str) -> Order | None:
    row = db.execute(_BY_NUMBER, {"number": number_key(number)}).first()
    return None if row is None else _order(row)


def get(db: Connection, key: int) -> Order:
    return _order(db.execute(_BY_KEY, {"order": key}).one())


def numbered(db: Connection, numbers: Iterable[str]) -> list[Order]:
    keys = list({number_key(number) for number in numbers})
    rows = db.execute(_BY_NUMBERS, {"numbers": keys}) if keys else ()
    return sorted({row.key: _order(row) for row in rows}.values(), key=lambda order: order.key)


def of_address(db: Connection, address: str, most: int) -> list[Order]:
    """Newest first."""
    return [_order(row) for row in db.execute(_BY_ADDRESS, {"address": address, "most": most})]


def every(db: Connection) -> Iterator[Order]:
    return map(_order, db.execute(select(orders).order_by(orders.c.key)))


def claiming(db: Connection, keys: Collection[str]) -> list[tuple[str, Order]]:
    """The payments whose labels may stand for these number keys, each with the one that it claims."""
    return [(row.number, _order(row)) for row in db.execute(_CLAIMING, {"numbers": list(keys)})] if keys else []


def newest_number(db: Connection) -> str:
    return db.scalar(select(orders.c.id).order_by(orders.c.key.desc()).limit(1)) or ""


def next_key(tx: Connection) -> int:
    # Writers take turns, so keys can be counted out here and the rows go in as one batch.
    return (tx.scalar(select(func.max(orders.c.key))) or 0) + 1


def add(tx: Connection, new: Sequence[Order]) -> None:
    """Store orders that are not on record under any of their numbers."""
    add_keyed(tx, [replace(order, key=key) for key, order in enumerate(new, next_key(tx))])


def add_keyed(tx: Connection, new: Sequence[Order]) -> None:
    if new:
        rows = [_row(order) | {"key": order.key, "refunded_outside": order.refunded.minor} for order in new]
        tx.execute(insert(orders), rows)
        _index(tx, new)


def rewrite(tx: Connection, changed: Sequence[Order]) -> None:
    """Store orders over those with their keys. As in `raise_refunded`, what is refunded can only go up."""
    if not changed:
        return
    tx.execute(_REWRITE, [_row(order) | {"order": order.key, "in_all": order.refunded.minor} for order in changed])
    keys = [order.key for order in changed]
    for table in (order_numbers, order_addresses):
        tx.execute(delete(table).where(table.c.order_key.in_(keys)))
    tx.execute(delete(order_claims).where(order_claims.c.order_key.in_([o.key for o in changed if o.from_shop])))
    _index(tx, changed)
    _rename_in_decisions(tx, {order.key: order.id for order in changed})


def absorb(tx: Connection, key: int, twin: int) -> None:
    """Remove a row that turned out to be the same order as another. All that pointed to it follows."""
    ours = tx.execute(_BY_KEY, {"order": twin}).one().refunded_by_us
    # What an export reported of this order may be the very refunds that we made on its twin.
    outside = tx.execute(_BY_KEY, {"order": key}).one().refunded_outside
    change(tx, key, refunded_outside=max(outside - ours, 0))
    count_our_refund(tx, key, ours)
    for table in metadata.tables.values():
        if table in _INDEXES:
            tx.execute(delete(table).where(table.c.order_key == twin))
        elif "order_key" in table.c:
            tx.execute(update(table).where(table.c.order_key == twin).values(order_key=key))
    tx.execute(delete(orders).where(orders.c.key == twin))


def claim(tx: Connection, claims: Iterable[tuple[str, int]]) -> None:
    if rows := [{"number": number, "order_key": key} for number, key in claims]:
        tx.execute(upsert(tx, order_claims).on_conflict_do_nothing(), rows)


def change(tx: Connection, key: int, **columns: object) -> None:
    tx.execute(_CHANGE, {"order": key, **columns})


def count_our_refund(tx: Connection, key: int, minor: int) -> None:
    """Negative when a refund has failed and its amount is free again."""
    tx.execute(_COUNT_OURS, {"order": key, "amount": minor})


def raise_refunded(tx: Connection, key: int, in_all: int, outside: int = 0) -> int:
    """Take in a report of what has been refunded, and return how much of it is news. It can only go up."""
    row = tx.execute(_BY_KEY, {"order": key}).one()
    news: int = max(outside, in_all - row.refunded_by_us) - row.refunded_outside
    if news > 0:
        change(tx, key, refunded_outside=row.refunded_outside + news)
    return max(news, 0)


def _index(tx: Connection, stored: Sequence[Order]) -> None:
    numbers = [
        {"number": number_key(number), "order_key": order.key}
        for order in stored
        for number in (*order.numbers, order.capture_id)
        if number
    ]
    tx.execute(upsert(tx, order_numbers).on_conflict_do_nothing(), numbers)
    addresses = [
        {"address": address, "order_key": order.key, "paid_at": order.paid_at}
        for order in stored
        for address in order.addresses
    ]
    if addresses:
        tx.execute(upsert(tx, order_addresses).on_conflict_do_nothing(), addresses)
    claim(tx, ((number, order.key) for order in stored for number in labels.claims(order)))


def _rename_in_decisions(tx: Connection, ids: dict[int, str]) -> None:
    """A waiting decision finds its order by number, and a label can pass to another order."""
    for row in tx.execute(select(decisions).where(decisions.c.order_key.in_(ids))).all():
        if row.case.record != ids[row.order_key]:
            renamed = replace(row.case, record=ids[row.order_key])
            tx.execute(update(decisions).where(decisions.c.id == row.id).values(case=renamed))


def _row(order: Order) -> dict[str, Any]:
    amounts = {"currency": order.total.currency, "total": order.total.minor, "shipping": order.shipping.minor}
    return {name: getattr(order, name) for name in _COPIED} | amounts


def _order(row: Row[Any]) -> Order:
    stored = row._mapping
    return Order(
        key=row.key,
        total=Money(row.total, row.currency),
        shipping=Money(row.shipping, row.currency),
        refunded=Money(row.refunded_outside + row.refunded_by_us, row.currency),
        **{name: stored[name] for name in _COPIED},
    )
