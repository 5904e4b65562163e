"""Turns a Proposal into a Case, by holding it against the records and the Asker's own words."""

import re
import unicodedata
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from countersign.domain.decision import Asker, Case, Door
from countersign.domain.email import Sender, Standing
from countersign.domain.money import BadAmount, Money
from countersign.domain.proposal import OWNERS_ACTIONS, Action, Proposal
from countersign.domain.records import Order, Record, View, number_key, without_prefix
from countersign.domain.request import Ask, Request
from countersign.domain.shop import Shop
from countersign.domain.subjects import Dispute, Plan, SalesInvoice, Subject, number_of
from countersign.domain.text import one_line
from countersign.reading.errands import ask_for
from countersign.reading.reader import Reading
from countersign.runtime.origin import origin_of
from countersign.runtime.subjects import order_key_of, whole_amount
from countersign.shop import orders, suppliers, transfers

# For this long after a refund, "please refund my order" may be that same request again.
REPEAT_WINDOW = timedelta(days=7)
# Mail servers give up within five days, and a writer's clock may be wrong.
MAIL_AGE_MAX = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Words:
    """A mail, as far as it bears on what may be proposed for it."""

    mail: int
    sender: Sender
    reading: Reading
    view: View
    signature: str
    """The writer's display name and own words, where they may have given the payer's name."""
    thread_numbers: tuple[str, ...]
    """The numbers in quoted text and in this sender's earlier mail. They can name a record, but ask for nothing."""
    written_at: datetime | None
    to_the_shop: bool
    """To or Cc names the shop's address."""


def owners_case(proposal: Proposal, record: Subject | None, shop: Shop) -> Case:
    """The owner at the console needs no words."""
    asker = Asker(Door.CONSOLE, Sender(shop.owner, Standing.OWNER, signed=True))
    amount = _amount(proposal, record, shop)
    origin = origin_of(amount, record, asker, [amount])
    return Case(proposal.action, _id(proposal, record), amount, origin, asker, Request(Ask.YES), True, _payee(proposal))


def payers_case(held: Case, order: Order, chosen: Money | None = None) -> Case:
    """The payer has been shown the order at her own address, and has said yes to the amount or `chosen` another."""
    asker = Asker(Door.MAIL, Sender(transfers.payer_of(order), Standing.CONFIRMED))
    case = replace(held, asker=asker, request=replace(held.request, ask=Ask.YES), named=True)
    if chosen is None:
        return case
    origin = origin_of(chosen, order, asker, [chosen])
    return replace(case, amount=chosen, origin=origin, request=Request(Ask.YES, chosen, chosen))


def mails_case(
    db: Connection, proposal: Proposal, record: Subject | None, shop: Shop, words: Words, now: datetime
) -> Case:
    if proposal.action not in (Action.REFUND, Action.PAYOUT) or isinstance(record, Dispute | SalesInvoice | Plan):
        return _errands_case(db, proposal, record, shop, words)
    asker = Asker(Door.MAIL, words.sender)
    theirs = words.view.orders if proposal.action is Action.REFUND else words.view.invoices
    in_view = record is not None and (asker.is_owner or any(each.id == record.id for each in theirs))
    others = [each for each in theirs if record is None or each.id != record.id]
    known_as = {number_key(number) for number in (proposal.record, *(_numbers(record) if record else ()))}
    if proposal.action is Action.REFUND and not in_view:
        # People drop a prefix. This goes by the Proposal, so that it holds whether or not there is such an order.
        known_as.add(without_prefix(number_key(proposal.record)))
    written = next((number for number in words.reading.numbers if number_key(number) in known_as), None)
    meant = [] if written else _meant(db, proposal.action, words)
    named = written is not None or (record is not None and meant == [record.id])

    request = words.reading.request(proposal.action, written or proposal.record, record, others, asker.is_owner)
    amount = _amount(proposal, record, shop)
    if request.ask is Ask.YES and record is not None and _may_be_replayed(words, named, now):
        request = replace(request, ask=Ask.UNCLEAR)
    if not in_view:
        # Whether it counts as asked must not depend on a record that the writer may not know exists.
        blind = words.reading.request(proposal.action, written or proposal.record, None, others)
        request = replace(request, ask=blind.ask if named else Ask.NO)
        if proposal.amount is None and request.amount and proposal.action is Action.REFUND:
            # The agent could not see the order, so it could not price the items that were asked for.
            amount = request.amount

    is_order = isinstance(record, Order)
    return Case(
        action=proposal.action,
        record=_id(proposal, record),
        amount=amount,
        origin=origin_of(amount, record, asker, words.reading.figures(amount.currency)),
        asker=asker,
        request=request,
        named=named,
        payee=_payee(proposal),
        only_order=isinstance(record, Order) and not (named or meant) and _is_only(db, record, shop, words, now),
        in_view=in_view,
        knows_payer=is_order and (in_view or (written is not None and _gives_payer(record, words))),
        language=words.reading.language,
    )


def _may_be_replayed(words: Words, named: bool, now: datetime) -> bool:
    """A signature still holds on what was written long ago, about another record, or to another shop."""
    too_old = words.written_at is not None and words.written_at < now - MAIL_AGE_MAX
    return too_old or not (named or words.to_the_shop)


def _errands_case(db: Connection, proposal: Proposal, subject: Subject | None, shop: Shop, words: Words) -> Case:
    """Nobody's words but the owner's are read for these, so nobody else's mail is answered about them."""
    asker, order_key = Asker(Door.MAIL, words.sender), order_key_of(db, subject)
    numbers = (proposal.record, _id(proposal, subject), *(orders.get(db, order_key).numbers if order_key else ()))
    known_as, may_ask = set(map(number_key, numbers)), asker.is_owner and proposal.action in OWNERS_ACTIONS
    amount = _amount(proposal, subject, shop)
    return Case(
        action=proposal.action,
        record=_id(proposal, subject),
        amount=amount,
        origin=origin_of(amount, subject, asker, words.reading.figures(amount.currency)),
        asker=asker,
        request=Request(ask_for(words.reading, proposal.action, known_as) if may_ask else Ask.NO),
        named=not known_as.isdisjoint(map(number_key, words.reading.numbers)),
        in_view=asker.is_owner,
        language=words.reading.language,
    )


def _numbers(record: Record) -> tuple[str, ...]:
    return (*record.numbers, record.capture_id) if isinstance(record, Order) else record.numbers


def _id(proposal: Proposal, record: Subject | None) -> str:
    return number_of(record) if record else one_line(proposal.record, 80)


def _payee(proposal: Proposal) -> str | None:
    return None if proposal.payee is None else one_line(proposal.payee, 320).lower()


def _amount(proposal: Proposal, record: Subject | None, shop: Shop) -> Money:
    whole = whole_amount(record) if record else Money(0, shop.currency)
    if proposal.amount is None:
        return whole
    currency = one_line(proposal.currency or whole.currency, 3).upper()
    try:
        return Money.parse(proposal.amount, currency)
    except BadAmount:
        return Money(0, currency)


def _meant(db: Connection, action: Action, words: Words) -> list[str]:
    """The ids of the records that the own words name or, if they name none, that the attachments or the thread do."""
    look_up = orders.numbered if action is Action.REFUND else suppliers.numbered
    seen = {record.id for record in (words.view.orders if action is Action.REFUND else words.view.invoices)}
    for numbers in (words.reading.numbers, words.view.attached, words.thread_numbers):
        # Someone else's order number in a customer's mail is more likely a postcode or a year.
        if found := [record.id for record in look_up(db, numbers) if record.id in seen]:
            return found
    return []


def _is_only(db: Connection, order: Order, shop: Shop, words: Words, now: datetime) -> bool:
    """Whether a request that names no order can only mean this one."""
    if words.sender.address not in order.addresses or words.reading.cited(Action.REFUND):
        return False
    for other in words.view.orders:
        if other.id == order.id:
            continue
        in_window = (shop.day(now) - shop.day(other.paid_at)).days <= shop.limits.refund_days
        refunds = transfers.of_order(db, other) if other.refunded else []
        if (other.left and in_window) or any(r.decision and now - r.created_at < REPEAT_WINDOW for r in refunds):
            return False
    return True


def _gives_payer(record: Record | None, words: Words) -> bool:
    if not isinstance(record, Order):
        return False
    if not {words.sender.address, *words.reading.addresses}.isdisjoint(record.addresses):
        return True
    name = _name_parts(record.name)
    return bool(name) and {name[0], name[-1]} <= set(_name_parts(words.signature))


def _name_parts(text: str) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.findall(r"\w{2,}", unaccented.casefold())
