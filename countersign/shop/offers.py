"""Stored price lists, and the search of them."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, false, func, insert, select

from countersign.domain.basket import Offer
from countersign.domain.money import Money
from countersign.domain.sealed import Sealed, words_of
from countersign.domain.subjects import Plan
from countersign.store.database import put
from countersign.store.tables.baskets import offers, price_lists
from countersign.store.tables.shop import suppliers as supplier_rows

QUERY_WORDS_MAX = 20
CLOSEST_MAX = 200
_COUNT = re.compile(r"\A[0-9]+ ?[x×] ", re.IGNORECASE)


class PriceList(NamedTuple):
    supplier: str
    size: int
    private: bool
    """Shown only to agents that may already buy from this supplier."""
    imported_at: datetime


def sku_key(sku: str) -> str:
    """The same for an Offer's sku and for the code or name that it was made from."""
    return Sealed(sku).as_code().casefold()


def lists(db: Connection) -> list[PriceList]:
    return [PriceList(*row) for row in db.execute(select(price_lists).order_by(price_lists.c.supplier))]


def digest(listed: Sequence[Offer]) -> str:
    return sha256(repr([(_texts(offer), offer.price) for offer in listed]).encode()).hexdigest()


def replace_list(tx: Connection, about: PriceList, listed: Sequence[Offer]) -> None:
    drop_list(tx, about.supplier)
    tx.execute(insert(offers), list(map(_row, listed)))
    put(tx, price_lists, **about._asdict())


def drop_list(tx: Connection, supplier: str) -> None:
    for table in (offers, price_lists):
        tx.execute(delete(table).where(table.c.supplier == supplier))


def find(db: Connection, supplier: str, sku: str) -> Offer | None:
    row = db.execute(select(offers).where(offers.c.supplier == supplier, _has_sku(sku))).first()
    return None if row is None else _offer(row)


def search(
    db: Connection, query: str, suppliers: Collection[str], most: int, categories: Collection[str] = ()
) -> list[Offer]:
    """Cheapest first. Each word of the query must begin a word of the Offer, in any case and without accents."""
    theirs = offers.c.supplier.in_(suppliers)
    found = select(offers).where(theirs, *(_has_words(words_of(query)[:QUERY_WORDS_MAX]) if query.strip() else ()))
    if categories:
        listed = db.scalars(select(offers.c.category).where(theirs).distinct()).all()
        found = found.where(offers.c.category.in_([each for each in listed if _is_among(each, categories)]))
    return [_offer(row) for row in db.execute(found.order_by(*offers.c["amount", "supplier", "key"]).limit(most))]


def is_in(db: Connection, plan: Plan, categories: Collection[str]) -> bool:
    """Where the payee's price list has categories, the line that the item names decides, and not the agent's word."""
    theirs = offers.c.supplier.in_(select(supplier_rows.c.id).where(supplier_rows.c.payee == plan.payee))
    if db.scalar(select(offers.c.key).where(theirs, offers.c.category != "").limit(1)) is None:
        return plan.category in categories
    return any(_is_among(row.category, categories) for row in _named(db, theirs, _COUNT.sub("", plan.item)))


def stem(word: str) -> str:
    """Without the ending of an English plural."""
    return re.sub(r"(?<=[sxh])es$|(?<=..[^s])s$", "", word)


def _named(db: Connection, among: ColumnElement[bool], item: str) -> Sequence[Row[Any]]:
    """The lines with this sku; else with this very name; else the shortest that have all of its words."""
    lines = select(offers).where(among).order_by(func.length(offers.c.name)).limit(CLOSEST_MAX)
    if coded := db.execute(lines.where(_has_sku(item))).all():
        return coded
    found = db.execute(lines.where(*_has_words(words_of(item)))).all()
    exact = [row for row in found if _offer(row).for_people() == item]
    return exact or [row for row in found if len(row.name) == len(found[0].name)]


def _has_sku(sku: str) -> ColumnElement[bool]:
    # A list that version 0.1.0 imported is keyed by the supplier's own words.
    return offers.c.key.in_([sku_key(sku), sku.casefold()])


def _has_words(words: Sequence[str]) -> list[ColumnElement[bool]]:
    # A number must match whole, or a search for 10 cm would buy 100 cm.
    wanted = (f" {word} " if word[0].isdigit() else f" {stem(word)}" for word in dict.fromkeys(words))
    return [(offers.c.words + " ").contains(each) for each in wanted] or [false()]


def _is_among(category: str, allowed: Collection[str]) -> bool:
    """The owner names a category by its words, and a basket's mandate by its code."""
    return category in allowed or Sealed(category).as_code() in allowed


def _texts(offer: Offer) -> dict[str, str]:
    sealed = {"sku": offer.code, "name": offer.name, "category": offer.category, "unit": offer.unit}
    return {column: text.for_people() for column, text in sealed.items()}


def _row(offer: Offer) -> dict[str, object]:
    texts = _texts(offer)
    searched = {"key": sku_key(offer.sku), "words": " ".join(["", *words_of(" ".join(texts.values()))])}
    return (
        texts | searched | {"supplier": offer.supplier, "currency": offer.price.currency, "amount": offer.price.minor}
    )


def _offer(row: Row[Any]) -> Offer:
    code, name, category, unit = map(Sealed, (row.sku, row.name, row.category, row.unit))
    return Offer(row.supplier, code, name, category, unit, Money(row.amount, row.currency))
