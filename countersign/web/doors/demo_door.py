"""The demo's way in: a link that logs its browser in with no press, for as long as the demo runs.

A real shop never has it, since whatever opens links in mail or chat would be let in.
"""

import hmac

from flask import Flask, abort, redirect, session, url_for
from flask.typing import ResponseReturnValue

from countersign.pipeline.setup.logins import SESSION_LIFETIME
from countersign.store import logins
from countersign.store.logins import Pass
from countersign.web.frame.context import current_desk, logged_in, public


def add_to(app: Flask, landing: str = "practice.index") -> str:
    """Returns the link's path."""
    secret = logins.new_secret()

    @app.get("/demo/<given>")
    @public
    def demo_door(given: str) -> ResponseReturnValue:
        if not hmac.compare_digest(given.encode(), secret.encode()):
            abort(404)
        if not logged_in():
            desk = current_desk()
            session.clear()
            with desk.store.write() as tx:
                session["login"] = logins.issue(tx, Pass.SESSION, SESSION_LIFETIME, desk.clock())
        return redirect(url_for(landing), 303)

    return f"/demo/{secret}"
