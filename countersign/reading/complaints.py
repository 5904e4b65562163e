"""What a mail says of an order's goods: which are at fault, how many of them, and which it is content with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import dropwhile, groupby

from countersign.domain.money import Money
from countersign.domain.records import Order
from countersign.domain.request import Topic
from countersign.reading.clauses import Clause
from countersign.reading.grammar import Move, finds_fault
from countersign.reading.items import (
    LINES_MAX,
    SHIPPING,
    UNPRICED,
    Items,
    counts_in,
    find_items,
    is_a_name,
    lines_in,
    merged,
    names_a_kind,
    names_other_goods,
    units_in,
)
from countersign.reading.judging import Judged
from countersign.reading.scope import Remark
from countersign.reading.sums import share_in

_PAST = (Move.CHASES, Move.THANKS, Move.WITHDRAWS)


class Stance(Enum):
    FAULTS = auto()
    CONTENT = auto()
    RECEIVED = auto()
    BOUGHT = auto()
    NONE = auto()


_FELT = {Topic.PROBLEM: Stance.FAULTS, Topic.KEEP: Stance.CONTENT}


@dataclass(slots=True)
class Complaint:
    faulty: Items = field(default_factory=dict)
    """What it finds fault with or, failing that, talks of."""
    blames: bool = False
    """It does find fault with those."""
    kept: Items = field(default_factory=dict)
    bought: Items = field(default_factory=dict)
    named: set[int] = field(default_factory=set)
    """The lines that it names at all, if only in its subject."""
    counts: Items = field(default_factory=dict)
    """The units at fault, of the lines whose units it counts."""
    sums: list[Money | None] = field(default_factory=list)
    """The figures that it gives."""
    counted: bool = False
    """It says how many of a line's units are at fault."""
    partial: bool = False
    """It shows that only some of the order is at issue, whether or not it says which."""
    retains: bool = False
    """It says in so many words that something stays with the writer."""
    of_parcel: bool = False
    """It finds fault with the consignment as a whole."""
    of_unknown: bool = False
    """It finds fault with something that is not on the order by that name."""
    doubtful: bool = False
    """It counts something at fault that could not be placed."""


def stance(piece: Clause) -> Stance:
    if piece.has("keeping") and not piece.has("unhappy"):
        return Stance.CONTENT
    cues = (("fault", Stance.FAULTS), ("received", Stance.RECEIVED), ("buying", Stance.BOUGHT))
    return next((found for cue, found in cues if piece.has(cue)), Stance.NONE)


def came_instead(before: Clause, piece: Clause) -> bool:
    """As the beans did in "the mug was not in the box, only the beans"."""
    bare = stance(piece) is Stance.NONE and not (piece.has("refund") or piece.sums or share_in(piece))
    return bare and piece.opens("narrowing") and stance(before) is Stance.FAULTS


def complaint(told: Sequence[Remark], order: Order) -> Complaint:
    """A subject counts only where the body names nothing: it is often vaguer, or one example of many."""
    told = [remark for remark in told if not _is_past(remark)]
    body = _Listener(order).hear([remark for remark in told if not remark.sentence.is_subject])
    if any(body.faulty.values()) or (body.of_parcel and not body.partial):
        return body
    return _Listener(order).hear(told)


def _is_past(remark: Remark) -> bool:
    """Talk of an earlier refund, or of a request that was taken back."""
    return remark.move in _PAST or (remark.sentence.topic is Topic.THANKS and remark.clause.has("refund"))


def _pieces(told: Sequence[Remark], order: Order) -> Iterator[tuple[Clause, Stance]]:
    """Each member of a list by itself, with the stance of the member that has the verb."""
    for _, group in groupby(told, key=lambda remark: id(remark.sentence)):
        remarks = list(group)
        pieces = [
            (piece, Stance.CONTENT if remark.move is Move.DECLINES and not piece.has("reason") else stance(piece))
            for remark in remarks
            for piece in _cut(remark.clause)
        ]
        pieces = _as_felt(pieces, remarks[0].sentence, order)
        before = Stance.NONE
        for place, (piece, own) in enumerate(pieces):
            listed = dropwhile(lambda later: _is_member(*later), pieces[place + 1 :])
            after, ahead = next(listed, (piece, Stance.NONE))
            leads = ahead is not Stance.NONE and after.opens("and") and not piece.opens("and")
            if piece.has("excepting") and piece.has("unhappy") and not piece.has("statement"):
                # "But not the mug" says the opposite of what went before.
                own = Stance.CONTENT if before is Stance.FAULTS or own is Stance.CONTENT else Stance.FAULTS
            elif place and came_instead(pieces[place - 1][0], piece):
                own = Stance.RECEIVED
            elif own is Stance.NONE and leads and not (piece.has("statement") and after.has("statement")):
                own = ahead
            elif own is Stance.NONE and not piece.has("statement"):
                own = _said_of_list(pieces[place + 1 :]) if before is Stance.NONE else before
            yield piece, own
            before = own


def _as_felt(pieces: list[tuple[Clause, Stance]], sentence: Judged, order: Order) -> list[tuple[Clause, Stance]]:
    """Where no cue knows what a sentence says of some goods, the learned reader may tell good from bad."""
    felt, whole = _FELT.get(sentence.topic), sentence.whole
    named = find_items(whole, order) if felt else {}
    if not felt or not named or SHIPPING in named or (felt is Stance.CONTENT and len(order.lines) == 1):
        return pieces
    if all(own is Stance.NONE for _, own in pieces):
        verbless = not whole.has("statement")
        return [(each, felt if verbless or each.has("statement") or counts_in(each) else own) for each, own in pieces]
    # "There is no problem with the mug."
    denied = (
        felt is Stance.CONTENT
        and [own for _, own in pieces] == [Stance.FAULTS]
        and not finds_fault(whole.without("parcel"))
    )
    return [(pieces[0][0], felt)] if denied else pieces


def _said_of_list(later: list[tuple[Clause, Stance]]) -> Stance:
    """For the mug in "two things (the mug and the lid) were broken"."""
    for piece, own in later:
        if own is not Stance.NONE or piece.has("statement"):
            return own if piece.opens("predicate") else Stance.NONE
    return Stance.NONE


def _is_member(piece: Clause, own: Stance) -> bool:
    """Such as "the lid" in "the mug, the lid and the spoon broke"."""
    return own is Stance.NONE and not (piece.opens("and") or piece.has("statement"))


def _cut(clause: Clause) -> list[Clause]:
    text = clause.language.pattern("joint").sub(lambda joint: "\n" + joint[0], clause.text)
    # "Delivered: 3" is one statement.
    pieces: list[str] = []
    for piece in filter(None, (each.strip(", ") for each in text.split("\n"))):
        if pieces and piece.isdigit():
            pieces[-1] += " " + piece
        else:
            pieces.append(piece)
    return [clause.saying(piece) for piece in pieces]


class _Listener:
    def __init__(self, order: Order) -> None:
        self._order, self._found = order, Complaint()
        self._lines = dict(enumerate(order.lines[:LINES_MAX]))
        self._named: dict[Stance, list[Items]] = {each: [] for each in Stance}
        self._counted: Items = {}
        self._topic: Items = {}
        self._retained: set[int] = set()

    def hear(self, told: Sequence[Remark]) -> Complaint:
        for piece, taken in _pieces(told, self._order):
            if _gives_all_back(piece):
                return Complaint(of_parcel=True)
            self._found.named |= lines_in(piece, self._order).keys()
            self._found.sums += [figure.money(self._order.total.currency) for figure in piece.sums]
            if not _is_courtesy(piece, taken) or is_a_name(piece, self._order):
                self._hear(piece, taken)
        return self._sum_up()

    def _sum_up(self) -> Complaint:
        found, named = self._found, {each: merged(items) for each, items in self._named.items()}
        faulty = named[Stance.FAULTS] | self._counted
        if faulty.keys() - self._retained:
            # "The mug is chipped but I'll keep it. The beans are mouldy" is about the beans.
            faulty = {place: units for place, units in faulty.items() if place not in self._retained}
        came = {place: units for place, units in named[Stance.RECEIVED].items() if place not in faulty}
        found.blames = bool(faulty)
        kept = found.kept = came | named[Stance.CONTENT]
        found.faulty = faulty or {place: units for place, units in named[Stance.NONE].items() if place not in kept}
        if found.of_parcel:
            found.faulty.pop(SHIPPING, None)
        found.bought, found.counts = named[Stance.BOUGHT], self._counted
        found.counted = any(units < self._order.lines[place].quantity for place, units in self._counted.items())
        # That the only item came says nothing of a part.
        spared = (kept if len(self._lines) > 1 else named[Stance.CONTENT]).keys() - {SHIPPING, *faulty}
        found.partial |= found.counted or bool(spared) or SHIPPING in found.faulty
        return found

    def _hear(self, piece: Clause, taken: Stance) -> None:
        found = self._found
        if self._hear_exception(piece):
            found.partial = True
            return
        if taken is Stance.CONTENT:
            found.partial |= piece.has("remainder") or (not self._lines and names_a_kind(piece))
        items = lines_in(piece, self._order)
        if taken is Stance.CONTENT and list(items.values()) == [UNPRICED]:
            items = {place: self._lines[place].quantity for place in items}
        of_an_order = piece.has("order") or (piece.has("selecting") and not self._counted)
        of_goods = items or not piece.has("thing") or piece.has("units") or names_other_goods(piece, self._order)
        if taken is Stance.CONTENT and piece.has("retaining") and of_goods and not of_an_order:
            found.retains = True
            if not (items or piece.has("thing") or counts_in(piece)):
                items = self._topic
            self._retained |= {place for place, units in items.items() if units == self._lines[place].quantity}
        if self._hear_count(piece, taken, items):
            return
        if items:
            self._topic = items
            self._named[taken].append(items)
            found.partial |= piece.has("absent") or piece.has("excepting")
        elif _is_of_the_shipping_fee(piece):
            self._named[taken if taken is Stance.CONTENT else Stance.NONE].append({SHIPPING: 1})
        elif piece.has("parcel") and not piece.has("some_of"):
            if taken is Stance.FAULTS:
                self._topic, found.of_parcel = {}, True
        elif taken is Stance.FAULTS:
            found.partial |= piece.has("some_of") or (piece.has("container") and piece.has("missing"))
            found.of_unknown |= names_other_goods(piece, self._order) and not piece.without("absent").has("unhappy")
            # In "I bought the mug and it broke", the fault is that of the last thing named.
            if not (self._named[taken] or self._counted or self._topic in self._named[Stance.CONTENT]):
                self._named[taken].append(self._topic)
        elif taken is Stance.NONE and piece.opens("thing"):
            # "The teapot wobbles" is not said of this order's goods by those names.
            found.of_unknown |= names_a_kind(piece.only("thing").cut("list_joint")[0])

    def _hear_exception(self, piece: Clause) -> bool:
        """For "it came without the mug", and for "all but the mug is going back"."""
        excepted = lines_in(piece.only("excepting"), self._order)
        if not excepted or not (piece.has("lacking") or piece.has("everything")):
            return False
        if piece.has("everything") and stance(piece.without("relative")) is Stance.FAULTS:
            self._named[Stance.CONTENT].append(excepted)
            excepted = {place: line.quantity for place, line in self._lines.items() if place not in excepted}
        self._named[Stance.FAULTS].append(excepted)
        return True

    def _hear_count(self, piece: Clause, taken: Stance, items: Items) -> bool:
        """Takes "two were broken" as two at fault, and "only eight came" as all but eight."""
        one_pack = taken is Stance.FAULTS and piece.has("packs") and piece.has("container") and not piece.has("parcel")
        counts = counts_in(piece) or ([1] if one_pack and not items else [])
        if not counts or taken is Stance.BOUGHT:
            return False
        # A count of one may be an article, as in "un scandale".
        telling = one_pack or taken is Stance.RECEIVED or (taken is not Stance.NONE and (items or max(counts) > 1))
        if not (telling or piece.has("some_of")):
            return False
        # "One of them broke" may be any item, unless the mail counts a line's units or its packs.
        of_a_line = max(counts) > 1 or piece.has("packs") or len(self._lines) == 1
        if (
            not items
            and taken is Stance.FAULTS
            and self._topic.keys() & self._counted.keys()
            and not piece.has("units")
        ):
            # In "one bowl and three dishes broke", the dishes are not bowls, whatever else they are.
            self._found.doubtful = True
            return True
        among = items or self._topic or (self._lines if of_a_line else {})
        several = [place for place in among if self._lines[place].quantity > min(counts)]
        if len(several) != 1:
            self._found.partial |= not items and taken is Stance.RECEIVED and piece.has("packs")
            return False
        place, quantity = several[0], self._lines[several[0]].quantity
        units = units_in(piece, quantity) or 1
        self._topic = {place: quantity}
        if taken in (Stance.CONTENT, Stance.RECEIVED):
            self._named[taken].append({place: units})
            self._counted.setdefault(place, quantity - units)
        else:
            # With no word that it knows for good or bad, the count may be of either.
            self._counted[place] = units if taken is Stance.FAULTS else min(units, quantity - units)
        return True


def _is_of_the_shipping_fee(piece: Clause) -> bool:
    charged = piece.without("including").without("outlay").without("waiving")
    return charged.has("shipping") and piece.has("fee") and not piece.has("adding")


def _gives_all_back(piece: Clause) -> bool:
    whole = piece.has("everything") or piece.has("whole")
    return whole and piece.has("absent") and not any(map(piece.has, ("rest", "excepting", "some_of")))


def _is_courtesy(piece: Clause, taken: Stance) -> bool:
    """Such as "Dear Fernhill Coffee" or "I love your beans", which say nothing of this order's."""
    if taken is Stance.CONTENT:
        return piece.has("habit") and not piece.has("retaining")
    return taken is Stance.NONE and not (piece.has("statement") or piece.has("thing") or counts_in(piece))
