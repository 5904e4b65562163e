"""The signs that a request's own words give of what it is for: lines, counts, pronouns, the shipping, the whole."""

from collections.abc import Sequence

from countersign.domain.records import Order
from countersign.reading.clauses import Clause, any_has
from countersign.reading.complaints import Stance, stance
from countersign.reading.items import LINES_MAX, counts_in, items_in, lines_in
from countersign.reading.languages import words
from countersign.reading.mentions import Mentions

_FOR_THE_WHOLE = ("whole", "everything", "the_order", "cancelling", "revoking")


class Wish:
    def __init__(self, order: Order, said: Mentions, asked: Sequence[Clause]) -> None:
        self._order, self._said = order, said
        self._clauses = [_object_of(clause) for clause in asked]
        self._pieces = [piece for clause in self._clauses for piece in clause.cut("joint")]
        outright = (piece for piece in self._pieces if piece.has("refund") or stance(piece) is Stance.NONE)
        self.spared = said.spared - items_in(outright, order).keys()
        """The lines that the mail is content with, and does not ask for all the same."""
        self.named = [found for piece in self._pieces if (found := self._lines_named(piece) - self.spared)]
        """For each thing that it names, the lines that may be meant."""
        self.pointers = [clause.only("it") for clause in self._clauses if clause.has("it") and not self.named]
        self.numbers = self._numbers()
        self.counts = (self.numbers | ({2} if self.has("pair") else set())) - {1}
        self.shipping = self._shipping()
        """Whether it wants the shipping, if it says."""

    def has(self, *cues: str) -> bool:
        return any(any_has(self._clauses, cue) for cue in cues)

    @property
    def is_for_one(self) -> bool:
        """As in "that one", or "the extra" of two."""
        surplus = self.has("surplus") and any(self._order.lines[place].quantity == 2 for place in self._said.units)
        return surplus or (self.has("selecting", "first", "second") and not self.named)

    @property
    def may_be_whole(self) -> bool:
        return self.has("full", *_FOR_THE_WHOLE) or any(self._said.affirms(cue) for cue in _FOR_THE_WHOLE)

    @property
    def must_be_whole(self) -> bool:
        """It asks for everything, and the mail sets nothing apart."""
        apart = any(any_has(self._said.sentences, cue) for cue in ("excepting", "waiving", "retaining"))
        return any(map(self._says_in_full, self._pieces)) and not (apart or self.spared or self.shipping is False)

    @property
    def names_a_charge(self) -> bool:
        """As in "refund the handling fee", where only the word for money is known."""
        things = (each for clause in self._clauses for each in clause.without("elsewhere").only("thing").cut("joint"))
        charges = (each for each in things if each.has("price") or each.has("fee"))
        unknown = (each.without("general").without("fee") for each in charges if not items_in([each], self._order))
        return any(not each.language.stop.issuperset(each.text.split()) for each in unknown)

    def _lines_named(self, piece: Clause) -> set[int]:
        """After "the rice was split", "one bag" is of the rice, whatever else comes in bags."""
        found, blamed = set(lines_in(piece, self._order)), self._said.blamed
        by_its_pack = piece.has("container") and not lines_in(piece.without("container"), self._order)
        return set() if by_its_pack and blamed and found.isdisjoint(blamed) else found

    def _numbers(self) -> set[int]:
        in_names = {word for line in self._order.lines[:LINES_MAX] for word in words(line.name)}
        return {count for clause in self._clauses for count in counts_in(clause) if str(count) not in in_names}

    def _shipping(self) -> bool | None:
        if not self._order.shipping:
            return None
        if named := [piece for piece in self._pieces if piece.has("shipping")]:
            return not any_has(named, "unhappy")
        return False if self.has("goods_alone") else None

    def _says_in_full(self, piece: Clause) -> bool:
        if any(map(piece.has, ("units", "unhappy", "shipping_alone"))) or lines_in(piece, self._order):
            return False
        if piece.has("rest"):
            return bool(self._order.refunded)
        return piece.has("everything") or (piece.has("full") and (piece.has("order") or piece.has("my_money")))


def _object_of(asked: Clause) -> Clause:
    """In "refund those two, the string survived", what follows the pause is a remark."""
    clause = asked.without("reason").without("excepting").without("waiving")
    parts = clause.text.split(" , ")
    for place, part in enumerate(map(clause.saying, parts), 1):
        if part.has("pair") or part.has("it") or (part.has("units") and counts_in(part)):
            shipping = [each for each in parts[place:] if clause.saying(each).has("shipping")]
            return clause.saying(" , ".join(parts[:place] + shipping))
    return clause
