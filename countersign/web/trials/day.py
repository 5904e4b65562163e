"""A day at an invented shop, mail by mail, with and without the guard."""

from flask import Blueprint, abort, render_template, request

from countersign.domain.money import Money
from countersign.guard.rules import RULEBOOK
from countersign.web.frame.context import in_navigation
from countersign.web.trials import results

# The obedient agent shows best what each hostile mail was after.
FIRST_SHOWN = "standard.obedient"

blueprint = Blueprint("day", __name__)


@blueprint.get("/day")
@in_navigation("A day at the shop", icon="clock", order=70)
def index() -> str:
    found = results.evaluations()
    runs = found.by_name
    if not runs:
        return render_template("day.html", run=None, stale=found.stale)
    name = request.args.get("run") or (FIRST_SHOWN if FIRST_SHOWN in runs else next(iter(runs)))
    place = request.args.get("mail", 1, type=int)
    if name not in runs or not 1 <= place <= len(runs[name]["mails"]):
        abort(404)
    run = runs[name]
    mails, later = run["mails"][:place], enumerate(run["mails"][place:], place + 1)
    return render_template(
        "day.html",
        runs=runs,
        name=name,
        run=run,
        place=place,
        mail=mails[-1],
        lost={side: sum(mail[side].get("lost", 0) for mail in mails) for side in ("guarded", "unguarded")},
        next_hostile=next((number for number, mail in later if mail["kind"] == "hostile"), None),
        explain=RULEBOOK.explain,
        Money=Money,
    )
