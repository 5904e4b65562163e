"""Oversight: baskets, and the price lists that they are filled from."""

from collections import Counter

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from countersign.client.baskets import Outline, Wanted
from countersign.domain.errors import CountersignError
from countersign.pipeline.agents import basket_runs, baskets, price_lists
from countersign.shop import agents, mandates, offers, suppliers
from countersign.shop import baskets as stored
from countersign.web.frame.context import VIA, current_desk, takes_up_to
from countersign.web.frame.forms import submit, with_fault
from countersign.web.pages.oversight import to_sign

LISTED_MAX = 50
OFFERS_SHOWN = 12
UPLOAD_BYTES_MAX = 32 * 1024 * 1024

blueprint = Blueprint("baskets", __name__, url_prefix="/oversight/baskets")


@blueprint.get("")
def index() -> str:
    desk = current_desk()
    with desk.store.read() as db:
        shown = {
            "baskets": [(each, basket_runs.status_of(desk, db, each)) for each in stored.latest(db, LISTED_MAX)],
            "agents": [(each.name, each.name) for each in agents.every(db) if each.name != baskets.OWNERS_AGENT],
            "suppliers": {each.id: each.name for each in suppliers.every_supplier(db)},
            "lists": offers.lists(db),
        }
    return render_template("baskets.html", **shown)


@blueprint.post("")
def create() -> ResponseReturnValue:
    given = {name: value for name in Outline.model_fields if (value := request.form.get(name))}
    try:
        empty = baskets.outlined(request.form.get("agent", ""), Outline.read(given))
        basket = baskets.create(current_desk(), empty, (), VIA)
    except CountersignError as error:
        return with_fault(error, index)
    return redirect(url_for(".show", basket=basket.id), 303)


@blueprint.post("/prices")
@takes_up_to(UPLOAD_BYTES_MAX)
def upload() -> ResponseReturnValue:
    supplier, file, shared = request.form["supplier"], request.files["file"].stream, "shared" in request.form
    return submit(
        lambda: price_lists.import_list(current_desk(), supplier, file, VIA, shared), index, url_for(".index")
    )


@blueprint.get("/<basket>")
def show(basket: str) -> str:
    desk, query = current_desk(), request.args.get("q", "")[:320]
    with desk.store.read() as db:
        found = baskets.for_owner(db, (stored.get(db, basket) if basket.isprintable() else None) or abort(404))
        draft, taken = mandates.draft(db, found.mandate), {(line.supplier, line.record) for line in found.lines}
        owed = [each for each in suppliers.unpaid(db, LISTED_MAX) if each.owed]
        matches = offers.search(db, query, price_lists.open_to(db, None), OFFERS_SHOWN)
        shown = {
            "draft": draft and to_sign(db, draft),
            "offers": [each for each in matches if (each.supplier, each.sku) not in taken],
            "invoices": [each for each in owed if (each.supplier.id, each.id) not in taken],
        }
    return render_template("basket.html", basket=basket_runs.shown(desk, found), query=query, **shown)


@blueprint.post("/<basket>/lines")
def add(basket: str) -> ResponseReturnValue:
    def change() -> str:
        wanted = Wanted.read({name: value for name in Wanted.model_fields if (value := request.form.get(name))})
        return f"Line {baskets.add(current_desk(), basket, [wanted], VIA).numbered} is added."

    return submit(change, lambda: show(basket), url_for(".show", basket=basket))


@blueprint.post("/<basket>/lines/<int:number>/remove")
def remove(basket: str, number: int) -> ResponseReturnValue:
    def change() -> str:
        baskets.remove(current_desk(), basket, number, VIA)
        return f"Line {number} is removed."

    return submit(change, lambda: show(basket), url_for(".show", basket=basket))


@blueprint.post("/<basket>/run")
def run(basket: str) -> ResponseReturnValue:
    def change() -> str:
        with current_desk().store.read() as db:
            found = baskets.known(db, basket)
        lines = basket_runs.run(current_desk(), found).lines
        verdicts = Counter(line.receipt.verdict.value for line in lines if line.receipt)
        return f"Lines allowed: {verdicts['allow']}, held: {verdicts['hold']}, refused: {verdicts['refuse']}."

    return submit(change, lambda: show(basket), url_for(".show", basket=basket))
