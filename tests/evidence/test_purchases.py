"""A purchase is judged twice with nobody asked in between, and its receipt must hold either way."""

import pytest
from playwright.sync_api import expect

from countersign.client.operations import Terms
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Call
from countersign.domain.proposal import Action, Proposal
from countersign.domain.verdict import Approver
from countersign.evidence import verifier
from countersign.pipeline.agents import composing, enlisting, mandates
from countersign.pipeline.holds.approvals import approve
from countersign.pipeline.privacy.erasing import erase
from countersign.pipeline.setup import policy_changes
from countersign.shop import transfers
from tests.receipts import open_receipt, receipt_of

SELLER = "sales@boxes.example"


@pytest.fixture
def mandate(shop):
    enlisting.issue_token(shop.desk, "buyer", "test", new=True)
    terms = Terms(actions=["purchase"], each="50.00", total="100.00", payees=[SELLER], categories=["boxes"])
    with shop.desk.store.read() as db:
        composed = composing.compose(db, "buyer", terms, shop.clock())
    mandates.grant(shop.desk, composed, "test")
    return composed


def purchase(shop):
    proposal = Proposal(Action.PURCHASE, "", "20.00", payee=SELLER)
    return shop.desk.runtime.propose_as_agent(Call("buyer", "one", proposal, item="Boxes", category="boxes"))


def approved_at_paypal(shop, decision):
    with shop.desk.store.read() as db:
        shop.simulator.approve_checkout(transfers.of_decision(db, decision.id).reference)
    return shop.desk.runtime.follow(decision)


def says(shop, decision):
    return verifier.check(receipt_of(shop, decision))[0]


def test_one_that_is_held_the_second_time_and_then_approved(shop, mandate, browser):
    decision = purchase(shop)
    assert "Verdict: allow. Outcome: pending" in says(shop, decision)
    policy_changes.change(shop.desk, {"payout_each": "10.00"}, "test")
    decision = approved_at_paypal(shop, decision)
    assert "Verdict: hold (over-payout-limit). Outcome: failed" in says(shop, decision)
    decision = approved_at_paypal(shop, approve(shop.desk, decision, Approver.OWNER, "test"))
    assert "despite over-payout-limit. Outcome: done" in says(shop, decision)
    with open_receipt(browser, shop, decision) as page:
        expect(page.locator("#checked")).to_contain_text("Checked in your browser")


def test_a_seller_is_not_erased_out_of_a_standing_mandate(shop, mandate):
    home = shop.desk.home.path
    with pytest.raises(CountersignError, match="Revoke it"):
        erase(shop.desk.store, home, SELLER, shop.clock())
    mandates.revoke(shop.desk, mandate.id, "test")
    assert erase(shop.desk.store, home, SELLER, shop.clock())
    assert shop.ledger_break() is None
