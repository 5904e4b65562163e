import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta

import httpx
import pytest

from countersign.domain.errors import CountersignError, TryLater
from countersign.domain.money import Money
from countersign.domain.outcome import Outcome
from countersign.paypal import instructions
from countersign.paypal.disputes import Evidence
from countersign.paypal.simulator import Fault, Faults
from tests.paypal.bench import Bench, key, order, usd

DONE, PENDING, FAILED, UNKNOWN = Outcome
SILENCES = [Fault.REQUEST_LOST, Fault.ANSWER_LOST, Fault.ERROR_BEFORE, Fault.ERROR_AFTER, Fault.CONFLICT]
BOTH = pytest.mark.parametrize("send", [Bench.refund, Bench.payout])


@BOTH
@pytest.mark.parametrize("fault", SILENCES)
def test_silence_is_unknown_and_a_resend_pays_once(send, fault):
    bench = Bench()
    bench.paypal.script(fault)
    assert send(bench).outcome is UNKNOWN
    assert send(bench, resend=True).outcome is DONE
    assert [entry["amount"] for entry in bench.paypal.books()] == ["10.00"]


@BOTH
def test_a_rate_limit_says_when_to_come_back_and_a_dead_token_is_renewed(send):
    bench = Bench()
    bench.paypal.script(Fault.RATE_LIMIT, Fault.TOKEN_EXPIRED)
    limited = send(bench)
    assert (limited.outcome, limited.retry_after) == (UNKNOWN, 1)
    assert send(bench, resend=True).outcome is DONE


@pytest.mark.parametrize(
    ("send", "fault", "outcome"),
    [
        (Bench.refund, Fault.ERROR_BEFORE, FAILED),
        (Bench.refund, Fault.ERROR_AFTER, DONE),
        (Bench.payout, Fault.ERROR_AFTER, DONE),
    ],
)
def test_a_resend_into_an_empty_account_finds_the_truth(send, fault, outcome):
    bench = Bench()
    bench.paypal.script(fault)
    send(bench)
    bench.paypal.set_balance(usd(0))
    assert send(bench, resend=True).outcome is outcome


@BOTH
@pytest.mark.parametrize("response", [httpx.Response(403, text="<h1>Proxy</h1>"), httpx.Response(201, json={"id": 5})])
def test_an_answer_that_is_not_paypals_is_unknown(send, response):
    bench = Bench()
    bench.instead = lambda request: None if "oauth2" in request.url.path else response
    assert send(bench).outcome is UNKNOWN


def test_a_refund_whose_key_paypal_forgot_is_found_on_the_order():
    bench = Bench()
    first = bench.refund()
    bench.now += timedelta(days=50)
    assert bench.refund(resend=True) == first
    assert len(bench.paypal.books()) == 1


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (400, {"name": "USER_BUSINESS_ERROR", "details": [{"field": "SENDER_BATCH_ID"}]}),
        (403, {"name": "NOT_AUTHORIZED"}),
        (422, {"name": "INSUFFICIENT_FUNDS"}),
    ],
)
def test_a_refused_payout_resend_that_proves_nothing_needs_the_owner(status, body):
    bench = Bench()
    bench.answer("/payouts", status, body)
    answer = bench.payout(resend=True)
    assert (answer.outcome, answer.needs_owner) == (UNKNOWN, True)


def test_a_payout_whose_body_is_refused_has_failed_on_every_try():
    bench = Bench()
    bench.answer("/payouts", 400, {"name": "VALIDATION_ERROR", "details": [{"issue": "RECEIVER_INVALID"}]})
    assert bench.payout(resend=True).outcome is FAILED


def test_a_pending_refund_can_fail_and_frees_its_amount():
    bench = Bench()
    bench.paypal.script(Fault.LATE_FAILURE)
    answer = bench.refund()
    assert (answer.outcome, answer.reason) == (PENDING, "ECHECK")
    assert bench.reader.payment("CAP1001").refunded == usd(1000)
    assert [bench.reader.refund_status(answer.reference).outcome for _ in range(2)] == [PENDING, FAILED]
    assert (bench.reader.payment("CAP1001").refunded, bench.paypal.books()) == (usd(0), [])


@pytest.mark.parametrize(
    ("status", "outcome", "needs_owner"),
    [
        ("ONHOLD", PENDING, True),
        ("UNCLAIMED", PENDING, True),
        ("BLOCKED", FAILED, True),
        *((status, FAILED, False) for status in ("RETURNED", "REVERSED", "FAILED", "DENIED")),
    ],
)
def test_only_a_successful_item_is_paid(status, outcome, needs_owner):
    bench = Bench()
    reference = bench.payout(100, 1).reference
    bench.payout(200, 2)
    bench.paypal.settle_payout(reference, status)
    answer = bench.reader.payout_status(reference)
    assert (answer.outcome, answer.needs_owner) == (outcome, needs_owner)
    assert bench.paypal.books() == [{"action": "payout", "record": "INV-7", "amount": "2.00", "to": "pay@clay.example"}]
    assert bench.paypal.books(1) == []


@pytest.mark.parametrize(("currency", "value"), [("EUR", "6.60"), ("JPY", "660"), ("HUF", "660"), ("TWD", "660")])
def test_the_amount_is_always_sent_in_the_currencys_form(currency, value):
    body = json.loads(instructions.refund(key(), "C", Money(660, currency), "").body)
    assert body["amount"] == {"currency_code": currency, "value": value}


def test_many_threads_with_one_key_pay_once():
    bench = Bench()
    with ThreadPoolExecutor(8) as pool:
        answers = set(pool.map(lambda send: send(bench, resend=True), [Bench.refund, Bench.payout] * 16))
    assert len(answers) == len(bench.paypal.books()) == 2


def test_under_faults_every_outcome_ends_as_the_books_have_it():
    bench, dice = Bench(order(total=200_000)), random.Random(4)
    bench.paypal.inject(Faults(seed=4, rate=0.3))
    sent = []
    for number in range(1, 401):
        send, status = dice.choice([(Bench.refund, "refund_status"), *[(Bench.payout, "payout_status")] * 3])
        answer = send(bench, number, number)
        while answer.outcome is UNKNOWN:
            answer = send(bench, number, number, resend=True)
        sent.append((usd(number).decimal, getattr(bench.reader, status), answer.reference))
    bench.paypal.inject(Faults())
    bench.paypal.finish()
    ends = {amount: status(reference).outcome for amount, status, reference in sent}
    assert set(ends.values()) == {DONE, FAILED}
    assert sorted(e["amount"] for e in bench.paypal.books()) == sorted(a for a, end in ends.items() if end is DONE)


@pytest.mark.parametrize("fault", [Fault.REQUEST_LOST, Fault.ANSWER_LOST])
def test_calls_without_a_key_are_made_once(fault):
    bench = Bench()
    dispute = bench.paypal.open_dispute("CAP1001")
    invoice = bench.reader.invoice(bench.paypal.add_invoice("7", "a@example.com", usd(900), date(2026, 7, 1)))
    for instruction in (
        instructions.accept_dispute(key(), dispute, ""),
        instructions.remind_invoice(key(), invoice, "Please pay."),
        instructions.cancel_invoice(key(), invoice.id, ""),
    ):
        bench.paypal.script(fault)
        assert [bench.mover.send(instruction, resend).outcome for resend in (False, True)] == [UNKNOWN, DONE]
    once = replace(invoice, status="CANCELLED", owed=usd(0), last_sent_at=invoice.last_sent_at + timedelta(seconds=1))
    assert bench.reader.invoice(invoice.id) == once
    assert [entry["amount"] for entry in bench.paypal.books()] == ["50.00"]


def test_a_purchase_is_created_once_waits_for_approval_and_is_captured_once():
    bench = Bench()
    create = instructions.create_checkout(key(), "pay@clay.example", usd(700), "Clay", "agent-1")
    bench.paypal.script(Fault.ANSWER_LOST)
    bench.mover.send(create, False)
    waiting = bench.mover.send(create, True)
    assert (waiting.outcome, waiting.needs_owner) == (PENDING, True)
    assert bench.mover.send(instructions.capture_checkout(key(2), waiting.reference), False).outcome is FAILED
    with httpx.Client(transport=bench.paypal.transport()) as buyer:
        assert "Approved" in buyer.post(bench.reader.checkout(waiting.reference).approval_url).text
    for number in (2, 3):
        assert bench.mover.send(instructions.capture_checkout(key(number), waiting.reference), False).outcome is DONE
    assert bench.paypal.books() == [
        {"action": "purchase", "record": "agent-1", "amount": "7.00", "to": "pay@clay.example"}
    ]


def test_evidence_is_given_once():
    bench = Bench()
    dispute, evidence = bench.paypal.open_dispute("CAP1001"), Evidence("Sent.", b"%PDF", "1Z9, 1Z8")
    bench.paypal.script(Fault.ANSWER_LOST)
    assert [bench.mover.provide_evidence(dispute, evidence).outcome for _ in range(2)] == [UNKNOWN, DONE]
    assert bench.reader.dispute(dispute).submitted == ("Sent.",)
    assert bench.mover.provide_evidence(dispute, Evidence("More.", b"%PDF")).outcome is FAILED
    [given] = bench.connection.get(f"/v1/customer/disputes/{dispute}").body["evidences"]
    assert [parcel["tracking_number"] for parcel in given["evidence_info"]["tracking_info"]] == ["1Z9", "1Z8"]
    with pytest.raises(CountersignError, match="10 MB"):
        Evidence("Sent.", bytes(10_000_000))


def test_wrong_credentials_are_named_and_move_nothing():
    bench = Bench()
    bench.answer("/token", 401, {"error": "invalid_client"})
    assert bench.refund().outcome is UNKNOWN
    with pytest.raises(TryLater, match="CLIENT_SECRET"):
        bench.reader.missing_features()
