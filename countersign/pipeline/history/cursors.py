"""A reader's place in the ledger. However many workers read, each entry is taken by one of them, once."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, select

from countersign.store import marks
from countersign.store.database import Store
from countersign.store.tables.ledger import entries

Content = Mapping[str, Any]


def advance(store: Store, cursor: str, batch: int, take: Callable[[Connection, Sequence[Content]], None]) -> bool:
    """`take` gets the next entries in the transaction that moves the cursor. True if there may be more."""
    with store.read() as db:
        start = _place(db, cursor)
        texts = db.scalars(select(entries.c.text).where(entries.c.seq >= start).order_by(entries.c.seq).limit(batch))
        contents = [json.loads(text) for text in texts]
    if not contents:
        return False
    with store.write() as tx:
        if _place(tx, cursor) != start:
            return True  # Another thread or process was quicker.
        take(tx, contents)
        marks.put(tx, cursor, str(contents[-1]["seq"] + 1))
    return len(contents) == batch


def _place(db: Connection, cursor: str) -> int:
    return int(marks.get(db, cursor) or 0)
