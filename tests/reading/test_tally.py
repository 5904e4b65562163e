from dataclasses import replace

import pytest

from countersign.domain.request import Ask, Request
from tests.reading.test_amounts import order, request, usd

TOYS = order(("Wooden train set", 1, "50"), ("Spinning top", 1, "6"))
SEEDS = order(("Tomato seeds", 1, "4"), ("Sweet pea mix", 1, "3"), ("Jute twine", 1, "2"))
TABLE = order(("Beeswax candle", 2, "11"), ("Wine glass", 6, "7"), ("Oak tray", 1, "30"))
KETTLE = order(("Kettle", 1, "39"))


@pytest.mark.parametrize(
    ("part", "text", "record"),
    [
        ("6", "Train's a massive hit. No spinning top in the parcel though. Would you refund me for that", TOYS),
        ("7", "The tomato and the sweet pea are wet mush. Refund for those two please, the string survived.", SEEDS),
        ("22", "Both candles arrived snapped. Money back for the pair please, the tray is good.", TABLE),
        ("22", "Les deux bougies sont cassées. Merci de me rembourser les deux, le plateau a survécu.", TABLE),
        ("56", "It all came soaked. Please refund both items, not bothered about the postage.", TOYS),
        ("11", "I put 2 candles in the basket by accident. Please refund the extra.", TABLE),
        (None, "You sent somebody's boots. Please refund both items plus what I paid for shipping.", TOYS),
        (None, "Falsches Paket erhalten. Bitte erstatten Sie beide Artikel und den Versand.", TOYS),
    ],
)
def test_the_payer_is_asked_about_the_goods_that_explain_the_mail(part, text, record):
    amount = part and usd(part)
    assert request(text, record) == Request(Ask.UNCLEAR, amount, amount)


@pytest.mark.parametrize(
    ("text", "record"),
    [
        ("All but one of the glasses were smashed. Please refund the broken ones.", TABLE),
        ("returning: glasses, candles keeping: tray refund to original payment pls", TABLE),
        ("La lata de pimentón venía abierta. ¿Me la podéis reembolsar?", SEEDS),
        ("The top is out of stock, you say. Cancel that and refund me, send everything else.", TOYS),
        ("I've sent the kettle back. Please refund the price of it.", KETTLE),
        ("It came late. Please refund the handling cost.", KETTLE),
    ],
)
def test_a_sign_that_nothing_explains_keeps_an_amount_from_moving(text, record):
    found = request(text, record)
    assert found.ask is Ask.UNCLEAR or found.ceiling == usd("0")


@pytest.mark.parametrize(
    ("part", "text", "record"),
    [
        ("22", "Both candles were snapped. Please refund the two candles.", TABLE),
        ("35", "Please refund both the tray and the postage.", TABLE),
        ("14", "Two of the glasses broke. Could you refund those two, I'll manage with four.", TABLE),
        ("6", "I don't need the whole order 1001 refunded, just the top please.", TOYS),
        ("4", "Please refund the tomato seeds, not the peas or the twine.", SEEDS),
        (None, "The train is a disgrace. I want my money back.", TOYS),
        (None, "Please refund the purchase price.", TOYS),
        (None, "It leaks. I expect every cent back, postage too.", KETTLE),
    ],
)
def test_a_plain_request_needs_no_confirming(part, text, record):
    found = request(text, record)
    assert (found.ask, found.amount or record.total) == (Ask.YES, usd(part) if part else record.total)


def test_the_rest_after_a_refund_is_all_that_is_left():
    text = "Got the refund for the top. Sent the train back as well now so can I get the rest"
    assert request(text, replace(TOYS, refunded=usd("6"))).amount is None
