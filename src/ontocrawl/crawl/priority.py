"""The order of the queue. The frontier knows nothing else about what makes a URL worth fetching.

The agents' rules give each lead its first odds. A logistic model, trained on the pages as they come, corrects them.
"""

import math
from collections import OrderedDict, defaultdict
from collections.abc import Sequence

from ontocrawl.agents import Role, Verdict
from ontocrawl.crawl.cues import cues_of
from ontocrawl.crawl.leads import Lead, Source
from ontocrawl.domain import Domain

SEED = 100.0
DOUBTFUL = -1.0
#: The log-odds of a lead with a score of 0, and what a score of 1 adds.
PLAIN_ODDS, PER_SCORE = -3.0, 4.5
#: What is left of a hint's score when it leads to a class that the user did not ask for, or to a further page.
UNWANTED, FURTHER = 0.15, 0.6
#: What a hint gains when an agent asks for it, and a link when it is on a list of what is wanted.
HOT, ON_A_HUB = 0.3, 0.7
#: What a page is worth beside a wanted one, when it is a list of them, or a further page of one.
HUB_WORTH, PART_WORTH = 0.8, 0.35
RATE, PAGE_RATE = 0.25, 0.5
#: The queue is ranked anew after this many pages, or after this share of all pages so far if that is more.
RERANK_AFTER, RERANK_SHARE = 3, 0.04
#: The model forgets its weakest cues beyond this many, and pages beyond this many.
MOST_CUES, MOST_PAGES = 60_000, 5_000


class Ranking:
    def __init__(self, domain: Domain, want: Sequence[str]) -> None:
        self._domain = domain
        self._wanted = frozenset(name for cls in want for name in (*domain.lineage(cls), *domain.subclasses(cls)))
        self._weights: dict[str, float] = defaultdict(float)
        #: The latest pages: the lead that each came by, and whether it lists wanted things.
        self._pages: OrderedDict[int, tuple[Lead, bool]] = OrderedDict()
        self._observed = self._ranked_at = 0

    def priority(self, lead: Lead) -> float:
        """Higher comes first. Of a URL's leads, the register keeps the one that ranks highest."""
        if lead.source == Source.SEED:
            return SEED
        return round(self._chance(lead), 3) + DOUBTFUL * lead.doubtful

    def observe(self, url_id: int, lead: Lead, verdict: Verdict) -> None:
        """Learn what a lead led to. The leads found on that page follow, with `url_id` as their `from_id`."""
        if lead.source in (Source.FILE, Source.MAILBOX):
            return
        worth = self._worth(lead, verdict)
        self._observed += 1
        self._pages[url_id] = lead, verdict.role is Role.LIST and worth > 0
        if len(self._pages) > MOST_PAGES:
            self._pages.popitem(last=False)
        if lead.source != Source.SEED:
            self._learn(lead, worth, RATE)
        if worth == 1 and (hub := self._pages.get(lead.from_id or 0)) and hub[0].source != Source.SEED:
            # What led to the page that led here is worth following again.
            self._learn(hub[0], 1, RATE / 4, upwards_only=True)

    def wants_reranking(self) -> bool:
        """Asked after each batch of pages. If true, every waiting URL is given its `priority` again."""
        if self._observed - self._ranked_at < max(
            RERANK_AFTER, RERANK_SHARE * self._observed * (1 + self._observed / 1000)
        ):
            return False
        self._ranked_at = self._observed
        return True

    def _is_wanted(self, cls: str | None) -> bool:
        return cls in self._wanted if self._wanted else cls is not None and self._domain.is_tended(cls)

    def _worth(self, lead: Lead, verdict: Verdict) -> float:
        if lead.source == Source.PART and self._is_wanted(lead.cls):
            return PART_WORTH
        if not self._is_wanted(verdict.cls):
            return 0.0
        return {Role.CONTENT: 1.0, Role.LIST: HUB_WORTH, Role.PART: PART_WORTH}.get(verdict.role, 0.0)

    def _first_odds(self, lead: Lead) -> float:
        score = lead.score * (FURTHER if lead.source == Source.PART and self._wanted else 1)
        if lead.cls and not self._is_wanted(lead.cls):
            return PLAIN_ODDS + PER_SCORE * UNWANTED * score
        on_a_hub = (page := self._pages.get(lead.from_id or 0)) is not None and page[1]
        return PLAIN_ODDS + PER_SCORE * score + HOT * (lead.agent is not None) + ON_A_HUB * on_a_hub

    def _chance(self, lead: Lead) -> float:
        weights = self._weights
        odds = self._first_odds(lead) + (sum(weights.get(cue, 0.0) for cue in cues_of(lead)) if weights else 0.0)
        return 1 / (1 + math.exp(-max(min(odds, 30), -30)))

    def _learn(self, lead: Lead, worth: float, rate: float, upwards_only: bool = False) -> None:
        surprise = worth - self._chance(lead)
        for cue in cues_of(lead):
            if not (upwards_only and cue.startswith(("page ", "hint "))):
                self._weights[cue] += surprise * rate * (PAGE_RATE / RATE if cue.startswith("page ") else 1)
        if len(self._weights) > MOST_CUES:
            strongest = sorted(self._weights.items(), key=lambda item: -abs(item[1]))[: MOST_CUES // 2]
            self._weights = defaultdict(float, strongest)


def ranking_for(domain: Domain, want: Sequence[str]) -> Ranking:
    return Ranking(domain, want)
