"""The tables. A module of tables takes `metadata` from `base`, and is imported here.

A change needs a migration; see `ontocrawl.store.migrations`.
"""

from ontocrawl.store.schema import cells, coverage, crawl, discovery, judgements, knowledge, libraries, shards, topics
from ontocrawl.store.schema.base import Id, Moment, metadata

#: The newest migration: the format of the databases that this release writes.
REVISION = "0002"

__all__ = [
    "REVISION",
    "Id",
    "Moment",
    "cells",
    "coverage",
    "crawl",
    "discovery",
    "judgements",
    "knowledge",
    "libraries",
    "metadata",
    "shards",
    "topics",
]
