"""What users have ruled. It is the one thing in a database that can't be made again from the pages."""

from sqlalchemy import JSON, Column, ForeignKey, Table, Text

from ontocrawl.store.schema.base import Id, Moment, metadata

# `kind` is merge, split, correct, point, label, reject or forget. `detail` is as `StoredJudgement` describes it.
judgements = Table(
    "judgements",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("at", Moment, nullable=False),
    Column("kind", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("detail", JSON, nullable=False),
)

# What each is about. A `mark` is a mention's key; for `forget` and `reject`, also an identifier or a name's hash.
# For `point`, `side` has the mention's values: see `ontocrawl.store.access.pointings`.
judged = Table(
    "judged",
    metadata,
    Column("mark", Text, primary_key=True),
    Column("judgement", Id, ForeignKey("judgements.id", ondelete="CASCADE"), primary_key=True, autoincrement=False),
    Column("side", Text, nullable=False),
)
