"""Backing up, restoring, and moving to PostgreSQL."""

import json
import zipfile
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
from sqlalchemy import select, text

from countersign.client.operations import Terms
from countersign.daemon.chores import settle_transfers
from countersign.domain.email import Intake
from countersign.domain.errors import CountersignError, TryLater
from countersign.domain.verdict import Approver
from countersign.paypal.simulator.faults import Fault, Faults
from countersign.pipeline.agents import composing, enlisting, mandates
from countersign.pipeline.desk import open_desk
from countersign.pipeline.holds.approvals import approve
from countersign.pipeline.post.intake import receive
from countersign.pipeline.post.work import take_next, work
from countersign.pipeline.setup.founding import found
from countersign.pipeline.upkeep.backup import back_up
from countersign.pipeline.upkeep.moving import move_database
from countersign.pipeline.upkeep.restoring import restore
from countersign.pipeline.upkeep.resuming import resume
from countersign.shop import mandates as stored_mandates
from countersign.shop.shopfile import records_from
from countersign.store import marks
from countersign.store.columns import metadata
from countersign.store.database import Store
from countersign.store.home import MOVED_TO, Home
from countersign.trials.throwaway import NoDns, Throwaway
from tests.commands import countersign, one_line_error
from tests.imports import Books
from tests.mailshop import MailShop, between, mail_shop
from tests.servers import until
from tests.shops import DANA, NOW, OMAR, PAYEE, SUPPLIER, Trial, mail, order, payout, refund, shop_file

pytest_plugins = ["tests.servers"]

PAY = "Please pay invoice KW-77."


@pytest.fixture
def file(tmp_path):
    return tmp_path / "shop.backup"


@pytest.fixture
def restored(tmp_path, file):
    """The shop of the backup, in a new home, before the same PayPal and clock."""
    with ExitStack() as stack:

        def opened(old, kind=Trial, **settings):
            home = Home(tmp_path / "restored", {"PAYPAL": "simulated", **settings})
            restore(home, file, old.clock())
            desk = open_desk(home, old.clock, transport=old.simulator.transport(), resolver=NoDns(), durable=False)
            return kind(Throwaway(stack.enter_context(desk), old.simulator), old.clock)

        yield opened


def backed_up(shop, file):
    assert back_up(shop.desk.home, shop.desk.store, file, shop.clock())[1] is None
    shop.clock.advance(minutes=20)


def tables(store):
    with store.read() as db:
        return {table.name: sorted(map(repr, db.execute(select(table)))) for table in metadata.sorted_tables}


def reasons(shop):
    return " ".join(item.reason for item in shop.queue())


def test_what_was_paid_after_the_backup_is_not_paid_again_and_counts(open_shop, each_database, file, restored, request):
    invoices = [{"id": name, "supplier": "kiln", "amount": "180.00"} for name in ("KW-77", "KW-78")]
    limits, orders = {"payout_daily": "200.00", "refund_daily": "40.00"}, [order(), order("1003", OMAR)]
    old = open_shop(settings=each_database, limits=limits, orders=orders, invoices=invoices)
    backed_up(old, file)
    old.write(PAY, SUPPLIER)
    old.write("Please refund order 1001.")
    into = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if each_database else {}
    shop = restored(old, **into)
    assert resume(shop.desk) == ""
    assert "order 1001 since the backup" in reasons(shop) and "outside Countersign" not in reasons(shop)
    asked = [(PAY, SUPPLIER), ("Please refund order 1001.", DANA), ("Please pay invoice KW-78.", SUPPLIER)]
    made = [shop.write(*each)["decisions"][0] for each in [*asked, ("Please refund order 1003.", OMAR)]]
    assert [each["verdict"] for each in made] == ["refuse", "refuse", "hold", "hold"]
    assert [each["rules"] for each in made[2:]] == [["over-daily-payouts"], ["over-daily-refunds"]]
    assert shop.moved() == [("KW-77", "180.00", PAYEE), ("1001", "32.00", DANA)]
    assert shop.ledger_break() is None


def test_until_paypals_search_has_caught_up_nothing_moves_whoever_approves(shop, file, restored):
    hold = shop.decision(shop.write("Please refund order 1002.", OMAR))
    shop.simulator.script(Fault.REQUEST_LOST)
    shop.write("Please refund order 1001.")
    backed_up(shop, file)
    shop.simulator.set_search_lag(timedelta(hours=2))
    shop = restored(shop)
    receive(shop.desk, mail(PAY, SUPPLIER), Intake.FILE)
    assert "stays paused" in resume(shop.desk)
    with pytest.raises(TryLater, match="restored from a backup"):
        approve(shop.desk, hold, Approver.OWNER, "test")
    assert (settle_transfers(shop.desk), take_next(shop.desk), shop.moved()) == (0, None, [])
    assert {row.state for row in shop.letters(DANA) + shop.letters(OMAR)} == {"withheld"}
    assert "had not left by the backup" in reasons(shop)

    shop.clock.advance(hours=2)
    shop.simulator.inject(Faults(rate=1, kinds=[Fault.ERROR_BEFORE]))
    assert "stays paused" in resume(shop.desk)
    shop.simulator.inject(Faults())
    assert resume(shop.desk) == ""
    shop.tick()
    approve(shop.desk, hold, Approver.OWNER, "test")
    work(shop.desk, take_next(shop.desk))
    assert [record for record, _, _ in shop.moved()] == ["1001", "1002", "KW-77"]


@pytest.mark.parametrize("proposal", [payout(), refund(amount="9.00")], ids=["payout", "refund"])
@pytest.mark.parametrize("made_anew", [False, True])
def test_a_stored_transfer_that_went_out_under_any_key_is_not_sent_again(shop, file, restored, proposal, made_anew):
    shop.simulator.script(Fault.REQUEST_LOST)
    shop.desk.runtime.propose_as_owner(proposal)
    backed_up(shop, file)
    if made_anew:
        shop.simulator.script(Fault.LATE_FAILURE)
        for _ in range(4):
            shop.tick(minutes=1)
        assert shop.moved() == []
        shop.desk.runtime.propose_as_owner(proposal)
    shop.tick()
    assert len(shop.moved()) == 1
    shop = restored(shop)
    assert resume(shop.desk) == ""
    shop.tick(hours=1)
    assert len(shop.moved()) == 1


def test_a_payout_that_names_no_invoice_holds_those_that_it_may_have_paid(shop, file, restored):
    backed_up(shop, file)
    item = f'{{"receiver": "{PAYEE}", "amount": {{"value": "180.00", "currency": "USD"}}}}'
    shop.desk.connection.post("/v1/payments/payouts", f'{{"sender_batch_header": {{}}, "items": [{item}]}}'.encode())
    shop = restored(shop)
    assert resume(shop.desk) == ""
    assert shop.write(PAY, SUPPLIER)["decisions"][0]["rules"] == ["not-accepted"]
    assert "may have been paid" in reasons(shop)


def test_an_invoice_that_came_and_was_paid_after_the_backup_stays_paid_when_imported_again(shop, file, restored):
    later = json.dumps(shop_file(invoices=[{"id": "KW-90", "supplier": "kiln", "amount": "75.00"}]))
    backed_up(shop, file)
    Books(shop.desk.store).load(later)
    shop.write("Please pay invoice KW-90.", SUPPLIER)
    shop = restored(shop)
    assert resume(shop.desk) == ""
    Books(shop.desk.store).load(later)
    assert "already-paid" in shop.write("Please pay invoice KW-90.", SUPPLIER)["decisions"][0]["rules"]
    assert shop.moved() == [("KW-90", "75.00", PAYEE)]


def test_an_invoice_whose_number_paypal_cut_short_is_not_paid_again(open_shop, file, restored):
    number = "Расчётно-кассовый-документ-поставщика-2027-77"
    old = open_shop(invoices=[{"id": number, "supplier": "kiln", "amount": "180.00"}])
    backed_up(old, file)
    old.desk.runtime.propose_as_owner(payout(number))
    shop = restored(old)
    assert resume(shop.desk) == ""
    shop.desk.runtime.propose_as_owner(payout(number))
    assert len(shop.moved()) == 1


def test_mandates_do_not_come_back(shop, file, restored):
    enlisting.issue_token(shop.desk, "buyer", "test", new=True)
    terms = Terms(actions=["purchase"], each="50.00", total="100.00", payees=[PAYEE])
    with shop.desk.store.read() as db:
        mandate = composing.compose(db, "buyer", terms, shop.clock())
    mandates.grant(shop.desk, mandate, "test")
    backed_up(shop, file)
    with restored(shop).desk.store.read() as db:
        assert stored_mandates.get(db, mandate.id).revoked


def test_mail_that_is_fetched_again_goes_to_the_owner_and_new_mail_is_answered(database, mailbox, sink, file, restored):
    with mail_shop(between(mailbox, sink)) as old, old.running():
        back_up(old.desk.home, old.desk.store, file, old.clock())
        mailbox.deliver(mail("Please refund the mug on order 1001."), at=old.clock())
        until(lambda: sink.to(DANA))
    shop = restored(old, MailShop, **between(mailbox, sink))
    with shop.running():
        mailbox.deliver(mail(PAY, SUPPLIER), at=shop.clock() + timedelta(seconds=1))
        assert shop.handled(2) == ["queued", "answered"]
    assert [record for record, _, _ in shop.moved()] == ["1001", "KW-77"]
    assert len(sink.to(DANA)) == 1


def test_the_commands_carry_keys_and_settings_but_not_the_old_databases_address(tmp_path, file, postgres):
    old, new, url = tmp_path / "old", tmp_path / "new", postgres.new_database(with_tables=True)
    found(Home(old, {"DATABASE_URL": url}), records_from(shop_file()), NOW)
    (old / ".env").write_text(f"COUNTERSIGN_DATABASE_URL={url}\nCOUNTERSIGN_DKIM_KEY={old}/dkim.pem\nSOME_API_KEY=k\n")
    (old / "dkim.pem").write_text("key")
    assert countersign("backup", file, HOME=old, PAYPAL_CLIENT_SECRET="it's a \\ secret").returncode == 0
    assert countersign("restore", file, HOME=new).returncode == 0
    assert [path for path in [file, new, *new.rglob("*")] if path.stat().st_mode & 0o077] == []
    for name in ("dkim.pem", "keys/ledger.key", "keys/links.key"):
        assert (new / name).read_text() == (old / name).read_text()
    assert (new / ".env").read_text().splitlines() == [
        "SOME_API_KEY=k",
        "COUNTERSIGN_DKIM_KEY='dkim.pem'",
        r"COUNTERSIGN_PAYPAL_CLIENT_SECRET='it\'s a \\ secret'",
    ]
    assert "not empty" in one_line_error(countersign("restore", file, HOME=new))


@pytest.mark.parametrize("name", ["../outside", "keys/../../outside", "{tmp}/outside", "keys\\..\\x", "keys/", ""])
def test_an_odd_or_damaged_archive_leaves_nothing_behind(shop, file, tmp_path, name):
    backed_up(shop, file)
    if name:
        with zipfile.ZipFile(file, "a") as archive:
            archive.writestr(name.format(tmp=tmp_path), "x")
    else:
        file.write_bytes(file.read_bytes()[:-400])
    with pytest.raises(CountersignError, match="backup"):
        restore(Home(tmp_path / "new"), file, NOW)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["new", file.name]


def test_a_broken_ledger_is_named_at_the_backup_and_not_restored(shop, file, tmp_path):
    with shop.desk.store.write() as tx:
        tx.execute(text("UPDATE entries SET text = text || ' '"))
    assert back_up(shop.desk.home, shop.desk.store, file, NOW)[1].seq == 0
    with pytest.raises(CountersignError, match="replaces nothing"):
        back_up(shop.desk.home, shop.desk.store, file, NOW)
    with pytest.raises(CountersignError, match="Entry 0"):
        restore(Home(tmp_path / "new"), file, NOW)


def test_a_shop_moves_whole_and_once(open_shop, postgres, tmp_path):
    old, url = open_shop(keep=tmp_path / "home"), postgres.new_database()
    home = Home(tmp_path / "home", {"PAYPAL": "simulated"})
    old.write("Please refund order 1001.")
    old.write("Please refund order 1002.", OMAR)
    old.write('Rows travel in arrays: {"a", \\b}, 100% é', OMAR, subject="NULL")
    before = tables(old.desk.store)
    with pytest.raises(CountersignError, match="is running"):
        move_database(home, url)
    old.desk.store.close()
    taken = open_shop(settings={"DATABASE_URL": postgres.new_database(with_tables=True)})
    with pytest.raises(CountersignError, match="already holds a shop"):
        move_database(home, taken.desk.home.settings["DATABASE_URL"])

    assert countersign("move-database", url, HOME=home.path).returncode == 0
    assert url in (home.path / ".env").read_text()
    with pytest.raises(CountersignError, match="has been moved"):
        home.open()
    with pytest.raises(CountersignError, match="has been moved"):
        move_database(home, postgres.new_database(with_tables=True))
    moved = Home(home.path, {**home.settings, "DATABASE_URL": url})
    with open_desk(moved, old.clock, transport=old.simulator.transport(), resolver=NoDns()) as desk:
        shop, after = Trial(Throwaway(desk, old.simulator), old.clock), tables(desk.store)
        assert {name for name in before if before[name] != after[name]} == {"entries", "tip", "marks"}
        assert set(before["entries"]) < set(after["entries"])
        shop.write(PAY, SUPPLIER)
        assert [record for record, _, _ in shop.moved()] == ["1001", "KW-77"]
        assert shop.ledger_break() is None


def test_a_move_cut_short_at_its_last_step_can_be_made_again(postgres, tmp_path):
    home, url = Home(tmp_path), postgres.new_database(with_tables=True)
    found(home, records_from(shop_file()), NOW)
    with closing(home.open()) as store, store.write() as tx:
        marks.put(tx, MOVED_TO, url.partition("@")[2])
    assert move_database(home, url)
    Home(tmp_path, {"DATABASE_URL": url}).open().close()


def test_the_old_file_of_a_finished_move_cannot_fill_the_database_again(postgres, tmp_path):
    home, url = Home(tmp_path), postgres.new_database(with_tables=True)
    found(home, records_from(shop_file()), NOW)
    move_database(home, url)
    with closing(Store(url)) as lost, lost.write() as tx:
        tx.exec_driver_sql(f"TRUNCATE {', '.join(metadata.tables)}")
    with pytest.raises(CountersignError, match="restore a backup"):
        move_database(home, url)
