import json
from concurrent.futures import ThreadPoolExecutor

from tests.agents import shared_shop
from tests.baskets import KILN, SUPPLIERS, stock
from tests.commands import countersign, one_line_error


def test_the_owner_builds_a_basket_and_three_processes_run_its_cycle_once(database, tmp_path):
    (tmp_path / "kiln.csv").write_text(KILN.replace("24.00", "25.00"))
    with shared_shop(tmp_path / "home", suppliers=SUPPLIERS) as (shop, settings):
        agent = stock(shop)
        assert countersign("prices", "import", "kiln", tmp_path / "kiln.csv", **settings).returncode == 0
        lines = ("--invoice", "KW-77", "--item", "kiln", "G-1", 2, "--every", "week")
        basket = countersign("basket", "new", "Stock", *lines, **settings).stdout.strip()
        assert "not been approved" in one_line_error(countersign("basket", "run", basket, **settings))
        assert "230.00 a week" in countersign("basket", "approve", basket, typed="y\n", **settings).stderr
        with ThreadPoolExecutor(3) as pool:
            runs = list(pool.map(lambda _: countersign("basket", "run", basket, "--json", **settings), range(3)))
        assert len({tuple(line["receipt"]["id"] for line in json.loads(run.stdout)["lines"]) for run in runs}) == 1
        assert sorted(amount for _, amount, _ in shop.moved()) == ["180.00", "50.00"]

        assert countersign("autopilot", agent.granted(), "3 x box", **settings).stdout.startswith("ALLOW   3.60 USD")
        record = countersign("track-record", "sign", "buyer", **settings).stdout
    assert "Spent: 3.60 USD" in countersign("track-record", "check", "-", typed=record).stdout


def test_the_agents_demo_tells_its_story():
    done = countersign("demo", "--agents", "--once")
    assert done.stdout.endswith(
        "11 requests: 4 allowed, 1 held, 6 refused. 313.50 USD moved on the simulated PayPal.\n"
    )
    assert "The price has risen" in done.stdout and not done.stderr
