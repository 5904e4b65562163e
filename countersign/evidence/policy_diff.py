"""Recorded decisions, judged again under other Limits."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, bindparam, select

from countersign.domain.facts import of_limits
from countersign.domain.proposal import Action
from countersign.domain.shop import Limits
from countersign.domain.verdict import Ruling, Verdict
from countersign.evidence.judgings import Judging, Judgings
from countersign.shop import policy, transfers
from countersign.store.tables.ledger import entries

# Few enough for a page that waits on the answer.
RECENT = 2000
# In the other modes everything is held whatever the limits are, which is just when she is choosing them.
_AUTOMATIC = {"automatic": True, "paused": False}

_NEWEST = (
    select(entries.c.text).where(entries.c.kind == "decision").order_by(entries.c.seq.desc()).limit(bindparam("most"))
)
_ANSWERS = select(entries.c.text).where(entries.c.kind == "approval", entries.c.seq > bindparam("since"))


@dataclass(frozen=True, slots=True)
class Change:
    judging: Judging
    """Has the `decision` id, `at`, `action`, `record` and `amount`."""
    before: Verdict
    after: Verdict

    @property
    def reasons(self) -> list[str]:
        """The sentences of the Rules that would start or stop firing."""
        differing = set(self.before.rules) ^ set(self.after.rules)
        return self.judging.rulebook.explain([n for n in self.before.rules + self.after.rules if n in differing])


@dataclass(frozen=True, slots=True)
class Diff:
    replayed: int
    changes: tuple[Change, ...]
    """Newest first."""
    whole_history: bool

    @property
    def newly_allowed(self) -> list[Change]:
        return [change for change in self.changes if change.after.ruling is Ruling.ALLOW]

    @property
    def newly_held(self) -> list[Change]:
        return [change for change in self.changes if change.after.ruling is not Ruling.ALLOW]


def compare(db: Connection, limits: Limits, most: int = RECENT) -> Diff:
    """Which of the last `most` judgings would have fallen otherwise, had the shop been automatic under these limits.

    Money that would newly have moved counts against the rest of its day. What would newly be held still counts,
    as though she had approved it.
    """
    shop, reader, proposed = policy.load(db), Judgings(db), _AUTOMATIC | of_limits(limits)
    recorded = [json.loads(text) for text in db.scalars(_NEWEST, {"most": most + 1})]
    moved = {content["decision"] for content in recorded if content["body"]["verdict"] == Ruling.ALLOW}
    # Of each decision, the last judging before the owner had a say: limits decide whether she is needed.
    unaided = {each["decision"]: each for each in reversed(recorded[:most]) if not each["body"]["lifted"]}
    for answer in map(json.loads, db.scalars(_ANSWERS, {"since": recorded[-1]["seq"]}) if recorded else ()):
        if (answer["body"]["by"], answer["body"]["said"]) == ("payer", "another amount"):
            unaided.pop(answer["decision"], None)  # Her choice stands for the request.
    more_moved: Counter[tuple[date, str]] = Counter()
    changes = []
    for judging in map(reader.read, unaided.values()):
        day = (shop.day(judging.at), transfers.counts_as(Action(judging.action)))
        moved_today = (judging.facts or {}).get("moved_today", 0) + more_moved[day]
        before, after = judging.verdict(_AUTOMATIC), judging.verdict(proposed | {"moved_today": moved_today})
        if after.ruling is not before.ruling:
            changes.append(Change(judging, before, after))
            if after.ruling is Ruling.ALLOW and judging.decision not in moved:
                more_moved[day] += judging.amount.minor
    return Diff(len(unaided), tuple(reversed(changes)), len(recorded) <= most)
