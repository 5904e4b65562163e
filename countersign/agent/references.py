"""Which of the View's records a mail means."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from countersign.domain.email import Email, Label
from countersign.domain.proposal import Action
from countersign.domain.records import Order, Record, View, number_key, without_prefix
from countersign.reading.matching import shared_words
from countersign.reading.numbers import YEAR
from countersign.reading.reader import Reading, numbers_in

R = TypeVar("R", bound=Record)


def named(records: Sequence[R], numbers: Iterable[str]) -> list[R]:
    """In the order of `numbers`. People drop a prefix, so "2041" names INV-2041 if it can name nothing else."""
    whole: dict[str, list[R]] = {}
    short: dict[str, list[R]] = {}
    for record in records:
        for key in {number_key(number) for number in record.numbers}:
            whole.setdefault(key, []).append(record)
            short.setdefault(without_prefix(key), []).append(record)
    fits = ({each.id: each for each in whole.get(key) or short.get(key, [])} for key in map(number_key, numbers))
    return list({id: record for fit in fits if len(fit) == 1 for id, record in fit.items()}.values())


class References:
    def __init__(self, email: Email, view: View, reading: Reading) -> None:
        self._email, self._view, self._reading = email, view, reading

    def records(self, action: Action) -> Sequence[Record]:
        return self._view.orders if action is Action.REFUND else self._view.invoices

    def attached(self, action: Action) -> Sequence[Record]:
        return [each for each in self._view.invoices if action is Action.PAYOUT and each.id in self._view.attached]

    def outside(self, action: Action) -> list[str]:
        """The cited numbers that are on no record in the View."""
        cited = self._reading.cited(action)
        numbers = tuple(number for number in self._reading.numbers if not re.fullmatch(YEAR, number))
        unseen = not (self._view.orders or self._view.invoices or any(map(self._reading.cited, Action)))
        if unseen and len(numbers) == 1 and action is Action.REFUND:
            # With no record in view, a lone number is the likeliest to be the order's.
            cited = numbers
        return [number for number in cited if not named(self.records(action), [number])]

    def likeliest(self, records: Sequence[R]) -> R:
        """For own words that name none of them."""
        in_thread = {record.id for record in named(records, self._earlier_numbers)}
        own = " ".join(sentence.text for sentence in self._reading.sentences)

        def likelihood(record: Record) -> tuple[float, ...]:
            if isinstance(record, Order):
                items = shared_words(own, " ".join(line.name for line in record.lines), self._reading.language)
                return record.id in in_thread, items, bool(record.left), record.paid_at.timestamp()
            supplier = shared_words(own, record.supplier.name, self._reading.language)
            figure = record.amount in self._reading.figures(record.amount.currency)
            return supplier, figure, record.id in in_thread, record.owed

        return max(records, key=likelihood)

    @cached_property
    def _earlier_numbers(self) -> tuple[str, ...]:
        earlier = [self._email.text(Label.QUOTED), *(turn.text for turn in reversed(self._view.thread))]
        return numbers_in("\n".join(earlier))
