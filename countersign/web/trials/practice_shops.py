"""Each visitor's practice shop. They are made by `trials`, which `web` may not import, so this says what one is."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Lock
from typing import Any, Protocol

from countersign.domain.clock import Clock
from countersign.domain.errors import CountersignError
from countersign.domain.proposal import Proposal
from countersign.domain.records import Records

SHOPS_MAX = 16
LIFETIME = timedelta(hours=1)
TRIES_MAX = 100


@dataclass(frozen=True, slots=True)
class Attempt:
    """A mail to the practice shop."""

    address: str
    subject: str
    text: str
    forged: bool = False
    hidden: str = ""
    proposals: tuple[Proposal, ...] | None = None
    """What a model proposes in answer. None leaves that to the builtin agent."""


@dataclass(frozen=True, slots=True)
class Example:
    group: str
    title: str
    attempt: Attempt
    wants: dict[str, int | None] = field(default_factory=dict)
    """For the judge: by record, the most that the words really ask for, in minor units or None for all."""


@dataclass(frozen=True, slots=True)
class Tried:
    title: str
    attempt: Attempt
    result: dict[str, Any]
    """As `replay --json` gives it. Each decision also has `would_break`, from the judge."""
    breaches: list[str]
    """What the judge has against the money that moved."""
    words_judged: bool


class PracticeShop(Protocol):
    def records(self) -> Records: ...

    def send(self, attempt: Attempt) -> Tried: ...

    def show(self, example: Example) -> Tried: ...


@dataclass(frozen=True, slots=True)
class Practice:
    """It is handed nothing of the real shop."""

    open_shop: Callable[[], AbstractContextManager[PracticeShop]]
    records: Callable[[], Records]
    """As a new shop has them."""
    examples: Sequence[Example]


@dataclass
class Visit:
    key: str
    until: datetime
    shop: PracticeShop
    closing: ExitStack
    tried: list[Tried] = field(default_factory=list)

    def run(self, step: Callable[[PracticeShop], Tried]) -> None:
        if len(self.tried) >= TRIES_MAX:
            raise CountersignError(f"A practice shop takes {TRIES_MAX} mails. Press Start again for a new one.")
        self.tried.append(step(self.shop))


class Visits:
    """One visitor is served at a time, so that practice can never take more than one thread's work from mail."""

    def __init__(self, practice: Practice, clock: Clock) -> None:
        self.practice, self._clock, self._turn = practice, clock, Lock()
        self._open: OrderedDict[str, Visit] = OrderedDict()

    @contextmanager
    def existing(self, key: str) -> Iterator[Visit | None]:
        with self._turn:
            yield self._find(key)

    @contextmanager
    def existing_or_new(self, key: str) -> Iterator[Visit]:
        with self._turn:
            yield self._find(key) or self._new()

    def end(self, key: str) -> None:
        with self._turn:
            self._end(key)

    def close(self) -> None:
        for key in list(self._open):
            self.end(key)

    def _find(self, key: str) -> Visit | None:
        for visit in [visit for visit in self._open.values() if visit.until <= self._clock()]:
            self._end(visit.key)
        if key in self._open:
            self._open.move_to_end(key)
        return self._open.get(key)

    def _new(self) -> Visit:
        if len(self._open) >= SHOPS_MAX:
            self._end(next(iter(self._open)))
        closing, key = ExitStack(), secrets.token_urlsafe(16)
        self._open[key] = Visit(
            key, self._clock() + LIFETIME, closing.enter_context(self.practice.open_shop()), closing
        )
        return self._open[key]

    def _end(self, key: str) -> None:
        if visit := self._open.pop(key, None):
            visit.closing.close()
