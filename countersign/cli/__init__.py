"""The commands. Each lives in a module that is imported only when it is run, so that start-up stays quick."""

import atexit
import gc
import logging
import sys
from importlib import import_module
from types import ModuleType

import click

from countersign.domain.errors import CountersignError

# name: (module, one line of help). The module defines a command called `<name>_command`.
COMMANDS = {
    "demo": ("demo", "Play an invented shop's day, then open its console."),
    "replay": ("replay", "Run mail files through the pipeline on the simulated PayPal."),
    "init": ("init", "Make a home for a shop."),
    "run": ("run", "Run the shop: mail in, money and replies out."),
    "doctor": ("doctor", "Check all that the shop depends on, and name each remedy."),
    "login": ("login", "Print a one-time link to the console."),
    "owner": ("owner", "Print the owner's address, or change it."),
    "token": ("token", "Make, list and revoke tokens for the API."),
    "queue": ("queue", "See and answer what waits for the owner."),
    "mail": ("mail", "Check the mailbox, or sign in to it."),
    "paypal": ("paypal", "Check PayPal, fetch orders, register the webhook, make a test order."),
    "agent": ("agent", "Add, list and stop the agents that spend for the shop."),
    "mandate": ("mandate", "Grant, read and revoke agents' authority to spend."),
    "attestation": ("attestation", "For a supplier: make and check signed attestations of invoices."),
    "prices": ("basket", "Import and search suppliers' price lists."),
    "basket": ("basket", "Build, approve and run baskets of invoices and goods."),
    "autopilot": ("autopilot", "Buy and pay toward a goal, under one mandate."),
    "track-record": ("track_record", "Sign an agent's track record, or check one."),
    "mcp": ("mcp", "Serve an agent's tools over MCP."),
    "hook": ("hook", "Allow or block an agent's next tool call."),
    "import": ("importing", "Add or update orders from a shop's or PayPal's export."),
    "export": ("export", "Print the shop as a shop file."),
    "backup": ("backup", "Write the shop, its keys and its settings to a file."),
    "restore": ("backup", "Make a home from a backup."),
    "move-database": ("backup", "Move the shop from SQLite to PostgreSQL."),
    "reconcile": ("paypal", "Compare the ledger with what PayPal shows."),
    "ledger": ("ledger", "Check the ledger, and sign or timestamp its head."),
    "receipt": ("receipt", "Print a decision's signed receipt."),
    "verifier": ("receipt", "Print the standalone verifier of receipts."),
    "explain": ("why", "Say why a decision fell as it did."),
    "simulate": ("why", "Judge a batch of proposals, moving nothing."),
    "policy-diff": ("why", "Replay history under other limits."),
    "rules": ("why", "Print the rules, in words or as Datalog."),
    "stats": ("why", "Count what has been decided."),
    "person": ("privacy", "Print all that is kept about one person."),
    "erase": ("privacy", "Erase one person's data."),
    "simulator": ("simulator", "Serve a simulated PayPal."),
    "prove": ("prove", "Prove the rules' properties with z3."),
    "stress": ("stress", "Attack a throwaway shop, and judge its books."),
    "soak": ("soak", "Kill a test shop's workers on PostgreSQL, and check its books."),
    "redteam": ("redteam", "Play attacks against a throwaway shop."),
    "evaluate": ("evaluate", "Score labelled inboxes with and without the guard."),
    "bench": ("bench", "Time the product beside its yardsticks."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(_module_of(cmd_name), f"{cmd_name.replace('-', '_')}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in COMMANDS.items()])


def _module_of(command: str) -> ModuleType:
    return import_module(f"{__name__}.{COMMANDS[command][0]}")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="countersign")
def countersign() -> None:
    """An agent answers a shop's mail; a guard in plain code decides what PayPal may pay."""


def main() -> None:
    """Exit status: 0 done, 1 a check failed, 2 bad input or settings."""
    logging.basicConfig(format="%(levelname)s %(message)s", level=logging.WARNING)
    try:
        _load(sys.argv[1] if sys.argv[1:] else "")
        sys.exit(countersign(standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        command = error.ctx.command_path if isinstance(error, click.UsageError) and error.ctx else "countersign"
        said = error.format_message()
        _fail(f"{said}{'' if said.endswith(('.', '?', '?)')) else '.'} See `{command} --help`.")
    except CountersignError as error:
        _fail(str(error))
    except OSError as error:
        _fail(
            f"{error.filename or 'Reading or writing failed'}: {error.strerror or error}. Check the file and its disk."
        )
    except click.Abort:
        sys.exit(130)
    except Exception as error:
        from countersign.store.outages import outage

        if why := outage(error):
            _fail(why)
        raise


def _load(command: str) -> None:
    """What imports make stays for good, so searching it for garbage, as it loads and at exit, only costs time."""
    gc.disable()
    # httpx would load its own command line, and with it 3 MB of libraries for colouring.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    if command in COMMANDS:
        _module_of(command)
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)


def _fail(message: str) -> None:
    click.echo(f"countersign: {' '.join(message.split())}", err=True)
    sys.exit(2)
