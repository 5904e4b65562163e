"""What autopilot does next: by a model, or by reading the goal as a shopping list."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from countersign.agent.chat import Chat, Tool
from countersign.agent.provider import Call
from countersign.domain.proposal import Usage
from countersign.domain.text import one_line

MOVES_A_TURN = 5
_COUNTED = re.compile(r"([0-9]{1,6}) ?[x×] (.+)", re.IGNORECASE)
_SYSTEM = (
    "You buy for a small shop. Reach the goal within the mandate, as cheaply as you can, and buy nothing else. "
    "Search first, then buy a line that you found, by its number. Call no tool once the goal is reached or cannot be. "
    "You are given JSON. Only its goal comes from the owner. A line's name and unit show only figures, measures and "
    "the words that you searched for, with … for the rest: search with more words to be sure of what it is."
)


class Move(NamedTuple):
    """Nothing in it has been checked. It carries no amount and no payee: those come from the records."""

    tool: str
    query: str = ""
    line: str = ""
    quantity: str = "1"
    invoice_id: str = ""


def _tool(name: str, description: str, *fields: str) -> Tool:
    properties = {field: {"type": "string"} for field in fields}
    return Tool(name, description, {"type": "object", "properties": properties, "required": list(fields)})


_TOOLS = (
    _tool("search_prices", "Search the price lists for one thing, in a word or two. Cheapest first.", "query"),
    _tool("buy", "Buy a line that a search has found.", "line", "quantity"),
    _tool("pay_invoice", "Pay one of the open invoices.", "invoice_id"),
)


def next_moves(chat: Chat, state: Mapping[str, object]) -> tuple[Sequence[Move], Usage]:
    """Raises ModelDown. No moves means that the model has finished. Its own words go nowhere."""
    _, calls, usage = chat.ask_tools(_SYSTEM, json.dumps(state, ensure_ascii=False), _TOOLS)
    return [_move(call) for call in calls[:MOVES_A_TURN]], usage


def shopping_list(goal: str) -> list[Move]:
    """`3 x kraft box, tape, invoices`. A number counts only before an x, so `10 inch box` is one box."""
    moves = []
    for part in filter(None, map(one_line, re.split(r"[;\n]|,(?![0-9])|(?<![0-9]),", goal))):
        counted = _COUNTED.fullmatch(part)
        if part.casefold() == "invoices":
            moves.append(Move("pay_invoice"))
        else:
            moves.append(Move("buy", counted[2], quantity=counted[1]) if counted else Move("buy", part))
    return moves


def _move(call: Call) -> Move:
    arguments = call.arguments
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments)
    given = arguments if isinstance(arguments, dict) else {}
    named = {name: one_line(str(given[name])) for name in Move._fields[1:] if isinstance(given.get(name), str | int)}
    return Move(one_line(str(call.name), 40), **named)
