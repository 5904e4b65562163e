"""The owner changes her suppliers and invoices. `given` has the shop file's names for their fields."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from countersign.domain.errors import CountersignError
from countersign.domain.records import Invoice, Supplier, number_key
from countersign.ledger import chain
from countersign.ledger.chain import Personal
from countersign.pipeline.desk import Desk
from countersign.pipeline.holds.accepting import stop_asking
from countersign.pipeline.setup.trusting import record_trust
from countersign.shop import policy, suppliers
from countersign.shop.export import supplier_json
from countersign.shop.fields import Fields
from countersign.shop.shopfile import invoice_from, supplier_from

CONTACTS_MAX = 50


def save_supplier(desk: Desk, given: Mapping[str, object], via: str, new: bool) -> Supplier:
    """A payee that is new or changed starts its waiting days now, whatever date is given."""
    with desk.store.write() as tx:
        now, fields = desk.clock(), Fields(dict(given))
        supplier = supplier_from(fields, policy.load(tx))
        fields.done()
        if len(supplier.contacts) > CONTACTS_MAX:
            raise fields.fault("contacts", f"has over {CONTACTS_MAX} addresses. Keep those that send invoices.")
        known = suppliers.find_supplier(tx, supplier.id)
        if new != (known is None):
            raise fields.fault("id", "is taken. Choose another." if new else "is not a supplier's. Add it first.")
        changed = known is None or known.payee != supplier.payee
        since = known.payee_since if known and not changed else now
        supplier = replace(supplier, id=(known or supplier).id, payee_since=since)
        if supplier != known:
            suppliers.save_supplier(tx, supplier)
            personal = {"supplier": Personal(supplier.payee, json.dumps(supplier_json(supplier)))}
            chain.append(tx, "supplier", {"new": new, "payee_changed": changed, "via": via}, now, personal=personal)
            record_trust(tx, known, supplier, via, now)
    return supplier


def add_invoice(desk: Desk, given: Mapping[str, object], via: str) -> Invoice:
    with desk.store.write() as tx:
        fields = Fields(dict(given))
        known = {supplier.id.casefold(): supplier for supplier in suppliers.every_supplier(tx)}
        invoice = invoice_from(fields, policy.load(tx), known)
        fields.done()
        if not number_key(invoice.id) or suppliers.find_invoice(tx, invoice.id):
            raise fields.fault("id", f"{invoice.id!r} is already on record, or is no number. Give each its own.")
        _require_an_amount(invoice, fields)
        suppliers.add_invoices(tx, [invoice])
        record_invoice(tx, invoice, via, desk.clock())
    return invoice


def change_invoice(desk: Desk, number: str, given: Mapping[str, object], via: str) -> Invoice:
    """Its `amount`, whether it is `accepted`, or that it has been `paid` some other way. Paid is for good."""
    with desk.store.write() as tx:
        known, fields = suppliers.find_invoice(tx, number), Fields(dict(given))
        if known is None or not known.owed:
            raise CountersignError(f"Invoice {number[:60]!r} is unknown, paid or being paid, so it cannot be changed.")
        invoice = replace(
            known,
            amount=fields.money("amount", known.amount.currency, known.amount),
            accepted=fields.flag("accepted", known.accepted),
            paid=fields.flag("paid", False),
        )
        fields.done()
        if invoice.amount != known.amount:
            _require_an_amount(invoice, fields)
        if invoice != known:
            changed = {"amount": invoice.amount.minor, "accepted": invoice.accepted, "paid": invoice.paid}
            suppliers.change_invoice(tx, known.id, **changed)
            record_invoice(tx, invoice, via, desk.clock())
        if invoice.accepted or invoice.paid:
            stop_asking(tx, invoice, desk.clock())
    return invoice


def _require_an_amount(invoice: Invoice, fields: Fields) -> None:
    if not invoice.amount:
        raise fields.fault("amount", "is zero. Write what is owed.")


def record_invoice(tx: Connection, invoice: Invoice, via: str, now: datetime) -> None:
    body = {
        "invoice": invoice.id,
        "amount": invoice.amount.minor,
        "currency": invoice.amount.currency,
        "accepted": invoice.accepted,
        "paid": invoice.paid,
        "via": via,
    }
    personal = {"supplier": Personal(invoice.supplier.payee, invoice.supplier.id)}
    chain.append(tx, "invoice", body, now, personal=personal)
