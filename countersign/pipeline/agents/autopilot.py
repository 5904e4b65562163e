"""Runs a goal under one mandate. Whatever is chosen, and by whom, goes to the guard as the agent's own Call."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from countersign.agent import piloting
from countersign.agent.chat import Chat
from countersign.agent.piloting import Move
from countersign.client.baskets import QUANTITY_MAX
from countersign.client.results import Receipt
from countersign.domain.basket import Offer
from countersign.domain.errors import CountersignError
from countersign.domain.mandate import Call, Mandate
from countersign.domain.proposal import Action, Proposal
from countersign.domain.records import Invoice, number_key
from countersign.domain.text import one_line
from countersign.domain.verdict import Ruling
from countersign.pipeline.agents import allowances, price_lists, remembering
from countersign.pipeline.agents.spending import forecast
from countersign.pipeline.desk import Desk
from countersign.pipeline.metering import metered
from countersign.pipeline.tools.paying import receipt_of, spend
from countersign.runtime import calls, grants
from countersign.shop import agents, decisions, mandates, offers, suppliers

GOAL_LENGTH_MAX = 2000
TURNS_MAX = 8
OFFERS_SHOWN = 8
OFFERS_TRIED = 30
INVOICES_MAX = 100


class Step(NamedTuple):
    what: str
    """For the owner: with a receipt, it may hold the supplier's words."""
    receipt: Receipt | None = None
    """None if nothing was put to the guard; `what` then says why."""


@dataclass(frozen=True, slots=True)
class Autopilot:
    desk: Desk
    mandate: Mandate
    goal: str
    key: str
    """Under one key a thing is bought once, so a run that was cut short can be started again."""

    def cheapest(self) -> Iterator[Step]:
        """For each thing on the list, the cheapest match that the guard would allow; failing that, hold."""
        for move in piloting.shopping_list(self.goal):
            if move.tool == "pay_invoice":
                yield from [self._pay(each.id) for each in self._invoices()] or [Step("No open invoice is covered.")]
                continue
            key, quantity = self._key("wanted", move.query.casefold(), move.quantity), _quantity(move)
            choices = [self._purchase(key, offer, quantity) for offer in self._search(move.query, OFFERS_TRIED)]
            if earlier := self._earlier(key):
                yield earlier
            elif choices and quantity:
                yield self._spend(self._best(choices))
            else:
                yield Step(f"Nothing that the mandate covers matches {move.quantity} x {move.query}.")

    def with_model(self, chat: Chat) -> Iterator[Step]:
        """The model knows an Offer by a number of ours, since even a sku is of the supplier's choosing."""
        done: list[dict[str, object]] = []
        numbers: dict[Offer, str] = {}
        for _ in range(TURNS_MAX):
            if not (moves := self._ask(chat, done)):
                if not any("result" in each for each in done):
                    yield Step("The model finished without asking to buy or pay anything.")
                return
            for move in moves:
                asked = {name: value for name, value in move._asdict().items() if value}
                if move.tool == "search_prices":
                    found = self._search(move.query, OFFERS_SHOWN)
                    lines = [_line(numbers.setdefault(each, str(len(numbers) + 1)), each, move.query) for each in found]
                    done.append(asked | {"found": lines})
                else:
                    yield (step := self._make(move, {number: offer for offer, number in numbers.items()}))
                    done.append(asked | {"result": step.receipt.summary if step.receipt else step.what})
        yield Step(f"The model had not finished after {TURNS_MAX} turns.")

    def _ask(self, chat: Chat, done: list[dict[str, object]]) -> list[Move]:
        invoices = [{"id": each.id, "amount": each.amount.decimal} for each in self._invoices()]
        with self.desk.store.read() as db:
            allowance = allowances.allowance(db, self.mandate, self.desk.clock())
        # A search keeps to these two by itself, and a basket's categories are its suppliers'.
        terms = allowance.model_dump(mode="json", exclude={"payees", "categories"})
        state = {"goal": self.goal, "mandate": terms, "preferences": self._preferences(), "open_invoices": invoices}
        return list(metered(self.desk, lambda: piloting.next_moves(chat, state | {"done": done})))

    def _make(self, move: Move, found: Mapping[str, Offer]) -> Step:
        if move.tool == "pay_invoice":
            return self._pay(move.invoice_id)
        offer = found.get(move.line) if move.tool == "buy" else None
        if offer is None or not _quantity(move):
            return Step("The model asked for an unknown tool, a bad quantity, or a line that no search has found.")
        key = self._key("offer", offer.supplier, offer.sku)
        return self._earlier(key) or self._spend(self._purchase(key, offer, _quantity(move)))

    def _pay(self, invoice: str) -> Step:
        key = self._key("invoice", number_key(invoice))
        call = Call(self.mandate.agent, key, Proposal(Action.PAYOUT, invoice), self.mandate.id)
        return self._earlier(key) or Step(f"Invoice {invoice}", spend(self.desk, call))

    def _purchase(self, key: str, offer: Offer, quantity: int) -> Call:
        with self.desk.store.read() as db:
            payee = price_lists.known_supplier(db, offer.supplier).payee
        proposal = Proposal(Action.PURCHASE, "", (offer.price * quantity).decimal, payee=payee)
        item, category = offer.for_people(quantity), offer.category.as_code()
        return Call(self.mandate.agent, key, proposal, self.mandate.id, item, category)

    def _best(self, choices: list[Call]) -> Call:
        """If all would be refused, the cheapest is put to the guard, so that the refusal is signed."""
        held = None
        for call in choices:
            verdict = forecast(self.desk, call).verdict
            if verdict is Ruling.ALLOW:
                return call
            held = held or (call if verdict is Ruling.HOLD else None)
        return held or choices[0]

    def _spend(self, call: Call) -> Step:
        return Step(f"{call.item} from {call.proposal.payee}", spend(self.desk, call))

    def _earlier(self, key: str) -> Step | None:
        call = Call(self.mandate.agent, key, Proposal(Action.PURCHASE, ""))
        with self.desk.store.read() as db:
            made = decisions.get(db, calls.decision_id(self.desk.links_key, call))
            if made is None:
                return None
            plan = agents.find_plan(db, made.case.record)
        what = f"{plan.item} from {plan.payee}" if plan else f"Invoice {made.case.record}"
        return Step(f"{what} (asked for earlier)", receipt_of(self.desk, made))

    def _search(self, query: str, most: int) -> list[Offer]:
        avoided = self._avoided()
        with self.desk.store.read() as db:
            sellers = [each for each in price_lists.sellers(db, [self.mandate]) if each.casefold() not in avoided]
            return offers.search(db, query, sellers, most, self.mandate.categories)

    def _invoices(self) -> list[Invoice]:
        with self.desk.store.read() as db:
            payees = suppliers.with_payee(db, self.mandate.payees)
            unpaid = [invoice for each in payees for invoice in suppliers.unpaid(db, INVOICES_MAX, each.id)]
        owed = [each for each in unpaid if each.owed and calls.covers(self.mandate, each)]
        return sorted(owed, key=lambda each: (each.amount.minor, each.id))[:INVOICES_MAX]

    def _preferences(self) -> dict[str, str]:
        with self.desk.store.read() as db:
            return {each.name: each.value for each in remembering.of_agent(db, self.mandate.agent)}

    def _avoided(self) -> set[str]:
        return {each.strip() for each in self._preferences().get("avoid", "").casefold().split(",")}

    def _key(self, *what: str) -> str:
        return grants.seal(self.desk.links_key, "autopilot", self.mandate.id, self.key, *what)


def engage(desk: Desk, mandate_id: str, goal: str, key: str = "") -> Autopilot:
    """Without a key, the same goal on the same day is the same run."""
    if not goal.strip() or len(goal) > GOAL_LENGTH_MAX:
        raise CountersignError(f"A goal takes 1 to {GOAL_LENGTH_MAX:,} characters. Write it like '3 x box, tape'.")
    with desk.store.read() as db:
        stored, now = mandates.get(db, one_line(mandate_id)), desk.clock()
    mandate = grants.checked(desk.links_key, stored).active(now) if stored else None
    if mandate is None:
        raise CountersignError(f"No mandate {mandate_id[:40]!r} is active. See `countersign mandate list`.")
    return Autopilot(desk, mandate, goal, key or f"{desk.shop().day(now)} {one_line(goal, GOAL_LENGTH_MAX)}")


def _line(number: str, offer: Offer, query: str) -> dict[str, str]:
    return {"line": number, **price_lists.for_agent(offer, query).model_dump(exclude={"sku", "category"})}


def _quantity(move: Move) -> int:
    """0 if it is no quantity."""
    return int(move.quantity) if move.quantity.isdecimal() and int(move.quantity) <= QUANTITY_MAX else 0
