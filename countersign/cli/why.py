import json
from datetime import UTC, datetime, timedelta
from typing import Any, BinaryIO

import click

from countersign.cli.terminal import json_option, open_store
from countersign.domain.clock import system_clock
from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.text import plural
from countersign.domain.verdict import Ruling, Verdict
from countersign.evidence import policy_diff, stats
from countersign.evidence.story import Story, story_of
from countersign.guard import datalog
from countersign.guard.rules import RULEBOOK
from countersign.shop import policy, shopfile
from countersign.shop.export import limits_json
from countersign.shop.fields import Fields, Pairs

BATCH_BYTES_MAX = 1024 * 1024


@click.command("rules")
@click.option("--datalog", "as_datalog", is_flag=True, help="As a program that clingo runs.")
@json_option
def rules_command(as_datalog: bool, as_json: bool) -> None:
    """Print the rules, in words, as Datalog, or as the ledger records them."""
    if as_datalog or as_json:
        click.echo(datalog.program(RULEBOOK) if as_datalog else json.dumps(RULEBOOK.to_json()))
        return
    width = max(len(rule.name) for rule in RULEBOOK.rules)
    for rule in RULEBOOK.rules:
        click.echo(f"{rule.name:{width}}  {rule.effect:14}  {rule.sentence}")


@click.command("explain")
@click.argument("decision", metavar="ID")
@click.option("--datalog", "as_datalog", is_flag=True, help="Print its rules and facts as a program that clingo runs.")
@json_option
def explain_command(decision: str, as_datalog: bool, as_json: bool) -> None:
    """Say why a decision fell as it did, and the smallest change that would have allowed it."""
    from countersign.evidence.remedies import smallest_changes

    with open_store() as store, store.read() as db:
        story = story_of(db, decision)
    judging = story.judging
    if as_datalog:
        if judging.facts is None:
            raise CountersignError("No facts could be gathered for this decision. Leave out --datalog.")
        click.echo("\n".join([datalog.program(judging.rulebook), *datalog.case(1, judging.facts, judging.lifted)]))
    elif as_json:
        described = _described(judging.action, judging.record, judging.amount, judging.verdict())
        more = {"facts": judging.facts, "outcome": story.outcome, "smallest_changes": smallest_changes(judging)}
        click.echo(json.dumps({"id": judging.decision} | described | more))
    else:
        _print_story(story, smallest_changes(judging))


def _print_story(story: Story, ways: list[dict[str, int]]) -> None:
    for step in story.steps:
        click.echo("\n  ".join([f"{step.at:%Y-%m-%d %H:%M} UTC  {step.text}", *step.reasons]))
    verdict, facts = story.judging.verdict(), story.judging.facts or {}
    if verdict.ruling is Ruling.ALLOW:
        click.echo("\nEvery rule that held it was approved." if story.judging.lifted else "\nNo rule stood against it.")
        return
    click.echo(f"\nThe facts behind {', '.join(verdict.rules)}:")
    for fact in story.facts(verdict.rules):
        click.echo(f"  {fact.meaning}: {fact.value} (from {fact.source})")
    if not ways:
        click.echo("\nNo change of limits or circumstances would have allowed it.")
    for place, way in enumerate(ways):
        click.echo("Or with:" if place else "\nWith all other facts as they were, the guard allows it with:")
        for name, value in way.items():
            shown = story.shown(name, value)
            click.echo(f"  {shown.meaning}: {shown.value} instead of {story.shown(name, facts[name]).value}")


@click.command("simulate")
@click.argument("file", type=click.File("rb"))
@json_option
def simulate_command(file: BinaryIO, as_json: bool) -> None:
    """Judge the proposals in FILE (- for standard input) in order, changing nothing.

    FILE is a JSON list such as [{"action": "refund", "record": "1001", "amount": "24.00"}].
    Optional fields: amount, payee, from (the writer's address) and confirmed.
    """
    from countersign.pipeline.setup.simulating import batch_from, simulate

    with open_store() as store:
        with store.read() as db:
            batch = batch_from(_json_list(file), policy.load(db).currency)
        results = simulate(store, batch, system_clock())
    if as_json:
        click.echo(json.dumps([_described(case.action, case.record, case.amount, said) for case, said in results]))
        return
    for case, verdict in results:
        heading = f"{verdict.ruling:6}  {case.action} of {case.amount} on {case.record}"
        click.echo("\n        ".join([heading, *RULEBOOK.explain(verdict.rules)]))


def _json_list(file: BinaryIO) -> list[object]:
    raw = file.read(BATCH_BYTES_MAX + 1)
    if len(raw) > BATCH_BYTES_MAX:
        raise CountersignError(f"The batch is over {BATCH_BYTES_MAX >> 20} MB. Split it.")
    try:
        items = json.loads(raw, object_pairs_hook=Pairs, parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        raise CountersignError("The batch is not JSON. See `countersign simulate --help` for an example.") from None
    return items if type(items) is list else [items]


@click.command("policy-diff")
@click.argument("changes", metavar="LIMIT=VALUE...", nargs=-1, required=True)
@click.option(
    "--last", type=click.IntRange(1, 100_000), default=policy_diff.RECENT, help="How many judgings to replay."
)
@json_option
def policy_diff_command(changes: tuple[str, ...], last: int, as_json: bool) -> None:
    """Replay history under other limits, such as refund_each=80.00, as though the shop were automatic."""
    if not all("=" in change for change in changes):
        raise click.UsageError("Write each change like refund_each=80.00.")
    given = {name.replace("-", "_"): value for name, value in (change.split("=", 1) for change in changes)}
    with open_store() as store, store.read() as db:
        shop = policy.load(db)
        limits = shopfile.limits_from(Fields(limits_json(shop.limits) | given), shop.currency)
        diff = policy_diff.compare(db, limits, last)
    if as_json:
        listed = [
            {"id": change.judging.decision, "before": change.before.ruling}
            | _described(change.judging.action, change.judging.record, change.judging.amount, change.after)
            for change in diff.changes
        ]
        click.echo(json.dumps({"replayed": diff.replayed, "whole_history": diff.whole_history, "changes": listed}))
        return
    for change in diff.changes:
        was = change.judging
        heading = f"{was.at:%Y-%m-%d}  {was.action} of {was.amount} on {was.record}  {was.decision}"
        click.echo(f"{heading}\n  {change.before.ruling} becomes {change.after.ruling}: {' '.join(change.reasons)}")
    click.echo(
        f"Of {'all' if diff.whole_history else 'the last'} {diff.replayed:,} decisions, "
        f"{len(diff.newly_allowed):,} more would be allowed and {len(diff.newly_held):,} more held."
    )


@click.command("stats")
@click.option("--days", type=click.IntRange(1, 36_500), help="Only the last so many days.")
@json_option
def stats_command(days: int | None, as_json: bool) -> None:
    """Count mail, decisions, the rules that stopped them, and the money sent."""
    since = system_clock() - timedelta(days=days) if days else datetime.fromtimestamp(0, UTC)
    with open_store() as store, store.read() as db:
        counts = stats.counted(db, since)
    if as_json:
        click.echo(json.dumps(counts))
        return
    sums = {"{action}, {outcome}: {amount} {currency}".format(**each): each["count"] for each in counts["money"]}
    sections = {"Mail": counts["mail"], "Decisions": counts["decisions"], "Stopped by": counts["rules"], "Money": sums}
    for title, section in sections.items():
        click.echo("\n".join([title, *([f"{count:>9,}  {name}" for name, count in section.items()] or ["     none"])]))
    click.echo(f"The ledger has {plural(counts['entries'], 'entry', 'entries')}.")


def _described(action: str, record: str, amount: Money, verdict: Verdict) -> dict[str, Any]:
    """In the fields of `replay --json`."""
    return {"action": action, "record": record, "amount": amount.decimal} | {
        "verdict": verdict.ruling,
        "rules": verdict.rules,
    }
