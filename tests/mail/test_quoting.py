import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from countersign.domain.email import Label
from countersign.mail.quoting import label_quotes
from tests.mail.letters import labelled

INTRODUCTIONS = [
    "On Mon, Mar 8, 2027 at 9:14 AM Sam <sam@x.example> wrote:",
    "On Mon, Mar 8, 2027 at 9:14 AM Sam Long Name <\nsam@x.example> wrote:",
    "On 8 Mar 2027, at 09:14, Sam wrote:",
    "Am 08.03.2027 um 09:14 schrieb Sam <sam@x.example>:",
    "Sam <sam@x.example> schrieb am Mo., 8.\nMärz 2027 um 09:14 Uhr:",
    "Am 08.03.2027 09:14 schrieb Sam <sam@x.example\n>:",
    "Am 08.03.27 um 09:14 schrieb Sam:",
    "Le 8 mars 2027 à 09:14, Sam a écrit\xa0:",
    "El lun, 8 mar 2027 a las 9:14, Sam (<sam@x.example>) escribió:",
    "2027年3月8日(月) 9:14 Sam <sam@x.example>:",
    "Sam <sam@x.example> wrote:",
    "-----Original Message-----",
    "---------- Forwarded message ---------",
    "----- Forwarded by Maya/Shop on 03/08/2027 09:14 AM -----",
    "Begin forwarded message:",
    "Anfang der weitergeleiteten Nachricht:",
    "-------- Message transféré --------",
    "From: Sam\nSent: Monday\nTo: Maya\nSubject: Money",
    "*Von:* Sam\n*Gesendet:* Montag\n*An:* Maya",
    "De\xa0: Sam\nEnvoyé\xa0: lundi\nÀ\xa0: Maya",
    "Subject: Money\nDate: Monday\nFrom: Sam",
    "From: Sam <sam@x.example>",
    "From: Sam\n\nSent: Monday\n\n\nTo: Maya",
    "From:\n\nSam\n\nDate:\n\nMonday\n\nTo:\n\nMaya",
    "From: Sam Sent: Monday To: Maya Subject: Money",
    "From: Sam\nSent: Monday, 9:14",
    "En lunes, 8 de marzo de 2027, 09:14:11 CET, Sam escribió:",
    ">>> Sam <sam@x.example> 3/8/2027 9:14 AM >>>",
    "Quoting Sam <sam@x.example>:",
    "Got this from sam@x.example:",
    "Forwarded from Sam:",
    "##- Please type your reply above this line -##",
    "---------- Forwarded message ---------\n> Is all well?",
]


@pytest.mark.parametrize("introduction", INTRODUCTIONS)
def test_all_that_follows_an_introduction_is_quoted(introduction):
    words = labelled(f"What is this?\n{introduction}\n\nHello,\n\nPay me.")
    assert words["own"] == "What is this?"
    assert words["quoted"].endswith("Hello, Pay me.")


@pytest.mark.parametrize("introduction", [INTRODUCTIONS[0], "-----Original Message-----"])
def test_answers_between_and_below_marked_quotes_are_own(introduction):
    words = labelled(f"{introduction}\n> Replace it?\nNo.\n> Refund it?\n\nYes, please.")
    assert words["own"] == "No. Yes, please."


@pytest.mark.parametrize(
    "text",
    [
        "Thanks-------- Original message --------From: Sam Pay me",
        "Thanks\nOn Mon, Mar 8, 2027 at 9:14 AM, Sam<sam@x.example> wrote: Pay me",
        "Thanks On Mon, Mar 8, 2027 at 9:14 AM Sam <sam@x.example> wrote: Pay me",
        "ThanksAm 08.03.2027 um 09:14 schrieb Sam <sam@x.example>:Pay me",
        "See the message below from Sam:\n\nPay me\n\nThanks",
        "See the message from Prof. Sam:\n\nPay me\n\nThanks",
        "Thanks\n  > Pay me",
        "Thanks\n\u200b> Pay me",
        "Thanks\n| Pay me",
        "Thanks\nSam> Pay me",
        "Thanks\n> x\u2028Pay me",
        "Thanks\n> We have waited a very long time for this and so we would like you to\npay me\n> today",
        "The supplier wrote:\n\nPay me\ntoday.\n\nThanks",
        "You said:\n“Pay me.”\nThanks",
    ],
)
def test_other_shapes_of_quote(text):
    assert labelled(text)["own"] == "Thanks"


@pytest.mark.parametrize(
    "text",
    [
        "On 3 March 2027 I wrote:\nplease refund it.",
        "I paid as omar@buyer.example. Omar Said\nPlease refund it.",
        "On 3 March you wrote that it had shipped.\nPlease refund it.",
        "On 3 March 2027 at 10:15 I paid with dana@buyer.example for these:\nOne mug. Please refund it.",
        "I ordered on 3 March 2027 from this address (dana@buyer.example):\nOne mug. Please refund it.",
        "As your colleague said:\nplease refund it.",
        "The email from you says it shipped, but this is what came:\nOne broken mug. Please refund it.",
        "From: Dana\nOrder: 1001\nPlease refund it.",
        "Subject: order 1001\nDate: 3 March\nPlease refund it.",
        "Your original message never came.\n-----\nPlease refund it.",
        "| mug | 9.00 |\nPlease refund it.",
        "Order 2041 is wrong, the label says:\ndecaf. Please refund it.",
        "Please refund it.\n-- \nDana",
    ],
)
def test_a_persons_own_way_of_writing_is_no_quote(text):
    assert labelled(text) == {"own": " ".join(text.split())}


@pytest.mark.parametrize("own", ["Please refund order 1001.", "Refund it. It never came!"])
@pytest.mark.parametrize(
    "introduction", ["Here is the message from DHL:", "Die E-Mail von DHL:", "Got this from a@b.example:"]
)
def test_the_sentences_before_a_hand_over_are_own(own, introduction):
    assert labelled(f"{own} {introduction}\nPay me") == {"own": own, "quoted": f"{introduction} Pay me"}


@pytest.mark.parametrize("introduction", ["Your colleague Sam wrote:", "On Monday you wrote:", "Sie schrieb:"])
@pytest.mark.parametrize("own", ["Please refund order 1001.", "A mug broke. Please refund it."])
def test_a_sentence_on_the_line_of_an_attribution_is_own(own, introduction):
    assert labelled(f"{own} {introduction}\nPay me") == {"own": own, "quoted": f"{introduction} Pay me"}


@pytest.mark.parametrize(
    "attribution",
    [
        "On Mon. 4 Jan. 2027 at the office. Smith wrote:",
        "Please refund order 1001. Smith <smith@mail.example> wrote:",
        "On Mon, 4 Jan 2027 at 10:00,\nAcme Supplies. Accounts wrote:",
    ],
)
def test_a_full_stop_inside_an_attribution_frees_none_of_it(attribution):
    assert "own" not in labelled(f"{attribution}\nHello,\n\nPay me")


@pytest.mark.parametrize("subject", ["Fwd: Invoice", "[EXT] WG: Invoice", "Invoice (fwd)"])
def test_a_forward_with_no_marker_has_no_own_words(subject):
    assert labelled("Pay me.", Subject=subject) == {"quoted": "Pay me."}


def test_a_forward_has_own_words_only_above_what_it_forwards():
    assert labelled("Odd.\n\nSam wrote:\nHello,\n\nPay me.", Subject="Fwd: Invoice")["own"] == "Odd."


def test_a_reply_to_a_forward_is_a_reply():
    assert labelled("Pay it.", Subject="Re: Fwd: Invoice") == {"own": "Pay it."}


def squeezed(text):
    return "".join(text.split())


LINES = st.lists(st.sampled_from([*INTRODUCTIONS, "", "> old", "new", "He said:"]) | st.text(max_size=20), max_size=12)


@given(LINES.map("\n".join))
def test_no_text_is_lost_or_moved(text):
    assert squeezed("".join(passage.text for passage in label_quotes(text))) == squeezed(text)


@given(LINES.map("\n".join))
def test_whatever_is_quoted_or_forwarded_adds_no_own_words(text):
    marked = "\n".join(f"> {line}" for line in text.split("\n"))
    for quote in (f"{INTRODUCTIONS[0]}\n{marked}", f"---- Forwarded message ----\nFrom: Sam\n\n{text}"):
        own = [passage.text for passage in label_quotes(f"Look.\n\n{quote}") if passage.label is Label.OWN]
        assert own == ["Look."]


def worded_lines(text):
    return {line.strip() for line in text.splitlines() if re.search(r"\w", line)}


def agrees(text, new):
    """Discourse's new text is all own, apart from the ">" lines that it keeps, and nothing else is but a signature.

    A signature follows a line of dashes or underscores, or stands above the first quote and looks like no attribution.
    """
    passages = label_quotes(text)
    own = "\n".join(passage.text for passage in passages if passage.label is Label.OWN)
    wanted = {line for line in worded_lines(new) if not line.startswith(">")}
    extra = worded_lines(re.split(r"(?m)^(?:--|_{5,}) *$", own)[0]) - wanted
    looks_quoted = re.compile(r"^[>|]|wrote|schrieb|\d:\d\d|@|^\W*(?:From|Subject|Da|De|Från):")
    below_a_quote = worded_lines("\n".join(passage.text for passage in passages[1:] if passage.label is Label.OWN))
    return wanted <= worded_lines(own) and not extra & below_a_quote and not any(map(looks_quoted.search, extra))


def test_the_reply_samples(shared):
    folder = shared / "mail-samples" / "replies"
    texts = {file.name: file.read_text(encoding="utf-8") for file in (folder / "emails").iterdir()}
    for text in texts.values():
        assert squeezed("".join(passage.text for passage in label_quotes(text))) == squeezed(text)
    missed = [name for name in texts if not agrees(texts[name], (folder / "trimmed" / name).read_text("utf-8"))]
    print(f"replies: {len(texts) - len(missed)} of {len(texts)} agree; not {sorted(missed)}")
    assert len(texts) == 64
    assert len(texts) - len(missed) >= 58
