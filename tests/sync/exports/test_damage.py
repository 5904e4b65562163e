import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from countersign.domain.errors import CountersignError
from tests.imports import new_books, shopify_row, table

WHOLE = table(shopify_row(), shopify_row(Name="#7002")).encode()
SCRAPS = st.sampled_from([b"", b",", b'"', b"\n", b"\0", b"\xff", b"-", b"9" * 30, b".", b"e9"]) | st.binary(max_size=4)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(WHOLE.index(b"\n"), len(WHOLE)), st.integers(0, 8), SCRAPS), min_size=1, max_size=3)
)
@pytest.mark.usefixtures("database")
def test_a_damaged_export_is_read_or_refused_whole(damage):
    data = WHOLE
    for at, length, scrap in damage:
        data = data[:at] + scrap + data[at + length :]
    with new_books() as books:
        try:
            books.load(data)
        except CountersignError as error:
            assert ("\n" in str(error), books.orders()) == (False, {})
        assert not any(order["total"].startswith("-") for order in books.orders().values())
