"""Every call that the client makes, and the simulator's answers, against PayPal's OpenAPI files."""

import json
import re
from datetime import date, timedelta
from email import message_from_bytes

from jsonschema import Draft4Validator

from countersign.paypal import instructions, webhooks
from countersign.paypal.disputes import Evidence
from countersign.paypal.simulator import Fault, api
from tests.paypal.bench import NOW, Bench, key, usd


def everything():
    bench = Bench()
    reader, send = bench.reader, lambda instruction: bench.mover.send(instruction, False)
    assert reader.missing_features() == ()
    bench.connection.post(webhooks.WEBHOOKS, b'{"url":"https://shop.example/h","event_types":[{"name":"A.B"}]}')
    webhook = webhooks.register(bench.connection, "https://shop.example/h")
    bench.paypal.script(Fault.LATE_SUCCESS)
    reader.refund_status(bench.refund().reference)
    bench.refund(99_999, 2)
    bench.payout()
    bench.payout(resend=True)
    reader.sale("CAP1001")
    purchase = send(
        instructions.create_checkout(key(3), "p@clay.example", usd(7), "Clay", "a1", "https://shop.example")
    )
    bench.paypal.approve_checkout(purchase.reference)
    send(instructions.capture_checkout(key(4), purchase.reference))
    send(instructions.create_checkout(key(5), "p@clay.example", usd(7), "Clay", "a1", vault_id="V1"))
    test = reader.checkout(send(instructions.sandbox_order(key(6), "me@shop.example", usd(7), "Test", "T1")).reference)
    assert reader.sale(test.capture_id).order.payer == "me@shop.example"
    dispute = bench.paypal.open_dispute("CAP1001")
    bench.mover.provide_evidence(dispute, Evidence("Sent.", b"%PDF", "1Z9, 1Z8", "UPS", ("R1",)))
    send(instructions.accept_dispute(key(7), dispute, "Sorry."))
    assert [reader.dispute(case).buyer_won for case in reader.dispute_ids(NOW - timedelta(days=1))] == [True]
    identifier = bench.paypal.add_invoice("7", "a@example.com", usd(900), date(2026, 7, 1))
    assert [*reader.invoices()] == [*reader.invoices(["SENT"], "7")] == [reader.invoice(identifier)]
    send(instructions.remind_invoice(key(8), reader.invoice(identifier), "Please."))
    send(instructions.cancel_invoice(key(9), identifier, ""))
    bench.pages()
    assert all(reader.verify_webhook(webhook.id, *event) for event in bench.events())
    return [(request, response) for request, response in bench.exchanges if "oauth2" not in request.url.path]


def resolved(spec, node):
    while "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        node = spec["components"][section][name]
    return node


def fields(spec, schema):
    schema = resolved(spec, schema)
    merged = dict(schema.get("properties", {}))
    for part in schema.get("allOf", []):
        merged |= fields(spec, part)
    return merged


def check_names(spec, schema, value):
    """The schemas let unknown names through, so a misspelt one would pass."""
    if isinstance(value, list):
        for item in value:
            check_names(spec, resolved(spec, schema).get("items", {}), item)
    elif isinstance(value, dict) and (known := fields(spec, schema)):
        assert value.keys() <= known.keys()
        for name, inner in value.items():
            check_names(spec, known[name], inner)


def check(spec, schema, value):
    Draft4Validator({**schema, "components": spec["components"]}).validate(value)
    check_names(spec, schema, value)


def check_request(spec, operation, request):
    parameters = {p["name"]: p for p in (resolved(spec, p) for p in operation.get("parameters", []))}
    assert {name for name, p in parameters.items() if p["in"] == "query" and p.get("required")} <= {*request.url.params}
    for name, value in request.url.params.items():
        schema = parameters[name]["schema"]
        check(spec, schema, int(value) if schema.get("type") == "integer" else value)
    if request.url.path.endswith("accept-claim"):
        assert json.loads(request.content) == {"note": "Sorry.", "accept_claim_type": "REFUND"}
    elif request.url.path.endswith("provide-evidence"):
        head = f"Content-Type: {request.headers['content-type']}\r\n\r\n".encode()
        given, _ = message_from_bytes(head + request.content).get_payload()
        for evidence in json.loads(given.get_payload())["evidences"]:
            check(spec, {"$ref": "#/components/schemas/evidence"}, evidence)
    elif request.content:
        check(spec, operation["requestBody"]["content"]["application/json"]["schema"], json.loads(request.content))


def check_response(spec, operation, response):
    if response.is_error:
        assert response.json().keys() >= {"name", "message", "debug_id"}
    elif content := resolved(spec, operation["responses"][str(response.status_code)]).get("content"):
        check(spec, content["application/json"]["schema"], response.json())
    else:
        assert not response.content


def test_every_call_and_answer_fits(shared):
    specs = [json.loads(file.read_text()) for file in (shared / "paypal-openapi").glob("*.json")]
    seen = set()
    for request, response in everything():
        [(spec, template, operation)] = [
            (spec, template, methods[request.method.lower()])
            for spec in specs
            for template, methods in spec["paths"].items()
            if re.fullmatch(re.sub(r"\{\w+}", "[^/]+", template), request.url.path)
        ]
        check_request(spec, operation, request)
        check_response(spec, operation, response)
        if response.is_success:
            seen.add(request.method + " " + re.sub(r"\{\w+}", "*", template))
    assert seen == api._ROUTES.keys()
