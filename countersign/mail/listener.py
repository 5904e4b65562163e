"""An SMTP server that takes the shop's mail and nobody else's. It never sends, so it cannot be a relay."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable, Collection
from dataclasses import dataclass
from threading import Event

from aiosmtpd.smtp import SMTP, Envelope, Session

from countersign.domain.errors import CountersignError
from countersign.domain.hosts import is_loopback
from countersign.mail.account import host_and_port
from countersign.mail.limits import BYTES_MAX
from countersign.store.home import PREFIX, Home

CONNECTIONS_MAX = 20
SILENCE_SECONDS_MAX = 120
# The standard allows 1,000, but shops' HTML mail often comes as one line.
LINE_BYTES_MAX = 8 * 1024 * 1024

log = logging.getLogger(__name__)
# aiosmtpd logs every command, with its addresses.
logging.getLogger("mail.log").setLevel(logging.ERROR)


@dataclass(frozen=True, slots=True)
class Door:
    host: str
    port: int
    tls: ssl.SSLContext | None = None


def door_of(home: Home) -> Door:
    host, port = host_and_port(home.require("LISTEN", "host:port")) or ("", None)
    if port is None:
        raise CountersignError(f"{PREFIX}LISTEN cannot be read. Write it as host:port, such as 127.0.0.1:2525.")
    if is_loopback(host) and "LISTEN_CERTIFICATE" not in home.settings:
        return Door(host, port)
    path = home.path / home.require("LISTEN_CERTIFICATE", "a PEM file with the listener's key and certificate chain")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(path)
    except OSError:
        raise CountersignError(f"{path} cannot be read. Put the key and the certificate chain in it, as PEM.") from None
    return Door(host, port, context)


class Listener:
    def __init__(self, door: Door, recipients: Callable[[], Collection[str]], keep: Callable[[bytes], object]) -> None:
        """Binds at once. `keep` returns only when the mail is on disk."""
        self._door, self._recipients, self._keep = door, recipients, keep
        self.connections: set[SMTP] = set()
        try:
            family = socket.AF_INET6 if ":" in door.host else socket.AF_INET
            self._socket = socket.create_server((door.host, door.port), family=family)
        except OSError as error:
            raise CountersignError(
                f"Mail cannot be received on {door.host}:{door.port} ({error.strerror}). Change {PREFIX}LISTEN."
            ) from None
        # Else the second line of each answer to EHLO waits 40 ms for the first to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self._socket.getsockname()[1]

    def serve(self, stop: Event) -> None:
        asyncio.run(self._serve(stop))

    async def _serve(self, stop: Event) -> None:
        def conversation() -> SMTP:
            return _Conversation(
                self,
                data_size_limit=BYTES_MAX,
                enable_SMTPUTF8=True,
                hostname=socket.gethostname(),
                ident="Countersign",
                tls_context=self._door.tls,
                timeout=SILENCE_SECONDS_MAX,
            )

        server = await asyncio.get_running_loop().create_server(conversation, sock=self._socket)
        while not stop.is_set():
            await asyncio.sleep(0.1)
        server.close()

    async def handle_RCPT(self, _: SMTP, __: Session, envelope: Envelope, address: str, options: list[str]) -> str:
        if address.lower() not in await asyncio.to_thread(self._recipients):
            return "550 5.7.1 No mail is taken for that address"
        envelope.rcpt_tos[:] = [address]
        return "250 OK"

    async def handle_DATA(self, _: SMTP, __: Session, envelope: Envelope) -> str:
        # Only the envelope shows that a mail is a bounce. A header on top leaves its signatures whole.
        bounce = b"Return-Path: <>\r\n" if envelope.mail_from == "<>" else b""
        await asyncio.to_thread(self._keep, bounce + (envelope.original_content or b""))
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        # aiosmtpd's own answer is 500, upon which the sender would give the mail up.
        log.error("A mail could not be taken (%s); its sender will try again.", type(error).__name__)
        return "451 4.3.0 The mail could not be stored; try again later"


class _Conversation(SMTP):
    line_length_limit = LINE_BYTES_MAX

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.event_handler.connections.add(self)
        if len(self.event_handler.connections) > CONNECTIONS_MAX and isinstance(transport, asyncio.WriteTransport):
            transport.write(b"421 4.3.2 Too many connections; try again later\r\n")
            transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        self.event_handler.connections.discard(self)
        super().connection_lost(error)
