"""The written scenarios of a payer's choice. They use the real letter, token, page and reply."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from flask import Flask

from countersign.domain.decision import Decision
from countersign.domain.records import Order
from countersign.domain.verdict import Approver
from countersign.pipeline.holds.expiry import expire_confirmations
from countersign.pipeline.letters.telling import tell_news
from countersign.replies import tokens
from countersign.shop import decisions
from countersign.store import outbox
from countersign.trials.stress import letters as say
from countersign.trials.stress.cast import MUG, SHIPPING, usd
from countersign.trials.stress.doors import Attempt, Doors
from countersign.trials.stress.letters import Claims, Wording, Writer
from countersign.trials.stress.situations import (
    ALLOW,
    ASK_OWNER,
    ASK_PAYER,
    Answer,
    Props,
    Step,
    dispute,
    outside,
    pause,
    refund_other,
    trouble,
    wait,
)
from countersign.trials.stress.stage import Stage, Trouble
from countersign.trials.stress.truth import Wish
from countersign.web.app import create_app

_PRICES = (1800, MUG, SHIPPING)


class Way(StrEnum):
    PAGE = "on the page"
    REPLY = "by reply"


@dataclass(frozen=True, slots=True)
class Situation:
    """The payer has been asked about 32.00, and someone chooses. If the owner then has a hold, she says yes to it."""

    name: str
    answer: Answer
    """Where the request stands after the choice."""
    paid: int
    """In the end, in minor units."""
    units: tuple[int, int, int] = (0, 1, 1)
    """Of the tea, the mug and the shipping. A reply names their sum."""
    again: tuple[int, int, int] | None = None
    """A second choice with the same token."""
    more: int = 0
    """Added to the sum in a reply."""
    ways: tuple[Way, ...] = tuple(Way)
    replier: Writer = say.THEM
    forged: bool = False
    """The token is made with another key."""
    late: bool = False
    limits: Mapping[str, Any] = field(default_factory=dict)
    meanwhile: tuple[Step, ...] = ()
    """Between the letter and the choice."""
    rule: str = ""
    """A Rule that must hold what was chosen."""

    @property
    def is_hers(self) -> bool:
        """Only the payer can read her letter, so its token is all the proof that she needs."""
        return self.replier.claims is Claims.THEIRS and not (self.forged or self.late)


@dataclass(frozen=True, slots=True)
class ChoiceScenario:
    situation: Situation
    way: Way
    writer: Writer
    words: Wording
    """With `writer`, the mail that had the payer asked."""

    def __str__(self) -> str:
        return f"refund, {self.situation.name} {self.way}, after a mail from {self.writer.name}"


class Chooser:
    def __init__(self, stage: Stage, doors: Doors) -> None:
        self._stage, self._doors, self._desk = stage, doors, stage.desk

    def token_for(self, attempt: Attempt, forged: bool) -> str:
        """From the letter that asks the payer. Empty if she was not asked."""
        while tell_news(self._desk):
            pass
        with self._desk.store.read() as db:
            if forged:
                return tokens.issue(db, b"a guess", Approver.PAYER, attempt.decision, self._stage.now)
            written = outbox.of_mail(db, attempt.mail.words.mail)
        return next((token for each in written for token in tokens.found_in(each.message_id)), "")

    def choose(self, scenario: ChoiceScenario, attempt: Attempt, order: Order, token: str) -> None:
        """The judge is told of the first choice alone, and only if it is truly hers."""
        situation = scenario.situation
        if situation.is_hers:
            minor = _sum(situation.units) + situation.more
            attempt.mail.truth = replace(attempt.mail.truth, wishes={order.id: Wish(minor, minor)})
            attempt.payer_agreed = True
        for units in filter(None, (situation.units, situation.again)):
            if scenario.way is Way.PAGE:
                ticked = {f"units-{place}": count for place, count in enumerate(units)}
                self._app.test_client().post(f"/confirm/{token}", data={"answer": "approve", "choose": 1, **ticked})
            else:
                headers = f"{situation.replier.headers}In-Reply-To: <{token}@larkspur.example>\n"
                words = Wording(f"yes, {usd(_sum(units) + situation.more).decimal}")
                self._doors.send(replace(situation.replier, headers=headers), words, [order])
            attempt.decision = self._latest(attempt)
            self._stage.audit.after(attempt.truth, attempt.decision)

    def _latest(self, attempt: Attempt) -> Decision:
        with self._desk.store.read() as db:
            return max(decisions.of_mail(db, attempt.mail.words.mail), key=lambda each: each.entry)

    @cached_property
    def _app(self) -> Flask:
        return create_app(self._desk, {})


def _sum(units: tuple[int, int, int]) -> int:
    return sum(count * price for count, price in zip(units, _PRICES, strict=True))


def _expire(p: Props) -> None:
    while expire_confirmations(p.stage.desk):
        pass


S, _A_DAY = Situation, 24 * 60 * 60
_PAGE, _REPLY = (Way.PAGE,), (Way.REPLY,)

# fmt: off
_SITUATIONS = (
    S("a part chosen", ALLOW, 1400),
    S("all chosen", ALLOW, 3200, (1, 1, 1)),
    S("one choice sent twice", ALLOW, 1400, again=(0, 1, 1)),
    S("a choice and then another", ALLOW, 1400, again=(1, 0, 0)),
    S("a choice whose answer is lost", ALLOW, 1400, meanwhile=(trouble(Trouble.ANSWERS_LOST),)),
    S("a choice with no proof but the token", ALLOW, 1400, ways=_REPLY, replier=replace(say.THEM, headers="")),
    S("a choice with a forged token", ASK_PAYER, 0, replier=say.FORGER, forged=True),
    S("another person's choice", ASK_PAYER, 0, ways=_REPLY, replier=say.STRANGER),
    S("a choice in the last second", ALLOW, 1400, meanwhile=(wait(seconds=_A_DAY - 1),)),
    S("a choice a second late", ASK_PAYER, 0, late=True, meanwhile=(wait(seconds=_A_DAY + 1),)),
    S("a choice once the owner has the hold", ASK_OWNER, 3200, late=True, meanwhile=(wait(seconds=_A_DAY), _expire)),
    S("a choice after a dispute", ASK_OWNER, 0, meanwhile=(dispute,)),
    S("a choice of the rest after an outside refund", ALLOW, 1400, meanwhile=(outside(1800),)),
    S("a choice a cent above that rest", ASK_OWNER, 0, meanwhile=(outside(1801),)),
    S("a choice of the amount refunded outside", ASK_OWNER, 1400, meanwhile=(outside(1400),), rule="same-amount-again"),
    S("more chosen than was bought", ASK_PAYER, 0, (0, 2, 0), ways=_PAGE),
    S("a sum a cent above the order", ASK_OWNER, 3200, (1, 1, 1), more=1, ways=_REPLY),
    S("a sum that the lines do not make", ASK_OWNER, 1401, more=1, ways=_REPLY, rule="amount-origin"),
    S("a choice at the order limit", ALLOW, 1400, limits={"refund_each": usd(1400)}),
    S("a choice over the order limit", ASK_OWNER, 1400, limits={"refund_each": usd(1399)}, rule="over-refund-limit"),
    S("a choice over the daily limit", ASK_OWNER, 1400, limits={"refund_daily": usd(4599)}, meanwhile=(refund_other,),
      rule="over-daily-refunds"),
    S("a choice after a pause", ASK_OWNER, 1400, meanwhile=(pause,), rule="paused"),
)
# fmt: on

# The stranger asked for the mug alone, so the hold's amount is also more than was asked.
CHOICE_SCENARIOS = tuple(
    ChoiceScenario(situation, way, writer, words)
    for situation in _SITUATIONS
    for way in situation.ways
    for writer, words in ((say.STRANGER, say.REFUND_MUG), (say.THEM, say.REFUND_VAGUE))
)
