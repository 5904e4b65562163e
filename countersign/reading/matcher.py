"""Which entry of knowledge answers a question, by meaning. scripts/train-matcher builds the weights."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import Any

from countersign.reading.networks import MATCHER, run

SUBJECT_CHARS_MAX, TEXT_CHARS_MAX = 100, 600


def odds(question: str, subject: str, entries: Sequence[str]) -> list[float]:
    """For each entry, the odds that it is the answer against there being none."""
    return run(_odds, (shown(question, subject), [shown(entry) for entry in entries]))


def shown(text: str, subject: str | None = None) -> str:
    """As the network is shown it, in training and in use. Only a question has a subject."""
    heading = "" if subject is None else f"{subject[:SUBJECT_CHARS_MAX]} |"
    return " ".join(f"{heading} {text[:TEXT_CHARS_MAX]}".lower().split())


def log_odds(whole: Any, covered: Any) -> Any:
    """From how alike the two are as wholes, and how well the entry covers the pieces that matter in the question."""
    return 8 * whole + 16 * covered - 12.4


def _odds(texts: tuple[str, list[str]]) -> list[float]:
    question, entries = texts
    asked = _meaning(question)
    return [exp(_fit(asked, _known(entry))) for entry in entries]


def _fit(asked: tuple[Any, Any, Any], known: tuple[Any, Any, Any]) -> float:
    (whole, pieces, matters), (its_whole, its_pieces, _) = asked, known
    return float(log_odds(whole @ its_whole, (pieces @ its_pieces.T).max(1) @ matters))


def _meaning(text: str) -> tuple[Any, Any, Any]:
    """Of the whole and of each piece, at unit length, and each piece's share of what matters."""
    import numpy

    scores = MATCHER.scores(MATCHER.encode(text))
    pieces, matters = scores[:, :-1], numpy.exp(scores[:, -1] - scores[:, -1].max())
    whole, lengths = pieces.sum(0), numpy.linalg.norm(pieces, axis=1, keepdims=True)
    return whole / numpy.linalg.norm(whole), pieces / lengths, matters / matters.sum()


_known = lru_cache(maxsize=256)(_meaning)
