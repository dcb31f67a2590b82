"""A linear-chain conditional random field, which labels many sequences at once.

The items of all sequences stand in one row, and are numbered along it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, repeat
from typing import BinaryIO, Self

import numpy as np
from numpy.typing import NDArray

from ontocrawl.models.categorical import Categorical, Indexes, Mask

#: A row for each item, and a column for each label.
Table = NDArray[np.float64]

#: Sums over paths are scaled back every so many items, long before they can overflow.
UNSCALED_STEPS = 8


class FeatureColumn:
    """Gives each item the feature `NAME=A|B`, where A and B are its values in some columns, or plain `NAME`."""

    __slots__ = ("columns", "name", "only")

    def __init__(self, name: str, *columns: Categorical[str], only: Mask | None = None) -> None:
        """With `only`, the other items have no such feature."""
        self.name, self.columns, self.only = name, columns, only

    def spelled(self, item: int) -> str | None:
        """Return an item's feature, if it has one."""
        if self.only is not None and not self.only[item]:
            return None
        values = "|".join(column.values[column.codes[item]] for column in self.columns)
        return f"{self.name}={values}" if self.columns else self.name


class _RowIndex:
    """The rows of the features of one name, in an array with an axis for each of their values."""

    def __init__(self, rows: Mapping[tuple[str, ...], int]) -> None:
        axes = [Categorical.of(values) for values in zip(*rows, strict=True)]
        self._places = [{value: at for at, value in enumerate(axis.values)} for axis in axes]
        # The last place on an axis is for unknown values, and the last row of weights is zero.
        self._rows = np.full([len(axis.values) + 1 for axis in axes], -1)
        self._rows[tuple(axis.codes for axis in axes)] = np.squeeze(list(rows.values()))

    def rows(self, columns: Sequence[Categorical[str]]) -> Indexes:
        places = (
            np.fromiter(map(known.get, column.values, repeat(-1)), np.intp, len(column.values))[column.codes]
            for known, column in zip(self._places, columns, strict=True)
        )
        rows: Indexes = self._rows[tuple(places)]
        return rows


class Chain:
    """The weights of features, and of one label after another."""

    def __init__(self, labels: Sequence[str], features: Sequence[str], weights: Table, transitions: Table) -> None:
        """`weights` has a row for each feature, and `transitions` one for each label that is left."""
        self.labels, self.features, self._transitions = list(labels), list(features), transitions
        self._weights = np.vstack([weights, np.zeros(len(labels))], dtype=np.float32)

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
        weights = self._weights[:-1]
        np.savez_compressed(file, labels=labels, features=features, weights=weights, transitions=self._transitions)

    def weights(self, feature: str) -> Table:
        """Return the weight for each label of a feature that the model has."""
        return np.array(self._weights[self.features.index(feature)], np.float64)

    def scores(self, features: Iterable[FeatureColumn], items: int) -> Table:
        """Return each item's score for each label, by its features alone."""
        scores = np.zeros((items, len(self.labels)), np.float32)
        for feature in features:
            if index := self._indexes.get(feature.name):
                rows = index.rows(feature.columns)
                scores += self._weights.take(rows if feature.only is None else np.where(feature.only, rows, -1), axis=0)
        return scores.astype(np.float64)

    @cached_property
    def _indexes(self) -> dict[str, _RowIndex]:
        rows: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
        for row, feature in enumerate(self.features):
            name, has_values, values = feature.partition("=")
            rows[name][tuple(values.split("|")) if has_values else ()] = row
        return {name: _RowIndex(own) for name, own in rows.items()}

    def decode(self, scores: Table, lengths: Indexes) -> tuple[Indexes, Table]:
        """Return each item's label on its sequence's best path, and the probabilities of all its labels."""
        places, steps = _by_steps(lengths)
        labels, chances = np.empty(len(scores), np.intp), np.empty_like(scores)
        stepwise = scores[places]
        stepwise -= stepwise.max(axis=1, keepdims=True)
        labels[places] = self._best_paths(stepwise, steps)
        chances[places] = self._marginals(stepwise, steps)
        return labels, chances

    def _best_paths(self, scores: Table, steps: list[tuple[slice, slice]]) -> Indexes:
        best, onward = scores.astype(np.float32), self._transitions.astype(np.float32)
        # With the label that is left on the first axis, NumPy compares whole blocks, which is much faster.
        leaving, by_label = onward[:, None, :], best.T[:, :, None]
        for before, after in steps:
            reached = best[after]
            reached += np.maximum.reduce(np.add(by_label[:, before], leaving, order="C"))
        labels: Indexes = best.argmax(axis=1)
        into = onward.T.copy()
        for before, after in reversed(steps):
            (best[before] + into.take(labels[after], axis=0)).argmax(1, labels[before])
        return labels

    def _marginals(self, scores: Table, steps: list[tuple[slice, slice]]) -> Table:
        own, onward = np.exp(scores), np.exp(self._transitions)
        forward, backward, back = own.copy(), np.ones_like(own), onward.T.copy()
        for step, (before, after) in enumerate(steps, 1):
            sums = forward[after]
            sums *= forward[before].dot(onward)
            if not step % UNSCALED_STEPS:
                sums /= sums.sum(axis=1, keepdims=True)
        for step, (before, after) in enumerate(reversed(steps), 1):
            sums = (backward[after] * own[after]).dot(back, backward[before])
            if not step % UNSCALED_STEPS:
                sums /= sums.sum(axis=1, keepdims=True)
        forward *= backward
        shares: Table = forward / forward.sum(axis=1, keepdims=True)
        return shares


def _by_steps(lengths: Indexes) -> tuple[Indexes, list[tuple[slice, slice]]]:
    """Order the items by step: all first ones, then all second ones, each time with the longest sequence first.

    With it come the steps, in that order: the items that have followers, and those followers.
    """
    positions = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    counts, steps, start = np.bincount(positions).tolist(), [], 0
    for count, following in pairwise(counts):
        steps.append((slice(start, start + following), slice(start + count, start + count + following)))
        start += count
    return np.lexsort((-np.repeat(lengths, lengths), positions)), steps
