"""An agent with a mandate, at a shop of tests/shops.py."""

import itertools
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from sqlalchemy import update

from countersign.client.operations import Terms
from countersign.domain.clock import system_clock
from countersign.domain.verdict import Approver
from countersign.pipeline.agents import composing, enlisting, mandates
from countersign.pipeline.holds.approvals import approve
from countersign.pipeline.tools import perform
from countersign.runtime import spending
from countersign.shop import decisions
from countersign.store.tables.agents import mandates as table
from countersign.web.server import serving
from tests.shops import PAYEE, Trial, opened, order, shop_file

WALLET = {"PAYPAL_VAULT_ID": "saved-wallet"}
TERMS = {"actions": ["payout", "refund", "purchase"], "each": "200.00", "total": "500.00", "payees": ["kiln"]}

_keys = itertools.count(1)


def purchase(amount="40.00", **more):
    planned = {} if "plan_id" in more else {"payee": PAYEE, "item": "Glaze", "category": "materials"}
    return {"key": f"k{next(_keys)}", "amount": amount} | planned | more


def checkout_id(receipt):
    return parse_qs(urlsplit(receipt["approval_url"]).query)["token"][0]


class Agent:
    def __init__(self, shop, name="buyer"):
        self.shop, self.desk, self.name = shop, shop.desk, name
        self.token = enlisting.issue_token(shop.desk, name, "test", new=True)

    def compose(self, **terms):
        with self.desk.store.read() as db:
            return composing.compose(db, self.name, Terms.read(TERMS | terms), self.desk.clock())

    def granted(self, **terms):
        mandate = self.compose(**terms)
        mandates.grant(self.desk, mandate, "test")
        return mandate.id

    def call(self, tool, **arguments):
        return perform(self.desk, self.name, tool, arguments)

    def buy(self, amount="40.00", **more):
        return self.call("purchase", **purchase(amount, **more))

    def pay(self, invoice_id="KW-77", **more):
        return self.call("pay_invoice", **{"key": f"k{next(_keys)}", "invoice_id": invoice_id} | more)

    def again(self, receipt, **more):
        return self.call("get_receipt", receipt_id=receipt["id"], **more)

    def decision(self, receipt):
        with self.desk.store.read() as db:
            return decisions.get(db, receipt["id"])

    def owner_approves(self, receipt):
        approve(self.desk, self.decision(receipt), Approver.OWNER, "test")
        return self.again(receipt)

    def buyer_approves(self, receipt):
        self.shop.simulator.approve_checkout(checkout_id(receipt))

    def spent(self, mandate):
        with self.desk.store.read() as db:
            return spending.of_mandate(db, mandate).total

    def edit(self, mandate, **columns):
        with self.desk.store.write() as tx:
            tx.execute(update(table).where(table.c.id == mandate).values(**columns))


class Lagging:
    """The real time, as other processes see it, plus a lag."""

    def __init__(self):
        self.lag = timedelta()

    def __call__(self):
        return system_clock() + self.lag


@contextmanager
def shared_shop(home, **changes):
    """A shop that other processes can work on, and the settings that they need."""
    clock = Lagging()
    document = shop_file(orders=[order(paid_at=clock().isoformat())], **changes)
    with opened(document, clock, WALLET, keep=home) as shop, serving(shop.simulator.wsgi, 0) as port:
        yield Trial(shop, clock), {"HOME": home, "PAYPAL": f"http://127.0.0.1:{port}", **WALLET}
