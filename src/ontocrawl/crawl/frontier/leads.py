"""Leads, which are reasons to fetch a URL, and the plain order in which the queue takes them."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ontocrawl.agents.results import Hint, Verdict

SEED = 100.0
DOUBTFUL = -1.0
#: An order that learns forgets the pages beyond this many.
MOST_PAGES = 5_000


class LeadSource(StrEnum):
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


class BreadthFirstOrder:
    """The order of a crawl without a domain. With one, `priority.LearnedOrder` takes its place."""

    def priority(self, lead: Lead) -> float:
        """Return a lead's priority; higher comes first.

        Of a URL's leads, the register keeps the one that ranks highest.
        """
        return SEED if lead.source == LeadSource.SEED else DOUBTFUL * lead.doubtful

    def observe(self, url_id: int, lead: Lead, verdict: Verdict, links: Sequence[Lead | Hint] = ()) -> None:
        """Learn what a lead led to. That page's `links` are ranked next, with `url_id` as their `from_id`."""

    def observe_forward(self, url_id: int, lead: Lead) -> None:
        """Note that a lead's URL passes on to another, by a redirect, a refresh or a frame."""

    def wants_reranking(self) -> bool:
        """Return whether every waiting URL should be given its `priority` again.

        It is asked after each batch of pages.
        """
        return False
