"""The checks that need the shop's database: the clock and the ledger."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from countersign.domain.clock import system_clock
from countersign.domain.errors import CountersignError
from countersign.domain.text import plural
from countersign.evidence import timestamps
from countersign.ledger import chain, keys
from countersign.ledger.verify import first_break
from countersign.pipeline.desk import Desk
from countersign.pipeline.doctor.findings import Finding, Problem
from countersign.store import restores
from countersign.store.database import Store
from countersign.store.home import Home

DRIFT_MAX = timedelta(seconds=60)
_REMEDY = "Turn on time synchronisation, such as `timedatectl set-ntp true`."


def clock(store: Store, desk: Desk | None) -> Iterator[Finding]:
    if store.shared:
        yield _compared("This machine's", system_clock(), "the database server's", store.clock())
    if desk and (theirs := _time_at_paypal(desk)):
        yield _compared(
            "The database server's" if store.shared else "This machine's", store.clock(), "PayPal's", theirs
        )
    elif not store.shared:
        yield "No server told the time, so the clock was compared only with the ledger's last entry."
    with store.read() as db:
        last = datetime.fromisoformat(chain.entry_at(db, chain.size(db) - 1).content["at"])
    if last - store.clock() > DRIFT_MAX:
        yield Problem(f"The ledger's last entry is dated {last:%Y-%m-%d %H:%M} UTC, which is still to come. {_REMEDY}")


def _time_at_paypal(desk: Desk) -> datetime | None:
    """Any answer carries the time, a refusal too. If there is none, the check of PayPal says why."""
    with suppress(CountersignError, ValueError):
        told = parsedate_to_datetime(desk.connection.get("/v1/notifications/webhooks").date)
        return told.replace(tzinfo=told.tzinfo or UTC)
    return None


def _compared(whose: str, ours: datetime, other: str, theirs: datetime) -> Finding:
    if abs(ours - theirs) <= DRIFT_MAX:
        return f"{whose} clock agrees with {other}."
    side = "ahead of" if ours > theirs else "behind"
    return Problem(f"{whose} clock is {abs(ours - theirs).total_seconds():,.0f} seconds {side} {other}. {_REMEDY}")


def ledger(home: Home, store: Store) -> Iterator[Finding]:
    with store.read() as db:
        if broken := first_break(db, heads=[(each.size, each.root) for each in timestamps.every(db)]):
            yield Problem(f"The ledger is broken. {broken} Keep a copy of the database, and restore the last backup.")
            return
        yield f"The ledger is whole: {plural(chain.size(db), 'entry', 'entries')}."
        if restores.unreconciled(db):
            yield Problem(restores.PAUSED)
        keys.signer(home, db)
        yield "This home has the key that signs it."
