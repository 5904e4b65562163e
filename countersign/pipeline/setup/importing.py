"""An export or a shop file is brought in. The command line and the console's upload both come here."""

import hashlib
import io
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import IO, Any

from sqlalchemy import Connection

from countersign.domain.errors import CountersignError
from countersign.domain.outcome import Refund
from countersign.domain.records import Invoice, Order, Records, Supplier
from countersign.domain.shop import Shop
from countersign.ledger import chain
from countersign.ledger.chain import Personal
from countersign.pipeline.holds.accepting import stop_asking
from countersign.pipeline.setup.trusting import record_trust
from countersign.shop import merging, policy, shopfile, suppliers
from countersign.shop.export import shop_json
from countersign.shop.merging import BATCH_MAX, Source
from countersign.store.database import Store
from countersign.sync.exports import refunds
from countersign.sync.exports.contents import Contents
from countersign.sync.exports.dates import DateOrder
from countersign.sync.exports.formats import read_export

BYTES_MAX = 1024 * 1024 * 1024
# A big import holds the shop for one turn at a time. The pause outlasts the 0.1 s for which SQLite lets a waiting
# writer sleep, so a running daemon always gets in.
TURN_SECONDS, PAUSE_SECONDS = 0.5, 0.11
_NAMED_MAX = 5

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Given what is being done and how much there is, it yields a function that is told of each part done."""


@dataclass(slots=True)
class Report:
    format: str
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    refunds: int = 0
    """On how many orders already on record more had been refunded than we knew."""
    suppliers: int = 0
    invoices: int = 0
    """Like `suppliers`, those added or changed."""
    left_out: list[str] = field(default_factory=list)
    reused: list[str] = field(default_factory=list)
    """Those of `left_out` that are another sale under a stored order's number."""
    unplaced_refunds: list[str] = field(default_factory=list)
    """The capture ids of refunded payments that are neither in the file nor on record."""
    passed_over: Counter[str] = field(default_factory=Counter)

    foreign: Counter[str] = field(default_factory=Counter)
    """By currency, the file's orders that are not in the shop's."""

    def counts(self) -> dict[str, Any]:
        names = ("format", "added", "updated", "unchanged", "refunds", "suppliers", "invoices")
        return {name: getattr(self, name) for name in names}

    def sentences(self) -> list[str]:
        said = [
            f"Read a {self.format}. Orders: {self.added} added, {self.updated} updated, {self.unchanged} unchanged."
        ]
        if self.suppliers or self.invoices:
            said.append(f"Suppliers added or changed: {self.suppliers}. Invoices: {self.invoices}.")
        if self.refunds:
            said.append(f"Orders with refunds that were not on record: {self.refunds}.")
        if self.passed_over:
            kinds = [f"{kind} ({count})" for kind, count in self.passed_over.most_common()]
            said.append(f"Rows that are not orders: {_some(kinds)}.")
        if self.foreign:
            kinds = [f"{currency} ({count})" for currency, count in self.foreign.most_common()]
            said.append(f"Orders in another currency than the shop's, never refunded automatically: {_some(kinds)}.")
        return said + self._not_taken_in()

    def _not_taken_in(self) -> list[str]:
        said = []
        if reused := set(self.reused):
            said.append(
                f"Left out, since a different sale is on record under the same number: {_some(self.reused)}. "
                "The stored orders are kept. Give these rows numbers of their own, such as B-1001, and import again."
            )
        if others := [number for number in self.left_out if number not in reused]:
            said.append(
                f"Left out, since the record has another payment or currency: {_some(others)}. "
                "Check the transaction id and currency in these rows."
            )
        if self.unplaced_refunds:
            said.append(f"Refunds are kept until their payments are imported: {_some(self.unplaced_refunds)}.")
        return said


def _unwatched(what: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda done: None)


def import_file(
    store: Store, file: IO[bytes], now: datetime, dates: DateOrder | None = None, progress: Progress = _unwatched
) -> Report:
    """`file` must be seekable. All of it is read and checked before anything is stored."""
    with store.read() as db:
        shop = policy.load(db)
    if (size := file.seek(0, io.SEEK_END)) > BYTES_MAX:
        raise CountersignError(f"The file is over {BYTES_MAX >> 20} MB. Export a shorter period at a time.")
    file.seek(0)
    digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    with progress("Reading", size) as advance:
        name, contents, records = _read(file, shop, now, dates, advance)
    report = Report(name, passed_over=contents.passed_over)
    report.foreign.update(each.total.currency for each in contents.orders if each.total.currency != shop.currency)
    steps = _steps(shop, contents, records, now, report)
    total = sum(weight for weight, _ in steps)
    with progress("Storing", total) as advance:
        _store(store, steps, advance, report, digest, now)
    return report


_Step = tuple[int, Callable[[Connection], None]]


def _read(
    file: IO[bytes], shop: Shop, now: datetime, dates: DateOrder | None, advance: Callable[[int], None]
) -> tuple[str, Contents, Records]:
    file.seek(0)
    start = file.read(1024).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    file.seek(0)
    if start.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise CountersignError("The file is a workbook, an archive or a PDF, and no known export. Give the CSV file.")
    if start.startswith(b"{"):
        records = shopfile.load(file, defaults=shop_json(shop))
        return "shop file", Contents(Source.SHOP, list(records.orders)), records
    return *read_export(file, shop, now, dates, advance), Records(shop)


def _steps(shop: Shop, contents: Contents, records: Records, now: datetime, report: Report) -> deque[_Step]:
    batches = (contents.orders[start : start + BATCH_MAX] for start in range(0, len(contents.orders), BATCH_MAX))
    return deque[_Step](
        [
            *((len(batch), partial(_merge, batch, contents.source, report)) for batch in batches),
            *((1, partial(_book_refunds, shop, *each, report)) for each in contents.refunds.items()),
            (0, partial(refunds.book_early, shop=shop)),
            *((1, partial(_save_supplier, each, now, report)) for each in records.suppliers),
            *((1, partial(_save_invoice, each, now, report)) for each in records.invoices),
        ]
    )


def _store(
    store: Store, steps: deque[_Step], advance: Callable[[int], None], report: Report, digest: str, now: datetime
) -> None:
    begun = False
    while True:
        with store.write() as tx:
            ends = time.monotonic() + TURN_SECONDS
            while steps:
                weight, step = steps.popleft()
                step(tx)
                advance(weight)
                if time.monotonic() >= ends:
                    break
            if not steps:
                chain.append(tx, "import", report.counts() | {"sha256": digest}, now)
                return
            if not begun:
                # If it is cut short, the ledger still says where these changes came from.
                chain.append(tx, "import begun", {"format": report.format, "sha256": digest}, now)
                begun = True
        time.sleep(PAUSE_SECONDS)


def _merge(batch: Sequence[Order], source: Source, report: Report, tx: Connection) -> None:
    tally = merging.merge(tx, batch, source)
    report.added += tally.added
    report.updated += tally.updated
    report.unchanged += tally.unchanged
    report.refunds += len(tally.refunds)
    report.left_out += tally.left_out
    report.reused += tally.reused


def _book_refunds(shop: Shop, capture_id: str, listed: Sequence[Refund], report: Report, tx: Connection) -> None:
    news = refunds.book(tx, shop, capture_id, listed)
    report.refunds += bool(news)
    if news is None:
        report.unplaced_refunds.append(capture_id)


def _save_supplier(new: Supplier, now: datetime, report: Report, tx: Connection) -> None:
    if known := suppliers.find_supplier(tx, new.id):
        new = replace(new, id=known.id, payee_since=known.payee_since if new.payee == known.payee else now)
    if new == known:
        return
    suppliers.save_supplier(tx, new)
    record_trust(tx, known, new, "import", now)
    report.suppliers += 1
    if known and new.payee != known.payee:
        personal = {"supplier": Personal(new.payee, new.id), "payee": Personal(new.payee, new.payee)}
        chain.append(tx, "payee changed", {"by": "import"}, now, personal=personal)


def _save_invoice(new: Invoice, now: datetime, report: Report, tx: Connection) -> None:
    new = replace(new, supplier=suppliers.find_supplier(tx, new.supplier.id) or new.supplier)
    known = suppliers.find_invoice(tx, new.id)
    if known is None:
        suppliers.add_invoices(tx, [new])
    elif known.owed and replace(new, id=known.id) != known:
        amount = {"amount": new.amount.minor, "currency": new.amount.currency}
        suppliers.change_invoice(tx, new.id, supplier=new.supplier.id, paid=new.paid, accepted=new.accepted, **amount)
        if new.accepted or new.paid:
            stop_asking(tx, known, now)
    else:
        return
    report.invoices += 1


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMED_MAX
    return "; ".join(names[:_NAMED_MAX]) + (f" and {more} more" if more > 0 else "")
