import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from countersign.domain.money import Money
from tests.imports import new_books, paypal_row, refund_row, shopify_row, table

GERMAN_STATEMENT = """Datum,Uhrzeit,Zeitzone,Beschreibung,Währung,Brutto,Transaktionscode,Absender E-Mail-Adresse,Name,\
Rechnungsnummer,Zugehöriger Transaktionscode
02.03.2026,10:00:00,Europe/Berlin,Handyzahlung,EUR,"1.025,00",CAP1,iris@post.example,Iris,7001,
03.03.2026,10:00:00,Europe/Berlin,Rückzahlung,EUR,"-5,00",REF1,,Iris,7001,CAP1
03.03.2026,11:00:00,Europe/Berlin,Bankgutschrift auf PayPal-Konto,EUR,"5,00",BANK1,,,,REF1
"""
FRENCH_ACTIVITY = """Date;Heure;Fuseau horaire;Nom;Type;État;Devise;Avant commission;De l’adresse email;\
Numéro de transaction;Numéro de la transaction de référence;Numéro de facture
02/03/2026;10:00:00;CET;Iris;Paiement Express Checkout;Terminé;EUR;1 025,00;iris@post.example;CAP1;;7001
03/03/2026;10:00:00;CET;Iris;Remboursement de paiement;Terminé;EUR;-5,00;;REF1;CAP1;7001
"""
ENGLISH_STATEMENT = """Date,Time,Time Zone,Description,Currency,"Gross ",Transaction ID,From Email Address,Name,\
Invoice ID,Reference Txn ID
3/2/2026,01:00:00,America/Los_Angeles,Website Payment,EUR,"1,025.00",CAP1,iris@post.example,Iris,7001,
3/20/2026,10:00:00,America/Los_Angeles,Payment Refund,EUR,-5.00,REF1,,Iris,7001,CAP1
"""


@pytest.mark.parametrize("content", [GERMAN_STATEMENT, FRENCH_ACTIVITY, ENGLISH_STATEMENT], ids=["de", "fr", "en"])
def test_paypals_other_files(books, content):
    assert books.load(content).added == 1
    order = books.orders()["7001"]
    assert (order["total"], order["refunded"], order["paid_at"]) == ("1025.00", "5.00", "2026-03-02T09:00:00Z")


@pytest.mark.parametrize(
    "row",
    [
        paypal_row(Status="Pending"),
        paypal_row(Type="General Authorization"),
        paypal_row(Type="Payment Release"),
        paypal_row(Type="General Currency Conversion"),
        paypal_row(Balance_Impact="Memo"),
        paypal_row(Gross="-25.00"),
        refund_row("REF1", "25.00"),
        refund_row("REF1", "-25.00", Type="Payment Hold"),
        refund_row("REF1", "-25.00", Status="Denied"),
    ],
)
def test_rows_that_are_neither_order_nor_refund(books, row):
    report = books.load(table(paypal_row(Transaction_ID="CAP2"), row))
    assert (report.added, report.unplaced_refunds, report.passed_over.total()) == (1, [], 1)


@pytest.mark.parametrize("way", [1, -1])
def test_refunds_in_several_files_add_up_once(books, way):
    first, second = refund_row("REF1", "-10.00"), refund_row("REF2", "-4.90")
    for rows in [(paypal_row(), first), (first,), (second,)][::way]:
        books.load(table(*rows))
    assert books.orders()["7001"]["refunded"] == "14.90"
    books.load(table(shopify_row(Financial_Status="partially_refunded", Refunded_Amount="14.90")))
    books.load(table(paypal_row(), first, second))
    assert [order["refunded"] for order in books.orders().values()] == ["14.90"]


@pytest.mark.parametrize(
    ("changes", "price", "shipping"),
    [
        ({"Total": "27.00", "Taxes": "2.00"}, "11.00", "5.00"),
        ({"Total": "25.00", "Taxes": "3.19"}, "10.00", "5.00"),
        ({"Total": "21.99"}, "8.49", "5.00"),
        ({"Total": "30.00"}, "10.00", "5.00"),
        ({"Total": "20.00", "Subtotal": "20.00"}, "10.00", "0.00"),
    ],
    ids=["tax on top", "tax included", "discount", "tip", "free shipping"],
)
def test_a_line_is_priced_as_paid(books, changes, price, shipping):
    books.load(table(shopify_row(**changes)))
    order = books.orders()["#7001"]
    assert (order["lines"][0]["price"], order["shipping"]) == (price, shipping)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9999)), min_size=1, max_size=4), st.integers(0, 99999))
@pytest.mark.usefixtures("database")
def test_lines_and_shipping_never_come_to_more_than_the_total(items, total):
    head = {"Total": Money(total, "USD").decimal, "Taxes": "7.77"}
    rows = [shopify_row(Lineitem_quantity=n, Lineitem_price=Money(price, "USD").decimal, **head) for n, price in items]
    with new_books() as books:
        books.load(table(*rows))
        order = books.find("7001")
    assert sum((line.price * line.quantity for line in order.lines), order.shipping) <= order.total


def advanced_row(**changes):
    row = {
        "Order Number": "88",
        "Order Status": "Completed",
        "Order Date": "2027-02-20 04:00",
        "First Name (Billing)": "Iris",
        "Email (Billing)": "shop-login@post.example",
        "Payment Method Title": "PayPal",
        "Order Shipping Amount": "5",
        "Order Refund Amount": "0",
        "Order Total Amount": "25",
        "Order Total Tax Amount": "2",
        "Item Name": "Candle",
        "Quantity (- Refund)": "3",
        "Item Cost": "3.333333",
    }
    return row | {name.replace("_", " "): value for name, value in changes.items()}


def test_advanced_order_export_joins_paypal_by_its_invoice_number(books):
    books.load(table(advanced_row(), advanced_row(Item_Name="Wick", Item_Cost="2.666667")))
    books.load(table(paypal_row(Invoice_Number="abcdef-88")))
    (order,) = books.orders().values()
    assert (order["id"], order["capture_id"]) == ("88", "CAPTURE0000000001")
    assert [line["price"] for line in order["lines"]] == ["3.70", "2.96"]


@pytest.mark.parametrize(
    "row",
    [
        advanced_row(Order_Status="On hold", Transaction_ID="AUTHORIZATION0001"),
        advanced_row(Payment_Method_Title="Card", Transaction_ID="ch_123"),
        shopify_row(Financial_Status="authorized"),
    ],
)
def test_an_order_with_no_money_at_paypal_has_no_capture(books, row):
    books.load(table(row))
    (order,) = books.orders().values()
    assert (order["through_paypal"], order.get("capture_id")) == (False, None)
