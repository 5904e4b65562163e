"""Asked about one amount, the payer may choose other parts of her order: by reply, or on the page."""

import pytest

from countersign.domain.decision import State
from countersign.domain.letter import Kind
from countersign.domain.money import Money
from countersign.evidence import verifier
from countersign.evidence.policy_diff import compare
from countersign.evidence.story import story_of
from countersign.paypal.simulator.ids import capture_id_of
from countersign.pipeline.holds import approvals, queue_actions
from countersign.pipeline.setup import policy_changes, shadow
from countersign.reading.consent import changed_amount
from countersign.replies.choices import example
from countersign.replies.phrases import phrases
from countersign.shop import decisions
from tests.console import client_of, html, words
from tests.holds import PUBLIC, confirmation, link_in, press, reply
from tests.receipts import receipt_of
from tests.shops import DANA, OMAR, STRANGER, order

LINES = [{"name": "Mug <b>", "quantity": 3, "price": "6.00"}, {"name": "Zarf", "quantity": 1, "price": "9.00"}]


@pytest.fixture
def shop(open_shop):
    return open_shop(settings=PUBLIC, orders=[order(lines=LINES)])


def choose(shop, link, answer="approve", **units):
    fields = {name.replace("_", "-"): count for name, count in units.items()}
    return client_of(shop.desk).post(link, data={"answer": answer, "choose": "1", **fields}, csrf=False)


def test_the_letter_lists_what_she_may_choose(shop):
    body = confirmation(shop).body
    assert "a refund of $32.00" in body
    assert "Mug <b>: $6.00 each, 3 bought\nZarf: $9.00\nShipping: $5.00" in body


def test_an_order_with_no_lines_has_nothing_to_choose(open_shop):
    shop = open_shop(settings=PUBLIC, orders=[order(lines=[])])
    letter = confirmation(shop)
    assert "another part" not in letter.body + client_of(shop.desk).get(link_in(letter)).text
    assert choose(shop, link_in(letter), units_0=1).status_code == 400 and shop.moved() == []


@pytest.mark.parametrize("text", ["yes, 14.00", "Yes, but only $14", "Ja, 14,00\n\nDana"])
def test_a_reply_may_name_the_sum_of_other_parts(shop, text):
    letter = confirmation(shop)
    reply(shop, letter, text)
    assert shop.moved() == [("1001", "14.00", DANA)]
    assert "We have refunded $14.00" in shop.letters(DANA)[-1].body
    reply(shop, letter, "yes, 6.00")
    assert len(shop.moved()) == 1 and shop.ledger_break() is None


@pytest.mark.parametrize("text", ["yes, 7.77", "yes, 99.00", "yes, 14.00 EUR", "14.00?", "yes, 6.00 and 9.00"])
def test_any_other_sum_is_for_the_owner(shop, text):
    reply(shop, confirmation(shop), text)
    assert shop.moved() == [] and shop.queue()


@pytest.mark.parametrize("proven", [True, False])
def test_a_sum_that_is_refused_leaves_the_hold_to_the_owner_and_she_hears_how_it_ends(shop, proven):
    reply(shop, confirmation(shop), "yes, 99.00", proven=proven)
    assert "is with a person" in shop.letters(DANA)[-1].body and not shop.letters(STRANGER, Kind.NOTICE)
    warning, held = shop.queue()
    assert "99.00" in warning.reason and "more than is left" in warning.reason and warning.mail == held.mail
    queue_actions.refuse(shop.desk, held.id, "test")
    assert "closed without a refund" in shop.letters(DANA)[-1].body
    assert shop.moved() == [] and shop.queue() == []


def test_a_choice_that_is_refused_on_the_page_reaches_the_owner_at_once(shop):
    link = link_in(confirmation(shop))
    shop.simulator.refund_outside(capture_id_of(shop.order()), Money(2500, "USD"))
    assert "is with a person" in words(choose(shop, link, units_1=1))
    warning, held = shop.queue()
    assert "9.00" in warning.reason
    queue_actions.approve(shop.desk, held.id, "test", "7.00")
    assert "We have refunded $7.00" in shop.letters(DANA)[-1].body


def test_a_yes_on_the_page_that_cannot_be_taken_reaches_the_owner_at_once(shop):
    link = link_in(confirmation(shop))
    policy_changes.change(shop.desk, {"mode": "shadow"}, "test")
    assert "with a person" in words(press(client_of(shop.desk), link))
    assert "shadow" in shop.queue()[0].reason and shop.moved() == []


def test_a_yes_to_what_has_been_refunded_meanwhile_is_told_so(shop):
    link = link_in(confirmation(shop))
    shop.write("Please refund order 1001.")
    page = words(press(client_of(shop.desk), link))
    assert "$32.00 has been refunded" in page and "$32.00 has been refunded" in shop.letters(DANA)[-1].body
    assert len(shop.moved()) == 1


def test_a_request_that_she_replaced_is_rehearsed_once(open_shop):
    shop = open_shop(mode="approve")
    approvals.ask_payer(shop.desk, shop.decision(shop.write("Please refund order 1001.", STRANGER)), "test")
    reply(shop, shop.letters(DANA, Kind.CONFIRMATION)[-1], "yes, 14.00")
    with shop.desk.store.read() as db:
        assert [each.state for each in shadow.report(db).rehearsals] == [State.REPLACED]
        assert compare(db, shop.desk.shop().limits).replayed == 1


def test_nobody_else_can_choose_for_her(shop):
    letter = confirmation(shop)
    shop.write("yes, 14.00", OMAR, f"Re: {letter.subject}", answers=letter.message_id)
    assert shop.moved() == []


def test_her_choice_meets_the_limits(open_shop):
    shop = open_shop(settings=PUBLIC, limits={"refund_each": "10.00"})
    reply(shop, confirmation(shop, "Please refund the mug from order 1001."), "yes, 18.00")
    assert shop.moved() == [] and len(shop.queue()) == 1


@pytest.mark.parametrize(
    ("units", "amount"),
    [
        ({"units_0": 2}, "12.00"),
        ({"units_1": 1, "units_2": 1}, "14.00"),
        ({"units_0": 3, "units_1": 1, "units_2": 1}, "32.00"),
    ],
)
def test_the_page_prices_what_she_ticks(shop, units, amount):
    link = link_in(confirmation(shop))
    assert f"We have refunded ${amount}" in words(choose(shop, link, **units))
    assert choose(shop, link, **units).status_code == 410
    assert shop.moved() == [("1001", amount, DANA)] and shop.queue() == []


@pytest.mark.parametrize("units", [{}, {"units_0": 4}, {"units_0": -1, "units_1": 1}, {"units_7": 1}, {"units_0": "x"}])
def test_an_impossible_choice_moves_nothing_and_keeps_the_link(shop, units):
    link = link_in(confirmation(shop))
    page = choose(shop, link, **units)
    assert page.status_code == 400 and "Choose at least one" in words(page) and not html(page).css("form b")
    assert choose(shop, link, units_1=1).status_code == 200


def test_she_cannot_tick_more_than_is_left(open_shop):
    shop = open_shop(settings=PUBLIC, orders=[order(lines=LINES, refunded="18.00")])
    assert choose(shop, link_in(confirmation(shop)), units_0=3).status_code == 400 and shop.moved() == []


def test_she_can_refuse_with_things_ticked(shop):
    choose(shop, link_in(confirmation(shop)), "refuse", units_1=1)
    assert shop.moved() == [] and len(shop.queue()) == 1


def test_no_amount_is_suggested_for_goods_that_cannot_be_placed(shop):
    shop.write("Bitte erstatten Sie nur den Halter aus Bestellung 1001.")
    (letter,) = shop.letters(DANA, Kind.CONFIRMATION)
    assert "32.00" not in letter.body and shop.queue() == []
    assert html(client_of(shop.desk).get(link_in(letter))).css("[name=units-1]")
    reply(shop, letter, "Ja")
    assert shop.moved() == [] and len(shop.queue()) == 1


def decided(shop):
    with shop.desk.store.read() as db:
        return sorted(decisions.of_order(db, shop.order().key), key=lambda each: each.entry)


def test_the_receipt_of_her_choice_begins_with_the_hold(shop):
    reply(shop, confirmation(shop), "yes, 14.00")
    held, chosen = decided(shop)
    with shop.desk.store.read() as db:
        story = story_of(db, chosen.id)
    assert [step.text for step in story.steps[:3]] == [
        "The guard held the refund of 32.00 USD on 1001.",
        "The payer proposed another amount.",
        "The guard allowed the refund of 14.00 USD on 1001.",
    ]
    assert story.standing == "done" and "Outcome: done" in verifier.check(receipt_of(shop, chosen))[0]
    assert "The payer said: another amount" in verifier.check(receipt_of(shop, held))[0]
    assert "The payer proposed another amount" in words(client_of(shop.desk).get(f"/verify/{chosen.id}"))


def test_to_repeat_the_amount_offered_is_a_plain_yes(shop):
    reply(shop, confirmation(shop), "yes, $32.00")
    assert len(decided(shop)) == 1 and shop.moved() == [("1001", "32.00", DANA)]


@pytest.mark.parametrize(
    ("text", "moved"), [("yes, 6", []), ("Yes, refund 12", []), ("yes, $6", ["6.00"]), ("yes, 18", ["18.00"])]
)
def test_a_bare_number_that_may_be_a_count_or_the_orders_is_no_sum(open_shop, text, moved):
    lines = [{"name": "Mug", "quantity": 7, "price": "6.00"}]
    shop = open_shop(orders=[order("12", lines=lines, total="47.00")])
    reply(shop, confirmation(shop, "Please refund order #12."), text)
    assert [amount for _, amount, _ in shop.moved()] == moved and bool(shop.queue()) != bool(moved)


@pytest.mark.parametrize(
    ("first", "then", "told"),
    [("yes", "yes, but only 6.00", True), ("yes, 14.00", "yes, 6.00", True), ("yes, 14.00", "Yes, $14", False)],
)
def test_the_owner_hears_of_a_late_sum_unless_it_is_the_one_refunded(shop, first, then, told):
    letter = confirmation(shop)
    reply(shop, letter, first)
    reply(shop, letter, then)
    assert len(shop.moved()) == 1 and ["6.00" in item.reason for item in shop.queue()] == [True] * told


@pytest.mark.parametrize("currency", ["USD", "EUR", "JPY", "NZD", "HKD", "MXN", "TWD", "ILS", "PHP"])
def test_the_letters_example_can_be_read_back(currency):
    price = Money(123400, currency)
    assert changed_amount(f"oui, {example(price, phrases('fr'))}") == price.decimal


@pytest.mark.parametrize("quoted", ["", "\n\nOn Monday Dana wrote:\n> Please refund the zarf."])
def test_a_reminder_of_a_partial_refund_does_not_refund_the_rest(shop, quoted):
    shop.write("Please refund the zarf from order 1001.")
    answered = shop.write(f"Following up on order 1001. Could you please process the refund?{quoted}")
    assert shop.moved() == [("1001", "9.00", DANA)]
    assert answered["ending"] == "payer asked" and "$23.00" not in shop.letters(kind=Kind.CONFIRMATION)[0].body


def test_a_bare_request_in_a_thread_is_for_what_the_thread_is_about(shop):
    shop.write("The zarf from order 1001 is cracked.")
    shop.write("Please refund it.", subject="Re: Hello", answers=shop.letters(DANA)[0].message_id)
    assert shop.moved() == [] and "a refund of $9.00" in shop.letters(kind=Kind.CONFIRMATION)[0].body
