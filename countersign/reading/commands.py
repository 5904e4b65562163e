"""Whether the owner's words are an order. She may move any record's money, and also writes about what others want."""

from countersign.reading.clauses import any_has, plain
from countersign.reading.judging import Judged
from countersign.reading.languages import detect


def is_command(sentence: Judged) -> bool:
    """It has a known form of an order for now, as "Dana wants a refund" and "pay it on the 30th" do not."""
    pieces = (piece for clause in sentence.clauses for piece in (clause, *clause.cut("joint")))
    whole = sentence.whole
    if whole.has("deferring") or whole.has("disowning") or any_has(sentence.clauses, "errand"):
        return False
    return whole.has("assenting") or any_has(pieces, "commanding")


def defers(sentence: str) -> bool:
    """As "refund it once it is back" does. She would take silence to mean that it will be done."""
    return plain(sentence, detect(sentence)).has("deferring")
