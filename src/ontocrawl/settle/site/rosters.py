"""What a thing and the things with pages within its site tell each other, as a lab and its members' profiles do."""

from dataclasses import replace
from functools import cached_property

from ontocrawl.domain import Slot
from ontocrawl.settle.site.list_owners import claim_from, entries_on, name_of, winners
from ontocrawl.settle.site.whole import Whole
from ontocrawl.settle.values.choosing import choose
from ontocrawl.store.structs import Choice, ReadPage
from ontocrawl.values import key

#: The standing of a list among the pages of the thing that it fills.
LIST = 0.5
#: The weight of a value that is passed on. What a thing's own page states outweighs it, and a guess from there doesn't.
PASSED_ON = 3.0
#: Two spellings are of one name if they share this many words.
SHARED_WORDS = 2


class Roster:
    """The entries that a site's lists give one relation of a whole."""

    def __init__(self, slot: Slot, whole: Whole) -> None:
        self._slot, self._whole = slot, whole
        self._past = slot.rules.cards and slot.rules.cards.past
        #: For each word of a name, the entries that have it, as their names' words and whether they are past.
        self._entries: dict[str, list[tuple[set[str], bool]]] = {}
        for claim in (claim for one in (*whole.sources, *whole.told) for claim in entries_on(slot, one.page)):
            words = set(key(claim.value).split())
            for word in words:
                self._entries.setdefault(word, []).append((words, self._is_past(claim.record or {})))

    def admit(self, entry: Whole) -> None:
        """Add a thing that states its choice and is on no list. Pass the whole's values on to it, unless it is past."""
        slot = self._slot
        if not (name := name_of(entry, slot)):
            return
        fields = (field for field, source in slot.rules.record.items() if source == "choice")
        stated = {field: choice.value for field in fields for choice in winners(entry, field)}
        listed = self._listings(name.value)
        if not listed and stated and slot.rules.implied:
            claim = claim_from(slot.owner, slot.name, name.value, name, "has a page within its site")
            self._whole.tell(entry.head, [replace(claim, record=dict.fromkeys(slot.rules.record) | stated)], LIST)
            listed = [self._is_past(stated)]
        if not all(listed):
            self._pass_on(entry)

    def _is_past(self, record: dict[str, object]) -> bool:
        return bool(self._past) and self._past in record.values()

    def _listings(self, name: str) -> list[bool]:
        """Return, for each entry of a name, whether it is past."""
        words = set(key(name).split())
        alike = (one for word in words for one in self._entries.get(word, ()))
        return [is_past for other, is_past in alike if len(words & other) >= min(SHARED_WORDS, len(words), len(other))]

    def _pass_on(self, entry: Whole) -> None:
        slots = entry.domain.slots(entry.cls)
        for name, page, choice in self._passed:
            claim = claim_from(slots[name].owner, name, choice.value, choice, "is that of the site that has its page")
            entry.tell(page, [replace(claim, weight=PASSED_ON)], LIST)

    @cached_property
    def _passed(self) -> list[tuple[str, ReadPage, Choice]]:
        """The values to pass on, each after the slot that it fills and the page that states it."""
        whole, passed = self._whole, self._slot.rules.passes_on
        chosen = choose(whole.domain, whole.cls, whole.sources, single_only=True) if passed else {}
        pages = {source.page.url: source.page for source in whole.sources}
        return [(theirs, pages[c.url], c) for own, theirs in passed.items() for c in chosen.get(own, ()) if c.won]
