"""Against an authority on loopback, which is `openssl ts` behind a few lines of HTTP."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from countersign.daemon import evidence
from countersign.daemon.loops import Shift
from countersign.domain.errors import BadSetting, CountersignError, TryLater
from countersign.evidence import timestamps, verifier
from countersign.evidence.authority import Authority
from countersign.store.home import Home
from countersign.trials.bench.timestamp_authority import TimestampAuthority
from countersign.web.server import serving
from tests.commands import countersign
from tests.conftest import missing
from tests.receipts import ask_refund, held, open_receipt, receipt_of, signed_again


class OpenSslAuthority(TimestampAuthority):
    def __init__(self, folder):
        super().__init__(folder)
        self.certify("other")
        self.asked, self.instead = [], None

    def answer(self, query):
        self.asked.append(query)
        return self.instead or super().answer(query)


@pytest.fixture
def authority(tmp_path):
    if not shutil.which("openssl"):
        missing("openssl is not installed")
    served = OpenSslAuthority(tmp_path)
    with serving(served, 0) as port:
        served.settings = {"TIMESTAMP_URL": f"http://127.0.0.1:{port}/", "TIMESTAMP_CA": str(tmp_path / "root.pem")}
        yield served


@pytest.fixture
def shop(open_shop, authority, tmp_path):
    return open_shop(settings=authority.settings, keep=tmp_path / "home")


def stamp(shop):
    return Authority.of(shop.desk.home).stamp(shop.desk.home, shop.desk.store)


def test_plain_openssl_checks_what_the_commands_write(shop, authority):
    ask_refund(shop)
    assert "existed at" in countersign("ledger", "timestamp", HOME=shop.desk.home.path, **authority.settings).stdout
    assert countersign("ledger", "timestamps", authority.folder, HOME=shop.desk.home.path).returncode == 0
    [head] = authority.folder.glob("head-*.txt")
    check = f"ts -verify -data {head.name} -in {head.stem}.tsr -CAfile root.pem"
    assert b"Verification: OK" in authority.run(check).stdout
    head.write_text(head.read_text() + "\n")
    assert authority.run(check, check=False).returncode == 1


def test_a_receipt_carries_the_first_timestamp_that_covers_it(shop, authority, browser):
    decision = ask_refund(shop)
    first = stamp(shop)
    later = held(shop)
    assert receipt_of(shop, later)["earlier_heads"] == []
    stamp(shop)
    bundle = receipt_of(shop, decision)
    [line] = [line for line in verifier.check(bundle) if "timestamp" in line]
    assert line.startswith(f"Its first {first.size} entries")
    (authority.folder / "first.tsr").write_bytes(first.response)
    authority.run(line.split("`")[1].removeprefix("openssl ") + " -in first.tsr -CAfile root.pem")
    with open_receipt(browser, shop, decision) as page:
        expect(page.locator("#checked")).to_contain_text("Checked in your browser")
    bundle["earlier_heads"][0]["timestamp"] = receipt_of(shop, later)["earlier_heads"][0]["timestamp"]
    with pytest.raises(verifier.Invalid, match="timestamp is of something else"):
        verifier.check(json.loads(json.dumps(signed_again(shop, bundle))))


def test_no_answer_is_kept_but_the_authoritys_own_to_this_request(shop, authority):
    old = stamp(shop)
    ask_refund(shop)
    for authority.instead in (old.response, b"<html>", old.response[:-20], b"0" * 1_000_000, b"0\x050\x03\x02\x01\x02"):
        with pytest.raises(TryLater, match="valid timestamp"):
            stamp(shop)
    authority.instead = None
    shutil.copy(authority.folder / "other.pem", authority.folder / "root.pem")
    with pytest.raises(TryLater, match="valid timestamp"):
        stamp(shop)
    with shop.desk.store.read() as db:
        assert list(timestamps.every(db)) == [old]


def test_the_schedule_asks_once_a_period_and_only_when_the_ledger_has_grown(shop, authority):
    shop.clock.now = datetime.now(UTC)
    chore = evidence.timestamping(Authority.of(shop.desk.home), timedelta(hours=24))
    chore(shop.desk)
    ask_refund(shop)
    chore(shop.desk)
    assert len(authority.asked) == 1
    shop.clock.advance(hours=25)
    chore(shop.desk), chore(shop.desk)
    assert len(authority.asked) == 2


def test_no_authority_is_asked_unless_the_owner_names_one(open_shop, shop, tmp_path):
    assert len(evidence.loops(Shift(shop.desk))) == len(evidence.loops(Shift(open_shop().desk))) + 1
    with pytest.raises(CountersignError, match="TIMESTAMP_URL is not set"):
        Authority.of(Home(tmp_path))
    with pytest.raises(BadSetting, match="TIMESTAMP_CA"):
        Authority.of(Home(tmp_path, {**shop.desk.home.settings, "TIMESTAMP_CA": "tsa.cnf"}))
