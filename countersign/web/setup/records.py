"""Setup: knowledge, suppliers and invoices."""

import re

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from countersign.domain.text import one_line
from countersign.guard.rules import NEW_PAYEE_DAYS
from countersign.pipeline.setup import policy_changes, record_changes
from countersign.shop import suppliers
from countersign.web.frame.context import VIA, current_desk
from countersign.web.frame.forms import submit

INVOICES_SHOWN = 100

blueprint = Blueprint("records", __name__, url_prefix="/setup")


@blueprint.get("/knowledge")
def knowledge() -> str:
    return render_template("setup_knowledge.html")


@blueprint.post("/knowledge")
def change_knowledge() -> ResponseReturnValue:
    def change() -> str:
        if "remove" in request.form:
            policy_changes.forget_knowledge(current_desk(), request.form["was"], VIA)
            return "It is removed."
        policy_changes.keep_knowledge(current_desk(), request.form["text"], VIA, request.form.get("was", ""))
        return "It is kept."

    return submit(change, knowledge, url_for(".knowledge"))


@blueprint.get("/suppliers")
def supplier_list() -> str:
    number = one_line(request.args.get("invoice", ""))
    with current_desk().store.read() as db:
        invoices = suppliers.numbered(db, [number]) if number else suppliers.unpaid(db, INVOICES_SHOWN + 1)
        return render_template(
            "setup_suppliers.html",
            suppliers=suppliers.every_supplier(db),
            invoices=invoices[:INVOICES_SHOWN],
            more=len(invoices) > INVOICES_SHOWN,
            number=number,
            new_payee_days=NEW_PAYEE_DAYS,
        )


@blueprint.post("/suppliers")
def save_supplier() -> ResponseReturnValue:
    def change() -> str:
        form = request.form
        given = {
            "id": form.get("id") or form["name"],
            "name": form["name"],
            "payee": form["payee"],
            "contacts": re.split(r"[\s,;]+", form["contacts"]),
            "domain": form.get("domain"),
            "attestation_keys": form.get("attestation_keys", "").split(),
        }
        return f"{record_changes.save_supplier(current_desk(), given, VIA, new='id' not in form).name} is saved."

    return submit(change, supplier_list, url_for(".supplier_list"))


@blueprint.post("/invoices")
def save_invoice() -> ResponseReturnValue:
    def change() -> str:
        desk, form = current_desk(), request.form
        given = {"amount": form["amount"], "accepted": "accepted" in form, "paid": "paid" in form}
        if "supplier" in form:
            invoice = record_changes.add_invoice(
                desk, given | {"id": form["number"], "supplier": form["supplier"]}, VIA
            )
        else:
            invoice = record_changes.change_invoice(desk, form["number"], given, VIA)
        return f"Invoice {invoice.id} is saved."

    return submit(change, supplier_list, url_for(".supplier_list"))
