import json
import os
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

import click

from countersign.cli.terminal import progress
from countersign.domain.errors import CountersignError
from countersign.trials.bench import report
from countersign.trials.bench.figures import Figure

# Each is a module of trials.bench with a function `measure`.
BENCHMARKS = (
    "guard", "mail", "mailbox", "scale", "load", "importing", "ledger", "pages", "doors", "commands", "memory",
)  # fmt: skip


@click.command("bench")
@click.argument("names", nargs=-1, type=click.Choice(BENCHMARKS))
@click.option("--mails", type=click.IntRange(1), default=2000, show_default=True, help="The length of `memory`.")
@click.option(
    "--report",
    "file",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the rows of `doors`, `commands` and `pages` to this file, and print only their summary.",
)
@click.option("--json", "as_json", is_flag=True)
def bench_command(names: tuple[str, ...], mails: int, file: Path | None, as_json: bool) -> None:
    """Time the product beside its yardsticks, on throwaway shops. With no names, run every benchmark.

    Prints a Markdown table.
    """
    if file and not os.access(file.parent, os.W_OK):
        raise CountersignError(f"{file} cannot be written. Name a file in a folder that you can write to.")
    figures: list[Figure] = []
    with progress("Measuring", len(names or BENCHMARKS)) as advance:
        for name in names or BENCHMARKS:
            measure = import_module(f"countersign.trials.bench.{name}").measure
            figures += measure(mails) if name == "memory" else measure()
            advance(1)
    if as_json:
        click.echo(json.dumps([asdict(figure) | {"ratio": figure.ratio, "met": figure.met} for figure in figures]))
    else:
        click.echo(report.summary(figures) if file else report.table(figures))
    if file:
        file.write_text(report.page(figures, " ".join(["countersign bench", *names, "--report", str(file)])), "utf-8")
