"""Reads the common questions, in English, with no model."""

import calendar
import re
from datetime import date, timedelta

from countersign.agent.assistant import QUERIES_MAX, Query, Subject
from countersign.domain.date_range import DateRange

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name: number for number, name in enumerate(_MONTHS.split(), 1)}
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "ten": 10, "twelve": 12}
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "quarter": 90, "year": 365}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

# The first that fits is meant, so the narrower come first.
_CUES = {
    Subject.MODEL_COST: r"model|\bai\b|\bllm|tokens",
    Subject.LIMITS: r"(what|which|show|tell).{0,30}\b(limits?|policy|mode|window)\b|paused",
    Subject.RULES: r"\brules?\b|\bwhy\b|reasons?",
    Subject.SHARE: r"without (me|my|us|you)|on (its|your) own|by (it|your)self|automatic|percent|share|%|needed me",
    Subject.HELD: r"wait|\bheld\b|\bhold|queue|approv(e|al)\b|to do\b|needs? (me|my)",
    Subject.STOPPED: r"stop|refus|block|reject|declin|turn(ed)? down|fraud|\bsave|prevent",
    Subject.PAYPAL: r"disput|pending|fail|chargeback|paypal (said|say|told|tell)",
    Subject.REFUNDS: r"refund|money back|g[ai]ve back",
    Subject.PAYOUTS: r"payout|supplier|invoice|vendor|\bbills?\b",
    Subject.MOVED: r"money|moved|\bspen[dt]|\bpa(y|id)\b|went out|gone out",
    Subject.ENDINGS: r"requests?|mails?\b|messages|ended|busy",
    Subject.SUMMARY: r"summar|overview|report|how (is|are|was|were|did)|happened|going on",
}
_ADDRESS_OR_NUMBER = re.compile(
    r"([^\s@]{1,64}@[\w.-]{1,100}\w)|(?:\b(?:order|invoice|number) #?|#)((?=[\w/-]{0,20}\d)[\w/-]{1,40})", re.I
)
_NAME = re.compile(r"(?<=\w )(?!I\b|AI\b|LLM\b|PayPal|Countersign|USD\b)[A-ZÀ-Þ][\w-]{1,30}")
_SEARCH = re.compile(r"\b(?:find|search for|search|look up|about|mention(?:s|ed|ing)?) (?:the |an? )?([^?]+)", re.I)
_MONTH = re.compile(rf"\b(?:in|for|during|of|since|last|this) ({'|'.join(_MONTH_NUMBERS)})\b(?: (20\d\d))?")
_SPAN = re.compile(rf"\b(?:(?:last|past) (\d{{1,3}}|{'|'.join(_NUMBERS)})|past|the last) ({'|'.join(_DAYS_IN)})s?\b")
_CALENDAR = re.compile(r"\b(this|last) (week|month|quarter|year)\b")


def understand(question: str, today: date) -> list[Query]:
    if words := _sought(question):
        return [Query(Subject.FIND, words=words)]
    lowered = question.lower()
    period = _period(lowered, today)
    parts = [(_subject(part), _period(part, today) or period) for part in re.split(r"\band\b|[,;?]", lowered)]
    queries = dict.fromkeys(Query(subject, its) for subject, its in parts if subject)
    if not queries and (search := _SEARCH.search(question)):
        return [Query(Subject.FIND, words=search[1].strip())]
    return list(queries)[:QUERIES_MAX]


def _sought(question: str) -> str:
    """A question about one person or record must not be answered with the whole shop's sums."""
    if found := _ADDRESS_OR_NUMBER.search(question):
        return found[1] or found[2]
    names = [name for name in _NAME.findall(question) if name.lower() not in (*_MONTH_NUMBERS, *_WEEKDAYS)]
    if names and not (question.isupper() or question.istitle()):
        return " ".join(names)
    search = _SEARCH.search(question)
    return search[1].strip(" .") if search and not _subject(search[1].lower()) else ""


def _subject(text: str) -> Subject | None:
    return next((subject for subject, cue in _CUES.items() if re.search(cue, text)), None)


def _period(text: str, today: date) -> DateRange | None:
    named = _named_period(text, today)
    return DateRange(named.first, max(today, named.last)) if named and re.search(r"\bsince\b", text) else named


def _named_period(text: str, today: date) -> DateRange | None:
    if span := _SPAN.search(text):
        count = int(span[1]) if (span[1] or "").isdecimal() else _NUMBERS.get(span[1], 1)
        return DateRange.ending(today, max(count, 1) * _DAYS_IN[span[2]])
    if unit := _CALENDAR.search(text):
        start = _start_of(unit[2], today)
        eve = start - timedelta(days=1)
        return DateRange(start, today) if unit[1] == "this" else DateRange(_start_of(unit[2], eve), eve)
    if named := _MONTH.search(text):
        month = _MONTH_NUMBERS[named[1]]
        year = int(named[2] or today.year - (month > today.month))
        return DateRange(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]))
    if whole := re.search(r"\b(?:in|for|during|since) (20\d\d)\b(?!-)", text):
        return DateRange(date(int(whole[1]), 1, 1), date(int(whole[1]), 12, 31))
    ago = {"yesterday": 1, "today": 0} | {name: (today.weekday() - n) % 7 for n, name in enumerate(_WEEKDAYS)}
    return next((DateRange.ending(today - timedelta(days=n), 1) for name, n in ago.items() if name in text), None)


def _start_of(unit: str, day: date) -> date:
    if unit == "week":
        return day - timedelta(days=day.weekday())
    months = {"month": 1, "quarter": 3, "year": 12}[unit]
    return date(day.year, day.month - (day.month - 1) % months, 1)
