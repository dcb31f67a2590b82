"""Estimates how likely each chosen value is to be right."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from ontocrawl.agents.reasons import ReasonKind
from ontocrawl.domain import Slot
from ontocrawl.errors import OntocrawlError
from ontocrawl.store.structs import Choice

#: Only a user's word is certain.
LEAST_PROBABLE, MOST_PROBABLE = 0.01, 0.99
#: Tables, workbooks and calendars mark a value that is less probable than this.
DOUBTFUL = 0.7
#: The log odds of a value that just stands, what a unit of weight above that adds, and a unit of lead over its rival.
BARE_ODDS, PER_WEIGHT, PER_LEAD, LONGEST_LEAD = -0.4, 0.3, 0.6, 3.0
TAUGHT_ODDS = 3.9


def log_odds(probability: float) -> float:
    """Return the log odds of a probability, which is first kept from 0 and 1."""
    probability = min(max(probability, LEAST_PROBABLE), MOST_PROBABLE)
    return math.log(probability / (1 - probability))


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


def with_probabilities(slot: Slot, choices: Sequence[Choice]) -> list[Choice]:
    """Return a slot's winners and losers, each with its probability."""
    return [replace(choice, probability=calibrated(slot, _odds(slot, choice, choices))) for choice in choices]


def _odds(slot: Slot, choice: Choice, choices: Sequence[Choice]) -> float:
    rivals = () if slot.rules.many else (other.weight for other in choices if other is not choice)
    lead = min(choice.weight - max(rivals, default=choice.weight - LONGEST_LEAD), LONGEST_LEAD)
    if choice.won and lead > 0 and any(reason.kind is ReasonKind.TAUGHT for reason in choice.reasons):
        return TAUGHT_ODDS
    return BARE_ODDS + PER_WEIGHT * (choice.weight - slot.rules.least) + PER_LEAD * lead
