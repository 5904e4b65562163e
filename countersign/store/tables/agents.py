"""Other agents: who they are, their mandates, and what they have planned and asked for."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from countersign.domain.mandate import Mandate
from countersign.store.columns import Document, Moment, Words, metadata

agents = Table(
    "agents",
    metadata,
    Column("name", Text, primary_key=True),
    Column("stopped", Boolean, nullable=False),
    Column("added_at", Moment, nullable=False),
)

mandates = Table(
    "mandates",
    metadata,
    Column("id", Text, primary_key=True),
    Column("agent", Text, nullable=False),
    # Plain text, so that a row that no longer parses is a forged mandate and not a failed query.
    Column("terms", Text, nullable=False),
    Column("signer", Text, nullable=False, index=True),
    Column("signature", Text, nullable=False),
    Column("entry", BigInteger, nullable=False),
    Column("revoked", Boolean, nullable=False),
    Column("ends_at", Moment, nullable=False),
    Column("seal", Text, nullable=False),
    Index("mandates_by_agent", "agent", "entry"),
    Index("mandates_standing", "agent", "revoked", "ends_at"),
)

mandate_drafts = Table(
    "mandate_drafts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("agent", Text, nullable=False, index=True),
    Column("mandate", Document(Mandate), nullable=False),
)

# The public halves of the keys with which the owner signs mandates herself.
owner_keys = Table(
    "owner_keys",
    metadata,
    Column("public", Text, primary_key=True),
    Column("label", Words, nullable=False),
    Column("seal", Text, nullable=False),
)

plans = Table(
    "plans",
    metadata,
    Column("id", Text, primary_key=True),
    Column("agent", Text, nullable=False),
    Column("payee", Words, nullable=False),
    Column("item", Words, nullable=False),
    Column("category", Words, nullable=False),
    Column("currency", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("made_at", Moment, nullable=False),
    Index("plans_by_agent", "agent", "made_at"),
)

# One row for each decision on an agent's Call. The decision's id follows from the agent and its key.
agent_calls = Table(
    "agent_calls",
    metadata,
    Column("decision", Text, primary_key=True),
    Column("agent", Text, nullable=False),
    Column("mandate", Text, nullable=False, index=True),
    Column("arguments", Text, nullable=False),
    Column("made_at", Moment, nullable=False),
    Index("calls_by_agent", "agent", "made_at"),
)
