"""The engine, and the one kind of transaction in which anything changes."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from threading import Lock

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from countersign.domain.clock import Clock, system_clock
from countersign.domain.errors import CountersignError
from countersign.store import postgres, schema
from countersign.store.outages import outage

BUSY_SECONDS = 30

Insert = sqlite.Insert | postgresql.Insert
_INSERTS: dict[str, Callable[[Table], Insert]] = {"sqlite": sqlite.insert, "postgresql": postgresql.insert}


class Store:
    def __init__(self, url: str | URL, durable: bool = True) -> None:
        """`durable=False` does not wait for the disk. It is for throwaway homes."""
        self.engine = _engine(url, durable)
        self.shared = self.engine.dialect.name == "postgresql"
        """Whether processes on other machines may be using it."""
        self.refuses_writes = False
        """From a write that met an outage until one that succeeds."""
        self._server_clock = postgres.ServerClock() if self.shared else None
        self.clock: Clock = self._server_clock or system_clock
        # SQLite makes a waiting writer sleep and poll; threads of one process can queue here instead.
        self._turn = Lock()
        try:
            with self.read() as db:
                current = schema.revision(db) == schema.REVISIONS[-1]
            if not current:
                with self.write() as tx:
                    schema.bring_up_to_date(tx)
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            remedy = "Check its URL, and that the database exists" if self.shared else "Check COUNTERSIGN_HOME"
            raise CountersignError(f"The database cannot be opened ({cause}). {remedy}.") from None

    def read(self) -> Connection:
        db = self.engine.connect()
        if self._server_clock:
            self._server_clock.keep_up(db)
        return db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that runs alone in the shop, across threads, processes and machines."""
        with self._turn:
            try:
                with self.read() as tx:
                    if self.shared:
                        postgres.take_turn(tx)
                    else:
                        tx.exec_driver_sql("BEGIN IMMEDIATE")
                    yield tx
                    tx.commit()
            except DBAPIError as error:
                self.refuses_writes = bool(outage(error))
                raise
            self.refuses_writes = False

    def leasing(self) -> AbstractContextManager[Connection]:
        """For leases, of which each statement stands alone. On PostgreSQL they wait for no writer and hold no lock."""
        return self.read().execution_options(isolation_level="AUTOCOMMIT") if self.shared else self.write()

    def close(self) -> None:
        self.engine.dispose()


def upsert(db: Connection, table: Table) -> Insert:
    """An insert that can say what to do on a conflict."""
    return _INSERTS[db.dialect.name](table)


def put(tx: Connection, table: Table, **row: object) -> None:
    """Insert a row, or replace the one with its primary key."""
    tx.execute(_merging(tx.dialect.name, table, tuple(row)), row)


def add_to(tx: Connection, table: Table, column: str, /, **row: object) -> None:
    """Insert a row, or add its value in this column to the one with its primary key."""
    tx.execute(_merging(tx.dialect.name, table, (column,), adding=True), row)


@cache
def _merging(dialect: str, table: Table, columns: tuple[str, ...], adding: bool = False) -> Insert:
    """Building a statement costs several times what running it does."""
    new = _INSERTS[dialect](table)
    changes = {name: table.c[name] + new.excluded[name] if adding else new.excluded[name] for name in columns}
    return new.on_conflict_do_update(index_elements=table.primary_key, set_=changes)


def _engine(address: str | URL, durable: bool) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return postgres.engine_for(url)
    if url.get_backend_name() != "sqlite":
        raise CountersignError("COUNTERSIGN_DATABASE_URL is not a postgresql:// address. Unset it to use SQLite.")
    engine = create_engine(
        url,
        connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("journal_mode=WAL", f"synchronous={'FULL' if durable else 'OFF'}", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")
        # Mail text that has had its time is overwritten, and not left readable in free pages.
        connection.execute("PRAGMA secure_delete=ON")

    return engine
