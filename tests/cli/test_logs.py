"""The log belongs to a whole process, so these tests start one."""

import json
import os
import pty
import subprocess
import sys
from datetime import UTC, datetime

import httpx

from countersign.pipeline.setup.founding import found
from countersign.shop.shopfile import records_from
from countersign.store.home import Home
from tests.commands import COMMAND, environment
from tests.mailshop import between
from tests.servers import PASSWORD, USER, free_port, mailbox, pymap, sink, until  # noqa: F401
from tests.shops import DANA, mail, order, shop_file

PLANTED = {
    "mail": "my rash has spread",
    "address": "dana@post.example",
    "password": "correct horse",
    "secret": "paypal-sesame",
    "key": "sk-model",
    "token": "Zq3xT9vLw2Rk8sYb1NcD5eHj",
    "link": "https://desk.example/approve/abc",
}
FAULTS = """
import json, logging, sys, threading, warnings
from types import SimpleNamespace
from countersign.cli import logs
from countersign.daemon.loops import survive
from countersign.domain.errors import TryLater
from countersign.mail.account import smtp_account
from countersign.paypal.connection import NoAnswer
from countersign.store.home import Home

planted = json.loads(sys.argv[1])
everything = " ".join(planted.values())
home = Home.from_environment()
logs.start(home)

def fail(error):
    try:
        raise KeyError(everything)
    except KeyError:
        raise error

stopping = threading.Event()
stopping.set()
for error in (
    ValueError(everything),
    smtp_account(home).unreachable(f"451 4.3.0 (really) {everything}"),
    smtp_account(home).unreachable(ConnectionRefusedError(111, everything)),
    TryLater(everything.replace(planted["mail"], "Check COUNTERSIGN_PAYPAL_CLIENT_SECRET")),
    NoAnswer("RATE_LIMIT_REACHED"),
):
    survive(SimpleNamespace(desk=None, stopping=stopping), lambda desk: fail(error))
for name in ("httpx", "waitress", "LiteLLM", "imapclient.imaplib", "countersign.web.app"):
    library = logging.getLogger(name)
    library.setLevel(logging.DEBUG)
    library.addHandler(logging.StreamHandler(sys.stdout))
    library.debug(everything)
    library.error("%s", everything, exc_info=OSError(everything), extra={"fields": planted})
warnings.warn(everything)
thread = threading.Thread(target=fail, args=[OSError(everything)])
thread.start()
thread.join()
type("Dying", (), {"__del__": lambda _: fail(OSError(everything))})()
fail(RuntimeError(everything))
"""


def test_nothing_planted_in_a_fault_or_a_librarys_line_reaches_the_log(tmp_path):
    settings = environment(
        HOME=tmp_path, SMTP_URL="smtp://me:correct%20horse@127.0.0.1", PAYPAL_CLIENT_SECRET=PLANTED["secret"]
    )
    done = subprocess.run(
        [sys.executable, "-c", FAULTS, json.dumps(PLANTED)],
        env=settings | {"OPENAI_API_KEY": PLANTED["key"]}, capture_output=True, text=True, check=False,
    )  # fmt: skip
    assert [what for what, text in PLANTED.items() if text in done.stderr + done.stdout] == []
    fault, refused, unreachable, ours, paypals, *others = map(json.loads, done.stderr.splitlines())
    assert all(part in fault["trace"] for part in ("Traceback", "daemon/loops.py", "ValueError", "KeyError"))
    assert "failed (451 4.3.0). If this lasts, check the server" in refused["message"]
    assert f"({os.strerror(111)})" in unreachable["message"]
    assert ours["message"].startswith("Check COUNTERSIGN_PAYPAL_CLIENT_SECRET ***")
    assert "RATE_LIMIT_REACHED" in paypals["message"]
    assert len(others) == 14
    assert [line["message"] for line in others[-3:]] == ["a thread failed", "a clean-up failed", "the process failed"]


def test_on_a_terminal_it_is_plain_text(tmp_path):
    ours, theirs = pty.openpty()
    script = "from countersign.cli import logs; logs.start(logs.Home.from_environment()); logs.log.warning('x')"
    subprocess.run([sys.executable, "-c", script], stderr=theirs, env=environment(HOME=tmp_path), check=True)
    assert os.read(ours, 1000).split()[1] == b"WARNING"
    os.close(ours)
    os.close(theirs)


def test_a_running_shop_logs_each_ending_verdict_and_outcome_once(tmp_path, mailbox, sink):  # noqa: F811
    now, port, log = datetime.now(UTC), free_port(), tmp_path / "log"
    found(Home(tmp_path / "home"), records_from(shop_file(orders=[order(paid_at=now.isoformat())])), now, False)
    sink.refusals[DANA] = [f"421 {DANA} wrote {PLANTED['mail']}"]
    settings = environment(HOME=tmp_path / "home", PAYPAL="simulated", **between(mailbox, sink))

    def ready():
        assert run.poll() is None, log.read_text()
        return (
            "is running" in log.read_text()
            and httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False, timeout=60).is_success
        )

    with (
        log.open("w") as file,
        subprocess.Popen([*COMMAND, "run", "--port", str(port)], env=settings, stderr=file) as run,
    ):
        try:
            until(ready, 180)
            mailbox.client.append(mailbox.folder, mail(f"Please refund order 1001, {PLANTED['mail']}.", now=now))
            until(lambda: sink.to(DANA) and "mail ended" in log.read_text())
        finally:
            run.terminate()
    text = log.read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    judged, transfer, ended = (line for line in lines if "entry" in line)
    assert (judged["verdict"], judged["amount"], transfer["outcome"]) == ("allow", 3200, "done")
    assert (judged["decision"], judged["mail"], ended["ending"]) == (transfer["decision"], ended["mail"], "answered")
    assert "(421)" in text
    assert [each for each in (DANA, "Reyes", PLANTED["mail"], PASSWORD, USER) if each in text] == []
