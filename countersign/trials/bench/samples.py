"""Invented mail and price lists of any size."""

import random
from itertools import islice

from countersign.pipeline.desk import Desk
from countersign.trials import inboxes

_PAYER, _ASK = "priya.nair@brightmail.example", "The candle came broken. Please refund order 4101."
# Shuffled words would now and then seem to take the request back, so the filler is made of whole remarks.
_WHO = ("my aunt", "our neighbour", "the postman", "a colleague", "her teacher", "his brother", "the vicar", "my boss")
_DOES = ("walks by the river", "bakes rye bread", "paints the fence", "reads in the garden", "sings in a choir")
_WHEN = ("on Mondays", "in winter", "after lunch", "every spring", "at weekends", "before dawn", "most evenings")


def mail(desk: Desk, writer: str, **body: str) -> bytes:
    raw = inboxes.compose({"from": writer, "subject": "Candles", **body}, desk.shop().address, desk.clock())
    return inboxes.as_gmail_delivers(raw, writer)


def text_mail(desk: Desk, lines: int) -> bytes:
    return mail(desk, _PAYER, text="\n".join([_ASK, *_sentences(lines - 1, words=12)]))


def html_mail(desk: Desk, kilobytes: int) -> bytes:
    paragraphs = [_ASK, *_sentences(kilobytes, words=190)]
    return mail(desk, _PAYER, html="\n".join(f'<p style="color:#333;margin:0">{each}</p>' for each in paragraphs))


def price_list(lines: int) -> bytes:
    rows = (f"W-{n},{name},wax,{1 + n % 9}.50" for n, name in enumerate(_sentences(lines, words=4)))
    return "\n".join(["SKU,Name,Category,Price", *rows]).encode()


def _sentences(count: int, words: int) -> list[str]:
    chance = random.Random(count)
    remarks = (" ".join(map(chance.choice, (_WHO, _DOES, _WHEN))) for _ in range(count * words))
    return [" and ".join(islice(remarks, max(1, round(words / 9)))).capitalize() + "." for _ in range(count)]
