"""Sends a run's queries to the search engines, and in a crawl that is about something, those that its pages suggest."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from ontocrawl.crawl.frontier.intake import Intake
from ontocrawl.crawl.frontier.leads import Lead, LeadSource
from ontocrawl.crawl.jobs import SEARCH, Job
from ontocrawl.fetch.search import Searcher, configured_engines
from ontocrawl.store import Database
from ontocrawl.store.meta import set_meta
from ontocrawl.urls import host_of

if TYPE_CHECKING:
    from ontocrawl.crawl.focus import Topicality

#: A query is not sent again sooner than this, since engines have quotas.
SEARCH_LIFETIME = timedelta(days=1)
BEST_SCORE, BEST_FURTHER_SCORE = 0.9, 0.7
#: The first queries fill at most this share of the budget, but each may give this many results.
CORE_SHARE, FEWEST_RESULTS = 0.5, 3
#: A run sends so many further queries of each kind, one of each after so many pages, and takes so many results.
MOST_FURTHER, PAGES_BETWEEN, FURTHER_RESULTS = 20, 20, 10
#: A keyword is learned from so many relevant pages, if it is so many times as common there as on the others.
LEAST_PAGES, LEAST_RATIO = 2, 3.0
MOST_KEYWORDS = 50_000


class QueryRunner:
    """Sends a run's queries, and enters their results as leads.

    `about` is None in a crawl without a subject, and empty if the subject is the whole tree.
    """

    def __init__(self, job: Job, about: str | None, intake: Intake, warn: Callable[[str], None]) -> None:
        self._job, self._about, self.intake, self._warn = job, about, intake, warn
        self._searcher = Searcher(configured_engines(), job.settings, warn)
        self._core: list[tuple[float, str]] = []
        #: Pages and their keywords, counted by whether they are relevant.
        self._pages, self._keywords = Counter[bool](), defaultdict[bool, Counter[str]](Counter)
        self._hosts: dict[str, dict[str, str]] = defaultdict(dict)
        self._used = set((about or "").lower().split())
        self._rounds = self._asked_at = 0

    async def start(self, database: Database, budget: float, is_over: Callable[[], bool]) -> None:
        queries, most = self._job.queries, self._job.settings.search_results
        if self._about is not None:
            queries = queries[: max(int(min(budget, len(queries))), len(self._job.plan.search))]
            most = int(min(most, max(FEWEST_RESULTS, CORE_SHARE * budget / max(len(queries), 1))))
        for query in queries:
            if is_over() or not self._searcher.has_engines:
                break
            lead = Lead("", LeadSource.SEARCH, BEST_SCORE, sponsor=SEARCH + query)
            if await self._send(database, query, most, lead) == 0:
                self._warn(f'the search for "{query}" gave no results')

    def observe(self, lead: Lead, topicality: "Topicality") -> None:
        """Learn from a page, whose words and address may then go to the engines. Only call it for a public page."""
        is_relevant = topicality.is_relevant
        self._pages[is_relevant] += 1
        if len(self._keywords[is_relevant]) < MOST_KEYWORDS:
            self._keywords[is_relevant].update(topicality.keywords)
            for keyword in topicality.keywords if is_relevant else ():
                self._hosts[keyword][host_of(lead.url)] = topicality.topic
        if is_relevant and lead.source == LeadSource.SEARCH:
            self._core.append((topicality.relevance, lead.url))

    async def go_on(self, database: Database, is_idle: bool) -> bool:
        """Search for the pages that cite the best of the core, and those with the best new keyword.

        Return whether it did.
        """
        is_due = is_idle or self._pages.total() - self._asked_at >= PAGES_BETWEEN
        if not is_due or self._rounds >= MOST_FURTHER or not self._searcher.has_engines:
            return False
        self._asked_at = self._pages.total()
        queries = [query for query in (self._citing_query(), self._learned_query()) if query]
        self._rounds += bool(queries)
        # They are fetched on behalf of the run's first query, and lead no further than a link of the core does.
        lead = Lead(
            "", LeadSource.LINK, BEST_FURTHER_SCORE, sponsor=next((SEARCH + q for q in self._job.queries), None)
        )
        for query in queries:
            await self._send(database, query, min(FURTHER_RESULTS, self._job.settings.search_results), lead)
        return bool(queries)

    def _citing_query(self) -> str | None:
        """Return a query for the pages that cite the best page of the core.

        Engines have dropped `link:`, so the address is sought as a phrase.
        """
        self._core.sort()
        return f'"{self._core.pop()[1].partition("://")[2].removeprefix("www.").rstrip("/")}"' if self._core else None

    def _learned_query(self) -> str | None:
        def ratio(keyword: str) -> float:
            elsewhere = (self._keywords[False][keyword] + 0.5) / (self._pages[False] + 1)
            return self._keywords[True][keyword] / self._pages[True] / elsewhere if self._pages[False] else LEAST_RATIO

        common = (word for word, pages in self._keywords[True].items() if pages >= LEAST_PAGES)
        fresh = [word for word in common if not self._used.issuperset(word.split()) and ratio(word) >= LEAST_RATIO]
        if not fresh:
            return None
        keyword = max(fresh, key=lambda word: (len(self._hosts[word]), self._keywords[True][word]))
        self._used.update(keyword.split())
        subject = self._about or next(iter(self._hosts[keyword].values()))
        return keyword if keyword == subject.lower() else f"{subject} {keyword}"

    async def _send(self, database: Database, query: str, most: int, like: Lead) -> int | None:
        """Send a query and enter its results. Return their number, or None if the query was sent lately."""
        sent, now = database.meta(SEARCH + query), datetime.now(UTC)
        if sent and now - datetime.fromisoformat(sent) < SEARCH_LIFETIME:
            return None
        if results := await self._searcher.search(query, most):
            scores = (like.score * (1 - rank / len(results) / 2) for rank in range(len(results)))
            leads = [like._replace(url=url, score=score) for url, score in zip(results, scores, strict=True)]
            with database.begin() as connection:
                self.intake.admit(connection, leads)
                set_meta(connection, SEARCH + query, now.isoformat())
        return len(results)
