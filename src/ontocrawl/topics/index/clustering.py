"""Incremental DBSCAN over weighted sets of topics.

Pages are neighbours if they have the same field and a similarity of at least `min_sim`. Without the first condition, a
large crawl would be one cluster, since some page bridges any two fields. Pages with the same set are one point.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ontocrawl.errors import OntocrawlError
from ontocrawl.topics.mapping.similarity import Matrix, TopicSets, similarity
from ontocrawl.topics.mapping.tree import TopicTree

NOISE = -1
#: The pairs that are compared at once.
ROWS, COLUMNS = 512, 2048

Numbers = NDArray[np.intp]

# `density` counts the pages around a point, its own too, until it is a core. A point that is no core has the
# `nearness` of its `nearest` core.
_POINT = np.dtype([("pages", "i4"), ("density", "i4"), ("group", "i4"), ("nearest", "i4"), ("nearness", "f4")])


@dataclass(frozen=True, slots=True)
class Density:
    """A page is a cluster's core if `min_docs` pages, itself included, have a similarity of `min_sim` with it."""

    min_sim: float = 0.75
    min_docs: int = 3

    def __post_init__(self) -> None:
        if not 0 < self.min_sim <= 1:
            raise OntocrawlError(f"--min-sim is a number above 0 and up to 1, not {self.min_sim:g}")
        if self.min_docs < 1:
            raise OntocrawlError("--min-docs must be above 0")


class Clustering:
    """A set's field is that of its first topic. No set may be empty, and all have the same width."""

    def __init__(self, tree: TopicTree, density: Density, width: int) -> None:
        self._tree, self._density = tree, density
        self._sets = TopicSets.of([], width)
        self._points = np.zeros(0, _POINT)

    @classmethod
    def unpacked(cls, tree: TopicTree, density: Density, arrays: Mapping[str, NDArray[Any]]) -> Self:
        made = cls(tree, density, 1)
        made._sets, made._points = TopicSets(arrays["topics"], arrays["weights"]), arrays["points"].copy()
        return made

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {"topics": self._sets.topics, "weights": self._sets.weights, "points": self._points}

    def update(self, sets: TopicSets) -> Numbers:
        """Return the cluster of each of these pages, or NOISE. They are all pages, those of earlier calls too.

        Only the pages that were added are compared. A field that has lost a page is clustered anew.
        """
        known, both = len(self._sets), self._sets + sets
        rows = np.hstack([both.topics, both.weights.view(np.int16)])
        keys = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel()
        _, first, point = np.unique(keys, return_index=True, return_inverse=True)
        points = np.zeros(len(first), _POINT)
        points[point[:known]] = self._points
        for link in ("group", "nearest"):
            points[link][point[:known]] = point[self._points[link]]
        pages = np.bincount(point[known:], minlength=len(first))
        fields = np.array(self._tree.fields)[both.topics[first, 0]]
        points[np.isin(fields, fields[pages < points["pages"]])] = 0

        kept, number = pages > 0, np.cumsum(pages > 0) - 1
        self._sets, self._points, pages, fields = both[first[kept]], points[kept], pages[kept], fields[kept]
        for link in ("group", "nearest"):
            self._points[link] = np.maximum(number[self._points[link]], 0)
        added = pages - self._points["pages"]
        for field in np.unique(fields[added > 0]):
            self._add(np.flatnonzero(fields == field), added)
        return np.asarray(self._clusters()[number[point[known:]]])

    def _add(self, field: Numbers, added: Numbers) -> None:
        points = self._points
        is_new, was_core = points["pages"][field] == 0, self._is_core(field)
        points["pages"][field] += added[field]
        self._count(field[is_new], field, points["pages"])
        self._count(field[~is_new & ~was_core], field[added[field] > 0], added)
        is_core = self._is_core(field)
        cores, new_cores = field[is_core], field[is_core & ~was_core]
        self._connect(new_cores, cores)
        self._attach(field[~is_core & is_new], cores)
        self._attach(field[~is_core & ~is_new], new_cores)

    def _count(self, points: Numbers, others: Numbers, pages: NDArray[Any]) -> None:
        # Others that are spread over the field fill most counts at the first try.
        others = np.random.default_rng(0).permutation(others)
        for columns in _pieces(others, COLUMNS):
            for rows in _pieces(points[~self._is_core(points)], ROWS):
                self._points["density"][rows] += (self._near(rows, columns) @ pages[columns].astype("f4")).astype("i4")

    def _connect(self, new_cores: Numbers, cores: Numbers) -> None:
        """Give one group to all cores that reach each other. Only pairs that are still apart are compared."""
        groups, waiting = self._points["group"], np.zeros(len(self._points), bool)
        groups[new_cores], waiting[new_cores] = new_cores, True
        for seed in new_cores:
            if not waiting[seed]:
                continue
            while len(pending := cores[(inside := groups[cores] == groups[seed]) & waiting[cores]]):
                rows = pending[:: len(pending) // ROWS + 1]
                waiting[rows] = False
                for others in _pieces(cores[~inside], COLUMNS):
                    if len(reached := others[self._near(rows, others).any(0)]):
                        groups[cores[np.isin(groups[cores], groups[reached])]] = groups[seed]

    def _attach(self, points: Numbers, cores: Numbers) -> None:
        for rows in _pieces(points, ROWS):
            for columns in _pieces(cores, COLUMNS):
                alike = self._alike(rows, columns)
                better = alike.max(1) > self._points["nearness"][rows]
                self._points["nearest"][rows[better]] = columns[alike.argmax(1)[better]]
                self._points["nearness"][rows[better]] = alike.max(1)[better]

    def _clusters(self) -> Numbers:
        points = self._points
        border = np.where(points["nearness"] >= self._least, points["group"][points["nearest"]], NOISE)
        return np.where(self._is_core(np.arange(len(points))), points["group"], border).astype(np.intp)

    def _is_core(self, points: Numbers) -> NDArray[np.bool_]:
        return np.asarray(self._points["density"][points] >= self._density.min_docs)

    @property
    def _least(self) -> float:
        return self._density.min_sim - 1e-6  # so that 3/4 is 0.75, however it was summed

    def _near(self, rows: Numbers, columns: Numbers) -> NDArray[np.bool_]:
        return self._alike(rows, columns) >= self._least

    def _alike(self, rows: Numbers, columns: Numbers) -> Matrix:
        return similarity(self._tree.table, self._sets[rows], self._sets[columns])


def _pieces(numbers: Numbers, size: int) -> Iterator[Numbers]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))
