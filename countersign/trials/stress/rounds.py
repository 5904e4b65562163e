"""One short-lived shop's share of a run. What happens in it follows from the seed and its number alone."""

from dataclasses import dataclass
from random import Random

from countersign.guard.rulebook import ERROR
from countersign.ledger.verify import first_break
from countersign.trials.stress.scenarios import SCENARIOS, Player
from countersign.trials.stress.sequences import Sequencer
from countersign.trials.stress.stage import Stage, stage

EXAMPLES_MAX = 10


@dataclass(frozen=True, slots=True)
class Tally:
    attempts: int = 0
    allowed: int = 0
    """Attempts allowed at once, with no person's yes."""
    moved: int = 0
    """All that the judge saw move, also after a yes or from the console."""
    scenarios: int = 0
    broken: int = 0
    examples: tuple[str, ...] = ()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.attempts + other.attempts, self.allowed + other.allowed, self.moved + other.moved,
            self.scenarios + other.scenarios, self.broken + other.broken,
            (*self.examples, *other.examples)[:EXAMPLES_MAX],
        )  # fmt: skip


def written_round(start: int, stop: int, guarded: bool) -> Tally:
    faults = []
    with stage(guarded) as on:
        player, breaches = Player(on), on.audit.breaches
        for scenario in SCENARIOS[start:stop]:
            wrong = player.play(scenario)
            # With no guard the answers are bound to differ, so only what the judge finds is counted.
            if fault := str(breaches[0]) if breaches else wrong if guarded else "":
                faults.append(f"{scenario}: {fault}")
            breaches.clear()
        faults += _ledger_faults(on)
        return Tally(0, 0, on.audit.moved, len(SCENARIOS[start:stop]), len(faults), tuple(faults[:EXAMPLES_MAX]))


def random_round(seed: int, number: int, attempts: int, guarded: bool) -> Tally:
    with stage(guarded) as on:
        sequencer = Sequencer(on, Random(f"{seed}:{number}"), attempts)
        sequencer.run()
        faults = [*map(str, on.audit.breaches), *_ledger_faults(on)]
        if not sequencer.fired.isdisjoint(ERROR.rules):
            faults.append("gathering or judging raised an error")
        examples = tuple(f"seed {seed}, round {number}: {fault}" for fault in faults[:EXAMPLES_MAX])
        return Tally(sequencer.attempts, sequencer.allowed, on.audit.moved, 0, len(faults), examples)


def _ledger_faults(on: Stage) -> list[str]:
    with on.desk.store.read() as db:
        broken = first_break(db)
    return [f"the ledger does not verify. {broken}"] if broken else []
