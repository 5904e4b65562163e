"""The one way in which a form of the console changes something."""

from collections.abc import Callable

from flask import flash, redirect
from flask.typing import ResponseReturnValue

from countersign.domain.errors import CountersignError
from countersign.web.frame.errors import status_of


def submit(change: Callable[[], str], page: Callable[[], str], then: str) -> ResponseReturnValue:
    """`change` returns what she is told at the address `then`. After a fault, `page` comes back with what she typed."""
    try:
        flash(change(), "good")
    except CountersignError as error:
        return with_fault(error, page)
    return redirect(then, 303)


def with_fault(error: CountersignError, page: Callable[[], str]) -> ResponseReturnValue:
    flash(str(error), "bad")
    return page(), status_of(error)
