"""Boosted decision trees, applied with numpy."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import IO, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Trees:
    """The nodes of all trees, side by side. A row goes to `left` or, if it exceeds the threshold, to the node after.

    A leaf leads to itself. `values` has what each node would predict, so that a path shows what each feature added.
    """

    names: tuple[str, ...]
    roots: NDArray[np.intp]
    features: NDArray[np.intp]
    thresholds: Floats
    left: NDArray[np.intp]
    values: Floats
    depth: int

    @classmethod
    def load(cls, file: IO[bytes]) -> Self:
        with np.load(file) as stored:
            roots, features, left = (stored[name].astype(np.intp) for name in ("roots", "features", "left"))
            names, depth = tuple(stored["names"].tolist()), int(stored["depth"])
            return cls(names, roots, features, stored["thresholds"], left, stored["values"], depth)

    def save(self, file: IO[bytes]) -> None:
        whole = {name: getattr(self, name).astype(np.int32) for name in ("roots", "features", "left")}
        real = {"thresholds": self.thresholds, "values": self.values}
        np.savez_compressed(file, allow_pickle=False, names=np.array(self.names), depth=self.depth, **whole, **real)

    def scores(self, rows: Floats) -> Floats:
        """Return the sum of the trees for each row of features."""
        *_, leaves = self._paths(rows)
        total: Floats = self.values.take(leaves).sum(1)
        return total

    def contributions(self, rows: Floats) -> Floats:
        """Return, for each row and feature, what the feature's tests changed along the row's paths."""
        nodes = np.array(list(self._paths(rows)))
        tested = np.arange(len(rows))[:, None] * rows.shape[1] + self.features.take(nodes[:-1])
        gains = np.bincount(tested.ravel(), np.diff(self.values.take(nodes), axis=0).ravel(), rows.size)
        return gains.reshape(rows.shape).astype(np.float32)

    def _paths(self, rows: Floats) -> Iterator[NDArray[np.intp]]:
        """Yield, for each depth from the roots on, the node that each row has reached in each tree."""
        starts, flat = np.arange(len(rows))[:, None] * rows.shape[1], rows.ravel()
        yield (nodes := np.tile(self.roots, (len(rows), 1)))
        for _ in range(self.depth):
            tested = flat.take(starts + self.features.take(nodes))
            nodes = self.left.take(nodes) + (tested > self.thresholds.take(nodes))
            yield nodes


@cache
def shipped_trees(package: str, name: str, features: tuple[str, ...]) -> Trees:
    """Return the model in a package's file, which must have been fitted on these features."""
    with files(package).joinpath(name).open("rb") as file:
        model = Trees.load(file)
    assert model.names == features, "the features have changed: run `python training/fields`"
    return model
