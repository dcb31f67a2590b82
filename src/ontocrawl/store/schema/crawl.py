"""The URL register, the pages' versions, the link graph, and the runs that made them."""

from enum import StrEnum

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    literal_column,
    text,
)

from ontocrawl.store.schema.base import CLUSTERED, Id, Moment, metadata, partial_index


class State(StrEnum):
    """Where a URL stands in the crawl."""

    QUEUED = "queued"
    #: Waiting for `refresh`.
    DUE = "due"
    DONE = "done"
    FAILED = "failed"
    SKIPPED = "skipped"


meta = Table(
    "meta",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Every URL that was ever seen. A row is a page if it has a `version_id`. A redirect is not a page: its target has a
# row of its own, which `redirect_id` names, so `links.to_id` may lead to a page only through such rows.
urls = Table(
    "urls",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("url", Text, nullable=False, unique=True),
    Column("host", Text, nullable=False),
    Column("state", Text, nullable=False),
    # How it was found: seed, file, mailbox, search, sitemap, link, list, recommendation or part; where; and what for.
    Column("source", Text, nullable=False),
    Column("from_id", Id),
    Column("depth", Integer, nullable=False, server_default="0"),
    Column("hops", Integer, nullable=False, server_default="0"),
    Column("agent", Text),
    Column("cls", Text),
    # The seed or query on whose behalf it may be fetched from outside the seeds' sites.
    Column("sponsor", Text),
    # It is fetched last: its links are `nofollow`, only combine filters, or are on pages that said nothing new.
    Column("doubtful", Boolean, nullable=False, server_default="0"),
    # The best hint's score, and the place in the queue that the frontier gives it.
    Column("score", Double, nullable=False, server_default="0"),
    Column("priority", Double, nullable=False, server_default="0"),
    # What came of it: an `ontocrawl.outcomes.Outcome`, and the particulars in words.
    Column("outcome", Text),
    Column("reason", Text),
    Column("redirect_id", Id),
    # Set for every page: its current version, and its URL as fetched, which links were resolved against.
    Column("version_id", Id),
    Column("final_url", Text),
    # The fingerprint of the domain that last read it; empty if only its links were taken; null if it is unread.
    Column("read_with", Text),
    # The page was there once; its last version stays.
    Column("gone", Boolean, nullable=False, server_default="0"),
    Column("checked_at", Moment),
    # How often the web gave the page, and how often it had changed.
    Column("visits", Integer, nullable=False, server_default="0"),
    Column("changes", Integer, nullable=False, server_default="0"),
    # Since when its URL has answered with something other than the page. Null once the page is back.
    Column("missing_since", Moment),
)


def in_state(state: State) -> ColumnElement[bool]:
    """Return the condition that a URL is in a state.

    It is spelled out, since a database can only tell from a literal that a partial index applies.
    """
    return urls.c.state == literal_column(f"'{state}'")


for _state in (State.QUEUED, State.DUE):
    _waiting = partial_index(text(f"state = '{_state}'"))
    Index(f"ix_urls_{_state}", urls.c.host, urls.c.priority.desc(), urls.c.id, **_waiting)

# Only the validators and `is_shell` are ever updated. `ontocrawl.store.access.versions` unpacks the bodies.
versions = Table(
    "versions",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("url_id", Id, nullable=False, index=True),
    Column("fetched_at", Moment, nullable=False),
    Column("status", Integer, nullable=False),
    Column("content_type", Text, nullable=False),
    Column("etag", Text),
    Column("last_modified", Text),
    Column("robots_tag", Text),
    # SHA-256 of the body: equal for exact duplicates.
    Column("digest", Text, nullable=False),
    # A hash of the host and the page's vocabulary, by which the crawl notices traps.
    Column("gist", BigInteger),
    Column("size", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    # It is empty until a script fills it, so the same bytes may give another page another time.
    Column("is_shell", Boolean, nullable=False, server_default="0"),
)
# With the id, or PostgreSQL might seek the first version with a gist by going through them all.
Index("ix_versions_gist", versions.c.gist, versions.c.id)

# The links of each page's current version.
links = Table(
    "links",
    metadata,
    Column("from_id", Id, primary_key=True),
    Column("to_id", Id, primary_key=True, index=True),
    Column("anchor", Text, nullable=False),
    Column("context", Text, nullable=False),
    **CLUSTERED,
)

# Where each seed's sites are, once redirects and frames have had their say: a host without `www.`, and a folder.
seeds = Table(
    "seeds",
    metadata,
    Column("seed", Text, primary_key=True),
    Column("site", Text, primary_key=True),
)

# Hosts that are being left alone, and why. `until` is a time that the host itself asked for.
pauses = Table(
    "pauses",
    metadata,
    Column("host", Text, primary_key=True),
    Column("reason", Text, nullable=False),
    Column("until", Moment),
)

# URL patterns whose latest pages said nothing new, and how many in a row.
patterns = Table(
    "patterns",
    metadata,
    Column("pattern", Text, primary_key=True),
    Column("barren", Integer, nullable=False),
)

# One row per command. Runs of one `job` have the same sources, and share a budget. `stop` is null after a kill.
runs = Table(
    "runs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("command", Text, nullable=False),
    Column("job", Text, nullable=False),
    Column("plan", JSON, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("ended_at", Moment),
    Column("pages", Integer, nullable=False, server_default="0"),
    # Those of them that count toward the budget.
    Column("spent", Integer, nullable=False, server_default="0"),
    Column("stop", Text),
)
