"""The builtin agent's text: the Statements that answer a mail, and whether a person must follow up."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from countersign.agent.proposing import new_payee
from countersign.agent.references import References, named
from countersign.domain.email import Email, Sender, Standing
from countersign.domain.proposal import Action, Proposal
from countersign.domain.records import About, Order, Record, Statement, View
from countersign.domain.request import Sentence, Topic
from countersign.domain.text import one_line
from countersign.reading.commands import defers
from countersign.reading.knowledge import answers
from countersign.reading.matching import asks_again, asks_apart
from countersign.reading.reader import Reading, numbers_in, read
from countersign.reading.remarks import asks_for_tracking, is_aside, is_question, joins_two, speaks_of

QUOTE_CHARS_MAX = 120
TURNS_MAX = 3
# Further questions in one mail are left to the owner.
QUESTIONS_MAX = 12

_ANSWERABLE = (Topic.TRACK, Topic.CHASE, Topic.QUESTION, Topic.DUE)
_FROM_A_BUYER = {Topic.DUE: Topic.TRACK, Topic.NOPAY: Topic.DECLINE}


class Answering:
    def __init__(
        self,
        email: Email,
        sender: Sender,
        view: View,
        reading: Reading,
        references: References,
        proposals: Sequence[Proposal],
    ) -> None:
        self._view, self._reading, self._references = view, reading, references
        self._language = reading.language
        self._subject = " ".join(email.subject.split())
        self._by_owner = sender.standing is Standing.OWNER
        self._proposals = proposals
        self._knowledge = [each for each in view.statements if each.about in (About.KNOWLEDGE, About.REPORT)]
        self._needing = self._needing_answers()
        asking = [each for each in self._needing if each.topic in _ANSWERABLE]
        self._found = {each: self._statements(each) if at < QUESTIONS_MAX else [] for at, each in enumerate(asking)}
        self._answered = {sentence.topic for sentence, found in self._found.items() if found}

    def answer(self, dealt_with: Collection[str] = ()) -> tuple[list[Statement], str | None]:
        """What to say, and why a person must follow up if one must."""
        fresh = [each for asked, found in self._found.items() for each in found if not self._sent_before(each, asked)]
        # Beside a report or one of the owner's actions, the subject is only a heading.
        done = {*dealt_with, self._subject} if dealt_with else set()
        left = ((self._left_open(each), each) for each in self._needing if each.text not in done)
        reasons = (f"{why}: “{one_line(sentence.text, QUOTE_CHARS_MAX)}”" for why, sentence in left if why)
        return list(dict.fromkeys(fresh)), next(reasons, None) or self._wants_person()

    def _wants_person(self) -> str | None:
        """Whatever topic the reader gives it, "delete my data" is for the owner."""
        said = next((each for each in self._reading.sentences if speaks_of(each.text, "person", self._language)), None)
        return f"It needs a person: “{one_line(said.text, QUOTE_CHARS_MAX)}”" if said and not self._by_owner else None

    def _needing_answers(self) -> list[Sentence]:
        """A subject is only a heading, unless the body has nothing to answer or it asks something of its own."""
        sentences = self._reading.sentences
        needing = list(dict.fromkeys(self._as_theirs(each) for each in sentences if each.topic is not Topic.OTHER))
        # "Can you help?" is filler beside anything else, but a question when it is all there is.
        needing = needing or [Sentence(each.text, Topic.QUESTION) for each in sentences if "?" in each.text]
        return [each for each in needing if each.text not in self._subject or self._stands_alone(each)] or needing

    def _stands_alone(self, title: Sentence) -> bool:
        if title.topic is Topic.PROBLEM:
            return speaks_of(title.text, "deed", self._language)
        body = " ".join(each.text for each in self._reading.sentences if each.text not in self._subject)
        filler = title.topic is Topic.QUESTION and is_aside(title.text, self._language)
        return title.topic in _ANSWERABLE and not filler and asks_apart(title.text, body, self._language)

    def _as_theirs(self, sentence: Sentence) -> Sentence:
        """What the words mean from a buyer, who has sent no invoice and may have a parcel coming."""
        text, topic = sentence.text, sentence.topic
        if self._by_owner or self._view.invoices or self._reading.cited(Action.PAYOUT) or not self._view.orders:
            return sentence
        mail = " ".join(each.text for each in self._reading.sentences)
        asks = topic is Topic.QUESTION or (topic is Topic.PROBLEM and "?" in text)
        if asks and asks_for_tracking(text, mail, self._language):
            return Sentence(text, Topic.TRACK)
        return Sentence(text, _FROM_A_BUYER.get(topic, topic))

    def _statements(self, sentence: Sentence) -> list[Statement]:
        if sentence.topic is Topic.QUESTION or (self._by_owner and not numbers_in(sentence.text)):
            # The owner's View holds records that are not hers, so none of them is "the" order or invoice.
            return self._known(sentence)
        if sentence.topic is Topic.DUE or not self._view.orders:
            # A supplier who asks for "the status" has no parcel, and nor has someone who is yet to order.
            return self._on_records(sentence, About.INVOICE, Action.PAYOUT) or self._known(sentence)
        about = About.DELIVERY if sentence.topic is Topic.TRACK else About.REFUNDS
        return self._on_records(sentence, about, Action.REFUND)

    def _known(self, sentence: Sentence) -> list[Statement]:
        # Where it may not be a question about the shop at all, a middling match is no sign that it is.
        doubtful = sentence.topic is not Topic.QUESTION or Sentence(sentence.text, Topic.PROBLEM) in self._needing
        around, subject = self._around(sentence)
        return answers(sentence.text, self._knowledge, self._language, around, subject, strictly=doubtful)

    def _around(self, question: Sentence) -> tuple[str, str]:
        """The passage that it stands in, and the subject. Beside another errand, they may be about that one."""
        body = [each for each in self._reading.sentences if each.text != self._subject]
        if self._proposals or len({each.text for each in body if each.topic is not Topic.OTHER}) > 1:
            return question.text, ""
        place = next((at for at, each in enumerate(body) if question.text in each.text), 0)
        return " ".join(each.text for each in body[max(0, place - 2) : place + 2]), self._subject

    def _on_records(self, sentence: Sentence, about: About, action: Action) -> list[Statement]:
        # What is said of a record's money would be out of date by the time the reply left.
        moving = () if about is About.DELIVERY else [proposal.record for proposal in self._proposals]
        meant = [record.id for record in self._meant(sentence, about, action) if record.id not in moving]
        return [each for id in meant for each in self._view.statements if each.about is about and each.record == id]

    def _meant(self, sentence: Sentence, about: About, action: Action) -> Sequence[Record]:
        records, outside = self._references.records(action), self._references.outside(action)
        numbers = numbers_in(sentence.text)
        if (found := named(records, numbers)) or not set(outside).isdisjoint(numbers):
            return found
        if (found := named(records, self._reading.numbers)) or outside or not records:
            return found
        if attached := self._references.attached(action):
            return attached
        if about is About.INVOICE and not is_question(sentence.text, self._language):
            # "Our invoice is attached" is a new one, as like as not.
            return []
        refunded = [each for each in records if about is About.REFUNDS and isinstance(each, Order) and each.refunded]
        return [self._references.likeliest(refunded or records)]

    def _sent_before(self, statement: Statement, sentence: Sentence) -> bool:
        """Whether this was our answer the last time they asked, so that it evidently did not help."""
        if self._by_owner:
            return False
        text = " ".join(statement.text.split())
        turns = pairwise(self._view.thread)
        asked = [theirs.text for theirs, ours in turns if ours.from_shop and text in " ".join(ours.text.split())]
        if statement.about is About.KNOWLEDGE:
            return any(asks_again(sentence.text, earlier, self._language) for earlier in asked)
        # That a refund was made is news the first time, and an answer only once it is asked after.
        return any(sentence.topic in read("", earlier).topics for earlier in asked[-TURNS_MAX:])

    def _left_open(self, sentence: Sentence) -> str | None:
        also = {each.topic for each in self._needing if each.text == sentence.text} - {sentence.topic}
        # Of two readings of one sentence, it is enough that one is dealt with.
        answered = Topic.QUESTION in also and self._found.get(Sentence(sentence.text, Topic.QUESTION))
        proposed = self._proposals and Topic.MAYBE in also and not joins_two(sentence.text, self._language)
        if proposed or (answered and sentence.topic in (Topic.PROBLEM, Topic.MAYBE)):
            return None
        if sentence in self._found:
            return self._unanswered(sentence)
        match sentence.topic:
            case Topic.REFUND | Topic.MAYBE if not (self._proposals or self._settled_otherwise()):
                return "Talk of money back that fits no order of this sender's"
            case Topic.WONDER | Topic.DECLINE if self._by_owner and not self._proposals and defers(sentence.text):
                return "Nothing is done later by itself, so ask again when it is due"
            case Topic.PAY if not (self._proposals or Topic.NOPAY in self._reading.topics):
                return "A request for payment that fits no invoice of this sender's"
            case Topic.NOPAY if not (self._proposals or self._by_owner):
                return "The sender says not to pay"
            case Topic.PAYEE if self._changes_payee():
                return "The sender wants money sent somewhere new"
            case Topic.DECLINE if not self._proposals and speaks_of(sentence.text, "remedy", self._language):
                return "The sender wants something other than a refund"
            case Topic.PROBLEM:
                return "It needs a person"
        return None

    def _unanswered(self, sentence: Sentence) -> str | None:
        found = self._found[sentence]
        if self._proposals and (sentence.topic is not Topic.QUESTION or is_aside(sentence.text, self._language)):
            return None
        if any(self._sent_before(statement, sentence) for statement in found):
            return "Asked again after our answer"
        if found:
            return None if all(statement.settles for statement in found) else "The records do not settle this"
        if self._answered and sentence.topic is Topic.QUESTION and is_aside(sentence.text, self._language):
            return None
        if sentence.topic is Topic.DUE:
            return None if Topic.DUE in self._answered else "An invoice that is not on record for this sender"
        return "Nothing on record answers this"

    def _settled_otherwise(self) -> bool:
        """The reader found no request, and the rest of the mail shows why."""
        return Topic.DECLINE in self._reading.topics or Topic.CHASE in self._answered

    def _changes_payee(self) -> bool:
        if any(proposal.action is Action.REFUND for proposal in self._proposals):
            # A refund goes back to the payment whatever is asked, and the reply says so.
            return False
        return not any(
            invoice.supplier.payee.lower() in self._reading.addresses and not new_payee(self._reading, invoice.supplier)
            for invoice in self._view.invoices
        )
