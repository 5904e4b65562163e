"""A real IMAP server on loopback, with its mail in memory."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec

from countersign.domain.errors import CountersignError
from countersign.trials.loopback import free_port

USER, PASSWORD = "shop@example.com", "open@sesame"
START_SECONDS_MAX = 60


@contextmanager
def pymap_server() -> Iterator[int]:
    """Gives its port."""
    if find_spec("pymap") is None:
        raise CountersignError("This needs pymap. Install Countersign with the `bench` extra.")
    port = free_port()
    options = f"--host 127.0.0.1 --port {port} --no-tls --no-service admin --no-service managesieve dict".split()
    command = [sys.executable, "-c", "from pymap.main import main; main()", "--pid-file", f"pymap-{port}", *options]
    with serving([*command, "--demo-user", USER, "--demo-password", PASSWORD], port):
        yield port


@contextmanager
def serving(command: list[str], port: int) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            until = time.monotonic() + START_SECONDS_MAX
            while not _answers(port):
                if server.poll() is not None or time.monotonic() > until:
                    raise CountersignError(f"The IMAP server did not start on port {port}. Try again.")
                time.sleep(0.05)
            yield
        finally:
            server.terminate()
            try:
                server.wait(5)
            except subprocess.TimeoutExpired:
                server.kill()


def _answers(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
