"""Rules in plain English become a proposed change. Nothing here applies one."""

import json
import logging

from countersign.agent.chat import Chat, ModelDown
from countersign.agent.settings import BUILTIN, model_name
from countersign.domain.errors import CountersignError
from countersign.domain.shop import Shop
from countersign.domain.text import one_line
from countersign.pipeline.desk import Desk
from countersign.pipeline.metering import AtCap, metered
from countersign.pipeline.setup import policy_changes
from countersign.reading.policy import Understood, read_rules
from countersign.shop.export import limits_json

log = logging.getLogger(__name__)

UNREAD_MAX = 10

_MEANINGS = {
    "refund_each": "the most refunded on one order without asking her, such as 25.00",
    "refund_daily": "the most refunded in a day without asking her",
    "payout_each": "the most paid on one supplier's invoice without asking her",
    "payout_daily": "the most paid to suppliers in a day without asking her",
    "refund_days": "whole days after payment in which to refund without asking her",
    "refunds_per_payer": "how many refunds one customer gets in 30 days without asking her",
    "return_required_over": "the amount above which the goods must come back first",
}
_SCHEMA = {
    "type": "object",
    "properties": {
        **{name: {"type": "string", "description": meaning} for name, meaning in _MEANINGS.items()},
        "unread": {"type": "array", "items": {"type": "string"}, "maxItems": UNREAD_MAX},
    },
    "additionalProperties": False,
}
_SYSTEM = (
    "A shop's owner describes her limits. Give only the limits that her words change. "
    'Quote in "unread" each part that none of these limits can express. Her limits now, in {currency}: {limits}'
)


def understand(desk: Desk, text: str) -> Understood:
    """The common forms need no model. One that is configured gets a try at the rest."""
    shop = desk.shop()
    plain = read_rules(text, shop.currency)
    if not plain.unread or model_name(desk.home.settings) == BUILTIN:
        return plain
    guessed = _ask_model(desk, shop, text)
    return plain if guessed is None else Understood(guessed.changes | plain.changes, guessed.unread)


def _ask_model(desk: Desk, shop: Shop, text: str) -> Understood | None:
    system = _SYSTEM.format(currency=shop.currency, limits=json.dumps(limits_json(shop.limits)))
    try:
        answer = metered(desk, lambda: Chat(desk.home.settings).ask_json(system, text, _SCHEMA))
    except (AtCap, ModelDown) as error:
        log.warning("%s", error)
        return None
    return _checked(shop, answer) if isinstance(answer, dict) else None


def _checked(shop: Shop, answer: dict[str, object]) -> Understood | None:
    changes: dict[str, object] = {name: str(answer[name]) for name in _MEANINGS if answer.get(name) not in (None, "")}
    try:
        policy_changes.proposed(shop, changes)
    except CountersignError:
        return None
    unread = answer.get("unread")
    parts = unread[:UNREAD_MAX] if isinstance(unread, list) else []
    return Understood(changes, tuple(one_line(str(part)) for part in parts)) if changes else None
