"""An agent reads its mandates, looks at what they cover, and asks for another."""

from sqlalchemy import Connection

from countersign.client.operations import LIST_MAX, DraftMandate, MandateStatus, Search
from countersign.client.results import Drafted, Found, FoundInvoice, FoundOrder, FoundSupplier, Mandates
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Mandate
from countersign.domain.records import Invoice, Supplier
from countersign.pipeline.agents import allowances, composing, enlisting, mandates, price_lists
from countersign.pipeline.desk import Desk
from countersign.pipeline.tools import serves
from countersign.runtime import grants
from countersign.runtime.calls import covers
from countersign.shop import orders, policy, suppliers

UNPAID_SEARCHED_MAX = 5000


def active_mandates(desk: Desk, db: Connection, agent: str) -> list[Mandate]:
    """What an agent may see follows from these."""
    now = desk.clock()
    return [mandate for grant in grants.of_agent(db, desk.links_key, agent, now) if (mandate := grant.active(now))]


@serves(MandateStatus)
def mandate_status(desk: Desk, agent: str, asked: MandateStatus) -> Mandates:
    with desk.store.read() as db:
        status = allowances.of_agent(desk, db, agent)
        if not asked.mandate_id:
            return status
        if grant := grants.find(db, desk.links_key, agent, asked.mandate_id):
            return status.model_copy(update={"mandates": [allowances.of_grant(db, grant, desk.clock())]})
    raise CountersignError(f"You have no mandate {asked.mandate_id[:40]!r}. Leave out mandate_id to list yours.")


@serves(DraftMandate)
def draft_mandate(desk: Desk, agent: str, asked: DraftMandate) -> Drafted:
    with desk.store.read() as db:
        enlisting.refuse_if_stopped(db, agent)
        known = _known_suppliers(desk, db, agent)
        if unknown := [payee for payee in asked.payees if "@" not in payee and payee.lower() not in known]:
            raise CountersignError(f"No supplier {unknown[0][:60]!r} is known to you. Write its PayPal address.")
        mandate = composing.compose(db, agent, asked, desk.clock())
    mandates.draft(desk, mandate)
    desk.bell.ring()
    return Drafted(draft_id=mandate.id)


@serves(Search)
def search(desk: Desk, agent: str, asked: Search) -> Found:
    with desk.store.read() as db:
        held, query = active_mandates(desk, db, agent), asked.query.casefold()
        known = suppliers.with_payee(db, {payee for mandate in held for payee in mandate.payees})
        unpaid = (invoice for each in known for invoice in suppliers.unpaid(db, UNPAID_SEARCHED_MAX, each.id))
        invoices = [each for each in unpaid if _is_found(each, query) and any(covers(m, each) for m in held)]
        order, currency = orders.find(db, query), policy.load(db).currency
    named = [FoundSupplier(id=each.id, name=each.name, payee=each.payee) for each in known if _is_named(each, query)]
    return Found(
        currency=currency,
        suppliers=named[:LIST_MAX],
        invoices=[
            FoundInvoice(id=each.id, supplier=each.supplier.id, amount=each.amount.decimal, accepted=each.accepted)
            for each in invoices[:LIST_MAX]
        ],
        orders=[FoundOrder(id=order.id, total=order.total.decimal, left=order.left.decimal)]
        if order and any(covers(mandate, order) for mandate in held)
        else [],
        more=max(len(named), len(invoices)) > LIST_MAX,
    )


def _known_suppliers(desk: Desk, db: Connection, agent: str) -> set[str]:
    """The ids that it has been told: by a shared price list, or by a mandate, which it may want renewed."""
    had = grants.of_agent(db, desk.links_key, agent, desk.clock(), allowances.ENDED_SHOWN)
    payees = {payee for grant in had if grant.mandate for payee in grant.mandate.payees}
    paid = {supplier.id for supplier in suppliers.with_payee(db, payees)}
    return {each.lower() for each in paid | price_lists.open_to(db, ())}


def _is_named(supplier: Supplier, query: str) -> bool:
    return query in f"{supplier.id}\n{supplier.name}".casefold()


def _is_found(invoice: Invoice, query: str) -> bool:
    return invoice.owed and (query in invoice.id.casefold() or _is_named(invoice.supplier, query))
