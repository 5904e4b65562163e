"""Every release's stored home must open. `scripts/store-home` makes one."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from countersign.evidence import receipts, verifier
from countersign.ledger import chain
from countersign.paypal.simulator import Simulator
from countersign.pipeline.desk import open_desk
from countersign.pipeline.holds import queue_actions
from countersign.pipeline.upkeep.moving import move_database
from countersign.runtime import spending
from countersign.shop.export import records_json, stored_records
from countersign.store.columns import metadata
from countersign.store.home import Home
from countersign.store.queue import Need
from countersign.store.tables.mail import inbox
from countersign.store.tables.money import decisions, transfers
from countersign.trials.throwaway import NoDns, Throwaway
from tests.shops import Clock, Trial
from tests.stored_homes import DATABASES, FOLDER, UNASKED

RELEASES = sorted(FOLDER.iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    about = json.loads((request.param / "home.json").read_text())
    (tmp_path / "keys").mkdir()
    for name, key in about["keys"].items():
        (tmp_path / "keys" / name).write_text(key)
    for name in DATABASES:
        with closing(sqlite3.connect(tmp_path / f"{name}.db")) as db:
            db.executescript((request.param / f"{name}.sql").read_bytes().decode())
    return about


def holds(new, old):
    """A later release may export more fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_the_migrations_lead_to_the_tables_of_today(stored, tmp_path):
    with closing(Home(tmp_path).open()) as store, store.read() as db:
        changes = compare_metadata(MigrationContext.configure(db), metadata)
    assert changes == [], "Write a migration or, if this version is not released yet, run scripts/store-home."


def test_mail_that_waited_behind_other_addresses_is_due_after_an_upgrade(stored, tmp_path):
    with closing(sqlite3.connect(tmp_path / "countersign.db")) as db, db:
        db.execute("UPDATE inbox SET finished = 0, lane = id % 2 WHERE id <= 4")
    with closing(Home(tmp_path).open()) as store, store.read() as db:
        assert sorted(db.scalars(select(inbox.c.id).where(inbox.c.due_at.is_not(None)))) == [1, 2]


def test_a_mandate_has_spent_as_much_after_an_upgrade_as_before(stored, tmp_path):
    with closing(Home(tmp_path).open()) as store, store.read() as db:
        [paid] = db.execute(select(transfers).where(transfers.c.mandate.is_not(None)))
        assert spending.of_mandate(db, paid.mandate) == spending.Spend(paid.amount, {str(paid.cycle): paid.amount})
        last = chain.entry_at(db, chain.size(db) - 1)
    assert last.text.encode() == chain.canonical(last.content)


@pytest.mark.parametrize("moved", [False, True], ids=["in place", "moved to PostgreSQL"])
def test_a_stored_home_verifies_exports_and_goes_on_working(stored, tmp_path, moved, request):
    clock, settings = Clock(datetime.fromisoformat(stored["now"])), {"PAYPAL": "simulated"}
    if moved:
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        move_database(Home(tmp_path), settings["DATABASE_URL"])
    home = Home(tmp_path, settings)
    with closing(home.open()) as store, store.read() as db:
        # Reading a row parses the documents in it.
        assert sum(len(db.execute(select(table)).all()) for table in metadata.sorted_tables) > 100
        records, made = stored_records(db), db.scalars(select(decisions.c.id)).all()
    assert holds(records_json(records), stored["export"])

    simulator = Simulator(records, clock, tmp_path / "simulator.db")
    with closing(simulator), open_desk(home, clock, transport=simulator.transport(), resolver=NoDns()) as desk:
        shop = Trial(Throwaway(desk, simulator), clock)
        assert all(verifier.check(receipts.receipt(home, desk.store, each, None)) for each in made)
        before, hold = len(shop.moved()), next(item for item in shop.queue() if item.need is Need.APPROVAL)
        shop.tick(minutes=1)
        shop.write(f"Please refund order {UNASKED[0]}.", UNASKED[1])
        queue_actions.approve(desk, hold.id, "test")
        assert [record for record, _, _ in shop.moved()[before:]] == [UNASKED[0], "1002"]
        assert "We have refunded" in shop.letters("sam@post.example")[-1].body
        assert shop.ledger_break() is None
