"""Finds the Statement that a sentence means, and compares texts by their words."""

from collections.abc import Iterator, Sequence
from itertools import islice

from countersign.domain.records import About, Statement
from countersign.reading.clauses import SENTENCE_CHARS_MAX, split_sentences, tidy
from countersign.reading.languages import words
from countersign.reading.questions import has
from countersign.reading.remarks import opens_question
from countersign.reading.sources import Source, source
from countersign.reading.terms import Term, language_of, lexicon, terms_of

DRAFT_CHARS_MAX = 20_000
DRAFT_SENTENCES_MAX = 100
SOURCES_PER_SENTENCE_MAX = 3
_CODE_CHARS_MIN = 8
# What a Statement about a record is about, whichever words its template has.
_SUBJECTS = {
    About.DELIVERY: frozenset({"concepts.ship", "concepts.track"}),
    About.REFUNDS: frozenset({"concepts.refund"}),
    About.INVOICE: frozenset({"concepts.invoice", "concepts.pay"}),
}


def pointed_at(draft: str, statements: Sequence[Statement]) -> list[Statement]:
    """The source of each sentence that has one, in the draft's order and without repeats."""
    sources = {statement: source(statement) for statement in statements}
    text = tidy(draft[:DRAFT_CHARS_MAX])
    found: list[Statement] = []
    for sentence in dict.fromkeys(islice(split_sentences(text), DRAFT_SENTENCES_MAX)):
        found += _quoted(sentence, text, sources, found) or _paraphrased(sentence[:SENTENCE_CHARS_MAX], sources)
    return list(dict.fromkeys(found))


def nearest(text: str, statements: Sequence[Statement], language: str) -> list[Statement]:
    """All of them, with those first that have most words in common with the text."""
    keys = {key for term in telling_terms(text, language) for key in term.keys}
    return sorted(statements, key=lambda statement: -len(keys & source(statement).keys))


def shared_words(text: str, name: str, language: str) -> int:
    """How many of a name's words, as of an item or a supplier, the text has."""
    keys = {key for term in telling_terms(text, language) for key in (*term.keys, *term.words)}
    return sum(not keys.isdisjoint((*term.keys, *term.words)) for term in telling_terms(name, language_of(name)))


def asks_again(question: str, earlier: str, language: str) -> bool:
    """Whether the question brings up nothing that the earlier mail did not."""
    keys = {key for term in telling_terms(earlier, language) for key in term.keys}
    return all(
        not keys.isdisjoint(term.keys) for term in telling_terms(question, language) if "asides" not in term.tags
    )


def asks_apart(subject: str, body: str, language: str) -> bool:
    """Whether a subject is a whole question, on something that the body does not take up."""
    return "?" in subject and opens_question(terms_of(subject, language)) and not shared_words(body, subject, language)


def telling_terms(text: str, language: str) -> list[Term]:
    return [term for term in lexicon(language).terms(words(text[:DRAFT_CHARS_MAX])) if term.telling]


def _quoted(sentence: str, draft: str, sources: dict[Statement, Source], found: list[Statement]) -> list[Statement]:
    """The Statement that has this very sentence. Where several do, one that the draft has used, or quotes whole."""
    said = tuple(words(sentence))
    having = [statement for statement, each in sources.items() if said and said in each.sentences]
    return sorted(having, key=lambda each: (each not in found, each.text not in draft))[:1]


def _paraphrased(sentence: str, sources: dict[Statement, Source]) -> list[Statement]:
    terms = terms_of(sentence, language_of(sentence))
    telling = [term for term in dict.fromkeys(terms) if _points(term)]
    found = list(islice(_covering(telling, _about_its_record(sentence, sources)), SOURCES_PER_SENTENCE_MAX))
    explained = [term for _, covered in found for term in covered]
    sure = 2 * len(explained) >= len(telling) or any(map(_is_code, explained))
    return [statement for statement, _ in found] if sure else []


def _points(term: Term) -> bool:
    """Whether a term helps to find a source. Any two sums share their "00"; any two periods are much alike."""
    short_number = term.words[0].isdigit() and len(term.words[0]) < 3
    return "shows.span" in term.tags or (term.telling and "asides" not in term.tags and not short_number)


def _about_its_record(sentence: str, sources: dict[Statement, Source]) -> dict[Statement, Source]:
    """A sentence that names one record does not point at another's Statement."""
    said = set(words(sentence))
    named = {each.record for each in sources if each.record and said.issuperset(words(each.record))}
    return {each: found for each, found in sources.items() if not named or each.record in (*named, "")}


def _covering(terms: list[Term], sources: dict[Statement, Source]) -> Iterator[tuple[Statement, list[Term]]]:
    """The Statement that accounts for most of the terms, then one for most of the rest, and so on."""
    alone = len(terms) == 1
    while terms:
        covers = {each: _covered(terms, each, found, alone) for each, found in sources.items()}
        best = max(covers, key=lambda each: _rank(covers[each], sources[each]), default=None)
        if best is None or not covers[best]:
            return
        yield best, covers[best]
        terms = [term for term in terms if term not in covers[best]]


def _rank(covered: list[Term], found: Source) -> tuple[int, int]:
    return sum(1 + has(found, term) + 2 * _is_code(term) for term in covered), -found.size


def _covered(terms: list[Term], statement: Statement, found: Source, alone: bool) -> list[Term]:
    """The terms that the Statement accounts for, if they are enough to tell."""
    subject = _SUBJECTS.get(statement.about, frozenset())
    same = [term for term in terms if has(found, term) or not subject.isdisjoint(term.keys)]
    if not same:
        return []
    # A falsified sentence has another day, country or figure where its source has the true one.
    swapped = [term for term in terms if term not in same and _has_counterpart(found, term)]
    on_subject = alone and not subject.isdisjoint(same[0].keys)
    if statement.record and not any(not subject.isdisjoint(term.keys) or _is_code(term) for term in same):
        # "Thank you for writing about order 1001" names a record and says nothing of it.
        return same if len(same) > 2 else []
    return same + swapped if len(same) > 1 or swapped or on_subject or _is_code(same[0]) else []


def _has_counterpart(found: Source, term: Term) -> bool:
    if _is_code(term):
        return "concepts.track" in found.tags
    return any(f"families.{family}" in found.tags for family in term.under("families"))


def _is_code(term: Term) -> bool:
    """Whether it is like a tracking number, which no sentence has by chance."""
    return len(term.words[0]) >= _CODE_CHARS_MIN and sum(map(str.isdigit, term.words[0])) > 2
