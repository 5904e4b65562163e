"""Mail that cannot be confirmed waits in shared lines. What is waiting already keeps its place."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("inbox", Column("line", Integer, nullable=False, server_default="0"))
    op.create_index("inbox_by_line", "inbox", ["line", "finished", "id"])
