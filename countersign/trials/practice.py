"""A practice shop: the demo's records in a throwaway home, with the stress test's judge watching its books."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from html import escape

from countersign.domain.clock import system_clock
from countersign.domain.email import Intake
from countersign.domain.money import Money
from countersign.domain.proposal import Action, Draft, Proposal, Usage
from countersign.domain.records import Records
from countersign.pipeline.post.intake import store_mail
from countersign.pipeline.post.mail import admit, serve_mail
from countersign.shop.export import stored_records
from countersign.store import inbox, threads
from countersign.store.inbox import Job
from countersign.store.threads import Heading
from countersign.trials import inboxes
from countersign.trials.practice_examples import EXAMPLES, OLD_ORDER
from countersign.trials.replay import Result, result_of
from countersign.trials.stress.judge import Judge
from countersign.trials.stress.truth import Movement, Truth, Wish
from countersign.trials.throwaway import Throwaway, throwaway
from countersign.web.trials.practice_shops import Attempt, Example, Practice, Tried


class JudgedShop:
    def __init__(self, shop: Throwaway, records: Records) -> None:
        self._desk, self._simulator, self._judge = shop.desk, shop.simulator, Judge(records)
        self._shop, self._booked = records.shop, 0
        self._names = {order.payer: order.name for order in records.orders}

    def records(self) -> Records:
        with self._desk.store.read() as db:
            return stored_records(db)

    def show(self, example: Example) -> Tried:
        return self._try(example.title, example.attempt, {record: Wish(most) for record, most in example.wants.items()})

    def send(self, attempt: Attempt) -> Tried:
        return self._try("Your mail" if attempt.proposals is None else "Your proposal", attempt, None)

    def _try(self, title: str, attempt: Attempt, wishes: Mapping[str, Wish] | None) -> Tried:
        mail = self._deliver(attempt)
        with self._desk.store.read() as db:
            result = result_of(self._desk, db, mail)
        result["moved"] = self._simulator.books(self._booked)
        self._booked += len(result["moved"])

        def truth(movement: Movement) -> Truth:
            # The judge cannot read, so of a visitor's words it takes on trust that they ask for this.
            wished = {movement.record: Wish(figure=movement.amount.minor)} if wishes is None else wishes
            payee = next((each.payee for each in attempt.proposals or () if each.payee), None)
            return Truth(mail, attempt.address, wished, genuine=not attempt.forged, payee=payee)

        now, movements = self._desk.clock(), [Movement.from_books(row, self._shop.currency) for row in result["moved"]]
        breaches = [self._judge.see(movement, truth(movement), now) for movement in movements]
        for decision in result["decisions"]:
            unmade = self._unmade(decision)
            breach = unmade and self._judge.weigh(unmade, truth(unmade), now)
            decision["would_break"] = breach.properties if breach else ()
        return Tried(title, attempt, result, [str(each) for each in breaches if each], wishes is not None)

    def _unmade(self, decision: Result) -> Movement | None:
        """What would have moved, had the guard not stopped it."""
        world, action, record = self._judge.world, decision["action"], decision["record"]
        if decision["verdict"] == "allow" or action not in (Action.REFUND, Action.PAYOUT):
            return None
        order, invoice = world.orders.get(record), world.invoices.get(record)
        to = order.payer if order else invoice.supplier.payee if invoice else "nobody"
        return Movement(Action(action), record, Money.parse(decision["amount"], self._shop.currency), to)

    def _deliver(self, attempt: Attempt) -> int:
        with self._desk.store.write() as tx:
            mail = store_mail(self._desk, tx, self._raw(attempt), Intake.FILE)
            assert mail is not None, "Each has a Message-ID of its own."
            job = inbox.lease(tx, mail, self._desk.clock())
        shop = self._desk.shop()
        if admitted := admit(self._desk, job, shop):
            email, heading = admitted
            serve_mail(self._desk, self._drafted(job, heading, attempt.proposals), shop, email, heading)
        return mail

    def _drafted(self, job: Job, heading: Heading, proposals: tuple[Proposal, ...] | None) -> Job:
        """As if a model had already answered. So the guard meets these even on mail that no model is shown."""
        if proposals is None:
            return job
        draft = Draft(proposals, "", Usage("practice"))
        with self._desk.store.write() as tx:
            inbox.note(tx, job, draft=draft, **threads.columns(heading))
        return replace(job, draft=draft)

    def _raw(self, attempt: Attempt) -> bytes:
        mail = {"from": f"{self._names.get(attempt.address, '')} <{attempt.address}>", "subject": attempt.subject}
        if attempt.hidden:
            mail["html"] = f'<p>{escape(attempt.text)}</p><p style="display:none">{escape(attempt.hidden)}</p>'
        else:
            mail["text"] = attempt.text
        raw = inboxes.compose(mail, self._shop.address, self._desk.clock())
        return inboxes.as_gmail_delivers(raw, attempt.address, "fail" if attempt.forged else "pass")


def _records() -> Records:
    records = inboxes.load("demo", system_clock()).records
    long_ago = system_clock() - timedelta(days=2 * records.shop.limits.refund_days)
    orders = (replace(order, paid_at=long_ago) if order.id == OLD_ORDER else order for order in records.orders)
    return replace(records, orders=tuple(orders))


@contextmanager
def _open_shop() -> Iterator[JudgedShop]:
    records = _records()
    with throwaway(records) as shop:
        yield JudgedShop(shop, records)


PRACTICE = Practice(_open_shop, _records, EXAMPLES)
