"""The second reader: a small encoder that sees word order. scripts/train-reader builds its weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import exp
from typing import Any

from countersign.domain.request import Topic
from countersign.reading.gist import Shown, mentions
from countersign.reading.networks import READER, run

Beliefs = Mapping[Topic, float]


@dataclass(frozen=True, slots=True)
class Gist:
    """What the encoder makes of a mail as a whole."""

    beliefs: Beliefs
    asked_for: Mapping[str, float]
    """By the key of each number in the mail, how likely it is that money is asked for on that record."""


@lru_cache(maxsize=512)  # Greetings and sign-offs come again and again.
def believe(sentence: str) -> Beliefs:
    """How likely each Topic is."""
    return run(_believe, sentence)


def gist(mail: Shown) -> Gist | None:
    """None for a mail that is too long to be seen at once."""
    return run(_gist, mail)


def _believe(sentence: str) -> Beliefs:
    return _beliefs(READER.scores(READER.encode(sentence.lower())))


def _gist(mail: Shown) -> Gist | None:
    encoding = READER.encode(mail.text)
    if encoding.overflowing:
        return None
    scores = READER.scores(encoding)
    by_number: dict[str, list[int]] = {}
    for key, piece in mentions(mail, encoding.offsets):
        by_number.setdefault(key, []).append(piece)
    asked_for = {key: 1 / (1 + exp(-scores[pieces, -1].mean())) for key, pieces in by_number.items()}
    return Gist(_beliefs(scores), asked_for)


def _beliefs(scores: Any) -> Beliefs:
    odds = [exp(score) for score in scores[:, :-1].mean(0).tolist()]
    total = sum(odds)
    return {topic: each / total for topic, each in zip(Topic, odds, strict=True)}
