"""Finds a person's address in any column of any table, so that a table added later cannot be forgotten."""

import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Select,
    Table,
    Text,
    TypeDecorator,
    select,
    type_coerce,
    update,
)

from countersign.domain.text import ERASED
from countersign.store.columns import Words

ROWS_AT_A_TIME = 2000
# Not part of a longer address, such as o'neil@ for neil@. In JSON, a line break before it ends in a letter.
_BEFORE, _AFTER = r"(?:(?<![\w.+-])(?<!\w['&])|(?<=\\[nrt]')|(?<=\\[nrt])|(?<=\.\.)|(?<=--))", r"(?![\w-]|\.\w)"
# A first name alone, or a word such as "none" in place of a tracking number, is in everybody's mail.
_TELLING = re.compile(r"\S\s\S|\d{4}")


class Mentions:
    """An address, and the names and tracking numbers that go with it. Only the address finds a row."""

    def __init__(self, address: str, names: Iterable[str]) -> None:
        self.address = address
        # One to each erasure, so that columns which must be unique stay so.
        self.stand_in = f"erased-{secrets.token_hex(4)}@erased.invalid"
        self._address = re.compile(_BEFORE + re.escape(address) + _AFTER, re.IGNORECASE)
        spelt = {r"\s+".join(map(re.escape, name.split())) for name in names if _TELLING.search(name)}
        self._names = re.compile("|".join(rf"(?<!\w){name}(?!\w)" for name in spelt) or "(?!)", re.IGNORECASE)

    def has_address(self, text: str) -> bool:
        return self.address in text.lower() and bool(self._address.search(text))

    def has_either(self, text: str) -> bool:
        return self.has_address(text) or bool(self._names.search(text))

    def removed(self, text: str, names_too: bool) -> str:
        text = self._address.sub(self.stand_in, text)
        return self._names.sub(ERASED, text) if names_too else text


class Place(NamedTuple):
    table: Table
    key: Mapping[str, Any]


def places(db: Connection, tables: Iterable[Table], mentions: Mentions) -> Iterator[Place]:
    for table in tables:
        yield from _having(db, table, mentions.has_address)


def remove_where(tx: Connection, table: Table, which: ColumnElement[bool], mentions: Mentions) -> None:
    """From rows that may be about the person, where a name is taken out even with no address beside it."""
    for place in list(_having(tx, table, mentions.has_either, which)):
        remove(tx, place, mentions)


def remove(tx: Connection, place: Place, mentions: Mentions) -> None:
    """Names are taken only out of what people wrote: a buyer can call herself by one of our own words."""
    columns = _texts(place.table)
    here = [place.table.c[name] == value for name, value in place.key.items()]
    row = tx.execute(_stored(place.table, columns).where(*here)).first() or ()
    changes = {
        column: type_coerce(cleaned, Text)
        for column, text in zip(columns, row, strict=False)
        if text and (cleaned := mentions.removed(text, isinstance(column.type, Words))) != text
    }
    if changes:
        tx.execute(update(place.table).where(*here).values(changes))


def _having(db: Connection, table: Table, has: Callable[[str], bool], *which: ColumnElement[bool]) -> Iterator[Place]:
    if columns := _texts(table):
        for row in db.execute(_stored(table, columns).where(*which).execution_options(yield_per=ROWS_AT_A_TIME)):
            if has("\n".join(filter(None, row[: len(columns)]))):
                yield Place(table, dict(zip(table.primary_key.columns.keys(), row[len(columns) :], strict=True)))


def _stored(table: Table, columns: list[Column[Any]]) -> Select[*tuple[Any, ...]]:
    """The columns as the database holds them, JSON unparsed, and then the row's key."""
    texts = [type_coerce(column, Text).label(f"text_{place}") for place, column in enumerate(columns)]
    return select(*texts, *table.primary_key)


def _texts(table: Table) -> list[Column[Any]]:
    """All that can hold text, but for the ids that join tables."""
    joining = {
        end
        for other in table.metadata.tables.values()
        for key in other.foreign_keys
        for end in (key.parent, key.column)
    }
    return [
        column
        for column in table.columns
        if column not in joining
        and isinstance(column.type.impl if isinstance(column.type, TypeDecorator) else column.type, Text)
    ]
