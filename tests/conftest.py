import os
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def pytest_addoption(parser):
    parser.addoption("--database", choices=("sqlite", "postgresql"), default="sqlite", help="where shops are kept")


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite: not run on PostgreSQL, being about SQLite or no database")


def pytest_collection_modifyitems(config, items):
    """On PostgreSQL, run only the tests for which that is a change."""
    if config.getoption("--database") == "postgresql":
        config.hook.pytest_deselected(items=[item for item in items if not _follows_the_option(item)])
        items[:] = filter(_follows_the_option, items)


def _follows_the_option(item):
    names_its_own = not {"each_database", "postgres"}.isdisjoint(item.fixturenames)
    return "database" in item.fixturenames and not names_its_own and not item.get_closest_marker("sqlite")


def missing(why):
    """Skip for want of something outside the project. CI has everything, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


@pytest.fixture(scope="session")
def shared():
    """The folder of public sample files, which is kept beside the project."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        missing("the public sample files are not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def postgres():
    """A tests.postgres.Postgres."""
    from tests.postgres import PROGRAM, postgres_server

    if PROGRAM is None:
        missing("postgresql is missing")
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def database(request):
    """Every fixture or test that opens a shop asks for this, and so runs under `--database postgresql` too."""
    if request.config.getoption("--database") == "postgresql":
        from tests import shops

        shops.SERVERS.append(request.getfixturevalue("postgres"))


@pytest.fixture(params=["sqlite", "postgresql"])
def each_database(request):
    """Settings for a test that always runs on both."""
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database(with_tables=True)}


@pytest.fixture
def open_shop(database):
    """`open_shop(**changes_to_the_shop_file)` gives a tests.shops.Trial, closed after the test."""
    from tests.shops import trial

    with ExitStack() as stack:
        yield lambda **changes: stack.enter_context(trial(**changes))


@pytest.fixture
def shop(open_shop):
    return open_shop()


@pytest.fixture
def visitor(shop):
    """A client of the shop's console that is not logged in."""
    from tests.console import client_of

    return client_of(shop.desk)


@pytest.fixture
def console(shop):
    """A client of the shop's console, logged in as the owner."""
    from tests.console import client_of

    return client_of(shop.desk).log_in()


@pytest.fixture
def browser():
    """Chromium. Open pages with tests.browser.tab."""
    from tests.browser import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def books(database):
    """A tests.imports.Books: a shop with no orders, and no more than its database."""
    from tests.imports import new_books

    with new_books() as made:
        yield made
