"""What the loop knows so far, and the rule by which it comes to know more."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from sqlalchemy import Connection

from ontocrawl.agents.learned.entries import ListedName, NameSet, RejectedNames, mark_of
from ontocrawl.domain import Domain
from ontocrawl.learn.discovery.page_cache import CachedPage, PageCache
from ontocrawl.page import Span
from ontocrawl.settle.mentions.judged import name_marks
from ontocrawl.store.access.judgements import all_judgements, marks_of
from ontocrawl.values import key

#: A name without a sure sighting teaches once so many sites agree on it.
TEACHING_SITES = 3


class Strategy(StrEnum):
    """The ways to find names, the most reliable first."""

    EXAMPLE = "example"
    LIST = "list"
    CAPTION = "caption"
    PHRASE = "phrase"


class Trust(IntEnum):
    """How far a sighting is believed."""

    #: The name waits for an independent sighting.
    UNSURE = 0
    #: It is accepted, but teaches only after an independent sighting.
    SURE = 1
    #: It stands in the examples' own list.
    VOUCHED = 2


@dataclass(frozen=True, slots=True)
class Sighting:
    """A name that a strategy saw."""

    entry: ListedName
    leaf: CachedPage
    strategy: Strategy
    reason: str
    trust: Trust
    #: For weak evidence, the known values or the words on which alone it rests.
    hinge: frozenset[str] = frozenset()
    cycle: int = 0

    def is_independent_of(self, other: "Sighting") -> bool:
        if self.hinge and other.hinge and (self.hinge <= other.hinge or other.hinge <= self.hinge):
            return False
        return self.leaf.site != other.leaf.site or (self.strategy != other.strategy and self.leaf is not other.leaf)


class Knowledge:
    """The names that are known, rejected and sighted so far."""

    def __init__(self, examples: Sequence[str], kind: str, rejected: RejectedNames | None = None) -> None:
        self.kind, self.rejected = kind, rejected or RejectedNames()
        #: Every accepted name, by its key, in the order of acceptance.
        self.names = {key(name): name for name in examples if name not in self.rejected}
        self.examples = NameSet(self.names.values())
        #: The names that may teach, and where they occur.
        self.teaching = dict(self.names)
        self.teachers = self.examples
        self.places: dict[CachedPage, list[Span]] = {}
        #: The first accepted sighting of each name on each page.
        self.accepted: dict[tuple[str, CachedPage], Sighting] = {}
        self._confirmed = set(self.names)
        self._waiting: dict[str, dict[tuple[CachedPage, Strategy], Sighting]] = defaultdict(dict)

    @property
    def has_new_teachers(self) -> bool:
        return len(self._confirmed) > len(self.teaching)

    def look_around(self, cache: PageCache) -> None:
        """Let the confirmed names teach from now on, and find them in the pages."""
        self.teaching = {k: name for k, name in self.names.items() if k in self._confirmed}
        self.teachers = NameSet(self.teaching.values())
        self.places = {leaf: spans for leaf in cache if (spans := self._places_in(leaf.text))}

    def _places_in(self, text: str) -> list[Span]:
        """Return the known names' places. In lower case, a name that has capitals is mere words."""
        written = ((span, text[span[0] : span[1]]) for span in self.teachers.places(text))
        return [span for span, name in written if not name.islower() or self.teaching.get(key(name), "").islower()]

    def weigh(self, sightings: Iterable[Sighting], cycle: int) -> list[str]:
        """Accept the sure sightings and those that an independent one agrees with, and return the new names."""
        new = []
        for sighting in sightings:
            name = key(sighting.entry.name)
            if not name or sighting.entry.name in self.rejected:
                continue
            others = self._waiting[name]
            agreeing = [other for other in others.values() if other.is_independent_of(sighting)]
            if (own := (sighting.leaf, sighting.strategy)) not in others or others[own].trust < sighting.trust:
                others[own] = sighting
            agreed = [sighting] if sighting.trust else []
            if agreeing:
                agreed += [_agreed(sighting, agreeing[0]), _agreed(agreeing[0], sighting)]
            if _may_teach(sighting, agreeing):
                self._confirmed.add(name)
            for one in agreed:
                self.accepted.setdefault((name, one.leaf), replace(one, cycle=cycle))
            if agreed and name not in self.names:
                self.names[name] = sighting.entry.name
                new.append(sighting.entry.name)
        return new

    @property
    def unconfirmed(self) -> int:
        return len(self._waiting.keys() - self.names.keys())


def _may_teach(sighting: Sighting, agreeing: Sequence[Sighting]) -> bool:
    if sighting.trust is Trust.VOUCHED or (agreeing and any(one.trust for one in (sighting, *agreeing))):
        return True
    return len({one.leaf.site for one in (sighting, *agreeing)}) >= TEACHING_SITES


def _agreed(sighting: Sighting, other: Sighting) -> Sighting:
    return replace(sighting, reason=f"{sighting.reason}; a {other.strategy} on {other.leaf.url} agrees")


class StoredRejections(RejectedNames):
    """The rejected and forgotten names.

    The database has the latter only as hashes, so `marks` gains each as it turns up.
    """

    def __init__(self, connection: Connection, domain: Domain, cls: str, rejected: Iterable[str]) -> None:
        super().__init__(rejected)
        self._domain, self._cls = domain, cls
        judgements = [
            judgement
            for judgement in all_judgements(connection)
            if judgement.detail.get("class") == domain.lineage(cls)[-1]
        ]
        self._hosts = sorted({host for judgement in judgements for host in judgement.detail["hosts"]})
        self._forgotten = {mark for judgement in judgements for mark in marks_of(connection, judgement)}

    def __contains__(self, name: str) -> bool:
        if self._forgotten and not self._forgotten.isdisjoint(name_marks(self._domain, self._cls, name, self._hosts)):
            self.marks.add(mark_of(name))
        return super().__contains__(name)
