"""Brings a restored shop up to date with what it did after its backup, and only then lets it work again."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from countersign.domain.errors import TryLater
from countersign.domain.outcome import Answer, Outcome
from countersign.domain.proposal import Action
from countersign.domain.records import Invoice
from countersign.domain.shop import Shop
from countersign.ledger import chain
from countersign.paypal.instructions import item_id, subject_of
from countersign.paypal.transactions import LAG_MAX, Transaction, TransactionKind
from countersign.pipeline.desk import SIMULATED, Desk
from countersign.pipeline.holds.lasting import close_lasting
from countersign.pipeline.paypal import reconciling
from countersign.runtime import entries, spending
from countersign.shop import decisions, policy, suppliers, transfers
from countersign.shop.transfers import CLOCK_SKEW, Transfer
from countersign.store import queue, restores
from countersign.store.queue import Need
from countersign.store.restores import Restore
from countersign.sync.comparing import Kind

TRY_EVERY = timedelta(minutes=1)
WAITING = "restore"
"""The name of the owner's lasting item about it."""

_PAID_OUT = {TransactionKind.PAYOUT: Action.PAYOUT, TransactionKind.PURCHASE: Action.PURCHASE}


def resume(desk: Desk) -> str:
    """What the shop still waits for; nothing once it may work."""
    with desk.store.read() as db:
        restore = restores.unreconciled(db)
        unsure = _unsure(db) if restore else []
    if restore is None:
        return ""
    since = min([restore.backed_up_at, *(each.created_at for each in unsure)]) - CLOCK_SKEW
    try:
        rows = _money_out(desk, since, restore.restored_at)
    except TryLater as error:
        return f"The restored shop stays paused. {error}"
    found = reconciling.reconcile(desk, max(reconciling.DAYS, (desk.clock() - since).days + 1))
    if unchecked := [each for each in found.differences if each.kind is Kind.UNCHECKED]:
        return f"The restored shop stays paused. {unchecked[0].sentence}"
    with desk.store.write() as tx:
        if restores.unreconciled(tx):
            _catch_up(tx, restore, rows, desk.clock())
    desk.bell.ring()
    return ""


def _money_out(desk: Desk, since: datetime, restored_at: datetime) -> list[Transaction]:
    """Raises TryLater until the search is sure to show all that the old shop did."""
    # The real search can list a row hours after later ones, whatever it says of how far it reaches.
    complete_at = restored_at + (timedelta() if desk.environment == SIMULATED else LAG_MAX)
    if desk.clock() < complete_at:
        raise TryLater(f"PayPal lists transactions up to three hours late: wait until {complete_at:%d %b %H:%M} UTC.")
    rows: dict[str, Transaction] = {}
    through = since
    for page in desk.paypal.transactions(since, desk.clock()):
        through = page.through
        rows |= {row.id: row for row in page.transactions if row.kind in (*_PAID_OUT, TransactionKind.REFUND)}
    if through < restored_at.replace(microsecond=0):
        raise TryLater(f"PayPal's list of transactions has reached {through:%d %b %H:%M} UTC, short of the restore.")
    return [row for row in rows.values() if row.outcome is not Outcome.FAILED]


def _unsure(db: Connection) -> list[Transfer]:
    """Refunds and payouts that would be sent again, as PayPal had not answered by the time of the backup."""
    waiting = transfers.due(db, datetime.fromisoformat("9999-01-01T00:00Z"), 2**31)
    return [each for each in waiting if each.action in (Action.REFUND, Action.PAYOUT) and not each.reference]


def _catch_up(tx: Connection, restore: Restore, rows: Sequence[Transaction], now: datetime) -> None:
    """The refunds have been booked by the reconciliation."""
    shop = policy.load(tx)
    for transfer in _unsure(tx):
        _stop_if_overtaken(tx, transfer, rows, now)
    later = [row for row in rows if row.kind in _PAID_OUT and row.at >= restore.backed_up_at - CLOCK_SKEW]
    forgotten = [row for row in later if not _is_on_record(tx, row)]
    nameless = {row.amount for row in forgotten if not _book(tx, shop, row, now) and row.kind is TransactionKind.PAYOUT}
    for invoice in [each for each in suppliers.every_invoice(tx) if each.owed and each.amount in nameless]:
        _doubt(tx, invoice, restore, now)
    restores.save(tx, replace(restore, reconciled=True))
    close_lasting(tx, WAITING, now)
    chain.append(tx, "resumed", {"booked": [row.id for row in forgotten]}, now)


def _stop_if_overtaken(tx: Connection, transfer: Transfer, rows: Sequence[Transaction], now: datetime) -> None:
    """Its key protects nothing if it failed after the backup and was then made anew, under another."""
    rivals = [row for row in rows if row.at >= transfer.created_at - CLOCK_SKEW and _may_be_for(tx, row, transfer)]
    if not rivals:
        return
    decision = decisions.get(tx, transfer.decision or "")
    same = (transfer.invoice, transfer.amount, Outcome.DONE)
    if decision and any((row.custom, row.amount, row.outcome) == same for row in rivals):
        entry = entries.settled(tx, spending.settle(tx, transfer, Answer(Outcome.DONE, reason="SUCCESS"), now), now)
        decisions.save(tx, replace(decision, entry=entry, at=now))
    else:
        reason = (
            f"A {transfer.action} of {transfer.amount} was under way at the backup, and PayPal shows one like it "
            f"({rivals[0].id}). It counts as done and is not sent again. Check it in your PayPal account."
        )
        queue.add(tx, f"overtaken:{transfer.key}", Need.ATTENTION, reason, now, decision=transfer.decision)
    transfers.change(tx, transfer.key, instruction=None, due_at=None)


def _may_be_for(db: Connection, row: Transaction, transfer: Transfer) -> bool:
    if transfer.action is Action.PAYOUT:
        named = suppliers.find_invoice(db, row.custom)
        fits = named.id == transfer.invoice if named else row.amount == transfer.amount
        return row.kind is TransactionKind.PAYOUT and fits
    booked = transfers.find(db, row.id)
    same_payment = transfer.instruction is not None and row.reference == subject_of(transfer.instruction)
    return row.kind is TransactionKind.REFUND and same_payment and not (booked and booked.decision)


def _is_on_record(db: Connection, row: Transaction) -> bool:
    invoice = suppliers.find_invoice(db, row.custom) if row.kind is TransactionKind.PAYOUT else None
    # A purchase bears the key of its transfer.
    ours = transfers.find(db, row.id, row.invoice_id)
    return (ours is not None and ours.counts) or (invoice is not None and not invoice.owed)


def _book(tx: Connection, shop: Shop, row: Transaction, now: datetime) -> Invoice | None:
    """It counts against its day's limit. Returns the invoice that it names, which is then paid."""
    invoice = _invoice_of(tx, row) if row.kind is TransactionKind.PAYOUT else None
    action, day = _PAID_OUT[row.kind], shop.day(row.at).isoformat()
    if row.amount.currency == shop.currency:
        transfers.reserve(
            tx, Transfer(row.id, action, row.amount, row.payer, row.at, day, Outcome.DONE, reference=row.id)
        )
    if invoice:
        suppliers.change_invoice(tx, invoice.id, paid=True)
    what = f"Invoice {invoice.id} is now marked as paid." if invoice else "Do not pay it again."
    reason = f"PayPal shows a {action} of {row.amount} on {day} ({row.id}) that is not in the backup. {what}"
    queue.add(tx, f"forgotten:{row.id}", Need.ATTENTION, reason, now)
    return invoice


def _invoice_of(tx: Connection, row: Transaction) -> Invoice | None:
    """One that came after the backup is put on record, so that importing it again does not make it owed."""
    if (known := suppliers.find_invoice(tx, row.custom)) or not row.custom:
        return known
    if any(item_id(each.id) == row.custom for each in suppliers.every_invoice(tx)):
        return None  # It is the start of a long number, and perhaps of several.
    paid = suppliers.with_payee(tx, [row.payer])
    suppliers.add_invoices(tx, [Invoice(row.custom, each, row.amount) for each in paid[:1]])
    return suppliers.find_invoice(tx, row.custom)


def _doubt(tx: Connection, invoice: Invoice, restore: Restore, now: datetime) -> None:
    """From now on it waits for the owner."""
    suppliers.change_invoice(tx, invoice.id, accepted=False)
    reason = (
        f"Invoice {invoice.id} may have been paid after the backup: PayPal shows a payout of {invoice.amount} that "
        "names no invoice. Look in your PayPal account before you accept or approve it."
    )
    queue.add(tx, f"doubted:{restore.restored_at.isoformat()}:{invoice.id}", Need.ATTENTION, reason, now)
