"""The order of the queue. The frontier knows nothing else about what makes a URL worth fetching."""

from collections.abc import Sequence
from typing import Protocol

from ontocrawl.agents import Verdict
from ontocrawl.crawl.leads import Lead, Source
from ontocrawl.domain import Domain

SEED = 100.0
#: Scores run from 0 to 1, so whatever gets this comes before all that doesn't.
HOT = 1.0
#: What is left of a hint's score when it leads to a class that the user did not ask for.
UNWANTED = 0.3
DOUBTFUL = -1.0


class Ranking(Protocol):
    def priority(self, lead: Lead) -> float:
        """Higher comes first. Of a URL's leads, the register keeps the one that ranks highest."""
        ...

    def observe(self, url_id: int, lead: Lead, verdict: Verdict) -> None:
        """Learn what a lead led to. The leads found on that page follow, with `url_id` as their `from_id`."""
        ...

    def wants_reranking(self) -> bool:
        """Asked after each batch of pages. If true, every waiting URL is given its `priority` again."""
        ...


class TwoQueues:
    """What an agent asks for comes first, and the rest by its score."""

    def __init__(self, domain: Domain, want: Sequence[str]) -> None:
        related = (name for cls in want for name in (*domain.lineage(cls), *domain.subclasses(cls)))
        self._wanted = frozenset(related)

    def priority(self, lead: Lead) -> float:
        if lead.source == Source.SEED:
            return SEED
        if lead.doubtful:
            return DOUBTFUL + lead.score
        if self._wanted and lead.cls and lead.cls not in self._wanted:
            return UNWANTED * lead.score
        return lead.score + HOT * (lead.agent is not None)

    def observe(self, url_id: int, lead: Lead, verdict: Verdict) -> None:
        """This ranking is fixed."""

    def wants_reranking(self) -> bool:
        return False


def ranking_for(domain: Domain, want: Sequence[str]) -> Ranking:
    return TwoQueues(domain, want)
