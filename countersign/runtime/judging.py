"""The one transaction: gather the Facts, judge, append to the ledger, and reserve what was allowed."""

import logging
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from countersign.domain.decision import Case, Decision, State
from countersign.domain.facts import Facts
from countersign.domain.mandate import Call, Grant
from countersign.domain.outcome import Outcome
from countersign.domain.records import Invoice, Order
from countersign.domain.shop import Mode, Shop
from countersign.domain.subjects import Dispute, Plan, SalesInvoice, Subject
from countersign.domain.verdict import Approver, Ruling, Verdict
from countersign.guard.rulebook import ERROR, Rulebook
from countersign.ledger import chain
from countersign.runtime import calls, entries, grants, spending
from countersign.runtime.gather import gather
from countersign.runtime.settling import resend_after
from countersign.runtime.subjects import Wallet, instruction_for, order_key_of
from countersign.shop import decisions, orders, tallies, transfers
from countersign.shop.transfers import Transfer
from countersign.store import threads

log = logging.getLogger(__name__)

# A stranger must not be able to use us to pester a customer, or to send mail in bulk.
ASKS_PER_ORDER_A_WEEK = 2
ASKS_AN_HOUR = 30


@dataclass(frozen=True, slots=True)
class Sitting:
    """The state of things inside one transaction."""

    tx: Connection
    shop: Shop
    record: Subject | None
    checked: bool
    now: datetime
    seal_key: bytes = field(default=b"", repr=False)
    """Without it, no mandate is found."""
    wallet: Wallet = field(default_factory=Wallet)
    altered: bool = False
    """PayPal shows another amount or payee for the purchase than was sent."""

    def grant(self, case: Case) -> Grant | None:
        """Read afresh, with its signature checked."""
        asker = case.asker
        return (
            grants.find(self.tx, self.seal_key, asker.agent, asker.mandate) if asker.mandate and self.seal_key else None
        )


def judge(sitting: Sitting, rulebook: Rulebook, decision: Decision, lifted: Collection[str] = ()) -> Decision:
    grant = None
    try:
        grant = sitting.grant(decision.case)
        facts = _facts(sitting, decision, grant)
        verdict = rulebook.judge(facts, lifted)
    except DBAPIError:
        raise  # The transaction is lost with it, so not even a hold could be written.
    except Exception:
        log.exception("gathering the facts of decision %s failed", decision.id)
        facts, verdict = None, ERROR
    entry = entries.judged(sitting.tx, decision, sitting.record, grant, facts, rulebook, lifted, verdict, sitting.now)
    if agent := decision.case.asker.agent:
        if not decision.entry:
            tallies.count(sitting.tx, agent, tallies.Kind.REQUEST, verdict.ruling.value)
        for rule in rulebook.refusing(verdict.rules):
            tallies.count(sitting.tx, agent, tallies.Kind.REFUSAL, rule)
    return replace(decision, state=_state(sitting, decision, verdict), rules=verdict.rules, entry=entry, at=sitting.now)


def best_way(sitting: Sitting, rulebook: Rulebook, call: Call) -> tuple[Sitting, Decision, Verdict]:
    """An agent's Call, not yet judged, under the mandate with which it would fare best. This writes nothing."""
    identifier, found = calls.decision_id(sitting.seal_key, call), []
    for case, record in calls.ways(sitting.tx, sitting.seal_key, sitting.shop, call, sitting.record, sitting.now):
        way, unjudged = replace(sitting, record=record), Decision(identifier, case, State.REFUSED, (), 0, sitting.now)
        verdict = rulebook.judge(_facts(way, unjudged, way.grant(case)))
        if verdict.ruling is not Ruling.REFUSE:
            return way, unjudged, verdict
        found.append((way, unjudged, verdict))
    return min(found, key=lambda each: (each[0].record is None, len(each[2].rules)))


def approved_rules(db: Connection, held: Decision) -> set[str]:
    """All that the owner has been shown and said yes to for this Proposal, also before it was held anew."""
    lifted = set()
    for entry in chain.of_decision(db, held.id):
        content = entry.content
        if content["kind"] == "decision":
            lifted.update(content["body"]["lifted"])
    return lifted | set(held.rules)


def reserve(sitting: Sitting, decision: Decision) -> Transfer | None:
    """Store the call to PayPal with its key, if the decision allows one."""
    case, record = decision.case, sitting.record
    if decision.state is not State.ALLOWED or record is None:
        return None
    # An agent's key leads to PayPal's, so that even a shop restored from a backup sends the same one.
    key = sha256(decision.id.encode()).hexdigest()[:32] if case.asker.agent else secrets.token_hex(16)
    grant, order_key = sitting.grant(case), order_key_of(sitting.tx, record)
    disputed = orders.get(sitting.tx, order_key) if order_key and isinstance(record, Dispute) else None
    transfer = Transfer(
        key=key,
        action=case.action,
        amount=case.amount,
        payee=entries.payee_of(disputed or record),
        created_at=sitting.now,
        day=sitting.shop.day(sitting.now).isoformat(),
        outcome=Outcome.UNKNOWN,
        decision=decision.id,
        order_key=order_key,
        invoice=record.id if isinstance(record, Invoice) else None,
        subject=record.id if isinstance(record, Dispute | SalesInvoice | Plan) else None,
        instruction=instruction_for(key, case, record, sitting.shop, sitting.wallet),
        due_at=sitting.now + resend_after(case.action, first=True),
        mandate=case.asker.mandate or None,
        cycle=grant.mandate.cycle(sitting.now) if grant and grant.mandate else 0,
    )
    if isinstance(record, Plan) and (approved := transfers.of_decision(sitting.tx, decision.id)):
        # The buyer has approved its order at PayPal, which stands.
        transfer = transfers.reserve_again(sitting.tx, approved, transfer.day, transfer.cycle, transfer.due_at)
    else:
        transfers.reserve(sitting.tx, transfer)
    return spending.count(sitting.tx, transfer, sitting.now)


def _facts(sitting: Sitting, decision: Decision, grant: Grant | None) -> Facts:
    tx, record, now = sitting.tx, sitting.record, sitting.now
    facts = gather(tx, sitting.shop, decision, record, sitting.checked, now)
    if grant is None:
        return facts
    return facts._replace(checkout_altered=sitting.altered, **calls.of_mandate(tx, grant, decision.case, record, now))


def _state(sitting: Sitting, decision: Decision, verdict: Verdict) -> State:
    if verdict.ruling is Ruling.ALLOW:
        return State.ALLOWED
    if verdict.ruling is Ruling.REFUSE:
        return State.REFUSED
    if verdict.waits_for is Approver.PAYER and _may_ask_payer(sitting, decision):
        return State.WAITS_FOR_PAYER
    return State.WAITS_FOR_OWNER


def _may_ask_payer(sitting: Sitting, decision: Decision) -> bool:
    tx, order, now = sitting.tx, sitting.record, sitting.now
    return (
        isinstance(order, Order)
        and bool(order.addresses)
        # Her yes could lead to no refund.
        and order.through_paypal
        and decision.case.knows_payer
        # A hold that has reached the owner stays with her.
        and decision.state is not State.WAITS_FOR_OWNER
        and sitting.shop.mode is Mode.AUTOMATIC
        and not sitting.shop.paused
        and not threads.is_taken_over(tx, decision.mail)
        and decisions.payers_asked(tx, now - timedelta(days=7), order.key) < ASKS_PER_ORDER_A_WEEK
        and decisions.payers_asked(tx, now - timedelta(hours=1)) < ASKS_AN_HOUR
    )
