"""A run of mails as a table for people."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from countersign.domain.text import one_line, plural
from countersign.trials.replay import Result

COLOURS = {"allow": "green", "hold": "yellow", "refuse": "red", "owner": "cyan", "unconfirmed": "red"}
# A reply's last two paragraphs, like its first, are the same every time.
_SIGN_OFF = 2


def print_day(title: str, results: Sequence[Result], currency: str) -> None:
    """Everything is passed as Text, so that nothing in a mail is read as markup."""
    console = Console(width=None if Console().is_terminal else 150)
    table = Table(title=Text(title, "bold"), box=box.ROUNDED, show_lines=True, expand=True)
    table.add_column("#", justify="right", style="dim")
    table.add_column("Mail", ratio=1, overflow="fold")
    table.add_column("Guard", ratio=1, overflow="fold")
    table.add_column("Moved", justify="right")
    table.add_column("Reply", ratio=1, overflow="fold")
    for place, result in enumerate(results, 1):
        table.add_row(str(place), _mail(result), _guard(result), _moved(result, currency), _reply(result))
    console.print(table)
    console.print(_summary(results, currency))


def _mail(result: Result) -> Text:
    sender = result["sender"]
    lines = [
        Text(one_line(result["subject"] or result["file"], 80), "bold"),
        Text.assemble(sender["address"], " ", (sender["standing"], COLOURS.get(sender["standing"], "dim"))),
    ]
    return _lines([*lines, Text(result["story"], "italic dim")] if "story" in result else lines)


def _guard(result: Result) -> Text:
    lines = []
    for decision in result["decisions"]:
        verdict = decision["verdict"]
        what = f" {decision['action']} {decision['amount']} on {decision['record']}"
        lines.append(Text.assemble((verdict.upper(), f"bold {COLOURS[verdict]}"), what))
        lines += [Text(reason, "dim") for reason in decision["reasons"]]
        if decision["state"] == "waits for payer":
            lines.append(Text("→ the payer is asked", "yellow"))
    if not result["decisions"]:
        lines = [Text(one_line(reason, 300), "dim") for reason in result["queued"] or ["Nothing proposed."]]
    return _lines([*lines, Text("→ the owner's queue", "yellow")] if result["needs_owner"] else lines)


def _moved(result: Result, currency: str) -> Text:
    return _lines(Text(f"{each['amount']} {currency}", "bold green") for each in result["moved"]) or Text("—", "dim")


def _reply(result: Result) -> Text:
    body = result["reply"] or result["withheld_reply"]
    if not body:
        return Text(f"None ({result['ending']})", "dim")
    gist = " ".join(body.split("\n\n")[1:-_SIGN_OFF])
    return Text(gist) if result["reply"] else Text.assemble(("Not sent: ", "yellow"), gist)


def _summary(results: Sequence[Result], currency: str) -> Text:
    verdicts = Counter(decision["verdict"] for result in results for decision in result["decisions"])
    moved = sum((Decimal(each["amount"]) for result in results for each in result["moved"]), Decimal(0))
    return Text.assemble(
        f"{plural(len(results), 'mail')}: ",
        (f"{verdicts['allow']} allowed", "green"), ", ",
        (f"{verdicts['hold']} held", "yellow"), ", ",
        (f"{verdicts['refuse']} refused", "red"), ". ",
        (f"{moved} {currency} moved", "bold"), " on the simulated PayPal; ",
        f"{sum(result['needs_owner'] for result in results)} needed the owner.",
    )  # fmt: skip


def _lines(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)
