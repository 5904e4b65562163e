"""Mails in which each stretch is marked with what it is there for. data/reader/README.md gives the format."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from countersign.domain.records import number_key
from countersign.domain.request import Topic
from countersign.mail.subjects import is_own
from countersign.reading.clauses import split_sentences, tidy, unpadded
from countersign.reading.gist import shown
from countersign.reading.languages import detect
from countersign.reading.numbers import find_numbers
from reader_training.lessons import Lesson, Sentences, retyped
from reader_training.questions import load_questions

_REQUESTS = frozenset({Topic.REFUND, Topic.PAY})
_MARKS = {"-": Topic.OTHER, "person": Topic.PROBLEM}
# What else a whole mail may be said to be about, in the finer terms of the single sentences.
_ALIKE = {Topic.OTHER: (Topic.KEEP, Topic.WONDER), Topic.QUESTION: (Topic.WONDER,), Topic.PROBLEM: (Topic.QUESTION,)}

# The sentences' labels that mean the same of a stretch, each with how often it is drawn.
_PLAINLY = {"refund": 7, "track": 4, "chase": 3, "pay": 2, "maybe": 2, "problem": 2}
_PLAINLY |= dict.fromkeys(("decline", "due", "nopay", "thanks", "keep", "other"), 1)

Stretches = list[tuple[Topic, str]]


class Marked(NamedTuple):
    subject: Stretches
    body: Stretches


def load_marked(folder: Path) -> list[Marked]:
    lines = (line for file in sorted(folder.glob("*.txt")) for line in file.read_text("utf-8").splitlines())
    return [Marked(*map(_stretches, line.split("|"))) for line in lines]


def sentences_marked(sentences: dict[str, Sentences], questions: list[Marked], count: int) -> Iterator[Marked]:
    """Mails of one plain sentence, such as "Where is my order?", which whoever invents mails thinks too obvious."""
    for by_label in random.choices(list(sentences.values()), [2 if each == "en" else 1 for each in sentences], k=count):
        label = random.choices(list(_PLAINLY), list(_PLAINLY.values()))[0]
        # The shorter of two, since the shortest are most like a question about the shop.
        said = min(random.sample(by_label[label], 2), key=len)
        body = [(Topic.OTHER if label == "keep" else Topic(label), said)]
        if label != "problem" and random.random() < 0.2:
            body += random.choice(questions).body[-1:]
        if random.random() < 0.3:
            body.append((Topic.OTHER, random.choice(by_label["other"])))
        yield Marked(_stretches(random.choice(["", "", "Order #4001", random.choice(by_label["other"])[:30]])), body)


def questions_marked(folder: Path) -> list[Marked]:
    """The matcher's examples that an entry answers, where it is plain which sentence asks."""
    found = []
    for asked in (each for file in sorted(folder.glob("*.txt")) for each in load_questions(file) if each.answer):
        sentences = list(split_sentences(tidy(asked.text)))
        body = [(Topic.QUESTION if "?" in each or len(sentences) == 1 else Topic.OTHER, each) for each in sentences]
        if any(topic is Topic.QUESTION for topic, _ in body):
            found.append(Marked(_stretches(asked.subject), body))
    return found


def lengthened(mails: list[Marked], share: float) -> Iterator[Marked]:
    """Some get more background, from mails of their own kind, since a real request may follow a long story."""
    kinds = [_kind_of([*subject, *body]) for subject, body in mails]
    background = defaultdict(list)
    for kind, (_, body) in zip(kinds, mails, strict=True):
        background[kind] += [each for each in body if each[0] is Topic.OTHER and not any(find_numbers(each[1]))]
    for kind, mail in zip(kinds, mails, strict=True):
        if background[kind] and random.random() < share:
            before, after = (random.choices(background[kind], k=random.randint(0, most)) for most in (13, 3))
            mail = Marked(mail.subject, [*before, *mail.body, *after])
        yield mail


def marked_lessons(mails: list[Marked]) -> Iterator[Lesson]:
    for subject, body in mails:
        own = is_own(" ".join(text for _, text in subject))
        if own and any(topic is not Topic.OTHER for topic, _ in body) and random.random() < 0.2:
            subject = []
        mail = shown([text for _, text in subject], [retyped(unpadded(text)) for _, text in body], own)
        parts = [topic for topic, _ in (subject if own else [(Topic.OTHER, "")]) + body]
        whole, numbers = _as_a_whole(set(parts)), {key for key, _ in mail.places}
        asks, may_ask = whole <= _REQUESTS, not whole.isdisjoint({*_REQUESTS, Topic.MAYBE})
        # Of several numbers, the marks settle only one that stands alone in a stretch that asks.
        known = numbers if not may_ask or (asks and len(numbers) == 1) else _alone_in_requests(body) if asks else ()
        yield Lesson(mail, whole, dict.fromkeys(known, asks), tuple(parts))


def _alone_in_requests(body: Stretches) -> set[str]:
    found = (list(find_numbers(text)) for topic, text in body if topic in _REQUESTS)
    return {number_key(numbers[0].written) for numbers in found if len(numbers) == 1}


def _kind_of(mail: Stretches) -> tuple[str, frozenset[Topic]]:
    return detect(" ".join(text for _, text in mail)).code, _as_a_whole({topic for topic, _ in mail})


def _stretches(text: str) -> Stretches:
    cut = ["-", *re.split(r"\{(\S+?)\}", text)]
    marked = zip(cut[::2], cut[1::2], strict=True)
    return [(_MARKS.get(mark) or Topic(mark), tidy(words.strip())) for mark, words in marked if words.strip()]


def _as_a_whole(topics: set[Topic]) -> frozenset[Topic]:
    for request, undoing in ((Topic.REFUND, Topic.DECLINE), (Topic.PAY, Topic.NOPAY), (Topic.MAYBE, Topic.DECLINE)):
        if request in topics:
            return frozenset({request} | (topics & {undoing, *_REQUESTS}))
    said = topics - {Topic.OTHER} or topics
    return frozenset(said.union(*(_ALIKE.get(topic, ()) for topic in said)))
