"""`countersign import` on invented Shopify exports of two sizes, each in a process and a home of its own."""

import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.records import Records
from countersign.domain.shop import Limits, Shop
from countersign.pipeline.setup.founding import found
from countersign.store.home import Home
from countersign.sync.exports import shopify
from countersign.trials.bench.figures import Figure
from countersign.trials.bench.processes import COMMAND, environment

FEW, MANY = 10_000, 100_000
# As wide as Shopify's own, most of which an import has to read past.
COLUMNS = 79
_START = datetime(2024, 1, 1, tzinfo=UTC)
_LIMIT = Money(5000, "USD")
_SHOP = Shop(
    "Bench", "help@shop.example", "me@shop.example", "USD", "UTC", Limits(_LIMIT, _LIMIT, _LIMIT, _LIMIT, 30, 2)
)


class _Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def measure(few: int = FEW, many: int = MANY) -> list[Figure]:
    # The small import runs on both sides of the big one, in case the machine gets busier or quieter meanwhile.
    before, big, after = _import(few), _import(many), _import(few)
    small = _Cost(*map(fmean, zip(before, after, strict=True)))
    name, yardstick, target = f"Importing {many:,} orders", f"{few:,} orders", 1.2 * many / few
    return [
        Figure(name, big.seconds, "s", yardstick, small.seconds, target),
        Figure(f"{name}, processor time", big.processor_seconds, "s", yardstick, small.processor_seconds, target),
        Figure(f"{name}, peak memory", big.megabytes, "MB", target=300),
    ]


def _import(count: int) -> _Cost:
    with TemporaryDirectory() as folder:
        home, export = Home(Path(folder, "home")), Path(folder, "orders.csv")
        found(home, Records(_SHOP), _START)
        write_export(export, range(count))
        command = [*COMMAND, "import", "--json", str(export)]
        start = time.perf_counter()
        with subprocess.Popen(command, env=environment(HOME=home.path), stdout=subprocess.PIPE) as run:
            printed = run.stdout.read() if run.stdout else b""
            _, status, usage = os.wait4(run.pid, 0)
        seconds = time.perf_counter() - start
    if status or json.loads(printed)["added"] != count:
        raise CountersignError("The import did not add every order, so its time means nothing. See its message above.")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return _Cost(seconds, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


def write_export(path: Path, numbers: range) -> None:
    columns = shopify.LAYOUT.columns
    others = [f"Other {place}" for place in range(COLUMNS - len(columns))]
    filler = ["" if place % 4 else "12 Example Street" for place in range(len(others))]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*(headings[0] for headings in columns.values()), *others])
        for number in numbers:
            for row in _rows(number):
                writer.writerow([*(row.get(name, "") for name in columns), *filler])


def _rows(number: int) -> Iterator[dict[str, str]]:
    """Two items an order; one order in twenty is partly refunded."""
    at = f"{_START + timedelta(minutes=5 * number):%Y-%m-%d %H:%M:%S %z}"
    both = {"number": f"#{1001 + number}", "email": f"buyer{number}@post.example", "date": at}
    yield both | {
        "status": "paid" if number % 20 else "partially_refunded",
        "refunded": "0.00" if number % 20 else "9.00",
        "paid": at,
        "currency": "USD",
        "subtotal": "45.00",
        "shipping": "5.00",
        "tax": "3.60",
        "total": "53.60",
        "method": "PayPal Express Checkout",
        "tokens": f"r{number:024}",
        "buyer": f"Zoë Wójcik {number}",
        "item": "Assam tea",
        "quantity": "2",
        "price": "18.00",
    }
    yield both | {"item": "Mug", "quantity": "1", "price": "9.00"}
