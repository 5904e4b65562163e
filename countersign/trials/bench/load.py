"""The daemon under load: with a slow model, and beside floods."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from statistics import median
from typing import NamedTuple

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
from countersign.store import backlog, inbox
from countersign.store.inbox import Ending
from countersign.trials import inboxes
from countersign.trials.bench.figures import Figure
from countersign.trials.bench.mail import FIRST_ORDER, REFUND, busy_shop, check_refunds, customer, mail_from
from countersign.trials.stage import Stage, staged, wait_for

MAILS_ALONE, MAILS_AT_ONCE = 3, 400
_UNREAD = (Ending.DUPLICATE, Ending.ROBOT, Ending.SET_ASIDE)


class Sizes(NamedTuple):
    model_seconds: float = 1.0
    at_once: int = MAILS_AT_ONCE
    flood: int = 3000
    bystanders: int = 15
    gap_seconds: float = 0.1
    """Between two bystanders the flood gets going again."""


FULL = Sizes()


class Writers(NamedTuple):
    name: str
    address: str
    """Each mail's number goes in its braces, if it has any."""
    auth: str
    """One of Gmail's stamps, or `signed`. By SMTP no stamp is believed, and the signature in it is made up."""
    intake: Intake = Intake.FILE


STRANGER = Writers("A stranger's first mail", "newcomer{}@post.example", "pass")
UNPROVEN_STRANGER = Writers("A stranger's mail with no proof", "visitor{}@post.example", "none")
UNPROVEN_PAYER = Writers("A payer's mail with no proof", customer("{}"), "none")
SIGNING_STRANGER = Writers("A stranger's signed mail by SMTP", "newcomer{}@post.example", "signed", Intake.SMTP)
# Neither one sender nor forged, so it has no target. It is worked on side by side, as a busy day's mail would be.
CROWD = Writers("many confirmed strangers", "somebody{}@elsewhere.example", "pass")
# Each with the writers who are closest to it.
FLOODS = {
    Writers("one sender", "flood@elsewhere.example", "pass"): STRANGER,
    Writers("forged senders", "nobody{}@elsewhere.example", "fail"): STRANGER,
    Writers("one address with no proof", "flood@elsewhere.example", "none"): UNPROVEN_STRANGER,
    Writers("many addresses with no proof", "nobody{}@elsewhere.example", "none"): UNPROVEN_STRANGER,
    Writers("one payer's forged address", customer(FIRST_ORDER + MAILS_AT_ONCE), "none"): UNPROVEN_PAYER,
    Writers("made-up signatures", "nobody{}@elsewhere.example", "pass", Intake.SMTP): SIGNING_STRANGER,
    CROWD: STRANGER,
}


@dataclass(frozen=True)
class SlowModel:
    seconds: float

    def draft(self, email: Email, sender: Sender, view: View, reading: Reading) -> Draft:
        time.sleep(self.seconds)
        return Builtin().draft(email, sender, view, reading)


def measure(sizes: Sizes = FULL) -> list[Figure]:
    now = system_clock()
    records = busy_shop(MAILS_ALONE + MAILS_AT_ONCE, now)
    mails = [mail_from(place, REFUND, records, now) for place in range(len(records.orders))]
    with reading_apart():
        return [
            _with_a_slow_model(records, mails[: MAILS_ALONE + sizes.at_once], sizes),
            *(figure for flood in FLOODS for figure in _beside_a_flood(flood, records, mails, sizes)),
        ]


def _with_a_slow_model(records: Records, mails: Sequence[bytes], sizes: Sizes) -> Figure:
    with staged(records, {"WORKERS": str(WORKERS_WITH_A_MODEL)}, durable=True) as stage:
        desk = stage.shop.desk
        desk.agent = SlowModel(sizes.model_seconds)
        alone = median(_seconds(desk, [mail]) for mail in mails[:MAILS_ALONE])
        together = _seconds(desk, mails[MAILS_ALONE:]) / sizes.at_once
        check_refunds(stage.shop, len(mails))
    return Figure("A mail among many, with a slow model", together * 1e3, "ms", "one at a time", alone * 1e3, 1 / 25)


def _beside_a_flood(flood: Writers, records: Records, mails: Sequence[bytes], sizes: Sizes) -> list[Figure]:
    with staged(records, durable=True) as stage:
        desk, closest = stage.shop.desk, FLOODS[flood]
        bystanders = {
            "A customer's mail": (iter(mails), Intake.FILE),
            closest.name: (_questions(stage, closest, 2 * sizes.bystanders), closest.intake),
        }
        quiet = {who: _one_by_one(desk, *theirs, sizes) for who, theirs in bystanders.items()}
        waiting = list(_questions(stage, flood, sizes.flood))
        with desk.store.write() as tx:
            for raw in waiting:
                store_mail(desk, tx, raw, flood.intake)
        flooded = {who: _one_by_one(desk, *theirs, sizes) for who, theirs in bystanders.items()}
        with desk.store.read() as db:
            if not backlog.of_inbox(db).size:
                raise CountersignError("The flood was over before the mail beside it, so the times mean nothing.")
        check_refunds(stage.shop, 2 * sizes.bystanders)
    beside, target = f"in a flood from {flood.name}", None if flood is CROWD else 2
    return [Figure(f"{who} {beside}", flooded[who], "ms", "no flood", quiet[who], target) for who in quiet]


def _questions(stage: Stage, writers: Writers, count: int) -> Iterator[bytes]:
    desk = stage.shop.desk
    to = desk.shop().address
    for number in range(FIRST_ORDER, FIRST_ORDER + count):
        writer = writers.address.format(number)
        # No two have the same words, which the reader would remember.
        text = f"Do you sell gift cards for {number - FIRST_ORDER} friends? This is {writer} asking."
        raw = inboxes.compose({"from": writer, "subject": "Hello", "text": text}, to, desk.clock())
        yield (
            stage.signed(raw, writer)
            if writers.auth == "signed"
            else inboxes.as_gmail_delivers(raw, writer, writers.auth)
        )


def _one_by_one(desk: Desk, mails: Iterator[bytes], intake: Intake, sizes: Sizes) -> float:
    """The median, in milliseconds."""
    taken = []
    for mail in islice(mails, sizes.bystanders):
        time.sleep(sizes.gap_seconds)
        taken.append(_seconds(desk, [mail], intake))
    return median(taken) * 1e3


def _seconds(desk: Desk, mails: Sequence[bytes], intake: Intake = Intake.FILE) -> float:
    """From their arrival until all have ended."""
    start = time.perf_counter()
    for mail in [receive(desk, raw, intake) for raw in mails]:
        wait_for(partial(_has_ended, desk, mail), "The end of a mail")
    return time.perf_counter() - start


def _has_ended(desk: Desk, mail: int | None) -> bool:
    with desk.store.read() as db:
        ending = Ending.DUPLICATE if mail is None else inbox.how_it_ended(db, mail)[0]
    if ending in _UNREAD:
        raise CountersignError(f"A timed mail ended as {ending}, so its time means nothing. Run the tests.")
    return ending is not None
