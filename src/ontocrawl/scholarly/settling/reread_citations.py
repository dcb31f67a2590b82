"""Reads a stored page again for the works that it lists. It does no I/O, so it can run in any process."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.results import Claim, Reading, Role, Verdict
from ontocrawl.agents.slot_selection import extended_listings, listings_for
from ontocrawl.domain import Domain, Slot
from ontocrawl.errors import OntocrawlError
from ontocrawl.page import Page, Span, parse_untrusted
from ontocrawl.scholarly.citations.titles import openings_in, places_in
from ontocrawl.settle.extensions import QueuedPage
from ontocrawl.store.packed_readings import pack, unpack
from ontocrawl.values import key

#: A list is read again if more than this share of its entries hold a known title that is not taken for theirs.
MISREAD_SHARE = 0.03


@dataclass(frozen=True, slots=True)
class StoredList:
    """A page with a list, as it is sent to another process."""

    listing: QueuedPage
    url: str
    body: bytes
    content_type: str
    packed: bytes
    #: The keys of the known titles that it may hold.
    titles: Sequence[str]


@dataclass(frozen=True, slots=True)
class RereadResult:
    url_id: int
    #: The page's new reading, if it has one.
    packed: bytes | None = None
    openings: Sequence[int] = ()
    #: The keys of the titles that it lists, a line each.
    listed: str = ""


def is_worth_rereading(reading: Reading, verdict: Verdict, slot: Slot, domain: Domain) -> bool:
    """Return whether the page is a list, has entries of the slot, or was not searched for them."""
    if slot not in listings_for(domain, [verdict]):
        return False
    return verdict.role is Role.LIST or bool(_claims(reading, slot)) or not _was_tried(reading, slot, domain)


def extract_title_keys(domain: Domain, stored: StoredList) -> RereadResult:
    """Extract citations if reading skipped them, and return the page's keys for looking up titles."""
    if not (page := _parsed(stored)):
        return RereadResult(stored.listing.url_id)
    slot, reading = extended_listings(domain)[stored.listing.settler], unpack(stored.packed)
    is_passed_over = not (_was_tried(reading, slot, domain) or _claims(reading, slot))
    packed = _read_again(page, reading, slot, [], domain) if is_passed_over else None
    return RereadResult(stored.listing.url_id, packed, openings_in(page.text), _listed(reading, slot))


def reread_with_titles(domain: Domain, stored: StoredList) -> RereadResult:
    """Extract citations with the known titles as examples, if the reading missed enough of them."""
    slot, reading = extended_listings(domain)[stored.listing.settler], unpack(stored.packed)
    page, listed = _parsed(stored), _listed(reading, slot)
    missed = list(places_in(page.text, (title for title in stored.titles if is_missed(title, listed)))) if page else []
    if not (page and _is_worth_it(missed, _claims(reading, slot))):
        return RereadResult(stored.listing.url_id)
    known = sorted(set(places_in(page.text, stored.titles)))
    return RereadResult(stored.listing.url_id, _read_again(page, reading, slot, known, domain))


def _is_worth_it(missed: list[Span], entries: list[Claim]) -> bool:
    """Return whether a missed title lies outside all entries, or many do within. One within is often a venue."""
    spans = [(entry.evidence.start, entry.evidence.end) for entry in entries]
    is_new = any(not any(first <= start < last for first, last in spans) for start, _ in missed)
    return is_new or len(missed) > MISREAD_SHARE * len(entries)


def _parsed(stored: StoredList) -> Page | None:
    if not stored.content_type.startswith(("text/", "application/xhtml")):
        return None
    try:
        return parse_untrusted(stored.body, stored.url, stored.content_type)
    except OntocrawlError:
        return None


def _read_again(page: Page, reading: Reading, slot: Slot, known: list[Span], domain: Domain) -> bytes | None:
    """Return the new packed reading, or None if it lists the same."""
    context = PageContext(page, domain)
    context.scan.known = known
    after = Extractor(context).claims(slot)
    if [claim.value for claim in after] == [claim.value for claim in _claims(reading, slot)]:
        return None
    others = (claim for claim in reading.claims if (claim.cls, claim.slot) != (slot.owner, slot.name))
    return pack(replace(reading, claims=(*others, *after))).packed


def _was_tried(reading: Reading, slot: Slot, domain: Domain) -> bool:
    """Return whether the page by itself showed that it is of a kind that lists such things."""
    return slot in listings_for(domain, [reading.verdict])


def _claims(reading: Reading, slot: Slot) -> list[Claim]:
    return [claim for claim in reading.claims if claim.slot == slot.name and claim.cls == slot.owner]


def _listed(reading: Reading, slot: Slot) -> str:
    return "\n".join(f" {key(claim.value['title'])} " for claim in _claims(reading, slot))


def is_missed(title: str, listed: str) -> bool:
    """Return whether a title is not even part of a listed one. A part was likely cut short where it is known from."""
    return f" {title} " not in listed
