"""Tokens that could be order or invoice numbers, and mail addresses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from countersign.domain.proposal import Action
from countersign.reading.figures import find_figures
from countersign.reading.languages import fold, in_any_language

NUMBER_CHARS_MAX = 40
# A shorter token is a count or a size, unless the words present it as a number.
_DIGITS_MIN = 3
_LEAD_CHARS = 48

ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_TOKEN = re.compile(r"#?[a-z0-9]+(?:(?:[-_/]|(?<=[0-9])\.(?=[0-9]))[a-z0-9]+)*")
# Like KW-77, which needs no word before it.
_PREFIXED = re.compile(r"[A-Z]{2,4}-[0-9]{1,2}")
_GLUED = re.compile(r"\b(n[or]|order|bestellung|commande|pedido)(?=[0-9])")
_DAY = r"(?:[0-2]?[0-9]|3[01])"
YEAR = r"(?:19|20)[0-9]{2}"
_DATES = rf"{_DAY}[./-]{_DAY}[./-](?:{YEAR}|[0-9]{{2}})|{YEAR}[./-][01][0-9][./-]{_DAY}|{_DAY}[./]{_DAY}"
_PHONES = (
    r"\+[0-9][0-9 ()./-]{6,18}[0-9]|\([0-9]{2,5}\) ?[0-9][0-9 -]{4,10}[0-9]|(?:1-)?[0-9]{3}[-. ][0-9]{3}[-. ][0-9]{4}"
    r"|0[0-9](?:[ .][0-9]{2}){4}|0[0-9]{2,4}[ /][0-9]{3,8}(?: [0-9]{2,4}){0,2}|[6-9][0-9]{2} [0-9]{3} [0-9]{3}"
)


@dataclass(frozen=True, slots=True)
class Number:
    start: int
    end: int
    written: str
    cited: frozenset[Action]
    """The actions whose kind of record the words say that it is."""


def find_numbers(text: str) -> Iterator[Number]:
    folded = _blank_other_digits(text)
    last: Number | None = None
    for token in _TOKEN.finditer(_GLUED.sub(lambda glued: glued[0][:-1] + " ", folded)):
        digits = sum(map(str.isdigit, token[0]))
        if not digits or len(token[0]) > NUMBER_CHARS_MAX:
            continue
        start, end = token.span()
        cited = _cited(folded[max(0, start - _LEAD_CHARS) : start], token[0])
        if last and not cited and _continues(last, token, folded):
            cited = last.cited
        marked = cited or token[0].startswith("#") or _PREFIXED.fullmatch(text, start, end)
        if marked or (digits >= _DIGITS_MIN and not _measure().match(folded, start)):
            last = Number(start, end, text[start:end], cited)
            yield last


def _cited(lead: str, token: str) -> frozenset[Action]:
    named = frozenset(action for action, pattern in _leads().items() if pattern.search(lead))
    if not named and re.match(r"inv-?[0-9]", token.lstrip("#")):
        return frozenset({Action.PAYOUT})
    return named


def _continues(last: Number, token: re.Match[str], folded: str) -> bool:
    """Whether the token goes on a list such as "orders 1001, 1002 and 1003"."""
    alike = abs(len(token[0].lstrip("#")) - len(last.written.lstrip("#"))) <= 1
    return alike and _joint().fullmatch(folded, last.end, token.start()) is not None


def _blank_other_digits(text: str) -> str:
    """The folded text with spaces for its figures, addresses, links, dates and phone numbers."""
    folded = fold(text)
    characters = list(folded)
    spans = [(figure.start, figure.end) for figure in find_figures(text)]
    spans += [match.span() for match in ADDRESS.finditer(folded)]
    for match in _no_numbers().finditer(folded):
        # "Order 555-123-4567" is an order, whatever it looks like.
        if not _cited(folded[max(0, match.start() - _LEAD_CHARS) : match.start()], ""):
            spans.append(match.span())
    for start, end in spans:
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


@cache
def _no_numbers() -> re.Pattern[str]:
    month, phone = in_any_language("month"), in_any_language("phone")
    return re.compile(
        rf"(?<![\w#/-])(?:https?://\S+|www\.\S+|{_DATES}|{_PHONES}|[0-9]{{1,2}}:[0-9]{{2}}"
        rf"|{month}\.?(?: {_DAY}(?:st|nd|rd|th)?,?| de)? {YEAR}|{phone}[.: ]{{1,3}}[0-9][0-9 ./-]{{5,18}}[0-9])"
        r"(?![\w/]|[-.][0-9])"
    )


@cache
def _leads() -> dict[Action, re.Pattern[str]]:
    filler = rf"(?:[ .:#°º(-]{{1,3}}{in_any_language('numbered')}){{0,3}}[ .:#°º(-]{{0,4}}$"
    kinds = {Action.REFUND: "order", Action.PAYOUT: "invoice"}
    return {action: re.compile(rf"\b{in_any_language(cue)}{filler}") for action, cue in kinds.items()}


@cache
def _joint() -> re.Pattern[str]:
    return re.compile(rf" ?[,&+] ?|,? {in_any_language('and')} ")


@cache
def _measure() -> re.Pattern[str]:
    return re.compile(rf"[0-9.x]+ ?(?:%|(?:{in_any_language('measure')}|{in_any_language('percent')})\b)")
