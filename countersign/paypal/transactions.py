"""Transaction Search: everything that touched the account, up to three hours late."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from countersign.domain.money import Money
from countersign.domain.outcome import Outcome, Refund
from countersign.domain.records import Line, Order
from countersign.paypal.connection import Connection, Json, NoAnswer, Response
from countersign.paypal.prices import Listed, paid_lines
from countersign.paypal.wire import body_of, full_name, making_sense, minor, moment, money, optional_moment, stamp, word

SEARCH = "/v1/reporting/transactions"
WINDOW = timedelta(days=31)
HISTORY = timedelta(days=3 * 365 - 2)
"""Just short of three years, so that a slow backfill does not start before what PayPal keeps."""
LAG_MAX = timedelta(hours=3)
PAGE_SIZE = 500
ROWS_MAX = 10_000
SEARCH_SECONDS = 30.0

_SECOND = timedelta(seconds=1)


class TransactionKind(StrEnum):
    PAYMENT = "payment"
    REFUND = "refund"
    REVERSAL = "reversal"
    """A payment that PayPal or a bank took back."""
    PAYOUT = "payout"
    PURCHASE = "purchase"
    """A payment in which the shop is the buyer."""
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Transaction:
    id: str
    """A capture's, a refund's or a payout item's transaction id. One id can come in several rows."""
    kind: TransactionKind
    outcome: Outcome
    at: datetime
    amount: Money
    """Never negative: the kind says which way it went."""
    shipping: Money
    payer: str = ""
    """The other party's address, in lower case."""
    name: str = ""
    invoice_id: str = ""
    custom: str = ""
    reference: str = ""
    """For a refund or reversal, its capture."""
    lines: tuple[Line, ...] = ()

    @property
    def order(self) -> Order:
        """A payment as an Order. Its refunds are rows of their own."""
        nothing = Money(0, self.amount.currency)
        return Order(
            self.invoice_id or self.id,
            self.payer,
            self.at,
            self.amount,
            self.shipping,
            nothing,
            self.name,
            self.lines,
            capture_id=self.id,
            from_shop=False,
            from_paypal=True,
        )

    @property
    def refund(self) -> Refund | None:
        """If it is money that went back to a buyer."""
        if self.kind not in (TransactionKind.REFUND, TransactionKind.REVERSAL):
            return None
        return Refund(self.id, self.amount, self.outcome, self.at, self.invoice_id or self.custom)


@dataclass(frozen=True, slots=True)
class Page:
    transactions: tuple[Transaction, ...]
    through: datetime
    """All up to this moment has now been given, so the next search may start here. Short of `end` is PayPal's lag."""
    unreadable: tuple[str, ...] = ()
    """Ids of rows that made no sense, such as amounts in a crypto asset. They do not stop the rest."""


def search(connection: Connection, start: datetime, end: datetime, now: datetime) -> Iterator[Page]:
    """Oldest window first. The last Page is always given, also when it is empty."""
    start, end = max(start, now - HISTORY).replace(microsecond=0), end.replace(microsecond=0)
    span = WINDOW - _SECOND
    while start <= end:
        stop = min(start + span, end)
        first = _ask(connection, start, stop, 1)
        if _too_large(first) and stop > start:
            span = (stop - start) // _SECOND // 2 * _SECOND
            continue
        if _not_indexed_yet(first):
            yield Page((), start - _SECOND)
            return
        for page in _pages(connection, start, stop, body_of(first)):
            yield page
        if page.through < stop:
            return
        start, span = stop + _SECOND, min(2 * span + _SECOND, WINDOW - _SECOND)


def _ask(connection: Connection, start: datetime, stop: datetime, page: int) -> Response:
    window = {"start_date": stamp(start), "end_date": stamp(stop), "fields": "all"}
    return connection.get(SEARCH, {**window, "page_size": PAGE_SIZE, "page": page}, SEARCH_SECONDS)


def _not_indexed_yet(response: Response) -> bool:
    """PayPal has no code of its own for a start that its index has not reached, only a sentence."""
    return response.status in (400, 404) and "start date is not available" in str(response.body.get("message"))


@making_sense()
def _too_large(response: Response) -> bool:
    return response.body.get("name") == "RESULTSET_TOO_LARGE" or response.body.get("total_items", 0) > ROWS_MAX


def _pages(connection: Connection, start: datetime, stop: datetime, body: Json) -> Iterator[Page]:
    with making_sense():
        # The first page's view is the oldest, so only it is true of all the pages.
        refreshed = optional_moment(body.get("last_refreshed_datetime")) or stop - LAG_MAX
        # PayPal gives an earlier end than was asked for where it cannot serve the rest yet.
        served = min(stop, refreshed, optional_moment(body.get("end_date")) or stop)
        number = 1
        while number < body["total_pages"]:
            if number >= ROWS_MAX // PAGE_SIZE:
                raise NoAnswer("RESULTSET_TOO_LARGE")
            yield _page(body, start - _SECOND)
            number += 1
            body = body_of(_ask(connection, start, stop, number))
        yield _page(body, max(start - _SECOND, served))


def _page(body: Json, through: datetime) -> Page:
    transactions, unreadable = [], []
    for row in body.get("transaction_details", []):
        try:
            transactions.append(transaction_of(row))
        except NoAnswer:
            unreadable.append(str(row["transaction_info"].get("transaction_id")))
    return Page(tuple(transactions), through, tuple(unreadable))


@making_sense()
def transaction_of(row: Json) -> Transaction:
    info, payer = row["transaction_info"], row.get("payer_info", {})
    signed, code = money(info["transaction_amount"]), word(info["transaction_event_code"])
    kind, amount = _kind(code, incoming=signed.minor > 0), Money(abs(signed.minor), signed.currency)
    delivery = minor(info, "shipping_amount", "shipping_tax_amount", "insurance_amount")
    shipping = min(amount, Money(max(0, delivery - minor(info, "shipping_discount_amount")), amount.currency))
    return Transaction(
        id=word(info["transaction_id"]),
        kind=kind,
        outcome=_outcome(info.get("transaction_status", ""), kind),
        at=moment(info["transaction_initiation_date"]),
        amount=amount,
        shipping=shipping,
        payer=payer.get("email_address", "").lower(),
        name=full_name(payer.get("payer_name", {})),
        invoice_id=str(info.get("invoice_id", "")),
        custom=str(info.get("custom_field", "")),
        reference=str(info.get("paypal_reference_id", "")),
        lines=paid_lines(_cart(row.get("cart_info", {})), amount - shipping, minor(info, "sales_tax_amount")),
    )


def _kind(code: str, incoming: bool) -> TransactionKind:
    if code == "T0001":
        return TransactionKind.OTHER if incoming else TransactionKind.PAYOUT
    if code.startswith("T00"):
        return TransactionKind.PAYMENT if incoming else TransactionKind.PURCHASE
    if code == "T1107" and not incoming:
        return TransactionKind.REFUND
    if code in ("T1106", "T1201") and not incoming:
        return TransactionKind.REVERSAL
    return TransactionKind.OTHER


def _outcome(status: str, kind: TransactionKind) -> Outcome:
    # V is "reversed": a payment was made all the same, and what undid it has its own row.
    if status in ("S", "F") or (status == "V" and kind is TransactionKind.PAYMENT):
        return Outcome.DONE
    return Outcome.FAILED if status in ("D", "V") else Outcome.PENDING


def _cart(cart: Json) -> list[Listed]:
    """Empty if any line cannot be priced by the unit, since the others would be given its share."""
    listed = []
    for item in cart.get("item_details", []):
        whole, _, fraction = str(item.get("item_quantity", "1")).partition(".")
        if not whole.isdecimal() or fraction.strip("0") or not {"item_amount", "item_unit_price"} & item.keys():
            return []
        net = money(item["item_amount"]) if "item_amount" in item else money(item["item_unit_price"]) * int(whole)
        tax = sum(minor(levy, "tax_amount") for levy in item.get("tax_amounts", []))
        name = str(item.get("item_name") or item.get("item_description") or "")
        listed.append(Listed(name, int(whole), net.minor - minor(item, "discount_amount"), tax))
    return listed
