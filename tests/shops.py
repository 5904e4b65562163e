"""A small shop on the simulated PayPal, and mail to send it. Only the clock, the model and PayPal are stand-ins."""

import itertools
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from countersign.daemon.chores import settle_transfers
from countersign.domain.letter import Kind
from countersign.domain.proposal import Action, Draft, Proposal, Usage
from countersign.ledger.verify import first_break
from countersign.pipeline.holds.expiry import expire_confirmations
from countersign.pipeline.letters.alerting import alert_owner
from countersign.pipeline.letters.telling import tell_news
from countersign.shop import decisions, orders
from countersign.shop.shopfile import records_from
from countersign.store import queue
from countersign.store.tables.mail import outbox
from countersign.trials.replay import play
from countersign.trials.throwaway import throwaway

NOW = datetime(2027, 3, 10, 17, tzinfo=UTC)
SHOP, OWNER = "help@larkspur.example", "ines@larkspur.example"
DANA, OMAR, STRANGER = "dana@post.example", "omar@mail.example", "someone@elsewhere.example"
SUPPLIER, PAYEE = "accounts@kiln.example", "treasury@kiln.example"

SERVERS = []
"""Holds the PostgreSQL server under `pytest --database postgresql`."""

_ids = itertools.count(1)


def order(number="1001", payer=DANA, **changes):
    """32.00: tea 18.00, a mug 9.00, shipping 5.00."""
    lines = [{"name": "Assam tea", "quantity": 1, "price": "18.00"}, {"name": "Mug", "quantity": 1, "price": "9.00"}]
    return {
        "id": number,
        "payer": payer,
        "name": "Dana Reyes",
        "paid_at": (NOW - timedelta(days=5)).isoformat(),
        "total": "32.00",
        "shipping": "5.00",
        "lines": lines,
        "tracking": f"TRACK{number}X",
    } | changes


def shop_file(limits=None, **changes):
    return {
        "name": "Larkspur Tea",
        "address": SHOP,
        "owner": OWNER,
        "currency": "USD",
        "timezone": "America/New_York",
        "mode": "automatic",
        "mail": {"provider": "gmail"},
        "limits": {
            "refund_each": "50.00",
            "refund_daily": "200.00",
            "payout_each": "500.00",
            "payout_daily": "1000.00",
            "refund_days": 30,
            "refunds_per_payer": 2,
        }
        | (limits or {}),
        "knowledge": ["We ship to the United States and Canada.", "We blend our teas on Tuesdays."],
        "orders": [order(), order("1002", OMAR, name="Omar Haddad", total="120.00", shipping="93.00")],
        "suppliers": [{"id": "kiln", "name": "Kiln Works", "payee": PAYEE, "contacts": [SUPPLIER]}],
        "invoices": [{"id": "KW-77", "supplier": "kiln", "amount": "180.00"}],
    } | changes


def mail(text, sender=DANA, subject="Hello", *, name="Dana Reyes", proven=True, now=NOW, answers=None, headers=None):
    """A mail as Gmail delivers it. `answers` is the Message-ID that it replies to."""
    domain, number = sender.rpartition("@")[2], next(_ids)
    message = EmailMessage(policy=SMTP.clone(max_line_length=998))
    if proven:
        message["Authentication-Results"] = f"mx.google.com; dkim=pass header.i=@{domain} header.s=s header.b=c2lnbmVk"
        message["DKIM-Signature"] = (
            f"v=1; a=rsa-sha256; d={domain}; s=s; h=from:to:subject:date; bh=Ym9keQ==; b=c2lnbmVk"
        )
    message["From"], message["To"], message["Subject"] = f"{name} <{sender}>", SHOP, subject
    message["Date"] = format_datetime(now - timedelta(seconds=number % 3600))
    message["Message-ID"] = f"<m{number}@{domain}>"
    if answers:
        message["In-Reply-To"] = answers
    for header, value in (headers or {}).items():
        message[header] = value
    message.set_content(text)
    return message.as_bytes()


class Clock:
    def __init__(self, now=NOW):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **how_long):
        self.now += timedelta(**how_long)


class Scripted:
    """A model that proposes what it is told to, whatever the mail says."""

    def __init__(self, *proposals, text="", hand_off=None):
        self.answer, self.shown = Draft(proposals, text, Usage("scripted", calls=1), hand_off), []

    def draft(self, email, sender, view, reading):
        self.shown.append((email, view))
        return self.answer


def refund(number="1001", amount=None, **more):
    return Proposal(Action.REFUND, number, amount, **more)


def payout(number="KW-77", amount=None, **more):
    return Proposal(Action.PAYOUT, number, amount, **more)


class Trial:
    def __init__(self, shop, clock):
        self.desk, self.simulator, self.clock = shop.desk, shop.simulator, clock

    def write(self, text, sender=DANA, subject="Hello", agent=None, **more):
        """Handle one mail, and return what `replay --json` would say of it."""
        usual, self.desk.agent = self.desk.agent, agent or self.desk.agent
        try:
            return play(self.desk, mail(text, sender, subject, now=self.clock(), **more))
        finally:
            self.desk.agent = usual

    def tick(self, **how_long):
        """Let time pass, and do what the daemon's chores would."""
        self.clock.advance(**how_long)
        for chore in (settle_transfers, expire_confirmations, tell_news, alert_owner):
            chore(self.desk)

    def moved(self):
        return [(each["record"], each["amount"], each["to"]) for each in self.simulator.books()]

    def letters(self, recipient=None, kind: Kind | None = None):
        """Outbox rows, oldest first."""
        with self.desk.store.read() as db:
            rows = db.execute(outbox.select().order_by(outbox.c.id)).all()
        return [row for row in rows if recipient in (None, row.recipient) and kind in (None, row.kind)]

    def queue(self):
        with self.desk.store.read() as db:
            return queue.open_items(db, 1000)

    def decision(self, result, place=0):
        with self.desk.store.read() as db:
            return decisions.get(db, result["decisions"][place]["id"])

    def order(self, number="1001"):
        with self.desk.store.read() as db:
            return orders.find(db, number)

    def ledger_break(self):
        with self.desk.store.read() as db:
            return first_break(db)


@contextmanager
def with_database(settings=None):
    """Adds the database that this run of the tests is on, unless one is named."""
    settings = dict(settings or {})
    if SERVERS and "DATABASE_URL" not in settings:
        with SERVERS[0].passing_database() as url:
            yield settings | {"DATABASE_URL": url}
    else:
        yield settings


@contextmanager
def opened(document, clock, settings=None, keep=None, resolver=None):
    """A throwaway shop on this run's database. Commands that are given the home in `keep` find it too."""
    with (
        with_database(settings) as chosen,
        throwaway(records_from(document), clock, chosen, keep=keep, resolver=resolver) as shop,
    ):
        if keep and "DATABASE_URL" in chosen:
            shop.desk.home.save({"COUNTERSIGN_DATABASE_URL": chosen["DATABASE_URL"]})
        yield shop


@contextmanager
def trial(settings=None, keep=None, **changes):
    clock = Clock()
    with opened(shop_file(**changes), clock, settings, keep) as shop:
        yield Trial(shop, clock)
