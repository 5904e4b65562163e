"""The shop of tests.shops with its daemon running, between real mail servers."""

import time
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import select

from countersign.daemon.daemon import running
from countersign.daemon.loops import Shift
from countersign.store.tables.mail import inbox
from countersign.web.app import create_app
from tests.servers import until
from tests.shops import NOW, Trial, opened, order, shop_file

QUESTION = "Do you ship to Canada?"


class RunningClock:
    """Starts at NOW and ticks, and can be put forward."""

    def __init__(self):
        self._start, self._now = time.monotonic(), NOW

    def __call__(self):
        return self._now + timedelta(seconds=time.monotonic() - self._start)

    def advance(self, **how_long):
        self._now += timedelta(**how_long)


class MailShop(Trial):
    @contextmanager
    def running(self, wait=True):
        shift = Shift(self.desk)
        self.web = create_app(self.desk, shift.not_ready).test_client()
        with running(shift):
            until(lambda: not wait or self.healthy())
            yield self

    def healthy(self):
        return self.web.get("/healthz").status_code == 200

    def endings(self):
        with self.desk.store.read() as db:
            return list(db.scalars(select(inbox.c.ending).order_by(inbox.c.id)))

    def handled(self, count):
        """Wait until this many mails have ended."""
        until(lambda: len(endings := self.endings()) >= count and all(endings))
        return self.endings()


@contextmanager
def mail_shop(settings, resolver=None, **changes):
    clock = RunningClock()
    with opened(shop_file(**changes), clock, settings, resolver=resolver) as shop:
        yield MailShop(shop, clock)


def between(mailbox, sink, imap_port=None, smtp_port=None):
    """The settings for these two servers."""
    smtp_url = f"smtp://127.0.0.1:{smtp_port or sink.port}"
    return {"IMAP_URL": mailbox.url(imap_port), "SENT_FOLDER": mailbox.sent, "SMTP_URL": smtp_url}


def many_orders(count):
    """With limits that let all of them be refunded."""
    orders = [order(str(2000 + n), f"buyer{n}@post.example") for n in range(count)]
    return {"orders": orders, "limits": {"refund_daily": "100000.00"}}
