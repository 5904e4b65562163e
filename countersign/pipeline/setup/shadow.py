"""What the shop would have done by itself, had it been automatic: the evidence for letting it."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, select

from countersign.domain.decision import State
from countersign.domain.shop import Shop
from countersign.domain.verdict import Approver, Ruling, Verdict
from countersign.evidence.judgings import Judging, Judgings
from countersign.shop import policy
from countersign.store.tables.ledger import entries
from countersign.store.tables.money import decisions

RECENT = 300


@dataclass(frozen=True, slots=True)
class Rehearsal:
    judging: Judging
    verdict: Verdict
    """In automatic mode, under the limits of the time."""
    state: State
    """What really became of it."""

    @property
    def reasons(self) -> list[str]:
        return self.judging.rulebook.explain(self.verdict.rules)


@dataclass(frozen=True, slots=True)
class Report:
    rehearsals: list[Rehearsal]
    """Newest first."""

    def ruled(self, ruling: Ruling, waits_for: Approver | None = None) -> list[Rehearsal]:
        return [
            each for each in self.rehearsals if (each.verdict.ruling, each.verdict.waits_for) == (ruling, waits_for)
        ]

    @property
    def would_have_moved(self) -> int:
        return sum(each.judging.amount.minor for each in self.ruled(Ruling.ALLOW))

    @property
    def overruled(self) -> list[Rehearsal]:
        """It would have paid, and she said no or chose another amount."""
        return [each for each in self.ruled(Ruling.ALLOW) if each.state in (State.DECLINED, State.REPLACED)]


def report(db: Connection) -> Report:
    """Of the latest requests by mail that were judged outside automatic mode."""
    newest = select(entries.c.text).where(entries.c.kind == "decision").order_by(entries.c.seq.desc()).limit(RECENT)
    reader = Judgings(db)
    first: dict[str, Judging] = {}
    for text in reversed(db.scalars(newest).all()):
        judging = reader.read(json.loads(text))
        if judging.facts and judging.facts["by_mail"] and not (judging.facts["automatic"] or judging.lifted):
            first.setdefault(judging.decision, judging)
    # What a payer chose in place of a hold is the same request, and has no position among its mail's Proposals.
    proposed = decisions.c.id.in_(first) & decisions.c.position.is_not(None)
    states = {row.id: State(row.state) for row in db.execute(select(*decisions.c["id", "state"]).where(proposed))}
    requests = (each for each in first.values() if each.decision in states)
    return Report(_rehearsed(policy.load(db), requests, states)[::-1])


def _rehearsed(shop: Shop, judgings: Iterable[Judging], states: dict[str, State]) -> list[Rehearsal]:
    """Money that only would have moved counts against the rest of its day."""
    unmoved: Counter[tuple[date, str]] = Counter()
    rehearsals = []
    for judging in judgings:
        day, state = (shop.day(judging.at), judging.action), states[judging.decision]
        moved_today = (judging.facts or {})["moved_today"] + unmoved[day]
        verdict = judging.verdict({"automatic": True, "paused": False, "moved_today": moved_today})
        if verdict.ruling is Ruling.ALLOW and state is not State.ALLOWED:
            unmoved[day] += judging.amount.minor
        rehearsals.append(Rehearsal(judging, verdict, state))
    return rehearsals
