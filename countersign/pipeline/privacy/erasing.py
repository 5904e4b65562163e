"""Erases one person. Amounts and dates stay, so the books, the limits and the chain are as they were."""

from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import URL, ColumnElement, Connection, MetaData, Text, create_engine, delete, select, update

from countersign.domain.decision import WAITING, Decision, State
from countersign.domain.email import Sender
from countersign.domain.errors import CountersignError
from countersign.domain.letter import Kind
from countersign.domain.proposal import Action
from countersign.domain.text import ERASED
from countersign.domain.verdict import Approver
from countersign.evidence import mentions
from countersign.evidence.mentions import Mentions, Place
from countersign.evidence.wiping import compact, wipe_letters, wipe_mail
from countersign.ledger import chain
from countersign.pipeline.privacy import person as people
from countersign.pipeline.privacy.person import Person
from countersign.pipeline.privacy.traces import SEARCHED, Traces, traces_of
from countersign.runtime import entries
from countersign.shop import decisions, disputes, offers, orders, policy, sales_invoices, suppliers, transfers
from countersign.store import queue, search
from countersign.store.columns import Words
from countersign.store.database import Store
from countersign.store.home import SIMULATOR_FILE
from countersign.store.inbox import Job, Line
from countersign.store.tables import baskets, ledger, money
from countersign.store.tables import mail as tables
from countersign.store.tables.agents import mandates
from countersign.store.tables.shop import invoices, order_addresses

# Past this PayPal is no longer sent a payment again, and one that is stuck must not block an erasure for ever.
IN_FLIGHT_MAX = timedelta(days=30)
_NAMELESS = {"lane": "", "sender": "", "sender_name": "", "message_id": "", "references": ()}

# Changed, an opening would not match its commitment and a mandate would read as forged. An offer's words are copied.
_DELETED_WHOLE = (ledger.openings, mandates, baskets.offers)
_mails, _letters, _openings, _paid = tables.inbox.c, tables.outbox.c, ledger.openings.c, money.transfers.c


def erase(store: Store, home: Path, address: str, now: datetime, decline: bool = False) -> Traces:
    """All or nothing. `decline` says no to their requests that still wait, which otherwise stop it."""
    found = traces_of(store, address)
    if found:
        with store.write() as tx:
            # Reading everything takes minutes in an old shop, in which they may have written or ordered again.
            found = replace(found, person=people.find(tx, address))
            _erase(tx, found, now, decline)
            counts = {"mails": len(found.person.mails), "orders": len(found.person.orders)}
            chain.append(tx, "erasure", counts | {"mails_of_others": len(found.quoting)}, now)
        # A running shop may have written about them while everything was being read.
        with store.read() as db:
            late = list(mentions.places(db, SEARCHED, found.mentions))
        with store.write() as tx:
            _clear(tx, late, found.mentions)
    compact(store.engine, SEARCHED)
    if (simulated := home / SIMULATOR_FILE).exists():
        _erase_at_simulator(simulated, found.mentions)
    return found


def erase_if_copy(store: Store, job: Job, fingerprint: str | None, address: str) -> None:
    """A second delivery of an erased mail would otherwise bring its text back."""
    with store.read() as db:
        if db.scalar(select(_mails.id).where(_mails.fingerprint == fingerprint, _mails.subject == ERASED)) is None:
            return
    with store.write() as tx:
        wipe_mail(tx, job.id, **_NAMELESS)
        its_entry = select(_openings.seq).where(_openings.person == address, _openings.value == job.digest)
        tx.execute(delete(ledger.openings).where(_openings.seq.in_(its_entry)))


def _erase(tx: Connection, traces: Traces, now: datetime, decline: bool) -> None:
    person, sought = traces.person, traces.mentions
    decided = person.decisions(tx)
    _refuse_if_busy(tx, traces, decided, now, decline)
    for decision in decided:
        _close(tx, decision, decision.mail in person.mails, now)
    for mail in person.mails:
        queue.close(tx, queue.open_for_mail(tx, mail), now)
        wipe_mail(tx, mail, **_NAMELESS)
    wipe_letters(tx, _letters.recipient == person.address, references=())
    tx.execute(delete(ledger.openings).where(_openings.person == person.address))
    _erase_records(tx, person, sought)
    for mail in traces.quoting:
        _erase_from_mail(tx, mail, sought)
    _clear(tx, traces.places, sought)
    if traces.quoting:
        mentions.remove_where(tx, tables.outbox, _to_an_owner(tx), sought)


def _refuse_if_busy(tx: Connection, traces: Traces, decided: list[Decision], now: datetime, decline: bool) -> None:
    person, ids = traces.person, {each.id for each in decided}
    if not _unfinished(tx).isdisjoint((*person.mails, *traces.quoting)):
        raise CountersignError("A mail from or about them is not handled yet. Let `countersign run` finish it first.")
    for row in tx.execute(select(money.transfers).where(_paid.due_at.is_not(None)).order_by(_paid.due_at)).all():
        if (row.payee == person.address or row.decision in ids) and now - row.created_at < IN_FLIGHT_MAX:
            raise CountersignError(
                f"A {row.action} that concerns them is still {row.outcome} at PayPal. "
                "Nothing was erased. Try again once `countersign run` has seen it through."
            )
    if contested := next((each for each in person.disputes(tx) if each.open), None):
        raise CountersignError(f"Dispute {contested.id} is open, and their mail is its evidence. Wait until it ends.")
    naming = [place.key["id"] for place in traces.places if place.table is mandates]
    if tx.scalar(select(mandates.c.id).where(mandates.c.id.in_(naming), ~mandates.c.revoked, mandates.c.ends_at > now)):
        raise CountersignError("An agent's mandate names this address, and a signed one cannot be changed. Revoke it.")
    paid_here = [each.id for each in person.suppliers if each.payee == person.address]
    if owed := tx.scalar(select(invoices.c.id).where(invoices.c.supplier.in_(paid_here), ~invoices.c.paid)):
        raise CountersignError(f"Invoice {owed} is still owed to this address. Settle it, or change the payee, first.")
    if not decline and (waiting := next((each for each in decided if each.state in WAITING), None)):
        raise CountersignError(
            f"A {waiting.case.action} of {waiting.case.amount} that concerns them {waiting.state}. "
            "Nothing was erased. Answer it first, or add --decline to say no to all that wait."
        )


def _unfinished(db: Connection) -> set[int]:
    # Naming every line lets their index pass over the finished mail.
    return set(db.scalars(select(_mails.id).where(_mails.line.in_([each.value for each in Line]), ~_mails.finished)))


def _close(tx: Connection, decision: Decision, theirs: bool, now: datetime) -> None:
    if decision.state in WAITING:
        entry = entries.answered(tx, decision, Approver.OWNER.value, "no", "erasure", now)
        decision = replace(decision, state=State.DECLINED, entry=entry, at=now)
        queue.close(tx, queue.open_for_decision(tx, decision.id), now)
    if theirs:
        case = decision.case
        # Without a record, the number is just the model's text, and may be their words.
        record = ERASED if "unknown-record" in decision.rules else case.record
        asker = replace(case.asker, sender=Sender("", case.asker.sender.standing, case.asker.sender.signed))
        decision = replace(decision, case=replace(case, asker=asker, record=record, payee=None))
    decisions.save(tx, decision)
    decisions.mark_told(tx, [decision])


def _erase_records(tx: Connection, person: Person, sought: Mentions) -> None:
    for order in person.orders:
        orders.change(tx, order.key, payer="", other_addresses=(), name=ERASED, tracking="")
        tx.execute(delete(order_addresses).where(order_addresses.c.order_key == order.key))
    for dispute in person.disputes(tx):
        disputes.save(tx, replace(dispute, submitted=()))
    for invoice in person.sales_invoices:
        sales_invoices.save(tx, replace(invoice, recipient="", name=ERASED))
    given_back = [action for action in Action if transfers.counts_as(action) is Action.REFUND]
    refunds = update(money.transfers).where(_paid.payee == person.address, _paid.action.in_(given_back))
    tx.execute(refunds.values(payee=transfers.alias_of(person.address)))
    for supplier in person.suppliers:
        kept = replace(supplier, contacts=tuple(each for each in supplier.contacts if each != person.address))
        is_payee = supplier.payee == person.address
        erased = replace(kept, payee=sought.stand_in, name=ERASED, domain="", attestation_keys=())
        suppliers.save_supplier(tx, erased if is_payee else kept)
        if is_payee:
            offers.drop_list(tx, supplier.id)


def _erase_from_mail(tx: Connection, mail: int, sought: Mentions) -> None:
    """Its writer's own words stay. The original goes, since it may quote all that the person wrote."""
    tx.execute(update(tables.raw_mail).where(tables.raw_mail.c.mail == mail).values(raw=b""))
    tx.execute(update(tables.inbox).where(_mails.id == mail).values(draft=None))
    mentions.remove(tx, Place(tables.inbox, {"id": mail}), sought)
    search.index_mail(tx, mail)
    for table in (tables.outbox, tables.queue):
        mentions.remove_where(tx, table, table.c.mail == mail, sought)
    writers = select(_mails.sender).where(_mails.id == mail).scalar_subquery()
    for opening in tx.execute(select(ledger.openings).where(_openings.person == writers)).all():
        if sought.has_either(opening.value):
            tx.execute(delete(ledger.openings).filter_by(seq=opening.seq, field=opening.field))


def _clear(tx: Connection, places: list[Place], sought: Mentions) -> None:
    to_an_owner, unfinished = _to_an_owner(tx), _unfinished(tx)
    for place in places:
        if place.table is tables.inbox and place.key["id"] in unfinished:
            # It came during the erasure. With its lane changed, the mail behind it would never come due.
            continue
        if place.table in _DELETED_WHOLE:
            tx.execute(delete(place.table).filter_by(**place.key))
            continue
        if place.table is tables.outbox:
            # An alert quotes the words of the mail that it is about.
            wipe_letters(tx, (_letters.id == place.key["id"]) & to_an_owner)
        mentions.remove(tx, place, sought)


def _to_an_owner(db: Connection) -> ColumnElement[bool]:
    """Alerts and digests may have gone to an earlier one."""
    return (_letters.recipient == policy.load(db).owner) | _letters.kind.in_((Kind.ALERT, Kind.REPORT))


def _erase_at_simulator(file: Path, sought: Mentions) -> None:
    """The real PayPal's records are out of our reach, but the simulated one keeps its own in the home."""
    engine, books = create_engine(URL.create("sqlite", database=str(file))), MetaData()
    try:
        books.reflect(engine)
        for column in (column for table in books.tables.values() for column in table.columns):
            if isinstance(column.type, Text) and not column.primary_key:
                column.type = Words()
        with engine.begin() as tx:
            for place in list(mentions.places(tx, books.tables.values(), sought)):
                mentions.remove(tx, place, sought)
        compact(engine, ())
    finally:
        engine.dispose()
