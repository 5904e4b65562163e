"""What commands share: `--json`, progress on standard error, the home's database, and waiting for a signal."""

import signal
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from threading import Event, Thread

import click

from countersign.store.database import Store
from countersign.store.home import Home

VIA = "command line"
"""The door, as the ledger names it."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@contextmanager
def progress(what: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yields a function that advances the bar. Nothing is drawn unless standard error is a terminal."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = (TextColumn(what), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(what, total=total)
        yield lambda count: bar.advance(task, count)


def open_store() -> closing[Store]:
    return closing(Home.from_environment().open())


def stop_signal() -> Event:
    """Set on SIGTERM or Ctrl-C."""
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # A handler runs on the main thread, which may just then hold the Event's lock, and would wait for itself.
        signal.signal(number, lambda *_: Thread(target=stop.set).start())
    return stop
