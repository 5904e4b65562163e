import json

from click.testing import CliRunner

from countersign.cli.queue import queue_command
from countersign.shop import suppliers
from tests.console import words
from tests.imports import Books
from tests.invoice_files import send, ubl
from tests.shops import PAYEE, SUPPLIER

KILN = {"id": "kiln", "name": "Kiln Works", "payee": PAYEE, "contacts": SUPPLIER}


def invoice(shop):
    with shop.desk.store.read() as db:
        return suppliers.find_invoice(db, "KW-90")


def test_she_accepts_an_invoice_on_the_console(shop, console):
    send(shop, ubl())
    assert "To accept" in words(console.get("/queue"))
    page = words(console.get("/queue/1"))
    assert "Accept the invoice" in page and "$240.00" in page
    assert "is accepted" in words(console.post("/queue/1", data={"answer": "accept"}, follow_redirects=True))
    assert (invoice(shop).accepted, shop.queue(), shop.moved()) == (True, [], [])


def test_an_invoice_that_an_import_accepts_leaves_the_queue(shop):
    send(shop, ubl())
    books = Books(shop.desk.store)
    document = books.export()
    assert shop.queue()
    books.load(json.dumps(document | {"invoices": [each | {"accepted": True} for each in document["invoices"]]}))
    assert (invoice(shop).accepted, shop.queue()) == (True, [])


def test_a_closed_item_accepts_nothing(shop, console):
    send(shop, ubl())
    console.post("/queue/1", data={"answer": "close"})
    assert console.post("/queue/1", data={"answer": "accept"}).status_code == 400
    assert not invoice(shop).accepted


def test_she_accepts_an_invoice_on_the_command_line(open_shop, tmp_path):
    shop = open_shop(keep=tmp_path / "home")
    send(shop, ubl())
    settings = {"COUNTERSIGN_HOME": str(tmp_path / "home"), "COUNTERSIGN_PAYPAL": "simulated"}
    assert CliRunner().invoke(queue_command, ["accept", "1"], env=settings).exit_code == 0
    assert invoice(shop).accepted


def test_setup_keeps_a_suppliers_domain_and_keys(shop, console):
    trust = {"domain": "Kiln.Example", "attestation_keys": "AB" * 32}
    assert console.post("/setup/suppliers", data=KILN | trust | {"attestation_keys": "abc"}).status_code == 400
    page = console.post("/setup/suppliers", data=KILN | trust, follow_redirects=True).text
    assert "ab" * 32 in page and 'value="kiln.example"' in page
