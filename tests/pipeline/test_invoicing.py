import json
from dataclasses import replace
from datetime import timedelta

import pytest
from click.testing import CliRunner

from countersign.agent.agent import ModelDown
from countersign.cli.attestation import attestation_command
from countersign.domain.email import Label
from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.evidence.attestations import Fault, attest
from countersign.ledger import chain
from countersign.ledger.keys import Signer
from countersign.mail.invoices.attached import digest_of
from countersign.pipeline.holds import queue_actions
from countersign.pipeline.setup import record_changes
from countersign.shop import suppliers
from countersign.shop.export import records_json, stored_records
from countersign.shop.shopfile import records_from
from countersign.store.queue import Need
from tests.invoice_files import cii, pdf, send, ubl
from tests.shops import NOW, PAYEE, SHOP, STRANGER, SUPPLIER, Scripted, payout

PAY = "Please pay the attached invoice."
KEY, OTHER_KEY = Signer(b"k" * 32), Signer(b"o" * 32)
KILN = {"id": "kiln", "name": "Kiln Works", "payee": PAYEE, "contacts": [SUPPLIER]}
TRUST = {"domain": "kiln.example", "attestation_keys": [KEY.public]}
CLAY = {"id": "clay", "name": "Clay Co", "payee": "pay@clay.example", "contacts": ["jo@clay.example"]}


@pytest.fixture
def shop(open_shop):
    return open_shop(suppliers=[KILN | TRUST, CLAY])


def invoices(shop):
    with shop.desk.store.read() as db:
        return {each.id: (each.amount.decimal, each.accepted) for each in suppliers.every_invoice(db)}


def warnings(shop):
    return " ".join(item.reason for item in shop.queue() if item.need is Need.ATTENTION)


def attested(content, due="240.00", key=KEY, domain="kiln.example", to=SHOP, at=NOW, **altered):
    made = attest(key, digest_of(content), Money.parse(due, "USD"), domain, to, at)
    return replace(made, **altered).as_json().encode()


@pytest.mark.parametrize(
    "content", [ubl(), pdf("", cii()), pdf("Invoice KW-90\nTotal|$240.00")], ids=["ubl", "factur-x", "pdf"]
)
def test_one_approval_pays_an_attached_invoice_to_the_payee_on_record(shop, content):
    result = send(shop, content, text=PAY)
    assert [(each["record"], each["rules"]) for each in result["decisions"]] == [("KW-90", ["not-accepted"])]
    [item] = shop.queue()
    queue_actions.approve(shop.desk, item.id, "test")
    assert shop.moved() == [("KW-90", "240.00", PAYEE)]
    assert shop.queue() == []
    assert shop.ledger_break() is None


def test_an_invoice_alone_waits_to_be_accepted_and_is_then_paid_on_request(shop):
    assert "We have received invoice KW-90" in send(shop, ubl())["reply"]
    [item] = shop.queue()
    assert (item.need, invoices(shop)["KW-90"]) == (Need.INVOICE, ("240.00", False))
    queue_actions.accept(shop.desk, item.id, "test")
    assert (shop.queue(), shop.moved()) == ([], [])
    shop.write("Please pay invoice KW-90.", SUPPLIER)
    assert shop.moved() == [("KW-90", "240.00", PAYEE)]


def test_approving_a_later_request_also_settles_the_item_to_accept(shop):
    send(shop, ubl())
    shop.write("Please pay invoice KW-90.", SUPPLIER)
    queue_actions.approve(shop.desk, shop.queue()[-1].id, "test")
    assert shop.queue() == []


@pytest.mark.parametrize(
    "who",
    [
        {"sender": STRANGER},
        {"proven": False},
        {"proven": False, "headers": {"Authentication-Results": f"mx.google.com; spf=pass smtp.mailfrom={SUPPLIER}"}},
    ],
)
def test_from_anyone_else_it_creates_nothing(shop, who):
    send(shop, ubl(), attested(ubl()), text=PAY, **who)
    assert (list(invoices(shop)), shop.moved()) == (["KW-77"], [])


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (ubl("KW-77", "980.00"), "duplicate of invoice KW-77"),
        (ubl("kw 0077", "180.00"), "duplicate of invoice KW-77"),
        (ubl("77", "75.00"), "duplicate of invoice KW-77"),
        (ubl("KW-77-R1", "185.00"), "re-issue of invoice KW-77"),
        (ubl("KW-78", "180.00"), "re-issue of invoice KW-77"),
        (ubl(root="CreditNote"), "credit note"),
        (pdf("Invoice KW-90\nTotal|$240.00\nTotal|$24.00"), "exactly one amount"),
    ],
    ids=range(7),
)
def test_duplicates_credit_notes_and_doubts_change_nothing_even_if_attested(shop, content, why):
    send(shop, content, attested(content, "180.00"), text=PAY)
    assert (invoices(shop), shop.moved()) == ({"KW-77": ("180.00", True)}, [])
    assert why in warnings(shop)


def test_the_same_amount_is_a_re_issue_just_after_payment_but_not_a_month_on(shop):
    shop.write("Please pay invoice KW-77.", SUPPLIER)
    send(shop, ubl("KW-78", "180.00"))
    assert "KW-78" not in invoices(shop)
    shop.tick(days=30)
    send(shop, ubl("KW-79", "180.00"))
    assert "KW-79" in invoices(shop)


def test_a_copy_of_an_open_invoice_names_it(shop):
    result = send(shop, ubl("KW-77", "180.00"), text=PAY)
    assert (shop.moved(), result["needs_owner"]) == ([("KW-77", "180.00", PAYEE)], False)


def test_two_forms_of_one_invoice_make_one_record_unless_they_differ(shop):
    send(shop, pdf("Invoice KW-90\nTotal|$240.00"), ubl(), attested(ubl()))
    assert (invoices(shop)["KW-90"], shop.queue()) == (("240.00", True), [])
    send(shop, ubl("KW-91", "10.00"), cii("KW-91", "90.00"))
    assert "KW-91" not in invoices(shop)


def test_another_suppliers_number_does_not_collide(shop):
    send(shop, ubl("KW-77", "60.00"), text="Please pay invoice KW-77.", sender="jo@clay.example")
    assert invoices(shop) == {"KW-77": ("180.00", True), "clay/KW-77": ("60.00", False)}
    [item] = shop.queue()
    queue_actions.approve(shop.desk, item.id, "test")
    assert shop.moved() == [("clay/KW-77", "60.00", "pay@clay.example")]
    with shop.desk.store.read() as db:
        stored = stored_records(db)
    again = records_from(records_json(stored))
    assert (again.suppliers, again.invoices) == (stored.suppliers, stored.invoices)


def test_one_file_is_one_suppliers(shop):
    send(shop, ubl())
    send(shop, ubl(), sender="jo@clay.example")
    assert list(invoices(shop)) == ["KW-77", "KW-90"]
    assert "very same file" in warnings(shop)


def test_a_model_sees_no_text_of_it_and_cannot_redirect_it(shop):
    shop.desk.agent = model = Scripted(payout("KW-90", payee="thief@elsewhere.example"))
    send(shop, ubl(), attested(ubl()), text=PAY)
    [(email, view)] = model.shown
    assert (email.text(Label.ATTACHED), view.attached, shop.moved()) == ("", ("KW-90",), [])


def test_a_retry_is_no_replay(shop):
    class Flaky(Scripted):
        def draft(self, *given):
            answer = super().draft(*given)
            if len(self.shown) == 1:
                raise ModelDown("down", answer.usage)
            return answer

    shop.desk.agent = Flaky(payout("KW-90"))
    send(shop, ubl(), attested(ubl()), text=PAY)
    assert (shop.moved(), shop.queue()) == ([("KW-90", "240.00", PAYEE)], [])


def test_an_attested_invoice_is_paid_without_the_owner_and_once(shop):
    assert not send(shop, ubl(), attested(ubl()), text=PAY)["needs_owner"]
    send(shop, ubl(), attested(ubl()), text=PAY + " Thanks.")
    assert shop.moved() == [("KW-90", "240.00", PAYEE)]
    assert Fault.REPLAY in warnings(shop)


def test_the_limits_still_apply(shop):
    content = ubl(due="900.00")
    assert send(shop, content, attested(content, "900.00"), text=PAY)["decisions"][0]["rules"] == ["over-payout-limit"]


@pytest.mark.parametrize(
    ("attestation", "fault"),
    [
        (attested(ubl(), key=OTHER_KEY), Fault.KEY),
        (attested(ubl(), "24.00", amount="240.00"), Fault.SIGNATURE),
        (attested(ubl(), "24.00"), Fault.AMOUNT),
        (attested(ubl(), domain="clay.example"), Fault.DOMAIN),
        (attested(ubl(), to="help@other.example"), Fault.SHOP),
        (attested(ubl("KW-91")), Fault.FILE),
        (attested(ubl(), at=NOW - timedelta(hours=73)), Fault.STALE),
        (attested(ubl(), at=NOW + timedelta(hours=1)), Fault.EARLY),
        (attested(ubl(), amount=240), Fault.FORM),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_bad_attestation_accepts_nothing_and_says_why(shop, attestation, fault):
    send(shop, ubl(), attestation, text=PAY)
    assert (invoices(shop)["KW-90"], shop.moved()) == (("240.00", False), [])
    assert fault in warnings(shop)


def test_each_change_of_trust_is_in_the_ledger(shop):
    def keys():
        with shop.desk.store.read() as db:
            return chain.latest(db, "attestation keys").content["body"]["keys"]

    assert keys() == [KEY.public]
    record_changes.save_supplier(shop.desk, KILN, "test", new=False)
    assert keys() == []
    with pytest.raises(CountersignError, match="domain: is missing"):
        record_changes.save_supplier(shop.desk, KILN | {"attestation_keys": [KEY.public]}, "test", new=False)


def test_a_supplier_makes_and_checks_an_attestation(tmp_path):
    def run(*words):
        return CliRunner().invoke(attestation_command, list(map(str, words)), standalone_mode=False)

    key, invoice, made = (tmp_path / name for name in ("key", "invoice.xml", "made.json"))
    invoice.write_bytes(ubl())
    public, parties = run("key", key).stdout.strip(), ("--domain", "kiln.example", "--shop", SHOP)
    assert isinstance(run("key", key).exception, CountersignError)
    made.write_text(run("make", invoice, "--key", key, "--currency", "usd", *parties).stdout)
    assert json.loads(made.read_text())["amount"] == "240.00"
    assert run("check", invoice, made, "--key", public, *parties).return_value == 0
    invoice.write_bytes(ubl(due="940.00"))
    checked = run("check", invoice, made, "--key", public, *parties)
    assert (checked.return_value, checked.stdout.strip()) == (1, Fault.FILE)
