"""Finds the mails in files, folders and mboxes."""

import mailbox
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from countersign.domain.errors import CountersignError
from countersign.mail.parse import BYTES_MAX

# A mail saved alone may start with such a line too, and its text may hold lines that start with "From ".
_SEPARATOR = re.compile(rb"From \S+ +\w{3},? .*\d\d:\d\d.*\d{4}")
_ESCAPED_FROM = re.compile(rb"^>(?=>*+From )", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class MailFile:
    name: str
    read: Callable[[], bytes]
    """Raises OSError."""


def mail_files(paths: Sequence[Path]) -> Iterator[MailFile]:
    """In the order given; a folder's files by name. Each is to be read before the next is asked for."""
    for path in paths:
        if not path.exists():
            raise CountersignError(f"{path} does not exist. Give .eml files, folders of them, or an mbox.")
    return (mail for path in paths for file in _files(path) for mail in _mails(file))


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted((each for each in path.rglob("*") if each.is_file() and each.name[0] != "."), key=_by_number)
    # Beside .eml files, a folder often holds a shop file or a note. A Maildir's files have no ending.
    return [each for each in files if each.suffix.lower() in (".eml", ".mbox")] or files


def _by_number(path: Path) -> list[str]:
    """So that 2.eml comes before 10.eml."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part.lower()) for part in path.parts]


def _mails(path: Path) -> Iterator[MailFile]:
    if not _is_mbox(path):
        yield MailFile(str(path), partial(_head, path, BYTES_MAX + 1))
        return
    with closing(mailbox.mbox(path, create=False)) as box:
        for place, key in enumerate(box.iterkeys(), 1):
            yield MailFile(f"{path}#{place}", partial(_unescaped, box, key))


def _unescaped(box: mailbox.mbox, key: str) -> bytes:
    """An mbox puts ">" before a line that starts with "From ", which would make a quote of it."""
    return _ESCAPED_FROM.sub(b"", box.get_bytes(key))


def _is_mbox(path: Path) -> bool:
    if path.suffix.lower() == ".eml" or not path.is_file():  # A pipe can be read only once.
        return False
    try:
        with path.open("rb") as file:
            if not file.readline(1000).startswith(b"From "):
                return False
            return path.suffix.lower() == ".mbox" or any(_SEPARATOR.match(line) for line in file)
    except OSError:
        return False


def _head(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
