"""What keeps the evidence ready: the stored Merkle tree, timestamps of heads, and the end of old mail."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING

from countersign.daemon.loops import Loop, Shift, repeat
from countersign.domain.errors import TryLater
from countersign.evidence import timestamps
from countersign.ledger import tree
from countersign.pipeline.desk import Desk
from countersign.pipeline.privacy import retention

if TYPE_CHECKING:
    from countersign.evidence.authority import Authority

log = logging.getLogger(__name__)

TREE_SECONDS, TIMESTAMP_SECONDS, RETENTION_SECONDS = 5, 600, 3600


def loops(shift: Shift) -> list[Loop]:
    home = shift.desk.home
    kept_for = retention.period(home)

    def expire_mail(desk: Desk) -> int:
        return retention.expire(desk.store, kept_for, desk.clock())

    found = [repeat(shift, grow_tree, every=TREE_SECONDS), repeat(shift, expire_mail, every=RETENTION_SECONDS)]
    if "TIMESTAMP_URL" in home.settings:
        from countersign.evidence.authority import Authority

        apart = timedelta(hours=home.number("TIMESTAMP_HOURS", 24, least=1, most=8760))
        found.append(repeat(shift, timestamping(Authority.of(home), apart), every=TIMESTAMP_SECONDS))
    return found


def grow_tree(desk: Desk) -> bool:
    return tree.grow(desk.store, tree.LAG_MAX // 2)


def timestamping(authority: "Authority", apart: timedelta) -> Callable[[Desk], None]:
    def timestamp_head(desk: Desk) -> None:
        with desk.store.read() as db:
            last = timestamps.latest(db)
        if last is None or desk.clock() - last.at >= apart:
            try:
                authority.stamp(desk.home, desk.store)
            except TryLater as error:
                # Authorities ration their answers, so the next try waits for the next round.
                log.warning("%s", error)

    return timestamp_head
