"""The public samples, against the tables in their own README."""

import re

import pytest

from tests.imports import new_books

SHOPIFY, PAYPAL_US = "shopify-orders.csv", "paypal-activity.csv"
WOOCOMMERCE, PAYPAL_DE = "woocommerce-orders.csv", "paypal-activity-de.csv"


@pytest.fixture
def sample(database, shared):
    return lambda name: (shared / "import-samples" / name).read_bytes()


def listed(sample, name):
    section = sample("README.md").decode().split(f"## {name}")[1].split("\n## ")[0]
    rows = [re.split(r" ?\| ?", line)[1:-1] for line in section.splitlines() if "@" in line and line.startswith("|")]
    return sorted((row[4] if row[0] == "none" else row[0], *row[1:]) for row in rows)


def stored(books):
    return sorted(
        (order["id"], order["payer"], order["total"], order["refunded"], order.get("capture_id", "none"))
        for order in books.orders().values()
    )


@pytest.mark.parametrize("name", [SHOPIFY, PAYPAL_US, WOOCOMMERCE, PAYPAL_DE])
def test_each_alone_and_twice(books, sample, name):
    assert books.load(sample(name)).added == 5
    assert stored(books) == listed(sample, name)
    before, again = books.export(), books.load(sample(name))
    assert (again.unchanged, again.refunds, books.export()) == (5, 0, before)


def merged(sample, *names):
    with new_books() as one, new_books() as other:
        for first, second in zip(names, names[::-1], strict=True):
            one.load(sample(first))
            other.load(sample(second))
        assert one.orders() == other.orders()
        with new_books(one.export()) as copy:
            assert copy.export() == one.export()
        return one.orders()


def test_shopify_with_paypal(sample):
    orders = merged(sample, SHOPIFY, PAYPAL_US)
    assert {number: (order.get("capture_id"), order["refunded"]) for number, order in orders.items()} == {
        "#1001": ("1US00000AA0001001", "0.00"),
        "#1002": ("2US00000BB0001002", "0.00"),
        "#1003": ("3US00000CC0001003", "18.00"),
        "#1004": ("4US00000DD0001004", "1255.00"),
        "#1005": (None, "0.00"),
        "5US00000EE0009001": ("5US00000EE0009001", "0.00"),
    }
    assert (orders["#1001"]["payer"], *orders["#1001"]["other_addresses"]) == (
        "ada.finch@example.com",
        "ada@example.com",
    )
    assert [line["price"] for line in orders["#1002"]["lines"]] == ["24.00", "58.00", "12.50"]
    assert orders["#1003"]["paid_at"] == "2026-03-04T18:15:00Z"
    assert orders["#1005"]["through_paypal"] is False


def test_woocommerce_with_paypal(sample):
    orders = merged(sample, WOOCOMMERCE, PAYPAL_DE)
    assert sorted(orders) == ["2001", "2002", "2003", "2004", "2005", "WC-2006"]
    assert (orders["2003"]["refunded"], orders["2003"]["currency"]) == ("14.90", "EUR")
    assert (orders["2001"]["shipped"], orders["2002"]["shipped"], orders["2005"]["through_paypal"]) == (
        True,
        False,
        False,
    )
