"""A supplier's price list, as CSV."""

from typing import IO, NamedTuple

from countersign.domain.basket import Offer
from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.sealed import Sealed
from countersign.domain.text import one_line
from countersign.shop import spelling
from countersign.shop.offers import sku_key
from countersign.sync.exports.table import Layout, Row, Table

OFFERS_MAX = 50_000
_HEADINGS = {
    "name": "Name, Item name, Product name, Title, Description, Item description, Product description, Item, Product, "
    "Bezeichnung, Artikel, Désignation, Produit, Nombre, Descripción, Producto",
    "price": "Price, Unit price, Your price, Net price, Price each, Price per unit, Wholesale price, Trade price, "
    "Unit cost, Cost, List price, Preis, Einzelpreis, Prix, Prix unitaire, Precio, Precio unitario",
    "sku": "SKU, Code, Item code, Product code, Item number, Item no, Item #, Part number, Part no, Article number, "
    "Ref, Reference, ID, Artikelnummer, Art.-Nr., Código, Referencia",
    "category": "Category, Product category, Group, Type, Kategorie, Catégorie, Categoría",
    "unit": "Unit, Pack size, Pack, UOM, Unit of measure, Einheit, Unité, Unidad",
    "currency": "Currency, Währung, Devise, Moneda",
}
_UNPRICED = frozenset({"", "na", "poa", "por", "tbd", "tbc", "call", "onrequest", "aufanfrage", "surdemande"})


class Listed(NamedTuple):
    offers: list[Offer]
    unpriced: int
    """Rows with no price, such as headings of sections, which are left out."""


def read_prices(file: IO[bytes], supplier: str, currency: str) -> Listed:
    table = Table(file, [_layout(currency)], lambda _: None)
    found: dict[str, Offer] = {}
    unpriced = 0
    for row in table:
        if row.word("price") in _UNPRICED or not (price := _price(row, currency)):
            unpriced += 1
            continue
        offer = _offer(row, supplier, price)
        if found.setdefault(sku_key(offer.sku), offer) != offer:
            column = "sku" if row.text("sku") else "name"
            raise row.fault(column, f"{row.text(column)[:60]!r} is listed twice, in two ways. Give each its own code.")
        if len(found) > OFFERS_MAX:
            raise CountersignError(f"A price list can have {OFFERS_MAX:,} lines. Leave out what you never buy.")
    if not found:
        raise CountersignError("The file lists nothing with a price. Check that it is the supplier's price list.")
    return Listed(list(found.values()), unpriced)


def _layout(currency: str) -> Layout:
    columns = {name: headings.split(", ") for name, headings in _HEADINGS.items()}
    columns["price"] += [f"{heading} {currency}" for heading in columns["price"]]
    return Layout("price list", columns, ("name", "price"))


def _price(row: Row, currency: str) -> Money:
    if row.read("currency", spelling.currency, currency) != currency:
        raise row.fault("currency", f"The shop pays in {currency}. Ask the supplier for a list in {currency}.")
    if (price := row.money("price", currency)).minor < 0:
        raise row.fault("price", "A price cannot be below zero. Correct it, or remove the row.")
    return price


def _offer(row: Row, supplier: str, price: Money) -> Offer:
    name, unit = one_line(row.read("name", str)), one_line(row.text("unit"), 40)
    sku = one_line(row.number("sku")) or one_line(f"{name} {unit}")
    category = one_line(row.text("category"), 60).casefold()
    return Offer(supplier, Sealed(sku), Sealed(name), Sealed(category), Sealed(unit), price)
