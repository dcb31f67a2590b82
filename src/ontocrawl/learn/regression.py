"""Fits one layer of a page model: a multinomial logistic regression on top of log odds that are given."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from ontocrawl.models.classifier import Layer, Terms, share_of

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

#: How strongly weights are drawn toward zero: a term's, a bias, a signal's, and an outcome's departure from that.
TERM_PENALTY, BIAS_PENALTY, SIGNAL_PENALTY, DEPARTURE_PENALTY = 0.3, 0.05, 0.2, 1.0
ITERATIONS = 60
#: A layer keeps its heaviest terms, and their weights to this many decimals.
MOST_TERMS, DECIMALS = 20_000, 2
#: Where a typical class is labelled on so many hosts, a term must occur on so many; it always must on two pages.
SPREAD = ((30, 3), (8, 2), (0, 1))


@dataclass(frozen=True)
class Design:
    """A row for each page. `given` are its log odds so far, and `signals` has a number for each outcome and signal."""

    terms: sparse.csr_matrix
    given: Floats
    signals: Floats

    def rows(self, chosen: Indexes) -> "Design":
        return Design(self.terms[chosen], self.given[chosen], self.signals[chosen])


@dataclass(frozen=True)
class Weights:
    """The fitted weights of one layer."""

    bias: Floats
    terms: Floats
    signals: Floats

    def odds(self, design: Design) -> Floats:
        gained: Floats = design.terms @ self.terms + np.einsum("nkf,kf->nk", design.signals, self.signals)
        return design.given + self.bias + gained


class TermVocabulary:
    """The terms that could carry over to another site. `scales` says how much each group counts."""

    def __init__(self, labelled: Sequence[tuple[str, Terms]], scales: Mapping[str, float], hosts: int) -> None:
        """Choose the terms.

        `labelled` are pages' hosts and terms, and a typical class has examples on so many `hosts`.
        """
        self._scales = scales
        least = next(least for many, least in SPREAD if hosts >= many)
        seen: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for host, terms in labelled:
            for group, found in terms.items():
                for on in map(seen[group].__getitem__, found):
                    if len(on) < 2 or (len(on) <= least and host not in on):
                        on.append(host)
        self.entries = [
            (group, term)
            for group, found in seen.items()
            for term, on in found.items()
            if len(on) > 1 and len(set(on)) >= least
        ]
        self._columns: dict[str, dict[str, int]] = defaultdict(dict)
        for column, (group, term) in enumerate(self.entries):
            self._columns[group][term] = column

    def matrix(self, pages: Sequence[Terms]) -> sparse.csr_matrix:
        columns: list[int] = []
        values: list[float] = []
        starts = [0]
        for terms in pages:
            for group, found in terms.items():
                known = [column for column in map(self._columns[group].get, found) if column is not None]
                columns += known
                values += [self._scales[group] * share_of(found)] * len(known)
            starts.append(len(columns))
        return sparse.csr_matrix((values, columns, starts), shape=(len(pages), len(self.entries)), dtype=float)

    def layer(self, weights: Weights, signals: Mapping[str, Floats]) -> Layer:
        rows = (weights.terms * np.array([self._scales[group] for group, _ in self.entries])[:, None]).round(DECIMALS)
        sizes = np.abs(rows).max(axis=1)
        terms: dict[str, dict[str, tuple[float, ...]]] = defaultdict(dict)
        for column in np.argsort(-sizes, kind="stable")[: min(MOST_TERMS, int(np.count_nonzero(sizes)))]:
            group, term = self.entries[column]
            terms[group][term] = tuple(rows[column].tolist())
        rounded = {name: tuple(row.round(DECIMALS + 1).tolist()) for name, row in signals.items()}
        return Layer(bias=tuple(weights.bias.round(DECIMALS).tolist()), terms=terms, signals=rounded)


def log_chances(odds: Floats) -> Floats:
    """Turn log odds into log probabilities, with a first column for none of the outcomes."""
    chances: Floats = special.log_softmax(np.pad(odds, ((0, 0), (1, 0))), axis=1)
    return chances


def fit(design: Design, truth: Indexes, importance: Floats) -> Weights:
    """Fit the weights by L-BFGS. `truth` is 0 for none, and otherwise one more than the outcome's place."""
    _, outcomes, signals = design.signals.shape
    # A term has a weight for none too, so that no outcome is drawn toward none more than toward the others.
    shapes = [(outcomes,), (design.terms.shape[1], outcomes + 1), (signals,), (outcomes, signals)]
    sizes = [int(np.prod(shape)) for shape in shapes]
    penalty = np.repeat([BIAS_PENALTY, TERM_PENALTY, SIGNAL_PENALTY, DEPARTURE_PENALTY], sizes)
    wanted, transposed = np.eye(outcomes + 1)[truth], design.terms.T.tocsr()

    def unpacked(flat: Floats) -> Weights:
        parts = np.split(flat, np.cumsum(sizes)[:-1])
        bias, terms, shared, departures = (part.reshape(shape) for part, shape in zip(parts, shapes, strict=True))
        return Weights(bias, terms[:, 1:] - terms[:, :1], shared + departures)

    def loss(flat: Floats) -> tuple[float, Floats]:
        logs = log_chances(unpacked(flat).odds(design))
        errors = (np.exp(logs) - wanted) * importance[:, None]
        by_signal = np.einsum("nkf,nk->kf", design.signals, errors[:, 1:])
        slopes = (errors[:, 1:].sum(axis=0), transposed @ errors, by_signal.sum(axis=0), by_signal)
        cost = penalty @ flat**2 / 2 - importance @ (logs * wanted).sum(axis=1)
        return float(cost), np.concatenate([slope.ravel() for slope in slopes]) + penalty * flat

    options = {"maxiter": ITERATIONS, "maxcor": 6}
    return unpacked(optimize.minimize(loss, np.zeros(sum(sizes)), jac=True, method="L-BFGS-B", options=options).x)
