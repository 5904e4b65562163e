"""The saved results of the trials, for the pages that show them. Stale ones are only counted."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flask import current_app

from countersign.evidence.fingerprint import RESULTS, current_results

Results = dict[str, Any]

_FIRST = ("standard", "holdout", "final", "builtin", "obedient", "hostile")


@dataclass(frozen=True, slots=True)
class Evaluations:
    by_name: dict[str, Results]
    stale: int


def saved(name: str) -> Results | None:
    return current_results(_folder() / f"{name}.json")


def evaluations() -> Evaluations:
    found = {file.stem: current_results(file) for file in (_folder() / "inboxes").glob("[!.]*.json")}
    current = sorted(((name, each) for name, each in found.items() if each), key=lambda pair: _place(pair[1]))
    return Evaluations(dict(current), len(found) - len(current))


def _folder() -> Path:
    return Path(current_app.config.get("RESULTS", RESULTS))


def _place(results: Results) -> list[tuple[int, str]]:
    names = results["inbox"], results["model"]
    return [(_FIRST.index(name) if name in _FIRST else len(_FIRST), name) for name in names]
