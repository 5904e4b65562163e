import pytest

from countersign.domain.errors import CountersignError
from countersign.trials.bench import load

# The flood need only outlast the two mails beside it.
TINY = load.Sizes(model_seconds=0, at_once=2, flood=150, bystanders=1, gap_seconds=0)


def test_the_slow_model_and_every_flood_run_to_their_end():
    """The benchmark itself stops unless each timed mail was worked on and each refund made."""
    slow_model, *flooded = load.measure(TINY)
    assert "slow model" in slow_model.name
    assert [figure.name for figure in flooded] == [
        f"{who} in a flood from {flood.name}"
        for flood, closest in load.FLOODS.items()
        for who in ("A customer's mail", closest.name)
    ]


def test_mail_that_brings_no_refund_is_not_timed(monkeypatch):
    monkeypatch.setattr(load, "REFUND", "Where is order {order}?")
    with pytest.raises(CountersignError, match="Not every refund"):
        load.measure(TINY)
