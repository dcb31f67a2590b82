"""How much a run may still fetch."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from ontocrawl.crawl.frontier.entries import starts_with
from ontocrawl.crawl.plan import Plan
from ontocrawl.crawl.report import Stop
from ontocrawl.crawl.workers.results import Attempt, Origin
from ontocrawl.fetch import Settings
from ontocrawl.store.schema.crawl import urls
from ontocrawl.urls import host_of


class Budget:
    """A run's limits on pages, time and entities. `spent` are the pages that earlier runs of the same job took."""

    def __init__(self, plan: Plan, default_pages: int | None, spent: int) -> None:
        self.limit = plan.max_pages or default_pages
        self.pages = 0
        self.spent = spent
        self._counts_files = plan.max_pages is not None
        self._ends = time.monotonic() + (plan.max_seconds or float("inf"))
        self._most_entities = plan.max_entities
        self._entities = 0
        #: Pages with things on them since the entities were counted. None before the first count.
        self._prospects: int | None = None

    def room(self, origin: Origin) -> float:
        """Return how many more pages may be under way at once."""
        return self.limit - self.spent if self.limit and self._counts(origin) else float("inf")

    def pay(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        """Charge for the attempts, and return those that the budget covers: all of them, unless a mailbox gave many."""
        for paid, attempt in enumerate(attempts):
            if (
                attempt.processed
                and attempt.processed.verdict
                and attempt.processed.verdict.role in ("content", "part")
            ):
                self._prospects = None if self._prospects is None else self._prospects + 1
            if attempt.origin is not Origin.STORE and (attempt.is_page or attempt.is_unchanged):
                if self.room(attempt.origin) <= 0:
                    return list(attempts[:paid])
                self.pages += 1
                self.spent += self._counts(attempt.origin)
        return list(attempts)

    def go_back(self, pages: int, spent: int) -> None:
        """Reset the counts to what was paid before a transaction was lost."""
        self.pages, self.spent, self._prospects = pages, spent, None

    @property
    def wants_count(self) -> bool:
        """Whether the entities are due to be counted.

        A page presents at most one thing, so that is only when enough such pages have come.
        """
        if self._most_entities is None:
            return False
        return self._prospects is None or self._entities + self._prospects >= self._most_entities

    def counted(self, entities: int) -> None:
        self._entities, self._prospects = entities, 0

    def stop(self) -> Stop | None:
        if self._most_entities and self._entities >= self._most_entities:
            return Stop.ENTITIES
        return Stop.TIME if time.monotonic() >= self._ends else None

    def _counts(self, origin: Origin) -> bool:
        return origin is Origin.WEB or (origin is not Origin.STORE and self._counts_files)


class SiteBudgets:
    """The settings' limits on the pages that the database holds of a host or a prefix."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._limits = {prefix: site.max_pages for prefix, site in settings.sites.items() if site.max_pages}
        self._limited_hosts = set(map(host_of, self._limits))
        self._pages: dict[tuple[str, ...], int] = {}

    def applies(self, host: str) -> bool:
        return self._settings.max_pages_per_host is not None or host in self._limited_hosts

    def objection(self, connection: Connection, url: str) -> str | None:
        for prefixes, limit, setting in self._budgets(url):
            if prefixes not in self._pages:
                held = select(func.count()).where(urls.c.version_id.is_not(None))
                self._pages[prefixes] = sum(connection.scalar(held.where(starts_with(p))) or 0 for p in prefixes)
            if self._pages[prefixes] >= limit:
                return f"its site has given {limit} pages (setting {setting})"
        return None

    def pay(self, url: str) -> None:
        for prefixes, _, _ in self._budgets(url):
            if prefixes in self._pages:
                self._pages[prefixes] += 1

    def _budgets(self, url: str) -> list[tuple[tuple[str, ...], int, str]]:
        """Return the budgets that apply to a URL. A site's own budget takes the place of the one for every host."""
        own = [((prefix,), limit, "max_pages") for prefix, limit in self._limits.items() if url.startswith(prefix)]
        if own or not self._settings.max_pages_per_host:
            return list(own)
        host = host_of(url)
        return [((f"http://{host}/", f"https://{host}/"), self._settings.max_pages_per_host, "max_pages_per_host")]
