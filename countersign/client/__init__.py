"""A typed client of a running shop, for agents.

with Client("http://127.0.0.1:8750", token) as shop:
    receipt = shop.call(PayInvoice(key="march-kiln", invoice_id="KW-77"))
"""

from collections.abc import Mapping
from typing import Any, Self

import httpx

from countersign.client.operations import ROUTE, Operation, Result
from countersign.domain.errors import CountersignError, TryLater
from countersign.domain.hosts import is_loopback

WAIT_SECONDS = 90.0


class Client:
    """A refusal or a hold is a Receipt. Bad input raises CountersignError; after TryLater, repeat with the same key."""

    def __init__(self, url: str, token: str) -> None:
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        local = is_loopback(address.host)
        if address.scheme != "https" and not (address.scheme == "http" and local):
            raise CountersignError("The shop's address must start with https://, or with http:// on this machine.")
        if not (token.isascii() and token.isidentifier()):
            raise CountersignError("That is not an agent's token. The owner gets one with `countersign agent add`.")
        headers = {"Authorization": f"Bearer {token}"}
        self._http = httpx.Client(base_url=address, headers=headers, timeout=WAIT_SECONDS, trust_env=not local)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def call(self, operation: Operation[Result]) -> Result:
        answer = self.perform(operation.tool_name(), operation.model_dump(mode="json"))
        return operation.result_type().model_validate(answer)

    def perform(self, tool: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The same, as plain JSON."""
        try:
            response = self._http.post(f"{ROUTE}/{tool}", json=arguments)
            answer: dict[str, Any] = response.json()
        except (httpx.HTTPError, ValueError):
            raise TryLater("The shop did not answer. Check that it is running, and repeat the same call.") from None
        if response.is_success:
            return answer
        passing = response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS
        raise (TryLater if passing else CountersignError)(answer.get("error", response.reason_phrase))
