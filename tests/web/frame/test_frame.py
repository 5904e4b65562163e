import logging
import re

import pytest

from countersign.bundled import DASHBOARD
from countersign.domain.letter import Kind
from countersign.pipeline.setup.logins import MAILS_AN_HOUR
from tests.console import client_of, html, login_link, words
from tests.holds import PUBLIC
from tests.shops import OWNER, STRANGER

# Anyone may open these, or anything under them.
OPEN = ("/healthz", "/static/", "/login", "/approve/", "/confirm/", "/verify", "/llms.txt", "/api/openapi.json")
# These check a secret or a signature of their own.
GUARDED = ("/api/", "/metrics")


def routes(client):
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield method, re.sub(r"<(?:any\(\W?(\w+))?[^>]+>", lambda part: part[1] or "1", rule.rule)


def test_every_route_outside_a_short_list_needs_a_login(visitor):
    closed = [(method, path) for method, path in routes(visitor) if not path.startswith(OPEN)]
    assert len(closed) > 20
    for method, path in closed:
        response = visitor.open(path, method=method)
        turned_away = response.status_code in (400, 401) if path.startswith(GUARDED) else response.location == "/login"
        assert turned_away, (method, path, response.status)


def test_every_form_behind_the_login_needs_its_token(console):
    for method, path in routes(console):
        if method != "GET" and not path.startswith((*OPEN, *GUARDED)):
            assert console.open(path, method=method, csrf=False, data={"csrf": "wröng"}).status_code == 403, path


@pytest.mark.parametrize("path", ["/queue", "/nothing", "/approve/x", "/static/console.css"])
def test_every_answer_forbids_framing_inline_code_and_referrers(console, path):
    with console.get(path) as response:
        policy = response.headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert response.headers["Referrer-Policy"] == "no-referrer"


def test_no_template_relies_on_what_the_policy_forbids():
    for template in (DASHBOARD / "templates").rglob("*.html"):
        assert not re.search(r"<style|\sstyle=|\son[a-z]+=\"|<script>", template.read_text()), template.name


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("127.0.0.1:8750", 200),
        ("[::1]:9", 200),
        ("desk.larkspur.example", 200),
        ("rebound.example", 421),
        ("127.0.0.1.rebound.example", 421),
        ("localhost.rebound.example:8750", 421),
    ],
)
def test_it_answers_only_to_its_own_names(open_shop, host, status):
    assert client_of(open_shop(settings=PUBLIC).desk).get("/login", headers={"Host": host}).status_code == status


def test_the_cookie_is_secure_on_the_public_address(open_shop):
    cookie = client_of(open_shop(settings=PUBLIC).desk).get(PUBLIC["PUBLIC_URL"] + "/queue").headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))


def test_a_link_by_mail_is_offered_only_with_a_mailbox(open_shop, visitor):
    assert "Mail me a link" not in words(page := visitor.get("/login")) and "countersign login" in words(page)
    connected = open_shop(settings={"SMTP_URL": "smtp://127.0.0.1"})
    assert "Mail me a link" in words(client_of(connected.desk).get("/login"))


def test_a_login_link_survives_a_scanner_and_works_once(shop, visitor):
    link = login_link(shop.desk)
    assert client_of(shop.desk).get(link).status_code == 200
    token = html(visitor.get(link)).css_first("[name=csrf]").attributes["value"]
    assert visitor.post(link, data={"csrf": token}, csrf=False).status_code == 303
    assert visitor.get("/queue").status_code == 200
    assert client_of(shop.desk).post(link).status_code == 410


def test_logging_in_leads_to_the_page_that_she_wanted(shop, visitor):
    visitor.get("/queue/4?next=https://evil.example")
    assert visitor.post(login_link(shop.desk)).location == "/queue/4"


def test_links_and_sessions_run_out(shop, visitor, console):
    link = login_link(shop.desk)
    shop.clock.advance(minutes=16)
    assert visitor.post(link).status_code == 410 and console.get("/queue").status_code == 200
    shop.clock.advance(days=30)
    assert console.get("/queue").location == "/login"


def test_processes_share_a_session_and_its_end(shop, console):
    other, name = client_of(shop.desk), console.application.config["SESSION_COOKIE_NAME"]
    other.set_cookie(name, console.get_cookie(name).value)
    assert other.get("/queue").status_code == 200
    console.post("/logout")
    assert other.get("/queue").location == "/login"


def test_a_link_is_mailed_to_the_owner_on_record_and_not_too_often(shop, visitor):
    for _ in range(MAILS_AN_HOUR + 2):
        visitor.post("/login", data={"email": STRANGER, "address": STRANGER})
        shop.clock.advance(minutes=1)
    letters = shop.letters()
    assert [(each.recipient, each.kind) for each in letters] == [(OWNER, Kind.REPORT)] * MAILS_AN_HOUR
    assert visitor.post(re.search(r"http://127.0.0.1:8750(/login/\S+)", letters[-1].body)[1]).status_code == 303
    assert OWNER not in client_of(shop.desk).get("/login").text


def test_a_fault_is_logged_without_the_token_and_shown_kindly(shop, visitor, caplog):
    link = login_link(shop.desk)
    with shop.desk.store.write() as tx:
        tx.exec_driver_sql("DROP TABLE logins")
    with caplog.at_level(logging.DEBUG, "countersign"):
        response = visitor.get(link)
    assert response.status_code == 500 and "Something went wrong" in words(response)
    assert "/login/<link>" in caplog.text and link.removeprefix("/login/") not in caplog.text


def test_health_says_what_is_not_ready(shop):
    response = client_of(shop.desk, {"imap": "Not yet."}).get("/healthz", headers={"Host": "probe.internal"})
    assert (response.status_code, response.json["waiting_for"]) == (503, ["imap"])
