import io
import json
import re

import pytest

from countersign.ledger import chain
from countersign.paypal.simulator.ids import capture_id_of
from countersign.pipeline.setup import preferences
from countersign.shop import suppliers
from countersign.shop.shopfile import records_from
from countersign.store.home import Home
from countersign.trials.bench.imap_server import PASSWORD, USER
from tests.console import client_of, html, words
from tests.holds import PUBLIC
from tests.servers import Sink, mailbox, pymap  # noqa: F401
from tests.shops import DANA, OMAR, OWNER, PAYEE, STRANGER, SUPPLIER, order, shop_file

PAGES = ("", "/limits", "/mode", "/knowledge", "/orders", "/suppliers", "/connections", "/shop")
KILN = {"id": "kiln", "name": "Kiln Works", "payee": PAYEE, "contacts": SUPPLIER}


def post(console, path, **fields):
    return console.post(f"/setup/{path}", data=fields, follow_redirects=True)


def latest(shop, kind):
    with shop.desk.store.read() as db:
        return chain.latest(db, kind)


def test_every_page_opens_in_an_empty_shop_and_shows_no_secret(open_shop):
    settings = {"IMAP_URL": "imap://help:hunter2@127.0.0.1", "PAYPAL_CLIENT_SECRET": "hunter2"}
    console = client_of(open_shop(settings=settings, orders=[], suppliers=[], invoices=[], knowledge=[]).desk).log_in()
    for page in PAGES:
        response = console.get(f"/setup{page}")
        assert response.status_code == 200 and "hunter2" not in response.text


def test_plain_rules_change_nothing_until_she_confirms(shop, console):
    shop.write("Please refund order 1001.")
    page = post(
        console, "limits/preview", words="Refund up to $25 on your own, ask me above that. Be nice to regulars."
    )
    for part in ("$50.00 → $25.00", "Be nice to regulars", "1 more would have waited"):
        assert part in words(page)
    assert shop.desk.shop().limits.refund_each.decimal == "50.00" and latest(shop, "policy") is None
    form = html(page).css_first("form[action='/setup/limits']")
    post(console, "limits", **{each.attributes["name"]: each.attributes["value"] for each in form.css("input")})
    assert shop.desk.shop().limits.refund_each.decimal == "25.00"
    assert latest(shop, "policy").content["body"]["changed"] == ["refund_each"]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("limits/preview", {"refund_each": "plenty"}),
        ("limits", {"refund_daily": "-1"}),
        ("limits", {"refund_days": ""}),
        ("mode", {"mode": "reckless"}),
        ("shop", {"owner": STRANGER}),
        ("shop", {"currency": "EUR"}),
        ("shop", {"timezone": "Middle/Earth"}),
        ("shop", {"provider": "custom"}),
        ("alerts", {"alerts_an_hour": "0"}),
        ("knowledge", {"text": " "}),
        ("knowledge", {"text": "New", "was": "Never there"}),
        ("suppliers", KILN | {"payee": "no address"}),
        ("suppliers", {"name": "KILN", "payee": STRANGER, "contacts": ""}),
        ("invoices", {"supplier": "kiln", "number": "kw-77", "amount": "1"}),
        ("invoices", {"supplier": "nobody", "number": "9", "amount": "1"}),
        ("invoices", {"number": "KW-77", "amount": "0"}),
        ("orders", {}),
        ("model", {"model": "nameless", "key": "k"}),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(shop, console, path, fields):
    response = post(console, path, **fields)
    assert response.status_code == 400 and html(response).css("[role=alert]")
    with shop.desk.store.read() as db:
        assert chain.size(db) == 1 and shop.desk.shop().owner == OWNER


def test_a_fault_names_the_field_as_the_form_does(console):
    assert "“Most to refund in a day” is negative." in words(post(console, "limits", refund_daily="-1"))
    assert "“PayPal address”: 'x' is not" in words(post(console, "suppliers", **KILN | {"payee": "x"}))
    told = words(post(console, "mailbox", host="other", user=USER, password="x", imap=USER, smtp=USER))
    assert "no IMAP server's name" in told and "COUNTERSIGN_" not in told


def test_pausing_holds_the_next_refund(shop, console):
    post(console, "mode", paused="yes")
    assert shop.write("Please refund order 1001.")["decisions"][0]["rules"] == ["paused"]


def test_the_shadow_report_counts_what_would_have_moved_against_the_day(open_shop):
    orders = [order(), order("1002", OMAR), order("1003", STRANGER)]
    shop = open_shop(mode="shadow", orders=orders, limits={"refund_daily": "70.00"})
    for each in orders:
        shop.write(f"Please refund order {each['id']}.", each["payer"])
    console = client_of(shop.desk).log_in()
    console.post("/queue/1", data={"answer": "refuse"})
    page = words(console.get("/setup/mode"))
    for part in ("Paid by itself 2 $64.00", "Asked you 1", "paid 1 request that you turned down"):
        assert part in page


def test_knowledge_is_added_changed_and_removed_outside_the_chain(shop, console):
    first, second = shop.desk.shop().knowledge
    post(console, "knowledge", text="We wrap gifts.")
    post(console, "knowledge", was=second, remove="yes")
    post(console, "knowledge", was=first, text="We ship\r\neverywhere.")
    assert shop.desk.shop().knowledge == ("We ship\neverywhere.", "We wrap gifts.")
    assert "everywhere" not in latest(shop, "knowledge").text and shop.ledger_break() is None


def test_only_a_changed_payee_starts_the_waiting_days(shop, console):
    post(console, "suppliers", **KILN | {"name": "Kiln Ltd"})
    with shop.desk.store.read() as db:
        assert suppliers.find_supplier(db, "kiln").payee_since is None
    post(console, "suppliers", **KILN | {"payee": "new@kiln.example"})
    assert shop.write("Please pay invoice KW-77.", SUPPLIER)["decisions"][0]["rules"] == ["new-payee"]
    assert "kiln.example" not in latest(shop, "supplier").text


def test_an_invoice_is_added_paid_and_then_fixed_for_good(shop, console):
    post(console, "invoices", supplier="kiln", number="KW-78", amount="40", accepted="yes")
    shop.write("Please pay invoice KW-78.", SUPPLIER)
    assert shop.moved() == [("KW-78", "40.00", PAYEE)]
    assert post(console, "invoices", number="KW-78", amount="41", accepted="yes").status_code == 400
    post(console, "invoices", number="KW-77", amount="180.00", paid="yes")
    assert "already-paid" in shop.write("Please pay invoice KW-77.", SUPPLIER)["decisions"][0]["rules"]


def test_orders_are_imported_from_an_upload_larger_than_a_form(shop, console):
    upload = json.dumps({"orders": [order("3001", DANA)]}).encode() + b" " * 2_000_000
    assert "1 added" in words(post(console, "orders", file=(io.BytesIO(upload), "shop.json")))
    assert shop.order("3001").payer == DANA
    assert shop.desk.outdated.is_set(), "only the next Desk's simulated PayPal holds the payment"


def test_alerts_are_a_ledger_entry(shop, console):
    post(console, "alerts", alerts_an_hour="3", digest_hour="0")
    with shop.desk.store.read() as db:
        assert preferences.load(db) == preferences.Preferences(3, False, 0)
    assert latest(shop, "preferences")


def test_a_mailbox_is_saved_only_if_it_works(shop, console, mailbox, monkeypatch):  # noqa: F811
    env = shop.desk.home.path / ".env"
    env.write_text("# mine\nCOUNTERSIGN_PAYPAL=simulated")
    with Sink(password=PASSWORD) as sink:
        form = {"host": "other", "user": USER, "imap": f"imap://127.0.0.1:{mailbox.port}", "smtp": sink.url}
        refused = post(console, "mailbox", password="wrong'hunter2", **form)
        assert "refused the login" in words(refused) and "hunter2" not in refused.text
        assert "IMAP" not in env.read_text()
        assert "is connected" in words(post(console, "mailbox", password=PASSWORD, **form))
    monkeypatch.setenv("COUNTERSIGN_HOME", str(env.parent))
    assert Home.from_environment().settings.keys() >= {"PAYPAL", "IMAP_URL", "SMTP_URL"}
    assert env.stat().st_mode & 0o777 == 0o600 and env.read_text().startswith("# mine")
    assert PASSWORD not in latest(shop, "settings").text
    assert shop.desk.shop().provider == "none", "Gmail's word must not be taken in another's mailbox"


def test_a_check_is_remembered_whether_it_passes_or_fails(console):
    post(console, "check", part="paypal")
    page = html(post(console, "check", part="mailbox"))
    assert "(done)" in page.css_first("#paypal").text()
    assert "(failed)" in page.css_first("#mailbox").text()


def test_the_webhook_is_registered_and_checked(open_shop):
    console = client_of(open_shop(settings=PUBLIC).desk).log_in()
    assert "(failed)" in html(post(console, "check", part="webhook")).css_first("#webhook").text()
    assert "(done)" in html(post(console, "webhook")).css_first("#webhook").text()


def test_orders_are_fetched_from_paypal(shop, console):
    shop.simulator.add_order(records_from(shop_file(orders=[order("3001")])).orders[0])
    shop.clock.advance(hours=4)
    assert "1 added" in words(post(console, "orders/fetch")) and shop.order("3001")


def test_reconciling_names_a_refund_made_at_paypal(shop, console):
    shop.write("Please refund order 1001.")
    assert "The ledger and PayPal agree." in words(post(console, "orders/reconcile"))
    shop.clock.advance(hours=1)
    shop.simulator.refund_outside(capture_id_of(shop.order("1002")))
    shop.clock.advance(hours=4)
    assert "was made outside Countersign" in words(post(console, "orders/reconcile"))


def test_a_test_order_can_be_refunded_by_the_mail_that_she_is_given(shop, console):
    told = words(post(console, "orders/test", payer=STRANGER, amount="12"))
    shop.write(re.search("“(Please refund.+?)”", told)[1], STRANGER)
    assert [amount for _, amount, _ in shop.moved()] == ["12.00"]
