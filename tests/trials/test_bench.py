import random

import pytest
from click.testing import CliRunner

from countersign.cli.bench import bench_command
from countersign.domain.errors import CountersignError
from countersign.domain.facts import Facts
from countersign.guard.rules import RULEBOOK
from countersign.trials.bench import doors, errands
from countersign.trials.bench.guard import cedar, random_values
from countersign.trials.bench.premises import premises


def test_cedar_and_the_guard_fire_the_same_rules():
    by_cedar, chance, fired = cedar(), random.Random(7), set()
    for _ in range(300):
        values = random_values(chance)
        ours = set(RULEBOOK.judge(Facts(**values)).rules)
        assert by_cedar(values) == ours
        fired |= ours
    assert fired == {rule.name for rule in RULEBOOK.rules}


def test_every_call_at_the_doors_does_what_it_is_timed_for():
    with premises(20) as shop:
        for errand in (*doors.CALLS.values(), errands.basket_run(2)):
            errand(shop)()
        # The link, the API and MCP twice; then the basket's lines.
        moved = [each["amount"] for each in shop.simulator.books()]
        assert moved[-6:] == ["1.23", "30.00", "30.00", "30.00", "1.50", "2.50"]
        with pytest.raises(CountersignError, match="means nothing"):
            errands.api("/api/nowhere")(shop)()


def test_the_plain_output_is_a_markdown_table():
    heading, rule, row = CliRunner().invoke(bench_command, ["guard"]).stdout.splitlines()
    assert (heading, rule) == ("| What | Measured | Yardstick | Ratio | Target |", "| --- | --- | --- | --- | --- |")
    assert row.count("|") == 6 and "µs (Cedar)" in row
