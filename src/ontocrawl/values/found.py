"""What a recogniser returns."""

from dataclasses import dataclass
from typing import Any

#: A value that can be read in two ways is a dict with this key, which holds the reason. No slot takes such a value.
AMBIGUOUS = "ambiguous"
#: Such a dict may list the keys of the values that it can be, and have the likelier as its `value`.
READINGS = "readings"


@dataclass(slots=True)  # never changed, but freezing would triple the cost of making one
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


def ambiguity(value: Any) -> str | None:
    """Return why a value can't be relied on, or None if it can."""
    return value.get(AMBIGUOUS) if isinstance(value, dict) else None
