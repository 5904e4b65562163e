import pytest

from countersign.domain.errors import CountersignError
from countersign.trials.bench import scale

TINY = {"entries": 1200, "orders": 1100, "mails": 2}


def test_both_shops_refund_every_mail():
    """The benchmark itself counts the refunds in PayPal's books."""
    [figure] = scale.measure(**TINY)
    assert figure.name == "A refund mail at 1,200 entries and 1,100 orders"


def test_mail_that_brings_no_refund_is_not_timed(monkeypatch):
    monkeypatch.setattr(scale, "REFUND", "Where is order {order}?")
    with pytest.raises(CountersignError, match="Not every refund"):
        scale.measure(**TINY)
