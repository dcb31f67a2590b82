"""The strategy that carries over to sites without a known value: what pages call the lists of known values."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ontocrawl.agents.learned.captions import captions_of
from ontocrawl.agents.learned.entries import ListedName
from ontocrawl.agents.learned.kinds import TOLD_BY_LOOK, is_cited
from ontocrawl.agents.learned.lists_by_caption import CaptionedList, Wanted, lists_called
from ontocrawl.learn.discovery.knowledge import Knowledge, Sighting, Strategy, Trust
from ontocrawl.learn.discovery.page_cache import CachedPage, PageCache
from ontocrawl.text.inflection import is_plural
from ontocrawl.values import key

#: Captions are learned from this many pages, and tested on as many.
MOST_PAGES = 300
#: A caption stands over at least this share of its list's entries.
CAPTIONED = 0.5
#: A word that is a caption on this many pages of a site, and on this share of them, is the site's own name.
SITE_PAGES, SITE_SHARE = 4, 0.2
#: After the first, a caption must have accepted lists on two sites, and these must be this share of all its lists.
BORNE_OUT = 0.66
#: The share of a list that must be accepted names for it to bear a caption out.
ACCEPTED = 0.5
#: The captions that are put to that test in one cycle.
MOST_TRIED = 5
#: So many of a page's known values show whether they are cited, each with so many lines.
MOST_PLACES, REFERENCE_LINES = 10, 3

_CAPTIONS = {"name": "on a page named", "title": "on a page titled", "heading": "under", "lead": "after a line about"}


class CaptionStrategy:
    """Learns what pages call the lists of known values, and reads the other lists that are called so."""

    def __init__(self, cache: PageCache, known: Knowledge, class_words: frozenset[str]) -> None:
        self._cache, self._known, self._class_words = cache, known, class_words
        #: Each word, with the cycle that learned it.
        self.words: dict[str, int] = {}
        self.wanted = Wanted(known.kind)
        self._has_learned = False
        self._lists: dict[tuple[CachedPage, str], list[CaptionedList]] = {}

    def sightings(self, cycle: int) -> Iterator[Sighting]:
        if cycle == 1 and self._known.kind not in TOLD_BY_LOOK:
            self.wanted = Wanted(self._known.kind, self._are_examples_cited())
        for word in self._learned():
            self.words.setdefault(word, cycle)
        for word in self.words:
            for leaf in self._cache.captioned.get(word, ()):
                for caption, entries, is_sure in self._called(leaf, word):
                    reason = f'listed {_CAPTIONS[caption.place]} "{word}"'
                    trust = Trust.SURE if is_sure else Trust.UNSURE
                    yield from (Sighting(entry, leaf, Strategy.CAPTION, reason, trust) for entry in entries)

    def _are_examples_cited(self) -> bool:
        """Return whether most examples stand in references in most of their places."""
        cited: dict[str, list[bool]] = defaultdict(list)
        for leaf, spans in list(self._known.places.items())[:MOST_PAGES]:
            page = self._cache.page(leaf)
            for start, end in spans[:MOST_PLACES]:
                at = page.block_at(start).index
                ends = (line.end for line in page.blocks[at : at + REFERENCE_LINES])
                is_so = any(is_cited(page, (page.blocks[at].start, last)) for last in ends)
                cited[key(page.text[start:end])].append(is_so)
        return 2 * sum(2 * sum(own) > len(own) for own in cited.values()) > len(cited)

    def _called(self, leaf: CachedPage, word: str) -> list[CaptionedList]:
        if (leaf, word) not in self._lists:
            self._lists[leaf, word] = lists_called(self._cache.page(leaf), [word], self.wanted, self._known.rejected)
        return self._lists[leaf, word]

    def _learned(self) -> Iterator[str]:
        """Return the captions. The first is the likeliest over the examples, and the class's own name counts as one."""
        votes = self._votes()
        sites = {word: len({site for site, _ in places}) for word, places in votes.items()}
        ranked = sorted(
            votes, key=lambda w: (w not in self._class_words, -sites[w], not is_plural(w), -len(votes[w]), w)
        )
        if ranked and not self._has_learned:
            self._has_learned = True
            yield ranked[0]
        yield from sorted(self._class_words)
        tried = [word for word in ranked if sites[word] > 1 and word not in self.words][:MOST_TRIED]
        yield from filter(self._is_borne_out, tried)

    def _votes(self) -> dict[str, set[tuple[str, str]]]:
        """Return, for each word over two or more listed names, the sites and places in which it is their caption."""
        listed: dict[CachedPage, list[ListedName]] = defaultdict(list)
        for sighting in self._known.accepted.values():
            if sighting.strategy is not Strategy.PHRASE:
                listed[sighting.leaf].append(sighting.entry)
        if not listed:
            listed = dict(self._lone_examples())
        votes: dict[str, set[tuple[str, str]]] = defaultdict(set)
        names: dict[str, set[str]] = defaultdict(set)
        sizes = Counter(leaf.site for leaf in self._cache)
        for leaf, entries in list(listed.items())[:MOST_PAGES]:
            for word, place, (start, end), _ in captions_of(self._cache.page(leaf)):
                under = [key(entry.name) for entry in entries if start <= entry.start < end]
                if len(under) < CAPTIONED * len(entries) or self._is_the_sites(word, leaf.site, sizes[leaf.site]):
                    continue
                # The caption must find them again: a list of people is none of the employers that it names.
                again = {key(entry.name) for own in self._called(leaf, word) for entry in own.entries}
                if len(again.intersection(under)) >= CAPTIONED * len(under):
                    votes[word].add((leaf.site, place))
                    names[word].update(under)
        # A singular that only titles have is more likely a site's name.
        telling = (word for word, own in votes.items() if is_plural(word) or {place for _, place in own} != {"title"})
        return {word: votes[word] for word in telling if len(names[word]) > 1}

    def _is_the_sites(self, word: str, site: str, size: int) -> bool:
        return sum(leaf.site == site for leaf in self._cache.captioned[word]) >= max(SITE_SHARE * size, SITE_PAGES)

    def _lone_examples(self) -> Iterator[tuple[CachedPage, list[ListedName]]]:
        """Return the captioned lists that have one example, for when no list has two."""
        for leaf, spans in list(self._known.places.items())[:MOST_PAGES]:
            captions = captions_of(self._cache.page(leaf))
            words = {c.word for c in captions if any(c.scope[0] <= start < c.scope[1] for start, _ in spans)}
            entries = {e for word in words for own in self._called(leaf, word) for e in own.entries}
            if examples := sorted(entry for entry in entries if entry.name in self._known.examples):
                yield leaf, examples

    def _is_borne_out(self, word: str) -> bool:
        lists = [
            (leaf, own.entries) for leaf in self._cache.captioned[word][:MOST_PAGES] for own in self._called(leaf, word)
        ]
        names = self._known.names
        accepted = [leaf for leaf, own in lists if sum(key(e.name) in names for e in own) >= ACCEPTED * len(own)]
        return len({leaf.site for leaf in accepted}) > 1 and len(accepted) >= BORNE_OUT * len(lists)
