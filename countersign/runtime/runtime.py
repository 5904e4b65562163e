"""The one way to PayPal. Every door brings its Proposals and Approvals here."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from countersign.domain.clock import Clock
from countersign.domain.decision import WAITING, Case, Decision, State
from countersign.domain.email import Standing
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Call
from countersign.domain.money import Money
from countersign.domain.proposal import OWNERS_ACTIONS, Action, Proposal
from countersign.domain.records import Order, number_key
from countersign.domain.shop import Mode
from countersign.domain.subjects import Plan
from countersign.domain.verdict import Approver
from countersign.guard.rulebook import Rulebook
from countersign.guard.rules import RULEBOOK
from countersign.paypal.connection import Connection as PayPal
from countersign.paypal.reader import Reader
from countersign.runtime import calls, entries
from countersign.runtime.cases import Words, mails_case, owners_case, payers_case
from countersign.runtime.copies import keep, read_afresh
from countersign.runtime.judging import Sitting, approved_rules, best_way, judge, reserve
from countersign.runtime.payments import Payments, Read
from countersign.runtime.purchases import Purchases
from countersign.runtime.settling import Settler
from countersign.runtime.subjects import Wallet, find_subject
from countersign.shop import agents, decisions, policy, transfers
from countersign.shop.transfers import Transfer
from countersign.store import queue, restores
from countersign.store.database import Store

Step = Callable[[Sitting], tuple[Decision, Transfer | None]]


class Stale(CountersignError):
    """An answer to a hold that is no longer as it was shown."""

    def __init__(self) -> None:
        super().__init__("This request has already been answered, or has changed. Nothing was done.")


class Runtime:
    def __init__(
        self,
        store: Store,
        paypal: PayPal,
        clock: Clock,
        simulated: bool,
        seal_key: bytes,
        wallet: Wallet,
        rulebook: Rulebook = RULEBOOK,
    ) -> None:
        self._store, self._clock, self._seal_key, self.wallet = store, clock, seal_key, wallet
        self._reader = Reader(paypal, clock)
        self._payments = Payments(store, self._reader, simulated)
        self.rulebook = rulebook
        purchases = Purchases(store, paypal, clock, seal_key, lambda: self.rulebook)
        self.settler = Settler(store, paypal, clock, purchases.advance)

    def propose(self, proposal: Proposal, words: Words, place: int, last_try: bool, read: Read) -> Decision:
        """Judge a mail's nth Proposal, once. Raises TryLater if PayPal cannot be read, unless this is the last try.

        A Draft's Proposals share `read`, so that a model cannot make us ask about one payment twenty times.
        """

        def step(sitting: Sitting) -> tuple[Decision, Transfer | None]:
            if made := decisions.at_place(sitting.tx, words.mail, place):
                return made, None
            case = mails_case(sitting.tx, proposal, sitting.record, sitting.shop, words, sitting.now)
            return self._open(sitting, case, words.mail, place)

        by_owner = words.sender.standing is Standing.OWNER
        return self._run(proposal.action, proposal.record, step, not last_try, by_owner, read)

    def propose_as_owner(self, proposal: Proposal, instead_of: Decision | None = None, via: str = "") -> Decision:
        """The owner's own Proposal, perhaps another amount in place of a hold whose reasons she has seen."""

        def step(sitting: Sitting) -> tuple[Decision, Transfer | None]:
            case = owners_case(proposal, sitting.record, sitting.shop)
            if instead_of is None:
                return self._open(sitting, case, None, None)
            return self._replace(sitting, instead_of, Approver.OWNER, via, case)

        return self._run(proposal.action, proposal.record, step, insist=True)

    def propose_as_payer(self, amount: Money, instead_of: Decision, via: str) -> Decision:
        """Asked about one amount, the payer wants another. It is judged like any plain request of hers."""

        def step(sitting: Sitting) -> tuple[Decision, Transfer | None]:
            if not isinstance(sitting.record, Order):
                raise Stale
            case = payers_case(instead_of.case, sitting.record, amount)
            return self._replace(sitting, instead_of, Approver.PAYER, via, case)

        return self._run(instead_of.case.action, instead_of.case.record, step, insist=False)

    def propose_as_agent(self, call: Call) -> Decision:
        """Judge an agent's Call under its mandate, once: a repeat gets the first decision, as that stands now."""

        def step(sitting: Sitting) -> tuple[Decision, Transfer | None]:
            if made := calls.earlier(sitting.tx, self._seal_key, call):
                return made, None
            sitting, unjudged, _ = best_way(sitting, self.rulebook, call)
            agents.add_call(sitting.tx, unjudged, calls.arguments(self._seal_key, call))
            if isinstance(sitting.record, Plan) and not call.proposal.record:
                agents.add_plan(sitting.tx, sitting.record, sitting.now)
            return self._judge_first(sitting, unjudged, None)

        with self._store.read() as db:
            made, action = calls.earlier(db, self._seal_key, call), call.proposal.action
            asks_paypal = made is None and action is Action.REFUND
            # Or PayPal's delays and outages would tell an agent which orders there are.
            blind = asks_paypal and not calls.may_refund(db, self._seal_key, call, self._clock())
        read: Read = {number_key(call.proposal.record): None} if blind else {}
        return self.follow(made or self._run(action, call.proposal.record, step, insist=True, read=read))

    def follow(self, decision: Decision) -> Decision:
        """Take a purchase that is under way as far as it can go now, without waiting for the daemon."""
        with self._store.read() as db:
            transfer = transfers.of_decision(db, decision.id)
        if not (transfer and transfer.action is Action.PURCHASE and transfer.under_way and transfer.reference):
            return decision
        self.settler.look_again(transfer)
        with self._store.read() as db:
            return decisions.get(db, decision.id) or decision

    def approve(self, shown: Decision, by: Approver, via: str) -> Decision:
        """Run the guard again on fresh Facts: without the holds that the owner saw, or with the payer as the Asker."""

        def step(sitting: Sitting) -> tuple[Decision, Transfer | None]:
            held = record_answer(sitting, shown, by, "yes", via)
            if by is Approver.PAYER and isinstance(sitting.record, Order):
                decision = judge(sitting, self.rulebook, replace(held, case=payers_case(held.case, sitting.record)))
            else:
                decision = judge(sitting, self.rulebook, held, approved_rules(sitting.tx, held))
            decisions.save(sitting.tx, decision)
            return decision, reserve(sitting, decision)

        # The payer cannot be told to press again later, so her yes stands and the owner gets the hold.
        return self._run(shown.case.action, shown.case.record, step, insist=by is Approver.OWNER)

    def decline(self, shown: Decision, by: Approver, via: str, tell: bool = True) -> Decision:
        return self._end_wait(shown, by, "no", via, State.DECLINED, tell)

    def pass_to_payer(self, shown: Decision, via: str) -> Decision:
        """The owner wants the payer's countersign before she decides."""
        return self._end_wait(shown, Approver.OWNER, "ask the payer", via, State.WAITS_FOR_PAYER)

    def pass_to_owner(self, shown: Decision, why: str) -> Decision:
        """The payer has given no answer that can be acted on."""
        return self._end_wait(shown, Approver.PAYER, "nothing", why, State.WAITS_FOR_OWNER)

    def _end_wait(
        self, shown: Decision, by: Approver, said: str, via: str, state: State, tell: bool = True
    ) -> Decision:
        with self._store.write() as tx:
            sitting = Sitting(tx, policy.load(tx), None, False, self._clock())
            decision = replace(record_answer(sitting, shown, by, said, via), state=state)
            decisions.save(tx, decision)
            if not tell:
                decisions.mark_told(tx, [decision])
        return decision

    def _replace(
        self, sitting: Sitting, shown: Decision, by: Approver, via: str, case: Case
    ) -> tuple[Decision, Transfer | None]:
        held = record_answer(sitting, shown, by, "another amount", via)
        decisions.save(sitting.tx, replace(held, state=State.REPLACED))
        case = replace(case, in_view=held.case.in_view, language=held.case.language)
        decision, transfer = self._open(sitting, case, held.mail, None, held.rules if by is Approver.OWNER else ())
        if decision.state is State.REFUSED:
            # Undoes the transaction, so that a slip of the finger does not cost her the hold.
            raise CountersignError(" ".join([*self.rulebook.explain(decision.rules), "Try another amount."]))
        return decision, transfer

    def _open(
        self, sitting: Sitting, case: Case, mail: int | None, place: int | None, lifted: tuple[str, ...] = ()
    ) -> tuple[Decision, Transfer | None]:
        unjudged = Decision(secrets.token_hex(16), case, State.REFUSED, (), 0, sitting.now, mail)
        return self._judge_first(sitting, unjudged, place, lifted)

    def _judge_first(
        self, sitting: Sitting, unjudged: Decision, place: int | None, lifted: tuple[str, ...] = ()
    ) -> tuple[Decision, Transfer | None]:
        decision = judge(sitting, self.rulebook, unjudged, lifted)
        decisions.add(sitting.tx, decision, place, sitting.record.key if isinstance(sitting.record, Order) else None)
        return decision, reserve(sitting, decision)

    def _run(
        self, action: Action, number: str, step: Step, insist: bool, for_owner: bool = True, read: Read | None = None
    ) -> Decision:
        """Read PayPal; then one transaction; and only after it has committed, the call that moves money."""
        read, key = {} if read is None else read, number_key(number)
        if action is Action.REFUND and key not in read:
            read[key] = self._payments.read(number, insist)
        seen = read[key] if action is Action.REFUND else None
        # Nobody else can make us look up a dispute or an invoice.
        looks_up = action in OWNERS_ACTIONS and for_owner
        fresh = read_afresh(self._store, self._reader, action, number, insist) if looks_up else None
        with self._store.write() as tx:
            restores.require_reconciled(tx)
            now, shop = self._clock(), policy.load(tx)
            record = find_subject(tx, action, keep(tx, shop, fresh, now) if fresh else number)
            if isinstance(record, Order):
                record = self._payments.brought_up_to_date(tx, shop, record, seen, now)
            checked = isinstance(record, Order) and seen is not None and seen.capture_id == record.capture_id
            decision, transfer = step(Sitting(tx, shop, record, checked, now, self._seal_key, self.wallet))
        if transfer is None:
            return decision
        # A call to PayPal takes time, and changes what it shows.
        read.clear()
        self.settler.send(transfer)
        with self._store.read() as db:
            return decisions.get(db, decision.id) or decision


def record_answer(sitting: Sitting, shown: Decision, by: Approver, said: str, via: str) -> Decision:
    """Record a person's answer, if the hold is still the very one that they were shown. So it counts once."""
    held = decisions.get(sitting.tx, shown.id)
    theirs = WAITING if by is Approver.OWNER else (State.WAITS_FOR_PAYER,)
    if held is None or held.entry != shown.entry or held.state not in theirs:
        raise Stale
    if sitting.shop.mode is Mode.SHADOW and said not in ("no", "nothing"):
        raise CountersignError("The shop is in shadow mode, where nothing moves. Change the mode first.")
    unpayable = isinstance(sitting.record, Order) and not sitting.record.capture_id
    if unpayable and by is Approver.OWNER and said != "no":
        raise CountersignError(
            f"No PayPal payment is known for order {held.case.record}, so nothing can be sent. "
            "Import that month's PayPal activity, or refund it where it was paid and decline this."
        )
    queue.close(sitting.tx, queue.open_for_decision(sitting.tx, held.id), sitting.now)
    return replace(held, entry=entries.answered(sitting.tx, held, by.value, said, via, sitting.now), at=sitting.now)
