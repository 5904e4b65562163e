import logging
import random
import re
import shutil
from functools import partial

import click
import pytest
from click.testing import CliRunner

from countersign.cli import countersign
from countersign.cli.bench import BENCHMARKS, bench_command
from countersign.domain.errors import CountersignError
from countersign.domain.facts import Facts
from countersign.guard.rules import RULEBOOK
from countersign.pipeline.tools import tools
from countersign.trials.bench import commands, doors, interfaces, report
from countersign.trials.bench.figures import Figure
from countersign.trials.bench.guard import cedar, random_values
from countersign.trials.bench.lines import Line, entry
from countersign.trials.bench.pages import pages_of, whole_console
from countersign.trials.bench.placeholders import Placeholders
from countersign.trials.bench.served_shop import served_shop

# docs/performance.md names these under "Not measured".
TRIALS = {"demo", "prove", "stress", "soak", "redteam", "evaluate", "simulator", "bench", "paypal rehearse"}
NEED_A_PROVIDER = {"mail login"}
WITH_THEIR_OWN = {"run": "mailbox"}
ROUTES_WITHOUT = {
    "POST /setup/mailbox": "Its time is the provider's two logins, and it reads none of the shop's history.",
    "POST /practice/example": "A trial, on a throwaway shop of its own.",
    "POST /practice/mail": "A trial, on a throwaway shop of its own.",
    "POST /practice/reset": "A trial, on a throwaway shop of its own.",
}

NAMES = [line.name for table in commands.tables(openssl=True, postgresql=True) for line in table.lines()]


@pytest.fixture(scope="module")
def given():
    with served_shop(40) as shop:
        yield Placeholders(shop)


def in_this_process(settings, words):
    env = {f"COUNTERSIGN_{name}": str(value) for name, value in settings.items()}
    try:
        result = CliRunner().invoke(countersign, words, env=env, standalone_mode=False, catch_exceptions=False)
    finally:
        logging.disable(logging.NOTSET)  # `doctor` turns it off.
    assert not result.return_value, result.output
    return result.output


def quick(line):
    """Starting Python for each command would take a minute."""
    return line._replace(by=partial(line.by, run=in_this_process)) if line.by is interfaces.command else line


def leaves(command, *path):
    if not isinstance(command, click.Group):
        return {" ".join(path)}
    context = click.Context(command)
    inner = {name: command.get_command(context, name) for name in command.list_commands(context)}
    return {leaf for name in inner for leaf in leaves(inner[name], *path, name)}


def named(pattern, names=NAMES):
    return {found[1] for name in names if (found := re.match(pattern, name))}


def test_cedar_and_the_guard_fire_the_same_rules():
    by_cedar, chance, fired = cedar(), random.Random(7), set()
    for _ in range(300):
        values = random_values(chance)
        ours = set(RULEBOOK.judge(Facts(**values)).rules)
        assert by_cedar(values) == ours
        fired |= ours
    assert fired == {rule.name for rule in RULEBOOK.rules}


def test_every_line_does_what_it_is_timed_for(given):
    for table in commands.tables(openssl=bool(shutil.which("openssl")), postgresql=False):
        for line in table.lines():
            assert quick(line).milliseconds(given) > 0


def test_every_start_and_large_input_does_what_it_is_timed_for(given):
    for line in (doors.PYTHON, *doors.STARTS):
        assert quick(line).milliseconds(given) > 0
    for each in doors.INPUTS:
        assert each._replace(line=quick(each.line)).milliseconds(given, 2) > 0


@pytest.mark.parametrize(
    ("by", "text", "proof", "why"),
    [
        (interfaces.command, "erase nobody@post.example", commands.SWEEPS["erase $person"], "Nothing is kept"),
        (interfaces.owners_api, "POST /api/queue/$taken_over/take-over", entry("taken over"), "added 0 rows"),
        (interfaces.owners_api, "GET /api/nowhere", "", "answered 404"),
        (interfaces.python, "-c 'exit(3)'", "", "exited with 3"),
        (interfaces.console, "POST /setup/mode paused=no", entry("policy"), "added 0 rows"),
        (interfaces.console, "POST /setup/limits refund_each=lots", "", "400"),
    ],
)
def test_a_line_that_does_not_do_its_work_is_not_timed(given, by, text, proof, why):
    with pytest.raises(CountersignError, match=f"means nothing.*{why}"):
        quick(Line("It", by, text, proof)).milliseconds(given)


def test_every_command_has_a_row():
    at_the_doors = [line.name for line in (*doors.STARTS, *(each.line for each in doors.INPUTS))]
    timed, without = named(r"`([a-z][a-z -]*)`", NAMES + at_the_doors), TRIALS | NEED_A_PROVIDER | WITH_THEIR_OWN.keys()
    assert leaves(countersign) - timed == without
    assert set(WITH_THEIR_OWN.values()) <= set(BENCHMARKS)


def test_every_tool_has_a_row():
    assert named(r"MCP, `(\w+)`") == tools().keys()


def test_every_route_has_a_row(given):
    routes = whole_console(given.shop.desk).url_map
    served = {f"{method} {rule}" for rule in routes.iter_rules() for method in rule.methods - {"HEAD", "OPTIONS"}}
    rows = named(r"`([A-Z]+ [^`?]+)") | {f"GET {path}" for path in named(r"(/[^?]*)", pages_of(given.shop.desk))}

    def route_of(method, path):
        rule, _ = routes.bind("").match(re.sub(r":\w+|[A-Z]{2,}", "1", path), method, return_rule=True)
        return f"{method} {rule}"

    assert served - {route_of(*row.split()) for row in rows} == ROUTES_WITHOUT.keys()


def test_the_plain_output_is_a_markdown_table():
    heading, rule, row = CliRunner().invoke(bench_command, ["guard"]).stdout.splitlines()
    assert (heading, rule) == ("| What | Measured | Yardstick | Ratio | Target |", "| --- | --- | --- | --- | --- |")
    assert row.count("|") == 6 and "µs (Cedar)" in row


def test_a_report_sums_up_each_group_and_its_page_has_the_rows():
    rows = [Figure("a", 9, "ms", "new", 9, 2, "MCP"), Figure("b", 3, "ms", "new", 1, 2, "MCP"), Figure("c", 5, "MB")]
    summary, page = report.summary(rows), report.page(rows, "countersign bench")
    assert "| MCP | 2 | 3 to 9 ms | 3 | b | At most 2: **missed** |" in summary
    assert "| c | 5 MB |" in summary and "| c |" not in page
    assert "| a | 9 ms | 9 ms (new) | 1 | At most 2 |" in page and "| a |" not in summary


def test_a_report_that_cannot_be_written_is_refused_before_the_run(tmp_path):
    result = CliRunner().invoke(bench_command, ["guard", "--report", str(tmp_path / "none" / "page.md")])
    assert "cannot be written" in str(result.exception) and not result.stdout
