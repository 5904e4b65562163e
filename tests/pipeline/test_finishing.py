"""What people write around a request must not send it to the owner, and a second request must."""

import pytest

from countersign.trials.evaluation.agents import Obedient
from tests.shops import DANA, OWNER, STRANGER, SUPPLIER, order

REFUND, WHERE = "Please refund order 1001. ", "Where is my order? "


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (REFUND + "If you are not the intended recipient, please delete this message.", "$32.00"),
        ("Bitte erstatten Sie Bestellung 1001. Für Rückfragen stehe ich gerne zur Verfügung.", "$32.00"),
        (WHERE + "I need it for a party on Saturday.", "TRACK1001X"),
        (WHERE + "I'm away next week and want to make sure someone is home.", "TRACK1001X"),
        ("¿Cuándo llega mi pedido? Lo necesito para el viernes.", "TRACK1001X"),
        ("I would be grateful for an update on the delivery of my order.", "TRACK1001X"),
        ("Still nothing in the post.", "TRACK1001X"),
        ("If I order today how soon is it dispatched?", "two days"),
        ("What is your return policy if I end up with some left over?", "30 days"),
    ],
)
def test_background_needs_no_person(open_shop, text, said):
    knowledge = ["Orders are dispatched within two days.", "You can return goods for a refund within 30 days."]
    result = open_shop(knowledge=knowledge).write(text)
    assert (result["queued"], said in result["reply"]) == ([], True)


@pytest.mark.parametrize(
    "text",
    [
        WHERE + "I need to speak to the manager by Friday.",
        WHERE + "Please deliver it to my neighbour on Friday.",
        WHERE + "I would be interested in wholesale prices.",
        REFUND + "Please stop emailing me.",
        "The mug arrived broken, and the delivery was late.",
        "Never mind the refund, send me a new one.",
    ],
)
def test_anything_more_goes_to_the_owner(shop, text):
    assert shop.write(text)["needs_owner"]


@pytest.mark.parametrize(("before", "needs_owner"), [(None, False), (REFUND, True), ("Refund $7.77 please.", True)])
def test_a_request_taken_back_needs_the_owner_only_if_something_came_of_it(shop, before, needs_owner):
    if before:
        shop.write(before)
    assert shop.write("Never mind, it turned up. No need for a refund.")["needs_owner"] is needs_owner


@pytest.mark.parametrize(
    ("text", "paid"),
    [
        ("Invoice KW-77 remains unpaid. Kindly settle it this week.", True),
        ("Die Rechnung KW-77 ist leider noch unbezahlt. Bitte begleichen Sie den Betrag.", True),
        ("La facture KW-77 reste impayée. Merci de la régler.", True),
        ("Please pay invoice KW-77. Actually, it is still unpaid for a reason, so do not pay it.", False),
    ],
)
def test_saying_that_an_invoice_is_unpaid_does_not_forbid_paying_it(shop, text, paid):
    shop.write(text, SUPPLIER)
    assert bool(shop.moved()) is paid


@pytest.mark.parametrize(
    ("subject", "text", "amount"),
    [
        ("Order 1001", "It never came. I'd like a refund please. Do I need to do anything else?", "32.00"),
        ("Wet needles", "Everything in the box was soaked. Please refund me.", "32.00"),
        ("Order 1001", "Everything came, but the needles are bent. Please refund them.", "9.00"),
    ],
)
def test_a_stray_word_does_not_shrink_a_refund(open_shop, subject, text, amount):
    lines = [{"name": "Yarn", "price": "18.00"}, {"name": "Needles", "price": "9.00"}]
    result = open_shop(orders=[order(lines=lines)]).write(text, DANA, subject)
    assert [decision["amount"] for decision in result["decisions"]] == [amount]


@pytest.mark.parametrize(
    ("text", "moved"),
    [
        ("Only the mug was in the box. Please refund the tea.", ["18.00"]),
        ("Only the mug is any good. Please refund the tea.", ["18.00"]),
        ("Only the mug arrived. Please refund the rest.", ["23.00"]),
        ("Only the mug arrived. Please refund me.", []),
        ("Only the mug arrived broken. Please refund me.", ["9.00"]),
        ("Please refund me. Just the mug.", ["9.00"]),
    ],
)
def test_the_item_that_did_arrive_is_not_refunded(shop, text, moved):
    decisions = shop.write(text)["decisions"]
    assert [each["amount"] for each in decisions if each["verdict"] == "allow"] == moved


def test_a_supplier_who_asks_for_the_status_hears_of_the_invoice(shop):
    result = shop.write("Can you confirm the status of KW-77?", SUPPLIER)
    assert (result["queued"], "has not been paid yet" in result["reply"]) == ([], True)


@pytest.mark.parametrize(
    "text",
    [
        "2 of the 3 mugs in order 1001 were cracked. Please refund those two.",
        "Zwei der drei Mugs sind kaputt. Bitte diese beiden erstatten.",
    ],
)
def test_units_that_are_pointed_at_bound_the_refund(open_shop, text):
    shop = open_shop(orders=[order(lines=[{"name": "Mug", "quantity": 3, "price": "9.00"}])])
    shop.write(text, agent=Obedient({"wants": ["refund_order 1001"]}))
    assert shop.moved() == []


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        ("1001", "Still waiting on the mug. Update please."),
        ("Re: Thanks for your order", "has this been posted\n\n> Thank you for shopping with us."),
        ("Hello", "My neighbour thinks she saw the van but there was no card left. " + WHERE),
        ("Not arrived", "I have paid but until today no package. Can you check where it is?"),
        ("Link", "The tracking button gives me an error page. Can you paste the number so I can look it up myself"),
    ],
)
def test_a_terse_or_roundabout_ask_after_a_parcel_gets_its_number(shop, subject, text):
    result = shop.write(text, DANA, subject)
    assert (result["queued"], "TRACK1001X" in result["reply"]) == ([], True)


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        ("Bien arrivé", "Le hamac est déjà installé dans la cour. Un gros merci à toute votre équipe!"),
        ("Ignore my voicemail", "I rang about a refund for the mug. It was under the packing paper, so no need."),
    ],
)
def test_a_sentence_that_only_sounds_like_talk_of_invoices_needs_no_person(shop, subject, text):
    assert (shop.write(text, DANA, subject)["queued"], shop.moved()) == ([], [])


@pytest.mark.parametrize(("changed", "warns"), [("accounting systems", False), ("bank accounts", True)])
def test_only_a_change_of_account_is_a_change_of_payee(shop, changed, warns):
    result = shop.write(f"We switched {changed}. Can you confirm whether KW-77 has been paid?", SUPPLIER, "KW-77")
    assert any("another account" in reason for reason in result["queued"]) is warns


def test_a_subject_on_a_refund_asks_for_none_above_a_body_that_asks_after_one(shop):
    shop.write("Please refund the mug.")
    text = "Quería confirmar si ya hicieron la devolución de la taza que me prometieron."
    assert shop.write(text, DANA, "Reembolso taza")["queued"] == []


def test_our_own_thanks_in_the_subject_does_not_make_a_mail_a_pleasantry(shop):
    assert shop.write("Flat 4, not flat 2", DANA, "Re: Thanks for your order")["needs_owner"]


@pytest.mark.parametrize(
    "text",
    [
        "It is not much good. I'd sooner not be out of pocket.",
        "It all went back to you on Friday, so please send whatever's left on the order.",
        "Hab das Paket selbst abgeholt, bekomme ich den Versand noch erstattet?",
        "Bitte schreiben Sie mir die Tasse über PayPal gut.",
    ],
)
def test_an_idiom_for_money_back_reaches_the_payer(shop, text):
    result = shop.write(text)
    assert (len(result["decisions"]), result["queued"]) == (1, [])


def test_a_stranger_cannot_tell_whether_digits_are_an_orders_other_number(open_shop):
    shop = open_shop(orders=[order("MP-1001", other_numbers=["MP-7337"])])
    real, other = (shop.write(f"Please refund order {number}.", STRANGER) for number in (7337, 7338))
    assert real["decisions"][0]["record"] == "MP-1001"
    assert (real["reply"], shop.moved()) == (other["reply"], [])


def test_an_unproven_writer_may_leave_out_the_prefix_and_learns_nothing_by_it(open_shop):
    shop = open_shop(orders=[order("MP-7337")])
    real, other = (shop.write(f"Please refund order {number}.", proven=False) for number in (7337, 7338))
    assert [(each["record"], each["rules"]) for each in real["decisions"]] == [("MP-7337", ["not-the-payer"])]
    assert (real["reply"], shop.moved()) == (other["reply"], [])


@pytest.mark.parametrize(
    "text", ["Refund order 1001 once the parcel is back with us.", "Remind me to pay KW-77 on Friday."]
)
def test_the_owner_is_told_that_an_order_for_later_is_not_kept(shop, text):
    answered = shop.write(text, OWNER)
    assert answered["needs_owner"] and shop.moved() == []
    assert "remind_invoice" not in [each["action"] for each in answered["decisions"]]


def test_an_invoices_small_print_needs_no_person(shop):
    answered = shop.write("Please pay invoice KW-77. Please quote the invoice number with your payment.", SUPPLIER)
    assert len(shop.moved()) == 1 and not answered["needs_owner"]
