import json
import logging
from dataclasses import asdict

import click

from countersign.cli.terminal import json_option
from countersign.daemon import evidence, workers
from countersign.daemon.loops import Shift
from countersign.domain.text import one_line
from countersign.pipeline.doctor.examining import Result, Status, examine

LINE_LENGTH = 1000
_COLOURS = {Status.PASSED: "green", Status.FAILED: "red", Status.SKIPPED: "yellow"}


@click.command("doctor")
@json_option
def doctor_command(as_json: bool) -> int:
    """Check settings, permissions, clock, mailbox, PayPal, model and ledger. Exit 1 if one fails.

    It sends no mail and moves no money. A language model is asked one short question.
    """
    # A library's warning can quote a login.
    logging.disable()
    results = []
    for result in examine([lambda desk: workers.loops(Shift(desk)), lambda desk: evidence.loops(Shift(desk))]):
        results.append(result)
        if not as_json:
            _show(result)
    passed = all(result.status is Status.PASSED for result in results)
    if as_json:
        click.echo(json.dumps({"passed": passed, "checks": [asdict(result) for result in results]}, indent=2))
    return 0 if passed else 1


def _show(result: Result) -> None:
    click.echo(f"{result.name}: {click.style(result.status, fg=_COLOURS[result.status])}")
    for mark, lines in ((" ", result.findings), ("!", result.problems)):
        for line in lines:
            click.echo(f"  {mark} {one_line(line, LINE_LENGTH)}")
