"""Figures for Prometheus. All but readiness come from the database, so every worker gives the same."""

from collections.abc import Iterator
from datetime import datetime

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import Connection

from countersign.ledger import chain
from countersign.pipeline.history.figures import Figures, figures
from countersign.pipeline.history.rows import HELD, MOVED, Status
from countersign.pipeline.setup.api_tokens import Scope
from countersign.store import backlog, spending
from countersign.web.api.serving import admitted
from countersign.web.frame.context import current_desk, current_shop, self_authenticating, waiting_for

blueprint = Blueprint("metrics", __name__)

_MICROS = 1_000_000
_BACKLOGS = (
    ("inbox", "mails", "Mails that have not ended", backlog.of_inbox),
    ("outbox", "letters", "Letters waiting to be sent", backlog.of_outbox),
    ("queue", "items", "Items waiting for the owner", backlog.of_queue),
    ("unknown", "transfers", "Transfers that PayPal has not answered", backlog.of_unknown_transfers),
)
_VERDICTS = {
    "allow": (*MOVED, Status.FAILED),
    "hold": (*HELD, Status.DECLINED, Status.REPLACED),
    "refuse": (Status.REFUSED,),
}


@blueprint.get("/metrics")
@self_authenticating
def metrics() -> Response:
    """Loopback earns no trust here: behind a proxy, every request comes from it."""
    admitted((Scope.READ, Scope.FULL))
    registry = CollectorRegistry()
    registry.register(_Shop())
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


class _Shop(Collector):
    def collect(self) -> Iterator[Metric]:
        desk = current_desk()
        now = desk.clock()
        today = current_shop().day(now).isoformat()
        yield _gauge("ready", "1 if this process would handle mail that arrives", not waiting_for())
        yield _gauge("model_daily_cap_usd", "The most that the model may cost", desk.model_cap.cost_micros / _MICROS)
        with desk.store.read() as db:
            yield from _backlogs(db, now)
            yield from _history(figures(db, None))
            yield _gauge("model_today_usd", "The model's cost today", spending.on(db, today).cost_micros / _MICROS)
            yield CounterMetricFamily("countersign_ledger_entries", "Entries in the ledger", chain.size(db))


def _backlogs(db: Connection, now: datetime) -> Iterator[Metric]:
    for name, unit, meaning, count in _BACKLOGS:
        size, oldest = count(db)
        yield _gauge(f"{name}_{unit}", meaning, size)
        yield _gauge(f"{name}_oldest_seconds", f"{meaning}: the longest wait", (now - (oldest or now)).total_seconds())


def _history(ever: Figures) -> Iterator[Metric]:
    # A gauge, because a hold that is approved becomes an allow.
    decisions = GaugeMetricFamily("countersign_decisions", "Decisions as they stand now", labels=("verdict", "status"))
    for verdict, statuses in _VERDICTS.items():
        for status in statuses:
            decisions.add_metric((verdict, status.value), ever.of(status).requests)
    yield decisions
    yield CounterMetricFamily("countersign_model_calls", "Calls to the model", ever.model.calls)
    yield CounterMetricFamily("countersign_model_usd", "What the model has cost", ever.model.cost_micros / _MICROS)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"countersign_{name}", meaning, value)
