"""The one way in which a form of the console changes something."""

from collections.abc import Callable

from flask import flash, redirect
from flask.typing import ResponseReturnValue

from countersign.domain.errors import CountersignError
from countersign.shop.fields import FieldError
from countersign.web.frame.errors import status_of

LABELS = {
    "refund_each": "Most to refund on one order",
    "refund_daily": "Most to refund in a day",
    "refund_days": "Days after payment in which to refund",
    "refunds_per_payer": "Refunds for one customer in 30 days",
    "return_required_over": "Goods must come back above",
    "payout_each": "Most to pay on one invoice",
    "payout_daily": "Most to pay suppliers in a day",
    "address": "Address that customers write to",
    "timezone": "Time zone",
    "authserv_id": "Your server's name",
    "alerts_an_hour": "Most alerts in an hour",
    "id": "Its name or number",
    "payee": "PayPal address",
    "contacts": "Who may ask for payment",
    "domain": "Registered domain",
    "attestation_keys": "Trusted attestation keys",
}


def label_of(field: str) -> str:
    """What the console calls a field of the shop file."""
    return LABELS.get(field, field.capitalize())


def submit(change: Callable[[], str], page: Callable[[], str], then: str) -> ResponseReturnValue:
    """`change` returns what she is told at the address `then`. After a fault, `page` comes back with what she typed."""
    try:
        flash(change(), "good")
    except CountersignError as error:
        return with_fault(error, page)
    return redirect(then, 303)


def with_fault(error: CountersignError, page: Callable[[], str]) -> ResponseReturnValue:
    flash(_in_the_forms_words(error) if isinstance(error, FieldError) else str(error), "bad")
    return page(), status_of(error)


def _in_the_forms_words(error: FieldError) -> str:
    path, _, what = str(error).partition(": ")
    return f"“{label_of(path.rpartition('.')[2])}”{' ' if what[:1].islower() else ': '}{what}"
