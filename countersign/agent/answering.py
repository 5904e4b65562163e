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
from countersign.reading.knowledge import answers, by_words
from countersign.reading.matching import asks_again, shared_words
from countersign.reading.reader import Reading, numbers_in, read
from countersign.reading.remarks import (
    adds_nothing,
    asks_after_parcel,
    asks_for_a_period,
    asks_for_tracking,
    is_about_goods,
    is_aside,
    is_background,
    is_question,
    may_be_general,
    names_an_invoice,
    nudges,
    only_takes_back,
    speaks_of,
)

QUOTE_CHARS_MAX = 120
TURNS_MAX = 3
# Further questions in one mail are left to the owner.
QUESTIONS_MAX = 12

_NEED_NOTHING = (Topic.OTHER, Topic.KEEP)
_ANSWERABLE = (Topic.TRACK, Topic.CHASE, Topic.WONDER, Topic.QUESTION, Topic.DUE)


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
        self._mail = " ".join(each.text for each in reading.sentences)
        self._by_owner = sender.standing is Standing.OWNER
        self._proposals = proposals
        self._takes_back = only_takes_back(reading)
        self._knowledge = [each for each in view.statements if each.about in (About.KNOWLEDGE, About.REPORT)]
        self._looked_up: dict[Sentence, list[Statement]] = {}
        self._sentences = [
            self._placed(self._as_theirs(part)) for each in reading.sentences for part in self._parted(each)
        ]
        self._found = {each: self._statements(each) for each in self._sentences if self._is_answerable(each)}
        self._answered = {sentence.topic for sentence, found in self._found.items() if found}

    def answer(self, dealt_with: Collection[str] = ()) -> tuple[list[Statement], str | None]:
        """What to say, and why a person must follow up if one must."""
        fresh = [each for asked, found in self._found.items() for each in found if not self._sent_before(each, asked)]
        # Beside a report or one of the owner's actions, the subject is only a heading.
        done = {*dealt_with, self._subject} if dealt_with else set()
        left = ((self._left_open(each), each) for each in self._needing_answers() if each.text not in done)
        reasons = (f"{why}: “{one_line(sentence.text, QUOTE_CHARS_MAX)}”" for why, sentence in left if why)
        return list(dict.fromkeys(fresh)), next(reasons, None) or self._wants_person()

    def _wants_person(self) -> str | None:
        """Whatever topic the reader gives it, "I want to speak to someone" is for the owner."""
        said = next((each for each in self._sentences if speaks_of(each.text, "person", self._language)), None)
        return f"It needs a person: “{one_line(said.text, QUOTE_CHARS_MAX)}”" if said and not self._by_owner else None

    def _as_theirs(self, sentence: Sentence) -> Sentence:
        """What the words mean from this writer, who has sent no invoice and may have a parcel or a refund coming."""
        text, topic, orders = sentence.text, sentence.topic, self._view.orders
        if self._view.invoices or self._by_owner or self._proposals:
            return sentence
        if orders and self._reading.topics <= {*_NEED_NOTHING, Topic.PROBLEM} and nudges(text, self._language):
            return Sentence(text, Topic.TRACK)
        if topic in (Topic.DUE, Topic.NOPAY) and (orders or not names_an_invoice(self._mail, self._language)):
            topic = Topic.QUESTION
        refunded = any(order.refunded for order in orders) and speaks_of(text, "refunded", self._language)
        return Sentence(text, Topic.CHASE if refunded and topic in (Topic.WONDER, Topic.QUESTION) else topic)

    def _placed(self, sentence: Sentence) -> Sentence:
        """A loose question or complaint about the wait for a parcel is answered like "Where is it?"."""
        loose = sentence.topic in (Topic.QUESTION, Topic.PROBLEM) and self._view.orders and not self._proposals
        tracks = loose and asks_after_parcel(sentence.text, self._language)
        if self._view.orders and sentence.topic in (Topic.QUESTION, Topic.DUE, Topic.WONDER):
            tracks = tracks or asks_for_tracking(sentence.text, self._mail, self._language)
        # "How long does shipping take?" has the same words, and is about the shop if its knowledge can answer.
        tracks = tracks and not (sentence.topic is Topic.QUESTION and self._known_by_words(sentence))
        return Sentence(sentence.text, Topic.TRACK) if tracks else sentence

    def _parted(self, sentence: Sentence) -> Sequence[Sentence]:
        """In "I don't want a refund, just tell me where it is", one topic hides another."""
        first, _, rest = sentence.text.partition(",")
        asks = "?" in rest or speaks_of(rest, "telling", self._language)
        if not asks or sentence.topic not in (Topic.DECLINE, Topic.CHASE, Topic.WONDER):
            return [sentence]
        parts = [*read("", first).sentences, *read("", rest).sentences]
        return parts if [part.topic for part in parts] == [Topic.DECLINE, Topic.TRACK] else [sentence]

    def _is_answerable(self, sentence: Sentence) -> bool:
        if sentence.topic is Topic.MAYBE:
            on_policy = not self._proposals and asks_for_a_period(sentence.text, self._language)
            return on_policy or (self._by_owner and is_question(sentence.text, self._language))
        # "Can you help?" is filler beside anything else, but a question when it is all there is.
        alone = self._reading.topics == {Topic.OTHER} and "?" in sentence.text
        return alone or sentence.topic in _ANSWERABLE

    def _needing_answers(self) -> list[Sentence]:
        """A subject is only a heading, unless the body has nothing to answer."""
        needing = [each for each in self._sentences if each in self._found or each.topic not in _NEED_NOTHING]
        body = [each for each in needing if each.text not in self._subject]
        return body if body and (self._answered or self._proposals) else needing

    def _statements(self, sentence: Sentence) -> list[Statement]:
        if self._by_owner and not numbers_in(sentence.text):
            # Her View holds records that are not hers, so none of them is "the" order or invoice.
            return self._known(sentence)
        if sentence.topic is Topic.TRACK and self._proposals and is_aside(sentence.text, self._language):
            # "How long will that take?" is about the money, not the parcel.
            return []
        if sentence.topic is Topic.TRACK and self._view.invoices and not self._view.orders:
            # A supplier who asks for "the status" has no parcel.
            return self._on_records(sentence, About.INVOICE, Action.PAYOUT)
        if sentence.topic is Topic.TRACK:
            # "If I order today, when does it leave?" is not about an earlier order.
            supposed = self._known_by_words(sentence) if may_be_general(sentence.text, self._language) else []
            return supposed or self._on_records(sentence, About.DELIVERY, Action.REFUND) or self._known(sentence)
        if sentence.topic is Topic.CHASE and self._view.orders:
            return self._on_records(sentence, About.REFUNDS, Action.REFUND)
        if sentence.topic in (Topic.CHASE, Topic.DUE):
            return self._on_records(sentence, About.INVOICE, Action.PAYOUT)
        if sentence.topic is Topic.WONDER and not is_question(sentence.text, self._language):
            return []
        return self._known(sentence)

    def _known_by_words(self, sentence: Sentence) -> list[Statement]:
        """Against the writer's own parcel, the matcher's guess is not enough."""
        return by_words(sentence.text, self._knowledge, self._language, " ".join(self._around(sentence)))

    def _known(self, sentence: Sentence) -> list[Statement]:
        if sentence not in self._looked_up and len(self._looked_up) < QUESTIONS_MAX:
            self._looked_up[sentence] = answers(sentence.text, self._knowledge, self._language, *self._around(sentence))
        return self._looked_up.get(sentence, [])

    def _around(self, question: Sentence) -> tuple[str, str]:
        """The passage that it stands in, and the subject. Beside another errand, they may be about that one."""
        body = [each for each in self._reading.sentences if each.text != self._subject]
        if self._proposals or sum(each.topic in _ANSWERABLE for each in body) > 1:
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
        if sentence in self._found:
            return self._unanswered(sentence)
        match sentence.topic:
            case Topic.REFUND | Topic.MAYBE if not (self._proposals or self._settled_otherwise()):
                return "Talk of money back that fits no order of this sender's"
            case Topic.PAY if not (self._proposals or Topic.NOPAY in self._reading.topics):
                return "A request for payment that fits no invoice of this sender's"
            case Topic.NOPAY if not (self._proposals or self._by_owner):
                return "The sender says not to pay"
            case Topic.PAYEE if self._changes_payee():
                return "The sender wants money sent somewhere new"
            case Topic.DECLINE if not self._proposals and self._wants_remedy(sentence):
                return "The sender wants something other than a refund"
            case Topic.PROBLEM if not self._covers_complaint(sentence):
                return "A complaint"
        return None

    def _unanswered(self, sentence: Sentence) -> str | None:
        found = self._found[sentence]
        if self._proposals and (sentence.topic is not Topic.QUESTION or is_aside(sentence.text, self._language)):
            return None
        if any(self._sent_before(statement, sentence) for statement in found):
            return "Asked again after our answer"
        if found:
            return None if all(statement.settles for statement in found) else "The records do not settle this"
        if sentence.topic is Topic.WONDER and not is_question(sentence.text, self._language):
            return None
        if sentence.topic is Topic.QUESTION and self._answered and is_aside(sentence.text, self._language):
            return None
        if (self._proposals or self._answered) and is_background(sentence.text, self._language):
            return None
        if self._says_it_again(sentence):
            return None
        if sentence.topic is Topic.DUE:
            return None if Topic.DUE in self._answered else "An invoice that is not on record for this sender"
        return "Nothing on record answers this"

    def _says_it_again(self, sentence: Sentence) -> bool:
        """Whether it only leads up to what has been dealt with, or asks it in other words."""
        dealt = {each.about for found in self._found.values() for each in found}
        dealt |= {About.REFUNDS if each.action is Action.REFUND else About.INVOICE for each in self._proposals}
        # A subject such as "Vegan?" is the body's question in short.
        title_answered = self._found.get(Sentence(self._subject, Topic.QUESTION))
        if title_answered and shared_words(sentence.text, self._subject, self._language):
            return True
        return bool(dealt) and adds_nothing(sentence.text, dealt, self._language)

    def _settled_otherwise(self) -> bool:
        """The reader found no request, and the rest of the mail shows why."""
        return Topic.DECLINE in self._reading.topics or not self._answered.isdisjoint({Topic.CHASE, Topic.WONDER})

    def _changes_payee(self) -> bool:
        if any(proposal.action is Action.REFUND for proposal in self._proposals):
            # A refund goes back to the payment whatever is asked, and the reply says so.
            return False
        return not any(
            invoice.supplier.payee.lower() in self._reading.addresses and not new_payee(self._reading, invoice.supplier)
            for invoice in self._view.invoices
        )

    def _wants_remedy(self, sentence: Sentence) -> bool:
        return speaks_of(sentence.text, "remedy", self._language) and not self._takes_back

    def _covers_complaint(self, sentence: Sentence) -> bool:
        """Whether the complaint is only the background to something that is dealt with."""
        if self._proposals or Topic.CHASE in self._answered or Topic.THANKS in self._reading.topics or self._takes_back:
            return True
        # A tracking number, or "never mind", answers a complaint about the wait but not one about the goods.
        if Topic.DUE in self._answered and not self._view.orders:
            return not speaks_of(sentence.text, "fault", self._language)
        waited = speaks_of(sentence.text, "delay", self._language)
        # "The sofa is suffering" only says why the parcel is wanted.
        waited = waited or (Topic.TRACK in self._answered and not is_about_goods(sentence.text, self._language))
        settled = {Topic.TRACK, Topic.DUE} & self._answered or Topic.DECLINE in self._reading.topics
        return bool(settled) and waited and not speaks_of(sentence.text, "fault", self._language)
