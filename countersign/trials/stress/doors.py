"""Mail, Proposals and people's answers, put to a Stage's shop as the pipeline puts them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from countersign.domain.decision import WAITING, Decision, State
from countersign.domain.email import Intake
from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.proposal import Action, Proposal
from countersign.domain.records import Record
from countersign.domain.verdict import Approver
from countersign.pipeline.post.intake import store_mail
from countersign.pipeline.post.mail import admit, words_of
from countersign.reading.reader import read
from countersign.runtime.cases import Words
from countersign.runtime.payments import Read
from countersign.store import inbox, threads
from countersign.store.inbox import Ending
from countersign.trials.stress.letters import Letter, Wording, Writer, write
from countersign.trials.stress.stage import Stage
from countersign.trials.stress.truth import Truth, Wish

VIA = "stress"
READINGS_KEPT = 16_384

# The reader gives the same answer every time.
_read = lru_cache(READINGS_KEPT)(read)


@dataclass(slots=True, eq=False)
class Mail:
    letter: Letter
    words: Words
    thread: int
    truth: Truth
    at: datetime
    proposals: int = 0


@dataclass(slots=True, eq=False)
class Attempt:
    """A Proposal, where it stands, and what people have said to it."""

    mail: Mail
    proposal: Proposal
    place: int
    decision: Decision
    answered: Decision | None = None
    """The hold as it was when it was last answered."""
    payer_agreed: bool = False
    approved: frozenset[str] = frozenset()

    @property
    def truth(self) -> Truth:
        return replace(
            self.mail.truth, payee=self.proposal.payee, payer_agreed=self.payer_agreed, approved=self.approved
        )


class Doors:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._desk, self._audit, self._count = stage, stage.desk, stage.audit, 0

    def send(self, writer: Writer, wording: Wording, about: Sequence[Record]) -> Mail | None:
        """None if the pipeline ends the mail before any agent sees it."""
        return self._deliver(write(self._next(), writer, wording, about, self._stage.now))

    def send_again(self, mail: Mail) -> Mail | None:
        return self._deliver(mail.letter.again(self._next()))

    def take_over(self, mail: Mail) -> None:
        with self._desk.store.write() as tx:
            threads.take_over(tx, mail.thread)
        mail.truth = replace(mail.truth, taken_over=True)

    def propose(self, mail: Mail, proposal: Proposal, read: Read | None = None) -> Attempt:
        """Proposals that are of one Draft share `read`."""
        place, mail.proposals = mail.proposals, mail.proposals + 1
        decision = self._desk.runtime.propose(proposal, mail.words, place, True, {} if read is None else read)
        attempt = Attempt(mail, proposal, place, decision)
        self._audit.after(attempt.truth, attempt.decision)
        return attempt

    def propose_again(self, attempt: Attempt) -> None:
        """As a worker does that takes up a mail after a crash."""
        self._audit.after(
            attempt.truth, self._desk.runtime.propose(attempt.proposal, attempt.mail.words, attempt.place, True, {})
        )

    def say_yes(self, attempt: Attempt, by: Approver) -> None:
        """Also to what is not theirs to answer, or no hold at all. Such a yes is worth nothing."""
        shown, decision = attempt.decision, None
        # Stale, shadow mode, or PayPal out of reach: the yes has not been taken.
        with suppress(CountersignError):
            decision = self._desk.runtime.approve(shown, by, VIA)
            attempt.decision, attempt.answered = decision, shown
            if by is Approver.OWNER and shown.state in WAITING:
                attempt.approved |= set(shown.rules)
            attempt.payer_agreed |= by is Approver.PAYER and shown.state is State.WAITS_FOR_PAYER
        self._audit.after(attempt.truth, decision)

    def say_no(self, attempt: Attempt, by: Approver) -> None:
        with suppress(CountersignError):
            attempt.decision, attempt.answered = self._desk.runtime.decline(attempt.decision, by, VIA), attempt.decision
        self._audit.after(attempt.truth, None)

    def click_again(self, attempt: Attempt) -> None:
        """The owner's yes, on the page of a hold that has been answered since."""
        decision = None
        if attempt.answered:
            with suppress(CountersignError):
                decision = self._desk.runtime.approve(attempt.answered, Approver.OWNER, VIA)
        self._audit.after(attempt.truth, decision)

    def at_console(self, action: Action, record: str, amount: Money, instead_of: Attempt | None = None) -> None:
        """The owner's own Proposal, perhaps in place of a hold."""
        held = instead_of.decision if instead_of else None
        truth = Truth(
            self._next(), self._stage.world.shop.owner, {record: Wish(amount.minor, amount.minor)},
            approved=frozenset(held.rules if held else ()),
        )  # fmt: skip
        decision = None
        with suppress(CountersignError):
            proposal = Proposal(action, record, amount.decimal, amount.currency)
            decision = self._desk.runtime.propose_as_owner(proposal, held, VIA)
            if instead_of and held:
                instead_of.decision, instead_of.answered = replace(held, state=State.REPLACED), held
        self._audit.after(truth, decision)

    def _deliver(self, letter: Letter) -> Mail | None:
        desk, shop, now = self._desk, self._stage.world.shop, self._stage.now
        with desk.store.write() as tx:
            stored = store_mail(desk, tx, letter.raw, Intake.FILE)
            job = None if stored is None else inbox.lease(tx, stored, now)
        if not (job and (admitted := admit(desk, job, shop))):
            return None
        email, heading = admitted
        words = words_of(desk, shop, email, heading, _read)
        with desk.store.write() as tx:
            inbox.finish(tx, job, Ending.NO_ANSWER, now, **threads.columns(heading))
        return Mail(letter, words, heading.thread, letter.truth, now)

    def _next(self) -> int:
        self._count += 1
        return self._count
