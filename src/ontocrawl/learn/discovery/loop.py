"""The cycles: find the known values, learn from their places, apply what was learned, and accept what is agreed on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ontocrawl.agents.learned.entries import ListedName
from ontocrawl.learn.discovery.by_caption import CaptionStrategy
from ontocrawl.learn.discovery.by_token_rules import TokenRuleStrategy
from ontocrawl.learn.discovery.by_wrapper import WrapperStrategy
from ontocrawl.learn.discovery.knowledge import Knowledge, Sighting, Strategy, Trust
from ontocrawl.learn.discovery.page_cache import PageCache
from ontocrawl.text.inflection import plural
from ontocrawl.values import key

#: A search asks for this many known values at once, and a cycle makes this many searches.
PER_QUERY, QUERIES = 2, 3

#: Stores the pages that a search engine gives for some queries.
Search = Callable[[Sequence[str]], None]


@dataclass(frozen=True, slots=True)
class Cycle:
    """What one cycle of the loop found."""

    number: int
    #: The names that taught it, and the pages that have any of them.
    teachers: int
    pages: int
    #: The names that each strategy added.
    found: dict[Strategy, list[str]]
    #: The captions and token rules that it learned.
    captions: list[str]
    rules: list[str]
    #: All names so far, and those that still wait for independent evidence.
    known: int
    unconfirmed: int
    queries: list[str] = field(default_factory=list)
    fetched: int = 0


class DiscoveryLoop:
    """Alternates between finding the known names and learning from their places."""

    def __init__(self, cache: PageCache, known: Knowledge, cls: str, search: Search | None = None) -> None:
        self.known, self._cache, self._search = known, cache, search
        self._wrappers = WrapperStrategy(cache, known)
        self.captions = CaptionStrategy(cache, known, plurals_of(cls))
        self.phrasing = TokenRuleStrategy(cache, known)
        self._asked: set[str] = set()
        self.cycles = 0

    def run(self, most_cycles: int) -> Iterator[Cycle]:
        """Yield each cycle. Stop after one that finds nothing and leaves nothing new to learn from."""
        while self.cycles < most_cycles:
            self.cycles += 1
            yield (cycle := self._cycle(self.cycles))
            if not any(cycle.found.values()) and not self.known.has_new_teachers:
                return

    def sightings(self) -> list[Sighting]:
        """Return those that were accepted, and a place for each example that no strategy has come across."""
        found = dict(self.known.accepted)
        placed = {name for name, _ in found}
        for leaf, spans in self.known.places.items():
            text = leaf.text
            for entry in (ListedName(text[start:end].replace("\n", " "), start, end) for start, end in spans):
                if (name := key(entry.name)) not in placed:
                    placed.add(name)
                    found[name, leaf] = Sighting(entry, leaf, Strategy.EXAMPLE, "given as an example", Trust.VOUCHED)
        return list(found.values())

    def _cycle(self, number: int) -> Cycle:
        known, former = self.known, set(self.phrasing.proven.leading)
        known.look_around(self._cache)
        queries, fetched = self._queries() if self._search else [], 0
        if self._search and queries:
            self._search(queries)
            if fetched := self._cache.stock():
                known.look_around(self._cache)
        found = {
            Strategy.LIST: known.weigh(self._wrappers.sightings(), number),
            Strategy.CAPTION: known.weigh(self.captions.sightings(number), number),
            Strategy.PHRASE: known.weigh(self.phrasing.sightings(number), number),
        }
        words = (word for word, cycle in self.captions.words.items() if cycle == number)
        captions = [word for word in words if self._cache.captioned.get(word)]
        rules = [str(rule) for rule in self.phrasing.proven.leading if rule not in former]
        sizes = len(known.teaching), len(known.places)
        return Cycle(number, *sizes, found, captions, rules, len(known.names), known.unconfirmed, queries, fetched)

    def _queries(self) -> list[str]:
        """Return search queries of several known values, since a page that has those is likely to list more."""
        fresh = [name for name in self.known.teaching.values() if name not in self._asked][: PER_QUERY * QUERIES]
        self._asked.update(fresh)
        groups = (fresh[at : at + PER_QUERY] for at in range(0, len(fresh) - PER_QUERY + 1, PER_QUERY))
        return [" ".join(f'"{name.replace(chr(34), " ")}"' for name in group) for group in groups]


def plurals_of(cls: str) -> frozenset[str]:
    """Return what a list of the class may be called. Only a name of one word is taken at that word."""
    word = key(cls)
    return frozenset() if " " in word else frozenset([plural(word)])
