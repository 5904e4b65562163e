"""A mail's tree of parts, within the limits.

The standard parser keeps every line as an object and tries it against every open boundary, so a stranger's mail could
cost minutes and gigabytes before any limit applied. The parts are therefore cut out here.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from email.utils import collapse_rfc2231_value

import webencodings

from countersign.mail.headers import Headers, last, readable, split
from countersign.mail.invisible import visible
from countersign.mail.limits import (
    ALL_HEADER_CHARS_MAX,
    BOUNDARY_LINES_MAX,
    FIELD_CHARS_MAX,
    MIME_DEPTH_MAX,
    NESTED_BYTES_MAX,
    PARAMETERS_MAX,
    PARTS_MAX,
    Budget,
    within,
)

_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)
_COMMENT = re.compile(r'\s\([^()"]*+\)\s*+(?=;|$)')
# A quoted value ends its parameter and a new name starts one, whether or not the mailer put a semicolon there.
_PARAMETER_END = re.compile(r'("(?:[^"\\]|\\.)*+"?);?|(?<![\s;])\s++(?=[\w*-]++=)')
_RFC_2231_MARK = re.compile(r"\*[\d*]*+")
_MAILS = ("message/rfc822", "message/global")


@dataclass(frozen=True, slots=True)
class Part:
    headers: Headers
    media_type: str
    parameters: dict[str, str]
    """Those of Content-Type and Content-Disposition."""
    content: bytes
    """Without its transfer encoding. Empty for a multipart."""
    children: tuple["Part", ...] = ()
    """A multipart's parts, or the one mail that a message/rfc822 holds."""

    @property
    def is_mail(self) -> bool:
        return self.media_type in _MAILS

    @property
    def is_text(self) -> bool:
        return self.media_type.startswith(("text/", "message/"))

    @property
    def is_attached(self) -> bool:
        """Any text with a file name is a file, even one that a mail program shows inline."""
        disposition = last(self.headers, "content-disposition").lower()
        return disposition.startswith("attachment") or "filename" in self.parameters or "name" in self.parameters

    def filename(self) -> str:
        name = self.parameters.get("filename") or self.parameters.get("name", "")
        return readable(name).replace("\\", "/").rpartition("/")[2]

    def text(self) -> str:
        label = self.parameters.get("charset", "")
        # ASCII is what a script says when it has not looked, and a browser would take it for Windows-1252.
        encoding = webencodings.lookup("" if "ascii" in label.lower() else label) or webencodings.UTF8
        return str(webencodings.decode(self.content, encoding)[0]).replace("\r\n", "\n")


def read_tree(headers: Headers, body: bytes) -> Part:
    return _part(headers, body, "text/plain", 0, Budget())


def _part(headers: Headers, body: bytes, default_type: str, depth: int, budget: Budget) -> Part:
    within(depth, MIME_DEPTH_MAX, "levels of parts within parts")
    budget.spend(1, PARTS_MAX, "parts")
    budget.spend(len(body), NESTED_BYTES_MAX, "bytes in parts within parts")
    budget.spend(sum(len(value) for _, value in headers), ALL_HEADER_CHARS_MAX, "characters in its parts' headers")
    content_type, disposition = last(headers, "content-type"), last(headers, "content-disposition")
    stated = _MEDIA_TYPE.match(content_type)
    media_type = stated[0].lower() if stated else default_type
    parameters = _parameters(disposition, budget) | _parameters(content_type, budget)
    if media_type.startswith("multipart/"):
        inner_type = "message/rfc822" if media_type == "multipart/digest" else "text/plain"
        sections = _sections(body, parameters.get("boundary", ""), budget)
        children = tuple(_part(*_split_part(section), inner_type, depth + 1, budget) for section in sections)
        if children:
            return Part(headers, media_type, parameters, b"", children)
        media_type = "text/plain"
    content = _without_encoding(body, last(headers, "content-transfer-encoding").lower())
    inner = (_part(*_split_part(content), "text/plain", depth + 1, budget),) if media_type in _MAILS else ()
    return Part(headers, media_type, parameters, content, inner)


def _parameters(value: str, budget: Budget) -> dict[str, str]:
    """Forgiving, since a boundary or a file name that is missed makes own words of an attachment."""
    mended = _PARAMETER_END.sub(r"\1;", _COMMENT.sub("", value[:FIELD_CHARS_MAX]))
    # The library's time for a header grows with the square of its semicolons.
    budget.spend(mended.count(";"), PARAMETERS_MAX, "parameters of parts")
    try:
        return _decoded_parameters(mended)
    except (TypeError, ValueError):  # The library's answer to a malformed RFC 2231 value.
        return _decoded_parameters(_RFC_2231_MARK.sub("", mended))


def _decoded_parameters(value: str) -> dict[str, str]:
    message = Message()
    message["content-type"] = value
    # Collapsing a plain value would unquote it again, and take the brackets off a boundary such as "<b>".
    return {
        name: visible(given if isinstance(given, str) else collapse_rfc2231_value(given))
        for name, given in message.get_params([])[:0:-1]
    }


def _split_part(section: bytes) -> tuple[Headers, bytes]:
    headers, body = split(section)
    return (headers, body) if headers else ((), section)


def _sections(body: bytes, boundary: str, budget: Budget) -> Iterator[bytes]:
    if not boundary:
        return
    body, marker = b"\n" + body, b"\n--" + boundary.encode()
    start = None
    found = body.find(marker)
    while found >= 0:
        budget.spend(1, BOUNDARY_LINES_MAX, "lines that look like the edge of a part")
        line_end = body.find(b"\n", found + len(marker))
        line_end = len(body) if line_end < 0 else line_end
        rest = body[found + len(marker) : line_end].strip()
        if rest in (b"", b"--"):
            if start is not None:
                yield body[start:found].removesuffix(b"\r")
            if rest:
                return
            start = line_end + 1
        found = body.find(marker, line_end)
    if start is not None:
        yield body[start:]


def _without_encoding(body: bytes, encoding: str) -> bytes:
    if encoding.startswith("base64"):
        try:
            return binascii.a2b_base64(body + b"==")
        except binascii.Error:  # One character too many: the mail was cut short.
            return binascii.a2b_base64(body + b"A==")
    return binascii.a2b_qp(body) if encoding.startswith("quoted-printable") else body
