"""Tells everyone who should hear that a Decision has changed: the owner, the payer, the writer."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from countersign.domain.decision import Decision, State
from countersign.domain.email import Standing
from countersign.domain.letter import Kind
from countersign.domain.outcome import Outcome
from countersign.domain.proposal import OWNERS_ACTIONS, Action
from countersign.domain.records import Invoice, Order
from countersign.domain.shop import Shop
from countersign.domain.subjects import Subject
from countersign.domain.verdict import Approver
from countersign.pipeline.desk import Desk
from countersign.pipeline.holds.accepting import stop_asking
from countersign.pipeline.letters.posting import post
from countersign.replies import letters, tokens
from countersign.replies.alerts import describe
from countersign.replies.phrases import phrases
from countersign.replies.statements import line_after
from countersign.runtime.entries import payer_said
from countersign.runtime.payments import do_not_ship
from countersign.runtime.subjects import find_subject
from countersign.shop import decisions, policy
from countersign.store import queue, threads
from countersign.store.queue import Need
from countersign.store.threads import Heading

BATCH_MAX = 50
_MAY_BE_FRAUD = frozenset({"payee-differs", "not-the-supplier"})
_MAY_BE_TAMPERING = frozenset({"payee-differs", "mandate-forged", "checkout-altered"})


def tell_news(desk: Desk) -> int:
    """For what changed after its mail was answered: an approval, a refusal, PayPal's last word."""
    with desk.store.read() as db:
        if not decisions.untold(db, 1):
            return 0
    with desk.store.write() as tx:
        shop, news = policy.load(tx), decisions.untold(tx, BATCH_MAX)
        for decision in news:
            heading = None if decision.mail is None else threads.heading(tx, decision.mail)
            follow_up(desk, tx, shop, decision, heading, ())
            if heading and _writer_hears(decision, heading):
                _tell_writer(desk, tx, shop, decision, heading)
    desk.bell.ring()
    return len(news)


def follow_up(
    desk: Desk, tx: Connection, shop: Shop, decision: Decision, heading: Heading | None, siblings: Sequence[Decision]
) -> None:
    """All but the writer's own reply. `siblings` are the decisions of the same mail."""
    record = find_subject(tx, decision.case.action, decision.case.record)
    if need := _owners_part(decision, record, siblings):
        reason = " ".join(desk.runtime.rulebook.explain(decision.rules))
        if need is Need.ATTENTION:
            reason = f"The guard refused to {describe(decision)}. {reason}"
        queue.add(tx, f"entry:{decision.entry}", need, reason, desk.clock(), mail=decision.mail, decision=decision.id)
    if decision.state is State.DECLINED and payer_said(tx, decision) == "no":
        reason = f"Asked whether to {describe(decision)}, the payer said no. They may want something else."
        queue.add(tx, f"entry:{decision.entry}", Need.ANSWER, reason, desk.clock(), mail=decision.mail)
    if isinstance(record, Order):
        _warn_if_unshipped(desk, tx, decision, record)
        _tell_payer(desk, tx, shop, decision, record, heading)
    elif isinstance(record, Invoice) and decision.state is State.ALLOWED:
        stop_asking(tx, record, desk.clock())
    decisions.mark_told(tx, [decision])


def receipt_lines(desk: Desk, moved: Sequence[Decision], language: str) -> list[str]:
    if not desk.public_url:
        return []
    return [phrases(language).say("receipt", link=f"{desk.public_url}/verify/{decision.id}") for decision in moved]


def _owners_part(decision: Decision, record: Subject | None, siblings: Sequence[Decision]) -> Need | None:
    if decision.state is State.WAITS_FOR_OWNER:
        return Need.APPROVAL
    return Need.ATTENTION if decision.state is State.REFUSED and _refusal_matters(decision, record, siblings) else None


def _refusal_matters(refused: Decision, record: Subject | None, siblings: Sequence[Decision]) -> bool:
    """Whether it may be fraud, or leaves someone without what they asked for and without an answer."""
    case = refused.case
    if case.asker.agent:
        # The agent has its answer, and meeting a mandate's limits is no news.
        return not _MAY_BE_TAMPERING.isdisjoint(refused.rules)
    if not case.asked or case.action in OWNERS_ACTIONS:
        return False
    if not case.in_view or not _MAY_BE_FRAUD.isdisjoint(refused.rules):
        return True
    if (isinstance(record, Order) and not record.left) or (isinstance(record, Invoice) and not record.owed):
        return False
    served = [
        each.case.amount.minor
        for each in siblings
        if each.state is not State.REFUSED and (each.case.action, each.case.record) == (case.action, case.record)
    ]
    if served and "second-refund" in refused.rules:
        return case.request.amount is None or max(served) < case.request.amount.minor
    return not served


def _warn_if_unshipped(desk: Desk, tx: Connection, decision: Decision, order: Order) -> None:
    if decision.state is State.ALLOWED and decision.outcome is not Outcome.FAILED and order.shipped is False:
        reason = f"{decision.case.amount} is being refunded on order {order.id}. {do_not_ship(order)}"
        queue.add(tx, f"unshipped:{decision.id}", Need.ATTENTION, reason, desk.clock(), decision=decision.id)


def _tell_payer(
    desk: Desk, tx: Connection, shop: Shop, decision: Decision, order: Order, heading: Heading | None
) -> None:
    if not order.addresses:
        return
    writer = heading.sender if heading else None
    wrote_it = writer is not None and writer.proven and writer.address in order.addresses
    address = writer.address if writer and wrote_it else order.addresses[0]
    involved = not wrote_it and _involves_payer(tx, decision, order)
    if decision.state is State.WAITS_FOR_PAYER:
        token = tokens.issue(tx, desk.links_key, Approver.PAYER, decision, desk.clock())
        link = tokens.link(desk.public_url, Approver.PAYER, token) if desk.public_url else None
        post(tx, shop, decision.entry, letters.confirmation(shop, decision, order, address, token, link), desk.clock())
    elif involved and (lines := _news(desk, tx, shop, decision, decision.case.language)):
        post(tx, shop, decision.entry, letters.to_payer(shop, decision, order, address, lines), desk.clock())


def _involves_payer(db: Connection, decision: Decision, order: Order) -> bool:
    """Of someone else's request she hears nothing more, unless it is paid or she has answered about it."""
    asker = decision.case.asker.sender
    hers = asker.proven and asker.address in order.addresses
    return decision.state is State.ALLOWED or hers or bool(payer_said(db, decision))


def _writer_hears(decision: Decision, heading: Heading) -> bool:
    if heading.sender.standing is Standing.OWNER:
        refused = decision.state is State.REFUSED and decision.case.action in OWNERS_ACTIONS
        return refused or decision.state is State.ALLOWED
    if decision.state is State.ALLOWED and decision.case.action is Action.PAYOUT:
        return True  # Only the supplier's contact on record gets this far.
    return heading.sender.proven and decision.case.in_view and decision.state is not State.WAITS_FOR_PAYER


def _tell_writer(desk: Desk, tx: Connection, shop: Shop, decision: Decision, heading: Heading) -> None:
    if lines := _news(desk, tx, shop, decision, heading.language):
        # The subject of an unproven mail is a stranger's text, and is not sent on to anyone.
        shown = heading if heading.sender.proven else replace(heading, name="", subject="")
        post(tx, shop, decision.entry, letters.reply(Kind.NOTICE, shop, shown, lines), desk.clock())


def _news(desk: Desk, db: Connection, shop: Shop, decision: Decision, language: str) -> list[str]:
    if decision.state is State.REPLACED or not decision.case.asked:
        return []
    moved = [decision] if decision.state is State.ALLOWED else []
    return [line_after(db, shop, decision, phrases(language)), *receipt_lines(desk, moved, language)]
