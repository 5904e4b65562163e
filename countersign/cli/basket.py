import json
from typing import IO

import click

from countersign.cli.mandate import described
from countersign.cli.terminal import VIA, json_option
from countersign.client.baskets import Outline, ShownBasket, Wanted
from countersign.client.results import Receipt
from countersign.domain.basket import Basket
from countersign.domain.errors import CountersignError
from countersign.domain.verdict import Ruling
from countersign.pipeline.agents import basket_runs, baskets, mandates, price_lists
from countersign.pipeline.agents.office import Office, open_office
from countersign.pipeline.desk import open_desk
from countersign.shop import baskets as stored
from countersign.shop import offers, policy
from countersign.store.home import Home

LISTED_MAX = 50

_invoices = click.option("--invoice", "invoices", multiple=True, help="An open invoice's number. Repeat for more.")
_items = click.option(
    "--item", "items", multiple=True, type=(str, str, int), metavar="SUPPLIER SKU QUANTITY", help="Repeat for more."
)
Items = tuple[tuple[str, str, int], ...]


@click.group("prices")
def prices_command() -> None:
    """Import and search suppliers' price lists."""


@prices_command.command("import")
@click.argument("supplier")
@click.argument("file", type=click.File("rb"))
@click.option("--shared", is_flag=True, help="Show it to every agent, not only those that may buy from this supplier.")
def import_prices(supplier: str, file: IO[bytes], shared: bool) -> None:
    """Replace a supplier's price list with a CSV file."""
    if not file.seekable():
        raise CountersignError("A price list cannot be read from a pipe. Save it as a file first.")
    with open_office(Home.from_environment()) as office:
        click.echo(price_lists.import_list(office, supplier, file, VIA, shared))


@prices_command.command()
@click.argument("words", nargs=-1)
@click.option("--most", type=click.IntRange(1, 100_000), default=LISTED_MAX, show_default=True)
@json_option
def search(words: tuple[str, ...], most: int, as_json: bool) -> None:
    """List what matches, cheapest first."""
    with open_office(Home.from_environment()) as office, office.store.read() as db:
        found = offers.search(db, " ".join(words), price_lists.open_to(db, None), most)
    if as_json:
        click.echo(json.dumps([price_lists.for_owner(offer).model_dump() for offer in found], indent=2))
    else:
        rows = (f"{each.price!s:>14}  {each.supplier}  {each.sku}  {each.for_people()}" for each in found)
        click.echo("\n".join(rows) or "Nothing matches.")


@click.group("basket")
def basket_command() -> None:
    """Build, approve and run baskets."""


@basket_command.command()
@click.argument("title")
@_invoices
@_items
@click.option("--agent", default="", help="Who gets its mandate. Default: nobody with a token.")
@click.option("--every", "period", type=click.Choice(["week", "month"]), help="Default: it runs once.")
@click.option("--cycles", type=int, help="For how many weeks or months. Default: 12.")
@click.option("--starts", help="A date, as 2027-03-05. Default: today.")
def new(invoices: tuple[str, ...], items: Items, agent: str, **outline: object) -> None:
    """Start a basket, and print its id."""
    with open_office(Home.from_environment()) as office:
        basket = baskets.create(office, baskets.outlined(agent, Outline.read(outline)), _wanted(invoices, items), VIA)
        click.echo(_described(office, basket), err=True)
    click.echo(basket.id)


@basket_command.command()
@click.argument("basket")
@_invoices
@_items
def add(basket: str, invoices: tuple[str, ...], items: Items) -> None:
    """Add lines. An approved basket's mandate does not grow with them."""
    if not (invoices or items):
        raise click.UsageError("Give an --invoice or an --item.")
    with open_office(Home.from_environment()) as office:
        click.echo(_described(office, baskets.add(office, basket, _wanted(invoices, items), VIA)))


@basket_command.command()
@click.argument("basket")
@click.argument("line", type=int)
def remove(basket: str, line: int) -> None:
    """Take out a line, by its number."""
    with open_office(Home.from_environment()) as office:
        click.echo(_described(office, baskets.remove(office, basket, line, VIA)))


@basket_command.command("list")
def list_baskets() -> None:
    """List the latest baskets."""
    with open_office(Home.from_environment()) as office, office.store.read() as db:
        found = stored.latest(db, LISTED_MAX)
        rows = [f"{each.id}  {each.agent}  {basket_runs.status_of(office, db, each)}  {each.title}" for each in found]
    click.echo("\n".join(rows) or "There are no baskets.")


@basket_command.command()
@click.argument("basket")
def show(basket: str) -> None:
    """Show a basket's lines and its mandate."""
    with open_office(Home.from_environment()) as office:
        click.echo(_described(office, _known(office, basket)))


@basket_command.command()
@click.argument("basket")
@click.option("--yes", is_flag=True, help="Sign it as it stands, without asking.")
def approve(basket: str, yes: bool) -> None:
    """Sign a basket's mandate with the shop's key."""
    with open_office(Home.from_environment()) as office:
        found = _known(office, basket)
        with office.store.read() as db:
            if (status := basket_runs.status_of(office, db, found)) != "draft":
                raise CountersignError(f"Basket {found.id} is {status}. Only a draft with lines can be approved.")
        click.echo(_described(office, found), err=True)
        if yes or click.confirm("Sign this mandate?", abort=True, err=True):
            mandates.sign(office, found.mandate, VIA)
    click.echo(f"{found.id} is approved. Run it with `countersign basket run {found.id}`.", err=True)


@basket_command.command()
@click.argument("basket")
@json_option
def run(basket: str, as_json: bool) -> int:
    """Pay what this cycle has not paid yet. Exits with 1 if a line is refused."""
    with open_desk(Home.from_environment()) as desk:
        ran = basket_runs.run(desk, _known(desk, basket))
    click.echo(ran.model_dump_json(indent=2) if as_json else _ran(ran))
    return int(any(line.receipt and line.receipt.verdict is Ruling.REFUSE for line in ran.lines))


def receipt_lines(what: str, receipt: Receipt) -> str:
    head = f"{receipt.verdict.upper():<6}  {receipt.amount} {receipt.currency}  {what}"
    return "\n        ".join(filter(None, [head, receipt.summary, receipt.approval_url, f"Receipt {receipt.id}"]))


def _ran(basket: ShownBasket) -> str:
    rows = [receipt_lines(line.item, line.receipt) for line in basket.lines if line.receipt]
    return "\n".join([*rows, f"The next cycle starts on {basket.next_cycle}."] if basket.next_cycle else rows)


def _wanted(invoices: tuple[str, ...], items: Items) -> list[Wanted]:
    bought = [dict(zip(("supplier", "sku", "quantity"), item, strict=True)) for item in items]
    return [Wanted.read(each) for each in (*({"invoice_id": number} for number in invoices), *bought)]


def _known(office: Office, identifier: str) -> Basket:
    with office.store.read() as db:
        return baskets.for_owner(db, baskets.known(db, identifier))


def _described(office: Office, basket: Basket) -> str:
    with office.store.read() as db:
        status, whole = basket_runs.status_of(office, db, basket), basket.sum(policy.load(db).currency)
        mandate = [] if status in ("empty", "discarded") else [described(office, db, basket.mandate)]
        lines = baskets.for_owner(db, basket).lines
    rows = [f"{line.number:>4}  {line.amount!s:>14}  {line.supplier}  {line.item}" for line in lines]
    return "\n".join([f"{basket.id}  {status}  {basket.title}", *rows, f"{whole!s:>20}  in all", *mandate])
