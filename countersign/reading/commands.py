"""Whether the owner's words are an order. She may move any record's money, and also writes about what others want."""

from countersign.reading.judging import Judged


def is_command(sentence: Judged) -> bool:
    """It has a known form of an order for now, as "Dana wants a refund" and "pay it on the 30th" do not."""
    pieces = (piece for clause in sentence.clauses for piece in (clause, *clause.cut("joint")))
    vetoed = any(each.has("errand") for each in sentence.clauses) or sentence.whole.has("deferring")
    return not vetoed and any(piece.has("commanding") for piece in pieces)
