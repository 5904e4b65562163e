"""The history's terms as the owner reads them."""

from datetime import date

from countersign.domain.date_range import DateRange
from countersign.domain.money import Money
from countersign.pipeline.history.rows import Status
from countersign.replies.phrases import phrases

STATUSES = {
    Status.DONE: "Done at PayPal",
    Status.ON_ITS_WAY: "On its way",
    Status.FAILED: "Failed at PayPal",
    Status.WAITS_FOR_OWNER: "Waits for you",
    Status.WAITS_FOR_PAYER: "Waits for the payer",
    Status.REFUSED: "Refused",
    Status.DECLINED: "Turned down",
    Status.REPLACED: "Amount changed",
    Status.ANSWERED: "Answered",
    Status.PASSED_ON: "Passed to you",
    Status.NO_ANSWER: "No answer needed",
}
_MICROS_IN_A_CENT = 10_000


def model_cost(micros: int) -> str:
    """Models are priced in US dollars, whatever the shop's currency."""
    if 0 < micros < _MICROS_IN_A_CENT:
        return "under $0.01"
    return str(phrases("en").written(Money((micros + _MICROS_IN_A_CENT // 2) // _MICROS_IN_A_CENT, "USD")))


def days_of(period: DateRange | None) -> str:
    if period is None:
        return "All time"
    return " to ".join(map(_day, dict.fromkeys((period.first, period.last))))


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
