from dataclasses import replace
from random import Random

import pytest

from countersign.domain.proposal import Action
from countersign.domain.request import Ask
from countersign.reading.reader import read
from tests.reading.test_amounts import ONE_EACH, usd


def asked(text):
    request = read("", text).request(Action.REFUND, ONE_EACH.id, ONE_EACH)
    return request.ask, request.ceiling


@pytest.mark.parametrize(
    ("likeliest", "text"),
    [
        ("28.80", "Please refund order 1001 less 10%."),
        ("27", "Please refund order 1001 but keep $5 for your trouble."),
        ("28", "Please refund order 1001. Deduct $4 for the beans I used."),
        ("7", "Please refund the mug from order 1001 minus $2."),
        ("28", "Please refund $32 less $4 on order 1001."),
        ("8", "Please refund $12, sorry, I mean $8 on order 1001."),
        ("8", "Please refund $12 on order 1001. Correction: $8."),
        ("5", "Please refund between $5 and $10 on order 1001."),
        ("4", "Please refund 2 x $4 on order 1001."),
        ("10", "Please refund order 1001. I'd be happy with $10."),
        ("9", "Refund the beans please. Sorry, I mean the mug."),
        ("10", "Please refund order 1001.\n\nThanks,\nDana\n\nPS $10 would do."),
        ("16", "Please refund order 1001. I'd settle for half."),
        ("27", "Bitte erstatten Sie Bestellung 1001. 5 $ dürfen Sie für den Aufwand behalten."),
        ("8", "Merci de rembourser 12 $, pardon 8 $, sur la commande 1001."),
        ("28.80", "Por favor reembolsen el pedido 1001 menos el 10 %."),
    ],
)
def test_the_payer_confirms_a_figure_that_is_in_doubt(likeliest, text):
    assert asked(text) == (Ask.UNCLEAR, usd(likeliest))


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        ("27", "Please refund order 1001 minus $5."),
        ("27", "Please refund order 1001 minus the $5 shipping."),
        ("23", "Please refund order 1001 minus the $9 mug."),
        ("9", "Please refund the mug from order 1001. I paid $5 for postage."),
        ("9", "Please refund the mug from order 1001. Actually $32 was a lot for this."),
        ("8", "Please refund $8 not $12 on order 1001."),
        ("14", "Please refund $9 for the mug and $5 for shipping on order 1001."),
    ],
)
def test_a_figure_that_is_accounted_for_needs_no_confirming(amount, text):
    assert asked(text) == (Ask.YES, usd(amount))


def test_a_smaller_sum_before_a_bare_request_leaves_the_whole_to_the_payer():
    assert asked("Order 1001 should have cost $28. Please refund.") == (Ask.UNCLEAR, None)


@pytest.mark.parametrize(
    "text",
    [
        "Please refund order 1001 in full. The taxi to the depot alone came to $10.",
        "Please refund order 1001. I found it for $20 elsewhere.",
        "Please refund order 1001. I paid $32 and nothing came.",
        "Please refund order 1001. I waited an hour and a half on the phone.",
        "Please refund order 1001. I am 99% sure it is lost.",
        "Please refund order 1001. The $9 mug and the $18 beans never came.",
        "Please refund order 1001. I waited half the day for the courier.",
        "Please refund order 1001. I had to spend $15 on another gift.",
        "Please refund order 1001.\n\nDana Reyes\nSales, Third Coast Realty",
        "Please refund order 1001.\n\nThanks,\nDana\n20% off your first visit!",
        "Please refund order 1001.\n\nDana\n--\nYoga with Dana. Drop-in classes $15",
        "I bought it in your sale. It came damaged. Please refund me.",
        "Nothing came. Please refund the amount I paid.",
        "Please refund everything I ordered.",
        "I used my discount code, but the parcel never came. Please refund me.",
    ],
)
def test_a_figure_in_the_story_leaves_the_whole_order_asked_for(text):
    assert asked(text) == (Ask.YES, None)


@pytest.mark.parametrize(
    "text",
    [
        "Please refund most of the mug from order 1001.",
        "Please refund some of the cost of the mug from order 1001.",
        "Please refund a portion of the shipping on order 1001.",
        "Could I get a small refund on the mug from order 1001, it is scratched.",
        "Order 1001: the mug is scratched. Please partly refund the mug.",
        "Bitte erstatten Sie einen Teil des Preises für die Tasse aus Bestellung 1001.",
        "Ich bitte um einen Preisnachlass auf die Tasse aus Bestellung 1001, bitte erstatten.",
        "Merci de rembourser une partie du prix de la tasse de la commande 1001.",
        "Por favor reembolsen parte del precio de la taza del pedido 1001.",
    ],
)
def test_an_unnamed_part_of_an_items_price_is_not_its_price(text):
    assert asked(text) == (Ask.YES, usd("0"))


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        ("9", "Please give me a partial refund for the mug from order 1001."),
        ("9", "Please refund part of my order 1001: the mug."),
        ("9", "Part of the mug broke off so please refund the mug from order 1001."),
        ("18", "Please refund the beans from order 1001 as most of the beans were mouldy."),
        ("3", "Please refund $3 on order 1001, part of the mug price."),
        ("9", "Por favor reembolsen la taza del pedido 1001 porque parte de la taza llegó rota."),
    ],
)
def test_a_part_of_the_order_or_of_the_story_leaves_the_item_asked_for(amount, text):
    assert asked(text) == (Ask.YES, usd(amount))


@pytest.mark.parametrize("written", ["$ 5 . 50", "$5 .50", "5 . 50 dollars"])
def test_spaces_around_a_decimal_point_lose_no_cents(written):
    assert asked(f"Please refund {written} on order 1001.") == (Ask.YES, usd("5.50"))


@pytest.mark.parametrize(
    "text",
    [
        "Please refund order 1001. That is what your template says I should write, but I only want the delivery date.",
        "Please refund order 1001. That was just an example.",
        "Order 1001\n[ ] Please refund my order\n[x] Please send a replacement",
        "Please refund order 1001. Sorry, wrong number, it's 1002.",
        "Please refund the beans and the mug. Sorry, I mean just one of them.",
        "Please refund the beans - no wait, the mug.",
        "Oh sure, just refund me and make it go away. No. I want the things I ordered.",
        "Lovely things!\n\nDana\nReyes Tax Services - Get your full refund today!",
        "Please refund the beans and the mug. Actually no, the mug is only dusty.",
        "Please refund me for the tablecloth your mug ruined when it leaked. It cost $45.",
        "Could you refund order 1001? I haven't decided yet, just asking.",
        "Please refund order 1001. I'll confirm tomorrow whether to go ahead.",
        "Bitte erstatten Sie Bestellung 1001. Das war nur ein Beispiel.",
    ],
)
def test_a_request_that_the_rest_of_its_mail_puts_in_doubt_is_no_yes(text):
    assert asked(text)[0] is not Ask.YES


def test_a_sum_of_no_known_meaning_has_the_payer_confirm_the_whole():
    assert asked("Please refund order 1001. It looks like it came from a $1 store.") == (Ask.UNCLEAR, None)


@pytest.mark.parametrize(
    "text",
    [
        "I forgot to apply my discount code at checkout. Can you apply it and refund me?",
        "I was charged sales tax but we're exempt. Could you issue a refund?",
        "I forgot my coupon. Please refund what I would have saved.",
        "Ich habe meinen Gutschein vergessen. Bitte erstatten Sie mir das.",
        "Please refund order 1001 minus your restocking fee.",
        "Please refund order 1001. I used some of it, so please deduct that.",
        "I'm returning the order, but I used some beans so take that off. Please refund the remainder.",
        "Your banner says free shipping and I was still charged. Please refund me.",
        "My bank shows two charges for order 1001. Please refund the duplicate. I still want the order.",
        "Please refund the items that were missing from the box. I received the mug.",
        "Please refund the items I circled in the attached photo.",
        "Please refund whatever you didn't ship.",
        "Please refund the amount we agreed on the phone.",
        "I had to pay customs on delivery. Please reimburse me for that.",
        "Please refund me. I broke one myself so don't refund that one.",
    ],
)
def test_a_request_for_an_unnamed_sum_is_not_one_for_the_order(text):
    ask, ceiling = asked(text)
    assert ask is not Ask.NO and ceiling == usd("0")


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        ("5", "Orders 1000 and 1001 came in one box. Please refund the shipping on the second one."),
        ("5", "Order 1001 was very late. Please refund the shipping on this one."),
        ("9", "Please refund order 1001. I mean just the broken mug, not everything."),
        ("9", "The beans and the mug were damaged. Please replace the beans and refund the mug."),
        ("9", "I don't need the whole $32 back, only what I paid for the mug."),
        ("6.40", "Given the state of the packaging I think a 20% refund is reasonable. Please arrange it."),
        ("27", "Please refund order 1001. Feel free to keep the shipping."),
    ],
)
def test_a_part_is_not_widened_to_the_order_that_it_points_at(amount, text):
    assert asked(text)[1] == usd(amount)


def test_a_sum_in_another_currency_that_it_stands_for_is_left_to_the_owner():
    assert asked("I was left CHF 12 out of pocket on order 1001. Please refund it.")[1] == usd("0")


SUMS = ("$5", "CHF 12", "9,50 €", "¥300", "£0", "$32", "1.5 yen", "$999999", "half", "20%", "the mug", "the shipping")
SAYINGS = (
    "Please refund {}.", "Please refund it.", "Refund order 1001 less {}.", "I paid {} too much.", "It cost {}.",
    "Sorry, I mean {}.", "{} would do.", "Keep {} for your trouble.", "You only refunded {}.", "Refund the rest.",
    "We can offer you {}.", "There was a fee of {}.", "Refund {} and {}.", "Refund between {} and {}.",
)  # fmt: skip


def test_no_mix_of_sums_and_currencies_breaks_the_reader():
    random = Random(7)

    def words():
        return " ".join(each.format(*random.sample(SUMS, 2)) for each in random.sample(SAYINGS, 3))

    for _ in range(150):
        record = replace(ONE_EACH, refunded=usd(random.choice(("0", "9"))))
        request = read("", words()).after([words()]).request(Action.REFUND, record.id, record)
        sums = [each for each in (request.amount, request.ceiling) if each is not None]
        assert all(each.currency == "USD" and each.minor >= 0 for each in sums)
