import json
from base64 import b64encode
from datetime import timedelta

import pytest
from sqlalchemy import event, inspect

from countersign.domain.decision import State
from countersign.domain.email import Intake
from countersign.domain.errors import BadSetting, CountersignError
from countersign.domain.letter import Kind, Letter
from countersign.domain.money import Money
from countersign.domain.proposal import Action, Proposal
from countersign.domain.verdict import Approver
from countersign.evidence import verifier
from countersign.paypal.simulator.faults import Fault
from countersign.pipeline.agents import mandates
from countersign.pipeline.history.following import follow
from countersign.pipeline.holds import queue_actions
from countersign.pipeline.holds.approvals import approve
from countersign.pipeline.holds.queue_actions import send_reply
from countersign.pipeline.post.intake import receive
from countersign.pipeline.post.work import take_next, work
from countersign.pipeline.privacy import person, retention
from countersign.pipeline.privacy.erasing import erase
from countersign.pipeline.setup.ownership import change_owner
from countersign.shop import merging, offers, suppliers, transfers
from countersign.shop.shopfile import records_from
from countersign.store import inbox, outbox, search, threads
from countersign.store.home import Home
from countersign.trials.replay import play
from tests.agents import WALLET, Agent
from tests.baskets import GLAZE, INVOICE, KILN, approved, list_prices
from tests.console import client_of
from tests.disputed import book, dispute_on, form_of
from tests.invoice_files import send, ubl
from tests.receipts import ask_refund, held, receipt_of
from tests.shops import DANA, OMAR, OWNER, PAYEE, STRANGER, SUPPLIER, Scripted, mail, order, payout, refund, shop_file

LOOKALIKE = "jor" + DANA
ORDERS = [order(), order("1003"), order("1004"), order("1002", OMAR, name="Omar Haddad", total="120.00")]
ORDERS.append(order("1005", LOOKALIKE, name="Jordana Li"))
HERS = ["Reyes", "quokka", "TRACK1001X", "Dana"]


@pytest.fixture
def shop(open_shop, tmp_path):
    return open_shop(keep=tmp_path / "home", orders=ORDERS)


def forget(shop, address=DANA, **how):
    return erase(shop.desk.store, shop.desk.home.path, address, shop.clock(), **how)


def on_disk(shop):
    """Every file of the home, the write-ahead logs included. What a database server keeps is read from its tables."""
    if shop.desk.store.shared:
        with shop.desk.store.read() as db:
            rows = [db.exec_driver_sql(f"SELECT * FROM {name}").all() for name in inspect(db).get_table_names()]
        return ascii([tuple(row) for table in rows for row in table]).lower().replace(LOOKALIKE, "").encode()
    files = [path for path in shop.desk.home.path.rglob("*") if path.is_file()]
    assert any(path.name.endswith("-wal") for path in files)
    return b"".join(path.read_bytes() for path in files).replace(LOOKALIKE.encode(), b"").lower()


def left(shop, *words):
    held_bytes = on_disk(shop).replace(b"jordana", b"")
    return [word for word in words if word.lower().encode() in held_bytes]


def plant(shop):
    """Dana in every place that mail, money and the console can put her."""
    paid = ask_refund(shop, subject="My quokka teapot")
    shop.write("A quokka ate it. " * 3000, agent=Scripted(text="Dana Reyes, sorry about the quokka", hand_off="quokka"))
    send_reply(shop.desk, shop.queue()[-1].id, "Dear Dana, what a quokka.", "console")
    shop.write("Refund order quokka please", agent=Scripted(refund("quokka"), payout(payee="quokka@post.example")))
    asked = shop.write("I am Dana Reyes. Refund order 1003.", STRANGER, name="D", agent=Scripted(refund("1003")))
    quoting = f"Is this true?\n\n> From: Dana Reyes <{DANA.upper()}>\n> The quokka is well."
    shop.write(quoting, OMAR, name="Omar", agent=Scripted(text=f"Ask\n{DANA}", hand_off="unsure"))
    shop.write(f"Pay {DANA} for invoice KW-77", SUPPLIER, name="Kiln", agent=Scripted(payout(payee=DANA)))
    encoded = b64encode(f"Write to {DANA} please.".encode())
    raw = mail("@@", LOOKALIKE, name="Jordana Li").replace(b"7bit", b"base64").replace(b"@@", encoded)
    play(shop.desk, raw)
    play(shop.desk, b"From: dana@post.example\r\n" + b"X-Quokka: " + b"quokka " * 200_000 + b"\r\n\r\n")
    shop.tick(minutes=1)
    return paid, shop.decision(asked), encoded.decode()


def test_an_erased_person_is_in_none_of_the_files_and_everything_still_verifies(shop):
    paid, _, encoded = plant(shop)
    omars, old = held(shop), receipt_of(shop, paid, DANA)
    assert left(shop, DANA, encoded, *HERS) == [DANA, encoded, *HERS]

    found = forget(shop, decline=True)

    assert (len(found.person.mails), len(found.person.orders), len(found.quoting)) == (3, 3, 5)
    assert left(shop, DANA, encoded, *HERS) == []
    assert shop.ledger_break() is None
    assert verifier.check(old) and verifier.check(receipt_of(shop, paid, DANA))
    assert f"asker: {OMAR}" in verifier.check(receipt_of(shop, omars, OMAR))
    assert left(shop, "Is this true?", "Omar Haddad") == ["Is this true?", "Omar Haddad"]
    assert shop.order("1005").payer == LOOKALIKE
    assert not forget(shop)


def test_the_shop_and_its_console_go_on_afterwards(shop, console):
    plant(shop)
    omars = held(shop)
    forget(shop, decline=True)
    written = len(shop.letters())
    shop.tick(days=2)
    assert not [row for row in shop.letters()[written:] if row.recipient not in (OWNER, OMAR)]
    assert not [row for row in shop.letters() if row.recipient.endswith(".invalid") and row.due_at]
    assert approve(shop.desk, omars, Approver.OWNER, "console").state is State.ALLOWED
    pages = [rule.rule for rule in console.application.url_map.iter_rules() if "GET" in rule.methods]
    pages = [page for page in pages if "<" not in page] + [f"/queue/{item}" for item in range(1, 8)]
    assert [page for page in pages if console.get(page).status_code >= 500] == []


def test_a_request_that_waits_stops_an_erasure_unless_it_is_declined(shop):
    _, waiting, _ = plant(shop)
    with pytest.raises(CountersignError, match=r"waits for payer.*--decline"):
        forget(shop)
    assert shop.order().payer == DANA
    forget(shop, decline=True)
    assert "The owner said: no" in verifier.check(receipt_of(shop, waiting))[0]
    with pytest.raises(CountersignError, match="already been answered"):
        approve(shop.desk, waiting, Approver.PAYER, "link")


def test_money_in_flight_stops_an_erasure_until_it_has_landed(shop):
    shop.simulator.script(Fault.ANSWER_LOST)
    assert ask_refund(shop).outcome == "unknown"
    with pytest.raises(CountersignError, match="still unknown at PayPal"):
        forget(shop, decline=True)
    shop.tick(seconds=10)
    assert forget(shop) and len(shop.moved()) == 1


def test_erasure_resets_no_limit_and_no_import_brings_her_back(shop):
    ask_refund(shop), ask_refund(shop, "1003")
    forget(shop)
    with shop.desk.store.write() as tx:
        merging.merge(tx, records_from(shop_file(orders=[*ORDERS, order("1006")])).orders, merging.Source.SHOP)
    assert (shop.order().addresses, shop.order().name, shop.order().left.minor) == ((), "[erased]", 0)
    decision = ask_refund(shop, "1006")
    assert "too-many-refunds" in decision.rules
    assert receipt_of(shop, decision)["entries"][1]["entry"]["body"]["facts"]["moved_today"] == 6400


def test_an_accepted_dispute_still_counts_against_an_erased_payer(shop):
    dispute = dispute_on(shop)
    hold = shop.desk.runtime.propose_as_owner(Proposal(Action.ACCEPT_DISPUTE, dispute))
    approve(shop.desk, hold, Approver.OWNER, "console")
    book(shop, dispute, "1001")
    forget(shop)
    with shop.desk.store.read() as db:
        assert transfers.refunds_to(db, DANA, shop.clock() - timedelta(days=1)) == 1


def test_what_leads_to_her_refunds_goes_when_no_limit_needs_it(shop):
    ask_refund(shop)
    forget(shop)
    for days, still in ((29, True), (2, False)):
        shop.clock.advance(days=days)
        retention.expire(shop.desk.store, None, shop.clock())
        with shop.desk.store.read() as db:
            assert (db.exec_driver_sql("SELECT payee FROM transfers").scalar() != "[erased]") is still


def test_an_erased_mail_delivered_again_is_neither_handled_nor_kept(shop):
    raw = mail("Please refund the mug from order 1001, quokka.")
    shop.desk.agent = Scripted(refund("1001", "9.00"))
    assert play(shop.desk, raw)["decisions"]
    forget(shop, decline=True)
    for again in (raw, b"Received: from elsewhere\r\n" + raw):
        play(shop.desk, again)
    assert len(shop.desk.agent.shown) == 1
    assert not forget(shop) and left(shop, DANA, "quokka") == []


def test_a_supplier_is_erased_only_once_nothing_is_owed(shop):
    with pytest.raises(CountersignError, match="KW-77 is still owed"):
        forget(shop, PAYEE)
    shop.write("Please pay invoice KW-77.", SUPPLIER, name="Kiln", agent=Scripted(payout()))
    for _ in range(4):
        shop.tick(minutes=5)
    assert forget(shop, SUPPLIER) and forget(shop, PAYEE)
    assert left(shop, SUPPLIER, PAYEE) == []
    with shop.desk.store.read() as db:
        assert suppliers.find_invoice(db, "KW-77").paid


def test_erasure_reaches_baskets_price_lists_preferences_and_mailed_invoices(open_shop, tmp_path):
    shop = open_shop(keep=tmp_path / "home", settings=WALLET)
    agent, attached = Agent(shop), b64encode(ubl())[:60].decode()
    list_prices(shop, "kiln", KILN + f"X-1,Ask {SUPPLIER} for a quokka,,9\n")
    send(shop, ubl(), text="Please pay the attached invoice.")
    queue_actions.approve(shop.desk, shop.queue()[-1].id, "test")
    basket = approved(agent, GLAZE, INVOICE)
    bought = agent.call("run_basket", basket_id=basket["id"])["lines"][0]["receipt"]
    agent.call("remember", name=SUPPLIER, value=f"Pay at {PAYEE}")
    mandates.stop(shop.desk, agent.name, "test")
    for _ in range(4):
        shop.tick(minutes=5)
    assert left(shop, SUPPLIER, PAYEE, "quokka", attached) == [SUPPLIER, PAYEE, "quokka", attached]

    assert forget(shop, SUPPLIER) and left(shop, SUPPLIER, "quokka", attached) == []
    assert forget(shop, PAYEE) and left(shop, PAYEE) == []
    with shop.desk.store.read() as db:
        assert offers.lists(db) == []
    assert agent.call("verify_receipt", receipt_id=bought["id"])["holds"] and agent.call("list_baskets")["baskets"]
    assert agent.call("mandate_status")["mandates"] == [] and agent.buy(payee=OMAR)["rules"] == ["no-mandate"]
    console = client_of(shop.desk).log_in()
    pages = ("/oversight/agents/buyer", f"/oversight/baskets/{basket['id']}", f"/verify/{bought['id']}")
    assert [console.get(page).status_code for page in pages] == [200] * 3
    assert shop.ledger_break() is None


def test_the_owner_cannot_be_erased(shop):
    with pytest.raises(CountersignError, match="owner's"):
        forget(shop, OWNER)


def test_a_chosen_name_cannot_erase_other_peoples_mail(shop):
    shop.write("Where is it?", name="Thank you")
    shop.write("Thank you for the tea.", OMAR, name="Omar")
    assert forget(shop).quoting == []
    assert left(shop, "Thank you for the tea.")


def test_an_export_has_all_of_hers_and_nothing_of_anyone_elses(shop):
    paid, _, _ = plant(shop)
    ask_refund(shop, "1002")
    with shop.desk.store.read() as db:
        hers = person.export(db, DANA)
    text = json.dumps(hers)
    assert (len(hers["orders"]), len(hers["mail"]), hers["payments"][0]["amount"]) == (3, 4, "32.00 USD")
    assert all(each in text for each in (paid.id, "My quokka teapot", "what a quokka"))
    assert not any(each in text for each in (OMAR, STRANGER, SUPPLIER, "Is this true", "120.00"))
    [token] = [row.message_id.split("@")[0].split(".", 1)[1] for row in shop.letters(DANA, "confirmation")]
    assert token not in text


def test_mail_text_goes_after_its_time_unless_it_still_waits(shop):
    paid = ask_refund(shop, subject="My quokka teapot")
    held(shop)
    shop.clock.advance(days=300)
    shop.write("A wombat now.", agent=Scripted())
    usual = retention.period(shop.desk.home)
    assert retention.expire(shop.desk.store, usual, shop.clock()) == 0
    shop.clock.advance(days=101)
    assert retention.expire(shop.desk.store, None, shop.clock()) == 0
    while retention.expire(shop.desk.store, usual, shop.clock()):
        pass
    with shop.desk.store.read() as db:
        assert [bool(inbox.raw_of(db, number)) for number in (1, 2, 3)] == [False, True, True]
        assert threads.heading(db, 1).sender.address == DANA
        if not shop.desk.store.shared:
            db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    assert left(shop, "quokka", "wombat") == ["wombat"]
    assert shop.ledger_break() is None and verifier.check(receipt_of(shop, paid))


def test_the_period_is_a_setting(tmp_path):
    assert retention.period(Home(tmp_path, {"KEEP_MAIL_DAYS": "90"})) == timedelta(days=90)
    assert retention.period(Home(tmp_path, {"KEEP_MAIL_DAYS": "0"})) is None
    with pytest.raises(BadSetting, match="30 or more"):
        retention.period(Home(tmp_path, {"KEEP_MAIL_DAYS": "3"}))


def test_a_dispute_keeps_her_until_it_ends_and_its_evidence_and_her_invoices_then_go(shop, console):
    dispute = dispute_on(shop)
    console.post(f"/disputes/{dispute}", data=form_of(console, dispute, notes="Dana Reyes has the quokka."))
    shop.simulator.add_invoice("S-1", DANA, Money(500, "USD"), shop.clock().date())
    shop.desk.runtime.propose_as_owner(Proposal(Action.REMIND_INVOICE, "S-1"))
    with pytest.raises(CountersignError, match="its evidence"):
        forget(shop, decline=True)
    shop.simulator.resolve_dispute(dispute, buyer_wins=False)
    book(shop, dispute, "1001")
    with shop.desk.store.read() as db:
        hers = person.export(db, DANA)
    assert (hers["disputes"][0]["id"], hers["invoices"][0]["number"]) == (dispute, "S-1")
    forget(shop, decline=True)
    ours = b"".join(path.read_bytes() for path in shop.desk.home.path.glob("countersign.db*")).lower()
    assert not any(word in ours for word in (b"reyes", b"quokka")) and left(shop, DANA) == []


def test_she_can_no_longer_be_found_by_search(shop):
    def found():
        with shop.desk.store.read() as db:
            return [word for word in ("quokka", "reyes", "true") if search.find(db, [word], search.NEWEST, 9).numbers]

    plant(shop)
    while follow(shop.desk):
        pass
    assert found() == ["quokka", "reyes", "true"]
    forget(shop, decline=True)
    assert found() == ["true"]


def test_mail_that_comes_during_an_erasure_is_not_stranded(shop):
    desk, steps, in_hand = shop.desk, [], []
    event.listen(desk.store.engine, "commit", lambda _: steps.append("erased"), once=True)

    @event.listens_for(desk.store.engine, "engine_connect")
    def two_mails_come(_):
        if steps == ["erased"]:
            steps.append("came")
            for text in ("Do you ship to Canada?", "When do you blend?"):
                receive(desk, mail(text), Intake.FILE)
            in_hand.append(take_next(desk))

    forget(shop)
    work(desk, *in_hand)
    assert b"When do you blend?" in take_next(desk).raw


def test_an_erasure_asks_no_more_of_the_database_for_each_mail_and_alert_on_record(shop):
    def statements_to_erase(address, name):
        shop.write(f"Is {address} a customer?", STRANGER, agent=Scripted(hand_off="unsure"))
        alert(f"about {len(name)}", f"Someone asks after {name}.")
        asked = []
        event.listen(shop.desk.store.engine, "before_cursor_execute", lambda *call: asked.append(call[2]))
        forget(shop, address)
        return len(asked)

    def alert(key, text):
        with shop.desk.store.write() as tx:
            outbox.add(tx, key, Letter(Kind.ALERT, OWNER, "It waits", text), "shop.example", shop.clock())

    few = statements_to_erase(OMAR, "Omar Haddad")
    for n in range(40):
        alert(f"other {n}", "Nothing about them.")
        receive(shop.desk, mail(f"Question {n}", f"writer{n}@post.example"), Intake.FILE)
    assert statements_to_erase(LOOKALIKE, "Jordana Li") < few + 20
    assert "Omar Haddad" not in str(shop.letters(OWNER)) and "Jordana Li" not in str(shop.letters(OWNER))


def test_an_address_that_ends_in_hers_is_someone_elses(open_shop):
    shop = open_shop(orders=[order(payer="neil@firm.example"), order("1002", "o'neil@firm.example")])
    shop.write("Is 'neil@firm.example' a customer?", STRANGER, agent=Scripted())
    assert forget(shop, "neil@firm.example").quoting
    assert (shop.order().payer, shop.order("1002").payer) == ("", "o'neil@firm.example")


def test_her_words_go_from_alerts_to_an_earlier_owner_too(shop):
    shop.write("A quokka ate it.", subject="My quokka", agent=Scripted(hand_off="unsure"))
    shop.tick()
    assert "quokka" in shop.letters(OWNER)[0].body
    with shop.desk.store.write() as tx:
        change_owner(tx, "new@larkspur.example", shop.clock())
    assert forget(shop) and left(shop, "quokka") == []


def test_her_mail_that_is_handled_while_the_rest_is_being_read_goes_too(shop):
    written = []

    @event.listens_for(shop.desk.store.engine, "before_cursor_execute")
    def she_writes(db, cursor, statement, *_):
        if "FROM raw_mail ORDER BY" in " ".join(statement.split()) and not written:
            written.append(True)
            shop.write("A quokka ate it.", agent=Scripted())

    assert forget(shop) and written and left(shop, "quokka", DANA) == []
