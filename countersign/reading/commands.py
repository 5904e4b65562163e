"""Whether the owner's words are an order. She may move any record's money, and also writes about what others want."""

from collections.abc import Sequence

from countersign.reading.grammar import Move
from countersign.reading.scope import Remark, Scope


def is_command(requests: Sequence[Remark], scope: Scope) -> bool:
    """It has one of the known forms of an order, and names no later time. "Dana wants a refund" has none."""
    sentences = [remark.sentence for remark in requests]
    # In "Dana wants a refund. Go ahead", the order leans on the report before it.
    following = [remark for remark in scope.about_this() if remark.place > requests[0].place]
    orders = [remark for remark in following if remark.move is Move.NOTHING and remark.clause.has("assenting")]
    orders += [remark for remark in scope.remarks if remark.sentence in sentences and _commands(remark)]
    return any("?" not in each.sentence.text or each.sentence.whole.has("asking") for each in orders) and not any(
        each.sentence.whole.has("deferring") for each in orders
    )


def _commands(remark: Remark) -> bool:
    return any(piece.has("commanding") for piece in (remark.clause, *remark.clause.cut("joint")))
