"""A login at a mail server, read from the settings."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from urllib.parse import unquote

from countersign.domain.errors import CountersignError, TryLater
from countersign.domain.hosts import is_loopback
from countersign.domain.text import one_line
from countersign.store.home import PREFIX, Home

TIMEOUT_SECONDS = 30

_OTHER_INTAKES = frozenset({"LISTEN", "INBOUND_SECRET", "MAILGUN_SIGNING_KEY"})
_PORTS = {"imap": 143, "imaps": 993, "smtp": 587, "smtps": 465}
_HOST_AND_PORT = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|((?:[\w-]{1,63}\.)*[\w-]{1,63}\.?))(?::([0-9]{1,5}))?")


class Security(StrEnum):
    TLS = "TLS"
    STARTTLS = "STARTTLS"
    PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Account:
    protocol: str
    host: str
    port: int
    security: Security
    user: str = ""
    password: str = field(default="", repr=False)
    """Empty beside a user, the login is by OAuth2."""
    folder: str = "INBOX"

    @property
    def on_loopback(self) -> bool:
        return is_loopback(self.host)

    @property
    def uses_oauth(self) -> bool:
        return bool(self.user) and not self.password

    def explain(self, cause: object) -> str:
        """What a server or a library said, on one line. Servers have been known to repeat the password."""
        text = str(cause) or type(cause).__name__
        for form in (self.password, repr(self.password.encode())[2:-1]) if self.password else ():
            text = text.replace(form, "***")
        return one_line(text)

    def unreachable(self, cause: object) -> TryLater:
        return TryLater(
            f"The {self.protocol} server {self.host}:{self.port} failed ({self.explain(cause)}). "
            f"If this lasts, check the server, under Setup or in {PREFIX}{self.protocol}_URL."
        )

    def login_refused(self, cause: object) -> "LoginRefused":
        remedy = (
            "Run `countersign mail login` again."
            if self.uses_oauth
            else f"Check the login, under Setup or in {PREFIX}{self.protocol}_URL; most providers want an app password."
        )
        return LoginRefused(
            f"The {self.protocol} server {self.host} refused the login ({self.explain(cause)}). {remedy}"
        )


class LoginRefused(TryLater):
    """Nothing is lost, but it will take the owner to put it right."""


def has_mailbox(home: Home) -> bool:
    """False until the owner has begun to connect one."""
    return not {"IMAP_URL", "SMTP_URL", *_OTHER_INTAKES}.isdisjoint(home.settings)


def uses_imap(home: Home) -> bool:
    """It is the way in unless the owner has set up another."""
    return "IMAP_URL" in home.settings or _OTHER_INTAKES.isdisjoint(home.settings)


def imap_account(home: Home) -> Account:
    account = read_account("IMAP", home.require("IMAP_URL", "imaps://user:password@host"))
    if not account.user:
        raise CountersignError(f"{PREFIX}IMAP_URL has no login. Write it as imaps://user:password@host.")
    return account


def smtp_account(home: Home) -> Account:
    return read_account("SMTP", home.require("SMTP_URL", "smtps://user:password@host"))


def read_account(protocol: str, url: str) -> Account:
    """People paste logins as they are, so all that stands before the last @ is the login, whatever it holds."""
    scheme, _, rest = url.partition("://")
    scheme, plain = scheme.lower(), protocol.lower()
    login, _, place = rest.rpartition("@")
    server, _, folder = place.partition("/")
    address = host_and_port(server)
    if scheme not in (plain, f"{plain}s") or address is None or any(c in _unescaped(rest) for c in "\r\n\0"):
        raise CountersignError(
            f"{PREFIX}{protocol}_URL cannot be read. Write it as {plain}s://user:password@host, "
            f"or {plain}://user:password@host:port for STARTTLS."
        )
    host, port = address
    security = Security.TLS if scheme != plain else Security.PLAIN if is_loopback(host) else Security.STARTTLS
    user, _, password = login.partition(":")
    folder = _unescaped(folder.strip("/")) or "INBOX"
    return Account(protocol, host, port or _PORTS[scheme], security, _unescaped(user), _unescaped(password), folder)


def host_and_port(text: str) -> tuple[str, int | None] | None:
    found = _HOST_AND_PORT.fullmatch(text)
    if found is None or int(found[3] or 0) > 65535:
        return None
    return (found[1] or found[2]).lower(), int(found[3]) if found[3] else None


def _unescaped(text: str) -> str:
    """Text with a % that starts no escape was not escaped at all, and is taken as typed."""
    try:
        return text if re.search(r"%(?![0-9a-fA-F]{2})", text) else unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text
