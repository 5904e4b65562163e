"""A header block and the values in it.

The block ends at the first empty line and lines end at LF, as they do for a DKIM verifier. The standard parser
also ends a line at a bare CR, and the block at any odd line, so it can be shown headers and text that nobody signed.
"""

import re
from datetime import UTC, datetime
from email.headerregistry import HeaderRegistry
from email.utils import parsedate_to_datetime

from countersign.mail.invisible import visible
from countersign.mail.limits import FIELD_CHARS_MAX, HEADER_BYTES_MAX, HEADERS_MAX, within

Headers = tuple[tuple[str, str], ...]

_BLOCK_END = re.compile(rb"\n\r?\n")
_FIELD = re.compile(r"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_HEADER = HeaderRegistry()
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}+>")


def split(raw: bytes) -> tuple[Headers, bytes]:
    """The headers and the body. Lines that are no header, such as an mbox's From line, are passed over."""
    if raw.startswith((b"\n", b"\r\n")):
        return (), raw.partition(b"\n")[2]
    end = _BLOCK_END.search(raw, 0, HEADER_BYTES_MAX + 3)
    within(end.start() if end else len(raw), HEADER_BYTES_MAX, "bytes of headers")
    block, body = (raw[: end.start()], raw[end.end() :]) if end else (raw, b"")
    fields = _FIELD.findall(block.decode("utf-8-sig", "replace").replace("\r", ""))
    within(len(fields), HEADERS_MAX, "headers")
    return tuple((name.lower(), value.replace("\n", "").strip()) for name, value in fields), body


def values(headers: Headers, name: str) -> list[str]:
    return [value for key, value in headers if key == name]


def last(headers: Headers, name: str) -> str:
    """Of a doubled header DKIM signs the lowest, so one that was put on top later does not count."""
    for key, value in reversed(headers):
        if key == name:
            return value
    return ""


def decoded(value: str) -> str:
    """A header's text with its RFC 2047 words decoded."""
    try:
        return str(_HEADER("subject", value[:FIELD_CHARS_MAX])) if "=?" in value else value
    except UnicodeError:  # A word that decodes to half a character.
        return value


def readable(value: str) -> str:
    """A header's text as a person sees it, on one line."""
    return " ".join(visible(decoded(value)).split())


def message_ids(value: str) -> list[str]:
    """Those that are safe to put in a header."""
    return _MESSAGE_ID.findall(value)


def date(value: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(value)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
