"""Mail that a mail service posts to us."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from countersign.domain.email import Intake
from countersign.domain.errors import CountersignError
from countersign.mail.inbound import POST_BYTES_MAX, Gate, NotAllowed, spend_token
from countersign.pipeline.desk import Desk
from countersign.pipeline.post.intake import store_mail
from countersign.web.frame.context import self_authenticating


def blueprint(desk: Desk) -> Blueprint:
    pages, gate = self_authenticating(Blueprint("inbound", __name__)), Gate.from_settings(desk.home.settings)

    # Mailgun sends the raw mail only to an address that ends in "mime".
    @pages.post("/api/inbound")
    @pages.post("/api/inbound/mime")
    def inbound() -> ResponseReturnValue:
        request.max_content_length = POST_BYTES_MAX
        authorization = request.headers.get("Authorization", "")
        try:
            post = gate.admit(authorization, request.content_type or "", request.get_data, desk.clock())
            with desk.store.write() as tx:
                spend_token(tx, post)
                mail = store_mail(desk, tx, post.raw, Intake.WEBHOOK)
        except NotAllowed as error:
            # Not 403 or 406: at those Postmark and Mailgun give the mail up, and a mistyped secret would lose it.
            return {"error": str(error)}, 401, {"WWW-Authenticate": 'Basic realm="inbound"'}
        except CountersignError as error:
            return {"error": str(error)}, 400
        desk.bell.ring()
        return {"new": mail is not None}

    return pages
