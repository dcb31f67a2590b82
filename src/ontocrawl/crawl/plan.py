"""What a user asks of one run."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ontocrawl.crawl.cluster import require_cluster
from ontocrawl.errors import OntocrawlError

#: The budget of a crawl of URLs that names none.
DEFAULT_PAGES = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """What a user asks of one run. Each field is an option of `ontocrawl gather`."""

    #: URLs, WARC files, folders or files of documents, and files of URLs.
    sources: Sequence[str | os.PathLike[str]] = ()
    search: Sequence[str] = ()
    #: Send the agents' own queries to the search engines. Implied when there is no other starting point.
    agent_queries: bool = False
    scope: Literal["site", "web"] = "site"
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    want: Sequence[str] = ()
    #: What the pages should be about, in words.
    about: str | None = None
    max_pages: int | None = None
    max_seconds: float | None = None
    max_entities: int | None = None
    archive: str | os.PathLike[str] | None = None
    allow_private: bool = False
    #: Whether a seed may name a private address. No option: it is off for the seeds that a browser sends.
    trust_seeds: bool = True
    fetch_only: bool = False
    site_learning: bool = True
    #: The most reading processes. Default: one for each core.
    workers: int | None = None
    #: The address of the Dask scheduler whose workers fetch and read. `workers` then counts for each of them.
    cluster: str | None = None

    def __post_init__(self) -> None:
        for name in ("sources", "search", "include", "exclude", "want"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str | os.PathLike) else tuple(given))
        if self.scope not in ("site", "web"):
            raise OntocrawlError(f'--scope is site or web, not "{self.scope}"')
        limits = {"max-pages": self.max_pages, "max-time": self.max_seconds, "max-entities": self.max_entities}
        for option, limit in (limits | {"workers": self.workers}).items():
            if limit is not None and not limit > 0:
                raise OntocrawlError(f"--{option} must be above 0")
        if self.cluster is not None:
            require_cluster(self.cluster)
        if self.fetch_only and self.about is not None:
            raise OntocrawlError("--fetch-only reads no page, so it can't tell what one is --about; leave one out")
        if self.fetch_only and self.max_entities:
            raise OntocrawlError("--fetch-only finds no entities, so --max-entities can't stop it; use --max-pages")
