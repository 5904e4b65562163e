"""A throwaway shop with a past, and every door open. No daemon runs, so nothing works behind a timed call."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from io import BytesIO

import httpx
from flask import Flask
from imapclient import IMAPClient

from countersign.client.baskets import LINES_MAX
from countersign.client.operations import Terms
from countersign.domain.clock import system_clock
from countersign.domain.email import Intake
from countersign.domain.errors import CountersignError
from countersign.domain.records import Order
from countersign.paypal.simulator import Simulator
from countersign.pipeline.agents import composing, enlisting, mandates, price_lists
from countersign.pipeline.desk import Desk
from countersign.pipeline.paypal import paypal_events, syncing
from countersign.pipeline.post.intake import receive
from countersign.pipeline.setup import api_tokens
from countersign.pipeline.setup.api_tokens import Scope
from countersign.pipeline.tools import perform
from countersign.sync.turns import set_moment
from countersign.trials import inboxes
from countersign.trials.bench import samples
from countersign.trials.bench.history import fill
from countersign.trials.bench.imap_server import PASSWORD, USER, pymap_server
from countersign.trials.bench.mail import busy_shop
from countersign.trials.bench.mcp_client import Mcp
from countersign.trials.loopback import LOOPBACK, free_port, listening
from countersign.trials.throwaway import Throwaway, throwaway
from countersign.web.app import create_app
from countersign.web.server import serving

AGENT, SUPPLIER = "buyer", "wax"
VIA = "bench"
INBOUND_SECRET = "a-throwaway-secret"
TERMS = {"actions": ["refund", "payout", "purchase"], "each": "500", "total": "1000000", "payees": [SUPPLIER]}
ORDERS_PER_REFUND = 40
MAILS_IN_THE_MAILBOX = 20


@dataclass(frozen=True)
class ServedShop:
    desk: Desk
    simulator: Simulator
    settings: Mapping[str, object]
    """For a process that works on the home."""
    remote: Mapping[str, object]
    """For one that calls the running shop."""
    owners_token: str
    agents_token: str
    mcp: Mcp
    remote_mcp: Mcp
    app: Flask
    client: httpx.Client
    smtp_port: int
    stack: ExitStack
    """What is entered here ends with the shop."""


@contextmanager
def served_shop(size: int) -> Iterator[ServedShop]:
    """With this many orders, as many mails on record, and an agent whose past grows with them."""
    now, port = system_clock(), free_port()
    day, busy, url = inboxes.load("demo", now), busy_shop(size, now), f"http://{LOOPBACK}:{port}"
    limits = replace(busy.shop.limits, payout_daily=busy.shop.limits.refund_daily)
    records = replace(busy, shop=replace(busy.shop, limits=limits), orders=day.records.orders + busy.orders)
    shared = {"PUBLIC_URL": url, "PAYPAL_VAULT_ID": "saved-wallet", "INBOUND_SECRET": INBOUND_SECRET}
    with ExitStack() as stack:
        enter = stack.enter_context
        shop = enter(throwaway(records, settings=shared, durable=True))
        desk = shop.desk
        fill(desk, day, size)
        paypal_events.register(desk)
        price_lists.import_list(desk, SUPPLIER, BytesIO(samples.price_list(LINES_MAX)), VIA)
        owners, agents = _tokens(desk)
        _refund(shop, busy.orders[::ORDERS_PER_REFUND])
        enter(serving(app := create_app(desk, {}), port))
        paypal = f"http://{LOOPBACK}:{enter(serving(shop.simulator.wsgi, 0))}"
        settings = {**shared, **enter(_mailbox(desk)), "HOME": desk.home.path, "PAYPAL": paypal, "AGENT_TOKEN": agents}
        remote = settings | {"AGENT_URL": url}
        mcp, remote_mcp = (enter(closing(Mcp(each))) for each in (settings, remote))
        client = enter(httpx.Client(base_url=url, timeout=None, trust_env=False))
        smtp = enter(listening([records.shop.address], partial(receive, desk, intake=Intake.SMTP)))
        yield ServedShop(
            desk, shop.simulator, settings, remote, owners, agents, mcp, remote_mcp, app, client, smtp, stack
        )


def _tokens(desk: Desk) -> tuple[str, str]:
    agents = enlisting.issue_token(desk, AGENT, VIA, new=True)
    with desk.store.write() as tx:
        mandates.grant_in(desk, tx, composing.compose(tx, AGENT, Terms.read(TERMS), desk.clock()), VIA)
        return api_tokens.make(tx, VIA, Scope.FULL, VIA, desk.clock())[1], agents


def _refund(shop: Throwaway, orders: Iterable[Order]) -> None:
    desk = shop.desk
    for order in orders:
        if perform(desk, AGENT, "refund_order", {"key": order.id, "order_id": order.id})["outcome"] != "done":
            raise CountersignError("The agent's refunds were not made, so the shop has no past. Run the tests.")
    # As in a shop that has been polling: PayPal has listed all of that, and only the last hours are read again.
    shop.simulator.set_search_lag(timedelta())
    with desk.store.write() as tx:
        set_moment(tx, syncing.SEARCH, desk.clock())
    list(syncing.fetch_transactions(desk))


@contextmanager
def _mailbox(desk: Desk) -> Iterator[dict[str, str]]:
    with pymap_server() as imap, listening([desk.shop().owner], lambda _: None) as smtp:
        with IMAPClient(LOOPBACK, imap, ssl=False) as client:
            client.login(USER, PASSWORD)
            for _ in range(MAILS_IN_THE_MAILBOX):
                client.append("INBOX", samples.text_mail(desk, 1))
        yield {"IMAP_URL": f"imap://{USER}:{PASSWORD}@{LOOPBACK}:{imap}", "SMTP_URL": f"smtp://{LOOPBACK}:{smtp}"}
