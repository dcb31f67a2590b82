"""Choose the values of the things that pages present or list. Pages of one host help each other, as in a crawl."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, product

from ontocrawl.agents.results import Claim, Reading, Role
from ontocrawl.domain import Domain
from ontocrawl.settle.mentions.boilerplate import boilerplate_of
from ontocrawl.settle.mentions.of_wholes import mentions_in
from ontocrawl.settle.site.examples import MOST_NAMESAKES, Known, name_on, sure_values, with_examples_followed
from ontocrawl.settle.site.format_support import with_claims, with_formats_learned
from ontocrawl.settle.site.whole import HEAD, Whole, digest
from ontocrawl.store.structs import Choice, Mention, ReadPage
from ontocrawl.urls import NO_URL, site_host

#: Site learning waits for this many pages by default, and always sees as many of those before them.
WINDOW = 100


@dataclass(frozen=True, slots=True)
class PageClaims:
    """What one page says, before it is weighed against others."""

    url: str
    reading: Reading
    #: The claims about each thing that it lists.
    listed: Sequence[Sequence[Claim]] = ()
    #: Some of its labels, if they were asked for.
    labels: tuple[str, ...] = ()

    def all_claims(self) -> Iterator[Claim]:
        """Yield the claims about the thing that it presents, and about those that it lists."""
        return chain(self.reading.claims, *self.listed)


@dataclass(frozen=True, slots=True)
class Thing:
    """A thing that a page presents or lists. `key` is the same whenever the page is read."""

    key: str
    #: Its page; None if that is unknown.
    url: str | None
    cls: str
    score: float
    #: The winners of each slot that has any.
    choices: Mapping[str, Sequence[Choice]]

    def without_improbable(self, least: float) -> "Thing":
        """Return the thing without the values whose probability is below `least`."""
        kept = {name: [choice for choice in own if choice.probability >= least] for name, own in self.choices.items()}
        return replace(self, choices={name: own for name, own in kept.items() if own})


def things_on(
    pages: Iterable[PageClaims],
    domain: Domain,
    cls: str | None = None,
    site_learning: bool = True,
    window: int = WINDOW,
) -> Iterator[Thing]:
    """Yield the things of the pages, in order. With `cls`, yield only those of that class.

    Site learning waits for `window` pages at a time.
    """
    pages, earlier = iter(pages), deque[PageClaims](maxlen=WINDOW * site_learning)
    while batch := list(islice(pages, window if site_learning else 1)):
        hosts: dict[str, list[PageClaims]] = defaultdict(list)
        for page in (*earlier, *batch):
            hosts[site_host(page.url)].append(page)
        sites = (
            _sites(hosts, domain) if site_learning else {host: _Site(host, own, domain) for host, own in hosts.items()}
        )
        for page in batch:
            things = sites[site_host(page.url)].things_on(page)
            yield from (thing for thing in things if cls is None or domain.is_a(thing.cls, cls))
        earlier.extend(batch)


def _sites(hosts: Mapping[str, list[PageClaims]], domain: Domain) -> dict[str, "_Site"]:
    """Return each host's pages as they teach each other, and as other hosts' things of the same names teach them."""
    sites = {host: _Site(host, pages, domain, {}) for host, pages in hosts.items()}
    naming: dict[tuple[str, str], list[tuple[str, PageClaims]]] = defaultdict(list)
    for host, page in ((host, page) for host, pages in hosts.items() for page in pages):
        if name := name_on(page.reading, domain):
            naming[name].append((host, page))
    known: dict[str, dict[tuple[str, str], dict[str, list[str]]]] = defaultdict(lambda: defaultdict(dict))
    for name, pages in naming.items():
        sharing = {host for host, _ in pages}
        for host, page in pages if len(sharing) > 1 and len(pages) <= MOST_NAMESAKES else ():
            sure = sure_values(next(sites[host].things_on(page)).choices)
            for other, slot in product(sharing - {host}, sure):
                known[other][name].setdefault(slot, []).extend(sure[slot])
    return sites | {host: _Site(host, hosts[host], domain, own) for host, own in known.items()}


class _Site:
    """Some pages of one host. With `known`, they teach each other about its formats and its own values."""

    def __init__(self, host: str, pages: list[PageClaims], domain: Domain, known: Known | None = None) -> None:
        self._host, self._domain, site_learning = host, domain, known is not None
        read = [ReadPage(at, at, page.url, page.reading) for at, page in enumerate(pages)]
        read = read if known is None else with_formats_learned(with_examples_followed(read, domain, known), domain)
        self._read = dict(zip(map(id, pages), read, strict=True))
        # A page that is given several times must not make its values seem to be the site's.
        presenting = {page.url: page for page in read if _presents(page)}
        wholes = [self._whole(page) for page in presenting.values()]
        self._boilerplate: Container[object] = boilerplate_of(wholes, domain) if site_learning else ()

    def things_on(self, claims: PageClaims) -> Iterator[Thing]:
        """Yield the thing that one of the pages presents, and then those that it lists."""
        page = self._read[id(claims)]
        if _presents(page):
            yield self._chosen(page, self._boilerplate)
        for at, own in enumerate(claims.listed):
            thing = self._chosen(with_claims(page, list(own)), ())
            yield replace(thing, key=digest(thing.key, str(at)))
        listings = {(slot.owner, slot.name) for slot in self._domain.listings}
        if listings and any((claim.cls, claim.slot) in listings for claim in page.reading.claims):
            yield from (_thing(mention, page) for mention in self._entries(page))

    def _whole(self, page: ReadPage) -> Whole:
        verdict = page.reading.verdict
        whole = Whole(self._domain, verdict.cls or "", page, verdict.score)
        whole.add(page, HEAD)
        return whole

    def _chosen(self, page: ReadPage, boilerplate: Container[object]) -> Thing:
        own, *_named = mentions_in(self._whole(page), self._host, self._domain, boilerplate)
        return _thing(own, page)

    def _entries(self, page: ReadPage) -> list[Mention]:
        """Return what the domain's listing slots find, without the things that those entries only name."""
        # Late, since few domains have such slots.
        from ontocrawl.settle.mentions.of_lists import mentions_listed
        from ontocrawl.settle.site.grouping import Site

        found = list(mentions_listed(Site([page], self._domain, site_learning=False), self._host, self._domain))
        named = {choice.target for mention in found for choices in mention.choices.values() for choice in choices}
        return [mention for mention in found if mention.key not in named]


def _presents(page: ReadPage) -> bool:
    return page.reading.verdict.role is Role.CONTENT and page.reading.verdict.cls is not None


def _thing(mention: Mention, page: ReadPage) -> Thing:
    winners = {
        name: won
        for name, choices in mention.choices.items()
        if (won := [choice for choice in choices if choice.won and choice.value is not None])
    }
    return Thing(mention.key, None if page.url == NO_URL else page.url, mention.cls, mention.score, winners)
