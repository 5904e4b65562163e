"""Running a basket. Each line of each cycle is one Call with a key of its own, so nothing here needs a lock."""

import logging
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from countersign.client.baskets import ShownBasket, ShownLine
from countersign.client.results import Receipt
from countersign.domain.basket import Basket, Line
from countersign.domain.decision import Decision
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Call, Grant, Status
from countersign.domain.proposal import Action, Proposal
from countersign.domain.subjects import Plan
from countersign.pipeline.agents.office import Office
from countersign.pipeline.desk import Desk
from countersign.pipeline.tools.paying import receipt_of, spend
from countersign.runtime import calls, grants
from countersign.shop import agents, baskets, decisions, mandates, offers, policy, suppliers

log = logging.getLogger(__name__)

DUE_AT_A_TIME = 20
AFTER_FAULT = timedelta(minutes=10)


def run(desk: Desk, basket: Basket) -> ShownBasket:
    """Judge each line that this cycle has not judged yet. After a crash, the next run takes up the rest."""
    with desk.store.read() as db:
        grant, now = _grant(desk, db, basket), desk.clock()
    if grant is None:
        raise CountersignError(f"Basket {basket.id} has not been approved. It can run once the owner signs it.")
    # A refusal now would use up the first cycle's keys.
    if grant.mandate and grant.status(now) is Status.NOT_BEGUN:
        raise CountersignError(f"Basket {basket.id} starts on {basket.starts}. Nothing was done. Run it then.")
    for line in basket.lines:
        with desk.store.write() as tx:
            call = _call(desk, basket, line, grant, now)
            fresh = None if _decision(desk, tx, call) else _priced(desk, tx, call, line)
        if fresh:
            spend(desk, fresh)
    return shown(desk, basket)


def run_due(desk: Desk) -> int:
    """The daemon's step. A cycle that passed while it was down is not made up for."""
    now = desk.clock()
    with desk.store.read() as db:
        due = [(basket, _grant(desk, db, basket)) for basket in baskets.due(db, now, DUE_AT_A_TIME)]
    for basket, grant in due:
        again = None
        if grant and (mandate := grant.active(now)):
            day = mandate.renews(now)
            again = datetime.combine(day, time(), ZoneInfo(mandate.timezone)) if day else None
            try:
                run(desk, basket)
            except CountersignError as error:
                log.warning("Basket %s: %s", basket.id, error)
                again = now + AFTER_FAULT
        with desk.store.write() as tx:
            baskets.set_due(tx, basket.id, again)
    return len(due)


def shown(desk: Desk, basket: Basket) -> ShownBasket:
    with desk.store.read() as db:
        grant, now, currency = _grant(desk, db, basket), desk.clock(), policy.load(db).currency
        status = status_of(desk, db, basket)
        made = [_decision(desk, db, _call(desk, basket, line, grant, now)) if grant else None for line in basket.lines]
    return ShownBasket(
        **{name: getattr(basket, name) for name in ("id", "agent", "title", "period", "cycles")},
        status=status,
        currency=currency,
        sum=basket.sum(currency).decimal,
        next_cycle=_next_cycle(grant, now),
        mandate_id=basket.mandate or None,
        lines=[
            shown_line(line, receipt_of(desk, decision) if decision else None)
            for line, decision in zip(basket.lines, made, strict=True)
        ],
    )


def shown_line(line: Line, receipt: Receipt | None = None) -> ShownLine:
    amount = line.amount.decimal
    return ShownLine(number=line.number, supplier=line.supplier, item=line.item, amount=amount, receipt=receipt)


def status_of(office: Office, db: Connection, basket: Basket) -> str:
    if grant := _grant(office, db, basket):
        return grant.status(office.clock()).value
    return "empty" if not basket.mandate else "draft" if mandates.draft(db, basket.mandate) else "discarded"


def _grant(office: Office, db: Connection, basket: Basket) -> Grant | None:
    return grants.find(db, office.links_key, basket.agent, basket.mandate)


def _next_cycle(grant: Grant | None, now: datetime) -> date | None:
    mandate = grant.active(now) if grant else None
    day = mandate.renews(now) if mandate else None
    return day if mandate and day and day < mandate.ends.astimezone(ZoneInfo(mandate.timezone)).date() else None


def _call(office: Office, basket: Basket, line: Line, grant: Grant, now: datetime) -> Call:
    """The key cannot be guessed, so the agent cannot use it up on something else. An invoice is paid in one cycle."""
    mandate, recurs = grant.mandate, line.action is Action.PURCHASE
    cycle = min(mandate.cycle(now), basket.cycles - 1) if mandate and recurs else 0
    key = grants.seal(office.links_key, "basket line", basket.id, line.number, cycle)
    return Call(basket.agent, key, Proposal(line.action, line.record, line.amount.decimal, payee=line.payee), grant.id)


def _decision(office: Office, db: Connection, call: Call) -> Decision | None:
    return decisions.get(db, calls.decision_id(office.links_key, call))


def _priced(office: Office, tx: Connection, call: Call, line: Line) -> Call:
    """The line is the Plan, and today's list is what the seller asks: the guard compares the two.

    What has left the list gets no Plan, and is refused as unknown.
    """
    if line.action is not Action.PURCHASE:
        return call
    name = calls.plan_id(calls.decision_id(office.links_key, call))
    offer, supplier = offers.find(tx, line.supplier, line.record), suppliers.find_supplier(tx, line.supplier)
    if offer is None or supplier is None:
        return Call(call.agent, call.key, Proposal(line.action, f"{name}-unlisted", line.amount.decimal), call.mandate)
    if agents.find_plan(tx, name) is None:
        plan = Plan(name, call.agent, line.payee, offer.for_people(line.quantity), line.category, line.amount)
        agents.add_plan(tx, plan, office.clock())
    asked = Proposal(line.action, name, (offer.price * line.quantity).decimal, payee=supplier.payee)
    return Call(call.agent, call.key, asked, call.mandate)
