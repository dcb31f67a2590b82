"""Fits the weights that make right values win: a conditional logit on top of the scores that they have."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse

from ontocrawl.learn.regression import Floats

ITERATIONS = 100
#: Log odds beyond this change nothing, and would overflow.
SUREST = 30.0


@dataclass(frozen=True, slots=True)
class Contest:
    """Rival values, of which at most one is chosen. An entry of a slot of many values is a contest by itself.

    `odds` are each value's log odds against choosing none, and `features` the names of what holds for it.
    """

    odds: Sequence[float]
    features: Sequence[Collection[str]]
    right: Sequence[bool]
    importance: float = 1.0


def fit_weights(contests: Sequence[Contest], penalty: float) -> dict[str, float]:
    """Return the log odds that each feature adds. `penalty` is how strongly they are drawn toward zero.

    In a contest without a right value, the right choice is none.
    """
    columns: dict[str, int] = {}
    rows = [[columns.setdefault(name, len(columns)) for name in own] for c in contests for own in c.features]
    if not columns:
        return {}
    starts = np.cumsum([0, *map(len, rows)])
    design = sparse.csr_matrix((np.ones(starts[-1]), [at for row in rows for at in row], starts))
    owner = np.repeat(np.arange(len(contests)), [len(contest.odds) for contest in contests])
    given = np.array([odds for contest in contests for odds in contest.odds])
    right = np.array([is_right for contest in contests for is_right in contest.right], float)
    importance = np.array([contest.importance for contest in contests])
    has_none = np.bincount(owner, right, len(contests)) == 0

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(np.clip(given + design @ weights, -SUREST, SUREST))
        total = 1 + np.bincount(owner, odds, len(contests))
        wanted = has_none + np.bincount(owner, odds * right, len(contests))
        errors = importance[owner] * odds * (1 / total[owner] - right / wanted[owner])
        cost = importance @ np.log(total / wanted) + penalty * weights @ weights / 2
        return float(cost), design.T @ errors + penalty * weights

    fitted = optimize.minimize(
        loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}
    )
    return dict(zip(columns, fitted.x.tolist(), strict=True))
