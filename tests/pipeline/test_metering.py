import pytest

from countersign.agent.chat import ModelDown
from countersign.domain.proposal import Usage
from countersign.pipeline.metering import AtCap, metered
from countersign.store import spending


def test_a_call_under_way_has_taken_its_place_and_one_that_fails_is_paid_for(open_shop):
    desk = open_shop(settings={"MODEL_DAILY_CALLS": "1"}).desk

    def ask():
        with pytest.raises(AtCap):
            metered(desk, lambda: ("beside it", Usage("", calls=1)))
        raise ModelDown("It is down.", Usage("", calls=2, cost_micros=7))

    with pytest.raises(ModelDown):
        metered(desk, ask)
    with desk.store.read() as db:
        assert spending.on(db, "2027-03-10") == Usage("", calls=2, cost_micros=7)
