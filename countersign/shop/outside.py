"""Money that went back to a buyer outside Countersign: tells it from our own refunds, and counts it once."""

from sqlalchemy import Connection

from countersign.domain.money import Money
from countersign.domain.outcome import Outcome, Payment, Refund
from countersign.domain.proposal import Action
from countersign.domain.records import Order
from countersign.domain.shop import Shop
from countersign.domain.subjects import Dispute
from countersign.shop import orders, transfers
from countersign.shop.transfers import CLOCK_SKEW, Transfer


def take_in(tx: Connection, shop: Shop, order: Order, payment: Payment) -> Money:
    """Book the refunds that PayPal shows and we did not make. Returns how much of them is news."""
    booked = transfers.of_order(tx, order) if payment.refunds else []
    ours = {mark: each for each in booked if each.decision for mark in (each.key, each.reference) if mark}
    in_all, others = payment.refunded.minor, []
    for refund in payment.refunds:
        own = ours.get(refund.key) or ours.get(refund.reference)
        if own is None and refund.outcome is not Outcome.FAILED:
            others.append(refund)
        elif own and not own.reference:
            _name(tx, own, refund)
        elif own and not own.counts and refund.outcome is not Outcome.FAILED:
            # It has failed since PayPal was read, and must not come back as someone else's refund.
            in_all -= refund.amount.minor
    others = _without_our_unmarked(others, booked, payment)
    known = {each.key for each in booked}
    for refund in others:
        if refund.reference not in known:
            transfers.add_outside(tx, shop, order, refund)
    news = orders.raise_refunded(tx, order.key, in_all, sum(r.amount.minor for r in others)) if in_all else 0
    return Money(news, payment.total.currency)


def refunded_at_most(db: Connection, order: Order, payment: Payment) -> Money:
    """For judging: an unmarked refund that `take_in` took for ours may be someone else's after all."""
    unheard = _unheard_of(transfers.of_order(db, order), payment) if payment.refunds else []
    return max(order.refunded, sum((each.amount for each in unheard), payment.refunded)) if unheard else order.refunded


def take_loss(tx: Connection, order: Order, dispute: Dispute) -> None:
    """Count what a dispute cost as refunded, even where PayPal lists no refund for it. If it does later, once."""
    booked = [each for each in transfers.of_order(tx, order) if each.counts]
    since = dispute.opened_at - CLOCK_SKEW
    shown = [each for each in booked if each.subject == dispute.id or (not each.decision and each.created_at >= since)]
    unshown = dispute.lost.minor - sum(each.amount.minor for each in shown)
    if unshown > 0 and dispute.lost.currency == order.total.currency:
        in_all = sum(each.amount.minor for each in booked) + unshown
        orders.raise_refunded(tx, order.key, min(in_all, order.total.minor))


def _name(tx: Connection, own: Transfer, listed: Refund) -> None:
    """PayPal lists a refund whose answer we never had. From now on its status is read, starting at once."""
    if own.counts:
        transfers.change(tx, own.key, reference=listed.reference, due_at=own.created_at)


def _without_our_unmarked(refunds: list[Refund], booked: list[Transfer], payment: Payment) -> list[Refund]:
    """PayPal lists an accepted dispute's money with no key of ours, and may so list a refund that is still unknown."""
    known = {each.key for each in booked}
    accepted = [each for each in booked if each.action is Action.ACCEPT_DISPUTE and each.counts]
    for own in (*_unheard_of(booked, payment), *accepted):
        later = [each for each in refunds if each.reference not in known and each.at >= own.created_at - CLOCK_SKEW]
        fitting = [each for each in later if each.amount == own.amount]
        if not fitting and own.action is Action.ACCEPT_DISPUTE:
            fitting = [each for each in later if each.amount.minor < own.amount.minor]
        refunds = [each for each in refunds if each not in fitting[:1]]
    return refunds


def _unheard_of(booked: list[Transfer], payment: Payment) -> list[Transfer]:
    listed = {refund.key for refund in payment.refunds}
    unnamed = (each for each in booked if each.action is Action.REFUND and each.under_way and not each.reference)
    return [each for each in unnamed if each.key not in listed]
