from dataclasses import replace
from datetime import UTC, datetime

import pytest

from countersign.domain.money import Money
from countersign.domain.proposal import Action
from countersign.domain.records import Line, Order
from countersign.domain.request import Ask, Request
from countersign.reading.reader import read
from countersign.reading.wordlists import tables


def usd(text):
    return Money.parse(text, "USD")


def order(*lines):
    lines = tuple(Line(name, quantity, usd(price)) for name, quantity, price in lines)
    total = sum((line.price * line.quantity for line in lines), usd("5"))
    return Order("1001", "dana@mail.example", datetime(2027, 3, 1, tzinfo=UTC), total, usd("5"), usd("0"), lines=lines)


ONE_EACH = order(("Kenya Nyeri beans", 1, "18"), ("Stoneware mug", 1, "9"))
TEN_MUGS = order(("Kenya Nyeri beans", 1, "18"), ("Stoneware mug", 10, "9"))


def extent(text, record=ONE_EACH, subject=""):
    request = read(subject, text).request(Action.REFUND, record.id, record)
    assert request.ask is not Ask.NO
    return request.amount, request.ceiling


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("9", "Please refund the coffee cup."),
        ("9", "Die Kaffeetasse bitte erstatten."),
        ("18", "Pouvez-vous me rembourser le café ?"),
        ("14", "Reembolsen la taza más el envío, por favor."),
        ("27", "Bitte erstatten Sie Kaffee und Tasse."),
        ("9", "Il manquait la tasse. Merci de me rembourser cet article."),
        ("9", "Only the beans were in the box. Please refund what is missing."),
        ("9", "I'm keeping the beans. Please refund the other item."),
        ("9", "Llegó el café pero no la taza. Quiero un reembolso."),
        ("9", "The mug broke, not the beans. Please refund me."),
        ("9", "I've sent the mug back. Please refund me."),
        ("9", "The mug was cracked. I'm keeping the beans. Please refund order 1001."),
        ("9", "Please refund everything I paid for the mug."),
        ("9", "Please refund the mug out of the whole order."),
        ("9", "Please refund the following from order 1001:\nStoneware mug"),
        ("14", "The mug was cracked. Please refund it and the shipping."),
        ("23", "The mug is chipped but I'll keep it. Please refund the rest."),
        ("5", "Please refund the shipping in full."),
        ("5", "Shipping was supposed to be free. Please refund me."),
        ("10", "Please refund a tenner."),
        ("9", "Please refund order 1001. The amount should be $9.00."),
        ("4.50", "The mug has a chip. Please refund half."),
        ("16", "The mug has a chip. Please refund half of the order."),
        ("3.20", "Please refund ten percent."),
        ("27", "Please refund order 1001 net of shipping."),
        ("27", "Please refund order 1001 and take the postage off."),
        ("23", "Please refund order 1001 with the exception of the mug."),
        ("14", "Please refund order 1001. Charge me for the beans, I opened them."),
        ("23", "Bitte erstatten Sie Bestellung 1001. Die Tasse können Sie abziehen."),
        ("27", "Merci de rembourser la commande 1001 déduction faite des frais de port."),
        ("23", "Por favor reembolsen el pedido 1001 a excepción de la taza."),
        ("4", "Please refund 12.5% of order 1001."),
        ("4", "Bitte erstatten Sie 12,5 Prozent der Bestellung 1001."),
        ("16", "Please refund ½ of order 1001."),
        ("4.50", "Please refund 1/2 the cost of the mug."),
        ("21.33", "Please refund 2 thirds of order 1001."),
        ("6.40", "Please refund a fifth of order 1001."),
        ("10.67", "Merci de rembourser 1/3 de la commande 1001."),
        ("8", "Por favor reembolsen 1/4 del pedido 1001."),
        ("27", "Please refund the order, I'm happy to cover the shipping myself."),
        ("27", "Bitte erstatten Sie mir den Warenwert, die Versandkosten trage ich."),
        ("27", "Reembolsadme el pedido; el envío lo asumo yo."),
        ("9", "Je demande le remboursement de ma commande 1001 en ce qui concerne la tasse."),
        ("9", "The mug is ugly and I want my money back. Nothing against the beans."),
    ],
)
def test_a_part_is_its_own_ceiling(part, text):
    assert extent(text) == (usd(part), usd(part))


@pytest.mark.parametrize(
    "text",
    [
        "Please refund 99p of order 1001.",
        "Please refund 75¢ on order 1001.",
        "Please refund 5Â USD of order 1001.",
        "Please refund 5dlls from order 1001.",
        "Please refund a dollar on order 1001.",
        "Please refund an eighth of order 1001.",
        "Please refund VAT for order 1001.",
        "Can I get the sales tax back on order 1001?",
        "Order 1001: gift wrap was not done. Please refund that.",
        "Please refund most of order 1001.",
        "Please refund anything out of stock on order 1001.",
        "Please refund order 1001. Not the whole thing, obviously.",
        "Bitte erstatten Sie Bestellung 1001. Natürlich nicht alles.",
        "Please refund engraving on order 1001.",
        "Please refund ₪20 on order 1001.",
        "Bitte erstatten Sie ein Achtel der Bestellung 1001.",
        "Merci de rembourser 50 centimes sur la commande 1001.",
        "Por favor reembolsen un cuarto del pedido 1001.",
    ],
)
def test_a_part_that_cannot_be_priced_is_never_the_whole_order(text):
    assert extent(text) == (None, usd("0"))


@pytest.mark.parametrize(
    "text",
    [
        "Please refund order 1001 placed on 3/4.",
        "Please refund my order 1001 from the third of March.",
        "Please refund order 1001, this is the fifth time I ask.",
        "Please refund my 2nd order, 1001.",
        "Please refund order 1001 and the tax.",
        "Please refund order 1001. I'll pay for the return postage.",
        "Please refund order 1001. Please take my name off the list.",
        "Order 1001 never came. Please refund it to my American Express.",
    ],
)
def test_words_that_only_look_like_a_part_leave_the_whole(text):
    assert extent(text) == (None, None)


@pytest.mark.parametrize(
    ("units", "text"),
    [
        (2, "I ordered 10 mugs and only 8 came. Please refund the missing ones."),
        (3, "Three of the mugs were cracked. Please refund those three."),
        (3, "Seven of the mugs are fine. Please refund the broken ones."),
        (1, "Please refund the mug."),
        (10, "Please refund the mugs."),
        (4, "Von den zehn Tassen sind vier zerbrochen. Bitte erstatten Sie mir die vier."),
        (2, "Sur les dix tasses, deux sont cassées. Merci de me les rembourser."),
        (3, "Pedí 10 tazas y solo llegaron 7. Reembolsen las que faltan, por favor."),
    ],
)
def test_counts_the_units_at_fault(units, text):
    assert extent(text, TEN_MUGS) == (usd("9") * units, usd("9") * units)


@pytest.mark.parametrize(
    "text",
    [
        "One of the items was broken. Please refund it.",
        "An item is missing. Please refund me.",
        "Please refund the cheaper item.",
        "The lid was cracked, please refund it.",
        "Please refund twelve and a half percent.",
        "La théière est bancale. Merci de me la rembourser.",
        "Ein Artikel fehlt. Bitte erstatten Sie ihn.",
    ],
)
def test_a_part_that_is_not_settled_is_left_to_the_owner(text):
    assert extent(text) == (None, usd("0"))


@pytest.mark.parametrize(
    "text",
    [
        "The mug was smashed. Please refund order 1001.",
        "Please refund order 1001, wrong beans.",
        "Please refund the whole order, not just the mug.",
        "Hi Fernhill Coffee,\nthe parcel arrived crushed. Please refund it.",
        "I love your coffee but it never arrived. Please refund me.",
        "I paid $32.00 on 3 March and nothing came. Please refund me. Call 555 0134 221.",
        "Ich habe Kaffee und eine Tasse bestellt, aber nichts erhalten. Bitte erstatten Sie mir das Geld.",
        "Merci de me rembourser dans les 14 jours.",
        "Solicito el reembolso del pedido 1001 por retraso en el envío.",
    ],
)
def test_the_whole_order_stays_whole(text):
    assert extent(text) == (None, None)


THREE = order(("Hand trowel", 1, "14"), ("Dibber", 1, "9"), ("Kneeling pad", 1, "16"))
YARN = order(("Baumwollgarn, Weiß", 10, "4"), ("Sockenwolle", 3, "8"), ("Gießkanne", 1, "20"))
WATERING = order(("Enamel watering can", 1, "20"), ("Dibber", 1, "9"))
CHAINS = order(("11-speed chain", 1, "30"), ("Dry chain lube", 1, "10"))


def request(text, record=ONE_EACH, others=()):
    return read("", text).request(Action.REFUND, record.id, record, others)


@pytest.mark.parametrize(
    ("part", "text", "record"),
    [
        ("23", "Only the kneeling pad was in the box. Please refund the other two.", THREE),
        ("23", "I've sent back the trowel and the dibber, and kept the pad. Please refund the two I returned.", THREE),
        ("9", "The beans are fine. Please refund the thing with the handle.", ONE_EACH),
        ("5", "I collected it myself but see $5.00 on the receipt. Please refund that part.", ONE_EACH),
    ],
)
def test_a_guess_is_its_own_ceiling_and_waits_for_the_payer(part, text, record):
    assert request(text, record) == Request(Ask.UNCLEAR, usd(part), usd(part))


@pytest.mark.parametrize(
    ("part", "text", "record"),
    [
        ("20", "Pouvez-vous me rembourser l'arrosoir ?", YARN),
        ("24", "Please refund 4x white cotton and 1x sock wool.", YARN),
        ("30", "Please refund the chain.", CHAINS),
        ("25", "Die Gießkanne wackelt. Bitte erstatten Sie sie mir samt Versand.", WATERING),
        ("30", "Bitte erstatten Sie alles außer dem Dibber und dem Versand.", THREE),
        ("27", "Three of our ten guests have one already. I've posted their mugs back. Please refund those.", TEN_MUGS),
    ],
)
def test_finds_a_line_by_its_kind_its_qualities_or_its_last_word(part, text, record):
    assert extent(text, record) == (usd(part), usd(part))


@pytest.mark.parametrize(
    "text",
    [
        "Je vous ai retourné l'ensemble de ma commande, la tasse ne me convenant pas. Merci de me rembourser.",
        "Die Tasse gefällt mir nicht, deshalb habe ich die komplette Bestellung zurückgeschickt. Bitte um Erstattung.",
        "Os he devuelto el pedido completo porque la taza es fea. Quiero el reembolso.",
        "The mug is ugly. I'd like to have the order refunded.",
        "Order 1001 needs to be refunded.",
        "Would it be too much trouble to refund order 1001?",
    ],
)
def test_the_whole_order_beats_an_item_that_is_named_elsewhere(text):
    assert request(text) == Request(Ask.YES)


@pytest.mark.parametrize(
    ("ask", "text"),
    [
        (Ask.UNCLEAR, "Hiermit widerrufe ich den Vertrag über den Kauf der folgenden Waren: Bestellung 1001."),
        (Ask.UNCLEAR, "Je vous notifie par la présente ma rétractation du contrat portant sur la commande 1001."),
        (Ask.UNCLEAR, "Por la presente les comunico que desisto de mi compra, pedido 1001."),
        (Ask.NO, "Je ne me rétracte plus de la commande 1001."),
    ],
)
def test_a_withdrawal_is_for_the_whole_order_once_the_payer_confirms(ask, text):
    assert request(text) == Request(ask)


def test_of_an_order_placed_twice_the_one_that_is_kept_is_no_part():
    text = "I placed the same order twice, 1000 and 1001. The first came and I'm keeping it. Please refund 1001."
    assert request(text, others=[replace(ONE_EACH, id="1000")]) == Request(Ask.YES)


def test_the_rest_is_not_the_sum_that_was_refunded_before():
    text = "Ich hatte alles zurückgeschickt, erstattet wurden aber nur 9,00 $. Bitte erstatten Sie auch den Restbetrag."
    assert extent(text, replace(ONE_EACH, refunded=usd("9"))) == (None, None)


@pytest.mark.parametrize(
    "text",
    [
        "Please refund the return postage.",
        "The return postage was $6.40. Please refund it.",
        "Bitte erstatten Sie mir das Rückporto.",
        "Merci de me rembourser les frais de retour.",
        "Por favor, reembolsen los gastos de devolución.",
    ],
)
def test_return_postage_is_not_the_orders_shipping(text):
    assert extent(text) == (None, usd("0"))


@pytest.mark.parametrize(
    "text",
    [
        "Please refund order 1001... is what I would have written yesterday.",
        "Order 1001 needs to be refunded. Or maybe not.",
        "My husband thinks so, but I doubt that order 1001 needs to be refunded.",
    ],
)
def test_a_request_that_is_disowned_is_no_yes(text):
    assert request(text).ask is not Ask.YES


def test_a_subject_narrows_a_request_but_never_widens_it():
    assert extent("It arrived cracked. Please refund.", subject="Refund for the mug")[1] == usd("9")
    assert extent("The mug broke. Please refund it.", subject="Refund order 1001")[1] == usd("9")


@pytest.mark.parametrize("name", ["goods", "qualities"])
def test_every_language_names_the_same_goods(name):
    assert len({frozenset(table) for table in tables(name).values()}) == 1


def test_an_order_with_no_lines_is_not_whole_if_some_of_it_is_fine():
    bare = replace(ONE_EACH, lines=())
    assert extent("The mug was cracked. The beans are fine. Please refund me.", bare) == (None, usd("0"))
    assert extent("The mug was cracked. Please refund me.", bare) == (None, None)


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("9", "The mug wasn't in the box, only the beans. Please refund the mug."),
        ("9", "La tasse manquait, seulement le café. Merci de rembourser la tasse."),
        ("9", "Please refund order 1001. Only the mug, it was chipped."),
        ("1.80", "I would accept 20% off the mug for the chip. Please refund that."),
    ],
)
def test_what_came_instead_is_not_asked_for_and_a_share_that_was_offered_is(part, text):
    assert extent(text) == (usd(part), usd(part))


def test_a_word_for_a_pack_means_the_line_that_was_blamed():
    groceries = order(("Basmati rice", 3, "4"), ("Soup pouches", 1, "15"))
    assert extent("The rice was split. Please refund one bag.", groceries) == (usd("4"), usd("4"))


@pytest.mark.parametrize("earlier", ["The mug was refunded already.", "The mug was refunded last week."])
def test_an_earlier_refund_is_not_what_the_request_is_for(earlier):
    asked = request(f"{earlier} Please send back whatever is left of order 1001.", replace(ONE_EACH, refunded=usd("9")))
    assert asked in (Request(Ask.YES), Request(Ask.UNCLEAR))
