"""Reads a stored page again for the works that it lists. It does no I/O, so it can run in any process."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.results import Claim, Reading, Role, Verdict
from ontocrawl.agents.slot_selection import extended_listings, listings_for, listings_to_read, presented_by
from ontocrawl.domain import Domain, Slot
from ontocrawl.errors import OntocrawlError
from ontocrawl.page import Page, Span, parse_untrusted
from ontocrawl.page.media_types import HTML, TEXT, XML, media_type
from ontocrawl.scholarly.citations.titles import openings_in, places_in
from ontocrawl.settle.extensions import QueuedPage
from ontocrawl.store.packed_readings import pack, unpack
from ontocrawl.values import Scan, key

#: A list is read again if more than this share of its entries hold a known title that is not taken for theirs.
MISREAD_SHARE = 0.03


@dataclass(frozen=True, slots=True)
class StoredList:
    """A page with a list, as it is sent to another process."""

    listing: QueuedPage
    url: str
    packed: bytes
    #: The keys of the known titles that it may hold.
    titles: Sequence[str]
    #: Its document, which is sent only if the reading does not suffice.
    body: bytes | None = None
    content_type: str = ""


@dataclass(frozen=True, slots=True)
class RereadResult:
    url_id: int
    #: The page's new reading, if it has one.
    packed: bytes | None = None
    openings: Sequence[int] = ()
    #: The keys of the titles that it lists, a line each.
    listed: str = ""


Search = Callable[[Domain, StoredList], RereadResult]


class _DocumentNeeded(Exception):
    """A search has to parse a page that was sent without its document."""


def is_worth_rereading(reading: Reading, verdict: Verdict, slot: Slot, domain: Domain) -> bool:
    """Return whether the page is a list, has entries of the slot, or is of a kind that has such only by its site."""
    if slot not in listings_for(domain, [verdict]):
        return False
    is_by_site = slot not in listings_for(domain, [reading.verdict])
    return verdict.role is Role.LIST or is_by_site or bool(_claims(reading, slot))


def search_readings(search: Search, domain: Domain, lists: Sequence[StoredList]) -> list[RereadResult | None]:
    """Return the outcome of a search of each list, or None where that needs the page's document."""
    results: list[RereadResult | None] = [None] * len(lists)
    for at, stored in enumerate(lists):
        with suppress(_DocumentNeeded):
            results[at] = search(domain, stored)
    return results


def extract_title_keys(domain: Domain, stored: StoredList) -> RereadResult:
    """Extract citations if reading skipped them, and return the page's keys for looking up titles."""
    listing = _Listing(domain, stored)
    packed = None if listing.was_searched else listing.read_again([])
    return RereadResult(stored.listing.url_id, packed, openings_in(listing.text), listing.listed)


def reread_with_titles(domain: Domain, stored: StoredList) -> RereadResult:
    """Extract citations with the known titles as examples, if the reading missed enough of them."""
    listing = _Listing(domain, stored)
    missed = list(places_in(listing.text, (title for title in stored.titles if is_missed(title, listing.listed))))
    if not _is_worth_it(missed, listing.entries):
        return RereadResult(stored.listing.url_id)
    return RereadResult(stored.listing.url_id, listing.read_again(sorted(set(places_in(listing.text, stored.titles)))))


class _Listing:
    """A stored page with its reading. It is parsed only for what the reading does not have."""

    def __init__(self, domain: Domain, stored: StoredList) -> None:
        self._domain, self._stored = domain, stored
        self.slot, self.reading = extended_listings(domain)[stored.listing.settler], unpack(stored.packed)
        self.entries = _claims(self.reading, self.slot)
        #: The keys of the entries' titles, a line each.
        self.listed = "\n".join(f" {key(claim.value['title'])} " for claim in self.entries)

    @property
    def was_searched(self) -> bool:
        """Whether the page was searched for the slot's entries when it was read."""
        domain, reading = self._domain, self.reading
        presented = presented_by(domain, reading.verdict, reading.rivals)
        return bool(self.entries) or self.slot in listings_to_read(domain, reading.verdict, presented)

    @property
    def text(self) -> str:
        """The text in which titles are looked for."""
        return self.reading.text or (self._page.text if self._page else "")

    def read_again(self, known: list[Span]) -> bytes | None:
        """Return the new packed reading, or None if it lists the same."""
        if not self._page:
            return None
        scan, slot = Scan(self._page), self.slot
        scan.known = known
        if not (self.entries or (slot.kind.on_page and slot.kind.on_page(scan, None))):
            return None  # most pages have no citation, and are spared the matching of concepts
        context = PageContext(self._page, self._domain)
        context.scan = scan
        after = Extractor(context).claims(slot)
        if [claim.value for claim in after] == [claim.value for claim in self.entries]:
            return None
        others = (claim for claim in self.reading.claims if (claim.cls, claim.slot) != (slot.owner, slot.name))
        return pack(replace(self.reading, claims=(*others, *after), text=self.text)).packed

    @cached_property
    def _page(self) -> Page | None:
        """The parsed page, or None if it is unreadable or of another kind than text."""
        if self._stored.body is None:
            raise _DocumentNeeded
        if media_type(self._stored.body, self._stored.content_type, self._stored.url) not in (HTML, TEXT, XML):
            return None
        try:
            return parse_untrusted(self._stored.body, self._stored.url, self._stored.content_type)
        except OntocrawlError:
            return None


def _is_worth_it(missed: list[Span], entries: list[Claim]) -> bool:
    """Return whether a missed title lies outside all entries, or many do within. One within is often a venue."""
    spans = [(entry.evidence.start, entry.evidence.end) for entry in entries]
    is_new = any(not any(first <= start < last for first, last in spans) for start, _ in missed)
    return is_new or len(missed) > MISREAD_SHARE * len(entries)


def _claims(reading: Reading, slot: Slot) -> list[Claim]:
    return [claim for claim in reading.claims if claim.slot == slot.name and claim.cls == slot.owner]


def is_missed(title: str, listed: str) -> bool:
    """Return whether a title is not even part of a listed one. A part was likely cut short where it is known from."""
    return f" {title} " not in listed
