import io
import json
from pathlib import Path

import click

from countersign.cli.terminal import json_option, open_store, progress
from countersign.domain.clock import system_clock
from countersign.domain.errors import CountersignError
from countersign.pipeline.setup.importing import BYTES_MAX, import_file
from countersign.sync.exports.dates import DateOrder


@click.command("import")
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option(
    "--dates",
    type=click.Choice([order.value for order in DateOrder], case_sensitive=False),
    help="How to read a date such as 03/04/2026, where the file does not show it.",
)
@json_option
def import_command(path: Path, dates: str | None, as_json: bool) -> None:
    """Add or update orders from a Shopify, WooCommerce or PayPal export, or from a shop file."""
    with open_store() as store:
        try:
            with path.open("rb") as opened:
                file = opened if opened.seekable() else io.BytesIO(opened.read(BYTES_MAX + 1))
                report = import_file(store, file, system_clock(), DateOrder(dates) if dates else None, progress)
        except OSError as error:
            raise CountersignError(f"{path} cannot be read: {error.strerror}. Give the path of an export.") from None
        except CountersignError as error:
            raise CountersignError(f"{path}: {error} Nothing was imported.") from None
    if as_json:
        rest = {name: getattr(report, name) for name in ("left_out", "reused", "unplaced_refunds", "passed_over")}
        click.echo(json.dumps(report.counts() | rest))
    else:
        click.echo("\n".join(report.sentences()))
