"""What the owner can do with an item of her queue. `via` names the door that she came by."""

from contextlib import suppress

from sqlalchemy import Connection

from countersign.domain.decision import Decision
from countersign.domain.errors import CountersignError
from countersign.domain.letter import Kind
from countersign.domain.records import Invoice
from countersign.domain.text import storable
from countersign.domain.verdict import Approver
from countersign.ledger import chain
from countersign.ledger.chain import Personal
from countersign.pipeline.desk import Desk
from countersign.pipeline.holds import accepting, approvals, dossier
from countersign.pipeline.letters.posting import keeps_in, post
from countersign.pipeline.setup import record_changes
from countersign.replies import letters
from countersign.runtime.runtime import Stale
from countersign.shop import orders, policy
from countersign.store import outbox, queue, threads
from countersign.store.outbox import Delivery
from countersign.store.queue import Item, Need
from countersign.store.threads import Heading

REPLY_LENGTH_MAX = 20_000


def approve(desk: Desk, item: int, via: str, amount: str | None = None) -> Decision:
    return approvals.approve(desk, _hold(desk, item), Approver.OWNER, via, amount)


def refuse(desk: Desk, item: int, via: str) -> Decision:
    return approvals.decline(desk, _hold(desk, item), Approver.OWNER, via)


def ask_payer(desk: Desk, item: int, via: str) -> Decision:
    return approvals.ask_payer(desk, _hold(desk, item), via)


def accept(desk: Desk, item: int, via: str) -> Invoice:
    """It pays nothing: the invoice may then be paid, within the limits, when someone asks."""
    with desk.store.read() as db:
        found = dossier.find(db, item).item
        invoice = accepting.invoice_of(db, found)
    if invoice is None:
        raise CountersignError(f"Item {item} is not an invoice to accept. Approve, answer or close it.")
    if found.closed_at is not None:
        raise Stale
    return record_changes.change_invoice(desk, invoice.id, {"accepted": True}, via)


def close(desk: Desk, item: int, via: str) -> None:
    """She has dealt with it some other way, so nobody is written to. A hold is turned down."""
    with desk.store.read() as db:
        hold = dossier.find(db, item).hold
    if hold:
        with suppress(Stale):
            desk.runtime.decline(hold, Approver.OWNER, via, tell=False)
    with desk.store.write() as tx:
        if (found := dossier.find(tx, item).item).closed_at is None:
            queue.close(tx, [found], desk.clock())
            chain.append(tx, "closed", {"item": item, "mail": found.mail, "via": via}, desk.clock())


def send_reply(desk: Desk, item: int, text: str, via: str) -> None:
    """Her own words, or a draft or withheld reply that she has read. It settles the item, unless that is a hold."""
    body = _body(text)
    with desk.store.write() as tx:
        shop, now, found = policy.load(tx), desk.clock(), dossier.find(tx, item)
        if found.item.closed_at is not None:
            raise Stale
        heading = _writer(found.heading)
        letter = letters.answer(Kind.PERSONAL, heading, body)
        if why := keeps_in(tx, shop, letter):
            raise CountersignError(f"{why} Change the mode first.")
        earlier = outbox.of_mail(tx, heading.mail)
        if any(each.letter.kind is Kind.PERSONAL and each.letter.body == body for each in earlier):
            raise CountersignError("You have already sent these very words. Nothing was sent again.")
        for superseded in (each for each in earlier if each.state is Delivery.WITHHELD):
            outbox.finish(tx, superseded, Delivery.DROPPED, now, "The owner answered in its place.")
        queue.close(tx, _settled_by_words(tx, found.item, heading), now)
        told = {"item": item, "mail": heading.mail, "edited": body.strip() != found.item.draft.strip(), "via": via}
        entry = chain.append(tx, "owner's reply", told, now, personal={"reply": Personal(letter.recipient, body)})
        post(tx, shop, entry.seq, letter, now)
    desk.bell.ring()


def take_over(desk: Desk, item: int, via: str) -> None:
    """From now on, nothing is answered or paid in this thread without her."""
    with desk.store.write() as tx:
        heading = _writer(dossier.find(tx, item).heading)
        if not threads.is_taken_over(tx, heading.mail):
            threads.take_over(tx, heading.thread)
            chain.append(tx, "taken over", {"thread": heading.thread, "by": via}, desk.clock())


def hand_back(desk: Desk, item: int, via: str) -> None:
    with desk.store.write() as tx:
        heading = _writer(dossier.find(tx, item).heading)
        if threads.is_taken_over(tx, heading.mail):
            threads.hand_back(tx, heading.thread)
            chain.append(tx, "handed back", {"thread": heading.thread, "by": via}, desk.clock())


def mark_return_received(desk: Desk, number: str, via: str) -> None:
    """It moves nothing: a refund that waits for the goods still waits for her yes."""
    with desk.store.write() as tx:
        if (order := orders.find(tx, number)) is None:
            raise CountersignError(f"There is no order {number[:60]!r} on record. Check the number.")
        if not order.return_received:
            orders.change(tx, order.key, return_received=True)
            chain.append(tx, "return received", {"order": order.id, "via": via}, desk.clock())


def _hold(desk: Desk, item: int) -> Decision:
    with desk.store.read() as db:
        found = dossier.find(db, item)
    if found.item.need is Need.INVOICE:
        raise CountersignError(f"Item {item} is an invoice, not a request for money. Accept it or close it.")
    if found.item.need is not Need.APPROVAL:
        raise CountersignError(f"Item {item} is not a request for money. Answer it or close it.")
    if found.hold is None:
        raise Stale
    return found.hold


def _writer(heading: Heading | None) -> Heading:
    if heading is None or not heading.sender.address:
        raise CountersignError("This item has no writer to answer. Close it instead.")
    return heading


def _body(text: str) -> str:
    if not 0 < len(text.strip()) <= REPLY_LENGTH_MAX:
        raise CountersignError(f"A reply cannot be empty, or over {REPLY_LENGTH_MAX:,} characters. Nothing was sent.")
    return "\n".join(storable(text).strip().splitlines()) + "\n"


def _settled_by_words(db: Connection, item: Item, heading: Heading) -> list[Item]:
    """A warning about the same mail stays until she has opened it."""
    others = queue.waiting_for_words(db, heading.mail)
    return others if item.need in (Need.APPROVAL, Need.INVOICE) else [item, *others]
