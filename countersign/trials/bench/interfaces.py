"""How a benchmark's line goes through each interface. Each function makes ready, and returns the part that is timed.

As with curl, `@FILE` stands for the file's content.
"""

import json
import shlex
import smtplib
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from io import BytesIO
from pathlib import Path

import httpx

from countersign.client.operations import ROUTE
from countersign.domain.errors import CountersignError
from countersign.trials.bench.browser import logged_in, visit
from countersign.trials.bench.mcp_client import Mcp
from countersign.trials.bench.processes import COMMAND, environment
from countersign.trials.bench.served_shop import INBOUND_SECRET, ServedShop
from countersign.trials.loopback import LOOPBACK

Send = Callable[[], str]
Interface = Callable[[ServedShop, str], Send]
Settings = Mapping[str, object]


def _in_a_process(settings: Settings, words: Sequence[str]) -> str:
    return _said([*COMMAND, *words], settings)


def command(shop: ServedShop, line: str, run: Callable[[Settings, Sequence[str]], str] = _in_a_process) -> Send:
    """The line may start with settings, as `NAME=value`."""
    words, settings = shlex.split(line), dict(shop.settings)
    while "=" in words[0]:
        name, _, settings[name] = words.pop(0).partition("=")
    return partial(run, settings, words)


def python(_: ServedShop, line: str) -> Send:
    return partial(_said, [sys.executable, *shlex.split(line)], {})


def hook(shop: ServedShop, line: str, remote: bool = False) -> Send:
    tool, arguments = line.split(maxsplit=1)
    event = json.dumps({"tool_name": tool, "tool_input": json.loads(_content(arguments))}).encode()
    env = environment(**(shop.remote if remote else shop.settings))

    def send() -> str:
        done = subprocess.run([*COMMAND, "hook"], input=event, capture_output=True, env=env, check=False)
        return f"exit {done.returncode} {done.stderr.decode()}"

    return send


def mcp(shop: ServedShop, line: str, remote: bool = False) -> Send:
    tool, arguments = line.split(maxsplit=1)
    return lambda: json.dumps((shop.remote_mcp if remote else shop.mcp).call(tool, **json.loads(arguments)))


def new_mcp(shop: ServedShop, method: str) -> Send:
    def send() -> str:
        with closing(Mcp(shop.settings)) as client:
            return json.dumps(client.ask(method, {}))

    return send


def agents_api(shop: ServedShop, line: str) -> Send:
    """The same line as for MCP."""
    return _with_token(shop, f"POST {ROUTE}/{line}", shop.agents_token)


def owners_api(shop: ServedShop, line: str) -> Send:
    return _with_token(shop, line, shop.owners_token)


def inbound_webhook(shop: ServedShop, line: str) -> Send:
    return _with_token(shop, line, INBOUND_SECRET)


def link(shop: ServedShop, line: str) -> Send:
    return _request(shop, line, {"Content-Type": "application/x-www-form-urlencoded"})


def console(shop: ServedShop, line: str) -> Send:
    method, path, *fields = shlex.split(line, comments=True)
    given = dict(field.split("=", 1) for field in fields)
    files = {name: (BytesIO(_content(value)), name) for name, value in given.items() if value.startswith("@")}
    return partial(visit, logged_in(shop.app, shop.desk), path, {**given, **files} if method == "POST" else None)


def paypal_webhook(shop: ServedShop, line: str) -> Send:
    """The body is PayPal's event about a refund, made there and then, of the capture that ends the line."""
    method, path, capture = line.split()
    posts = []

    def keep(headers: Mapping[str, str], raw: bytes) -> bool:
        posts.append(shop.client.build_request(method, path, headers=headers, content=raw))
        return True

    shop.simulator.refund_outside(capture, None)
    shop.simulator.deliver_events(keep)
    return partial(_answer, shop, posts[-1])


def smtp(shop: ServedShop, line: str) -> Send:
    raw, recipient = _content(line), shop.desk.shop().address

    def send() -> str:
        with smtplib.SMTP(LOOPBACK, shop.smtp_port, local_hostname="localhost") as client:
            client.sendmail("writer@post.example", [recipient], raw)
        return ""

    return send


def _said(call: Sequence[str], settings: Settings) -> str:
    done = subprocess.run(call, input=b"", capture_output=True, env=environment(**settings), check=False)
    said = (done.stdout + done.stderr).decode()
    if done.returncode:
        raise CountersignError(f"It exited with {done.returncode}. {said[-300:]}")
    return said


def _with_token(shop: ServedShop, line: str, token: str) -> Send:
    return _request(shop, line, {"Authorization": f"Bearer {token}"})


def _request(shop: ServedShop, line: str, headers: Mapping[str, str]) -> Send:
    method, path, *body = line.split(maxsplit=2)
    request = shop.client.build_request(method, path, headers=headers, content=_content("".join(body)))
    return partial(_answer, shop, request)


def _answer(shop: ServedShop, request: httpx.Request) -> str:
    response = shop.client.send(request)
    if not response.is_success:
        raise CountersignError(f"It answered {response.status_code}. {response.text[-300:]}")
    return response.text


def _content(given: str) -> bytes:
    return Path(given[1:]).read_bytes() if given.startswith("@") else given.encode()
