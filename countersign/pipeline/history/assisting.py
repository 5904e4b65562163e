"""The assistant. A question picks queries from a fixed set, and code writes every sentence from their rows."""

import logging
from dataclasses import dataclass
from datetime import date

from countersign.agent import assistant, assistant_builtin
from countersign.agent.assistant import Query
from countersign.agent.chat import Chat, ModelDown
from countersign.agent.settings import BUILTIN, model_name
from countersign.domain.errors import CountersignError
from countersign.domain.text import one_line
from countersign.pipeline.desk import Desk
from countersign.pipeline.history.answers import Answerer, Finding
from countersign.pipeline.history.following import catch_up
from countersign.pipeline.metering import AtCap, metered
from countersign.store import marks

log = logging.getLogger(__name__)

QUESTION_LENGTH_MAX = 300
MODEL_QUESTIONS_A_DAY = 50
_MARK = "assistant"


@dataclass(frozen=True, slots=True)
class Answer:
    findings: list[Finding]
    """Empty if no query fits the question."""
    by_model: bool
    """Whether the model chose the queries."""
    complete: bool
    """False while the latest requests have not been counted."""


def ask(desk: Desk, question: str) -> Answer:
    if not question.strip() or len(question) > QUESTION_LENGTH_MAX:
        raise CountersignError(f"A question cannot be empty, or over {QUESTION_LENGTH_MAX} characters. Ask one thing.")
    shop, question = desk.shop(), one_line(question, QUESTION_LENGTH_MAX)
    today = shop.day(desk.clock())
    chosen = [] if model_name(desk.home.settings) == BUILTIN else _ask_model(desk, question, today)
    queries, complete = chosen or assistant_builtin.understand(question, today), catch_up(desk)
    with desk.store.read() as db:
        answerer = Answerer(db, shop, desk.runtime.rulebook)
        return Answer([answerer.answer(query) for query in queries], bool(chosen), complete)


def _ask_model(desk: Desk, question: str, today: date) -> list[Query]:
    with desk.store.write() as tx:
        if not marks.count_within(tx, _MARK, today, MODEL_QUESTIONS_A_DAY):
            return []
    try:
        return metered(desk, lambda: assistant.choose(Chat(desk.home.settings), question, today))
    except (AtCap, ModelDown) as error:
        log.warning("%s", error)
        return []
