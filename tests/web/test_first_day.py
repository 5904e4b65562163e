"""From an empty home to a refund that the owner approves on her phone: real commands, servers and browser."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import timedelta

import httpx
import pytest

from countersign.domain.clock import system_clock
from countersign.trials.bench.imap_server import PASSWORD, USER
from countersign.trials.loopback import free_port
from tests.browser import PHONE, log_in, tab
from tests.servers import Sink, mailbox, pymap, until  # noqa: F401
from tests.shops import DANA, OWNER, mail, order, shop_file


class Machine:
    def __init__(self, folder):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("COUNTERSIGN_")}
        self.environment = inherited | {"COUNTERSIGN_HOME": str(folder / "home")}

    def run(self, *arguments):
        command = [sys.executable, "-m", "countersign", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, check=True).stdout

    @contextmanager
    def serving(self, *arguments):
        port = free_port()
        command = [sys.executable, "-m", "countersign", *map(str, arguments), "--port", str(port)]
        with subprocess.Popen(command, env=self.environment) as process:
            try:
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()
        assert process.returncode == 0


def status(url):
    try:
        return httpx.get(url, trust_env=False, timeout=60).status_code
    except httpx.TransportError:
        return None


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def set_up(page, imap_port, smtp_url, export):
    click(page, "Check PayPal")
    click(page, "Connect the mailbox")
    page.get_by_label("Who hosts it").select_option("other")
    page.get_by_label("Login").fill(USER)
    page.get_by_label("App password").fill(PASSWORD)
    page.get_by_label("Incoming server").fill(f"imap://127.0.0.1:{imap_port}")
    page.get_by_label("Outgoing server").fill(smtp_url)
    click(page, "Try it and save")
    click(page, "Check the mailbox")
    click(page, "Shop and alerts")
    page.get_by_label("Whose word").select_option("gmail")
    click(page, "Save the shop")
    click(page, "Orders")
    page.get_by_label("The file").first.set_input_files(export)
    click(page, "Import")
    click(page, "Knowledge")
    page.get_by_label("The answer").fill("We ship within two days.")
    click(page, "Add it")
    click(page, "Limits")
    page.get_by_label("Your rules").fill("Refund up to $25 on your own, ask me above that.")
    click(page, "Show me the change")
    click(page, "Make the change")
    click(page, "Mode")
    page.get_by_role("radio", name="Automatic").check()
    click(page, "Save the mode")
    click(page, "Checklist")
    page.get_by_text("You are all set").wait_for()


@pytest.fixture
def files(tmp_path):
    """A shop with nothing in it, and the export that has its one order."""
    empty = shop_file(mode="approve", mail={}, orders=[], suppliers=[], invoices=[], knowledge=[])
    full = empty | {"orders": [order(paid_at=(system_clock() - timedelta(days=2)).isoformat(), capture_id="CAPTURE1")]}
    for name, content in (("empty.json", empty), ("export.json", full)):
        (tmp_path / name).write_text(json.dumps(content))
    return tmp_path / "empty.json", tmp_path / "export.json"


def test_the_first_day(tmp_path, files, browser, mailbox):  # noqa: F811
    (empty, export), machine = files, Machine(tmp_path)
    with machine.serving("simulator", export) as paypal, Sink(password=PASSWORD) as sink:
        machine.run("init", empty)
        machine.environment["COUNTERSIGN_PAYPAL"] = paypal
        with (
            machine.serving("run") as console,
            tab(browser) as page,
            tab(browser, PHONE, java_script_enabled=False) as phone,
        ):
            assert until(lambda: status(f"{console}/healthz")) == 503
            log_in(page, machine.run("login", "--port", console.rpartition(":")[2]).strip())
            assert page.url == f"{console}/setup"
            set_up(page, mailbox.port, sink.url, export)
            until(lambda: status(f"{console}/healthz") == 200)

            mailbox.deliver(mail("Please refund order 1001.", now=system_clock()), "INBOX")
            alert = until(lambda: [each for each in sink.to(OWNER) if "OK to refund $32.00" in each["Subject"]])[0]
            assert json.loads(machine.run("queue", "--json"))[0]["decision"]["rules"] == ["over-refund-limit"]
            phone.goto(re.search(r"http\S+/approve/\S+", alert.get_body(("plain",)).get_content())[0])
            assert httpx.get(f"{paypal}/books", trust_env=False).json() == []
            click(phone, "Approve")
            phone.get_by_role("heading", name="Approved").wait_for()

            until(lambda: any("refunded $32.00" in each.get_body(("plain",)).get_content() for each in sink.to(DANA)))
            (moved,) = httpx.get(f"{paypal}/books", trust_env=False).json()
            assert (moved["amount"], moved["to"]) == ("32.00", DANA)
            page.goto(f"{console}/queue")
            page.get_by_text("Nothing waits for you").wait_for()
    machine.run("ledger", "verify")
