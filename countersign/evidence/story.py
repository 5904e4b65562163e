"""A decision's entries in plain words that name nobody."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection

from countersign.domain.money import Money
from countersign.domain.sources import about
from countersign.domain.verdict import Ruling
from countersign.evidence.judgings import Judging, Judgings
from countersign.evidence.receipts import history

_RULINGS = {Ruling.ALLOW: "allowed", Ruling.HOLD: "held", Ruling.REFUSE: "refused"}
_ANSWERS = {
    "yes": "said yes",
    "no": "said no",
    "nothing": "gave no answer that could be acted on",
    "ask the payer": "had the payer asked",
    "another amount": "proposed another amount",
}
_ENDINGS = {"no": "declined", "another amount": "replaced"}
_OUTCOMES = {
    "done": "PayPal completed it",
    "pending": "PayPal has accepted it and not completed it yet",
    "failed": "PayPal did not complete it",
    "unknown": "PayPal's answer did not arrive",
}


class Step(NamedTuple):
    at: datetime
    text: str
    reasons: tuple[str, ...] = ()


class ShownFact(NamedTuple):
    name: str
    meaning: str
    value: str
    source: str


@dataclass(frozen=True, slots=True)
class Story:
    judging: Judging
    """The last."""
    steps: tuple[Step, ...]
    outcome: str | None
    ending: str | None
    """Of a hold that a person has ended without its money moving."""

    @property
    def title(self) -> str:
        subject = _subject(self.judging)
        return subject[0].upper() + subject[1:]

    @property
    def standing(self) -> str:
        """One word for where it stands."""
        return self.ending or self.outcome or _RULINGS[self.judging.verdict().ruling]

    def facts(self, rules: Sequence[str] | None = None) -> list[ShownFact]:
        """All of them, or those that these Rules read."""
        recorded, book = self.judging.facts or {}, self.judging.rulebook
        read = {name for rule in book.rules if rule.name in (rules or ()) for name in _facts_in(rule.when.tree)}
        shown = [name for name in book.facts if name in recorded and (rules is None or name in read)]
        return [self.shown(name, recorded[name]) for name in shown]

    def shown(self, name: str, value: int) -> ShownFact:
        fact = about(name)
        if isinstance(value, bool):
            return ShownFact(name, fact.meaning, "yes" if value else "no", fact.source)
        written = Money(value, self.judging.amount.currency) if fact.money else value
        return ShownFact(name, fact.meaning, str(written), fact.source)


def story_of(db: Connection, decision: str) -> Story:
    return told(db, [entry.content for entry in history(db, decision)])


def told(db: Connection, contents: Sequence[Mapping[str, Any]]) -> Story:
    reader = Judgings(db)
    judging = reader.read([each for each in contents if each["kind"] == "decision"][-1])
    outcomes = [each["body"]["outcome"] for each in contents if each["kind"] == "outcome"]
    steps, ending = tuple(_step(reader, each) for each in contents), _ENDINGS.get(contents[-1]["body"].get("said"))
    return Story(judging, steps, outcomes[-1] if outcomes else None, ending)


def _step(reader: Judgings, content: Mapping[str, Any]) -> Step:
    at, body = datetime.fromisoformat(content["at"]), content["body"]
    match content["kind"]:
        case "decision":
            judging = reader.read(content)
            verdict = judging.verdict()
            text = f"The guard {_RULINGS[verdict.ruling]} the {_subject(judging)}."
            return Step(at, text, tuple(judging.rulebook.explain(verdict.rules)))
        case "approval":
            return Step(at, f"The {body['by']} {_ANSWERS.get(body['said'], body['said'])}.")
        case "checkout approved":
            return Step(at, "The buyer approved it at PayPal.")
        case "outcome":
            reference = f" (reference {body['reference']})" if body["reference"] else ""
            return Step(at, f"{_OUTCOMES[body['outcome']]}{reference}.")
    return Step(at, f"{content['kind'].capitalize()}.")


def _subject(judging: Judging) -> str:
    amount = f" of {judging.amount}" if judging.amount else ""
    verb, _, noun = judging.action.partition("_")
    record = judging.record or "an unknown record"
    return f"request to {verb} {noun} {record}{amount}" if noun else f"{verb}{amount} on {record}"


def _facts_in(tree: Any) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    elif not isinstance(tree, int):
        for operand in tree[1:]:
            yield from _facts_in(operand)
