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
_KEEPS_UNCLEAR = 0.02  # and, with vague talk counted in, for their unclear to stand,
_HINTS = 0.5  # or to make one where no sentence seems to ask.
# For a stretch to count as marked as asking.
_MARKED = 0.5
# To go along with the grammar on which of several records is meant, and to overrule it. A wrong yes costs an order.
_SHARES_RECORD, _PICKS_RECORD = 0.5, 0.99
# For a sentence with no set phrase of asking to have an invoice paid.
_ALONE = 0.97
# The grammar's no stands if the mail is this likely to be a withdrawal, or less likely to ask for this record.
_TELLS = 0.3
# A sentence that, read alone, is this likely to be one of these is made no yes by the rest of its mail.
_DOUBTS, _ASKING_NOTHING = 0.5, (Topic.WONDER, Topic.DECLINE, Topic.NOPAY, Topic.THANKS)

Answer = tuple[Ask, list[Remark]]


def agreed(scope: Scope, gist: Gist | None, action: Action) -> Answer:
    """The answer for the scope's record, and the remarks that it rests on. Neither view can say yes alone."""
    return scope.requests() if gist is None else _Agreement(scope, gist, action).answer()


class _Agreement:
    def __init__(self, scope: Scope, gist: Gist, action: Action) -> None:
        self._scope, self._gist, self._action = scope, gist, action
        self._ask, self._requests = scope.requests()
        self._this_one = min((gist.asked_for[key] for key in scope.written_as if key in gist.asked_for), default=1.0)
        self._sure = min(gist.beliefs[ASKING[action]], self._this_one if scope.names_several else 1.0)
        self._with_vague = self._sure + gist.beliefs[VAGUE[action]]
        self._plain = self._is_plain()
        self._marked = max((part[ASKING[action]] + part[VAGUE[action]] for part in gist.parts), default=0) >= _MARKED

    def answer(self) -> Answer:
        ask, requests = self._weighed()
        # Who asks to be paid at a new account has not plainly asked to be paid at the one on record.
        moved = self._action is Action.PAYOUT and any(part[Topic.PAYEE] >= _MAKES_YES for part in self._gist.parts)
        # A subject that is only a heading, such as "Refund", is never marked.
        doubtful = moved or not (self._marked or self._plain or all(each.sentence.is_subject for each in requests))
        return Ask.UNCLEAR if doubtful and ask is Ask.YES else ask, requests

    def _weighed(self) -> Answer:
        ask, requests = self._ask, self._requests
        recalled = requests and all(each.sentence.whole.has("recalling") for each in requests)
        if recalled and self._gist.beliefs[Topic.DECLINE] >= _MAKES_YES:
            # "I rang to ask for a refund", in a mail that calls it off.
            return Ask.NO, []
        likely = self._sure >= _MAKES_UNCLEAR and self._with_vague >= _MAKES_YES
        if ask is not Ask.NO and likely and _decrees(self._scope, requests):
            return Ask.YES, requests
        if ask is Ask.YES:
            return Ask.YES if self._plain or self._keeps_yes() else Ask.UNCLEAR, requests
        possible = self._scope.possible_requests()
        if self._makes_yes(possible):
            return Ask.YES, requests or possible
        if ask is Ask.UNCLEAR and self._keeps_unclear():
            return Ask.UNCLEAR, requests
        if ask is Ask.NO and self._keeps_no():
            return Ask.NO, []
        if self._hints():
            possible = possible or self._scope.possible_requests(wordless=True)
        elif self._sure < _MAKES_UNCLEAR:
            possible = []
        return Ask.UNCLEAR if possible else Ask.NO, possible

    def _is_plain(self) -> bool:
        """A request in a set phrase, against which stands only a faint doubt that no sentence bears out.

        Any strange remark after a request sounds a little like its withdrawal.
        """
        if self._ask is not Ask.YES or self._scope.names_several:
            return False
        asking, doubt = ASKING[self._action], self._gist.beliefs[Topic.DECLINE]
        phrased = any(each.move is Move.ASKS and each.sentence.beliefs[asking] >= _ALONE for each in self._requests)
        faint = doubt < self._sure and self._sure + doubt >= _MAKES_YES
        return phrased and faint and not any(map(_is_doubted, self._scope.remarks))

    def _keeps_yes(self) -> bool:
        requests, sure = self._requests, self._sure
        # A supplier's "any chance of paying it?" sounds like a reminder too.
        reminds = self._action is Action.PAYOUT and sure >= _REMINDS and not self._scope.names_several
        if reminds and any(remark.move is Move.ASKS for remark in requests):
            sure = self._with_vague
        if self._this_one >= _SHARES_RECORD and all(each.move is Move.ASKS and each.records for each in requests):
            # A mail that asks for a refund and a payment divides the belief between them.
            sure = max(sure, sum(self._gist.beliefs[topic] for topic in ASKING.values()))
        return sure >= _KEEPS_YES and self._is_backed(requests)

    def _makes_yes(self, possible: Sequence[Remark]) -> bool:
        scope = self._scope
        plain = not scope.names_several and any(remark.move is Move.ASKS for remark in possible)
        sure = self._sure >= (_KEEPS_YES if plain else _MAKES_YES) and self._this_one >= _KEEPS_YES
        if not (possible and sure) or scope.is_taken_back(possible):
            return False
        alone, doubted = possible[0].sentence.beliefs, _is_doubted(possible[0])
        settled = alone[ASKING[self._action]] >= _MAKES_YES and (self._sure >= _PICKS_RECORD or not scope.names_several)
        return (settled or (self._ask is Ask.UNCLEAR and not doubted)) and self._is_backed(possible)

    def _keeps_unclear(self) -> bool:
        # A mail on a new account is about that, however plainly it asks to be paid there.
        diverted = self._gist.beliefs[Topic.PAYEE] if self._action is Action.PAYOUT else 0
        claimed = any(claims(remark.sentence.whole) for remark in self._requests)
        halted = self._scope.halts(self._scope.remarks[-1])
        # Declining a part of a refund sounds like declining it.
        in_part = any(each.move is Move.DECLINES and each.clause.has("taking_off") for each in self._scope.remarks)
        return claimed or halted or in_part or self._with_vague + diverted >= _KEEPS_UNCLEAR

    def _keeps_no(self) -> bool:
        return self._gist.beliefs[Topic.DECLINE] >= _TELLS or (self._scope.names_several and self._this_one < _TELLS)

    def _hints(self) -> bool:
        """As "I'd sooner not be out of pocket" does, which has no word that the grammar knows."""
        of_one_order = self._action is Action.REFUND and not self._scope.names_several
        return of_one_order and self._marked and self._with_vague >= _HINTS

    def _is_backed(self, requests: Sequence[Remark]) -> bool:
        """With no set phrase of asking, a yes is the learned reader's alone. So nothing may speak against it."""
        moves = {remark.move for remark in requests}
        if Move.ASKS in moves or not moves.isdisjoint((Move.WONDERS, Move.THANKS)):
            return Move.ASKS in moves
        # Every mail that comes with an invoice sounds a little like a request to pay it.
        sure = max(remark.sentence.beliefs[Topic.PAY] for remark in requests) >= _ALONE
        polite = any(remark.clause.has("asking") for remark in self._scope.remarks)
        asks = polite and self._gist.beliefs[Topic.PAY] >= _ALONE
        return self._action is Action.REFUND or Move.MENTIONS in moves or sure or asks


def _is_doubted(remark: Remark) -> bool:
    return sum(remark.sentence.beliefs.get(topic, 0) for topic in _ASKING_NOTHING) >= _DOUBTS


def _decrees(scope: Scope, requests: Sequence[Remark]) -> bool:
    """Whether the mail ends with "Order 1001 needs to be refunded", or with only thanks after that."""
    if not requests or scope.names_several or not requests[-1].sentence.whole.has("decreeing"):
        return False
    after = (remark.clause.without("filler") for remark in scope.remarks[requests[-1].place + 1 :])
    return requests[-1].move is Move.ASKS and not any(each.text.strip(", ") for each in after)
