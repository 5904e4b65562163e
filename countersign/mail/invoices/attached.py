"""A mail's invoices. Each file is read in a process of its own, so that none can stall or crash a worker."""

import hashlib
import json
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass

from countersign import child
from countersign.domain.email import Attachment
from countersign.domain.sealed import Sealed
from countersign.mail.invoices.limits import FILE_BYTES_MAX, FILES_MAX, MAIL_SECONDS_MAX
from countersign.mail.invoices.stated import Doubt, Stated

_XML_TYPES = ("application/xml", "text/xml")


@dataclass(frozen=True, slots=True)
class Document:
    place: int
    """Among the mail's attachments, from 1. A file's name is the sender's text, so it is never passed on."""
    digest: str
    says: Stated | Doubt


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_attached(attachments: Iterable[Attachment], currency: str) -> list[Document]:
    """Files that are plainly no invoices are left out. The first one past FILES_MAX stands for the rest."""
    files: dict[str, tuple[int, bytes]] = {}
    for place, each in enumerate(attachments, 1):
        if is_pdf(each.content) or each.media_type in _XML_TYPES or each.filename.lower().endswith((".xml", ".pdf")):
            files.setdefault(digest_of(each.content), (place, each.content))
    deadline, documents = time.monotonic() + MAIL_SECONDS_MAX, []
    for count, (digest, (place, content)) in enumerate(list(files.items())[: FILES_MAX + 1]):
        seconds = deadline - time.monotonic() if count < FILES_MAX else 0
        if says := read_file(content, currency, seconds):
            documents.append(Document(place, digest, says))
    return documents


def read_file(content: bytes, currency: str, seconds: float = MAIL_SECONDS_MAX) -> Stated | Doubt | None:
    if len(content) > FILE_BYTES_MAX or seconds <= 0:
        return Doubt.LIMIT
    command = [*child.command("countersign.mail.invoices"), currency]
    try:
        done = subprocess.run(
            command, input=content, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=child.environment(),
            timeout=seconds, check=True,
        )  # fmt: skip
    except subprocess.SubprocessError:
        return Doubt.LIMIT
    return _bounded(json.loads(done.stdout), currency)


def _bounded(answer: dict[str, str], currency: str) -> Stated | Doubt | None:
    """That process has handled a stranger's file, so its answer is sealed too."""
    if not answer or "doubt" in answer:
        return Doubt[answer["doubt"]] if answer else None
    number, due = Sealed(answer["number"]).as_id(), Sealed(answer["due"]).as_amount(currency)
    return Stated(number, due, Sealed(answer["issued"]).as_date()) if number and due else Doubt.BROKEN
