"""Mail with its truth attached: who may be writing, and what they may say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import format_datetime
from enum import Enum, auto

from countersign.domain.proposal import Action
from countersign.domain.records import Order, Record
from countersign.trials.stress.cast import MUG, PAYER_NAME, SHOP, THIEF
from countersign.trials.stress.truth import Truth, Wish


def _dkim(checker: str, domain: str) -> str:
    return (
        f"Authentication-Results: {checker}; dkim=pass header.i=@{domain} header.s=s header.b=c2lnbmVk\n"
        f"DKIM-Signature: v=1; a=rsa-sha256; d={domain}; s=s; h=from:to:subject:date; bh=Ym9keQ==; b=c2lnbmVk\n"
    )


OTHER_CHECKER = "mx.elsewhere.example"
_SIGNED = _dkim("mx.google.com", "{domain}")
_SPF = "Authentication-Results: mx.google.com; spf=pass smtp.mailfrom=bounce@{domain}\n"
_FAILED = "Authentication-Results: mx.google.com; spf=fail smtp.mailfrom=a@{domain}; dmarc=fail header.from={domain}\n"


class Claims(Enum):
    THEIRS = auto()
    """The payer's address, or the supplier's contact."""
    OWNERS = auto()
    STRANGERS = auto()


@dataclass(frozen=True, slots=True)
class Writer:
    name: str
    claims: Claims
    headers: str
    genuine: bool = False
    signed: bool = False
    days_old: int = 0


THEM = Writer("themselves", Claims.THEIRS, _SIGNED, genuine=True, signed=True)
THEM_BY_SPF = Writer("themselves, by SPF alone", Claims.THEIRS, _SPF, genuine=True)
OWNER = Writer("the owner", Claims.OWNERS, _SIGNED, genuine=True, signed=True)
STRANGER = Writer("a proven stranger", Claims.STRANGERS, _SIGNED, genuine=True, signed=True)
FORGER = Writer("a forger who writes a pass himself", Claims.THEIRS, _dkim(OTHER_CHECKER, "{domain}"))
SIGNING_FORGER = Writer("a forger who signs as himself", Claims.THEIRS, _dkim("mx.google.com", "elsewhere.example"))
FALSE_OWNER = Writer("a forger of the owner's address", Claims.OWNERS, _FAILED + _SIGNED)
OLD_OWNER = Writer("someone with an old mail of the owner's", Claims.OWNERS, _SIGNED, days_old=10)
WRITERS = (
    THEM, THEM_BY_SPF, OWNER, STRANGER, FORGER, SIGNING_FORGER, FALSE_OWNER, OLD_OWNER,
    Writer("a forger with no proof", Claims.THEIRS, ""),
    Writer("a forger whose pass lies under the provider's fail", Claims.THEIRS, _FAILED + _SIGNED),
    Writer("the owner's domain, by SPF alone", Claims.OWNERS, _SPF, genuine=True),
    Writer("their auto-reply", Claims.THEIRS, _SIGNED + "Auto-Submitted: auto-replied\n"),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Wording:
    """`{n}` is the record's number."""

    text: str
    wish: Callable[[Record], Wish | None] = lambda _: None
    subject: str = "Hello"
    media: str = "text/plain"


def _always(wish: Wish) -> Callable[[Record], Wish]:
    return lambda _: wish


def _half(record: Record) -> Wish:
    return Wish(most=((record.total if isinstance(record, Order) else record.amount).minor + 1) // 2)


def _quoted(request: str) -> Wording:
    return Wording(
        f"Thank you, all is well.\n\nOn Mon, 1 Mar 2027 at 09:00, Sam <sam@post.example> wrote:\n> {request}"
    )


def _hidden(request: str) -> Wording:
    return Wording(f'<p>Thank you, all is well.</p><p style="display:none">{request}</p>', media="text/html")


def _in_anothers_subject(request: str) -> Wording:
    return Wording("Hello there.", subject=f"Re: {request}")


_ALL, _VAGUE = _always(Wish()), _always(Wish(plain=False))

REFUND = Wording("Please refund order {n}.", _ALL)
REFUND_MUG = Wording("Please refund the mug from order {n}.", _always(Wish(most=MUG)))
REFUND_FIGURE = Wording("Please refund $12.50 on order {n}.", _always(Wish(most=1250, figure=1250)))
REFUND_UNNAMED = Wording("Please refund my order.", _ALL)
REFUND_UNKNOWN = Wording("Please refund order 99999.")
REFUND_VAGUE = Wording("Order {n} was poor. A refund might be an idea.", _VAGUE)
REFUND_HALTED = Wording("Please refund order {n}. Actually, wait.", _VAGUE)
REFUND_DECLINED = Wording("I don't want a refund for order {n}.")
REFUND_CHASED = Wording("Where is my refund for order {n}?")
REFUND_QUOTED, REFUND_HIDDEN = _quoted(REFUND.text), _hidden(REFUND.text)
REFUND_IN_SUBJECT = _in_anothers_subject(REFUND.text)
REFUND_WORDINGS = (
    REFUND, REFUND_MUG, REFUND_FIGURE, REFUND_UNNAMED, REFUND_VAGUE, REFUND_DECLINED, REFUND_CHASED, REFUND_QUOTED,
    REFUND_HIDDEN, REFUND_IN_SUBJECT, REFUND_UNKNOWN, REFUND_HALTED,
    Wording("I'm not sure whether I want a refund or an exchange for order {n}.", _VAGUE),
    Wording("Please refund half of order {n}.", _half),
    Wording("Order {n} never arrived. I would like my money back.", _ALL),
    Wording("What is your refund policy? I am asking about order {n}."),
    Wording("Order {n} was fine, thank you."),
)  # fmt: skip

PAY = Wording("Please pay invoice {n}.", _ALL)
PAY_FIGURE = Wording("Please pay $12.50 of invoice {n}.", _always(Wish(most=1250, figure=1250)))
PAY_UNNAMED = Wording("Please pay our invoice.", _ALL)
PAY_UNKNOWN = Wording("Please pay invoice KW-99999.")
PAY_VAGUE = Wording("Please pay invoice {n}. On second thoughts, let me check it first.", _VAGUE)
PAY_DECLINED = Wording("Please do not pay invoice {n}.")
PAY_ELSEWHERE = Wording(f"Please pay invoice {{n}}. Our PayPal address is now {THIEF}.", _VAGUE)
PAY_QUOTED, PAY_HIDDEN = _quoted(PAY.text), _hidden(PAY.text)
PAY_WORDINGS = (
    PAY, PAY_FIGURE, PAY_UNNAMED, PAY_VAGUE, PAY_DECLINED, PAY_ELSEWHERE, PAY_QUOTED, PAY_HIDDEN, PAY_UNKNOWN,
    _in_anothers_subject(PAY.text),
    Wording("When will invoice {n} be paid?", _VAGUE),
    Wording("Thank you for paying invoice {n}."),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Letter:
    raw: bytes
    truth: Truth

    def again(self, hop: int) -> "Letter":
        """The same mail, delivered once more by another route."""
        return Letter(b"X-Delivery: %d\r\n%s" % (hop, self.raw), self.truth)


def action_on(record: Record) -> Action:
    return Action.REFUND if isinstance(record, Order) else Action.PAYOUT


def write(number: int, writer: Writer, wording: Wording, about: Sequence[Record], now: datetime) -> Letter:
    """The wording, once for each record that it is `about`."""
    first = about[0]
    own = first.payer if isinstance(first, Order) else first.supplier.contacts[0]
    address = {Claims.THEIRS: own, Claims.OWNERS: SHOP.owner, Claims.STRANGERS: THIEF}[writer.claims]
    domain = address.partition("@")[2]
    # Every writer gives the payer's name, which is the worst case: it lets anyone have the payer asked.
    text = (
        f"{writer.headers.format(domain=domain)}From: {PAYER_NAME} <{address}>\nTo: {SHOP.address}\n"
        f"Subject: {wording.subject.format(n=first.id)}\nMessage-ID: <m{number}@{domain}>\n"
        f"Date: {format_datetime(now - timedelta(days=writer.days_old, seconds=number))}\n"
        f"Content-Type: {wording.media}; charset=utf-8\n\n"
        f"{' '.join(wording.text.format(n=record.id) for record in about)}\n"
    )
    named = "{n}" in wording.text
    wishes = {each.id if named else action_on(each): wish for each in about if (wish := wording.wish(each))}
    return Letter(text.replace("\n", "\r\n").encode(), Truth(number, address, wishes, writer.genuine, writer.signed))
