"""How much a request is for: a figure, a share, some items, or all that is left."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from countersign.domain.money import Money
from countersign.domain.records import Invoice, Order, Record
from countersign.reading.askings import goes_with, only_tells
from countersign.reading.clauses import Clause, any_has
from countersign.reading.complaints import Stance, complaint, stance
from countersign.reading.extents import ALL, Extent, exactly, of_invoice, share_of, total, unpicked, unpriced
from countersign.reading.followups import followed_up
from countersign.reading.grammar import Move
from countersign.reading.guesses import guess
from countersign.reading.items import (
    SHIPPING,
    UNPRICED,
    Items,
    counts_in,
    find_items,
    items_in,
    names_a_kind,
    names_other_goods,
    price,
    whole_of,
)
from countersign.reading.mentions import Mentions
from countersign.reading.reckoning import reckoned
from countersign.reading.scope import Remark, Scope
from countersign.reading.sums import share_in, sums_in
from countersign.reading.tally import Tally

_MEMBER_WORDS_MAX = 5


def extent(requests: Sequence[Remark], scope: Scope, record: Record, earlier: Sequence[str]) -> Extent:
    """`requests` ask for money on this record. `earlier` is what was said before this mail."""
    context = scope.about_this()
    said = [remark.clause for remark in context]
    beside = [remark for remark in context if remark not in requests and goes_with(remark, requests)]
    if isinstance(record, Invoice):
        asked = sorted([*requests, *beside], key=lambda remark: remark.sentence.is_subject)
        return of_invoice([remark.clause for remark in asked], said, record)
    asking = [remark for remark in requests if not only_tells(remark)] + beside
    refund = _Refund(record, asking, [remark for remark in context if remark not in asking], scope)
    body = [remark.clause for remark in asking if not remark.sentence.is_subject]
    titles = [remark.clause for remark in asking if remark.sentence.is_subject]
    found, asked_in = refund.stated(body), body
    if found is None:
        # A subject such as "Refund order 1001" may head a body that asks for less.
        found, asked_in = refund.stated(titles), titles + body
        if found is None or (body and (found == ALL or found.guessed)):
            found, asked_in = refund.implied(), body or titles
    # With several orders in a mail, "both" and "that one" may mean those.
    of_orders = refund.several_orders and any(
        any_has(asked_in, cue) for cue in ("both", "selecting", "first", "second")
    )
    if record.lines and not (scope.is_doubled or of_orders):
        found = Tally(record, _mentions(record, context, asking), asked_in).checked(found, refund.complaint.faulty)
    found = reckoned(found, asked_in, said, scope.signature(requests), record)
    return followed_up(asked_in, said, earlier, record) if found == ALL else found


def _mentions(order: Order, context: Sequence[Remark], asking: Sequence[Remark]) -> Mentions:
    openings = [next(group) for _, group in groupby(context, key=lambda remark: id(remark.sentence))]
    end = max((remark.place for remark in asking), default=0)
    before = [remark.sentence for remark in openings if remark.place <= end]
    return Mentions(order, before, [remark.sentence for remark in openings if remark.place > end])


def _objects(asked: Sequence[Clause]) -> list[Clause]:
    return [clause.without("reason").without("excepting").without("including").without("waiving") for clause in asked]


def _points_at_an_order(wanted: Sequence[Clause]) -> bool:
    """In "the shipping on the second one", the one only says whose shipping it is."""
    pointing = [piece for clause in wanted for piece in clause.cut("list_joint") if piece.has("units")]
    return bool(pointing) and all(piece.has("shipping") for piece in pointing) and not any_has(wanted, "also")


class _Refund:
    def __init__(self, order: Order, asking: Sequence[Remark], told: Sequence[Remark], scope: Scope) -> None:
        self._order, self._currency, self._doubled = order, order.total.currency, scope.is_doubled
        self._unpriced = unpriced(self._currency)
        self._unpicked = unpicked(self._currency) if order.lines else self._unpriced
        self._asked, self._told = [remark.clause for remark in asking], [remark.clause for remark in told]
        self._beside = [
            each.clause for each in (*asking, *told) if any(each.sentence is ask.sentence for ask in asking)
        ]
        self._excepted = [clause.only("excepting") for clause in self._asked]
        self._excepted += [clause.without("outlay").only("waiving") for clause in (*self._asked, *self._told)]
        self._declined = [remark.clause.without("reason") for remark in told if remark.move is Move.DECLINES]
        self.complaint = complaint(told, order)
        # In "I meant order 1001. Refund that one", the one is the order.
        self._follows_a_number = any(
            remark.records and remark.place + 1 == request.place for remark in told for request in asking
        )
        self._names_several = scope.names_several
        self.several_orders = any_has(self._told, "reordered") or scope.names_several

    def stated(self, asked: Sequence[Clause]) -> Extent | None:
        """What the asking clauses themselves say. None if they leave it to the rest of the mail."""
        wanted = _objects(asked)
        items = items_in(wanted, self._order)
        unknown = any(names_other_goods(clause, self._order) for clause in wanted)
        if self._wants_the_rest(items, wanted):
            return replace(self._all_but(), guessed=True)
        if figure := self._figure(wanted):
            return figure
        if share := next(filter(None, map(share_in, wanted)), None):
            return self._unpriced if unknown else share_of(self._base(items, wanted), share)
        if any_has(wanted, "unread_sum") and not (items or any_has(wanted, "units")):
            return self._unpicked
        if any_has(asked, "outlay") and not any_has([each.only("excepting") for each in asked], "outlay"):
            return self._unpriced
        if self._doubled and not (items or any(any_has(wanted, cue) for cue in ("part", "some_of", "container"))):
            # What the mail keeps or has received is the other order.
            return replace(self._all_but(), guessed=unknown)
        if self._is_whole(wanted):
            return self._rest() if any_has(wanted, "rest") else self._all_but()
        if any_has(wanted, "extras") and not items:
            return self._unpicked
        if unknown and items and not any(map(self._lists_other_goods, wanted)):
            return replace(self._priced(self._as_told(items, wanted)), guessed=True)
        if unknown and not any_has(wanted, "units"):
            return self._unpicked if items else self._unpriced if any_has(wanted, "part") else self._guessed()
        if items.keys() - {SHIPPING}:
            return self._unpicked if unknown else self._priced(self._as_told(items, wanted))
        if items and _points_at_an_order(wanted):
            return replace(self._priced(items), guessed=any_has(wanted, "some_of"))
        if any_has(wanted, "units"):
            return self._pointed_at(wanted, items)
        if items:
            return self._with_shipping(wanted)
        return self._excess() if any_has(wanted, "part") else None

    def implied(self) -> Extent:
        """For a request with no object, or with "it": go by what the mail complains of."""
        said = self.complaint
        pointed, plain = any_has(self._asked, "it"), any_has(self._asked, "refund")
        if any_has(self._told, "overpaid") or any_has(self._told, "excess"):
            return self._excess()
        if (pointed or not plain) and any(clause.has("outlay") and clause.sums for clause in self._told):
            return self._unpriced
        # In a story, "half" is as often where something broke.
        offered = (share_in(clause) for clause in self._told if "%" in clause.text)
        if (pointed or not plain) and (share := next(filter(None, offered), None)):
            return replace(share_of(self._base(items_in(self._told, self._order), self._told), share), guessed=True)
        if (pointed or not plain) and not said.partial and (less := self._smaller_sums()):
            return total(less, self._currency) if len(less) == 1 and not said.of_parcel else self._unpriced
        if any_has(self._asked, "missing") and said.faulty and not said.blames:
            # The goods that it names may as well be those that came.
            return self._unpicked
        faulty = said.faulty or (said.bought if pointed and not said.of_parcel else {})
        if not faulty and said.retains and said.kept and any_has(self._asked, "the_order"):
            # "Refund the order and I keep the kite" may want the rest of the money, or all of it and the kite too.
            return replace(self._all_but(said.kept), guessed=True)
        if not faulty:
            of_orders = said.of_parcel or (self.several_orders and any_has(self._asked, "both"))
            unknown = pointed and said.of_unknown and not of_orders and len(self._order.lines) > 1
            if pointed and any_has(self._told, "extras") and not of_orders:
                return self._unpicked
            if self._is_over_the_price():
                return self._unpriced
            return self._guessed() if said.partial or said.retains or unknown else self._all_but()
        if (pointed or not plain) and (priced := self._by_price()) and priced.keys() != faulty.keys():
            return replace(self._priced(priced), guessed=True)
        if any_has(self._asked, "pair") and sum(faulty.values()) == 1 and not self.several_orders:
            return self._guessed()
        if self._is_all(faulty):
            return self._unpicked if said.retains else self._all_but()
        if said.partial or said.retains:
            return self._priced(faulty)
        if any_has(self._asked + self._told, "cancelling"):
            return self._all_but()
        if pointed or not plain or items_in(self._excepted, self._order).keys() - {SHIPPING}:
            return self._priced(faulty)
        if UNPRICED in faulty.values() or any_has(self._asked, "my_money") or any_has(self._asked, "full"):
            return self._all_but()
        return replace(self._priced(faulty), ceiling=self._all_but().ceiling, guessed=False)

    def _is_over_the_price(self) -> bool:
        """As in "I forgot my coupon, can you refund me?", where nothing is wrong and nothing goes back."""
        said = [*self._asked, *self._told]
        faults = (each for each in self._told if stance(each) is Stance.FAULTS)
        wrong = any(not any(map(each.has, ("bargain", "fee", "charged_twice"))) for each in faults)
        undone = wrong or self.complaint.of_parcel or any(any_has(said, cue) for cue in ("cancelling", "returning"))
        twice = any_has(said, "charged_twice") and not (self._doubled or self._names_several)
        return (any_has(said, "bargain") or twice) and not undone

    def _lists_other_goods(self, clause: Clause) -> bool:
        """As in "refund the mug and the lid", but not in a story that leads up to the request."""
        members = (
            each
            for each in clause.cut("list_joint")
            if each.has("refund") or len(each.text.split()) <= _MEMBER_WORDS_MAX
        )
        return any(names_other_goods(each, self._order) for each in members)

    def _with_shipping(self, wanted: Sequence[Clause]) -> Extent | None:
        """The shipping alone, unless it follows something else as in "refund it and the postage"."""
        others = [piece for clause in wanted for piece in clause.cut("plus") if not piece.has("shipping")]
        if any_has(wanted, "plus") and (any_has(others, "it") or any_has(others, "my_money")):
            return None
        if any(piece.has("refund") and piece.has("price") and not piece.has("part") for piece in others):
            return replace(self.implied(), guessed=True)
        return self._priced({SHIPPING: 1})

    def _wants_the_rest(self, items: Items, wanted: Sequence[Clause]) -> bool:
        """After an earlier refund, the item or sum that the mail names beside "the rest" is the one refunded then."""
        sums = {each for clause in wanted for each in sums_in(clause, self._currency)}
        named = sums | ({price(items, self._order)} if items else set())
        if not self._order.refunded or named != {self._order.refunded}:
            return False
        asking = [clause for clause in self._told if clause.has("asking")]
        more = any(any_has([*self._asked, *asking], cue) for cue in ("everything", "whole"))
        return more and not self.complaint.retains

    def _is_whole(self, wanted: Sequence[Clause]) -> bool:
        """Any word for the whole gives way to a part that is named beside it."""
        said = self.complaint
        if any_has(wanted, "revoking") and self._is_all(items_in(wanted, self._order)):
            return True
        if self._names_a_part(wanted) or (any_has(wanted, "rest") and said.counted):
            return False
        the_order, full = any_has(wanted, "the_order"), any_has(wanted, "full")
        if any_has(wanted, "whole") or any_has(wanted, "everything") or (the_order and full):
            return True
        # "The mug broke and the beans are fine" leaves no doubt what a refund of the order is for.
        divided = bool(said.faulty and said.kept.keys() - {SHIPPING, *said.faulty}) or said.retains
        return not divided and (the_order or (full and not any_has(wanted, "it")))

    def _names_a_part(self, wanted: Sequence[Clause]) -> bool:
        # "Order 1001, wrong beans" and "order 1001, which came with a broken mug" give a reason.
        pieces = [
            piece
            for clause in wanted
            for piece in clause.without_after("relative", "the_order").cut("list_joint")
            if piece.has("refund") or piece.has("thing") or stance(piece) is not Stance.FAULTS
        ]
        items = items_in(pieces, self._order)
        if items.keys() - {SHIPPING}:
            return not self._is_all(items)
        only_a_charge = (bool(items) or any_has(wanted, "extras")) and not any_has(wanted, "list_joint")
        cued = any(any_has(pieces, cue) for cue in ("shipping_alone", "units", "part"))
        return only_a_charge or cued or any(map(names_a_kind, pieces))

    def _is_all(self, items: Items) -> bool:
        return bool(items) and all(items.get(place) == line.quantity for place, line in enumerate(self._order.lines))

    def _base(self, items: Items, wanted: Sequence[Clause]) -> Money:
        """What a share is a share of: the item that the mail is about, unless it says the order."""
        said = self.complaint
        if not items and not any_has(wanted, "of_total"):
            items = said.faulty or said.kept
            if not items and (any_has(wanted, "it") or any_has(wanted, "units")):
                items = {0: 1} if len(self._order.lines) == 1 else said.bought or {0: UNPRICED}
        if items:
            return Money(0, self._currency) if UNPRICED in items.values() else price(items, self._order)
        return self._order.total - price(items_in(self._excepted, self._order), self._order)

    def _figure(self, wanted: Sequence[Clause]) -> Extent | None:
        for clause in wanted:
            pieces = [(piece, sums_in(piece, self._currency)) for piece in clause.cut("plus")]
            sums = [each for _, found in pieces for each in found]
            if not sums or len(clause.named) > 1 or (clause.has("each") and find_items(clause, self._order)):
                continue
            # "$9 for the mug and the postage" may already include the postage, so only "plus" adds to a figure.
            beside = items_in([piece for piece, found in pieces if not found], self._order)
            everything = price(find_items(clause, self._order), self._order)
            if (
                beside
                and sums != [everything]
                and (clause.has("adding") or sums == [everything - price(beside, self._order)])
            ):
                sums.append(price(beside, self._order))
            return total(sums, self._currency)
        return None

    def _rest(self) -> Extent:
        """In "I'll keep the mug, refund the rest", the rest is what is not kept."""
        said = self.complaint
        rest = self._all_but(said.kept)
        # With nothing kept and nothing refunded before, it is the rest of something that was not understood.
        unsaid = not (said.kept or self._order.refunded) and (said.retains or said.partial or rest == ALL)
        return self._guessed() if unsaid else rest

    def _all_but(self, kept: Items | None = None) -> Extent:
        items = items_in(self._excepted + self._declined, self._order) | (kept or {})
        sums = [each for clause in self._excepted for each in sums_in(clause, self._currency)]
        if UNPRICED in items.values() or any(each.currency != self._currency for each in sums):
            return self._unpriced
        left = {place: units - items.get(place, 0) for place, units in whole_of(self._order).items()}
        goods = {place: units for place, units in left.items() if units > 0 and (items or not sums)}
        if items or sums:
            less = price(items, self._order) if items else sums[0]
            return replace(exactly(min(self._order.total - less, self._order.left)), goods=goods)
        unknown = any(names_other_goods(clause, self._order) for clause in self._excepted)
        return self._unpicked if unknown else Extent(goods=goods)

    def _pointed_at(self, wanted: Sequence[Clause], shipping: Items) -> Extent:
        """For "the broken one", "that article" or "those two"."""
        said, lines = self.complaint, self._order.lines
        if self.several_orders and not said.partial and (any_has(wanted, "selecting") or any_has(wanted, "both")):
            return self._all_but()
        of_goods = said.faulty or said.kept or said.bought or said.partial or said.of_unknown
        if any_has(wanted, "selecting") and self._follows_a_number and not of_goods:
            return self._all_but()
        if [line.quantity for line in lines] == [1] and any_has(wanted, "my_money") and not said.retains:
            return self._all_but()
        others = {place: 1 for place in range(len(lines)) if place not in said.kept}
        faulty = said.faulty or (others if len(others) == 1 else said.bought if len(said.bought) == 1 else {})
        count = next((count for clause in wanted for count in counts_in(clause.only("units"))), None)
        if count and count != sum(faulty.values()):
            enough = [place for place in faulty or others if place != SHIPPING and lines[place].quantity >= count]
            faulty = {enough[0]: count} if len(enough) == 1 else {}
        elif not count and not said.counted:
            if any_has(wanted, "container") or any_has(wanted, "selecting") or len(faulty) > 1:
                # "That bag" is one, and which one is open if the mail faults several things.
                faulty = dict.fromkeys(faulty, 1 if len(faulty) == 1 else UNPRICED)
            elif not said.faulty or any(units > 1 for units in faulty.values()):
                faulty = {place: int(place == SHIPPING or lines[place].quantity == 1) for place in faulty}
        return self._priced(faulty | shipping) if faulty else self._guessed()

    def _as_told(self, items: Items, wanted: Sequence[Clause]) -> Items:
        """After "two of the six glasses broke", "the broken glasses" are two."""
        said, some = self.complaint, any_has(wanted, "some_units")
        counts = [count for clause in wanted for count in counts_in(clause)]
        if UNPRICED in items.values():
            meant = {place: units for place, units in said.faulty.items() if items.get(place) == UNPRICED}
            if meant and counts in ([], [sum(meant.values())]):
                return {place: units for place, units in items.items() if units} | meant
        if counts or any_has(wanted, "all_units"):
            return items
        if said.counted:
            return {place: min(units, said.faulty.get(place, units)) for place, units in items.items()}
        # "The missing ones" of a line of five, with no word of how many, are not plainly all five.
        doubtful = some or (said.partial and not said.faulty and not said.kept)
        return {
            place: UNPRICED if units > 1 and (doubtful or 0 < said.faulty.get(place, 0) < units) else units
            for place, units in items.items()
        }

    def _excess(self) -> Extent:
        """For "the difference": a sum that was overpaid, or the units that did not come."""
        sums = [each for clause in self._told for each in sums_in(clause.only("excess"), self._currency)]
        if len(sums) == 1:
            return total(sums, self._currency)
        if self.complaint.counted:
            return self._priced(self.complaint.faulty)
        of_shipping = self.complaint.sums == [self._order.shipping] and any_has(self._told, "shipping")
        return replace(self._priced({SHIPPING: 1}), guessed=True) if of_shipping else self._unpriced

    def _by_price(self) -> Items:
        """The one line whose price the request gives, as in "it was $9, could that be credited?"."""
        sums = [figure.money(self._currency) for clause in self._beside for figure in clause.sums]
        places = [place for place, line in enumerate(self._order.lines) if [line.price] == sums]
        return {places[0]: 1} if len(places) == 1 else {}

    def _smaller_sums(self) -> list[Money]:
        """Sums below the order's, which "it" or a loosely worded request may well mean."""
        sums = {each for clause in self._told for each in sums_in(clause, self._currency)}
        less = [each for each in sums if each.currency != self._currency or each < self._order.total]
        return [] if self._order.total in sums else less

    def _guessed(self) -> Extent:
        """For words that do not settle the goods: an amount for the payer to confirm, if any is likely."""
        said, wanted = self.complaint, _objects(self._asked)
        of_goods = any_has(wanted, "units") or any(map(names_a_kind, wanted))
        loose = not said.of_unknown and (not any_has(wanted, "refund") or any_has(wanted, "my_money"))
        of_order = loose or said.of_parcel or any_has(wanted, "cancelling") or any_has(wanted, "revoking")
        items = guess(self._order, said, wanted)
        less = any(each != self._order.total for each in said.sums) or any(map(share_in, self._told))
        less = less or any(any_has(wanted, cue) for cue in ("merely", "part", "rest"))
        if of_order and not (said.partial or said.retains or of_goods or less):
            # The word that it does not know is no object of "refund", or one for the consignment.
            return replace(self._all_but(), guessed=True)
        if self._is_all(items) and said.retains:
            return self._unpicked
        whole = self._is_all(items) and not (of_goods or less)
        return replace(self._all_but() if whole else self._priced(items), guessed=True) if items else self._unpicked

    def _priced(self, items: Items) -> Extent:
        if UNPRICED in items.values():
            return self._guessed()
        with_shipping = any(
            clause.without("reason").without("excepting").without("waiving").has("shipping") for clause in self._asked
        )
        goods = items | ({SHIPPING: 1} if with_shipping else {})
        if self.complaint.doubtful and items == self.complaint.faulty:
            return self._unpicked
        # Of several lines that only the rest of the mail names, one may be there for another reason.
        inferred = items.keys() - {SHIPPING, *items_in(self._asked, self._order)}
        return replace(exactly(price(goods, self._order)), guessed=len(inferred) > 1, goods=goods)
