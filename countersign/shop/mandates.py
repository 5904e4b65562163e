"""Stored mandates, drafts of them, and the owner's signing keys.

Nothing here checks a signature. To use a mandate, read it through `runtime.grants`, which does.
"""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, Executable, bindparam, delete, false, func, insert, select

from countersign.domain.mandate import Mandate
from countersign.store.database import put
from countersign.store.tables.agents import mandate_drafts, mandates, owner_keys


class Stored(NamedTuple):
    """A row as it stands, which anyone who can write to the database may have made."""

    id: str
    agent: str
    terms: str
    signer: str
    signature: str
    entry: int
    revoked: bool
    ends_at: datetime
    seal: str


class OwnerKey(NamedTuple):
    public: str
    label: str
    seal: str


_NEWEST = select(mandates).order_by(mandates.c.entry.desc())
_BY_ID = select(mandates).where(mandates.c.id == bindparam("id"))
_OF_AGENT = _NEWEST.where(mandates.c.agent == bindparam("agent"))
_LATEST = _OF_AGENT.limit(bindparam("most"))
_STANDING = _OF_AGENT.where(mandates.c.revoked == false(), mandates.c.ends_at > bindparam("now"))


def get(db: Connection, identifier: str) -> Stored | None:
    return next(iter(_stored(db, _BY_ID, id=identifier)), None)


def latest(db: Connection, agent: str, most: int) -> list[Stored]:
    return _stored(db, _LATEST, agent=agent, most=most)


def standing(db: Connection, agent: str, now: datetime) -> list[Stored]:
    """Neither revoked nor expired, newest first."""
    return _stored(db, _STANDING, agent=agent, now=now)


def unrevoked(db: Connection, *, agent: str = "", signer: str = "") -> list[Stored]:
    """Of one agent, or else signed with one key."""
    whose = mandates.c.agent == agent if agent else mandates.c.signer == signer
    return _stored(db, _NEWEST.where(whose, mandates.c.revoked == false()))


def save(tx: Connection, stored: Stored) -> None:
    put(tx, mandates, **stored._asdict())


def drafts(db: Connection, agent: str) -> list[Mandate]:
    return list(db.scalars(select(mandate_drafts.c.mandate).where(mandate_drafts.c.agent == agent)))


def count_drafts(db: Connection) -> int:
    return db.execute(select(func.count()).select_from(mandate_drafts)).scalar_one()


def draft(db: Connection, identifier: str) -> Mandate | None:
    found: Mandate | None = db.scalar(select(mandate_drafts.c.mandate).where(mandate_drafts.c.id == identifier))
    return found


def add_draft(tx: Connection, mandate: Mandate) -> None:
    tx.execute(insert(mandate_drafts).values(id=mandate.id, agent=mandate.agent, mandate=mandate))


def drop_draft(tx: Connection, identifier: str) -> bool:
    return tx.execute(delete(mandate_drafts).where(mandate_drafts.c.id == identifier)).rowcount > 0


def keys(db: Connection) -> list[OwnerKey]:
    return [OwnerKey(*row) for row in db.execute(select(owner_keys).order_by(owner_keys.c.label))]


def save_key(tx: Connection, key: OwnerKey) -> None:
    put(tx, owner_keys, **key._asdict())


def drop_key(tx: Connection, public: str) -> bool:
    return tx.execute(delete(owner_keys).where(owner_keys.c.public == public)).rowcount > 0


def _stored(db: Connection, query: Executable, **values: object) -> list[Stored]:
    return [Stored(*row) for row in db.execute(query, values)]
