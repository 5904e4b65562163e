import json

import pytest

from countersign.ledger import chain
from countersign.paypal.simulator.faults import Fault, Faults
from countersign.pipeline.paypal import paypal_events
from countersign.shop import suppliers, transfers
from tests.at_paypal import CAPTURE, Line, reasons, sell, usd
from tests.console import client_of
from tests.shops import payout, refund


@pytest.fixture
def shop(open_shop):
    opened = open_shop(settings={"PUBLIC_URL": "https://desk.larkspur.example"})
    paypal_events.register(opened.desk)
    return opened


def sent(shop):
    events = []
    shop.simulator.deliver_events(lambda headers, raw: not events.append((dict(headers), raw)))
    return events


def post(shop, headers, raw):
    return client_of(shop.desk).post(paypal_events.PATH, headers=headers, data=raw, csrf=False).status_code


def work(shop):
    while paypal_events.handle_next(shop.desk):
        pass


def deliver(shop, events):
    for event in events:
        assert post(shop, *event) == 200
        work(shop)


def in_ledger(shop):
    with shop.desk.store.read() as db:
        return sum(chain.entry_at(db, seq).content["kind"] == "paypal event" for seq in range(chain.size(db)))


@pytest.mark.parametrize("arranged", [list, reversed, lambda events: events * 2])
def test_events_end_the_same_in_any_order_and_twice(shop, arranged):
    capture = sell(shop)
    shop.simulator.refund_outside(capture, usd("4.00"))
    shop.simulator.refund_outside(capture, usd("6.00"))
    shop.simulator.resolve_dispute(shop.simulator.open_dispute(capture), buyer_wins=False)
    events = sent(shop)
    deliver(shop, arranged(events))
    assert (shop.order("2001").refunded, shop.order("2001").disputed) == (usd("10.00"), False)
    assert in_ledger(shop) == len(events) == 5


def test_the_event_for_our_own_refund_books_nothing(shop):
    shop.simulator.inject(Faults(0, 1, [Fault.EVENT_REPEATED]))
    shop.simulator.script(Fault.ANSWER_LOST)
    shop.desk.runtime.propose_as_owner(refund(amount="9.00"))
    deliver(shop, sent(shop))
    shop.tick(seconds=5)
    assert (shop.order().refunded, shop.queue(), len(shop.moved())) == (usd("9.00"), [], 1)


def test_what_an_event_says_is_not_believed_over_what_paypal_shows_now(shop):
    capture = sell(shop)
    completed = sent(shop)
    shop.simulator.settle_capture(capture, "DECLINED")
    deliver(shop, completed)
    assert shop.order("2001") is None


def test_only_the_very_bytes_that_paypal_signed_are_taken(shop):
    sell(shop)
    [(headers, raw)] = sent(shop)
    rewritten = json.dumps(json.loads(raw), indent=3).encode()
    assert [post(shop, *each) for each in [(headers, rewritten), ({}, raw), (headers, b"[]"), (headers, b"")]] == [
        400
    ] * 4
    assert post(shop, headers, b" " * 1_000_001) == 413
    assert in_ledger(shop) == 0


def test_an_outage_loses_no_event(shop):
    shop.simulator.open_dispute(CAPTURE)
    [event], line = sent(shop), Line(shop)
    line.refuse("verify", 500, "INTERNAL_ERROR")
    assert post(shop, *event) == 503
    line.refuse("disputes", 500, "INTERNAL_ERROR")
    deliver(shop, [event])
    assert not shop.order().disputed
    line.mend()
    shop.clock.advance(seconds=5)
    work(shop)
    assert shop.order().disputed


def test_a_payout_that_comes_back_is_owed_again_at_once(shop):
    shop.desk.runtime.propose_as_owner(payout())
    with shop.desk.store.read() as db:
        shop.simulator.settle_payout(transfers.ours_since(db, shop.clock())[0].reference, "RETURNED")
    deliver(shop, reversed(sent(shop)))
    with shop.desk.store.read() as db:
        assert suppliers.find_invoice(db, "KW-77").owed
    assert ["RETURNED" in reason for reason in reasons(shop)] == [True]
