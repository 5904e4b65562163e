"""The real daemon on loopback, with a world around it: a DNS, senders who sign their mail, and a mail server."""

import smtplib
import time
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from email import message_from_bytes
from email.message import EmailMessage
from email.policy import default
from typing import TypeVar

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import Envelope
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from countersign.daemon.daemon import running
from countersign.daemon.loops import Shift
from countersign.domain.errors import CountersignError
from countersign.domain.records import Records
from countersign.mail.signing import Signer
from countersign.trials.loopback import LOOPBACK, free_port
from countersign.trials.throwaway import Throwaway, throwaway

T = TypeVar("T")

PATIENCE_SECONDS = 300


class World:
    """Every invented domain signs with one key, which this DNS gives out."""

    def __init__(self) -> None:
        key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
        self.signer = Signer("demo", key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption()))
        public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        self._record = f"v=DKIM1; k=rsa; p={b64encode(public).decode()}"

    def txt(self, name: str) -> list[str]:
        return [self._record] if name.startswith("demo._domainkey.") else []


@dataclass
class Sink:
    """Where the shop's letters arrive."""

    letters: list[EmailMessage] = field(default_factory=list)

    async def handle_DATA(self, server: object, session: object, envelope: Envelope) -> str:
        self.letters.append(message_from_bytes(envelope.original_content or b"", EmailMessage, policy=default))
        return "250 OK"


@dataclass(frozen=True)
class Stage:
    shop: Throwaway
    shift: Shift
    world: World
    sink: Sink
    port: int

    def signed(self, raw: bytes, address: str) -> bytes:
        return self.world.signer.sign(raw, address.rpartition("@")[2])

    def send(self, raw: bytes, address: str) -> None:
        with smtplib.SMTP(LOOPBACK, self.port, local_hostname="localhost") as client:
            client.sendmail(address, [self.shop.desk.shop().address], raw)


@contextmanager
def staged(records: Records, settings: Mapping[str, str] | None = None, durable: bool = False) -> Iterator[Stage]:
    world, sink, port = World(), Sink(), free_port()
    server = Controller(sink, LOOPBACK, free_port(), server_hostname="localhost")
    doors = {"LISTEN": f"{LOOPBACK}:{port}", "SMTP_URL": f"smtp://{LOOPBACK}:{server.port}"}
    server.start()
    try:
        with throwaway(records, settings={**(settings or {}), **doors}, resolver=world, durable=durable) as shop:
            shift = Shift(shop.desk)
            with running(shift):
                yield Stage(shop, shift, world, sink, port)
    finally:
        server.stop()


def wait_for(look: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise CountersignError(f"{what} did not come within {PATIENCE_SECONDS} seconds. See the log above.")
        time.sleep(0.005)
    return found
