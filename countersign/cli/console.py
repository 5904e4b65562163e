"""The console with its practice shop, which only a command can hand it."""

from collections.abc import Mapping
from contextlib import closing

from flask import Flask

from countersign.domain.clock import system_clock
from countersign.pipeline.desk import Desk
from countersign.trials.practice import PRACTICE
from countersign.web.app import create_app
from countersign.web.trials import practice
from countersign.web.trials.practice_shops import Visits


def practice_visits() -> closing[Visits]:
    return closing(Visits(PRACTICE, system_clock))


def console_app(desk: Desk, not_ready: Mapping[str, str], visits: Visits) -> Flask:
    app = create_app(desk, not_ready)
    app.register_blueprint(practice.pages(visits))
    return app
