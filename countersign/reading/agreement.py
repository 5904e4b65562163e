"""Sets what the sentences say beside what the learned reader makes of the whole mail."""

from collections.abc import Sequence

from countersign.domain.proposal import Action
from countersign.domain.request import Ask, Topic
from countersign.reading.grammar import Move, claims
from countersign.reading.judging import ASKING, VAGUE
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
    claimed = any(claims(remark.sentence.whole) for remark in requests)
    if ask is Ask.UNCLEAR and (claimed or with_vague >= _KEEPS_UNCLEAR):
        return Ask.UNCLEAR, requests
    return (Ask.UNCLEAR, possible) if possible and sure >= _MAKES_UNCLEAR else (Ask.NO, [])


def _decrees(scope: Scope, requests: Sequence[Remark]) -> bool:
    """Whether the mail ends with "Order 1001 needs to be refunded", or with only thanks after that."""
    if not requests or scope.names_several or not requests[-1].sentence.whole.has("decreeing"):
        return False
    after = (remark.clause.without("filler") for remark in scope.remarks[requests[-1].place + 1 :])
    return requests[-1].move is Move.ASKS and not any(each.text.strip(", ") for each in after)
