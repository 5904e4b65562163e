"""Checks a call's token, reads its arguments, and writes its answer."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any, cast

from flask import Response, abort, request
from pydantic import ValidationError
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from countersign.domain.errors import CountersignError
from countersign.domain.text import one_line
from countersign.pipeline.holds.dossier import NoSuchItem
from countersign.pipeline.setup import api_tokens
from countersign.pipeline.setup.api_tokens import Scope, Token
from countersign.runtime.runtime import Stale
from countersign.web.api.routing import Call, Route
from countersign.web.frame import rates
from countersign.web.frame.context import current_desk
from countersign.web.server import BODY_BYTES_MAX

CALLS_A_MINUTE = 6000
BAD_TOKENS_A_MINUTE = 120


def view_of(route: Route) -> Callable[..., Response]:
    takes = route.takes

    def view(**in_path: object) -> Response:
        call = Call(current_desk(), admitted(route.scopes))
        with ExitStack() as stack:
            upload = {"file": stack.enter_context(_upload())} if "file" in takes else {}
            try:
                answer = route.handler(call, **in_path, **_arguments(takes), **upload)
            except NoSuchItem as error:
                abort(404, str(error))
            except Stale as error:
                abort(409, str(error))
        if isinstance(route.returns, str):
            return cast(Response, answer)
        return Response(route.returns.model_validate(answer).model_dump_json(), mimetype="application/json")

    return view


def admitted(scopes: Collection[Scope]) -> Token:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    with current_desk().store.read() as db:
        token = api_tokens.with_secret(db, secret.strip()) if scheme.lower() == "bearer" else None
    if token is None:
        rates.spend("bad api tokens", BAD_TOKENS_A_MINUTE)
        raise Unauthorized(
            "This needs `Authorization: Bearer` and a token in force. Make one with `countersign token make`.",
            www_authenticate=WWWAuthenticate("bearer"),
        )
    rates.spend(f"api token {token.id}", CALLS_A_MINUTE)
    if token.scope not in scopes:
        abort(403, f"This token's scope is {token.scope}. Use one whose scope is {' or '.join(sorted(scopes))}.")
    return token


def _arguments(takes: dict[str, Any]) -> dict[str, object]:
    found = {}
    try:
        if "query" in takes:
            found["query"] = takes["query"].model_validate(request.args.to_dict())
        if "body" in takes:
            found["body"] = takes["body"].model_validate_json(request.get_data() or b"{}", strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = one_line(".".join(map(str, first["loc"])), 60) or "The body"
        raise CountersignError(f"{place}: {first['msg']}. See /api/openapi.json.") from None
    return found


@contextmanager
def _upload() -> Iterator[IO[bytes]]:
    request.max_content_length = BODY_BYTES_MAX
    with TemporaryFile() as file:
        copyfileobj(request.stream, file)
        file.seek(0)
        yield file
