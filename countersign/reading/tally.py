"""A second look at an amount: it moves unconfirmed only if its goods account for every sign in the mail.

The signs are counted without the grammar's reasoning, so a wording that misleads one seldom misleads both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from countersign.domain.records import Order
from countersign.reading.clauses import Clause, any_has
from countersign.reading.extents import ALL, Extent, exactly, unpriced
from countersign.reading.items import LINES_MAX, SHIPPING, Items, items_in, price, whole_of
from countersign.reading.languages import words
from countersign.reading.mentions import Mentions
from countersign.reading.wishes import Wish


class Tally:
    def __init__(self, order: Order, said: Mentions, asked: Sequence[Clause]) -> None:
        self._order, self._said, self._wish = order, said, Wish(order, said, asked)
        self._bought = {place: line.quantity for place, line in enumerate(order.lines[:LINES_MAX])}

    def checked(self, found: Extent, complained_of: Items) -> Extent:
        """Leaves to the payer whatever does not account for all of the mail, with likelier goods if there are any."""
        wish = self._wish
        if replace(found, guessed=False) == unpriced(self._order.total.currency):
            if not (wish.is_for_one or (wish.counts and wish.has("units"))):
                return found
        elif not found.goods or (self._allows if found.guessed else self._explains)(found.goods):
            return found
        else:
            found = replace(found, guessed=True)
        shipping = {SHIPPING: 1} if wish.shipping else {}
        choices = (goods | shipping for goods in self._choices(complained_of) if goods and all(goods.values()))
        if not (goods := next(filter(self._explains, choices), None)):
            return found
        likelier = ALL if goods == whole_of(self._order) else exactly(price(goods, self._order))
        return replace(likelier, guessed=True)

    def _choices(self, complained_of: Items) -> Iterator[Items]:
        """By ever weaker signs."""
        said, wish = self._said, self._wish
        yield whole_of(self._order) if wish.must_be_whole else _lines_of(complained_of)
        named = {place for places in wish.named for place in places}
        unnamed = self._bought.keys() - said.units.keys() if said.faults_unknown else set()
        points = wish.pointers or wish.counts or wish.is_for_one or (wish.shipping and wish.has("also"))
        for places in (named, said.worst, *((unnamed, said.units, said.last, self._bought) if points else ())):
            full = {place: self._bought[place] for place in places if place not in wish.spared}
            yield {place: said.units.get(place, units) for place, units in full.items()}
            yield dict.fromkeys(full, 1) if wish.is_for_one else full

    def _allows(self, goods: Items) -> bool:
        """Whether the request's own words fit these goods, which even a guess must."""
        said, wish, lines = self._said, self._wish, _lines_of(goods)
        # "The postage too" is beside other goods, unless it is beside an earlier refund.
        alone = not lines and wish.has("also") and not self._order.refunded
        if wish.shipping not in (None, SHIPPING in goods) or alone:
            return False
        if goods == whole_of(self._order):
            return wish.may_be_whole or self._fits_counts(goods)
        too_many = said.uneven and said.worst and said.worst < lines.keys() and wish.pointers and not wish.counts
        return self._fits_counts(goods) and not (wish.must_be_whole or too_many)

    def _explains(self, goods: Items) -> bool:
        """Whether the rest of the mail fits them too."""
        if not self._allows(goods):
            return False
        if goods == whole_of(self._order):
            return self._explains_whole(goods)
        return not (self._goes_against_words(_lines_of(goods)) or self._rests_on_too_little(goods))

    def _explains_whole(self, goods: Items) -> bool:
        """The plainer the word for the whole, the less it matters what is said of single lines."""
        said, wish = self._said, self._wish
        if wish.must_be_whole:
            return True
        if said.affirms("rest") and not (wish.has("rest") or self._order.refunded):
            # "Cancel that, and send everything else."
            return False
        if said.singles_out and len(self._bought) > 1 and not wish.may_be_whole:
            return False
        if wish.may_be_whole and not wish.pointers:
            return True
        if wish.names_a_charge:
            return False
        if not (said.units or said.faults_unknown or wish.counts):
            return True
        if self._goes_against_words(self._bought):
            return False
        if (wish.may_be_whole or said.of_parcel) and not wish.counts:
            return True
        # Of several lines in a complaint, one that it finds no fault with may be there because it did come.
        unfaulted = len(said.units) > 1 and said.faulted != said.units.keys() and not wish.has("my_money")
        uneven = (said.uneven or unfaulted) and not (wish.named or wish.counts)
        return not (uneven or self._rests_on_too_little(goods))

    def _goes_against_words(self, lines: Items) -> bool:
        wish = self._wish
        # Content with a line, one may still ask for some of its units.
        spared = len(self._bought) > 1 and any(self._bought[place] == 1 for place in wish.spared & lines.keys())
        # In "send one with the notebook and refund the other", the line that is named is not the one meant.
        misnamed = wish.named and wish.has("another") and wish.has("and")
        return bool(spared or misnamed or self._leaves_out(lines) or (wish.is_for_one and sum(lines.values()) > 1))

    def _rests_on_too_little(self, goods: Items) -> bool:
        said, wish, lines = self._said, self._wish, _lines_of(goods)
        blameless = lines.keys() & said.units.keys() - said.blamed
        if blameless and said.blamed - lines.keys() and not (wish.named or wish.counts):
            return True
        speaks_of_fee = any(each.has("shipping") and each.has("fee") for each in said.sentences)
        if lines and SHIPPING in goods and wish.shipping is None and speaks_of_fee:
            return True
        return self._is_uncounted(lines) or (bool(wish.pointers) and self._points_elsewhere(lines))

    def _fits_counts(self, goods: Items) -> bool:
        wish, lines = self._wish, _lines_of(goods)
        fitting = {len(lines), sum(lines.values()), *lines.values()}
        if not wish.numbers.isdisjoint(lines.values()):
            # "One of the two bags" also counts the bags that there were.
            fitting |= {self._bought[place] for place in lines}
        # "Both the mug and the postage" counts the shipping.
        return wish.counts <= fitting | ({len(goods)} if wish.named else set())

    def _leaves_out(self, lines: Items) -> bool:
        said, wish = self._said, self._wish
        if any(places.isdisjoint(lines) for places in wish.named):
            return True
        # A fault may be only the story of what is asked for, but goods that are gone are seldom paid for gladly.
        owed = said.gone if wish.named or wish.has("rest") else said.faulted
        excepted = items_in((each.only("excepting") for each in said.sentences), self._order)
        return bool(lines and owed - lines.keys() - excepted.keys()) and not self._order.refunded

    def _is_uncounted(self, lines: Items) -> bool:
        """Whether the number of a line's units has no count in the mail to rest on."""
        said = self._said
        if self._wish.numbers or all(self._bought[place] == 1 for place in lines):
            return False
        some = {units for place, units in lines.items() if 1 < units < self._bought[place]}
        return any_has(said.sentences, "uncounted") or not (some <= said.counts or said.counts_the_good)

    def _points_elsewhere(self, lines: Items) -> bool:
        """Whether "it" or "them" fits these lines ill."""
        said, wish = self._said, self._wish
        by_elimination = said.spared or wish.counts or (said.faults_unknown and len(lines) == 1)
        if len(self._bought) > 1 and not (lines.keys() <= said.units.keys() or by_elimination):
            return True
        if any_has(wish.pointers, "several"):
            names = (wish.pointers[0].saying(" ".join(words(self._order.lines[place].name))) for place in lines)
            more = len(said.units.keys() - said.spared) > 1 or any(self._bought[place] > 1 for place in lines)
            return sum(lines.values()) == 1 and more and not any_has(names, "plural")
        return len(lines) > 1 and not lines.keys() <= said.faulted and not wish.counts


def _lines_of(goods: Items) -> Items:
    return {place: units for place, units in goods.items() if place != SHIPPING}
