import json
from collections.abc import Callable

import click

from countersign.cli.terminal import VIA, json_option, open_store
from countersign.domain.decision import Decision, State
from countersign.domain.outcome import Outcome
from countersign.domain.text import one_line
from countersign.pipeline.desk import Desk, open_desk
from countersign.pipeline.holds import approvals, dossier, queue_actions
from countersign.pipeline.holds.dossier import Dossier
from countersign.store import queue
from countersign.store.home import Home

LISTED_MAX = 1000

_item = click.argument("item", type=int)


@click.group("queue", invoke_without_command=True)
@json_option
@click.pass_context
def queue_command(context: click.Context, as_json: bool) -> None:
    """See and answer what waits for the owner. Alone, it lists."""
    context.default_map = {name: {"as_json": as_json} for name in queue_command.commands}
    if context.invoked_subcommand is None:
        context.invoke(list_items, as_json=as_json)


@queue_command.command("list")
@click.option("--after", type=click.IntRange(0, 2**62), default=0, help="Start after this item.")
@json_option
def list_items(after: int, as_json: bool) -> None:
    """List what waits, oldest first."""
    with open_store() as store, store.read() as db:
        items = queue.open_items(db, LISTED_MAX + 1, after)
        found = [dossier.of(db, item) for item in items[:LISTED_MAX]]
    if as_json:
        click.echo(json.dumps([dossier.as_json(each) for each in found], indent=2))
    else:
        click.echo("\n".join(map(_summary, found)) or "Nothing waits for you.")
    if len(items) > LISTED_MAX:
        click.echo(f"There is more. Go on with --after {found[-1].item.id}.", err=True)


@queue_command.command()
@_item
@json_option
def show(item: int, as_json: bool) -> None:
    """Show one item: its values, where they came from, and the conversation."""
    with open_store() as store, store.read() as db:
        found = dossier.find(db, item)
        values = dossier.values(found.decision, dossier.record_of(db, found.decision)) if found.decision else []
        messages = dossier.conversation(db, found.heading) if found.heading else []
    if as_json:
        click.echo(json.dumps(dossier.as_json(found), indent=2))
        return
    click.echo(_summary(found))
    for value in values:
        click.echo(f"      {value.name}: {one_line(value.text)} ({value.origin})")
    for message in messages:
        who = f"They wrote ({message.standing})" if message.standing else f"We wrote ({message.delivery})"
        _quote(f"{who}, {message.at:%Y-%m-%d %H:%M} UTC", f"{message.subject}\n{message.text}")
    if found.item.draft:
        _quote("The draft", found.item.draft)


@queue_command.command()
@_item
@click.option("--amount", help="Refund this much instead.")
@json_option
def approve(item: int, amount: str | None, as_json: bool) -> int:
    """Say yes to a hold. The guard runs again; exit 1 if the money then does not go."""
    decision = _answer(lambda desk: queue_actions.approve(desk, item, VIA, amount), as_json)
    return 0 if decision.state is State.ALLOWED and decision.outcome is not Outcome.FAILED else 1


@queue_command.command()
@_item
@json_option
def refuse(item: int, as_json: bool) -> None:
    """Say no to a hold. The writer is told."""
    _answer(lambda desk: queue_actions.refuse(desk, item, VIA), as_json)


@queue_command.command()
@_item
def accept(item: int) -> None:
    """Accept a mailed invoice. Nothing is paid until someone asks."""
    with open_desk(Home.from_environment()) as desk:
        invoice = queue_actions.accept(desk, item, VIA)
    click.echo(f"Invoice {invoice.id} for {invoice.amount} is accepted.", err=True)


@queue_command.command()
@_item
def close(item: int) -> None:
    """Take an item off the queue, and write to nobody."""
    with open_desk(Home.from_environment()) as desk:
        queue_actions.close(desk, item, VIA)
    click.echo(f"Item {item} is closed.", err=True)


def _answer(act: Callable[[Desk], Decision], as_json: bool) -> Decision:
    with open_desk(Home.from_environment()) as desk:
        decision = act(desk)
        click.echo(json.dumps(dossier.decision_json(decision)) if as_json else approvals.result(desk, decision))
    return decision


def _summary(found: Dossier) -> str:
    writer = f", from {one_line(found.heading.sender.address)}" if found.heading else ""
    closed = " (closed)" if found.item.closed_at else ""
    return f"{found.item.id:>4}  {found.title}{writer}{closed}\n      {one_line(found.item.reason, 1000)}"


def _quote(title: str, text: str) -> None:
    """Line by line, so that no control character of a stranger's reaches the terminal."""
    click.echo("\n".join(["", f"{title}:", *(f"  > {one_line(line, 2000)}" for line in text.strip().splitlines())]))
