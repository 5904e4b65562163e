"""Gets a mail's Draft, once."""

import logging

from countersign.agent.agent import ModelDown
from countersign.agent.builtin import Builtin
from countersign.domain.email import Email
from countersign.domain.proposal import Draft
from countersign.domain.shop import Shop
from countersign.pipeline import metering
from countersign.pipeline.desk import Desk
from countersign.runtime.cases import Words
from countersign.store import inbox, queue, threads
from countersign.store.inbox import Job
from countersign.store.queue import Need
from countersign.store.threads import Heading

log = logging.getLogger(__name__)

_BUILTIN = Builtin()


def draft_for(desk: Desk, job: Job, shop: Shop, email: Email, heading: Heading, words: Words) -> Draft:
    """The Draft is stored before anything is judged, so that a retry never asks the model again."""
    if job.draft:
        return job.draft
    day = shop.day(desk.clock()).isoformat()
    booked = _book_call(desk, words, day)
    try:
        draft = (desk.agent if booked else _BUILTIN).draft(email, words.sender, words.view, words.reading)
    except ModelDown as down:
        if not job.last_try:
            with desk.store.write() as tx:
                metering.add_rest(tx, day, down.usage, booked)
            raise
        log.warning("mail %d goes to the owner: %s", job.id, down)
        draft = Draft((), "", down.usage, hand_off=str(down))
    with desk.store.write() as tx:
        inbox.note(tx, job, draft=draft, **threads.columns(heading))
        metering.add_rest(tx, day, draft.usage, booked)
    return draft


def _book_call(desk: Desk, words: Words, day: str) -> bool:
    # An unconfirmed sender gets no reply and has no View, so forged mail need not cost anything.
    if isinstance(desk.agent, Builtin) or not words.sender.proven:
        return False
    with desk.store.write() as tx:
        if metering.book_call(desk, tx, day):
            return True
        reason = "The model has reached its daily cap. The builtin agent answers mail until tomorrow."
        queue.add(tx, f"model cap:{day}", Need.ATTENTION, reason, desk.clock())
    return False
