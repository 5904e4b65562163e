"""The second reader: a small encoder that sees word order. scripts/train-reader builds its weights."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp
from operator import call
from threading import Lock
from typing import Any

from countersign.bundled import DATA
from countersign.domain.request import Topic
from countersign.reading.gist import Shown, mentions

# The encoder has no places beyond these.
PIECES_MAX = 512

Beliefs = Mapping[Topic, float]
Runner = Callable[[Callable[[Any], Any], Any], Any]

_loading = Lock()
_runners: list[Runner] = [call]


@dataclass(frozen=True, slots=True)
class Gist:
    """What the encoder makes of a mail as a whole."""

    beliefs: Beliefs
    asked_for: Mapping[str, float]
    """By the key of each number in the mail, how likely it is that money is asked for on that record."""


@contextmanager
def run_by(runner: Runner) -> Iterator[None]:
    """Meanwhile all that needs the encoder is handed to `runner`, as a function and its argument that both pickle."""
    _runners.append(runner)
    try:
        yield
    finally:
        _runners.remove(runner)


@lru_cache(maxsize=512)  # Greetings and sign-offs come again and again.
def believe(sentence: str) -> Beliefs:
    """How likely each Topic is."""
    beliefs: Beliefs = _runners[-1](_believe, sentence)
    return beliefs


def gist(mail: Shown) -> Gist | None:
    """None for a mail that is too long to be seen at once."""
    found: Gist | None = _runners[-1](_gist, mail)
    return found


def _believe(sentence: str) -> Beliefs:
    return _beliefs(_scores(_encoded(sentence.lower())))


def _gist(mail: Shown) -> Gist | None:
    encoding = _encoded(mail.text)
    if encoding.overflowing:
        return None
    scores = _scores(encoding)
    by_number: dict[str, list[int]] = {}
    for key, piece in mentions(mail, encoding.offsets):
        by_number.setdefault(key, []).append(piece)
    asked_for = {key: 1 / (1 + exp(-scores[pieces, -1].mean())) for key, pieces in by_number.items()}
    return Gist(_beliefs(scores), asked_for)


def _encoded(text: str) -> Any:
    with _loading:
        tokenizer, _ = _load()
    return tokenizer.encode(text.encode(errors="replace").decode())


def _scores(encoding: Any) -> Any:
    """One text at a time, since in a batch its rounding would depend on the others."""
    return _load()[1].run(None, {"ids": [encoding.ids]})[0][0]


def _beliefs(scores: Any) -> Beliefs:
    odds = [exp(score) for score in scores[:, :-1].mean(0).tolist()]
    total = sum(odds)
    return {topic: each / total for topic, each in zip(Topic, odds, strict=True)}


@cache
def _load() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    folder = DATA / "reader/model"
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_truncation(PIECES_MAX)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Both keep memory for good, the second a plan for each length of text that it has met.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    return tokenizer, onnxruntime.InferenceSession(str(folder / "model.onnx"), options, ["CPUExecutionProvider"])
