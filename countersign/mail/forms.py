"""Mail that a shop's platform sends: a visitor's words from a contact form, or a notice that is nobody's words."""

import re
from dataclasses import dataclass

from countersign.domain.email import Email, Label
from countersign.mail.addresses import Mailbox, sole_mailbox, well_formed
from countersign.mail.headers import last, readable

# Far more than a model is shown of a mail, so a code that stands later reaches none.
NOTICE_CHARS_MAX = 100_000

_PLATFORM_DOMAIN = re.compile(
    r"(?:^|\.)(?:paypal\.(?:com?\.)?[a-z]{2,3}|(?:shopify|shopifyemail|woocommerce|wordpress|jetpack|stripe|squarespace"
    r"|wix|bigcommerce|etsy|klarna|accounts\.google|accountprotection\.microsoft|id\.apple)\.com|shop\.app)$"
)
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
# WordPress lays out its notice of a new comment like a form.
_ADMIN_LINK = re.compile(r"/wp-admin/|/wp-login\.php")
_FORM_SUBJECT = re.compile(r'["“„«].*["”“»]$')
_SECRET = (
    r"(?:verification|security|log-?in|sign[- ]?in|authentication|one[- ]time|two[- ]factor|2fa) (?:pass)?code"
    r"|one[- ]time password|(?:bestätigungs|sicherheits|anmelde|verifizierungs|einmal)code"
    r"|code de (?:vérification|sécurité|connexion)|código de (?:verificación|seguridad|acceso|inicio de sesión)"
)
_CODE = r"(?<![\w#$€£.,-])(?:G-)?(?:\d{4,8}|\d{3}[ -]\d{3})(?![\w-]|[.,]\d)"
_GIVES_CODE = re.compile(
    rf"\b(?:your|ihr|dein|votre|ton|tu|su) (?:\S++ ){{0,2}}(?:{_SECRET})(?: (?:is|ist|lautet|est|es))?[\s:]*+{_CODE}"
    rf"|{_CODE} (?:is|ist|est|es) (?:your|ihr|dein|votre|ton|tu|su) (?:\S++ ){{0,2}}(?:{_SECRET}|code|código)"
    rf"|\b(?:use|enter) (?:this|the following) (?:{_SECRET}|code)[^\d]{{0,60}}{_CODE}",
    re.IGNORECASE,
)
_OFFERS_ACCESS = re.compile(
    r"\b(?:(?:reset|change) your password|requested a password reset|(?:sign|log) in to your|your magic link"
    r"|(?:verify|confirm) your (?:e-?mail|account)|(?:ihr|dein) passwort zurück|réinitialiser votre mot de passe"
    r"|restablecer? [ts]u contraseña)",
    re.IGNORECASE,
)
_LINK_WITH_TOKEN = re.compile(r"https?://[^\s:]{0,200}?[=/][\w-]{16}")
_ACCESS_SUBJECT = re.compile(
    r"(?:\[[^\]]*+\] ?)?(?:reset your (?:\S++ )?password|(?:verify|confirm) your (?:e-?mail|account)"
    rf"|your (?:\S++ )?(?:{_SECRET}|(?:sign[- ]?in|log-?in|magic) link)$)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class ContactForm:
    """All of it is what a visitor typed, so it proves nothing about who they are."""

    name: str
    address: str
    text: str
    subject: str


def contact_form(email: Email) -> ContactForm | None:
    if not _may_be_form(email):
        return None
    shown = "\n".join(passage.text for passage in email.passages if passage.label in (Label.OWN, Label.QUOTED))
    fields = _fields(shown)
    visitor = _visitor(email, fields)
    if visitor is None or "text" not in fields or _ADMIN_LINK.search(shown):
        return None
    text = fields["text"] if _from_shopify(email) else _without_footer(fields["text"])
    subject = fields.get("subject") or (f"Order {fields['order']}" if fields.get("order") else "")
    return ContactForm(fields.get("name") or readable(visitor.name), visitor.address, text, subject)


def is_platform_notice(email: Email) -> bool:
    """True for a platform's own mail, and for any that hands over a login code or link. A contact form is neither."""
    if contact_form(email):
        return False
    local_part, _, domain = (email.author or "").rpartition("@")
    if local_part in ("wordpress", "woocommerce") or _PLATFORM_DOMAIN.search(domain):
        return True
    # Only own words count, so a customer may quote the code mail that did not work for them.
    subject = email.subject if email.subject_is_own else ""
    own = " ".join(email.text(Label.OWN)[:NOTICE_CHARS_MAX].split())
    return bool(
        _GIVES_CODE.search(f"{subject}\n{own}")
        or _ACCESS_SUBJECT.match(subject)
        or (_OFFERS_ACCESS.search(own) and _LINK_WITH_TOKEN.search(own))
    )


def _from_shopify(email: Email) -> bool:
    return email.author == "mailer@shopify.com"


def _may_be_form(email: Email) -> bool:
    """A person who forwards a form, or lays a mail out like one, is still its sender."""
    if _from_shopify(email) or (email.author or "").startswith("wordpress@"):
        return True
    reply_to = sole_mailbox(last(email.headers, "reply-to"))
    if reply_to is None or reply_to.address == email.author or not email.subject_is_own:
        return False
    by_plugin = email.header_values("x-wpcf7-content-type") or "PHPMailer" in last(email.headers, "x-mailer")
    return bool(by_plugin or _FORM_SUBJECT.search(email.subject[-300:]))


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
    reply_to = sole_mailbox(last(email.headers, "reply-to"))
    if (
        reply_to is None
        or reply_to.address == email.author
        or _PLATFORM_DOMAIN.search(reply_to.address.partition("@")[2])
    ):
        return None
    return Mailbox(fields.get("author") or reply_to.name, reply_to.address)


def _without_footer(text: str) -> str:
    rules = list(_FOOTER.finditer(text))
    return text[: rules[-1].start()].strip() if rules else text
