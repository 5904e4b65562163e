"""A shop on the simulated PayPal, in a home of its own, with no way to the real one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from countersign.domain.clock import Clock, system_clock
from countersign.domain.records import Records
from countersign.paypal.simulator import Simulator
from countersign.pipeline.desk import SIMULATED, Desk, open_desk
from countersign.pipeline.setup.founding import found
from countersign.senders.dns import Resolver
from countersign.store.home import SIMULATOR_FILE, Home


@dataclass(frozen=True)
class Throwaway:
    desk: Desk
    simulator: Simulator


class NoDns:
    def txt(self, name: str) -> list[str]:
        return []


@contextmanager
def throwaway(
    records: Records,
    clock: Clock = system_clock,
    settings: Mapping[str, str] | None = None,
    *,
    keep: Path | None = None,
    resolver: Resolver | None = None,
    durable: bool = False,
) -> Iterator[Throwaway]:
    """`keep` makes the home there and leaves it, with the simulator's books."""
    with TemporaryDirectory(prefix="countersign-") as scratch:
        home = Home(keep or Path(scratch), {**(settings or {}), "PAYPAL": SIMULATED})
        found(home, records, clock(), durable)
        simulator = Simulator(records, clock, keep / SIMULATOR_FILE if keep else None)
        transport = simulator.transport()
        with open_desk(home, clock, transport=transport, resolver=resolver or NoDns(), durable=durable) as desk:
            yield Throwaway(desk, simulator)
