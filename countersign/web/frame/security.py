"""What every request must pass, and the headers on every answer."""

import hmac
import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, abort, redirect, request, session, url_for
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue

from countersign.pipeline.desk import Desk
from countersign.pipeline.setup.logins import SESSION_LIFETIME
from countersign.web.frame import rates
from countersign.web.frame.context import Access, current_desk, logged_in, mark_of_request

PUBLIC_A_MINUTE = 600
_READING = ("GET", "HEAD", "OPTIONS")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """One process may be reached both through an HTTPS proxy and plainly on loopback."""
        address = urlsplit(current_desk().public_url)
        return address.scheme == "https" and _host() == address.hostname


def install(app: Flask, desk: Desk) -> None:
    app.session_interface = _Cookies()
    app.config.update(
        # Browsers share cookies between ports, so two shops on one machine need two names.
        SESSION_COOKIE_NAME=f"countersign-{hmac.digest(desk.links_key, b'cookie name', 'sha256').hex()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SESSION_LIFETIME,
    )
    app.jinja_env.globals["csrf_token"] = csrf_token
    app.before_request(_admit)
    app.after_request(_protect)


def csrf_token() -> str:
    return str(session.setdefault("csrf", secrets.token_urlsafe(24)))


def _admit() -> ResponseReturnValue | None:
    access = mark_of_request("access", Access.LOGIN)
    if request.routing_exception or request.endpoint == "static" or access is Access.SELF_AUTHENTICATING:
        return None
    if not _is_ours(_host()):
        abort(421, "This console does not answer to that name. To use it, set COUNTERSIGN_PUBLIC_URL to it.")
    if not logged_in():
        if access is Access.LOGIN:
            return _send_to_login()
        rates.spend("public", PUBLIC_A_MINUTE)
    if request.method not in _READING:
        request.max_content_length = mark_of_request("bytes_max", None)
        given = request.headers.get("X-CSRF-Token") or request.form.get("csrf", "")
        if not hmac.compare_digest(given.encode(), csrf_token().encode()):
            abort(403, "That form is out of date, so nothing was done. Go back, reload the page and try again.")
    return None


def _send_to_login() -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        abort(401, "This needs a login.")
    if request.method == "GET" and request.endpoint:
        # Built from our own route, so that the way back can lead nowhere else.
        session["next"] = url_for(request.endpoint, **(request.view_args or {}))
    return redirect(url_for("login.ask"), 303)


def _host() -> str:
    try:
        return urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        return ""


def _is_ours(host: str) -> bool:
    """DNS rebinding needs a name that the attacker controls, so a bare IP address is always safe."""
    if host in ("localhost", urlsplit(current_desk().public_url).hostname):
        return True
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
