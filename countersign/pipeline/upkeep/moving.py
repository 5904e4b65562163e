"""Moves a shop from SQLite to PostgreSQL. At no moment can both copies be run."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from countersign.domain.errors import CountersignError
from countersign.ledger import chain
from countersign.ledger.verify import first_break
from countersign.shop import policy
from countersign.store import marks
from countersign.store.copying import copy_tables, sqlite_store
from countersign.store.database import Store
from countersign.store.home import MOVED_TO, PREFIX, Home

_FINISHED = "move finished"


def move_database(home: Home, url: str) -> int:
    """Returns how many rows were copied."""
    if "DATABASE_URL" in home.settings:
        raise CountersignError(f"{PREFIX}DATABASE_URL is set, so this home is not on SQLite. If it still is, unset it.")
    if not url.startswith(("postgresql://", "postgres://")):
        raise CountersignError("That is not a PostgreSQL address. Give one like postgresql://user@host/countersign.")
    home.require_shop()
    with closing(sqlite_store(home.database_file)) as old, _alone(old) as source, closing(Store(url)) as new:
        address = new.engine.url
        place = f"{address.host or 'this machine'}:{address.port or 5432}/{address.database}"
        # A move that was cut short at its last step may be made again, but never to a second place.
        # After one that finished, this file knows nothing of what has been paid since.
        if (earlier := marks.get(source, MOVED_TO)) and (earlier != place or marks.get(source, _FINISHED)):
            raise CountersignError(
                f"This shop has been moved to {earlier}. Set {PREFIX}DATABASE_URL to that, or restore a backup."
            )
        policy.load(source)
        require_whole(source)
        with new.write() as target:
            count = copy_tables(source, target)
            marks.put(target, MOVED_TO, "")
            require_whole(target)
            chain.append(target, "moved", {"to": "postgresql", "rows": count}, new.clock())
            marks.put(source, MOVED_TO, place)
            source.commit()
        marks.put(source, _FINISHED, place)
        source.commit()
    home.save({f"{PREFIX}DATABASE_URL": url})
    return count


def require_whole(db: Connection) -> None:
    if broken := first_break(db):
        raise CountersignError(f"The ledger is broken, so nothing was done. {broken} Use an earlier backup.")


@contextmanager
def _alone(store: Store) -> Iterator[Connection]:
    """SQLite gives this lock only while no other connection is open, idle or not, and it lasts until this closes."""
    with store.read() as db:
        try:
            for statement in ("PRAGMA busy_timeout=0", "PRAGMA locking_mode=EXCLUSIVE", "BEGIN EXCLUSIVE"):
                db.exec_driver_sql(statement)
        except OperationalError:
            raise CountersignError("The shop is running. Stop `countersign run` and any MCP server first.") from None
        yield db
