"""What the agents read on each page, and what settling made of it."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    text,
)

from ontocrawl.store.schema.base import CLUSTERED, Id, Moment, metadata, partial_index

# The reading of each page's current version. `ontocrawl.store.access.readings` packs and unpacks it.
readings = Table(
    "readings",
    metadata,
    Column("url_id", Id, primary_key=True, autoincrement=False),
    Column("version_id", Id, nullable=False),
    Column("url", Text, nullable=False),
    Column("host", Text, nullable=False, index=True),
    Column("packed", LargeBinary, nullable=False),
)

# The pages that have changed since their hosts were last settled. `page` is the id of a URL, or 0 for all of them.
unsettled = Table(
    "unsettled",
    metadata,
    Column("host", Text, primary_key=True),
    Column("page", Id, primary_key=True, autoincrement=False),
    **CLUSTERED,
)

# The pages that settling has yet to search for known titles, with `slot` as in `looks`.
listings = Table(
    "listings",
    metadata,
    Column("host", Text, primary_key=True),
    Column("url_id", Id, primary_key=True, autoincrement=False),
    Column("slot", Integer, primary_key=True, autoincrement=False),
)

# The last search of a page for known titles. `slot` is a place among the domain's slots of citations.
looks = Table(
    "looks",
    metadata,
    Column("url_id", Id, ForeignKey("readings.url_id", ondelete="CASCADE"), primary_key=True, autoincrement=False),
    Column("slot", Integer, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
    Column("openings", LargeBinary, nullable=False),
)

# What each page is, once its site has had its say. `whole` is the URL of the first page of its whole.
verdicts = Table(
    "verdicts",
    metadata,
    Column("url_id", Id, primary_key=True, autoincrement=False),
    Column("host", Text, nullable=False, index=True),
    Column("url", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("cls", Text),
    Column("case", Text),
    Column("score", Double, nullable=False),
    Column("reasons", JSON, nullable=False),
    Column("title", Text, nullable=False),
    Column("whole", Text),
    Column("mention", Text, index=True),
)

# A thing as one site shows it: `presented` by a whole, or only named on a page. `packed` has its chosen values.
mentions = Table(
    "mentions",
    metadata,
    Column("key", Text, primary_key=True),
    Column("host", Text, nullable=False),
    Column("cls", Text, nullable=False),
    Column("presented", Boolean, nullable=False),
    Column("score", Double, nullable=False),
    # Null until it is resolved.
    Column("entity", Text),
    # For a work: a hash of its title's first words, the title's key, and a hash of the only page that names it.
    # For a thing with fitted slots, `opening` is a hash of its name.
    Column("opening", BigInteger),
    Column("title", Text),
    Column("source", BigInteger),
    Column("packed", LargeBinary, nullable=False),
    # An `ontocrawl.store.access.mentions.Presence`.
    Column("presence", Text, nullable=False, server_default="live"),
    # The name of the shard of its host that makes it.
    Column("shard", Text, nullable=False, server_default=""),
)
Index("ix_mentions_shard", mentions.c.host, mentions.c.shard, mentions.c.key)
Index("ix_mentions_entity", mentions.c.entity, mentions.c.key)
_titled = partial_index(text("opening IS NOT NULL"))
Index("ix_mentions_opening", mentions.c.opening, mentions.c.title, mentions.c.source, **_titled)

# Mentions that share an identifier are one entity.
identifiers = Table(
    "identifiers",
    metadata,
    Column("mention", Text, primary_key=True),
    Column("identifier", Text, primary_key=True, index=True),
    **CLUSTERED,
)

# What must be resolved anew, besides the mentions without an entity: each `kind` is entity or identifier.
unresolved = Table(
    "unresolved",
    metadata,
    Column("key", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    **CLUSTERED,
)

# The entities whose values must be made anew, once all mentions are resolved.
stale = Table("stale", metadata, Column("entity", Text, primary_key=True), **CLUSTERED)

# What each entity's own mentions say that other entities' values depend on: its relations that have an inverse or pass
# a value on, and the values that are passed on. `ontocrawl.store.access.relations` packs and unpacks it.
relations = Table(
    "relations",
    metadata,
    Column("entity", Text, primary_key=True),
    Column("slot", Text, primary_key=True),
    Column("place", Integer, primary_key=True, autoincrement=False),
    # The mention at the other end. Null where a user has emptied the slot, or it is no relation.
    Column("target", Text, index=True),
    Column("packed", LargeBinary, nullable=False),
    **CLUSTERED,
)

# `slots` has each slot's value as it is exported, except that a related entity is given by its mention.
entities = Table(
    "entities",
    metadata,
    Column("id", Text, primary_key=True),
    Column("cls", Text, nullable=False, index=True),
    Column("name", Text),
    Column("presented", Boolean, nullable=False),
    Column("confidence", Double, nullable=False),
    Column("pages", JSON, nullable=False),
    Column("sources", JSON, nullable=False),
    Column("slots", JSON, nullable=False),
    Column("changed_at", Moment, nullable=False),
    # Pages presented it once, and none does now.
    Column("gone", Boolean, nullable=False, server_default="0"),
    # For each of `slots`, a list with the probability of each of its values; and the least of them all.
    Column("probabilities", JSON, nullable=False, server_default="{}"),
    Column("least_probability", Double, nullable=False, server_default="1"),
)
Index("ix_entities_doubt", entities.c.cls, entities.c.presented, entities.c.least_probability)

# How often each entry of an entity's calendar has changed. A row outlasts its entry, which may come back.
revisions = Table(
    "revisions",
    metadata,
    Column("entity", Text, primary_key=True),
    Column("handle", Text, primary_key=True),
    Column("sequence", Integer, nullable=False),
    Column("modified_at", Moment, nullable=False),
    **CLUSTERED,
)

# While a run settles as it crawls: each entity that it has made anew, as it was before the run. Null if it is new.
originals = Table(
    "originals",
    metadata,
    Column("entity", Text, primary_key=True),
    Column("state", JSON(none_as_null=True)),
    **CLUSTERED,
)

# Ids that were merged away.
redirects = Table(
    "redirects",
    metadata,
    Column("id", Text, primary_key=True),
    Column("entity", Text, nullable=False, index=True),
)

# `kind` is an `ontocrawl.store.access.entities.ChangeKind`.
changes = Table(
    "changes",
    metadata,
    Column("id", Id, primary_key=True),
    Column("at", Moment, nullable=False, index=True),
    Column("entity", Text, nullable=False, index=True),
    Column("cls", Text, nullable=False),
    Column("name", Text),
    Column("kind", Text, nullable=False),
    Column("slot", Text),
    Column("before", JSON),
    Column("after", JSON),
)

# What the agents told each other. `origin` is the page (`url:ID`) or shard (`host:NAME SHARD`) it came of.
messages = Table(
    "messages",
    metadata,
    Column("id", Id, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("performative", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("sender", Text, nullable=False),
    Column("receiver", Text, nullable=False),
    Column("content", JSON, nullable=False),
    Column("origin", Text),
)
Index("ix_messages_origin", messages.c.origin)
