"""What the `$names` in a benchmark's lines stand for. Each is made when a line asks for it, and is not timed."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import replace
from email import message_from_bytes
from email.policy import SMTP
from functools import cached_property
from itertools import count
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

from countersign.bundled import DATA
from countersign.client.operations import Terms
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Mandate
from countersign.domain.money import Money
from countersign.domain.records import Order
from countersign.domain.verdict import Approver
from countersign.evidence import attestations, heads, receipts, track_records
from countersign.ledger.keys import Signer
from countersign.mail.invoices.attached import digest_of
from countersign.paypal.simulator.ids import capture_id_of
from countersign.pipeline.agents import composing, contesting, enlisting, mandates
from countersign.pipeline.holds import dossier, queue_actions
from countersign.pipeline.paypal import booking, defending
from countersign.pipeline.setup import api_tokens, logins, policy_changes, record_changes
from countersign.pipeline.upkeep.backup import back_up
from countersign.pipeline.upkeep.restoring import restore
from countersign.replies import tokens
from countersign.runtime import grants
from countersign.shop import disputes, orders
from countersign.shop import mandates as stored_mandates
from countersign.shop.export import records_json, stored_records
from countersign.store import queue
from countersign.store.home import KEY_BYTES, Home
from countersign.trials.bench import importing, postgres, samples
from countersign.trials.bench.mail import busy_shop, customer
from countersign.trials.bench.served_shop import AGENT, SUPPLIER, TERMS, VIA, ServedShop
from countersign.trials.bench.timestamp_authority import TimestampAuthority
from countersign.trials.loopback import LOOPBACK
from countersign.trials.replay import play
from countersign.web.server import serving

ORDERS_IN_AN_EXPORT = OFFERS_IN_A_LIST = 20

# A new order takes no number that is in use, and no key that one of the history's copied decisions points to.
_PAST_THE_DEMO, _PAST_THE_HISTORY = 10_000, 900_000
_POLICY = {"mode": "automatic", "paused": False, "refund_each": "50.00"}
_SEED = bytes(range(KEY_BYTES))
_SUPPLIERS_CONTACT = "billing@prairiewax.example"
_UBL = (
    "<Invoice><ID>{}</ID><IssueDate>2027-01-04</IssueDate><DocumentCurrencyCode>USD</DocumentCurrencyCode>"
    "<LegalMonetaryTotal><PayableAmount>{}.00</PayableAmount></LegalMonetaryTotal></Invoice>"
)
_INVOICE = _UBL.format("PW-1", 12).encode()


class Placeholders:
    agent, supplier, other_supplier, request = AGENT, SUPPLIER, "glass", 30
    public_key, demo_shop = Signer(_SEED).public, DATA / "demo" / "shop.json"

    def __init__(self, shop: ServedShop) -> None:
        self.shop, self._desk = shop, shop.desk
        self._folder = Path(shop.stack.enter_context(TemporaryDirectory(prefix="countersign-")))
        [self._like] = busy_shop(1, self._desk.clock()).orders
        self._numbers, self._ordered = count(10), count(_PAST_THE_HISTORY)
        self._exported = count(_PAST_THE_DEMO, ORDERS_IN_AN_EXPORT)
        self._last_dispute = ""

    def values_for(self, line: str, known: Mapping[str, object]) -> dict[str, str]:
        names = Template(line).get_identifiers()
        values = {name: getattr(self, name) for name in names if name not in known} | dict(known)
        return {name: str(value) for name, value in values.items()}

    def tidy(self) -> None:
        """Undoes what would stop the next line: a pause or another limit, and drafts, of which only so many wait."""
        policy_changes.change(self._desk, _POLICY, VIA)
        with self._desk.store.read() as db:
            drafts = stored_mandates.drafts(db, AGENT)
        for draft in drafts:
            mandates.discard(self._desk, draft.id, VIA)

    @property
    def name(self) -> str:
        return f"n{secrets.token_hex(6)}"

    @property
    def hour(self) -> int:
        return next(self._numbers) % 24

    @property
    def order(self) -> str:
        return self._order().id

    @property
    def capture(self) -> str:
        return capture_id_of(self._order())

    @property
    def invoice(self) -> str:
        """Each for another amount, so that none looks like a second copy."""
        given = {"id": self.name, "supplier": SUPPLIER, "amount": f"{next(self._numbers)}.00"}
        return record_changes.add_invoice(self._desk, given, VIA).id

    @property
    def knowledge(self) -> str:
        policy_changes.keep_knowledge(self._desk, text := f"The code is {self.name}.", VIA, "")
        return text

    @property
    def person(self) -> str:
        """A customer who has been refunded by mail, and whom a stranger's mail names."""
        order = self._order()
        play(self._desk, self._strangers(f"My aunt is {order.payer}. Do you sell blue candles?"))
        self._ask_refund(order)
        return order.payer

    @property
    def token(self) -> str:
        with self._desk.store.write() as tx:
            return api_tokens.make(tx, self.name, api_tokens.Scope.READ, VIA, self._desk.clock())[0].id

    @property
    def login_link(self) -> str:
        with self._desk.store.write() as tx:
            return logins.new_link(tx, "", self._desk.clock()).rpartition("/")[2]

    @property
    def new_dispute(self) -> str:
        """Its buyer has also written, so its pack has mail and a receipt."""
        self._last_dispute = self.shop.simulator.open_dispute(capture_id_of(order := self._order()))
        if dispute := self._desk.paypal.dispute(self._last_dispute):
            booking.take_dispute(self._desk, dispute)
        self._ask_refund(order)
        return self._last_dispute

    @cached_property
    def dispute(self) -> str:
        return self.new_dispute

    @property
    def fingerprint(self) -> str:
        """Of the pack of the `$new_dispute` before it."""
        with self._desk.store.read() as db:
            defence = (filed := disputes.get(db, self._last_dispute)) and defending.defence_of(db, filed)
        return defending.pack_of(self._desk, defence).fingerprint if defence else ""

    @property
    def purchase(self) -> str:
        return str(self.shop.mcp.call("purchase", key=self.name, payee=SUPPLIER, amount="2.50", item="1 x W-1")["id"])

    @cached_property
    def contest(self) -> str:
        contesting.seal(self._desk, purchase := self.purchase, "It never came.", VIA)
        return purchase

    @cached_property
    def receipt(self) -> str:
        return str(self.shop.mcp.call("refund_order", key=self.name, order_id=self.order)["id"])

    @property
    def hold(self) -> int:
        """An amount that does not follow from the order is held."""
        held = self.shop.mcp.call("refund_order", key=self.name, order_id=self.order, amount="1.23")
        with self._desk.store.read() as db:
            return queue.open_for_decision(db, held["id"])[0].id

    @property
    def strangers_hold(self) -> int:
        return self._queued(self._strangers(f"It came broken. Please refund order {self.order}."))

    @property
    def question(self) -> int:
        return self._queued(self._strangers("Could you engrave a lantern for my aunt?"))

    @property
    def taken_over(self) -> int:
        queue_actions.take_over(self._desk, item := self.question, VIA)
        return item

    @property
    def mailed_invoice(self) -> int:
        raw = samples.mail(self._desk, _SUPPLIERS_CONTACT, text="For your records.")
        mail: Any = message_from_bytes(raw, policy=SMTP)
        invoice = _UBL.format(f"PW-{(number := next(self._numbers))}", number).encode()
        mail.add_attachment(invoice, "application", "xml", filename="invoice.xml")
        return self._queued(mail.as_bytes())

    @property
    def owners_link(self) -> str:
        return self._link(Approver.OWNER, self.hold)

    @property
    def payers_link(self) -> str:
        queue_actions.ask_payer(self._desk, item := self.strangers_hold, VIA)
        return self._link(Approver.PAYER, item)

    @property
    def other_agent(self) -> str:
        enlisting.issue_token(self._desk, name := self.name, VIA, new=True)
        mandates.grant(self._desk, self._mandate(name), VIA)
        return name

    @property
    def mandate(self) -> str:
        mandates.grant(self._desk, mandate := self._mandate(AGENT), VIA)
        return mandate.id

    @property
    def draft_mandate(self) -> str:
        mandates.draft(self._desk, mandate := self._mandate(AGENT))
        return mandate.id

    @property
    def new_key(self) -> str:
        return Signer(secrets.token_bytes(KEY_BYTES)).public

    @property
    def enrolled_key(self) -> str:
        """It has signed one mandate."""
        signer, mandate = Signer(secrets.token_bytes(KEY_BYTES)), self._mandate(AGENT)
        mandates.enrol(self._desk, signer.public, "", VIA)
        signature = mandates.Signature(signer.public, signer.sign(grants.to_sign(mandate)))
        mandates.grant(self._desk, mandate, VIA, signature)
        return signer.public

    @property
    def draft_basket(self) -> str:
        return self._draft_basket(2)["id"]

    @property
    def basket(self) -> str:
        return self.basket_of(2)

    @cached_property
    def head(self) -> str:
        return heads.current(self._desk.home, self._desk.store).short

    @property
    def authority(self) -> str:
        """The settings for it. The ledger grows first, since a head that has its timestamp is not sent again."""
        enlisting.issue_token(self._desk, self.name, VIA, new=True)
        (folder := self.path).mkdir()
        port = self.shop.stack.enter_context(serving(authority := TimestampAuthority(folder), 0))
        return f"TIMESTAMP_URL=http://{LOOPBACK}:{port}/ TIMESTAMP_CA={authority.root}"

    @property
    def database(self) -> str:
        return self.shop.stack.enter_context(postgres.database(postgres.server()))

    @property
    def path(self) -> Path:
        return self._folder / self.name

    @property
    def mail(self) -> Path:
        return self.file(samples.text_mail(self._desk, 1))

    @property
    def export(self) -> Path:
        first = next(self._exported)
        importing.write_export(path := self.path, range(first, first + ORDERS_IN_AN_EXPORT))
        return path

    @property
    def price_list(self) -> Path:
        return self.file(samples.price_list(OFFERS_IN_A_LIST))

    @property
    def verifier(self) -> Path:
        return self.file(receipts.verifier_source().encode())

    @property
    def receipt_file(self) -> Path:
        return self.json_file(receipts.receipt(self._desk.home, self._desk.store, self.receipt, None))

    @property
    def record_file(self) -> Path:
        return self.json_file(track_records.signed(self._desk.home, self._desk.store, AGENT, self._desk.clock()))

    @property
    def batch(self) -> Path:
        return self.json_file([{"action": "refund", "record": self.order}])

    @property
    def key_file(self) -> Path:
        return self.file(_SEED.hex().encode())

    @property
    def invoice_file(self) -> Path:
        return self.file(_INVOICE)

    @property
    def attestation(self) -> Path:
        what = digest_of(_INVOICE), Money(1200, "USD"), "wax.example", "a@shop.example"
        return self.file(attestations.attest(Signer(_SEED), *what, self._desk.clock()).as_json().encode())

    @property
    def shop_file(self) -> Path:
        with self._desk.store.read() as db:
            return self.json_file(records_json(stored_records(db)))

    @cached_property
    def backup(self) -> Path:
        back_up(self._desk.home, self._desk.store, file := self.path, self._desk.clock())
        return file

    @property
    def copy(self) -> Path:
        restore(home := Home(self.path), self.backup, self._desk.clock())
        return home.path

    def basket_of(self, lines: int) -> str:
        drafted = self._draft_basket(lines)
        mandates.sign(self._desk, drafted["mandate_id"], VIA)
        return drafted["id"]

    def json_file(self, content: object) -> Path:
        return self.file(json.dumps(content).encode())

    def file(self, content: bytes) -> Path:
        (path := self.path).write_bytes(content)
        return path

    def _order(self) -> Order:
        order = replace(self._like, id=str(number := next(self._ordered)), payer=customer(number))
        self.shop.simulator.add_order(order)
        with self._desk.store.write() as tx:
            orders.add_keyed(tx, [replace(order, key=max(orders.next_key(tx), _PAST_THE_HISTORY))])
        return order

    def _ask_refund(self, order: Order) -> None:
        play(self._desk, samples.mail(self._desk, order.payer, text=f"It came broken. Please refund order {order.id}."))

    def _strangers(self, text: str) -> bytes:
        return samples.mail(self._desk, f"{self.name}@post.example", text=text)

    def _queued(self, raw: bytes) -> int:
        mail = play(self._desk, raw)["mail"]
        with self._desk.store.read() as db:
            if not (items := queue.open_for_mail(db, mail)):
                raise CountersignError("The mail that it needs did not reach the queue. Run the tests.")
        return items[0].id

    def _link(self, approver: Approver, item: int) -> str:
        with self._desk.store.read() as db:
            hold = dossier.find(db, item).decision
            return tokens.issue(db, self._desk.links_key, approver, hold, self._desk.clock()) if hold else ""

    def _mandate(self, agent: str) -> Mandate:
        with self._desk.store.read() as db:
            return composing.compose(db, agent, Terms.read(TERMS), self._desk.clock())

    def _draft_basket(self, lines: int) -> dict[str, str]:
        wanted = [{"supplier": SUPPLIER, "sku": f"W-{n}"} for n in range(lines)]
        return dict(self.shop.mcp.call("draft_basket", title="Stock", lines=wanted))
