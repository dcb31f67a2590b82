"""A linear-chain conditional random field, which labels many sequences at once.

The items of all sequences stand in one row, and are numbered along it.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, pairwise, repeat
from typing import BinaryIO, Self

import numpy as np
from numpy.typing import NDArray

#: A row for each item, and a column for each label.
Table = NDArray[np.float64]
#: Stretches of items that don't overlap, each with equally many features that all its items have. "" is none.
Layer = list[tuple[int, int, tuple[str, ...]]]

#: Sums over paths are scaled back every so many items, long before they can overflow.
UNSCALED_STEPS = 8


class Chain:
    def __init__(self, labels: Sequence[str], features: Sequence[str], weights: Table, transitions: Table) -> None:
        """`weights` has a row for each feature, and `transitions` one for each label that is left."""
        self.labels, self.features, self._transitions = list(labels), list(features), transitions
        self._weights = np.vstack([weights, np.zeros(len(labels))])
        self._rows = {feature: row for row, feature in enumerate(features)}

    @classmethod
    def of(cls, states: Mapping[tuple[str, str], float], transitions: Mapping[tuple[str, str], float]) -> Self:
        """Build a model from the weights of features with labels, and of labels with their followers."""
        labels = sorted({label for _, label in states} | {label for pair in transitions for label in pair})
        features = sorted({feature for feature, _ in states})
        weights = np.array([[states.get((feature, label), 0.0) for label in labels] for feature in features])
        return cls(
            labels, features, weights, np.array([[transitions.get((a, b), 0.0) for b in labels] for a in labels])
        )

    @classmethod
    def load(cls, file: BinaryIO) -> Self:
        with np.load(file) as held:
            labels, features = (held[name].tobytes().decode().split("\n") for name in ("labels", "features"))
            return cls(labels, features, held["weights"], held["transitions"])

    def save(self, file: BinaryIO) -> None:
        labels, features = (
            np.frombuffer("\n".join(names).encode(), np.uint8) for names in (self.labels, self.features)
        )
        weights = self._weights[:-1].astype(np.float32)
        np.savez_compressed(file, labels=labels, features=features, weights=weights, transitions=self._transitions)

    def weights(self, feature: str) -> Table:
        row: Table = self._weights[self._rows.get(feature, -1)]
        return row

    def scores(self, layers: Sequence[Layer], items: int) -> Table:
        """Return each item's score for each label, by its features alone."""
        changes = np.zeros((items + 1, len(self.labels)))
        for layer in filter(None, layers):
            starts, ends, features = zip(*layer, strict=True)
            rows = np.fromiter(map(self._rows.get, chain.from_iterable(features), repeat(-1)), np.intp)
            said = sum(self._weights.take(column, axis=0) for column in rows.reshape(len(layer), -1).T)
            changes[list(starts)] += said
            changes[list(ends)] -= said
        return changes[:-1].cumsum(axis=0)

    def decode(self, scores: Table, lengths: Sequence[int]) -> tuple[NDArray[np.intp], Table]:
        """Return each item's label on its sequence's best path, and the probabilities of all its labels."""
        places, steps = _by_steps(np.array(lengths))
        labels, chances = np.empty(len(scores), np.intp), np.empty_like(scores)
        labels[places] = self._best_paths(scores[places], steps)
        chances[places] = self._marginals(scores[places], steps)
        return labels, chances

    def _best_paths(self, best: Table, steps: list[tuple[slice, slice]]) -> NDArray[np.intp]:
        for before, after in steps:
            best[after] += np.maximum.reduce(best[before, :, None] + self._transitions, axis=1)
        labels: NDArray[np.intp] = best.argmax(axis=1)
        into = self._transitions.T.copy()
        for before, after in reversed(steps):
            labels[before] = (best[before] + into.take(labels[after], axis=0)).argmax(axis=1)
        return labels

    def _marginals(self, scores: Table, steps: list[tuple[slice, slice]]) -> Table:
        own, onward = np.exp(scores - scores.max(axis=1, keepdims=True)), np.exp(self._transitions)
        forward, backward, back = own.copy(), np.ones_like(own), onward.T.copy()
        for step, (before, after) in enumerate(steps, 1):
            forward[after] *= forward[before].dot(onward)
            if not step % UNSCALED_STEPS:
                forward[after] /= forward[after].sum(axis=1, keepdims=True)
        for step, (before, after) in enumerate(reversed(steps), 1):
            backward[before] = (backward[after] * own[after]).dot(back)
            if not step % UNSCALED_STEPS:
                backward[before] /= backward[before].sum(axis=1, keepdims=True)
        forward *= backward
        shares: Table = forward / forward.sum(axis=1, keepdims=True)
        return shares


def _by_steps(lengths: NDArray[np.intp]) -> tuple[NDArray[np.intp], list[tuple[slice, slice]]]:
    """Order the items by step: all first ones, then all second ones, each time with the longest sequence first.

    With it come the steps, in that order: the items that have followers, and those followers.
    """
    positions = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    counts, steps, start = np.bincount(positions).tolist(), [], 0
    for count, following in pairwise(counts):
        steps.append((slice(start, start + following), slice(start + count, start + count + following)))
        start += count
    return np.lexsort((-np.repeat(lengths, lengths), positions)), steps
