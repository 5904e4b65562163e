"""What kind of remark a sentence is, as far as the word lists can tell."""

from collections.abc import Collection

from countersign.domain.proposal import Action
from countersign.domain.records import About
from countersign.domain.request import Ask, Topic
from countersign.reading.clauses import plain
from countersign.reading.grammar import finds_fault
from countersign.reading.languages import detect
from countersign.reading.reader import Reading
from countersign.reading.terms import Term, clauses_of, tags_of, terms_of

_MONEY = frozenset({"concepts.refund", "concepts.pay"})
_CARRIAGE = frozenset({"concepts.ship", "concepts.track"})
_IN_GENERAL = frozenset({"hints.habitual", "asks.where", "asks.cost"})
_DEEDS = frozenset({"hints.deed", "hints.remedy"})
_OTHER_ERRANDS = frozenset({Topic.TRACK, Topic.QUESTION, Topic.PAY, Topic.DUE, Topic.NOPAY, Topic.PAYEE})
_TIMES = frozenset({"hints.deadline", "hints.month", "families.day"})


# What a Statement about a record is about, whichever words its template has.
SUBJECTS = {
    About.DELIVERY: _CARRIAGE,
    About.REFUNDS: frozenset({"concepts.refund"}),
    About.INVOICE: frozenset({"concepts.invoice", "concepts.pay"}),
}
_ALSO = {About.DELIVERY: {"concepts.carrier"}, About.REFUNDS: {"concepts.return", "concepts.pay", "concepts.cancel"}}


def is_question(sentence: str, language: str) -> bool:
    return "?" in sentence or any(opens_question(terms_of(clause, language)) for clause in clauses_of(sentence))


def opens_question(terms: list[Term]) -> bool:
    """Whether a clause starts like a question, after any "and" or "also"."""
    first = next((term for term in terms if "joints" not in term.tags), None)
    return first is not None and ("openers" in first.tags or bool(first.under("asks")))


def is_aside(sentence: str, language: str) -> bool:
    """Whether a question, such as "Can you help?" or "Is this a joke?", only goes with the rest of its mail."""
    terms = terms_of(sentence, language)
    if "rhetorical" in tags_of(terms):
        return True
    return all(
        not term.tags.isdisjoint({"asides", "hints.fault", *_MONEY}) or any(map(str.isdigit, "".join(term.words)))
        for term in terms
        if term.telling
    )


def is_background(sentence: str, language: str) -> bool:
    """Whether a sentence needs no answer of its own beside one that has been dealt with.

    It is a courtesy or a legal footer, or else states something and asks for nothing, like "I need it by Friday".
    """
    tags = tags_of(terms_of(sentence, language))
    if "?" not in sentence and "hints.courtesy" in tags and "concepts.exchange" not in tags:
        return True
    subjects = {tag for tag in tags if tag.startswith("concepts.")} - {"concepts.gift"}
    if is_question(sentence, language) or not _DEEDS.isdisjoint(tags) or (subjects and "hints.goods" not in tags):
        return False
    return "requests" not in tags or ("hints.need" in tags and not _TIMES.isdisjoint(tags))


def adds_nothing(sentence: str, dealt: Collection[About], language: str) -> bool:
    """Whether a sentence asks for nothing, or only about what has been `dealt` with."""
    tags = tags_of(terms_of(sentence, language))
    covered = {tag for about in dealt for tag in (*SUBJECTS.get(about, ()), *_ALSO.get(about, ()))}
    subjects = {tag for tag in tags if tag.startswith(("concepts.", "families."))}
    if About.REFUNDS in dealt and "?" not in sentence and plain(sentence, detect(sentence)).has("no_replacement"):
        return True
    wants = "hints.telling" in tags or ("requests" in tags and ("hints.need" not in tags or "hints.deed" in tags))
    # Further on in a statement, "who" and "which" ask nothing.
    if "?" not in sentence and not opens_question(terms_of(sentence, language)) and not wants:
        remedy = "hints.remedy" in tags and set(dealt) != {About.KNOWLEDGE}
        return not (remedy or tags & {"concepts.exchange", "concepts.change"})
    return bool(subjects) and subjects <= covered and not tags & {"asks.cost", "hints.remedy", "hints.supposing"}


def only_takes_back(reading: Reading) -> bool:
    """Whether the mail calls a request off, says that all is well, and wants nothing in its place."""
    if Topic.DECLINE not in reading.topics or reading.topics & _OTHER_ERRANDS:
        return False
    said = [(each, tags_of(terms_of(each.text, reading.language))) for each in reading.sentences]
    for sentence, tags in said:
        # "I was going to send it back" wants nothing sent.
        told = "hints.past" in tags or sentence.topic is Topic.OTHER
        remedy = "hints.remedy" in tags and ("requests" in tags or not told)
        faults = "hints.fault" in tags and Topic.KEEP not in reading.topics
        trouble = (faults or "hints.deed" in tags) and not tags & {"hints.settled", "hints.past"}
        if "?" in sentence.text or remedy or trouble:
            return False
    if any(reading.request(Action.REFUND, number, None).ask is not Ask.NO for number in reading.numbers or ("",)):
        return False
    last = [each.topic for each in reading.sentences if each.topic is not Topic.OTHER][-1]
    return last not in (Topic.PROBLEM, Topic.CHASE) and any("hints.settled" in tags for _, tags in said)


def is_about_goods(sentence: str, language: str) -> bool:
    """Whether it names some, or finds fault with anything."""
    tags = tags_of(terms_of(sentence, language))
    said = plain(sentence, detect(sentence))
    on_its_way = tags & {"concepts.customs", "concepts.carrier", "concepts.track"}
    awaited = on_its_way or (not _TIMES.isdisjoint(tags) and not said.has("fault") and said.has("hoping"))
    return ("hints.goods" in tags and not awaited) or finds_fault(said.without("denying"))


def asks_after_parcel(sentence: str, language: str) -> bool:
    """As in "Any news on the delivery?", or a complaint that is about the wait and not the goods."""
    terms = terms_of(sentence, language)
    tags = tags_of(terms)
    carriage = not _CARRIAGE.isdisjoint(tags) and not tags & {"hints.fault", *_IN_GENERAL, *_MONEY}
    only = all(term.tags & {"asides", "hints.status", "hints.delay", *_CARRIAGE} for term in terms if term.telling)
    return carriage and only and bool(tags & {"hints.status", "hints.delay"})


def nudges(sentence: str, language: str) -> bool:
    """As in "Still waiting on the gloves" or "has this been posted", which from a buyer mean "Where is it?"."""
    terms = terms_of(sentence, language)
    tags = tags_of(terms)
    only_status = "hints.status" in tags and all("hints.status" in term.tags for term in terms if term.telling)
    of_parcel = only_status or not _CARRIAGE.isdisjoint(tags)
    asks = "hints.awaiting" in tags or (is_question(sentence, language) and of_parcel)
    return asks and not tags & {"hints.fault", "hints.supposing", *_DEEDS, *_IN_GENERAL, *_MONEY}


def asks_for_tracking(sentence: str, mail: str, language: str) -> bool:
    """As in "Have you got the courier's reference?", or "Can you paste the number?" in a mail on tracking."""
    tags = tags_of(terms_of(sentence, language))
    carried = "concepts.carrier" in tags or "concepts.track" in tags_of(terms_of(mail, language))
    wanted = "concepts.track" in tags or (carried and "hints.reference" in tags and "concepts.phone" not in tags)
    return wanted and not tags & {"hints.fault", "hints.supposing", *_MONEY}


def names_an_invoice(sentence: str, language: str) -> bool:
    """Or its payment, or anything by a number."""
    return any(map(str.isdigit, sentence)) or not SUBJECTS[About.INVOICE].isdisjoint(
        tags_of(terms_of(sentence, language))
    )


def may_be_general(sentence: str, language: str) -> bool:
    """Whether what sounds like "Where is it?" may be about the shop's ways, and not one parcel."""
    tags = tags_of(terms_of(sentence, language))
    said = plain(sentence, detect(sentence))
    of_one = tags & {*_CARRIAGE, "concepts.carrier", "asks.where"} or said.has("parcel") or said.named
    return bool(tags & {"hints.supposing", "hints.habitual"}) or not of_one


def asks_for_a_period(sentence: str, language: str) -> bool:
    return not tags_of(terms_of(sentence, language)).isdisjoint({"asks.limit", "asks.span"})


def speaks_of(sentence: str, hint: str, language: str) -> bool:
    """`hint` names a list under [matching.hints]."""
    return f"hints.{hint}" in tags_of(terms_of(sentence, language))
