"""The daemon under load: with a slow model, and beside floods."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

from countersign.agent.builtin import Builtin
from countersign.daemon.sidecar import reading_apart
from countersign.daemon.workers import WORKERS_WITH_A_MODEL
from countersign.domain.clock import system_clock
from countersign.domain.email import Email, Intake, Sender
from countersign.domain.errors import CountersignError
from countersign.domain.proposal import Draft
from countersign.domain.records import Records, View
from countersign.pipeline.desk import Desk
from countersign.pipeline.post.intake import receive, store_mail
from countersign.reading.reader import Reading
from countersign.store import inbox
from countersign.trials import inboxes
from countersign.trials.bench.figures import Figure
from countersign.trials.bench.mail import REFUND, busy_shop, mail_from
from countersign.trials.stage import staged, wait_for

MODEL_SECONDS, MAILS_ALONE, MAILS_AT_ONCE = 1.0, 3, 400
FLOOD, BYSTANDERS = 3000, 15
# Between two bystanders the flood gets going again.
GAP_SECONDS = 0.1


class SlowModel:
    def draft(self, email: Email, sender: Sender, view: View, reading: Reading) -> Draft:
        time.sleep(MODEL_SECONDS)
        return Builtin().draft(email, sender, view, reading)


def measure() -> list[Figure]:
    now = system_clock()
    records = busy_shop(MAILS_ALONE + MAILS_AT_ONCE, now)
    mails = [mail_from(place, REFUND, records, now) for place in range(len(records.orders))]
    with reading_apart():
        return [
            _with_a_slow_model(records, mails),
            *_beside_a_flood("one sender", records, mails, lambda _: "flood@elsewhere.example", auth="pass"),
            *_beside_a_flood("forged senders", records, mails, "nobody{}@elsewhere.example".format, auth="fail"),
        ]


def _with_a_slow_model(records: Records, mails: Sequence[bytes]) -> Figure:
    with staged(records, {"WORKERS": str(WORKERS_WITH_A_MODEL)}, durable=True) as stage:
        desk = stage.shop.desk
        desk.agent = SlowModel()
        alone = median(_seconds(desk, [mail]) for mail in mails[:MAILS_ALONE])
        together = _seconds(desk, mails[MAILS_ALONE:]) / MAILS_AT_ONCE
    return Figure("A mail among many, with a slow model", together * 1e3, "ms", "one at a time", alone * 1e3, 1 / 25)


def _beside_a_flood(
    name: str, records: Records, mails: Sequence[bytes], writer: Callable[[int], str], auth: str
) -> list[Figure]:
    with staged(records, durable=True) as stage:
        desk = stage.shop.desk
        strangers = list(_questions(desk, 2 * BYSTANDERS, "newcomer{}@post.example".format, "pass"))
        bystanders = {"A customer's mail": mails, "A stranger's first mail": strangers}
        quiet = {who: _one_by_one(desk, theirs[:BYSTANDERS]) for who, theirs in bystanders.items()}
        flood = list(_questions(desk, FLOOD, writer, auth))
        with desk.store.write() as tx:
            last = [store_mail(desk, tx, raw, Intake.FILE) for raw in flood][-1]
        flooded = {who: _one_by_one(desk, theirs[BYSTANDERS : 2 * BYSTANDERS]) for who, theirs in bystanders.items()}
        if _has_ended(desk, last):
            raise CountersignError("The flood was over before the mail beside it, so the times mean nothing.")
    return [Figure(f"{who} in a flood from {name}", flooded[who], "ms", "no flood", quiet[who], 2) for who in quiet]


def _questions(desk: Desk, count: int, writer: Callable[[int], str], auth: str) -> Iterator[bytes]:
    address = desk.shop().address
    for place in range(count):
        # No two have the same words, which the reader would remember.
        text = f"Do you sell gift cards for {place} friends? This is {writer(place)} asking."
        mail = {"from": writer(place), "subject": "Hello", "text": text}
        yield inboxes.as_gmail_delivers(inboxes.compose(mail, address, desk.clock()), writer(place), auth)


def _one_by_one(desk: Desk, mails: Sequence[bytes]) -> float:
    """The median, in milliseconds."""
    taken = []
    for mail in mails:
        time.sleep(GAP_SECONDS)
        taken.append(_seconds(desk, [mail]))
    return median(taken) * 1e3


def _seconds(desk: Desk, mails: Sequence[bytes]) -> float:
    """From their arrival until all have ended."""
    start = time.perf_counter()
    for mail in [receive(desk, raw, Intake.FILE) for raw in mails]:
        wait_for(partial(_has_ended, desk, mail), "The end of a mail")
    return time.perf_counter() - start


def _has_ended(desk: Desk, mail: int | None) -> bool:
    with desk.store.read() as db:
        return mail is None or inbox.how_it_ended(db, mail)[0] is not None
