"""Checkout orders (Orders v2): those that customers paid, and those with which the shop buys."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from countersign.domain.money import Money
from countersign.domain.outcome import Answer, Outcome, Payment
from countersign.domain.records import Line, Order
from countersign.paypal.answers import capture_outcome
from countersign.paypal.connection import Json
from countersign.paypal.prices import Listed, paid_lines
from countersign.paypal.wire import full_name, minor, moment, money, word


@dataclass(frozen=True, slots=True)
class Sale:
    """A capture with all that PayPal tells of its order. Names and numbers are as the buyer's cart gave them."""

    order: Order
    """Numbered by `invoice_id`, or else by the capture id. Payer and lines are empty for another app's payment."""
    payment: Payment
    invoice_id: str
    custom: str


@dataclass(frozen=True, slots=True)
class Checkout:
    id: str
    status: str
    amount: Money
    payee: str
    capture_id: str
    approval_url: str
    """Where the buyer approves it, while that is needed. Always at PayPal."""
    answer: Answer

    @property
    def approved(self) -> bool:
        """The buyer has said yes, and it waits to be captured."""
        return self.status == "APPROVED"


def checkout_answer(order: Json) -> Answer:
    reference, status = word(order["id"]), word(order["status"])
    if capture := _first_capture(order):
        return Answer(capture_outcome(capture), reference, capture["status"])
    if status == "VOIDED":
        return Answer(Outcome.FAILED, reference, status)
    return Answer(Outcome.PENDING, reference, status, needs_owner=status in ("CREATED", "PAYER_ACTION_REQUIRED"))


def checkout_of(order: Json, base_url: str) -> Checkout:
    unit, answer = order["purchase_units"][0], checkout_answer(order)
    links = [link["href"] for link in order.get("links", []) if link["rel"] in ("approve", "payer-action")]
    return Checkout(
        id=answer.reference,
        status=order["status"],
        amount=money(unit["amount"]),
        payee=unit.get("payee", {}).get("email_address", "").lower(),
        capture_id=str(_first_capture(order).get("id", "")),
        approval_url=next((url for url in links if answer.needs_owner and _at_paypal(url, base_url)), ""),
        answer=answer,
    )


def checkout_id_of(capture: Json) -> str:
    return str(capture.get("supplementary_data", {}).get("related_ids", {}).get("order_id", ""))


def unit_of(order: Json, capture_id: str) -> Json:
    """The purchase unit that a capture paid for; an order can have ten."""
    for unit in order.get("purchase_units", []):
        if any(capture["id"] == capture_id for capture in unit.get("payments", {}).get("captures", [])):
            return dict(unit)
    return {}


def sale_of(capture: Json, order: Json, payment: Payment) -> Sale:
    unit = unit_of(order, payment.capture_id)
    invoice_id = str(capture.get("invoice_id") or unit.get("invoice_id") or "")
    buyers = [*order.get("payment_source", {}).values(), order.get("payer", {})]
    names = [full_name(buyer["name"]) for buyer in buyers if isinstance(buyer.get("name"), dict)]
    shipping, lines = _priced(unit, payment.total)
    tracking = _tracking(unit, payment.capture_id)
    record = Order(
        id=invoice_id or payment.capture_id,
        payer=next((buyer["email_address"].lower() for buyer in buyers if buyer.get("email_address")), ""),
        paid_at=moment(capture["create_time"]),
        total=payment.total,
        shipping=shipping,
        refunded=payment.refunded,
        name=next(iter(names), "") or full_name(unit.get("shipping", {}).get("name", {})),
        lines=lines,
        disputed=payment.disputed,
        tracking=tracking,
        capture_id=payment.capture_id,
        shipped=True if tracking else None,
        from_shop=False,
        from_paypal=True,
    )
    return Sale(record, payment, invoice_id, str(capture.get("custom_id") or unit.get("custom_id") or ""))


def _priced(unit: Json, total: Money) -> tuple[Money, tuple[Line, ...]]:
    if not unit or money(unit["amount"]) != total:
        # Of an order captured in parts, PayPal does not say which items this part paid for.
        return Money(0, total.currency), ()
    breakdown = unit["amount"].get("breakdown", {})
    delivery = minor(breakdown, "shipping", "handling", "insurance") - minor(breakdown, "shipping_discount")
    shipping = min(total, Money(max(0, delivery), total.currency))
    cart = []
    for item in unit.get("items", []):
        units = int(item["quantity"])
        cart.append(Listed(item["name"], units, money(item["unit_amount"]).minor * units, minor(item, "tax") * units))
    return shipping, paid_lines(cart, total - shipping, minor(breakdown, "tax_total"))


def _tracking(unit: Json, capture_id: str) -> str:
    """A tracker's id is the capture id, a hyphen and the tracking number."""
    trackers = [t["id"] for t in unit.get("shipping", {}).get("trackers", []) if t.get("status") != "CANCELLED"]
    numbers = [tracker.removeprefix(f"{capture_id}-") for tracker in trackers if tracker.startswith(f"{capture_id}-")]
    return ", ".join(number for number in numbers if number != "NOTRACKER")


def _first_capture(order: Json) -> Json:
    """The one that did not fail, if a declined try came before it."""
    captures = [c for unit in order.get("purchase_units", []) for c in unit.get("payments", {}).get("captures", [])]
    return dict(min(captures, key=lambda capture: capture_outcome(capture) is Outcome.FAILED, default={}))


def _at_paypal(url: str, base_url: str) -> bool:
    parts = urlsplit(url)
    plain_host = parts.netloc.replace(".", "").replace("-", "").isalnum()
    return url.startswith(f"{base_url}/") or (
        parts.scheme == "https" and plain_host and parts.netloc.endswith(".paypal.com")
    )
