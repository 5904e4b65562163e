import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from openapi_spec_validator import validate
from sqlalchemy import select

from countersign.ledger import chain
from countersign.pipeline.setup import api_tokens
from countersign.pipeline.setup.api_tokens import Scope
from countersign.pipeline.setup.policy_changes import CHANGEABLE
from countersign.store.tables.ledger import entries, openings
from countersign.store.tables.tokens import api_tokens as table
from countersign.web.api import every_route
from countersign.web.api.policy import PolicyChange
from tests.console import client_of, html
from tests.shops import DANA, OMAR, order, shop_file


def bearer(shop, scope=Scope.FULL):
    with shop.desk.store.write() as tx:
        _, secret = api_tokens.make(tx, "tests", scope, "tests", shop.clock())
    client = client_of(shop.desk)
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
    return client


@pytest.fixture
def api(shop):
    return bearer(shop)


def address(route):
    return "/api" + re.sub(r"<[^>]+>", "1", route.path)


def latest(shop, kind):
    with shop.desk.store.read() as db:
        return chain.latest(db, kind).content["body"]


def test_the_description_is_valid_and_has_every_route(visitor):
    description, llms = visitor.get("/api/openapi.json").json, visitor.get("/llms.txt").text
    validate(description)
    operations = [each for path in description["paths"].values() for each in path.values()]
    assert sorted(each["operationId"] for each in operations) == sorted(route.name for route in every_route())
    assert all(each["description"] and each["description"] in llms for each in operations)


def test_a_login_is_no_token_and_a_reading_token_changes_nothing(shop, console):
    reader = bearer(shop, Scope.READ)
    for route in every_route():
        assert console.open(address(route), method=route.method).status_code == 401
        if route.method != "GET":
            assert reader.open(address(route), method=route.method).status_code == 403
    assert reader.get("/api/policy").json["refund_each"] == "50.00"
    assert reader.get("/queue").location == "/login"


def test_a_token_is_shown_once_kept_as_a_hash_and_ends_when_revoked(shop, console, visitor):
    secret = html(console.post("/setup/api", data={"name": "Books", "scope": "read"})).css_first("#secret").text()
    headers = {"Authorization": f"Bearer {secret}"}
    assert visitor.get("/api/queue", headers=headers).status_code == 200
    assert secret not in console.get("/setup/api").text
    with shop.desk.store.read() as db:
        assert secret not in str([db.execute(select(each)).all() for each in (table, entries, openings)])
    token = latest(shop, "token made")["token"]
    console.post("/setup/api/revoke", data={"token": token})
    assert visitor.get("/api/queue", headers=headers).status_code == 401
    assert latest(shop, "token revoked")["token"] == token


def test_four_approvals_at_once_pay_once_and_name_their_token(shop, api):
    shop.write("Please refund order 1002.", OMAR)
    (item,) = api.get("/api/queue?need=approval").json["items"]
    assert item["decision"]["rules"] == ["over-refund-limit"] and item["mail"]["address"] == OMAR
    clients = [bearer(shop) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda each: each.post(f"/api/queue/{item['id']}/approve", json={"amount": "93"}), clients)
    assert sorted(each.status_code for each in answers) == [200, 409, 409, 409]
    assert shop.moved() == [("1002", "93.00", OMAR)]
    assert latest(shop, "approval")["via"].startswith("api token ")


def test_the_queue_is_paged_and_answered(shop, api):
    shop.write("Please refund order 1002.", OMAR)
    shop.write("Could you engrave the mug for my aunt?")
    first = api.get("/api/queue?limit=1").json
    second = api.get(f"/api/queue?limit=1&after={first['next']}").json
    assert second["next"] is None
    hold, question = (f"/api/queue/{page['items'][0]['id']}" for page in (first, second))
    assert api.post(f"{hold}/refuse").json["decision"]["state"] == "declined"
    assert [api.post(f"{question}/{step}").json["open"] for step in ("take-over", "hand-back")] == [True, True]
    assert not api.post(f"{question}/reply", json={"text": "Gladly."}).json["open"]
    assert "Gladly." in shop.letters(DANA)[-1].body and not shop.moved()


def test_a_change_of_policy_binds_the_guard(shop, api):
    assert set(PolicyChange.model_fields) == set(CHANGEABLE)
    preview = api.post("/api/policy/preview", json={"words": "Refund up to $25 on your own."}).json
    assert preview["changed"] == ["refund_each"] and api.get("/api/policy").json["refund_each"] == "50.00"
    changed = api.patch("/api/policy", json={"refund_each": "25", "mode": "automatic", "refund_days": 9}).json
    assert (changed["refund_each"], changed["refund_days"]) == ("25.00", 9)
    assert shop.write("Please refund order 1001.")["decisions"][0]["rules"] == ["over-refund-limit"]
    assert api.patch("/api/alerts", json={"digest_hour": 6}).json == api.get("/api/alerts").json


def test_knowledge_and_records_are_kept(api):
    assert "We gift wrap." in api.post("/api/knowledge", json={"text": "We gift wrap."}).json["knowledge"]
    assert "We gift wrap." not in api.post("/api/knowledge/forget", json={"text": "We gift wrap."}).json["knowledge"]
    details = {"name": "Tins", "payee": "pay@tins.example", "contacts": ["bills@tins.example"]}
    assert api.post("/api/suppliers", json=details | {"id": "tins"}).json["payee_since"]
    api.put("/api/suppliers/tins", json=details | {"name": "Tins Ltd"})
    assert "Tins Ltd" in [each["name"] for each in api.get("/api/suppliers").json["suppliers"]]
    api.post("/api/invoices", json={"id": "27/1", "supplier": "tins", "amount": "12.00"})
    assert [each["id"] for each in api.get("/api/invoices?supplier=tins").json["invoices"]] == ["27/1"]
    api.patch("/api/invoices/27/1", json={"paid": True})
    assert api.get("/api/invoices/27/1").json["paid"]
    assert api.post("/api/imports", data=json.dumps(shop_file(orders=[order("2001")]))).json["added"] == 1
    assert api.post("/api/orders/2001/return-received").json["return_received"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("PATCH", "/api/policy", '{"owner": "me@elsewhere.example"}', 400),
        ("PATCH", "/api/policy", '{"refund_each": 25.5}', 400),
        ("PATCH", "/api/policy", '{"refund_each": null}', 400),
        ("PATCH", "/api/policy", "[" * 5000, 400),
        ("POST", "/api/knowledge", " " * 2_000_000, 413),
        ("POST", "/api/imports", "not an export", 400),
        ("GET", "/api/queue?limit=0", "", 400),
        ("GET", "/api/queue/99999999999999999999", "", 404),
        ("GET", "/api/orders/%00", "", 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_line_and_changes_nothing(shop, api, method, path, body, status):
    answer = api.open(path, method=method, data=body)
    assert answer.status_code == status and "\n" not in answer.json["error"]
    with shop.desk.store.read() as db:
        assert chain.entry_at(db, chain.size(db) - 1).content["kind"] == "token made"
