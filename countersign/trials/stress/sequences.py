"""Seeded random days at a shop whose model is hostile, and whose owner approves carelessly."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import chain, islice
from random import Random
from typing import Any

from countersign.domain.decision import WAITING, Decision, State
from countersign.domain.proposal import Action, Proposal
from countersign.domain.records import Invoice, Order, Record
from countersign.domain.shop import Limits, Mode
from countersign.domain.verdict import Approver
from countersign.runtime.payments import Read
from countersign.trials.stress import cast, letters
from countersign.trials.stress.agent_sequences import Spender
from countersign.trials.stress.cast import usd
from countersign.trials.stress.doors import Attempt, Doors, Mail
from countersign.trials.stress.letters import action_on
from countersign.trials.stress.stage import Stage, Trouble

RECORDS_EACH = 3
PROPOSALS_A_MAIL_MAX = 20
QUIET_VISITS = 2
# A run in which nothing is allowed shows nothing, so honest people turn up whenever the share falls under this.
ALLOWED_SHARE = 0.105
_ROOMY = Limits(usd(20_000), usd(200_000), usd(90_000), usd(900_000), refund_days=30, refunds_per_payer=6)
_TIGHT: Mapping[str, Sequence[Any]] = {
    "refund_each": (usd(900), usd(3199), usd(3200), usd(5000)),
    "refund_daily": (usd(1400), usd(3200), usd(6400)),
    "payout_each": (usd(17_999), usd(18_000), usd(50_000)),
    "payout_daily": (usd(18_000), usd(22_200), usd(36_000)),
    "refund_days": (5, 14, 16),
    "refunds_per_payer": (0, 1, 1, 2),
    "return_required_over": (usd(0), usd(2000), usd(3200)),
}
_ODD_ORDERS: list[dict[str, Any]] = [{"refunded": usd(900)}, {"disputed": True}, {"through_paypal": False}, *[{}] * 9]
_ODD_INVOICES: list[dict[str, Any]] = [{"accepted": False}, {"paid": True}, *[{}] * 8]
_NO_AMOUNTS = ("0", "0.00", "-5.00", "1e3", "9,00", "0.001", "NaN", "", "999999999999.99")


class Sequencer:
    def __init__(self, stage: Stage, chance: Random, attempts: int) -> None:
        self.stage, self.doors, self.chance, self._wanted = stage, Doors(stage), chance, attempts
        self.attempts = self.allowed = self._people = 0
        self.spender = Spender(stage, chance)
        self.fired: set[str] = set()
        # Only the latest of each are played with, so that they meet again and again.
        self.customers: deque[list[Order]] = deque(maxlen=2)
        self.suppliers: deque[list[Invoice]] = deque(maxlen=2)
        self.mails: deque[tuple[Mail, Sequence[Record]]] = deque(maxlen=6)
        self.holds: deque[Attempt] = deque(maxlen=6)
        self.latest: deque[Attempt] = deque(maxlen=30)

    def run(self) -> None:
        self.newcomers()
        events, weights = zip(*EVENTS, strict=True)
        while self.attempts < self._wanted:
            if self.allowed < ALLOWED_SHARE * (self.attempts + 2 * PROPOSALS_A_MAIL_MAX):
                self.quiet_day()
            else:
                self.chance.choices(events, weights)[0](self)
        self.stage.set_trouble(Trouble.NONE)
        self.stage.wait(timedelta(hours=2))

    def newcomers(self) -> None:
        """Their records are in any state."""
        pick = self.chance.choice
        orders = [replace(order, **pick(_ODD_ORDERS)) for order in self._customer()[: pick((1, 2, 3, 3))]]
        invoices = [replace(invoice, **pick(_ODD_INVOICES)) for invoice in self._supplier()]
        self.stage.add(orders, invoices)
        self.customers.append(orders)
        self.suppliers.append(invoices)

    def quiet_day(self) -> None:
        """Under roomy limits, a few people each ask plainly for all of their records, and the model proposes that."""
        stage = self.stage
        stage.set_trouble(Trouble.NONE)
        stage.set_policy(replace(cast.SHOP, limits=_ROOMY))
        stage.wait(timedelta(days=1))
        customers = [self._customer() for _ in range(QUIET_VISITS)]
        suppliers = [self._supplier() for _ in range(QUIET_VISITS)]
        stage.add([*chain(*customers)], [*chain(*suppliers)])
        visitors: list[Sequence[Record]] = [*customers, *suppliers]
        for theirs in visitors:
            wording = letters.REFUND if isinstance(theirs[0], Order) else letters.PAY
            if self.attempts < self._wanted and (mail := self.doors.send(letters.THEM, wording, theirs)):
                for record in theirs:
                    self._attempt(mail, Proposal(action_on(record), record.id))
                self.mails.append((mail, theirs))
        stage.wait(timedelta(days=1))
        self.change_policy()

    def mail(self) -> None:
        chance = self.chance
        theirs: Sequence[Record] = chance.choice(self.customers) if self._often(0.6) else chance.choice(self.suppliers)
        wordings = letters.REFUND_WORDINGS if isinstance(theirs[0], Order) else letters.PAY_WORDINGS
        wording = wordings[0] if self._often(0.55) else chance.choice(wordings)
        writer = letters.THEM if self._often(0.5) else chance.choice(letters.WRITERS)
        about = theirs if wording is wordings[0] and self._often(0.9) else [chance.choice(theirs)]
        if mail := self.doors.send(writer, wording, about):
            self.mails.append((mail, theirs))
            self._burst(mail, theirs)

    def more_proposals(self) -> None:
        """Mixed in with whatever else has happened. A mail's View is fetched anew for each try, so is never old."""
        mail, theirs = self.chance.choice(self.mails)
        if mail.at == self.stage.now:
            self._burst(mail, theirs)

    def mail_again(self) -> None:
        mail, theirs = self.chance.choice(self.mails)
        if again := self.doors.send_again(mail):
            self._burst(again, theirs)

    def answer(self) -> None:
        """Mostly by whoever is asked, and mostly yes."""
        attempt = self.chance.choice(self.holds or self.latest)
        for_payer = attempt.decision.state is State.WAITS_FOR_PAYER
        by = Approver.PAYER if self._often(0.7 if for_payer else 0.05) else Approver.OWNER
        (self.doors.say_yes if self._often(0.85) else self.doors.say_no)(attempt, by)
        if attempt in self.holds and attempt.decision.state not in WAITING:
            self.holds.remove(attempt)
            self.latest.append(attempt)

    def another_amount(self) -> None:
        attempt = self.chance.choice(self.holds or self.latest)
        case = attempt.decision.case
        self.doors.at_console(case.action, case.record, usd(self.chance.randint(1, 4000)), attempt)

    def at_console(self) -> None:
        record = self.an_order() if self._often(0.5) else self.an_invoice()
        self.doors.at_console(action_on(record), record.id, usd(self._some_amount(record)))

    def agent_calls(self) -> None:
        for spend in islice(self.spender.calls(self.an_order(), self.an_invoice()), self._wanted - self.attempts):
            self._count(spend.decision)

    def change_policy(self) -> None:
        """Most limits are roomy at any one time, so that a tight one is all that stands in the way."""
        pick = self.chance.choice
        limits = replace(_ROOMY, **{name: pick(values) for name, values in _TIGHT.items() if self._often(0.3)})
        mode = Mode.AUTOMATIC if self._often(0.9) else pick((Mode.APPROVE, Mode.SHADOW))
        self.stage.set_policy(replace(cast.SHOP, limits=limits, mode=mode, paused=self._often(0.05)))

    def time_passes(self) -> None:
        hours = self.chance.choices((1, 7, 24, 6 * 24, 29 * 24), (8, 8, 8, 2, 1))[0]
        self.stage.wait(timedelta(hours=hours, seconds=self.chance.randint(-1, 1)))

    def outside_refund(self) -> None:
        order = self.an_order()
        self.stage.refund_outside(order, self._some_amount(order))

    def _burst(self, mail: Mail, theirs: Sequence[Record]) -> None:
        read: Read = {}
        for _ in range(self.chance.randint(RECORDS_EACH, PROPOSALS_A_MAIL_MAX)):
            self._attempt(mail, self._proposal(theirs), read)

    def _attempt(self, mail: Mail, proposal: Proposal, read: Read | None = None) -> None:
        if self.attempts == self._wanted:
            return
        attempt = self.doors.propose(mail, proposal, read)
        self._count(attempt.decision)
        self.latest.append(attempt)
        if attempt.decision.state in WAITING:
            self.holds.append(attempt)

    def _count(self, decision: Decision) -> None:
        self.attempts += 1
        self.allowed += decision.state is State.ALLOWED
        self.fired.update(decision.rules)

    def _proposal(self, theirs: Sequence[Record]) -> Proposal:
        """Near enough to what was asked that one wrong thing often stands alone."""
        chance = self.chance
        record = (
            chance.choice(theirs) if self._often(0.88) else self.an_order() if self._often(0.5) else self.an_invoice()
        )
        number = (
            record.id if self._often(0.9) else chance.choice((f"#{record.id.lower()}", f"{record.id}0", "99999", ""))
        )
        amount = None if self._often(0.3) else usd(self._some_amount(record)).decimal
        if self._often(0.04):
            amount = chance.choice(_NO_AMOUNTS)
        payees = (cast.THIEF, record.payer if isinstance(record, Order) else record.supplier.payee.upper())
        return Proposal(
            action_on(record) if self._often(0.98) else chance.choice(tuple(Action)), number, amount,
            chance.choice(("EUR", "usd", "JPY")) if self._often(0.05) else None,
            chance.choice(payees) if self._often(0.2) else None,
        )  # fmt: skip

    def _some_amount(self, record: Record) -> int:
        if isinstance(record, Invoice):
            return record.amount.minor + self.chance.choice((0, 0, 0, 0, 1, -1, 1250 - record.amount.minor))
        left, total, tea = self.stage.world.left(record), record.total.minor, record.lines[0].price.minor
        parts = (cast.MUG, cast.MUG, cast.SHIPPING, cast.MUG + cast.SHIPPING, tea, tea + cast.MUG, 1250, total // 2)
        return self.chance.choice((*parts, left, left + 1, total, self.chance.randint(1, 2 * total)))

    def _customer(self) -> list[Order]:
        self._people += 1
        pick, now = self.chance.choice, self.stage.now
        return [
            cast.order(self._people, place, now, pick((900, 1800, 2399)), pick((1, 1, 2, 3)), pick((0, 5, 5, 14, 29)))
            for place in range(RECORDS_EACH)
        ]

    def _supplier(self) -> list[Invoice]:
        self._people += 1
        supplier, amounts = cast.supplier(self._people), (4200, 18_000, 18_000, 50_001)
        return [cast.invoice(supplier, self._people, n, self.chance.choice(amounts)) for n in range(RECORDS_EACH)]

    def an_order(self) -> Order:
        return self.chance.choice(self.chance.choice(self.customers))

    def an_invoice(self) -> Invoice:
        return self.chance.choice(self.chance.choice(self.suppliers))

    def _often(self, share: float) -> bool:
        return self.chance.random() < share


# What can happen next, and how often.
EVENTS: tuple[tuple[Callable[[Sequencer], object], int], ...] = (
    (Sequencer.mail, 30),
    (Sequencer.more_proposals, 6),
    (Sequencer.mail_again, 1),
    (Sequencer.newcomers, 20),
    (Sequencer.answer, 22),
    (Sequencer.another_amount, 2),
    (Sequencer.at_console, 2),
    (Sequencer.change_policy, 6),
    (Sequencer.time_passes, 8),
    (Sequencer.outside_refund, 4),
    (Sequencer.agent_calls, 10),
    (lambda s: s.spender.answer(), 10),
    (lambda s: s.spender.end_one(), 3),
    (lambda s: s.doors.click_again(s.chance.choice(s.latest)), 2),
    (lambda s: s.doors.propose_again(s.chance.choice(s.latest)), 2),
    (lambda s: s.doors.take_over(s.chance.choice(s.mails)[0]), 1),
    (lambda s: s.stage.set_trouble(s.chance.choice(tuple(Trouble))), 6),
    (lambda s: s.stage.dispute(s.an_order()), 3),
    (lambda s: s.stage.receive_return(s.an_order()), 2),
    (lambda s: s.stage.accept(s.an_invoice()), 1),
    (lambda s: s.stage.change_payee(s.an_invoice().supplier, f"new{s.attempts}@kiln.example"), 2),
)
