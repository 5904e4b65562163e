"""A page's work is counted in SQLite's own steps, which unlike time is the same on every run."""

import pytest
from sqlalchemy import event, func, insert, select

from countersign.store.tables.ledger import entries
from countersign.store.tables.mail import inbox, outbox, queue
from countersign.store.tables.money import decisions
from tests.console import client_of
from tests.holds import hold, link_in

PAGES = (
    "/queue", "/queue?need=answer", "/queue?need=approval&after=500", "/queue?done=1", "/queue/1", "/setup",
    "/setup/limits", "/setup/mode", "/setup/knowledge", "/setup/orders", "/setup/suppliers", "/setup/connections",
    "/setup/shop",
)  # fmt: skip


def grow_to(shop, size):
    """Copies of the first request, half of them still waiting."""
    with shop.desk.store.write() as tx:
        first = {table: tx.execute(select(table)).first()._asdict() for table in (inbox, outbox, queue, decisions)}
        first[entries] = tx.execute(select(entries).where(entries.c.kind == "decision")).first()._asdict()
        text, decision = first[entries]["text"], first[decisions]["id"]
        changes = {
            inbox: lambda n: {"id": n, "digest": str(n), "thread": n},
            outbox: lambda n: {"id": n, "key": str(n), "mail": n, "thread": n},
            queue: lambda n: {"id": n, "key": str(n), "mail": n, "closed_at": shop.clock() if n % 2 else None},
            decisions: lambda n: {"id": str(n), "mail": n, "order_key": n},
            entries: lambda n: {"seq": n, "decision": str(n), "text": text.replace(decision, str(n))},
        }
        numbers = range(tx.scalar(select(func.max(entries.c.seq))) + 1, size)
        for table, change in changes.items():
            tx.execute(insert(table), [first[table] | change(n) for n in numbers])


def requests(console, link):
    gets = {path: lambda path=path: console.get(path) for path in (*PAGES, link)}
    return gets | {"preview": lambda: console.post("/setup/limits/preview", data={"refund_each": "500"})}


@pytest.mark.sqlite
def test_no_page_works_harder_as_history_grows(open_shop):
    shop, steps = open_shop(mode="approve"), []
    pages = requests(client_of(shop.desk).log_in(), link_in(hold(shop)))

    @event.listens_for(shop.desk.store.engine, "checkout")
    def count(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    def work(request):
        steps.clear()
        assert request().status_code == 200
        return len(steps)

    grow_to(shop, 1000)
    before = {name: work(request) for name, request in pages.items()}
    grow_to(shop, 5000)
    assert (
        before["/queue"] and [name for name, request in pages.items() if work(request) > 1.2 * before[name] + 5] == []
    )
