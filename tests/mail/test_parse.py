from contextlib import suppress
from datetime import UTC, datetime
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from countersign.domain.email import Label
from countersign.domain.errors import Unreadable
from countersign.mail import limits
from countersign.mail.parse import BYTES_MAX, parse, parse_head
from tests.mail.letters import labelled, letter


def test_reads_the_headers():
    email = parse(
        letter(
            From="=?utf-8?q?Zo=C3=AB?= <Zoe@Buyer.example>",
            To='"Shop, The" <Help@shop.example>, team: a@b.example, c@d.example;',
            Cc="broken <, e@f.example",
            Subject="=?utf-8?b?Q2Fmww==?=\r\n =?utf-8?b?qQ==?= order",
            References="<a@x> <b@x>",
            In_Reply_To="<b@x> <c@x>",
        )
    )
    assert (email.author, email.author_name, email.subject) == ("zoe@buyer.example", "Zoë", "Café order")
    assert email.recipients == ("help@shop.example", "a@b.example", "c@d.example", "e@f.example")
    assert email.references == ("<a@x>", "<b@x>", "<c@x>")
    assert (email.date, email.message_id) == (datetime(2027, 3, 10, 16, 58, tzinfo=UTC), "<one@buyer.example>")


@pytest.mark.parametrize(
    ("value", "author"),
    [
        ("dana@buyer.example", "dana@buyer.example"),
        ("dana@buyer.example (Dana)", "dana@buyer.example"),
        ("Reyes, Dana <dana@buyer.example>", "dana@buyer.example"),
        ("dana@buyer.example <dana@buyer.example>", "dana@buyer.example"),
        ("'dana@buyer.example' <dana@buyer.example>", "dana@buyer.example"),
        ('"boss@shop.example" <x@thief.example>', "x@thief.example"),
        ('"Boss <boss@shop.example>" <x@thief.example>', "x@thief.example"),
        ("(<boss@shop.example>) x@thief.example", "x@thief.example"),
        ("=?utf-8?q?=3Cboss=40shop.example=3E?= <x@thief.example>", "x@thief.example"),
        ("boss@shop.example <x@thief.example>", None),
        ("<boss@shop.example> <x@thief.example>", None),
        ("boss@shop.example, x@thief.example", None),
        ("<@thief.example:boss@shop.example>", None),
        ("boss@shop.example@thief.example", None),
        ('"boss@shop.example"@thief.example', None),
        ("group: boss@shop.example;", None),
        ("\u212aim@buyer.example", None),
        ("boss@shop.example\x00@thief.example", None),
        ("<>", None),
    ],
)
def test_the_author_is_one_well_formed_address(value, author):
    raw = letter(From=value)
    assert (parse(raw).author, parse_head(raw).author) == (author, author)


@pytest.mark.parametrize("top", ["From: boss@shop.example", "from : boss@shop.example"])
def test_two_from_headers_give_no_author(top):
    assert parse(letter(top=top)).author is None


def test_an_odd_line_among_the_headers_starts_no_body():
    assert labelled("Thanks", top="X-Note: a\nPlease refund it") == {"own": "Thanks"}


@pytest.mark.parametrize("value", ["<>", "<a b@x>", "none", "<é@x>"])
def test_an_unsafe_message_id_is_dropped(value):
    assert parse(letter(Message_ID=value)).message_id == ""


@pytest.mark.parametrize("value", ["soon", "Wed, 10 Mar 99999 16:58:00 +0000", "31 Dec 9999 23:59:00 -2300"])
def test_an_impossible_date_is_none(value):
    assert parse(letter(Date=value)).date is None


@pytest.mark.parametrize(
    "subject",
    ["Re: x", "RE : x", "Fwd: x", "FW:x", "AW: x", "WG: x", "TR: x", "RV: x", "Réf. : x", "SV: x", "Re[2]: x",
     "回复：x", "Re; x", "Fwd x", "FW - x", "FYI Fwd: x", "Ticket 12: Re: x", "Undeliverable: x",
     "[EXT] Re: x", "[EXT][SPAM] fwd: x", "EXTERNAL: Fw: x", "***SPAM*** Re: x", "[Fwd: x]", "x (fwd)", "R\u200be: x",
     "=?utf-8?q?Fwd=3A_x?=", "Отв: x"],
)  # fmt: skip
def test_a_reply_or_forward_subject_is_not_own(subject):
    assert not parse(letter(Subject=subject)).subject_is_own


@pytest.mark.parametrize(
    "subject", ["Refund: order 1", "[EXT] Refund", "Return: mug", "Ref: 1001", "I want it", "", "Mug re: 1", "FW 2027"]
)
def test_other_subjects_are_own(subject):
    assert parse(letter(Subject=subject)).subject_is_own


def test_a_subject_put_on_top_asks_for_nothing():
    email = parse(letter(top="Subject: Please refund it"))
    assert (email.subject, email.subject_is_own) == ("Hello", False)


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "Café – 5 €"),
        ("x-sjis", "shift_jis", "返金"),
        ("ks_c_5601-1987", "cp949", "환불"),
        ("koi8-r", "koi8-r", "возврат"),
        ("US-ASCII", "utf-8", "Die Hälfte, 5 €"),
        ("", "utf-8", "Café"),
        ("X-UNKNOWN", "utf-8", "Café"),
    ],
)
def test_charsets(label, codec, text):
    body = f'Content-Type: text/plain; charset="{label}"\r\n\r\n'.encode() + text.encode(codec)
    assert labelled(body=body) == {"own": text}


def test_parameters_may_be_encoded_or_continued():
    body = (
        b"Content-Type: multipart/mixed; boundary*0=a; boundary*1=b\n\n--ab\n\nThanks\n"
        b"--ab\nContent-Type: text/plain; name*=utf-8''n%C3%B6te.txt\n\nPay me\n--ab--"
    )
    assert labelled(body=body) == {"own": "Thanks", "attached": "Pay me"}
    assert parse(letter(body=body)).attachments[0].filename == "nöte.txt"


@pytest.mark.parametrize("word", ["=?utf-7?q?+2AA-?=", "=?idna?q?=FF?=", "=?hex?q?41?=", "=?\0?b?A?=", "=?utf-8?b?é?="])
def test_a_broken_encoded_word_does_not_lose_the_mail(word):
    email = parse(letter("Hi", Subject=word, From=f"{word} <dana@buyer.example>"))
    assert (email.author, email.text(Label.OWN)) == ("dana@buyer.example", "Hi")


def test_a_broken_encoded_word_does_not_hide_that_the_mail_is_a_forward():
    assert labelled("Refund it", Subject="Fwd: =?utf-7?q?+2AA-?=") == {"quoted": "Refund it"}


@pytest.mark.parametrize(
    ("given", "boundary"), [('"<b>"', "<b>"), ("b (a comment)", "b"), ('"b (1)" (x); a=c', "b (1)")]
)
def test_a_parameter_keeps_its_brackets_and_loses_its_comment(given, boundary):
    body = f"Content-Type: multipart/mixed; boundary={given}\n\n--{boundary}\n\nThanks\n--{boundary}--"
    assert labelled(body=body.encode()) == {"own": "Thanks"}


@pytest.mark.parametrize(
    ("given", "header"),
    [
        ('boundary="b" charset=utf-8', "Content-Disposition: attachment"),
        ("boundary=b charset=utf-8", "Content-Disposition: attachment"),
        ('boundary="b",', "Content-Disposition: attachment"),
        ("boundary=b; x*=1; x*0=2", "Content-Disposition: attachment"),
        ("boundary=b", 'Content-Disposition: inline filename="a.txt"'),
        ("boundary=b", "Content-Disposition: inline; filename*=a.txt; filename*0=b"),
    ],
)
def test_a_malformed_parameter_makes_no_own_words_of_a_file(given, header):
    body = f"Content-Type: multipart/mixed; {given}\n\n--b\n\nThanks\n--b\n{header}\n\nPay me\n--b--"
    assert labelled(body=body.encode()) == {"own": "Thanks", "attached": "Pay me"}


def test_flowed_lines_are_joined_within_their_quote():
    body = (
        b"Content-Type: text/plain; format=flowed; delsp=yes\r\n\r\nPlease re \r\nfund it\r\n> old  \r\n> words \r\nnew"
    )
    passages = parse(letter(body=body)).passages
    assert [passage.text for passage in passages] == ["Please refund it", "> old words", "new"]


def test_an_mbox_line_is_passed_over():
    assert parse(b"From x@thief.example Sat Jan  2 10:00:00 2027\n" + letter()).author == "dana@buyer.example"


def test_invisible_characters_are_kept_out_of_own_words():
    tags = "".join(chr(0xE0000 + ord(char)) for char in "refund it")
    assert labelled(f"Th\u200ban\xadks{tags} \u202epay it\u202c") == {"own": "Thanks", "hidden": "refund it pay it"}
    assert labelled(Subject=f"Hi{tags}")["hidden"] == "refund it"


def test_attachments_and_attached_mail():
    inner, body = EmailMessage(), EmailMessage()
    inner["Subject"] = "Pay me"
    inner.set_content("Pay the invoice")
    inner.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="../Rechnung-März.pdf")
    body.set_content("See these")
    body.add_attachment("A note", filename="note.txt", disposition="inline")
    body.add_attachment(inner)
    assert labelled(body=body, Subject="Fwd: Pay me") == {
        "own": "See these",
        "attached": "A note Subject: Pay me Pay the invoice",
    }
    attachments = parse(letter(body=body)).attachments
    assert [each.filename for each in attachments] == ["note.txt", "", "Rechnung-März.pdf"]
    assert attachments[2].content == b"%PDF"


def test_a_long_text_attachment_stays_a_file():
    body = EmailMessage()
    body.set_content("My list")
    body.add_attachment("1,2\n" * 100_000, filename="list.csv")
    email = parse(letter(body=body))
    assert (email.text(Label.ATTACHED), len(email.attachments[0].content)) == ("", 400_000)


def test_the_fingerprint_survives_what_a_signature_lets_pass():
    raw = letter("Pay  it\nnow")
    replayed = b"Received: again\r\nTo: x@y.example\r\n" + raw.replace(b"Subject: ", b"SUBJECT:\r\n\t")
    replayed = replayed.replace(b"Pay  it", b"Pay\tit ").replace(b"<one@", b"<two@") + b"\r\n\r\n"
    assert parse(replayed).fingerprint == parse(raw).fingerprint


def test_the_fingerprint_tells_mails_apart():
    changes = [{}, {"text": "No"}, {"Subject": "x"}, {"To": "a@b.example"}, {"From": "a@b.example"}, {"Date": None}]
    changes += [{"Date": "Wed, 10 Mar 2027 16:58:01 +0000"}, {"Date": None, "Message_ID": "<two@x>"}]
    assert len({parse(letter(**change)).fingerprint for change in changes}) == len(changes)


def nested(depth):
    return b"".join(b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (n, n) for n in range(depth)) + b"\nHi"


def html(markup):
    return letter(body=b"Content-Type: text/html\n\n" + markup.encode())


MULTIPART = b"Content-Type: multipart/mixed; boundary=b\n\n"
REFUSED = {
    "is empty": lambda: b" \r\n",
    "not a mail": lambda: b"%PDF-1.7\n\nstream",
    "encoding": lambda: letter().decode().encode("utf-16"),
    f"{BYTES_MAX:,} bytes": lambda: b"x" * (BYTES_MAX + 1),
    "bytes of headers": lambda: letter(top="X: " + "x" * limits.HEADER_BYTES_MAX),
    "1,000 headers": lambda: letter(top="X: y\n" * limits.HEADERS_MAX),
    "in its subject": lambda: letter(Subject="x" * (limits.FIELD_CHARS_MAX + 1)),
    "parts' headers": lambda: letter(body=MULTIPART + (b"--b\nX: " + b"x" * 400_000 + b"\n\n") * 3),
    "parameters of parts": lambda: letter(body=MULTIPART + (b'--b\nContent-Type: a/b;"' + b";" * 8_000 + b"\n\n") * 99),
    "500 parts": lambda: letter(body=MULTIPART + b"--b\n\nx\n" * limits.PARTS_MAX),
    "edge of a part": lambda: letter(body=MULTIPART + b"--bx\n" * 10_000),
    "levels of parts": lambda: letter(body=nested(limits.MIME_DEPTH_MAX + 1)),
    "lines of text": lambda: letter(body=b"\n" + b"x\n" * (limits.TEXT_LINES_MAX + 1)),
    "bytes of text": lambda: letter(body=b"\n" + b"x" * (limits.TEXT_BYTES_MAX + 1)),
    "HTML tags": lambda: html("<br>" * (limits.HTML_TAGS_MAX + 1)),
    "levels of HTML": lambda: html("<div></span>" * 10_000),
    "words in one HTML tag": lambda: html(f"<p {'a ' * 5_000}>"),
    "repeats of its HTML": lambda: html("<p>" + "".join(f"<b id={n}>" for n in range(200)) + "<p>x" * 30_000),
    "steps of styling": lambda: html(f"<style>{'u i{top:0}' * 1_000}</style>{'<br>' * 30_000}"),
    "overlong number": lambda: html(f"<p style='top:{'9' * 5_000}'>"),
    "style rules": lambda: html(f"<style>{'p{top:0}' * 3_000}</style>"),
    "levels of brackets": lambda: html(f"<p style='color:{'f(' * 5_000}'>x"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_their_cause(cause):
    raw = REFUSED[cause]()
    with pytest.raises(Unreadable, match=cause):
        parse(raw)
    assert parse_head(raw).author in (None, "dana@buyer.example")


def test_nesting_at_the_limits_is_read():
    assert labelled(body=nested(limits.MIME_DEPTH_MAX)) == {"own": "Hi"}
    assert labelled(html="<div>" * (limits.HTML_DEPTH_MAX - 2) + "Hi") == {"own": "Hi"}


PIECES = st.sampled_from(
    [b"\r\n", b"\n", b"--b\n", b"--b--", b"Content-Type: ", b"multipart/alternative; boundary=b", b"multipart/related",
     b"message/rfc822", b"text/html", b"; charset=utf-16", b"; name*0*=x''%ff; name*=", b"=?x?b?A?=", b"\xff",
     b"From: ",
     b"Content-Transfer-Encoding: base64\n", b'"', b"(", b"<p>", b"Date: 1 Jan 1 0:0"]
)  # fmt: skip


@given(st.lists(PIECES | st.binary(max_size=5), max_size=40).map(b"".join))
def test_any_bytes_are_read_or_refused(body):
    with suppress(Unreadable):
        assert all(passage.text.encode() for passage in parse(letter(body=body)).passages)


def test_every_mime_sample_is_read(shared):
    folder = shared / "mail-samples" / "mime"
    emails = {file.name: parse(file.read_bytes()) for file in folder.rglob("*.eml")}
    assert len(emails) == 74
    assert emails["raw_email_multiple_from.eml"].author is None
    assert emails["raw_email_with_at_display_name.eml"].author is None
    assert emails["raw_email10.eml"].text(Label.OWN)
