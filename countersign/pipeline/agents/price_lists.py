"""The owner imports suppliers' price lists, and agents search them."""

from collections.abc import Sequence
from typing import IO

from sqlalchemy import Connection

from countersign.client.baskets import FoundOffer
from countersign.domain.basket import Offer
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Mandate
from countersign.domain.proposal import Action
from countersign.domain.records import Supplier
from countersign.domain.sealed import words_of
from countersign.domain.text import one_line
from countersign.ledger import chain
from countersign.ledger.chain import Personal
from countersign.pipeline.agents.office import Office
from countersign.shop import offers, policy, suppliers
from countersign.shop.offers import PriceList
from countersign.sync.exports.prices import read_prices

# With these and its figures, a line's size can be told without a word of the supplier's choosing.
_MEASURES = (
    "mm cm m in inch ft mg g kg oz lb ml cl l gal x of per each pc pcs piece pieces dozen pair set "
    "pack box case carton bag roll sheet sheets small medium large"
)


def import_list(office: Office, supplier_id: str, file: IO[bytes], via: str, shared: bool = False) -> str:
    """It takes the place of the supplier's last list, or changes nothing. Returns a sentence for the owner.

    Unless it is `shared`, only agents that may already buy from the supplier see it.
    """
    with office.store.read() as db:
        supplier, currency = known_supplier(db, supplier_id), policy.load(db).currency
    listed, unpriced = read_prices(file, supplier.id, currency)
    body = {"size": len(listed), "digest": offers.digest(listed), "shared": shared, "via": via}
    with office.store.write() as tx:
        now = office.clock()
        offers.replace_list(tx, PriceList(supplier.id, len(listed), not shared, now), listed)
        chain.append(tx, "price list", body, now, personal={"supplier": Personal(supplier.payee, supplier.id)})
    left_out = f" Rows with no price, left out: {unpriced:,}." if unpriced else ""
    return f"Prices from {supplier.name}: {len(listed):,}.{left_out}"


def known_supplier(db: Connection, identifier: str) -> Supplier:
    if supplier := suppliers.find_supplier(db, one_line(identifier)):
        return supplier
    raise CountersignError(f"There is no supplier {identifier[:60]!r}. Give the id of one that is in Setup.")


def sellers(db: Connection, held: Sequence[Mandate]) -> set[str]:
    """The suppliers that these mandates may buy from."""
    payees = {payee for mandate in held if Action.PURCHASE in mandate.actions for payee in mandate.payees}
    return {supplier.id for supplier in suppliers.with_payee(db, payees)}


def open_to(db: Connection, held: Sequence[Mandate] | None) -> set[str]:
    """Whose lists an agent with these mandates may see. None stands for the owner."""
    shown = {each.supplier for each in offers.lists(db) if held is None or not each.private}
    return shown | sellers(db, held or ())


def for_agent(offer: Offer, query: str) -> FoundOffer:
    stems = {offers.stem(word) for word in words_of(query)}
    known = {*_MEASURES.split(), *(stem + ending for stem in stems for ending in ("", "s", "es"))}
    return _found(offer, offer.name.retold(known), offer.category.as_code(), offer.unit.retold(known))


def for_owner(offer: Offer) -> FoundOffer:
    return _found(offer, offer.name.for_people(), offer.category.for_people(), offer.unit.for_people())


def _found(offer: Offer, name: str, category: str, unit: str) -> FoundOffer:
    price = offer.price.decimal
    return FoundOffer(supplier=offer.supplier, sku=offer.sku, name=name, category=category, unit=unit, price=price)
