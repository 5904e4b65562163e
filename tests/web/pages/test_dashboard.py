import json
from datetime import date

from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import event

from countersign.trials.bench.pages import pages_of, shop_with
from countersign.web.pages import charts
from tests.commands import countersign, one_line_error
from tests.console import html, words
from tests.shops import DANA, OMAR, SUPPLIER, shop_file
from tests.web.api.test_api import bearer

MARKUP = "<img src=x onerror=alert(1)>"


def a_day(shop):
    shop.write("Please refund order 1001.", subject=MARKUP)
    shop.write("Please pay invoice KW-77.", SUPPLIER)
    shop.write("Please refund order 1002.", OMAR)
    shop.write("Do you ship to Canada?")


def test_the_console_opens_on_an_empty_dashboard(console):
    assert "No requests yet" in words(console.get("/", follow_redirects=True))


def test_the_dashboard_shows_the_day(shop, console):
    a_day(shop)
    page = console.get("/dashboard")
    for figure in ("Moved $212.00 2 payments", "Held now $120.00 1 request", "75% 3 of 4", "$32.00 refund done"):
        assert figure in words(page)
    assert [bar.text() for bar in html(page).css(".plot rect")] == [
        "10 Mar 2027. Refunds: $32.00",
        "10 Mar 2027. Payouts: $180.00",
    ]
    shop.clock.advance(days=8)
    assert "Moved $0.00 0 payments Held now $120.00" in words(console.get("/dashboard?days=7"))


def test_every_link_leads_somewhere_and_customers_text_stays_text(shop, console):
    a_day(shop)
    links = {link.attributes["href"] for link in html(console.get("/dashboard")).css("main a")}
    pages = [console.get(link) for link in links] + [console.post("/dashboard/assistant", data={"question": DANA})]
    assert all(page.status_code == 200 and MARKUP not in page.text for page in pages)
    assert MARKUP in words(pages[-1]) and any("Open in your queue" in page.text for page in pages)


def test_every_suggested_question_is_answered(console):
    for button in html(console.get("/dashboard/assistant")).css(".chips button"):
        assert html(console.post("/dashboard/assistant", data={"question": button.text()})).css(".answer"), (
            button.text()
        )


def test_odd_addresses_get_a_plain_answer(console):
    statuses = {
        "/dashboard?days=999999999": 200,
        f"/requests?before={10**30}&status=x&q=%00'%22&rule=%00": 200,
        f"/requests/{10**30}": 404,
        "/requests/export.csv?first=soon": 400,
        "/requests/export.csv?first=2027-02-02&last=2027-01-01": 400,
    }
    assert {path: console.get(path).status_code for path in statuses} == statuses
    assert console.post("/dashboard/assistant", data={"question": "?" * 301}).status_code == 400


def test_the_api_gives_what_the_pages_do(shop, console):
    a_day(shop)
    api = bearer(shop)
    figures = api.get("/api/figures?days=2").json
    assert (figures["moved"], figures["finished_alone"]) == ({"requests": 2, "amount": "212.00"}, 3)
    assert figures["moved_by_day"] == {"2027-03-09": {}, "2027-03-10": {"refund": "32.00", "payout": "180.00"}}
    (paid,) = api.get("/api/requests?status=done&action=refund").json["requests"]
    assert api.get(f"/api/requests/{paid['number']}").json == paid and paid["paid_to"] == DANA
    (finding,) = api.post("/api/assistant", json={"question": "What about order 1001?"}).json["findings"]
    assert finding["requests"] == [paid] and len(api.get("/api/requests").json["requests"]) == 4
    export = console.get("/requests/export.csv?only_moved=yes")
    assert export.is_streamed and export.text == api.get("/api/requests.csv?only_moved=true").text
    assert len(export.text.splitlines()) == 3


def test_tokens_on_the_command_line(tmp_path):
    (tmp_path / "shop.json").write_text(json.dumps(shop_file()))
    home = tmp_path / "home"
    countersign("init", tmp_path / "shop.json", HOME=home)
    assert countersign("token", "make", "Books", HOME=home).stdout.startswith("cs1")
    (token,) = json.loads(countersign("token", "list", "--json", HOME=home).stdout)
    assert (token["name"], token["scope"]) == ("Books", "read")
    assert countersign("token", "revoke", token["id"], HOME=home).returncode == 0
    assert "No token" in one_line_error(countersign("token", "revoke", token["id"], HOME=home))


@given(st.lists(st.dictionaries(st.sampled_from("ab"), st.integers(1, 10**14)), min_size=1, max_size=30))
def test_bars_stay_inside_the_plot(amounts):
    chart = charts.stacked({date(2027, 1, n): each for n, each in enumerate(amounts, 1)}, "ab", 100)
    assert 2 <= len(chart.gridlines) <= charts.GRIDLINES_MAX + 1 and chart.columns[-1].dated
    assert all(0 <= piece.top <= 100.02 - piece.height for column in chart.columns for piece in column.pieces)


def test_no_page_works_harder_as_history_grows():
    """Counted in SQLite's own steps, which unlike time are the same on every run."""

    def work_of_pages(size):
        with shop_with(size, {}) as desk:
            steps, work = [], {}
            count = lambda connection, *_: connection.set_progress_handler(lambda: steps.append(1), 100)  # noqa: E731
            event.listen(desk.store.engine, "checkout", count)
            for name, page in pages_of(desk).items():
                page()
                steps.clear()
                page()
                work[name] = len(steps)
            return work

    # By the smaller size every day has every kind of request, and every list is full.
    small, large = work_of_pages(2000), work_of_pages(6000)
    assert small["/dashboard"] and [name for name in small if large[name] > 1.3 * small[name] + 5] == []
