"""The calls that change something at PayPal, as data. Nothing here sends them."""

import json
from enum import Enum
from urllib.parse import unquote

from countersign.domain.money import Money
from countersign.domain.outcome import Instruction
from countersign.domain.subjects import SalesInvoice
from countersign.paypal.connection import Json
from countersign.paypal.wire import CAPTURES, DISPUTES, INVOICES, ORDERS, PAYOUTS, amount_json, filled, fit, path, stamp

# A number that every card network reserves for tests. Live PayPal declines it.
_TEST_CARD = {"number": "4111111111111111", "expiry": "2039-12", "security_code": "123", "name": "Test Buyer"}


class Kind(Enum):
    """Each is known by the last word of its path."""

    REFUND = "refund"
    PAYOUT = "payouts"
    CREATE_CHECKOUT = "orders"
    CAPTURE_CHECKOUT = "capture"
    ACCEPT_DISPUTE = "accept-claim"
    REMIND_INVOICE = "remind"
    CANCEL_INVOICE = "cancel"


def kind_of(instruction: Instruction) -> Kind:
    return Kind(address_of(instruction).rpartition("/")[2])


def address_of(instruction: Instruction) -> str:
    """The path without its fragment, which is our own note and is never sent."""
    return instruction.path.partition("#")[0]


def subject_of(instruction: Instruction) -> str:
    """The id of the capture, checkout order, dispute or invoice that it acts on."""
    return unquote(address_of(instruction).split("/")[-2])


def refund(key: str, capture_id: str, amount: Money, note: str) -> Instruction:
    """The amount is always sent: without one PayPal refunds all that is left."""
    body = {"amount": amount_json(amount), "custom_id": key, "invoice_id": key, "note_to_payer": fit(note, 255)}
    return _instruction(path(CAPTURES, capture_id, "refund"), key, body)


def payout(key: str, payee: str, amount: Money, note: str, invoice: str) -> Instruction:
    """The key is also the batch id, which is what PayPal really refuses to pay twice."""
    item = {
        "recipient_type": "EMAIL",
        "receiver": payee,
        "amount": {"currency": amount.currency, "value": amount.decimal},
        "note": fit(note, 1000),
        "sender_item_id": item_id(invoice),
    }
    return _instruction(PAYOUTS, key, {"sender_batch_header": {"sender_batch_id": key}, "items": [filled(item)]})


def item_id(invoice: str) -> str:
    """As much of an invoice's number as a payout can carry."""
    return fit(invoice, 63)


def create_checkout(
    key: str, payee: str, amount: Money, description: str, custom: str, return_url: str = "", vault_id: str = ""
) -> Instruction:
    """A purchase by the shop. With a saved wallet's `vault_id` this pays at once; else it waits for approval."""
    unit = {**_unit(amount, description, custom, invoice=key), "payee": {"email_address": payee}}
    context = filled({"return_url": return_url, "cancel_url": return_url})
    wallet = filled({"vault_id": vault_id, "experience_context": context})
    body = {"intent": "CAPTURE", "purchase_units": [unit], "payment_source": filled({"paypal": wallet})}
    return _instruction(ORDERS, key, body)


def pays_at_once(checkout: Instruction) -> bool:
    return "vault_id" in json.loads(checkout.body).get("payment_source", {}).get("paypal", {})


def capture_checkout(key: str, checkout_id: str) -> Instruction:
    return _instruction(path(ORDERS, checkout_id, "capture"), key, {})


def sandbox_order(key: str, payer: str, amount: Money, description: str, number: str, custom: str = "") -> Instruction:
    """A test order paid to the shop at once, by a test card, under the `payer`'s address."""
    body = {
        "intent": "CAPTURE",
        "purchase_units": [_unit(amount, description, custom, invoice=number)],
        "payer": {"email_address": payer},
        "payment_source": {"card": _TEST_CARD},
    }
    return _instruction(ORDERS, key, body)


def accept_dispute(key: str, dispute_id: str, note: str) -> Instruction:
    """Gives the buyer the disputed amount out of the shop's account."""
    body = {"note": fit(note, 2000) or "The seller accepts the claim.", "accept_claim_type": "REFUND"}
    return _instruction(path(DISPUTES, dispute_id, "accept-claim"), key, body)


def remind_invoice(key: str, invoice: SalesInvoice, note: str) -> Instruction:
    """`invoice` is freshly read: a later time of sending is the only sign that a lost reminder did go out."""
    body = {"note": fit(note, 4000), "send_to_recipient": True}
    return _instruction(f"{path(INVOICES, invoice.id, 'remind')}#{_last_sent(invoice)}", key, body)


def reminded(instruction: Instruction, invoice: SalesInvoice) -> bool:
    return _last_sent(invoice) > instruction.path.partition("#")[2]


def cancel_invoice(key: str, invoice_id: str, note: str) -> Instruction:
    return _instruction(path(INVOICES, invoice_id, "cancel"), key, {"note": fit(note, 4000), "send_to_recipient": True})


def _last_sent(invoice: SalesInvoice) -> str:
    return stamp(invoice.last_sent_at) if invoice.last_sent_at else ""


def _unit(amount: Money, description: str, custom: str, invoice: str) -> Json:
    texts = {"description": description, "custom_id": custom, "invoice_id": invoice}
    return filled({"amount": amount_json(amount), **{name: fit(text, 127) for name, text in texts.items()}})


def _instruction(target: str, key: str, body: Json) -> Instruction:
    return Instruction(target, key, json.dumps(filled(body), separators=(",", ":")))
