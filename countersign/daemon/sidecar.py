"""A second process for the learned reader, which is there only while there is mail to read.

ONNX Runtime, NumPy and the weights are nearly half of the daemon's memory, and only a process that ends gives all of
it back. This module is also what that process runs, so it imports little.
"""

import pickle
import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from subprocess import PIPE, Popen
from threading import Event, Lock, Thread
from typing import IO, Any

from countersign import child
from countersign.domain.errors import TryLater
from countersign.reading import networks

# A start costs a third of a second, so a trickle of mail spends a small part of its time on starts.
REST_AFTER_SECONDS = 5.0
# An answer takes milliseconds. The workers that wait for one keep their leases, so nobody else would step in.
STUCK_AFTER_SECONDS = 30.0
TRIES_MAX = 2
THREADS = 4


class ReaderFault(TryLater):
    def __init__(self, fault: str) -> None:
        super().__init__(f"The reader failed: {fault}. If it fails on every mail, install Countersign again.")


class _Process:
    """Many threads ask at once. If they took turns, it would stand idle while each waited for the interpreter."""

    def __init__(self) -> None:
        # NumPy, which has nothing to multiply, would start a thread for each core; glibc, a heap for each thread.
        environment = child.environment() | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
        self.popen = Popen(child.command(__name__), stdin=PIPE, stdout=PIPE, env=environment)
        self.waiting: dict[int, Future[Any]] = {}
        self.used_at, self.writing = time.monotonic(), Lock()


class Sidecar:
    def __init__(self) -> None:
        self._lock, self._numbers = Lock(), count()
        self._process: _Process | None = None

    def call(self, function: Callable[[Any], Any], argument: object) -> Any:
        """`function` has no effects, so if the process has died it can be asked of a new one."""
        for _ in range(TRIES_MAX):
            with suppress(OSError):
                return self._ask(function, argument).result()
        raise TryLater("The reader's process does not run. Check that the machine has memory free, and see the log.")

    def rest(self, if_unused_for: float = 0) -> None:
        with self._lock:
            process = self._process
            if process and not process.waiting and time.monotonic() - process.used_at >= if_unused_for:
                self._process = None
                process.popen.kill()
                process.popen.wait()

    def end_if_stuck(self, silent_for: float) -> None:
        """Its callers then ask a new one."""
        with self._lock:
            process = self._process
            if process and process.waiting and time.monotonic() - process.used_at >= silent_for:
                process.popen.kill()

    def _ask(self, function: Callable[[Any], Any], argument: object) -> Future[Any]:
        answer: Future[Any] = Future()
        with self._lock:
            if self._process is None:
                self._process = _Process()
                Thread(target=self._listen, args=(self._process,), daemon=True).start()
            number, process = next(self._numbers), self._process
            if not process.waiting:
                process.used_at = time.monotonic()
            process.waiting[number] = answer
        assert process.popen.stdin
        # A full pipe must not hold the Sidecar's lock. If the process has died, the listener closes it and says so.
        with process.writing, suppress(OSError, ValueError):
            _send(process.popen.stdin, (number, function, argument))
        return answer

    def _listen(self, process: _Process) -> None:
        assert process.popen.stdout
        with suppress(OSError), process.popen:
            for number, result, fault in _received(process.popen.stdout):
                process.used_at = time.monotonic()
                answer = process.waiting.pop(number)
                if fault:
                    answer.set_exception(ReaderFault(fault))
                else:
                    answer.set_result(result)
            process.popen.kill()
            with self._lock:
                if self._process is process:
                    self._process = None
            for answer in process.waiting.values():
                answer.set_exception(BrokenPipeError())


@contextmanager
def reading_apart(
    rest_after: float = REST_AFTER_SECONDS, stuck_after: float = STUCK_AFTER_SECONDS
) -> Iterator[Sidecar]:
    sidecar, over = Sidecar(), Event()

    def watch() -> None:
        while not over.wait(rest_after / 10):
            sidecar.end_if_stuck(stuck_after)
            sidecar.rest(rest_after)

    Thread(target=watch, daemon=True).start()
    try:
        with networks.run_by(sidecar.call):
            yield sidecar
    finally:
        over.set()
        sidecar.rest()


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _received(pipe: IO[bytes]) -> Iterator[Any]:
    """Until the other process ends, however it ends, or writes something else, which can raise anything."""
    with suppress(Exception):
        while True:
            yield pickle.load(pipe)


def _serve() -> None:
    # Ctrl-C reaches both processes, and the daemon has yet to finish the mail in hand.
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, signal.SIG_IGN)
    writing = Lock()

    def answer(number: int, function: Callable[[Any], Any], argument: object) -> None:
        try:
            result, fault = function(argument), ""
        except BaseException as error:  # A panic in the tokenizer is no Exception.
            result, fault = None, type(error).__name__
        with writing:
            _send(sys.stdout.buffer, (number, result, fault))

    with ThreadPoolExecutor(THREADS) as pool:
        for question in _received(sys.stdin.buffer):
            pool.submit(answer, *question)


if __name__ == "__main__":
    _serve()
