"""What a payer who is asked to confirm may choose instead: some of her order's lines, or its shipping."""

from collections.abc import Sequence

from countersign.domain.decision import Decision
from countersign.domain.money import Money
from countersign.domain.records import Line, Order
from countersign.domain.text import one_line
from countersign.reading.consent import changed_amount
from countersign.replies.phrases import Phrases

# A longer list is no help in a mail. Its payer can still answer with a sum.
PARTS_MAX = 40
NAME_CHARS_MAX = 80


def parts_of(order: Order, words: Phrases) -> list[Line]:
    """Empty if there is nothing to choose between."""
    shipping = [Line(words.say("shipping"), 1, order.shipping)] if order.lines else []
    parts = [each for each in (*order.lines, *shipping) if each.price.minor > 0]
    return parts if len(parts) <= PARTS_MAX and sum(each.quantity for each in parts) > 1 else []


def offers_amount(hold: Decision, parts: Sequence[Line]) -> bool:
    """More than the words ask for is not suggested to someone who can say what she means."""
    return hold.within_words or not parts


def question(hold: Decision, parts: Sequence[Line], words: Phrases) -> str:
    name = "confirm_ask" if offers_amount(hold, parts) else "confirm_which"
    return words.say(name, amount=hold.case.amount, record=hold.case.record)


def label(part: Line, words: Phrases) -> str:
    name = one_line(part.name, NAME_CHARS_MAX)
    return words.say("part_each" if part.quantity > 1 else "part", name=name, price=part.price, count=part.quantity)


def example(price: Money, words: Phrases) -> str:
    """A sum as she may write it. Some signs, such as NZ$, are not read in a reply, but every currency's code is."""
    usual = str(words.written(price))
    return usual if changed_amount(f"ok, {usual}") == price.decimal else str(price)


def price_of(counts: Sequence[int], parts: Sequence[Line], order: Order) -> Money | None:
    """Of so many units of each part. None unless she has chosen something, and only what is left of her order."""
    chosen = list(zip(counts, parts, strict=True))
    if not (any(counts) and all(0 <= count <= part.quantity for count, part in chosen)):
        return None
    if all(count == part.quantity for count, part in chosen):
        return order.left
    price = Money(sum(count * part.price.minor for count, part in chosen), order.total.currency)
    return price if price <= order.left else None
