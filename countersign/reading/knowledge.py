"""Finds the entries of knowledge that answer a question: by its words, or else by the matcher."""

from collections.abc import Sequence

from countersign.domain.records import About, Statement
from countersign.reading import matcher
from countersign.reading.clauses import SENTENCE_CHARS_MAX, tidy
from countersign.reading.matching import nearest, telling_terms
from countersign.reading.questions import Question, readings
from countersign.reading.sources import source, vocabulary
from countersign.reading.terms import Term

ANSWERS_MAX = 2
# The matcher is shown this many entries: those with most words in common with the question.
WEIGHED_MAX = 100

# Below these odds, the matcher overrules the words.
_ODDS_MIN = 0.01
# Each doubt that the words raise divides an entry's odds by this.
_DOUBT = 3.5
# How likely one entry must be to be sent, and all that are sent to hold the answer.
_SENT_FROM, _ANSWERED_FROM = 0.15, 0.55


def answers(
    question: str, knowledge: Sequence[Statement], language: str, around: str = "", subject: str = ""
) -> list[Statement]:
    """The entries that answer all of the question, or none. `around` is the passage that it stands in."""
    ways = _ways(question, knowledge, language)
    worded = _fitting(ways, knowledge, language, f"{subject} {around}")
    # "How is it made?" could be about anything.
    if not ways or not (worded or telling_terms(f"{subject} {around or question}"[:SENTENCE_CHARS_MAX], language)):
        return []
    # The matcher has learned nothing of the owner's reports.
    entries = [each for each in knowledge if each.about is About.KNOWLEDGE]
    entries = worded or nearest(question, entries, language)[:WEIGHED_MAX]
    if not entries or any(each.about is not About.KNOWLEDGE for each in worded):
        return worded
    odds = dict(zip(entries, matcher.odds(around or question, subject, [each.text for each in entries]), strict=True))
    if worded:
        return worded if min(odds.values()) >= _ODDS_MIN else []
    [whole] = ways[0]
    found = _likeliest({entry: each / _DOUBT ** whole.doubts(source(entry)) for entry, each in odds.items()})
    # Doubts about the likeliest entry are no reason to send the next.
    return found if max(odds, key=odds.__getitem__) in found else []


def by_words(question: str, knowledge: Sequence[Statement], language: str, around: str = "") -> list[Statement]:
    return _fitting(_ways(question, knowledge, language), knowledge, language, around)


def _fitting(ways: list[list[Question]], knowledge: Sequence[Statement], language: str, around: str) -> list[Statement]:
    context = telling_terms(around[:SENTENCE_CHARS_MAX], language)
    for parts in ways:
        found = [_best_fits(part, knowledge, context) for part in parts]
        if all(found):
            return list(dict.fromkeys(entry for entries in found for entry in entries))
    return []


def _ways(question: str, knowledge: Sequence[Statement], language: str) -> list[list[Question]]:
    return list(readings(tidy(question[:SENTENCE_CHARS_MAX]), language, vocabulary(knowledge)))


def _best_fits(question: Question, knowledge: Sequence[Statement], around: list[Term]) -> list[Statement]:
    fits = {entry: question.fit(source(entry), around) for entry in knowledge}
    most = max(fits.values(), default=0)
    best = [entry for entry, fit in fits.items() if fit and fit == most]
    # A question that many entries fit equally, such as "What about shipping?", is too vague to answer.
    return best if len(best) <= ANSWERS_MAX else []


def _likeliest(odds: dict[Statement, float]) -> list[Statement]:
    in_all = 1 + sum(odds.values())
    best = [each for each in sorted(odds, key=odds.__getitem__, reverse=True) if odds[each] >= _SENT_FROM * in_all]
    return best[:ANSWERS_MAX] if sum(odds[each] for each in best[:ANSWERS_MAX]) >= _ANSWERED_FROM * in_all else []
