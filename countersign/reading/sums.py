"""The sums and shares that a clause asks for."""

import re
from itertools import takewhile

from countersign.domain.money import Money
from countersign.reading.clauses import Clause


def sums_in(clause: Clause, currency: str) -> list[Money]:
    """With or without a currency mark, leaving out those that are only told of."""
    asked = clause.without("mentioned")
    sums = [figure.money(currency) or Money(0, currency) for figure in asked.sums]
    return sums or [
        Money.parse(bare, currency) for bare in re.findall(r"(?<![#$\w])[0-9]{1,2}\b", asked.only("bare_sum").text)
    ]


def share_in(clause: Clause) -> tuple[int, int] | None:
    """So many parts in so many. A percentage that cannot be read is no part in a hundred."""
    said, language = clause.without("not_a_share").text.split(), clause.language
    word = "%" if "%" in said else next((word for word in said if word in language.shares), None)
    if word is None:
        return None
    before = said[: said.index(word)]
    spelled = sum(language.counts[each] for each in takewhile(language.counts.__contains__, reversed(before)))
    digits = re.fullmatch("([0-9]{1,4})(?:/([1-9][0-9]{0,2}))?", before[-1]) if before else None
    if word != "%":
        parts = int(digits[1]) if digits and int(digits[1]) < language.shares[word] else spelled
        return parts or 1, language.shares[word]
    return (int(digits[1]), 100 * int(digits[2] or 1)) if digits else (spelled, 100)
