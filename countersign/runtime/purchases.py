"""Follows a purchase at PayPal: the order is made, the buyer approves it, the guard runs again, and it is captured.

Until its capture has been stored nothing can move, so only until then can a purchase be given up.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from countersign.domain.clock import Clock
from countersign.domain.decision import State
from countersign.domain.outcome import Answer, Instruction, Outcome
from countersign.domain.proposal import Action
from countersign.guard.rulebook import Rulebook
from countersign.ledger import chain
from countersign.paypal import instructions
from countersign.paypal.connection import Connection as PayPal
from countersign.paypal.connection import NoAnswer
from countersign.paypal.instructions import Kind, kind_of, pays_at_once
from countersign.paypal.mover import Mover, resend_window
from countersign.paypal.orders import Checkout
from countersign.paypal.reader import Reader
from countersign.runtime import entries, spending
from countersign.runtime.judging import Sitting, approved_rules, judge, reserve
from countersign.runtime.settling import NO_NEWS, NOT_CAPTURED, NOT_SENT_AGAIN
from countersign.shop import agents, decisions, policy, transfers
from countersign.shop.transfers import Transfer
from countersign.store import queue
from countersign.store.database import Store
from countersign.store.queue import Need

# PayPal gives the buyer this long.
APPROVAL_WINDOW = timedelta(hours=3)
NOT_APPROVED = "NOT_APPROVED_IN_TIME"

_UNCAPTURED = frozenset({"CREATED", "SAVED", "PAYER_ACTION_REQUIRED", "APPROVED"})


def can_give_up(transfer: Transfer) -> bool:
    """Whether it is a purchase that surely has not been paid, and will not be unless we capture it."""
    order = transfer.instruction
    if transfer.action is not Action.PURCHASE or not transfer.under_way or order is None:
        return False
    unpaid = transfer.reason in _UNCAPTURED if transfer.reference else not pays_at_once(order)
    return kind_of(order) is Kind.CREATE_CHECKOUT and unpaid


def give_up(tx: Connection, transfer: Transfer, reason: str, now: datetime) -> None:
    """Frees the reservation of a purchase of which `can_give_up` is true."""
    _record_end(tx, spending.settle(tx, transfer, Answer(Outcome.FAILED, reason=reason), now), now)


class Purchases:
    def __init__(
        self, store: Store, paypal: PayPal, clock: Clock, seal_key: bytes, rulebook: Callable[[], Rulebook]
    ) -> None:
        self._store, self._clock, self._seal_key, self._rulebook = store, clock, seal_key, rulebook
        self._mover, self._reader = Mover(paypal, clock), Reader(paypal, clock)

    def advance(self, transfer: Transfer, resend: bool) -> Answer:
        """Take a purchase as far as it can go now, and return what is left for the Settler to book."""
        if transfer.instruction is None or not transfer.counts:
            return NO_NEWS
        if not transfer.reference:
            return self._create(transfer, transfer.instruction, resend)
        try:
            checkout = self._reader.checkout(transfer.reference)
        except NoAnswer as silence:
            self._give_up_if_late(transfer)
            return Answer(Outcome.UNKNOWN, reason=silence.reason, retry_after=silence.retry_after)
        if checkout and (checkout.capture_id or checkout.answer.outcome is Outcome.FAILED):
            return checkout.answer
        if kind_of(transfer.instruction) is Kind.CAPTURE_CHECKOUT:
            return self._capture(transfer.reference, transfer.instruction)
        if checkout and checkout.approved:
            capture = self._resume(transfer.key, checkout)
            return self._capture(checkout.id, capture) if capture else NO_NEWS
        if self._give_up_if_late(transfer) or checkout is None:
            return NO_NEWS
        if checkout.approval_url != transfer.link:
            self._ask_buyer(transfer.key, checkout.approval_url)
        return replace(checkout.answer, needs_owner=False)

    def _create(self, transfer: Transfer, order: Instruction, resend: bool) -> Answer:
        if self._give_up_if_late(transfer):
            return NO_NEWS
        if self._clock() - transfer.created_at > resend_window(order):
            # PayPal has forgotten the key, so a saved wallet would be charged again.
            return NOT_SENT_AGAIN
        answer = self._mover.send(order, resend)
        return replace(answer, needs_owner=False) if answer.reason in _UNCAPTURED else answer

    def _capture(self, checkout: str, capture: Instruction) -> Answer:
        # Always as a resend: another worker may be at it too, and a refusal is then held against what PayPal shows.
        return replace(self._mover.send(capture, resend=True), reference=checkout)

    def _resume(self, key: str, checkout: Checkout) -> Instruction | None:
        """The buyer has approved. Judge it again, as things stand and without its own reservation."""
        with self._store.write() as tx:
            now, waiting = self._clock(), transfers.get(tx, key)
            before = decisions.get(tx, waiting.decision or "")
            if before is None or not can_give_up(waiting):
                return None
            _close_items(tx, waiting, now)
            released = spending.settle(tx, waiting, Answer(Outcome.FAILED, reason=NOT_CAPTURED), now)
            chain.append(tx, "checkout approved", {"reference": checkout.id}, now, decision=before.id)
            altered = (checkout.amount, checkout.payee) != (waiting.amount, waiting.payee)
            plan = agents.find_plan(tx, before.case.record)
            sitting = Sitting(tx, policy.load(tx), plan, False, now, self._seal_key, altered=altered)
            decision = judge(sitting, self._rulebook(), before, approved_rules(tx, before))
            decisions.save(tx, decision)
            if decision.state is not State.ALLOWED:
                _record_end(tx, released, now)
                return None
            reserve(sitting, decision)
            capture = instructions.capture_checkout(f"{key}-capture", checkout.id)
            transfers.change(tx, key, instruction=capture)
            return capture

    def _give_up_if_late(self, transfer: Transfer) -> bool:
        if self._clock() - transfer.created_at <= APPROVAL_WINDOW or not can_give_up(transfer):
            return False
        with self._store.write() as tx:
            if can_give_up(fresh := transfers.get(tx, transfer.key)):
                give_up(tx, fresh, NOT_APPROVED, self._clock())
        return True

    def _ask_buyer(self, key: str, link: str) -> None:
        with self._store.write() as tx:
            if link and can_give_up(waiting := transfers.get(tx, key)):
                transfers.change(tx, key, link=link)
                reason = f"A purchase of {waiting.amount} from {waiting.payee} waits for you to approve it at {link}"
                queue.add(tx, f"checkout:{key}", Need.ATTENTION, reason, self._clock(), decision=waiting.decision)


def _record_end(tx: Connection, ended: Transfer, now: datetime) -> None:
    transfers.change(tx, ended.key, due_at=None)
    _close_items(tx, ended, now)
    entry = entries.settled(tx, ended, now)
    if decision := decisions.get(tx, ended.decision or ""):
        decisions.save(tx, replace(decision, entry=entry, at=now))


def _close_items(tx: Connection, transfer: Transfer, now: datetime) -> None:
    queue.close(tx, queue.open_for_decision(tx, transfer.decision or ""), now)
