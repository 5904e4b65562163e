"""Who is behind a mail: a form's visitor, a platform, or its From address."""

from dataclasses import replace
from datetime import datetime

from countersign.domain.email import Email, Intake, Sender, Standing
from countersign.domain.shop import Shop
from countersign.mail.forms import contact_form
from countersign.mail.notices import is_notice
from countersign.mail.quoting import label_quotes
from countersign.senders.dns import Resolver
from countersign.senders.identify import identify


def who_wrote(
    email: Email, shop: Shop, intake: Intake, now: datetime, resolver: Resolver | None
) -> tuple[Email, Sender]:
    """A contact form's mail comes back as its visitor's own."""
    if form := contact_form(email, shop):
        visitors = replace(
            email, author=form.address or None, author_name=form.name, subject=form.subject, subject_is_own=True,
            passages=tuple(label_quotes(form.text)), references=(),
        )  # fmt: skip
        return visitors, Sender(form.address, Standing.UNCONFIRMED, reason="Anyone can type an address into a form.")
    if is_notice(email):
        return email, Sender(email.author or "", Standing.ROBOT, reason="It is a platform's notice.")
    return email, identify(email, shop, intake, now, resolver)
