"""How much a request is for, and the sums that need no look at an order's lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from countersign.domain.money import Money
from countersign.domain.records import Invoice
from countersign.reading.clauses import Clause, any_has
from countersign.reading.items import Items
from countersign.reading.sums import share_in, sums_in


@dataclass(frozen=True, slots=True)
class Extent:
    """As in a Request: None is all that is left."""

    amount: Money | None = None
    ceiling: Money | None = None
    guessed: bool = False
    """The words do not settle it, so the payer must confirm it."""
    goods: Items = field(default_factory=dict, compare=False)
    """What it is the price of, unless it is a figure or a share."""

    def exceeds(self, total: Money) -> bool:
        return self.ceiling is not None and self.ceiling > total

    def rounds_up(self, total: Money) -> bool:
        """As "forty bucks" does of 38.95."""
        return self.exceeds(total) and not self.exceeds(Money(total.minor * 11 // 10, total.currency))


ALL = Extent()


def exactly(amount: Money) -> Extent:
    return Extent(amount, amount) if amount.minor > 0 else unpriced(amount.currency)


def unpriced(currency: str) -> Extent:
    """A ceiling of nothing makes the guard hold any amount for the owner."""
    return Extent(None, Money(0, currency))


def unpicked(currency: str) -> Extent:
    """Some of the order's goods, but the words do not tell which. The payer is asked to pick them."""
    return Extent(None, Money(0, currency), guessed=True)


def share_of(whole: Money, share: tuple[int, int]) -> Extent:
    above, below = share
    return exactly(Money((2 * whole.minor * above + below) // (2 * below), whole.currency))


def total(sums: Sequence[Money], currency: str) -> Extent:
    if any(each.currency != currency for each in sums):
        return unpriced(currency)
    added, largest = sum(each.minor for each in sums), max(sums)
    # In "$9 and $5, so $14" the largest is the others' total.
    return exactly(largest if len(sums) > 2 and added == 2 * largest.minor else Money(added, currency))


def of_invoice(asked: Sequence[Clause], said: Sequence[Clause], invoice: Invoice) -> Extent:
    """`said` is all that the mail says of the invoice. Whatever puts its amount in doubt leaves it to the owner."""
    currency = invoice.amount.currency
    sums = (figure.money(currency) for clause in said for figure in clause.sums)
    in_part = any_has(asked, "balance") and any(each != invoice.amount for each in sums)
    doubtful = any_has(said, "paying_less") or any_has(said, "not_by_paypal")
    found = _asked_of(asked, invoice)
    return replace(found, guessed=doubtful or (in_part and found == ALL))


def _asked_of(asked: Sequence[Clause], invoice: Invoice) -> Extent:
    currency = invoice.amount.currency
    for clause in (each.without("excepting") for each in asked):
        sums = sums_in(clause, currency)
        # A figure beside several invoices is their total, or another one's amount.
        if sums and len(clause.named) < 2 and not clause.has("both"):
            return exactly(invoice.amount) if invoice.amount in sums else total(sums[:1], currency)
        if share := share_in(clause):
            return share_of(invoice.amount, share)
    return ALL
