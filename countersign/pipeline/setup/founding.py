"""Makes a shop."""

from contextlib import closing
from datetime import datetime

from sqlalchemy import Connection

from countersign.domain.errors import CountersignError
from countersign.domain.records import Records
from countersign.ledger import chain
from countersign.ledger.chain import Personal
from countersign.ledger.keys import Signer
from countersign.pipeline.setup.trusting import record_trust
from countersign.shop import orders, policy, suppliers
from countersign.shop.export import limits_json
from countersign.store.home import Home


def require_vacant(home: Home) -> None:
    """So that nobody answers questions in vain. `found` checks again, as it writes."""
    if home.database_file.exists() or "DATABASE_URL" in home.settings:
        with closing(home.open()) as store, store.read() as db:
            _refuse_a_second_shop(home, db)


def found(home: Home, records: Records, now: datetime, durable: bool = True) -> None:
    store, shop = home.create(durable), records.shop
    try:
        with store.write() as tx:
            _refuse_a_second_shop(home, tx)
            policy.save(tx, shop)
            orders.add(tx, records.orders)
            for supplier in records.suppliers:
                suppliers.save_supplier(tx, supplier)
            suppliers.add_invoices(tx, records.invoices)
            chain.begin(tx)
            body = {
                "currency": shop.currency,
                "timezone": shop.timezone,
                "mode": shop.mode.value,
                "limits": limits_json(shop.limits),
                "orders": len(records.orders),
                "invoices": len(records.invoices),
                "key": Signer(home.key("ledger")).public,
            }
            chain.append(tx, "founded", body, now, personal={"owner": Personal(shop.owner, shop.owner)})
            for supplier in records.suppliers:
                record_trust(tx, None, supplier, "shop file", now)
    finally:
        store.close()


def _refuse_a_second_shop(home: Home, db: Connection) -> None:
    if policy.exists(db):
        shared = "DATABASE_URL" in home.settings
        other = "DATABASE_URL to an empty database" if shared else "HOME to another folder"
        raise CountersignError(
            f"{'That database' if shared else home.path} already holds a shop, and nothing clears a shop's ledger. "
            f"Set COUNTERSIGN_{other}, or add orders with `countersign import`."
        )
