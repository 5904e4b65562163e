"""Setup: orders come in by file or from PayPal, and the ledger is compared with PayPal."""

from collections import Counter
from itertools import islice

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select

from countersign.domain.errors import CountersignError
from countersign.domain.text import one_line
from countersign.pipeline.desk import SIMULATED
from countersign.pipeline.paypal import paypal_setup, reconciling, syncing
from countersign.pipeline.paypal.reconciling import Reconciliation
from countersign.pipeline.setup import importing
from countersign.shop import spelling
from countersign.store.tables.shop import orders
from countersign.sync.exports.dates import DateOrder
from countersign.web.frame.context import current_desk, current_shop, takes_up_to
from countersign.web.frame.forms import submit, with_fault
from countersign.web.frame.rates import rate_limited
from countersign.web.server import BODY_BYTES_MAX

# What she is told travels in a cookie.
TOLD_LENGTH = 1500
# She is waiting. The cursor is kept, so the next fetch goes on from where this one stops.
PAGES_MAX = 20
PAYPAL_JOBS_A_MINUTE = 6

blueprint = Blueprint("orders", __name__, url_prefix="/setup/orders")


@blueprint.get("")
def index(reconciliation: Reconciliation | None = None) -> str:
    with current_desk().store.read() as db:
        newest = db.scalar(select(func.max(orders.c.paid_at)))
    return render_template("setup_orders.html", newest=newest, reconciliation=reconciliation, days=reconciling.DAYS)


@blueprint.post("")
@takes_up_to(BODY_BYTES_MAX)
def upload() -> ResponseReturnValue:
    desk, file, dates = current_desk(), request.files.get("file"), request.form.get("dates", type=DateOrder)
    if not file:
        return with_fault(CountersignError("No file was chosen. Choose your shop's or PayPal's export."), index)
    try:
        report = importing.import_file(desk.store, file.stream, desk.clock(), dates)
    except CountersignError as error:
        return with_fault(error, index)
    if desk.home.settings.get("PAYPAL", "").lower() == SIMULATED:
        # The built-in simulator is given the shop's payments when a Desk is opened.
        desk.outdated.set()
    flash(one_line(" ".join(report.sentences()), TOLD_LENGTH), "warn" if report.left_out else "good")
    return redirect(url_for(".index"), 303)


@blueprint.post("/fetch")
@rate_limited(PAYPAL_JOBS_A_MINUTE)
def fetch() -> ResponseReturnValue:
    def change() -> str:
        pages = list(islice(syncing.fetch_transactions(current_desk()), PAGES_MAX))
        counts = sum(pages, Counter[str]())
        more = " There may be more: fetch again." if len(pages) == PAGES_MAX else ""
        return f"PayPal was asked. Orders: {counts['added']} added, {counts['updated']} updated.{more}"

    return submit(change, index, url_for(".index"))


@blueprint.post("/reconcile")
@rate_limited(PAYPAL_JOBS_A_MINUTE)
def reconcile() -> str:
    return index(reconciling.reconcile(current_desk()))


@blueprint.post("/test")
@rate_limited(PAYPAL_JOBS_A_MINUTE)
def make_test_order() -> ResponseReturnValue:
    def change() -> str:
        shop, payer = current_shop(), spelling.address(request.form["payer"])
        order = paypal_setup.make_test_order(
            current_desk(), payer, spelling.amount(request.form["amount"], shop.currency)
        )
        return f"It is paid. From {payer}, write to {shop.address}: “Please refund order {order.id}.”"

    return submit(change, index, url_for(".index"))
