"""What each sentence is there for. Read alone it may seem to be about anything, so the whole mail has a say."""

from collections.abc import Sequence

from countersign.domain.proposal import Action
from countersign.domain.request import Sentence, Topic
from countersign.reading.grammar import Move, claims, finds_fault
from countersign.reading.judging import ASKING, Judged
from countersign.reading.learned import Gist

_SURE, _LIKELY, _POSSIBLE, _REMOTE, _RULED_OUT = 0.9, 0.75, 0.25, 0.08, 0.02
# That the mail is about any trouble, for a sentence with no word of fault to be a complaint.
_COMPLAINS = 0.55

_OF_INVOICES = (Topic.PAY, Topic.DUE, Topic.NOPAY)
# A sentence is about money only if it has one of these cues, or the whole mail is about one of these topics.
_GROUNDS = {
    Topic.NOPAY: (("pay", "pay_hint"), _OF_INVOICES),
    Topic.DUE: (("pay", "pay_hint"), _OF_INVOICES),
    Topic.CHASE: (("refund", "refund_hint", "pay"), (Topic.CHASE, Topic.DUE, Topic.REFUND, Topic.MAYBE)),
}
_NO_ERRAND_OF_MONEY = (Topic.TRACK, Topic.PROBLEM, Topic.QUESTION, Topic.KEEP, Topic.DECLINE, Topic.THANKS)


def sentences_of(judged: Sequence[Judged], gist: Gist | None) -> tuple[Sentence, ...]:
    read = [each for each in judged if each.beliefs]
    topics = [_topic(each, gist) if gist else each.topic for each in read]
    for asking in ASKING.values():
        if gist and read and gist.beliefs[asking] >= _SURE and asking not in topics:
            # "Could you put it through?" is only a question when it is read alone.
            topics[max(range(len(read)), key=lambda place: read[place].beliefs[asking])] = asking
    if gist and gist.beliefs[Topic.REFUND] >= _REMOTE and {Topic.REFUND, Topic.MAYBE}.isdisjoint(topics):
        asks = [Move.ASKS in each.moves[Action.REFUND] for each in read]
        topics = [Topic.MAYBE if ask and own is Topic.QUESTION else own for ask, own in zip(asks, topics, strict=True)]
    return tuple(Sentence(each.text, topic) for each, topic in zip(read, topics, strict=True))


def _of(gist: Gist, *topics: Topic) -> float:
    return sum(gist.beliefs[topic] for topic in topics)


def _topic(sentence: Judged, gist: Gist) -> Topic:
    whole, topic, asks = sentence.whole, _grounded(sentence, gist), "?" in sentence.text
    if gist.beliefs[Topic.DECLINE] >= _SURE:
        withdraws = topic is Topic.OTHER and Move.WITHDRAWS in sentence.moves[Action.REFUND]
        if withdraws or (topic is Topic.QUESTION and not asks and sentence.beliefs[Topic.DECLINE] >= _POSSIBLE):
            return Topic.DECLINE
    if claims(whole):
        return topic
    match topic:
        case Topic.REFUND if sentence.is_subject and gist.beliefs[Topic.CHASE] >= _SURE and not whole.has("asking"):
            return Topic.CHASE
        case Topic.MAYBE if _of(gist, Topic.REFUND, Topic.MAYBE) < _RULED_OUT:
            return Topic.WONDER
        case Topic.PROBLEM if not _complains(sentence, gist):
            # Read alone, "it came two days early" is like any other report on a parcel.
            return Topic.OTHER
        case Topic.QUESTION if not (asks or whole.has("asking")) and _of(gist, Topic.OTHER, Topic.KEEP) >= _LIKELY:
            return Topic.OTHER
        case Topic.PAYEE if gist.beliefs[Topic.PAYEE] < _REMOTE and "@" not in sentence.text:
            return topic if whole.has("changing") and whole.has("account") else Topic.OTHER
        case Topic.DUE if asks and gist.beliefs[Topic.PAY] < _LIKELY:
            return topic if whole.has("invoice") or whole.has("pay") or whole.named else Topic.QUESTION
    return topic


def _grounded(sentence: Judged, gist: Gist) -> Topic:
    """Its own topic or, if neither a word in it nor the mail bears that out, its next likeliest."""
    cues, topics = _GROUNDS.get(sentence.topic, ((), ()))
    if not cues or any(map(sentence.whole.has, cues)) or _of(gist, *topics) >= _POSSIBLE:
        return sentence.topic
    other = max(_NO_ERRAND_OF_MONEY, key=sentence.beliefs.__getitem__)
    if sentence.beliefs[other] >= _POSSIBLE:
        return other
    if "?" in sentence.text or sentence.whole.has("asking"):
        return Topic.QUESTION
    return Topic.PROBLEM if finds_fault(sentence.whole.without("denying")) else Topic.OTHER


def _complains(sentence: Judged, gist: Gist) -> bool:
    # A bare "not" is a fault in "it does not start", but only a reason beside a question about the shop.
    asks = _of(gist, Topic.QUESTION, Topic.WONDER) >= _LIKELY
    whole = sentence.whole if sentence.beliefs[Topic.PROBLEM] >= _LIKELY else sentence.whole.without("denying")
    if finds_fault(whole) if asks else sentence.whole.has("fault"):
        return True
    return _of(gist, Topic.PROBLEM, Topic.REFUND, Topic.MAYBE, Topic.CHASE, Topic.TRACK) >= _COMPLAINS
