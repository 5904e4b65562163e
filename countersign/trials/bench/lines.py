"""Times a line, written as a user would write it, and then makes sure that it did its work."""

import re
import time
from collections.abc import Callable, Mapping
from statistics import median
from string import Template
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, func, select, true

from countersign.domain.errors import CountersignError
from countersign.store.database import Store
from countersign.store.tables.ledger import entries
from countersign.trials.bench.interfaces import Interface
from countersign.trials.bench.placeholders import Placeholders

PROCESS_ROUNDS = 3


class Adds(NamedTuple):
    """For work that its answer does not show: the one row that it must add to the database."""

    table: Table
    which: ColumnElement[bool] = true()

    def counted(self, store: Store) -> int:
        with store.read() as db:
            return db.execute(select(func.count()).select_from(self.table).where(self.which)).scalar_one()


def entry(kind: str) -> Adds:
    return Adds(entries, entries.c.kind == kind)


Proof = str | Adds
"""A string is a pattern that the answer matches only if the work was done. It may repeat the line's `$names`."""
Lines = Mapping[str, Proof]


class Line(NamedTuple):
    name: str
    by: Interface
    text: str
    proof: Proof

    def milliseconds(self, given: Placeholders, **more: object) -> float:
        given.tidy()
        try:
            return self._milliseconds(given, given.values_for(self.text, more))
        except CountersignError as error:
            raise CountersignError(f"{self.name} did not do its work, so its time means nothing. {error}") from None

    def _milliseconds(self, given: Placeholders, values: dict[str, str]) -> float:
        send, store = self.by(given.shop, Template(self.text).substitute(values)), given.shop.desk.store
        before = self.proof.counted(store) if isinstance(self.proof, Adds) else 0
        start = time.perf_counter()
        answer = send()
        seconds = time.perf_counter() - start
        if isinstance(self.proof, Adds):
            if (added := self.proof.counted(store) - before) != 1:
                raise CountersignError(f"It added {added} rows to {self.proof.table.name}, not one.")
        elif not re.search(Template(self.proof).substitute({name: re.escape(values[name]) for name in values}), answer):
            raise CountersignError(f"It said: {answer[-300:]}")
        return 1000 * seconds


def in_turns(rounds: int, *contenders: Callable[[], float]) -> list[float]:
    """The median of each one's own times. They take turns, so that a busy machine slows all alike."""
    return [median(times) for times in zip(*([each() for each in contenders] for _ in range(rounds)), strict=True)]
