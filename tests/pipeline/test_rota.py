import pytest
from sqlalchemy import event

from countersign.domain.email import Intake
from countersign.pipeline.post.intake import receive
from countersign.pipeline.post.rota import Rota
from countersign.pipeline.post.work import take_next, work
from countersign.store import backlog, inbox
from countersign.store.inbox import Ending, Line
from countersign.trials.inboxes import PROVING, STAMPS, as_gmail_delivers
from tests.shops import DANA, OMAR, mail

NEW = "new@post.example"


class Counter:
    """One process's rota. Every step takes a millisecond."""

    def __init__(self, shop):
        self.shop, self.rota = shop, Rota()

    def comes(self, sender, auth="none", intake=Intake.FILE):
        self.shop.clock.advance(milliseconds=1)
        return receive(self.shop.desk, as_gmail_delivers(mail("Hello?", sender, proven=False), sender, auth), intake)

    def flood(self, count, sender="n{}@elsewhere.example", *how):
        return [self.comes(sender.format(number), *how) for number in range(count)]

    def take(self):
        self.shop.clock.advance(milliseconds=1)
        return self.rota.take_next(self.shop.desk)

    def take_all(self):
        return list(iter(self.take, None))

    def end(self, job):
        with self.shop.desk.store.write() as tx:
            inbox.finish(tx, job, Ending.NO_ANSWER, self.shop.clock())
        self.rota.free(job)
        return job.id

    def one_by_one(self):
        return [self.end(job) for job in iter(self.take, None)]


@pytest.fixture
def counter(shop):
    return Counter(shop)


@pytest.mark.parametrize("intake", [Intake.FILE, Intake.SMTP, Intake.WEBHOOK])
def test_the_headers_and_the_address_choose_the_line(counter, intake):
    expected = {
        (DANA, "pass"): Line.KNOWN,
        (NEW, "pass"): Line.STRANGER,
        (OMAR, "none"): Line.KNOWN_UNPROVEN,
        (NEW, "none"): Line.STRANGER_UNPROVEN,
    }
    if intake is Intake.FILE:
        expected |= {(NEW, auth): Line.STRANGER_UNPROVEN for auth in STAMPS.keys() - {*PROVING, "other-server"}}
        expected |= {(DANA, "fail"): Line.FORGED, (NEW, "fail"): Line.FORGED, (OMAR, "spf-alone"): Line.KNOWN}
    else:
        expected[OMAR, "spf-alone"] = Line.KNOWN_UNPROVEN
    for how, line in expected.items():
        counter.comes(*how, intake)
        counter.end(job := counter.take())
        assert job.line is line, how


@pytest.mark.parametrize(("flooder", "honest"), [("flood@elsewhere.example", NEW), (OMAR, DANA)])
def test_one_address_with_no_proof_holds_up_no_other_even_while_it_goes_on(counter, flooder, honest):
    before, between, after = counter.flood(4, flooder), counter.comes(honest), counter.flood(2, flooder)
    assert counter.one_by_one() == [before[0], between, *before[1:], *after]


@pytest.mark.parametrize("how", [("none",), ("fail",), ("pass",), ("pass", Intake.SMTP)], ids=str)
def test_a_flood_from_many_addresses_has_one_worker_and_a_newcomer_starts_at_once(counter, how):
    flood = counter.flood(6, "n{}@elsewhere.example", *how)
    oldest, newest = counter.take_all()
    counter.end(newest)
    assert (oldest.id, newest.id, counter.take()) == (flood[0], flood[-1], None)
    stranger = counter.comes(NEW, *how)
    [taken] = counter.take_all()
    counter.end(oldest)
    backlogged = counter.take()
    customer = counter.comes(DANA, "pass")
    [last] = counter.take_all()
    assert (taken.id, last.id) == (stranger, customer)
    assert backlogged.urgency < taken.urgency < last.urgency


def test_a_flood_that_writes_twice_from_each_address_does_not_bury_a_newcomer(counter):
    flood = counter.flood(3) + counter.flood(3)
    stranger = counter.comes(NEW)
    taken = counter.one_by_one()
    assert taken[:2] == [flood[0], stranger]
    assert all(taken.index(first) < taken.index(second) for first, second in zip(flood[:3], flood[3:], strict=True))


def test_the_oldest_mail_has_every_second_turn_however_fast_more_comes(counter):
    old, taken = counter.flood(3), []
    for number in range(6):
        counter.flood(2, f"late{number}-{{}}@elsewhere.example")
        taken.append(counter.end(counter.take()))
    assert taken[::2] == old


def test_the_lines_take_turns_for_a_single_worker_and_a_customer_is_first(counter):
    forged, strangers = counter.flood(2, NEW, "fail"), counter.flood(2, NEW, "pass")
    customers = counter.flood(2, DANA, "pass")
    assert counter.one_by_one() == [each[turn] for turn in (0, 1) for each in (customers, forged, strangers)]


def test_mail_forged_in_a_customers_name_is_not_in_her_way(counter):
    forged, own = counter.flood(3, DANA, "fail"), counter.comes(DANA, "pass")
    assert [(job.id, job.crowded) for job in counter.take_all()] == [(own, False), (forged[0], True)]


def test_a_stranger_who_becomes_known_does_not_overtake_herself(counter, shop):
    with shop.desk.store.write() as tx:
        first = inbox.add(tx, b"Before her order was imported", DANA, Intake.FILE, shop.clock(), line=Line.STRANGER)
    second = counter.comes(DANA, "pass")
    [job] = counter.take_all()
    assert [counter.end(job), *counter.one_by_one()] == [first, second]


def test_only_a_confirmed_sender_lets_the_next_of_the_line_on_early(counter, shop):
    proven, _ = counter.comes(NEW, "pass"), counter.comes("made-up@post.example", "pass", Intake.SMTP)
    let_on = []
    for job in counter.take_all():
        work(shop.desk, job, on_proof=lambda job=job: let_on.append(job.id))
    assert let_on == [proven]


def test_a_deadly_mail_in_a_flood_comes_to_be_worked_on_alone(counter, shop):
    deadly = counter.comes(NEW)
    for _ in range(inbox.CRASHES_SHARED):
        take_next(shop.desk)
        shop.clock.advance(seconds=7)
    counter.flood(3, "n{}@elsewhere.example", "pass")
    assert counter.rota.take_next(shop.desk, alone=False) is None
    assert counter.take().id == deadly


@pytest.mark.sqlite
def test_a_mail_costs_the_database_no_more_beside_a_long_backlog(counter, shop):
    store, steps = shop.desk.store, []
    event.listen(store.engine, "checkout", lambda db, *_: db.set_progress_handler(lambda: steps.append(1), 1))

    def cost_beside(backlog_size):
        with store.write() as tx:
            for number in range(backlog.of_inbox(tx).size, backlog_size):
                lane, line = (DANA, f"n{number}")[number % 2], Line(1 + number // 2 % 3)
                inbox.add(tx, f"{backlog_size} {number}".encode(), lane, Intake.FILE, shop.clock(), line=line)
        counter.rota = Rota()
        steps.clear()
        counter.comes(DANA, "pass")
        assert len([counter.end(job) for job in counter.take_all()]) == 7
        return len(steps)

    short = cost_beside(30)
    assert cost_beside(300) < 1.1 * short
