"""What the ledger is told about a decision."""

import json
from collections.abc import Collection
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from countersign.domain.decision import Decision
from countersign.domain.facts import Facts
from countersign.domain.mandate import Grant
from countersign.domain.records import Invoice, Order
from countersign.domain.subjects import Plan, Subject, number_of
from countersign.domain.verdict import Approver, Verdict
from countersign.guard.rulebook import Rulebook
from countersign.ledger import chain
from countersign.ledger.chain import Personal
from countersign.shop.transfers import Transfer, payer_of

EXPIRY = "expiry"
"""The `via` of an answer that never came."""


def judged(
    tx: Connection,
    decision: Decision,
    record: Subject | None,
    grant: Grant | None,
    facts: Facts | None,
    rulebook: Rulebook,
    lifted: Collection[str],
    verdict: Verdict,
    now: datetime,
) -> int:
    """Everything needed to reach the verdict again. `facts` is None if gathering them failed."""
    case = decision.case
    asker = case.asker.sender
    personal = {"asker": Personal(asker.address, asker.address)}
    if record is None:
        # A number that is on no record is just the model's text, and could hold anything.
        personal["record"] = Personal(asker.address, case.record)
    if case.payee is not None:
        personal["proposed_payee"] = Personal(asker.address, case.payee)
    if payee := payee_of(record):
        personal["payee"] = Personal(payee, payee)
    if isinstance(record, Plan):
        personal["item"] = Personal(record.payee, record.item)
    authority = {"agent": case.asker.agent, "mandate_entry": grant and grant.entry} if case.asker.agent else {}
    body = {
        "proposal": {
            "action": case.action.value,
            "record": number_of(record) if record else None,
            "amount": case.amount.minor,
            "currency": case.amount.currency,
            "origin": case.origin.value,
        },
        "asker": {"door": case.asker.door.value, "standing": asker.standing.value, **authority},
        "mail": decision.mail,
        "facts": facts._asdict() if facts else None,
        "rules_entry": _rules_entry(tx, rulebook, now),
        "lifted": sorted(lifted),
        "verdict": verdict.ruling.value,
        "fired": verdict.rules,
    }
    return chain.append(tx, "decision", body, now, decision=decision.id, personal=personal).seq


def answered(tx: Connection, decision: Decision, by: str, said: str, via: str, now: datetime) -> int:
    """A person's answer to a hold, with the rules that they were shown."""
    body = {"by": by, "said": said, "via": via, "shown": decision.rules}
    return chain.append(tx, "approval", body, now, decision=decision.id).seq


def payer_said(db: Connection, decision: Decision) -> str:
    """Her latest answer to this hold. Empty if she was never asked, or stayed silent."""
    contents = (entry.content for entry in reversed(chain.of_decision(db, decision.id)))
    answers = (each["body"] for each in contents if each["kind"] == "approval")
    return next((each["said"] for each in answers if each["by"] == Approver.PAYER and each["via"] != EXPIRY), "")


def settled(tx: Connection, transfer: Transfer, now: datetime) -> int:
    body = {
        "key": transfer.key,
        "action": transfer.action.value,
        "amount": transfer.amount.minor,
        "currency": transfer.amount.currency,
        "outcome": transfer.outcome.value,
        "reference": transfer.reference,
        "reason": transfer.reason,
    }
    return chain.append(tx, "outcome", body, now, decision=transfer.decision).seq


def payee_of(record: Subject | None) -> str:
    """Refunds go to the original payment and payouts to the payee on record, whatever was proposed."""
    if isinstance(record, Plan):
        return record.payee
    if isinstance(record, Invoice):
        return record.supplier.payee
    return payer_of(record) if isinstance(record, Order) else ""


def _rules_entry(tx: Connection, rulebook: Rulebook, now: datetime) -> int:
    """The entry that holds these rules, written the first time that they are used."""
    last = chain.latest(tx, "rules")
    if last is None or not _holds(last, rulebook):
        last = chain.append(tx, "rules", rulebook.to_json(), now)
    return last.seq


@lru_cache(maxsize=8)
def _holds(entry: chain.Entry, rulebook: Rulebook) -> bool:
    recorded: dict[str, Any] = entry.content["body"]
    return bool(recorded == json.loads(json.dumps(rulebook.to_json())))
