"""Each address has a lane within its line, so the first mail of every lane becomes due."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for index in ("ix_inbox_due_at", "inbox_by_lane", "inbox_by_line"):
        op.drop_index(index, "inbox")
    op.create_index("inbox_by_lane", "inbox", ["lane", "finished", "line", "id"])
    op.create_index("inbox_by_line", "inbox", ["line", "finished", "due_at", "id"])
    op.execute(
        "UPDATE inbox SET due_at = received_at WHERE due_at IS NULL"
        " AND id IN (SELECT min(id) FROM inbox WHERE NOT finished GROUP BY lane, line)"
    )
