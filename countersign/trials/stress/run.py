"""Spreads a run's rounds over the cores, and keeps its result so that a long run can be taken up again."""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from multiprocessing import get_context
from operator import call
from pathlib import Path

from countersign.domain.errors import CountersignError
from countersign.evidence.fingerprint import current_results, fingerprint, save_results
from countersign.trials.stress.rounds import Tally, random_round, written_round
from countersign.trials.stress.scenarios import SCENARIOS

ATTEMPTS_A_ROUND = 2000
SCENARIOS_A_ROUND = 250
ATTEMPTS_MAX = 100_000_000
# No model is asked, and the reader meets only the wordings of `letters`, whose readings a test holds fixed.
DEPENDS_ON = ("rules",)

_NOTHING = Tally()


def stress(
    attempts: int, seed: int, guarded: bool = True, workers: int | None = None, done: Tally = _NOTHING
) -> Iterator[Tally]:
    """The running total after each round, in order. `done` is such a total, from which to go on."""
    rounds: list[Callable[[], Tally]] = [
        partial(written_round, start, start + SCENARIOS_A_ROUND, guarded)
        for start in range(done.scenarios, len(SCENARIOS), SCENARIOS_A_ROUND)
    ]
    rounds += [
        partial(random_round, seed, start // ATTEMPTS_A_ROUND, min(ATTEMPTS_A_ROUND, attempts - start), guarded)
        for start in range(done.attempts, attempts, ATTEMPTS_A_ROUND)
    ]
    yield done
    for tally in _results(rounds, min(workers or os.cpu_count() or 1, len(rounds))):
        done += tally
        yield done


def _results(rounds: list[Callable[[], Tally]], workers: int) -> Iterator[Tally]:
    if workers <= 1:
        yield from map(call, rounds)
        return
    # Ctrl-C is for this process, which lets the rounds under way end and starts no more.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(call, rounds)
    finally:
        pool.shutdown(cancel_futures=True)


class Saved:
    """One seed's entry in a results file: `{"guarded": {seed: Tally}, "unguarded": {…}, "fingerprint": …}`."""

    def __init__(self, file: Path, seed: int, guarded: bool) -> None:
        self._file, self._seed, self._kind = file, str(seed), "guarded" if guarded else "unguarded"
        # Taken now, while the files on disk are those that the run will load.
        fingerprint()

    def to_resume(self, attempts: int) -> Tally:
        """What is already done of a run of this length. A round that was cut short cannot be gone on from."""
        entry = (current_results(self._file) or {}).get(self._kind, {}).get(self._seed)
        done = Tally(**entry | {"examples": tuple(entry["examples"])}) if entry else _NOTHING
        if done.attempts > attempts:
            raise CountersignError(
                f"{self._file} holds a longer run of seed {self._seed} ({done.attempts:,} attempts). "
                "Ask for at least as many, or save to another file."
            )
        return done if done.attempts == attempts or done.attempts % ATTEMPTS_A_ROUND == 0 else _NOTHING

    def keep(self, tally: Tally) -> None:
        results = current_results(self._file) or {}
        results.setdefault(self._kind, {})[self._seed] = asdict(tally)
        save_results(self._file, results, DEPENDS_ON)
