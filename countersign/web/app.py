"""The Flask app of one shop.

To add a page, put a module under `web` that defines `blueprint` (a Blueprint, or a function from a Desk to one):

    blueprint = Blueprint("disputes", __name__)

    @blueprint.get("/disputes")
    @in_navigation("Disputes", icon="scales", order=40)
    def index() -> str:
        with current_desk().store.read() as db:
            return render_template("disputes.html", ...)

- `frame/context.py` has `current_desk`, `current_shop`, `logged_in`, `waiting_for`, `in_navigation`, `public` and
  `self_authenticating`; `frame/rates.py` has `rate_limited`. Every route needs a login unless it is marked.
- Templates are in dashboard/templates. Extend `base.html` (blocks `title`, `lead`, `actions`, `content`, `head`) and
  use the components in `ui.html`, which every template has as `ui`. dashboard/static/console.css lists its classes.
- A form that posts needs `{{ ui.csrf() }}`; a script sends `csrf_token()` as X-CSRF-Token. After a change, `flash`
  a sentence (category "good", "warn" or "bad") and redirect.
- The content security policy allows no inline script, `<style>` or `style=`. Draw charts as SVG with classes.
- A CountersignError becomes a page that shows its message (400, or 503 for TryLater); under /api/, `{"error": ...}`.
- Filters: `money` (a Money, or minor units of the shop's currency), `when`, `day`, `ago`, `thousands`, `plural`.
- In tests, the fixtures `console` (logged in) and `visitor` are clients on `shop`; see tests/console.py.
"""

import hmac
from collections.abc import Iterator, Mapping
from importlib import import_module
from pkgutil import walk_packages

from flask import Blueprint, Flask

from countersign import web
from countersign.bundled import DASHBOARD
from countersign.pipeline.desk import Desk
from countersign.web.frame import context, errors, filters, security

FORM_BYTES_MAX = 1024 * 1024
"""A route that takes more sets `request.max_content_length`, or is marked with `takes_up_to`."""


def create_app(desk: Desk, not_ready: Mapping[str, str]) -> Flask:
    """`not_ready` holds the daemon's reasons why mail that arrives would not be handled yet."""
    app = Flask(__name__, template_folder=DASHBOARD / "templates", static_folder=DASHBOARD / "static")
    app.secret_key = hmac.digest(desk.links_key, b"console cookies", "sha256")
    app.config.update(MAX_CONTENT_LENGTH=FORM_BYTES_MAX)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    context.install(app, desk, not_ready)
    security.install(app, desk)
    errors.install(app)
    filters.install(app)
    for blueprint in _blueprints(desk):
        app.register_blueprint(blueprint)
    return app


def _blueprints(desk: Desk) -> Iterator[Blueprint]:
    for module in walk_packages(web.__path__, f"{web.__name__}."):
        if found := getattr(import_module(module.name), "blueprint", None):
            yield found if isinstance(found, Blueprint) else found(desk)
