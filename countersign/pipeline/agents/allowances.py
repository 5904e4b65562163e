"""An agent's mandates as they stand, with what is left of each. The agent and the owner are shown the same."""

from datetime import datetime

from sqlalchemy import Connection

from countersign.client.results import Allowance, BudgetLeft, MandateNow, Mandates
from countersign.domain.mandate import Grant, Mandate
from countersign.domain.money import Money
from countersign.pipeline.agents.enlisting import known_agent
from countersign.pipeline.agents.office import Office
from countersign.runtime import grants, spending
from countersign.shop import mandates

ENDED_SHOWN = 20


def of_agent(office: Office, db: Connection, agent: str) -> Mandates:
    now = office.clock()
    return Mandates(
        agent=agent,
        stopped=known_agent(db, agent).stopped,
        mandates=[of_grant(db, each, now) for each in grants.of_agent(db, office.links_key, agent, now, ENDED_SHOWN)],
        drafts=[draft.id for draft in mandates.drafts(db, agent)],
    )


def of_grant(db: Connection, grant: Grant, now: datetime) -> MandateNow:
    terms = allowance(db, grant.mandate, now) if grant.mandate else None
    return MandateNow(id=grant.id, agent=grant.agent, status=grant.status(now), terms=terms)


def allowance(db: Connection, mandate: Mandate, now: datetime) -> Allowance:
    spend = spending.of_mandate(db, mandate.id)
    spent, budget, now = Money(spend.total, mandate.currency), None, max(now, mandate.starts)
    if mandate.budget:
        period, amount = mandate.budget.period, mandate.budget.amount
        left = amount - Money(spend.in_cycle(mandate.cycle(now)), mandate.currency)
        budget = BudgetLeft(period=period, amount=amount.decimal, left=left.decimal, renews=mandate.renews(now))
    return Allowance(
        actions=list(mandate.actions),
        currency=mandate.currency,
        each=mandate.each.decimal,
        total=mandate.total.decimal,
        spent=spent.decimal,
        left=(mandate.total - spent).decimal,
        budget=budget,
        payees=list(mandate.payees),
        categories=list(mandate.categories),
        starts=mandate.starts,
        ends=mandate.ends,
        purpose=mandate.purpose,
    )
