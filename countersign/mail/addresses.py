"""Addresses in From, To and Cc.

The standard library guesses at a malformed address, and reads `boss@shop <x@other>` as the boss. Here what is not
well formed is no address.
"""

import re
from typing import NamedTuple

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|\((?:[^()\\]|\\.|\((?:[^()\\]|\\.)*+\))*+\)|<[^<>]*+>|[,;:]|[^"()<>,;:]++|.')
_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~.-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,12}+")


class Mailbox(NamedTuple):
    name: str
    address: str


def well_formed(address: str) -> str | None:
    """The address in lower case. Lower-casing must not turn a look-alike, such as the Kelvin sign, into ASCII."""
    address = address.strip()
    lower = address.lower()
    if not _ADDRESS.fullmatch(address) or "=?" in address or _ascii_count(lower) != _ascii_count(address):
        return None
    return lower


def _ascii_count(text: str) -> int:
    return len(text.encode("ascii", "ignore"))


def sole_mailbox(value: str) -> Mailbox | None:
    tokens = _TOKEN.findall(value)
    # A comma in a bare name, as in `Reyes, Dana <d@x>`, is common and leaves no doubt about the address.
    return None if ":" in tokens or ";" in tokens else _mailbox(tokens)


def all_addresses(value: str) -> list[str]:
    entries: list[list[str]] = [[]]
    for token in (match[0] for match in _TOKEN.finditer(value)):
        if token in ("(", '"'):  # Never closed, so the rest is inside it.
            break
        if token in (",", ";", ":"):
            entries.append([])
        else:
            entries[-1].append(token)
    return [mailbox.address for mailbox in map(_mailbox, entries) if mailbox]


def _mailbox(tokens: list[str]) -> Mailbox | None:
    if any(token in ("(", ")", "<", ">", '"') for token in tokens):
        return None
    words = [token for token in tokens if token[0] != "(" and not token.isspace()]
    if not words:
        return None
    *phrase, final = words
    if final[0] != "<":
        address = None if phrase else well_formed(final)
        comment = next((token[1:-1] for token in tokens if token[0] == "("), "")
        return Mailbox(comment, address) if address else None
    address = well_formed(final[1:-1])
    # Some mailers repeat the address as a bare name. Any other bare address could be taken for the real one.
    others = [word for word in phrase if word[0] != '"' and ("@" in word or word[0] == "<")]
    if address is None or any(word.strip().strip("'").lower() != address for word in others):
        return None
    name = "".join(re.sub(r"\\(.)", r"\1", word[1:-1]) + " " if word[0] == '"' else word for word in phrase)
    return Mailbox(name.strip(), address)
