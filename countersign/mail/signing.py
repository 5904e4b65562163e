"""A DKIM signature on our own mail, for servers that add none."""

from dataclasses import dataclass, field
from pathlib import Path

from countersign.domain.errors import CountersignError
from countersign.store.home import PREFIX, Home

# Those that a letter lacks are listed too, so that nobody can add them.
_SIGNED = b"from from to cc reply-to subject date message-id in-reply-to references auto-submitted content-type"


@dataclass(frozen=True, slots=True)
class Signer:
    selector: str
    key: bytes = field(repr=False)

    def sign(self, raw: bytes, domain: str) -> bytes:
        import dkim  # With its DNS client it takes 4 MB, and most shops sign nothing.

        signature: bytes = dkim.sign(
            raw,
            self.selector.encode(),
            domain.encode(),
            self.key,
            canonicalize=(b"relaxed", b"relaxed"),
            include_headers=[*_SIGNED.split(), b"content-transfer-encoding"],
        )
        return signature + raw


def signer_of(home: Home) -> Signer | None:
    if "DKIM_KEY" not in home.settings:
        return None
    import dkim

    selector = home.require("DKIM_SELECTOR", "the name before ._domainkey in the key's DNS record")
    path = home.path / Path(home.settings["DKIM_KEY"]).expanduser()
    try:
        signer = Signer(selector, path.read_bytes())
        signer.sign(b"From: a@example.com\r\n\r\n", "example.com")
    except (OSError, ValueError, dkim.DKIMException):
        raise CountersignError(f"{path} cannot be read as an RSA private key in PEM. Check {PREFIX}DKIM_KEY.") from None
    return signer
