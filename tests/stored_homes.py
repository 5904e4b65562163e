"""Makes the stored home of this version. Its keys guard nothing but this invented shop."""

import json
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select

from countersign.client.operations import Terms
from countersign.domain.basket import Basket, Line, Offer
from countersign.domain.mandate import Call
from countersign.domain.money import Money
from countersign.domain.proposal import Action, Proposal
from countersign.domain.sealed import Sealed
from countersign.evidence.authority import Authority
from countersign.ledger import keys, tree
from countersign.paypal.simulator.faults import Fault
from countersign.pipeline.agents import composing, contesting, enlisting, mandates
from countersign.pipeline.history.following import catch_up
from countersign.pipeline.holds import queue_actions
from countersign.pipeline.paypal import paypal_events
from countersign.pipeline.paypal.reconciling import reconcile
from countersign.pipeline.setup import api_tokens, logins
from countersign.shop import baskets, offers, transfers
from countersign.shop.export import records_json, stored_records
from countersign.store import posts
from countersign.store.columns import metadata
from countersign.store.database import put
from countersign.store.home import Home
from countersign.store.tables.invoicing import mailed_invoices
from countersign.store.tables.oversight import agent_preferences
from countersign.web.server import serving
from tests.disputed import dispute_on
from tests.imports import Books, paypal_row, refund_row, table
from tests.shops import OMAR, PAYEE, STRANGER, SUPPLIER, Scripted, order, trial

FOLDER = Path(__file__).parent / "store" / "releases"
DATABASES = ("countersign", "simulator")
UNASKED = ("1009", "noor@post.example")
"""An order that is left for a later release to refund."""


def _mail(shop):
    shop.write("Please refund the mug on order 1001.")
    shop.write("Please refund order 1002.", OMAR)
    shop.write("Please refund order 1003, paid by lee@post.example.", STRANGER)
    shop.write("Do you sell kettles?", "ana@post.example", agent=Scripted(hand_off="kettles"))
    queue_actions.take_over(shop.desk, shop.queue()[-1].id, "console")
    shop.write("Please pay invoice KW-77.", SUPPLIER)


def _paypal(shop):
    desk = shop.desk
    paypal_events.register(desk)
    dispute_on(shop, "1004")
    shop.simulator.deliver_events(lambda headers, raw: paypal_events.receive(desk, headers, raw) or True)
    shop.simulator.add_invoice("S-1", OMAR, shop.order().total, shop.clock().date())
    desk.runtime.propose_as_owner(Proposal(Action.REMIND_INVOICE, "S-1"))
    early = refund_row("REFUND00000000001", "-5.00", Reference_Txn_ID="CAPTURE0000000002", Invoice_Number="7002")
    Books(desk.store).load(table(paypal_row(), early))
    reconcile(desk)


def _agents(shop):
    desk = shop.desk
    enlisting.issue_token(desk, "buyer", "console", new=True)
    terms = Terms(actions=["purchase"], each="50.00", total="100.00", payees=[PAYEE])
    with desk.store.read() as db:
        granted, drafted = (composing.compose(db, "buyer", terms, shop.clock()) for _ in range(2))
    mandates.grant(desk, granted, "console")
    mandates.draft(desk, drafted)
    mandates.enrol(desk, keys.Signer(bytes(32)).public, "Laptop", "console")
    call = Call("buyer", "one", Proposal(Action.PURCHASE, "", "20.00", payee=PAYEE), item="Tins")
    bought = desk.runtime.propose_as_agent(call)
    with desk.store.read() as db:
        shop.simulator.approve_checkout(transfers.of_decision(db, bought.id).reference)
    contesting.seal(desk, desk.runtime.follow(bought).id, "They came dented.", "console")


def _buying(shop):
    now, price = shop.clock(), Money(400, "USD")
    line = Line(1, Action.PURCHASE, "kiln", PAYEE, "TIN-1", "Tin", price)
    with shop.desk.store.write() as tx:
        tin = Offer("kiln", *map(Sealed, ("TIN-1", "Tin", "packing", "each")), price)
        offers.replace_list(tx, offers.PriceList("kiln", 1, False, now), [tin])
        baskets.add(tx, Basket("B-1", "buyer", "Restock", lines=(line,), numbered=1), now)
        put(tx, agent_preferences, agent="buyer", name="brand", value="Kiln", owners=True, changed_at=now)
        put(tx, mailed_invoices, mail=5, place=0, digest="0" * 64, invoice="KW-77", received_at=now)


def _upkeep(shop):
    from tests.evidence.test_timestamps import OpenSslAuthority

    store, now = shop.desk.store, shop.clock()
    keys.rotate(shop.desk.home, store, now)
    with store.write() as tx:
        api_tokens.make(tx, "accounts", api_tokens.Scope.READ, "console", now)
        logins.new_link(tx, shop.desk.local_url, now)
        posts.claim(tx, "imap", "worker", "", now)
    tree.grow(store)
    with TemporaryDirectory() as folder, serving(OpenSslAuthority(Path(folder)), 0) as port:
        settings = {"TIMESTAMP_URL": f"http://127.0.0.1:{port}/", "TIMESTAMP_CA": f"{folder}/root.pem"}
        Authority.of(Home(shop.desk.home.path, settings)).stamp(shop.desk.home, store)


def write(folder):
    """Returns the tables that stayed empty."""
    orders = [order(), order("1002", OMAR, total="120.00", shipping="93.00"), order("1003", "lee@post.example")]
    orders += [order("1004", "kim@post.example"), order("1005", "sam@post.example"), order(*UNASKED)]
    with TemporaryDirectory() as name:
        with trial({"PUBLIC_URL": "https://desk.larkspur.example"}, Path(name), orders=orders) as shop:
            for part in (_mail, _paypal, _agents, _buying, _upkeep):
                part(shop)
                shop.tick(minutes=1)
            shop.simulator.script(Fault.ANSWER_LOST)
            shop.write("Please refund order 1005.", "sam@post.example")
            catch_up(shop.desk)
            with shop.desk.store.read() as db:
                exported = records_json(stored_records(db))
                empty = [name for name, each in metadata.tables.items() if not db.execute(select(each)).first()]
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for database in DATABASES:
            with closing(sqlite3.connect(f"{name}/{database}.db")) as db:
                (folder / f"{database}.sql").write_text("\n".join(db.iterdump()) + "\n", "utf-8", newline="")
        secrets = {file.name: file.read_text() for file in sorted(Path(name, "keys").iterdir())}
    about = {"now": shop.clock().isoformat(), "keys": secrets, "export": exported}
    (folder / "home.json").write_text(json.dumps(about, indent=1) + "\n")
    return empty


if __name__ == "__main__":
    if unfilled := write(FOLDER / version("countersign")):
        raise SystemExit(f"It is stored, but nothing fills {', '.join(unfilled)}. Add that to tests/stored_homes.py.")
