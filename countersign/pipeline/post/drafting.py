"""Gets a mail's Draft, once."""

import logging
from dataclasses import replace

from countersign.agent.agent import ModelDown
from countersign.agent.builtin import Builtin
from countersign.domain.email import Email
from countersign.domain.proposal import Draft, Usage
from countersign.domain.shop import Shop
from countersign.pipeline.desk import Desk
from countersign.runtime.cases import Words
from countersign.store import inbox, queue, spending, threads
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
                spending.add(tx, day, _beyond(booked, down.usage))
            raise
        log.warning("mail %d goes to the owner: %s", job.id, down)
        draft = Draft((), "", down.usage, hand_off=str(down))
    with desk.store.write() as tx:
        inbox.note(tx, job, draft=draft, **threads.columns(heading))
        spending.add(tx, day, _beyond(booked, draft.usage))
    return draft


def _book_call(desk: Desk, words: Words, day: str) -> int:
    """1 if the model may be asked. It is counted first, or mails side by side would all take the cap's last call."""
    # An unconfirmed sender gets no reply and has no View, so forged mail need not cost anything.
    if isinstance(desk.agent, Builtin) or not words.sender.proven:
        return 0
    with desk.store.write() as tx:
        if desk.model_cap.allows(spending.on(tx, day)):
            spending.add(tx, day, Usage("", calls=1))
            return 1
        reason = "The model has reached its daily cap. The builtin agent answers mail until tomorrow."
        queue.add(tx, f"model cap:{day}", Need.ATTENTION, reason, desk.clock())
    return 0


def _beyond(booked: int, usage: Usage) -> Usage:
    return replace(usage, calls=usage.calls - booked)
