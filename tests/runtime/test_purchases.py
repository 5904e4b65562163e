from dataclasses import replace

import httpx
import pytest

from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.verdict import Approver
from countersign.paypal.simulator.faults import Fault, Faults
from countersign.pipeline.agents import mandates
from countersign.pipeline.holds.approvals import approve
from countersign.pipeline.paypal.reconciling import reconcile
from countersign.runtime import spending
from countersign.shop import policy
from tests.agents import WALLET, Agent, checkout_id
from tests.at_paypal import Line
from tests.console import words


@pytest.fixture
def agent(shop):
    agent = Agent(shop)
    agent.mandate = agent.granted(total="100.00", budget="50.00", period="week", ends="2027-03-30")
    return agent


def pause(shop):
    with shop.desk.store.write() as tx:
        policy.save(tx, replace(policy.load(tx), paused=True))


def verified(agent, receipt):
    return agent.call("verify_receipt", receipt_id=receipt["id"])["holds"]


def test_it_waits_for_the_buyer_and_is_judged_again_before_capture(agent, shop):
    receipt = agent.buy()
    assert (receipt["verdict"], receipt["outcome"], shop.moved()) == ("allow", "pending", [])
    assert [receipt["approval_url"] in item.reason for item in shop.queue()] == [True]
    assert agent.buy()["rules"] == ["over-period-budget"]
    agent.buyer_approves(receipt)
    shop.tick(seconds=30)
    done = agent.again(receipt, signed=True)
    assert (done["outcome"], done["approval_url"], len(shop.moved()), shop.queue()) == ("done", None, 1, [])
    kinds = [each["entry"]["kind"] for each in done["bundle"]["entries"]]
    assert kinds == ["mandate", "rules", "decision", "outcome", "checkout approved", "decision", "outcome"]
    assert (agent.spent(agent.mandate), verified(agent, receipt)) == (4000, True)


def test_it_counts_in_the_week_in_which_it_is_paid(agent, shop):
    shop.tick(days=6, hours=10)
    receipt = agent.buy()
    shop.tick(hours=2)
    agent.buyer_approves(receipt)
    assert agent.again(receipt)["outcome"] == "done"
    with shop.desk.store.read() as db:
        assert [spending.of_mandate(db, agent.mandate).in_cycle(cycle) for cycle in (0, 1)] == [0, 4000]


def test_one_that_is_never_approved_frees_its_reservation(agent, shop):
    receipt = agent.buy()
    shop.tick(hours=3, seconds=1)
    agent.buyer_approves(receipt)
    shop.tick(hours=1)
    assert (agent.again(receipt)["outcome"], agent.spent(agent.mandate), shop.moved()) == ("failed", 0, [])


@pytest.mark.parametrize(
    ("ours", "theirs", "kinds"),
    [("", "", []), ("40.00", "45.00", ["differs"]), ("COMPLETED", "DECLINED", ["differs"])],
)
def test_reconciling_holds_a_purchase_against_its_order_at_paypal(agent, shop, ours, theirs, kinds):
    receipt = agent.buy()
    assert (reconcile(shop.desk).clean, reconcile(shop.desk).under_way) == (True, 1)
    agent.buyer_approves(receipt)
    shop.tick(seconds=30)
    line = Line(shop)
    line.instead = lambda r: httpx.Response(200, content=line.through(r).read().decode().replace(ours, theirs))
    assert [each.kind for each in reconcile(shop.desk).differences] == kinds
    line.refuse("/checkout/orders/", 404, "RESOURCE_NOT_FOUND")
    assert [each.kind for each in reconcile(shop.desk).differences] == ["not at PayPal"]
    assert (line.count("/capture"), agent.spent(agent.mandate)) == (0, 4000)


def test_a_purchase_that_was_given_up_and_forgotten_is_no_difference(agent, shop):
    agent.buy()
    shop.tick(hours=4)
    Line(shop).refuse("/checkout/orders/", 404, "RESOURCE_NOT_FOUND")
    assert (reconcile(shop.desk).clean, reconcile(shop.desk).compared) == (True, 1)


def test_revoking_ends_one_that_waits(agent, shop):
    receipt = agent.buy()
    agent.buyer_approves(receipt)
    mandates.revoke(shop.desk, agent.mandate, "test")
    assert agent.spent(agent.mandate) == 0
    shop.tick(minutes=1)
    assert (agent.again(receipt)["outcome"], shop.moved(), shop.queue()) == ("failed", [], [])
    assert verified(agent, receipt)


def test_a_mandate_that_runs_out_meanwhile_stops_the_capture(agent, shop):
    receipt = agent.buy(mandate_id=agent.granted(ends="2027-03-10T17:30:00Z"))
    shop.tick(hours=1)
    agent.buyer_approves(receipt)
    refused = agent.again(receipt)
    assert (refused["rules"], refused["outcome"], shop.moved()) == (["mandate-expired"], None, [])
    assert (agent.spent(receipt["mandate_id"]), verified(agent, receipt)) == (0, True)


def test_an_order_that_differs_at_paypal_is_not_captured(agent, shop):
    receipt = agent.buy()
    shop.simulator.approve_checkout(checkout_id(receipt), Money(4001, "USD"))
    assert (agent.again(receipt)["rules"], shop.moved()) == (["checkout-altered"], [])


def test_a_pause_meanwhile_holds_it_for_the_owner(agent, shop, console):
    receipt = agent.buy()
    pause(shop)
    agent.buyer_approves(receipt)
    held = agent.again(receipt)
    assert (held["rules"], held["outcome"], agent.spent(agent.mandate), shop.moved()) == (["paused"], None, 0, [])
    [item] = shop.queue()
    assert {"Glaze", "buyer"} <= set(words(console.get(f"/queue/{item.id}")).split())
    with pytest.raises(CountersignError, match="needs an agent's mandate"):
        approve(shop.desk, agent.decision(receipt), Approver.OWNER, "test", "30.00")
    assert agent.owner_approves(receipt)["outcome"] == "done"
    assert (agent.spent(agent.mandate), len(shop.moved()), verified(agent, receipt)) == (4000, 1, True)
    assert "The buyer approved it at PayPal" in words(console.get(f"/verify/{receipt['id']}"))


def test_what_the_owner_approved_is_not_held_again_at_capture(agent, shop):
    pause(shop)
    waiting = agent.owner_approves(agent.buy())
    agent.buyer_approves(waiting)
    assert (agent.again(waiting)["outcome"], verified(agent, waiting)) == ("done", True)


@pytest.mark.parametrize("settings", [WALLET, {}])
def test_a_lost_order_is_not_sent_again_once_paypal_has_forgotten_its_key(open_shop, settings):
    agent = Agent(shop := open_shop(settings=settings))
    mandate = agent.granted()
    shop.simulator.script(Fault.ANSWER_LOST)
    receipt = agent.buy()
    shop.tick(hours=7)
    # A saved wallet may have paid, so its amount stays reserved. Without one, nothing can have moved.
    expected = ("unknown", 4000, 1) if settings else ("failed", 0, 0)
    assert (agent.again(receipt)["outcome"], agent.spent(mandate), len(shop.moved())) == expected


@pytest.mark.parametrize("settings", [WALLET, {}])
def test_whatever_paypal_does_the_books_and_the_mandate_agree(open_shop, settings):
    agent = Agent(shop := open_shop(settings=settings))
    mandate = agent.granted()
    shop.simulator.inject(Faults(3, rate=0.4))
    receipts = [agent.buy("10.00") for _ in range(12)]
    for turn in range(12):
        if turn == 8:
            shop.simulator.inject(Faults())
        shop.tick(minutes=5)
        for waiting in filter(lambda each: each["approval_url"], receipts := [*map(agent.again, receipts)]):
            agent.buyer_approves(waiting)
    done = sum(each["outcome"] == "done" for each in receipts)
    assert {each["outcome"] for each in receipts} <= {"done", "failed"}
    assert len(shop.moved()) == len(set(shop.moved())) == done == agent.spent(mandate) // 1000 > 6
    assert all(verified(agent, each) for each in receipts)
