"""Which record each request is about, and whether the rest of the mail lets it stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from countersign.domain.proposal import Action
from countersign.domain.records import Order, Record, number_key, without_prefix
from countersign.domain.request import Ask, Topic
from countersign.reading.clauses import Clause, any_has
from countersign.reading.grammar import Move
from countersign.reading.items import SHIPPING, find_items, items_in
from countersign.reading.judging import ASKING, Judged
from countersign.reading.numbers import Number

# For one record. Each is checked against the whole mail, so leaving out later ones never strengthens the answer.
REQUESTS_MAX = 12

_STRENGTH = (Ask.NO, Ask.UNCLEAR, Ask.YES)
_REFUSING = {Action.REFUND: Topic.DECLINE, Action.PAYOUT: Topic.NOPAY}
_LOOKING_BACK = frozenset({Topic.CHASE, Topic.WONDER, Topic.THANKS})
_OTHER_ERRANDS = frozenset({Topic.TRACK, Topic.CHASE, Topic.THANKS})
_TAKING_BACK = (Move.DECLINES, Move.WITHDRAWS)
_CARRIERS = (Move.ASKS, Move.MENTIONS, Move.HEDGES, Move.HINTS)


@dataclass(frozen=True, slots=True)
class Remark:
    """A clause in its place in the mail."""

    place: int
    sentence: Judged
    clause: Clause
    move: Move
    ask: Ask
    records: tuple[str, ...]
    """Those that it names and does not except, each by the key of its first number."""
    excepted: tuple[str, ...]

    @property
    def refuses(self) -> bool:
        return self.move in (Move.KEEPS, Move.DECLINES, Move.WITHDRAWS)

    @property
    def hedges(self) -> bool:
        if self.move in (Move.CHASES, Move.WONDERS):
            return self.clause.has("undecided") or self.sentence.whole.without("courtesy").has("condition")
        return self.move is Move.HEDGES

    @property
    def sets_aside(self) -> bool:
        if self.ask is not Ask.NO:
            return False
        settled = self.sentence.topic in (Topic.KEEP, Topic.TRACK, *_LOOKING_BACK)
        return settled or self.move in (Move.KEEPS, Move.DECLINES, Move.WITHDRAWS, Move.CHASES, Move.THANKS)


class Scope:
    """One mail, read for one record."""

    def __init__(
        self, sentences: Sequence[Judged], action: Action, number: str, record: Record | None, others: Sequence[Record]
    ) -> None:
        self._action, self._record, self._others = action, record, others
        self._key = number_key(record.id if record else number)
        self._keys = {number_key(each): number_key(other.id) for other in others for each in other.numbers}
        self._keys |= {number_key(each): self._key for each in (number, *(record.numbers if record else ()))}
        self._shapes = {_shape(key) for key in self._keys}
        self.remarks: list[Remark] = []
        self._sign_offs: list[int] = []
        for sentence in sentences:
            if sentence.text == "--" or (sentence.whole.text and not sentence.whole.without("signing_off").text):
                self._sign_offs.append(len(self.remarks))
            self._add(sentence)
        self.remarks = [self._borrowing(remark) for remark in self.remarks]
        self._named = _unique([key for remark in self.remarks for key in remark.records + remark.excepted])
        self._aside = {key for remark in self.remarks for key in remark.excepted}
        self._aside |= {key for remark in self.remarks if self._puts_aside(remark) for key in remark.records}

    def requests(self) -> tuple[Ask, list[Remark]]:
        """The answer for this record, and the remarks that it rests on."""
        if self._is_only_in_a_heading():
            return Ask.NO, []
        asking = [remark for remark in self.remarks if remark.ask is not Ask.NO]
        reaching = ((reach, remark) for remark in asking if (reach := self._reaches(remark)) is not Ask.NO)
        answers = [
            (_weakest(remark.ask, reach, self._stands(remark)), remark)
            for reach, remark in islice(reaching, REQUESTS_MAX)
        ]
        if any(remark.ask is Ask.YES and not remark.sentence.is_subject for remark in asking):
            answers = [(ask, remark) for ask, remark in answers if remark.ask is Ask.YES or remark.move is Move.HEDGES]
        best = max((ask for ask, _ in answers), key=_STRENGTH.index, default=Ask.NO)
        return best, [remark for ask, remark in answers if ask is best]

    @property
    def names_several(self) -> bool:
        return len(self._named) > 1

    @property
    def is_doubled(self) -> bool:
        """Whether the writer has another order just like this one, and the mail speaks of two."""
        twin = any(are_twins(self._record, each) for each in self._others)
        return twin and any_has((remark.clause for remark in self.remarks), "doubling")

    @property
    def written_as(self) -> set[str]:
        """The keys of the numbers by which the mail names this record."""
        numbers = (number for remark in self.remarks for number in remark.clause.named)
        return {number_key(number.written) for number in numbers if self._identify(number, True) == self._key}

    def possible_requests(self, wordless: bool = False) -> list[Remark]:
        """Where a request for this record would stand, if the mail makes one. If `wordless`, it needs no cue."""
        if self._is_only_in_a_heading():
            return []
        if self._key not in self._named and (self._named or any(self._picked(each.clause) for each in self.remarks)):
            return []
        if self.names_several and any(self._key in remark.excepted for remark in self.remarks):
            return []
        picked = {self._picked(each.clause) for each in self.remarks if each.move is Move.ASKS} - {None}
        if picked and self._key not in picked:
            return []
        ours = [remark for remark in self.remarks if self._key in remark.records or not remark.records]
        if self.names_several and any(remark.refuses and remark.records for remark in ours):
            return []
        speaking = [each for each in ours if not each.refuses and each.sentence.beliefs]
        # The grammar knows the words of a withdrawal, so its no to those stands.
        wordless = wordless and not any_has((each.clause for each in speaking), "revoking")
        speaking = [each for each in speaking if wordless or (each.move, each.ask) != (Move.NOTHING, Ask.NO)]
        likeliest = max(speaking, key=lambda remark: remark.sentence.beliefs[ASKING[self._action]], default=None)
        return [remark for remark in speaking if likeliest and remark.sentence is likeliest.sentence]

    def is_taken_back(self, requests: Sequence[Remark]) -> bool:
        """Whether the grammar finds a condition, a choice or a later refusal."""
        return any(remark.hedges for remark in requests) or any(
            remark.place > requests[-1].place
            and (remark.move in _TAKING_BACK or remark.clause.has("afterthought") or self._corrects(remark))
            and self._leaves(requests[-1], remark) is not Ask.YES
            for remark in self.remarks
        )

    def halts(self, remark: Remark) -> bool:
        """Whether the mail ends in an "Actually, wait" that nothing explains."""
        last = self.remarks[-1]
        return remark.sentence is last.sentence and last.clause.has("afterthought") and last.move is Move.NOTHING

    def about_this(self) -> list[Remark]:
        """All remarks but those that are, or follow on from, talk of another record."""
        found, current = [], True
        for remark in self.remarks:
            current = self._key in remark.records if remark.records else current
            if current or self._key not in self._named:
                found.append(remark)
        return found

    def signature(self, requests: Sequence[Remark]) -> list[Clause]:
        """What follows the "Regards" below these requests."""
        last = max((remark.place for remark in requests), default=0)
        start = next((place for place in self._sign_offs if place > last), len(self.remarks))
        return [remark.clause for remark in self.remarks[start:]]

    def _is_only_in_a_heading(self) -> bool:
        """Whether only a subject that asks for nothing names this order, and the words are about another."""
        naming = [remark for remark in self.remarks if self._key in remark.records]
        if (
            not naming
            or not self._others
            or any(not each.sentence.is_subject or each.ask is not Ask.NO for each in naming)
        ):
            return False
        if any(self._names_item(remark.clause) for remark in self.remarks):
            return False
        said = [each.clause for each in self.remarks if each.ask is not Ask.NO or each.clause.has("fault")]
        others = (each for each in self._others if isinstance(each, Order))
        elsewhere = any(items_in(said, other).keys() - {SHIPPING} for other in others)
        return isinstance(self._record, Order) and (elsewhere or any_has(said, "not_this_order"))

    def _add(self, sentence: Judged) -> None:
        found = sentence.moves[self._action]
        carrier = next((move for move in _CARRIERS if move in found), None)
        for clause, move in zip(sentence.clauses, found, strict=True):
            carries = move is carrier or (carrier is None and move is not Move.KEEPS)
            ask = sentence.asks[self._action] if carries else Ask.NO
            pointed = move is not Move.NOTHING or sentence.topic is not Topic.OTHER or clause.has("correcting")
            excepted = () if move is Move.DECLINES else self._records(clause.only("excepting"), pointed)
            records = tuple(key for key in self._records(clause, pointed) if key not in excepted)
            self.remarks.append(Remark(len(self.remarks), sentence, clause, move, ask, records, excepted))

    def _puts_aside(self, remark: Remark) -> bool:
        return remark.sets_aside or (remark.ask is Ask.NO and remark.sentence.topic is _REFUSING[self._action])

    def _borrowing(self, remark: Remark) -> Remark:
        """After talk of a refund, "please do the same" or "go ahead" may be asking for one."""
        if remark.ask is not Ask.NO or remark.move is not Move.NOTHING or not remark.clause.has("likewise"):
            return remark
        talk = (Move.WONDERS, Move.THANKS, Move.CHASES, Move.HEDGES, Move.MENTIONS)
        follows = any(each.move in talk for each in self.remarks[: remark.place])
        return replace(remark, ask=Ask.UNCLEAR) if follows else remark

    def _records(self, clause: Clause, pointed: bool) -> tuple[str, ...]:
        return _unique([key for number in clause.named if (key := self._identify(number, pointed))])

    def _identify(self, number: Number, pointed: bool) -> str | None:
        key = number_key(number.written)
        if key in self._keys:
            return self._keys[key]
        # People drop a prefix: "invoice 2041" for INV-2041.
        shortened = {record for known, record in self._keys.items() if without_prefix(known) == key}
        if len(shortened) == 1:
            return shortened.pop()
        if number.cited:
            return key if self._action in number.cited else None
        # Outside a remark that is to the point, a number of the same shape is likelier a postcode.
        return key if number.written.startswith("#") or (pointed and _shape(key) in self._shapes) else None

    def _reaches(self, remark: Remark) -> Ask:
        """Whether the remark is about this record."""
        if remark.records:
            return _sure(self._key in remark.records)
        if self._key in remark.excepted:
            return Ask.NO
        if remark.clause.has("both"):
            return _sure(self._key not in self._aside and (self._key in self._named or len(self._named) < 2))
        if remark.clause.has("first") and remark.clause.has("second"):
            return Ask.UNCLEAR
        if picked := self._picked(remark.clause):
            return _sure(picked == self._key)
        if remark.clause.has("another") and self._aside.issuperset(self._named):
            return _sure(self._key not in self._named or not self._others)
        if not self._named or (remark.excepted and self._aside.issuperset(self._named)):
            return Ask.YES
        return self._refers_back(remark) if self._key in self._named else Ask.NO

    def _picked(self, clause: Clause) -> str | None:
        """The record that "the first" or "the second one" means: in the mail's order, else by age."""
        orders = sorted((each for each in (self._record, *self._others) if isinstance(each, Order)), key=_age)
        by_age = tuple(number_key(order.id) for order in orders)
        row = self._named if len(self._named) > 1 else by_age
        for cue, among, place in (("first", row, 0), ("second", row, 1), ("older", by_age, 0), ("newer", by_age, -1)):
            if len(among) > 1 and clause.has(cue) and (among is self._named or not self._named):
                return among[place]
        return None

    def _refers_back(self, remark: Remark) -> Ask:
        """For a remark that names no record, in a mail that names this one."""
        open_ = [key for key in self._named if key not in self._aside]
        if len(self._named) == 1:
            return Ask.YES if open_ or not self._others or self._names_item(remark.clause) else Ask.UNCLEAR
        beside = [each for each in self.remarks[: remark.place] if each.sentence is remark.sentence]
        faulted = [each for each in self.remarks if each.sentence.topic is Topic.PROBLEM]
        for remarks in (beside, faulted, self.remarks):
            keys = {key for each in remarks for key in each.records if key in open_ or remark.ask is Ask.NO}
            if keys:
                certain = len(keys) == 1 or remark.clause.has("them")
                return (Ask.YES if certain else Ask.UNCLEAR) if self._key in keys else Ask.NO
        return Ask.NO

    def _stands(self, request: Remark) -> Ask:
        """What the rest of the mail leaves of a request."""
        left = [self._leaves(request, remark) for remark in self.remarks if remark is not request]
        if request.sentence.is_subject and request.move is not Move.ASKS:
            # A title such as "Money back" heads praise as often as a complaint.
            complains = any(remark.sentence.topic is Topic.PROBLEM for remark in self.remarks)
            left.append(Ask.YES if complains else Ask.UNCLEAR)
        return _weakest(*left)

    def _leaves(self, request: Remark, remark: Remark) -> Ask:
        later, sentence = remark.place > request.place, remark.sentence
        refusing = sentence.topic is _REFUSING[self._action]
        if remark.move in _TAKING_BACK or (refusing and _may_refuse(remark)):
            if not self._touches(request, remark):
                return Ask.YES
            if sentence.whole.has("condition"):
                # Every reminder ends "if you have already paid, ignore this".
                return Ask.UNCLEAR if later and self._action is Action.REFUND else Ask.YES
            if later:
                of_all = not (self.halts(remark) or remark.clause.has("taking_off"))
                return Ask.NO if refusing and of_all else Ask.UNCLEAR
            # "Ignore my last mail. Please refund it" changes its mind the other way.
            earlier = remark.move is Move.DECLINES and sentence is not request.sentence
            return Ask.UNCLEAR if earlier and refusing and not sentence.is_subject else Ask.YES
        if self._key in remark.excepted and not request.records and len(self._named) > 1:
            return Ask.NO
        if later and self._corrects(remark):
            return Ask.UNCLEAR
        if later and sentence is not request.sentence and remark.clause.has("afterthought"):
            return Ask.UNCLEAR
        if later and remark.ask is Ask.NO and remark.clause.has("preferring") and self._touches(request, remark):
            return Ask.UNCLEAR
        # With no form of asking, a request needs a mail that is about nothing else.
        if request.move is not Move.ASKS and sentence.topic in _OTHER_ERRANDS and later and not remark.records:
            return Ask.NO if request.sentence.is_subject and sentence.topic in _LOOKING_BACK else Ask.UNCLEAR
        if request.sentence.is_subject and not sentence.is_subject and self._reaches(remark) is not Ask.NO:
            return self._leaves_of_subject(request, remark)
        return Ask.YES

    def _corrects(self, remark: Remark) -> bool:
        return remark.clause.has("correcting") and bool(remark.records) and self._key not in remark.records

    def _leaves_of_subject(self, request: Remark, remark: Remark) -> Ask:
        """A subject is only a heading for a body that says something else."""
        if remark.sentence.topic in _LOOKING_BACK:
            return Ask.UNCLEAR if request.ask is Ask.YES and request.clause.has("asking") else Ask.NO
        if remark.move is Move.HEDGES:
            return Ask.UNCLEAR
        asks_else = remark.sentence.topic in (Topic.TRACK, Topic.QUESTION)
        return Ask.UNCLEAR if asks_else and not request.clause.has("asking") else Ask.YES

    def _touches(self, request: Remark, refusal: Remark) -> bool:
        """Whether a refusal is about what the request asks for, and not another record or item."""
        if refusal.records or refusal.clause.has("both"):
            named = self._key in refusal.records or not refusal.records
        else:
            before = [each for each in self.remarks[: refusal.place] if each.records]
            named = not before or self._key in before[-1].records or len(self._named) < 2
        if not named or refusal.clause.has("remainder"):
            return False
        if not isinstance(self._record, Order):
            return True
        refused = find_items(refusal.clause, self._record).keys()
        asked = find_items(request.clause, self._record).keys()
        return (
            not refused
            or bool(asked and asked <= refused)
            or (not asked and len(self._record.lines) < 2 and SHIPPING not in refused)
        )

    def _names_item(self, clause: Clause) -> bool:
        return isinstance(self._record, Order) and bool(find_items(clause, self._record))


def are_twins(one: Record | None, other: Record) -> bool:
    return isinstance(one, Order) and isinstance(other, Order) and (one.lines, one.total) == (other.lines, other.total)


def _may_refuse(remark: Remark) -> bool:
    """In a sentence that only the learned reader takes for a refusal: "no replacement" refuses no refund."""
    sentence = remark.sentence
    unexplained = {Move.DECLINES, Move.WITHDRAWS}.isdisjoint(
        move for found in sentence.moves.values() for move in found
    )
    names = remark.records or not sentence.whole.named
    return unexplained and bool(names) and not sentence.whole.has("no_replacement")


def _weakest(*asks: Ask) -> Ask:
    return min(asks, key=_STRENGTH.index, default=Ask.YES)


def _sure(holds: bool) -> Ask:
    return Ask.YES if holds else Ask.NO


def _unique(keys: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(keys))


def _shape(key: str) -> str:
    return re.sub(r"\d", "0", key)


def _age(order: Order) -> tuple[float, int, str]:
    return order.paid_at.timestamp(), len(order.id), order.id
