"""A receipt and `ledger verify` at a million entries, beside the same at a thousand."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from string import Template
from typing import Any

from sqlalchemy import insert, update

from countersign.bundled import DATA
from countersign.domain.errors import CountersignError
from countersign.domain.proposal import Action, Proposal
from countersign.evidence import receipts, verifier
from countersign.ledger import chain, tree
from countersign.pipeline.desk import Desk
from countersign.shop import shopfile, suppliers
from countersign.store.tables.ledger import entries, tip
from countersign.trials.bench.figures import Figure, side_by_side
from countersign.trials.bench.processes import COMMAND, environment
from countersign.trials.throwaway import throwaway

SMALL, LARGE, ROUNDS = 1000, 1_000_000, 200
BATCH = 10_000

# A child starts with its parent's peak memory, so the command is run from a parent that is small.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def measure(large: int = LARGE) -> list[Figure]:
    chance = random.Random(1)
    with _shop_with(SMALL) as small, _shop_with(large) as big:
        if not verifier.check(_receipt(big, large, chance.random())):
            raise CountersignError("The receipts do not hold, so their times mean nothing.")
        slow, quick = side_by_side(
            [chance.random() for _ in range(ROUNDS)],
            lambda place: _receipt(big, large, place),
            lambda place: _receipt(small, SMALL, place),
        )
        (least, _), (most, seconds) = _verify(small), _verify(big)
    at, beside = f"at {large:,} entries", f"at {SMALL:,}"
    return [
        Figure(f"A receipt {at}", slow * 1000, "ms", beside, quick * 1000, target=2),
        Figure(f"Peak memory of `ledger verify` {at}", most, "MB", beside, least, target=1.5),
        Figure(f"`ledger verify` {at}", seconds, "s"),
    ]


@contextmanager
def _shop_with(size: int) -> Iterator[Desk]:
    with throwaway(shopfile.read(DATA / "demo" / "shop.json")) as shop:
        lengthen(shop.desk, size)
        yield shop.desk


def lengthen(desk: Desk, size: int) -> None:
    """One real payout in the demo shop, and then copies of its entries, each pair under a decision id of its own."""
    with desk.store.read() as db:
        invoice = min(suppliers.every_invoice(db), key=lambda each: each.amount)
    decision = desk.runtime.propose_as_owner(Proposal(Action.PAYOUT, invoice.id))
    with desk.store.read() as db:
        rows = _copies(chain.of_decision(db, decision.id)[:2], chain.entry_at(db, chain.size(db) - 1), size)
    while batch := list(islice(rows, BATCH)):
        with desk.store.write() as tx:
            tx.execute(insert(entries), batch)
            tx.execute(update(tip).values(size=batch[-1]["seq"] + 1, hash=batch[-1]["hash"]))
    while tree.grow(desk.store):
        pass


def _copies(originals: list[chain.Entry], last: chain.Entry, size: int) -> Iterator[dict[str, Any]]:
    blanks = {"seq": "$seq", "previous": "$previous", "decision": "$decision"}
    forms = [Template(chain.canonical(each.content | blanks).decode().replace('"$seq"', "$seq")) for each in originals]
    kinds, previous = [each.content["kind"] for each in originals], last.hash
    for seq in range(last.seq + 1, size):
        # A pair starts at an even entry.
        kind, decision = kinds[seq % 2], _id_at(seq)
        text = forms[seq % 2].substitute(seq=seq, previous=previous, decision=decision)
        previous = chain.hash_of(text)
        yield {"seq": seq, "text": text, "hash": previous, "kind": kind, "decision": decision}


def _id_at(seq: int) -> str:
    """Scattered through the index, as real ids are."""
    return chain.hash_of(str(seq // 2))[:32]


def _receipt(desk: Desk, size: int, place: float) -> Any:
    first = 10
    return json.loads(json.dumps(receipts.receipt(desk.home, desk.store, _id_at(first + int(place * (size - first))))))


def _verify(desk: Desk) -> tuple[float, float]:
    """The real command's peak memory in MB, and its seconds."""
    command = [sys.executable, "-c", _PEAK, *COMMAND, "ledger", "verify"]
    start = time.perf_counter()
    peak = subprocess.check_output(command, env=environment(HOME=desk.home.path))
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10), time.perf_counter() - start
