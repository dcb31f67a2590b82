"""Chooses the pages whose right values would teach most: those that the domain is least sure of, on many sites."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, islice, zip_longest

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.extraction.pages import read_page
from ontocrawl.extraction.things import Thing, things_on
from ontocrawl.learn.matching import PageRegister
from ontocrawl.learn.slots.trials import Lesson
from ontocrawl.urls import site_host

#: The pages that are read to choose from, taken from all hosts in turn.
MOST_READ = 1000
#: What a page's doubt is multiplied by for each one chosen from its host.
SAME_HOST = 0.5
#: How likely an empty slot is to be wrong, if every label had a value for it.
DOUBT_OF_EMPTY = 0.7


def doubtful_things(connection: Connection, domain: Domain, lessons: Sequence[Lesson], count: int) -> list[Thing]:
    """Return the things on the `count` stored pages, of the lessons' classes, that are most worth labelling."""
    register, classes = PageRegister(connection), {lesson.cls for lesson in lessons}
    pages = filter(None, map(register.page, _unlabelled(register, {p.url for one in lessons for p in one.pages})))
    by_page: dict[str, list[Thing]] = {}
    for thing in things_on((read_page(page, domain, None) for page in pages), domain):
        if thing.url and any(domain.is_a(thing.cls, cls) for cls in classes):
            by_page.setdefault(thing.url, []).append(thing)
    labelled = Counter(slot.name for lesson in lessons for slot in lesson.answers)
    filled = Counter(slot.name for lesson in lessons for slot, values in lesson.answers.items() if values)
    fills = {name: filled[name] / labels for name, labels in labelled.items()}
    doubts = {url: sum(_doubt(thing, fills) for thing in own) / len(own) for url, own in by_page.items()}
    chosen, hosts = list[Thing](), Counter[str]()
    for _ in range(min(count, len(doubts))):
        url = max(doubts, key=lambda url: doubts[url] * SAME_HOST ** hosts[site_host(url)])
        del doubts[url]
        hosts[site_host(url)] += 1
        chosen += by_page[url]
    return chosen


def _unlabelled(register: PageRegister, labelled: Collection[str]) -> list[int]:
    by_host: dict[str, list[int]] = {}
    for url_id, url in register.stored():
        if url not in labelled:
            by_host.setdefault(site_host(url), []).append(url_id)
    in_turn = chain.from_iterable(zip_longest(*by_host.values()))
    return list(islice((url_id for url_id in in_turn if url_id is not None), MOST_READ))


def _doubt(thing: Thing, fills: Mapping[str, float]) -> float:
    """Return how many of a thing's slots are expected to be wrong. `fills` are how often each has a value."""
    return sum(
        1 - min(choice.probability for choice in own) if (own := thing.choices.get(name)) else DOUBT_OF_EMPTY * fill
        for name, fill in fills.items()
    )
