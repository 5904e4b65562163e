"""Makes a new database, or brings an older one up to date."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

import countersign.store.tables  # noqa: F401
from countersign.domain.errors import CountersignError
from countersign.store.columns import metadata

_MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(file.name.partition("_")[0] for file in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


def revision(db: Connection) -> str | None:
    if not inspect(db).has_table("alembic_version"):
        return None
    return str(db.scalar(text("SELECT version_num FROM alembic_version")))


def bring_up_to_date(tx: Connection) -> None:
    found = revision(tx)
    if found is not None and found not in REVISIONS:
        raise CountersignError("This shop's database was written by a newer Countersign. Upgrade Countersign.")
    if found is None:
        metadata.create_all(tx)
        # What `alembic stamp` would write. Alembic takes longer to import than most commands take to run.
        tx.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"))
        tx.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": REVISIONS[-1]})
        return

    from alembic import command, config

    settings = config.Config(attributes={"connection": tx})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")
