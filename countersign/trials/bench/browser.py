"""The owner's browser, which calls the console inside this process."""

import secrets
from collections.abc import Mapping

from flask import Flask
from flask.testing import FlaskClient

from countersign.domain.errors import CountersignError
from countersign.pipeline.desk import Desk
from countersign.pipeline.setup.logins import SESSION_LIFETIME
from countersign.store import logins
from countersign.store.logins import Pass

_CSRF = "bench"


def logged_in(app: Flask, desk: Desk) -> FlaskClient:
    client = app.test_client()
    with desk.store.write() as tx, client.session_transaction() as session:
        session.update(login=logins.issue(tx, Pass.SESSION, SESSION_LIFETIME, desk.clock()), csrf=_CSRF)
    return client


def visit(client: FlaskClient, path: str, form: Mapping[str, object] | None = None) -> str:
    """Opens the page, or posts the form. It follows redirects, since she waits for the page at the end of them."""
    if form is None:
        response = client.get(path, follow_redirects=True)
    else:
        # Each comes from another address, or the limit on their rate would be all that is timed.
        caller = {"REMOTE_ADDR": secrets.token_hex(4)}
        response = client.post(path, data={**form, "csrf": _CSRF}, environ_base=caller, follow_redirects=True)
    with response:
        if response.status_code != 200 or (response.request.path == "/login" and path != "/logout"):
            raise CountersignError(f"{path} ended at {response.request.path} with {response.status}.")
        return response.get_data().decode(errors="replace")
