import json
from collections import Counter
from dataclasses import asdict
from datetime import timedelta

import click

from countersign.cli.terminal import json_option, progress
from countersign.paypal.transactions import HISTORY
from countersign.pipeline.desk import open_desk
from countersign.pipeline.paypal import paypal_events, reconciling, syncing
from countersign.pipeline.paypal.paypal_setup import make_test_order
from countersign.pipeline.setup import checks
from countersign.pipeline.setup.checks import Part
from countersign.pipeline.upkeep import resuming
from countersign.shop import spelling
from countersign.store.home import Home

_DAYS = click.IntRange(1, HISTORY.days)


@click.group("paypal")
def paypal_command() -> None:
    """Check PayPal, fetch orders, register the webhook, make a test order."""


@paypal_command.command()
def check() -> int:
    """Sign in, and see what the app may do and whether the webhook is registered."""
    with open_desk(Home.from_environment()) as desk:
        results = [checks.run(desk, Part.PAYPAL)]
        if results[0].passed and paypal_events.webhook_id(desk):
            results.append(checks.run(desk, Part.WEBHOOK))
        elif results[0].passed:
            click.echo("No webhook is registered, so news from PayPal comes by polling alone.", err=True)
    click.echo("\n".join(finding for result in results for finding in result.findings))
    return 0 if all(result.passed for result in results) else 1


@paypal_command.command()
@click.option("--days", type=_DAYS, help="Read this far back, even what has been read before.")
@json_option
def sync(days: int | None, as_json: bool) -> None:
    """Fetch payments, refunds and disputes now. A running shop does this by itself."""
    counts = Counter(transactions=0, added=0, updated=0)
    with open_desk(Home.from_environment()) as desk, progress("Transactions", None) as advance:
        for page in syncing.fetch_transactions(desk, timedelta(days=days) if days else None):
            counts.update(page)
            advance(page["transactions"])
        counts["disputes"] = syncing.fetch_disputes(desk)
    said = "Transactions read: {transactions}. Orders: {added} added, {updated} updated. Disputes read: {disputes}."
    click.echo(json.dumps(counts) if as_json else said.format_map(counts))


@paypal_command.command("register-webhook")
def register_webhook() -> None:
    """Have PayPal send its events to COUNTERSIGN_PUBLIC_URL. Safe to repeat."""
    with open_desk(Home.from_environment()) as desk:
        webhook = paypal_events.register(desk)
        click.echo(f"PayPal sends its events to {webhook.url}. The webhook's id, {webhook.id}, is saved.")
        if paypal_events.webhook_id(desk) != webhook.id:
            click.echo("COUNTERSIGN_PAYPAL_WEBHOOK_ID names another webhook and comes first. Unset it.", err=True)


@paypal_command.command("test-order")
@click.option("--payer", metavar="ADDRESS", help="Whose order it is.  [default: the owner's]")
@click.option("--amount", default="24", show_default=True, help="In the shop's currency.")
@json_option
def test_order(payer: str | None, amount: str, as_json: bool) -> None:
    """Pay a test order on the sandbox or the simulator, to ask for its refund by mail."""
    with open_desk(Home.from_environment()) as desk:
        shop = desk.shop()
        order = make_test_order(desk, spelling.address(payer or shop.owner), spelling.amount(amount, shop.currency))
    if as_json:
        made = {"id": order.id, "payer": order.payer, "total": order.total.decimal, "capture_id": order.capture_id}
        click.echo(json.dumps(made))
    else:
        click.echo(f"Order {order.id} is paid: {order.total}, by {order.payer}.")
        click.echo(f'From that address, write to {shop.address}: "Please refund order {order.id}."')


@paypal_command.command()
@click.option("--actions", type=click.IntRange(1, 100_000), default=10_000, show_default=True)
@click.option("--faults", type=click.FloatRange(0, 0.6), default=0.3, show_default=True, help="Share of calls.")
@click.option("--seed", type=int, default=0, show_default=True)
@json_option
def rehearse(actions: int, faults: float, seed: int, as_json: bool) -> int:
    """Move money in a throwaway shop while the simulated PayPal fails, and compare the books."""
    from countersign.trials.faults import rehearse

    with progress("Actions", actions) as advance:
        result = rehearse(actions, faults, seed, advance)
    click.echo(json.dumps(asdict(result)) if as_json else "\n".join(result.sentences()))
    return 1 if result.problems else 0


@click.command("reconcile")
@click.option("--days", type=_DAYS, default=reconciling.DAYS, show_default=True, help="How far back to compare.")
@json_option
def reconcile_command(days: int, as_json: bool) -> int:
    """Compare the ledger with what PayPal shows. Exits 1 if they differ, or could not be compared."""
    with open_desk(Home.from_environment()) as desk:
        if paused := resuming.resume(desk):
            click.echo(paused, err=True)
        result = reconciling.reconcile(desk, days)
    shown = json.dumps(asdict(result), default=lambda at: at.isoformat()) if as_json else "\n".join(result.sentences())
    click.echo(shown)
    return 0 if result.clean and not paused else 1
