"""Loads and runs the reader's two small networks, in this process or wherever the daemon wants them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from operator import call
from threading import Lock
from typing import Any, TypeVar

from countersign.bundled import DATA

# The networks have no places beyond these.
PIECES_MAX = 512

A = TypeVar("A")
R = TypeVar("R")
Runner = Callable[[Callable[[Any], Any], Any], Any]

_loading = Lock()
_runners: list[Runner] = [call]


@contextmanager
def run_by(runner: Runner) -> Iterator[None]:
    """Meanwhile all that needs a network is handed to `runner`, as a function and its argument that both pickle."""
    _runners.append(runner)
    try:
        yield
    finally:
        _runners.remove(runner)


def run(function: Callable[[A], R], argument: A) -> R:
    result: R = _runners[-1](function, argument)
    return result


class Network:
    """Only for use inside a function that is given to `run`."""

    def __init__(self, name: str) -> None:
        self.folder = DATA / "reader" / name

    def encode(self, text: str) -> Any:
        with _loading:
            tokenizer, _ = _load(self)
        return tokenizer.encode(text.encode(errors="replace").decode())

    def scores(self, encoding: Any) -> Any:
        """A row for each piece. One text at a time, since in a batch its rounding would depend on the others."""
        return _load(self)[1].run(None, {"ids": [encoding.ids]})[0][0]


READER, MATCHER = Network("model"), Network("matcher")


@cache
def _load(network: Network) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(network.folder / "tokenizer.json"))
    tokenizer.enable_truncation(PIECES_MAX)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Both keep memory for good, the second a plan for each length of text that it has met.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    weights = str(network.folder / "model.onnx")
    return tokenizer, onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
