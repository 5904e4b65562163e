import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from countersign.evidence import heads, receipts, verifier
from countersign.ledger import keys
from tests.console import client_of, words
from tests.receipts import (
    FAULTS,
    LIES,
    approved,
    ask_refund,
    each_field_changed,
    forged,
    open_receipt,
    receipt_of,
    signed_again,
)
from tests.shops import DANA, NOW, STRANGER, Scripted, refund


def test_the_link_in_a_reply_opens_a_receipt_with_no_login(open_shop):
    shop = open_shop(settings={"PUBLIC_URL": "https://desk.example"})
    reply = shop.write("Please refund order 1001.", agent=Scripted(refund()))["reply"]
    [link] = [word for word in reply.split() if "/verify/" in word]
    page = words(client_of(shop.desk).get(urlsplit(link).path))
    assert "Refund of 32.00 USD on 1001" in page and "PayPal completed it" in page


def test_nothing_under_the_link_names_anybody(shop, visitor, console):
    decision = ask_refund(shop, sender=STRANGER)
    for client in (visitor, console):
        for path in ("", "/receipt.json", "/receipt.py"):
            answer = client.get(f"/verify/{decision.id}{path}")
            assert answer.status_code == 200
            assert not any(word in answer.text for word in ("dana", "Reyes", "elsewhere", '"salt":'))
    assert verifier.check(visitor.get(f"/verify/{decision.id}/receipt.json").json)
    assert visitor.get("/verify.py").text == receipts.verifier_source()


def test_only_a_whole_id_finds_a_receipt(shop, visitor):
    known = ask_refund(shop).id
    assert {visitor.get(f"/verify/{guess}").status_code for guess in (known[:-1], "0" * 32, "%00", "%25", "1")} == {404}


def test_the_browser_accepts_the_truth_and_names_each_lie(shop, browser):
    decision = approved(shop)
    earlier = heads.current(shop.desk.home, shop.desk.store)
    other = ask_refund(shop)
    keys.rotate(shop.desk.home, shop.desk.store, NOW)
    bundle = receipt_of(shop, decision)
    bundle_with_head = signed_again(
        shop,
        bundle | {"earlier_heads": receipts.continuation(shop.desk.home, shop.desk.store, earlier)["earlier_heads"]},
    )
    with open_receipt(browser, shop, decision) as page:

        def faults(bundles):
            return page.evaluate(FAULTS, json.dumps(bundles))

        expect(page.locator("#checked")).to_contain_text("Checked in your browser")
        assert faults([bundle, bundle_with_head, receipt_of(shop, other, DANA)]) == ["", "", ""]
        for named, fault in zip(LIES, faults([forged(shop, bundle, lie) for lie in LIES.values()]), strict=True):
            assert named in fault
        assert all(faults(list(each_field_changed(bundle))[::20]))
        parts = {name: bundle_with_head[name] for name in ("head", "key", "key_changes", "earlier_heads")}
        changed = [each for each in each_field_changed(parts) if len(each) == len(parts) and "extra" not in str(each)]
        assert all(faults([signed_again(shop, bundle | each) for each in changed]))


def test_the_page_says_so_if_its_summary_is_not_the_evidence(shop, browser):
    def altered(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace('data-amount="6000"', 'data-amount="600"'))

    with open_receipt(browser, shop, approved(shop, "60.00")) as page:
        expect(page.locator("#checked")).to_contain_text("Checked in your browser")
        page.route("**/verify/*", altered)
        page.reload()
        expect(page.locator("#checked")).to_contain_text("does not hold: the summary")
