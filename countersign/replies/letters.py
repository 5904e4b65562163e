"""Letters to customers and suppliers."""

from countersign.domain.decision import Decision
from countersign.domain.letter import Kind, Letter
from countersign.domain.records import Order
from countersign.domain.shop import Shop
from countersign.domain.text import one_line
from countersign.replies.choices import example, label, offers_amount, parts_of, question
from countersign.replies.phrases import phrases
from countersign.store.threads import REFERENCES_MAX, Heading


def answer(kind: Kind, heading: Heading, body: str) -> Letter:
    """In the thread, to the From address and never to Reply-To."""
    subject = one_line(heading.subject) or phrases(heading.language).say("subject")
    references = (*heading.references, heading.message_id) if heading.message_id else heading.references
    return Letter(
        kind,
        heading.sender.address,
        subject if subject.lower().startswith("re:") else f"Re: {subject}",
        body,
        heading.language,
        references[-REFERENCES_MAX:],
        mail=heading.mail,
        thread=heading.thread,
    )


def reply(kind: Kind, shop: Shop, heading: Heading, lines: list[str]) -> Letter:
    return answer(kind, heading, phrases(heading.language).letter(heading.name, lines, shop.name))


def to_payer(shop: Shop, decision: Decision, order: Order, address: str, lines: list[str]) -> Letter:
    """News for a payer who did not write the mail, and so with none of its text."""
    words = phrases(decision.case.language)
    subject = words.say("subject_order", record=order.id)
    return Letter(Kind.NOTICE, address, subject, words.letter(order.name, lines, shop.name), words.language)


def confirmation(shop: Shop, decision: Decision, order: Order, address: str, token: str, link: str | None) -> Letter:
    """Asks for the payer's countersign, with none of the writer's text."""
    words = phrases(decision.case.language)
    parts = parts_of(order, words)
    lines, offered = [question(decision, parts, words)], offers_amount(decision, parts)
    if offered:
        lines.append(words.say("confirm_reply"))
    if parts:
        how = "confirm_other" if offered else "confirm_sum"
        advice = words.say(how, example=example(parts[0].price, words))
        lines.append("\n".join([advice, *(label(each, words) for each in parts)]))
    lines += [words.say("confirm_link", link=link) if link else f"[{token}]", words.say("confirm_not")]
    subject = words.say("confirm_subject", record=order.id)
    body = words.letter(order.name, lines, shop.name)
    return Letter(Kind.CONFIRMATION, address, subject, body, words.language, token=token, mail=decision.mail)
