"""Small named values: positions, cursors and the times at which chores last ran."""

from datetime import date

from sqlalchemy import Connection, bindparam, select

from countersign.store import database
from countersign.store.tables.shop import marks

_GET = select(marks.c.value).where(marks.c.name == bindparam("name"))


def get(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(_GET, {"name": name})
    return value


def put(tx: Connection, name: str, value: str) -> None:
    database.put(tx, marks, name=name, value=value)


def count_within(tx: Connection, name: str, today: date, most: int) -> bool:
    """Counts one more today, unless there have been `most`."""
    day, _, count = (get(tx, name) or "").partition(" ")
    if room := (made := int(count) if day == today.isoformat() else 0) < most:
        put(tx, name, f"{today} {made + 1}")
    return room
