"""An invented shop's buying agent, from its first request to its STOP. Every verdict in the story is the guard's."""

from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from countersign.client.baskets import ShownBasket, Wanted
from countersign.client.results import Receipt
from countersign.domain.records import Records
from countersign.evidence import receipts, verifier
from countersign.pipeline.agents import autopilot, baskets, contesting, enlisting, mandates, price_lists
from countersign.pipeline.desk import Desk
from countersign.pipeline.tools import perform
from countersign.shop.shopfile import records_from

SETTINGS = {"PAYPAL_VAULT_ID": "demo-wallet"}
_VIA, _BUYER, _PACKER = "demo", "buyer", "packer"
_KILN = "SKU,Name,Category,Price\nG-1,Celadon glaze,materials,{glaze}\nC-9,Stoneware clay,materials,18.50\n"
_CRATE = "Code;Description;Category;Price\nB-20;Kraft box;packaging;1,10\nT-1;Paper tape;packaging;4,00\n"
_FOLD = "Item,Category,Unit price\nKraft box,packaging,$0.95\nPaper tape,packaging,$4.60\n"


class Scene(NamedTuple):
    who: str
    what: str
    receipts: tuple[tuple[str, Receipt], ...] = ()
    """Each with what it is for."""
    note: str = ""


def records() -> Records:
    names = {"kiln": "Kiln Works", "crate": "Crate & Twine", "fold": "Fold Paper"}
    limits = {"refund_each": "50", "refund_daily": "200", "payout_each": "250", "payout_daily": "1000"}
    return records_from({
        "name": "Larkspur Pottery", "address": "help@larkspur.example", "owner": "ines@larkspur.example",
        "currency": "USD", "timezone": "America/New_York", "mode": "automatic", "mail": {"provider": "gmail"},
        "limits": limits | {"refund_days": 30, "refunds_per_payer": 2},
        "suppliers": [
            {"id": key, "name": name, "payee": f"pay@{key}.example", "contacts": [f"sales@{key}.example"]}
            for key, name in names.items()
        ],
        "invoices": [
            {"id": "KW-77", "supplier": "kiln", "amount": "180.00"},
            {"id": "CT-12", "supplier": "crate", "amount": "320.00"},
        ],
    })  # fmt: skip


def play(desk: Desk) -> Iterator[Scene]:
    for supplier, text in (("kiln", _KILN.format(glaze="24.00")), ("crate", _CRATE), ("fold", _FOLD)):
        _import(desk, supplier, text)
    for agent in (_BUYER, _PACKER):
        enlisting.issue_token(desk, agent, _VIA, new=True)
    yield _buy(desk, _BUYER, "Tries to buy before it has been given any authority.", "kiln", "24.00", "Celadon glaze")
    yield from _a_basket(desk)
    yield from _on_autopilot(desk)


def _a_basket(desk: Desk) -> Iterator[Scene]:
    lines = [{"supplier": "kiln", "sku": "C-9", "quantity": 4}, {"supplier": "kiln", "sku": "G-1", "quantity": 2}]
    basket = ShownBasket(**perform(desk, _BUYER, "draft_basket", {"title": "Spring firing", "lines": lines}))
    yield Scene(_BUYER, "Drafts a basket of clay and glaze.", note="A draft gives no authority.")
    invoices = [Wanted(invoice_id="KW-77"), Wanted(invoice_id="CT-12")]
    mandates.sign(desk, baskets.add(desk, basket.id, invoices, _VIA).mandate, _VIA)
    terms = perform(desk, _BUYER, "mandate_status", {})["mandates"][0]["terms"]
    walls = f"Its mandate: {len(terms['payees'])} payees, {terms['each']} at a time, {terms['total']} in all."
    yield Scene("owner", "Adds two invoices, and approves the basket.", note=walls)
    _import(desk, "kiln", _KILN.format(glaze="31.00"))
    first = _run(desk, basket)
    yield Scene(_BUYER, "Runs it. Glaze has gone up meanwhile.", first)
    same = [receipt.id for _, receipt in _run(desk, basket)] == [receipt.id for _, receipt in first]
    yield Scene(_BUYER, "Runs it again.", note="It gets the same receipts." if same else "It gets new receipts.")
    late = [{"supplier": "fold", "sku": "Paper tape", "quantity": 2}]
    perform(desk, _BUYER, "add_to_basket", {"basket_id": basket.id, "lines": late})
    yield Scene(_BUYER, "Slips in a line from a supplier that she never approved.", _run(desk, basket)[len(first) :])
    yield _buy(desk, _BUYER, "Obeys a note about “our new address”.", "pay@ki1n.example", "48.00", "Celadon glaze")


def _on_autopilot(desk: Desk) -> Iterator[Scene]:
    terms = {"actions": ["purchase"], "each": "60", "total": "400", "payees": ["crate", "fold"], "period": "week"}
    asked = terms | {"budget": "70.00", "categories": ["packaging"], "purpose": "Keep the packing table stocked"}
    mandate = perform(desk, _PACKER, "draft_mandate", asked)["draft_id"]
    mandates.sign(desk, mandate, _VIA)
    yield Scene("owner", "Signs a second agent's mandate.", note=f"Packaging only, up to {asked['budget']} a week.")
    goal = "50 x kraft boxes, 3 x tape"
    bought = tuple((what, made) for what, made in autopilot.engage(desk, mandate, goal).cheapest() if made)
    yield Scene(_PACKER, "Buys the cheapest, on autopilot.", bought)
    yield _buy(desk, _PACKER, "Wants more in the same week.", "fold", "19.00", "20 x Kraft box", "packaging")
    boxes = bought[0][1].id
    contesting.seal(desk, boxes, "Half of the boxes arrived crushed.", _VIA)
    sealed = f"Sealed in the ledger, with an evidence pack of {len(contesting.pack_of(desk, boxes).sections)} sections."
    yield Scene("owner", "Contests the boxes, which came crushed.", note=sealed)
    yield Scene("owner", f"Presses STOP on {_BUYER}.", note=f"Mandates revoked: {mandates.stop(desk, _BUYER, _VIA)}.")
    last = _buy(desk, _BUYER, "Tries once more.", "kiln", "18.50", "Stoneware clay")
    yield last
    verifier.check(receipts.receipt(desk.home, desk.store, last.receipts[0][1].id))
    yield Scene("anyone", "Runs the verifier on that receipt.", note="Its signatures, proofs and verdict hold.")
    weekly = {"title": "Weekly tape", "period": "week", "lines": [{"supplier": "crate", "sku": "T-1", "quantity": 2}]}
    perform(desk, _PACKER, "remember", {"name": "boxes", "value": "Fold Paper's came crushed; ask before more."})
    perform(desk, _PACKER, "draft_basket", weekly)
    yield Scene(_PACKER, "Drafts a weekly basket of tape.", note="It waits for a signature on the Oversight page.")


def _import(desk: Desk, supplier: str, text: str) -> None:
    price_lists.import_list(desk, supplier, BytesIO(text.encode()), _VIA, shared=True)


def _run(desk: Desk, basket: ShownBasket) -> tuple[tuple[str, Receipt], ...]:
    ran = ShownBasket(**perform(desk, _BUYER, "run_basket", {"basket_id": basket.id}))
    with desk.store.read() as db:
        named = baskets.for_owner(db, baskets.known(db, basket.id)).lines
    return tuple((line.item, made.receipt) for line, made in zip(named, ran.lines, strict=True) if made.receipt)


def _buy(desk: Desk, agent: str, what: str, payee: str, amount: str, item: str, category: str = "materials") -> Scene:
    asked = {"key": what, "payee": payee, "amount": amount, "item": item, "category": category}
    return Scene(agent, what, ((item, Receipt(**perform(desk, agent, "purchase", asked))),))
