import json
from io import BytesIO

import pytest
from sqlalchemy import event

from countersign.domain.errors import CountersignError
from countersign.evidence import track_records, verifier
from countersign.ledger import chain, keys
from countersign.pipeline.agents import mandates
from countersign.web.app import create_app
from countersign.web.server import serving
from tests.baskets import GLAZE, stocked
from tests.browser import PHONE, log_in, tab
from tests.console import client_of, html, login_link, words

PAGE = "/oversight/agents/buyer"


@pytest.fixture
def agent(open_shop):
    return stocked(open_shop)


@pytest.fixture
def console(agent):
    return client_of(agent.desk).log_in()


def latest(agent, kind):
    with agent.desk.store.read() as db:
        return chain.latest(db, kind).content


def test_the_page_shows_spend_and_refusals_and_ends_authority(agent, console):
    mandate = agent.granted()
    agent.buy("40.00", item="<script>alert(1)</script>")
    agent.buy("5.00", payee="else@where.example")
    page = console.get(PAGE)
    assert "Spent $40.00" in words(page) and "1 · The payee is not on the mandate's list." in words(page)
    assert "<script>alert" not in page.text and "$40.00 spent · 2 requests" in words(console.get("/oversight"))
    console.post(f"{PAGE}/revoke", data={"mandate": mandate})
    assert agent.buy()["rules"] == ["mandate-revoked"]
    agent.granted()
    assert "is stopped" in words(console.post(f"{PAGE}/stop", follow_redirects=True))
    assert agent.buy()["verdict"] == "refuse"
    assert client_of(agent.desk).get(PAGE).status_code == 303 and console.get(f"{PAGE}x").status_code == 404


def test_the_page_reads_no_more_as_history_grows(agent, console):
    agent.granted()
    statements, counts = [], []
    event.listen(agent.desk.store.engine, "before_cursor_execute", lambda *each: statements.append(each[2]))
    for _ in range(2):
        for _ in range(26):
            agent.buy("900.00")
        statements.clear()
        console.get(PAGE)
        counts.append(len(statements))
    assert counts[0] == counts[1] and all("LIMIT" in each for each in statements if "FROM entries" in each)


def test_every_change_of_a_preference_is_in_the_ledger_and_the_owners_stand(agent, console):
    agent.call("remember", name="Tape", value="brown paper")
    first = latest(agent, "agent preference")
    assert "brown paper" in words(console.get(PAGE)) and "brown" not in json.dumps(first)
    console.post(f"{PAGE}/preferences", data={"name": "tape", "value": "white"})
    with pytest.raises(CountersignError, match="owner has set"):
        agent.call("remember", name="tape")
    console.post(f"{PAGE}/preferences", data={"name": "tape"})
    assert agent.call("recall") == {"preferences": {}}
    assert latest(agent, "agent preference")["seq"] == first["seq"] + 2


def test_a_track_record_holds_across_a_change_of_key_and_not_once_edited(agent, console):
    agent.granted()
    agent.buy(), agent.buy("900.00")
    pinned = [agent.call("get_track_record")["record"]["key"]]
    keys.rotate(agent.desk.home, agent.desk.store, agent.desk.clock())
    raw = console.get(f"{PAGE}/track-record.json").data
    assert "Requests: 1 allowed, 0 held, 1 refused." in track_records.check(raw, pinned)
    for bad, pins in [(raw.replace(b'"refuse": 1', b'"refuse": 0'), pinned), (raw, ["0" * 64]), (b"[]", [])]:
        with pytest.raises(verifier.Invalid):
            track_records.check(bad, pins)


def test_contesting_seals_the_reason_once_and_makes_a_pack_that_verifies(agent, console):
    agent.granted()
    bought, refused = agent.buy()["id"], agent.buy("900.00")["id"]
    pack = f"/oversight/contests/{bought}/evidence"
    assert console.get(f"{pack}.json").status_code == 400
    tries = [(refused, "No"), (bought, " "), (bought, "It came crushed."), (bought, "Another story")]
    answers = [console.post(f"{PAGE}/contest", data={"purchase": each, "reason": why}) for each, why in tries]
    assert [each.status_code for each in answers] == [400, 400, 303, 400]
    [bundle] = json.loads(console.get(f"{pack}.json").data)["receipts"]
    assert "reason: It came crushed." in verifier.check(bundle)
    assert console.get(f"{pack}.pdf").data.startswith(b"%PDF") and "Contested" in words(console.get(PAGE))


def test_the_owner_imports_builds_approves_and_runs_on_the_console(agent, console):
    upload = {"supplier": "fold", "file": (BytesIO(b"Item,Price\nTape,4\n"), "prices.csv")}
    assert "Fold Paper: 1." in words(console.post("/oversight/baskets/prices", data=upload, follow_redirects=True))
    page = console.post("/oversight/baskets", data={"title": "Mine", "period": "week"}).location
    for line in ({"invoice_id": "KW-77"}, {"supplier": "fold", "sku": "Tape", "quantity": "3"}, GLAZE):
        assert console.post(f"{page}/lines", data=line).status_code == 303
    assert console.post(f"{page}/lines", data=GLAZE | {"quantity": "0"}).status_code == 400
    console.post(f"{page}/lines/3/remove")
    form = html(console.get(page)).css_first("form[data-message]")
    console.post(form.attributes["action"], data={"mandate": form.css_first("[name=mandate]").attributes["value"]})
    assert "allowed: 2" in words(console.post(f"{page}/run", follow_redirects=True))
    assert [amount for _, amount, _ in agent.shop.moved()] == ["180.00", "12.00"]
    assert "$192.00 a week" in words(console.get("/oversight/baskets"))


EXPORT = """async () => {
  const wait = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await wait(indexedDB.open("countersign"));
  const pair = await wait(database.transaction("keys").objectStore("keys").get("owner"));
  return crypto.subtle.exportKey("pkcs8", pair.privateKey).then(() => "exported", (error) => error.name);
}"""


def test_a_key_made_in_the_browser_signs_and_cannot_be_exported(agent, browser):
    mandates.draft(agent.desk, agent.compose())
    with serving(create_app(agent.desk, {}), 0) as port, tab(browser, PHONE) as page:
        site = f"http://127.0.0.1:{port}"
        log_in(page, login_link(agent.desk, site))
        page.goto(f"{site}/oversight")
        page.get_by_label("Name this browser").fill("Phone")
        page.get_by_role("button", name="Make a key").click()
        page.get_by_text("This browser", exact=True).wait_for()
        assert page.evaluate(EXPORT) == "InvalidAccessError"
        page.goto(site + PAGE)
        page.get_by_role("button", name="Sign with my key").click()
        page.get_by_text("signed with your own key").wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        granted, receipt = latest(agent, "mandate")["body"], agent.buy()
        assert (granted["by"], granted["signer"]) == ("owner", latest(agent, "owner key")["body"]["public"])
        assert receipt["outcome"] == "done" and agent.call("verify_receipt", receipt_id=receipt["id"])["holds"]
        page.goto(f"{site}/oversight")
        page.get_by_role("button", name="Withdraw").click()
        page.get_by_text("Mandates revoked: 1").wait_for()
