"""Every command, MCP tool, API route, link and form, in a shop with a long past beside a new one.

Each table has lines as a user would write them, with `$names` from `placeholders`, and a proof of each one's work.
"""

import re
import shutil
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from countersign.client.operations import ROUTE
from countersign.store.tables.evidence import timestamps
from countersign.store.tables.mail import inbox
from countersign.store.tables.paypal import paypal_events
from countersign.trials.bench import console, postgres
from countersign.trials.bench import interfaces as by
from countersign.trials.bench.figures import Figure
from countersign.trials.bench.lines import PROCESS_ROUNDS, Adds, Line, Lines, entry, in_turns
from countersign.trials.bench.placeholders import Placeholders
from countersign.trials.bench.served_shop import served_shop

NEW, OLD = 200, 20_000
CALL_ROUNDS = 7
# The owner is mailed no more than five login links in an hour.
FORM_ROUNDS = 5

_PAID, _HEX = r'"outcome": ?"done"', "[0-9a-f]{64}"
_PARTIES = "--domain wax.example --shop a@shop.example"
_LINES = '"lines": [{"supplier": "$supplier", "sku": "W-2"}]'
_SUPPLIER = '"name": "Wicks $name", "payee": "$name@wicks.example", "contacts": []'
_REFUND = 'refund_order {"key": "$name", "order_id": "$order"}'

# A refund of too much, since an allowed call is answered with silence, which would not show that the guard was asked.
HOOK = 'mcp__shop__refund_order {"key": "$name", "order_id": "$order", "amount": "31"}', "exit 2 .*guard would refuse"

COMMANDS: Lines = {
    "login": "/login",
    "token make $name": "Its scope is read",
    "token list": r"full +\S+ +bench",
    "token revoke $token": "It is revoked",
    "queue list": ", from .*@",
    "queue show $hold": r"1\.23",
    "queue approve $hold --json": _PAID,
    "queue refuse $hold --json": "declined",
    "queue accept $mailed_invoice": "is accepted",
    "queue close $question": entry("closed"),
    "mail check": "(?s)fits 20 of 20.*on its way",
    "paypal check": "sends its events",
    "paypal register-webhook": "is saved",
    "paypal test-order": "is paid",
    "agent add $name": "not shown again",
    "agent list": "buyer",
    "agent token $other_agent": "not shown again",
    "agent stop $other_agent": "Mandates revoked: 1",
    "mandate grant $agent --action refund --each 5 --total 50": "buyer active",
    "mandate sign $draft_mandate": "$draft_mandate buyer active",
    "mandate discard $draft_mandate": entry("mandate discarded"),
    "mandate list": "buyer active",
    "mandate show $mandate": "$mandate buyer active",
    "mandate revoke $mandate": entry("mandate revoked"),
    "mandate enrol $new_key --label Laptop": entry("owner key"),
    "mandate keys": f"{_HEX}  Laptop",
    "mandate withdraw $enrolled_key": "Mandates revoked: 1",
    "attestation key $path": _HEX,
    f"attestation make $invoice_file --key $key_file --currency USD {_PARTIES}": r"Signed for .*12\.00",
    f"attestation check $invoice_file $attestation --key $public_key {_PARTIES}": "is good",
    "prices search Wax": r"W-\d",
    "basket new Stock --item $supplier W-1 2": "draft  Stock",
    "basket add $draft_basket --item $supplier W-2 1": r"7\.50 .*in all",
    "basket remove $draft_basket 1": r"2\.50 .*in all",
    "basket list": "draft  Stock",
    "basket show $basket": r"4\.00 .*in all",
    "basket approve $draft_basket --yes": entry("mandate"),
    "basket run $basket --json": _PAID,
    "autopilot $mandate Wax --json": _PAID,
    "track-record sign $agent": '"signature"',
    "track-record check $record_file": r"Requests: [1-9]",
    "import $export --json": '"added": 20,',
    "ledger head --json": _HEX,
    "ledger consistency $head": _HEX,
    "ledger key": _HEX,
    "ledger rotate": _HEX,
    "receipt $receipt": "$receipt",
    "verifier": "def main",
    "explain $receipt": "No rule stood against it",
    "simulate $batch": "allow +refund",
    "rules": "disputed",
    "stats": r"\d  refund, done",
    "person $person": r'"action": "refund"',
    # After `mail check`, whose test mail is taken only for the first owner.
    "owner $name@shop.example": "no longer work",
}
WITH_OPENSSL: Lines = {"$authority ledger timestamp": Adds(timestamps), "ledger timestamps $path": r": [1-9]"}

# These read the whole shop, or a long stretch of it, so they have no target.
SWEEPS: Lines = {
    "HOME=$path init $shop_file": "has a home",
    "export": '"id": "100000"',
    "backup $path": "holds the shop",
    "HOME=$path restore $backup": "holds the shop",
    "ledger verify": "is whole",
    "policy-diff refund_each=10.00": r"[1-9][\d,]* more held",
    "paypal sync": "Transactions read: [1-9]",
    "reconcile": r"(?s): [1-9]\d* compared.*agree",
    "doctor": "ledger is whole",
    "erase $person": "Their mails: 1. Their orders: 1. .* named them: 1",
}
WITH_POSTGRES: Lines = {"HOME=$copy move-database $database": "whole on both sides"}

TOOLS: Lines = {
    "mandate_status {}": '"active"',
    'search {"query": "$order"}': '"left": ?"30.00"',
    'check_ahead {"tool": "refund_order", "arguments": {"key": "$name", "order_id": "$order"}}': '"allow"',
    _REFUND: _PAID,
    'pay_invoice {"key": "$name", "invoice_id": "$invoice"}': _PAID,
    'plan_purchase {"payee": "$supplier", "amount": "2.50", "item": "1 x W-1"}': '"allow"',
    'purchase {"key": "$name", "payee": "$supplier", "amount": "2.50", "item": "1 x W-1"}': _PAID,
    "list_receipts {}": _PAID,
    'get_receipt {"receipt_id": "$receipt", "signed": true}': '"signature"',
    'verify_receipt {"receipt_id": "$receipt"}': '"holds": ?true',
    'draft_mandate {"actions": ["refund"], "each": "5", "total": "50"}': entry("mandate drafted"),
    'search_prices {"query": "wax"}': '"sku"',
    'plan_basket {"title": "Stock", ' + _LINES + "}": '"3.50"',
    'draft_basket {"title": "Stock", ' + _LINES + "}": '"draft"',
    'add_to_basket {"basket_id": "$basket", ' + _LINES + "}": '"sum": ?"7.50"',
    'run_basket {"basket_id": "$basket"}': f"{_PAID}.*{_PAID}",
    "list_baskets {}": "Stock",
    'remember {"name": "colour", "value": "$name"}': "$name",
    "recall {}": '"colour"',
    "get_track_record {}": '"signature"',
}

ROUTES: Lines = {
    "GET /api/requests": '"subject"',
    "GET /api/requests?q=refund": '"refund"',
    "GET /api/requests/$request": '"number": ?$request,',
    "GET /api/figures": '"requests": ?[1-9]',
    'POST /api/assistant {"question": "Which rules fired?"}': r'"sentences": ?\["',
    "GET /api/orders/$order": '"30.00"',
    "POST /api/orders/$order/return-received": '"return_received": ?true',
    "POST /api/imports @$export": '"added": ?20,',
    "GET /api/suppliers": "Prairie Wax",
    'POST /api/suppliers {"id": "$name", ' + _SUPPLIER + "}": "Wicks $name",
    "PUT /api/suppliers/$other_supplier {" + _SUPPLIER + "}": "Wicks $name",
    "GET /api/invoices": "HG-894",
    'POST /api/invoices {"id": "$name", "supplier": "$supplier", "amount": "9.00"}': "$name",
    "GET /api/invoices/$invoice": "$invoice",
    'PATCH /api/invoices/$invoice {"paid": true}': '"paid": ?true',
    "GET /api/queue": '"open": ?true',
    "GET /api/queue/$hold": '"1.23"',
    "POST /api/queue/$hold/approve": _PAID,
    "POST /api/queue/$hold/refuse": "declined",
    "POST /api/queue/$strangers_hold/ask-payer": '"state": ?"waits.for.payer"',
    "POST /api/queue/$mailed_invoice/accept": '"open": ?false',
    'POST /api/queue/$question/reply {"text": "Gladly."}': entry("owner's reply"),
    "POST /api/queue/$question/close": entry("closed"),
    "POST /api/queue/$question/take-over": entry("taken over"),
    "POST /api/queue/$taken_over/hand-back": entry("handed back"),
    "GET /api/policy": '"refund_each": ?"50.00"',
    'PATCH /api/policy {"name": "Shop $name"}': "Shop $name",
    'POST /api/policy/preview {"words": "Refund up to 80 dollars per order."}': '"80.00"',
    "GET /api/alerts": r'"digest_hour": ?\d',
    'PATCH /api/alerts {"digest_hour": $hour}': r'"digest_hour": ?$hour\b',
    "GET /api/knowledge": "soy wax",
    'POST /api/knowledge {"text": "The code is $name."}': "$name",
    'POST /api/knowledge/forget {"text": "$knowledge"}': r"\A(?!.*$knowledge).*soy wax",
    "GET /api/openapi.json": "/api/queue",
    "GET /metrics": "countersign_ledger_entries_total [1-9]",
}
CSV: Lines = {"GET /api/requests.csv": r"writer10\d\d@post.example"}

INBOUND: Lines = {"POST /api/inbound @$mail": Adds(inbox), "POST /api/inbound/mime @$mail": Adds(inbox)}
EVENTS: Lines = {"POST /api/paypal/webhook $capture": Adds(paypal_events)}
LINKS: Lines = {
    "GET /login": "There is no password",
    "GET /login/$login_link": "logs this browser in",
    "GET /approve/$owners_link": r"1\.23",
    "POST /approve/$owners_link answer=approve": entry("outcome"),
    "GET /confirm/$payers_link": r"30\.00",
    "POST /confirm/$payers_link answer=approve": entry("outcome"),
    "GET /verify/$receipt/receipt.json": "$receipt",
    "GET /verify/$receipt/receipt.py": "def main",
}


class Table(NamedTuple):
    group: str
    title: str
    interface: by.Interface
    proofs: Lines
    rounds: int = CALL_ROUNDS
    target: float | None = 2

    def lines(self) -> list[Line]:
        return [Line(self._name(text), self.interface, text, proof) for text, proof in self.proofs.items()]

    def _name(self, text: str) -> str:
        return ", ".join([self.title.format(_words(text)), *text.split(" # ")[1:]])


def tables(openssl: bool, postgresql: bool) -> list[Table]:
    commands, whole, posts = "Command line", "Reading the whole shop", "SMTP, webhooks and links"
    receipts, hook = {"$verifier $receipt_file": "allow"}, dict([HOOK])
    return [
        Table(commands, "`{}`", by.command, {**COMMANDS, **(WITH_OPENSSL if openssl else {})}, PROCESS_ROUNDS),
        Table(commands, "The verifier, run on a receipt", by.python, receipts, PROCESS_ROUNDS),
        Table(commands, "`hook`, a refund", by.hook, hook, PROCESS_ROUNDS),
        Table("MCP", "MCP, `{}`", by.mcp, TOOLS),
        Table("MCP", "MCP, `{}`, with `AGENT_URL`", partial(by.mcp, remote=True), {_REFUND: _PAID}),
        Table("The agents' API", f"`POST {ROUTE}/{{}}`", by.agents_api, TOOLS),
        Table("The owner's API", "`{}`", by.owners_api, ROUTES),
        Table(whole, "`{}`", by.owners_api, CSV, 1, target=None),
        Table(whole, "`{}`", by.command, {**SWEEPS, **(WITH_POSTGRES if postgresql else {})}, 1, target=None),
        Table(whole, "`{}`", by.console, console.SWEEPS, 1, target=None),
        Table("The console's other pages", "`{}`", by.console, console.PAGES),
        Table("The console's forms", "`{}`", by.console, console.FORMS, FORM_ROUNDS),
        # Last, since these leave mail and PayPal's events unhandled, which `doctor` and `reconcile` would report.
        Table(posts, "SMTP, a mail stored", by.smtp, {"@$mail": Adds(inbox)}),
        Table(posts, "`{}`", by.inbound_webhook, INBOUND),
        Table(posts, "`{}`", by.paypal_webhook, EVENTS),
        Table(posts, "`{}`", by.link, LINKS),
    ]


def measure() -> list[Figure]:
    chosen = tables(openssl=bool(shutil.which("openssl")), postgresql=bool(postgres.server()))
    with served_shop(NEW) as new, served_shop(OLD) as old:
        shops = Placeholders(old), Placeholders(new)
        return [figure for table in chosen for figure in _figures(table, *shops)]


def _figures(table: Table, old: Placeholders, new: Placeholders) -> Iterator[Figure]:
    for line in table.lines():
        slow, quick = in_turns(table.rounds, partial(line.milliseconds, old), partial(line.milliseconds, new))
        yield Figure(f"{line.name}, at {OLD:,}", slow, "ms", f"at {NEW:,}", quick, table.target, table.group)


def _words(line: str) -> str:
    """The command, the tool, or the method and path, without settings or arguments."""
    words = takewhile(re.compile(r"/|[a-z][a-z_-]*$|[A-Z]+$").match, re.sub(r"^(HOME=)?\$\w+", "", line).split())
    return " ".join(words).replace("$", ":")
