"""Everything true that a reply to one sender may say, in the words in which it would be sent."""

from dataclasses import replace

from sqlalchemy import Connection

from countersign.domain.decision import Decision, State
from countersign.domain.outcome import Outcome
from countersign.domain.proposal import Action
from countersign.domain.records import About, Invoice, Order, Statement, View
from countersign.domain.shop import Shop
from countersign.replies.news import line_about
from countersign.replies.phrases import Phrases, phrases
from countersign.shop import decisions, orders, suppliers, transfers


def with_statements(db: Connection, shop: Shop, view: View, language: str) -> View:
    words = phrases(language)
    statements = [Statement(About.KNOWLEDGE, entry) for entry in shop.knowledge]
    for order in view.orders:
        statements += [_delivery(order, words), _refunds(db, shop, order, words)]
    statements += [_invoice(invoice, invoice.id in view.attached, words) for invoice in view.invoices]
    return replace(view, statements=(*view.statements, *statements))


def line_after(db: Connection, shop: Shop, decision: Decision, words: Phrases) -> str:
    """What to say of a hold that has been answered. A person is promised only where the owner is told."""
    if line := line_about(decision, words):
        return line
    number = decision.case.record
    if decision.case.action is Action.REFUND and (order := orders.find(db, number)) and not order.left:
        return _refunds(db, shop, order, words).text
    if decision.case.action is Action.PAYOUT and (invoice := suppliers.find_invoice(db, number)) and not invoice.owed:
        return _invoice(invoice, False, words).text
    return words.say("person")


def _delivery(order: Order, words: Phrases) -> Statement:
    name = "tracking" if order.tracking else {True: "shipped", False: "not_shipped", None: "no_tracking"}[order.shipped]
    text = words.say(name, record=order.id, tracking=order.tracking)
    return Statement(About.DELIVERY, text, order.id, settles=name in ("tracking", "not_shipped"))


def _refunds(db: Connection, shop: Shop, order: Order, words: Phrases) -> Statement:
    booked = transfers.of_order(db, order) if order.refunded else []
    under_way = [each for each in booked if each.under_way]
    done = order.refunded
    for each in under_way:
        done -= each.amount
    # Of refunds made elsewhere we may know only the sum, so the date is given only if all of them are ours.
    ours = [each for each in booked if each.outcome is Outcome.DONE and each.decision]
    said = []
    if done:
        dated = {"date": shop.day(ours[-1].created_at)} if sum(e.amount.minor for e in ours) == done.minor else {}
        said.append(words.say("refunded_on" if dated else "refunded", amount=done, record=order.id, **dated))
        said.append(words.say("refund_route"))
    promised = [each for each in under_way if each.action is Action.REFUND]
    said += [words.say(f"refund_{each.outcome}", amount=each.amount, record=order.id) for each in promised]
    # Someone else's request about this order is not the payer's to hear of until she is asked.
    if any(each.state is State.WAITS_FOR_OWNER and each.case.in_view for each in decisions.of_order(db, order.key)):
        said.append(words.say("refund_waiting", record=order.id))
    return Statement(About.REFUNDS, " ".join(said) or words.say("not_refunded", record=order.id), order.id, bool(said))


def _invoice(invoice: Invoice, attached: bool, words: Phrases) -> Statement:
    unpaid = "invoice_received" if attached and not invoice.accepted else "invoice_open"
    name = "invoice_paid" if invoice.paid else "invoice_being_paid" if invoice.being_paid else unpaid
    return Statement(About.INVOICE, words.say(name, record=invoice.id, amount=invoice.amount), invoice.id)
