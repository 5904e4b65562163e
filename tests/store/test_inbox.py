import pytest

from countersign.domain.email import Intake
from countersign.pipeline.post.intake import receive
from countersign.pipeline.post.work import take_next, work
from countersign.store import inbox
from tests.shops import DANA, OMAR, mail


def test_the_same_bytes_are_stored_once(shop):
    raw = mail("Hello")
    assert receive(shop.desk, raw, Intake.IMAP) is not None
    assert receive(shop.desk, raw, Intake.IMAP) is None


def test_one_senders_mails_run_in_order_and_do_not_hold_up_anothers(shop):
    first, second, third = (receive(shop.desk, mail("Thanks!", DANA), Intake.FILE) for _ in range(3))
    shop.clock.advance(seconds=1)
    other = receive(shop.desk, mail("Thanks!", OMAR), Intake.FILE)
    shop.clock.advance(seconds=1)
    taken = []
    while job := take_next(shop.desk):
        taken.append(job.id)
        work(shop.desk, job)
    assert taken == [first, other, second, third]


def test_a_leased_mail_is_not_taken_until_its_lease_runs_out(shop):
    receive(shop.desk, mail("Thanks!"), Intake.FILE)
    job = take_next(shop.desk)
    shop.clock.advance(seconds=5)
    with shop.desk.store.write() as tx:
        inbox.renew(tx, [job], shop.clock())
    shop.clock.advance(seconds=5)
    assert take_next(shop.desk) is None
    shop.clock.advance(seconds=2)
    assert take_next(shop.desk).attempt == 2


def test_a_worker_that_wakes_after_its_lease_can_commit_nothing(shop):
    receive(shop.desk, mail("Please refund order 1001."), Intake.FILE)
    frozen = take_next(shop.desk)
    shop.clock.advance(seconds=7)
    work(shop.desk, take_next(shop.desk))
    work(shop.desk, frozen)
    assert shop.moved() == [("1001", "32.00", DANA)]
    assert len(shop.letters(DANA)) == 1
    with pytest.raises(inbox.LeaseLost), shop.desk.store.write() as tx:
        inbox.note(tx, frozen, subject="late")


def crash(shop, times):
    for _ in range(times):
        assert take_next(shop.desk)
        shop.clock.advance(seconds=7)


def test_a_mail_that_kills_its_worker_three_times_alone_is_set_aside(shop):
    receive(shop.desk, mail("Please refund order 1001."), Intake.FILE)
    crash(shop, inbox.CRASHES_SHARED + 3)
    work(shop.desk, take_next(shop.desk))
    assert shop.moved() == []
    assert "set aside" in shop.queue()[0].reason
    assert take_next(shop.desk) is None


def test_mail_that_was_in_hand_beside_a_deadly_one_is_not_blamed(shop):
    deadly = receive(shop.desk, mail("Thanks!", OMAR), Intake.FILE)
    receive(shop.desk, mail("Please refund order 1001."), Intake.FILE)
    for _ in range(8):
        in_hand = []
        while not any(job.suspect for job in in_hand) and (job := take_next(shop.desk, alone=not in_hand)):
            in_hand.append(job)
        assert len(in_hand) <= 1 or not any(job.suspect for job in in_hand)
        if not any(job.id == deadly and not job.deadly for job in in_hand):
            for job in in_hand:
                work(shop.desk, job)
        shop.clock.advance(seconds=7)
    assert shop.moved() == [("1001", "32.00", DANA)]
    assert [item.mail for item in shop.queue()] == [deadly]


def test_attempts_that_met_an_outage_do_not_count(shop):
    receive(shop.desk, mail("Please refund order 1001."), Intake.FILE)
    for _ in range(10):
        job = take_next(shop.desk, alone=False)
        assert not job.last_try
        with shop.desk.store.leasing() as db:
            inbox.excuse(db, job)
        shop.clock.advance(seconds=7)
    work(shop.desk, take_next(shop.desk))
    assert shop.moved() == [("1001", "32.00", DANA)]
