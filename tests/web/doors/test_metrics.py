import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import event, update

from countersign.domain.email import Intake
from countersign.domain.proposal import Usage
from countersign.pipeline.history.following import catch_up
from countersign.pipeline.setup import api_tokens
from countersign.pipeline.setup.api_tokens import Scope
from countersign.store import inbox, spending
from countersign.store.tables.money import transfers
from tests.console import client_of
from tests.shops import DANA, OMAR, Scripted, refund


def bearer(shop, scope=Scope.READ):
    with shop.desk.store.write() as tx:
        return {"Authorization": f"Bearer {api_tokens.make(tx, 'Prometheus', scope, 'test', shop.clock())[1]}"}


def scrape(shop, not_ready=None):
    response = client_of(shop.desk, not_ready).get("/metrics", headers=bearer(shop))
    assert response.status_code == 200
    samples = (sample for family in text_string_to_metric_families(response.text) for sample in family.samples)
    return {" ".join((s.name.removeprefix("countersign_"), *sorted(s.labels.values()))): s.value for s in samples}


def test_it_takes_a_token_that_reads_and_nothing_less(shop, console):
    assert console.get("/metrics").status_code == 401
    assert console.get("/metrics", headers={"Authorization": "Bearer guess"}).status_code == 401
    assert console.get("/metrics", headers=bearer(shop, Scope.AGENT)).status_code == 403
    assert {name for name, value in scrape(shop).items() if value} == {
        "ready",
        "model_daily_cap_usd",
        "ledger_entries_total",
    }


def test_the_figures_follow_the_shop(open_shop, each_database):
    shop = open_shop(settings=each_database)
    shop.write("Please refund order 1001.", agent=Scripted(refund()))
    shop.write("Please refund order 1002.", OMAR, agent=Scripted(refund("1002")))
    with shop.desk.store.write() as tx:
        for raw in (b"first", b"behind it"):
            inbox.add(tx, raw, DANA, Intake.IMAP, shop.clock())
        tx.execute(update(transfers).values(outcome="unknown", due_at=shop.clock()))
        spending.add(tx, "2027-03-10", Usage("", cost_micros=250_000))
        spending.add(tx, "2027-03-09", Usage("", cost_micros=500_000))
    catch_up(shop.desk)
    shop.clock.advance(seconds=90)
    expected = {
        "ready": 0, "inbox_mails": 2, "outbox_letters": len(shop.letters()), "queue_items": 1, "unknown_transfers": 1,
        "decisions allow on its way": 1, "decisions hold waits for owner": 1, "decisions refuse refused": 0,
        "model_today_usd": 0.25, "model_usd_total": 0.75, "model_calls_total": 2,
    } | {f"{name}_oldest_seconds": 90 for name in ("inbox", "outbox", "queue", "unknown")}  # fmt: skip
    scraped = scrape(shop, {"imap": "Not yet."})
    assert {name: scraped[name] for name in expected} == expected


@pytest.mark.sqlite
def test_a_scrape_scans_no_table_that_grows_with_each_mail(open_shop):
    shop, asked = open_shop(), []
    client, headers = client_of(shop.desk), bearer(shop)
    event.listen(shop.desk.store.engine, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
    client.get("/metrics", headers=headers)
    with shop.desk.store.read() as db:
        steps = [row[3] for sql, given in asked[:] for row in db.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", given)]
    growing = [
        step for step in steps if step.split()[1] in ("inbox", "outbox", "queue", "transfers", "tallies", "decisions")
    ]
    assert len(growing) >= 5
    assert [step for step in growing if not (step.startswith("SEARCH") and "?" in step)] == []
