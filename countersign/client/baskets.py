"""An agent's operations on price lists and baskets, and their answers. See `operations`."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from countersign.client.operations import LIST_MAX, Arguments, Name, Operation, Text
from countersign.client.results import Allowance, Receipt
from countersign.domain.mandate import Period

LINES_MAX = 200
QUANTITY_MAX = 100_000
CYCLES_MAX = 156


class FoundOffer(BaseModel):
    supplier: str
    sku: str
    name: str
    category: str
    unit: str
    price: str


class FoundOffers(BaseModel):
    currency: str
    offers: list[FoundOffer]
    more: bool


class ShownLine(BaseModel):
    number: int
    supplier: str
    item: str
    amount: str
    receipt: Receipt | None
    """Of this cycle. None until the line has run."""


class ShownBasket(BaseModel):
    id: str
    agent: str
    title: str
    status: str
    """`empty`, `draft` or `discarded` until it is approved; then its mandate's status."""
    currency: str
    sum: str
    period: Period | None
    cycles: int
    next_cycle: date | None
    mandate_id: str | None
    lines: list[ShownLine]


class ShownBaskets(BaseModel):
    baskets: list[ShownBasket]


class PlannedBasket(BaseModel):
    lines: list[ShownLine]
    mandate: Allowance


class Wanted(Arguments):
    """Either an invoice_id, or a supplier and a sku."""

    invoice_id: Text = ""
    """One that a mandate of yours covers. The owner can add any other."""
    supplier: Text = ""
    sku: Text = ""
    quantity: int = Field(default=1, ge=1, le=QUANTITY_MAX)


class Outline(Arguments):
    title: Name
    period: Literal["week", "month"] | None = None
    """Leave it out for a basket that runs once."""
    cycles: int | None = Field(None, ge=1, le=CYCLES_MAX)
    """For how many weeks or months it recurs. Leave it out for 12."""
    starts: date | None = None
    """Leave it out for today."""


class Contents(Outline):
    lines: list[Wanted] = Field(min_length=1, max_length=LINES_MAX)


class SearchPrices(Operation[FoundOffers]):
    """Search suppliers' price lists, cheapest first.

    A name or unit shows only figures, measures and your query's words, with … for the rest. Add words to narrow it.
    """

    reads_only = True
    query: Text = ""
    most: int = Field(20, ge=1, le=LIST_MAX)


class PlanBasket(Contents, Operation[PlannedBasket]):
    """Price a basket, and see the mandate that it would need. It changes nothing."""

    reads_only = True


class DraftBasket(Contents, Operation[ShownBasket]):
    """Put a basket before the shop's owner. If she approves it, you get a mandate for just its payees and sums."""


class AddToBasket(Operation[ShownBasket]):
    """Add lines to one of your baskets. Once it is approved, its mandate does not grow with it."""

    basket_id: Name
    lines: list[Wanted] = Field(min_length=1, max_length=LINES_MAX)


class ListBaskets(Operation[ShownBaskets]):
    """Your latest baskets, newest first, with where each line stands."""

    reads_only = True
    most: int = Field(10, ge=1, le=50)


class RunBasket(Operation[ShownBasket]):
    """Pay an approved basket, with a receipt for each line. A repeat in the same cycle pays nothing twice."""

    basket_id: Name
