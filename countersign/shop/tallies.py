"""Running counts of what each agent has asked for, been refused and spent."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, select

from countersign.domain.verdict import Ruling
from countersign.store import database
from countersign.store.tables.oversight import agent_tallies


class Kind(StrEnum):
    REQUEST = "request"
    REFUSAL = "refusal"
    SPENT = "spent"
    CONTEST = "contest"


@dataclass(frozen=True, slots=True)
class Tally:
    requests: dict[str, int]
    """By the guard's first verdict on each."""
    refusals: dict[str, int]
    """By Rule, commonest first. One refusal may have several."""
    spent: int
    """Minor units, with what is reserved, pending or unknown."""
    contested: int


def count(tx: Connection, agent: str, kind: Kind, name: str = "", more: int = 1) -> None:
    database.add_to(tx, agent_tallies, "number", agent=agent, kind=kind, name=name, number=more)


def of_agent(db: Connection, agent: str) -> Tally:
    found: dict[str, dict[str, int]] = {kind: {} for kind in Kind}
    theirs = select(agent_tallies).where(agent_tallies.c.agent == agent)
    for row in db.execute(theirs.order_by(agent_tallies.c.number.desc(), agent_tallies.c.name)):
        found[row.kind][row.name] = row.number
    requests = {ruling.value: found[Kind.REQUEST].get(ruling.value, 0) for ruling in Ruling}
    return Tally(requests, found[Kind.REFUSAL], found[Kind.SPENT].get("", 0), found[Kind.CONTEST].get("", 0))
