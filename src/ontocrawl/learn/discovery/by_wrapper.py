"""The most reliable strategy: a wrapper for each list that holds known values."""

from collections import defaultdict
from collections.abc import Iterator

from ontocrawl.agents.learned.colisted import CoListedNames, colisted_names
from ontocrawl.learn.discovery.knowledge import Knowledge, Sighting, Strategy, Trust
from ontocrawl.learn.discovery.page_cache import CachedPage, PageCache
from ontocrawl.values import key

#: In one cycle, wrappers are induced on this many pages, the richest in known values.
RICHEST = 300
#: A site's best list is the examples' own if it has this share of them, where those that the site doesn't
#: name count half.
OF_EXAMPLES = 0.6
#: A list of which less than this share is known may have those entries by chance.
FAINT_SHARE = 0.1


class WrapperStrategy:
    """Finds the names that pages list together with known ones."""

    def __init__(self, cache: PageCache, known: Knowledge) -> None:
        self._cache, self._known = cache, known
        self._companies: dict[CachedPage, CoListedNames] = {}
        #: The teachers that each page had when it was last tried.
        self._tried: dict[CachedPage, frozenset[str]] = {}

    def sightings(self) -> Iterator[Sighting]:
        """Yield the names in the lists that hold several known ones."""
        known = self._known
        named = {leaf: self._teachers_on(leaf) for leaf in known.places}
        due = [leaf for leaf, names in named.items() if len(names) > 1 and self._tried.get(leaf) != names]
        for leaf in sorted(due, key=lambda leaf: -len(named[leaf]))[:RICHEST]:
            self._tried[leaf] = named[leaf]
            if company := colisted_names(self._cache.page(leaf), known.teachers, known.kind, known.rejected):
                self._companies[leaf] = company
        homes = self._homes(named)
        for leaf, company in self._companies.items():
            first, second, *rest = company.known
            reason = f'listed with "{first}", "{second}"' + (f" and {len(rest)} more known" if rest else "")
            hinge = frozenset(map(key, company.known if company.share < FAINT_SHARE else ()))
            trust = Trust.VOUCHED if leaf in homes else Trust.SURE if company.is_well_known else Trust.UNSURE
            yield from (Sighting(entry, leaf, Strategy.LIST, reason, trust, hinge) for entry in company.near)
            yield from (Sighting(entry, leaf, Strategy.LIST, reason, Trust.UNSURE, hinge) for entry in company.far)

    def _teachers_on(self, leaf: CachedPage) -> frozenset[str]:
        text = leaf.text
        return frozenset(key(text[start:end]) for start, end in self._known.places[leaf])

    def _homes(self, named: dict[CachedPage, frozenset[str]]) -> set[CachedPage]:
        """Return the lists that the examples were most likely taken from."""
        examples = self._known.examples
        on_site: dict[str, set[str]] = defaultdict(set)
        for leaf, names in named.items():
            on_site[leaf.site] |= names & examples.keys
        held = {
            leaf: (len(examples.among(own.near)), -len(own.near))
            for leaf, own in self._companies.items()
            if not own.is_field
        }
        best = {leaf.site: leaf for leaf in sorted(held, key=held.__getitem__)}
        least = {site: OF_EXAMPLES * (len(names) + len(examples.keys)) / 2 for site, names in on_site.items()}
        return {leaf for site, leaf in best.items() if held[leaf][0] >= max(least[site], 2)}
