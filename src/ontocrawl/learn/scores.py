"""Compares the values that were found with the right ones, and adds that up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.agreement import agrees


@dataclass(frozen=True, slots=True)
class Score:
    """A wrong value is both missed and extra. A rate is None where there is nothing to divide by."""

    right: int = 0
    missed: int = 0
    extra: int = 0

    @property
    def precision(self) -> float | None:
        return share(self.right, self.right + self.extra)

    @property
    def recall(self) -> float | None:
        return share(self.right, self.right + self.missed)

    @property
    def f1(self) -> float | None:
        return share(2 * self.right, 2 * self.right + self.mistakes)

    @property
    def mistakes(self) -> int:
        return self.missed + self.extra


def total(scores: Iterable[Score]) -> Score:
    """Return the sum of some scores."""
    return Score(*map(sum, zip(*((score.right, score.missed, score.extra) for score in scores), strict=True)))


def unmatched(domain: Domain, slot: Slot, expected: Iterable[str], found: Sequence[Any]) -> tuple[list[str], list[int]]:
    """Return the expected values that were missed, and the indexes of the found ones that are extra."""
    missed, extra = [], list(range(len(found)))
    for value in expected:
        same = (at for at in extra if agrees(domain, slot, value, found[at]))
        if (at := next(same, None)) is None:
            missed.append(value)
        else:
            extra.remove(at)
    return missed, extra


def share(part: float, whole: float) -> float | None:
    """Return a ratio, or None if there is nothing to divide by."""
    return part / whole if whole else None
