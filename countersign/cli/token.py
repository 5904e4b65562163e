import json
from dataclasses import asdict
from datetime import datetime

import click

from countersign.cli.terminal import VIA, json_option, open_store
from countersign.pipeline.setup import api_tokens
from countersign.pipeline.setup.api_tokens import Scope


@click.group("token")
def token_command() -> None:
    """Make, list and revoke tokens for the API."""


@token_command.command("make")
@click.argument("name")
@click.option("--full", is_flag=True, help="Let it approve payments and change the policy. Otherwise it only reads.")
def make(name: str, full: bool) -> None:
    """Print a new token. It is shown this once."""
    with open_store() as store, store.write() as tx:
        token, secret = api_tokens.make(tx, name, Scope.FULL if full else Scope.READ, VIA, store.clock())
    click.echo(secret)
    click.echo(f"Its scope is {token.scope}. To end it, run `countersign token revoke {token.id}`.", err=True)


@token_command.command("list")
@json_option
def list_tokens(as_json: bool) -> None:
    """Print the id, scope, date and name of each token."""
    with open_store() as store, store.read() as db:
        tokens = api_tokens.every(db)
    if as_json:
        click.echo(json.dumps([asdict(token) for token in tokens], default=datetime.isoformat))
    else:
        lines = [f"{token.id}  {token.scope:5}  {token.created_at:%Y-%m-%d}  {token.name}" for token in tokens]
        click.echo("\n".join(lines) or "There are no tokens. Make one with `countersign token make NAME`.")


@token_command.command("revoke")
@click.argument("token", metavar="ID")
def revoke(token: str) -> None:
    """End a token at once."""
    with open_store() as store, store.write() as tx:
        api_tokens.revoke(tx, token, VIA, store.clock())
    click.echo("It is revoked.")
