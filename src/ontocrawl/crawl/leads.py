"""A reason to fetch a URL."""

from enum import StrEnum
from typing import NamedTuple


class Source(StrEnum):
    """How a URL was found."""

    SEED = "seed"
    FILE = "file"
    MAILBOX = "mailbox"
    SEARCH = "search"
    SITEMAP = "sitemap"
    LINK = "link"
    LIST = "list"
    RECOMMENDATION = "recommendation"
    PART = "part"


class Lead(NamedTuple):
    """A hint, a seed or a search result. A tuple, since every link of every page makes one and sends it by pipe."""

    url: str
    source: str = "link"
    score: float = 0.0
    agent: str | None = None
    cls: str | None = None
    anchor: str = ""
    context: str = ""
    #: The row of the page or redirect that gave it.
    from_id: int | None = None
    #: Links since the seed, and redirects since the last link.
    depth: int = 0
    hops: int = 0
    #: The seed or query on whose behalf it may be fetched from outside the seeds' sites.
    sponsor: str | None = None
    #: It is fetched last: its links are `nofollow`, only combine filters, or are on pages that said nothing new.
    doubtful: bool = False
