import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import click

from countersign.cli.terminal import json_option, open_store, progress
from countersign.domain.clock import system_clock
from countersign.domain.errors import CountersignError
from countersign.domain.text import plural
from countersign.evidence import heads, receipts, timestamps
from countersign.evidence.heads import Head
from countersign.ledger import chain, keys
from countersign.ledger.tree import Damaged
from countersign.ledger.verify import first_break
from countersign.store.home import Home


@click.group("ledger")
def ledger_command() -> None:
    """Check the ledger, and sign or timestamp its head."""


@ledger_command.command()
@click.option("--head", "given", metavar="HEAD", multiple=True, help="A head from an old digest. May be repeated.")
def verify(given: tuple[str, ...]) -> int:
    """Exit 0 if the chain is whole; else 1, naming the first bad entry."""
    kept = [Head.parse(each) for each in given]
    with open_store() as store, store.read() as db:
        size = chain.size(db)
        roots = [(each.size, each.root) for each in kept] + [(each.size, each.root) for each in timestamps.every(db)]
        with progress("Checking", size) as advance:
            broken = first_break(db, advance, roots)
        foreign = []
        # If the entries that name the keys are damaged, the break says so.
        with suppress(Damaged):
            foreign = [head for head in kept if not head.is_the_shops(db)]
    if foreign:
        click.echo(f"No key in this ledger signed the head of {foreign[0].size:,} entries. Was it copied exactly?")
    if broken:
        click.echo(f"The ledger is broken. {broken}")
    elif not foreign:
        begins = " It begins with each head given." if kept else ""
        click.echo(f"The ledger is whole: {plural(size, 'entry', 'entries')}.{begins}")
    return 1 if broken or foreign else 0


@ledger_command.command()
@json_option
def head(as_json: bool) -> None:
    """Print the signed head. Keep it somewhere else, for `verify --head`."""
    with open_store() as store:
        signed = heads.current(Home.from_environment(), store)
    click.echo(json.dumps(asdict(signed) | {"short": signed.short}) if as_json else signed.short)


@ledger_command.command()
@click.argument("earlier", metavar="HEAD")
def consistency(earlier: str) -> int:
    """Print a proof, for the standalone verifier, that the ledger still begins with HEAD."""
    with open_store() as store:
        bundle = receipts.continuation(Home.from_environment(), store, Head.parse(earlier))
    if bundle is None:
        click.echo("The ledger does not begin with that head. Run `countersign ledger verify --head`.", err=True)
        return 1
    click.echo(json.dumps(bundle, indent=2))
    return 0


@ledger_command.command()
@click.option("--all", "every", is_flag=True, help="The earlier keys too, oldest first.")
def key(every: bool) -> None:
    """Print the public key, for the verifier's --key."""
    with open_store() as store, store.read() as db:
        known = keys.public_keys(db)
    click.echo("\n".join(known if every else known[-1:]))


@ledger_command.command()
@click.option("--lost", is_flag=True, help="The old key is gone or stolen, and cannot vouch for the new one.")
def rotate(lost: bool) -> None:
    """Sign with a new key from now on, and print its public half. Old receipts and heads still check."""
    with open_store() as store:
        click.echo(keys.rotate(Home.from_environment(), store, system_clock(), lost))


@ledger_command.command()
def timestamp() -> None:
    """Have the authority in COUNTERSIGN_TIMESTAMP_URL timestamp the head now."""
    from countersign.evidence.authority import Authority

    home = Home.from_environment()
    with open_store() as store:
        stamp = Authority.of(home).stamp(home, store)
    click.echo(f"The first {stamp.size:,} entries existed at {stamp.at:%Y-%m-%d %H:%M:%S} UTC.")


@ledger_command.command("timestamps")
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
def write_timestamps(folder: Path) -> None:
    """Write each timestamped head into FOLDER as head-N.txt and head-N.tsr, for `openssl ts -verify`."""
    written = 0
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with open_store() as store, store.read() as db:
            for stamp in timestamps.every(db):
                (folder / f"head-{stamp.size}.txt").write_bytes(keys.statement("head", stamp.size, stamp.root))
                (folder / f"head-{stamp.size}.tsr").write_bytes(stamp.response)
                written += 1
    except OSError as error:
        raise CountersignError(f"{folder} cannot be written to: {error.strerror}. Choose another.") from None
    click.echo(f"Timestamps written to {folder}: {written:,}.")
