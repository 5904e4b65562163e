"""The owner gives authority to agents and takes it away. Every change is a ledger entry.

    mandate = composing.compose(db, "buyer", Terms(actions=["purchase"], each="40", total="200", payees=["kiln"]), now)
    grant(desk, mandate, via)                                 # signed with the shop's key
    grant(desk, mandate, via, Signature(public, signature))   # by an enrolled key, over `grants.to_sign(mandate)`

A mandate that is signed elsewhere waits as a `draft` meanwhile. No agent's door reaches anything here but `draft`.
"""

import json
import re
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from countersign.domain.decision import State
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Mandate
from countersign.domain.text import one_line
from countersign.domain.verdict import Approver
from countersign.ledger import chain, keys
from countersign.ledger.chain import Personal
from countersign.pipeline.agents.enlisting import known_agent
from countersign.pipeline.agents.office import Office
from countersign.runtime import grants, purchases
from countersign.runtime.judging import Sitting
from countersign.runtime.runtime import record_answer
from countersign.runtime.settling import NOT_CAPTURED
from countersign.shop import agents, decisions, mandates, policy, transfers
from countersign.shop.mandates import OwnerKey, Stored
from countersign.store import queue
from countersign.store.queue import Need

# A Call that names no mandate is tried under each that stands.
STANDING_MAX = 100
DRAFTS_MAX = 20

_PUBLIC_KEY = re.compile(r"[0-9a-f]{64}")


class Signature(NamedTuple):
    """Ed25519, both in hex."""

    public: str
    signature: str


def draft(office: Office, mandate: Mandate, tell_owner: bool = True) -> None:
    """Keep an unsigned mandate for the owner to `grant` or `discard`. It gives no authority."""
    with office.store.write() as tx:
        draft_in(office, tx, mandate, tell_owner)


def draft_in(office: Office, tx: Connection, mandate: Mandate, tell_owner: bool) -> None:
    """The same, in the caller's own transaction."""
    if len(mandates.drafts(tx, mandate.agent)) >= DRAFTS_MAX:
        raise CountersignError(f"{DRAFTS_MAX} drafts already wait for the owner. Ask her to answer them first.")
    mandates.add_draft(tx, mandate)
    chain.append(tx, "mandate drafted", {"mandate": mandate.id, "agent": mandate.agent}, office.clock())
    if tell_owner:
        where = f"on the Oversight page, or with `countersign mandate show {mandate.id}`"
        reason = f"The agent {mandate.agent} asks for a mandate. Read it {where}."
        queue.add(tx, f"draft:{mandate.id}", Need.ATTENTION, reason, office.clock())


def discard(office: Office, identifier: str, via: str) -> None:
    with office.store.write() as tx:
        discard_in(office, tx, identifier, via)


def discard_in(office: Office, tx: Connection, identifier: str, via: str) -> None:
    """The same, in the caller's own transaction."""
    if not _end_draft(tx, identifier, office.clock()):
        raise CountersignError(f"There is no draft {identifier[:40]!r}. See `countersign mandate list`.")
    chain.append(tx, "mandate discarded", {"mandate": identifier, "via": via}, office.clock())


def sign(office: Office, identifier: str, via: str, signed: Signature | None = None) -> None:
    """Grant a draft, unless it has been withdrawn or replaced since it was shown."""
    with office.store.write() as tx:
        if (mandate := mandates.draft(tx, one_line(identifier))) is None:
            raise CountersignError("That draft has been answered, or has changed. Nothing was granted. Read it again.")
        grant_in(office, tx, mandate, via, signed)


def grant(office: Office, mandate: Mandate, via: str, signed: Signature | None = None) -> None:
    """It holds from now on, and ends a STOP. If it was a draft, the draft is gone."""
    with office.store.write() as tx:
        grant_in(office, tx, mandate, via, signed)


def grant_in(office: Office, tx: Connection, mandate: Mandate, via: str, signed: Signature | None = None) -> None:
    """The same, in the caller's own transaction."""
    now, message, by = office.clock(), grants.to_sign(mandate), "owner" if signed else "shop"
    if signed is None:
        signer = keys.signer(office.home, tx)
        signed = Signature(signer.public, signer.sign(message))
    elif signed.public not in [key.public for key in enrolled(office, tx)]:
        raise CountersignError("That key is not enrolled. Enrol it first, or sign with the shop's key.")
    elif not keys.signed_by(signed.public, message, signed.signature):
        raise CountersignError("That is not a signature of this mandate. Nothing was granted. Sign it again.")
    if mandates.get(tx, mandate.id) or mandate.ends <= now:
        raise CountersignError(f"Mandate {mandate.id} has been granted before, or has run out. Make a new one.")
    if len(mandates.standing(tx, known_agent(tx, mandate.agent).name, now)) >= STANDING_MAX:
        raise CountersignError(f"An agent can hold {STANDING_MAX} mandates at a time. Revoke one first.")
    signature = bytes.fromhex(signed.signature).hex()
    body = {"terms": grants.public_terms(mandate), "signer": signed.public, "signature": signature, "by": by}
    private = json.dumps([mandate.salt, mandate.payees, mandate.categories, mandate.purpose])
    personal = {"private": Personal(policy.load(tx).owner, private)}
    entry = chain.append(tx, "mandate", body | {"via": via}, now, personal=personal)
    grants.keep(tx, office.links_key, mandate, signed.public, signature, entry.seq)
    agents.set_stopped(tx, mandate.agent, False)
    _end_draft(tx, mandate.id, now)


def revoke(office: Office, identifier: str, via: str) -> None:
    """At once: its holds are declined, and its purchases that wait at PayPal will never be captured."""
    with office.store.write() as tx:
        revoke_in(office, tx, identifier, via)


def revoke_in(office: Office, tx: Connection, identifier: str, via: str) -> None:
    """The same, in the caller's own transaction."""
    stored = mandates.get(tx, one_line(identifier))
    if stored is None:
        raise CountersignError(f"There is no mandate {identifier[:40]!r}. See `countersign mandate list`.")
    if not stored.revoked:
        _revoke(office, tx, stored, via)


def stop(office: Office, agent: str, via: str) -> int:
    """Revoke all of an agent's mandates and drop its drafts, in one step. Returns how many mandates that ended."""
    with office.store.write() as tx:
        agent = known_agent(tx, agent).name
        ended = mandates.unrevoked(tx, agent=agent)
        chain.append(tx, "agent stopped", {"agent": agent, "via": via}, office.clock())
        agents.set_stopped(tx, agent, True)
        for stored in ended:
            _revoke(office, tx, stored, via)
        for each in mandates.drafts(tx, agent):
            _end_draft(tx, each.id, office.clock())
    return len(ended)


def enrol(office: Office, public: str, label: str, via: str) -> None:
    """From now on, mandates may be signed with the private half of this Ed25519 key."""
    if not _PUBLIC_KEY.fullmatch(public):
        raise CountersignError("That is not an Ed25519 public key. Give its 32 bytes as 64 small hex digits.")
    with office.store.write() as tx:
        mandates.save_key(tx, OwnerKey(public, one_line(label), grants.seal(office.links_key, "owner key", public)))
        chain.append(tx, "owner key", {"public": public, "enrolled": True, "via": via}, office.clock())


def enrolled(office: Office, db: Connection) -> list[OwnerKey]:
    return [key for key in mandates.keys(db) if key.seal == grants.seal(office.links_key, "owner key", key.public)]


def withdraw(office: Office, public: str, via: str) -> int:
    """Forget an enrolled key, and revoke all that it signed. Returns how many mandates that ended."""
    public = one_line(public)
    with office.store.write() as tx:
        if not mandates.drop_key(tx, public):
            raise CountersignError("That key is not enrolled. See `countersign mandate keys`.")
        chain.append(tx, "owner key", {"public": public, "enrolled": False, "via": via}, office.clock())
        ended = mandates.unrevoked(tx, signer=public)
        for stored in ended:
            _revoke(office, tx, stored, via)
    return len(ended)


def _revoke(office: Office, tx: Connection, stored: Stored, via: str) -> None:
    sitting = Sitting(tx, policy.load(tx), None, False, office.clock())
    grants.mark_revoked(tx, office.links_key, stored)
    chain.append(tx, "mandate revoked", {"mandate": stored.id, "via": via}, sitting.now)
    for hold in agents.holds_under(tx, stored.id):
        answered = record_answer(sitting, hold, Approver.OWNER, "no", "revocation")
        decisions.save(tx, replace(answered, state=State.DECLINED))
    for transfer in filter(purchases.can_give_up, transfers.unsettled_under(tx, stored.id)):
        purchases.give_up(tx, transfer, NOT_CAPTURED, sitting.now)


def _end_draft(tx: Connection, identifier: str, now: datetime) -> bool:
    queue.close_keyed(tx, f"draft:{one_line(identifier)}", now)
    return mandates.drop_draft(tx, one_line(identifier))
