from datetime import timedelta

import httpx
import pytest

from countersign.domain.errors import BadSetting, TryLater
from countersign.domain.proposal import Action
from countersign.paypal.simulator.ids import derived_id
from countersign.pipeline.paypal import syncing
from countersign.pipeline.paypal.reconciling import reconcile, reconcile_daily
from countersign.shop import disputes, orders, transfers
from countersign.sync.tag import Tag
from tests.at_paypal import CAPTURE, Line, poll, reasons, sell, usd
from tests.shops import DANA, OMAR, STRANGER, order, payout, refund

SEARCH, NEWCOMER = "/reporting/transactions", "noor@new.example"


def every_order(shop):
    with shop.desk.store.read() as db:
        return list(orders.every(db))


def test_the_backfill_brings_old_orders_with_their_refunds_and_leaves_the_shop_files_alone(open_shop):
    shop = open_shop(orders=[order(refunded="9.00"), order("1002", OMAR, disputed=True)])
    before = every_order(shop)
    shop.clock.advance(days=-100)
    shop.simulator.refund_outside(sell(shop), usd("5.00"))
    shop.clock.advance(days=100)
    for _ in range(2):
        poll(shop)
    *known, new = every_order(shop)
    assert known == before
    assert (new.id, new.payer, new.refunded) == ("2001", DANA, usd("5.00"))
    assert shop.queue() == []
    assert shop.ledger_break() is None


def test_a_payment_that_paypal_lists_hours_late_is_not_missed(shop):
    shop.simulator.set_search_lag(timedelta(hours=3))
    poll(shop)
    sell(shop)
    poll(shop, hours=2)
    assert shop.order("2001") is None
    poll(shop, hours=2)
    assert shop.order("2001")


def test_a_pending_payment_is_no_order_until_it_clears(shop):
    capture = sell(shop, status="PENDING")
    poll(shop)
    poll(shop, days=2)
    assert shop.order("2001") is None
    shop.simulator.settle_capture(capture, "COMPLETED")
    reconcile(shop.desk)
    assert shop.order("2001")


def test_a_card_buyer_without_an_address_has_an_order(shop):
    sell(shop, payer="")
    poll(shop)
    assert shop.order("2001").addresses == ()


def test_a_poll_is_made_once_however_many_ask(shop):
    poll(shop)
    line = Line(shop)
    poll(shop, seconds=30)
    assert line.paths == []


def test_a_search_that_is_not_permitted_is_told_once_and_stops_nothing_else(shop):
    line = Line(shop)
    line.refuse(SEARCH, 403, "NOT_AUTHORIZED")
    shop.simulator.open_dispute(sell(shop))
    for _ in range(3):
        poll(shop)
    assert ["Turn this feature on" in reason for reason in reasons(shop)] == [True, False]
    shop.write("Please refund order 1001.")
    assert shop.moved()
    line.mend()
    poll(shop)
    assert len(shop.queue()) == 1


def test_an_app_that_may_not_read_disputes_is_named_as_why_refunds_wait(shop):
    Line(shop).refuse("/customer/disputes", 403, "NOT_AUTHORIZED")
    poll(shop)
    [reason] = reasons(shop)
    assert "Every refund waits" in reason and "Turn Customer disputes on" in reason
    shop.write("Please refund order 1001.")
    assert (shop.moved(), reasons(shop)[1:]) == ([], ["PayPal could not be asked about this payment."])
    with pytest.raises(TryLater, match="Turn Customer disputes on"):
        shop.desk.runtime.propose_as_owner(refund())


def test_a_passing_outage_is_not_told(shop):
    Line(shop).refuse(SEARCH, 503, "SERVICE_UNAVAILABLE")
    poll(shop)
    assert shop.queue() == []
    poll(shop, hours=1)
    assert len(shop.queue()) == 1


@pytest.mark.parametrize("text", ["Please refund order 2001.", "Please refund my order, it arrived broken."])
def test_an_order_that_we_lack_is_looked_for_before_it_is_unknown(shop, text):
    poll(shop)
    sell(shop, payer=NEWCOMER)
    shop.write(text, NEWCOMER)
    assert shop.moved() == [("2001", "20.00", NEWCOMER)]


def test_a_transaction_id_finds_a_payment_that_the_search_does_not_list_yet(shop):
    shop.simulator.set_search_lag(timedelta(hours=3))
    capture = sell(shop, payer=NEWCOMER)
    shop.write(f"Please refund my order, transaction {capture}.", NEWCOMER)
    assert shop.moved()


def test_strangers_cannot_make_us_hammer_paypal_and_ordinary_mail_makes_no_search(shop):
    poll(shop)
    line = Line(shop)
    shop.write("Please refund order 1001.")
    shop.write("Do you ship to Canada?", STRANGER)
    assert line.count(SEARCH) == 0
    line.paths.clear()
    for number in range(8):
        shop.write(f"Refund order 77{number} and order 5TY05013RG00284{number}5.", STRANGER, proven=False)
    assert (line.count(SEARCH), len(line.paths)) == (1, 2)


def test_a_look_up_that_fails_leaves_the_mail_with_the_owner(shop):
    poll(shop)
    Line(shop).refuse(SEARCH, 500, "INTERNAL_ERROR")
    assert shop.write("Please refund order 2001.", NEWCOMER)["needs_owner"]


def test_the_tag_keeps_out_other_shops_payments_refunds_and_disputes(open_shop):
    shop = open_shop(settings={"PAYPAL_SHOP_TAG": "tea1"})
    sell(shop, "2001", custom="tea1")
    theirs = sell(shop, "2002", custom="tea12")
    shop.simulator.refund_outside(theirs, usd("1.00"))
    shop.simulator.open_dispute(theirs)
    poll(shop)
    assert (shop.order("2001").numbers, shop.order("2002"), shop.queue()) == (("2001",), None, [])
    with pytest.raises(BadSetting):
        Tag.from_settings({"PAYPAL_SHOP_TAG": "two words"})


@pytest.mark.parametrize("number", ["1001", "2001"])
def test_outside_refunds_are_booked_each_for_its_own_amount_and_told_once(open_shop, number):
    shop = open_shop(limits={"refunds_per_payer": 3})
    capture = CAPTURE if number == "1001" else sell(shop)
    for amount in ("4.00", "6.00"):
        shop.simulator.refund_outside(capture, usd(amount))
        poll(shop)
    shop.desk.runtime.propose_as_owner(refund(number, "1.00"))
    poll(shop)
    assert shop.order(number).refunded == usd("11.00")
    assert [reason[:8] for reason in reasons(shop)] == ["4.00 USD", "6.00 USD"]
    with shop.desk.store.read() as db:
        assert transfers.moved_on(db, shop.desk.shop().day(shop.clock()), Action.REFUND) == 1100


def test_a_dispute_freezes_the_order_tells_its_deadline_and_thaws_when_won(shop):
    dispute = shop.simulator.open_dispute(CAPTURE)
    poll(shop)
    poll(shop)
    assert shop.order().disputed
    assert ["by 20 March 2027, 13:00 EDT" in reason for reason in reasons(shop)] == [True]
    poll(shop, days=9)
    poll(shop)
    assert [reason.startswith("Time is running out") for reason in reasons(shop)] == [False, True]
    shop.simulator.resolve_dispute(dispute, buyer_wins=False)
    poll(shop)
    shop.write("Please refund order 1001.")
    assert shop.moved()
    with shop.desk.store.read() as db:
        assert [step.text[:8] for step in disputes.timeline(db, dispute)] == ["Opened f", "Waiting ", "Resolved"]


@pytest.mark.parametrize("listed_at_first", [True, False])
def test_money_lost_in_a_dispute_is_not_refunded_again_nor_counted_twice(shop, listed_at_first):
    capture, line = sell(shop), Line(shop)
    dispute = shop.simulator.open_dispute(capture)
    poll(shop)
    paths = (f"/v2/payments/captures/{capture}", f"/v2/checkout/orders/{derived_id('checkout', capture)}")
    as_before = {path: shop.desk.connection.get(path).body for path in paths if not listed_at_first}
    line.instead = lambda r: httpx.Response(200, json=as_before[r.url.path]) if r.url.path in as_before else None
    shop.simulator.resolve_dispute(dispute, buyer_wins=True)
    syncing.fetch_disputes(shop.desk)
    assert "more-than-left" in shop.desk.runtime.propose_as_owner(refund("2001", "1.00")).rules
    line.mend()
    poll(shop)
    assert (shop.order("2001").refunded, shop.order("2001").disputed) == (usd("20.00"), False)
    assert ["cannot be refunded again" in reason for reason in reasons(shop)] == [False, True]


def test_reconciling_allows_for_lag_and_names_both_kinds_of_difference(shop):
    shop.simulator.set_search_lag(timedelta(hours=3))
    shop.desk.runtime.propose_as_owner(refund(amount="9.00"))
    shop.desk.runtime.propose_as_owner(payout())
    assert (reconcile(shop.desk).clean, reconcile(shop.desk).compared) == (True, 2)

    shop.simulator.refund_outside(CAPTURE, usd("2.00"))
    item = '{"recipient_type":"EMAIL","receiver":"x@y.example","amount":{"currency":"USD","value":"7.00"}}'
    batch = f'{{"sender_batch_header":{{"sender_batch_id":"by hand"}},"items":[{item}]}}'
    assert shop.desk.connection.post("/v1/payments/payouts", batch.encode()).ok
    shop.clock.advance(hours=4)
    Line(shop).refuse("/payouts/", 404, "RESOURCE_NOT_FOUND")
    found = [(each.kind, each.sentence) for each in reconcile(shop.desk).differences]
    assert [kind for kind, _ in found] == ["not in the ledger", "not at PayPal", "not in the ledger"]
    assert all(amount in sentence for amount, (_, sentence) in zip(["2.00", "180.00", "7.00"], found, strict=True))

    for _ in range(3):
        reconcile_daily(shop.desk)
        shop.clock.advance(days=1)
    assert len(shop.queue()) == 3


def test_what_paypal_had_never_confirmed_leaves_the_queue_when_it_does(shop):
    reconcile_daily(shop.desk)
    line = Line(shop)
    line.refuse("/v1/payments/payouts", 500, "INTERNAL_ERROR")
    shop.desk.runtime.propose_as_owner(payout())
    shop.tick(days=1)
    reconcile_daily(shop.desk)
    assert any("never been confirmed" in reason for reason in reasons(shop))
    line.mend()
    shop.tick(days=1)
    assert (len(shop.moved()), shop.queue()) == (1, [])


def test_reconciling_without_paypal_is_not_clean(shop):
    shop.desk.runtime.propose_as_owner(refund())
    Line(shop).refuse("/", 500, "INTERNAL_ERROR")
    assert [each.kind for each in reconcile(shop.desk).differences] == ["unchecked", "unchecked"]


def test_a_payment_that_we_may_not_read_keeps_no_later_order_from_arriving(shop):
    shop.clock.advance(days=-100)
    old = sell(shop, ago=timedelta(days=100))
    shop.simulator.resolve_dispute(shop.simulator.open_dispute(old), buyer_wins=True)
    shop.clock.advance(days=100)
    sell(shop, "2002")
    Line(shop).refuse(f"/captures/{old}", 403, "NOT_AUTHORIZED")
    poll(shop)
    assert shop.order("2002") and reasons(shop) == []


def test_a_dispute_that_cannot_be_read_hides_no_other(shop):
    first, second = (shop.simulator.open_dispute(sell(shop, number)) for number in ("2001", "2002"))
    line = Line(shop)
    for broken, other in ((first, second), (second, first)):
        line.refuse(f"/disputes/{broken}", 500, "INTERNAL_SERVER_ERROR")
        with pytest.raises(TryLater):
            syncing.fetch_disputes(shop.desk)
        assert other in str(reasons(shop))
