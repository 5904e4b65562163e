"""Decides whether an agent's next tool call may go ahead. It runs before every call, so it imports little."""

import json
import re
from fnmatch import fnmatchcase
from typing import IO, Any

from countersign.domain.errors import CountersignError
from countersign.domain.text import one_line
from countersign.mcp.settings import token_of, url_of
from countersign.store.home import PREFIX, Home

INPUT_BYTES_MAX = 64 * 1024 * 1024
OURS = frozenset({"pay_invoice", "refund_order", "purchase"})

# What changes anything in PayPal's MCP server and agent toolkit: 1.8 for Node, 1.11 for Python, and earlier names.
PAYPALS = frozenset({
    "accept_dispute_claim", "activate_recurring_series", "cancel_invoice_auto_reminder", "cancel_recurring_series",
    "cancel_sent_invoice", "cancel_subscription", "capture_order", "create_conditional_rules_for_invoice",
    "create_invoice", "create_order", "create_product", "create_recurring_series", "create_refund", "create_shipment",
    "create_shipment_tracking", "create_subscription", "create_subscription_plan", "delete_invoice",
    "delete_recurring_series", "pay_order", "record_payment_for_invoice", "record_refund_for_invoice", "send_invoice",
    "send_invoice_reminder", "setup_invoice_auto_reminders", "update_invoice_auto_reminder", "update_invoicing",
    "update_plan", "update_product", "update_shipment_tracking", "update_subscription",
})  # fmt: skip
_READING = frozenset({"get", "list", "show", "search"})
# These catch the plain way only: a shell has endless others.
_PAYPALS_API = re.compile(r"api(?:-m)?(?:\.sandbox)?\.paypal\.com(?::443)?/v\d/", re.IGNORECASE)
_OWNERS_COMMAND = re.compile(
    r"(?<!from )\bcountersign\s+(?:mandate\s+(?:grant|sign|enrol)|basket\s+(?:approve|run)|autopilot|prices\s+import|"
    r"agent\s+(?:add|token)|queue\s+(?:approve|accept)|token\s+make|ledger\s+rotate|"
    r"login|owner|import|erase|backup|restore|move-database)\b"
)


class Blocked(CountersignError):
    """The model is shown the message."""

    def __init__(self, tool: str, why: str) -> None:
        super().__init__(f"{one_line(tool, 130)} is blocked. {why}")


def check(given: IO[bytes]) -> None:
    """Returns if the call may go ahead. Whatever is raised blocks it."""
    tool, arguments = _call_in(given)
    home = Home.from_environment()
    if not url_of(home):
        home.require_shop()
    # An MCP tool is called mcp__<server>__<tool>, where the user names the server.
    server, _, name = tool.rpartition("__")
    words = re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower())
    patterns = home.settings.get("HOOK_BLOCK", "").lower().replace(",", " ").split()
    if any(fnmatchcase(each.lower(), pattern) for pattern in patterns for each in (tool, name)):
        raise Blocked(tool, f"The owner has listed it in {PREFIX}HOOK_BLOCK.")
    if "_".join(words) in PAYPALS or _is_new_at_paypal(server, words):
        raise Blocked(tool, "It changes things at PayPal without the guard. Use Countersign's tools, or ask the owner.")
    if name in OURS:
        _ask_guard(home, tool, name, arguments)
    elif any(pattern.search(str(arguments.get("command"))) for pattern in (_PAYPALS_API, _OWNERS_COMMAND)):
        raise Blocked(tool, "The command calls PayPal's API or acts as the owner. Use Countersign's tools.")


def _call_in(given: IO[bytes]) -> tuple[str, dict[str, Any]]:
    try:
        event = json.loads(given.read(INPUT_BYTES_MAX))
    except (ValueError, RecursionError):
        event = None
    match event:
        case {"tool_name": str(tool), "tool_input": dict(arguments)} if tool.strip():
            return tool.strip(), arguments
    raise Blocked("The call", "The hook needs a PreToolUse event as JSON, with tool_name and tool_input.")


def _is_new_at_paypal(server: str, words: list[str]) -> bool:
    """PayPal adds tools, so on a server that bears its name only those that plainly read are let through."""
    verbs = [word for word in words if word != "paypal"]
    theirs = "paypal" in server.lower() or verbs != words
    return theirs and _READING.isdisjoint(verbs[:1])


def _ask_guard(home: Home, tool: str, name: str, arguments: dict[str, Any]) -> None:
    """A hold goes ahead, since only the call itself can put it before the owner."""
    from countersign.domain.verdict import Ruling

    token = token_of(home)
    if url := url_of(home):
        from countersign.client import Client
        from countersign.client.operations import CheckAhead

        with Client(url, token) as shop:
            ahead = shop.call(CheckAhead.read({"tool": name, "arguments": arguments}))
    else:
        from countersign.pipeline.agents.office import open_office
        from countersign.pipeline.agents.spending import agent_with, check_ahead

        with open_office(home) as office:
            ahead = check_ahead(office, agent_with(office, token), name, arguments)
    if ahead.verdict is Ruling.REFUSE:
        raise Blocked(tool, f"The guard would refuse it ({', '.join(ahead.rules)}). {' '.join(ahead.reasons)}")
