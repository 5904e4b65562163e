"""What a real `countersign run` holds resident, with all its processes: idle, and along a long run of mail."""

import random
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from aiosmtpd.smtp import Envelope
from imapclient import IMAPClient
from sqlalchemy import func, select

from countersign.domain.clock import system_clock
from countersign.domain.errors import CountersignError
from countersign.domain.records import Records
from countersign.paypal.simulator import Simulator
from countersign.pipeline.setup.founding import found
from countersign.store import backlog
from countersign.store.database import Store
from countersign.store.home import Home
from countersign.store.tables.mail import inbox
from countersign.trials import inboxes, soak
from countersign.trials.bench.figures import Figure
from countersign.trials.bench.mail import FIRST_ORDER, QUESTION, REFUND, busy_shop, customer, mail_from
from countersign.trials.stage import Sink, wait_for

BATCH_MAX, PARTS = 100, 10
IDLE_MB_MAX, GROWTH_MAX = 150, 1.1

_STRANGER = "Hello,\n\nDo you ship to {word}? I would like to send a present there.\n\nThank you"
_NEWS = "<h1>News from {word}</h1><p>Our <b>spring</b> range is out.</p>"
# Of every ten mails, each from a new address: the text, what its sender check says, and whether the writer has paid.
_MIX = (
    *[(REFUND, "pass", True)] * 3,
    *[(QUESTION, "pass", True)] * 3,
    *[(_STRANGER, "pass", False)] * 2,
    (REFUND, "fail", False),
    (_NEWS, "pass", False),
)


@dataclass
class _LastLetter(Sink):
    """Keeps no letters, of which there are too many."""

    to: str = ""

    async def handle_DATA(self, server: object, session: object, envelope: Envelope) -> str:
        self.to = envelope.rcpt_tos[0] if envelope.rcpt_tos[0].startswith("customer") else self.to
        return "250 OK"


@dataclass(frozen=True)
class _Daemon:
    process: psutil.Process
    store: Store
    mailbox: IMAPClient
    letter: _LastLetter

    def megabytes(self) -> float:
        """Pages that its processes share are counted for each."""
        total = self.process.memory_info().rss
        for child in self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += child.memory_info().rss
        return total / 2**20

    def idle_megabytes(self) -> float:
        wait_for(lambda: _after(0.2, not self.process.children()), "The end of the reader's process")
        return self.megabytes()

    def work_through(self, mails: list[bytes]) -> None:
        with self.store.read() as db:
            last = (db.scalar(select(func.max(inbox.c.id))) or 0) + len(mails)
        self.mailbox.multiappend("INBOX", mails)
        wait_for(lambda: _after(0.1, self._has_answered(last)), "The end of a batch of mail")
        # The test server keeps its mail in memory, and slows down as that grows.
        self.mailbox.select_folder("INBOX")
        self.mailbox.delete_messages("1:*", silent=True)
        self.mailbox.close_folder()

    def seconds_to_answer(self, raw: bytes, address: str) -> float:
        start = time.perf_counter()
        self.mailbox.append("INBOX", raw)
        wait_for(lambda: self.letter.to == address, "The reply")
        return time.perf_counter() - start

    def _has_answered(self, last: int) -> bool:
        with self.store.read() as db:
            stored = db.scalar(select(func.max(inbox.c.id)))
            return stored == last and not backlog.of_inbox(db).size and not backlog.of_outbox(db).size


def measure(mails: int) -> list[Figure]:
    now = system_clock()
    records = busy_shop(mails + 1, now)
    simulator, batch = Simulator(records), min(BATCH_MAX, max(1, mails // PARTS))
    with _daemon(records, simulator) as daemon:
        at_start, samples = daemon.idle_megabytes(), []
        for first in range(0, mails, batch):
            daemon.work_through([_mail(place, records, now) for place in range(first, min(first + batch, mails))])
            samples.append(daemon.megabytes())
        idle = daemon.idle_megabytes()
        waking = daemon.seconds_to_answer(mail_from(mails, REFUND, records, now), customer(FIRST_ORDER + mails))
    if len(simulator.books()) != 1 + sum(_MIX[place % len(_MIX)] == _MIX[0] for place in range(mails)):
        raise CountersignError("Not every refund was made, so the figures mean nothing. Run the tests.")
    part = max(1, len(samples) // PARTS)
    # In the first tenth the caches fill.
    early, late = median(samples[part : 2 * part] or samples), median(samples[-part:])
    return [
        Figure("Resident, idle after the start", at_start, "MB", target=IDLE_MB_MAX),
        Figure(f"Resident, idle after {mails:,} mails", idle, "MB", target=IDLE_MB_MAX),
        Figure("Resident at work, in the last tenth of them", late, "MB", "the second tenth", early, GROWTH_MAX),
        Figure("Resident at work, the highest sample", max(samples), "MB"),
        Figure("From IMAP append to reply received, when idle", waking, "s", target=1),
    ]


@contextmanager
def _daemon(records: Records, simulator: Simulator) -> Iterator[_Daemon]:
    """PayPal and the mail servers are in other processes, as they are for a real shop."""
    letter = _LastLetter()
    with soak.world(simulator, letter) as (settings, mailbox), TemporaryDirectory(prefix="countersign-") as folder:
        home, log = Home(Path(folder), settings), Path(folder) / "log"
        found(home, records, system_clock())
        with closing(home.open()) as store, soak.crew_of(home, log, 1) as (worker,):
            wait_for(lambda: _after(0.1, soak.alive(worker, log).health() == 200), "The daemon's start")
            yield _Daemon(psutil.Process(worker.process.pid), store, mailbox, letter)


def _mail(place: int, records: Records, now: datetime) -> bytes:
    """Each has a word of its own, so that whatever is kept by word, sentence, address or domain grows."""
    text, auth, has_paid = _MIX[place % len(_MIX)]
    word = "".join(random.Random(place).choices("abcdefghiklmnoprstu", k=8)).title()
    if has_paid:
        return mail_from(place, text.replace("Customer {order}", word), records, now)
    address, body = f"writer@{word.lower()}.example", text.format(word=word, order=FIRST_ORDER + place, days=3)
    content = {"html": body, "headers": {"Precedence": "bulk"}} if text is _NEWS else {"text": body}
    raw = inboxes.compose({"from": address, "subject": "Hello", **content}, records.shop.address, now)
    return inboxes.as_gmail_delivers(raw, address, auth)


def _after(seconds: float, ready: bool) -> bool:
    """Looking more often would take time from the daemon."""
    time.sleep(0 if ready else seconds)
    return ready
