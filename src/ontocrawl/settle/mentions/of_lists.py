"""Turns the entries of lists into mentions: each entry, and the things that its record names."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ontocrawl.agents.classify.subclasses import class_by_values
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CLASS_SLOT
from ontocrawl.agents.site import site_folder
from ontocrawl.agents.slot_selection import listings_for, without_fallbacks
from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.mentions.of_wholes import HEARSAY
from ontocrawl.settle.site.grouping import Site
from ontocrawl.settle.site.whole import Whole, digest
from ontocrawl.settle.values.choosing import SourcePage, entries_of
from ontocrawl.settle.values.probability import field_probability
from ontocrawl.store.structs import Choice, Mention, ReadPage
from ontocrawl.text import folding
from ontocrawl.urls import address
from ontocrawl.values.types import IMPLIED

if TYPE_CHECKING:
    from ontocrawl.settle.extensions import ListSettler


def mentions_listed(site: Site, host: str, domain: Domain, settlers: Iterable["ListSettler"] = ()) -> Iterator[Mention]:
    """Yield a mention for each entry of a site's lists, as `settlers` amend it, and for each thing that it names."""
    found: dict[str, Mention] = {}
    cleaners = {(s.slot.owner, s.slot.type): s.entry_cleaner(site) for s in settlers}
    for page, verdict in site.verdicts.items():
        for slot in without_fallbacks(listings_for(domain, [verdict])):
            for entry in entries_of(slot, SourcePage(page, 0.0)):
                key = digest(address(page.url), slot.owner, slot.key(entry.value))
                if key not in found:
                    said = replace(entry, weight=round(entry.weight - HEARSAY, 3))
                    if clean := cleaners.get((slot.owner, slot.type)):
                        said = clean(said)
                    mentions = mentions_of_entry(key, said, slot, host, domain)
                    if slot.kind.parts and (implied := domain.slots(slot.owner).get(entry.value.get(IMPLIED))):
                        _add_owner(mentions[-1], implied, said, _owner_of(page, implied, site, domain))
                    found |= {mention.key: mention for mention in mentions}
    return iter(found.values())


def mentions_of_entry(key: str, entry: Choice, listing: Slot, host: str, domain: Domain) -> list[Mention]:
    """Return the mentions of the things that an entry names, and last its own."""
    said, fields = replace(entry, record=None), _fields(entry, listing)
    own, named = Mention(key, host, domain.concrete(listing.owner), False, said.weight), []
    if exact := class_by_values(domain, listing.owner, fields):
        own.cls = domain.concrete(exact.cls)
    slots = domain.slots(own.cls)
    for name, given in fields.items():
        if given is None or name not in slots:
            continue
        slot, values = slots[name], given if isinstance(given, list) else [given]
        probability = said.probability if name == listing.rules.named_by else field_probability(slot, said.probability)
        choices = [replace(said, value=value, probability=probability) for value in values]
        if slot.target:
            cls, naming, key_of = domain.concrete(slot.target), slot.rules.named_by, slot.kind.key
            keys = [digest(key, slot.target, key_of(value)) for value in values]
            pairs = list(zip(keys, choices, strict=True))
            named += [Mention(other, host, cls, False, said.weight, [], {naming: [choice]}) for other, choice in pairs]
            choices = [replace(choice, target=other) for other, choice in pairs]
        if choices:
            own.choices[name] = choices
    if exact:
        own.choices[CLASS_SLOT] = [replace(said, value=own.cls, reasons=exact.reasons)]
    return [*named, own]


def _owner_of(page: ReadPage, slot: Slot, site: Site, domain: Domain) -> Whole | None:
    """Return the thing whose page it is, or else whose site, if it could fill the slot."""
    owners = [site.whole_of[page]] if page in site.whole_of else []
    wholes = (*site.foreign_wholes, *site.wholes) if not owners else ()
    owners += [whole for whole in wholes if whole.owns_folder and whole.folder == site_folder(page.url)]
    return owners[0] if len(owners) == 1 and slot.target and domain.is_a(owners[0].cls, slot.target) else None


def _add_owner(mention: Mention, slot: Slot, said: Choice, owner: Whole | None) -> None:
    """Add the list's owner to an entry that leaves them out, as one that says "with Jane Doe" does."""
    names = owner.own_values.get(slot.rules.named_by, ()) if owner else ()
    if owner and (name := next((choice.value for choice in names if choice.won), None)):
        others = mention.choices.setdefault(slot.name, [])
        if all(folding.key(str(other.value)).split()[-1:] != folding.key(name).split()[-1:] for other in others):
            reasons = (*said.reasons, note("is implied as the owner of the list"))
            others.insert(0, replace(said, value=name, reasons=reasons, record=None, target=owner.key))


def _fields(entry: Choice, listing: Slot) -> dict[str, Any]:
    """Return an entry's values by slot. A compound value's first part names the thing, and its others are fields."""
    if not listing.kind.parts:
        return {listing.rules.named_by: entry.value, **(entry.record or {})}
    first, *others = listing.kind.parts
    parts = {part: entry.value.get(part) for part in others}
    return {listing.rules.named_by: entry.value[first], **parts, **(entry.record or {})}
