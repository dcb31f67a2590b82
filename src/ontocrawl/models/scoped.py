"""Scoped learning: what a format means on one page or site is fitted by EM, while each item's own evidence is fixed."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

ROUNDS = 4
#: Every format is taken to have this many further items, half of them right.
SMOOTHING = 1.5
#: A format says nothing of an item that has fewer others.
LEAST_OTHERS = 2


@dataclass(frozen=True, slots=True)
class Scoped:
    """What an item's log odds gain from its format, in which `right` of `others` further items are right."""

    gain: float = 0.0
    right: int = 0
    others: int = 0


def logistic(odds: float) -> float:
    return 1 / (1 + math.exp(-max(min(odds, 30), -30)))


def fit_formats(items: Sequence[tuple[float, Hashable]]) -> list[Scoped]:
    """Fit what each item's format says of it, leaving the item itself out. An item is its log odds and its format."""
    formats: dict[Hashable, list[int]] = defaultdict(list)
    for at, (_, form) in enumerate(items):
        formats[form].append(at)
    fitted = [Scoped()] * len(items)
    for members in formats.values():
        if len(members) > LEAST_OTHERS:
            for at, scoped in zip(members, _fit([items[at][0] for at in members]), strict=True):
                fitted[at] = scoped
    return fitted


def _fit(odds: list[float]) -> list[Scoped]:
    others, beliefs, gains = len(odds) - 1, list(map(logistic, odds)), []
    for _ in range(ROUNDS):
        total = sum(beliefs)
        gains = [math.log((total - own + SMOOTHING / 2) / (others - total + own + SMOOTHING / 2)) for own in beliefs]
        beliefs = [logistic(own + gain) for own, gain in zip(odds, gains, strict=True)]
    right = sum(belief > 0.5 for belief in beliefs)
    return [Scoped(gain, right - (own > 0.5), others) for gain, own in zip(gains, beliefs, strict=True)]
