"""Figures as Markdown."""

import os
import platform
from collections import defaultdict
from collections.abc import Iterable, Sequence

from countersign.trials.bench.figures import Figure


def table(figures: Iterable[Figure]) -> str:
    return _markdown(["What", "Measured", "Yardstick", "Ratio", "Target"], map(_row, figures))


def summary(figures: Sequence[Figure]) -> str:
    """One row for each group, after the figures that are in none."""
    alone, groups = [figure for figure in figures if not figure.group], _groups(figures)
    headings = ["Group", "Rows", "Times", "Worst ratio", "In", "Target"]
    summed = _markdown(headings, (_summed(name, group) for name, group in groups.items()))
    return "\n\n".join([table(alone)] * bool(alone) + [summed] * bool(groups))


def page(figures: Iterable[Figure], command: str) -> str:
    """Every row that `summary` sums up."""
    machine = f"{os.cpu_count()} {platform.machine()} cores, {platform.system()} and Python {platform.python_version()}"
    opening = f"Written by `{command}` on {machine}. [Performance](performance.md) says how each row is measured."
    sections = (f"## {name}\n\n{table(group)}" for name, group in _groups(figures).items())
    return "\n\n".join(["# Benchmarks", opening, *sections]) + "\n"


def _groups(figures: Iterable[Figure]) -> dict[str, list[Figure]]:
    groups = defaultdict(list)
    for figure in figures:
        if figure.group:
            groups[figure.group].append(figure)
    return groups


def _row(figure: Figure) -> list[str]:
    return [
        figure.name,
        f"{_rounded(figure.value)} {figure.unit}",
        f"{_rounded(figure.yardstick)} {figure.unit} ({figure.yardstick_name})" if figure.yardstick else "",
        _rounded(figure.ratio) if figure.ratio else "",
        _target(figure),
    ]


def _summed(name: str, group: Sequence[Figure]) -> list[str]:
    """A group's rows share their unit and their target."""
    values, worst = [figure.value for figure in group], max(group, key=lambda figure: figure.ratio or 0)
    times = f"{_rounded(min(values))} to {_rounded(max(values))} {worst.unit}"
    return [name, str(len(group)), times, _rounded(worst.ratio or 0), worst.name, _target(worst)]


def _target(figure: Figure) -> str:
    return f"At most {_rounded(figure.target)}{'' if figure.met else ': **missed**'}" if figure.target else ""


def _markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *rows])


def _rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
