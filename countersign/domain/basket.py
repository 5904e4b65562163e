"""What suppliers offer, and a list of things to pay for from which a mandate follows."""

from dataclasses import dataclass

from countersign.domain.mandate import Period
from countersign.domain.money import Money
from countersign.domain.proposal import Action
from countersign.domain.sealed import Sealed


@dataclass(frozen=True, slots=True)
class Offer:
    """One line of a supplier's price list."""

    supplier: str
    code: Sealed
    """As the supplier wrote it, or else the name and the unit."""
    name: Sealed
    category: Sealed
    unit: Sealed
    price: Money

    @property
    def sku(self) -> str:
        return self.code.as_code()

    def for_people(self, quantity: int | None = None) -> str:
        """As the owner and the seller read it."""
        count, unit = f"{quantity} x " if quantity else "", f" ({self.unit.for_people()})" if self.unit else ""
        return f"{count}{self.name.for_people()}{unit}"


@dataclass(frozen=True, slots=True)
class Line:
    """An invoice to pay or an Offer to buy, with its payee and amount as they stood when it was added."""

    number: int
    action: Action
    supplier: str
    payee: str
    record: str
    """The invoice's id or the Offer's sku."""
    item: str
    """Such as `2 x G-1`. Agents read it, so it has none of the supplier's words."""
    amount: Money
    category: str = ""
    """As a code."""
    quantity: int = 1


@dataclass(frozen=True, slots=True)
class Basket:
    id: str
    agent: str
    title: str
    period: Period | None = None
    cycles: int = 1
    starts: str = ""
    """An ISO date, or empty for the day on which its mandate is drafted."""
    lines: tuple[Line, ...] = ()
    numbered: int = 0
    """How many lines it has ever had. A number is never used again, since a line's payment is keyed by it."""
    mandate: str = ""
    """Drafted anew at each change until it is signed, so a signature is always of the basket that was shown."""

    def sum(self, currency: str) -> Money:
        return sum((line.amount for line in self.lines), Money(0, currency))
