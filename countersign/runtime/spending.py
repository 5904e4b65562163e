"""What each mandate has spent. The ledger is the only record of it: every change is an entry with the new sums."""

from dataclasses import asdict, dataclass, field
from datetime import datetime

from sqlalchemy import Connection

from countersign.domain.outcome import Answer
from countersign.ledger import chain, tree
from countersign.shop import mandates, tallies, transfers
from countersign.shop.transfers import Transfer

# Only the present cycle is judged. A few are kept, in case the clock is set back.
CYCLES_KEPT = 3


@dataclass(frozen=True, slots=True)
class Spend:
    """In minor units, with what is reserved, pending or unknown."""

    total: int = 0
    cycles: dict[str, int] = field(default_factory=dict)

    def in_cycle(self, cycle: int) -> int:
        forgotten = len(self.cycles) == CYCLES_KEPT and cycle < min(map(int, self.cycles))
        return self.total if forgotten else self.cycles.get(str(cycle), 0)

    def plus(self, more: int, cycle: int) -> "Spend":
        cycles = self.cycles | {str(cycle): self.in_cycle(cycle) + more}
        return Spend(self.total + more, {name: cycles[name] for name in sorted(cycles, key=int)[-CYCLES_KEPT:]})


def of_mandate(db: Connection, mandate: str) -> Spend:
    """One look-up, however long the history."""
    last = chain.latest(db, _kind(mandate))
    return Spend(**tree.intact([last])[0].content["body"]["spent"]) if last else Spend()


def count(tx: Connection, transfer: Transfer, now: datetime) -> Transfer:
    """For a transfer that has just begun to count against the limits, or just ceased to."""
    if transfer.mandate is not None:
        more = transfer.amount.minor if transfer.counts else -transfer.amount.minor
        spend = of_mandate(tx, transfer.mandate).plus(more, transfer.cycle)
        chain.append(tx, _kind(transfer.mandate), {"key": transfer.key, "amount": more, "spent": asdict(spend)}, now)
        if stored := mandates.get(tx, transfer.mandate):
            tallies.count(tx, stored.agent, tallies.Kind.SPENT, more=more)
    return transfer


def settle(tx: Connection, transfer: Transfer, answer: Answer, now: datetime) -> Transfer:
    """Book what PayPal said. A failure frees the mandate's share too."""
    settled = transfers.settle(tx, transfer, answer)
    return settled if settled.counts == transfer.counts else count(tx, settled, now)


def _kind(mandate: str) -> str:
    """The ledger is indexed by kind, so each mandate has one of its own."""
    return f"spend {mandate}"
