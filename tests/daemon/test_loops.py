import sqlite3

from sqlalchemy.exc import OperationalError

from countersign.daemon.loops import Shift, survive


def test_an_outage_is_logged_once_with_its_cause_however_many_loops_meet_it(shop, caplog):
    full = sqlite3.OperationalError("words that may quote a mail")
    full.sqlite_errorcode = sqlite3.SQLITE_FULL

    def step(_):
        raise OperationalError("INSERT", {}, full)

    shift = Shift(shop.desk)
    shift.stopping.set()
    for _ in range(5):
        survive(shift, step)
    assert [message.partition(". ")[0] for message in caplog.messages] == [
        "The database cannot be used just now: its disk is full"
    ]
