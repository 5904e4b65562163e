"""Preferences kept for an agent. They steer what it chooses; the guard never reads them."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from countersign.domain.errors import CountersignError, TryLater
from countersign.domain.text import one_line
from countersign.ledger import chain
from countersign.ledger.chain import Personal
from countersign.pipeline.agents.enlisting import known_agent
from countersign.pipeline.agents.office import Office
from countersign.shop import policy
from countersign.store import marks
from countersign.store.database import put
from countersign.store.tables.oversight import agent_preferences as table

PREFERENCES_MAX = 100
# Each change is kept for ever, so an agent in a loop must not be able to fill the disk.
CHANGES_A_DAY = 500


class Preference(NamedTuple):
    name: str
    value: str
    owners: bool
    """The owner set it, so the agent cannot change it."""
    changed_at: datetime


def of_agent(db: Connection, agent: str) -> list[Preference]:
    theirs = select(*table.c[Preference._fields]).where(table.c.agent == agent).order_by(table.c.name)
    return [Preference(*row) for row in db.execute(theirs)]


def remember(office: Office, agent: str, name: str, value: str, via: str, by_owner: bool = True) -> None:
    """An empty value forgets it."""
    name, value = one_line(name, 320).casefold(), one_line(value, 320)
    if not name:
        raise CountersignError("A preference needs a name, such as avoid. Give it one.")
    with office.store.write() as tx:
        now, shop, agent = office.clock(), policy.load(tx), known_agent(tx, agent).name
        kept = {each.name: each for each in of_agent(tx, agent)}
        old = kept.get(name)
        if old and old.owners and not by_owner:
            raise CountersignError(f"The owner has set {name[:60]!r} herself. Ask her to change it.")
        if (old.value, old.owners) == (value, by_owner) if old else not value:
            return
        if not old and len(kept) >= PREFERENCES_MAX:
            raise CountersignError(f"An agent can have {PREFERENCES_MAX} preferences. Forget one first.")
        if not (by_owner or marks.count_within(tx, f"preferences of {agent}", shop.day(now), CHANGES_A_DAY)):
            raise TryLater(f"An agent may change its preferences {CHANGES_A_DAY} times a day. Try again tomorrow.")
        if value:
            put(tx, table, agent=agent, name=name, value=value, owners=by_owner, changed_at=now)
        else:
            tx.execute(delete(table).where(table.c.agent == agent, table.c.name == name))
        personal = {"name": Personal(shop.owner, name), "value": Personal(shop.owner, value)}
        chain.append(tx, "agent preference", {"agent": agent, "kept": bool(value), "via": via}, now, personal=personal)
