import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, update

from countersign.ledger import chain
from countersign.ledger.tree import Damaged
from countersign.runtime.spending import CYCLES_KEPT, Spend
from countersign.store.tables.ledger import entries
from tests.agents import WALLET, Agent


def test_spend_is_read_from_the_ledger_and_an_edited_entry_buys_nothing(open_shop):
    agent = Agent(shop := open_shop(settings=WALLET))
    mandate = agent.granted(total="15.00", each="10.00")
    agent.buy("10.00")
    with shop.desk.store.write() as tx:
        last = chain.latest(tx, f"spend {mandate}")
        assert last.content["body"]["spent"]["total"] == 1000
        tx.execute(update(entries).filter_by(seq=last.seq).values(text=func.replace(entries.c.text, ":1000", ":0")))
    with pytest.raises(Damaged):
        agent.buy("10.00")
    assert len(shop.moved()) == 1


@given(st.lists(st.tuples(st.integers(1, 500), st.integers(0, 12)), max_size=20), st.integers(0, 12))
def test_no_cycle_is_ever_understated_and_the_latest_are_exact(payments, cycle):
    spend = Spend()
    for amount, its_cycle in payments:
        spend = spend.plus(amount, its_cycle)
    true = sum(amount for amount, its_cycle in payments if its_cycle == cycle)
    later = {its_cycle for _, its_cycle in payments if its_cycle > cycle}
    assert spend.total == sum(amount for amount, _ in payments)
    assert spend.in_cycle(cycle) == true if len(later) < CYCLES_KEPT else spend.in_cycle(cycle) >= true
