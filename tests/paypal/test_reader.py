import json
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from countersign.domain.errors import CountersignError, TryLater
from countersign.paypal import webhooks
from countersign.paypal.answers import listed_refund
from countersign.paypal.connection import Connection
from countersign.paypal.prices import Listed, paid_lines
from countersign.paypal.simulator import Fault
from tests.paypal.bench import MUGS, NOW, Bench, key, order, usd


def test_a_payment_counts_everyones_refunds_and_tells_ours_apart():
    bench = Bench(order(refunded=usd(300)))
    bench.paypal.refund_outside("CAP1001", usd(200))
    reference = bench.refund().reference
    payment = bench.reader.payment("CAP1001")
    assert (payment.refunded, [refund.key for refund in payment.refunds]) == (usd(1500), ["", "", key()])
    assert bench.reader.refund(reference) == ("CAP1001", payment.refunds[-1])


def test_a_refund_is_its_own_amount_and_not_the_running_total():
    amount, total = ({"currency_code": "USD", "value": value} for value in ("1.00", "9.00"))
    refund = {"id": "R", "status": "COMPLETED", "create_time": "2026-01-01T00:00:00+0000", "amount": amount}
    assert listed_refund(refund | {"seller_payable_breakdown": {"total_refunded_amount": total}}).amount == usd(100)


def test_pending_unknown_disputed_and_card_payments():
    bench = Bench(order("1", disputed=True), order("2", through_paypal=False), order("3", payer=""))
    assert not bench.reader.payment(bench.paypal.add_order(order("4"), status="PENDING")).captured
    assert bench.reader.payment("CAP1").disputed
    assert bench.reader.payment("CAP2") is None
    assert bench.reader.sale("CAP3").order.payer == ""


def test_another_apps_payment_is_never_taken_as_unrefunded():
    bench = Bench()
    capture = bench.paypal.add_order(order("9"), other_app=True)
    bench.paypal.set_search_lag(timedelta(hours=3))
    assert bench.reader.payment(capture).refunded == usd(0)
    for so_far in (700, 1400):
        bench.paypal.refund_outside(capture, usd(700))
        with pytest.raises(TryLater):
            bench.reader.payment(capture)
        bench.now += timedelta(hours=4)
        assert bench.reader.payment(capture).refunded == usd(so_far)


@pytest.mark.parametrize(("status", "body"), [(200, {"amount": 3}), (200, []), (404, {}), (500, {"name": "X"})])
def test_nonsense_is_try_later(status, body):
    bench = Bench()
    bench.answer("CAP1001", status, body)
    with pytest.raises(TryLater):
        bench.reader.payment("CAP1001")


@pytest.mark.parametrize("capture_id", ["..", "a/b?c#d", "ü 1"])
def test_an_id_stays_one_part_of_the_path(capture_id):
    assert Bench(order(capture_id=capture_id)).reader.payment(capture_id).total == usd(5000)


@pytest.mark.parametrize("url", ["http://paypal.example", "paypal", "ftp://127.0.0.1", "https://a:b@paypal.example"])
def test_credentials_go_only_over_tls_or_loopback(url):
    with pytest.raises(CountersignError, match="https"):
        Connection(url, "id", "secret", Bench().paypal.transport())


@pytest.mark.parametrize(("life", "tokens"), [(32400, 1), (0, 3)])
def test_a_token_is_kept_while_it_lasts(life, tokens):
    bench = Bench()
    bench.answer("/token", 200, {"access_token": "simulated-0", "expires_in": life})
    for _ in range(3):
        bench.reader.payment("NONE")
    assert sum("oauth2" in request.url.path for request, _ in bench.exchanges) == tokens


def test_a_capture_and_the_search_give_the_same_order():
    bench, told = Bench(), replace(MUGS, from_shop=False, from_paypal=True)
    assert bench.reader.sale("CAP1001").order == replace(told, shipped=True)
    assert [row.order for page in bench.pages() for row in page.transactions] == [replace(told, tracking="")]


def test_the_search_crosses_windows_splits_large_ones_and_reports_lag():
    bench = Bench(*(order(str(n), paid_at=NOW - timedelta(minutes=4 * n)) for n in range(12_000)))
    bench.paypal.set_search_lag(timedelta(hours=1))
    bench.now += timedelta(seconds=1)
    pages = bench.pages(days=62)
    assert any(response.json().get("name") == "RESULTSET_TOO_LARGE" for _, response in bench.exchanges)
    assert [row.invoice_id for page in pages for row in page.transactions] == [str(n) for n in range(11_999, 14, -1)]
    assert pages[-1].through == bench.now - timedelta(hours=1)
    assert [page.transactions for page in bench.pages(days=0)] == [()]


def test_a_search_reaches_only_as_far_as_paypal_served_it():
    bench, served = Bench(), NOW - timedelta(hours=5)
    times = {"end_date": f"{served:%Y-%m-%dT%H:%M:%S%z}", "last_refreshed_datetime": NOW.isoformat()}
    bench.answer("/transactions", 200, {"total_pages": 0, **times})
    assert [page.through for page in bench.pages()] == [served]


def test_every_call_says_that_it_accepts_json():
    bench = Bench()
    bench.payout()
    assert [request.headers.get("Accept") for request, _ in bench.exchanges] == ["application/json"] * 3


def test_search_rows_are_typed():
    bench = Bench()
    bench.refund()
    bench.payout()
    bench.paypal.resolve_dispute(bench.paypal.open_dispute("CAP1001"), buyer_wins=True)
    rows = [(row.kind, row.amount.minor) for page in bench.pages() for row in page.transactions]
    assert rows == [("payment", 5000), ("refund", 1000), ("payout", 1000), ("reversal", 4000)]


def test_lines_carry_tax_and_discount():
    cart = [Listed("Mug", 2, 2000, 0), Listed("Jug", 1, 3000, 0)]
    assert [line.price.minor for line in paid_lines(cart, usd(4950), 450)] == [990, 2970]
    assert [line.price.minor for line in paid_lines(cart, usd(6000), 0)] == [1000, 3000]


@given(
    st.lists(st.builds(Listed, st.just(""), st.integers(0, 9), st.integers(-99, 9999), st.integers(0, 99))),
    st.integers(0, 9999),
)
def test_lines_never_cost_more_than_was_paid(cart, goods):
    assert sum(line.price.minor * line.quantity for line in paid_lines(cart, usd(goods), 50)) <= goods


def test_disputes_are_listed_past_one_page():
    bench = Bench(*(order(str(n), disputed=True) for n in range(60)))
    disputes = list(map(bench.reader.dispute, bench.reader.dispute_ids(NOW - timedelta(days=1))))
    assert len({dispute.capture_ids for dispute in disputes}) == 60
    assert (disputes[0].deadline, disputes[0].actions) == (
        NOW + timedelta(days=10),
        {"accept_claim", "provide_evidence"},
    )


def test_an_event_verifies_only_as_its_own_bytes():
    bench = Bench()
    webhook = webhooks.register(bench.connection, "https://shop.example/hook")
    assert (webhooks.register(bench.connection, webhook.url),) == webhooks.listed(bench.connection) == (webhook,)
    reference = bench.refund().reference
    [(headers, raw)] = bench.events()
    assert webhooks.event_of(raw).resource_id == reference
    assert bench.reader.verify_webhook(webhook.id, headers, raw)
    assert not bench.reader.verify_webhook("OTHER", headers, raw)
    for changed in (json.dumps(json.loads(raw)).encode(), raw + b',"webhook_id":"X"', b"\xff", b"[]"):
        assert not bench.reader.verify_webhook(webhook.id, headers, changed)


def test_events_can_come_twice_and_out_of_order():
    bench = Bench()
    webhooks.register(bench.connection, "https://shop.example/hook")
    bench.refund()
    bench.payout()
    bench.paypal.script(Fault.EVENT_REORDERED, Fault.EVENT_REPEATED)
    assert [webhooks.event_of(raw).topic for _, raw in bench.events()] == ["payout", "payout", "refund"]
    assert bench.events() == []
