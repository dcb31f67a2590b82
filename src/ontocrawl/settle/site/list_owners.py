"""What a page's entries and a whole's own values say of whose list it is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ontocrawl.agents import site
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import Claim, Evidence
from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.site.whole import Whole
from ontocrawl.settle.values.choosing import SourcePage
from ontocrawl.store.structs import Choice, ReadPage
from ontocrawl.values import key

#: The weight of what an implied thing gets from the site's owner.
IMPLIED = 4.0
#: Pages that are no lists imply a thing only with this many entries.
FEWEST_ENTRIES = 2
#: Two spellings are of one name if they share this many words.
SHARED_WORDS = 2

#: Why a thing is in a relation although no list has it.
WITHIN_SITE = note("has a page within its site")

_TITLE_BREAK = re.compile(r"[|·»]| [-–—] |: ")


class ListedNames:
    """The names that some pages' lists give a relation. One is `in` them whatever its order or middle name."""

    def __init__(self, slot: Slot, sources: Iterable[SourcePage]) -> None:
        self._with_word: dict[str, list[set[str]]] = defaultdict(list)
        self._records: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for source in sources:
            for claim in entries_on(slot, source.page):
                self._records[key(claim.value)].append(claim.record or {})
                for word in (words := set(key(claim.value).split())):
                    self._with_word[word].append(words)

    def lacks(self, name: str, fields: Iterable[str]) -> bool:
        """Return whether a name is listed in this very spelling, and none of its entries has one of the fields."""
        records = self._records.get(key(name), ())
        return bool(records) and not any(record.get(field) for field in fields for record in records)

    def __contains__(self, name: str) -> bool:
        words = set(key(name).split())
        alike = (other for word in words for other in self._with_word.get(word, ()))
        return any(len(words & other) >= min(SHARED_WORDS, len(words), len(other)) for other in alike)


def drop_listed(whole: Whole, slot: Slot, fields: Sequence[str]) -> None:
    """Take back what a whole was told of pages within its site, where a list names their things with the `fields`."""
    told = ((at, claim) for at, source in enumerate(whole.told) for claim in entries_on(slot, source.page)[:1])
    if names := {at: claim.value for at, claim in told if claim.reasons == (WITHIN_SITE,)}:
        listed = ListedNames(slot, [*whole.sources, *(one for at, one in enumerate(whole.told) if at not in names)])
        known = {at for at, name in names.items() if name in listed and not listed.lacks(name, fields)}
        whole.told = [source for at, source in enumerate(whole.told) if at not in known]


def title_without_labels(title: str, slot: Slot, domain: Domain) -> str:
    """Return the first piece of a page's title that doesn't just name its list, or else the whole title."""
    labels = {concept for template in slot.rules.find for concept in template.list_under}
    pieces = (piece.strip() for piece in _TITLE_BREAK.split(title))
    return next((piece for piece in pieces if piece and not domain.languages.match(piece).has(labels)), title)


def is_roster(slot: Slot, page: ReadPage) -> bool:
    """Return whether a page's entries have an owner's values among them, and others too: a professor and students."""
    wanted = slot.rules.implied.owner.items() if slot.rules.implied else ()
    held = [[(claim.record or {}).get(name) for name, _ in wanted] for claim in entries_on(slot, page)]
    owners = held.count([value for _, value in wanted])
    return owners > 0 and sum(map(all, held)) - owners >= FEWEST_ENTRIES


def has_site(whole: Whole) -> bool:
    """Return whether the thing has a site of its own, and is not one of many on another's."""
    return whole.head.reading.front or (len(whole.pages) > 1 and not site.is_index(whole.head.url))


def entries_on(slot: Slot, page: ReadPage) -> list[Claim]:
    return [claim for claim in page.reading.claims if (claim.cls, claim.slot) == (slot.owner, slot.name)]


def winners(whole: Whole, slot: str) -> Iterator[Choice]:
    return (choice for choice in whole.own_values.get(slot, ()) if choice.won)


def name_of(owner: Whole, slot: Slot) -> Choice | None:
    return next(winners(owner, slot.rules.named_by), None)


def qualifies(owner: Whole, slot: Slot) -> bool:
    wanted = slot.rules.implied.owner if slot.rules.implied else {}
    return all(any(choice.value == value for choice in winners(owner, name)) for name, value in wanted.items())


def lent_by(owner: Whole, slot: Slot) -> Iterator[Claim]:
    """Yield the owner's values for the thing that its list implies, where the list's entries inherit them from that."""
    slots = owner.domain.slots(owner.cls)
    for own in slots.values():
        for relation, name in own.inherits:
            if slot.full_name in slots[relation].inverses and (value := next(winners(owner, own.name), None)):
                yield claim_from(slot.owner, name, value.value, value, f"is the {own.name} of the site's owner")


def claim_from(cls: str, slot: str, value: str, source: Choice, rule: str = "owns the site that has the list") -> Claim:
    evidence = Evidence(source.quote, source.start, source.end, source.field)
    return Claim(cls, slot, value, (note(rule),), IMPLIED, evidence)
