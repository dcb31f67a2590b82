"""The order of the queue. The frontier knows nothing else about what makes a URL worth fetching."""

from ontocrawl.agents.results import Verdict
from ontocrawl.crawl.leads import Lead, Source

SEED = 100.0
DOUBTFUL = -1.0
#: An order that learns forgets the pages beyond this many.
MOST_PAGES = 5_000


class Order:
    """Breadth first, which is all that a crawl without a domain can do. `priority.Ranking` knows better."""

    def priority(self, lead: Lead) -> float:
        """Higher comes first. Of a URL's leads, the register keeps the one that ranks highest."""
        return SEED if lead.source == Source.SEED else DOUBTFUL * lead.doubtful

    def observe(self, url_id: int, lead: Lead, verdict: Verdict) -> None:
        """Learn what a lead led to. The leads found on that page follow, with `url_id` as their `from_id`."""

    def wants_reranking(self) -> bool:
        """Asked after each batch of pages. If true, every waiting URL is given its `priority` again."""
        return False
