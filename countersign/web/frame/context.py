"""What a page module needs from the console: the Desk, who may come in, and a place in the navigation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

from flask import Flask, current_app, g, request, session

from countersign.domain.shop import Shop
from countersign.pipeline.desk import Desk
from countersign.pipeline.setup import logins

VIA = "console"
"""The door, as the ledger names it."""

Marked = TypeVar("Marked")


class Access(Enum):
    LOGIN = auto()
    PUBLIC = auto()
    SELF_AUTHENTICATING = auto()


@dataclass(frozen=True, slots=True)
class Tab:
    label: str
    icon: str
    order: int
    count: Callable[[], int] | None


def install(app: Flask, desk: Desk, not_ready: Mapping[str, str]) -> None:
    app.extensions.update(desk=desk, not_ready=not_ready)
    app.jinja_env.globals.update(
        current_shop=current_shop, logged_in=logged_in, navigation=navigation, environment=desk.environment
    )
    app.context_processor(lambda: {"ui": app.jinja_env.get_template("ui.html").module})


def current_desk() -> Desk:
    desk: Desk = current_app.extensions["desk"]
    return desk


def current_shop() -> Shop:
    """As it stood when this request first asked."""
    if "shop" not in g:
        g.shop = current_desk().shop()
    shop: Shop = g.shop
    return shop


def waiting_for() -> dict[str, str]:
    """By loop, why mail that arrives would not be handled yet."""
    return dict(current_app.extensions["not_ready"])


def logged_in() -> bool:
    if "logged_in" not in g:
        g.logged_in = "login" in session and logins.is_open(current_desk(), session["login"])
    return bool(g.logged_in)


def public(target: Marked) -> Marked:
    """Marks a view or a whole Blueprint as needing no login. Its forms still need the CSRF token."""
    return _mark(target, access=Access.PUBLIC)


def self_authenticating(target: Marked) -> Marked:
    """Marks a view or a whole Blueprint that checks a token or signature of its own, and never trusts a cookie.

    It needs no login, no CSRF token and no known Host.
    """
    return _mark(target, access=Access.SELF_AUTHENTICATING)


def takes_up_to(size: int) -> Callable[[Marked], Marked]:
    """Marks a view whose form may be this many bytes, as for an upload."""
    return lambda view: _mark(view, bytes_max=size)


def in_navigation(
    label: str, *, icon: str, order: int, count: Callable[[], int] | None = None
) -> Callable[[Marked], Marked]:
    """`icon` is an id in dashboard/static/icons.svg. Queue is at `order` 20 and Setup at 90; `/` opens the first."""
    return lambda view: _mark(view, tab=Tab(label, icon, order, count))


def navigation() -> list[tuple[str, Tab]]:
    """Each tab with its endpoint."""
    tabs = [(name, view.tab) for name, view in current_app.view_functions.items() if hasattr(view, "tab")]
    return sorted(tabs, key=lambda pair: pair[1].order)


def mark_of_request(name: str, default: Any) -> Any:
    """The view's own mark, or else its Blueprint's."""
    view = current_app.view_functions.get(request.endpoint or "")
    return getattr(view, name, getattr(current_app.blueprints.get(request.blueprint or ""), name, default))


def _mark(target: Marked, **marks: object) -> Marked:
    vars(target).update(marks)
    return target
