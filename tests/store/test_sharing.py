"""Several processes on one database."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from countersign.domain import clock
from countersign.domain.decision import State
from countersign.domain.email import Intake
from countersign.domain.errors import CountersignError
from countersign.domain.letter import Kind, Letter
from countersign.pipeline.desk import open_desk
from countersign.pipeline.post.intake import receive
from countersign.pipeline.post.work import take_next, work
from countersign.pipeline.setup.founding import found
from countersign.shop.shopfile import records_from
from countersign.store import marks, outbox, posts
from countersign.store.database import Store
from countersign.store.home import Home
from countersign.store.outages import outage
from countersign.store.tables.mail import inbox
from countersign.trials.throwaway import NoDns
from tests.commands import countersign, one_line_error
from tests.shops import DANA, NOW, OMAR, Clock, mail, order, refund, shop_file

FREEZES = """
import os, signal, sys
from countersign.store import database, marks
with database.Store(sys.argv[1]).write() as tx:
    marks.put(tx, "frozen", "was here")
    print(flush=True)
    os.kill(os.getpid(), signal.SIGSTOP)
"""


@pytest.fixture
def shared_shop(open_shop, postgres):
    return open_shop(settings={"DATABASE_URL": postgres.new_database(with_tables=True)})


def beside(shop, clock=None):
    """Another worker's Desk, with its own connections and locks."""
    return open_desk(shop.desk.home, clock or shop.clock, transport=shop.simulator.transport(), resolver=NoDns())


def test_200_requests_at_once_against_a_daily_limit_that_fits_10_move_exactly_10(open_shop, each_database):
    numbers = [str(2000 + n) for n in range(200)]
    orders = [order(number, f"payer{number}@post.example") for number in numbers]
    shop, together = open_shop(settings=each_database, limits={"refund_daily": "320.00"}, orders=orders), Barrier(200)
    with ExitStack() as stack, ThreadPoolExecutor(200) as pool:
        desks = [stack.enter_context(beside(shop)) for _ in range(4)]

        def ask(place):
            together.wait()
            return desks[place % 4].runtime.propose_as_owner(refund(numbers[place]))

        made = list(pool.map(ask, range(200)))
    assert len(shop.moved()) == 10
    assert [each.rules for each in made if each.state is not State.ALLOWED] == [("over-daily-refunds",)] * 190
    assert shop.ledger_break() is None


def test_a_writer_that_waited_sees_what_came_before_whatever_the_servers_default(postgres):
    url = postgres.new_database(with_tables=True)
    postgres.run(f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_isolation = 'repeatable read'")

    def count(_):
        with closing(Store(url)) as store:
            for _ in range(20):
                with store.write() as tx:
                    marks.put(tx, "count", (last := str(int(marks.get(tx, "count") or 0) + 1)))
        return int(last)

    with ThreadPoolExecutor(3) as pool:
        assert max(pool.map(count, range(3))) == 60


def test_a_database_made_under_the_c_locale_keeps_any_text(postgres):
    postgres.run("CREATE DATABASE ascii TEMPLATE template0 ENCODING SQL_ASCII LOCALE 'C'")
    with closing(Store(postgres.url("ascii"))) as store, store.write() as tx:
        marks.put(tx, "name", "Inés 茶")
        assert marks.get(tx, "name") == "Inés 茶"


def test_of_four_that_found_a_shop_at_once_on_a_fresh_database_one_does(postgres, tmp_path):
    home, together = Home(tmp_path, {"DATABASE_URL": postgres.new_database()}), Barrier(4)

    def init(_):
        together.wait()
        try:
            return found(home, records_from(shop_file()), NOW)
        except CountersignError as error:
            return "already holds a shop" in str(error)

    with ThreadPoolExecutor(4) as pool:
        assert sorted(map(str, pool.map(init, range(4)))) == ["None", "True", "True", "True"]
    assert countersign("ledger", "head", HOME=tmp_path, **home.settings).returncode == 0


def test_a_machine_with_keys_of_its_own_does_not_run(shared_shop, tmp_path):
    settings = shared_shop.desk.home.settings
    Home(tmp_path, settings).create().close()
    assert "not the key" in one_line_error(countersign("run", "--port", 0, HOME=tmp_path, **settings))


def test_a_lease_waits_neither_for_the_shops_lock_nor_for_a_locked_mail(shared_shop):
    first, second = (receive(shared_shop.desk, mail("Thanks!", who), Intake.FILE) for who in (DANA, OMAR))
    with beside(shared_shop) as other, shared_shop.desk.store.write() as tx:
        tx.execute(select(inbox).where(inbox.c.id == first).with_for_update())
        assert take_next(other).id == second
        assert take_next(other) is None


def test_a_process_frozen_in_a_transaction_loses_the_lock_and_commits_nothing(postgres):
    url = postgres.new_database(with_tables=True)
    with subprocess.Popen(
        [sys.executable, "-c", FREEZES, url], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as frozen:
        try:
            frozen.stdout.readline()
            with closing(Store(url)) as store, store.write() as tx:
                marks.put(tx, "other", "got its turn")
        finally:
            frozen.send_signal(signal.SIGCONT)
        assert frozen.wait() == 1
    assert postgres.run("SELECT name FROM marks", url.rpartition("/")[2]) == [("other",)]


def test_a_machine_whose_clock_is_a_day_fast_goes_by_the_databases(shared_shop, monkeypatch):
    class Fast(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=1)

    with beside(shared_shop, clock.system_clock) as right:
        real = time.time
        monkeypatch.setattr(time, "time", lambda: real() + 86_400)
        monkeypatch.setattr(clock, "datetime", Fast)
        with beside(shared_shop, clock.system_clock) as fast:
            assert right.clock() - timedelta(hours=1) < fast.clock() < datetime.now(UTC) + timedelta(hours=1)


def test_even_a_worker_whose_time_is_wrong_cannot_make_a_mail_pay_twice(shared_shop):
    receive(shared_shop.desk, mail("Please refund order 1001."), Intake.FILE)
    with beside(shared_shop, Clock(NOW + timedelta(hours=1))) as fast, ThreadPoolExecutor(2) as pool:
        desks = [shared_shop.desk, fast]
        assert all(pool.map(work, desks, [take_next(desk) for desk in desks]))
    assert len(shared_shop.moved()) == len(shared_shop.letters(DANA)) == 1


def test_a_post_has_one_holder_whose_trouble_all_can_see(shop):
    with shop.desk.store.leasing() as db:
        assert posts.claim(db, "imap", "a", "no login", NOW) == (True, "no login")
        assert posts.claim(db, "imap", "b", "", NOW + posts.LEASE / 2) == (False, "no login")
        assert posts.claim(db, "imap", "b", "", NOW + posts.LEASE) == (True, "")
        posts.give_up(db, "imap", "a", NOW)
        assert posts.claim(db, "imap", "a", "", NOW + posts.LEASE) == (False, "")


def test_a_sender_that_wakes_late_cannot_put_a_sent_letter_back(shop):
    with shop.desk.store.write() as tx:
        outbox.add(tx, "one", Letter(Kind.NOTICE, DANA, "Subject", "Body"), "larkspur.example", NOW)
        late, other = (outbox.lease(tx, outbox.find(tx, "one").id, NOW) for _ in range(2))
        outbox.finish(tx, other, outbox.Delivery.SENT, NOW)
        outbox.postpone(tx, late, NOW, "timed out")
        outbox.finish(tx, late, outbox.Delivery.FAILED, NOW)
    assert [(row.state, row.due_at) for row in shop.letters()] == [("sent", None)]


@pytest.mark.sqlite
def test_a_full_database_is_an_outage_and_a_bad_query_is_not(open_shop):
    store = open_shop().desk.store
    with pytest.raises(DBAPIError) as bad, store.write() as tx:
        tx.exec_driver_sql("SELECT nothing FROM marks")
    with pytest.raises(DBAPIError) as full, store.write() as tx:
        tx.exec_driver_sql("PRAGMA max_page_count = 1")
        marks.put(tx, "large", "x" * 1_000_000)
    assert (outage(bad.value), "full" in outage(full.value), store.refuses_writes) == ("", True, True)
