"""An agent searches price lists, builds baskets and runs them."""

from countersign.client.baskets import (
    AddToBasket,
    DraftBasket,
    FoundOffers,
    ListBaskets,
    PlanBasket,
    PlannedBasket,
    RunBasket,
    SearchPrices,
    ShownBasket,
    ShownBaskets,
)
from countersign.pipeline.agents import allowances, basket_runs, baskets, price_lists
from countersign.pipeline.desk import Desk
from countersign.pipeline.tools import serves
from countersign.pipeline.tools.authority import active_mandates
from countersign.shop import baskets as stored
from countersign.shop import offers, policy

VIA = "agent"


@serves(SearchPrices)
def search_prices(desk: Desk, agent: str, asked: SearchPrices) -> FoundOffers:
    with desk.store.read() as db:
        visible, currency = price_lists.open_to(db, active_mandates(desk, db, agent)), policy.load(db).currency
        found = offers.search(db, asked.query, visible, asked.most + 1)
    shown = [price_lists.for_agent(offer, asked.query) for offer in found[: asked.most]]
    return FoundOffers(currency=currency, offers=shown, more=len(found) > asked.most)


@serves(PlanBasket)
def plan_basket(desk: Desk, agent: str, asked: PlanBasket) -> PlannedBasket:
    with desk.store.read() as db:
        basket = baskets.filled(db, baskets.outlined(agent, asked), asked.lines, active_mandates(desk, db, agent))
        terms = allowances.allowance(db, baskets.derive(db, basket, desk.clock()), desk.clock())
    # The agent is not told a supplier's address before it may pay there.
    named = terms.model_copy(update={"payees": sorted({line.supplier for line in basket.lines})})
    return PlannedBasket(lines=[basket_runs.shown_line(line) for line in basket.lines], mandate=named)


@serves(DraftBasket)
def draft_basket(desk: Desk, agent: str, asked: DraftBasket) -> ShownBasket:
    with desk.store.read() as db:
        held = active_mandates(desk, db, agent)
    basket = baskets.create(desk, baskets.outlined(agent, asked), asked.lines, VIA, held)
    desk.bell.ring()
    return basket_runs.shown(desk, basket)


@serves(AddToBasket)
def add_to_basket(desk: Desk, agent: str, asked: AddToBasket) -> ShownBasket:
    with desk.store.read() as db:
        basket, held = baskets.known(db, asked.basket_id, agent), active_mandates(desk, db, agent)
    return basket_runs.shown(desk, baskets.add(desk, basket.id, asked.lines, VIA, held))


@serves(ListBaskets)
def list_baskets(desk: Desk, agent: str, asked: ListBaskets) -> ShownBaskets:
    with desk.store.read() as db:
        found = stored.latest(db, asked.most, agent)
    return ShownBaskets(baskets=[basket_runs.shown(desk, basket) for basket in found])


@serves(RunBasket)
def run_basket(desk: Desk, agent: str, asked: RunBasket) -> ShownBasket:
    with desk.store.read() as db:
        basket = baskets.known(db, asked.basket_id, agent)
    return basket_runs.run(desk, basket)
