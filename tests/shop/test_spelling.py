from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.shop import spelling


@given(st.integers(-(10**10), 10**10), st.sampled_from(["en_US", "de_DE", "fr_FR", "de_CH", "nl_NL", "sv_SE"]))
def test_an_amount_is_read_back_as_each_country_writes_it(minor, locale):
    money = Money(minor, "EUR")
    assert spelling.amount(format_currency(money.decimal, "EUR", locale=locale), "EUR") == money


@pytest.mark.parametrize(("written", "minor"), [("(4.90)", -490), ("4,90-", -490), ("2.9E+01", 2900), ("２４", 2400)])
def test_spreadsheets_forms(written, minor):
    assert spelling.amount(written, "USD").minor == minor


@pytest.mark.parametrize("written", ["1.204", "1,204", "24.001", "£24", "24 EUR", "NaN", "1E+99", ""])
def test_what_is_not_surely_one_amount_is_refused(written):
    with pytest.raises(CountersignError):
        spelling.amount(written, "USD")


@pytest.mark.parametrize("written", ["24€50", "1 € 5", "24 EUR 500", "24 50", "12'5", "2 1500,00"])
def test_figures_that_stand_apart_are_not_run_together(written):
    with pytest.raises(CountersignError, match="not an amount"):
        spelling.amount(written, "EUR")


@pytest.mark.parametrize("written", ["2027-03-05 06:00 PST", "5 March 2027 3pm CET", "March 5, 2027 14:00 UTC"])
def test_a_time_is_read_in_the_zone_that_it_names(written):
    assert spelling.moment(written, ZoneInfo("Asia/Tokyo")) == datetime(2027, 3, 5, 14, tzinfo=UTC)


@pytest.mark.parametrize("written", ["2027-03-05 15:00 GMT+1", "Fri Mar 05 2027 09:00:00 UTC-0500"])
def test_an_offset_after_a_zones_name_is_east_of_it(written):
    assert spelling.moment(written, UTC) == datetime(2027, 3, 5, 14, tzinfo=UTC)
