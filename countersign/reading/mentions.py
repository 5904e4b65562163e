"""What a mail says of each of an order's lines, going only by the words next to its name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from countersign.domain.records import Order
from countersign.domain.request import Topic
from countersign.reading.clauses import Clause
from countersign.reading.complaints import Stance, came_instead, stance
from countersign.reading.grammar import finds_fault
from countersign.reading.items import LINES_MAX, Items, counts_in, lines_in, names_other_goods
from countersign.reading.judging import Judged


class Mentions:
    def __init__(self, order: Order, before: Sequence[Judged], after: Sequence[Judged]) -> None:
        """`before` runs to the end of the request, and so holds whatever its "it" stands for."""
        self._order = order
        self._moods: dict[int, set[Stance]] = defaultdict(set)
        self._blame: dict[int, int] = {}
        self.units: Items = {}
        """Every line that is named."""
        self.sentences = [sentence.whole for sentence in (*before, *after)]
        self.of_parcel = False
        """It finds fault with the consignment."""
        self.gone: set[int] = set()
        """The lines that are missing, were sent back, or are named beside a refund, and not for the good."""
        self.blamed: set[int] = set()
        """The lines that are named in a complaint, for good or ill."""
        self.counts: set[int] = set()
        self.counts_the_good = False
        """It counts what came or is fine, so that the units at fault are the others."""
        self.singles_out = False
        """As in "only the beans"."""
        self.last: set[int] = set()
        self.faults_unknown = False
        """It finds fault with goods that are not on the order by that name."""
        for sentence in before:
            self.last = self._hear(sentence) or self.last
        earlier = set(self.units)
        for sentence in after:
            self._hear(sentence)
        self.faulted = {place for place in earlier or self.units if self._moods[place] == {Stance.FAULTS}}
        self.spared = {place for place in self.units if self._moods[place] == {Stance.CONTENT}}
        self.uneven = len(set(self._blame.values())) > 1
        """It speaks worse of some lines than of others."""
        most = max((self._blame.get(place, 0) for place in earlier or self.units), default=0)
        self.worst = {place for place in earlier or self.units if most and self._blame.get(place) == most}

    def affirms(self, cue: str) -> bool:
        return any(each.has(cue) and not each.has("unhappy") for whole in self.sentences for each in whole.cut("joint"))

    def _hear(self, sentence: Judged) -> set[int]:
        """Returns the lines that it names last."""
        last: set[int] = set()
        whole, complains = sentence.whole, sentence.topic is Topic.PROBLEM
        asks = whole.has("refund") and not whole.has("declining")
        for piece, mood in _moods(sentence):
            self.of_parcel |= piece.without("whole").has("parcel") and stance(piece) is Stance.FAULTS
            self.counts.update(counts_in(piece))
            self.counts_the_good |= bool(counts_in(piece)) and _mood(piece) is Stance.CONTENT
            named = lines_in(piece, self._order)
            asked = lines_in(piece.without("reason"), self._order) if asks and named else {}
            self.singles_out |= bool(named) and (piece.opens("narrowing") or piece.has("only_came"))
            if not named and (complains or mood is Stance.FAULTS):
                named = self._by_quantity(piece)
                self.faults_unknown |= not named and self._is_goods(piece)
            for place, units in named.items():
                self.units[place] = units or self.units.get(place) or self._order.lines[place].quantity
                # A word that fits two lines says nothing sure of either.
                if mood is Stance.BOUGHT or not (units or len(named) == 1):
                    continue
                if (mood is Stance.FAULTS and whole.has("absent")) or (mood is Stance.NONE and place in asked):
                    self.gone.add(place)
                self._moods[place] |= {mood} - {Stance.NONE}
                if not sentence.is_subject:
                    blame = 2 if mood is Stance.FAULTS else int(complains and mood is Stance.NONE)
                    self._blame[place] = max(blame, self._blame.get(place, 0))
            self.blamed |= named.keys() if complains or mood is Stance.FAULTS else set()
            last = set(named) or last
        return last

    def _is_goods(self, piece: Clause) -> bool:
        return names_other_goods(piece, self._order) or (piece.has("container") and not piece.has("parcel"))

    def _by_quantity(self, piece: Clause) -> Items:
        """Whatever the word for them, "the two sets" are the line of which two were bought."""
        counts = set(counts_in(piece)) - {1}
        lines = enumerate(self._order.lines[:LINES_MAX])
        fitting = {place: line.quantity for place, line in lines if line.quantity in counts}
        return fitting if len(fitting) == 1 else {}


def _moods(sentence: Judged) -> Iterator[tuple[Clause, Stance]]:
    """The members of a list share what is said of one of them, as far as the next "but"."""
    whole = sentence.whole
    content = sentence.topic is Topic.KEEP and not (whole.has("turning") or finds_fault(whole.without("denying")))
    for part in whole.language.pattern("turning").sub(r"\n\g<0>", whole.text).split("\n"):
        pieces = [(piece, _mood(piece)) for piece in whole.saying(part).cut("joint")]
        felt = {own for _, own in pieces} - {Stance.NONE}
        shared = next(iter(felt)) if len(felt) == 1 and not whole.has("refund") else Stance.NONE
        for place, (piece, own) in enumerate(pieces):
            if piece.has("excepting") or piece.has("refund"):
                yield piece, Stance.NONE
            elif (content and Stance.BOUGHT not in felt) or (place and came_instead(pieces[place - 1][0], piece)):
                yield piece, Stance.CONTENT
            else:
                yield piece, shared if own is Stance.NONE else own


def _mood(piece: Clause) -> Stance:
    own = stance(piece)
    return Stance.CONTENT if own is Stance.RECEIVED else own
