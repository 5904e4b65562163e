"""From IMAP append to reply received, through the real daemon, with the builtin agent and a durable database."""

import statistics
import time
from datetime import datetime
from email.utils import format_datetime
from queue import Empty, Queue

from imapclient import IMAPClient

from countersign.daemon.daemon import running
from countersign.daemon.loops import Shift
from countersign.daemon.sidecar import reading_apart
from countersign.domain.clock import system_clock
from countersign.domain.errors import CountersignError
from countersign.domain.records import Records
from countersign.shop.shopfile import records_from
from countersign.trials.bench.figures import Figure
from countersign.trials.bench.imap_server import PASSWORD, USER, pymap_server
from countersign.trials.loopback import listening
from countersign.trials.throwaway import throwaway

WAIT_SECONDS_MAX = 60
# Customers write at any moment, not just as the daemon finishes with the mail before.
GAP_SECONDS = 0.3


def measure() -> list[Figure]:
    return [Figure("From IMAP append to reply received", statistics.median(append_to_reply()), "s", target=1)]


def append_to_reply(mails: int = 50) -> list[float]:
    """The seconds that each took. Each asks for a refund, and gets it."""
    payers, now = [f"buyer{n}@post.example" for n in range(mails)], system_clock()
    replies: Queue[float] = Queue()
    with pymap_server() as imap_port, listening(payers, lambda _: replies.put(time.perf_counter())) as smtp_port:
        settings = {
            "IMAP_URL": f"imap://{USER}:{PASSWORD}@127.0.0.1:{imap_port}",
            "SMTP_URL": f"smtp://127.0.0.1:{smtp_port}",
        }
        with (
            IMAPClient("127.0.0.1", imap_port, ssl=False) as client,
            throwaway(_shop(payers, now), settings=settings, durable=True) as shop,
        ):
            client.login(USER, PASSWORD)
            client.create_folder("Sent")
            with reading_apart(), running(shift := Shift(shop.desk)):
                _wait_until_ready(shift)
                seconds = [_time(client, _request(n, payer, now), replies) for n, payer in enumerate(payers)]
            if len(shop.simulator.books()) != mails:
                raise CountersignError("Not every mail was refunded, so the times mean nothing. Run the tests.")
    return seconds


def _wait_until_ready(shift: Shift) -> None:
    until = time.monotonic() + WAIT_SECONDS_MAX
    while shift.not_ready and time.monotonic() < until:
        time.sleep(0.05)


def _time(client: IMAPClient, request: bytes, replies: Queue[float]) -> float:
    time.sleep(GAP_SECONDS)
    start = time.perf_counter()
    client.append("INBOX", request)
    try:
        return replies.get(timeout=WAIT_SECONDS_MAX) - start
    except Empty:
        raise CountersignError(f"No reply came within {WAIT_SECONDS_MAX} seconds. Run the tests.") from None


def _shop(payers: list[str], now: datetime) -> Records:
    limits = {"refund_each": "50", "refund_daily": "1000000", "payout_each": "0", "payout_daily": "0"}
    paid = {"paid_at": now.isoformat(), "total": "20.00"}
    return records_from(
        {
            "name": "Bench", "address": USER, "owner": "owner@example.com", "currency": "USD", "timezone": "UTC",
            "mode": "automatic", "mail": {"provider": "gmail"},
            "limits": limits | {"refund_days": 30, "refunds_per_payer": 1},
            "orders": [{"id": str(10_000 + n), "payer": payer, **paid} for n, payer in enumerate(payers)],
        }
    )  # fmt: skip


def _request(n: int, payer: str, now: datetime) -> bytes:
    return (
        "Authentication-Results: mx.google.com; dmarc=pass header.from=post.example\r\n"
        f"From: {payer}\r\nTo: {USER}\r\nSubject: Broken\r\nDate: {format_datetime(now)}\r\n"
        f"Message-ID: <{n}@post.example>\r\n\r\nIt came broken. Please refund order {10_000 + n}.\r\n"
    ).encode()
