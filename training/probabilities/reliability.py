"""Predicts each value by models that did not see its family, and compares those probabilities with the truth."""

from itertools import pairwise
from zlib import crc32

import numpy as np
from fitting import fit_calibrations, fit_models, shares_of
from outcomes import SCIENCE

from ontocrawl.settle.values.probability import DOUBTFUL, model_odds, most_probable, probability_of
from ontocrawl.settle.values.signs import ChoiceKind

FOLDS, SURE = 5, 0.9
BANDS = (0, 0.5, DOUBTFUL, 0.8, SURE, 0.95, 1)
SINGLE, ENTRIES = (
    (ChoiceKind.FITTED, ChoiceKind.WRITTEN, ChoiceKind.ROW),
    (ChoiceKind.FITTED_ENTRY, ChoiceKind.WRITTEN_ENTRY),
)
#: Each line of the report, with its sources and its kinds of choice.
LINES = {
    "Named fields": (["described"], SINGLE),
    "The same without markup": (["plain"], SINGLE),
    "Their lists' entries": (["described", "plain"], ENTRIES),
    "Rows of listings": (["listings"], SINGLE),
    "Written rules: the defaults": (["rules"], SINGLE),
    "Written rules: `tourism`": (["contacts"], SINGLE),
    "`science`": (["science-wide"], SINGLE),
    "Its lists' entries": (["science-wide"], ENTRIES),
}


def held_out(values) -> dict[int, float]:
    """Return the probability of each winner by its `id`. Science's calibrations are cross-validated by site."""
    predicted, winners = {}, [value for value in values if value.kind in (*SINGLE, *ENTRIES)]
    for families in {SCIENCE if value.family in SCIENCE else (value.family,) for value in winners}:
        models = fit_models([value for value in winners if value.family not in families])
        own = [value for value in winners if value.family in families]
        for fold in range(FOLDS):
            calibrations = fit_calibrations(models, [v for v in own if v.is_calibrated and _fold(v) != fold])
            for value in (value for value in own if _fold(value) == fold):
                slope, shift = calibrations.get(value.slot, (1, 0))
                odds = slope * model_odds(models[value.kind], value.signs) + shift
                predicted[id(value)] = min(probability_of(odds), most_probable(value.signs))
    return predicted


def report(by_source, predicted: dict[int, float]) -> str:
    """Return two tables: the share that is right in each band of probability, with the count; and summaries."""
    bands = [["Probability", *(f"{low} to {high}" for low, high in pairwise(BANDS))]]
    summaries = [
        ["", "Mean probability", "Right", "Right, of the sure", "Sure, of all answers", "Marked, of the wrong"]
    ]
    for name, (sources, kinds) in LINES.items():
        asked = [value for source in sources for value in by_source[source] if value.kind in (None, *kinds)]
        values = [value for value in asked if value.kind]
        p, shares = np.array([predicted[id(value)] for value in values]), shares_of(values)
        right = np.array([value.is_right for value in values])
        in_bands = [(low <= p) & (p < high) for low, high in pairwise(BANDS)]
        bands.append([name, *(f"{_mean(right, shares * b)} ({shares @ b:,.0f})" if b.any() else "" for b in in_bands)])
        found = f"{sum(right & (p >= SURE)) / sum(value.is_wanted for value in asked):.2f}"
        figures = _mean(p, shares), _mean(right, shares), _mean(right, shares * (p >= SURE))
        summaries.append([name, *figures, found if kinds is SINGLE else "", _mean(p < DOUBTFUL, shares * ~right)])
    return "\n\n".join(map(_table, (bands, summaries)))


def _mean(numbers, weights) -> str:
    return f"{numbers @ weights / weights.sum():.2f}" if weights.any() else ""


def _table(rows) -> str:
    header, *lines = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|---|" + "--:|" * (len(rows[0]) - 1), *lines])


def _fold(value) -> int:
    return crc32(value.site.encode()) % FOLDS
