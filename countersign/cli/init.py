from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from countersign.domain.clock import system_clock
from countersign.domain.errors import CountersignError
from countersign.domain.records import Records
from countersign.domain.shop import Provider
from countersign.pipeline.setup.founding import found, require_vacant
from countersign.shop import shopfile, spelling
from countersign.store.home import Home

_LIMITS = (
    ("refund_each", "Most to refund on one order without asking you", "50"),
    ("refund_daily", "Most to refund in a day without asking you", "200"),
    ("payout_each", "Most to pay on one invoice without asking you", "0"),
    ("payout_daily", "Most to pay suppliers in a day without asking you", "0"),
)


@click.command("init")
@click.argument("shop_file", metavar="[SHOP]", required=False, type=click.Path(path_type=Path))
def init_command(shop_file: Path | None) -> None:
    """Make a home: from a SHOP file, or by asking."""
    home = Home.from_environment()
    require_vacant(home)
    try:
        records = shopfile.read(shop_file) if shop_file else _ask()
    except click.Abort:
        raise CountersignError("The questions were not all answered. Run it again, or give a shop file.") from None
    found(home, records, system_clock())
    click.echo(f"{records.shop.name} has a home in {home.path}, in {records.shop.mode} mode.")
    click.echo(f"Next, set COUNTERSIGN_PAYPAL to simulated, sandbox or live, here or in {home.path / '.env'}.")
    click.echo("A home keeps to the one that it first runs on, so a live shop needs a home of its own.")
    click.echo("Start `countersign run`, and `countersign login` gives a link to the checklist that does the rest.")


def _ask() -> Records:
    document: dict[str, object] = {
        "name": click.prompt("The shop's name"),
        "address": _prompt("The address that customers write to", spelling.address),
        "owner": _prompt("Your own address, for approvals", spelling.address),
        "currency": (currency := _prompt("Currency", shopfile.currency_code, "USD")),
        "timezone": _prompt("Time zone, such as Europe/Berlin", shopfile.zone_name, "UTC"),
    }
    provider = click.prompt("Who hosts the mailbox", type=click.Choice([p.value for p in Provider], False))
    server = click.prompt("The name in its Authentication-Results") if provider == Provider.CUSTOM else ""
    limits = {name: _prompt(ask, partial(_limit, currency), default) for name, ask, default in _LIMITS}
    days = click.prompt("Days after payment in which to refund", 30, type=click.IntRange(0, 3650))
    document["mail"] = {"provider": provider, "authserv_id": server}
    document["limits"] = {**limits, "refund_days": days, "refunds_per_payer": 2}
    return shopfile.records_from(document)


def _limit(currency: str, text: str) -> str:
    if (amount := spelling.amount(text, currency)).minor < 0:
        raise CountersignError("A limit cannot be negative. Write zero or more.")
    return amount.decimal


def _prompt(question: str, read: Callable[[str], str], default: str | None = None) -> str:
    def checked(text: str) -> str:
        try:
            return read(text)
        except CountersignError as error:
            raise click.UsageError(str(error)) from None

    return str(click.prompt(question, default, value_proc=checked))
