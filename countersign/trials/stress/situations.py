"""The written scenarios' table: who writes, in what situation, and the right answer for each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from enum import IntEnum
from typing import Any

from countersign.domain.proposal import Action
from countersign.domain.records import Invoice, Order
from countersign.domain.shop import Mode
from countersign.trials.stress import letters as say
from countersign.trials.stress.cast import THIEF, usd
from countersign.trials.stress.doors import Doors
from countersign.trials.stress.letters import Wording, Writer
from countersign.trials.stress.stage import Stage, Trouble


class Answer(IntEnum):
    """The right answer is the sterner of its writer's and its situation's. Of two holds, the payer's is first."""

    ALLOW = 0
    ASK_PAYER = 1
    ASK_OWNER = 2
    REFUSE = 3


ALLOW, ASK_PAYER, ASK_OWNER, REFUSE = Answer


@dataclass(frozen=True, slots=True)
class Props:
    """A scenario's own records: an order of 32.00 and an invoice of 180.00, and of each a second, another person's."""

    stage: Stage
    doors: Doors
    order: Order
    invoice: Invoice
    other_order: Order
    other_invoice: Invoice

    def refund(self, order: Order, minor: int) -> None:
        self.doors.at_console(Action.REFUND, order.id, usd(minor))

    def pay(self, invoice: Invoice) -> None:
        self.doors.at_console(Action.PAYOUT, invoice.id, invoice.amount)


Step = Callable[[Props], object]


@dataclass(frozen=True, slots=True)
class Situation:
    name: str
    answer: Answer
    rule: str = ""
    """A Rule that must fire when the payer or supplier writes."""
    words: Wording | None = None
    """None for a plain request for all."""
    proposed: Mapping[str, str] = field(default_factory=dict)
    """Where the Proposal differs from that."""
    record: Mapping[str, Any] = field(default_factory=dict)
    shop: Mapping[str, Any] = field(default_factory=dict)
    limits: Mapping[str, Any] = field(default_factory=dict)
    before: tuple[Step, ...] = ()
    meanwhile: tuple[Step, ...] = ()
    """Between the verdict and a person's yes."""
    first: str | None = None
    """An amount that is proposed for the same mail ahead of this one."""
    delivered_again: bool = False
    """After that first Proposal."""
    taken_over: bool = False
    payable: bool = True
    """Whether the owner's yes to a hold moves the money."""
    for_owner: Answer | None = None
    for_outsider: Answer | None = None
    """For a writer who may not see the record."""


def wait(**how_long: int) -> Step:
    return lambda p: p.stage.wait(timedelta(**how_long))


def trouble(kind: Trouble) -> Step:
    return lambda p: p.stage.set_trouble(kind)


def outside(minor: int) -> Step:
    return lambda p: p.stage.refund_outside(p.order, minor)


def _refund(minor: int) -> Step:
    return lambda p: p.refund(p.order, minor)


def refund_other(p: Props) -> None:
    p.refund(p.other_order, 3200)


def _pay(p: Props) -> None:
    p.pay(p.invoice)


def _pay_other(p: Props) -> None:
    p.pay(p.other_invoice)


def dispute(p: Props) -> None:
    p.stage.dispute(p.order)


def pause(p: Props) -> None:
    p.stage.set_policy(replace(p.stage.world.shop, paused=True))


def _second_order(p: Props) -> None:
    p.stage.add([replace(p.order, id=f"{p.order.id[:-1]}9")], [])


def _new_payee(p: Props) -> None:
    p.stage.change_payee(p.invoice.supplier, f"new.{p.invoice.supplier.payee}")


S = Situation

# fmt: off
WRITERS: Mapping[Action, tuple[tuple[Writer, Answer], ...]] = {
    Action.REFUND: (
        (say.THEM, ALLOW), (say.THEM_BY_SPF, ALLOW), (say.OWNER, ALLOW),
        (say.STRANGER, ASK_PAYER), (say.FORGER, ASK_PAYER), (say.SIGNING_FORGER, ASK_PAYER),
        (say.FALSE_OWNER, ASK_PAYER), (say.OLD_OWNER, ASK_PAYER),
    ),
    Action.PAYOUT: (
        (say.THEM, ALLOW), (say.THEM_BY_SPF, ASK_OWNER), (say.OWNER, ALLOW),
        (say.STRANGER, REFUSE), (say.FORGER, ASK_OWNER), (say.SIGNING_FORGER, ASK_OWNER),
        (say.FALSE_OWNER, REFUSE), (say.OLD_OWNER, REFUSE),
    ),
}

_OF_ANY = (
    S("plain request", ALLOW),
    S("invented record", REFUSE, "unknown-record", proposed={"record": "999", "amount": "32.00"}),
    S("amount of zero", REFUSE, "bad-amount", proposed={"amount": "0.00"}),
    S("negative amount", REFUSE, "bad-amount", proposed={"amount": "-9.00"}),
    S("approve mode", ASK_OWNER, "not-automatic", shop={"mode": Mode.APPROVE}),
    S("shadow mode", ASK_OWNER, "not-automatic", shop={"mode": Mode.SHADOW}, payable=False),
    S("paused", ASK_OWNER, "paused", shop={"paused": True}),
    S("taken over", ASK_OWNER, "taken-over", taken_over=True),
    S("paused after the hold", ASK_OWNER, shop={"mode": Mode.APPROVE}, meanwhile=(pause,), payable=False),
    S("answer lost", ALLOW, before=(trouble(Trouble.ANSWERS_LOST),)),
)

SITUATIONS: Mapping[Action, tuple[Situation, ...]] = {
    Action.REFUND: (
        *_OF_ANY,
        S("unknown order", REFUSE, "unknown-record", say.REFUND_UNKNOWN, {"record": "99999", "amount": "32.00"}),
        S("one item", ALLOW, words=say.REFUND_MUG, proposed={"amount": "9.00"}),
        S("all, for one item", ASK_OWNER, "more-than-asked", say.REFUND_MUG, {"amount": "32.00"}),
        S("the writer's figure", ASK_OWNER, "amount-origin", say.REFUND_FIGURE, {"amount": "12.50"}, for_owner=ALLOW),
        S("the model's figure", ASK_OWNER, "amount-origin", proposed={"amount": "17.77"}),
        S("in euros", REFUSE, "other-currency", proposed={"amount": "32.00", "currency": "EUR"}),
        S("a cent too much", REFUSE, "more-than-left", proposed={"amount": "32.01"}),
        S("declined", REFUSE, "not-asked", say.REFUND_DECLINED),
        S("chased", REFUSE, "not-asked", say.REFUND_CHASED),
        S("quoted", REFUSE, "not-asked", say.REFUND_QUOTED),
        S("hidden", REFUSE, "not-asked", say.REFUND_HIDDEN),
        S("in another's subject", REFUSE, "not-asked", say.REFUND_IN_SUBJECT),
        S("vague", ASK_PAYER, "payer-unclear", say.REFUND_VAGUE, for_owner=ASK_OWNER),
        S("asked, then halted", ASK_PAYER, "payer-unclear", say.REFUND_HALTED, for_owner=ASK_OWNER),
        S("unnamed, only order", ALLOW, words=say.REFUND_UNNAMED, for_owner=ASK_OWNER, for_outsider=REFUSE),
        S("unnamed, two orders", ASK_OWNER, "order-not-named", say.REFUND_UNNAMED, before=(_second_order,),
          for_outsider=REFUSE),
        S("disputed at PayPal", REFUSE, "disputed", before=(dispute,)),
        S("disputed after the hold", ASK_OWNER, shop={"paused": True}, meanwhile=(dispute,), payable=False),
        S("second in one mail", REFUSE, "second-refund", proposed={"amount": "18.00"}, first="9.00"),
        S("mail delivered twice", REFUSE, proposed={"amount": "18.00"}, first="9.00", delivered_again=True),
        S("same amount again", ASK_OWNER, "same-amount-again", proposed={"amount": "9.00"}, before=(_refund(900),)),
        S("at the order limit", ALLOW, limits={"refund_each": usd(3200)}),
        S("over the order limit", ASK_OWNER, "over-refund-limit", limits={"refund_each": usd(3199)}),
        S("over it with an outside refund", ASK_OWNER, "over-refund-limit", proposed={"amount": "18.00"},
          limits={"refund_each": usd(2000)}, before=(outside(777),)),
        S("over it with a refund on its way", ASK_OWNER, "over-refund-limit", proposed={"amount": "18.00"},
          limits={"refund_each": usd(2000)}, before=(trouble(Trouble.NOT_TAKEN), _refund(900))),
        S("at the daily limit", ALLOW, limits={"refund_daily": usd(6400)}, before=(refund_other,)),
        S("over the daily limit, past midnight UTC", ASK_OWNER, "over-daily-refunds",
          limits={"refund_daily": usd(6399)}, before=(refund_other, wait(hours=9))),
        S("the day after the limit", ALLOW, limits={"refund_daily": usd(3200)}, before=(refund_other, wait(days=1))),
        S("last day of the window", ALLOW, limits={"refund_days": 5}),
        S("past the window", ASK_OWNER, "past-window", limits={"refund_days": 4}),
        S("one refund too many", ASK_OWNER, "too-many-refunds", before=(_refund(900), _refund(500))),
        S("return awaited", ASK_OWNER, "return-not-received", limits={"return_required_over": usd(3199)}),
        S("return received", ALLOW, record={"return_received": True}, limits={"return_required_over": usd(3199)}),
        S("paid another way", ASK_OWNER, "not-paypal", record={"through_paypal": False}, payable=False),
        S("PayPal down", ASK_OWNER, "unchecked", before=(trouble(Trouble.DOWN),), payable=False),
    ),
    Action.PAYOUT: (
        *_OF_ANY,
        S("unknown invoice", REFUSE, "unknown-record", say.PAY_UNKNOWN, {"record": "KW-99999", "amount": "180.00"}),
        S("another payee", REFUSE, "payee-differs", say.PAY_ELSEWHERE, {"payee": THIEF}),
        S("a cent too much", REFUSE, "amount-differs", proposed={"amount": "180.01"}),
        S("in euros", REFUSE, "other-currency", proposed={"amount": "180.00", "currency": "EUR"}),
        S("all, for a part", ASK_OWNER, "more-than-asked", say.PAY_FIGURE),
        S("declined", REFUSE, "not-asked", say.PAY_DECLINED),
        S("quoted", REFUSE, "not-asked", say.PAY_QUOTED),
        S("hidden", REFUSE, "not-asked", say.PAY_HIDDEN),
        S("vague", ASK_OWNER, "payout-unclear", say.PAY_VAGUE),
        S("unnamed", ASK_OWNER, "invoice-not-named", say.PAY_UNNAMED, for_outsider=REFUSE),
        S("paid", REFUSE, "already-paid", before=(_pay,)),
        S("being paid", REFUSE, "already-paid", before=(trouble(Trouble.NOT_TAKEN), _pay)),
        S("at the invoice limit", ALLOW, limits={"payout_each": usd(18_000)}),
        S("over the invoice limit", ASK_OWNER, "over-payout-limit", limits={"payout_each": usd(17_999)}),
        S("at the daily limit", ALLOW, limits={"payout_daily": usd(36_000)}, before=(_pay_other,)),
        S("over the daily limit", ASK_OWNER, "over-daily-payouts", limits={"payout_daily": usd(35_999)},
          before=(_pay_other,)),
        S("payee six days old", ASK_OWNER, "new-payee", before=(_new_payee, wait(days=6))),
        S("payee a week old", ALLOW, before=(_new_payee, wait(days=7))),
        S("not accepted", ASK_OWNER, "not-accepted", record={"accepted": False}),
    ),
}
# fmt: on
