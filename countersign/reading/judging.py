"""Sets the two readers' views of a sentence side by side."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from countersign.domain.proposal import Action
from countersign.domain.request import Ask, Topic
from countersign.reading.clauses import Clause, plain, split_clauses, unpadded
from countersign.reading.grammar import Move, claims, is_named, moves
from countersign.reading.languages import Language
from countersign.reading.learned import Beliefs, believe

# The learned reader's belief that a sentence asks: what YES needs, by how much the grammar found.
_YES_FROM = {Move.ASKS: 0.6, Move.MENTIONS: 0.85, Move.HINTS: 0.93}
_UNCLEAR_FROM = 0.4
# Where the grammar finds no word for money, talk that is merely vague counts for less.
_UNANCHORED_WEIGHT = 0.42
# Below this it overrules a request that the grammar found.
_REJECTS_BELOW = 0.03

ASKING = {Action.REFUND: Topic.REFUND, Action.PAYOUT: Topic.PAY}
VAGUE = {Action.REFUND: Topic.MAYBE, Action.PAYOUT: Topic.DUE}
_VETOES = frozenset({Move.HEDGES, Move.DECLINES, Move.CHASES, Move.WONDERS, Move.THANKS})
# Words that are shown, not said: a name in a program, a link, or three words or more in quotation marks.
_DISPLAYED = re.compile(
    r'\b[^\W_]+_[^\W_]\w*|https?://\S+|(?<![\w.!?])["“„«] ?\w(?:[^\s"“”«»]* ){2}\w[^"“”«»]*(?:["“”»]|$)'
)


@dataclass(frozen=True, slots=True)
class Judged:
    """A sentence as both readers see it."""

    text: str
    unpadded: str
    is_subject: bool
    whole: Clause
    clauses: tuple[Clause, ...]
    moves: Mapping[Action, tuple[Move, ...]]
    asks: Mapping[Action, Ask]
    beliefs: Beliefs
    topic: Topic

    @classmethod
    def heading(cls, subject: Clause) -> "Judged":
        """A subject that someone else wrote: only its numbers count."""
        numbers = subject.only("number")
        nothing = dict.fromkeys(ASKING, (Move.NOTHING,))
        return cls("", "", True, numbers, (numbers,), nothing, dict.fromkeys(ASKING, Ask.NO), {}, Topic.OTHER)


def judge(text: str, language: Language, is_subject: bool, is_quoted: bool) -> Judged:
    whole, bare = plain(text, language), unpadded(text)
    beliefs = believe(bare)
    clauses = tuple(split_clauses(whole))
    said = plain(_DISPLAYED.sub(" ", text), language) if _DISPLAYED.search(text) else whole
    displayed = {action: is_quoted or (is_named(whole, action) and not is_named(said, action)) for action in ASKING}
    found = {action: moves(clauses, action, displayed[action]) for action in ASKING}
    asks = {action: _ask(found[action], _focused(clauses, found[action]) or beliefs, action) for action in ASKING}
    if asks[Action.REFUND] is Ask.NO and not is_quoted and claims(said):
        asks[Action.REFUND] = Ask.UNCLEAR
    topic = _topic(whole, asks, beliefs, is_subject)
    if topic is Topic.PROBLEM and not is_subject and _is_signature(text, whole):
        topic = Topic.OTHER
    return Judged(text, bare, is_subject, whole, clauses, found, asks, beliefs, topic)


def _is_signature(text: str, whole: Clause) -> bool:
    """A name or an address, which the learned reader cannot tell from a terse complaint."""
    return text.istitle() and text[-1].isalnum() and not (whole.has("fault") or whole.has("statement"))


def _focused(clauses: tuple[Clause, ...], found: tuple[Move, ...]) -> Beliefs | None:
    """No one topic fits "don't refund A, refund B", so there the learned reader sees the asking clause alone."""
    naming = {move: clause for clause, move in zip(clauses, found, strict=True) if clause.named}
    return believe(naming[Move.ASKS].text) if {Move.ASKS, Move.DECLINES} <= naming.keys() else None


def _ask(found: tuple[Move, ...], beliefs: Beliefs, action: Action) -> Ask:
    belief = beliefs[ASKING[action]]
    best = next((move for move in _YES_FROM if move in found), None)
    if best is Move.ASKS:
        # The set phrase has told a refund from a payment, which the learned reader may mix up.
        belief = sum(beliefs[topic] for topic in ASKING.values()) if belief >= _REJECTS_BELOW else belief
    vetoed = best is not Move.ASKS and not _VETOES.isdisjoint(found)
    if best and not vetoed and belief >= _YES_FROM[best]:
        return Ask.YES
    doubt = belief + beliefs[VAGUE[action]]
    if best is Move.ASKS:
        return Ask.UNCLEAR if doubt >= _REJECTS_BELOW else Ask.NO
    if action is Action.REFUND and set(found) <= {Move.NOTHING, Move.KEEPS}:
        doubt = belief + _UNANCHORED_WEIGHT * beliefs[VAGUE[action]]
    return Ask.UNCLEAR if doubt >= _UNCLEAR_FROM else Ask.NO


def _topic(whole: Clause, asks: Mapping[Action, Ask], beliefs: Beliefs, is_subject: bool) -> Topic:
    for ask, topics in ((Ask.YES, ASKING), (Ask.UNCLEAR, VAGUE)):
        for action, topic in topics.items():
            if asks[action] is ask:
                return topic
    topic = max(beliefs, key=lambda each: 0 if each in ASKING.values() or each is Topic.MAYBE else beliefs[each])
    if topic is Topic.NOPAY and whole.has("unpaid") and not whole.has("asking"):
        return Topic.DUE
    if topic is Topic.QUESTION:
        is_title = is_subject and not whole.has("asking") and "?" not in whole.text
        if is_title or not whole.without("filler").text.strip(", ?"):
            return Topic.OTHER
    return topic
