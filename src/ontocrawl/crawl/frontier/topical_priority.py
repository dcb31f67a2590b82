"""The order of the queue in a crawl that is about something."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache

from ontocrawl.agents.site import url_words
from ontocrawl.crawl.focus import Focus
from ontocrawl.crawl.frontier.leads import DOUBTFUL, MOST_PAGES, SEED, Lead, LeadSource
from ontocrawl.crawl.frontier.link_model import LinkModel, cues_of
from ontocrawl.crawl.frontier.priority import RERANK_SHARE, LearnedOrder
from ontocrawl.domain import Domain
from ontocrawl.topics.mapping.enhancement import enhancer_for
from ontocrawl.topics.mapping.keywords import ANCHOR, AROUND, TITLE
from ontocrawl.topics.mapping.tree import tree_of
from ontocrawl.urls import path_of

#: The log-odds that a link leads to a relevant page, and what is added if it is close, or its page relevant.
PLAIN_ODDS, CLOSE, ON_RELEVANT_PAGE = -3.0, 4.0, 2.0
#: A search result has no words, but the engine has judged it.
FOUND = 4.0
#: How far the agents' ranking counts when no class is wanted.
AGENTS_SHARE = 0.3


class TopicalOrder(LearnedOrder):
    """Multiplies the chance that a lead is of a wanted class by the chance that it is relevant."""

    def __init__(self, domain: Domain, want: Sequence[str], focus: Focus) -> None:
        super().__init__(domain, want)
        self._subject, self._enhancer = focus.subject, enhancer_for(tree_of(domain))
        self._share = 1.0 if want else AGENTS_SHARE * bool(domain.classes)
        self._odds, self._rerank_share = LinkModel(), RERANK_SHARE
        self._relevances: OrderedDict[int | None, float] = OrderedDict()
        self._closeness = lru_cache(maxsize=50_000)(self._measure)

    def priority(self, lead: Lead) -> float:
        if lead.source == LeadSource.SEED:
            return SEED
        of_class = 1 - self._share + self._share * self._chance(lead) if self._share else 1.0
        return (
            round(of_class * self._odds.chance(self._topical_odds(lead), cues_of(lead)), 4) + DOUBTFUL * lead.doubtful
        )

    def observe_relevance(self, url_id: int, lead: Lead, relevance: float) -> None:
        if lead.source not in (LeadSource.SEED, LeadSource.FILE, LeadSource.MAILBOX):
            self._odds.learn(self._topical_odds(lead), cues_of(lead), relevance)
        self._relevances[url_id] = relevance
        if len(self._relevances) > MOST_PAGES:
            self._relevances.popitem(last=False)

    def recall(self, url_id: int, lead: Lead, title: str) -> None:
        """Learn from a page of an earlier run by its title alone, which spares parsing it again."""
        self.observe_relevance(url_id, lead, self._subject.closeness([(title, TITLE)], self._enhancer))

    def _topical_odds(self, lead: Lead) -> float:
        given = FOUND * lead.score if lead.from_id is None else ON_RELEVANT_PAGE * self._relevances.get(lead.from_id, 0)
        return PLAIN_ODDS + given + CLOSE * self._closeness(lead.anchor, lead.context, lead.url)

    def _measure(self, anchor: str, context: str, url: str) -> float:
        texts = (anchor, ANCHOR), (context.replace(anchor, " ", 1), AROUND), (url_words(path_of(url)), AROUND)
        return self._subject.closeness(texts, self._enhancer)
