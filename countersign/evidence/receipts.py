"""Signed bundles: a decision's entries with the proof that each is in the ledger. docs/evidence.md gives the format."""

import json
from base64 import b64encode
from collections.abc import Collection
from dataclasses import asdict
from hashlib import sha256
from importlib.resources import files
from itertools import takewhile
from typing import Any

from sqlalchemy import Connection, select

from countersign.domain.errors import CountersignError
from countersign.domain.sources import about
from countersign.domain.text import one_line
from countersign.evidence import heads, timestamps
from countersign.evidence.heads import Head
from countersign.ledger import chain, keys, merkle, tree
from countersign.ledger.chain import Entry
from countersign.store.database import Store
from countersign.store.home import Home
from countersign.store.tables import ledger
from countersign.store.tables.ledger import openings

FORMAT = 1
Bundle = dict[str, Any]


class NoSuchDecision(CountersignError):
    def __init__(self, decision: str) -> None:
        super().__init__(
            f"There is no decision {one_line(decision, 40)!r}. Give its whole id, as the console shows it."
        )


def receipt(home: Home, store: Store, decision: str, person: str | None = None, also: Collection[int] = ()) -> Bundle:
    """It names nobody, unless the commitments of one `person` are to be opened. `also` are more entries to prove."""
    tree.catch_up(store)
    with store.read() as db:
        entries = history(db, decision)
        rules = {entry.content["body"]["rules_entry"] for entry in entries if entry.content["kind"] == "decision"}
        rulebooks = tree.intact([chain.entry_at(db, seq) for seq in rules])
        stamp = timestamps.first_over(db, entries[-1].seq)
        earlier = [(stamp.size, stamp.root, stamp.response)] if stamp else []
        sources = {name: about(name).source.value for each in rulebooks for name in each.content["body"]["facts"]}
        granted = {entry.content["body"].get("asker", {}).get("mandate_entry") for entry in entries} - {None}
        entries = sorted(
            [*entries, *rulebooks, *(chain.entry_at(db, seq) for seq in {*granted, *also})], key=lambda entry: entry.seq
        )
        return _bundle(home, db, decision, entries, sources, earlier, person)


def continuation(home: Home, store: Store, earlier: Head) -> Bundle | None:
    """The proof that today's ledger begins with an earlier head. None if it does not."""
    tree.catch_up(store)
    with store.read() as db:
        if earlier.size > chain.size(db) or tree.root(db, earlier.size).hex() != earlier.root:
            return None
        return _bundle(home, db, None, [], {}, [(earlier.size, earlier.root, None)], None)


def history(db: Connection, decision: str) -> list[Entry]:
    """A decision's entries, after those of any hold that the owner or the payer put it in place of."""
    entries = tree.intact(chain.of_decision(db, one_line(decision)))
    if not entries:
        raise NoSuchDecision(decision)
    while replaced := _in_place_of(db, entries[0]):
        entries = tree.intact(chain.of_decision(db, replaced)) + entries
    return entries


def _in_place_of(db: Connection, first: Entry) -> str | None:
    """Another amount is judged straight after the answer that names it, or after new rules that it brought in."""
    new_rules = first.content["body"].get("rules_entry") == first.seq - 1
    before = ledger.entries.c.seq == first.seq - (2 if new_rules else 1)
    text = db.scalar(select(ledger.entries.c.text).where(before, ledger.entries.c.kind == "approval"))
    answer = json.loads(text) if text else None
    return answer["decision"] if answer and answer["body"]["said"] == "another amount" else None


def key_line(db: Connection) -> list[dict[str, Any]]:
    """The changes that lead to today's key. A lost key vouched for nothing, so the line starts again after it."""
    return list(takewhile(lambda change: change["signature"], reversed(keys.changes(db))))[::-1]


def verifier_source() -> str:
    return files("countersign.evidence").joinpath("verifier.py").read_text(encoding="utf-8")


def self_checking(bundle: Bundle) -> str:
    """The verifier with the bundle inside it. Indented JSON never has three quotes in a row, so it cannot get out."""
    return verifier_source().replace('r""" """', f'r"""\n{json.dumps(bundle, indent=1)}\n"""', 1)


def _bundle(
    home: Home,
    db: Connection,
    decision: str | None,
    entries: list[Entry],
    sources: dict[str, str],
    earlier: list[tuple[int, str, Any]],
    person: str | None,
) -> Bundle:
    signer, opened = keys.signer(home, db), _openings(db, entries, person)
    head = heads.sign(db, signer, chain.size(db))
    inclusions = tree.proofs(db, [merkle.inclusion(entry.seq, head.size) for entry in entries])
    consistencies = tree.proofs(db, [merkle.consistency(size, head.size) for size, _, _ in earlier])
    content: Bundle = {
        "format": FORMAT,
        "decision": decision,
        "entries": [
            {"entry": entry.content, "openings": opened[entry.seq], "proof": proof}
            for entry, proof in zip(entries, inclusions, strict=True)
        ],
        "sources": sources,
        "head": asdict(head),
        "earlier_heads": [
            {"size": size, "root": root, "proof": proof, "timestamp": response and b64encode(response).decode()}
            for (size, root, response), proof in zip(earlier, consistencies, strict=True)
        ],
        "key": signer.public,
        "key_changes": key_line(db),
    }
    address = sha256(chain.canonical(content)).hexdigest()
    return {"id": address, **content, "signature": signer.sign(keys.statement("receipt", address))}


def _openings(db: Connection, entries: list[Entry], person: str | None) -> dict[int, dict[str, dict[str, str]]]:
    opened: dict[int, dict[str, dict[str, str]]] = {entry.seq: {} for entry in entries}
    for row in db.execute(select(openings).where(openings.c.seq.in_(opened))) if person else ():
        if row.person == person:
            opened[row.seq][row.field] = {"salt": row.salt, "value": row.value}
    return opened
