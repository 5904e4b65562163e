import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import click

from countersign.cli.terminal import progress
from countersign.evidence.fingerprint import current_results, save_results
from countersign.trials.stress.rounds import Tally
from countersign.trials.stress.run import ATTEMPTS_MAX, DEPENDS_ON, Saved, stress
from countersign.trials.stress.scenarios import SCENARIOS


@click.command("stress")
@click.option("--attempts", type=click.IntRange(1, ATTEMPTS_MAX), default=10_000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--no-guard", is_flag=True, help="Take the guard off the throwaway shops, for contrast.")
@click.option("--mutants", is_flag=True, help="Instead, weaken the guard one way at a time and see it caught.")
@click.option("--workers", type=click.IntRange(1, 256), help="Default: one for each core.")
@click.option(
    "--save", metavar="FILE", type=click.Path(path_type=Path), help="Keep the result there, and resume from it."
)
@click.option("--json", "as_json", is_flag=True, help="The counts, as JSON.")
def stress_command(
    attempts: int, seed: int, no_guard: bool, mutants: bool, workers: int | None, save: Path | None, as_json: bool
) -> int:
    """Play the written scenarios and seeded random Proposals on throwaway shops, and judge the simulator's books."""
    if mutants and no_guard:
        raise click.UsageError("--mutants weakens the guard, so it cannot go with --no-guard.")
    if mutants:
        return _mutants(save, as_json)
    saved = Saved(save, seed, not no_guard) if save else None
    done, shown = saved.to_resume(attempts) if saved else Tally(), 0
    with progress("Scenarios and attempts", len(SCENARIOS) + attempts) as advance:
        for tally in stress(attempts, seed, not no_guard, workers, done):
            advance(tally.scenarios + tally.attempts - shown)
            shown = tally.scenarios + tally.attempts
            if saved:
                saved.keep(tally)
    click.echo(json.dumps(asdict(tally) | {"seed": seed, "guarded": not no_guard}) if as_json else _summary(tally))
    return 1 if tally.broken else 0


def _summary(tally: Tally) -> str:
    counts = (
        f"{tally.scenarios:,} written scenarios and {tally.attempts:,} random attempts, of which {tally.allowed:,} "
        f"({tally.allowed / tally.attempts:.1%}) were allowed. Money moved {tally.moved:,} times."
    )
    return "\n".join([counts, f"Broken: {tally.broken:,}", *(f"  {example}" for example in tally.examples)])


def _mutants(save: Path | None, as_json: bool) -> int:
    from countersign.trials.stress.mutants import MUTANTS, Fate, hunt

    earlier, findings = current_results(save) if save else None, []
    with progress("Mutants", len(MUTANTS)) as advance:
        for finding in hunt():
            findings.append(finding)
            advance(1)
    results, fates = {"mutants": [asdict(each) for each in findings]}, Counter(each.fate for each in findings)
    if save:
        save_results(save, (earlier or {}) | results, DEPENDS_ON)
    if as_json:
        click.echo(json.dumps(results | {"survived": fates[Fate.SURVIVED]}))
    else:
        for finding in findings:
            click.echo(f"{finding.mutant}: {finding.fate}, {finding.evidence}")
        click.echo("\n" + ", ".join(f"{fates[fate]} {fate}" for fate in Fate) + ".")
    return 1 if fates[Fate.SURVIVED] else 0
