"""Sends Instructions, and finds out what became of them. Only the runtime may import this module."""

from collections.abc import Callable
from datetime import timedelta

from countersign.domain.clock import Clock, system_clock
from countersign.domain.outcome import Answer, Instruction, Outcome
from countersign.paypal.answers import payout_answer, refund_answer
from countersign.paypal.connection import Connection, NoAnswer, Response
from countersign.paypal.disputes import Evidence
from countersign.paypal.instructions import Kind, address_of, kind_of, reminded, subject_of
from countersign.paypal.orders import checkout_answer
from countersign.paypal.reader import Reader
from countersign.paypal.wire import DISPUTES, PAYOUTS, linked_id, making_sense, path

RESEND_DAYS = 29
"""PayPal remembers a payout's key for 30 days and a refund's for 45. Past that, a resend could pay again."""
UPLOAD_SECONDS = 60.0

_REFUSALS = (400, 403, 404, 422)
_KEYLESS = (Kind.ACCEPT_DISPUTE, Kind.REMIND_INVOICE, Kind.CANCEL_INVOICE)


def resend_window(instruction: Instruction) -> timedelta:
    """How long after its first sending an Instruction may be sent again. A new checkout's key lasts six hours."""
    return timedelta(hours=5) if kind_of(instruction) is Kind.CREATE_CHECKOUT else timedelta(days=RESEND_DAYS)


class Mover:
    """Never raises for what PayPal or the network does. FAILED means that no try moved anything."""

    def __init__(self, connection: Connection, clock: Clock = system_clock) -> None:
        self._connection = connection
        self._reader = Reader(connection, clock)

    def send(self, instruction: Instruction, resend: bool) -> Answer:
        """`resend` is true if it may ever have been sent before, as after a crash."""
        kind = kind_of(instruction)
        return _or_unknown(lambda: self._send(kind, instruction, resend))

    def provide_evidence(self, dispute_id: str, evidence: Evidence) -> Answer:
        """Safe to repeat: evidence that has already answered the dispute is not sent again."""
        return _or_unknown(lambda: self._provide(dispute_id, evidence))

    def _send(self, kind: Kind, instruction: Instruction, resend: bool) -> Answer:
        if resend and kind in _KEYLESS and (earlier := self._earlier(kind, instruction)):
            return earlier
        response = self._connection.post(address_of(instruction), instruction.body.encode(), instruction.key)
        if response.ok:
            return self._accepted(kind, instruction, response)
        refusal = _refusal(response)
        if kind is Kind.PAYOUT:
            return self._payout_refused(response, resend) or refusal
        if (resend or "ALREADY" in refusal.reason or "DUPLICATE" in refusal.reason) and (
            earlier := self._earlier(kind, instruction)
        ):
            return earlier
        if refusal.reason == "DUPLICATE_INVOICE_ID" and (resend or kind is Kind.REFUND):
            # PayPal has seen our key, yet does not show what it did with it.
            return Answer(Outcome.UNKNOWN, reason=refusal.reason, needs_owner=True)
        if kind is Kind.CREATE_CHECKOUT and resend and response.status == 403:
            return Answer(Outcome.UNKNOWN, reason=refusal.reason, needs_owner=True)
        return refusal

    def _accepted(self, kind: Kind, instruction: Instruction, response: Response) -> Answer:
        if kind is Kind.REFUND:
            return refund_answer(response.body)
        if kind is Kind.PAYOUT:
            return self._batch(payout_answer(response.body))
        if kind in _KEYLESS:
            return Answer(Outcome.DONE, subject_of(instruction))
        return checkout_answer(response.body)

    def _batch(self, accepted: Answer) -> Answer:
        """A batch that PayPal has is pending, not unknown, even if its item cannot be read just now."""
        try:
            return self._reader.payout_status(accepted.reference)
        except NoAnswer:
            return accepted

    def _payout_refused(self, response: Response, resend: bool) -> Answer | None:
        """PayPal has no look-up by our batch id: its refusal of a duplicate is the only word on an earlier try."""
        duplicates = [d for d in response.details if str(d.get("field")).upper() == "SENDER_BATCH_ID"]
        for duplicate in duplicates:
            if batch := linked_id(duplicate.get("link", []), PAYOUTS):
                return self._batch(Answer(Outcome.PENDING, batch, "PENDING"))
        # Only a fault in the unchanged body shows that an earlier try failed too. Any other refusal may come before
        # PayPal looks at the batch id, and the account may be empty because that try was paid.
        if duplicates or (resend and response.body["name"] != "VALIDATION_ERROR"):
            return Answer(Outcome.UNKNOWN, reason=response.reason, needs_owner=True)
        return None

    def _earlier(self, kind: Kind, instruction: Instruction) -> Answer | None:
        """What an earlier try did, or None if it is certain that it did nothing."""
        subject = subject_of(instruction)
        match kind:
            case Kind.REFUND:
                ours = [refund for refund in self._reader.refunds(subject) if refund.key == instruction.key]
                return self._reader.refund_status(ours[0].reference) if ours else None
            case Kind.CAPTURE_CHECKOUT:
                checkout = self._reader.checkout(subject)
                return checkout.answer if checkout and checkout.capture_id else None
            case Kind.ACCEPT_DISPUTE:
                dispute = self._reader.dispute(subject)
                if dispute and dispute.open and "accept_claim" not in dispute.actions:
                    raise NoAnswer(dispute.status)
                return Answer(Outcome.DONE, subject) if dispute and dispute.buyer_won else None
            case Kind.REMIND_INVOICE:
                invoice = self._reader.invoice(subject)
                return Answer(Outcome.DONE, subject) if invoice and reminded(instruction, invoice) else None
            case Kind.CANCEL_INVOICE:
                invoice = self._reader.invoice(subject)
                return Answer(Outcome.DONE, subject) if invoice and invoice.status == "CANCELLED" else None
        return None

    def _provide(self, dispute_id: str, evidence: Evidence) -> Answer:
        dispute = self._reader.dispute(dispute_id)
        if dispute and evidence.answers(dispute):
            return Answer(Outcome.DONE, dispute_id)
        if not dispute or "provide_evidence" not in dispute.actions:
            return Answer(Outcome.FAILED, dispute_id, dispute.status if dispute else "RESOURCE_NOT_FOUND")
        body, content_type = evidence.multipart()
        target = path(DISPUTES, dispute_id, "provide-evidence")
        response = self._connection.post(target, body, content_type=content_type, wait=UPLOAD_SECONDS)
        return Answer(Outcome.DONE, dispute_id) if response.ok else _refusal(response)


def _refusal(response: Response) -> Answer:
    """Only PayPal's own error is a refusal: a proxy's page may have come after PayPal did the work."""
    if response.status in _REFUSALS and "name" in response.body and "IN_PROGRESS" not in response.reason:
        return Answer(Outcome.FAILED, reason=response.reason)
    raise NoAnswer(response.reason, response.retry_after)


def _or_unknown(attempt: Callable[[], Answer]) -> Answer:
    try:
        with making_sense():
            return attempt()
    except NoAnswer as silence:
        return Answer(Outcome.UNKNOWN, reason=silence.reason, retry_after=silence.retry_after)
