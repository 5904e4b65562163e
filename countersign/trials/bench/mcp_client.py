"""A client of `countersign mcp` that adds nothing to the time. The SDK's would check each answer against its schema."""

import json
import subprocess
from collections.abc import Mapping
from itertools import count
from typing import Any

from countersign.domain.errors import CountersignError
from countersign.trials.bench.processes import COMMAND, environment

_HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}


class Mcp:
    def __init__(self, settings: Mapping[str, object]) -> None:
        pipe, self._ids = subprocess.PIPE, count()
        self._server = subprocess.Popen([*COMMAND, "mcp"], stdin=pipe, stdout=pipe, env=environment(**settings))
        self.ask("initialize", _HELLO)
        self._send(method="notifications/initialized")

    def close(self) -> None:
        self._server.communicate()

    def ask(self, method: str, params: Mapping[str, object]) -> Any:
        self._send(id=next(self._ids), method=method, params=params)
        line = self._server.stdout.readline() if self._server.stdout else b""
        result = json.loads(line or "{}").get("result")
        if result is None or result.get("isError"):
            raise CountersignError(f"MCP's {method} failed, so its time means nothing. {line[:300]!r}")
        return result

    def call(self, tool: str, /, **arguments: object) -> Any:
        return self.ask("tools/call", {"name": tool, "arguments": arguments})["structuredContent"]

    def _send(self, **message: object) -> None:
        if pipe := self._server.stdin:
            pipe.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            pipe.flush()
