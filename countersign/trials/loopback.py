"""Servers that a trial starts on this machine."""

import socket
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from countersign.mail.listener import Door, Listener

LOOPBACK = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        port: int = probe.getsockname()[1]
        return port


@contextmanager
def listening(recipients: Collection[str], keep: Callable[[bytes], object]) -> Iterator[int]:
    """The product's own SMTP listener. Gives its port."""
    listener, stop = Listener(Door(LOOPBACK, 0), lambda: recipients, keep), Event()
    Thread(target=listener.serve, args=(stop,), daemon=True).start()
    try:
        yield listener.port
    finally:
        stop.set()
