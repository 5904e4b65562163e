"""A payer who does not answer in time leaves the request to the owner."""

from contextlib import suppress

from countersign.domain.decision import State
from countersign.pipeline.desk import Desk
from countersign.replies.tokens import LIFETIME
from countersign.runtime.entries import EXPIRY
from countersign.runtime.runtime import Stale
from countersign.shop import decisions

BATCH_MAX = 50


def expire_confirmations(desk: Desk) -> int:
    with desk.store.read() as db:
        expired = decisions.in_state_since(db, State.WAITS_FOR_PAYER, desk.clock() - LIFETIME, BATCH_MAX)
    for decision in expired:
        with suppress(Stale):
            desk.runtime.pass_to_owner(decision, EXPIRY)
    return len(expired)
