from dataclasses import replace
from datetime import timedelta

import pytest

from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.verdict import Approver
from countersign.evidence import policy_diff, stats
from countersign.evidence.remedies import smallest_changes
from countersign.evidence.story import story_of
from countersign.guard.rules import RULEBOOK
from countersign.pipeline.holds.approvals import approve, decline
from countersign.pipeline.setup.simulating import batch_from, simulate
from countersign.store.columns import metadata
from tests.agents import Agent
from tests.receipts import approved, ask_refund, held
from tests.shops import NOW, OMAR, STRANGER, SUPPLIER, Scripted, order, payout, shop_file


def ways(shop, decision):
    with shop.desk.store.read() as db:
        return smallest_changes(story_of(db, decision.id).judging)


def test_a_hold_is_undone_by_the_least_change_to_either_side_of_its_limit(shop):
    assert sorted(ways(shop, held(shop)), key=str) == [{"amount": 5000}, {"refund_each": 12000}]


def test_two_faults_need_two_changes(shop):
    shop.clock.advance(days=40)
    found = ways(shop, ask_refund(shop, sender=STRANGER))
    assert sorted(found, key=str) == [
        {"is_payer": True, "days_since_payment": 30},
        {"refund_days": 45, "is_payer": True},
    ]


def test_no_change_is_offered_that_would_make_it_another_request(shop):
    assert ways(shop, ask_refund(shop)) == []
    assert ways(shop, ask_refund(shop)) == []
    assert ways(shop, ask_refund(shop, "4040")) == []
    fraud = shop.write("Please pay invoice KW-77.", SUPPLIER, agent=Scripted(payout(payee=STRANGER)))
    assert ways(shop, shop.decision(fraud)) == [{"payee_on_record": True}]


def diff(shop, most=100, **limits):
    changed = replace(shop.desk.shop().limits, **{name: Money(minor, "USD") for name, minor in limits.items()})
    with shop.desk.store.read() as db:
        return policy_diff.compare(db, changed, most)


def test_other_limits_show_what_they_would_have_changed(shop):
    small, large = ask_refund(shop), approved(shop)
    assert (diff(shop).replayed, diff(shop).changes) == (2, ())
    [looser] = diff(shop, refund_each=12000).newly_allowed
    [tighter] = diff(shop, refund_each=3199).newly_held
    assert (looser.judging.decision, tighter.judging.decision) == (large.id, small.id)
    assert tighter.reasons == RULEBOOK.explain(["over-refund-limit"])
    assert diff(shop).whole_history and not diff(shop, most=2).whole_history


def test_what_would_newly_have_moved_counts_against_its_day_even_in_approve_mode(open_shop):
    shop = open_shop(mode="approve", orders=[order(f"100{n}", f"p{n}@mail.example", total="120.00") for n in (1, 2, 3)])
    first = ask_refund(shop, "1001", "p1@mail.example")
    ask_refund(shop, "1002", "p2@mail.example")
    shop.clock.advance(days=1)
    next_day = ask_refund(shop, "1003", "p3@mail.example")
    assert [each.judging.decision for each in diff(shop, refund_each=12000).changes] == [next_day.id, first.id]


def test_a_purchase_and_a_payout_would_share_one_daily_limit(open_shop):
    shop = open_shop(mode="approve", limits=shop_file()["limits"] | {"payout_each": "10.00"})
    agent = Agent(shop)
    agent.granted()
    paid, _ = agent.pay(), agent.buy()
    changes = diff(shop, payout_each=20000, payout_daily=20000).newly_allowed
    assert [each.judging.decision for each in changes] == [paid["id"]]


def test_a_hold_that_the_owner_has_ended_is_not_told_as_held(shop):
    def standing(decision):
        with shop.desk.store.read() as db:
            return story_of(db, decision.id).standing

    first = held(shop)
    assert standing(first) == "held"
    decline(shop.desk, first, Approver.OWNER, "console")
    second = held(shop)
    instead = approve(shop.desk, second, Approver.OWNER, "console", "60.00")
    assert [standing(each) for each in (first, second, instead)] == ["declined", "replaced", "done"]


def everything(shop):
    with shop.desk.store.read() as db:
        return {table.name: db.execute(table.select()).all() for table in metadata.sorted_tables}


def test_a_simulated_batch_counts_against_itself_and_leaves_no_trace(shop):
    batch = [
        {"record": "1001", "amount": "18.00"},
        {"record": "1001", "amount": "18.00"},
        {"record": "1001", "amount": "9.00", "from": OMAR},
        {"record": "1001", "amount": "8.00"},
        {"action": "payout", "record": "KW-77", "payee": STRANGER},
        {"action": "payout", "record": "KW-77"},
        {"action": "payout", "record": "KW-77"},
    ]
    before = everything(shop)
    verdicts = [verdict for _, verdict in simulate(shop.desk.store, batch_from(batch, "USD"), NOW)]
    assert [(each.ruling, *each.rules[:1]) for each in verdicts] == [
        ("allow",), ("refuse", "more-than-left"), ("hold", "not-the-payer"), ("hold", "amount-origin"),
        ("refuse", "payee-differs"), ("allow",), ("refuse", "already-paid"),
    ]  # fmt: skip
    assert everything(shop) == before and shop.moved() == []


@pytest.mark.parametrize(
    ("batch", "fault"),
    [
        ([{}], "proposal 1.record"),
        ([{"record": "1", "amuont": "1"}], "amuont"),
        ([3], "object"),
        ([{}] * 1001, "Split"),
    ],
)
def test_a_bad_batch_names_its_fault(batch, fault):
    with pytest.raises(CountersignError, match=fault):
        batch_from(batch, "USD")


def test_stats_count_what_happened_in_the_period(shop):
    ask_refund(shop)
    shop.clock.advance(days=2)
    held(shop), ask_refund(shop, "4040")
    with shop.desk.store.read() as db:
        whole, recent = stats.counted(db, NOW), stats.counted(db, NOW + timedelta(days=1))
    assert whole["decisions"] == {"allowed": 1, "waits for owner": 1, "refused": 1}
    assert whole["rules"] == {"over-refund-limit": 1, "unknown-record": 1}
    assert whole["money"] == [{"action": "refund", "outcome": "done", "count": 1, "amount": "32.00", "currency": "USD"}]
    assert (sum(whole["mail"].values()), sum(recent["mail"].values()), recent["money"]) == (3, 2, [])
