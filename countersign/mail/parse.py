"""Raw bytes to an Email."""

import codecs
import hashlib

from countersign.domain.email import Email, Label, Passage
from countersign.domain.errors import Unreadable
from countersign.mail import subjects
from countersign.mail.addresses import Mailbox, all_addresses, sole_mailbox
from countersign.mail.body import read_body
from countersign.mail.headers import Headers, date, decoded, last, message_ids, readable, split, values
from countersign.mail.invisible import concealed
from countersign.mail.limits import BYTES_MAX, FIELD_CHARS_MAX, REFERENCES_MAX, within
from countersign.mail.mime import read_tree

__all__ = ["BYTES_MAX", "parse", "parse_head"]

_MAIL_HEADERS = frozenset({"from", "to", "subject", "date", "message-id", "received", "mime-version", "content-type"})
_WHITESPACE = b" \t\r\n\v\f"


def parse(raw: bytes) -> Email:
    """Raises Unreadable for what is empty, not mail or past a limit."""
    within(len(raw), BYTES_MAX, "bytes")
    if not raw or raw.isspace():
        raise Unreadable("The mail is empty. Fetch or save it again.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or (b"\n" not in raw and b"\r" in raw):
        raise Unreadable("The mail's encoding or line ends were changed. Save the original again as an .eml file.")
    headers, body = split(raw.lstrip())
    if _MAIL_HEADERS.isdisjoint(name for name, _ in headers):
        raise Unreadable("This is not a mail: it has no From, To, Subject or Date. Save the original as an .eml file.")
    author = _author(headers)
    within(len(last(headers, "subject")), FIELD_CHARS_MAX, "characters in its subject")
    subject = readable(last(headers, "subject"))
    passages, attachments = read_body(read_tree(headers, body), forwarded=subjects.is_forward(subject))
    unseen = [Passage(Label.HIDDEN, text) for text in concealed(decoded(last(headers, "subject"))) if text.strip()]
    return Email(
        raw=raw,
        headers=headers,
        author=author.address if author else None,
        author_name=readable(author.name) if author else "",
        recipients=_recipients(headers),
        subject=subject,
        subject_is_own=subjects.is_own(subject) and len(values(headers, "subject")) < 2,
        date=date(last(headers, "date")),
        message_id=next(iter(message_ids(last(headers, "message-id"))), ""),
        references=_references(headers),
        fingerprint=_fingerprint(headers, body),
        passages=(*passages, *unseen),
        attachments=attachments,
    )


def parse_head(raw: bytes) -> Email:
    """Only the headers and the From address, unchecked. Of what is unreadable, neither."""
    try:
        headers = split(raw.lstrip())[0]
        author = _author(headers)
    except Unreadable:
        headers, author = (), None
    return Email(
        raw=b"", headers=headers, author=author.address if author else None, author_name="", recipients=(),
        subject="", subject_is_own=False, date=None, message_id="", references=(), fingerprint="", passages=(),
        attachments=(),
    )  # fmt: skip


def _author(headers: Headers) -> Mailbox | None:
    authors = values(headers, "from")
    return sole_mailbox(authors[0]) if len(authors) == 1 and len(authors[0]) <= FIELD_CHARS_MAX else None


def _recipients(headers: Headers) -> tuple[str, ...]:
    lists = (value for name, value in headers if name in ("to", "cc"))
    return tuple(dict.fromkeys(address for value in lists for address in all_addresses(value)))


def _references(headers: Headers) -> tuple[str, ...]:
    ids = message_ids(last(headers, "references")) + message_ids(last(headers, "in-reply-to"))
    return tuple(dict.fromkeys(ids))[-REFERENCES_MAX:]


def _fingerprint(headers: Headers, body: bytes) -> str:
    names = ("from", "to", "subject", "date" if last(headers, "date") else "message-id")
    digest = hashlib.sha256()
    for piece in (*(last(headers, name).encode() for name in names), body):
        digest.update(piece.translate(None, _WHITESPACE))
        digest.update(b"\n")
    return digest.hexdigest()
