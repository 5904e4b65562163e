"""Compares the ledger with what PayPal shows, books what has changed there, and names what is left over."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import Connection

from countersign.domain.errors import TryLater
from countersign.domain.outcome import Outcome
from countersign.domain.proposal import Action
from countersign.ledger import chain
from countersign.paypal.connection import NoAnswer
from countersign.paypal.transactions import LAG_MAX, Transaction, TransactionKind
from countersign.pipeline.desk import Desk
from countersign.pipeline.paypal.booking import take_rows
from countersign.runtime.payments import founded
from countersign.runtime.settling import worries_of
from countersign.shop import transfers
from countersign.shop.transfers import CLOCK_SKEW, Transfer
from countersign.store import queue
from countersign.store.queue import Need
from countersign.sync import payments
from countersign.sync.comparing import Difference, Kind, agrees, named, payouts_of_others
from countersign.sync.turns import moment, set_moment, take_turn

# An unclaimed payout comes back after 30 days.
DAYS = 35
_TURN = "reconciled"
_COMPARED = (Action.REFUND, Action.PAYOUT, Action.PURCHASE)


@dataclass(slots=True)
class Reconciliation:
    since: datetime
    through: datetime | None = None
    """How far PayPal's list of transactions reached."""
    compared: int = 0
    under_way: int = 0
    outside: int = 0
    """Refunds made outside Countersign that were already on record."""
    differences: list[Difference] = field(default_factory=list)

    @property
    def clean(self) -> bool:
        return not self.differences

    def sentences(self) -> list[str]:
        counts = f"{self.compared} compared, {self.under_way} under way"
        said = [f"Refunds, payouts and purchases since {self.since.date()}: {counts}."]
        if self.outside:
            said.append(f"Refunds made outside Countersign, and already on record: {self.outside}.")
        if self.through:
            said.append(f"PayPal's list of transactions reaches {self.through:%Y-%m-%d %H:%M} UTC.")
        return said + ([each.sentence for each in self.differences] or ["The ledger and PayPal agree."])


def reconcile(desk: Desk, days: int = DAYS) -> Reconciliation:
    """Never raises for what PayPal does: what could not be checked is a difference too."""
    with desk.store.read() as db:
        result = Reconciliation(max(desk.clock() - timedelta(days=days), founded(db)))
    rows = _search(desk, result)
    with desk.store.read() as db:
        # A resend can reach PayPal long after its transfer was made, so earlier ones may have rows in the period.
        made = transfers.ours_since(db, result.since - timedelta(days=DAYS))
    listed = {row.id: row for row in rows if row.kind is TransactionKind.REFUND}
    for transfer in made:
        if transfer.action in _COMPARED and transfer.created_at >= result.since:
            result.compared += 1
            result.under_way += transfer.under_way
            result.differences += _check(desk, transfer, listed.get(transfer.reference))
    with desk.store.write() as tx:
        paid = transfers.ours_since(tx, result.since - LAG_MAX)
        late = [each for each in made if each.attempts and each.created_at < result.since - LAG_MAX]
        result.differences += payouts_of_others(rows, [*late, *paid])
        differences = [{"kind": each.kind.value, "reference": each.reference} for each in result.differences]
        body = {"since": result.since.isoformat(), "compared": result.compared, "differences": differences}
        chain.append(tx, "reconciliation", body, desk.clock())
    return result


def reconcile_daily(desk: Desk) -> None:
    with desk.store.read() as db:
        begun = moment(db, _TURN)
    if begun is None:
        # A new shop has nothing to compare until it has run for a day.
        with desk.store.write() as tx:
            set_moment(tx, _TURN, desk.clock())
    elif take_turn(desk.store, _TURN, desk.clock(), timedelta(days=1)):
        found = reconcile(desk).differences
        with desk.store.write() as tx:
            for each in found:
                _tell_owner(tx, each, desk.clock())


def _tell_owner(tx: Connection, difference: Difference, now: datetime) -> None:
    """The polls and the settler tell of silence at PayPal, and booking tells of outside refunds."""
    transfer = transfers.find(tx, difference.reference)
    if difference.kind is Kind.UNCHECKED or _was_booked(difference, transfer):
        return
    key, decision = f"reconciled:{difference.kind}:{difference.reference}", None
    if transfer and transfer.key == difference.reference:
        if transfer.outcome is not Outcome.UNKNOWN:
            return
        # As one of the settler's worries, it is closed with them when PayPal answers.
        key, decision = f"{worries_of(transfer)}reconciled", transfer.decision
    queue.add(tx, key, Need.ATTENTION, difference.sentence, now, decision=decision)


def _was_booked(difference: Difference, transfer: Transfer | None) -> bool:
    if transfer is None or transfer.action is Action.PURCHASE:
        return False
    return transfer.decision is None or (difference.kind is Kind.DIFFERS and not transfer.counts)


def _search(desk: Desk, result: Reconciliation) -> list[Transaction]:
    """The money that went out. Payments are taken in on the way, such as an eCheck that cleared after its poll."""
    rows: list[Transaction] = []
    try:
        for page in desk.paypal.transactions(result.since, desk.clock()):
            result.differences += _take(desk, page.transactions, result)
            rows += [row for row in page.transactions if row.kind in (TransactionKind.REFUND, TransactionKind.PAYOUT)]
            result.through = page.through
    except TryLater as error:
        sentence = f"What the ledger never made could not be looked for. {error}"
        result.differences.append(Difference(Kind.UNCHECKED, "", sentence))
    return rows


def _take(desk: Desk, rows: tuple[Transaction, ...], result: Reconciliation) -> Iterator[Difference]:
    refunds = {refund.reference: refund for _, refund in payments.refunds_in(rows)}
    with desk.store.read() as db:
        before = {reference: transfers.find(db, reference) for reference in refunds}
    result.outside += sum(1 for each in before.values() if each and not each.decision)
    take_rows(desk, rows)
    with desk.store.read() as db:
        after = [transfers.find(db, reference) for reference, known in before.items() if known is None]
    for transfer in after:
        if transfer and not transfer.decision:
            sentence = f"{named(transfer)} was made outside Countersign. It is on record now."
            yield Difference(Kind.NOT_IN_LEDGER, transfer.reference, sentence)


def _check(desk: Desk, transfer: Transfer, row: Transaction | None) -> Iterator[Difference]:
    """The search is late, so it can only confirm. Anything else is asked of PayPal directly."""
    if agrees(transfer, row):
        return
    if not transfer.reference:
        if transfer.outcome is Outcome.UNKNOWN and desk.clock() - transfer.created_at > LAG_MAX + CLOCK_SKEW:
            yield Difference(Kind.NOT_AT_PAYPAL, transfer.key, f"{named(transfer)} has never been confirmed by PayPal.")
        return
    if transfer.action is Action.PURCHASE:
        yield from _check_purchase(desk, transfer)
        return
    answer = desk.runtime.settler.look_again(transfer)
    if answer.reason in ("RESOURCE_NOT_FOUND", "INVALID_RESOURCE_ID"):
        kind, what = Kind.NOT_AT_PAYPAL, "is in the ledger, but PayPal does not have it"
    elif answer.outcome is Outcome.UNKNOWN:
        kind, what = Kind.UNCHECKED, f"could not be checked ({answer.reason})"
    elif row and row.amount != transfer.amount:
        kind, what = Kind.DIFFERS, f"is {row.amount} at PayPal"
    elif answer.outcome is not transfer.outcome and not transfer.under_way:
        kind, what = Kind.DIFFERS, f"was booked as {transfer.outcome}, and PayPal now says {answer.reason}"
    else:
        return
    yield Difference(kind, transfer.reference, f"{named(transfer)} {what}.")


def _check_purchase(desk: Desk, transfer: Transfer) -> Iterator[Difference]:
    """Only reads, where the Settler's look would take a purchase further."""
    if transfer.under_way:
        return
    try:
        checkout = desk.paypal.checkout(transfer.reference)
    except NoAnswer as silence:
        kind, what = Kind.UNCHECKED, f"could not be checked ({silence.reason})"
    else:
        paid = checkout is not None and checkout.answer.outcome is Outcome.DONE
        if checkout is None and transfer.counts:
            kind, what = Kind.NOT_AT_PAYPAL, "is in the ledger, but PayPal does not have it"
        elif checkout and paid != transfer.counts:
            kind, what = Kind.DIFFERS, f"was booked as {transfer.outcome}, and PayPal now says {checkout.answer.reason}"
        elif checkout and paid and checkout.amount != transfer.amount:
            kind, what = Kind.DIFFERS, f"is {checkout.amount} at PayPal"
        else:
            return
    yield Difference(kind, transfer.reference, f"{named(transfer)} {what}.")
