"""Setup: tokens for the API."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from countersign.domain.errors import CountersignError
from countersign.pipeline.setup import api_tokens
from countersign.pipeline.setup.api_tokens import Scope
from countersign.web.frame.context import VIA, current_desk
from countersign.web.frame.forms import submit, with_fault

blueprint = Blueprint("tokens", __name__, url_prefix="/setup/api")


@blueprint.get("")
def index(secret: str = "") -> str:
    with current_desk().store.read() as db:
        return render_template("setup_api.html", tokens=api_tokens.every(db), secret=secret)


@blueprint.post("")
def make() -> ResponseReturnValue:
    """No redirect follows, since the secret would have to travel in a cookie."""
    desk, scope = current_desk(), request.form.get("scope", type=Scope) or abort(400)
    try:
        with desk.store.write() as tx:
            _, secret = api_tokens.make(tx, request.form["name"], scope, VIA, desk.clock())
    except CountersignError as error:
        return with_fault(error, index)
    return index(secret)


@blueprint.post("/revoke")
def revoke() -> ResponseReturnValue:
    def change() -> str:
        desk = current_desk()
        with desk.store.write() as tx:
            api_tokens.revoke(tx, request.form["token"], VIA, desk.clock())
        return "It is revoked, and opens nothing from now on."

    return submit(change, index, url_for(".index"))
