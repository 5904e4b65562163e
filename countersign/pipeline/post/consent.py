"""A reply to a mail that carries a token: the way to say yes that needs no public address."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from sqlalchemy import Connection

from countersign.domain.decision import Decision, State
from countersign.domain.email import Email, Standing
from countersign.domain.errors import CountersignError, TryLater
from countersign.domain.letter import Kind
from countersign.domain.records import number_key, without_prefix
from countersign.domain.request import Ask
from countersign.domain.verdict import Approver
from countersign.pipeline.desk import Desk
from countersign.pipeline.holds import approvals
from countersign.pipeline.letters.posting import post
from countersign.pipeline.post.endings import end
from countersign.reading.consent import changed_amount, consent
from countersign.reading.figures import find_figures
from countersign.replies import letters, tokens
from countersign.replies.phrases import phrases
from countersign.replies.tokens import Ticket
from countersign.runtime.runtime import Stale
from countersign.shop import decisions, orders, policy
from countersign.store import queue, threads
from countersign.store.inbox import Ending, Job
from countersign.store.queue import Need
from countersign.store.threads import Heading

TOKENS_MAX = 20
VIA = "reply"


def tokens_in(email: Email) -> list[str]:
    """The token of the mail that this one answers or, for a client that does not say which, those that it quotes."""
    if email.references and (answered := tokens.found_in(email.references[-1])):
        return answered
    return tokens.found_in("\n".join([email.subject, *(passage.text for passage in email.passages)]))[:TOKENS_MAX]


def take_as_answer(desk: Desk, job: Job, heading: Heading, carried: Sequence[str]) -> bool:
    """False if this is not an answer to a hold after all, and should be handled as any other mail."""
    with desk.store.read() as db:
        tickets = [ticket for token in carried if (ticket := tokens.redeem(db, desk.links_key, token, desk.clock()))]
        theirs = [ticket for ticket in tickets if heading.sender.address in _addressees(db, ticket)]
    if not theirs:
        return False
    if theirs[0].approver is Approver.OWNER:
        _end(desk, job, heading, _owner_says(desk, theirs, heading))
        return True
    return len(theirs) == 1 and _payer_says(desk, job, heading, theirs[0])


def _addressees(db: Connection, ticket: Ticket) -> tuple[str, ...]:
    if ticket.approver is Approver.OWNER:
        return (policy.load(db).owner,)
    order = orders.find(db, ticket.decision.case.record)
    return order.addresses if order else ()


def _payer_says(desk: Desk, job: Job, heading: Heading, ticket: Ticket) -> bool:
    """Her token proves that she reads her mailbox, which is all that is asked of her."""
    hold = ticket.decision
    amount = _payers_sum(desk, heading, hold)
    said = Ask.YES if amount else consent(heading.own_words)
    if not ticket.good and said is Ask.UNCLEAR:
        return False
    try:
        attention = _take_payers_word(desk, hold, said, amount) if ticket.good else _too_late(desk, hold, said, amount)
    except Stale:
        attention = f"The payer answered about order {hold.case.record} just as that request was settled or changed."
    # An answer that counts is told of as news of its Decision.
    heard = attention and heading.sender.proven and not ticket.good
    words = phrases(hold.case.language)
    _end(desk, job, replace(heading, language=words.language), words.say("person") if heard else "", attention)
    return True


def _payers_sum(desk: Desk, heading: Heading, hold: Decision) -> str | None:
    """Her letter shows the order's number and how many of each thing she bought, so a bare number may be either."""
    amount = None if _names_another_currency(heading, hold) else changed_amount(heading.own_words)
    if amount is None or not amount.isdigit() or any(find_figures(heading.own_words)):
        return amount
    with desk.store.read() as db:
        order = orders.find(db, hold.case.record)
    if order is None or int(amount) <= sum(line.quantity for line in order.lines):
        return None
    return None if number_key(amount) in (without_prefix(number_key(each)) for each in order.numbers) else amount


def _take_payers_word(desk: Desk, hold: Decision, said: Ask, amount: str | None) -> str:
    """Returns what the owner should know, if anything."""
    if said is Ask.UNCLEAR:
        desk.runtime.pass_to_owner(hold, VIA)
        return f"Asked about order {hold.case.record}, the payer said neither yes nor no."
    if said is Ask.YES:
        approvals.approve(desk, hold, Approver.PAYER, VIA, amount)
    else:
        approvals.decline(desk, hold, Approver.PAYER, VIA)
    return ""


def _too_late(desk: Desk, hold: Decision, said: Ask, amount: str | None) -> str:
    """Nothing need be said if she only repeats what has happened."""
    if amount is None:
        repeats = hold.state is (State.ALLOWED if said is Ask.YES else State.DECLINED)
    else:
        with desk.store.read() as db:
            made = [] if hold.mail is None else decisions.of_mail(db, hold.mail)
        allowed = (each.case for each in made if each.state is State.ALLOWED and each.case.record == hold.case.record)
        repeats = any(Decimal(case.amount.decimal) == Decimal(amount) for case in allowed)
    answer = f"{said}, {amount}," if amount else said
    return "" if repeats else f"The payer said {answer} about order {hold.case.record}, too late to count by itself."


def _owner_says(desk: Desk, tickets: Sequence[Ticket], heading: Heading) -> str:
    """Acts on her reply, and returns what she is told."""
    ticket, amount, said = tickets[0], changed_amount(heading.own_words), consent(heading.own_words)
    if obstacle := _obstacle(desk, tickets, heading):
        return obstacle
    try:
        if amount is not None or said is Ask.YES:
            return approvals.result(desk, approvals.approve(desk, ticket.decision, Approver.OWNER, VIA, amount))
        if said is Ask.NO:
            return approvals.result(desk, approvals.decline(desk, ticket.decision, Approver.OWNER, VIA))
    except TryLater:
        raise
    except CountersignError as error:
        return str(error)
    return 'Nothing was done. Reply to the first mail with just "yes", "no", or an amount as in "yes, 12.50".'


def _obstacle(desk: Desk, tickets: Sequence[Ticket], heading: Heading) -> str:
    """Why her reply cannot count, whatever it says. She is always told, or she would think the matter settled."""
    ticket = tickets[0]
    if heading.sender.standing is not Standing.OWNER:
        return "We could not prove that this reply is yours, so nothing was done. Use the link in the first mail."
    if ticket.link_only or len({each.decision.id for each in tickets}) > 1:
        return "That mail was about several things, so nothing was done. Use each one's link, or `countersign queue`."
    if ticket.used:
        return f"That request has already been answered. {approvals.result(desk, ticket.decision)}"
    if ticket.expired:
        return "That mail is over 24 hours old, so nothing was done. The request is still in your queue."
    if _names_another_currency(heading, ticket.decision):
        currency = ticket.decision.case.amount.currency
        return f"Nothing was done, since this request is in {currency} and your reply names another currency."
    return ""


def _names_another_currency(heading: Heading, hold: Decision) -> bool:
    named = (figure.currencies for figure in find_figures(heading.own_words))
    return any(currencies and hold.case.amount.currency not in currencies for currencies in named)


def _end(desk: Desk, job: Job, heading: Heading, line: str, attention: str = "") -> None:
    """`line` is for the writer and `attention` for the owner's queue. Either may be empty."""
    with desk.store.write() as tx:
        shop, now = policy.load(tx), desk.clock()
        if attention:
            queue.add(tx, f"mail:{job.id}", Need.ATTENTION, attention, now, mail=job.id)
        reply = letters.reply(Kind.REPLY, shop, heading, [line]) if line else None
        ending, body = Ending.QUEUED if attention else Ending.CONSENT, reply.body if reply else None
        entry = end(tx, job, heading.sender, ending, now, columns=threads.columns(heading), reply=body)
        if reply:
            post(tx, shop, entry, reply, now)
