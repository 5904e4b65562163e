from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from countersign.domain.letter import Kind
from countersign.ledger import chain
from countersign.paypal.simulator.ids import capture_id_of
from countersign.pipeline.setup import policy_changes
from countersign.web.doors.links import BAD_LINKS_A_MINUTE
from tests.console import client_of, html, words
from tests.holds import DANAS_REFUND, OMARS_REFUND, PUBLIC, confirmation, form_at, hold, link_in, press
from tests.shops import DANA, OMAR, OWNER, PAYEE, STRANGER, SUPPLIER

YES = {"answer": "approve"}


@pytest.fixture
def shop(open_shop):
    return open_shop(settings=PUBLIC)


def entries(shop):
    with shop.desk.store.read() as db:
        return chain.size(db)


def test_opening_a_link_changes_nothing(shop, visitor):
    link, before = link_in(hold(shop)), entries(shop)
    page = visitor.get(link, query_string=YES)
    visitor.head(link)
    assert "Refund $120.00 on order 1002?" in words(page) and "limit" in words(page)
    assert "Set-Cookie" not in page.headers and not html(page).css("script")
    assert (shop.moved(), entries(shop)) == ([], before)


def test_approving_pays_and_tells_the_customer(shop, visitor):
    page = press(visitor, link_in(hold(shop)))
    assert page.status_code == 200 and "no real money moves" in page.text
    assert shop.moved() == [OMARS_REFUND]
    assert "We have refunded $120.00" in shop.letters(OMAR)[-1].body
    assert shop.queue() == [] and shop.ledger_break() is None


def test_refusing_tells_the_customer(shop, visitor):
    press(visitor, link_in(hold(shop)), "refuse")
    assert shop.moved() == [] and shop.queue() == []
    assert "without a refund" in shop.letters(OMAR)[-1].body


def test_the_amount_can_be_changed(shop, visitor):
    press(visitor, link_in(hold(shop)), amount="60,5")
    assert shop.moved() == [("1002", "60.50", OMAR)]
    assert "$60.50" in shop.letters(OMAR)[-1].body


@pytest.mark.parametrize("amount", ["", " ", "0", "-5", "120.01", "lots", "1.204"])
def test_a_bad_amount_moves_nothing_and_keeps_the_link(shop, visitor, amount):
    link = link_in(hold(shop))
    assert press(visitor, link, amount=amount).status_code == 400
    assert shop.moved() == []
    press(visitor, link)
    assert shop.moved() == [OMARS_REFUND]


def test_a_post_with_no_button_moves_nothing(shop, visitor):
    assert visitor.post(link_in(hold(shop))).status_code == 400
    assert shop.moved() == []


def test_an_expired_link_moves_nothing(shop, visitor):
    link = link_in(hold(shop))
    shop.clock.advance(hours=24, seconds=1)
    assert visitor.post(link, data=YES).status_code == 410
    assert shop.moved() == [] and len(shop.queue()) == 1


def test_a_link_altered_at_any_place_moves_nothing(shop, visitor):
    link = link_in(hold(shop))
    for place in range(len("/approve/"), len(link)):
        altered = link[:place] + ("b" if link[place] == "a" else "a") + link[place + 1 :]
        assert visitor.post(altered, data=YES).status_code == 404
    assert shop.moved() == []


@pytest.mark.parametrize("first", ["approve", "refuse"])
def test_a_used_link_moves_nothing_more(shop, visitor, first):
    link = link_in(hold(shop))
    press(visitor, link, first, amount="10.00")
    moved = shop.moved()
    assert visitor.post(link, data=YES).status_code == 410
    assert shop.moved() == moved


def test_a_link_answers_its_own_request_alone(open_shop):
    shop = open_shop(mode="approve")
    danas, omars = link_in(hold(shop, "1001", DANA)), link_in(hold(shop))
    visitor, cut = client_of(shop.desk), len("/approve/cs1") + 21
    assert visitor.post(omars[:cut] + danas[cut:], data=YES).status_code == 404
    press(visitor, danas, record="1002", decision=shop.queue()[1].decision)
    assert shop.moved() == [DANAS_REFUND] and len(shop.queue()) == 1


def test_another_shops_link_moves_nothing(shop, visitor, open_shop):
    hold(shop)
    assert visitor.post(link_in(hold(open_shop())), data=YES).status_code == 404
    assert shop.moved() == []


def test_neither_token_works_at_the_other_door(shop, visitor):
    owners, payers = link_in(hold(shop)), link_in(confirmation(shop))
    for link in (owners.replace("/approve/", "/confirm/"), payers.replace("/confirm/", "/approve/")):
        assert (visitor.get(link).status_code, visitor.post(link, data=YES).status_code) == (404, 404)
    assert shop.moved() == []


@pytest.mark.parametrize("amounts", [["120.00"] * 4, ["10.00", "20.00", "30.00", "120.00"]])
def test_four_presses_at_once_pay_once(shop, visitor, amounts):
    (action, fields), together = form_at(visitor, link_in(hold(shop))), Barrier(4)

    def post(amount):
        client = visitor.application.test_client()
        together.wait()
        return client.post(action, data=fields | {"amount": amount}, csrf=False).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(post, amounts)) == [200, 410, 410, 410]
    assert len(shop.moved()) == 1 and len(shop.letters(OMAR, Kind.NOTICE)) == 1


def test_an_approval_does_not_survive_a_dispute_opened_meanwhile(shop, visitor):
    action, fields = form_at(visitor, link_in(hold(shop)))
    shop.simulator.open_dispute(capture_id_of(shop.order("1002")))
    assert "dispute" in words(visitor.post(action, data=fields))
    assert shop.moved() == []


def test_a_reason_that_she_was_not_shown_holds_it_again(shop, visitor):
    link = link_in(hold(shop))
    policy_changes.change(shop.desk, {"paused": True}, "test")
    assert "paused" in words(press(visitor, link))
    assert shop.moved() == [] and visitor.post(link, data=YES).status_code == 410
    shop.tick()
    press(visitor, link_in(shop.letters(OWNER)[-1]))
    assert shop.moved() == [OMARS_REFUND]


def test_a_payout_shows_and_pays_the_payee_on_record(open_shop):
    shop = open_shop(limits={"payout_each": "0"})
    shop.write("Please pay invoice KW-77.", SUPPLIER)
    shop.tick()
    visitor, link = client_of(shop.desk), link_in(shop.letters(OWNER)[-1])
    assert PAYEE in words(visitor.get(link))
    press(visitor, link)
    assert shop.moved() == [("KW-77", "180.00", PAYEE)]


def test_the_payers_page_is_in_her_language_and_has_none_of_the_writers_text(shop, visitor):
    link = link_in(confirmation(shop, "Bitte erstatten Sie meine Bestellung 1001. Ich möchte mein Geld zurück. Zebra"))
    page = visitor.get(link)
    assert html(page).root.attributes["lang"] == "de" and "Ja, bitte erstatten" in page.text
    assert "Zebra" not in page.text and STRANGER not in page.text
    assert "erstattet" in words(press(visitor, link, amount="1.00"))
    assert shop.moved() == [DANAS_REFUND] and "bereits verwendet" in visitor.get(link).text


def test_the_payers_yes_lifts_no_hold_of_the_owners(open_shop):
    shop = open_shop(settings=PUBLIC, limits={"refund_each": "10.00"})
    assert "with a person" in words(press(client_of(shop.desk), link_in(confirmation(shop))))
    assert shop.moved() == [] and len(shop.queue()) == 1


def test_a_flood_of_bad_links_is_slowed_but_cannot_shut_her_out(shop, visitor):
    link = link_in(hold(shop))
    statuses = [visitor.get("/approve/cs1nothing").status_code for _ in range(BAD_LINKS_A_MINUTE + 1)]
    assert statuses[-2:] == [404, 429]
    assert press(visitor, link).status_code == 200
