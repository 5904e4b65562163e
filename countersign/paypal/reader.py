"""The calls that only read. Each raises TryLater when PayPal does not answer or makes no sense."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from countersign.domain.clock import Clock, system_clock
from countersign.domain.money import Money
from countersign.domain.outcome import Answer, Outcome, Payment, Refund
from countersign.domain.subjects import Dispute, SalesInvoice
from countersign.paypal import disputes, invoices, orders, transactions, webhooks
from countersign.paypal.answers import capture_outcome, listed_refund, payout_answer, refund_answer
from countersign.paypal.connection import Connection, Forbidden, Json, NoAnswer
from countersign.paypal.orders import Checkout, Sale
from countersign.paypal.transactions import Page
from countersign.paypal.wire import (
    CAPTURES,
    DISPUTES,
    INVOICES,
    ORDERS,
    PAYOUTS,
    REFUNDS,
    body_of,
    found,
    linked_id,
    making_sense,
    moment,
    money,
    path,
    word,
)

FEATURES = {
    "Refunds": "https://uri.paypal.com/services/payments/refund",
    "Payouts": "https://uri.paypal.com/payments/payouts",
    disputes.FEATURE: "https://uri.paypal.com/services/disputes/read-seller",
    "Transaction search": "https://uri.paypal.com/services/reporting/search/read",
    "Invoicing": "https://uri.paypal.com/services/invoicing",
}
"""What the PayPal app must be allowed, and the scope that shows it."""


class Reader:
    def __init__(self, connection: Connection, clock: Clock = system_clock) -> None:
        self._connection = connection
        self._clock = clock

    def missing_features(self) -> tuple[str, ...]:
        """Checks the credentials: raises BadCredentials if PayPal refuses them."""
        scopes = self._connection.sign_in()
        return tuple(name for name, scope in FEATURES.items() if not any(given.startswith(scope) for given in scopes))

    @making_sense()
    def payment(self, capture_id: str) -> Payment | None:
        capture = self._get(CAPTURES, capture_id)
        return None if capture is None else self._payment(capture, self._order_of(capture))

    @making_sense()
    def sale(self, capture_id: str) -> Sale | None:
        """None also for one that this app may not read, which asking again would not change."""
        try:
            capture = self._get(CAPTURES, capture_id)
        except Forbidden:
            return None
        if capture is None:
            return None
        order = self._order_of(capture)
        return orders.sale_of(capture, order, self._payment(capture, order))

    @making_sense()
    def refunds(self, capture_id: str) -> tuple[Refund, ...]:
        """All of them, or TryLater: so a refund that is not here was not made."""
        capture = self._get(CAPTURES, capture_id)
        return () if capture is None else self._refunds(capture, self._order_of(capture))

    @making_sense()
    def refund(self, reference: str) -> tuple[str, Refund] | None:
        """The refund's capture id, and the refund."""
        refund = self._get(REFUNDS, reference)
        return None if refund is None else (word(linked_id(refund["links"], CAPTURES)), listed_refund(refund))

    @making_sense()
    def refund_status(self, reference: str) -> Answer:
        return refund_answer(body_of(self._connection.get(path(REFUNDS, reference))))

    @making_sense()
    def payout_status(self, reference: str) -> Answer:
        return payout_answer(body_of(self._connection.get(path(PAYOUTS, reference))))

    @making_sense()
    def checkout(self, checkout_id: str) -> Checkout | None:
        """None also for one that expired unpaid, which PayPal forgets within hours."""
        order = self._get(ORDERS, checkout_id)
        return None if order is None else orders.checkout_of(order, self._connection.base_url)

    def transactions(self, start: datetime, end: datetime) -> Iterator[Page]:
        return transactions.search(self._connection, start, end, self._clock())

    @making_sense()
    def dispute(self, dispute_id: str) -> Dispute | None:
        dispute = self._get(DISPUTES, dispute_id)
        return None if dispute is None else disputes.dispute_of(dispute)

    def dispute_ids(self, since: datetime | None = None) -> Iterator[str]:
        """Of those changed since then; PayPal lists the last 180 days."""
        with making_sense():
            for summary in disputes.summaries(self._connection, disputes.updated_after(since, self._clock())):
                yield word(summary["dispute_id"])

    @making_sense()
    def invoice(self, invoice_id: str) -> SalesInvoice | None:
        invoice = self._get(INVOICES, invoice_id)
        return None if invoice is None else invoices.invoice_of(invoice)

    def invoices(self, statuses: Sequence[str] = (), number: str = "") -> Iterator[SalesInvoice]:
        return invoices.listed(self._connection, statuses, number)

    def verify_webhook(self, webhook_id: str, headers: Mapping[str, str], raw: bytes) -> bool:
        return webhooks.verified(self._connection, webhook_id, headers, raw)

    def _get(self, collection: str, identifier: str) -> Json | None:
        # Without an id the path would be that of the whole list.
        return found(self._connection.get(path(collection, identifier))) if identifier else None

    def _order_of(self, capture: Json) -> Json:
        """Empty for a payment made through another app, whose order we may not read."""
        checkout_id = orders.checkout_id_of(capture)
        if not checkout_id:
            return {}
        response = self._connection.get(path(ORDERS, checkout_id))
        return {} if response.status in (403, 404) else body_of(response)

    def _payment(self, capture: Json, order: Json) -> Payment:
        capture_id, total = word(capture["id"]), money(capture["amount"])
        if capture["status"] == "REFUNDED":
            refunds, refunded = _listed_refunds(capture_id, order), total
        else:
            refunds = self._refunds(capture, order)
            refunded = sum((r.amount for r in refunds if r.outcome is not Outcome.FAILED), Money(0, total.currency))
        cases = disputes.summaries(self._connection, {"disputed_transaction_id": capture_id})
        disputed = any(case.get("status") != "RESOLVED" for case in cases)
        return Payment(capture_id, total, capture_outcome(capture) is Outcome.DONE, refunded, refunds, disputed)

    def _refunds(self, capture: Json, order: Json) -> tuple[Refund, ...]:
        """A capture says only that something went back. How much is on its order, or failing that in the search."""
        listed = _listed_refunds(capture["id"], order)
        if listed or capture["status"] not in ("PARTIALLY_REFUNDED", "REFUNDED"):
            return listed
        changed = moment(capture["update_time"])
        searched: dict[str, Refund] = {}
        caught_up = False
        for page in self.transactions(moment(capture["create_time"]), max(changed, self._clock())):
            caught_up = page.through >= changed
            for row in page.transactions:
                if row.reference == capture["id"] and (refund := row.refund):
                    searched[row.id] = refund
        if not (searched and caught_up):
            raise NoAnswer("REFUNDS_NOT_LISTED_YET", remedy="It lists a refund up to three hours late.")
        return tuple(searched.values())


def _listed_refunds(capture_id: str, order: Json) -> tuple[Refund, ...]:
    """A refund that does not name its capture is counted, since too much counted pays nothing twice."""
    refunds = orders.unit_of(order, capture_id).get("payments", {}).get("refunds", [])
    return tuple(listed_refund(r) for r in refunds if linked_id(r.get("links", []), CAPTURES) in ("", capture_id))
