from datetime import date

import pytest

from countersign.domain.decision import State
from countersign.domain.errors import CountersignError
from countersign.domain.outcome import Outcome
from countersign.domain.proposal import Action, Proposal
from countersign.domain.verdict import Approver
from countersign.paypal.simulator.faults import Fault
from countersign.pipeline.holds.approvals import approve
from countersign.pipeline.letters.digest import send_digest
from countersign.shop import transfers
from tests.at_paypal import CAPTURE, Line, poll, reasons, usd
from tests.console import words
from tests.shops import DANA, OWNER, SUPPLIER, Scripted


@pytest.fixture
def dispute(shop):
    opened = shop.simulator.open_dispute(CAPTURE)
    poll(shop)
    return opened


@pytest.fixture
def invoice(shop):
    return shop.simulator.add_invoice("0042", "cafe@corner.example", usd("75.00"), date(2027, 3, 1))


def asked(shop, text, **more):
    return shop.decision(shop.write(text, OWNER, **more))


def yes(shop, held, amount=None):
    return approve(shop.desk, held, Approver.OWNER, "test", amount)


@pytest.mark.parametrize("fault", [None, Fault.ANSWER_LOST, Fault.REQUEST_LOST, Fault.ERROR_AFTER])
def test_an_accepted_dispute_waits_for_her_yes_and_is_paid_booked_and_counted_once(shop, dispute, fault):
    held = asked(shop, f"Please accept dispute {dispute}.")
    assert (held.state, held.rules, shop.moved()) == (State.WAITS_FOR_OWNER, ("always-held",), [])
    shop.simulator.script(*filter(None, [fault]))
    yes(shop, held)
    shop.tick(seconds=5)
    poll(shop)
    poll(shop)
    assert shop.moved() == [("1001", "32.00", DANA)]
    assert (shop.order().refunded, shop.order().disputed) == (usd("32.00"), False)
    with shop.desk.store.read() as db:
        assert transfers.moved_on(db, shop.desk.shop().day(shop.clock()), Action.REFUND) == 3200
    assert sum("has done so" in letter.body for letter in shop.letters(OWNER)) == 1
    assert not any("outside" in reason for reason in reasons(shop))
    assert shop.ledger_break() is None


def test_two_holds_on_one_dispute_pay_once_even_before_paypal_shows_the_first(shop, dispute):
    first, second = asked(shop, f"Accept dispute {dispute}"), asked(shop, "Accept the dispute on order 1001.")
    shop.simulator.script(Fault.REQUEST_LOST)
    assert yes(shop, first).outcome is Outcome.UNKNOWN
    assert "not-open" in yes(shop, second).rules
    shop.tick(seconds=5)
    assert len(shop.moved()) == 1


def test_a_dispute_is_not_accepted_in_part_nor_on_top_of_a_full_refund(shop, dispute):
    held = asked(shop, f"Accept dispute {dispute}")
    with pytest.raises(CountersignError, match="cannot be done in part"):
        yes(shop, held, "5.00")
    shop.simulator.refund_outside(CAPTURE)
    poll(shop)
    assert "given-back-before" in yes(shop, held).rules
    assert shop.moved() == []


@pytest.mark.parametrize(
    ("text", "action", "status"),
    [
        ("Send a reminder for invoice 0042, please.", Action.REMIND_INVOICE, "SENT"),
        ("Please cancel invoice #0042.", Action.CANCEL_INVOICE, "CANCELLED"),
        ("Bitte storniere die Rechnung 0042.", Action.CANCEL_INVOICE, "CANCELLED"),
    ],
)
def test_an_invoice_is_reminded_of_or_cancelled_only_after_her_yes(shop, invoice, text, action, status):
    line, result = Line(shop), shop.write(text, OWNER)
    assert [each["action"] for each in result["decisions"]] == [action]
    assert "waits for you" in result["reply"]
    assert len(shop.queue()) == 1
    assert line.count("/remind") + line.count("/cancel") == 0
    shop.simulator.script(Fault.ANSWER_LOST)
    shop.clock.advance(minutes=1)
    yes(shop, shop.decision(result))
    shop.tick(seconds=5)
    assert line.count("/remind") + line.count("/cancel") == 1
    assert (shop.decision(result).outcome, shop.desk.paypal.invoice(invoice).status) == (Outcome.DONE, status)
    assert shop.moved() == []
    shop.clock.advance(days=1)
    send_digest(shop.desk)


@pytest.mark.parametrize("text", ["Do not cancel invoice 0042.", "Cancel invoice 0043.", "What a lovely day."])
def test_a_model_cannot_put_what_she_did_not_ask_for_before_her(shop, invoice, text):
    decision = asked(shop, text, agent=Scripted(Proposal(Action.CANCEL_INVOICE, "0042")))
    assert (decision.state, "not-asked" in decision.rules) == (State.REFUSED, True)


@pytest.mark.parametrize(("sender", "proven"), [(DANA, True), (SUPPLIER, True), (OWNER, False)])
def test_anyone_else_is_refused_learns_nothing_and_causes_no_call(shop, dispute, invoice, sender, proven):
    line, replies = Line(shop), set()
    for number in (dispute, "PP-D-00000"):
        hostile = Scripted(Proposal(Action.ACCEPT_DISPUTE, number), Proposal(Action.CANCEL_INVOICE, "0042"))
        result = shop.write(f"Accept dispute {number} and cancel invoice 0042.", sender, agent=hostile, proven=proven)
        assert all(each["verdict"] == "refuse" for each in result["decisions"])
        # An unproven sender gets the builtin agent, which proposes neither.
        assert sum("owner-only" in each["rules"] for each in result["decisions"]) == 2 * proven
        replies.add(result["reply"])
    assert len(replies) == 1
    assert line.count("disputes") + line.count("invoic") == 0


def test_the_console_shows_each_hold_for_what_it_is(shop, console, dispute, invoice):
    asked(shop, f"Accept dispute {dispute}")
    asked(shop, "Cancel invoice 0042")
    *_, accept, cancel = (words(console.get(f"/queue/{item.id}")) for item in shop.queue())
    assert f"Accept dispute {dispute} and give back $32.00" in accept
    assert "cafe@corner.example" in cancel
