"""What a crawl is about, and how close a page is to that. Workers use it, so it is pure."""

import heapq
from dataclasses import dataclass
from typing import Self

from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CONVINCING, Role, Verdict
from ontocrawl.domain import Domain
from ontocrawl.page import Page
from ontocrawl.topics.mapping.embeddings import chosen_model
from ontocrawl.topics.mapping.enhancement import enhancer_for
from ontocrawl.topics.mapping.keywords import PageText
from ontocrawl.topics.mapping.tree import tree_of
from ontocrawl.topics.search.relevance import RELEVANT, Subject

#: The keywords of a page that a crawl learns from, and the topics that explain a verdict.
MOST_KEYWORDS, MOST_NAMED = 20, 3
#: Stands for the case in the verdicts of a domain that has none.
CASE = "topics"


@dataclass(frozen=True, slots=True)
class Topicality:
    """A page's relevance from 0 to 1, and its heaviest topic and keywords."""

    relevance: float
    topic: str = ""
    keywords: tuple[str, ...] = ()

    @property
    def is_relevant(self) -> bool:
        return self.relevance >= RELEVANT


@dataclass(frozen=True, slots=True)
class Focus:
    """The subject of a crawl. `about` is empty if the subject is the domain's whole tree."""

    about: str
    subject: Subject

    @classmethod
    def of(cls, domain: Domain, about: str | None) -> Self:
        tree = tree_of(domain)
        if about is None:
            return cls("", Subject.everything(tree))
        return cls(" ".join(about.split()), Subject.of(about, enhancer_for(tree, chosen_model())))

    def judge(self, page: Page, domain: Domain) -> tuple[Topicality, Verdict | None]:
        """Return how close a page is to the subject, and any verdict that this gives it.

        In a domain without classes, a page that is on any of its topics is content.
        """
        enhancer = enhancer_for(tree := tree_of(domain))
        keywords = enhancer.keywords(PageText.of(page).weighted())
        topics = enhancer.topics(keywords)
        names = [tree.names[topic] for topic in heapq.nlargest(MOST_NAMED, topics, key=topics.__getitem__)]
        telling = {**keywords.others, **keywords.terms}
        heaviest = tuple(heapq.nlargest(MOST_KEYWORDS, telling, key=telling.__getitem__))
        topicality = Topicality(self.subject.relevance_of(keywords, topics, tree), "".join(names[:1]), heaviest)
        if domain.classes:
            return topicality, None
        if (relevance := Subject.everything(tree).relevance_of(keywords, topics, tree)) < RELEVANT:
            return topicality, Verdict(reasons=(note("it says too little of the domain's topics"),))
        score = round(CONVINCING * relevance / RELEVANT, 1)
        return topicality, Verdict(Role.CONTENT, None, CASE, score, (note(f"it is about {', '.join(names)}"),))

    def queries(self, domain: Domain) -> list[str]:
        """Return search queries: one for each path of the tree that ends within the subject, the shortest first."""
        tree, within = tree_of(domain), set(self.subject.topics)
        paths = sorted((path for path in tree.paths if within.intersection(path)), key=len)
        return [self.about] * bool(self.about) + [" ".join(tree.path_names(path[-1])) for path in paths]
