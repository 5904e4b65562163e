import re
from base64 import b64encode
from contextlib import ExitStack

import pytest

from countersign.daemon import outage
from countersign.daemon.daemon import running
from countersign.daemon.loops import Shift
from countersign.domain.errors import CountersignError
from countersign.ledger import chain
from countersign.mail.oauth import Tokens
from tests.mail.transport import log_in
from tests.mailshop import QUESTION, between, mail_shop, many_orders
from tests.servers import PASSWORD, USER, Sink, Wire, new_mailbox, until
from tests.shops import DANA, OMAR, OWNER, SHOP, STRANGER, mail

pytest_plugins = ["tests.servers"]
pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    for name in ("FIRST_PAUSE_SECONDS", "PAUSE_SECONDS_MAX", "REFUSED_PAUSE_SECONDS_MAX"):
        monkeypatch.setattr(outage, name, 0.02)


@pytest.fixture
def shop(mailbox, sink):
    with mail_shop(between(mailbox, sink)) as shop:
        yield shop


def id_of(raw):
    return re.search(rb"Message-ID: (<.*>)", raw)[1].decode()


def part_refund(n):
    """A second refund of this would fit the order, so only handling the mail once keeps it at one."""
    return mail(f"The mug in order {2000 + n} came broken. Please refund $9.00.", f"buyer{n}@post.example")


def owners_answer(to, answers):
    return f"From: {SHOP}\r\nTo: {to}\r\nSubject: Re: Hello\r\nIn-Reply-To: {answers}\r\n\r\nOn it.\r\n".encode()


def test_a_refund_from_mailbox_to_reply_and_sent(shop, mailbox, sink):
    mailbox.deliver(mail("Please refund order 1002.", OMAR))
    with shop.running():
        mailbox.deliver(request := mail("Please refund order 1001.", headers={"Reply-To": STRANGER}))
        (reply,) = until(lambda: sink.to(DANA))
        (copy,) = until(lambda: mailbox.fetch(folder=mailbox.sent))
    assert shop.moved() == [("1001", "32.00", DANA)]
    assert "32.00" in reply.get_content() and "TEST" in reply.get_content().splitlines()[0]
    assert (reply["In-Reply-To"], reply["Auto-Submitted"]) == (id_of(request), "auto-replied")
    # Not to the backlog's sender (zammad/zammad#3006), nor to Reply-To (chatwoot/chatwoot#8735).
    assert [envelope.original_content for envelope in sink.envelopes] == [copy]


def test_healthz_waits_for_the_position(mailbox, sink):
    with Wire(mailbox.port) as wire, mail_shop(between(mailbox, sink, imap_port=wire.port)) as shop:
        wire.cut = lambda piece: "before" if b"EXAMINE" in piece else None
        with shop.running(wait=False):
            until(lambda: sum(b"EXAMINE" in piece for piece in wire.said) > 3)
            assert not shop.healthy()
            wire.cut = lambda piece: None
            until(shop.healthy)
            mailbox.deliver(mail(QUESTION))
            until(lambda: sink.to(DANA))


@pytest.mark.parametrize("lacking", ["IMAP_URL", "SMTP_URL"])
def test_a_missing_setting_is_named(lacking):
    settings = {"IMAP_URL": "imap://a:b@127.0.0.1:1", "SMTP_URL": "smtp://127.0.0.1:1"}
    del settings[lacking]
    with mail_shop(settings) as shop, pytest.raises(CountersignError, match=lacking), running(Shift(shop.desk)):
        pass


def test_a_drop_at_any_step_of_imap_loses_no_mail_and_refunds_none_twice(mailbox, sink):
    logging_in = [b"AUTHENTICATE", b64encode(f"\0{USER}\0{PASSWORD}".encode()), b"LIST"]
    steps = [*logging_in, b"DONE", b"EXAMINE", b"SEARCH", b"PEEK[HEADER]", b"PEEK[]", b"IDLE"]
    cuts = [(step, when) for step in steps for when in ("before", "after")]
    with ExitStack() as stack:
        wire = stack.enter_context(Wire(mailbox.port))
        # With no Sent folder, all that passes the wire is the inbox's conversation.
        settings = between(mailbox, sink, imap_port=wire.port) | {"SENT_FOLDER": ""}
        shop = stack.enter_context(mail_shop(settings, **many_orders(len(cuts))))
        stack.enter_context(shop.running())
        seen = 0
        for n, (step, when) in enumerate(cuts):
            until(lambda seen=seen: any(b"IDLE" in piece for piece in wire.said[seen:]))
            cut = wire.cut_once(when, lambda piece, step=step: step in piece)
            if step in logging_in:
                wire.hang_up()
            mailbox.deliver(part_refund(n))
            until(cut.is_set)
            seen = cut.after
            assert shop.handled(n + 1) == ["answered"] * (n + 1)
        assert shop.moved() == [(str(2000 + n), "9.00", f"buyer{n}@post.example") for n in range(len(cuts))]


def test_a_new_uidvalidity_loses_no_mail_and_refunds_none_twice(mailbox, sink):
    old, handled, meanwhile, after = map(part_refund, range(4))
    mailbox.deliver(old)
    with mail_shop(between(mailbox, sink), **many_orders(4)) as shop:
        with shop.running():
            mailbox.deliver(handled)
            shop.handled(1)
        mailbox.renumber([old, b"X-Migrated: yes\r\n" + handled, meanwhile])
        with shop.running():
            mailbox.deliver(after)
            assert shop.handled(3) == ["answered"] * 3
        assert sorted(record for record, *_ in shop.moved()) == ["2001", "2002", "2003"]


def test_an_unfetchable_mail_reaches_the_owner_and_the_next_is_answered(mailbox, sink):
    """zammad/zammad#2754"""
    with Wire(mailbox.port) as wire, mail_shop(between(mailbox, sink, wire.port)) as shop, shop.running():
        uid = mailbox.client.select_folder(mailbox.folder, readonly=True)[b"UIDNEXT"]
        wire.ask = lambda piece: piece.replace(b"FETCH %d (BODY.PEEK[])" % uid, b"FETCH nonsense")
        mailbox.deliver(mail("Please refund order 1002.", OMAR))
        mailbox.deliver(mail(QUESTION))
        assert shop.handled(2) == ["set aside", "answered"]
        assert "would not hand over" in until(lambda: sink.to(OWNER))[0].get_content()


def test_the_owner_is_told_once_that_a_token_cannot_be_renewed(dovecot, oauth_server, sink):
    """osTicket/osTicket#6455"""
    with Wire(dovecot.port) as wire, ExitStack() as stack:
        settings = between(dovecot, sink) | {"IMAP_URL": dovecot.url(wire.port, login=USER)}
        shop = stack.enter_context(mail_shop(settings))
        log_in(tokens := Tokens(shop.desk.home, shop.clock), oauth_server, shop.clock())
        stack.enter_context(shop.running())
        oauth_server.refresh_token = "withdrawn"
        shop.clock.advance(hours=2)
        wire.hang_up()
        dovecot.deliver(mail(QUESTION))
        assert "countersign mail login" in until(lambda: sink.to(OWNER))[0].get_content()
        until(lambda: not shop.healthy())
        tries = len(wire.said)
        until(lambda: len(wire.said) > tries + 2)
        assert len(shop.queue()) == 1
        log_in(tokens, oauth_server, shop.clock())
        until(lambda: sink.to(DANA) and shop.healthy() and not shop.queue())
    assert len(sink.to(OWNER)) == 1


def test_a_short_outage_troubles_nobody_and_a_long_one_is_told(mailbox, sink):
    with Wire(mailbox.port) as wire, mail_shop(between(mailbox, sink, wire.port)) as shop, shop.running():
        for told in (1, 2):
            wire.cut, first = lambda piece: "before", len(wire.said)
            wire.hang_up()
            until(lambda first=first: len(wire.said) > first + 3)
            assert not shop.queue()
            shop.clock.advance(minutes=6)
            until(lambda told=told: len(sink.to(OWNER)) == told)
            wire.cut = lambda piece: None
            until(lambda: not shop.queue() and sum(b"IDLE" in piece for piece in wire.said[first:]) >= 2)  # noqa: B023


def test_we_fall_silent_in_a_thread_that_the_owner_answers(shop, mailbox, sink):
    with shop.running():
        mailbox.deliver(first := mail(QUESTION))
        until(lambda: sink.to(DANA))
        mailbox.deliver(owners_answer(DANA, id_of(first)), mailbox.sent)
        with shop.desk.store.read() as db:
            until(lambda: chain.latest(db, "taken over"))
        mailbox.deliver(mail("Please refund order 1001.", answers=id_of(first)))
        assert shop.handled(2) == ["answered", "queued"]
        until(lambda: sink.to(OWNER))
    assert len(sink.to(DANA)) == 1 and not shop.moved()


def test_an_answer_given_while_we_were_down_counts(shop, mailbox, sink):
    with shop.running():
        pass
    mailbox.deliver(request := mail("Please refund order 1001."))
    mailbox.deliver(owners_answer(DANA, id_of(request)), mailbox.sent)
    with shop.running():
        assert shop.handled(1) == ["queued"]
    assert not shop.moved() and not sink.to(DANA)


def test_letters_with_a_token_are_not_copied_nor_those_that_the_provider_files(shop, mailbox, sink):
    def file_it(envelope):
        if DANA in envelope.rcpt_tos:
            with new_mailbox(mailbox.port) as other:
                other.deliver(envelope.original_content, mailbox.sent)

    sink.on_mail = file_it
    with shop.running():
        mailbox.deliver(mail(QUESTION))
        until(lambda: sink.to(DANA))
        mailbox.deliver(mail("Please refund order 1002. I paid as omar@mail.example.", OMAR, proven=False))
        mailbox.deliver(mail("Would you sponsor our fair?", STRANGER, proven=False))
        until(lambda: sink.to(OWNER) and sink.to(OMAR))
        mailbox.deliver(mail(QUESTION, "last@post.example"))
        until(lambda: any(b"To: last@" in raw for raw in mailbox.fetch(folder=mailbox.sent)))
    recipients = [re.search(rb"To: (.*)\r", raw)[1].decode() for raw in mailbox.fetch(folder=mailbox.sent)]
    assert recipients == [DANA, "last@post.example"]


@pytest.mark.parametrize(("when", "at"), [("before", b"APPEND"), ("after", b"Auto-Submitted")])
def test_a_drop_while_copying_leaves_one_copy(mailbox, sink, when, at):
    with Wire(mailbox.port) as wire, mail_shop(between(mailbox, sink, wire.port)) as shop, shop.running():
        cut = wire.cut_once(when, lambda piece: at in piece)
        for sender in (DANA, OMAR):
            mailbox.deliver(mail(QUESTION, sender))
            until(cut.is_set)
        until(lambda: any(OMAR.encode() in raw for raw in mailbox.fetch(folder=mailbox.sent)))
    assert len(mailbox.fetch(folder=mailbox.sent)) == 2


def test_ordinary_oddities_from_mailbox_to_ending(shop, mailbox, sink):
    away = mail("I am away. Please refund order 1002.", OMAR, headers={"Auto-Submitted": "auto-replied"})
    nameless = [re.sub(rb"Message-ID: .*\n", b"", mail(QUESTION, f"{name}@post.example")) for name in "ab"]
    inline = mail("> How can we help?\nPlease refund order 1001.\n> Anything else?\nNo, thanks.", subject="Re: Hi")
    with shop.running():
        for raw in (away, *nameless, nameless[0], inline):
            mailbox.deliver(raw)
        # osTicket/osTicket#1041; chatwoot/chatwoot#9069; freescout-help-desk/freescout#2578
        assert shop.handled(4) == ["robot", "answered", "answered", "answered"]
    assert shop.moved() == [("1001", "32.00", DANA)] and not shop.letters(OMAR)


def test_with_no_profile_a_sender_s_own_results_are_not_believed(mailbox, sink):
    """NousResearch/hermes-agent#88560"""
    with mail_shop(between(mailbox, sink), mail={"provider": "none"}) as shop, shop.running():
        mailbox.deliver(mail("Please refund order 1001."))
        assert shop.handled(1) == ["payer asked"]
        assert not shop.moved()


def test_a_bounce_of_our_reply_reaches_the_owner(shop, mailbox, sink):
    with shop.running():
        mailbox.deliver(mail(QUESTION))
        until(lambda: sink.envelopes)
        mailbox.deliver(
            b"Return-Path: <>\r\nFrom: MAILER-DAEMON@post.example\r\nSubject: Undelivered Mail Returned to Sender\r\n"
            b'Content-Type: multipart/report; boundary="b"\r\n\r\n--b\r\n\r\nNo such user.\r\n'
            b"--b\r\nContent-Type: message/delivery-status\r\n\r\nAction: failed\r\n"
            b"--b\r\nContent-Type: message/rfc822\r\n\r\n" + sink.envelopes[0].original_content + b"--b--\r\n"
        )
        assert f"{DANA} (Re: Hello) was not delivered" in until(lambda: sink.to(OWNER))[0].get_content()


def test_a_contact_form_is_countersigned_by_the_payer_s_reply(shop, mailbox, sink):
    form = f"Name:\nDana Reyes\n\nEmail:\n{DANA}\n\nBody:\nPlease refund order 1001."
    with shop.running():
        mailbox.deliver(mail("Your login code is 123456.", "mailer@shopify.com", "Log in"))
        mailbox.deliver(mail(form, "mailer@shopify.com", "New customer message", headers={"Reply-To": DANA}))
        (request,) = until(lambda: sink.to(DANA))
        assert not shop.moved()
        mailbox.deliver(mail("Yes please", subject="Re: Your order", answers=request["Message-ID"]))
        until(lambda: len(sink.to(DANA)) == 2)
    assert shop.moved() == [("1001", "32.00", DANA)] and shop.endings() == ["robot", "payer asked", "yes or no"]


def test_a_conversation_is_its_sender_s_alone(shop, mailbox, sink):
    with shop.running():
        mailbox.deliver(mail("Please refund order 1001."))
        (notice,) = until(lambda: sink.to(DANA))
        for sender in (DANA, OMAR):
            mailbox.deliver(mail("Where is my refund?", sender, "Re: Hello", answers=notice["Message-ID"]))
        until(lambda: len(sink.to(DANA)) == 2 and sink.to(OMAR))
    assert "32.00" in sink.to(DANA)[1].get_content() and len(shop.moved()) == 1
    assert not re.search("1001|32.00", sink.to(OMAR)[0].get_content())


@pytest.mark.parametrize("marks_survive", [True, False])
def test_two_daemons_writing_to_each_other_stop_by_themselves(pymap, marks_survive):
    """In the second case the relay takes off all that shows a robot, and makes every mail a question."""
    other = "help@rival.example"
    with ExitStack() as stack:
        boxes = {address: stack.enter_context(new_mailbox(pymap)) for address in (SHOP, other)}
        relay = stack.enter_context(Sink())

        def pass_on(envelope):
            sender, raw = envelope.mail_from, envelope.original_content
            stamp = f"Authentication-Results: mx.google.com; dmarc=pass header.from={sender.partition('@')[2]}\r\n"
            if box := boxes.get(envelope.rcpt_tos[0]):
                box.deliver(stamp.encode() + raw if marks_survive else mail(QUESTION, sender, answers=id_of(raw)))

        relay.on_mail = pass_on
        ours, theirs = (stack.enter_context(mail_shop(between(box, relay), address=at)) for at, box in boxes.items())
        with ours.running(), theirs.running():
            boxes[SHOP].deliver(mail(QUESTION, other))
            if marks_survive:
                assert theirs.handled(1) == ["robot"]
            else:
                until(ours.queue)
        assert not any(row.state == "waiting" for row in ours.letters(other) + theirs.letters(SHOP))
    assert (len(relay.to(other)), len(relay.to(SHOP))) == ((1, 0) if marks_survive else (3, 3))
