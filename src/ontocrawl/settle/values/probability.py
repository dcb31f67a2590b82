"""Estimates how likely each chosen value is to be right.

A logistic model for each kind of choice weighs the value's signs, and the slot's own calibration corrects the result.
`training/probabilities` fits the models.
"""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import repeat
from operator import mul

from msgspec.structs import replace

from ontocrawl.domain import Slot
from ontocrawl.errors import OntocrawlError
from ontocrawl.settle.values.evidence import USER
from ontocrawl.settle.values.signs import (
    BY_PLACE,
    FAILED_CHECKS,
    TIED,
    CandidatePool,
    ChoiceKind,
    Signs,
    class_signs,
    field_signs,
    signs_of,
)
from ontocrawl.store.structs import Choice

#: Only a user's word is certain.
LEAST_PROBABLE, MOST_PROBABLE = 0.01, 0.99
#: Tables, workbooks and calendars mark a value that is less probable than this.
DOUBTFUL = 0.7
MODEL_FILE, BIAS = "probability.json", "bias"
#: When a check fails or a rival ties, one of two values is wrong, however heavy their rules.
MOST_IN_CONFLICT = 0.65
#: A value that only its place speaks for is never sure, since a neighbour moves there when a page lacks it.
MOST_BY_PLACE = 0.85
#: A taught template is right 98 times in 100, unless something speaks against it.
TAUGHT_MODEL = {
    BIAS: 3.9,
    "unlike rival to -1": -0.4,
    "unlike rival to 1": -1.2,
    "pages against": -1.5,
    "penalties": -1.1,
}


@lru_cache(maxsize=1024)
def log_odds(probability: float) -> float:
    """Return the log odds of a probability, which is first kept from 0 and 1."""
    probability = min(max(probability, LEAST_PROBABLE), MOST_PROBABLE)
    return math.log(probability / (1 - probability))


@lru_cache(maxsize=4096)
def probability_of(odds: float) -> float:
    """Return the probability, as it is stored, of some log odds."""
    return round(min(max((1 + math.tanh(odds / 2)) / 2, LEAST_PROBABLE), MOST_PROBABLE), 2)


def calibrated(slot: Slot, odds: float) -> float:
    """Return the probability of some log odds, as the slot's own calibration corrects them."""
    slope, shift = slot.learned.calibration
    return probability_of(slope * odds + shift)


def require_probability(least: float) -> float:
    """Return a user's least probability. Raise OntocrawlError if it is none."""
    if not 0 <= least <= 1:
        raise OntocrawlError(f"the least probability is a number from 0 to 1, such as 0.9, not {least:g}")
    return least


def model_odds(weights: Mapping[str, float], signs: Signs) -> float:
    """Return the log odds that a logistic model gives some signs."""
    return weights[BIAS] + sum(map(mul, map(weights.get, signs, repeat(0.0)), signs.values()))


def most_probable(signs: Signs) -> float:
    """Return the highest probability that a winner can have. One in conflict with another is always doubtful."""
    if signs.get(FAILED_CHECKS) or signs.get(TIED):
        return MOST_IN_CONFLICT
    return MOST_BY_PLACE if signs.get(BY_PLACE) else MOST_PROBABLE


def with_probabilities(slot: Slot, choices: Sequence[Choice], pool: CandidatePool) -> list[Choice]:
    """Return a slot's winners and losers, each with its probability. Those of rivals add up to at most 1."""
    rated, left = [], 1.0
    for choice, (kind, signs) in zip(choices, signs_of(slot, choices, pool), strict=True):
        odds = model_odds(_models()[kind], signs)
        if choice.won:
            probability = min(calibrated(slot, odds), most_probable(signs))
        else:
            probability = round(left * probability_of(odds), 2)
        left = 1.0 if pool.slot.rules.many else max(0.0, left - probability)
        rated.append(replace(choice, probability=probability))
    return rated


def with_class_probabilities(choices: Sequence[Choice]) -> list[Choice]:
    """Return the subclasses that a thing's pages claim, the winner first, each with its probability."""
    rated, left = [], 1.0
    for choice in choices:
        odds = model_odds(_models()[ChoiceKind.CLASS], class_signs(choice, choices))
        share = 1 if choice.field == USER else probability_of(odds)
        rated.append(replace(choice, probability=round(left * share, 2)))
        left = max(0.0, left - rated[-1].probability)
    return rated


@lru_cache(maxsize=4096)
def field_probability(slot: Slot, of_entry: float) -> float:
    """Return the probability of the value that an entry's record gives a slot. The entry must be right too."""
    share = probability_of(model_odds(_models()[ChoiceKind.FIELD], field_signs(slot)))
    return max(round(of_entry * share, 2), LEAST_PROBABLE)


@cache
def _models() -> dict[str, dict[str, float]]:
    fitted: dict[str, dict[str, float]] = json.loads(files(__package__).joinpath(MODEL_FILE).read_bytes())
    return fitted | {ChoiceKind.TAUGHT: TAUGHT_MODEL}
