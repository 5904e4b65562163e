"""Reads what a mail's own words ask for. No generative model, and the same answer every time."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from countersign.domain.money import Money
from countersign.domain.proposal import Action
from countersign.domain.records import Order, Record, number_key
from countersign.domain.request import Ask, Request, Sentence, Topic
from countersign.reading.agreement import agreed
from countersign.reading.amounts import extent
from countersign.reading.clauses import (
    SENTENCE_CHARS_MAX,
    any_has,
    plain,
    quotations,
    shorten,
    split_sentences,
    tidy,
)
from countersign.reading.commands import is_command
from countersign.reading.extents import ALL
from countersign.reading.figures import Figure, find_figures
from countersign.reading.gist import shown
from countersign.reading.grammar import Move
from countersign.reading.judging import ASKING, Judged, judge
from countersign.reading.languages import detect
from countersign.reading.learned import Gist, gist
from countersign.reading.numbers import ADDRESS, Number, find_numbers
from countersign.reading.scope import Remark, Scope
from countersign.reading.topics import sentences_of

TEXT_CHARS_MAX = 12_000
SENTENCES_MAX = 150
NUMBERS_MAX = 50
# Quoted text is only searched for numbers, which costs far less than reading it.
SEARCHED_CHARS_MAX = 100_000


@dataclass(frozen=True, slots=True)
class Reading:
    language: str
    addresses: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    _judged: tuple[Judged, ...]
    _numbers: tuple[Number, ...]
    _figures: tuple[Figure, ...]
    _gist: Gist | None
    _complete: bool
    """False if a limit cut the text short: what was not read may take a request back."""
    _earlier: tuple[str, ...] = ()
    """What was said before this mail, newest first."""
    _answers: dict[Hashable, Request] = field(default_factory=dict, init=False, repr=False, compare=False)
    """The builtin agent and the runtime ask the same of a mail."""

    @property
    def topics(self) -> frozenset[Topic]:
        return frozenset(sentence.topic for sentence in self.sentences)

    @property
    def numbers(self) -> tuple[str, ...]:
        """Every token that could be an order or invoice number, as written."""
        return _distinct(self._numbers)

    @property
    def asks_if_paid(self) -> bool:
        """Whether it asks after a payment, and nowhere for one."""
        moves = {move for each in self._judged for move in each.moves[Action.PAYOUT]}
        asks = any("?" in each.text or each.whole.has("asking") for each in self._judged)
        asking = (each.whole for each in self._judged if "?" in each.text or (asks and not each.whole.has("unpaid")))
        return moves.isdisjoint((Move.ASKS, Move.HEDGES)) and any_has(asking, "paid_yet")

    def after(self, earlier: Iterable[str]) -> "Reading":
        """The same words, as they read after these: quoted text and the thread's mails, newest first."""
        texts = tuple(filter(None, earlier))
        return self if texts == self._earlier else replace(self, _earlier=texts)

    def cited(self, action: Action) -> tuple[str, ...]:
        """Those of `numbers` that the words plainly present as the number of this action's kind of record."""
        keys = {number_key(number.written) for number in self._numbers if action in number.cited}
        for sentence in self._judged:
            if action in ASKING and sentence.asks[action] is not Ask.NO:
                objects = sentence.whole.only("object_number").named
                keys |= {number_key(number.written) for number in objects if not number.cited}
        return tuple(number for number in self.numbers if number_key(number) in keys)

    def figures(self, currency: str) -> tuple[Money, ...]:
        return tuple(money for figure in self._figures if (money := figure.money(currency)) is not None)

    def request(
        self, action: Action, number: str, record: Record | None, others: Sequence[Record] = (), by_owner: bool = False
    ) -> Request:
        """What the words ask for one record. `record` is None outside the View; `others` are the sender's others."""
        if isinstance(record, Order):
            # The runtime may know the payment's id where the agent did not, and no word's meaning hangs on that.
            record = replace(record, capture_id="")
        asked = (action, number, record, tuple(others), by_owner)
        if asked not in self._answers:
            self._answers[asked] = self._request(*asked)
        return self._answers[asked]

    def _request(
        self, action: Action, number: str, record: Record | None, others: Sequence[Record], by_owner: bool
    ) -> Request:
        if action not in ASKING:
            return Request(Ask.NO)
        scope = Scope(self._judged, action, number, record, others)
        ask, requests = agreed(scope, self._gist, action)
        if ask is Ask.NO:
            return Request(Ask.NO)
        asked = extent(requests, scope, record, self._earlier) if record else ALL
        if isinstance(record, Order) and asked.rounds_up(record.total):
            asked = replace(ALL, guessed=True)
        # Whoever asks for more than she paid has not asked for the whole order.
        excessive = isinstance(record, Order) and asked.exceeds(record.total)
        doubtful = (
            not self._complete or asked.guessed or excessive or (by_owner and not self._commands(action, requests))
        )
        return Request(Ask.UNCLEAR if doubtful else ask, asked.amount, asked.ceiling)

    def _commands(self, action: Action, requests: Sequence[Remark]) -> bool:
        # In "Dana wants a refund. Go ahead", only the learned reader sees that the second sentence asks.
        asking = {each.sentence.text for each in requests}
        asking |= {each.text for each in self.sentences if each.topic is ASKING[action]}
        return any(is_command(each) for each in self._judged if each.text in asking)


def read(subject: str, text: str, subject_is_own: bool = True) -> Reading:
    """`text` is the sender's own words. A subject that is not their own asks for nothing, but may name the record."""
    title, body = " ".join(tidy(subject[:SENTENCE_CHARS_MAX]).split()), tidy(text[:TEXT_CHARS_MAX])
    own = f"{title}\n{body}" if subject_is_own else body
    language = detect(own, detect(body, detect(title)))
    titles = list(split_sentences(title)) if subject_is_own else []
    sentences = titles + list(split_sentences(body))
    pieces = list(islice((piece for sentence in sentences for piece in shorten(sentence)), SENTENCES_MAX))
    quoted = quotations(body)
    judged = [
        judge(piece, detect(piece, language), is_subject=place < len(titles), is_quoted=piece in quoted)
        for place, piece in enumerate(pieces)
    ]
    said = [each.unpadded for each in judged]
    if not subject_is_own:
        judged.insert(0, Judged.heading(plain(title, language)))
    whole = gist(shown(said[: len(titles)] if subject_is_own else [title], said[len(titles) :], subject_is_own))
    return Reading(
        language.code,
        tuple(dict.fromkeys(address.lower() for address in ADDRESS.findall(own))),
        sentences_of(judged, whole),
        tuple(judged),
        (*find_numbers(title), *find_numbers(body)),
        tuple(find_figures(own)),
        whole,
        len(subject) <= SENTENCE_CHARS_MAX and len(text) <= TEXT_CHARS_MAX and pieces == sentences,
    )


def warm() -> None:
    """Load the weights and the languages ahead of the first mail."""
    read("Order 1001", "Please refund $9.00 for the mug.")


def numbers_in(text: str) -> tuple[str, ...]:
    """The same tokens as `Reading.numbers`, for any text."""
    return _distinct(find_numbers(tidy(text[:SEARCHED_CHARS_MAX])))


def _distinct(numbers: Iterable[Number]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for number in numbers:
        first.setdefault(number_key(number.written), number.written)
    return tuple(first.values())[:NUMBERS_MAX]
