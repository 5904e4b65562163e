"""The command line, SMTP, HTTP, MCP and the hook, through real processes and loopback sockets."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from countersign.client.baskets import LINES_MAX
from countersign.sync.exports.prices import OFFERS_MAX
from countersign.trials.bench import errands as do
from countersign.trials.bench.errands import Errand, Step
from countersign.trials.bench.figures import Figure, side_by_side
from countersign.trials.bench.premises import Premises, premises

NEW, OLD = 200, 20_000
PROCESS_ROUNDS, CALL_ROUNDS = 3, 15

STARTS: dict[str, Errand] = {
    "`--help`": do.command("--help"),
    "`hook`, a tool that reads": do.hook_on_a_file("Read"),
    "`hook`, a refund": do.hook_on_a_refund(),
    "`hook`, a refund, with `AGENT_URL`": do.hook_on_a_refund(remote=True),
    "`mcp`, from start to its tools' list to exit": do.mcp_start,
    "`queue`": do.command("queue"),
    "`receipt`": do.about_a_refund("receipt"),
    "`replay`, one mail": do.by_replay(do.text_mail(1)),
}

COMMANDS: dict[str, Errand] = {
    "`hook`, a refund": do.hook_on_a_refund(),
    "`queue`": do.command("queue"),
    "`receipt`": do.about_a_refund("receipt"),
    "`explain`": do.about_a_refund("explain"),
    "`stats`": do.command("stats"),
}

# These read the whole shop, or a long stretch of it, so they have no target.
SWEEPS: dict[str, Errand] = {
    "`export`": do.command("export"),
    "`backup`": do.backup,
    "`policy-diff`": do.command("policy-diff", "refund_each=10.00"),
}

CALLS: dict[str, Errand] = {
    "SMTP, a mail stored": do.by_smtp(do.text_mail(1)),
    "Inbound webhook, a mail stored": do.by_webhook(do.text_mail(1)),
    "PayPal webhook, an event verified and stored": do.paypal_event,
    "Approval link, opened": do.approval_link("GET"),
    "Approval link, approved and paid": do.approval_link("POST"),
    "API, `GET /api/requests`": do.api("/api/requests"),
    "API, `GET /api/queue`": do.api("/api/queue"),
    "API, `GET /api/figures`": do.api("/api/figures"),
    "API, `refund_order`": do.api_refund,
    "MCP, `mandate_status`": do.mcp_tool("mandate_status"),
    "MCP, `list_receipts`": do.mcp_tool("list_receipts"),
    "MCP, `refund_order`": do.mcp_refund(),
    "MCP, `refund_order`, with `AGENT_URL`": do.mcp_refund(remote=True),
}


class Sized(NamedTuple):
    name: str
    errand: Callable[[int], Errand]
    large: int
    unit: str


INPUTS = (
    Sized("`hook`, a file written", lambda size: do.hook_on_a_file("Write", size), 10_000, "kB"),
    Sized("SMTP, an HTML mail stored", lambda size: do.by_smtp(do.html_mail(size)), 10_000, "kB"),
    Sized("Inbound webhook, an HTML mail stored", lambda size: do.by_webhook(do.html_mail(size)), 10_000, "kB"),
    Sized("`replay`, an HTML mail", lambda size: do.by_replay(do.html_mail(size)), 10_000, "kB"),
    Sized("`replay`, a text mail", lambda size: do.by_replay(do.text_mail(size)), 5000, "lines"),
    Sized("`prices import`", do.price_import, OFFERS_MAX, "lines"),
    Sized("MCP, `run_basket`", do.basket_run, LINES_MAX, "lines"),
)


def measure() -> list[Figure]:
    with premises(NEW) as new, premises(OLD) as old:
        return [*_starts(new), *_with_history(old, new), *_with_input(new)]


def _starts(shop: Premises) -> Iterator[Figure]:
    for name, errand in STARTS.items():
        ours, bare = _milliseconds(PROCESS_ROUNDS, (errand, shop), (do.bare_python, shop))
        yield Figure(name, ours, "ms", "Python starting", bare)


def _with_history(old: Premises, new: Premises) -> Iterator[Figure]:
    for table, rounds, target in ((COMMANDS, PROCESS_ROUNDS, 2), (CALLS, CALL_ROUNDS, 2), (SWEEPS, 1, None)):
        for name, errand in table.items():
            slow, quick = _milliseconds(rounds, (errand, old), (errand, new))
            yield Figure(f"{name}, at {OLD:,} mails and orders", slow, "ms", f"at {NEW:,}", quick, target)


def _with_input(shop: Premises) -> Iterator[Figure]:
    """Beside a tenth of it. Beside much less, the start-up would hide a cost that grows faster than the input."""
    for name, errand, large, unit in INPUTS:
        small = large // 10
        slow, quick = _milliseconds(PROCESS_ROUNDS, (errand(large), shop), (errand(small), shop))
        yield Figure(f"{name}, {large:,} {unit}", slow, "ms", f"{small:,} {unit}", quick, target=1.2 * 10)


def _milliseconds(rounds: int, *two: tuple[Errand, Premises]) -> list[float]:
    ready: Iterator[list[Step]] = ([errand(shop) for errand, shop in two] for _ in range(rounds))
    return [1000 * seconds for seconds in side_by_side(ready, lambda steps: steps[0](), lambda steps: steps[1]())]
