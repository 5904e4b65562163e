"""Takes text out of mail and letters. The rows stay, since they are what keeps a mail from being handled twice."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, Engine, Table, delete, update

from countersign.domain.errors import CountersignError
from countersign.domain.text import ERASED
from countersign.store import search
from countersign.store.outbox import Delivery
from countersign.store.tables.mail import inbox, outbox, queue, raw_mail


def wipe_mail(tx: Connection, mail: int, **more: object) -> None:
    tx.execute(delete(raw_mail).where(raw_mail.c.mail == mail))
    words = {"subject": ERASED, "own_words": "", "unreadable": "", "draft": None}
    tx.execute(update(inbox).where(inbox.c.id == mail).values(words | more))
    tx.execute(update(queue).where(queue.c.mail == mail).values(reason=ERASED, draft=""))
    search.index_mail(tx, mail)


def wipe_letters(tx: Connection, which: ColumnElement[bool], **more: object) -> None:
    """One that has not left yet never will."""
    unsent = outbox.c.state.in_((Delivery.WAITING, Delivery.WITHHELD))
    tx.execute(update(outbox).where(which, unsent).values(state=Delivery.DROPPED, due_at=None))
    tx.execute(update(outbox).where(which).values(subject=ERASED, body="", error="", **more))


def compact(engine: Engine, tables: Iterable[Table]) -> None:
    """Rewrite the database's files, in whose free space and log old text would otherwise stay readable."""
    if engine.dialect.name == "postgresql":
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as db:
            names = ", ".join(engine.dialect.identifier_preparer.format_table(table) for table in tables)
            db.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {names}")
            # The planner's old samples of each column are text too.
            db.exec_driver_sql("VACUUM FULL pg_statistic")
        return
    with engine.connect() as db:
        db.exec_driver_sql("VACUUM")
        busy = db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    if busy:
        raise CountersignError(
            "The data is erased, but another program is reading the database, so its log still holds a copy. "
            "Close that program and run this again."
        )
