from contextlib import closing
from pathlib import Path

import click

from countersign.domain.clock import system_clock
from countersign.pipeline.upkeep.backup import back_up
from countersign.pipeline.upkeep.moving import move_database
from countersign.pipeline.upkeep.restoring import restore
from countersign.store.home import Home

_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command("backup")
@_file
def backup_command(file: Path) -> int:
    """Write the shop, its keys and its settings to a new FILE. The shop may be running."""
    home = Home.from_environment()
    with closing(home.open()) as store:
        manifest, broken = back_up(home, store, file, store.clock())
    click.echo(f"{file} holds the shop up to ledger entry {manifest.entries - 1:,}. Keep it secret: it has the keys.")
    if broken:
        click.echo(f"The ledger is broken, so it will not restore. {broken} Keep your earlier backups.", err=True)
    return 1 if broken else 0


@click.command("restore")
@_file
def restore_command(file: Path) -> None:
    """Make an empty home into the shop of the backup FILE. Stop the shop that it replaces first."""
    home = Home.from_environment()
    manifest = restore(home, file, system_clock())
    click.echo(f"{home.path} holds the shop as it was at {manifest.taken_at:%Y-%m-%d %H:%M} UTC.")
    click.echo("It stays paused until PayPal lists all that has happened since. The real PayPal takes three hours.")
    click.echo("Start `countersign run`: it compares the two, and then resumes by itself.")


@click.command("move-database")
@click.argument("url")
def move_database_command(url: str) -> None:
    """Move a stopped shop from SQLite to the empty PostgreSQL database at URL."""
    home = Home.from_environment()
    rows = move_database(home, url)
    click.echo(f"{rows:,} rows were copied, and the ledger is whole on both sides.")
    click.echo(f"The URL is saved in {home.path / '.env'}. {home.database_file} can no longer be run: delete it.")
