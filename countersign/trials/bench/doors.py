"""What it costs to come in: a process's start beside Python's own, and a large input beside a tenth of it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from countersign.client.baskets import LINES_MAX
from countersign.store.tables.mail import inbox
from countersign.sync.exports.prices import OFFERS_MAX
from countersign.trials.bench import interfaces as by
from countersign.trials.bench import samples
from countersign.trials.bench.commands import HOOK, NEW
from countersign.trials.bench.figures import Figure
from countersign.trials.bench.lines import PROCESS_ROUNDS, Adds, Line, in_turns
from countersign.trials.bench.placeholders import Placeholders
from countersign.trials.bench.served_shop import served_shop

_JUDGED = '"action": "refund"'

PYTHON = Line("Python starting", by.python, "-c 'print(6 * 7)'", "42")
STARTS = (
    Line("`--help`", by.command, "--help", "Commands:"),
    Line("`hook`, a tool that reads", by.hook, 'Read {"file_path": "notes.md"}', "exit 0"),
    Line("`hook`, a refund", by.hook, *HOOK),
    Line("`hook`, a refund, with `AGENT_URL`", partial(by.hook, remote=True), *HOOK),
    Line("`mcp`, from start to its tools' list to exit", by.new_mcp, "tools/list", '"refund_order"'),
    Line("`queue`", by.command, "queue", ", from .*@"),
    Line("`receipt`", by.command, "receipt $receipt", "$receipt"),
    Line("`replay`, one mail", by.command, "replay --json $demo_shop $mail", _JUDGED),
)


class Sized(NamedTuple):
    line: Line
    """Its `$input` is made by `make`, and its proof may name the `$size`."""
    make: Callable[[Placeholders, int], object]
    large: int
    unit: str

    def milliseconds(self, given: Placeholders, size: int) -> float:
        return self.line.milliseconds(given, input=self.make(given, size), size=f"{size:,}")


def _note(given: Placeholders, kilobytes: int) -> Path:
    return given.json_file({"file_path": "notes.md", "content": "a note.\n" * 125 * kilobytes})


def _html(given: Placeholders, kilobytes: int) -> Path:
    return given.file(samples.html_mail(given.shop.desk, kilobytes))


def _text(given: Placeholders, lines: int) -> Path:
    return given.file(samples.text_mail(given.shop.desk, lines))


def _prices(given: Placeholders, lines: int) -> Path:
    return given.file(samples.price_list(lines))


_WRITE = Line("`hook`, a file written", by.hook, "Write @$input", "exit 0")
_SMTP = Line("SMTP, an HTML mail stored", by.smtp, "@$input", Adds(inbox))
_POST = Line("Inbound webhook, an HTML mail stored", by.inbound_webhook, "POST /api/inbound @$input", Adds(inbox))
_REPLAY = Line("`replay`, an HTML mail", by.command, "replay --json $demo_shop $input", _JUDGED)
_RUN = Line("MCP, `run_basket`", by.mcp, 'run_basket {"basket_id": "$input"}', r'\A(?>.*?"outcome": "done"){$size}')
_IMPORT = Line("`prices import`", by.command, "prices import $other_supplier $input", r"\b$size\b")

INPUTS = (
    Sized(_WRITE, _note, 10_000, "kB"),
    Sized(_SMTP, _html, 10_000, "kB"),
    Sized(_POST, _html, 10_000, "kB"),
    Sized(_REPLAY, _html, 10_000, "kB"),
    Sized(_REPLAY._replace(name="`replay`, a text mail"), _text, 5000, "lines"),
    Sized(_RUN, Placeholders.basket_of, LINES_MAX, "lines"),
    Sized(_IMPORT, _prices, OFFERS_MAX, "lines"),
)


def measure() -> list[Figure]:
    with served_shop(NEW) as shop:
        given = Placeholders(shop)
        return [*_starts(given), *_inputs(given)]


def _starts(given: Placeholders) -> Iterator[Figure]:
    for line in STARTS:
        ours, bare = in_turns(PROCESS_ROUNDS, partial(line.milliseconds, given), partial(PYTHON.milliseconds, given))
        yield Figure(line.name, ours, "ms", PYTHON.name, bare, group="Starting a process")


def _inputs(given: Placeholders) -> Iterator[Figure]:
    """Beside a tenth of it. Beside much less, the start-up would hide a cost that grows faster than the input."""
    for each in INPUTS:
        large, small = each.large, each.large // 10
        slow, quick = in_turns(PROCESS_ROUNDS, *(partial(each.milliseconds, given, size) for size in (large, small)))
        name, beside = f"{each.line.name}, {large:,} {each.unit}", f"{small:,} {each.unit}"
        yield Figure(name, slow, "ms", beside, quick, target=1.2 * 10, group="Large inputs")
