"""Asks PayPal what is new: regularly, and when a mail speaks of an order that we do not have."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import islice

from countersign.domain.email import Standing
from countersign.domain.errors import TryLater
from countersign.domain.proposal import Action
from countersign.domain.request import Topic
from countersign.paypal.connection import BadCredentials, Forbidden
from countersign.paypal.transactions import HISTORY, LAG_MAX
from countersign.pipeline.desk import SIMULATED, Desk
from countersign.pipeline.holds.lasting import close_lasting, raise_lasting
from countersign.pipeline.paypal.booking import take_dispute, take_rows, take_sale
from countersign.runtime.cases import Words
from countersign.runtime.disputes import remind_of_deadlines
from countersign.shop import orders, policy
from countersign.store.queue import Need
from countersign.sync.turns import moment, set_moment, take_turn

log = logging.getLogger(__name__)

# PayPal refunds a payment for 180 days.
BACKFILL_DAYS = 180
POLL_SECONDS = 120
TELL_AFTER = timedelta(minutes=30)
DISPUTES_OVERLAP = timedelta(minutes=30)
# However much mail comes, and from whomever, PayPal is asked on its account no more than this.
LOOK_UP_EVERY, LOOK_UP_PAGES_MAX, LOOK_UP_SPAN = timedelta(seconds=20), 2, timedelta(days=30)

SEARCH, DISPUTES = "paypal search", "paypal disputes"
_WITHOUT = {
    SEARCH: "New orders are not arriving from PayPal's Transaction Search. Mail and refunds go on as usual.",
    DISPUTES: (
        "PayPal's list of disputes cannot be read, so you will not hear of new ones from Countersign. "
        "Every refund waits too, since its payment is first checked for a dispute."
    ),
}
_ABOUT_AN_ORDER = frozenset({Topic.REFUND, Topic.MAYBE, Topic.CHASE, Topic.TRACK})
_CAPTURE_ID = re.compile(r"[0-9A-Z]{17}")


def poll_every(desk: Desk) -> timedelta:
    return timedelta(seconds=desk.home.number("PAYPAL_POLL_SECONDS", POLL_SECONDS, least=1, most=86_400))


def backfill_span(desk: Desk) -> timedelta:
    return timedelta(days=desk.home.number("PAYPAL_BACKFILL_DAYS", BACKFILL_DAYS, most=HISTORY.days))


def poll_transactions(desk: Desk, stopping: Callable[[], bool] = lambda: False) -> None:
    if take_turn(desk.store, f"{SEARCH} turn", desk.clock(), poll_every(desk)):
        with _watched(desk, SEARCH):
            for _ in fetch_transactions(desk):
                if stopping():
                    break


def poll_disputes(desk: Desk) -> None:
    if take_turn(desk.store, f"{DISPUTES} turn", desk.clock(), poll_every(desk)):
        with _watched(desk, DISPUTES):
            fetch_disputes(desk)
        with desk.store.write() as tx:
            remind_of_deadlines(tx, policy.load(tx), desk.clock())


def mirrors_the_shop(desk: Desk) -> bool:
    """The simulator inside this process is made from the shop's own orders, so it has no others to bring."""
    return desk.home.settings.get("PAYPAL", "").lower() == SIMULATED


def fetch_transactions(desk: Desk, span: timedelta | None = None) -> Iterator[Counter[str]]:
    """Yields each page's counts. It goes on from the cursor, or over the last `span` if that is further back."""
    now = desk.clock()
    with desk.store.read() as db:
        cursor = moment(db, SEARCH)
    # A row can be listed hours after later ones were, so the last hours are always read again.
    start = min(cursor, now) - LAG_MAX if cursor else now - backfill_span(desk) - LAG_MAX
    for page in desk.paypal.transactions(min(start, now - (span or timedelta())), now):
        counts = take_rows(desk, page.transactions)
        if page.unreadable:
            log.warning("PayPal's transactions %s could not be read", ", ".join(page.unreadable))
        with desk.store.write() as tx:
            set_moment(tx, SEARCH, max(page.through, moment(tx, SEARCH) or page.through))
            # A long backfill keeps its turn.
            set_moment(tx, f"{SEARCH} turn", desk.clock())
        yield counts + Counter(transactions=len(page.transactions))


def fetch_disputes(desk: Desk) -> int:
    """One that cannot be read or booked does not stop the others, but it keeps the cursor where it is."""
    now, count, failure = desk.clock(), 0, None
    with desk.store.read() as db:
        cursor = moment(db, DISPUTES)
    for identifier in desk.paypal.dispute_ids(min(cursor, now) - DISPUTES_OVERLAP if cursor else None):
        count += 1
        try:
            if dispute := desk.paypal.dispute(identifier):
                take_dispute(desk, dispute, backfill=cursor is None)
        except TryLater as error:
            failure = error
    if failure:
        raise failure
    with desk.store.write() as tx:
        set_moment(tx, DISPUTES, now)
    return count


def look_for_orders(desk: Desk, words: Words) -> bool:
    """Whether PayPal was asked, so that the View may have changed. If it cannot be, the order stays unknown."""
    reading, view = words.reading, words.view
    cited = {*reading.cited(Action.REFUND), *filter(_CAPTURE_ID.fullmatch, reading.numbers)}
    customer = words.sender.standing is not Standing.OWNER and not view.invoices
    seeking = customer and words.sender.proven and not view.orders and not reading.topics.isdisjoint(_ABOUT_AN_ORDER)
    if not (cited or seeking):
        return False
    with desk.store.read() as db:
        unknown = sorted(number for number in cited if orders.find(db, number) is None)
    captures = [number.upper() for number in unknown if _CAPTURE_ID.fullmatch(number.upper())]
    # The search is hours late, but the transaction id on PayPal's receipt can be read at once.
    if captures and take_turn(desk.store, "paypal payment look-up", desk.clock(), LOOK_UP_EVERY):
        with suppress(TryLater):
            if take_sale(desk, captures[0]):
                return True
    return bool(unknown or seeking) and catch_up(desk)


def catch_up(desk: Desk) -> bool:
    """A short search while someone waits. The cursor is left to the polls, and none is made unless those work."""
    now = desk.clock()
    with desk.store.read() as db:
        polled = moment(db, f"{SEARCH} turn") and not moment(db, f"{SEARCH} told")
        cursor = moment(db, SEARCH)
    if not (polled and take_turn(desk.store, "paypal look-up", now, LOOK_UP_EVERY)):
        return False
    start = max(min(cursor, now) - LAG_MAX, now - LOOK_UP_SPAN) if cursor else now - LOOK_UP_SPAN
    with suppress(TryLater):
        for page in islice(desk.paypal.transactions(start, now), LOOK_UP_PAGES_MAX):
            take_rows(desk, page.transactions)
    return True


@contextmanager
def _watched(desk: Desk, name: str) -> Iterator[None]:
    """A poll that fails stops nothing else. The owner hears once: at once if waiting cannot help."""
    failing, told = f"{name} failing", f"{name} told"
    try:
        yield
    except TryLater as error:
        log.warning("%s: %s", name, error)
        with desk.store.write() as tx:
            now = desk.clock()
            since = moment(tx, failing) or now
            set_moment(tx, failing, since)
            if not moment(tx, told) and (isinstance(error, Forbidden | BadCredentials) or now - since >= TELL_AFTER):
                raise_lasting(tx, name, Need.ATTENTION, f"{_WITHOUT[name]} {error}", now)
                set_moment(tx, told, now)
    else:
        with desk.store.write() as tx:
            if moment(tx, failing):
                close_lasting(tx, name, desk.clock())
                set_moment(tx, failing, None)
                set_moment(tx, told, None)
