"""A person answers a hold: by link, by reply, on the console or on the command line."""

from countersign.domain.decision import Decision, State
from countersign.domain.errors import CountersignError
from countersign.domain.proposal import Proposal
from countersign.domain.records import Order
from countersign.domain.subjects import Subject
from countersign.domain.verdict import Approver
from countersign.guard.rulebook import Effect
from countersign.pipeline.desk import Desk
from countersign.pipeline.letters.telling import tell_news
from countersign.replies import tokens
from countersign.replies.alerts import describe
from countersign.replies.news import standing
from countersign.replies.tokens import Ticket
from countersign.runtime.runtime import Stale
from countersign.runtime.subjects import find_subject
from countersign.shop import spelling
from countersign.store import queue
from countersign.store.queue import Need


def ticket_for(desk: Desk, approver: Approver, token: str) -> Ticket | None:
    """None unless we issued this token to that person."""
    with desk.store.read() as db:
        ticket = tokens.redeem(db, desk.links_key, token, desk.clock())
    return ticket if ticket and ticket.approver is approver else None


def approve(desk: Desk, shown: Decision, by: Approver, via: str, amount: str | None = None) -> Decision:
    """`shown` is the hold as the person saw it; the runtime raises Stale if it has changed since.

    An `amount` other than the hold's is that person's own Proposal in its place.
    If a payer's yes cannot be acted on, the hold goes to the owner.
    """
    try:
        decision = _judge_again(desk, shown, by, via, amount)
    except CountersignError as error:
        if by is Approver.OWNER or isinstance(error, Stale):
            raise
        # The reason is the owner's business, and the payer cannot be told to try again.
        decision = desk.runtime.pass_to_owner(shown, via)
        said = f"yes, {amount}" if amount else "yes"
        reason = f'Asked whether to {describe(shown)}, the payer said "{said}", and nothing was done. {error}'
        with desk.store.write() as tx:
            key, now = f"untaken:{decision.entry}", desk.clock()
            queue.add(tx, key, Need.ATTENTION, reason, now, mail=decision.mail, decision=decision.id)
    tell_news(desk)
    return decision


def _judge_again(desk: Desk, shown: Decision, by: Approver, via: str, amount: str | None) -> Decision:
    case = shown.case
    changed = case.amount if amount is None else spelling.amount(amount, case.amount.currency)
    if by is Approver.PAYER and amount is not None and not (changed == case.amount and shown.within_words):
        # Even if it is the hold's own amount, the mail did not ask for so much, and she now has.
        return desk.runtime.propose_as_payer(changed, shown, via)
    if changed == case.amount:
        return desk.runtime.approve(shown, by, via)
    proposal = Proposal(case.action, case.record, changed.decimal, changed.currency)
    return desk.runtime.propose_as_owner(proposal, instead_of=shown, via=via)


def decline(desk: Desk, shown: Decision, by: Approver, via: str) -> Decision:
    decision = desk.runtime.decline(shown, by, via)
    tell_news(desk)
    return decision


def can_ask_payer(desk: Desk, hold: Decision, record: Subject | None) -> bool:
    """Whether the payer's yes would answer any of the reasons why this waits for the owner."""
    payers = {rule.name for rule in desk.runtime.rulebook.rules if rule.effect is Effect.HOLD_FOR_PAYER}
    reachable = isinstance(record, Order) and bool(record.addresses)
    return reachable and hold.state is State.WAITS_FOR_OWNER and not payers.isdisjoint(hold.rules)


def ask_payer(desk: Desk, shown: Decision, via: str) -> Decision:
    with desk.store.read() as db:
        if not can_ask_payer(desk, shown, find_subject(db, shown.case.action, shown.case.record)):
            raise CountersignError("The payer's word would not settle anything here. Approve or refuse it yourself.")
    decision = desk.runtime.pass_to_payer(shown, via)
    tell_news(desk)
    return decision


def result(desk: Desk, decision: Decision) -> str:
    """Where a Decision stands, for the owner."""
    return standing(decision, desk.runtime.rulebook)
