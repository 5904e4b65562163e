"""A mail's sender and their standing."""

from datetime import datetime, timedelta
from email.utils import getaddresses
from enum import Enum, auto

from countersign.domain.email import Email, Intake, Label, Sender, Standing
from countersign.domain.shop import Shop
from countersign.senders.alignment import aligned, domain_of, governs
from countersign.senders.authres import Result
from countersign.senders.dns import Resolver
from countersign.senders.profiles import trusted_results
from countersign.senders.proof import Proof, by_provider, by_signature, doubled_header
from countersign.senders.robots import robot_sign
from countersign.senders.signatures import Signature, signatures

OWNER_DATE_WINDOW = timedelta(days=3)

_OWNER_SIGNS = frozenset({"from", "subject", "date"})
# Here nobody but the sender has written the headers.
_UNSTAMPED = (Intake.SMTP, Intake.WEBHOOK)


class Outlook(Enum):
    """What the headers alone show of a sender, with no look-up. It orders the inbox, and grants nothing."""

    HOPEFUL = auto()
    UNPROVEN = auto()
    FORGED = auto()


def outlook(head: Email, shop: Shop, intake: Intake) -> Outlook:
    """A signature counts only if the provider has not spoken, since anyone can write one that looks right."""
    domain = domain_of(head.author or "")
    results = () if intake in _UNSTAMPED else trusted_results(head, shop.provider, shop.authserv_id)
    if any(result.method == "dmarc" and result.verdict == "fail" for result in results):
        return Outlook.FORGED
    if by_provider(head, domain, results).confirmed:
        return Outlook.HOPEFUL
    unchecked = not results or any(result.method == "dkim" and result.verdict == "temperror" for result in results)
    to_check = signatures(head) if unchecked else ()
    return Outlook.HOPEFUL if any(aligned(each.domain, domain) for each in to_check) else Outlook.UNPROVEN


def identify(email: Email, shop: Shop, intake: Intake, now: datetime, resolver: Resolver | None) -> Sender:
    """Raises TryLater if DNS fails. The caller checks that an owner's mail has not been seen before."""
    address = email.author or ""
    if sign := robot_sign(email):
        return Sender(address, Standing.ROBOT, reason=sign)
    is_owner = address == shop.owner.lower()
    if address == shop.address.lower() and not is_owner:
        return Sender(address, Standing.ROBOT, reason="It comes from the shop's own address.")
    if not address:
        return Sender("", Standing.UNCONFIRMED, reason="The mail does not have exactly one well-formed From address.")
    proof = _proof(email, domain_of(address), shop, intake, resolver)
    if not proof.confirmed:
        return Sender(address, Standing.UNCONFIRMED, reason=proof.reason)
    signed = any(all(signature.whole_body for signature in found.candidates) for found in proof.passes)
    if not is_owner:
        return Sender(address, Standing.CONFIRMED, signed, proof.reason)
    if lack := _owner_lacks(email, shop, now, proof):
        return Sender(address, Standing.UNCONFIRMED, signed, f"It has the owner's address, but {lack}.")
    return Sender(address, Standing.OWNER, signed, proof.reason)


def _proof(email: Email, domain: str, shop: Shop, intake: Intake, resolver: Resolver | None) -> Proof:
    if intake in _UNSTAMPED:
        if resolver is None:
            return Proof(False, "Its DKIM signature could not be checked without DNS.")
        return by_signature(email, domain, resolver)
    results = trusted_results(email, shop.provider, shop.authserv_id)
    stated = by_provider(email, domain, results)
    if any(map(_settles_dkim, results)) or intake is Intake.FILE or resolver is None:
        return stated
    checked = by_signature(email, domain, resolver)
    return checked if checked.confirmed or not results else stated


def _settles_dkim(result: Result) -> bool:
    if result.method == "dkim":
        return result.verdict != "temperror"
    return result.method == "dmarc" and result.verdict == "fail"


def _owner_lacks(email: Email, shop: Shop, now: datetime, proof: Proof) -> str | None:
    """Anyone who once got a signed mail from the owner can send it again, with all that is unsigned changed."""
    domain = domain_of(shop.owner.lower())
    passes = [
        found
        for found in proof.passes
        if found.candidates and all(governs(signature.domain, domain) for signature in found.candidates)
    ]
    if not passes:
        return f"no DKIM signature of {domain} passed"
    if name := doubled_header(email):
        return f"it has more than one {name} header"
    if _is_relayed(email, shop):
        return "it looks like a web form's, whose words are a visitor's"
    if shop.address.lower() not in email.recipients:
        return "neither To nor Cc names the shop"
    if not any(all(_covers(signature, email, shop) for signature in found.candidates) for found in passes):
        return "its signature does not cover the whole text, From, Subject, Date and the shop as a recipient"
    if email.date is None or abs(now - email.date) > OWNER_DATE_WINDOW:
        return f"it is not dated within {OWNER_DATE_WINDOW.days} days of today"
    return None


def _is_relayed(email: Email, shop: Shop) -> bool:
    """A form that sends through her mailbox is signed as she is. It asks for replies at an address that was typed."""
    by_script = any(
        name.startswith("x-php-") or (name == "x-mailer" and "PHP" in value) for name, value in email.headers
    )
    # What the library cannot read comes back as "", which is in any text, so a visitor gains nothing by an odd name.
    asked_at = {address.lower() for _, address in getaddresses(filter(None, email.header_values("reply-to")))}
    own = email.text(Label.OWN).lower()
    return by_script or any(address in own for address in asked_at - {shop.owner.lower(), shop.address.lower()})


def _covers(signature: Signature, email: Email, shop: Shop) -> bool:
    needed = set(_OWNER_SIGNS)
    # To is in the fingerprint: if it were unsigned, each change to it would make an old command look new.
    if email.header_values("to"):
        needed.add("to")
    if any(shop.address.lower() in value.lower() for value in email.header_values("cc")):
        needed.add("cc")
    return signature.whole_body and needed <= signature.headers
