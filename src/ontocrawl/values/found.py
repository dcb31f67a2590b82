"""What a recogniser returns."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

#: A value that can be read in two ways is a dict with this key, which holds the reason. No slot takes such a value.
AMBIGUOUS = "ambiguous"
#: Such a dict may list the values that it can be. That of a number has the first as its `value` too.
READINGS = "readings"

_START = attrgetter("start")


@dataclass(slots=True)  # never changed; not frozen, for speed
class Found:
    """A value at `text[start:end]`. The value is plain data; `traits` are what templates can ask about it."""

    start: int
    end: int
    value: Any
    confidence: float = 1.0
    traits: frozenset[str] = frozenset()

    def moved(self, by: int) -> "Found":
        return Found(self.start + by, self.end + by, self.value, self.confidence, self.traits)

    def marked(self, trait: str) -> "Found":
        return Found(self.start, self.end, self.value, self.confidence, self.traits | {trait})

    def overlaps(self, other: "Found") -> bool:
        return self.start < other.end and other.start < self.end


def merged(first: Sequence[Found], second: Iterable[Found]) -> list[Found]:
    """Return, in order, the values of `first`, which are in order, and those of `second` that overlap none of them."""
    if first:
        second = [*first, *(found for found in second if not any(map(found.overlaps, around(first, found, 1))))]
    return sorted(second, key=_START)


def around(values: Sequence[Found], found: Found, count: int) -> Sequence[Found]:
    """Return those of some values, which are in order, that are within `count` places of where one starts."""
    at = bisect_left(values, found.start, key=_START)
    return values[max(at - count, 0) : at + count + 1]


def ambiguity(value: Any) -> str | None:
    """Return why a value can't be relied on, or None if it can."""
    return value.get(AMBIGUOUS) if isinstance(value, dict) else None


def part_of(value: dict[str, Any], part: str) -> Any:
    """Return a part of a compound value."""
    return int(value["start"][:4]) if part == "year" else value.get(part)
