"""Fits the logistic model of each kind of choice, and science's calibration of each slot."""

from collections import Counter

import numpy as np
from outcomes import SCIENCE
from scipy import optimize, special

from ontocrawl.settle.values.probability import BIAS, model_odds
from ontocrawl.settle.values.signs import ChoiceKind

#: How strongly a weight is drawn toward its prior.
PENALTY, BIAS_PENALTY = 10.0, 0.01
#: One site counts for at most so many values of a slot.
MOST_OF_SITE = 20
#: The signs that can only speak for a value, and those that can only speak against it.
RISING = ("surplus", "markup agrees", "places in", "fields of", "pages for", "fits other", "site for")
RISING += ("set alike", "share set alike", "is labelled")
FALLING = ("rival", "unlike rival", "standing rivals", "pages against", "failed checks", "site against", "penalties")
FALLING += ("behind", "page is gone", "is fallback", "tied", "empty slots")
#: What a sign is taken to weigh until the corpus says otherwise. Few of its values have these.
PRIORS = {
    "failed checks": -1.0,
    "pages against": -1.0,
    "page is gone": -1.0,
    "is fallback": -0.3,
    "markup agrees with text": 0.5,
    "pages for": 0.4,
    "rival to 1": -0.4,
}
#: How strongly science's slope is drawn toward 1, its shift toward 0, and each slot's shift toward that.
SLOPE_PENALTY, SHIFT_PENALTY, SLOT_PENALTY = 5.0, 0.5, 2.0
#: What the log odds of science's values are higher on the sites that its rules were written on than on others. It
#: was measured between the two corpora while the rules had seen only one, and was the same for values and for entries.
OPTIMISM = 0.75
#: What they are taken to be lower again in a slot that the corpus has no labels for, since its rules were never scored.
UNSCORED = 0.5


def shares_of(values) -> np.ndarray:
    """Return what each value counts. One site's values of a slot stand or fall together, so many count as few."""
    groups = Counter((value.family, value.site, value.slot) for value in values)
    return np.array([min(1, MOST_OF_SITE / groups[value.family, value.site, value.slot]) for value in values])


def importance(values) -> np.ndarray:
    """Return the values' shares, with those of a small family raised, since each is one kind of page."""
    shares, totals = shares_of(values), Counter()
    for value, share in zip(values, shares, strict=True):
        totals[value.family] += share
    raised = shares / np.sqrt([totals[value.family] for value in values])
    return raised * shares.sum() / raised.sum()


def regression(rows, values, priors, penalties, bounds=None) -> np.ndarray:
    """Return the weights of a logistic regression, as they hold on sites that no rule was written on."""
    given = np.array([OPTIMISM * (value.family in SCIENCE) for value in values])
    right, counts = np.array([value.is_right for value in values]), importance(values)

    def loss(weights):
        odds, away = rows @ weights + given, weights - priors
        total = counts @ (np.logaddexp(0, odds) - right * odds) + penalties @ away**2 / 2
        return total, rows.T @ (counts * (special.expit(odds) - right)) + penalties * away

    return optimize.minimize(loss, priors, jac=True, method="L-BFGS-B", bounds=bounds).x


def fit_model(values) -> dict[str, float]:
    """Return the weights for values of one kind."""
    has_priors = values[0].kind not in (ChoiceKind.LOSER, ChoiceKind.CLASS, ChoiceKind.FIELD)
    names = sorted({name for value in values for name in value.signs}.union(PRIORS if has_priors else ()))
    rows = np.array([[1.0, *(value.signs.get(name, 0.0) for name in names)] for value in values])
    penalties = [BIAS_PENALTY, *[PENALTY] * len(names)]
    bounds = [(0 if n.startswith(RISING) else None, 0 if n.startswith(FALLING) else None) for n in (BIAS, *names)]
    priors = np.array([PRIORS.get(name, 0.0) for name in (BIAS, *names)])
    weights = regression(rows, values, priors, np.array(penalties), bounds).round(2).tolist()
    return {name: weight for name, weight in zip((BIAS, *names), weights, strict=True) if weight or name == BIAS}


def fit_models(values) -> dict[str, dict[str, float]]:
    kinds = sorted({value.kind for value in values if value.kind})
    return {kind: fit_model([value for value in values if value.kind == kind]) for kind in kinds}


def fit_calibrations(models, values) -> dict[str, tuple[float, float]]:
    """Return the slope and shift of each slot that some winners have, and by kind of choice those for other slots.

    The slots of one kind share their slope.
    """
    calibrations = {}
    for kind in sorted({value.kind for value in values}):
        own = [value for value in values if value.kind == kind]
        slots = sorted({value.slot for value in own})
        rows = np.array([[model_odds(models[kind], v.signs), 1, *(v.slot == slot for slot in slots)] for v in own])
        penalties = np.array([SLOPE_PENALTY, SHIFT_PENALTY, *[SLOT_PENALTY] * len(slots)])
        slope, shift, *shifts = regression(rows, own, np.eye(len(penalties))[0], penalties).tolist()
        calibrations |= {slot: (round(slope, 2), round(shift + by, 2)) for slot, by in zip(slots, shifts, strict=True)}
        calibrations[kind] = round(slope, 2), round(shift - UNSCORED, 2)
    return calibrations
