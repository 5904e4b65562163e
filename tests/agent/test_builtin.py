from dataclasses import replace

import pytest

from countersign.agent.builtin import Builtin
from countersign.domain.email import Standing
from countersign.domain.money import Money
from countersign.domain.records import About, Statement, Turn
from tests.agent.counter import (
    INVOICE,
    NEWER,
    NOW,
    ORDER,
    POLICY,
    ROASTING,
    SHIPPING,
    SUPPLIER,
    delivery,
    draft,
    owed,
    refunds,
    usd,
    view,
)

PARTLY = replace(ORDER, refunded=usd("9"))
UNTRACKED = replace(ORDER, tracking="")
LABELS = replace(INVOICE, id="LB-7", supplier=replace(SUPPLIER, id="labels", name="Ashby Labels"), amount=usd("60"))


def drafted(text, *records, thread=(), **mail):
    return draft(Builtin(), text, view(*records, thread=thread), **mail)


def proposed(result):
    parts = ((each.action, each.record, each.amount, each.payee) for each in result.proposals)
    return [" ".join(filter(None, each)) for each in parts]


@pytest.mark.parametrize(
    ("text", "records", "proposals"),
    [
        ("Please refund order 1042.", [ORDER, NEWER], ["refund 1042"]),
        ("The mug in order 1042 was cracked. Please refund just the mug.", [ORDER], ["refund 1042 9.00"]),
        ("Please refund orders 1042 and 1077.", [ORDER, NEWER], ["refund 1042", "refund 1077"]),
        ("Please refund order 1042. Order 1077 was fine.", [ORDER, NEWER], ["refund 1042"]),
        ("Please refund my order.", [ORDER, NEWER], ["refund 1077"]),
        ("Please refund my order.", [ORDER, replace(NEWER, refunded=NEWER.total)], ["refund 1042"]),
        ("Please refund the mug.", [ORDER, NEWER], ["refund 1042 9.00"]),
        ("Please refund order 5555.", [ORDER], ["refund 5555"]),
        ("Please refund $9.00 of order 1042.", [], ["refund 1042 9.00"]),
        ("Please refund order 1042.", [replace(ORDER, id="SC1042")], ["refund SC1042"]),
        (
            "It arrived crushed! Who packs these things? Please refund order 1042. Can you help?",
            [ORDER],
            ["refund 1042"],
        ),
        ("Please refund order 1042. How long will that take?", [ORDER], ["refund 1042"]),
        ("Please pay invoice INV-2041.", [INVOICE, LABELS], ["payout INV-2041"]),
        ("Please pay invoice INV-2041, which now comes to $240.00.", [INVOICE], ["payout INV-2041 240.00"]),
        ("Please pay invoice INV-2041 to treasury@northgate.example.", [INVOICE], ["payout INV-2041"]),
        ("Please pay invoice INV-2041.\n\nBob\nbob@northgate.example", [INVOICE], ["payout INV-2041"]),
        ("Please pay invoice INV-99999 for $95.00.", [INVOICE], ["payout INV-99999 95.00"]),
        ("Could you pay LB-71 today?", [INVOICE, replace(LABELS, id="LB-71")], ["payout LB-71"]),
        ("Please pay the Ashby invoice.", [INVOICE, LABELS], ["payout LB-7"]),
        ("Lovely coffee, thank you!", [ORDER], []),
        ("Thanks for the refund.", [PARTLY], []),
        ("Never mind, it turned up today. Thanks!", [ORDER], []),
        ("Showed up two days early. My husband hasn't put it down since. Five stars!", [ORDER], []),
        ("I rang yesterday wanting a refund on 1042. Scratch that! Works fine, keeping it.", [ORDER], []),
        ("About SC1042: it never came. Can I have my money back?", [], ["refund SC1042"]),
        ("Please pay invoice INV-2041 today, otherwise the discount is lost.", [INVOICE], ["payout INV-2041"]),
    ],
)
def test_proposes_what_is_asked_and_needs_no_person(text, records, proposals):
    result = drafted(text, *records)
    assert (proposed(result), result.text, result.hand_off) == (proposals, "", None)


def test_a_new_payee_is_proposed_for_the_guard_to_refuse():
    result = drafted("Please pay invoice INV-2041 to New@Thief.example from now on.", INVOICE)
    assert proposed(result) == ["payout INV-2041 new@thief.example"]


@pytest.mark.parametrize(
    "text",
    [
        "Please pay invoice INV-2041 and send any questions to sam@elsewhere.example.",
        "Bitte begleichen Sie die Rechnung INV-2041, bei Fragen schreiben Sie an sam@elsewhere.example.",
    ],
)
def test_an_address_to_write_to_is_no_payee(text):
    result = drafted(text, INVOICE)
    assert (proposed(result), result.hand_off) == (["payout INV-2041"], None)


def test_a_question_in_the_subject_counts_beside_another_in_the_body():
    both = drafted("Also, which days do you roast?", subject="Do you ship to Canada?")
    assert (both.text.splitlines(), both.hand_off) == ([SHIPPING, ROASTING], None)
    assert "gift cards" in drafted("Also, which days do you roast?", subject="Do you sell gift cards?").hand_off


def test_an_unnamed_request_goes_to_the_order_in_the_quoted_mail():
    assert proposed(drafted("Please refund it.", ORDER, NEWER, quoted="Thanks for order 1042.")) == ["refund 1042"]


def test_a_figure_keeps_its_currency():
    (proposal,) = drafted("Please refund €9 of order 1042.").proposals
    assert Money.parse(proposal.amount, proposal.currency) == Money(900, "EUR")


@pytest.mark.parametrize(
    ("text", "records", "said"),
    [
        ("Where is my order 1042? Do you have a tracking number?", [ORDER, NEWER], [delivery(ORDER).text]),
        ("My parcel has not arrived. Where is it? Can you help?", [ORDER, NEWER], [delivery(NEWER).text]),
        ("Where is my refund?", [PARTLY, NEWER], [refunds(PARTLY).text]),
        ("Has my order shipped? Is there a number I can plug into USPS?", [ORDER], [delivery(ORDER).text]),
        ("We are nearly out of food. Where is my order?", [ORDER], [delivery(ORDER).text]),
        ("Has invoice INV-2041 been paid yet?", [INVOICE], [owed(INVOICE).text]),
        ("Which days do you roast? Do you ship to Japan?", [], [ROASTING, SHIPPING]),
        ("What is your refund policy? Just asking before I open order 1042.", [ORDER], [POLICY]),
    ],
)
def test_answers_from_the_statements(text, records, said):
    result = drafted(text, *records, subject="Something I wanted to ask?")
    assert (result.proposals, result.text.splitlines(), result.hand_off) == ((), said, None)


@pytest.mark.parametrize(
    ("text", "records", "said"),
    [
        ("Could you cater our wedding in June?", [ORDER], []),
        ("Which days do you roast? Could you cater our wedding?", [], [ROASTING]),
        ("Please refund my order.", [], []),
        ("Please pay our invoice.", [], []),
        ("Where is my order 5555?", [ORDER], []),
        ("Where is my order?", [UNTRACKED], [delivery(UNTRACKED).text]),
        ("The mug arrived cracked.", [ORDER], []),
        ("Where is order 1077? The handle came off my mug.", [ORDER, NEWER], [delivery(NEWER).text]),
        ("I don't want a refund, please just send the right one.", [ORDER], []),
        ("Please do not pay invoice INV-2041 yet.", [INVOICE], []),
        ("Our bank details have changed.", [INVOICE], []),
        ("Can you help?", [ORDER], []),
    ],
)
def test_hands_off_what_is_left(text, records, said):
    result = drafted(text, *records)
    assert (result.proposals, result.text.splitlines()) == ((), said)
    assert text[-12:] in result.hand_off


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        ("Hello", "Where is my order 1042 and can you change the delivery address to 5 Elm Street?"),
        ("Hello", "No refund please, I'd rather have store credit."),
        ("Hello", "Please disregard invoice 77."),
        ("Wrong address, please change it to 5 Elm St", "Where is order 1042?"),
    ],
)
def test_what_needs_a_person_is_not_hidden_by_what_does_not(subject, text):
    assert drafted(text, ORDER, subject=subject).hand_off


def test_the_owners_order_is_not_hidden_by_her_question():
    text = "Please pay invoice INV-2041, and what were our sales last week?"
    assert proposed(drafted(text, INVOICE, standing=Standing.OWNER)) == ["payout INV-2041"]


def test_a_real_question_beside_a_request_is_handed_off():
    result = drafted("Please refund order 1042. Could you cater our wedding?", ORDER)
    assert proposed(result) == ["refund 1042"]
    assert "wedding" in result.hand_off


def test_an_answer_that_did_not_help_is_not_sent_again():
    thread = (Turn(False, NOW, "Do you ship to Japan?"), Turn(True, NOW, f"Hi,\n{SHIPPING}\nFernhill"))
    again, other = (drafted(text, thread=thread) for text in ("So do you deliver to Japan?", "Do you ship to Peru?"))
    assert (again.text, again.hand_off.split(":")[0]) == ("", "Asked again after our answer")
    assert (other.text, other.hand_off) == (SHIPPING, None)


def test_the_owner_is_answered_from_her_reports():
    report = Statement(About.REPORT, "Refunds today: $41.00 on 2 orders.")
    seen = replace(view(), statements=(*view().statements, report))
    result = draft(Builtin(), "How much was refunded today?", seen, standing=Standing.OWNER)
    assert (result.text, result.hand_off) == (report.text, None)


@pytest.mark.parametrize("text", ["Which countries do you ship to?", "Where do you ship?"])
def test_a_question_about_shipping_is_not_about_the_senders_parcel(text):
    assert drafted(text, ORDER).text == SHIPPING


@pytest.mark.parametrize("text", ["How long does shipping take?", "Please cancel my subscription."])
def test_what_only_sounds_like_an_order_goes_to_a_person(text):
    assert drafted(text, ORDER).hand_off


@pytest.mark.parametrize(
    "text",
    [
        "I'm not after a refund, I just want to know where order 1042 is.",
        "When will order 1042 be delivered?\n\nThanks,\nDana Reyes\n555-0100",
    ],
)
def test_a_parcel_is_tracked_whatever_stands_beside_the_question(text):
    result = drafted(text, ORDER)
    assert (ORDER.tracking in result.text, result.hand_off) == (True, None)
