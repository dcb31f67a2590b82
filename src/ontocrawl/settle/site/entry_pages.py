"""Finds the page of each listed thing within its site, and tells that page's whole what the list says of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import Claim
from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.site.whole import Whole
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import address
from ontocrawl.values import key

#: What an entry's fields gain on the thing's own page. A list is made with care, and a page has strays in its margins.
TOLD = 1.5


def introduce(pages: Sequence[ReadPage], wholes: Sequence[Whole], domain: Domain) -> None:
    """Give each whole the values that the site's lists state of it.

    An entry is a whole's if it links to it, or else if that is the site's only whole of its name.
    """
    entries = [(page, *entry) for page in pages for entry in _entries_on(page, domain)]
    if not entries:
        return
    by_address = {address(page.url): whole for whole in wholes for page in whole.pages[:1]}
    by_name: dict[Slot, dict[str, list[Whole]]] = {}
    for page, slot, claim in entries:
        if slot not in by_name:
            by_name[slot] = _by_name(slot, wholes, domain)
        namesakes = by_name[slot].get(slot.kind.key(claim.value), [])
        whole = _linked(slot, claim, by_address, domain) or (namesakes[0] if len(namesakes) == 1 else None)
        if whole and page not in whole.pages:
            whole.tell(page, list(_told(slot, claim, whole)), TOLD)


def linked_entries(page: ReadPage, domain: Domain) -> dict[str, list[Claim]]:
    """Return the entries of a page's lists, by the addresses that they link to."""
    found = defaultdict(list)
    for slot, claim in _entries_on(page, domain):
        for target in _links(slot, claim)[:1]:
            found[target].append(claim)
    return found


def _entries_on(page: ReadPage, domain: Domain) -> list[tuple[Slot, Claim]]:
    slots = _slots_with_cards(domain)
    return [(slots[c.cls, c.slot], c) for c in page.reading.claims if c.record and (c.cls, c.slot) in slots]


@lru_cache(maxsize=8)
def _slots_with_cards(domain: Domain) -> dict[tuple[str, str], Slot]:
    return {(s.owner, s.name): s for s in (*domain.slots_below(domain.classes), *domain.listings) if s.rules.cards}


def _links(slot: Slot, entry: Claim) -> list[str]:
    links = ((entry.record or {}).get(name) for name, source in slot.rules.record.items() if source == "link")
    return [address(link) for link in links if link]


def _by_name(slot: Slot, wholes: Sequence[Whole], domain: Domain) -> dict[str, list[Whole]]:
    found = defaultdict(list)
    for whole in wholes:
        if domain.is_a(whole.cls, slot.target or slot.owner) and (name := _name(slot, whole)):
            found[slot.kind.key(name)].append(whole)
    return found


def _name(slot: Slot, whole: Whole) -> str | None:
    return next((str(choice.value) for choice in whole.own_values.get(slot.rules.named_by, ()) if choice.won), None)


def _linked(slot: Slot, claim: Claim, by_address: dict[str, Whole], domain: Domain) -> Whole | None:
    whole = next(map(by_address.get, _links(slot, claim)), None)
    if whole is None or not domain.is_a(whole.cls, slot.target or slot.owner):
        return None
    # A card that was copied from another's may have kept its link.
    name = _name(slot, whole) if slot.type == "person_name" else None
    return whole if not name or set(key(name).split()) & set(key(claim.value).split()) else None


def _told(slot: Slot, entry: Claim, whole: Whole) -> Iterator[Claim]:
    """Yield the claims that a list's entry makes for a whole.

    A choice, such as a position, holds only within its list. A thing's own site knows its address best.
    """
    slots = whole.domain.slots(whole.cls)
    skipped = ("choice", "link") if whole.head.reading.front else ("choice",)
    fields = {name: (entry.record or {}).get(name) for name, kind in slot.rules.record.items() if kind not in skipped}
    for name, value in {slot.rules.named_by: entry.value, **fields}.items():
        if value and name in slots and not slots[name].rules.many:
            reasons = (note(f"is in its entry on a list: {entry.reasons[0]}"), *entry.reasons[1:])
            yield replace(entry, cls=slots[name].owner, slot=name, value=value, reasons=reasons, record=None)
