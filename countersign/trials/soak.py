"""Real `countersign run` processes work through a mailbox while they are killed and PayPal fails."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from aiosmtpd.controller import Controller
from imapclient import IMAPClient
from sqlalchemy import func, select

from countersign.domain.clock import system_clock
from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.records import Invoice, Order, Records, Supplier
from countersign.domain.shop import Limits, Mode, Provider, Shop
from countersign.paypal.simulator import Simulator
from countersign.paypal.simulator.faults import Faults
from countersign.pipeline.desk import Desk, open_desk
from countersign.pipeline.paypal.reconciling import reconcile
from countersign.pipeline.setup.founding import found
from countersign.shop import decisions, transfers
from countersign.store import outbox
from countersign.store.home import PREFIX, Home
from countersign.store.tables.mail import inbox
from countersign.trials.bench.imap_server import PASSWORD, USER, pymap_server
from countersign.trials.inboxes import as_gmail_delivers, compose
from countersign.trials.loopback import LOOPBACK, free_port
from countersign.trials.soak_audit import audit
from countersign.trials.stage import PATIENCE_SECONDS, Sink, wait_for
from countersign.trials.throwaway import Throwaway
from countersign.web.server import serving

ADDRESS = "help@shop.example"
# The mailbox is kept this far ahead of the workers.
BACKLOG = 100
_PRICE, _EACH = Money(2400, "USD"), Money(5000, "USD")


@dataclass(slots=True)
class Soak:
    mails: int
    kills: int = 0
    seconds: int = 0
    counts: dict[str, int] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


class Worker:
    """One `countersign run`, with no Countersign setting but the home's."""

    def __init__(self, home: Home, log: Path) -> None:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
        settings = {PREFIX + name: value for name, value in {**home.settings, "HOME": str(home.path)}.items()}
        self.port = free_port()
        command = [sys.executable, "-m", "countersign", "run", "--port", str(self.port)]
        with log.open("ab") as output:
            self.process = subprocess.Popen(command, env=inherited | settings, stdout=output, stderr=output)

    def health(self) -> int | None:
        with suppress(httpx.TransportError):
            return httpx.get(f"http://{LOOPBACK}:{self.port}/healthz", trust_env=False, timeout=30).status_code
        return None

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def soak(
    database: str, mails: int, workers: int, kills: int, faults: float, seed: int, advance: Callable[[int], None]
) -> Soak:
    """`database` is the URL of an empty PostgreSQL database, in which the invented shop is left."""
    dice, result, began = random.Random(seed), Soak(mails), time.monotonic()
    records, letters = _invent(mails, dice, system_clock())
    simulator, sink = Simulator(records), Sink()
    with world(simulator, sink) as (settings, mailbox), TemporaryDirectory(prefix="countersign-") as folder:
        home, log = Home(Path(folder), {**settings, "DATABASE_URL": database}), Path(folder) / "log"
        found(home, records, system_clock())
        with open_desk(home) as desk, crew_of(home, log, workers) as crew:
            wait_for(lambda: all(alive(each, log).health() == 200 for each in crew), "The workers' start")
            simulator.inject(Faults(seed, faults))
            kill_at = sorted((dice.randrange(mails) for _ in range(kills)), reverse=True)
            for done in _feed(desk, mailbox, letters, advance):
                for each in crew:
                    alive(each, log)
                # Only one that has started is worth killing, as only that can be in the middle of something.
                if kill_at and done >= kill_at[-1] and crew[victim := dice.randrange(workers)].health():
                    crew[victim].kill()
                    crew[victim], result.kills = Worker(home, log), result.kills + 1
                    kill_at.pop()
                if done == mails and not kill_at:
                    break
            simulator.inject(Faults())
            wait_for(lambda: _settled(desk, simulator), "The last transfer and letter")
            result.counts, result.problems = audit(Throwaway(desk, simulator), records, letters, sink.letters)
            if (faulted := log.read_text(errors="replace")).count("Traceback"):
                result.problems.append(f"A worker logged a fault: {faulted[faulted.index('Traceback') :][:4000]}")
    result.seconds = round(time.monotonic() - began)
    return result


@contextmanager
def world(simulator: Simulator, sink: Sink) -> Iterator[tuple[Mapping[str, str], IMAPClient]]:
    with ExitStack() as stack:
        smtp = Controller(sink, LOOPBACK, free_port(), server_hostname="localhost", ready_timeout=60)
        smtp.start()
        stack.callback(smtp.stop)
        paypal, imap = stack.enter_context(serving(simulator.wsgi, 0)), stack.enter_context(pymap_server())
        mailbox = stack.enter_context(IMAPClient(LOOPBACK, imap, ssl=False, timeout=PATIENCE_SECONDS))
        mailbox.plain_login(USER, PASSWORD)
        settings = {
            "PAYPAL": f"http://{LOOPBACK}:{paypal}",
            "IMAP_URL": f"imap://{USER}:{PASSWORD}@{LOOPBACK}:{imap}",
            "SMTP_URL": f"smtp://{LOOPBACK}:{smtp.port}",
            "LETTERS_AN_HOUR": "1000000",
            "PAYPAL_BACKFILL_DAYS": "0",
        }
        yield settings, mailbox


@contextmanager
def crew_of(home: Home, log: Path, size: int) -> Iterator[list[Worker]]:
    crew: list[Worker] = []
    try:
        crew.extend(Worker(home, log) for _ in range(size))
        yield crew
    finally:
        for each in crew:
            each.kill()


def alive(worker: Worker, log: Path) -> Worker:
    if worker.process.poll() is not None:
        raise CountersignError(f"A worker ended by itself. The log ends: {log.read_text(errors='replace')[-600:]}")
    return worker


def _invent(mails: int, dice: random.Random, now: datetime) -> tuple[Records, list[bytes]]:
    """Mostly refunds, some asked twice; invoices; questions; and a daily limit that the last refunds run into."""
    orders: list[Order] = []
    invoices: list[Invoice] = []
    said: list[tuple[str, str]] = []
    while len(said) < mails:
        roll, number = dice.random(), 100_000 + len(said)
        if roll < 0.1:
            said.append((f"asker{number}@mail.example", "Do you ship to Canada?"))
            continue
        if roll < 0.2:
            contact = f"accounts@maker{number}.example"
            supplier = Supplier(f"maker{number}", "Maker", f"pay@maker{number}.example", (contact,))
            invoices.append(Invoice(f"INV-{number}", supplier, _PRICE))
            request = contact, f"Please pay invoice INV-{number}."
        else:
            total = _PRICE * (3 if roll < 0.23 else 1)
            orders.append(
                Order(str(number), f"buyer{number}@mail.example", now - timedelta(3), total, total * 0, total * 0)
            )
            request = orders[-1].payer, f"Please refund order {number}."
        said += [request] * (2 if dice.random() < 0.1 else 1)
    limits = Limits(_EACH, _PRICE * (len(orders) * 9 // 10), _EACH, _PRICE * mails, 30, refunds_per_payer=2)
    # It is about noon there, so that the run falls in one of the shop's days.
    zone = f"Etc/GMT{now.hour - 12:+d}"
    shop = Shop(
        "Soak", ADDRESS, "owner@shop.example", "USD", zone, limits, Mode.AUTOMATIC,
        provider=Provider.GMAIL, knowledge=("We ship to the United States and Canada.",),
    )  # fmt: skip
    raws = [
        as_gmail_delivers(
            compose({"from": who, "subject": f"Hello ({chr(97 + n % 26)})", "text": text}, ADDRESS, now), who
        )
        for n, (who, text) in enumerate(said[:mails])
    ]
    return Records(shop, tuple(orders), tuple(each.supplier for each in invoices), tuple(invoices)), raws


def _feed(desk: Desk, mailbox: IMAPClient, letters: list[bytes], advance: Callable[[int], None]) -> Iterator[int]:
    """Yields how many mails have ended, again and again."""
    delivered, done, moved_at = 0, 0, time.monotonic()
    while time.monotonic() - moved_at < PATIENCE_SECONDS:
        for raw in letters[delivered : done + BACKLOG]:
            mailbox.append("INBOX", raw)
            delivered += 1
        time.sleep(0.25)
        with desk.store.read() as db:
            ended = db.execute(select(func.count()).where(inbox.c.finished)).scalar_one()
        if ended > done:
            advance(ended - done)
            done, moved_at = ended, time.monotonic()
        yield done
    raise CountersignError(f"The workers stopped after {done:,} mails. Their shop is in the database that you named.")


def _settled(desk: Desk, simulator: Simulator) -> bool:
    simulator.finish()
    far = desk.clock() + timedelta(days=1)
    with desk.store.read() as db:
        waiting = transfers.due(db, far, 1)
        quiet = not (waiting or decisions.untold(db, 1) or outbox.next_due(db, far))
    if waiting:
        # The workers would look again too, but only after minutes by now.
        reconcile(desk)
    time.sleep(0.5)
    return quiet
