"""The owner adds an agent and gives it a token. That is no authority yet."""

import re

from sqlalchemy import Connection

from countersign.domain.errors import CountersignError
from countersign.domain.text import one_line
from countersign.ledger import chain
from countersign.pipeline.agents.office import Office
from countersign.pipeline.setup import api_tokens
from countersign.pipeline.setup.api_tokens import Scope
from countersign.shop import agents
from countersign.shop.agents import Agent

_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,39}")


def issue_token(office: Office, name: str, via: str, new: bool) -> str:
    """Adds an agent, which has no authority yet, or replaces its token. The token is never shown again."""
    if not _NAME.fullmatch(name):
        raise CountersignError(f"{name[:50]!r} cannot name an agent. Use up to 40 small letters, digits, ., - and _.")
    with office.store.write() as tx:
        now = office.clock()
        if not new:
            known_agent(tx, name)
        elif agents.get(tx, name):
            raise CountersignError(f"There is an agent {name} already. For a new token, run `countersign agent token`.")
        else:
            agents.add(tx, name, now)
            chain.append(tx, "agent added", {"agent": name, "via": via}, now)
        for old in api_tokens.every(tx):
            if (old.scope, old.name) == (Scope.AGENT, name):
                api_tokens.revoke(tx, old.id, via, now)
        return api_tokens.make(tx, name, Scope.AGENT, via, now)[1]


def known_agent(db: Connection, name: str) -> Agent:
    if agent := agents.get(db, one_line(name)):
        return agent
    raise CountersignError(f"There is no agent {name[:50]!r}. Add it with `countersign agent add`.")


def refuse_if_stopped(db: Connection, name: str) -> None:
    if known_agent(db, name).stopped:
        raise CountersignError("The owner has stopped you. Only a mandate that she makes herself ends that.")
