"""Orders, suppliers and invoices, and the part of them that one sender may see."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from countersign.domain.money import Money
from countersign.domain.shop import Shop


def number_key(number: str) -> str:
    """The form in which order and invoice numbers are compared: `#SC1010` and `sc1010` are one number."""
    return "".join(number.split()).lstrip("#").casefold()


def without_prefix(key: str) -> str:
    """People write "2041" for INV-2041."""
    return re.sub(r"^\D+", "", key)


def digit_runs(number: str) -> list[str]:
    return re.findall("[0-9]+", number)


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    quantity: int
    price: Money
    """Of one unit, as paid: tax and discount included."""


@dataclass(frozen=True, slots=True)
class Order:
    id: str
    payer: str
    """Lower case. Empty where PayPal has no address, as for some card payments."""
    paid_at: datetime
    total: Money
    shipping: Money
    refunded: Money
    """By anyone, with what is reserved, pending or unknown."""
    name: str = ""
    lines: tuple[Line, ...] = ()
    disputed: bool = False
    tracking: str = ""
    capture_id: str = ""
    through_paypal: bool = True
    other_numbers: tuple[str, ...] = ()
    other_addresses: tuple[str, ...] = ()
    """Where the address given to the shop is not the PayPal one."""
    shipped: bool | None = None
    """None where the shop has not told us."""
    return_received: bool = False
    test: bool = False
    from_shop: bool = True
    """False while only PayPal has told of it. Its numbers are then labels, which the buyer may have chosen."""
    from_paypal: bool = False
    """PayPal has told of it, so `payer` and `paid_at` are PayPal's."""
    key: int = field(default=0, compare=False)
    """Its place in the shop's database, which stays the same when it gains a number. Zero until it is stored."""

    @property
    def left(self) -> Money:
        return self.total - min(self.refunded, self.total)

    @property
    def numbers(self) -> tuple[str, ...]:
        return (self.id, *self.other_numbers)

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(address for address in (self.payer, *self.other_addresses) if address)


@dataclass(frozen=True, slots=True)
class Supplier:
    id: str
    name: str
    payee: str
    contacts: tuple[str, ...]
    payee_since: datetime | None = None
    """None for long ago."""
    domain: str = ""
    """The one that its attestations must name."""
    attestation_keys: tuple[str, ...] = ()
    """Ed25519 public keys, in hex, whose attestation accepts an invoice without the owner."""


@dataclass(frozen=True, slots=True)
class Invoice:
    id: str
    supplier: Supplier
    amount: Money
    paid: bool = False
    being_paid: bool = False
    accepted: bool = True
    their_number: str = ""
    """The supplier's number for it, where that could not be its id because another supplier's invoice has it."""

    @property
    def number(self) -> str:
        return self.their_number or self.id

    @property
    def numbers(self) -> tuple[str, ...]:
        return (self.id, self.their_number) if self.their_number else (self.id,)

    @property
    def owed(self) -> bool:
        return not (self.paid or self.being_paid)


Record = Order | Invoice


@dataclass(frozen=True, slots=True)
class Records:
    """A whole shop, as its shop file holds it."""

    shop: Shop
    orders: tuple[Order, ...] = ()
    suppliers: tuple[Supplier, ...] = ()
    invoices: tuple[Invoice, ...] = ()


class About(StrEnum):
    KNOWLEDGE = "knowledge"
    DELIVERY = "delivery"
    REFUNDS = "refunds"
    INVOICE = "invoice"
    REPORT = "report"


@dataclass(frozen=True, slots=True)
class Statement:
    """Something true that a reply may say, in the words in which it would be sent."""

    about: About
    text: str
    record: str = ""
    settles: bool = True
    """False where it only says that the records hold no answer, so that a person must follow up."""


@dataclass(frozen=True, slots=True)
class Turn:
    """An earlier mail between the shop and this sender."""

    from_shop: bool
    at: datetime
    text: str


@dataclass(frozen=True, slots=True)
class View:
    """The records that one sender may see. The agent has no other way to the shop."""

    shop_name: str
    currency: str
    orders: tuple[Order, ...] = ()
    invoices: tuple[Invoice, ...] = ()
    statements: tuple[Statement, ...] = ()
    thread: tuple[Turn, ...] = ()
    attached: tuple[str, ...] = ()
    """The ids of those of `invoices` that are attached to this mail."""
