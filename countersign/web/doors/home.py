"""The front door, and the health check."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from countersign.web.frame.context import current_shop, navigation, self_authenticating, waiting_for

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> ResponseReturnValue:
    return redirect(url_for("setup.index" if "mailbox" in waiting_for() else navigation()[0][0]))


@blueprint.get("/healthz")
@self_authenticating
def healthz() -> ResponseReturnValue:
    """It tells nothing worth a token, and a probe may call it by any name."""
    waiting = waiting_for()
    if not waiting:
        current_shop()
    return {"ready": not waiting, "waiting_for": sorted(waiting)}, 503 if waiting else 200
