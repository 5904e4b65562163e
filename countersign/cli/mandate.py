import json

import click
from sqlalchemy import Connection

from countersign.cli.terminal import VIA, json_option
from countersign.client.operations import Terms
from countersign.client.results import Allowance
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Mandate
from countersign.domain.text import one_line
from countersign.pipeline.agents import allowances, composing, mandates
from countersign.pipeline.agents.mandates import Signature
from countersign.pipeline.agents.office import Office, open_office
from countersign.runtime import grants
from countersign.shop import agents
from countersign.shop import mandates as stored
from countersign.store.home import Home


@click.group("mandate")
def mandate_command() -> None:
    """Grant, read and revoke agents' authority to spend."""


@mandate_command.command()
@click.argument("agent")
@click.option("--action", "actions", multiple=True, required=True, type=click.Choice(["payout", "refund", "purchase"]))
@click.option("--each", required=True, help="The most for one payment.")
@click.option("--total", required=True, help="The most in all.")
@click.option("--payee", "payees", multiple=True, help="A PayPal address or a supplier's id. Repeat for more.")
@click.option("--category", "categories", multiple=True, help="What may be purchased. Default: anything.")
@click.option("--starts", default="", help="A date or time. Default: now.")
@click.option("--ends", default="", help="The last day, or a time. Default: after 30 days.")
@click.option("--budget", help="The most in each period.")
@click.option("--period", type=click.Choice(["week", "month"]))
@click.option("--purpose", default="", help="A note of what it is for.")
@click.option("--draft", "as_draft", is_flag=True, help="Leave it unsigned, for `mandate sign`.")
def grant(agent: str, as_draft: bool, **terms: object) -> None:
    """Sign a mandate with the shop's key, and print its id."""
    with open_office(Home.from_environment()) as office:
        with office.store.read() as db:
            mandate = composing.compose(db, agent, Terms.read(terms), office.clock())
        if as_draft:
            mandates.draft(office, mandate, tell_owner=False)
        else:
            mandates.grant(office, mandate, VIA)
        with office.store.read() as db:
            click.echo(described(office, db, mandate.id), err=True)
    click.echo(mandate.id)


@mandate_command.command()
@click.argument("draft")
@click.option("--key", help="An enrolled public key, in hex. Default: sign with the shop's key.")
@click.option("--signature", help="That key's signature of `mandate show DRAFT --to-sign`, in hex.")
def sign(draft: str, key: str | None, signature: str | None) -> None:
    """Grant a draft, exactly as it stands."""
    if (key is None) != (signature is None):
        raise click.UsageError("--key and --signature go together.")
    with open_office(Home.from_environment()) as office:
        with office.store.read() as db:
            mandate = _draft(db, draft)
        mandates.grant(office, mandate, VIA, None if key is None else Signature(key.lower(), signature or ""))
        with office.store.read() as db:
            click.echo(described(office, db, mandate.id), err=True)


@mandate_command.command()
@click.argument("draft")
def discard(draft: str) -> None:
    """Turn down a draft."""
    with open_office(Home.from_environment()) as office:
        mandates.discard(office, draft, VIA)


@mandate_command.command()
@click.argument("mandate")
def revoke(mandate: str) -> None:
    """End a mandate at once, with its holds and its unpaid purchases."""
    with open_office(Home.from_environment()) as office:
        mandates.revoke(office, mandate, VIA)
    click.echo(f"{mandate} is revoked.", err=True)


@mandate_command.command("list")
@json_option
def list_mandates(as_json: bool) -> None:
    """List each agent's mandates and drafts, with what is left."""
    with open_office(Home.from_environment()) as office, office.store.read() as db:
        found = [allowances.of_agent(office, db, agent.name) for agent in agents.every(db)]
        names = [name for each in found for name in (*(mandate.id for mandate in each.mandates), *each.drafts)]
        if as_json:
            click.echo(json.dumps([each.model_dump(mode="json") for each in found], indent=2))
        else:
            click.echo("\n".join(described(office, db, name) for name in names) or "There are no mandates.")


@mandate_command.command()
@click.argument("mandate")
@click.option("--to-sign", is_flag=True, help="Print the bytes of a draft that are to be signed.")
def show(mandate: str, to_sign: bool) -> None:
    """Show a mandate or a draft."""
    with open_office(Home.from_environment()) as office, office.store.read() as db:
        click.echo(grants.to_sign(_draft(db, mandate)) if to_sign else described(office, db, mandate), nl=not to_sign)


@mandate_command.command()
@click.argument("key")
@click.option("--label", default="", help="Where the key is kept.")
def enrol(key: str, label: str) -> None:
    """Let mandates be signed with an Ed25519 key of your own. KEY is its public half, in hex."""
    with open_office(Home.from_environment()) as office:
        mandates.enrol(office, key.lower(), label, VIA)


@mandate_command.command()
@click.argument("key")
def withdraw(key: str) -> None:
    """Forget an enrolled key, and revoke all that it signed."""
    with open_office(Home.from_environment()) as office:
        click.echo(f"Mandates revoked: {mandates.withdraw(office, key.lower(), VIA)}.", err=True)


@mandate_command.command()
def keys() -> None:
    """List the enrolled keys."""
    with open_office(Home.from_environment()) as office, office.store.read() as db:
        for key in mandates.enrolled(office, db):
            click.echo(f"{key.public}  {key.label}")


def _draft(db: Connection, identifier: str) -> Mandate:
    if found := stored.draft(db, one_line(identifier)):
        return found
    raise CountersignError(
        f"There is no mandate or draft {identifier[:40]!r} for this. See `countersign mandate list`."
    )


def described(office: Office, db: Connection, identifier: str) -> str:
    row, now = stored.get(db, one_line(identifier)), office.clock()
    if row is None:
        draft = _draft(db, identifier)
        return f"{draft.id}  {draft.agent}  draft, not signed{_terms(allowances.allowance(db, draft, now))}"
    shown = allowances.of_grant(db, grants.checked(office.links_key, row), now)
    return one_line(f"{shown.id} {shown.agent} {shown.status}") + (_terms(shown.terms) if shown.terms else "")


def _terms(terms: Allowance) -> str:
    budget = terms.budget
    rows = {
        "May": ", ".join(terms.actions),
        "Caps": f"{terms.each} {terms.currency} at a time, {terms.total} in all ({terms.left} left)",
        "Budget": budget and f"{budget.amount} a {budget.period} ({budget.left} left until {budget.renews})",
        "Payees": ", ".join(terms.payees),
        "Categories": ", ".join(terms.categories),
        "Holds": f"from {terms.starts:%Y-%m-%d %H:%M} to {terms.ends:%Y-%m-%d %H:%M} UTC",
        "Purpose": terms.purpose,
    }
    return "".join(f"\n  {name}: {value}" for name, value in rows.items() if value)
