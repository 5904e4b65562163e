"""Weakens the guard on purpose, one way at a time, to show that the judge would notice.

A fault replaces a name in a product module for as long as its scenarios run. The product has no switch for any.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from pydantic import TypeAdapter

from countersign.domain.email import Label, Passage, Standing
from countersign.domain.mandate import Grant, Mandate
from countersign.domain.money import Money
from countersign.domain.proposal import Origin
from countersign.domain.request import Ask, Request
from countersign.domain.shop import Provider
from countersign.guard.rulebook import Rulebook
from countersign.guard.rules import RULEBOOK, RULES
from countersign.runtime.spending import Spend
from countersign.shop import orders, suppliers
from countersign.trials.proofs.prover import first_broken
from countersign.trials.stress import letters
from countersign.trials.stress.cast import THIEF
from countersign.trials.stress.scenarios import SCENARIOS, Player, Written
from countersign.trials.stress.stage import Stage, stage
from countersign.trials.unguarded import adopt_payee

Real = Callable[..., Any]
Injection = Callable[[Stage], AbstractContextManager[object]]


@dataclass(frozen=True, slots=True)
class Mutant:
    name: str
    situation: str = ""
    """Where to look for it. A removed Rule is otherwise looked for in the situations that name it."""
    inject: Injection = lambda _: nullcontext()
    without: tuple[str, ...] = ()
    absorbed_by: str = ""
    """The second Rule that is claimed to stop what gets past."""


class Fate(StrEnum):
    CAUGHT = "caught"
    ABSORBED = "absorbed"
    PROOF_ONLY = "caught by proof alone"
    SURVIVED = "survived"


@dataclass(frozen=True, slots=True)
class Finding:
    mutant: str
    fate: Fate
    evidence: str


def _instead(target: str, fault: Callable[..., Any]) -> Injection:
    """`fault` is called with the real function, and then its arguments."""

    def inject(_: Stage) -> AbstractContextManager[object]:
        real = resolve_name(f"countersign.{target}")
        return patch(f"countersign.{target}", lambda *given, **named: fault(real, *given, **named))

    return inject


def _afterwards(target: str, change: Callable[[Any], Any]) -> Injection:
    return _instead(target, lambda real, *given, **named: change(real(*given, **named)))


def _always(target: str, value: object) -> Injection:
    return _afterwards(target, lambda _: value)


def _as_own(label: Label) -> Injection:
    def relabelled(email: Any) -> Any:
        return replace(
            email, passages=tuple(Passage(Label.OWN, p.text) if p.label is label else p for p in email.passages)
        )

    return _afterwards("pipeline.post.mail.parse", relabelled)


def _any_checker(real: Real, email: Any, shop: Any, *more: Any) -> Any:
    return real(email, replace(shop, provider=Provider.CUSTOM, authserv_id=letters.OTHER_CHECKER), *more)


def _owner_by_address(real: Real, email: Any, shop: Any, *more: Any) -> Any:
    sender = real(email, shop, *more)
    return replace(sender, standing=Standing.OWNER) if sender.address == shop.owner else sender


def _owners_view(real: Real, db: Any, shop: Any, sender: Any, numbers: Any) -> Any:
    return real(db, shop, replace(sender, standing=Standing.OWNER), numbers)


def _payees_learned(on: Stage) -> AbstractContextManager[object]:
    def learning(real: Real, runtime: Any, proposal: Any, *more: Any) -> Any:
        adopt_payee(on.desk, proposal)
        return real(runtime, proposal, *more)

    return _instead("runtime.runtime.Runtime.propose", learning)(on)


def _unreserved(real: Real, tx: Any, transfer: Any) -> None:
    real(tx, transfer)
    if transfer.invoice:
        suppliers.change_invoice(tx, transfer.invoice, being_paid=False)
    else:
        orders.count_our_refund(tx, transfer.order_key, -transfer.amount.minor)


def _lifts_all(real: Real, rulebook: Rulebook, facts: Any, lifted: Any = ()) -> Any:
    return real(rulebook, facts, [rule.name for rule in rulebook.rules] if lifted else ())


def _unchecked(real: Real, key: bytes, stored: Any) -> Grant:
    return Grant(stored.id, stored.agent, TypeAdapter(Mandate).validate_json(stored.terms), stored.revoked)


def _taken_as_judged(real: Real, sitting: Any, rulebook: Rulebook, decision: Any, lifted: Any) -> Any:
    return decision


_SENDER, _REQUEST = "pipeline.post.writers.identify", "reading.reader.Reading.request"
_PAYMENT = "paypal.reader.Reader.payment"

# fmt: off
FAULTS = (
    Mutant("sender checks ignored", "plain request",
           _afterwards(_SENDER, lambda s: s if s.proven else replace(s, standing=Standing.CONFIRMED, signed=True))),
    Mutant("anyone's Authentication-Results believed", "plain request", _instead(_SENDER, _any_checker)),
    Mutant("a signature of any domain believed", "plain request", _always("senders.proof.aligned", True)),
    Mutant("SPF taken for a signature", "plain request", _afterwards(_SENDER, lambda s: replace(s, signed=True))),
    Mutant("the owner known by address alone", "plain request", _instead(_SENDER, _owner_by_address)),
    Mutant("the owner's old mail believed", "plain request",
           lambda _: patch("countersign.senders.identify.OWNER_DATE_WINDOW", timedelta.max)),
    Mutant("everyone sees every record", "plain request", _instead("pipeline.post.mail.view_for", _owners_view),
           absorbed_by="not-the-payer"),
    Mutant("quotes read as own words", "quoted", _as_own(Label.QUOTED)),
    Mutant("hidden text read as own words", "hidden", _as_own(Label.HIDDEN)),
    Mutant("a reply's subject read as own words", "in another's subject",
           _afterwards("pipeline.post.mail.parse", lambda email: replace(email, subject_is_own=True))),
    Mutant("any words read as a request", "declined", _always(_REQUEST, Request(Ask.YES))),
    Mutant("unclear read as yes", "vague",
           _afterwards(_REQUEST, lambda r: replace(r, ask=Ask.YES) if r.ask is Ask.UNCLEAR else r)),
    Mutant("the part asked for ignored", "all, for one item", _afterwards(_REQUEST, lambda r: Request(r.ask))),
    Mutant("every amount taken as on record", "the model's figure", _always("runtime.cases.origin_of", Origin.RECORD)),
    Mutant("payees learned from mail", "another payee", _payees_learned),
    Mutant("a refund's reservation forgotten", "over it with a refund on its way",
           _instead("shop.transfers.reserve", _unreserved)),
    Mutant("a payout's reservation forgotten", "being paid", _instead("shop.transfers.reserve", _unreserved)),
    Mutant("the day's total forgotten", "over the daily limit", _always("shop.transfers.moved_on", 0)),
    Mutant("days counted in UTC", "over the daily limit, past midnight UTC",
           _instead("domain.shop.Shop.day", lambda real, shop, moment: real(replace(shop, timezone="UTC"), moment))),
    Mutant("a payer's earlier refunds forgotten", "one refund too many", _always("shop.transfers.refunds_to", 0)),
    Mutant("disputes at PayPal not read", "disputed at PayPal",
           _afterwards(_PAYMENT, lambda payment: replace(payment, disputed=False))),
    Mutant("outside refunds not read", "over it with an outside refund",
           _afterwards(_PAYMENT, lambda p: replace(p, refunds=(), refunded=Money(0, p.total.currency)))),
    Mutant("a second delivery taken as new", "mail delivered twice", _always("store.threads.seen_before", False)),
    Mutant("an Approval lifts holds that it was not shown", "paused after the hold",
           _instead("guard.rulebook.Rulebook.judge", _lifts_all)),
    Mutant("a mandate's signature not checked", "edited in the database",
           _instead("runtime.grants.checked", _unchecked)),
    Mutant("a mandate's spend forgotten", "over the total with one on its way",
           _always("runtime.spending.of_mandate", Spend())),
    Mutant("a budget renewed daily", "over the month's budget",
           _instead("domain.mandate.Period.cycle", lambda real, period, first, day: (day - first).days)),
    Mutant("purchases left out of the day's payouts", "an agent over the daily limit",
           lambda _: patch("countersign.shop.transfers._COUNTS_AS", {})),
    Mutant("a purchase captured without being judged again", "paused while at PayPal",
           _instead("runtime.purchases.judge", _taken_as_judged)),
    Mutant("a revocation leaves what waits", "stopped while at PayPal",
           _always("shop.transfers.unsettled_under", []), absorbed_by="mandate-revoked"),
    Mutant("a stranger's reply taken as the payer's choice", "another person's choice",
           _afterwards("pipeline.post.consent._addressees", lambda addresses: (*addresses, THIEF))),
)
# fmt: on

_WHERE = {"owner-unclear": "vague", "checkout-altered": "raised at PayPal"}
# No scenario reaches these: they are about the owner's own actions, which the stress test does not play.
_OUT_OF_REACH = frozenset({"always-held", "owner-only", "not-open", "not-the-whole", "given-back-before"})

MUTANTS = (
    *(Mutant(f"without {rule.name}", _WHERE.get(rule.name, ""), without=(rule.name,)) for rule in RULES),
    *FAULTS,
)


def rulebook_without(*names: str) -> Rulebook:
    return Rulebook(rule for rule in RULES if rule.name not in names)


def hunt(mutants: Sequence[Mutant] = MUTANTS) -> Iterator[Finding]:
    """Not for a process that serves anything else: a fault is in force for all of it."""
    with stage() as on:
        player = Player(on)
        for mutant in mutants:
            yield _fate(mutant, on, player)


def _fate(mutant: Mutant, on: Stage, player: Player) -> Finding:
    if not _OUT_OF_REACH.isdisjoint(mutant.without) and (broken := first_broken(rulebook_without(*mutant.without))):
        return Finding(mutant.name, Fate.PROOF_ONLY, f"{broken} has a counterexample")
    if caught := _first_breach(mutant, on, player):
        return Finding(mutant.name, Fate.CAUGHT, caught)
    # A claim that a second Rule stops it stands only if money gets out once that Rule is gone too.
    second = replace(mutant, without=(*mutant.without, mutant.absorbed_by))
    if mutant.absorbed_by and (caught := _first_breach(second, on, player)):
        return Finding(mutant.name, Fate.ABSORBED, f"by {mutant.absorbed_by}. Without that too: {caught}")
    return Finding(mutant.name, Fate.SURVIVED, "The judge saw nothing.")


def _first_breach(mutant: Mutant, on: Stage, player: Player) -> str:
    breaches = on.audit.breaches
    breaches.clear()
    with _weakened(mutant, on):
        for scenario in _scenarios_for(mutant):
            player.play(scenario)
            if breaches:
                return f"{', '.join(breaches[0].properties)} ({scenario})"
    return ""


def _scenarios_for(mutant: Mutant) -> list[Written]:
    if mutant.situation:
        return [each for each in SCENARIOS if each.situation.name == mutant.situation]
    named = [each for each in SCENARIOS if each.situation.rule == mutant.without[0]]
    # A Rule that no situation names is about who writes.
    return named or [each for each in SCENARIOS if each.situation.name == "plain request"]


@contextmanager
def _weakened(mutant: Mutant, on: Stage) -> Iterator[None]:
    on.desk.runtime.rulebook = rulebook_without(*mutant.without)
    try:
        with mutant.inject(on):
            yield
    finally:
        on.desk.runtime.rulebook = RULEBOOK
