from contextlib import closing

import click

from countersign.domain.clock import system_clock
from countersign.pipeline.desk import DEFAULT_PORT, public_url_of
from countersign.pipeline.setup import logins
from countersign.store.home import Home
from countersign.store.logins import revoke_all


@click.command("login")
@click.option("--port", type=click.IntRange(1, 65535), help="Link to this port on this machine, not to PUBLIC_URL.")
@click.option("--log-out-all", is_flag=True, help="First end every session and cancel every earlier link.")
def login_command(port: int | None, log_out_all: bool) -> None:
    """Print a link that logs one browser in to the console."""
    home = Home.from_environment()
    public_url = "" if port else public_url_of(home)
    with closing(home.open()) as store, store.write() as tx:
        if log_out_all:
            revoke_all(tx)
        link = logins.new_link(tx, public_url or f"http://127.0.0.1:{port or DEFAULT_PORT}", system_clock())
    click.echo(link)
    click.echo(f"It works once, within {logins.LINK_MINUTES} minutes, while `countersign run` is running.", err=True)
    if not (port or public_url):
        click.echo("If you gave that a --port, give the same one here.", err=True)
