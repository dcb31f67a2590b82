"""Gives a value one probability from all the mentions of its entity, which may agree with it or not."""

import re
from collections.abc import Sequence

from msgspec.structs import replace
from rapidfuzz import fuzz

from ontocrawl.settle.values.evidence import USER
from ontocrawl.settle.values.probability import LEAST_PROBABLE, log_odds, probability_of
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.values import key

#: The share of its log odds that each further host adds. Sites copy from each other, so it is not all.
FURTHER_HOST = 0.5
#: How much of a rival's probability counts against the winner: if it speaks with the same authority, and with less.
PEER, HEARD = 0.9, 0.5
#: Texts are spellings of one value from this similarity on, of 100, if their numbers are the same.
SAME_SPELLING = 75
#: The rivals that are compared with the winner.
MOST_RIVALS = 8

_NUMBERS = re.compile(r"\d+")

Said = tuple[Mention, Choice]


def pooled(groups: Sequence[Sequence[Said]], many: bool) -> list[Said]:
    """Return the first of each group of equal values, with the probability that all the groups give it.

    In a slot of one value, the first group is the winner's.
    """
    first, *others = [_with_agreement(group) if len(group) > 1 else group[0] for group in groups]
    if many or not first[1].won:
        return [first, *others]
    winner = _with_disagreement(first, others[:MOST_RIVALS])
    left = round(1 - winner.probability, 2)
    losers = ((m, c if c.probability <= left else replace(c, probability=left)) for m, c in others)
    return [(first[0], winner), *losers]


def _with_agreement(group: Sequence[Said]) -> Said:
    mention, choice = group[0]
    if choice.field == USER or not choice.won:
        return mention, choice
    by_host: dict[str, float] = {}
    for own, said in group:
        if (probability := said.probability * said.won) >= by_host.get(own.host, 0.0):
            by_host[own.host] = probability
    best, *further = sorted(map(log_odds, by_host.values()), reverse=True)
    odds = best + FURTHER_HOST * sum(max(one, 0) for one in further)
    return mention, replace(choice, probability=probability_of(odds))


def _with_disagreement(winner: Said, others: Sequence[Said]) -> Choice:
    """Return the winner with its chance of being right, given that it and its best rival can't both be."""
    mention, choice = winner
    rivals = [
        other.probability * (PEER if own.presented == mention.presented else HEARD)
        for own, other in others
        if other.won and not _are_spellings(choice.value, other.value)
    ]
    if choice.field == USER or not rivals:
        return choice
    both = choice.probability * max(rivals)
    return replace(choice, probability=max(round((choice.probability - both) / (1 - both), 2), LEAST_PROBABLE))


def _are_spellings(one: object, other: object) -> bool:
    a, b = key(str(one)), key(str(other))
    numbers = [set(_NUMBERS.findall(text)) for text in (a, b)]
    if all(numbers) and not (str(one) in str(other) or str(other) in str(one)) and numbers[0] != numbers[1]:
        return False
    return fuzz.token_set_ratio(a, b) >= SAME_SPELLING
