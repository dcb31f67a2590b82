"""Each site's fill rate for each slot, and its drift since the crawl before."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ontocrawl.store import Database
from ontocrawl.store.access.coverage import tallies

#: A rate that only falls because things were added counts from this many things on.
ENOUGH_THINGS = 10

_NOTHING: dict[str, Any] = {"things": 0, "slots": {}}


@dataclass(frozen=True, slots=True)
class SlotFill:
    """How many of a site's things fill one slot, now and before."""

    slot: str
    #: The things with a value, and those whose class has the slot.
    filled: int
    of: int
    #: The rate at the crawl before, if there was one.
    before: float | None
    dropped: bool

    @property
    def rate(self) -> float:
        return self.filled / self.of


@dataclass(frozen=True, slots=True)
class SiteFill:
    """The things of one top class that a site's pages present. `dropped` says that there are far fewer than before."""

    site: str
    cls: str
    things: int
    before: int | None
    dropped: bool
    slots: list[SlotFill]

    @property
    def drifted(self) -> bool:
        return self.dropped or any(slot.dropped for slot in self.slots)


def site_fills(database: Database, most_drop: float) -> Iterator[SiteFill]:
    """Yield each site's fill rates for each class.

    `most_drop` is the share by which a rate or a site's things may fall unremarked.
    """
    with database.connect() as connection:
        for host, now, before in tallies(connection):
            for cls in dict.fromkeys([*now, *(before or ())]):
                own, earlier = now.get(cls, _NOTHING), (before or {}).get(cls, _NOTHING)
                slots = [
                    _fill(name, counts, earlier["slots"].get(name), most_drop) for name, counts in own["slots"].items()
                ]
                dropped = earlier["things"] - own["things"] > round(most_drop * earlier["things"], 9)
                things_before = None if before is None else earlier["things"]
                yield SiteFill(host or "files", cls, own["things"], things_before, dropped, slots)


def _fill(slot: str, counts: list[int], earlier: list[int] | None, most_drop: float) -> SlotFill:
    filled, of = counts
    if not earlier:
        return SlotFill(slot, filled, of, None, False)
    before = earlier[0] / earlier[1]
    is_telling = filled < earlier[0] or min(of, earlier[1]) >= ENOUGH_THINGS
    return SlotFill(slot, filled, of, before, is_telling and round(before - filled / of, 9) > most_drop)
