"""The owner connects a mailbox or a model. What she gives is tried first, and saved only if it works."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import quote

from countersign.agent.settings import BUILTIN
from countersign.domain.errors import CountersignError
from countersign.domain.shop import Provider
from countersign.ledger import chain
from countersign.pipeline.desk import Desk
from countersign.pipeline.setup import checks, policy_changes
from countersign.pipeline.setup.checks import Part
from countersign.store.home import PREFIX, Home

# Microsoft is missing because it takes no passwords: `countersign mail login` signs in to it.
SERVERS = {
    Provider.GMAIL: ("imaps://imap.gmail.com", "smtps://smtp.gmail.com"),
    Provider.ICLOUD: ("imaps://imap.mail.me.com", "smtp://smtp.mail.me.com"),
    Provider.FASTMAIL: ("imaps://imap.fastmail.com", "smtps://smtp.fastmail.com"),
    Provider.YAHOO: ("imaps://imap.mail.yahoo.com", "smtps://smtp.mail.yahoo.com"),
    Provider.ZOHO: ("imaps://imap.zoho.com", "smtps://smtp.zoho.com"),
}
_PLAIN = re.compile(r"[^\s'\"\\]{1,2000}")
_STARTTLS_PORTS = (":143", ":587", ":25")


def connect_mailbox(desk: Desk, host: str, user: str, password: str, servers: tuple[str, str], via: str) -> None:
    """`host` is a provider in SERVERS; for any other, `servers` are its IMAP and SMTP servers."""
    known = next((provider for provider in SERVERS if provider == host), None)
    imap, smtp = SERVERS[known] if known else servers
    if not (user.strip() and password and imap.strip() and smtp.strip()):
        raise CountersignError("Give the login, the password and, for another provider, both servers.")
    login = f"{quote(user.strip(), safe='')}:{quote(password, safe='')}"
    settings = {"IMAP_URL": _url("imap", imap, login), "SMTP_URL": _url("smtp", smtp, login)}
    checks.log_in_to_mailbox(_with(desk.home, settings), desk.clock)
    # The last provider's word on senders must not be taken in a mailbox where anyone could forge it.
    if known or desk.shop().provider is not Provider.CUSTOM:
        policy_changes.change(desk, {"provider": known or Provider.NONE}, via)
    _save(desk, Part.MAILBOX, {PREFIX + name: value for name, value in settings.items()}, via)


def connect_model(desk: Desk, model: str, key: str, via: str) -> None:
    """An empty `key` keeps the one that the provider already has."""
    model, key = model.strip() or BUILTIN, key.strip()
    provider = re.fullmatch(r"([a-z0-9_]{1,40})/.+", model)
    if key and not provider:
        raise CountersignError(
            "Write the model with its provider in front, as in openai/…, so that the key can be placed."
        )
    keys = {f"{provider[1].upper()}_API_KEY": _plain(key)} if key and provider else {}
    home, before = _with(desk.home, {"MODEL": model}), {name: os.environ.get(name) for name in keys}
    # Model providers' libraries look for their keys in the environment.
    os.environ.update(keys)
    try:
        checks.ask_model(desk, home)
    except CountersignError:
        for name, value in before.items():
            os.environ.pop(name) if value is None else os.environ.update({name: value})
        raise
    _save(desk, Part.MODEL, {f"{PREFIX}MODEL": model} | keys, via)


def _url(protocol: str, server: str, login: str) -> str:
    scheme, _, place = server.strip().rpartition("://")
    if "@" in place or scheme not in ("", protocol, f"{protocol}s"):
        raise CountersignError(f"That is no {protocol.upper()} server's name. Write it like {protocol}.example.com.")
    return f"{scheme or (protocol if place.endswith(_STARTTLS_PORTS) else protocol + 's')}://{login}@{place}"


def _plain(value: str) -> str:
    if not (_PLAIN.fullmatch(value) and value.isprintable()):
        raise CountersignError("A server, model or key cannot hold spaces, quotes or backslashes. Paste it again.")
    return value


def _with(home: Home, settings: Mapping[str, str]) -> Home:
    for name in settings:
        if os.environ.get(PREFIX + name):
            raise CountersignError(f"{PREFIX}{name} is set in the environment, which wins. Change it there.")
    return replace(home, settings={**home.settings, **{name: _plain(value) for name, value in settings.items()}})


def _save(desk: Desk, part: Part, variables: Mapping[str, str], via: str) -> None:
    with desk.store.write() as tx:
        desk.home.save(variables)
        checks.remember(tx, part, checks.Check(True, ("It was tried as it was saved, and worked.",), desk.clock()))
        chain.append(tx, "settings", {"changed": sorted(variables), "via": via}, desk.clock())
    desk.outdated.set()
