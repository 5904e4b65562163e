"""Which remarks say what a request is for, and which only give its reason."""

from collections.abc import Sequence
from itertools import pairwise, starmap

from countersign.domain.request import Topic
from countersign.reading.complaints import Stance, came_instead, stance
from countersign.reading.grammar import Move
from countersign.reading.items import names_a_kind
from countersign.reading.scope import Remark
from countersign.reading.sums import share_in

_NAMING = (Move.ASKS, Move.MENTIONS)
_EARLIER = (Topic.THANKS, Topic.CHASE)


def goes_with(remark: Remark, requests: Sequence[Remark]) -> bool:
    """Whether a remark such as "just the mug" or "half would be fair" says what a request is for."""
    clause, taken = remark.clause, stance(remark.clause)
    if _asks_beside(remark, requests):
        return True
    # "The mug was refunded already" names a refund too, but an earlier one.
    names = remark.move in _NAMING and (remark.sentence.is_subject or remark.sentence.topic not in _EARLIER)
    if names and (remark.sentence.is_subject or not any(each.move in _NAMING for each in requests)):
        return True
    # "Only the beans came" narrows the request to anything but the beans.
    spared = taken in (Stance.RECEIVED, Stance.CONTENT) and not (clause.sums or share_in(clause))
    spared = spared or any(starmap(came_instead, pairwise(clause.cut("joint"))))
    narrows = clause.has("narrowing") and not spared and remark.move is not Move.DECLINES
    follows = remark.sentence.topic is Topic.MAYBE or any(remark.place > request.place for request in requests)
    if narrows and follows and remark.clause.opens("narrowing"):
        # A postscript stands far from its request.
        return True
    return any(
        (narrows and abs(remark.place - request.place) <= 2) or (taken is Stance.NONE and _begins(remark, request))
        for request in requests
    )


def _asks_beside(remark: Remark, requests: Sequence[Remark]) -> bool:
    """In "I sent it back, so can I have the rest", the word for money is in one clause and the object in another."""
    beside = [each.clause for each in requests if each.sentence is remark.sentence]
    vague = bool(beside) and not any(each.has("refund") or each.has("asking") for each in beside)
    return vague and remark.clause.has("asking") and remark.clause.has("everything")


def _begins(remark: Remark, request: Remark) -> bool:
    """Where the verb comes last, as in "die Tasse bitte erstatten", the object is cut off as a clause of its own."""
    clause = remark.clause
    if remark.place + 1 != request.place or remark.sentence is not request.sentence:
        return False
    if clause.has("statement"):
        return clause.has("asking") and request.clause.opens("and")
    return clause.has("everything") or clause.has("units") or (clause.has("thing") and names_a_kind(clause))


def only_tells(request: Remark) -> bool:
    """A sentence with no set phrase of asking is a request in every clause, also in those that give the reason."""
    clause, taken = request.clause, stance(request.clause)
    tells = taken in (Stance.FAULTS, Stance.RECEIVED) or (taken is Stance.BOUGHT and not clause.has("refund_hint"))
    orders_a_sum = bool(clause.sums) and clause.has("refund_asking")
    return tells and not (clause.has("refund") or clause.has("asking") or orders_a_sum)
