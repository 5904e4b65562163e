"""The JSON API. To add routes, put a module in this package that defines `routes`:

    routes = Routes("Queue")

    @routes.post("/queue/<int:item>/approve", returns=Decided)
    def approve(call: Call, item: int, body: Approval) -> object:
        "The docstring is the route's description."

- `body` is read from the request's JSON, `query` from its query string, and `file` is its raw bytes. The first two
  are annotated with a `Given` model. What is returned must fit `returns`. The OpenAPI description comes from these.
- GET takes a `read` or `full` token, and any other method a `full` one. For a further kind of token, add a Scope in
  pipeline/setup/api_tokens.py and name it in the `scopes` of its routes; `call.token` says whose it is.
"""

from importlib import import_module
from pkgutil import iter_modules

from flask import Blueprint, Response

from countersign.pipeline.desk import Desk
from countersign.web.api import describing
from countersign.web.api.routing import PREFIX, Route
from countersign.web.api.serving import view_of
from countersign.web.frame.context import public, self_authenticating


def every_route() -> list[Route]:
    modules = (import_module(module.name) for module in iter_modules(__path__, f"{__name__}."))
    return [route for module in modules for route in getattr(module, "routes", ())]


def blueprint(desk: Desk) -> Blueprint:
    api, routes = self_authenticating(Blueprint("api", __name__)), every_route()
    for route in routes:
        api.add_url_rule(PREFIX + route.path, route.name, view_of(route), methods=[route.method])

    @api.get(f"{PREFIX}/openapi.json")
    @public
    def description() -> dict[str, object]:
        return describing.openapi(tuple(routes))

    @api.get("/llms.txt")
    @public
    def llms() -> Response:
        return Response(describing.llms_text(routes), mimetype="text/plain")

    return api
