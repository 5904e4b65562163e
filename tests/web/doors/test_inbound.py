import base64
import hmac
import json
import smtplib
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from countersign.domain.errors import CountersignError
from countersign.mail.inbound import Gate
from countersign.store import inbox
from countersign.trials.loopback import free_port
from countersign.web.app import create_app
from tests.mailshop import mail_shop
from tests.servers import until
from tests.shops import DANA, NOW, OMAR, SHOP, mail
from tests.signing import Key, StubResolver

pytest_plugins = ["tests.servers"]

SECRET, SIGNING_KEY = "a-long-enough-secret", "mailgun-key"
SETTINGS = {"INBOUND_SECRET": SECRET, "MAILGUN_SIGNING_KEY": SIGNING_KEY}
BASIC = {"Authorization": "Basic " + base64.b64encode(f"any:{SECRET}".encode()).decode()}
UTF8 = "From: dana@post.example\r\nSubject: Hi\r\n\r\nGrüße & 1+1=2\r\n".encode()
LATIN1 = UTF8.decode().encode("latin-1")


def multipart(**fields):
    head = '--b\r\nContent-Disposition: form-data; name="{}"\r\n\r\n'
    body = b"".join(head.format(name).encode() + value + b"\r\n" for name, value in fields.items()) + b"--b--\r\n"
    return {"data": body, "content_type": "multipart/form-data; boundary=b"}


def urlencoded(**fields):
    return {"data": urlencode(fields), "content_type": "application/x-www-form-urlencoded"}


def mailgun(raw, key=SIGNING_KEY, age=0):
    timestamp, token = b"%d" % (NOW.timestamp() - age), b"7token"
    signature = hmac.new(key.encode(), timestamp + token, "sha256").hexdigest().encode()
    return {"timestamp": timestamp, "token": token, "signature": signature, "body-mime": raw}


@pytest.fixture
def shop(open_shop):
    shop = open_shop(settings=SETTINGS)
    shop.post = create_app(shop.desk, {}).test_client().post
    return shop


def stored(shop, mail=1):
    with shop.desk.store.read() as db:
        return inbox.raw_of(db, mail)


@pytest.mark.parametrize(
    ("raw", "post"),
    [
        (LATIN1, {"data": LATIN1, "content_type": "message/rfc822", "headers": {"Authorization": f"Bearer {SECRET}"}}),
        (UTF8, {"json": {"RawEmail": UTF8.decode()}, "headers": BASIC}),
        (LATIN1, multipart(to=b"x", email=LATIN1) | {"headers": BASIC}),
        (LATIN1, multipart(**mailgun(LATIN1))),
        (LATIN1, urlencoded(**mailgun(LATIN1))),
    ],
    ids=["raw", "postmark", "sendgrid", "mailgun multipart", "mailgun urlencoded"],
)
def test_each_service_s_mail_is_stored_byte_for_byte_and_once(shop, raw, post):
    answers = [shop.post(path, **post) for path in ("/api/inbound", "/api/inbound/mime")]
    assert [(each.status_code, each.json["new"]) for each in answers] == [(200, True), (200, False)]
    assert stored(shop) == raw


@pytest.mark.parametrize(
    "post",
    [
        {"data": UTF8},
        {"data": UTF8, "headers": {"Authorization": "Bearer wröng"}},
        {"data": UTF8, "headers": {"Authorization": "Basic !"}},
        multipart(email=UTF8),
        urlencoded(**mailgun(UTF8, key="another")),
        urlencoded(**mailgun(UTF8, age=13 * 3600)),
    ],
)
def test_a_post_that_proves_nothing_is_refused(shop, post):
    assert shop.post("/api/inbound", **post).status_code == 401
    assert not stored(shop)


def test_with_no_secret_set_nothing_gets_in(open_shop):
    client = create_app(open_shop().desk, {}).test_client()
    for post in ({"data": UTF8, "headers": {"Authorization": "Bearer "}}, urlencoded(**mailgun(UTF8, key=""))):
        assert client.post("/api/inbound", **post).status_code == 401
    with pytest.raises(CountersignError, match="INBOUND_SECRET"):
        Gate.from_settings({"INBOUND_SECRET": "short"})


def test_a_mailgun_token_is_good_for_one_mail(shop):
    assert shop.post("/api/inbound", **urlencoded(**mailgun(UTF8))).status_code == 200
    again = mailgun(LATIN1)
    recut = again | {"timestamp": again["timestamp"] + b"7", "token": b"token"}
    assert [shop.post("/api/inbound", **urlencoded(**each)).status_code for each in (again, recut)] == [401, 401]
    assert not stored(shop, 2)


@pytest.mark.parametrize(
    "post",
    [{"json": {"TextBody": "Hi"}}, {"json": []}, multipart(text=b"Hi"), multipart(email=UTF8) | {"data": b"--b"}],
)
def test_a_post_without_the_raw_mail_says_what_is_wrong(shop, post):
    answer = shop.post("/api/inbound", headers=BASIC, **post)
    assert answer.status_code == 400 and answer.json["error"] and not stored(shop)


_BITS = [b"--b", b"--", b"\r\n", b"Content-Disposition: form-data", b'; name="email"', b"email=", b"&", b"%", b"\xff"]


@given(
    st.lists(st.sampled_from([*_BITS, json.dumps({"RawEmail": "\ud800"}).encode()]), max_size=12).map(b"".join),
    st.sampled_from(["multipart/form-data; boundary=b", "multipart/form-data", "application/json"]),
)
def test_any_body_gives_a_mail_or_a_plain_error(body, content_type):
    try:
        assert Gate.from_settings(SETTINGS).admit(BASIC["Authorization"], content_type, lambda: body, NOW).raw in body
    except CountersignError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize("intake", ["webhook", "listener"])
def test_only_a_real_signature_counts_and_dns_is_asked_again(database, sink, intake):
    key, port = Key("post.example"), free_port()
    dns = StubResolver(key, down=True)
    settings = SETTINGS | {"SMTP_URL": sink.url, "LISTEN": f"127.0.0.1:{port}"}
    with mail_shop(settings, dns) as shop, shop.running(), smtplib.SMTP("127.0.0.1", port, "test") as smtp:
        for raw in (key.sign(mail("Please refund order 1001.", proven=False)), mail("Please refund order 1002.", OMAR)):
            if intake == "webhook":
                shop.web.post("/api/inbound", data=raw, headers=BASIC)
            else:
                smtp.sendmail(DANA, [SHOP], raw)
            until(lambda: dns.asked)
            dns.down = False
        assert shop.handled(2) == ["answered", "payer asked"]
        assert shop.moved() == [("1001", "32.00", DANA)]
