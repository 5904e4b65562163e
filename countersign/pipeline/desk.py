"""The parts of one shop, wired together. Every door works on a Desk."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Condition, Event

import httpx

from countersign.agent.agent import Agent, agent_for
from countersign.domain.clock import Clock, system_clock
from countersign.domain.errors import BadSetting, CountersignError
from countersign.domain.money import BadAmount, Money
from countersign.domain.proposal import Usage
from countersign.domain.shop import Shop
from countersign.paypal.connection import HOSTS, Connection
from countersign.paypal.reader import Reader
from countersign.runtime.runtime import Runtime
from countersign.runtime.subjects import Wallet
from countersign.senders.dns import Resolver, system_resolver
from countersign.shop import policy
from countersign.shop.export import stored_records
from countersign.store import marks
from countersign.store.database import Store
from countersign.store.home import SIMULATOR_FILE, Home

DEFAULT_PORT = 8750
SIMULATED = "simulated"


class Bell:
    """Wakes this process's loops at once. Work left by other processes is found when a wait runs out."""

    def __init__(self) -> None:
        self._changed = Condition()
        self.rings = 0

    def ring(self) -> None:
        with self._changed:
            self.rings += 1
            self._changed.notify_all()

    def wait(self, since: int, seconds: float) -> None:
        """`since` is `rings` as it stood before the caller last looked for work, so that no ring is missed."""
        with self._changed:
            self._changed.wait_for(lambda: self.rings != since, seconds)


@dataclass(frozen=True, slots=True)
class ModelCap:
    """The most that the model may cost in a day. Calls are capped too, since not every model has a known price."""

    cost_micros: int
    calls: int

    def allows(self, spent: Usage) -> bool:
        return spent.cost_micros < self.cost_micros and spent.calls < self.calls


@dataclass
class Desk:
    home: Home
    store: Store
    clock: Clock
    environment: str
    """`live`, `sandbox` or `simulated`."""
    connection: Connection
    paypal: Reader
    runtime: Runtime
    agent: Agent
    model_cap: ModelCap
    resolver: Resolver | None
    links_key: bytes = field(repr=False)
    public_url: str = ""
    local_url: str = f"http://127.0.0.1:{DEFAULT_PORT}"
    bell: Bell = field(default_factory=Bell)
    outdated: Event = field(default_factory=Event)
    """Set once the home's settings have been changed, so that this Desk should give way to a new one."""

    @property
    def live(self) -> bool:
        return self.environment == "live"

    @property
    def owners_url(self) -> str:
        return self.public_url or self.local_url

    def shop(self) -> Shop:
        with self.store.read() as db:
            return policy.load(db)


@contextmanager
def open_desk(
    home: Home,
    clock: Clock = system_clock,
    *,
    transport: httpx.BaseTransport | None = None,
    resolver: Resolver | None = None,
    durable: bool = True,
) -> Iterator[Desk]:
    """`transport` and `resolver` stand in for PayPal and DNS."""
    store = home.open(durable)
    clock = store.clock if clock is system_clock else clock
    try:
        links_key = home.key("links")
        environment, connection = _paypal(home, store, clock, transport)
        try:
            desk = Desk(
                home, store, clock, environment, connection, Reader(connection, clock),
                Runtime(store, connection, clock, environment == SIMULATED, links_key, _wallet(home)),
                agent_for(home.settings), _model_cap(home), resolver or system_resolver(),
                links_key, public_url_of(home),
            )  # fmt: skip
            _bind(store, environment)
            yield desk
        finally:
            connection.close()
    finally:
        store.close()


def _paypal(home: Home, store: Store, clock: Clock, transport: httpx.BaseTransport | None) -> tuple[str, Connection]:
    choice = home.require("PAYPAL", "live, sandbox, simulated or a simulator's URL")
    if (environment := choice.lower()) in HOSTS:
        client_id = home.require("PAYPAL_CLIENT_ID", f"the client id of your PayPal app for {environment}")
        secret = home.require("PAYPAL_CLIENT_SECRET", f"the secret of your PayPal app for {environment}")
        return environment, Connection(HOSTS[environment], client_id, secret, transport)
    if environment != SIMULATED:
        # Real credentials stay away from a simulator, and PayPal's own address cannot pass for one.
        return SIMULATED, Connection(choice, SIMULATED, SIMULATED, transport)
    if transport is None:
        from countersign.paypal.simulator import Simulator

        with store.read() as db:
            transport = Simulator(stored_records(db), clock, home.path / SIMULATOR_FILE).transport()
    return SIMULATED, Connection("http://127.0.0.1", SIMULATED, SIMULATED, transport)


def _bind(store: Store, environment: str) -> None:
    """Test money and real money must never share a ledger."""
    with store.write() as tx:
        policy.load(tx)
        bound = marks.get(tx, "paypal")
        if bound is None:
            marks.put(tx, "paypal", environment)
        elif bound != environment:
            raise CountersignError(
                f"This home belongs to PayPal {bound}, but COUNTERSIGN_PAYPAL is {environment}. "
                f"Set it back, or make a new home for {environment} with `countersign export` and `countersign init`."
            )


def _model_cap(home: Home) -> ModelCap:
    try:
        cents = Money.parse(home.settings.get("MODEL_DAILY_USD", "2.00"), "USD").minor
    except BadAmount:
        raise BadSetting("MODEL_DAILY_USD", "an amount such as 2.00") from None
    return ModelCap(cents * 10_000, home.number("MODEL_DAILY_CALLS", 2000))


def _wallet(home: Home) -> Wallet:
    console = public_url_of(home) or f"http://127.0.0.1:{DEFAULT_PORT}"
    return Wallet(f"{console}/queue", home.settings.get("PAYPAL_VAULT_ID", ""))


def public_url_of(home: Home) -> str:
    url = home.settings.get("PUBLIC_URL", "").rstrip("/")
    if url and not (url.startswith(("https://", "http://")) and url.isprintable() and set(url).isdisjoint(" ?#")):
        raise BadSetting("PUBLIC_URL", "an address such as https://desk.example.com")
    return url
