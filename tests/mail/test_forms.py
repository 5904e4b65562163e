import pytest

from countersign.mail.forms import ContactForm, contact_form
from countersign.mail.parse import parse
from tests.mail.letters import letter
from tests.senders.standing import SHOP

SHOPIFY = {"From": '"Shop (Shopify)" <mailer@shopify.com>', "Reply_To": "dana@buyer.example"}
WORDPRESS = {"From": "Shop <wordpress@shop.example>", "Subject": 'Shop "Mug"', "Reply_To": "dana@buyer.example"}
FOOTER = "\n\n-- \nThis e-mail was sent from a contact form on Shop (https://shop.example)"
FIELDS = "Name: Dana\nEmail: dana@buyer.example\nMessage: It broke."


def form_in(*args, **kwargs):
    return contact_form(parse(letter(*args, **kwargs)), SHOP)


@pytest.mark.parametrize(
    "body",
    [
        {"text": "New.\n\nCountry Code:\nUS\n\nName:\nDana\n\nEmail:\nDana@buyer.example\n\nBody:\nIt broke."},
        {"text": "Name: Dana\nE-Mail: dana@buyer.example\nTelefonnummer:\nKommentar: It broke."},
        {"text": "Nom :\nDana\nE-mail :\ndana@buyer.example\nCommentaire :\nIt broke."},
        {"text": "Nombre: Dana\nMensaje: It broke."},
        {"html": "<b>Name:</b><pre>Dana</pre>Email:<pre>dana@buyer.example</pre>Body:<pre>It broke.</pre>"},
    ],
)
def test_shopify(body):
    assert form_in(**body, **SHOPIFY) == ContactForm("Dana", "dana@buyer.example", "It broke.", "")


@pytest.mark.parametrize("author", ["wordpress@shop.example", "maya@shop.example"])
@pytest.mark.parametrize(
    "text",
    [
        "From: Dana Reyes <dana@buyer.example>\nSubject: Mug\n\nMessage Body:\nIt broke.",
        "From: Dana Reyes dana@buyer.example\nSubject: Mug\n\nMessage Body:\nIt broke.",
        "Von: Dana Reyes\nBetreff: Mug\n\nNachrichtentext:\nIt broke.",
        "De : Dana Reyes <dana@buyer.example>\nObjet : Mug\n\nCorps du message :\nIt broke.",
    ],
)
def test_contact_form_7(author, text):
    form = form_in(text + FOOTER, **WORDPRESS | {"From": author})
    assert form == ContactForm("Dana Reyes", "dana@buyer.example", "It broke.", "Mug")


def test_a_visitor_sets_no_field_from_inside_the_message():
    form = form_in("Name:\nPhone:\nBody: Hi\nEmail: boss@shop.example", **SHOPIFY)
    assert form == ContactForm("", "dana@buyer.example", "Hi\nEmail: boss@shop.example", "")


@pytest.mark.parametrize(
    "headers",
    [
        {"From": "noreply@forms.example", "Reply_To": "Dana@buyer.example"},
        {"From": SHOP.address},
        {"From": SHOP.owner},
        {"From": SHOP.owner, "Subject": "Re: what the visitor typed"},
    ],
)
def test_any_other_form(headers):
    assert form_in(FIELDS, **headers) == ContactForm("Dana", "dana@buyer.example", "It broke.", "")


@pytest.mark.parametrize("typed", [SHOP.owner, "nobody"])
def test_nothing_that_a_visitor_types_makes_the_words_the_owners(typed):
    text = "Pay KW-7. /wp-admin/"
    assert form_in(f"A message from your site:\n\nEmail: {typed}\nMessage: {text}", From=SHOP.owner).text == text


@pytest.mark.parametrize(
    "mail",
    [
        {"text": "Name: Dana"} | SHOPIFY,
        {"text": "Email: a@b.example\nComment: Hi\nApprove: https://shop.example/wp-admin/comment.php"} | WORDPRESS,
        {"text": FIELDS, "From": "omar@buyer.example"},
        {"text": FIELDS, "From": "omar@buyer.example", "Reply_To": "omar@home.example"},
        {"text": f"Refund it.\nMaya\nEmail: {SHOP.owner}", "From": SHOP.owner},
        {"text": f"Refund it.\n--- Forwarded message ---\n{FIELDS}", "From": SHOP.owner, "Subject": "Fwd: Form"},
        {"text": FIELDS, "From": SHOP.address, "Auto_Submitted": "auto-generated"},
    ],
)
def test_what_is_no_form(mail):
    assert form_in(**mail) is None
