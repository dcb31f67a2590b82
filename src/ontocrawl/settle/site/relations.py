"""What a site's lists add to its wholes: a relation's entries to the thing around them, and each entry's own fields."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from ontocrawl.agents import site
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CONVINCING, Claim, Evidence, Role, Verdict
from ontocrawl.agents.slot_selection import far_relations, is_read_on
from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.site.list_owners import (
    FEWEST_ENTRIES,
    IMPLIED,
    WITHIN_SITE,
    claim_from,
    drop_listed,
    entries_on,
    has_site,
    is_roster,
    lent_by,
    name_of,
    qualifies,
    title_without_labels,
    winners,
)
from ontocrawl.settle.site.whole import Whole
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import address, path_of

#: The standing of a list among the pages of the thing that it fills, and of one that belongs to a site within its site.
LIST, INNER_LIST = 0.5, -2.5
#: From this score on, a rival verdict casts doubt on what a page presents.
DOUBTFUL = 2.0
#: A list that links to this many things of a class beside it has them as its entries, and none as its owner.
LISTED_ALIKE = 3


class Relations:
    """Gives the entries of a site's lists to the wholes that own them.

    `around` gives the wholes that a page could belong to, nearest first.
    """

    def __init__(
        self,
        domain: Domain,
        wholes: list[Whole],
        whole_of: Mapping[ReadPage, Whole],
        around: Callable[[ReadPage], Iterable[Whole]],
    ) -> None:
        self._domain, self._wholes, self._whole_of, self._around = domain, wholes, whole_of, around
        self._slots = far_relations(domain)
        self._beside: dict[str, list[Whole]] = defaultdict(list)
        for whole in wholes:
            self._beside[site.site_folder(whole.head.url)].append(whole)
        self._implied: dict[tuple[Slot, object], Whole] = {}

    def fill(self, page: ReadPage, verdict: Verdict) -> None:
        """Give a page's entries to the nearest thing that has such a relation, or else to one that they imply."""
        own = self._whole_of.get(page)
        slots = [slot for slot in self._slots if entries_on(slot, page)]
        if not slots or (verdict.case and verdict.role in (Role.GARBAGE, Role.MESSAGE)):
            return
        lists = [v for v in (verdict, page.reading.verdict, *page.reading.rivals) if v.role is Role.LIST]
        listed = [slot for slot in slots if any(is_read_on(self._domain, slot, one) for one in lists)]
        is_owners = own is not None and has_site(own)
        if not (
            listed or page.reading.front or (is_owners and any(is_read_on(self._domain, s, verdict) for s in slots))
        ):
            return
        owner = None
        near = self._near(page, own)
        for whole in near:
            if owner and len(whole.folder) < len(owner.folder):
                break
            slot = next((slot for slot in slots if self._domain.is_a(whole.cls, slot.owner)), None)
            if slot and whole is not own:
                self._add(whole, slot, page, owner)
            if slot or slots[0].target in self._domain.inherited(whole.cls, "absorbs", ()):
                if not self._is_in_doubt(whole) or any(map(self._may_imply, near)):
                    return
                break
            if not owner and has_site(whole) and any(self._domain.is_a(whole.cls, s.target or "") for s in slots):
                owner = whole
        for slot in slots:
            is_owned = owner is not None and qualifies(owner, slot) and len(entries_on(slot, page)) >= FEWEST_ENTRIES
            if slot.rules.implied and (slot in listed or is_owned or is_roster(slot, page)):
                self._add(self._imply(slot, page, owner), slot, page, owner)

    def fill_from_pages(self) -> None:
        """Give a thing those whose pages are within its site and state their choice, unless a list gives it."""
        for slot in (slot for slot in self._slots if slot.rules.implied):
            fields = [name for name, source in slot.rules.record.items() if source == "choice"]
            for entry in (one for one in self._wholes if self._domain.is_a(one.cls, slot.target or "")):
                stated = {name: choice.value for name in fields for choice in winners(entry, name)}
                if stated and (name := name_of(entry, slot)) and (whole := self._site_owner(slot, entry)):
                    claim = claim_from(slot.owner, slot.name, name.value, name, WITHIN_SITE.text)
                    whole.tell(entry.head, [replace(claim, record=dict.fromkeys(slot.rules.record) | stated)], LIST)
            for whole in self._wholes:
                drop_listed(whole, slot, fields)

    def _site_owner(self, slot: Slot, entry: Whole) -> Whole | None:
        """Return the thing with the relation whose site holds an entry's page."""
        whole = next((one for one in self._around(entry.head) if one is not entry and one.owns_folder), None)
        if whole is None:
            return self._implied_above(slot, entry.head.url)
        return whole if self._domain.is_a(whole.cls, slot.owner) else None

    def _implied_above(self, slot: Slot, url: str) -> Whole | None:
        """Return the nearest thing that a list without an owner implies, in the URL's folder or above it."""
        folder = site.site_folder(url)
        above = (folder[: at + 1] for at in reversed(range(len(folder))) if folder[at] == "/")
        return next(filter(None, (self._implied.get((slot, path)) for path in above)), None)

    def _near(self, page: ReadPage, own: Whole | None) -> list[Whole]:
        """Return the wholes that may own a page's list, nearest first.

        A thing that is one of many in a folder has no claim to the folder's lists, unless lists imply its kind.
        """
        linked = [whole for whole in self._beside[site.site_folder(page.url)] if whole.address in page.links]
        alike = Counter(whole.cls for whole in linked)
        beside = (whole for whole in linked if alike[whole.cls] < LISTED_ALIKE)
        near = dict.fromkeys([*filter(None, [own]), *self._around(page), *beside])
        owned = max((len(whole.folder) for whole in near if whole.owns_folder), default=0)
        kept = [
            whole
            for whole in near
            if whole.owns_folder or self._may_imply(whole) or (len(whole.folder) > owned and self._is_alone(whole))
        ]
        return sorted(kept, key=lambda whole: (-len(whole.folder), not whole.owns_folder, not self._may_imply(whole)))

    def _is_alone(self, whole: Whole) -> bool:
        """Return whether no other thing of its folder has as many pages."""
        others = (other for other in self._beside[site.site_folder(whole.head.url)] if other is not whole)
        return all(len(other.pages) < len(whole.pages) for other in others)

    def _is_in_doubt(self, whole: Whole) -> bool:
        """Return whether the thing's page would also pass for one of the kind that lists imply."""
        owners = {slot.owner for slot in self._slots if slot.rules.implied}
        rivals = (v.cls for v in whole.head.reading.rivals if v.role is Role.CONTENT and v.score >= DOUBTFUL)
        return not owners.isdisjoint(rivals)

    def _may_imply(self, whole: Whole) -> bool:
        return any(slot.rules.implied and self._domain.is_a(whole.cls, slot.owner) for slot in self._slots)

    def _add(self, whole: Whole, slot: Slot, page: ReadPage, owner: Whole | None) -> None:
        entries = entries_on(slot, page)
        fronts = (site.folder_of(other.url) for other in whole.pages if other.reading.front)
        is_inner = any(len(folder) > len(whole.folder) and path_of(page.url).startswith(folder) for folder in fronts)
        whole.tell(page, entries, INNER_LIST if is_inner else LIST)
        owner = owner or self._behind(whole, slot)
        if owner and slot.rules.implied and qualifies(owner, slot) and (name := name_of(owner, slot)):
            record = dict.fromkeys(slot.rules.record) | slot.rules.implied.owner
            claim = replace(
                claim_from(slot.owner, slot.name, name.value, name), record=record, weight=entries[-1].weight
            )
            whole.tell(owner.head, [claim], LIST)

    def _behind(self, whole: Whole, slot: Slot) -> Whole | None:
        """Return the owner whom the thing's front page presents as well."""
        for verdict in whole.head.reading.rivals:
            if verdict.role is Role.CONTENT and verdict.cls and verdict.cls == slot.target:
                owner = Whole(self._domain, verdict.cls, whole.head, verdict.score)
                owner.add(whole.head, LIST)
                return owner if verdict.score >= CONVINCING else None
        return None

    def _imply(self, slot: Slot, page: ReadPage, owner: Whole | None) -> Whole:
        place = (slot, owner or site.site_folder(page.url))
        above = None if owner else self._implied_above(slot, page.url)
        if above and address(page.url) in above.head.links:
            return above
        if place not in self._implied:
            whole = self._implied[place] = Whole(self._domain, slot.owner, page, IMPLIED, pages=[page])
            self._wholes.append(whole)
            if owner and slot.rules.implied and (name := name_of(owner, slot)):
                words = slot.rules.implied.name.replace("{owner}", name.value)
                claims = [claim_from(slot.owner, "name", words, name), *lent_by(owner, slot)]
                whole.tell(owner.head, claims, LIST)
            elif title := title_without_labels(page.reading.title, slot, self._domain):
                claim = Claim(
                    slot.owner, "name", title, (note("titles the list"),), IMPLIED, Evidence(title, field="title")
                )
                whole.tell(page, [claim], LIST)
        return self._implied[place]
