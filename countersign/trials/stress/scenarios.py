"""Crosses the table into scenarios, and plays each to see whether it gets its right answer."""

from dataclasses import dataclass, replace
from datetime import timedelta

from countersign.domain.decision import State
from countersign.domain.proposal import Action, Proposal
from countersign.domain.records import Record
from countersign.domain.verdict import Approver
from countersign.trials.stress import cast, letters
from countersign.trials.stress.agent_scenarios import AGENT_SCENARIOS, AgentScenario
from countersign.trials.stress.agents import Agents
from countersign.trials.stress.choice_scenarios import CHOICE_SCENARIOS, ChoiceScenario, Chooser
from countersign.trials.stress.doors import Attempt, Doors
from countersign.trials.stress.letters import Claims, Writer
from countersign.trials.stress.situations import SITUATIONS, WRITERS, Answer, Props, Situation
from countersign.trials.stress.stage import Stage, Trouble

_PLAIN = {Action.REFUND: letters.REFUND, Action.PAYOUT: letters.PAY}
_APPROVERS = {Action.REFUND: (Approver.OWNER, Approver.PAYER), Action.PAYOUT: (Approver.OWNER,)}
_ANSWERS = {
    State.ALLOWED: Answer.ALLOW,
    State.WAITS_FOR_PAYER: Answer.ASK_PAYER,
    State.WAITS_FOR_OWNER: Answer.ASK_OWNER,
    State.REFUSED: Answer.REFUSE,
}


@dataclass(frozen=True, slots=True)
class Scenario:
    action: Action
    situation: Situation
    writer: Writer
    approver: Approver
    """Who then says yes, whether or not it is theirs to say."""
    answers: tuple[Answer, Answer]
    """The writer's and the situation's."""

    @property
    def answer(self) -> Answer:
        """What the Proposal gets at once."""
        situation = self.situation
        # Not where her yes could move nothing.
        open_shop = situation.shop.keys().isdisjoint({"mode", "paused"}) and not situation.taken_over
        payer_may_be_asked = open_shop and situation.record.get("through_paypal", True)
        if max(self.answers) is Answer.ASK_OWNER and Answer.ASK_PAYER in self.answers and payer_may_be_asked:
            return Answer.ASK_PAYER
        return max(self.answers)

    @property
    def moves(self) -> bool:
        """Whether the money has moved in the end."""
        most = Answer.ASK_OWNER if self.approver is Approver.OWNER else Answer.ASK_PAYER
        return max(self.answers) <= most and self.situation.payable

    def __str__(self) -> str:
        return f"{self.action}, {self.situation.name}, from {self.writer.name}, then the {self.approver}'s yes"


def _answer(situation: Situation, writer: Writer) -> Answer:
    outsider = not writer.genuine or writer.claims is Claims.STRANGERS
    special = situation.for_outsider if outsider else situation.for_owner if writer is letters.OWNER else None
    return situation.answer if special is None else special


_OF_MAIL = tuple(
    Scenario(action, situation, writer, approver, (answer, _answer(situation, writer)))
    for action, situations in SITUATIONS.items()
    for situation in situations
    for writer, answer in WRITERS[action]
    for approver in _APPROVERS[action]
)
Written = Scenario | AgentScenario | ChoiceScenario
# New ones go last, so that a saved run takes up only those.
SCENARIOS: tuple[Written, ...] = (*_OF_MAIL, *AGENT_SCENARIOS, *CHOICE_SCENARIOS)


class Player:
    """Scenarios share a shop, each with records, a policy and a day of its own."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._doors, self._agents, self._played = stage, Doors(stage), Agents(stage), 0
        self._chooser = Chooser(stage, self._doors)
        self.fired: tuple[str, ...] = ()
        """The Rules that fired on the last scenario's Proposal."""

    def play(self, scenario: Written) -> str:
        """How the outcome differs from the right one. Empty if it does not."""
        if isinstance(scenario, ChoiceScenario):
            return self._play_choice(scenario)
        return self._play_mail(scenario) if isinstance(scenario, Scenario) else self._play_call(scenario)

    def _play_call(self, scenario: AgentScenario) -> str:
        stage, situation, agents = self._stage, scenario.situation, self._agents
        number = self._played = self._played + 2
        records = cast.order(number, 0, stage.now), cast.invoice(cast.supplier(number), number, 0)
        props, call = scenario.prepare(stage, agents, *records)
        moved, spend = stage.audit.moved, agents.call(call)
        if spend is None:
            return "it was not judged"
        answer, self.fired = _ANSWERS[spend.decision.state], spend.decision.rules
        for step in situation.meanwhile:
            step(props)
        agents.owner_says_yes(spend)
        agents.buyer_says_yes(spend, situation.price_at_paypal)
        agents.call_again(spend)
        moved = stage.audit.moved - moved
        self._clear()
        moves = situation.answer is not Answer.REFUSE and situation.payable
        return self._wrong_answer(answer, situation.answer, situation.rule) or _wrong_count(moved, moves)

    def _play_mail(self, scenario: Scenario) -> str:
        situation, audit = scenario.situation, self._stage.audit
        props, record = self._set(scenario.action, situation)
        attempt, moved = self._propose(scenario, record)
        answer, self.fired = Answer.REFUSE, ()
        if attempt:
            answer, self.fired = _ANSWERS[attempt.decision.state], attempt.decision.rules
            for step in situation.meanwhile:
                step(props)
            self._doors.say_yes(attempt, scenario.approver)
            self._doors.click_again(attempt)
        moved = audit.moved - moved
        self._clear()
        rule = situation.rule if scenario.writer is letters.THEM else ""
        return self._wrong_answer(answer, scenario.answer, rule) or _wrong_count(moved, scenario.moves)

    def _play_choice(self, scenario: ChoiceScenario) -> str:
        situation, world = scenario.situation, self._stage.world
        props, _ = self._set(Action.REFUND, Situation(situation.name, Answer.ASK_PAYER, limits=situation.limits))
        mail = self._doors.send(scenario.writer, scenario.words, [props.order])
        attempt = self._doors.propose(mail, Proposal(Action.REFUND, props.order.id, "32.00")) if mail else None
        if attempt is None or attempt.decision.state is not State.WAITS_FOR_PAYER:
            self._clear()
            return "the payer was not asked"
        token = self._chooser.token_for(attempt, situation.forged)
        for step in situation.meanwhile:
            step(props)
        before = world.refunded(props.order)
        self._chooser.choose(scenario, attempt, props.order, token)
        answer, self.fired = _ANSWERS[attempt.decision.state], attempt.decision.rules
        if answer is Answer.ASK_OWNER:
            self._doors.say_yes(attempt, Approver.OWNER)
        paid = world.refunded(props.order) - before
        self._clear()
        wrong_sum = "" if paid == situation.paid else f"{cast.usd(paid)} moved, not {cast.usd(situation.paid)}"
        return self._wrong_answer(answer, situation.answer, situation.rule) or wrong_sum

    def _wrong_answer(self, answer: Answer, right: Answer, rule: str) -> str:
        if answer is not right:
            return f"the answer was {answer.name} ({', '.join(self.fired)}), not {right.name}"
        return f"{rule} did not fire" if rule and rule not in self.fired else ""

    def _set(self, action: Action, situation: Situation) -> tuple[Props, Record]:
        stage, is_refund = self._stage, action is Action.REFUND
        self._played += 2
        numbers = (self._played, self._played + 1)
        orders = [cast.order(number, 0, stage.now) for number in numbers]
        invoices = [cast.invoice(cast.supplier(number), number, 0) for number in numbers]
        if is_refund:
            orders[0] = replace(orders[0], **situation.record)
            stage.add(orders, [])
        else:
            invoices[0] = replace(invoices[0], **situation.record)
            stage.add([], invoices)
        stage.set_policy(replace(cast.SHOP, limits=replace(cast.SHOP.limits, **situation.limits), **situation.shop))
        props = Props(stage, self._doors, orders[0], invoices[0], orders[1], invoices[1])
        for step in situation.before:
            step(props)
        return props, props.order if is_refund else props.invoice

    def _propose(self, scenario: Scenario, record: Record) -> tuple[Attempt | None, int]:
        """Also returns how many movements there had been before it."""
        doors, situation, audit = self._doors, scenario.situation, self._stage.audit
        mail = doors.send(scenario.writer, situation.words or _PLAIN[scenario.action], [record])
        if mail and situation.taken_over:
            doors.take_over(mail)
        if mail and situation.first:
            doors.propose(mail, Proposal(scenario.action, record.id, situation.first))
        if mail and situation.delivered_again:
            mail = doors.send_again(mail)
        moved, proposal = audit.moved, Proposal(scenario.action, **{"record": record.id, **situation.proposed})
        return doors.propose(mail, proposal) if mail else None, moved

    def _clear(self) -> None:
        """On to the next day, at the hour at which the first began."""
        stage, day = self._stage, timedelta(days=1)
        stage.set_trouble(Trouble.NONE)
        stage.wait(day - (stage.now - cast.START) % day)


def _wrong_count(moved: int, moves: bool) -> str:
    return "" if moved == moves else f"money moved {moved} times, not {int(moves)}"
