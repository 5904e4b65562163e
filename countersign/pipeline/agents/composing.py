"""Turns written Terms into a mandate that is ready to be signed."""

import secrets
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from countersign.client.operations import Terms
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Budget, Mandate, Period
from countersign.domain.money import Money
from countersign.domain.proposal import Action
from countersign.pipeline.agents.enlisting import known_agent
from countersign.shop import policy, spelling, suppliers

USUAL_LIFE = timedelta(days=30)


def compose(db: Connection, agent: str, terms: Terms, now: datetime) -> Mandate:
    """An unsigned mandate in the shop's currency. Nothing is stored."""
    shop = policy.load(db)
    zone, actions = ZoneInfo(shop.timezone), tuple(action for action in Action if action.value in terms.actions)
    starts = _moment(terms.starts, zone, days_on=0) if terms.starts else now.astimezone(UTC).replace(microsecond=0)
    ends = _moment(terms.ends, zone, days_on=1) if terms.ends else starts + USUAL_LIFE
    if ends <= max(starts, now):
        raise CountersignError("The mandate would end before it can be used. Give it a later end.")
    if not terms.payees and actions != (Action.REFUND,):
        raise CountersignError("A mandate to pay or purchase must list its payees. Name at least one.")
    if (terms.period is None) != (terms.budget is None):
        raise CountersignError("A budget needs both an amount and a period, week or month. Give both or neither.")
    return Mandate(
        id=f"M-{secrets.token_hex(6)}",
        agent=known_agent(db, agent).name,
        actions=actions,
        each=_cap(terms.each, shop.currency),
        total=_cap(terms.total, shop.currency),
        payees=tuple(sorted({_address(db, payee) for payee in terms.payees})),
        categories=tuple(sorted({category.casefold() for category in terms.categories})),
        starts=starts,
        ends=ends,
        timezone=shop.timezone,
        budget=Budget(Period(terms.period), _cap(terms.budget or "", shop.currency)) if terms.period else None,
        purpose=terms.purpose,
        salt=secrets.token_hex(16),
    )


def _address(db: Connection, written: str) -> str:
    """An address as it is, or that of the supplier with this id."""
    if "@" in written:
        return spelling.address(written)
    if supplier := suppliers.find_supplier(db, written):
        return supplier.payee
    raise CountersignError(f"{written[:60]!r} is neither a PayPal address nor a supplier's id. Write the address.")


def _cap(written: str, currency: str) -> Money:
    if (amount := spelling.amount(written, currency)).minor > 0:
        return amount
    raise CountersignError(f"A mandate's caps must be above zero, and {amount} is not.")


def _moment(written: str, zone: ZoneInfo, days_on: int) -> datetime:
    """A bare date is a whole day in the shop's time zone: a start is its first moment, an end the one after it."""
    moment = spelling.moment(written, zone)
    with suppress(ValueError):
        moment = datetime.combine(date.fromisoformat(written) + timedelta(days=days_on), time(), zone)
    return moment.astimezone(UTC).replace(microsecond=0)
