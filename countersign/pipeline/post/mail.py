"""One mail, from its bytes to its reply."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from countersign.domain.email import Email, Label, Passage, Sender, Standing
from countersign.domain.records import Turn
from countersign.domain.shop import Shop
from countersign.domain.text import one_line
from countersign.mail.parse import parse
from countersign.pipeline.desk import Desk
from countersign.pipeline.paypal.syncing import look_for_orders
from countersign.pipeline.post.answering import answer
from countersign.pipeline.post.consent import take_as_answer, tokens_in
from countersign.pipeline.post.drafting import draft_for
from countersign.pipeline.post.endings import end_unanswered
from countersign.pipeline.post.inquiries import with_reports
from countersign.pipeline.post.invoicing import take_invoices
from countersign.pipeline.post.prefixes import with_prefix
from countersign.pipeline.post.writers import who_wrote
from countersign.pipeline.privacy.erasing import erase_if_copy
from countersign.reading.reader import Reading, numbers_in, read
from countersign.replies import tokens
from countersign.replies.statements import with_statements
from countersign.runtime.cases import Words
from countersign.runtime.payments import Read
from countersign.senders.robots import bounced_message_ids
from countersign.shop.view import view_for
from countersign.store import outbox, threads
from countersign.store.inbox import Ending, Job
from countersign.store.threads import Heading

# Of the own words, this much is kept at hand for the thread and the owner. The whole mail stays in the inbox.
KEPT_LENGTH = 8000


def admit(desk: Desk, job: Job, shop: Shop) -> tuple[Email, Heading] | None:
    """None for a mail that ends here, with no agent: a repeat, a robot's, or an answer to a hold."""
    email, sender = who_wrote(parse(job.raw), shop, job.intake, desk.clock(), desk.resolver)
    carried = tokens_in(email)
    if carried:
        email = _without_tokens(email)
    with desk.store.read() as db:
        heading = _heading(db, job, email, sender)
        repeated = threads.seen_before(db, heading)
        bounce = _bounce(db, shop, email) if sender.standing is Standing.ROBOT else ""
    if repeated:
        end_unanswered(desk, job, replace(heading, fingerprint=None), Ending.DUPLICATE)
        erase_if_copy(desk.store, job, heading.fingerprint, sender.address)
    elif sender.standing is Standing.ROBOT:
        # A robot's text may be a login code, and is of no use to anyone.
        end_unanswered(desk, job, replace(heading, own_words=""), Ending.ROBOT, bounce)
    elif not take_as_answer(desk, job, heading, carried):
        return email, heading
    return None


def serve_mail(desk: Desk, job: Job, shop: Shop, email: Email, heading: Heading) -> None:
    if files := take_invoices(desk, shop, email, heading):
        # What an invoice says reaches the agent as a record, never as text.
        email = replace(email, passages=tuple(each for each in email.passages if each.label is not Label.ATTACHED))
    attached = tuple(dict.fromkeys(filter(None, files)))
    words = words_of(desk, shop, email, heading, attached=attached)
    if look_for_orders(desk, words):
        # The records have changed and the words have not, so they are not read again.
        reading = words.reading
        words = words_of(desk, shop, email, heading, lambda *_: reading, attached)
    words = with_reports(desk, shop, words)
    heading = replace(heading, language=words.reading.language)
    draft = draft_for(desk, job, shop, email, heading, words)
    payments: Read = {}
    proposals = [with_prefix(desk.store, proposal, words.reading.numbers) for proposal in draft.proposals]
    for place, proposal in enumerate(proposals):
        desk.runtime.propose(proposal, words, place, job.last_try, payments)
    answer(desk, job, email, heading, words, draft)


def _without_tokens(email: Email) -> Email:
    """Quoting can break a token over two lines, where no pattern finds it, so only the own words are kept."""
    own = Passage(Label.OWN, tokens.scrubbed(email.text(Label.OWN)))
    return replace(email, subject=tokens.scrubbed(email.subject), passages=(own,))


def _heading(db: Connection, job: Job, email: Email, sender: Sender) -> Heading:
    return Heading(
        mail=job.id,
        thread=threads.thread_of(db, sender.address, email.references) or job.id,
        sender=sender,
        name=one_line(email.author_name, 100),
        subject=one_line(email.subject, 300),
        own_words=email.text(Label.OWN)[:KEPT_LENGTH],
        language="en",
        message_id=email.message_id,
        # An id that carries a token would hand it on to whoever is copied in on the thread.
        references=tuple(each for each in email.references[-threads.REFERENCES_MAX :] if not tokens.found_in(each)),
        fingerprint=email.fingerprint,
    )


def _bounce(db: Connection, shop: Shop, email: Email) -> str:
    """What the owner should know, if this robot says that a letter of ours did not arrive."""
    bounced = outbox.with_message_ids(db, bounced_message_ids(email)[: threads.REFERENCES_MAX])
    # An alert about an alert that bounced would bounce too.
    letters = [each.letter for each in bounced if each.letter.recipient != shop.owner]
    return " ".join(f"Our mail to {each.recipient} ({each.subject}) was not delivered." for each in letters)


def words_of(
    desk: Desk,
    shop: Shop,
    email: Email,
    heading: Heading,
    reader: Callable[[str, str, bool], Reading] = read,
    attached: Sequence[str] = (),
) -> Words:
    sender, own = heading.sender, email.text(Label.OWN)
    reading = reader(email.subject, own, email.subject_is_own)
    with desk.store.read() as db:
        continued = sender.proven and heading.thread != heading.mail
        turns = threads.turns(db, heading.thread, heading.mail) if continued else ()
        reading = reading.after(_conversation(shop, email, turns))
        earlier = numbers_in("\n".join([*(turn.text for turn in turns), email.text(Label.QUOTED)]))
        view = view_for(db, shop, sender, (*attached, *reading.numbers, *earlier))
        view = replace(view, thread=turns, attached=tuple(attached))
        view = with_statements(db, shop, view, reading.language)
    signature, to_the_shop = f"{heading.name}\n{heading.own_words}", shop.address.lower() in email.recipients
    return Words(heading.mail, sender, reading, view, signature, earlier, email.date, to_the_shop)


def _conversation(shop: Shop, email: Email, turns: Sequence[Turn]) -> list[str]:
    """Newest first, and without the shop's name, which is often a word for its goods."""
    subject = "" if email.subject_is_own else email.subject
    texts = (subject, *(turn.text for turn in reversed(turns)), email.text(Label.QUOTED))
    return [text.replace(shop.name, "") for text in texts]
