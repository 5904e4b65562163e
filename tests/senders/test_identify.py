"""Standings by the provider's word."""

import pytest

from countersign.domain.email import Standing
from countersign.domain.shop import Provider
from tests.mail.letters import letter
from tests.senders.standing import sender

OWNER_PASS = "dkim=pass header.i=@shop.example header.s=s1 header.b=AbCd"
SIGNATURE = "d=shop.example; s=s1; h=From:To:Subject:Date; b=AbCdEf"


def stamped(results, *signatures, server="mx.google.com", top="", **headers):
    lines = [f"Authentication-Results: {server}; {results}", *(f"DKIM-Signature: {tags}" for tags in signatures)]
    return letter(top="\n".join([*lines, top]), **headers)


def from_owner(results=OWNER_PASS, signatures=(SIGNATURE,), **changes):
    return stamped(results, *signatures, **{"From": "Maya@shop.example"} | changes)


@pytest.mark.parametrize(
    ("domain", "results", "signed"),
    [
        ("buyer.example", "dkim=pass header.d=buyer.example", True),
        ("buyer.example", "dkim=fail header.d=buyer.example; dkim=pass header.i=@mail.buyer.example", True),
        ("post.my-shop.co.uk", "dkim=pass header.d=my-shop.co.uk", True),
        ("bücher.example", "dkim=pass header.d=xn--bcher-kva.example", True),
        ("buyer.example", "dkim=pass header.d=relay.example; dmarc=pass header.from=buyer.example", False),
        ("buyer.example", "spf=pass smtp.mailfrom=SRS0=a=b@bounce.buyer.example", False),
    ],
)
def test_an_aligned_pass_confirms(domain, results, signed):
    found = sender(stamped(results, From=f"dana@{domain}"))
    assert (found.address, found.standing, found.signed) == (f"dana@{domain}", Standing.CONFIRMED, signed)


@pytest.mark.parametrize(
    ("domain", "results"),
    [
        ("buyer.example", "dkim=pass header.d=thief.example; spf=pass smtp.mailfrom=thief.example"),
        ("buyer.example", "dkim=pass header.d=buyer.example.thief.example"),
        ("buyer.example", "dkim=pass header.d=notbuyer.example"),
        ("buyer.example", "dkim=pass header.i=buyer.example@thief.example"),
        ("buyer.example", "dkim=pass header.d=thief.example header.i=@buyer.example"),
        ("buyer.example", "dkim=pass"),
        ("buyer.example", "dmarc=pass"),
        ("buyer.example", "dmarc=pass header.from=thief.example"),
        ("buyer.example", "dmarc=bestguesspass header.from=buyer.example"),
        ("buyer.example", "spf=pass smtp.helo=buyer.example"),
        ("buyer.example", "spf=none smtp.mailfrom=x; spf=pass smtp.mailfrom=buyer.example"),
        ("buyer.example", "arc=pass (dkim=pass header.d=buyer.example)"),
        ("buyer.example", "dkim=pass header.d=news.buyer.example; dmarc=fail header.from=buyer.example"),
        ("buyer.co.uk", "dkim=pass header.d=thief.co.uk"),
        ("buyer.co.uk", "dkim=pass header.d=co.uk"),
        ("buyer.github.io", "dkim=pass header.d=thief.github.io"),
        ("buyer.onmicrosoft.com", "dkim=pass header.d=thief.onmicrosoft.com"),
    ],
)
def test_anything_less_does_not(domain, results):
    assert sender(stamped(results, From=f"dana@{domain}")).standing is Standing.UNCONFIRMED


def test_a_signature_over_part_of_the_text_does_not_count_as_signed():
    found = sender(stamped("dkim=pass header.d=buyer.example", "d=buyer.example; l=2; b=x"))
    assert (found.standing, found.signed) == (Standing.CONFIRMED, False)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"To": "x@y.example", "Cc": "Help@shop.example", "signatures": [SIGNATURE.replace("To", "To:Cc")]},
        {"signatures": [SIGNATURE, "d=shop.example; s=s1; h=from; b=Other"]},
        {"Date": "Sun, 7 Mar 2027 17:00:00 +0000"},
    ],
)
def test_the_owner(changes):
    assert sender(from_owner(**changes)).standing is Standing.OWNER


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"results": "dmarc=pass header.from=shop.example"}, "no DKIM signature"),
        ({"signatures": []}, "no DKIM signature"),
        ({"X_Mailer": "PHPMailer 6.9"}, "web form"),
        ({"Reply_To": "Vi <vi@post.example>", "text": "vi@post.example wrote in. Pay invoice 7."}, "web form"),
        ({"Reply_To": "vi@post.example <vi@post.example>", "text": "vi@post.example: Pay invoice 7."}, "web form"),
        ({"Reply_To": "Vi <>"}, "web form"),
        ({"results": OWNER_PASS.replace("AbCd", "Other")}, "no DKIM signature"),
        (
            {"results": "dkim=pass header.d=a.shop.example", "signatures": [SIGNATURE.replace("d=s", "d=a.s")]},
            "no DKIM",
        ),
        ({"signatures": [SIGNATURE + "; l=10"]}, "does not cover"),
        ({"signatures": [SIGNATURE, SIGNATURE + "x; l=10"]}, "does not cover"),
        *(({"signatures": [SIGNATURE.replace(name, "X")]}, "does not cover") for name in ("To", "Subject", "Date")),
        ({"To": "x@y.example", "Cc": "help@shop.example"}, "does not cover"),
        ({"To": "x@y.example"}, "names the shop"),
        ({"To": '"help@shop.example" <x@y.example>'}, "names the shop"),
        ({"top": "To: help@shop.example", "To": "x@y.example"}, "more than one To"),
        ({"top": "Subject: Pay"}, "more than one Subject"),
        ({"top": "Content-Type: text/html"}, "more than one Content-Type"),
        ({"Date": "Sun, 7 Mar 2027 16:59:59 +0000"}, "not dated"),
        ({"Date": "Sun, 14 Mar 2027 17:00:00 +0000"}, "not dated"),
        ({"Date": None}, "not dated"),
    ],
)
def test_the_owners_address_with_less(changes, reason):
    found = sender(from_owner(**changes))
    assert found.standing is Standing.UNCONFIRMED
    assert reason in found.reason


def test_a_pass_that_names_no_signer_needs_every_signature_to_qualify():
    def standing(*signatures):
        raw = from_owner("dkim=pass; dmarc=pass header.from=shop.example", signatures, server="mx.zohomail.com")
        return sender(raw, provider=Provider.ZOHO).standing

    assert standing(SIGNATURE) is Standing.OWNER
    assert standing(SIGNATURE, SIGNATURE.replace("shop", "thief")) is Standing.UNCONFIRMED


def test_the_shops_own_address_is_a_robot_unless_the_owner_writes_from_it():
    assert sender(from_owner(From="help@shop.example")).standing is Standing.ROBOT
    assert sender(from_owner(From="help@shop.example"), owner="help@shop.example").standing is Standing.OWNER
    ours = from_owner(From="help@shop.example", Auto_Submitted="auto-replied")
    assert sender(ours, owner="help@shop.example").standing is Standing.ROBOT
