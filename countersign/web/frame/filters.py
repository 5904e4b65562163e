"""Money and times as the owner reads them."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_timedelta
from flask import Flask

from countersign.domain.money import Money
from countersign.domain.proposal import Action
from countersign.domain.text import plural
from countersign.replies.actions import WORDING
from countersign.replies.phrases import phrases
from countersign.web.frame.context import current_desk, current_shop
from countersign.web.frame.forms import label_of


def install(app: Flask) -> None:
    app.jinja_env.filters.update(money=money, when=when, day=day, ago=ago, thousands=thousands, plural=plural)
    app.jinja_env.globals.update(wording=WORDING, asked_for=asked_for, label_of=label_of)


def money(amount: Money | int) -> str:
    """An integer is minor units of the shop's currency."""
    return str(phrases("en").written(amount if isinstance(amount, Money) else Money(amount, current_shop().currency)))


def asked_for(action: Action, amount: Money | int, record: str | None) -> str:
    """As in "Refund $24.00 on order 1001"."""
    what = WORDING[action].request.format(amount=money(amount), record=record or "(none on record)")
    return what[0].upper() + what[1:]


def day(moment: date) -> str:
    local = current_shop().day(moment) if isinstance(moment, datetime) else moment
    return f"{local.day} {local:%b %Y}"


def when(moment: datetime) -> str:
    return f"{day(moment)}, {moment.astimezone(ZoneInfo(current_shop().timezone)):%H:%M}"


def ago(moment: datetime) -> str:
    apart = moment - current_desk().clock()
    return "just now" if abs(apart) < timedelta(minutes=1) else format_timedelta(apart, add_direction=True, locale="en")


def thousands(number: int) -> str:
    return f"{number:,}"
