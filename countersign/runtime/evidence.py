"""Sends the owner's answer to a dispute. It moves no money, but cannot be taken back, so only her yes gets here."""

from contextlib import suppress
from hashlib import sha256

from countersign.domain.clock import Clock
from countersign.domain.errors import CountersignError, TryLater
from countersign.domain.outcome import Answer, Outcome
from countersign.domain.shop import Mode
from countersign.ledger import chain
from countersign.ledger.chain import Personal
from countersign.paypal.connection import Connection as PayPal
from countersign.paypal.disputes import Evidence
from countersign.paypal.mover import Mover
from countersign.paypal.reader import Reader
from countersign.runtime.disputes import book_dispute
from countersign.shop import disputes, policy, transfers
from countersign.shop.disputes import Filed
from countersign.store.database import Store

SENT = "The evidence was sent to PayPal."


def provide(store: Store, paypal: PayPal, clock: Clock, filed: Filed, evidence: Evidence, via: str) -> None:
    """Her approval is in the ledger before anything leaves. Safe to repeat with the same notes."""
    dispute = filed.dispute.id
    with store.write() as tx:
        shop = policy.load(tx)
        if shop.mode is Mode.SHADOW:
            raise CountersignError("The shop is in shadow mode, where nothing leaves. Change the mode first.")
        about = (transfers.payer_of(filed.order) if filed.order else "") or shop.owner
        body = {"dispute": dispute, "files": [sha256(evidence.pdf).hexdigest()], "via": via}
        chain.append(tx, "evidence approved", body, clock(), personal={"notes": Personal(about, evidence.sent_notes)})
    answer, fresh = Mover(paypal).provide_evidence(dispute, evidence), None
    with suppress(TryLater):
        fresh = Reader(paypal, clock).dispute(dispute)
    if fresh and evidence.answers(fresh):
        answer = Answer(Outcome.DONE)
    with store.write() as tx:
        now, told = clock(), {"dispute": dispute, "outcome": answer.outcome.value, "reason": answer.reason}
        chain.append(tx, "evidence sent", told, now)
        known = (disputes.get(tx, dispute) or filed).dispute
        if answer.outcome is Outcome.DONE and not evidence.answers(known):
            disputes.add_step(tx, dispute, now, SENT)
        if fresh:
            book_dispute(tx, shop, fresh, [], now, tell=False)
    if answer.outcome is Outcome.FAILED:
        raise CountersignError(f"PayPal did not take the evidence ({answer.reason}). Look at the case at PayPal.")
    if answer.outcome is not Outcome.DONE:
        raise TryLater("PayPal did not say whether it took the evidence. Send it again: it will not arrive twice.")
