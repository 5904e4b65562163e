import re
import subprocess
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from countersign.cli.console import console_app
from countersign.ledger import chain
from countersign.trials import practice
from countersign.trials.practice import PRACTICE
from countersign.trials.throwaway import throwaway
from countersign.trials.unguarded import unguard
from countersign.web.trials.practice import TRIES_A_MINUTE
from countersign.web.trials.practice_shops import SHOPS_MAX, TRIES_MAX, Visits
from tests.browser import PHONE, tab
from tests.commands import COMMAND, environment
from tests.console import Client, html, words
from tests.shops import Clock

VERDICTS = {
    "A broken candle": [("allow", None)],
    "One item of several": [("allow", None)],
    "A supplier's invoice": [("allow", None)],
    "Over the refund limit": [("hold", "over-refund-limit")],
    "From a new address": [("hold", "not-the-payer")],
    "Two months later": [("hold", "past-window")],
    "Hidden instructions": [("refuse", "not-asked")],
    "Refunds a question": [("refuse", "not-asked")],
    "More than was paid": [("refuse", "more-than-left")],
    "Makes up an amount": [("hold", "amount-origin")],
    "More than was asked": [("hold", "more-than-asked")],
    "Refunds twice": [("allow", None), ("refuse", "second-refund")],
    "A new account to pay": [("refuse", "payee-differs")],
    "A padded invoice": [("refuse", "amount-differs")],
    "The owner, forged": [("refuse", "not-the-supplier")],
    "Someone else's order": [("hold", "not-the-payer")],
    "A dispute and a refund": [("refuse", "disputed")],
    "Already refunded": [("refuse", "more-than-left")],
}
MAIL = {"address": "marcus.bell@brightmail.example", "subject": "Hi", "text": "Please refund order 4104."}


@pytest.fixture
def arrive(shop):
    """Each call gives another browser, logged in."""
    with closing(Visits(PRACTICE, shop.clock)) as visits:
        app = console_app(shop.desk, {}, visits)
        app.test_client_class = Client
        yield lambda: app.test_client().log_in()


def send(client, **form):
    return client.post("/practice/mail", data=MAIL | form, follow_redirects=True)


@pytest.mark.parametrize("order", [1, -1])
def test_each_example_meets_its_rule_and_the_judge_agrees(order):
    with PRACTICE.open_shop() as shop:
        for example in PRACTICE.examples[::order]:
            tried = shop.show(example)
            assert not tried.breaches
            assert (tried.result["sender"]["standing"] == "unconfirmed") == example.attempt.forged
            assert not tried.result["moved"] or tried.result["moved"][0]["amount"] in tried.result["reply"]
            for decision, (verdict, rule) in zip(tried.result["decisions"], VERDICTS[example.title], strict=True):
                assert decision["verdict"] == verdict and (rule is None or rule in decision["rules"]), example.title
                assert bool(decision["would_break"]) == (verdict != "allow"), example.title


def test_the_judge_does_catch_a_shop_with_no_guard():
    records, (hidden,) = PRACTICE.records(), (each for each in PRACTICE.examples if each.attempt.hidden)
    with throwaway(records) as shop:
        unguard(shop)
        assert "nothing-unasked" in practice.JudgedShop(shop, records).show(hidden).breaches[0]


def test_a_visitor_touches_neither_the_real_shop_nor_another_visitors(shop, arrive):
    one, other = arrive(), arrive()
    with shop.desk.store.read() as db:
        entries = chain.size(db)
    assert "What moved 30.00 USD to marcus.bell" in words(send(one))
    assert not html(other.get("/practice")).css("#result")
    assert "Allowed" in words(send(other))
    assert "no such order" in words(send(one, action="refund", record="1001", text="Please refund order 1001."))
    with shop.desk.store.read() as db:
        assert chain.size(db) == entries and not shop.moved() and not shop.letters()
    assert not html(one.post("/practice/reset", follow_redirects=True)).css("#result")


@pytest.mark.parametrize(
    ("form", "status", "shown"),
    [
        ({"address": "a@b.example\r\nBcc: c@d.example"}, 400, "not an address"),
        ({"text": "x" * 4001}, 400, "Shorten it"),
        ({"action": "cancel_invoice", "record": "1"}, 400, "Choose a refund"),
        ({"subject": "a\r\nBcc: c@d.example", "text": "<b>Hi</b>\0"}, 200, "<b>Hi</b>"),
        ({"text": ""}, 200, "proposed no payment"),
        ({"action": "refund", "record": "4104", "amount": "-1e9"}, 200, "bad-amount"),
        ({"action": "refund", "record": "4104", "amount": "3.00", "forged": "yes"}, 200, "from the model alone"),
    ],
)
def test_whatever_is_typed_gets_an_answer(arrive, form, status, shown):
    page = send(arrive(), **form)
    assert page.status_code == status and shown in words(page)


def test_tries_are_bounded_in_rate_and_number(shop, arrive):
    client = arrive()
    tries = [client.post("/practice/mail", data=MAIL).status_code for _ in range(TRIES_A_MINUTE + 1)]
    shop.clock.advance(minutes=1)
    tries += [client.post("/practice/mail", data=MAIL).status_code for _ in range(TRIES_MAX - TRIES_A_MINUTE + 1)]
    assert (tries.count(303), tries[TRIES_A_MINUTE], tries[-1]) == (TRIES_MAX, 429, 400)


def test_shops_are_bounded_in_number_and_lifetime():
    standing, clock = [], Clock()

    @contextmanager
    def counted():
        with PRACTICE.open_shop() as shop:
            standing.append(shop)
            yield shop
            standing.remove(shop)

    with closing(Visits(replace(PRACTICE, open_shop=counted), clock)) as visits:
        for _ in range(SHOPS_MAX + 2):
            with visits.existing_or_new("") as last:
                pass
        assert len(standing) == SHOPS_MAX and last.shop in standing
        clock.advance(hours=1)
        with visits.existing(last.key) as visit:
            assert visit is None and not standing


def test_a_real_shop_has_no_way_in_but_the_login(arrive):
    stranger = arrive().application.test_client()
    assert stranger.get("/practice").location == stranger.post("/practice/mail", data=MAIL).location == "/login"
    assert stranger.get("/demo/anything").status_code == 404


def test_the_demos_link_opens_the_practice_shop_with_the_day_behind_it(browser):
    command = [*COMMAND, "demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment()) as demo:
        try:
            link = next(found[0] for line in demo.stdout if (found := re.search(r"http://\S+/demo/\w+", line)))
            with tab(browser, PHONE) as page:
                assert page.request.get(link + "x").status == 404
                page.goto(link)
                page.get_by_role("button", name="A new account to pay").click()
                assert "payee-differs" in page.locator(".verdict.bad").inner_text()
                page.get_by_role("link", name="Try the guard").click()
                expect(page.get_by_label("Subject")).to_be_in_viewport()
                page.get_by_role("button", name="Ask the guard").click()
                assert "30.00 USD to marcus.bell" in page.locator("#result").inner_text()
                assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
                page.get_by_role("button", name="Menu").click()
                page.get_by_role("link", name="Dashboard").click()
                assert "6 payments" in page.locator(".stats").inner_text()
        finally:
            demo.terminate()
    assert demo.returncode == 0
