"""A receipt for whoever has its link. Links go to payers and suppliers, so nothing here opens a commitment."""

import json

from flask import Blueprint, Response, abort, render_template

from countersign.evidence import receipts
from countersign.evidence.receipts import Bundle, NoSuchDecision
from countersign.evidence.story import told
from countersign.web.frame.context import current_desk, public
from countersign.web.frame.downloads import download
from countersign.web.frame.rates import rate_limited

A_MINUTE = 120

blueprint = public(Blueprint("verify", __name__))


@blueprint.get("/verify/<decision>")
@rate_limited(A_MINUTE)
def show(decision: str) -> str:
    bundle = _bundle(decision)
    with current_desk().store.read() as db:
        story = told(db, [each["entry"] for each in bundle["entries"] if each["entry"]["decision"]])
    return render_template("verify.html", story=story, bundle=bundle, text=json.dumps(bundle, indent=1))


@blueprint.get("/verify/<decision>/receipt.json")
@rate_limited(A_MINUTE)
def as_json(decision: str) -> Response:
    bundle = _bundle(decision)
    return download(json.dumps(bundle, indent=2).encode(), f"receipt-{bundle['decision']}.json")


@blueprint.get("/verify/<decision>/receipt.py")
@rate_limited(A_MINUTE)
def self_checking(decision: str) -> Response:
    bundle = _bundle(decision)
    return download(receipts.self_checking(bundle).encode(), f"receipt-{bundle['decision']}.py")


@blueprint.get("/verify.py")
def verifier() -> Response:
    return download(receipts.verifier_source().encode(), "verify.py")


def _bundle(decision: str) -> Bundle:
    desk = current_desk()
    try:
        return receipts.receipt(desk.home, desk.store, decision)
    except NoSuchDecision:
        abort(404)
