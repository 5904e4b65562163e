"""A home to import into, and small invented exports."""

import csv
import io
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from countersign.pipeline.setup.founding import found
from countersign.pipeline.setup.importing import import_file
from countersign.shop import orders
from countersign.shop.export import records_json, stored_records
from countersign.shop.merging import merge
from countersign.shop.shopfile import records_from
from countersign.store.home import Home
from tests.shops import NOW, shop_file, with_database


class Books:
    def __init__(self, store):
        self.store = store

    def load(self, content, dates=None):
        return import_file(
            self.store, io.BytesIO(content.encode() if isinstance(content, str) else content), NOW, dates
        )

    def merge(self, source, *incoming):
        with self.store.write() as tx:
            return merge(tx, incoming, source)

    def find(self, number):
        with self.store.read() as db:
            return orders.find(db, number)

    def export(self):
        with self.store.read() as db:
            return records_json(stored_records(db))

    def orders(self):
        return {order["id"]: order for order in self.export()["orders"]}


@contextmanager
def new_books(document=None):
    with TemporaryDirectory() as folder, with_database() as settings:
        home = Home(Path(folder), settings)
        found(home, records_from(document or shop_file(orders=[])), NOW, durable=False)
        store = home.open(durable=False)
        try:
            yield Books(store)
        finally:
            store.close()


def table(*rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: None for row in rows for name in row}), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _changed(row, changes):
    return row | {name.replace("_", " "): value for name, value in changes.items()}


def shopify_row(**changes):
    row = {
        "Name": "#7001",
        "Email": "iris@post.example",
        "Financial Status": "paid",
        "Created at": "2027-03-01 09:00:00 -0500",
        "Currency": "USD",
        "Total": "25.00",
        "Shipping": "5.00",
        "Refunded Amount": "0.00",
        "Payment Method": "PayPal Express Checkout",
        "Billing Name": "Inés Müller",
        "Lineitem name": "Candle",
        "Lineitem quantity": "2",
        "Lineitem price": "10.00",
    }
    return _changed(row, changes)


def paypal_row(**changes):
    row = {
        "Date": "02/20/2027",
        "Time": "09:00:00",
        "TimeZone": "GMT",
        "Name": "Iris Vale",
        "Type": "Express Checkout Payment",
        "Status": "Completed",
        "Currency": "USD",
        "Gross": "25.00",
        "From Email Address": "iris@post.example",
        "Transaction ID": "CAPTURE0000000001",
        "Reference Txn ID": "",
        "Invoice Number": "7001",
    }
    return _changed(row, changes)


def refund_row(reference, gross, **changes):
    refund = {"Type": "Payment Refund", "Transaction_ID": reference, "Reference_Txn_ID": "CAPTURE0000000001"}
    return paypal_row(**refund | {"Gross": gross} | changes)
