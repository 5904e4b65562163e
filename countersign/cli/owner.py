import click

from countersign.cli.terminal import open_store
from countersign.domain.clock import system_clock
from countersign.pipeline.setup.ownership import change_owner
from countersign.shop import policy


@click.command("owner")
@click.argument("address", required=False)
def owner_command(address: str | None) -> None:
    """Print the owner's address, or change it to ADDRESS. Whoever reads that mailbox can approve anything."""
    with open_store() as store, store.write() as tx:
        changed = address is not None and change_owner(tx, address, system_clock())
        owner = policy.load(tx).owner
    click.echo(owner)
    if changed:
        click.echo("Earlier links and logins no longer work. What waits will be mailed to this address.", err=True)
        click.echo("API tokens and signing keys still do: revoke any that the shop should no longer trust.", err=True)
