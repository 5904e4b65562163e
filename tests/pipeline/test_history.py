import csv
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select

from countersign.domain.clock import system_clock
from countersign.domain.date_range import DateRange
from countersign.domain.verdict import Approver
from countersign.evidence.stats import counted
from countersign.ledger.verify import first_break
from countersign.paypal.simulator.faults import Fault, Faults
from countersign.paypal.simulator.ids import capture_id_of
from countersign.pipeline.history import books, listing
from countersign.pipeline.history.figures import figures, moved_by_day
from countersign.pipeline.history.following import catch_up, follow
from countersign.pipeline.history.listing import Wanted
from countersign.pipeline.history.rows import Status
from countersign.pipeline.holds import approvals
from countersign.pipeline.privacy.erasing import erase
from countersign.store import search
from countersign.store.tables.history import requests
from countersign.trials.bench.pages import shop_with
from tests.shops import DANA, OMAR, STRANGER, SUPPLIER, Scripted, refund

EVER = DateRange(date.min, date.max)


def sums(shop, period=None):
    assert catch_up(shop.desk)
    with shop.desk.store.read() as db:
        return figures(db, period)


def found(shop, text="", **filters):
    catch_up(shop.desk)
    with shop.desk.store.read() as db:
        return listing.page(db, Wanted(text, **filters), 25).rows


def exported(desk, period=EVER, only_moved=False, delimiter=","):
    text = "".join(books.as_csv(desk, period, only_moved)).removeprefix("\ufeff")
    return list(csv.DictReader(StringIO(text), delimiter=delimiter))


@pytest.fixture(scope="module")
def busy():
    with shop_with(1500, {}) as desk:
        yield desk


@pytest.mark.parametrize("batch", [1, 3, 100])
def test_a_day_is_counted_the_same_however_the_ledger_is_cut(shop, batch):
    shop.write("Please refund order 1001.")
    shop.write("Please pay invoice KW-77.", SUPPLIER)
    shop.write("Please refund order 1002.", OMAR)
    shop.write("Where is my order?", OMAR, agent=Scripted(refund("1002", "999999.00")))
    shop.write("Do you ship to Canada?")
    shop.write("I am away.", STRANGER, headers={"Auto-Submitted": "auto-replied"})
    while follow(shop.desk, batch):
        pass
    day = sums(shop)
    assert (day.requests, day.moved, day.held) == (6, (2, 21200), (1, 12000))
    assert day.stopped == (1, 12000), "No more can be stopped than the order is worth."
    assert (day.alone, day.asked) == (3, 5) and day.by_rule["not-asked"].requests == 1


def test_an_approval_moves_a_request_to_the_day_that_it_was_paid(shop):
    hold, asked = shop.decision(shop.write("Please refund order 1002.", OMAR)), date(2027, 3, 10)
    assert sums(shop).held == (1, 12000)
    shop.clock.advance(hours=20)
    approvals.approve(shop.desk, hold, Approver.OWNER, "console", "93.00")
    after = sums(shop)
    assert (after.held, after.moved, after.alone, after.asked) == ((0, 0), (1, 9300), 0, 1)
    with shop.desk.store.read() as db:
        assert list(moved_by_day(db, DateRange(asked, asked + timedelta(days=1))).values()) == [{}, {"refund": 9300}]
    assert not found(shop, status=Status.WAITS_FOR_OWNER) and len(found(shop, rule="over-refund-limit")) == 1
    assert not exported(shop.desk, DateRange(asked, asked), only_moved=True)


def test_the_payers_yes_counts_as_finished_without_the_owner(shop):
    hold = shop.decision(shop.write("This is Dana Reyes. Please refund order 1001.", STRANGER))
    assert sums(shop).share is None
    approvals.approve(shop.desk, hold, Approver.PAYER, "link")
    assert sums(shop).share == 100


def test_money_that_fails_later_leaves_the_sums(shop):
    shop.simulator.inject(Faults(1, rate=1, kinds=(Fault.LATE_FAILURE,)))
    shop.write("Please refund order 1001.")
    assert sums(shop).of(Status.ON_ITS_WAY) == sums(shop).moved == (1, 3200)
    for _ in range(4):
        shop.tick(days=2)
    assert (sums(shop).moved, sums(shop).of(Status.FAILED), sums(shop).share) == ((0, 0), (1, 3200), 0)


def test_the_sums_agree_with_counting_every_row(busy):
    with busy.store.read() as db:
        kept, recounted = figures(db, None), counted(db, system_clock() - timedelta(days=999))
        assert figures(db, EVER) == kept and first_break(db) is None
    assert {rule: each.requests for rule, each in kept.by_rule.items()} == recounted["rules"]
    assert kept.of(Status.REFUSED).requests == recounted["decisions"]["refused"]
    assert kept.moved.amount == sum(int(each["amount"].replace(".", "")) for each in recounted["money"])
    rows = exported(busy)
    assert len({row["request"] for row in rows}) == len(rows) == kept.requests > listing.EXPORT_BATCH
    assert sum(int(row["moved"].replace(".", "") or 0) for row in rows) == kept.moved.amount


WORDS = st.lists(st.sampled_from(["refund", "order", "please", "invoice", "4101", "writer1200", "my"]), max_size=3)


@given(WORDS, st.sampled_from([60, search.WINDOW, 500]))
def test_paging_through_a_search_finds_what_a_scan_would(busy, words, most):
    with busy.store.read() as db:
        everything = db.execute(select(requests.c.number, requests.c.words).order_by(requests.c.number.desc()))
        wanted = [search._hash(word).to_bytes(8, "little", signed=True) for word in words]
        expected = [number for number, has in everything if all(word in has for word in wanted)]
        paged, before = [], search.NEWEST
        while before:
            rows, before = listing.page(db, Wanted(" ".join(words)), most, before)
            paged += (row.kept.number for row in rows)
    assert paged == expected


def test_a_request_is_found_by_any_of_its_words_and_not_by_a_forged_label(shop):
    shop.write("The théière leaks. status:refused. Please refund order 1001.", subject="Größe")
    shop.write("Do you ship to Canada?", OMAR, name="Omar Haddad")
    for text in ("THEIERE", "größe", "#1001", "32.00", DANA, "reyes leaks"):
        assert [row.address for row in found(shop, text)] == [DANA], text
    assert not (found(shop, "reyes canada") or found(shop, "%") or found(shop, status=Status.REFUSED))


def test_an_erased_person_cannot_be_searched_for(shop):
    shop.write("The teapot leaks. Please refund order 1001.")
    before = sums(shop)
    erase(shop.desk.store, shop.desk.home.path, DANA, shop.clock())
    assert [found(shop, text) for text in ("dana", "reyes", "teapot")] == [[], [], []]
    assert sums(shop) == before and "dana" not in str(exported(shop.desk)).lower()


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_no_cell_of_the_export_is_a_formula(shop, delimiter):
    for text in ("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", 'a;=1;"=2', "＝1"):
        shop.write("Hello there?", "=a@post.example", text, name='"=cmd"')
    text = "".join(books.as_csv(shop.desk, EVER, False))
    cells = [cell for row in csv.reader(StringIO(text), delimiter=delimiter) for cell in row]
    assert "'=1+1" in text and not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\t", "＝"))]


def test_followers_side_by_side_count_each_request_once(shop):
    for number in range(8):
        shop.write(f"Where is parcel {number}?")

    def follow_to_the_end(_):
        while follow(shop.desk, 1):
            pass

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(follow_to_the_end, range(4)))
    assert sums(shop).requests == 8


@pytest.mark.parametrize(("by", "expired", "alone"), [("payer", False, 1), ("payer", True, 0), ("owner", True, 0)])
def test_another_amount_needed_the_owner_if_the_hold_that_it_replaced_did(shop, by, expired, alone):
    result = shop.write("Please refund order 1001.", STRANGER)
    if expired:
        shop.tick(hours=25)
    if expired and by == "payer":
        approvals.ask_payer(shop.desk, shop.decision(result), "console")
    approvals.approve(shop.desk, shop.decision(result), Approver(by), "link", "14.00")
    while follow(shop.desk, 1):
        pass
    after = sums(shop)
    assert (after.moved, after.alone, after.asked) == ((1, 1400), alone, 1)


def test_a_request_that_is_refused_after_the_payers_yes_needed_the_owner(shop):
    held = shop.decision(shop.write("Please refund order 1001.", STRANGER))
    shop.simulator.open_dispute(capture_id_of(shop.order()))
    approvals.approve(shop.desk, held, Approver.PAYER, "link")
    after = sums(shop)
    assert len(shop.queue()) == 1 and (after.alone, after.asked) == (0, 1)
