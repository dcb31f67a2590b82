"""The shards into which large hosts are cut for settling, and what they tell each other."""

from sqlalchemy import JSON, Column, Index, Integer, LargeBinary, Table, Text

from ontocrawl.store.schema.base import CLUSTERED, Id, metadata

# The shards that wait for a step of settling. A host that is not cut has one shard, whose name is empty.
shard_queue = Table(
    "shard_queue",
    metadata,
    Column("step", Text, primary_key=True),
    # Minus the length of the shard's name, so that those deepest in the tree of URLs come first.
    Column("height", Integer, primary_key=True, autoincrement=False),
    Column("host", Text, primary_key=True),
    Column("shard", Text, primary_key=True),
    **CLUSTERED,
)

# The shards of the hosts that are cut. `starts` are the positions at which its ranges begin.
shards = Table(
    "shards",
    metadata,
    Column("host", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("starts", JSON, nullable=False),
    # Its share of the host's row in `coverage`.
    Column("tally", JSON),
)

# The pages of those hosts. `page` is the id of a URL, and `position` sorts the pages as the tree of their URLs does.
# The cuts go by `sort_key`, which is the page's position, or one just below that of its `leader`.
placements = Table(
    "placements",
    metadata,
    Column("page", Id, primary_key=True, autoincrement=False),
    Column("host", Text, primary_key=True),
    Column("position", Text, nullable=False),
    Column("sort_key", Text, nullable=False),
    Column("shard", Text, nullable=False),
    Column("leader", Id),
    **CLUSTERED,
)
Index("ix_placements_position", placements.c.host, placements.c.position)
Index("ix_placements_sort_key", placements.c.host, placements.c.sort_key)
Index("ix_placements_leader", placements.c.leader)
Index("ix_placements_shard", placements.c.host, placements.c.shard)

# What a `page` means to other shards than its own. `ontocrawl.store.access.notes` explains the columns.
notes = Table(
    "notes",
    metadata,
    Column("host", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("target", Text, primary_key=True),
    Column("rank", Text, primary_key=True),
    Column("page", Id, nullable=False),
    Column("gist", Text, nullable=False),
    Column("packed", LargeBinary, nullable=False),
)
Index("ix_notes_page", notes.c.page, notes.c.kind)
