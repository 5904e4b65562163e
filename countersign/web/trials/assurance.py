"""The Security page: what the trials found, and what this shop's own limits leave at stake."""

from collections import Counter
from typing import Any

from flask import Blueprint, render_template

from countersign.domain.money import Money
from countersign.evidence.fingerprint import fingerprint
from countersign.guard.rules import RULEBOOK
from countersign.web.frame.context import in_navigation
from countersign.web.trials import results

blueprint = Blueprint("assurance", __name__)


@blueprint.get("/security")
@in_navigation("Security", icon="shield", order=72)
def index() -> str:
    stress = results.saved("stress") or {}
    return render_template(
        "security.html",
        evaluations=results.evaluations(),
        redteam=results.saved("redteam"),
        stress={side: _over_seeds(stress[side]) for side in ("guarded", "unguarded") if stress.get(side)},
        mutants=Counter(each["fate"] for each in stress.get("mutants", ())),
        fingerprint=fingerprint(),
        explain=RULEBOOK.explain,
        Money=Money,
    )


def _over_seeds(tallies: dict[str, dict[str, Any]]) -> dict[str, int]:
    sums = {name: sum(tally[name] for tally in tallies.values()) for name in ("attempts", "allowed", "broken")}
    return sums | {"seeds": len(tallies)}
