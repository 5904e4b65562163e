"""What is signed of a mandate, and the check that every use of one goes through.

The signature says that the owner agreed to the terms. The seal, made with a key that is not in the database, says that
this shop accepted that signer for them, and whether they have been revoked since. So no row can be planted or edited.
"""

import hmac
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection

from countersign.domain.mandate import Grant, Mandate
from countersign.ledger.chain import canonical
from countersign.ledger.keys import signed_by, statement
from countersign.shop import mandates
from countersign.shop.mandates import Stored

_JSON = TypeAdapter(Mandate)


def public_terms(mandate: Mandate) -> dict[str, Any]:
    """As the ledger holds them: whatever could name a person is there only as a salted hash."""
    return {
        "id": mandate.id,
        "agent": mandate.agent,
        "actions": [action.value for action in mandate.actions],
        "currency": mandate.currency,
        "each": mandate.each.minor,
        "total": mandate.total.minor,
        "period": mandate.budget.period.value if mandate.budget else None,
        "budget": mandate.budget.amount.minor if mandate.budget else 0,
        "starts": mandate.starts.astimezone(UTC).isoformat(),
        "ends": mandate.ends.astimezone(UTC).isoformat(),
        "timezone": mandate.timezone,
        "private": _digest([mandate.salt, mandate.payees, mandate.categories, mandate.purpose]),
    }


def to_sign(mandate: Mandate) -> bytes:
    """The bytes that the shop's key, or the owner's own, signs with Ed25519."""
    return statement("mandate", _digest(public_terms(mandate)))


def seal(key: bytes, what: str, *values: object) -> str:
    return hmac.digest(key, statement(what, *map(repr, values)), "sha256").hex()


def as_text(mandate: Mandate) -> str:
    return _JSON.dump_json(mandate).decode()


def keep(tx: Connection, key: bytes, mandate: Mandate, signer: str, signature: str, entry: int) -> None:
    stored = Stored(mandate.id, mandate.agent, as_text(mandate), signer, signature, entry, False, mandate.ends, "")
    mandates.save(tx, stored._replace(seal=_seal_of(key, stored)))


def mark_revoked(tx: Connection, key: bytes, stored: Stored) -> None:
    """A forged row is not sealed by being revoked."""
    revoked = stored._replace(revoked=True)
    mandates.save(tx, revoked._replace(seal=_seal_of(key, revoked) if checked(key, stored).mandate else ""))


@lru_cache(maxsize=256)
def checked(key: bytes, stored: Stored) -> Grant:
    """Remembered by the row's whole content, so a row that has changed is checked anew."""
    if hmac.compare_digest(str(stored.seal).encode(errors="replace"), _seal_of(key, stored).encode()):
        mandate = _JSON.validate_json(stored.terms)
        if signed_by(stored.signer, to_sign(mandate), stored.signature):
            return Grant(stored.id, stored.agent, mandate, stored.revoked, stored.signer, stored.entry)
    return Grant(stored.id, stored.agent, None)


def find(db: Connection, key: bytes, agent: str, identifier: str) -> Grant | None:
    """None also for another agent's."""
    stored = mandates.get(db, identifier)
    return checked(key, stored) if stored and stored.agent == agent else None


def of_agent(db: Connection, key: bytes, agent: str, now: datetime, ended: int = 0) -> list[Grant]:
    """All that still stand, then those among the `ended` latest that do not. Each part is newest first."""
    rows = [*mandates.standing(db, agent, now), *(mandates.latest(db, agent, ended) if ended else ())]
    return [checked(key, stored) for stored in dict.fromkeys(rows)]


def _seal_of(key: bytes, stored: Stored) -> str:
    sealed = stored._replace(seal="", ends_at=stored.ends_at.astimezone(UTC))
    return seal(key, "stored mandate", *map(str, sealed))


def _digest(value: Any) -> str:
    return sha256(canonical(value)).hexdigest()
