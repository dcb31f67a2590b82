"""The entities' values, one in each row, so that tables are filtered, sorted and counted by an index."""

from sqlalchemy import Boolean, Column, Index, Table, Text, text

from ontocrawl.store.schema.base import CLUSTERED, metadata, partial_index

# `ontocrawl.store.access.cells` keeps it in step with `entities`, and says what `key` and the further slots are.
cells = Table(
    "cells",
    metadata,
    Column("entity", Text, primary_key=True),
    Column("slot", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("cls", Text, nullable=False),
    Column("presented", Boolean, nullable=False),
    # The slot's first value, by which the entity is sorted.
    Column("leads", Boolean, nullable=False),
    # A short value as it is written, and for a relation the other mention.
    Column("label", Text),
    Column("target", Text),
    # The whole text, if the key had to be cut.
    Column("uncut", Text),
    **CLUSTERED,
)
Index("ix_cells_value", cells.c.slot, cells.c.key, cells.c.cls, cells.c.presented, cells.c.leads)
Index("ix_cells_target", cells.c.target, **partial_index(text("target IS NOT NULL")))
Index("ix_cells_uncut", cells.c.slot, **partial_index(text("uncut IS NOT NULL")))
