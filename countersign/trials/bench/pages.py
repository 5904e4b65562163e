"""Every page of the console with 100,000 requests on record, beside the same with 1,000."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from timeit import timeit

from flask import Flask

from countersign.domain.clock import system_clock
from countersign.pipeline.desk import Desk
from countersign.pipeline.history import listing
from countersign.pipeline.history.listing import Wanted
from countersign.pipeline.history.rows import Status
from countersign.trials import inboxes
from countersign.trials.bench import postgres
from countersign.trials.bench.browser import logged_in, visit
from countersign.trials.bench.figures import Figure
from countersign.trials.bench.history import fill
from countersign.trials.practice import PRACTICE
from countersign.trials.throwaway import throwaway
from countersign.web.app import create_app
from countersign.web.trials import practice
from countersign.web.trials.practice_shops import Visits

SMALL, LARGE, ROUNDS = 1000, 100_000, 30

Pages = dict[str, Callable[[], str]]

# Beside every page that takes no argument. The searches are for a common word, a rare one, both, and two common
# words that never meet.
_PATHS = (
    "/dashboard?days=7", "/dashboard?days=90", "/requests?q=refund", "/requests?q=writer1500",
    "/requests?q=refund+writer1500@post.example", "/requests?q=invoice+order", "/requests?q=nowhere",
    "/requests?status=refused&rule=disputed", "/requests?before=600", "/queue?done=1", "/queue?need=answer", "/queue/1",
)  # fmt: skip
_QUESTIONS = ("How did this year go?", "Which rules fired?", "What is waiting?", "What happened to order 4101?")
_NOT_PAGES = ("/metrics", "/api/", "/requests/export.csv", "/login")


def measure(large: int = LARGE) -> list[Figure]:
    figures = _measure("SQLite", large, {}, {})
    if server := postgres.server():
        with postgres.database(server) as one, postgres.database(server) as other:
            figures += _measure("PostgreSQL", large, {"DATABASE_URL": one}, {"DATABASE_URL": other})
    return figures


@contextmanager
def shop_with(size: int, settings: Mapping[str, str]) -> Iterator[Desk]:
    day = inboxes.load("demo", system_clock())
    with throwaway(day.records, settings=settings) as shop:
        fill(shop.desk, day, size)
        if settings:
            # A server that had run for those days would have done it by itself.
            with shop.desk.store.write() as tx:
                tx.exec_driver_sql("ANALYZE")
        yield shop.desk


def whole_console(desk: Desk) -> Flask:
    app = create_app(desk, {})
    app.register_blueprint(practice.pages(Visits(PRACTICE, desk.clock)))
    return app


def pages_of(desk: Desk) -> Pages:
    client = logged_in(app := whole_console(desk), desk)
    with desk.store.read() as db:
        paid = listing.page(db, Wanted(status=Status.DONE), 1).rows[0].kept
    plain = [rule.rule for rule in app.url_map.iter_rules() if "GET" in (rule.methods or ()) and not rule.arguments]
    paths = {path: path for path in sorted([*plain, *_PATHS]) if not path.startswith(_NOT_PAGES)}
    paths |= {"/requests/NUMBER": f"/requests/{paid.number}", "/verify/DECISION": f"/verify/{paid.decision}"}
    pages: Pages = {name: partial(visit, client, path) for name, path in paths.items()}
    return pages | {each: partial(visit, client, "/dashboard/assistant", {"question": each}) for each in _QUESTIONS}


def _measure(engine: str, large: int, small_settings: Mapping[str, str], settings: Mapping[str, str]) -> list[Figure]:
    with ExitStack() as shops:
        small = pages_of(shops.enter_context(shop_with(SMALL, small_settings)))
        big = pages_of(shops.enter_context(shop_with(large, settings)))
        return [_figure(f"{name} at {large:,} requests", engine, big[name], small[name]) for name in big]


def _figure(name: str, engine: str, big: Callable[[], str], small: Callable[[], str]) -> Figure:
    """The best of many turns. A page is shorter than a time slice, so on a busy machine a median is mostly luck."""
    slow, quick = map(min, zip(*((timeit(big, number=1), timeit(small, number=1)) for _ in range(ROUNDS)), strict=True))
    beside = f"at {SMALL:,}"
    return Figure(f"{name}, {engine}", 1000 * slow, "ms", beside, 1000 * quick, target=2, group=f"Pages, {engine}")
