"""Mail in, mail out, and what waits for the owner."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, Table, Text

from countersign.domain.proposal import Draft
from countersign.store.columns import Document, Moment, Serial, Words, metadata

inbox = Table(
    "inbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("intake", Text, nullable=False),
    Column("received_at", Moment, nullable=False, index=True),
    # The From address as claimed. One lane's mails are worked on in order.
    Column("lane", Words, nullable=False),
    # A Line. Mails of one address in different lines do not wait for each other.
    Column("line", Integer, nullable=False, server_default="0"),
    Column("finished", Boolean, nullable=False, default=False),
    # When a worker may next take it. Empty behind an earlier mail of its lane, and once finished.
    Column("due_at", Moment),
    # Counted before the work, so that a crash counts too. Also the lease's fencing token.
    Column("attempts", Integer, nullable=False, default=0),
    # The attempts that failed, and those that the database did. Any other but the latest ended with its process.
    Column("failures", Integer, nullable=False, default=0),
    Column("excused", Integer, nullable=False, default=0),
    # The shop may have handled it between a backup and its restore.
    Column("forgotten", Boolean, nullable=False, default=False),
    # Why the intake could not bring it whole, if it could not.
    Column("unreadable", Words, nullable=False, default=""),
    Column("draft", Document(Draft)),
    # What the mail turned out to be.
    Column("sender", Words, nullable=False, default=""),
    Column("sender_name", Words, nullable=False, default=""),
    Column("standing", Text, nullable=False, default="unconfirmed"),
    Column("subject", Words, nullable=False, default=""),
    Column("own_words", Words, nullable=False, default=""),
    Column("language", Text, nullable=False, default="en"),
    Column("message_id", Words, nullable=False, default=""),
    Column("references", Document(tuple[str, ...]), nullable=False, default=()),
    Column("fingerprint", Text, index=True),
    Column("thread", BigInteger, index=True),
    Column("ending", Text),
    Index("inbox_by_lane", "lane", "finished", "line", "id"),
    Index("inbox_by_line", "line", "finished", "due_at", "id"),
    Index("inbox_by_message_id", "message_id", "sender"),
)

# Apart from the inbox, whose rows are rewritten at every step.
raw_mail = Table(
    "raw_mail",
    metadata,
    Column("mail", ForeignKey(inbox.c.id), primary_key=True, autoincrement=False),
    Column("raw", LargeBinary, nullable=False),
)

taken_over = Table(
    "taken_over",
    metadata,
    Column("thread", BigInteger, primary_key=True, autoincrement=False),
)

model_days = Table(
    "model_days",
    metadata,
    Column("day", Text, primary_key=True),
    Column("calls", BigInteger, nullable=False),
    Column("input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
    Column("cost_micros", BigInteger, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    # Names the ledger entry that the letter tells of, so that no retry writes it twice.
    Column("key", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("recipient", Words, nullable=False),
    Column("subject", Words, nullable=False),
    Column("body", Words, nullable=False),
    Column("language", Text, nullable=False),
    Column("message_id", Text, nullable=False, index=True),
    Column("references", Document(tuple[str, ...]), nullable=False),
    Column("mail", BigInteger, index=True),
    Column("thread", BigInteger, index=True),
    Column("state", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("due_at", Moment, index=True),
    Column("attempts", Integer, nullable=False, default=0),
    Column("sent_at", Moment, index=True),
    Column("error", Words, nullable=False, default=""),
    Index("outbox_by_recipient", "recipient", "sent_at"),
    Index("outbox_by_kind", "kind", "created_at"),
)

queue = Table(
    "queue",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("key", Words, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("reason", Words, nullable=False),
    Column("draft", Words, nullable=False),
    Column("mail", BigInteger, index=True),
    Column("decision", Text, index=True),
    Column("created_at", Moment, nullable=False),
    Column("alerted_at", Moment),
    Column("reminded_at", Moment),
    Column("closed_at", Moment),
    Index("queue_open", "closed_at", "alerted_at"),
    Index("queue_in_order", "closed_at", "id"),
    Index("queue_by_kind", "closed_at", "kind", "id"),
)
