"""A column of values that repeat, as in pandas. What depends only on a value is worked out once for all its items."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(slots=True, eq=False)
class Categorical(Generic[T]):
    """Item `i` has the value `values[codes[i]]`."""

    values: Sequence[T]
    codes: Indexes

    @classmethod
    def of(cls, items: Iterable[T]) -> "Categorical[T]":
        """Return a column in which equal items have equal codes."""
        numbers: dict[T, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(numbers.__getitem__, items), np.intp)
        return cls(list(numbers), codes)

    def __getitem__(self, places: Indexes | slice) -> "Categorical[T]":
        return Categorical(self.values, self.codes[places])

    def tolist(self) -> list[T]:
        return list(map(self.values.__getitem__, self.codes.tolist()))

    def where(self, test: Callable[[T], object]) -> Mask:
        """Return which items pass a test."""
        return np.fromiter(map(test, self.values), bool, len(self.values))[self.codes]

    def among(self, values: Container[T]) -> Mask:
        """Return which items have one of some values."""
        return self.where(values.__contains__)

    def shifted(self, by: int, groups: Indexes, edge: T) -> "Categorical[T]":
        """Return for each item the one that comes `by` places after it, or `edge` if that is not in its group."""
        own, other = (slice(None, -by), slice(by, None)) if by > 0 else (slice(-by, None), slice(None, by))
        codes = np.full(len(self.codes), len(self.values))
        np.copyto(codes[own], self.codes[other], where=groups[own] == groups[other])
        return Categorical([*self.values, edge], codes)
