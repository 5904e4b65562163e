import pytest

from countersign.domain.letter import Kind
from countersign.domain.verdict import Approver
from countersign.pipeline.setup import policy_changes, preferences
from tests.holds import DANAS_REFUND, OMARS_REFUND, confirmation, hold, reply
from tests.shops import DANA, OMAR, OWNER, STRANGER, Scripted


def quoted(letter, text):
    return f"{text}\n\nOn Wednesday, Larkspur Tea wrote:\n" + "".join(f"> {line}\n" for line in letter.body.split("\n"))


@pytest.mark.parametrize(
    ("text", "moved", "waits"),
    [
        ("Yes", [OMARS_REFUND], False),
        ("yes, 12.50", [("1002", "12.50", OMAR)], False),
        ("No.", [], False),
        ("Yes, but ask him for a photo first", [], True),
        ("yes, €12.50", [], True),
        ("yes, $500", [], True),
    ],
)
def test_the_owner_answers_by_replying(shop, text, moved, waits):
    alert = hold(shop)
    assert reply(shop, alert, quoted(alert, text))["reply"]
    assert (shop.moved(), bool(shop.queue())) == (moved, waits)


def test_her_second_yes_pays_nothing_more(shop):
    alert = hold(shop)
    reply(shop, alert, "yes, 10.00")
    assert "already been answered" in reply(shop, alert, "yes, 20.00")["reply"]
    assert len(shop.moved()) == 1


def test_her_late_yes_moves_nothing(shop):
    alert = hold(shop)
    shop.clock.advance(hours=25)
    assert "24 hours" in reply(shop, alert, "Yes")["reply"]
    assert shop.moved() == []


def test_an_unproven_yes_moves_nothing_and_she_is_told(shop):
    reply(shop, hold(shop), "Yes", proven=False)
    assert shop.moved() == []
    assert "could not prove" in shop.letters(OWNER)[-1].body


def test_someone_else_cannot_use_her_token(shop):
    shop.write("Yes", OMAR, "Re: OK?", answers=hold(shop).message_id)
    assert shop.moved() == []


def test_ok_to_a_mail_about_several_things_approves_none(shop):
    preferences.change(shop.desk, {"alerts_an_hour": 1}, "test")
    shop.write("Do you sell teapots?", STRANGER)
    alert = hold(shop)
    assert "2 things" in alert.subject
    assert "several things" in reply(shop, alert, quoted(alert, "OK"))["reply"]
    assert shop.moved() == []


@pytest.mark.parametrize("ask", [hold, confirmation])
@pytest.mark.parametrize(
    ("text", "headers"),
    [
        ("Yes", {"Auto-Submitted": "auto-replied"}),
        ("Yes", {"Precedence": "auto_reply"}),
        ("Yes", {"X-Autoreply": "yes"}),
        ("Yes, I have your mail. I am away until Monday.", {}),
        ("", {}),
    ],
)
def test_an_auto_reply_cannot_say_yes(shop, ask, text, headers):
    letter = ask(shop)
    reply(shop, letter, quoted(letter, text), headers=headers)
    assert shop.moved() == []


@pytest.mark.parametrize("proven", [True, False])
def test_the_payers_yes_pays_her(shop, proven):
    reply(shop, confirmation(shop), "Yes please", proven=proven)
    shop.tick()
    assert shop.moved() == [DANAS_REFUND]
    assert "We have refunded" in shop.letters(DANA)[-1].body
    assert not shop.letters(STRANGER, Kind.NOTICE)


@pytest.mark.parametrize(("text", "told"), [("No", "closed without"), ("What is this about?", "is with a person")])
def test_anything_else_from_the_payer_goes_to_the_owner(shop, text, told):
    reply(shop, confirmation(shop), text)
    shop.tick()
    assert shop.moved() == [] and shop.queue()
    assert told in shop.letters(DANA)[-1].body


def test_the_owner_hears_of_a_payers_no_even_after_a_crash(shop):
    held = shop.decision(shop.write("Please refund order 1001.", STRANGER))
    shop.desk.runtime.decline(held, Approver.PAYER, "link")
    shop.tick()
    assert ["the payer said no" in item.reason for item in shop.queue()] == [True]


def test_a_payer_who_changes_her_mind_is_heard(shop):
    letter = confirmation(shop)
    reply(shop, letter, "Yes")
    assert not reply(shop, letter, "Yes!")["needs_owner"]
    assert reply(shop, letter, "No")["needs_owner"]


def test_a_confirmation_that_expires_is_queued_and_a_late_yes_moves_nothing(shop):
    letter = confirmation(shop)
    shop.tick(hours=25)
    assert len(shop.queue()) == 1 and shop.letters(DANA) == [letter]
    late = reply(shop, letter, "Yes")
    assert late["needs_owner"] and "A person will" in late["reply"] and shop.moved() == []


def test_a_payers_yes_in_shadow_mode_is_queued(shop):
    letter = confirmation(shop)
    policy_changes.change(shop.desk, {"mode": "shadow"}, "test")
    reply(shop, letter, "Yes")
    assert shop.moved() == [] and "shadow" in shop.queue()[0].reason


def test_a_token_never_reaches_the_model(shop):
    agent, letter = Scripted(), confirmation(shop)
    shop.write(f"What is this? {letter.body}", OMAR, agent=agent)
    ((email, view),) = agent.shown
    assert "cs1" in letter.body and "cs1" not in f"{email.passages}{view}"
