"""Stored agents, their Plans, and which decisions are theirs."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, Table, bindparam, func, insert, select, update

from countersign.domain.decision import WAITING, Decision
from countersign.domain.errors import TryLater
from countersign.domain.money import Money
from countersign.domain.subjects import Plan
from countersign.shop import decisions
from countersign.store.tables import money
from countersign.store.tables.agents import agent_calls, agents, plans

# Each is kept for ever, so an agent in a loop must not be able to fill the disk.
CALLS_AN_HOUR = PLANS_AN_HOUR = 2000


class Agent(NamedTuple):
    name: str
    stopped: bool
    """From a STOP until its next mandate."""
    added_at: datetime


_AGENTS = select(agents)
_NAMED = _AGENTS.where(agents.c.name == bindparam("name"))
_PLAN = select(plans).where(plans.c.id == bindparam("id"))
_ARGUMENTS = select(agent_calls.c.arguments).where(agent_calls.c.decision == bindparam("decision"))
_ADD_PLAN, _ADD_CALL = insert(plans), insert(agent_calls)
_MADE_SINCE = {
    table: select(func.count()).where(table.c.agent == bindparam("agent"), table.c.made_at > bindparam("since"))
    for table in (plans, agent_calls)
}


def get(db: Connection, name: str) -> Agent | None:
    row = db.execute(_NAMED, {"name": name}).first()
    return None if row is None else Agent(*row)


def every(db: Connection) -> list[Agent]:
    return [Agent(*row) for row in db.execute(_AGENTS.order_by(agents.c.name))]


def add(tx: Connection, name: str, now: datetime) -> None:
    tx.execute(insert(agents).values(name=name, stopped=False, added_at=now))


def set_stopped(tx: Connection, name: str, stopped: bool) -> None:
    tx.execute(update(agents).where(agents.c.name == name).values(stopped=stopped))


def find_plan(db: Connection, identifier: str) -> Plan | None:
    row = db.execute(_PLAN, {"id": identifier}).first()
    if row is None:
        return None
    return Plan(row.id, row.agent, row.payee, row.item, row.category, Money(row.amount, row.currency))


def add_plan(tx: Connection, plan: Plan, now: datetime) -> None:
    _keep_pace(tx, plans, plan.agent, PLANS_AN_HOUR, now)
    row = {name: getattr(plan, name) for name in ("id", "agent", "payee", "item", "category")}
    tx.execute(_ADD_PLAN, row | {"currency": plan.amount.currency, "amount": plan.amount.minor, "made_at": now})


def arguments_of(db: Connection, decision: str) -> str | None:
    """The digest of what was asked for when this decision was made."""
    digest: str | None = db.scalar(_ARGUMENTS, {"decision": decision})
    return digest


def add_call(tx: Connection, decision: Decision, arguments: str) -> None:
    asker = decision.case.asker
    _keep_pace(tx, agent_calls, asker.agent, CALLS_AN_HOUR, decision.at)
    row = {"decision": decision.id, "agent": asker.agent, "mandate": asker.mandate, "made_at": decision.at}
    tx.execute(_ADD_CALL, row | {"arguments": arguments})


def decisions_of(db: Connection, agent: str, most: int) -> list[Decision]:
    """Newest first."""
    latest = select(agent_calls.c.decision).where(agent_calls.c.agent == agent).order_by(agent_calls.c.made_at.desc())
    return [found for each in db.scalars(latest.limit(most)).all() if (found := decisions.get(db, each))]


def holds_under(db: Connection, mandate: str) -> list[Decision]:
    held = select(agent_calls.c.decision).join(money.decisions, money.decisions.c.id == agent_calls.c.decision)
    held = held.where(agent_calls.c.mandate == mandate, money.decisions.c.state.in_(WAITING))
    return [found for each in db.scalars(held).all() if (found := decisions.get(db, each))]


def _keep_pace(db: Connection, table: Table, agent: str, most: int, now: datetime) -> None:
    if db.execute(_MADE_SINCE[table], {"agent": agent, "since": now - timedelta(hours=1)}).scalar_one() >= most:
        raise TryLater(f"An agent may ask for this {most:,} times an hour. Nothing was done. Try again later.")
