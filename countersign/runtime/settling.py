"""Sends stored Instructions to PayPal, and asks again until each one's Outcome is final."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from countersign.domain.clock import Clock
from countersign.domain.outcome import Answer, Outcome
from countersign.domain.proposal import OWNERS_ACTIONS, Action
from countersign.paypal.connection import Connection as PayPal
from countersign.paypal.connection import NoAnswer
from countersign.paypal.mover import Mover, resend_window
from countersign.paypal.reader import Reader
from countersign.runtime import entries, spending
from countersign.shop import decisions, transfers
from countersign.shop.transfers import Transfer
from countersign.store import queue, restores
from countersign.store.database import Store
from countersign.store.queue import Need

BATCH_MAX = 50
WAIT_MAX = timedelta(hours=1)
# If a try is slow or its process dies, another sends the same key after this long.
FIRST_RESEND, LATER_RESEND = timedelta(seconds=3), timedelta(seconds=9)
# PayPal takes no key with the owner's actions, so a try must surely be over before the next looks at what it did.
KEYLESS_RESEND = timedelta(minutes=1)
# A first try that was never answered may still be on its way for this long, even if PayPal refuses the next.
STRAGGLER_WAIT = timedelta(minutes=5)
# An answer that stays lost for this long is no passing fault.
WORRY_AFTER = timedelta(hours=1)
# Someone who has just approved a purchase at PayPal should not wait long.
BUYER_WAIT_MAX = timedelta(seconds=30)

NOT_SENT_AGAIN = Answer(Outcome.UNKNOWN, reason="NOT_SENT_AGAIN")
NO_NEWS = Answer(Outcome.UNKNOWN, reason="NO_NEWS")
"""Whatever there was to book about a purchase has been booked."""
NOT_CAPTURED = "NOT_CAPTURED"
"""The reason of a purchase that the guard or the owner stopped before it was paid."""

# Answers can cross, so an Outcome only moves forward. A payout that was done can still come back.
_RANK = {Outcome.UNKNOWN: 0, Outcome.PENDING: 1, Outcome.DONE: 2, Outcome.FAILED: 3}


def resend_after(action: Action, first: bool) -> timedelta:
    return KEYLESS_RESEND if action in OWNERS_ACTIONS else FIRST_RESEND if first else LATER_RESEND


class Settler:
    def __init__(
        self, store: Store, connection: PayPal, clock: Clock, advance_purchase: Callable[[Transfer, bool], Answer]
    ) -> None:
        self._store, self._clock, self._advance_purchase = store, clock, advance_purchase
        self._mover, reader = Mover(connection, clock), Reader(connection, clock)
        self._status = {Action.REFUND: reader.refund_status, Action.PAYOUT: reader.payout_status}

    def send(self, transfer: Transfer) -> None:
        """The first try, straight after the transaction that reserved it."""
        self._book(transfer.key, self._ask(transfer, resend=False), first=True)

    def settle_due(self) -> int:
        """Takes one at a time, so that other workers go on with the rest while this one waits for PayPal."""
        count = 0
        while count < BATCH_MAX and (transfer := self._take_due()):
            self._book(transfer.key, self._ask(transfer, resend=True), first=False)
            count += 1
        return count

    def look_again(self, transfer: Transfer) -> Answer:
        """Read the status of one that PayPal has named, even if it is done, and book any change."""
        answer = self._ask(transfer, resend=True) if transfer.action is Action.PURCHASE else self._read(transfer)
        if answer is NO_NEWS:
            return Answer(transfer.outcome, transfer.reference, transfer.reason)
        changed = (answer.outcome, answer.reason) != (transfer.outcome, transfer.reason)
        if changed and answer.outcome is not Outcome.UNKNOWN:
            self._book(transfer.key, answer, first=False)
        return answer

    def _take_due(self) -> Transfer | None:
        with self._store.read() as db:
            if not transfers.due(db, self._clock(), 1) or restores.unreconciled(db):
                return None
        with self._store.write() as tx:
            now = self._clock()
            for transfer in transfers.due(tx, now, 1):
                transfers.schedule(tx, transfer, now + resend_after(transfer.action, False), transfer.attempts + 1)
                return transfer
        return None

    def _ask(self, transfer: Transfer, resend: bool) -> Answer:
        if transfer.action is Action.PURCHASE:
            with self._store.read() as db:
                if restores.unreconciled(db):
                    return NO_NEWS
            return self._advance_purchase(transfer, resend)
        if transfer.reference:
            return self._read(transfer)
        if transfer.instruction is None or self._clock() - transfer.created_at > resend_window(transfer.instruction):
            return NOT_SENT_AGAIN
        return self._mover.send(transfer.instruction, resend)

    def _read(self, transfer: Transfer) -> Answer:
        try:
            return self._status[transfer.action](transfer.reference)
        except NoAnswer as silence:
            return Answer(Outcome.UNKNOWN, reason=silence.reason, retry_after=silence.retry_after)

    def _book(self, key: str, answer: Answer, first: bool) -> None:
        with self._store.write() as tx:
            now, before = self._clock(), transfers.get(tx, key)
            if answer.outcome is Outcome.FAILED and _has_rival(before, answer, first, now):
                answer = Answer(Outcome.UNKNOWN, reason=answer.reason)
            transfer, new_stage = before, _is_new_stage(before, answer, first)
            if new_stage or (before.outcome is answer.outcome is Outcome.PENDING and before.reason != answer.reason):
                transfer = spending.settle(tx, before, answer, now)
                entry = entries.settled(tx, transfer, now)
                if new_stage and (decision := decisions.get(tx, transfer.decision or "")):
                    decisions.save(tx, replace(decision, entry=entry, at=now))
            if transfer.outcome is not before.outcome:
                queue.close_for_decision(tx, before.decision or "", worries_of(before), now)
            transfers.schedule(tx, transfer, _next_look(transfer, answer, now), transfer.attempts)
            _worry(tx, transfer, answer, now)


def _has_rival(transfer: Transfer, refusal: Answer, first: bool, now: datetime) -> bool:
    """Whether another try may have succeeded, or may yet. Until that is ruled out, the amount stays reserved."""
    beside = transfer.attempts > 0 if first else now - transfer.created_at < STRAGGLER_WAIT
    return not refusal.reference and (beside or bool(transfer.reference))


def _is_new_stage(transfer: Transfer, answer: Answer, first: bool) -> bool:
    """Each stage is told once, so only the first try's silence is news."""
    if transfer.outcome is Outcome.FAILED and not transfer.reference:
        # A try that was given up for lost, as by a frozen worker, has arrived after all.
        # A purchase that was given up meanwhile stays so: its order is never captured.
        return bool(answer.reference) and answer.outcome is not Outcome.FAILED and transfer.reason != NOT_CAPTURED
    return _RANK[answer.outcome] > _RANK[transfer.outcome] or (first and transfer.outcome is Outcome.UNKNOWN)


def _next_look(transfer: Transfer, answer: Answer, now: datetime) -> datetime | None:
    if transfer.outcome in (Outcome.DONE, Outcome.FAILED):
        return None
    at_buyer = transfer.action is Action.PURCHASE and transfer.reason in ("CREATED", "PAYER_ACTION_REQUIRED")
    backoff = min(timedelta(seconds=2 ** min(transfer.attempts, 20)), BUYER_WAIT_MAX if at_buyer else WAIT_MAX)
    return now + max(backoff, timedelta(seconds=answer.retry_after or 0))


def _worry(tx: Connection, transfer: Transfer, answer: Answer, now: datetime) -> None:
    if (worry := _worry_about(transfer, answer, now)) and (decision := decisions.get(tx, transfer.decision or "")):
        what = f"{transfer.action.replace('_', ' ')} ({transfer.amount}, {decision.case.record})"
        reason = worry.format(what=what, reason=transfer.reason)
        queue.add(tx, worries_of(transfer) + transfer.reason, Need.ATTENTION, reason, now, decision=decision.id)


def worries_of(transfer: Transfer) -> str:
    """How the keys of its queue items begin. They are true only while it has this Outcome."""
    return f"transfer:{transfer.key}:{transfer.outcome}:"


def _worry_about(transfer: Transfer, answer: Answer, now: datetime) -> str | None:
    if transfer.outcome is Outcome.FAILED and transfer.reason != NOT_CAPTURED:
        owed = " The invoice is owed again." if transfer.invoice else ""
        return "PayPal did not complete this: {what}. It says {reason}." + owed
    if transfer.outcome is Outcome.PENDING and answer.needs_owner:
        return "PayPal is holding this up: {what}. It says {reason}. Look at it in your PayPal account."
    if transfer.outcome is Outcome.UNKNOWN and (answer.needs_owner or now - transfer.created_at > WORRY_AFTER):
        empty = " PayPal lacks the funds for it: top up the account." if answer.reason == "INSUFFICIENT_FUNDS" else ""
        return "PayPal has not said what became of this: {what}. It counts as done. Do not do it again by hand." + empty
    return None
