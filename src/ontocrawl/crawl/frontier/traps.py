"""Finds crawler traps: by the shape of a URL, and by URL patterns whose pages keep saying nothing new.

| Pages in a row that say nothing new | Left alone from then on |
|---|---|
| In one folder or host, with words that the host has shown before | Its doubtful URLs |
| Redundant variants with one pattern, which name another canonical URL or say `noindex` | All URLs of the pattern |
| Redundant variants with one parameter, whose links were doubtful | The pattern's doubtful URLs |
| Redundant variants of one path with several parameters | Further combinations of the same values |
"""

import re
from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection, select

from ontocrawl.crawl.frontier.leads import Lead, LeadSource
from ontocrawl.crawl.frontier.variants import PageTerms, Variants, parameters_of, query_pattern
from ontocrawl.fetch import Settings
from ontocrawl.store.dialect import delete_rows, upsert
from ontocrawl.store.schema.crawl import patterns

#: A host as a whole is given this many times the patience that one of its folders is.
HOST_PATIENCE = 5
#: Each variant that said something new earns its pattern this many more that don't.
CREDIT = 2

_NUMBERED = re.compile(r"[^\W_]*\d[^\W_]*")
#: Someone has named these URLs as pages.
_VOUCHED_FOR = (LeadSource.SEED, LeadSource.SEARCH, LeadSource.SITEMAP)


class TrapDetector:
    """Counts, for each URL pattern, the pages in a row that said nothing new. The counts outlast the run."""

    def __init__(self, connection: Connection, settings: Settings) -> None:
        self._settings = settings
        self._streaks = {row.pattern: row.barren for row in connection.execute(select(patterns))}
        self._changed: set[str] = set()
        self._variants = Variants()
        #: By query pattern, this run's variants that said something new, and those that did not.
        self._novel, self._redundant = Counter[str](), Counter[str]()

    def note(self, lead: Lead, is_barren: bool, terms: PageTerms | None, links: Iterable[str]) -> bool:
        """Count a fetched page, which is barren if its host has shown its words before.

        Return whether it said nothing new, which makes its links doubtful.
        """
        url = lead.url
        for pattern in _folder_and_host(url):
            self._count(pattern, is_barren)
        if terms is None:
            return is_barren
        is_redundant = self._variants.add(url, terms, links)
        if parameters := parameters_of(url):
            pattern = query_pattern(url)
            (self._redundant if is_redundant else self._novel)[pattern] += 1
            self._count(pattern, is_redundant and terms.is_disowned)
            if len(parameters) > 1:
                self._count(_combinations(url), is_redundant)
            elif lead.doubtful or not is_redundant:
                self._count(_doubtful(pattern), is_redundant)
        return is_barren or is_redundant

    def is_doubtful(self, url: str) -> bool:
        """Return whether a URL only combines filters, and so should wait for the pages that they filter."""
        return self._variants.combines_links(url)

    def objection(self, lead: Lead) -> str | None:
        """Return why a URL is a trap, or None if it may be fetched."""
        if "?" in lead.url and lead.source not in _VOUCHED_FOR and (pattern := self._redundant_pattern(lead)):
            return f"the pages at {pattern} only repeated what others had said (setting redundant_pages)"
        if lead.doubtful:
            most = self._settings.barren_pages
            for pattern, limit in zip(_folder_and_host(lead.url), (most, HOST_PATIENCE * most), strict=True):
                if self._streaks.get(pattern, 0) >= limit:
                    return f"{limit} pages in a row at {pattern} said nothing new (setting barren_pages)"
        return None

    def save(self, connection: Connection) -> None:
        if going := [{"pattern": name, "barren": self._streaks[name]} for name in self._changed & self._streaks.keys()]:
            connection.execute(upsert(connection, patterns), going)
        delete_rows(
            connection, patterns, ("pattern",), [(name,) for name in self._changed if name not in self._streaks]
        )
        self._changed.clear()

    def _count(self, pattern: str, says_nothing: bool) -> None:
        if says_nothing:
            self._streaks[pattern] = self._streaks.get(pattern, 0) + 1
        if says_nothing or self._streaks.pop(pattern, None):
            self._changed.add(pattern)

    def _redundant_pattern(self, lead: Lead) -> str | None:
        url, pattern = lead.url, query_pattern(lead.url)
        limit = self._settings.redundant_pages + CREDIT * self._novel[pattern]
        if self._streaks.get(pattern, 0) >= limit:
            return pattern
        if len(parameters_of(url)) <= 1:
            return pattern if lead.doubtful and self._streaks.get(_doubtful(pattern), 0) >= limit else None
        # A resumed run has forgotten the values, and goes by where the URL was found.
        is_combination = not self._variants.has_new_value(url) if self._variants.has_seen(url) else lead.doubtful
        is_fruitful = self._novel[pattern] > self._redundant[pattern]
        if is_combination and not is_fruitful and self._streaks.get(_combinations(url), 0) >= limit:
            return _combinations(url)
        return None


def trap_in(url: str, settings: Settings) -> str | None:
    """Return what in a URL's shape shows that it leads nowhere, if anything does."""
    if len(url) > settings.url_length:
        return f"longer than {settings.url_length} characters (setting url_length)"
    segments = url.partition("?")[0].removesuffix("/").split("/")[3:]
    if len(segments) > settings.url_segments:
        return f"more than {settings.url_segments} path segments (setting url_segments)"
    if len(segments) - len(set(segments)) + 1 >= settings.segment_repeats:
        # Short numbers are spared, since /2011/11/11/11 is a date and an hour.
        names = Counter(segment for segment in segments if not (segment.isdigit() and len(segment) <= 2))
        if max(names.values(), default=0) >= settings.segment_repeats:
            return f"a path segment occurs {settings.segment_repeats} times (setting segment_repeats)"
    return None


def _folder_and_host(url: str) -> tuple[str, str]:
    """Return the URL's first folder, with its numbers blurred, and its host."""
    host, _, path = url.partition("://")[2].partition("?")[0].partition("/")
    folder, slash, _ = path.partition("/")
    return f"{host}/{_NUMBERED.sub('*', folder[:100])}/" if slash else f"{host}/", host


def _combinations(url: str) -> str:
    return url.partition("://")[2].partition("?")[0] + "?*&*"


def _doubtful(pattern: str) -> str:
    return f"{pattern} (doubtful)"
