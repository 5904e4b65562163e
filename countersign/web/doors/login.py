"""Logging in by a one-time link, and out."""

from typing import NoReturn

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from countersign.mail.account import has_mailbox
from countersign.pipeline.setup import logins
from countersign.web.frame import rates
from countersign.web.frame.context import current_desk, logged_in, public

BAD_LINKS_A_MINUTE = 20

blueprint = Blueprint("login", __name__)


@blueprint.get("/login")
@public
def ask() -> ResponseReturnValue:
    if logged_in():
        return redirect(url_for("home.index"))
    return render_template("login.html", can_mail=has_mailbox(current_desk().home))


@blueprint.post("/login")
@public
@rates.rate_limited(5)
def send() -> ResponseReturnValue:
    if logins.mail_link(current_desk()):
        flash(f"A link is on its way to the owner's address. It works for {logins.LINK_MINUTES} minutes.", "good")
    else:
        flash("Several links have been sent in the last hour. Use the newest, or try again later.", "warn")
    return redirect(url_for(".ask"), 303)


@blueprint.route("/login/<link>", methods=["GET", "POST"])
@public
def enter(link: str) -> ResponseReturnValue:
    """Mail scanners open links, so only the button uses one up."""
    if not logins.link_is_good(current_desk(), link):
        _spent()
    if request.method != "POST":
        return render_template("login_link.html")
    opened = logins.open_session(current_desk(), link) or _spent()
    wanted = session.get("next") or url_for("home.index")
    session.clear()
    session["login"], session.permanent = opened, True
    return redirect(wanted, 303)


@blueprint.post("/logout")
def leave() -> ResponseReturnValue:
    logins.close_session(current_desk(), session["login"])
    session.clear()
    flash("You are logged out.", "good")
    return redirect(url_for(".ask"), 303)


def _spent() -> NoReturn:
    rates.spend("bad links", BAD_LINKS_A_MINUTE)
    abort(410, f"A login link works once, within {logins.LINK_MINUTES} minutes. Ask for a new one.")
