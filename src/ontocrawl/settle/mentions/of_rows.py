"""Turn the rows of listings into mentions, which their links join to the things' own pages."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ontocrawl.agents.results import ListedThing, Role
from ontocrawl.domain import Domain
from ontocrawl.settle.mentions.identifiers import address_mark
from ontocrawl.settle.mentions.of_wholes import fill_mention
from ontocrawl.settle.site.format_support import with_claims
from ontocrawl.settle.site.grouping import Site
from ontocrawl.settle.site.whole import digest
from ontocrawl.settle.values.choosing import SourcePage
from ontocrawl.store.structs import Mention, ReadPage
from ontocrawl.urls import address

#: Without a link, a row is known by its first text and its values of these types. A price or a state may change.
_LASTING_TYPES = ("date", "time", "code")
_NAMING_TYPES = ("name", "title", "text", "person_name", "organization_name")


def mentions_of_rows(site: Site, host: str, domain: Domain, taken: Iterable[str] = ()) -> Iterator[Mention]:
    """Yield a mention for each thing in the rows of a site's listings, and for each thing that it names.

    Of a thing's rows, the first counts. The things with the keys `taken` have an earlier one elsewhere.
    """
    seen = set(taken)
    for page, verdict in sorted(site.verdicts.items(), key=lambda entry: (entry[0].gone, entry[0].url)):
        if verdict.role is not Role.LIST or verdict.cls is None or verdict.cls != page.reading.verdict.cls:
            continue
        cls = domain.concrete(verdict.cls)
        for key, row, link in keyed_rows(page, host, domain):
            if key in seen:
                continue
            seen.add(key)
            own = Mention(key, host, cls, False, verdict.score)
            named = fill_mention(own, [SourcePage(with_claims(page, list(row.claims)), 0.0, is_row=True)], domain)
            own.identifiers.update([address_mark(domain, cls, link)] if link else [])
            yield from (own, *named)


def keyed_rows(page: ReadPage, host: str, domain: Domain) -> Iterator[tuple[str, ListedThing, str | None]]:
    """Yield the key of each row's mention, the row, and its link if that is its own.

    A thing keeps its key when it moves to another page of the listing.
    """
    cls, repeats = page.reading.verdict.cls or "", Counter[str]()
    links = Counter(address(row.link) for row in page.reading.rows if row.link)
    links[address(page.url)] += 1
    for row in page.reading.rows:
        link = row.link if row.link and links[address(row.link)] == 1 else None
        mark = address(link) if link else _identity(row, domain, domain.concrete(cls))
        repeats[mark] += 1
        yield digest("row", host, cls, mark, str(repeats[mark])), row, link


def _identity(row: ListedThing, domain: Domain, cls: str) -> str:
    values = {claim.slot: claim.value for claim in reversed(row.claims)}
    slots = [slot for slot in domain.slots(cls).values() if slot.name in values]
    naming = [slot for slot in slots if slot.type in _NAMING_TYPES][:1]
    lasting = [*naming, *(slot for slot in slots if slot.type in _LASTING_TYPES)] or slots
    return "\n".join(slot.key(values[slot.name]) for slot in lasting)
