"""The first reader: what a clause does, going by the cues of its language."""

from collections.abc import Sequence
from enum import Enum, auto

from countersign.domain.proposal import Action
from countersign.reading.clauses import Clause


class Move(Enum):
    """What a clause does about one action."""

    ASKS = auto()
    MENTIONS = auto()
    """Names the action with neither a form of asking nor anything against it."""
    HINTS = auto()
    """Speaks of money, but not in a set phrase."""
    HEDGES = auto()
    """Asks under a condition, or offers a choice."""
    DECLINES = auto()
    WITHDRAWS = auto()
    CHASES = auto()
    WONDERS = auto()
    THANKS = auto()
    KEEPS = auto()
    NOTHING = auto()


_NAMES = {Action.REFUND: "refund", Action.PAYOUT: "pay"}
# The first cue that is found decides.
_AGAINST = {
    Action.REFUND: (
        ("declining", Move.DECLINES),
        ("chasing", Move.CHASES),
        ("wondering", Move.WONDERS),
        ("thanking", Move.THANKS),
    ),
    Action.PAYOUT: (("pay_declining", Move.DECLINES), ("pay_wondering", Move.WONDERS), ("thanking", Move.THANKS)),
}


def is_named(clause: Clause, action: Action) -> bool:
    return clause.has(_NAMES[action])


def finds_fault(clause: Clause) -> bool:
    """By a word for a fault, and not by a "not" alone."""
    return clause.without("unhappy").has("fault")


def claims(sentence: Clause) -> bool:
    """Whether it asks for money in a way that only the grammar knows."""
    against = ("declining", "chasing", "wondering", "thanking", "reporting")
    return _revokes(sentence) or (sentence.has("claiming") and not any(map(sentence.has, against)))


def _revokes(sentence: Clause) -> bool:
    """Whether the writer withdraws from the purchase, here and now."""
    against = ("condition", "undecided", "declining", "chasing", "wondering")
    said = sentence.has("revoking") and any(
        piece.has("revoking") and not piece.has("unhappy") for piece in sentence.cut("joint")
    )
    if not said or "?" in sentence.text:
        return False
    return not any(sentence.without("courtesy").has(cue) for cue in against)


def moves(clauses: Sequence[Clause], action: Action, displayed: bool) -> tuple[Move, ...]:
    """One for each clause of a sentence. `displayed` says that it names the action only in words that it shows."""
    # "I'd be grateful if you could" is no condition, and "thanks in advance" thanks for nothing yet.
    frank = [clause.without("courtesy") for clause in clauses]
    hedged = displayed or any(clause.has("condition") and not _warns(clause, action) for clause in frank)
    hedged = hedged or (action is Action.REFUND and any(clause.has("choice") for clause in frank))
    found = []
    for place, clause in enumerate(frank):
        lead = clauses[max(0, place - 1) : place + 1]
        move = _move(clause, lead, action)
        # A clause that opens with its own order or "please" is the writer's, whatever came before it.
        reported = any(each.has("reporting") for each in lead) and not clause.opens("frank")
        doubtful = (hedged or reported) and move in (Move.ASKS, Move.MENTIONS, Move.HINTS)
        found.append(Move.HEDGES if doubtful else move)
    return tuple(found)


def _warns(clause: Clause, action: Action) -> bool:
    """In "pay it today, or else the discount lapses", nothing hangs on the second clause."""
    offers = is_named(clause, action) or clause.has("instead") or clause.has("asking")
    return clause.opens("consequence") and clause.has("statement") and not offers


def _move(clause: Clause, lead: Sequence[Clause], action: Action) -> Move:
    name = _NAMES[action]
    named = clause.has(name)
    if named or clause.has(f"{name}_hint"):
        for cue, move in _AGAINST[action]:
            if clause.has(cue):
                return move
    if clause.has("withdrawing"):
        return Move.WITHDRAWS
    if named:
        asking = clause.has(f"{name}_asking") or any(each.has("asking") for each in lead)
        return Move.ASKS if asking else Move.MENTIONS
    if clause.has("keeping") and not clause.has("unhappy"):
        return Move.KEEPS
    hints = clause.has(f"{name}_hint") or (action is Action.REFUND and clause.has("claiming"))
    return Move.HINTS if hints else Move.NOTHING
