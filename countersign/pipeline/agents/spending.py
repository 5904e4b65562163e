"""What an agent's request comes to, and what the guard would say to it. `runtime.propose_as_agent` carries it out."""

import secrets
from collections.abc import Sequence

from sqlalchemy import Connection

from countersign.client.operations import PayInvoice, PlanPurchase, Purchase, RefundOrder, Spending
from countersign.client.results import Forecast
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Call, Mandate
from countersign.domain.money import Money
from countersign.domain.proposal import Action, Proposal
from countersign.domain.subjects import Plan
from countersign.domain.verdict import Verdict
from countersign.guard.rules import RULEBOOK
from countersign.pipeline.agents.office import Office
from countersign.pipeline.setup import api_tokens
from countersign.pipeline.setup.api_tokens import Scope
from countersign.pipeline.setup.simulating import supposed_record
from countersign.runtime import calls
from countersign.runtime.judging import Sitting, best_way
from countersign.shop import policy, spelling

SPENDING: dict[str, type[Spending]] = {each.tool_name(): each for each in (PayInvoice, RefundOrder, Purchase)}


def agent_with(office: Office, secret: str) -> str:
    with office.store.read() as db:
        token = api_tokens.with_secret(db, secret)
    if token is None or token.scope is not Scope.AGENT:
        raise CountersignError("This token belongs to no agent. The owner gets one with `countersign agent add NAME`.")
    return token.name


def call_of(db: Connection, agent: str, asked: Spending) -> Call:
    """Spelt one way, so that a repeat with 12.5 in place of 12.50 is the same Call."""
    currency = (asked.currency or policy.load(db).currency).upper()
    amount = None if asked.amount is None else Money.parse(asked.amount, currency).decimal
    if isinstance(asked, RefundOrder):
        return Call(agent, asked.key, Proposal(Action.REFUND, asked.order_id, amount, currency), asked.mandate_id)
    if isinstance(asked, PayInvoice):
        proposal = Proposal(Action.PAYOUT, asked.invoice_id, amount, currency, asked.payee and _spelt(asked.payee))
        return Call(agent, asked.key, proposal, asked.mandate_id)
    if not isinstance(asked, Purchase) or not (asked.plan_id or (asked.payee and amount and asked.item)):
        raise CountersignError("A purchase needs a plan_id, or else a payee, an amount and an item. Nothing was done.")
    proposal = Proposal(Action.PURCHASE, asked.plan_id, amount, currency, asked.payee and _spelt(asked.payee))
    return Call(agent, asked.key, proposal, asked.mandate_id, asked.item, asked.category.casefold())


def new_plan(db: Connection, agent: str, asked: PlanPurchase, held: Sequence[Mandate]) -> Plan:
    """Store it with `agents.add_plan`. A Call whose record is its id then buys it, at that price or less."""
    payee = calls.address_of(db, _spelt(asked.payee), {payee for mandate in held for payee in mandate.payees})
    price = Money.parse(asked.amount, policy.load(db).currency)
    return Plan(calls.plan_id(secrets.token_hex(6)), agent, payee, asked.item, asked.category.casefold(), price)


def forecast(office: Office, call: Call) -> Forecast:
    """As the records stand: nothing is written and PayPal is not asked. A repeat would get its first verdict."""
    with office.store.read() as db:
        if made := calls.earlier(db, office.links_key, call):
            return explained(Verdict(made.ruling, made.rules))
        record = supposed_record(db, call.proposal)
        sitting = Sitting(db, policy.load(db), record, True, office.clock(), office.links_key)
        return explained(best_way(sitting, RULEBOOK, call)[2])


def check_ahead(office: Office, agent: str, tool: str, arguments: object) -> Forecast:
    with office.store.read() as db:
        call = call_of(db, agent, SPENDING[tool].read(arguments))
    return forecast(office, call)


def explained(verdict: Verdict) -> Forecast:
    return Forecast(verdict=verdict.ruling, rules=list(verdict.rules), reasons=RULEBOOK.explain(verdict.rules))


def _spelt(payee: str) -> str:
    """A supplier's id stays an id here: only a mandate that covers the supplier turns it into an address."""
    return spelling.address(payee) if "@" in payee else payee.lower()
