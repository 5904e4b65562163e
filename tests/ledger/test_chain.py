import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from countersign.ledger.chain import canonical

KEYS = st.text(st.characters(max_codepoint=0x7F))
LEAVES = st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text()


@given(st.recursive(LEAVES, lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(KEYS, inner)))
def test_what_the_ledger_writes_is_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_a_number_that_other_readers_would_round_is_not_written():
    with pytest.raises(TypeError):
        canonical(2**53)
