from contextlib import ExitStack
from threading import Event

import click

from countersign.cli import logs
from countersign.cli.console import console_app, practice_visits
from countersign.cli.terminal import stop_signal
from countersign.daemon import heap
from countersign.daemon.daemon import running
from countersign.daemon.loops import POLL_SECONDS, Shift
from countersign.daemon.sidecar import Sidecar, reading_apart
from countersign.ledger import keys
from countersign.mail.account import has_mailbox
from countersign.pipeline.desk import DEFAULT_PORT, Desk, open_desk
from countersign.store.home import Home
from countersign.web.server import serving
from countersign.web.switch import Switch
from countersign.web.trials.practice_shops import Visits

NO_MAILBOX = (
    "No mail is handled yet, as COUNTERSIGN_IMAP_URL and COUNTERSIGN_SMTP_URL are not set. "
    "Set them, or run `countersign login` and connect the mailbox under Setup."
)


@click.command("run")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="Where the console listens.")
def run_command(port: int, host: str) -> None:
    """Run the daemon and the console until SIGTERM."""
    heap.share_one()
    stop, switch = stop_signal(), Switch()
    # A Desk that has given way stays open to the end, since a request may still be using it.
    with ExitStack() as desks:
        desk = desks.enter_context(open_desk(Home.from_environment()))
        if desk.store.shared:
            # With keys of its own, a second machine would send links that no other could read.
            with desk.store.read() as db:
                keys.signer(desk.home, db)
        with reading_apart() as sidecar, practice_visits() as visits, serving(switch, port, host) as port:
            while _work(desk, switch, visits, sidecar, port, stop):
                desk = desks.enter_context(open_desk(Home.from_environment()))


def _work(desk: Desk, switch: Switch, visits: Visits, sidecar: Sidecar, port: int, stop: Event) -> bool:
    """True if it ended because the owner changed the settings on the console."""
    logs.start(desk.home)
    desk.local_url = f"http://127.0.0.1:{port}"
    shift = Shift(desk, not_ready={"start": "The daemon is starting."})
    switch.turn_to(console_app(desk, shift.not_ready, visits), desk.outdated)
    with ExitStack() as daemon:
        if has_mailbox(desk.home):
            daemon.enter_context(running(shift))
            # Starting has shown that the reader works, and most starts find no mail waiting.
            sidecar.rest()
        else:
            shift.not_ready["mailbox"] = NO_MAILBOX
            logs.log.warning(NO_MAILBOX)
        del shift.not_ready["start"]
        logs.log.info("%s is running on PayPal %s: %s", desk.shop().name, desk.environment, desk.local_url)
        while not (desk.outdated.is_set() or stop.wait(POLL_SECONDS)):
            pass
    return not stop.is_set()
