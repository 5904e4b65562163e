"""Follows the ledger from a cursor, off the path of any mail, and keeps the history in step with it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, select

from countersign.domain.decision import State
from countersign.domain.outcome import Outcome
from countersign.domain.proposal import Action
from countersign.domain.shop import Shop
from countersign.pipeline.desk import Desk
from countersign.pipeline.history.cursors import Content, advance
from countersign.pipeline.history.rows import ALL_DAYS, COLUMNS, MOVED, Kept, Status
from countersign.shop import policy
from countersign.store import search
from countersign.store.database import upsert
from countersign.store.inbox import Ending
from countersign.store.tables.history import requests, tallies
from countersign.store.tables.mail import inbox
from countersign.store.tables.money import decisions, transfers

# Entries in one transaction. A mail may have to wait for one, so it is small.
BATCH = 100
BATCHES_FOR_A_PAGE = 10
_CURSOR = "history"
_FOR_OWNER = (Ending.QUEUED, Ending.SET_ASIDE)
_MOVE_NO_MONEY = (Action.REMIND_INVOICE, Action.CANCEL_INVOICE)
_WORTH = ("total", "invoice_amount", "whole_amount")
_OUTCOMES = {Outcome.DONE: Status.DONE, Outcome.FAILED: Status.FAILED}
_NOW = (
    select(*decisions.c["id", "mail", "state"], *transfers.c["outcome", "day", "reference"], inbox.c.ending)
    .select_from(decisions)
    .outerjoin(transfers)
    .outerjoin(inbox, inbox.c.id == decisions.c.mail)
)


def follow(desk: Desk, batch: int = BATCH) -> bool:
    """Takes in the next entries. True if there may be more."""
    return advance(desk.store, _CURSOR, batch, lambda tx, contents: _take_in(tx, policy.load(tx), contents))


def catch_up(desk: Desk) -> bool:
    """As far as a page can wait for. False if the history is still behind the ledger."""
    return any(not follow(desk) for _ in range(BATCHES_FOR_A_PAGE))


def _take_in(tx: Connection, shop: Shop, contents: Sequence[Content]) -> None:
    ended = {each["body"]["mail"]: each for each in contents if each["kind"] == "mail"}
    mails = {each["body"]["mail"] for each in contents if each["kind"] == "decision"} - {None} | ended.keys()
    of_mails = tx.execute(select(decisions.c.id, decisions.c.mail).where(decisions.c.mail.in_(mails))).all()
    touched = {each["decision"] for each in contents if each["decision"]} | {row.id for row in of_mails}
    old = {row.decision: Kept.of(row) for row in tx.execute(select(requests).where(requests.c.decision.in_(touched)))}
    told = dict(old)
    for content in contents:
        if kept := _told(shop, told.get(content["decision"]), content):
            told[kept.decision] = kept
    new = [_as_it_stands(told[row.id], row) for row in tx.execute(_NOW.where(decisions.c.id.in_(told)))]
    # Another amount is counted in place of its hold, so it needed the owner if that did.
    hers = {(each.mail, each.record) for each in new if each.status is Status.REPLACED and each.needed_owner}
    new = [replace(each, needed_owner=True) if (each.mail, each.record) in hers else each for each in new]
    new += (_mail_alone(shop, ended[mail]) for mail in ended.keys() - {row.mail for row in of_mails})
    if new:
        _save(tx, new)
        _tally(tx, old.values(), new)


def _told(shop: Shop, kept: Kept | None, content: Content) -> Kept | None:
    """With what this entry adds to a decision's past."""
    body = content["body"]
    if content["kind"] == "decision":
        if kept and kept.mail is not None and body["verdict"] == "refuse":
            # It was held first, so its mail has ended, and the refusal goes to her queue by itself.
            kept = replace(kept, needed_owner=True)
        kept = kept or _opened(shop, content)
        return replace(kept, rules=tuple(dict.fromkeys((*kept.rules, *body["fired"]))))
    if kept and content["kind"] == "approval" and body["by"] == "owner":
        return replace(kept, needed_owner=True)
    return kept


def _opened(shop: Shop, content: Content) -> Kept:
    body, at = content["body"], datetime.fromisoformat(content["at"])
    proposal, facts = body["proposal"], body["facts"] or {}
    worth = max(facts.get(name, 0) for name in _WORTH) if body["verdict"] == "refuse" else None
    stake = max(proposal["amount"], 0) if _is_money(shop, proposal["action"], proposal["currency"]) else 0
    return Kept(
        content["seq"], at, shop.day(at).isoformat(), Status.REFUSED, body["mail"], decision=content["decision"],
        action=proposal["action"], record=proposal["record"] or "", amount=proposal["amount"],
        currency=proposal["currency"], stake=stake if worth is None else min(stake, worth),
    )  # fmt: skip


def _is_money(shop: Shop, action: str, currency: str) -> bool:
    return currency == shop.currency and action not in _MOVE_NO_MONEY


def _as_it_stands(kept: Kept, now: Row[*tuple[Any, ...]]) -> Kept:
    status = _OUTCOMES.get(now.outcome, Status.ON_ITS_WAY) if now.state == State.ALLOWED else Status(now.state)
    needs_owner = now.ending in _FOR_OWNER or status in (Status.WAITS_FOR_OWNER, Status.DECLINED, Status.FAILED)
    return replace(
        kept,
        status=status,
        needed_owner=kept.needed_owner or needs_owner,
        day=now.day if status in MOVED and now.day else kept.day,
        reference=now.reference or "",
    )


def _mail_alone(shop: Shop, content: Content) -> Kept:
    body, at = content["body"], datetime.fromisoformat(content["at"])
    passed_on = body["ending"] in _FOR_OWNER
    unasked = Status.ANSWERED if body["ending"] == Ending.ANSWERED else Status.NO_ANSWER
    status = Status.PASSED_ON if passed_on else unasked
    return Kept(content["seq"], at, shop.day(at).isoformat(), status, body["mail"], passed_on)


def _save(tx: Connection, rows: Sequence[Kept]) -> None:
    add = upsert(tx, requests)
    changed = {name: add.excluded[name] for name in COLUMNS if name != "number"}
    values = [{name: getattr(row, name) for name in COLUMNS} for row in rows]
    tx.execute(add.on_conflict_do_update(index_elements=["number"], set_=changed), values)
    search.index(tx, [row.number for row in rows])


def _tally(tx: Connection, old: Iterable[Kept], new: Iterable[Kept]) -> None:
    """A request that has changed leaves the sums that it was in, and joins those that it is in now."""
    counts: Counter[tuple[str, str, str]] = Counter()
    amounts: Counter[tuple[str, str, str]] = Counter()
    for sign, rows in ((-1, old), (1, new)):
        for row in rows:
            for key in ((day, *place) for place in row.counts_in() for day in (row.day, ALL_DAYS)):
                counts[key] += sign
                amounts[key] += sign * row.stake
    add = upsert(tx, tallies)
    added = {name: tallies.c[name] + add.excluded[name] for name in ("requests", "amount")}
    values = [dict(zip(tallies.c.keys(), (*key, count, amounts[key]), strict=True)) for key, count in counts.items()]
    tx.execute(add.on_conflict_do_update(index_elements=tallies.primary_key, set_=added), values)
