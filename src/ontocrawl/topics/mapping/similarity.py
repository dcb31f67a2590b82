"""The similarity of weighted sets of topics, for many pairs at once.

Each member (w, k) of one set takes the member (v, h) of the other that maximises λ·S(k, h), where S is the tree's table
and λ = (w + v) / (2·max(w, v)). A side is Σ λ·S / Σ λ over those pairs, and the similarity is the mean of both sides.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ontocrawl.topics.mapping.tree import Weights

Matrix = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class TopicSets:
    """One set a row. A short row is filled up with weights of 0."""

    topics: NDArray[np.int16]
    weights: Matrix

    @classmethod
    def of(cls, sets: Sequence[Weights], width: int | None = None) -> Self:
        shape = len(sets), width or max(map(len, sets), default=0) or 1
        made = cls(np.zeros(shape, np.int16), np.zeros(shape, np.float32))
        for row, members in enumerate(sets):
            made.topics[row, : len(members)] = list(members)
            made.weights[row, : len(members)] = list(members.values())
        return made

    def __len__(self) -> int:
        return len(self.topics)

    def __getitem__(self, rows: slice | NDArray[Any]) -> "TopicSets":
        return TopicSets(self.topics[rows], self.weights[rows])

    def __add__(self, other: "TopicSets") -> "TopicSets":
        return TopicSets(np.concatenate([self.topics, other.topics]), np.concatenate([self.weights, other.weights]))

    def members(self, row: int) -> Weights:
        pairs = zip(self.topics[row].tolist(), self.weights[row].tolist(), strict=True)
        return {topic: weight for topic, weight in pairs if weight}


def similarity(table: Matrix, one: TopicSets, other: TopicSets) -> Matrix:
    """Return the similarity of each set of `one` with each of `other`. An empty set is like nothing."""
    return (_side(table, one, other) + _side(table, other, one).T) / 2


def _side(table: Matrix, one: TopicSets, other: TopicSets) -> Matrix:
    # Sets share most of their members, so each distinct member looks for its match once.
    codes = one.weights.view(np.int32).astype(np.int64) << 16 | one.topics
    _, first, member = np.unique(codes, return_index=True, return_inverse=True)
    products, shares = _matches(table, one.topics.ravel()[first], one.weights.ravel()[first], other)
    columns = member.reshape(codes.shape).T
    above, below = products[columns[0]], shares[columns[0]]
    for column in columns[1:]:
        above += products[column]
        below += shares[column]
    return np.asarray(np.divide(above, below, out=above, where=below > 0))


def _matches(table: Matrix, topics: NDArray[np.int16], weights: Matrix, sets: TopicSets) -> tuple[Matrix, Matrix]:
    """Return λ·S and λ of each member's best match in each set."""
    products = np.zeros((len(topics), len(sets)), np.float32)
    shares, rows = np.zeros_like(products), table[topics]
    levels, level = np.unique(weights, return_inverse=True)
    own = levels[:, None]
    for their_topics, theirs in zip(sets.topics.T, sets.weights.T, strict=True):
        both = (own > 0) & (theirs > 0)
        share = np.divide(own + theirs, 2 * np.maximum(own, theirs), out=np.zeros(both.shape, np.float32), where=both)
        share = share[level]
        product = share * rows[:, their_topics]
        np.copyto(shares, share, where=(product > products) | ((product == products) & (share > shares)))
        np.maximum(products, product, out=products)
    return products, shares
