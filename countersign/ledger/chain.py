"""Appending to the chain and reading it. docs/architecture.md gives the format."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, insert, select, update

from countersign.domain.text import storable
from countersign.store.tables.ledger import entries, openings, tip

FORMAT = 1
GENESIS = "0" * 64
SALT_BYTES = 16


class Personal(NamedTuple):
    """A value that stays outside the chain, and the address of the person who may have it erased."""

    person: str
    value: str


@dataclass(frozen=True, slots=True)
class Entry:
    seq: int
    text: str
    hash: str

    @property
    def content(self) -> dict[str, Any]:
        content: dict[str, Any] = json.loads(self.text)
        return content


_TIP = select(tip.c.size, tip.c.hash)
_ENTRIES = select(entries.c.seq, entries.c.text, entries.c.hash)
_OF_DECISION = _ENTRIES.where(entries.c.decision == bindparam("decision")).order_by(entries.c.seq)
_LATEST = _ENTRIES.where(entries.c.kind == bindparam("kind")).order_by(entries.c.seq.desc()).limit(1)
_ADD, _ADD_OPENING, _MOVE_TIP = insert(entries), insert(openings), update(tip)


def canonical(value: object) -> bytes:
    """RFC 8785, for what we write: there are no floats, and every key is a word of ours."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER)


def hash_of(text: str) -> str:
    """An entry's link in the chain, which is also its leaf hash in an RFC 9162 tree."""
    return sha256(b"\0" + text.encode()).hexdigest()


def commitment(salt: str, value: str) -> str:
    return sha256(bytes.fromhex(salt) + value.encode()).hexdigest()


def begin(tx: Connection) -> None:
    tx.execute(insert(tip).values(id=1, size=0, hash=GENESIS))


def append(
    tx: Connection,
    kind: str,
    body: Mapping[str, Any],
    now: datetime,
    *,
    decision: str | None = None,
    personal: Mapping[str, Personal] | None = None,
) -> Entry:
    """`body` is kept for ever, so names, addresses and mail text go in `personal`."""
    seq, previous = tx.execute(_TIP).one()
    sealed = [
        {"seq": seq, "field": name, "person": person, "salt": secrets.token_hex(SALT_BYTES), "value": storable(value)}
        for name, (person, value) in (personal or {}).items()
    ]
    content = {
        "format": FORMAT,
        "seq": seq,
        "previous": previous,
        "at": now.astimezone(UTC).isoformat(timespec="seconds"),
        "kind": kind,
        "decision": decision,
        "body": body,
        "commitments": {row["field"]: commitment(row["salt"], row["value"]) for row in sealed},
    }
    text = canonical(content).decode()
    entry = Entry(seq, text, hash_of(text))
    tx.execute(_ADD, {"seq": seq, "text": text, "hash": entry.hash, "kind": kind, "decision": decision})
    tx.execute(_MOVE_TIP, {"size": seq + 1, "hash": entry.hash})
    if sealed:
        tx.execute(_ADD_OPENING, sealed)
    return entry


def size(db: Connection) -> int:
    return db.scalar(_TIP) or 0


def entry_at(db: Connection, seq: int) -> Entry:
    return Entry(*db.execute(_ENTRIES.where(entries.c.seq == seq)).one())


def of_decision(db: Connection, decision: str) -> list[Entry]:
    return [Entry(*row) for row in db.execute(_OF_DECISION, {"decision": decision})]


def latest(db: Connection, kind: str) -> Entry | None:
    row = db.execute(_LATEST, {"kind": kind}).first()
    return None if row is None else Entry(*row)
