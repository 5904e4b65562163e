from dataclasses import replace

import pytest

from countersign.domain.proposal import Action
from countersign.domain.request import Ask
from countersign.reading.reader import read
from tests.reading.test_amounts import ONE_EACH, TEN_MUGS, order, usd

REFUNDED = replace(ONE_EACH, refunded=usd("9"))
RECEIPT = """Thank you for your order 1001!
Kenya Nyeri beans x 1  $18.00
Stoneware mug x 1  $9.00
Shipping $5.00
Total $32.00
See our refund policy. Do not reply if all is well."""


def asked(text, *earlier, record=ONE_EACH):
    request = read("", text).after(earlier).request(Action.REFUND, record.id, record)
    return request.ask, request.ceiling


@pytest.mark.parametrize(
    ("part", "earlier", "text"),
    [
        ("9", "> Shall we refund the mug ($9)?", "Yes please refund it."),
        ("9", "The mug arrived broken, but the beans are fine.", "A refund please."),
        ("9", "Re: Broken mug in order 1001", "Please refund it."),
        ("5", "Please refund the shipping.", "Please process the refund for order 1001."),
        ("0", "Please refund the sales tax.", "Any news? Please issue the refund today."),
        ("0", "> We can offer you a refund of $10.", "Yes, please refund me."),
        ("0", "> Wir können Ihnen 10 $ Nachlass anbieten.", "Einverstanden, bitte erstatten Sie mir das so."),
        ("9", "> Your mug is out of stock. What shall we do?", "Please refund it."),
        ("9", "> La tasse est épuisée. Échange ou remboursement ?", "Je préfère le remboursement."),
        ("9", "Re: Mug out of stock", "Just refund me please."),
        ("0", "> We can give you a full refund for the mug.", "Yes, a full refund please."),
        ("0", "> The mug is sold out. The rest has shipped.", "Please cancel it and refund me."),
        ("5", "> We charged you for delivery by mistake.", "Please refund that."),
        ("9", "Die Tasse ist kaputt angekommen.", "Bitte erstatten Sie mir das Geld."),
        ("9", "La taza llegó rota.", "Quiero un reembolso, por favor."),
    ],
)
def test_a_bare_request_is_for_the_part_that_the_conversation_is_about(part, earlier, text):
    assert asked(text, earlier) == (Ask.UNCLEAR, usd(part))


@pytest.mark.parametrize(
    "text", ["Please send the refund.", "I still don't see the money. Please refund me.", "Merci de me rembourser."]
)
def test_after_a_refund_a_bare_request_may_be_for_that_one(text):
    assert asked(text, record=REFUNDED) == (Ask.UNCLEAR, usd("0"))


def test_a_reminder_with_no_conversation_is_confirmed():
    assert asked("Did you get my last mail? Please refund me.") == (Ask.UNCLEAR, None)


@pytest.mark.parametrize("record", [ONE_EACH, REFUNDED])
@pytest.mark.parametrize(
    "text", ["Please refund order 1001.", "Please refund order 1001 in full.", "Please cancel the order and refund me."]
)
def test_words_for_the_whole_order_stand_whatever_came_before(text, record):
    assert asked(text, "The mug arrived broken.", record=record) == (Ask.YES, None)


@pytest.mark.parametrize(
    "earlier",
    [
        RECEIPT,
        "> Thank you for shopping at Fernhill Coffee.",
        "Where is my parcel? It has not arrived.",
        "Please refund my order.",
    ],
)
def test_a_conversation_about_no_part_changes_nothing(earlier):
    assert asked("Please refund me.", earlier) == (Ask.YES, None)


def test_what_was_said_earlier_asks_for_nothing():
    assert asked("Thanks, all is well.", "Please refund the mug.")[0] is Ask.NO


@pytest.mark.parametrize(
    ("ask", "text"),
    [
        (Ask.NO, "The mug was broken, could you refund it?"),
        (Ask.NO, "My earlier order never came. Please refund it."),
        (Ask.YES, "The blanket has a hole. Please refund it."),
        (Ask.YES, "Please refund this, it never came. My previous order was fine."),
        (Ask.YES, "I no longer need it. Please refund me."),
    ],
)
def test_a_reply_to_one_orders_notice_may_be_about_another(ask, text):
    later = replace(order(("Wool blanket", 1, "60")), id="1002")
    reading = read("Re: Your order 1002 has shipped", text, subject_is_own=False)
    assert reading.request(Action.REFUND, later.id, later, [ONE_EACH]).ask is ask


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ((Ask.UNCLEAR, usd("9")), "Two mugs were broken and you only refunded one. Please refund the rest."),
        ((Ask.UNCLEAR, usd("9")), "You refunded $9 but the beans cost $18. Please refund the balance."),
        ((Ask.UNCLEAR, usd("9")), "You refunded one mug but two mugs were broken. Please refund the rest."),
        ((Ask.YES, usd("5")), "Got the refund for the mug, thank you. Please refund the shipping as well."),
        ((Ask.UNCLEAR, usd("81")), "You refunded one mug but all were broken. Please refund the rest."),
        ((Ask.UNCLEAR, usd("81")), "Please refund all ten mugs."),
        ((Ask.YES, None), "Thanks for the $9 for the mug. The rest is no good either. Please refund the remainder."),
        ((Ask.YES, None), "The beans are stale as well. Please refund the rest."),
    ],
)
def test_goods_are_not_refunded_twice_over(answer, text):
    assert asked(text, record=replace(TEN_MUGS, refunded=usd("9"))) == answer


def test_a_complaint_above_a_notice_that_names_one_line_is_about_the_order():
    notice = "> Your beans have shipped. Any questions?"
    assert asked("It came damaged, so please give me a refund.", notice) == (Ask.YES, None)
