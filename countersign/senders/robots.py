"""Mail that no person wrote: bounces, auto-replies, lists and reports."""

import re
from itertools import takewhile

from countersign.domain.email import Email, Label

_MARKS = frozenset(
    {"x-autoreply", "x-autorespond", "x-autoresponder", "x-failed-recipients", "x-auto-response-suppress", "x-loop"}
)
_BULK = frozenset({"bulk", "junk", "list", "auto_reply", "auto-reply"})
_DAEMON = re.compile(r"""(?:^"?|<)(?:mailer[-_ ]?daemon|post_?master|mail delivery (?:sub)?system)(?![\w.-])""", re.I)
_NO_REPLY = re.compile(r"(?:^|[._+-])(?:no|do[._-]?not|ne[._-]?pas)[._-]?(?:reply|repondre|responder)(?:$|[._+\d-])")
_AWAY_SUBJECT = re.compile(
    r"(?:\[[^\]]*+\] ?)*+(?:auto: ?re:|(?:auto(?:matic|mated)?[ -]?(?:reply|response)"
    r"|out of (?:the )?office(?: auto ?reply| reply)?|automatische antwort|abwesenheitsnotiz|abwesend"
    r"|réponse automatique|absence du bureau|respuesta automática|fuera de la oficina|risposta automatica"
    r"|resposta automática|automatisch antwoord|autosvar)\s*(?:[-:\[(]|re:|until\b|$))",
    re.I,
)
_BOUNCE_SUBJECT = re.compile(
    r"(?:undeliverable|unzustellbar|non remis|no se puede entregar|returned mail) ?:|undelivered mail returned"
    r"|delivery status notification|mail delivery failed",
    re.I,
)
_REPORTS = ("message/delivery-status", "message/global-delivery-status", "message/feedback-report")
_RETURNED = ("message/rfc822", "message/global", "text/rfc822-headers", "message/global-headers")
_MESSAGE_ID = re.compile(r"^[> \t]*+(?:original-)?message-id:\s*+(<[!-;=?-~]{1,900}+>)", re.I | re.M)
_ACTION = re.compile(rb"^action: *+(\w+)", re.I | re.M)


def robot_sign(email: Email) -> str | None:
    """What gives this mail away as a machine's, in words for the owner."""
    if _is_failure_report(email):
        return "It is a bounce or a report."
    for name, value in email.headers:
        if name in _MARKS or name.startswith("list-") or _says_automatic(name, value):
            return f"Its {name.title()} header marks it as automatic or bulk mail."
    if _NO_REPLY.search((email.author or "").rpartition("@")[0]):
        return "It comes from an address that takes no replies."
    if _AWAY_SUBJECT.match(email.subject):
        return "Its subject marks it as an automatic reply."
    return None


def bounced_message_ids(email: Email) -> tuple[str, ...]:
    """The mails that a bounce or an abuse report says it is about. Anyone can say so: look them up in the outbox."""
    is_bounce = _is_failure_report(email) or (_BOUNCE_SUBJECT.match(email.subject) and robot_sign(email))
    if not is_bounce or _reports_no_failure(email):
        return ()
    returned = [each.content.decode("ascii", "replace") for each in email.attachments if each.media_type in _RETURNED]
    texts = [*returned, *(email.text(label) for label in Label)]
    found = [message_id for text in texts for message_id in _MESSAGE_ID.findall(text)]
    return tuple(dict.fromkeys(found or email.references[-1:]))


def _says_automatic(name: str, value: str) -> bool:
    if name == "auto-submitted":
        return re.match(r"no\b(?!-)", value, re.I) is None
    if name in ("precedence", "x-precedence"):
        return value.lower().partition(" ")[0] in _BULK
    if name == "content-type":
        return value.lower().startswith("multipart/report")
    return name == "return-path" and value.replace(" ", "").lower() in ("<>", "", "<mailer-daemon>")


def _is_failure_report(email: Email) -> bool:
    # A report inside an attached mail is a bounce that a person sent on.
    outermost = takewhile(lambda attachment: attachment.media_type not in _RETURNED, email.attachments)
    return bool(
        any(attachment.media_type in _REPORTS for attachment in outermost)
        or email.header_values("x-failed-recipients")
        or any(_DAEMON.search(author) for author in email.header_values("from"))
    )


def _reports_no_failure(email: Email) -> bool:
    """A notice that a mail is late, or has arrived, has the form of a bounce."""
    reports = [each.content for each in email.attachments if each.media_type in _REPORTS]
    actions = {action.lower() for report in reports for action in _ACTION.findall(report)}
    return bool(actions) and actions <= {b"delayed", b"delivered", b"relayed", b"expanded"}
