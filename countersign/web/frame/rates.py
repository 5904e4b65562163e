"""Rate limits by client address, counted in each process's memory."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import ParamSpec, TypeVar

from flask import current_app, request
from werkzeug.exceptions import TooManyRequests

from countersign.web.frame.context import current_desk

CLIENTS_MAX = 50_000

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class _Minute:
    def __init__(self) -> None:
        self._lock, self._number = Lock(), 0
        self._counts: Counter[tuple[str, str]] = Counter()

    def count(self, minute: int, what: str, client: str) -> int:
        with self._lock:
            if minute != self._number:
                self._number, self._counts = minute, Counter()
            # Once the table is full, newcomers share one allowance.
            key = (what, client if (what, client) in self._counts or len(self._counts) < CLIENTS_MAX else "")
            self._counts[key] += 1
            return self._counts[key]


def spend(what: str, a_minute: int) -> None:
    """Counts one use by this client, and answers 429 past the limit."""
    minute, second = divmod(int(current_desk().clock().timestamp()), 60)
    if current_app.extensions.setdefault("rates", _Minute()).count(minute, what, request.remote_addr or "") > a_minute:
        raise TooManyRequests("That was too many tries. Wait a minute and try again.", retry_after=60 - second)


def rate_limited(a_minute: int) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    def limit(view: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(view)
        def limited(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            spend(request.endpoint or "", a_minute)
            return view(*args, **kwargs)

        return limited

    return limit
