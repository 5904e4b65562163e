"""A mail that wants money sent somewhere new leaves the owner one warning, however many steps noticed."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection

from countersign.domain.decision import Decision
from countersign.store import queue
from countersign.store.queue import Need

_ADVICE = "Nothing was changed: check by phone before you change it or answer."


def warn_of_payee(
    tx: Connection, mail: int, made: Sequence[Decision], spoken_of: bool, draft: str, now: datetime
) -> bool:
    """Whether there is a warning. It carries the draft, so the mail needs no other item to be answered from."""
    diverted = {decision.id for decision in made if "payee-differs" in decision.rules}
    items = queue.open_for_mail(tx, mail) if diverted else []
    if refusal := next((item for item in items if item.decision in diverted), None):
        queue.reword(tx, refusal, f"{refusal.reason} {_ADVICE}", draft)
    elif spoken_of:
        reason = f"It speaks of another account to pay. {_ADVICE}"
        queue.add(tx, f"payee:{mail}", Need.ATTENTION, reason, now, mail=mail, draft=draft)
    return refusal is not None or spoken_of
