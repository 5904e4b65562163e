import pytest
from sqlalchemy import text

from countersign.domain.errors import CountersignError
from countersign.pipeline.desk import open_desk
from countersign.pipeline.setup.founding import found
from countersign.shop.shopfile import records_from
from countersign.store.home import Home
from tests.shops import NOW, shop_file


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    found(home, records_from(shop_file()), NOW)
    return home


def test_nothing_in_a_home_is_readable_by_others(home):
    paths = [home.path, *home.path.rglob("*")]
    assert len(paths) > 3
    assert [path.name for path in paths if path.stat().st_mode & 0o077] == []


def test_a_home_is_never_founded_twice(home):
    with pytest.raises(CountersignError, match="already holds a shop"):
        found(home, records_from(shop_file()), NOW)


def test_a_home_stays_with_its_first_paypal(home):
    with open_desk(Home(home.path, {"PAYPAL": "simulated"})) as desk:
        assert not desk.live
    live = Home(home.path, {"PAYPAL": "live", "PAYPAL_CLIENT_ID": "id", "PAYPAL_CLIENT_SECRET": "secret"})
    with pytest.raises(CountersignError, match="belongs to PayPal simulated"), open_desk(live):
        pass


def test_a_database_from_a_newer_release_is_left_alone(home):
    store = home.open()
    with store.write() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    store.close()
    with pytest.raises(CountersignError, match="newer Countersign"):
        home.open()


def test_the_environment_overrides_the_homes_file(home, monkeypatch):
    (home.path / ".env").write_text("\ufeffCOUNTERSIGN_PAYPAL=sandbox\r\nCOUNTERSIGN_PAYPAL_CLIENT_SECRET=a${b}c\r\n")
    monkeypatch.setenv("COUNTERSIGN_HOME", str(home.path))
    monkeypatch.setenv("COUNTERSIGN_PAYPAL", "simulated")
    settings = Home.from_environment().settings
    assert (settings["PAYPAL"], settings["PAYPAL_CLIENT_SECRET"]) == ("simulated", "a${b}c")


def test_a_mistake_with_a_shared_database_names_its_own_remedy(tmp_path, postgres):
    settings = {"DATABASE_URL": postgres.new_database(with_tables=True), "PAYPAL": "simulated"}
    first, second = Home(tmp_path / "first", settings), Home(tmp_path / "second", settings)
    found(first, records_from(shop_file()), NOW)
    with pytest.raises(CountersignError, match="copy another worker's home"), open_desk(second):
        pass
    with pytest.raises(CountersignError, match="DATABASE_URL to an empty database"):
        found(second, records_from(shop_file()), NOW)
    with pytest.raises(CountersignError, match="If the shop is on PostgreSQL, set COUNTERSIGN_DATABASE_URL"):
        Home(first.path).open()
