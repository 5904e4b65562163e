import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Thread

import pytest

from countersign.daemon import workers
from countersign.daemon.loops import Shift
from countersign.domain.email import Intake
from countersign.pipeline.post.intake import receive, store_mail
from countersign.pipeline.post.work import take_next, work
from countersign.store import backlog, spending
from countersign.trials.stage import wait_for
from tests.shops import DANA, Scripted, mail


class Slow(Scripted):
    """Answers nobody until it is let go."""

    def __init__(self):
        super().__init__()
        self.asked, self.let_go = [], Event()

    def draft(self, email, sender, view, reading):
        self.asked.append(sender.address)
        assert self.let_go.wait(60)
        return super().draft(email, sender, view, reading)


def waiting(shop):
    with shop.desk.store.read() as db:
        return backlog.of_inbox(db).size


@contextmanager
def dispatching(shop):
    shift = Shift(shop.desk)
    dispatcher = Thread(target=workers.Workers(shift).run)
    dispatcher.start()
    try:
        yield
    finally:
        shop.desk.agent.let_go.set()
        shift.stopping.set()
        shop.desk.bell.ring()
        dispatcher.join()


def test_a_flood_side_by_side_calls_the_model_no_more_than_the_cap_allows(open_shop):
    shop = open_shop(settings={"MODEL_DAILY_CALLS": "2"})
    shop.desk.agent = model = Slow()
    for n in range(6):
        receive(shop.desk, mail("Thank you!", f"n{n}@elsewhere.example"), Intake.FILE)
    with ThreadPoolExecutor(6) as pool:
        ended = pool.map(work, [shop.desk] * 6, [take_next(shop.desk) for _ in range(6)])
        wait_for(lambda: waiting(shop) == len(model.asked), "The end of every mail that is not at the model")
        model.let_go.set()
        assert all(ended)
    with shop.desk.store.read() as db:
        assert (len(model.asked), spending.on(db, "2027-03-10").calls, waiting(shop)) == (2, 2, 0)


@pytest.mark.parametrize(("patience", "left"), [(60, 4), (0.01, 1)], ids=["gives way", "but does not starve"])
def test_a_forged_flood_beside_a_customers_mail_costs_no_model_call(shop, monkeypatch, patience, left):
    monkeypatch.setattr(workers, "GIVE_WAY_SECONDS", patience)
    shop.desk.agent = model = Slow()
    with dispatching(shop):
        receive(shop.desk, mail("Thank you!"), Intake.FILE)
        wait_for(lambda: model.asked, "The customer's mail")
        with shop.desk.store.write() as tx:
            for n in range(3):
                store_mail(shop.desk, tx, mail("Hello?", f"n{n}@elsewhere.example", proven=False), Intake.FILE)
        shop.desk.bell.ring()
        wait_for(lambda: waiting(shop) <= left, "The flood's end")
        time.sleep(0.3)
        assert waiting(shop) == left
        model.let_go.set()
        wait_for(lambda: not waiting(shop), "The end of all mail")
    assert model.asked == [DANA]


def test_confirmed_strangers_wait_for_the_model_side_by_side(shop):
    shop.desk.agent = model = Slow()
    for n in range(5):
        receive(shop.desk, mail("Thank you!", f"n{n}@elsewhere.example"), Intake.FILE)
    with dispatching(shop):
        wait_for(lambda: len(model.asked) == 5, "The last stranger's call")
    assert waiting(shop) == 0
