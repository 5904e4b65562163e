"""Invoices that the shop has sent to its customers."""

from datetime import timedelta

from countersign.paypal.connection import Json
from countersign.paypal.simulator.bank import Bank
from countersign.paypal.simulator.calls import Call, Refusal, Reply, priced
from countersign.paypal.simulator.rows import Invoice
from countersign.paypal.wire import filled, moment, stamp

_UNPAID = ("SENT", "UNPAID", "PARTIALLY_PAID")
_NOT_CANCELLED = {
    "CANCELLED": "INVOICE_CANCELED_ALREADY",
    **{status: f"CANNOT_CANCEL_{status}_INVOICE" for status in ("DRAFT", "SCHEDULED", "PAID", "REFUNDED")},
}


def list_invoices(bank: Bank, call: Call) -> Reply:
    """Also the search, which is the same list with filters in its body."""
    filters, size = call.json(), call.number("page_size", 20, 100)
    start = (call.number("page", 1, 1000) - 1) * size
    matches = [
        invoice
        for invoice in bank.all(Invoice)
        if invoice.status in filters.get("status", [invoice.status])
        and filters.get("invoice_number", "").lower() in invoice.number.lower()
    ]
    return Reply(200, filled({"items": [_invoice_json(invoice) for invoice in matches[start : start + size]]}))


def get_invoice(bank: Bank, call: Call, invoice_id: str) -> Reply:
    return Reply(200, _invoice_json(bank.need(Invoice, invoice_id)))


def remind(bank: Bank, call: Call, invoice_id: str) -> Reply:
    invoice = bank.need(Invoice, invoice_id)
    if invoice.status not in _UNPAID:
        raise Refusal(422, "CANNOT_REMIND_INVOICE")
    # Sending takes a moment, also on a clock that stands still.
    invoice.last_sent = max(bank.now(), stamp(moment(invoice.last_sent) + timedelta(seconds=1)))
    bank.put(invoice)
    return Reply(204)


def cancel(bank: Bank, call: Call, invoice_id: str) -> Reply:
    invoice = bank.need(Invoice, invoice_id)
    if not call.body:
        raise Refusal(400, "MALFORMED_REQUEST_JSON")
    if invoice.status in _NOT_CANCELLED:
        raise Refusal(422, _NOT_CANCELLED[invoice.status])
    invoice.status = "CANCELLED"
    bank.put(invoice)
    return Reply(204)


def _invoice_json(invoice: Invoice) -> Json:
    return {
        "id": invoice.id,
        "status": invoice.status,
        "detail": {
            "currency_code": invoice.currency,
            "invoice_number": invoice.number,
            "payment_term": {"due_date": invoice.due},
            "metadata": {"create_time": invoice.at, "last_sent_time": invoice.last_sent},
        },
        "primary_recipients": [{"billing_info": {"email_address": invoice.recipient}}],
        "amount": priced(invoice.amount, invoice.currency),
        "due_amount": priced(invoice.amount if invoice.status in _UNPAID else 0, invoice.currency),
    }
