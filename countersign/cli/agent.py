import json

import click

from countersign.cli.terminal import VIA, json_option
from countersign.pipeline.agents import enlisting, mandates
from countersign.pipeline.agents.office import open_office
from countersign.shop import agents
from countersign.store.home import Home


@click.group("agent")
def agent_command() -> None:
    """Add, list and stop the agents that spend for the shop."""


@agent_command.command()
@click.argument("name")
def add(name: str) -> None:
    """Add an agent and print its token. It can spend nothing until it is granted a mandate."""
    _print_token(name, new=True)


@agent_command.command()
@click.argument("name")
def token(name: str) -> None:
    """Print a new token for an agent. Its old one stops working."""
    _print_token(name, new=False)


@agent_command.command()
@click.argument("name")
def stop(name: str) -> None:
    """End all of an agent's authority, at once: its mandates, holds, drafts and unpaid purchases."""
    with open_office(Home.from_environment()) as office:
        ended = mandates.stop(office, name, VIA)
    click.echo(f"{name} is stopped. Mandates revoked: {ended}.", err=True)


@agent_command.command("list")
@json_option
def list_agents(as_json: bool) -> None:
    """List the agents."""
    with open_office(Home.from_environment()) as office, office.store.read() as db:
        found = agents.every(db)
    if as_json:
        click.echo(json.dumps([{"name": each.name, "stopped": each.stopped} for each in found]))
    else:
        click.echo("\n".join(each.name + " (stopped)" * each.stopped for each in found) or "There are no agents.")


def _print_token(name: str, new: bool) -> None:
    with open_office(Home.from_environment()) as office:
        click.echo(enlisting.issue_token(office, name, VIA, new))
    click.echo("Give it to the agent as COUNTERSIGN_AGENT_TOKEN. It is not shown again.", err=True)
