"""Logs each mail's ending, verdict, approval and outcome. It reads the ledger, so nothing undone is ever logged."""

import logging

from countersign.ledger import chain
from countersign.pipeline.desk import Desk
from countersign.pipeline.history.cursors import Content, advance
from countersign.store import marks

log = logging.getLogger(__name__)

BATCH = 500
_CURSOR = "logged"
# By kind of entry: the line's message, and the parts of the body that it carries.
_LINES = {
    "mail": ("mail ended", ("mail", "ending", "intake", "standing")),
    "decision": ("judged", ("mail", "verdict", "fired", "action", "amount", "currency")),
    "approval": ("hold answered", ("by", "said")),
    "outcome": ("transfer", ("outcome", "action", "amount", "currency")),
}


def begin(desk: Desk) -> None:
    """What happened before the shop's first run is not news."""
    with desk.store.write() as tx:
        if marks.get(tx, _CURSOR) is None:
            marks.put(tx, _CURSOR, str(chain.size(tx)))


def log_news(desk: Desk) -> bool:
    """True if there may be more. Of several workers, the one that moves the cursor writes the lines."""
    taken: list[Content] = []
    more = advance(desk.store, _CURSOR, BATCH, lambda _, contents: taken.extend(contents))
    for content in taken:
        if content["kind"] in _LINES:
            _log(content)
    return more


def _log(content: Content) -> None:
    message, names = _LINES[content["kind"]]
    body = content["body"] | content["body"].get("proposal", {})
    fields = {name: body.get(name) for name in names}
    fields |= {"decision": content["decision"], "entry": content["seq"], "at": content["at"]}
    log.info(message, extra={"fields": {name: value for name, value in fields.items() if value is not None}})
