"""Turns the owner's question into queries from a fixed set.

That is all that a model does for the assistant. It sees none of the shop's data, and none of its words are shown.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from countersign.agent.chat import Chat
from countersign.domain.date_range import DateRange
from countersign.domain.errors import CountersignError
from countersign.domain.proposal import Usage

QUERIES_MAX = 3


class Subject(StrEnum):
    SUMMARY = "summary"
    MOVED = "moved"
    REFUNDS = "refunds"
    PAYOUTS = "payouts"
    HELD = "held"
    STOPPED = "stopped"
    SHARE = "share"
    ENDINGS = "endings"
    RULES = "rules"
    MODEL_COST = "model_cost"
    PAYPAL = "paypal"
    LIMITS = "limits"
    FIND = "find"


@dataclass(frozen=True, slots=True)
class Query:
    subject: Subject
    period: DateRange | None = None
    """None for all time."""
    words: str = ""
    """What FIND looks for."""


_MEANINGS = {
    Subject.SUMMARY: "how things are going in general",
    Subject.MOVED: "all money that went out",
    Subject.REFUNDS: "refunds made to customers",
    Subject.PAYOUTS: "invoices paid to suppliers",
    Subject.HELD: "what is waiting for approval now",
    Subject.STOPPED: "money refused or turned down",
    Subject.SHARE: "the share of requests finished without the owner",
    Subject.ENDINGS: "how many requests came and how they ended",
    Subject.RULES: "why requests were held or refused",
    Subject.MODEL_COST: "what the language model cost",
    Subject.PAYPAL: "disputes, and pending or failed payments",
    Subject.LIMITS: "the shop's limits and mode",
    Subject.FIND: 'requests about one person, order, invoice or product; copy its name or number into "words"',
}
_SYSTEM = (
    "Choose the queries that answer a shop owner's question, or none if none does. Today is {today:%A %Y-%m-%d}. "
    '"first" and "last" are the days meant, as YYYY-MM-DD; leave them empty if the question names no time. Subjects:\n'
) + "\n".join(f"{subject}: {meaning}" for subject, meaning in _MEANINGS.items())
_TEXT = {"type": "string", "maxLength": 60}
_QUERY = {
    "type": "object",
    "properties": {"subject": {"enum": list(map(str, Subject))}, "first": _TEXT, "last": _TEXT, "words": _TEXT},
    "required": ["subject", "first", "last", "words"],
    "additionalProperties": False,
}
_SCHEMA = {
    "type": "object",
    "properties": {"queries": {"type": "array", "items": _QUERY, "maxItems": QUERIES_MAX}},
    "required": ["queries"],
    "additionalProperties": False,
}


def choose(chat: Chat, question: str, today: date) -> tuple[list[Query], Usage]:
    """Raises ModelDown. A query that is malformed is left out."""
    answer, usage = chat.ask_json(_SYSTEM.format(today=today), question, _SCHEMA)
    listed = answer.get("queries") if isinstance(answer, dict) else None
    given = listed[:QUERIES_MAX] if isinstance(listed, list) else []
    checked = (_checked(each, question, today) for each in given if isinstance(each, dict))
    return list(dict.fromkeys(filter(None, checked))), usage


def _checked(given: Mapping[str, object], question: str, today: date) -> Query | None:
    first, last, words = (str(given.get(name) or "").strip() for name in ("first", "last", "words"))
    try:
        subject = Subject(str(given.get("subject")))
        period = DateRange(date.fromisoformat(first), date.fromisoformat(last) if last else today) if first else None
    except (ValueError, CountersignError):
        return None
    if subject is not Subject.FIND:
        return Query(subject, period)
    # The answer repeats these words, so they must be her own.
    return Query(subject, words=words) if words and words.casefold() in question.casefold() else None
