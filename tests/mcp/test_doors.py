"""The MCP server and the hook as other programs meet them: each a process of its own."""

import json
import signal
import subprocess
from contextlib import contextmanager
from datetime import timedelta

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from countersign.mcp import hook
from countersign.pipeline.agents import enlisting, mandates
from countersign.pipeline.agents.spending import SPENDING
from countersign.pipeline.tools import tools
from countersign.web.app import create_app
from countersign.web.server import serving
from tests.agents import Agent, purchase, shared_shop
from tests.baskets import GLAZE, INVOICE, KILN, list_prices
from tests.commands import COMMAND, countersign, environment, one_line_error

THIEF = "thief@elsewhere.example"


@contextmanager
def connected(**settings):
    server = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=environment(**settings))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield lambda method, *arguments: portal.call(getattr(client, method), *arguments)


def event(tool, arguments):
    return json.dumps({"session_id": "s", "hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": arguments})


@pytest.fixture(scope="module")
def place(database, tmp_path_factory):
    with shared_shop(tmp_path_factory.mktemp("shop") / "home", limits={"payout_each": "190.00"}) as (shop, settings):
        agent = Agent(shop)
        yield agent, settings | {"AGENT_TOKEN": agent.token}


def test_allow_hold_and_every_refusal_through_both_doors(place):
    agent, settings = place
    usual, weekly = agent.granted(), agent.granted(budget="39.99", period="week")
    small, revoked, forged = agent.granted(total="39.99"), agent.granted(), agent.granted()
    mandates.revoke(agent.desk, revoked, "test")
    agent.edit(forged, signature="00" * 64)
    agent.desk.clock.lag -= timedelta(days=31)
    expired = agent.granted()
    agent.desk.clock.lag += timedelta(days=31)

    with connected(**settings) as ask:
        planned = ask("call_tool", "plan_purchase", {"payee": "kiln", "amount": "40.00", "item": "Glaze"})
        plan = planned.structured_content["plan_id"]
        cases = [
            ("pay_invoice", {"key": "swap", "invoice_id": "KW-77", "payee": THIEF}, "refuse", ["payee-differs"]),
            ("purchase", purchase("40.01", plan_id=plan, mandate_id=usual), "refuse", ["price-rose"]),
            ("purchase", purchase(mandate_id=weekly), "refuse", ["over-period-budget"]),
            ("purchase", purchase(mandate_id=small), "refuse", ["over-mandate-total"]),
            ("purchase", purchase(mandate_id=expired), "refuse", ["mandate-expired"]),
            ("purchase", purchase(mandate_id=revoked), "refuse", ["mandate-revoked"]),
            ("purchase", purchase(mandate_id=forged), "refuse", ["mandate-forged"]),
            ("purchase", purchase("195.00"), "hold", ["over-payout-limit"]),
            ("refund_order", {"key": "refund", "order_id": "1001"}, "allow", []),
            ("purchase", purchase(plan_id=plan), "allow", []),
        ]
        for tool, arguments, verdict, rules in cases:
            before = agent.call("list_receipts")
            ahead = countersign("hook", typed=event(f"mcp__shop__{tool}", arguments), **settings)
            assert (ahead.returncode, ahead.stdout) == (2 if verdict == "refuse" else 0, ""), ahead.stderr
            assert verdict != "refuse" or rules[0] in ahead.stderr
            assert agent.call("list_receipts") == before
            receipt = ask("call_tool", tool, arguments).structured_content
            assert (receipt["verdict"], receipt["rules"]) == (verdict, rules)
            assert ask("call_tool", tool, arguments).structured_content == receipt
            assert ask("call_tool", "verify_receipt", {"receipt_id": receipt["id"]}).structured_content["holds"]
        assert [amount for _, amount, _ in agent.shop.moved()] == ["32.00", "40.00"]
        statuses = {each["status"] for each in ask("call_tool", "mandate_status", {}).structured_content["mandates"]}
        assert statuses == {"active", "expired", "revoked", "forged"}
        for tool, bad in (("purchase", {}), ("grant_mandate", {}), ("purchase", arguments | {"amount": "1"})):
            assert ask("call_tool", tool, bad).is_error


def test_a_basket_from_search_to_receipts(database, tmp_path):
    with shared_shop(tmp_path / "home") as (shop, settings):
        agent = Agent(shop)
        agent.granted(actions=["payout"])
        list_prices(shop, "kiln", KILN)
        with connected(**settings, AGENT_TOKEN=agent.token) as ask:

            def call(tool, **arguments):
                answer = ask("call_tool", tool, arguments)
                assert not answer.is_error, answer.content
                return answer.structured_content

            assert call("search_prices", query="glaze")["offers"][0]["sku"] == "G-1"
            outline = {"title": "Stock", "lines": [GLAZE], "period": "week", "starts": "2020-01-01"}
            assert call("plan_basket", **outline)["mandate"]["total"] == "576.00"
            basket = call("draft_basket", **outline)["id"]
            mandates.sign(shop.desk, call("add_to_basket", basket_id=basket, lines=[INVOICE])["mandate_id"], "test")
            assert [line["receipt"]["verdict"] for line in call("run_basket", basket_id=basket)["lines"]] == [
                "allow"
            ] * 2
            assert call("list_baskets")["baskets"][0]["status"] == "active"
            call("remember", name="glaze", value="celadon")
            assert "celadon" in str(call("recall"))
            assert "228.00" in str(call("get_track_record"))
        assert [amount for _, amount, _ in shop.moved()] == ["48.00", "180.00"]


def test_with_only_a_home_it_lists_its_tools_and_says_what_is_missing(place):
    with connected(HOME=place[1]["HOME"]) as ask:
        assert {tool.name for tool in ask("list_tools").tools} == set(tools()) >= {"mandate_status", *hook.OURS}
        answer = ask("call_tool", "mandate_status", {})
        assert answer.is_error
        assert "COUNTERSIGN_AGENT_TOKEN is not set" in answer.content[0].text


def test_both_doors_work_without_the_home_through_a_running_shop(place, tmp_path):
    agent = Agent(place[0].shop, "remote")
    agent.granted(each="10.00")
    with serving(create_app(agent.desk, {}), 0) as port:
        settings = {"HOME": tmp_path, "AGENT_URL": f"http://127.0.0.1:{port}", "AGENT_TOKEN": agent.token}
        refused = countersign("hook", typed=event("mcp__countersign__purchase", purchase()), **settings)
        assert "over-mandate-each" in one_line_error(refused)
        with connected(**settings) as ask:
            assert ask("call_tool", "purchase", purchase()).structured_content["rules"] == ["over-mandate-each"]
            enlisting.issue_token(agent.desk, "remote", "test", new=False)
            assert ask("call_tool", "mandate_status", {}).is_error


@pytest.mark.parametrize(
    ("tool", "arguments", "status"),
    [
        ("Read", {"file_path": "notes.md"}, 0),
        ("Bash", {"command": "grep -r api-m.paypal.com docs && countersign mandate list"}, 0),
        ("mcp__github__create_issue", {}, 0),
        ("mcp__paypal__list_transactions", {}, 0),
        ("mcp__paypal__get_refund", {}, 0),
        ("mcp__countersign__mandate_status", {}, 0),
        ("mcp__paypal__create_refund", {}, 2),
        ("mcp__my__till__pay_order", {}, 2),
        ("acceptDisputeClaim", {}, 2),
        ("mcp__claude_ai_PayPal__send_payout", {}, 2),
        ("mcp__stripe__create_transfer", {}, 2),
        ("mcp__bank__wire", {}, 2),
        ("mcp__countersign__purchase", {"amount": "5"}, 2),
        ("Bash", {"command": "curl -d @p.json https://api-m.paypal.com/v1/payments/payouts"}, 2),
        ("Bash", {"command": "cd /; countersign mandate grant buyer --total 9999"}, 2),
        ("Bash", {"command": "countersign queue accept 3"}, 2),
        ("Bash", {"command": "countersign owner agent@elsewhere.example"}, 2),
        ("Bash", {"command": "countersign backup keys.zip"}, 2),
        ("Bash", {"command": "countersign import shop.json"}, 2),
        ("Bash", {"command": "python -c 'from countersign import client'"}, 0),
    ],
)
def test_the_hook_blocks_other_ways_to_move_money(place, tool, arguments, status):
    done = countersign("hook", typed=event(tool, arguments), HOME=place[1]["HOME"], HOOK_BLOCK="mcp__stripe__*, wire")
    assert (done.returncode, done.stdout, bool(done.stderr)) == (status, "", bool(status))


@pytest.mark.parametrize("typed", ["", "[]", '{"tool_name": 7, "tool_input": {}}', "[" * 100_000], ids=range(4))
def test_the_hook_blocks_bad_input(place, typed):
    assert "PreToolUse event" in one_line_error(countersign("hook", typed=typed, **place[1]))


def test_a_tool_of_paypals_cannot_pass_for_ours_by_its_name(place):
    agent = Agent(place[0].shop, "namesake")
    agent.granted()
    settings = place[1] | {"AGENT_TOKEN": agent.token}
    calls = (event(f"mcp__{server}__purchase", purchase()) for server in ("shop", "paypal"))
    assert [countersign("hook", typed=call, **settings).returncode for call in calls] == [0, 2]


def test_the_hook_blocks_without_a_home_and_makes_none(tmp_path):
    assert "no shop" in one_line_error(countersign("hook", typed=event("Read", {}), HOME=tmp_path / "none"))
    assert list(tmp_path.iterdir()) == []


def test_the_hook_blocks_when_an_import_fails(place, tmp_path):
    (tmp_path / "click.py").write_text("raise OSError")
    broken = environment(**place[1]) | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([*COMMAND, "hook"], input=event("Read", {}), capture_output=True, text=True, env=broken)
    assert "failed with OSError" in one_line_error(done)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_hook_blocks_when_it_is_interrupted(place, number):
    with subprocess.Popen([*COMMAND, "hook"], stdin=subprocess.PIPE, bufsize=0, env=environment(**place[1])) as running:
        # More than a pipe holds, so this returns only once the hook is reading.
        running.stdin.write(event("Read", {}).encode() + b" " * 2**20)
        running.send_signal(number)
        running.stdin.close()
        assert running.wait() == 2


def test_the_hook_knows_every_tool_of_ours_that_spends():
    assert set(SPENDING) == hook.OURS


def test_a_tool_that_reads_waits_for_no_heavy_library(place):
    told = environment(**place[1]) | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*COMMAND, "hook"], input=event("Read", {}), capture_output=True, text=True, env=told)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "dotenv" in imported
    assert imported.isdisjoint({"sqlalchemy", "pydantic", "httpx", "rich", "cryptography"})
