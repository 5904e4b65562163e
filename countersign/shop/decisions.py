"""Where each Decision stands now. Its history is in the ledger."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, insert, or_, select, true, update

from countersign.domain.decision import Decision, State
from countersign.domain.outcome import Outcome
from countersign.store.tables.mail import inbox
from countersign.store.tables.money import decisions, transfers

_ALL = select(decisions, transfers.c.outcome, transfers.c.reason).outerjoin(transfers)
_BY_ID = _ALL.where(decisions.c.id == bindparam("decision"))
_OF_MAIL = _ALL.where(decisions.c.mail == bindparam("mail")).order_by(decisions.c.position)
_OF_ORDER = _ALL.where(decisions.c.order_key == bindparam("order")).order_by(decisions.c.created_at)
_PLACED = select(decisions.c.id).where(
    decisions.c.mail == bindparam("mail"), decisions.c.position == bindparam("place")
)
_RIVALS = select(decisions.c.id).where(
    decisions.c.mail == bindparam("mail"),
    decisions.c.order_key == bindparam("order"),
    decisions.c.id != bindparam("decision"),
    decisions.c.state != State.REFUSED,
    decisions.c.state != State.REPLACED,
)
# While its mail is being worked on, a decision is told of in that mail's reply.
_UNTOLD = (
    _ALL.outerjoin(inbox, inbox.c.id == decisions.c.mail)
    .where(decisions.c.untold == true(), or_(decisions.c.mail.is_(None), inbox.c.finished))
    .limit(bindparam("most"))
)
_ASKED = select(func.count()).where(decisions.c.payer_asked_at > bindparam("since"))
_ASKED_ABOUT = _ASKED.where(decisions.c.order_key == bindparam("order"))
_ADD, _CHANGE = insert(decisions), update(decisions).where(decisions.c.id == bindparam("decision"))


def get(db: Connection, identifier: str) -> Decision | None:
    row = db.execute(_BY_ID, {"decision": identifier}).first()
    return None if row is None else decision_from(row)


def at_place(db: Connection, mail: int, place: int) -> Decision | None:
    """The decision on a mail's nth Proposal, if it has been made."""
    identifier = db.scalar(_PLACED, {"mail": mail, "place": place})
    return None if identifier is None else get(db, identifier)


def of_mail(db: Connection, mail: int) -> list[Decision]:
    return [decision_from(row) for row in db.execute(_OF_MAIL, {"mail": mail})]


def of_order(db: Connection, order_key: int) -> list[Decision]:
    return [decision_from(row) for row in db.execute(_OF_ORDER, {"order": order_key})]


def has_rival(db: Connection, identifier: str, mail: int | None, order_key: int) -> bool:
    """Whether another refund on this order from the same mail has been allowed or held."""
    return mail is not None and bool(db.scalar(_RIVALS, {"decision": identifier, "mail": mail, "order": order_key}))


def untold(db: Connection, most: int) -> list[Decision]:
    return [decision_from(row) for row in db.execute(_UNTOLD, {"most": most})]


def in_state_since(db: Connection, state: State, before: datetime, most: int) -> list[Decision]:
    query = _ALL.where(decisions.c.state == state, decisions.c.changed_at <= before).limit(most)
    return [decision_from(row) for row in db.execute(query)]


def payers_asked(db: Connection, since: datetime, order_key: int | None = None) -> int:
    return db.execute(_ASKED if order_key is None else _ASKED_ABOUT, {"since": since, "order": order_key}).scalar_one()


def add(tx: Connection, decision: Decision, place: int | None, order_key: int | None) -> None:
    first = {"id": decision.id, "mail": decision.mail, "position": place, "order_key": order_key}
    tx.execute(_ADD, first | {"created_at": decision.at, "payer_asked_at": None} | _changing(decision))


def save(tx: Connection, decision: Decision) -> None:
    tx.execute(_CHANGE, {"decision": decision.id} | _changing(decision))


def mark_told(tx: Connection, told: Iterable[Decision]) -> None:
    for decision in told:
        tx.execute(_CHANGE, {"decision": decision.id, "untold": False})


def decision_from(row: Row[Any]) -> Decision:
    outcome = Outcome(row.outcome) if row.outcome else None
    return Decision(
        row.id, row.case, State(row.state), row.rules, row.entry, row.changed_at, row.mail, outcome, row.reason or ""
    )


def _changing(decision: Decision) -> dict[str, Any]:
    columns = {
        "case": decision.case,
        "state": decision.state,
        "rules": decision.rules,
        "entry": decision.entry,
        "changed_at": decision.at,
        # Money that is only reserved is not news yet: PayPal's first answer is.
        "untold": decision.state is not State.ALLOWED or decision.outcome is not None,
    }
    return columns | ({"payer_asked_at": decision.at} if decision.state is State.WAITS_FOR_PAYER else {})
