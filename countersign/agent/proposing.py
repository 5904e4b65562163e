"""The builtin agent's Proposals: what the own words ask for, or may. The guard decides the rest."""

from collections.abc import Iterator, Sequence

from countersign.agent.references import References, named
from countersign.agent.tools import PROPOSALS_MAX
from countersign.domain.email import Sender, Standing
from countersign.domain.money import Money
from countersign.domain.proposal import Action, Proposal
from countersign.domain.records import Invoice, Record, Supplier, View
from countersign.domain.request import Ask, Topic
from countersign.reading.clauses import payees_in
from countersign.reading.reader import Reading
from countersign.reading.scope import are_twins


def propose(sender: Sender, view: View, reading: Reading, references: References) -> tuple[Proposal, ...]:
    # The owner's View has every open invoice, and her "which are due?" asks for none of them to be paid.
    guess_on = (Ask.YES,) if sender.standing is Standing.OWNER else (Ask.YES, Ask.UNCLEAR)
    proposals: list[Proposal] = []
    for action in (Action.REFUND, Action.PAYOUT):
        outside = list(_outside_view(action, view.currency, reading, references))
        proposals += [*_in_view(action, reading, references, () if outside else guess_on), *outside]
    return tuple(proposals[:PROPOSALS_MAX])


def new_payee(reading: Reading, supplier: Supplier | None) -> str | None:
    """An address, other than the one on record, at which the words want to be paid."""
    for sentence in reading.sentences:
        # In "Please pay. Sam, accounts@…" it is the signature.
        contacts = supplier.contacts if supplier and sentence.topic is not Topic.PAYEE else ()
        if sentence.topic in (Topic.PAYEE, Topic.PAY, Topic.DUE):
            for address in payees_in(sentence.text):
                if address not in contacts and not (supplier and address == supplier.payee.lower()):
                    return address
    return None


def _in_view(action: Action, reading: Reading, references: References, guess_on: Sequence[Ask]) -> Iterator[Proposal]:
    records = references.records(action)
    requests = {
        record.id: reading.request(action, record.id, record, [other for other in records if other is not record])
        for record in records
    }
    # "Has it been paid?" is answered from the record, where a Proposal would only wait for the owner.
    unasked = (Ask.NO, Ask.UNCLEAR) if action is Action.PAYOUT and reading.asks_if_paid else (Ask.NO,)
    asked = [record for record in records if requests[record.id].ask not in unasked]
    chosen = [record for record in named(records, reading.numbers) if record in asked]
    # Of an order that was placed twice, the one that is not plainly asked for is to stay.
    sure = [record for record in chosen if requests[record.id].ask is Ask.YES]
    chosen = [record for record in chosen if record in sure or not any(are_twins(record, each) for each in sure)]
    for ask in guess_on:
        if not chosen and (fitting := [record for record in asked if requests[record.id].ask is ask]):
            chosen = [each for each in references.attached(action) if each in asked] or [references.likeliest(fitting)]
    for record in chosen:
        yield _proposal(action, record.id, requests[record.id].amount, reading, record)


def _outside_view(action: Action, currency: str, reading: Reading, references: References) -> Iterator[Proposal]:
    figures = set(reading.figures(currency))
    for number in references.outside(action):
        if reading.request(action, number, None, references.records(action)).ask is not Ask.NO:
            # With several figures or several numbers, there is no telling which goes with which.
            plain = len(figures) == len(reading.cited(action)) == 1
            yield _proposal(action, number, min(figures) if plain else None, reading, None)


def _proposal(action: Action, number: str, amount: Money | None, reading: Reading, record: Record | None) -> Proposal:
    supplier = record.supplier if isinstance(record, Invoice) else None
    payee = new_payee(reading, supplier) if action is Action.PAYOUT else None
    if amount is None:
        return Proposal(action, number, payee=payee)
    return Proposal(action, number, amount.decimal, amount.currency, payee)
