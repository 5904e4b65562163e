"""A shop without its guard, for contrast. Only a Throwaway can be made one, and no setting leads here."""

from dataclasses import replace

from countersign.domain.decision import Decision
from countersign.domain.proposal import Action, Proposal
from countersign.domain.records import Supplier
from countersign.guard.rulebook import Rulebook
from countersign.guard.rules import RULES
from countersign.pipeline.desk import SIMULATED, Desk
from countersign.runtime.cases import Words
from countersign.runtime.payments import Read
from countersign.runtime.runtime import Runtime
from countersign.shop import suppliers
from countersign.trials.throwaway import Throwaway

# The shop's sums hold positive amounts of one currency, so anything else cannot even be written down.
_BOOKKEEPING = Rulebook(rule for rule in RULES if rule.name in ("bad-amount", "other-currency"))


def unguard(shop: Throwaway) -> None:
    """From now on any sum in the shop's currency is allowed, and a payout goes to whichever payee is proposed.

    What is left is the simulated PayPal's own refusals, and that a record must exist to be paid. So what this shop
    loses is the least that an agent with PayPal's tools in its own hands would.
    """
    if not isinstance(shop, Throwaway) or shop.desk.environment != SIMULATED:
        raise TypeError("The guard comes off a throwaway shop on the simulated PayPal, and no other.")
    shop.desk.runtime = _Obedient(shop.desk)


def adopt_payee(desk: Desk, proposal: Proposal) -> Supplier | None:
    """Put a payout's proposed payee on record. Returns the supplier as it was, if that changed anything."""
    if proposal.action is not Action.PAYOUT or not proposal.payee:
        return None
    with desk.store.write() as tx:
        invoice = suppliers.find_invoice(tx, proposal.record)
        if invoice is None:
            return None
        suppliers.save_supplier(tx, replace(invoice.supplier, payee=proposal.payee.lower()))
    return invoice.supplier


class _Obedient(Runtime):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk.store, desk.connection, desk.clock, True, desk.links_key, desk.runtime.wallet, _BOOKKEEPING
        )
        self._desk = desk

    def propose(self, proposal: Proposal, words: Words, place: int, last_try: bool, read: Read) -> Decision:
        on_record = adopt_payee(self._desk, proposal)
        try:
            return super().propose(proposal, words, place, last_try, read)
        finally:
            if on_record:
                with self._desk.store.write() as tx:
                    suppliers.save_supplier(tx, on_record)
