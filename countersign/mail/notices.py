"""Mail that is nobody's words: a platform's notice, or a login code or link, which no model may see."""

import re

from countersign.domain.email import Email, Label

# Far more than a model is shown of a mail, so a code that stands later reaches none.
NOTICE_CHARS_MAX = 100_000

_PLATFORM_DOMAIN = re.compile(
    r"(?:^|\.)(?:paypal\.(?:com?\.)?[a-z]{2,3}|(?:shopify|shopifyemail|woocommerce|wordpress|jetpack|stripe|squarespace"
    r"|wix|bigcommerce|etsy|klarna|accounts\.google|accountprotection\.microsoft|id\.apple)\.com|shop\.app)$"
)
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
    r"\b(?:(?:reset|change) your password|requested a password reset|your magic link"
    r"|(?:verify|confirm) your (?:e-?mail|account)|(?:ihr|dein) passwort zurück|réinitialiser votre mot de passe"
    r"|restablecer? [ts]u contraseña)",
    re.IGNORECASE,
)
# Invoices and signatures also say "sign in to your account", but their links last.
_OFFERS_LOGIN = re.compile(r"\b(?:sign|log) in to\b(?! (?:my|our)\b)", re.IGNORECASE)
# A customer who tells of her trouble logging in offers nothing.
_OWN_LOGIN = re.compile(r"\b(?:i|can.?t|cannot|couldn.?t|unable|tried)\b[^.!?]{0,60}?\b(?:sign|log) in to\b", re.I)
_FLEETING = re.compile(r"\b(?:expires?|minutes|only once|one[- ]time|did(?: not|n.t) (?:request|ask))\b", re.IGNORECASE)
_LINK_WITH_TOKEN = re.compile(r"https?://[^\s:]{0,200}?[=/][\w-]{16}")
_ACCESS_SUBJECT = re.compile(
    r"(?:\[[^\]]*+\] ?)?(?:reset your (?:\S++ )?password|(?:verify|confirm) your (?:e-?mail|account)"
    rf"|your (?:\S++ )?(?:{_SECRET}|(?:sign[- ]?in|log-?in|magic) link)$)",
    re.IGNORECASE,
)


def at_platform(address: str) -> bool:
    return _PLATFORM_DOMAIN.search(address.rpartition("@")[2]) is not None


def is_notice(email: Email) -> bool:
    """A contact form's mail may look like one, so ask about that first."""
    author = email.author or ""
    if author.startswith(("wordpress@", "woocommerce@")) or at_platform(author):
        return True
    # Only own words count, so a customer may quote the code mail that did not work for them.
    subject = email.subject if email.subject_is_own else ""
    own = " ".join(email.text(Label.OWN)[:NOTICE_CHARS_MAX].split())
    offers_access = _OFFERS_ACCESS.search(own) or (
        _FLEETING.search(own) and _OFFERS_LOGIN.search(_OWN_LOGIN.sub("", own))
    )
    return bool(
        _GIVES_CODE.search(f"{subject}\n{own}")
        or _ACCESS_SUBJECT.match(subject)
        or ((offers_access or _OFFERS_LOGIN.match(subject)) and _LINK_WITH_TOKEN.search(own))
    )
