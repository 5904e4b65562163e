"""A visitor's words, from the mail that a shop's contact form sends."""

import re
from dataclasses import dataclass

from countersign.domain.email import Email, Label
from countersign.domain.shop import Shop
from countersign.mail.addresses import Mailbox, sole_mailbox, well_formed
from countersign.mail.headers import last, readable
from countersign.mail.notices import at_platform

_LABELS = {
    "name": r"(?:full |first |your )?name|nom|nombre|nome|naam|namn|navn",
    "address": r"(?:your |adresse )?e-?mail(?:[ -]ad+ress?e?)?|courriel|correo(?: electrónico)?|e-?post",
    "author": r"from|von|de|da|van",
    "subject": r"subject|betreff|sujet|objet|asunto|oggetto|onderwerp|assunto",
    "order": r"order(?: number| no\.?| id)?|bestellnummer|numéro de commande|número de pedido",
    "text": r"(?:message )?body|(?:your )?message|comments?|nachricht(?:entext)?|kommentar|inhalt|text|commentaire"
    r"|corps(?: du message)?|contenu|mensaje|comentario|cuerpo(?: del mensaje)?|messaggio|commento"
    r"|corpo(?: del messaggio| da mensagem)?|bericht(?:inhoud)?|opmerking|mensagem|comentário",
}
_LABEL = re.compile(
    r"^[ \t*]*+(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items()) + r")[^\S\n]*+:\**+",
    re.IGNORECASE | re.MULTILINE,
)
_FOOTER = re.compile(r"^-- ?$", re.MULTILINE)
_ADMIN_LINK = re.compile(r"/wp-admin/|/wp-login\.php")
_FORM_SUBJECT = re.compile(r'["“„«].*["”“»]$')


@dataclass(frozen=True, slots=True)
class ContactForm:
    """All of it is what a visitor typed, so it proves nothing about who they are."""

    name: str
    address: str
    text: str
    subject: str


def contact_form(email: Email, shop: Shop) -> ContactForm | None:
    if not (_by_known_form(email) or _relays_fields(email, shop)):
        return None
    shown = _shown(email)
    fields = _fields(shown)
    visitor = _visitor(email, fields)
    # WordPress lays out its notice of a new comment like a form.
    if visitor is None or "text" not in fields or (email.author != shop.owner and _ADMIN_LINK.search(shown)):
        return None
    text = fields["text"] if _from_shopify(email) else _without_footer(fields["text"])
    subject = fields.get("subject") or (f"Order {fields['order']}" if fields.get("order") else "")
    return ContactForm(fields.get("name") or readable(visitor.name), visitor.address, text, subject)


def _shown(email: Email) -> str:
    return "\n".join(passage.text for passage in email.passages if passage.label in (Label.OWN, Label.QUOTED))


def _from_shopify(email: Email) -> bool:
    return email.author == "mailer@shopify.com"


def _by_known_form(email: Email) -> bool:
    """Shopify's, or a WordPress plugin's. A person who forwards a form is still its sender."""
    if _from_shopify(email) or (email.author or "").startswith("wordpress@"):
        return True
    if _reply_to(email) is None or not email.subject_is_own:
        return False
    by_plugin = email.header_values("x-wpcf7-content-type") or "PHPMailer" in last(email.headers, "x-mailer")
    return bool(by_plugin or _FORM_SUBJECT.search(email.subject[-300:]))


def _relays_fields(email: Email, shop: Shop) -> bool:
    """Any other form asks for replies at the address that was typed, or sends through the shop's or owner's mailbox.

    There its mail is signed as the owner's is, and a visitor's words must not pass for hers.
    """
    reply_to, from_inside = _reply_to(email), email.author in (shop.owner, shop.address)
    if not (reply_to or from_inside) or email.header_values("auto-submitted"):
        return False
    fields = _fields(_shown(email) if email.subject_is_own else email.text(Label.OWN))
    if not fields.keys() >= {"address", "text"}:
        return False
    return from_inside or (reply_to is not None and reply_to.address == well_formed(fields["address"]))


def _reply_to(email: Email) -> Mailbox | None:
    """Unless it is only the From address again."""
    mailbox = sole_mailbox(last(email.headers, "reply-to"))
    return mailbox if mailbox and mailbox.address != email.author else None


def _fields(text: str) -> dict[str, str]:
    """The message runs to the end, so that a visitor cannot set another field from inside it."""
    labels = list(_LABEL.finditer(text))
    fields: dict[str, str] = {}
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        if label.lastgroup == "text":
            return fields | {"text": text[label.end() :].strip()}
        value = text[label.end() : following.start() if following else None].strip().partition("\n")[0].strip()
        # An empty field is followed by the next label, which may be one that we do not know.
        fields.setdefault(label.lastgroup or "", "" if value.endswith(":") else value)
    return fields


def _visitor(email: Email, fields: dict[str, str]) -> Mailbox | None:
    # Contact Form 7 writes `From: Name <address>`, or the same without the brackets.
    name, _, typed = fields.get("author", "").rpartition(" ")
    address = well_formed(fields.get("address", "")) or well_formed(typed.strip("<>"))
    if address:
        return Mailbox(name, address)
    reply_to = _reply_to(email)
    if reply_to and not at_platform(reply_to.address):
        return Mailbox(fields.get("author") or reply_to.name, reply_to.address)
    return Mailbox(name, "") if "address" in fields else None


def _without_footer(text: str) -> str:
    rules = list(_FOOTER.finditer(text))
    return text[: rules[-1].start()].strip() if rules else text
