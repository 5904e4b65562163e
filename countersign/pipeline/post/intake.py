"""A mail arrives."""

from datetime import datetime

from sqlalchemy import Connection

from countersign.domain.email import Email, Intake
from countersign.domain.shop import Shop
from countersign.mail.parse import BYTES_MAX, parse_head
from countersign.pipeline.desk import Desk
from countersign.senders.identify import Outlook, outlook
from countersign.shop import orders, policy, suppliers
from countersign.store import inbox, restores
from countersign.store.inbox import Line

# Of a mail past the limit, this much is kept, so that the owner can see who wrote.
HEAD_BYTES = 64 * 1024


def receive(desk: Desk, raw: bytes, intake: Intake) -> int | None:
    """Once this returns the mail is on disk and may be acknowledged. None if it was here already."""
    with desk.store.write() as tx:
        mail = store_mail(desk, tx, raw, intake)
    desk.bell.ring()
    return mail


def store_mail(desk: Desk, tx: Connection, raw: bytes, intake: Intake, unreadable: str = "") -> int | None:
    """For a caller with more to commit, such as its place in a mailbox. `unreadable` sets the mail aside."""
    if len(raw) > BYTES_MAX:
        raw, unreadable = raw[:HEAD_BYTES], f"The mail is over {BYTES_MAX >> 20} MB. Read it in your mail program."
    head, shop = parse_head(raw), policy.load(tx)
    author = head.author or ""
    line = _line(head, shop, intake, _is_known(tx, shop, author))
    return inbox.add(tx, raw, author, intake, desk.clock(), unreadable, line)


def _line(head: Email, shop: Shop, intake: Intake, known: bool) -> Line:
    try:
        shown = outlook(head, shop, intake)
    except Exception:  # No header may keep a mail from being stored. Its worker meets the fault again, and logs it.
        shown = Outlook.UNPROVEN
    if shown is Outlook.HOPEFUL:
        return Line.KNOWN if known else Line.STRANGER
    if shown is Outlook.UNPROVEN:
        return Line.KNOWN_UNPROVEN if known else Line.STRANGER_UNPROVEN
    return Line.FORGED


def _is_known(db: Connection, shop: Shop, address: str) -> bool:
    has_records = orders.of_address(db, address, 1) or suppliers.with_contact(db, address)
    return bool(has_records) or address == shop.owner


def note_if_forgotten(tx: Connection, mail: int, arrived_at: datetime | None) -> None:
    """A restored shop reads the mailbox from where its backup stood, and so meets mail that it has had before."""
    if (restore := restores.latest(tx)) and (
        arrived_at <= restore.restored_at if arrived_at else not restore.reconciled
    ):
        inbox.mark_forgotten(tx, mail)
