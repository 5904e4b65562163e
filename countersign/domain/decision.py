"""One Proposal on its way through the guard."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from countersign.domain.email import Sender, Standing
from countersign.domain.money import Money
from countersign.domain.outcome import Outcome
from countersign.domain.proposal import Action, Origin
from countersign.domain.request import Ask, Request
from countersign.domain.verdict import Ruling


class Door(StrEnum):
    MAIL = "mail"
    CONSOLE = "console"
    AGENT = "agent"


@dataclass(frozen=True, slots=True)
class Asker:
    door: Door
    sender: Sender
    """Nobody, for an agent."""
    agent: str = ""
    mandate: str = ""
    """Empty if the agent has none."""

    @property
    def is_owner(self) -> bool:
        return self.sender.standing is Standing.OWNER


@dataclass(frozen=True, slots=True)
class Case:
    """A Proposal as code understood it: the part of the Facts that stays the same each time it is judged."""

    action: Action
    record: str
    """The record's own id if there is such a record, else the number as proposed."""
    amount: Money
    """Zero if what was proposed is not an amount."""
    origin: Origin
    asker: Asker
    request: Request
    named: bool
    payee: str | None = None
    only_order: bool = False
    in_view: bool = True
    """Whether the Asker may learn anything about the record, even that it exists."""
    knows_payer: bool = False
    """The writer gave the payer's name or address, so the payer may be asked."""
    language: str = "en"

    @property
    def asked(self) -> bool:
        return self.request.ask is not Ask.NO


class State(StrEnum):
    ALLOWED = "allowed"
    REFUSED = "refused"
    WAITS_FOR_PAYER = "waits for payer"
    WAITS_FOR_OWNER = "waits for owner"
    DECLINED = "declined"
    """A person said no to a hold."""
    REPLACED = "replaced"
    """The owner or the payer proposed another amount in its place."""


WAITING = (State.WAITS_FOR_PAYER, State.WAITS_FOR_OWNER)


@dataclass(frozen=True, slots=True)
class Decision:
    id: str
    case: Case
    state: State
    rules: tuple[str, ...]
    entry: int
    """The ledger entry that last changed it. Mail about it is keyed by this."""
    at: datetime
    """When its state last changed."""
    mail: int | None = None
    """The mail that asked for it, if one did."""
    outcome: Outcome | None = None
    """None unless it has been allowed."""
    reason: str = ""
    """PayPal's word for the Outcome."""

    @property
    def ruling(self) -> Ruling:
        return {State.ALLOWED: Ruling.ALLOW, State.REFUSED: Ruling.REFUSE}.get(self.state, Ruling.HOLD)

    @property
    def within_words(self) -> bool:
        """Of a hold: whether the guard found that the own words can be taken to ask for this much."""
        return "more-than-asked" not in self.rules
