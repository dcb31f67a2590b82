"""What the other pages of a host say of each page: as terms and as numbers, for a trained model to weigh."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from ontocrawl.agents import site
from ontocrawl.agents.classify.features import LONGEST_ENTRY, Features, text_terms, words
from ontocrawl.models.classifier import probabilities
from ontocrawl.settle.site.hubs import Vote, hub_votes
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import address

#: The links and lists that speak for one page.
MOST_HEARD = 30
#: A host with fewer pages is not known well enough for a lack of links to mean anything.
KNOWN_HOST = 30
#: A folder is taken to hold this many further pages, of no class.
SMOOTHING = 2

#: Each signal, and its words in an explanation.
SIGNALS = {
    "own odds": "",
    "hub": "no list of such pages links to it",
    "siblings": "the other pages of its folder",
    "better sibling": "a likelier page in its folder",
    "above": "the pages of the folders above it",
    "owner": "a page of that class in or above its folder links to it",
    "any owner": "a thing's page in or above its folder links to it",
}


class Neighbours:
    """The features that a host's other pages give each page.

    `odds` are each page's own, for the outcomes of one model.
    """

    def __init__(self, odds: Mapping[ReadPage, Sequence[float]]) -> None:
        self._odds = odds
        self._beliefs = {page: probabilities(own) for page, own in odds.items()}
        self._by_address = {address(page.url): page for page in odds}
        self._folders = {page: site.folder_of(page.url) for page in odds}
        self._incoming: dict[str, list[tuple[ReadPage, str]]] = defaultdict(list)
        for page in odds:
            for target, text in page.anchors.items():
                if target != address(page.url):
                    self._incoming[target].append((page, text))

    def is_linked(self, page: ReadPage) -> bool:
        return address(page.url) in self._incoming

    def anchor_terms(self, page: ReadPage) -> Features:
        """Return the terms of the links to a page."""
        links = self._incoming.get(address(page.url), [])
        outer = sum(not self._folders[other].startswith(self._folders[page]) for other, _ in links)
        counts = [f"(from {_about(len(links))} pages)", f"(from {_about(outer)} pages outside its folder)"]
        title = set(words(page.reading.title))
        anchors = [text for _, text in links[:MOST_HEARD]]
        repeats = any((own := set(words(text))) and len(own & title) >= min(2, len(own)) for text in anchors)
        return {
            "anchor": _distinct(map(text_terms, anchors)),
            "linking": [
                *(counts if len(self._odds) >= KNOWN_HOST else ["(a small site)"]),
                *["(by its title)"] * repeats,
            ],
        }

    def site_terms(self, page: ReadPage) -> Features:
        """Return the anchor terms, and the headings of the lists that link to the page or name its title."""
        title = words(page.reading.title[:200])
        names = (" ".join(title[at : at + size]) for at in range(len(title)) for size in range(2, LONGEST_ENTRY + 1))
        named = [heading for name in names for other, heading in self._entries.get(name, ()) if other is not page]
        headings = [*self._headings.get(address(page.url), ())[:MOST_HEARD], *named[:MOST_HEARD]]
        return self.anchor_terms(page) | {"list heading": _distinct(map(words, headings))}

    def signals(self, page: ReadPage) -> dict[str, Sequence[float]]:
        """Return the numeric features of a page's neighbours, with a number for each outcome."""
        own, folder = self._beliefs[page], self._folders[page]
        nothing = [0.0] * len(own)
        count, totals, highest = self._in_folder[folder]
        linking = (other for other, _ in self._incoming.get(address(page.url), ()))
        owners = [self._beliefs[o] for o in linking if folder.startswith(self._folders[o]) and self._folders[o] != "/"]
        above = [self._beliefs[self._by_address[up]] for up in _above(address(page.url)) if up in self._by_address]
        votes = self.votes(page)
        return {
            "own odds": self._odds[page],
            "hub": [votes[at].share if at in votes else 0.0 for at in range(len(own))],
            "siblings": [(total - one) / (count - 1 + SMOOTHING) for total, one in zip(totals, own, strict=True)],
            "better sibling": [best - one for best, one in zip(highest, own, strict=True)],
            "above": _highest([nothing, *above]),
            "owner": _highest([nothing, *owners]),
            "any owner": [max(map(sum, owners), default=0.0)] * len(own),
        }

    def votes(self, page: ReadPage) -> Mapping[int, Vote]:
        return self._votes.get(address(page.url), {})

    @cached_property
    def _votes(self) -> dict[str, dict[int, Vote]]:
        beliefs = {target: dict(enumerate(self._beliefs[page])) for target, page in self._by_address.items()}
        return hub_votes(self._odds, beliefs)

    @cached_property
    def _in_folder(self) -> dict[str, tuple[int, list[float], list[float]]]:
        folders: dict[str, list[list[float]]] = defaultdict(list)
        for page, folder in self._folders.items():
            folders[folder].append(self._beliefs[page])
        return {
            folder: (len(rows), list(map(sum, zip(*rows, strict=True))), _highest(rows))
            for folder, rows in folders.items()
        }

    @cached_property
    def _headings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for page in self._odds:
            if hub := page.reading.hub:
                for target, heading in zip(hub.addresses, hub.headings, strict=True):
                    found[page.redirects.get(target, target)].append(heading)
        return found

    @cached_property
    def _entries(self) -> dict[str, list[tuple[ReadPage, str]]]:
        found: dict[str, list[tuple[ReadPage, str]]] = defaultdict(list)
        for page in self._odds:
            for heading, entries in page.reading.model_scores.lists.items() if page.reading.model_scores else ():
                for entry in entries:
                    if len(found[entry]) < MOST_HEARD:
                        found[entry].append((page, heading))
        return found


def _about(count: int) -> str:
    low = 1 << min(count, 16).bit_length() >> 1
    return str(low) if low < 2 else f"{low} or more"


def _distinct(groups: Iterable[list[str]]) -> list[str]:
    return list(dict.fromkeys(term for group in groups for term in group))


def _highest(rows: Sequence[Sequence[float]]) -> list[float]:
    return list(map(max, zip(*rows, strict=True)))


def _above(own: str) -> Iterator[str]:
    """Yield the addresses of the folders above, short of the host's root."""
    path = own.partition("?")[0]
    while "/" in (path := path.rpartition("/")[0]):
        yield path
