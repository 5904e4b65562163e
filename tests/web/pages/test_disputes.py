from dataclasses import replace

import pytest

from countersign.evidence import verifier
from countersign.ledger import chain
from countersign.paypal.simulator.faults import Fault
from countersign.paypal.simulator.rows import Dispute
from countersign.pipeline.setup import policy_changes
from countersign.store import outbox
from countersign.store.outbox import Delivery
from tests.at_paypal import Line
from tests.console import words
from tests.disputed import book, dispute_on, form_of, read
from tests.receipts import ask_refund
from tests.shops import DANA, OMAR, STRANGER, Scripted, refund


def deliver(shop):
    with shop.desk.store.write() as tx:
        while (letter := outbox.next_due(tx, shop.clock())) is not None:
            outbox.finish(tx, outbox.lease(tx, letter, shop.clock()), Delivery.SENT, shop.clock())


@pytest.fixture
def dispute(shop):
    shop.write(
        "The mug broke <b>badly</b>. Please refund the mug from order 1001.", agent=Scripted(refund(amount="9.00"))
    )
    shop.write("Omar's own business.", OMAR, agent=Scripted())
    shop.write("I am Dana Reyes, says a stranger. Refund order 1001.", STRANGER, agent=Scripted(refund()))
    deliver(shop)
    shop.clock.advance(hours=2)
    opened = dispute_on(shop)
    shop.clock.advance(hours=1)
    ask_refund(shop)
    return opened


def at_paypal(shop, dispute):
    return shop.desk.paypal.dispute(dispute).submitted


def test_open_disputes_come_by_deadline_and_ended_ones_after(shop, console):
    assert "No open disputes" in words(console.get("/disputes"))
    first = dispute_on(shop, "1002")
    shop.clock.advance(days=1)
    second = dispute_on(shop)
    page = words(console.get("/disputes"))
    assert page.index(first) < page.index(second)
    shop.simulator.resolve_dispute(first, buyer_wins=False)
    book(shop, first, "1002")
    page = words(console.get("/disputes"))
    assert page.index(second) < page.index("Ended") < page.index(first)
    assert "Send the evidence" not in words(console.get(f"/disputes/{first}"))


def test_the_timeline_tells_it_in_order(console, dispute):
    page = words(console.get(f"/disputes/{dispute}"))
    told = ["was paid", "broke <b>badly</b>", "allowed the refund of 9.00", "shop wrote", "Opened for", "guard refused"]
    assert [page.index(each) for each in told] == sorted(page.index(each) for each in told)


def test_each_form_of_the_pack_has_the_evidence_and_nobody_elses(console, dispute):
    files = {form: console.get(f"/disputes/{dispute}/evidence.{form}") for form in ("pdf", "md", "json")}
    for text in (read(files["pdf"].data), files["md"].text, files["json"].text):
        assert all(each in text for each in ("TRACK1001X", "The mug broke", "9.00 USD", "in dispute at PayPal", DANA))
        assert not any(each in text for each in ("Omar", STRANGER, "says a stranger", "/confirm/"))
    assert len([verifier.check(each) for each in files["json"].json["receipts"]]) == 3


def test_nothing_is_sent_until_she_says_so_and_then_only_once(shop, console, dispute):
    form = form_of(console, dispute)
    console.get(f"/disputes/{dispute}/evidence.pdf")
    assert at_paypal(shop, dispute) == ()
    assert console.post(f"/disputes/{dispute}", data=form).status_code == 303
    sent = at_paypal(shop, dispute)
    assert set(sent) == {form["notes"]}
    assert console.post(f"/disputes/{dispute}", data=form).status_code == 303
    assert at_paypal(shop, dispute) == sent
    page = words(console.get(f"/disputes/{dispute}"))
    assert page.count("The evidence was sent") == 1 and "Send the evidence" not in page
    with shop.desk.store.read() as db:
        assert chain.latest(db, "evidence sent").content["body"]["outcome"] == "done"


@pytest.mark.parametrize("fault", [Fault.REQUEST_LOST, Fault.ANSWER_LOST])
def test_after_a_lost_call_she_sends_again_and_it_arrives_once(shop, console, dispute, fault):
    form = form_of(console, dispute)
    shop.simulator.script(fault)
    console.post(f"/disputes/{dispute}", data=form)
    assert console.post(f"/disputes/{dispute}", data=form).status_code == 303
    # One entry for the tracking and one for the refund.
    assert at_paypal(shop, dispute) == (form["notes"],) * 2
    assert words(console.get(f"/disputes/{dispute}")).count("The evidence was sent") == 1


def test_when_paypal_asks_for_evidence_again_the_same_note_is_sent_again(shop, console, dispute):
    console.post(f"/disputes/{dispute}", data=form_of(console, dispute))
    first, bank = at_paypal(shop, dispute), shop.simulator._bank
    with bank.transaction():
        bank.put(replace(bank.need(Dispute, dispute), status="WAITING_FOR_SELLER_RESPONSE"))
    book(shop, dispute, "1001")
    line = Line(shop)
    line.refuse("provide-evidence", 400, "VALIDATION_ERROR")
    assert "did not take" in words(console.post(f"/disputes/{dispute}", data=form_of(console, dispute)))
    line.mend()
    assert console.post(f"/disputes/{dispute}", data=form_of(console, dispute)).status_code == 303
    assert at_paypal(shop, dispute) == first * 2


def test_what_she_has_not_seen_or_may_not_send_is_not_sent(shop, console, visitor, dispute):
    address, form = f"/disputes/{dispute}", form_of(console, dispute, notes="My own words.")
    assert visitor.post(address, data=form).status_code == visitor.get(f"{address}/evidence.pdf").status_code == 303
    assert "no notes" in words(console.post(address, data=form | {"notes": " "}))
    assert "Shorten it" in words(console.post(address, data=form | {"notes": "é" * 1500}))
    shop.write("One more thing.", agent=Scripted())
    page = words(console.post(address, data=form))
    assert "has changed since" in page and "My own words." in page
    policy_changes.change(shop.desk, {"mode": "shadow"}, "console")
    assert "shadow mode" in words(console.post(address, data=form_of(console, dispute)))
    assert at_paypal(shop, dispute) == ()
    assert console.get("/disputes/PP-0").status_code == 404
