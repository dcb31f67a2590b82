"""Boosted decision trees, applied with numpy."""

from dataclasses import dataclass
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
        nodes = np.broadcast_to(self.roots, (len(rows), len(self.roots)))
        for _ in range(self.depth):
            nodes = self._step(rows, nodes)
        total: Floats = self.values.take(nodes).sum(1)
        return total

    def contributions(self, rows: Floats) -> Floats:
        """Return, for each row and feature, what the feature's tests changed along the row's paths."""
        nodes = np.broadcast_to(self.roots, (len(rows), len(self.roots)))
        starts, gains = np.arange(len(rows))[:, None] * rows.shape[1], np.zeros(rows.size)
        for _ in range(self.depth):
            following = self._step(rows, nodes)
            change = self.values.take(following) - self.values.take(nodes)
            gains += np.bincount((starts + self.features.take(nodes)).ravel(), change.ravel(), rows.size)
            nodes = following
        return gains.reshape(rows.shape).astype(np.float32)

    def _step(self, rows: Floats, nodes: NDArray[np.intp]) -> NDArray[np.intp]:
        tested = rows.take(np.arange(len(rows))[:, None] * rows.shape[1] + self.features.take(nodes))
        following: NDArray[np.intp] = self.left.take(nodes) + (tested > self.thresholds.take(nodes))
        return following
