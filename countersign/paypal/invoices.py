"""The invoices that the shop has sent to its customers through PayPal."""

import json
from collections.abc import Iterator, Sequence
from datetime import date

from countersign.domain.money import Money
from countersign.domain.subjects import SalesInvoice
from countersign.paypal.connection import Connection, Json, NoAnswer
from countersign.paypal.wire import (
    INVOICES,
    PAGES_MAX,
    body_of,
    filled,
    full_name,
    making_sense,
    money,
    optional_moment,
    word,
)

SEARCH = "/v2/invoicing/search-invoices"
PAGE_SIZE = 100
UNPAID = ("SENT", "UNPAID", "PARTIALLY_PAID")
"""The statuses in which PayPal will send a reminder."""


def invoice_of(invoice: Json) -> SalesInvoice:
    detail = invoice["detail"]
    billed = (invoice.get("primary_recipients") or [{}])[0].get("billing_info", {})
    amount = money(invoice["amount"]) if "amount" in invoice else Money(0, detail["currency_code"])
    due = detail.get("payment_term", {}).get("due_date")
    return SalesInvoice(
        id=word(invoice["id"]),
        number=str(detail.get("invoice_number", "")),
        status=word(invoice["status"]),
        recipient=billed.get("email_address", "").lower(),
        name=full_name(billed.get("name", {})) or str(billed.get("business_name", "")),
        amount=amount,
        owed=money(invoice["due_amount"]) if "due_amount" in invoice else amount * (invoice["status"] in UNPAID),
        due=date.fromisoformat(due) if due else None,
        last_sent_at=optional_moment(detail.get("metadata", {}).get("last_sent_time")),
    )


def listed(connection: Connection, statuses: Sequence[str], number: str) -> Iterator[SalesInvoice]:
    # PayPal searches by at most 25 characters of a number, and matches parts of one.
    filters = filled({"status": list(statuses), "invoice_number": number[:25]})
    with making_sense():
        for page in range(1, PAGES_MAX + 1):
            query = f"?page={page}&page_size={PAGE_SIZE}"
            if filters:
                response = connection.post(SEARCH + query, json.dumps(filters).encode())
            else:
                response = connection.get(INVOICES + query)
            invoices = [invoice_of(item) for item in body_of(response).get("items", [])]
            yield from (invoice for invoice in invoices if not number or invoice.number.lower() == number.lower())
            if len(invoices) < PAGE_SIZE:
                return
    raise NoAnswer("TOO_MANY_PAGES")
