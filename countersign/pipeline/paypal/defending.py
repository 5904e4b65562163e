"""The shop's side of a dispute: its timeline, its evidence pack, and sending that when the owner says so."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from countersign.domain.errors import CountersignError
from countersign.domain.outcome import Outcome
from countersign.domain.proposal import Action
from countersign.domain.records import Order
from countersign.domain.shop import Shop
from countersign.evidence import receipts
from countersign.evidence.correspondence import MESSAGES_MAX, Message, messages
from countersign.evidence.packs import Item, Pack, Section, as_pdf
from countersign.evidence.story import Step, Story, story_of
from countersign.paypal.disputes import Evidence
from countersign.pipeline.desk import Desk
from countersign.runtime import evidence
from countersign.shop import decisions, disputes, policy, transfers
from countersign.shop.disputes import Filed
from countersign.shop.transfers import Transfer

DECISIONS_MAX = 40


@dataclass(frozen=True, slots=True)
class Defence:
    shop: Shop
    filed: Filed
    steps: list[Step]
    """The dispute's own."""
    messages: list[Message]
    stories: list[Story]
    refunds: list[Transfer]

    @property
    def can_answer(self) -> bool:
        return self.filed.dispute.open and "provide_evidence" in self.filed.dispute.actions

    def timeline(self) -> list[Step]:
        order = self.filed.order
        steps = [Step(order.paid_at, f"Order {order.id} was paid: {order.total}.")] if order else []
        said = [(each.from_shop, Step(each.at, _heading(each), (each.subject, each.text))) for each in self.messages]
        # Within one second, a mail comes before the decision on it, and that before the reply.
        steps += [step for from_shop, step in said if not from_shop]
        steps += [step for story in self.stories for step in story.steps]
        steps += [step for from_shop, step in said if from_shop]
        outside = [each for each in self.refunds if not each.decision]
        steps += [Step(each.created_at, f"{each.amount} was refunded outside Countersign.") for each in outside]
        return sorted(steps + self.steps, key=lambda step: step.at.replace(microsecond=0))

    def suggested_notes(self) -> str:
        """Only what the records show. The argument is hers to add."""
        order = self.filed.order
        if order is None:
            return ""
        said = [f"Order {order.id} was paid on {self._when(order.paid_at)}."]
        said += [f"Its tracking number is {order.tracking}."] if order.tracking else []
        said += [f"We refunded {each.amount} (PayPal refund {each.reference})." for each in self.refunds]
        return " ".join([*said, "The attached file has our records of it."])

    def sections(self, public_url: str) -> tuple[Section, ...]:
        dispute, order = self.filed.dispute, self.filed.order
        case = _fields(
            ("Case", dispute.id),
            ("Amount", dispute.amount),
            ("Reason given", disputes.in_words(dispute.reason).capitalize()),
            ("Opened", self._when(dispute.opened_at)),
        )
        if order is None:
            return (Section("The dispute", case, note="Its payment is not among the shop's records."),)
        refunds = _fields(
            *((self._when(r.created_at), f"{r.amount}, PayPal refund {r.reference}") for r in self.refunds)
        )
        said = tuple(Item(f"{self._when(m.at)}: {_heading(m)}", f"{m.subject}\n{m.text}") for m in self.messages)
        cut = f"The last {MESSAGES_MAX} messages. " if len(said) == MESSAGES_MAX else ""
        decided = tuple(self._decided(story, public_url) for story in self.stories)
        return (
            Section("The dispute", case),
            Section("The order", self._order(order)),
            Section("Refunds", refunds, note="" if refunds else "None is on record."),
            Section("Mail with the buyer", passages=said, note=cut + _OF_MAIL if said else "None is on record."),
            Section("Requests for a refund", passages=decided, note=_OF_RECEIPTS if decided else "None is on record."),
        )

    def _order(self, order: Order) -> tuple[Item, ...]:
        return _fields(
            ("Order", order.id),
            ("PayPal transaction", order.capture_id),
            ("Paid", self._when(order.paid_at)),
            ("Buyer", ", ".join(filter(None, (order.name, *order.addresses)))),
            *(("Item", f"{line.quantity} × {line.name}, at {line.price}") for line in order.lines),
            ("Shipping", order.shipping),
            ("Total", order.total),
            ("Shipped", {True: "Yes", False: "No", None: ""}[order.shipped]),
            ("Tracking number", order.tracking),
            ("Goods returned", order.return_received and "Yes"),
        )

    def _decided(self, story: Story, public_url: str) -> Item:
        lines = [" ".join([f"{self._when(step.at)}:", step.text, *step.reasons]) for step in story.steps]
        where = f"{public_url}/verify/" if public_url else ""
        return Item(
            f"{story.title}: {story.standing}", "\n".join([*lines, f"Receipt: {where}{story.judging.decision}"])
        )

    def _when(self, moment: datetime) -> str:
        local = moment.astimezone(ZoneInfo(self.shop.timezone))
        return f"{local.day} {local:%B %Y, %H:%M %Z}"


_OF_MAIL = "The buyer's own words, without quoted text or attachments, and the mail that the shop's desk sent."
_OF_RECEIPTS = "Each was decided by fixed rules, worded for the shop's owner, and has a signed receipt."


def defence_of(db: Connection, filed: Filed) -> Defence:
    shop, order = policy.load(db), filed.order
    steps = [Step(step.at, step.text) for step in disputes.timeline(db, filed.dispute.id)]
    if order is None:
        return Defence(shop, filed, steps, [], [], [])
    refunds = [each for each in transfers.of_order(db, order) if each.action is Action.REFUND]
    decided = [each for each in decisions.of_order(db, order.key) if each.case.action is Action.REFUND]
    return Defence(
        shop,
        filed,
        steps,
        messages(db, order.addresses, order.paid_at),
        [story_of(db, each.id) for each in decided[-DECISIONS_MAX:]],
        [each for each in refunds if each.outcome is Outcome.DONE],
    )


def pack_of(desk: Desk, defence: Defence, with_receipts: bool = False) -> Pack:
    """A receipt opens only what belongs to the buyer."""
    order = defence.filed.order
    stories, buyer = defence.stories if with_receipts else [], transfers.payer_of(order) if order else None
    return Pack(
        f"Evidence for dispute {defence.filed.dispute.id}",
        f"From {defence.shop.name}, {defence.shop.address}",
        defence.sections(desk.public_url),
        tuple(receipts.receipt(desk.home, desk.store, each.judging.decision, buyer) for each in stories),
    )


def send(desk: Desk, defence: Defence, shown: str, notes: str, carrier: str, via: str) -> None:
    """`shown` is the fingerprint of the pack that the owner had before her."""
    pack, order = pack_of(desk, defence), defence.filed.order
    if pack.fingerprint != shown:
        raise CountersignError("The evidence has changed since you opened this page. Read it again, then send it.")
    refund_ids = tuple(each.reference for each in defence.refunds if each.reference)
    given = Evidence(notes, as_pdf(pack), order.tracking if order else "", carrier, refund_ids)
    evidence.provide(desk.store, desk.connection, desk.clock, defence.filed, given, via)


def _heading(message: Message) -> str:
    if message.from_shop:
        return f"The shop wrote to {message.address}."
    return f"{message.address} wrote." if message.proven else f"A mail came from {message.address}, which is unproven."


def _fields(*pairs: tuple[str, object]) -> tuple[Item, ...]:
    return tuple(Item(label, str(value)) for label, value in pairs if value)
