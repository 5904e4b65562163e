"""Stored suppliers and their invoices."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, false, func, insert, select, update

from countersign.domain.money import Money
from countersign.domain.records import Invoice, Supplier, digit_runs, number_key
from countersign.store.database import put
from countersign.store.tables.shop import invoices, supplier_contacts, suppliers

_DETAILS = ("name", "payee", "contacts", "payee_since", "domain", "attestation_keys")
_INVOICES = select(invoices, *suppliers.c[_DETAILS]).join(suppliers)
_BY_NUMBER = _INVOICES.where(invoices.c.number == bindparam("number"))
_BY_NUMBERS = _INVOICES.where(invoices.c.number.in_(bindparam("numbers", expanding=True))).order_by(invoices.c.number)
_UNPAID = _INVOICES.where(invoices.c.paid == false()).limit(bindparam("most"))
_CHANGE = update(invoices).where(invoices.c.number == bindparam("invoice"))
_OF_CONTACT = select(suppliers).join(supplier_contacts).where(supplier_contacts.c.address == bindparam("address"))


def find_invoice(db: Connection, number: str) -> Invoice | None:
    row = db.execute(_BY_NUMBER, {"number": number_key(number)}).first()
    return None if row is None else _invoice(row)


def numbered(db: Connection, numbers: Iterable[str]) -> list[Invoice]:
    keys = list({number_key(number) for number in numbers})
    return [_invoice(row) for row in db.execute(_BY_NUMBERS, {"numbers": keys})] if keys else []


def unpaid(db: Connection, most: int, supplier: str | None = None) -> list[Invoice]:
    query = _UNPAID if supplier is None else _UNPAID.where(invoices.c.supplier == supplier)
    return [_invoice(row) for row in db.execute(query, {"most": most})]


def with_like_digits(db: Connection, supplier: str, number: str) -> list[Invoice]:
    query = _INVOICES.where(invoices.c.supplier == supplier, invoices.c.digits == _digits(number))
    return [_invoice(row) for row in db.execute(query)]


def with_amount(db: Connection, supplier: str, amount: Money) -> list[Invoice]:
    query = _INVOICES.where(invoices.c.supplier == supplier, invoices.c.amount == amount.minor)
    return [_invoice(row) for row in db.execute(query)]


def with_contact(db: Connection, address: str) -> list[Supplier]:
    return [_supplier(row.id, row) for row in db.execute(_OF_CONTACT, {"address": address})]


def with_payee(db: Connection, payees: Collection[str]) -> list[Supplier]:
    return [supplier for supplier in every_supplier(db) if supplier.payee in payees]


def find_supplier(db: Connection, identifier: str) -> Supplier | None:
    """In any letter case."""
    row = db.execute(select(suppliers).where(func.lower(suppliers.c.id) == func.lower(identifier))).first()
    return None if row is None else _supplier(row.id, row)


def every_supplier(db: Connection) -> list[Supplier]:
    return [_supplier(row.id, row) for row in db.execute(select(suppliers).order_by(suppliers.c.id))]


def every_invoice(db: Connection) -> Iterator[Invoice]:
    return map(_invoice, db.execute(_INVOICES.order_by(invoices.c.number)))


def save_supplier(tx: Connection, supplier: Supplier) -> None:
    row = {name: getattr(supplier, name) for name in _DETAILS}
    put(tx, suppliers, id=supplier.id, **row)
    tx.execute(delete(supplier_contacts).where(supplier_contacts.c.supplier == supplier.id))
    if supplier.contacts:
        tx.execute(insert(supplier_contacts), [{"address": a, "supplier": supplier.id} for a in set(supplier.contacts)])


def add_invoices(tx: Connection, new: Sequence[Invoice]) -> None:
    rows = [
        {
            "number": number_key(invoice.id),
            "id": invoice.id,
            "supplier": invoice.supplier.id,
            "currency": invoice.amount.currency,
            "amount": invoice.amount.minor,
            "paid": invoice.paid,
            "being_paid": invoice.being_paid,
            "accepted": invoice.accepted,
            "their_number": invoice.their_number,
            "digits": _digits(invoice.number),
        }
        for invoice in new
    ]
    if rows:
        tx.execute(insert(invoices), rows)


def change_invoice(tx: Connection, number: str, **columns: object) -> None:
    tx.execute(_CHANGE, {"invoice": number_key(number), **columns})


def _digits(number: str) -> str:
    return "".join(digit_runs(number)).replace("0", "")


def _supplier(identifier: str, row: Row[Any]) -> Supplier:
    return Supplier(identifier, **{name: getattr(row, name) for name in _DETAILS})


def _invoice(row: Row[Any]) -> Invoice:
    supplier, amount = _supplier(row.supplier, row), Money(row.amount, row.currency)
    return Invoice(row.id, supplier, amount, row.paid, row.being_paid, row.accepted, row.their_number)
