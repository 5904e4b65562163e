import json
from threading import Event, Thread

import httpx
import pytest

from countersign.domain.outcome import Outcome
from countersign.paypal.simulator.faults import Fault
from countersign.pipeline.paypal.reconciling import reconcile
from countersign.shop import suppliers, transfers
from tests.at_paypal import CAPTURE, Line, poll, reasons, usd
from tests.shops import DANA, SUPPLIER, payout, refund

REFUND, PAY = "Please refund order 1001.", "Please pay invoice KW-77."
STAGES = {"not confirmed": "unknown", "still processing": "pending", "could not": "failed", "We have ": "done"}


def told(shop, who):
    return [next(stage for said, stage in STAGES.items() if said in letter.body) for letter in shop.letters(who)]


def wait(shop, rounds=6):
    for _ in range(rounds):
        shop.tick(minutes=1)


def invoice(shop):
    with shop.desk.store.read() as db:
        return suppliers.find_invoice(db, "KW-77")


@pytest.mark.parametrize(("text", "who"), [(REFUND, DANA), (PAY, SUPPLIER)])
@pytest.mark.parametrize(
    ("faults", "stages"),
    [
        ([Fault.ANSWER_LOST], ["unknown", "done"]),
        ([Fault.REQUEST_LOST, Fault.ERROR_BEFORE, Fault.ERROR_AFTER], ["unknown", "done"]),
        ([Fault.REQUEST_LOST, Fault.LATE_FAILURE], ["unknown", "pending", "failed"]),
        ([Fault.LATE_SUCCESS], ["pending", "done"]),
    ],
)
def test_each_stage_is_told_once_and_truly(shop, text, who, faults, stages):
    shop.simulator.script(*faults)
    shop.write(text, who)
    for _ in range(12):
        shop.tick(seconds=4)
    assert told(shop, who) == stages
    assert len(shop.moved()) == (stages[-1] == "done")
    assert len(shop.queue()) == (stages[-1] == "failed")


def test_every_resend_of_a_payout_has_the_same_key_and_batch_id(shop):
    posts = []
    Line(shop).instead = lambda request: posts.append(request) if request.url.path.endswith("/payouts") else None
    shop.simulator.script(Fault.REQUEST_LOST, Fault.ANSWER_LOST)
    shop.write(PAY, SUPPLIER)
    wait(shop)
    batches = [json.loads(each.content)["sender_batch_header"]["sender_batch_id"] for each in posts]
    assert batches == [each.headers["PayPal-Request-Id"] for each in posts] == batches[:1] * 3
    assert len(shop.moved()) == 1


def test_the_first_resend_comes_within_five_seconds(shop):
    shop.simulator.script(Fault.REQUEST_LOST)
    shop.write(REFUND)
    shop.tick(seconds=2)
    assert len(shop.moved()) == 1


def test_a_pending_refund_that_fails_with_no_event_frees_its_amount(shop):
    shop.simulator.script(Fault.LATE_FAILURE)
    shop.write(REFUND)
    assert shop.order().refunded == usd("32.00")
    wait(shop)
    poll(shop)
    assert shop.order().refunded == usd("0")


def test_a_stuck_transfer_does_not_delay_another(shop):
    shop.simulator.script(Fault.REQUEST_LOST, Fault.REQUEST_LOST)
    shop.desk.runtime.propose_as_owner(refund())
    shop.clock.advance(seconds=1)
    shop.desk.runtime.propose_as_owner(payout())
    shop.clock.advance(seconds=2)
    stuck, released = Event(), Event()

    def hang(request):
        if request.url.path.endswith("/refund"):
            stuck.set()
            released.wait(30)

    Line(shop).instead = hang
    worker = Thread(target=shop.desk.runtime.settler.settle_due)
    worker.start()
    try:
        assert stuck.wait(30)
        shop.desk.runtime.settler.settle_due()
        assert [record for record, *_ in shop.moved()] == ["KW-77"]
    finally:
        released.set()
        worker.join()
    assert len(shop.moved()) == 2


@pytest.mark.parametrize(("seconds", "reserved"), [(4, "32.00"), (301, "0.00")])
def test_a_slow_first_try_that_arrives_after_its_resend_was_refused_is_booked(shop, seconds, reserved):
    line, meanwhile = Line(shop), []

    def overtaken(request):
        if request.url.path.endswith("/refund"):
            line.mend()
            shop.simulator.set_balance(usd("0"))
            shop.tick(seconds=seconds)
            meanwhile.append(shop.order().refunded)
            shop.simulator.set_balance(None)

    line.instead = overtaken
    assert shop.desk.runtime.propose_as_owner(refund()).outcome is Outcome.DONE
    assert (meanwhile, shop.order().refunded, len(shop.moved())) == ([usd(reserved)], usd("32.00"), 1)


@pytest.mark.parametrize("with_our_key", [True, False])
def test_an_unknown_refund_that_paypal_lists_is_not_booked_twice(shop, with_our_key):
    shop.simulator.script(Fault.ANSWER_LOST)
    decision = shop.desk.runtime.propose_as_owner(refund(amount="9.00"))
    line = Line(shop)
    with shop.desk.store.read() as db:
        [ours] = transfers.of_order(db, shop.order())

    def unmarked(request):
        response = line.through(request)
        return httpx.Response(response.status_code, json=json.loads(response.read().decode().replace(ours.key, "")))

    if not with_our_key:
        line.instead = unmarked
    poll(shop)
    line.mend()
    assert (decision.outcome, shop.order().refunded) == (Outcome.UNKNOWN, usd("9.00"))
    shop.tick(seconds=5)
    poll(shop)
    with shop.desk.store.read() as db:
        assert [each.outcome for each in transfers.of_order(db, shop.order())] == [Outcome.DONE]
    assert (shop.order().refunded, shop.queue()) == (usd("9.00"), [])


def test_someone_elses_refund_of_the_same_amount_counts_beside_our_unknown_one(open_shop):
    shop = open_shop(limits={"refund_each": "20.00"})
    shop.simulator.script(Fault.REQUEST_LOST)
    shop.desk.runtime.propose_as_owner(refund(amount="9.00"))
    shop.simulator.refund_outside(CAPTURE, usd("9.00"))
    assert "over-refund-limit" in shop.desk.runtime.propose_as_owner(refund(amount="5.00")).rules


@pytest.mark.parametrize("fault", [Fault.PAYOUT_HELD, Fault.PAYOUT_UNCLAIMED])
def test_a_payout_that_paypal_holds_up_reaches_the_owner_once(shop, fault):
    shop.simulator.script(fault)
    shop.write(PAY, SUPPLIER)
    wait(shop)
    assert ["holding this up" in reason for reason in reasons(shop)] == [True]
    assert invoice(shop).being_paid


def test_a_payout_that_comes_back_after_it_was_done_is_owed_again(shop):
    shop.write(PAY, SUPPLIER)
    with shop.desk.store.read() as db:
        [sent] = transfers.ours_since(db, shop.clock())
    shop.simulator.settle_payout(sent.reference, "REVERSED")
    shop.clock.advance(days=3)
    assert ["REVERSED" in each.sentence for each in reconcile(shop.desk).differences] == [True]
    shop.tick()
    assert invoice(shop).owed
    assert told(shop, SUPPLIER) == ["done", "failed"]
    assert ["owed again" in reason for reason in reasons(shop)] == [True]
    assert reconcile(shop.desk).clean


def test_an_empty_account_fails_the_refund_and_tells_both(shop):
    shop.simulator.set_balance(usd("1.00"))
    shop.write(REFUND)
    assert told(shop, DANA) == ["failed"]
    assert ["INSUFFICIENT_FUNDS" in reason for reason in reasons(shop)] == [True]


def test_a_payout_resent_into_an_empty_account_is_not_owed_again_and_is_paid_once_there_is_money(shop):
    shop.simulator.script(Fault.REQUEST_LOST)
    shop.write(PAY, SUPPLIER)
    shop.simulator.set_balance(usd("0"))
    wait(shop)
    assert (["top up" in reason for reason in reasons(shop)], invoice(shop).owed) == ([True], False)
    shop.simulator.set_balance(None)
    wait(shop)
    assert (len(shop.moved()), shop.queue()) == (1, [])


def test_the_worry_about_a_lost_answer_ends_when_it_settles(shop):
    line = Line(shop)
    line.refuse("/payouts", 500, "INTERNAL_ERROR")
    shop.write(PAY, SUPPLIER)
    shop.tick(hours=2)
    assert ["has not said" in reason for reason in reasons(shop)] == [True]
    line.mend()
    wait(shop)
    assert (len(shop.moved()), shop.queue()) == (1, [])


@pytest.mark.parametrize(("status", "left"), [("SUCCESS", []), ("RETURNED", [True])])
def test_the_worry_about_a_held_payout_ends_with_the_hold(shop, status, left):
    shop.simulator.script(Fault.PAYOUT_UNCLAIMED)
    shop.write(PAY, SUPPLIER)
    with shop.desk.store.read() as db:
        [sent] = transfers.ours_since(db, shop.clock())
    wait(shop)
    shop.simulator.settle_payout(sent.reference, status)
    shop.tick(hours=1)
    assert ["owed again" in reason for reason in reasons(shop)] == left


def test_a_key_that_paypal_has_forgotten_is_not_sent_again(shop):
    line = Line(shop)
    line.refuse("/payouts", 500, "INTERNAL_ERROR")
    shop.write(PAY, SUPPLIER)
    line.mend()
    shop.tick(days=31)
    shop.tick(days=1)
    assert shop.moved() == []
    assert ["has not said" in reason for reason in reasons(shop)] == [True]
