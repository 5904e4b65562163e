"""The Dashboard, and its assistant."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from countersign.domain.date_range import DateRange
from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.proposal import Action
from countersign.pipeline.history import assisting, listing, paypal_news, wording
from countersign.pipeline.history.figures import figures, moved_by_day
from countersign.pipeline.history.following import catch_up
from countersign.pipeline.history.listing import Wanted
from countersign.shop import disputes
from countersign.web.frame.context import current_desk, current_shop, in_navigation
from countersign.web.frame.forms import with_fault
from countersign.web.frame.rates import rate_limited
from countersign.web.pages import charts

WEEK, MONTH = 7, 30
SPANS = (WEEK, MONTH, 90)
LATEST = 6
QUESTIONS_A_MINUTE = 30

blueprint = Blueprint("dashboard", __name__, url_prefix="/dashboard")


@blueprint.get("")
@in_navigation("Dashboard", icon="chart", order=10)
def index() -> str:
    desk, shop = current_desk(), current_shop()
    complete, today = catch_up(desk), shop.day(desk.clock())
    with desk.store.read() as db:
        ever, days = figures(db, None), request.args.get("days", 0, type=int)
        if days not in SPANS:
            days = WEEK if figures(db, DateRange.ending(today, WEEK)).requests == ever.requests else MONTH
        period = DateRange.ending(today, days)
        return render_template(
            "dashboard.html",
            complete=complete,
            period=period,
            spans=SPANS,
            ever=ever,
            figures=figures(db, period),
            chart=charts.stacked(moved_by_day(db, period), list(Action), Money.parse("1", shop.currency).minor),
            explain=desk.runtime.rulebook.explain,
            news=paypal_news.latest(db, LATEST),
            open_disputes=disputes.count_open(db),
            latest=listing.page(db, Wanted(), LATEST).rows,
            model_cost=wording.model_cost,
        )


@blueprint.get("/assistant")
def assistant() -> str:
    return render_template("assistant.html")


@blueprint.post("/assistant")
@rate_limited(QUESTIONS_A_MINUTE)
def ask() -> ResponseReturnValue:
    try:
        return render_template("assistant.html", answer=assisting.ask(current_desk(), request.form["question"]))
    except CountersignError as error:
        return with_fault(error, assistant)
