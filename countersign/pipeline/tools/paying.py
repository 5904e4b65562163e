"""An agent plans, pays, and reads its receipts."""

from countersign.client.operations import (
    CheckAhead,
    GetReceipt,
    ListReceipts,
    PlanPurchase,
    Spending,
    VerifyReceipt,
)
from countersign.client.results import Forecast, Planned, Receipt, Receipts, Verified
from countersign.domain.decision import Decision, State
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Call
from countersign.domain.proposal import Action, Proposal
from countersign.domain.verdict import Verdict
from countersign.evidence import receipts, verifier
from countersign.ledger import keys
from countersign.pipeline.agents import spending
from countersign.pipeline.desk import Desk
from countersign.pipeline.letters.telling import tell_news
from countersign.pipeline.tools import serves
from countersign.pipeline.tools.authority import active_mandates
from countersign.replies.alerts import describe
from countersign.replies.news import standing
from countersign.runtime.purchases import can_give_up
from countersign.shop import agents, decisions, transfers


def spend(desk: Desk, call: Call) -> Receipt:
    """Judge the Call once, move the money if that is allowed, and tell the owner of a hold."""
    decision = desk.runtime.propose_as_agent(call)
    tell_news(desk)
    return receipt_of(desk, decision)


def receipt_of(desk: Desk, decision: Decision) -> Receipt:
    with desk.store.read() as db:
        transfer = transfers.of_decision(db, decision.id)
    case, link = decision.case, transfer.link if transfer and can_give_up(transfer) else ""
    summary = standing(decision, desk.runtime.rulebook)
    if link:
        summary = f"The guard allows it to {describe(decision)}. Nothing is paid until the owner approves it at PayPal."
    elif decision.state is State.WAITS_FOR_OWNER:
        summary = f"The request to {describe(decision)} waits for the shop's owner. Do not ask again under another key."
    return Receipt(
        **dict(spending.explained(Verdict(decision.ruling, decision.rules))),
        id=decision.id,
        action=case.action,
        record=case.record,
        amount=case.amount.decimal,
        currency=case.amount.currency,
        mandate_id=case.asker.mandate or None,
        state=decision.state,
        outcome=decision.outcome if decision.state is State.ALLOWED else None,
        summary=summary,
        approval_url=link or None,
    )


@serves(*spending.SPENDING.values())
def pay(desk: Desk, agent: str, asked: Spending) -> Receipt:
    with desk.store.read() as db:
        call = spending.call_of(db, agent, asked)
    return spend(desk, call)


@serves(PlanPurchase)
def plan_purchase(desk: Desk, agent: str, asked: PlanPurchase) -> Planned:
    with desk.store.write() as tx:
        plan = spending.new_plan(tx, agent, asked, active_mandates(desk, tx, agent))
        agents.add_plan(tx, plan, desk.clock())
    ahead = spending.forecast(desk, Call(agent, "", Proposal(Action.PURCHASE, plan.id)))
    return Planned(plan_id=plan.id, **dict(ahead))


@serves(CheckAhead)
def check_ahead(desk: Desk, agent: str, asked: CheckAhead) -> Forecast:
    return spending.check_ahead(desk, agent, asked.tool, asked.arguments)


@serves(GetReceipt)
def get_receipt(desk: Desk, agent: str, asked: GetReceipt) -> Receipt:
    decision = desk.runtime.follow(_own(desk, agent, asked.receipt_id))
    tell_news(desk)
    bundle = receipts.receipt(desk.home, desk.store, decision.id) if asked.signed else None
    return receipt_of(desk, decision).model_copy(update={"bundle": bundle})


@serves(ListReceipts)
def list_receipts(desk: Desk, agent: str, asked: ListReceipts) -> Receipts:
    with desk.store.read() as db:
        found = agents.decisions_of(db, agent, asked.most)
    return Receipts(receipts=[receipt_of(desk, decision) for decision in found])


@serves(VerifyReceipt)
def verify_receipt(desk: Desk, agent: str, asked: VerifyReceipt) -> Verified:
    bundle = receipts.receipt(desk.home, desk.store, _own(desk, agent, asked.receipt_id).id)
    with desk.store.read() as db:
        shops_key = keys.signer(desk.home, db).public
    try:
        return Verified(holds=True, lines=verifier.check(bundle, [shops_key]))
    except verifier.Invalid as error:
        return Verified(holds=False, lines=[str(error)])


def _own(desk: Desk, agent: str, identifier: str) -> Decision:
    with desk.store.read() as db:
        decision = decisions.get(db, identifier)
    if decision is None or decision.case.asker.agent != agent:
        raise CountersignError(f"You have no receipt {identifier[:40]!r}. `list_receipts` gives their ids.")
    return decision
