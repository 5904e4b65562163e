"""Setup: the checklist, the connections, and the shop's own details."""

from functools import cache
from zoneinfo import available_timezones

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from countersign.agent.settings import model_name
from countersign.mail.account import has_mailbox, imap_account
from countersign.pipeline.paypal import paypal_events
from countersign.pipeline.setup import checks, connecting, policy_changes, preferences
from countersign.pipeline.setup.checklist import checklist
from countersign.pipeline.setup.checks import Part
from countersign.web.frame.context import VIA, current_desk, in_navigation, waiting_for
from countersign.web.frame.forms import submit
from countersign.web.frame.rates import rate_limited

# Providers lock an account that keeps giving a wrong password.
TRIES_A_MINUTE = 12

blueprint = Blueprint("setup", __name__, url_prefix="/setup")


@blueprint.get("")
@in_navigation("Setup", icon="sliders", order=90)
def index() -> str:
    desk = current_desk()
    with desk.store.read() as db:
        return render_template(
            "setup.html",
            checklist=checklist(db),
            has_mailbox=has_mailbox(desk.home),
            model=model_name(desk.home.settings),
            public_url=desk.public_url,
            waiting_for=waiting_for(),
            outdated=desk.outdated.is_set(),
        )


@blueprint.post("/check")
@rate_limited(TRIES_A_MINUTE)
def check() -> ResponseReturnValue:
    part = request.form.get("part", type=Part) or abort(400)
    checks.run(current_desk(), part)
    return redirect(url_for(".index", _anchor=part), 303)


@blueprint.post("/webhook")
@rate_limited(TRIES_A_MINUTE)
def register_webhook() -> ResponseReturnValue:
    def change() -> str:
        paypal_events.register(current_desk())
        checks.run(current_desk(), Part.WEBHOOK)
        return "The webhook is registered with PayPal."

    return submit(change, index, url_for(".index"))


@blueprint.get("/connections")
def connections() -> str:
    home = current_desk().home
    # Only the parts that are no secret reach the template.
    account = imap_account(home) if "IMAP_URL" in home.settings else None
    connected = f"{account.user} at {account.host}" if account else ""
    return render_template(
        "setup_connections.html", connected=connected, hosts=connecting.SERVERS, model=model_name(home.settings)
    )


@blueprint.post("/mailbox")
@rate_limited(TRIES_A_MINUTE)
def connect_mailbox() -> ResponseReturnValue:
    def change() -> str:
        form = request.form
        servers = (form.get("imap", ""), form.get("smtp", ""))
        connecting.connect_mailbox(current_desk(), form["host"], form["user"], form["password"], servers, VIA)
        return "The mailbox is connected. Mail that is already in it is left alone."

    return submit(change, connections, url_for(".index"))


@blueprint.post("/model")
@rate_limited(TRIES_A_MINUTE)
def connect_model() -> ResponseReturnValue:
    def change() -> str:
        connecting.connect_model(current_desk(), request.form["model"], request.form.get("key", ""), VIA)
        return "The model is saved."

    return submit(change, connections, url_for(".index"))


@blueprint.get("/shop")
def details() -> str:
    with current_desk().store.read() as db:
        return render_template("setup_shop.html", preferences=preferences.load(db), zones=_zones())


@blueprint.post("/shop")
def change_details() -> ResponseReturnValue:
    def change() -> str:
        given = {name: value for name, value in request.form.items() if name != "csrf"}
        return "Saved." if policy_changes.change(current_desk(), given, VIA) else "Nothing was different."

    return submit(change, details, url_for(".details"))


@blueprint.post("/alerts")
def change_alerts() -> ResponseReturnValue:
    def change() -> str:
        given = {name: request.form.get(name) for name in ("alerts_an_hour", "digest_hour")}
        preferences.change(current_desk(), given | {"reminders": "reminders" in request.form}, VIA)
        return "Saved."

    return submit(change, details, url_for(".details"))


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())
