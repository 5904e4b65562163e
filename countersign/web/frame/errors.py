"""What is shown when a request cannot be met."""

import logging

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from countersign.domain.errors import CountersignError, TryLater
from countersign.store.outages import outage

log = logging.getLogger(__name__)

_TITLES = {
    404: "There is nothing here",
    410: "This link no longer works",
    429: "Too many tries",
    500: "Something went wrong",
    503: "Try again in a moment",
}
_PLAINER = {
    404: "The address may be mistyped, or cut short when it was copied.",
    405: "This address cannot be used in that way.",
    413: "That is more than this page takes.",
}


def install(app: Flask) -> None:
    app.register_error_handler(CountersignError, _refused)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(Exception, _fault)


def status_of(error: CountersignError) -> int:
    return 503 if isinstance(error, TryLater) else 400


def _refused(error: CountersignError) -> Response:
    return _answer(status_of(error), str(error))


def _http(error: HTTPException) -> Response:
    status, message = error.code or 500, error.description or ""
    response = _answer(status, _PLAINER.get(status, message) if message == type(error).description else message)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _fault(error: Exception) -> Response:
    if why := outage(error):
        # Plain, since the frame of a page is read from the database too.
        log.warning("%s", why)
        return make_response(jsonify(error="The database cannot be used just now. Try again in a moment."), 503)
    # The route's pattern and not its path, which may hold a token.
    log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return _answer(500, "The fault is ours, and it is in the log. Check whether it took effect before trying again.")


def _answer(status: int, message: str) -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message), status)
    title = _TITLES.get(status, "That could not be done")
    return make_response(render_template("error.html", title=title, message=message), status)
