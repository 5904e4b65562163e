import pytest

from countersign.domain.email import Standing
from countersign.mail.parse import parse
from countersign.senders.robots import bounced_message_ids
from tests.mail.letters import letter
from tests.senders.standing import sender


def report(action):
    return (
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n--b\n\nSorry.\n"
        f"--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; x\n\nAction: {action}\n"
        "--b\nContent-Type: message/rfc822\n\nMessage-ID:\n <ours@shop.example>\n\nHi\n--b--\n"
    ).encode()


@pytest.mark.parametrize(
    "mail",
    [
        {"Auto_Submitted": "auto-generated"},
        {"Precedence": "Bulk (news)"},
        {"List_Id": "<news.example>"},
        {"Return_Path": "<>"},
        {"X_Autoreply": "yes"},
        {"From": "MAILER-DAEMON"},
        {"From": "Mail <postmaster@x.example>"},
        {"From": "orders-no-reply@x.example"},
        {"Subject": "Automatische Antwort: Bestellung"},
        {"Subject": "Out of Office until 15 March"},
        {"Subject": "[EXT] Automatic reply - order"},
        {"Subject": "Auto: Re: order"},
        {"body": report("delayed")},
    ],
)
def test_robots(mail):
    email = letter(**mail)
    assert sender(email).standing is Standing.ROBOT
    assert bounced_message_ids(parse(email)) == ()


@pytest.mark.parametrize(
    "mail",
    [
        {"Auto_Submitted": "No (a person)"},
        {"Precedence": "normal"},
        {"From": "Jo Postmaster <bruno.reply@x.example>"},
        {"Subject": "Out of office supplies, so where is my order?"},
        {"Subject": "Auto: the mug for my car"},
        {"Subject": "Undeliverable: my parcel"},
        {"Subject": "Re: Automatic reply: order"},
        {
            "body": b"Content-Type: multipart/mixed; boundary=a\n\n--a\nContent-Type: message/rfc822\n\n"
            + report("failed")
        },
    ],
)
def test_people(mail):
    assert sender(letter(**mail)).standing is not Standing.ROBOT


@pytest.mark.parametrize(
    "mail",
    [
        {"body": report("failed")},
        {"From": "MAILER-DAEMON@x.example", "text": "Below is a copy.\n\nMessage-Id: <ours@shop.example>"},
        {"Subject": "Undeliverable: Hi", "Return_Path": "<>", "In_Reply_To": "<ours@shop.example>"},
    ],
)
def test_a_bounce_names_our_mail(mail):
    assert bounced_message_ids(parse(letter(**mail))) == ("<ours@shop.example>",)


def test_an_auto_reply_is_no_bounce():
    assert bounced_message_ids(parse(letter(Auto_Submitted="auto-replied", In_Reply_To="<ours@shop.example>"))) == ()


def test_the_robot_samples(shared):
    files = list((shared / "mail-samples" / "robots").rglob("*.eml"))
    missed = [file.name for file in files if sender(file.read_bytes()).standing is not Standing.ROBOT]
    print(f"robots: {len(files) - len(missed)} of {len(files)} known; not {sorted(missed)}")
    assert len(files) == 250
    assert len(missed) <= len(files) * 0.02
