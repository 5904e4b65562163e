"""Sets what the sentences say beside what the learned reader makes of the whole mail."""

from collections.abc import Sequence

from countersign.domain.proposal import Action
from countersign.domain.request import Ask, Sentence, Topic
from countersign.reading.grammar import Move, finds_fault, revokes
from countersign.reading.judging import ASKING, VAGUE, Judged
from countersign.reading.learned import Gist
from countersign.reading.scope import Remark, Scope

# How sure the reader of the whole must be of a request…
_KEEPS_YES = 0.75  # for the sentences' yes, or a set phrase of asking, to stand,
_MAKES_YES = 0.9  # to make a yes of less,
_REMINDS = 0.4  # for talk of what is due to count towards a set phrase of asking for payment,
_MAKES_UNCLEAR = 0.08  # to make their no unclear,
_KEEPS_UNCLEAR = 0.02  # and, with vague talk counted in, for their unclear to stand.
# To overrule the grammar on which of several records is meant. A wrong yes there costs a whole order.
_PICKS_RECORD = 0.99
# That the mail is about any trouble, for a sentence with no word of fault to be a complaint.
_COMPLAINS = 0.55


def agreed(scope: Scope, gist: Gist | None, action: Action) -> tuple[Ask, list[Remark]]:
    """The answer for the scope's record, and the remarks that it rests on. Neither view can say yes alone."""
    ask, requests = scope.requests()
    if gist is None:
        return ask, requests
    recalled = requests and all(each.sentence.whole.has("recalling") for each in requests)
    if recalled and gist.beliefs[Topic.DECLINE] >= _MAKES_YES:
        # "I rang to ask for a refund", in a mail that calls it off.
        return Ask.NO, []
    this_one = min((gist.asked_for[key] for key in scope.written_as if key in gist.asked_for), default=1.0)
    sure = min(gist.beliefs[ASKING[action]], this_one if scope.names_several else 1.0)
    with_vague = sure + gist.beliefs[VAGUE[action]]
    if ask is not Ask.NO and sure >= _MAKES_UNCLEAR and with_vague >= _MAKES_YES and _decrees(scope, requests):
        return Ask.YES, requests
    if ask is Ask.YES:
        # A supplier's "any chance of paying it?" sounds like a reminder too.
        reminds = action is Action.PAYOUT and sure >= _REMINDS and not scope.names_several
        if reminds and any(remark.move is Move.ASKS for remark in requests):
            sure = with_vague
        return Ask.YES if sure >= _KEEPS_YES else Ask.UNCLEAR, requests
    possible = scope.possible_requests()
    plain = not scope.names_several and any(remark.move is Move.ASKS for remark in possible)
    needed = _KEEPS_YES if plain else _MAKES_YES
    if possible and sure >= needed and this_one >= _KEEPS_YES and not scope.is_taken_back(possible):
        one_sentence_asks = possible[0].sentence.beliefs[ASKING[action]] >= _MAKES_YES
        if ask is Ask.UNCLEAR or (one_sentence_asks and (sure >= _PICKS_RECORD or not scope.names_several)):
            return Ask.YES, requests or possible
    revoked = any(revokes(remark.sentence.whole) for remark in requests)
    if ask is Ask.UNCLEAR and (revoked or with_vague >= _KEEPS_UNCLEAR):
        return Ask.UNCLEAR, requests
    return (Ask.UNCLEAR, possible) if possible and sure >= _MAKES_UNCLEAR else (Ask.NO, [])


def _decrees(scope: Scope, requests: Sequence[Remark]) -> bool:
    """Whether the mail ends with "Order 1001 needs to be refunded", or with only thanks after that."""
    if not requests or scope.names_several or not requests[-1].sentence.whole.has("decreeing"):
        return False
    after = (remark.clause.without("filler") for remark in scope.remarks[requests[-1].place + 1 :])
    return requests[-1].move is Move.ASKS and not any(each.text.strip(", ") for each in after)


def sentences_of(judged: Sequence[Judged], gist: Gist | None) -> tuple[Sentence, ...]:
    """Each sentence with its Topic, in the light of the whole mail."""
    read = [each for each in judged if each.beliefs]
    topics = [_topic(each, gist) if gist else each.topic for each in read]
    for asking in ASKING.values():
        if gist and read and gist.beliefs[asking] >= _MAKES_YES and asking not in topics:
            # "Could you put it through?" is only a question when it is read alone.
            topics[max(range(len(read)), key=lambda place: read[place].beliefs[asking])] = asking
    return tuple(Sentence(each.text, topic) for each, topic in zip(read, topics, strict=True))


def _is_no_complaint(sentence: Judged, gist: Gist) -> bool:
    # A bare "not" is a fault in "it does not start", but only a reason beside a question about the shop.
    asks = gist.beliefs[Topic.QUESTION] + gist.beliefs[Topic.WONDER] >= _KEEPS_YES
    if finds_fault(sentence.whole) if asks else sentence.whole.has("fault"):
        return False
    errands = (Topic.PROBLEM, Topic.REFUND, Topic.MAYBE, Topic.CHASE, Topic.TRACK)
    return sum(gist.beliefs[topic] for topic in errands) < _COMPLAINS


def _topic(sentence: Judged, gist: Gist) -> Topic:
    """A sentence that vaguely asks for money is something else in a mail that asks for none."""
    if Move.WITHDRAWS in sentence.moves[Action.REFUND] and gist.beliefs[Topic.DECLINE] >= _MAKES_YES:
        return Topic.DECLINE if sentence.topic is Topic.OTHER else sentence.topic
    if revokes(sentence.whole):
        return sentence.topic
    if sentence.topic is Topic.MAYBE and gist.beliefs[Topic.REFUND] + gist.beliefs[Topic.MAYBE] < _KEEPS_UNCLEAR:
        return Topic.WONDER
    if sentence.topic is Topic.PROBLEM and _is_no_complaint(sentence, gist):
        # Read alone, "it came two days early" is like any other report on a parcel.
        return Topic.OTHER
    if sentence.topic is Topic.QUESTION and "?" not in sentence.text and not sentence.whole.has("asking"):
        return Topic.OTHER if gist.beliefs[Topic.OTHER] + gist.beliefs[Topic.KEEP] >= _KEEPS_YES else Topic.QUESTION
    if sentence.topic is Topic.PAYEE and gist.beliefs[Topic.PAYEE] < _MAKES_UNCLEAR:
        return Topic.PAYEE if sentence.whole.has("changing") or "@" in sentence.text else Topic.OTHER
    if sentence.topic is Topic.DUE and "?" in sentence.text and gist.beliefs[Topic.PAY] < _KEEPS_YES:
        about_invoices = sentence.whole.has("invoice") or sentence.whole.has("pay") or sentence.whole.named
        return Topic.DUE if about_invoices else Topic.QUESTION
    return sentence.topic
