"""Building a basket. Its mandate is an ordinary draft, so approving a basket is signing that."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from sqlalchemy import Connection

from countersign.client.baskets import LINES_MAX, Outline, Wanted
from countersign.client.operations import Terms
from countersign.domain.basket import Basket, Line
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Mandate, Period
from countersign.domain.proposal import Action
from countersign.domain.text import one_line
from countersign.ledger import chain
from countersign.ledger.chain import Personal
from countersign.pipeline.agents import composing, enlisting, mandates, price_lists
from countersign.pipeline.agents.office import Office
from countersign.runtime.calls import covers
from countersign.shop import agents, baskets, offers, policy, suppliers
from countersign.shop import mandates as stored

USUAL_CYCLES = 12
LAST_YEAR = 2100
# In minor units. Beyond it, a basket's total over all its cycles would not be an exact number in JSON.
LINE_AMOUNT_MAX = 10**11
OWNERS_AGENT = "Owner"
"""Holds the mandates of baskets that name no agent. A name with a capital can never be given a token."""

Held = Sequence[Mandate] | None
"""The active mandates of the agent that is building, which limit what it may see. None for the owner."""


def outlined(agent: str, outline: Outline) -> Basket:
    if outline.cycles and not outline.period:
        raise CountersignError("Only a basket that recurs has cycles. Give it a period, week or month.")
    if outline.starts and outline.starts.year > LAST_YEAR:
        raise CountersignError(f"{outline.starts} is not a likely first day. Write it like 2027-03-05.")
    period = Period(outline.period) if outline.period else None
    cycles, starts = (outline.cycles or USUAL_CYCLES) if period else 1, str(outline.starts or "")
    return Basket(f"B-{secrets.token_hex(6)}", agent or OWNERS_AGENT, outline.title, period, cycles, starts)


def create(office: Office, empty: Basket, wanted: Sequence[Wanted], via: str, held: Held = None) -> Basket:
    with office.store.write() as tx:
        now = office.clock()
        if empty.agent == OWNERS_AGENT and not agents.get(tx, OWNERS_AGENT):
            agents.add(tx, OWNERS_AGENT, now)
            chain.append(tx, "agent added", {"agent": OWNERS_AGENT, "via": via}, now)
        enlisting.known_agent(tx, empty.agent)
        baskets.add(tx, empty, now)
        return _keep(office, tx, filled(tx, empty, wanted, held), via, held)


def add(office: Office, identifier: str, wanted: Sequence[Wanted], via: str, held: Held = None) -> Basket:
    with office.store.write() as tx:
        return _keep(office, tx, filled(tx, known(tx, identifier), wanted, held), via, held)


def remove(office: Office, identifier: str, number: int, via: str) -> Basket:
    with office.store.write() as tx:
        basket = known(tx, identifier)
        rest = tuple(line for line in basket.lines if line.number != number)
        if rest == basket.lines:
            raise CountersignError(f"Basket {basket.id} has no line {number}. See `countersign basket show`.")
        return _keep(office, tx, replace(basket, lines=rest), via, None)


def known(db: Connection, identifier: str, agent: str = "") -> Basket:
    """An agent knows only its own."""
    basket = baskets.get(db, one_line(identifier))
    if basket is None or agent not in ("", basket.agent):
        raise CountersignError(f"There is no basket {identifier[:40]!r}. List the baskets to see their ids.")
    return basket


def for_owner(db: Connection, basket: Basket) -> Basket:
    """With its goods under the names that today's lists give them. Never stored, and never shown to an agent."""

    def named(line: Line) -> Line:
        offer = offers.find(db, line.supplier, line.record) if line.action is Action.PURCHASE else None
        return replace(line, item=offer.for_people(line.quantity)) if offer else line

    return replace(basket, lines=tuple(map(named, basket.lines)))


def filled(db: Connection, basket: Basket, wanted: Sequence[Wanted], held: Held) -> Basket:
    """With these lines added. Their payees, prices and categories come from the records, never from the asker."""
    if basket.numbered + len(wanted) > LINES_MAX:
        raise CountersignError(f"A basket can be given {LINES_MAX} lines in all. Start another.")
    lines, visible = list(basket.lines), price_lists.open_to(db, held)
    for number, each in enumerate(wanted, basket.numbered + 1):
        if bool(each.invoice_id) == bool(each.supplier or each.sku) or (each.invoice_id and each.quantity != 1):
            raise CountersignError("A line is either one invoice, or a supplier and a sku. Nothing was added.")
        line = _invoice_line(db, number, each, held) if each.invoice_id else _offer_line(db, number, each, visible)
        if line.amount.minor > LINE_AMOUNT_MAX:
            raise CountersignError(f"{line.amount} is too much for one line. Check its price and its quantity.")
        # So that a double click, or a repeat after a timeout, buys nothing twice.
        if any((old.action, old.supplier, old.record) == (line.action, line.supplier, line.record) for old in lines):
            raise CountersignError(f"{line.record[:60]!r} is in the basket already. Nothing was added.")
        lines.append(line)
    return replace(basket, lines=tuple(lines), numbered=basket.numbered + len(wanted))


def derive(db: Connection, basket: Basket, now: datetime) -> Mandate:
    """The least authority under which the basket runs: its payees, its largest line, and each invoice just once."""
    shop, lines = policy.load(db), basket.lines
    whole, categories = basket.sum(shop.currency), {line.category for line in lines if line.action is Action.PURCHASE}
    first = max(date.fromisoformat(basket.starts or str(date.min)), shop.day(now))
    goods = sum((line.amount for line in lines if line.action is Action.PURCHASE), whole * 0)
    terms: dict[str, object] = {
        "actions": list({line.action.value for line in lines}),
        "each": max(line.amount for line in lines).decimal,
        "total": (whole + goods * (basket.cycles - 1)).decimal,
        "payees": list({line.payee for line in lines}),
        "categories": [] if "" in categories else list(categories),
        "starts": str(first),
        "purpose": one_line(f"Basket {basket.id}: {basket.title}"),
    }
    if basket.period:
        last = basket.period.start(first, basket.cycles) - timedelta(days=1)
        terms |= {"period": basket.period.value, "budget": whole.decimal, "ends": str(last)}
    return composing.compose(db, basket.agent, Terms.read(terms), now)


def _keep(office: Office, tx: Connection, basket: Basket, via: str, held: Held) -> Basket:
    now = office.clock()
    if held is not None:
        enlisting.refuse_if_stopped(tx, basket.agent)
    if not stored.get(tx, basket.mandate):
        basket = _redrafted(office, tx, basket, via, by_agent=held is not None)
    baskets.save(tx, basket)
    body = {"basket": basket.id, "agent": basket.agent, "mandate": basket.mandate, "via": via}
    amounts = [[line.number, line.action.value, line.amount.minor] for line in basket.lines]
    personal = {"title": Personal(policy.load(tx).owner, basket.title)}
    chain.append(tx, "basket", body | {"lines": amounts}, now, personal=personal)
    return basket


def _redrafted(office: Office, tx: Connection, basket: Basket, via: str, by_agent: bool) -> Basket:
    if basket.mandate:
        if not stored.draft(tx, basket.mandate):
            raise CountersignError(f"Basket {basket.id} was turned down, so it cannot be changed. Start another.")
        mandates.discard_in(office, tx, basket.mandate, via)
    if not basket.lines:
        return replace(basket, mandate="")
    mandate = derive(tx, basket, office.clock())
    mandates.draft_in(office, tx, mandate, tell_owner=by_agent)
    baskets.set_due(tx, basket.id, mandate.starts if basket.period else None)
    return replace(basket, mandate=mandate.id)


def _invoice_line(db: Connection, number: int, wanted: Wanted, held: Held) -> Line:
    """One that the agent's mandates do not cover is answered as if it did not exist."""
    invoice = suppliers.find_invoice(db, wanted.invoice_id)
    covered = held is None or any(covers(mandate, invoice) for mandate in held)
    if invoice is None or not invoice.owed or not covered:
        raise CountersignError(f"No open invoice {wanted.invoice_id[:60]!r} is known to you. Check its number.")
    supplier = invoice.supplier
    return Line(number, Action.PAYOUT, supplier.id, supplier.payee, invoice.id, f"Invoice {invoice.id}", invoice.amount)


def _offer_line(db: Connection, number: int, wanted: Wanted, visible: set[str]) -> Line:
    supplier = suppliers.find_supplier(db, wanted.supplier)
    offer = offers.find(db, supplier.id, wanted.sku) if supplier and supplier.id in visible else None
    if supplier is None or offer is None:
        raise CountersignError(
            f"No price list has {wanted.sku[:60]!r} from {wanted.supplier[:60]!r}. Search the price lists for it."
        )
    quantity, category = wanted.quantity, offer.category.as_code()
    item, amount = f"{quantity} x {offer.sku}", offer.price * quantity
    return Line(number, Action.PURCHASE, supplier.id, supplier.payee, offer.sku, item, amount, category, quantity)
