"""What a mandate has spent is read from the ledger, so the sums that had a table of their own are entered there.

The entries are spelt out here, since a migration must go on writing the format of its day.
"""

import json
from collections import defaultdict
from datetime import UTC, datetime
from hashlib import sha256

from alembic import op
from sqlalchemy import Connection, inspect, text

revision = "0003"
down_revision = "0002"

_IN_ALL, _CYCLES_KEPT = -1, 3


def upgrade() -> None:
    tx = op.get_bind()
    if not inspect(tx).has_table("mandate_totals"):
        return
    sums: dict[str, dict[int, int]] = defaultdict(dict)
    for mandate, cycle, amount in tx.execute(text("SELECT mandate, cycle, amount FROM mandate_totals")):
        sums[mandate][cycle] = amount
    for mandate, cycles in sums.items():
        total = cycles.pop(_IN_ALL)
        spent = {"total": total, "cycles": {str(cycle): cycles[cycle] for cycle in sorted(cycles)[-_CYCLES_KEPT:]}}
        _append(tx, f"spend {mandate}", {"key": None, "amount": total, "spent": spent})
    op.drop_table("mandate_totals")


def _append(tx: Connection, kind: str, body: object) -> None:
    seq, previous = tx.execute(text("SELECT size, hash FROM tip")).one()
    place = {"format": 1, "seq": seq, "previous": previous, "at": datetime.now(UTC).isoformat(timespec="seconds")}
    content = place | {"kind": kind, "decision": None, "body": body, "commitments": {}}
    written = json.dumps(content, sort_keys=True, separators=(",", ":"))
    row = {"seq": seq, "text": written, "hash": sha256(b"\0" + written.encode()).hexdigest(), "kind": kind}
    tx.execute(text("INSERT INTO entries (seq, text, hash, kind) VALUES (:seq, :text, :hash, :kind)"), row)
    tx.execute(text("UPDATE tip SET size = size + 1, hash = :hash"), row)
