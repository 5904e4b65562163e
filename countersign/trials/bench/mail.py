"""A mail beside its floor: the least that any program must do, which is to parse it, read it and commit it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from countersign.domain.clock import system_clock
from countersign.domain.email import Intake, Label
from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.records import Records
from countersign.mail.parse import parse
from countersign.pipeline.desk import Desk
from countersign.pipeline.post.intake import receive
from countersign.pipeline.post.work import take_next, work
from countersign.reading.reader import read, warm
from countersign.trials import inboxes
from countersign.trials.bench.figures import Figure, side_by_side
from countersign.trials.throwaway import Throwaway, throwaway

MAILS = 150
FIRST_ORDER = 100_000

REFUND = (
    "Hello,\n\nMy parcel came this morning, {days} days after I ordered. The box was soaked through and nothing in it "
    "can be used. Could you please refund order {order}?\n\nMany thanks,\nCustomer {order}"
)
QUESTION = (
    "Hello,\n\nI ordered {days} days ago and it is meant as a present. Where is order {order} now? "
    "Do you have a tracking number?\n\nMany thanks,\nCustomer {order}"
)


def busy_shop(orders: int, now: datetime) -> Records:
    """The demo shop with this many customers, each with one order, and no daily limit in reach."""
    records = inboxes.load("demo", now).records
    limits = replace(records.shop.limits, refund_daily=Money(10**12, records.shop.currency))
    numbers = map(str, range(FIRST_ORDER, FIRST_ORDER + orders))
    many = tuple(replace(records.orders[0], id=number, payer=customer(number)) for number in numbers)
    return replace(records, shop=replace(records.shop, limits=limits), orders=many)


def customer(number: object) -> str:
    return f"customer{number}@post.example"


def mail_from(place: int, text: str, records: Records, now: datetime) -> bytes:
    number = FIRST_ORDER + place
    mail = {
        "from": customer(number),
        "subject": f"Order {number}",
        "text": text.format(order=number, days=place % 9 + 2),
    }
    return inboxes.as_gmail_delivers(inboxes.compose(mail, records.shop.address, now), customer(number))


def handle(desk: Desk, raw: bytes) -> None:
    """From its arrival to its reply in the outbox, with every commit that the daemon makes."""
    receive(desk, raw, Intake.FILE)
    while job := take_next(desk):
        work(desk, job)


def check_refunds(shop: Throwaway, asked: int) -> None:
    if sum(each["action"] == "refund" for each in shop.simulator.books()) != asked:
        raise CountersignError("Not every refund was made, so the times mean nothing. Run the tests.")


@contextmanager
def floor(folder: Path) -> Iterator[Callable[[bytes], None]]:
    with closing(sqlite3.connect(folder / "floor.db")) as db:
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE mail (raw BLOB)")

        def least(raw: bytes) -> None:
            email = parse(raw)
            read(email.subject, email.text(Label.OWN), email.subject_is_own)
            with db:
                db.execute("INSERT INTO mail VALUES (?)", (raw,))

        yield least


def measure() -> list[Figure]:
    now = system_clock()
    records, figures = busy_shop(4 * MAILS, now), []
    warm()
    with throwaway(records, durable=True) as shop, floor(shop.desk.home.path) as least:
        for start, name, text in ((0, "A refund mail", REFUND), (2 * MAILS, "A question", QUESTION)):
            # Each gets a mail of its own, so that neither can gain from what the other has just read.
            pairs = [
                (mail_from(place, text, records, now), mail_from(place + MAILS, text, records, now))
                for place in range(start, start + MAILS)
            ]
            ours, least_seconds = side_by_side(pairs, lambda two: handle(shop.desk, two[0]), lambda two: least(two[1]))
            figures.append(Figure(name, ours * 1e3, "ms", "parse, read, commit", least_seconds * 1e3, target=2))
        check_refunds(shop, MAILS)
    return figures
