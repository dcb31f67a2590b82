"""What speaks for a chosen value and against it, as numbers. No sign names a class or a slot.

Weights count only up to a few units, since the scale of a user's written rules is arbitrary. A value's type and length
and its page's score are no signs: they made the estimates worse for classes that were left out of fitting.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import pairwise
from typing import Any

from ontocrawl.agents.reasons import OTHER_SLOTS, ROW, SITE, ReasonKind
from ontocrawl.agents.results import Claim
from ontocrawl.domain import Slot
from ontocrawl.store.structs import Choice, ReadPage
from ontocrawl.values import key
from ontocrawl.values.found import part_of

#: A check that took at least this much from a value's weight has failed.
FAILURE = 1.0
#: A text is a variant of a longer one that holds it, if it has this share of its length.
VARIANT_SHARE = 0.5
#: Where the slope may change: in a value's weight above the least, and in its best rival's weight above its own.
SURPLUS_STEPS, RIVAL_STEPS = (0, 1, 2, 4, 7), (-6, -3, -1, 1, 4)
#: The same for a loser's weight above the least, and for how far an entry is behind its list's best.
LOSER_STEPS, BEHIND_STEPS = (-3, 0, 3), (0, 0.5, 2)
#: The most that is counted: of places and pages, of entries that are set alike, and of the weight of adjustments.
MOST_COUNTED, MOST_ALIKE, MOST_GAIN = 8, 30, 3.0
#: A rival that comes this near to a value ties with it.
TIE = 0.2
#: A row of a listing is expected to fill this many slots, if its class has as many.
FULL_ROW = 4
FAILED_CHECKS, TIED = "failed checks", "tied"
#: A value that gained this much from the sure values of other pages would hardly have stood by itself.
BY_PLACE, RESCUE = "by its place alone", 2.5

Signs = dict[str, float]


class ChoiceKind(StrEnum):
    """How a value came to be chosen. Each kind has a model of its own."""

    #: The one value of a slot, or an entry of a slot of many, by the fitted ranker or by written rules.
    FITTED = "fitted"
    FITTED_ENTRY = "fitted entry"
    WRITTEN = "written"
    WRITTEN_ENTRY = "written entry"
    #: A value in a row of a listing.
    ROW = "row"
    #: A value that stands where right answers on its site stood. Its model is set, not fitted.
    TAUGHT = "taught"
    #: A value that lost. Its model gives its chance if all before it are wrong.
    LOSER = "loser"
    #: The exact class of a thing.
    CLASS = "class"
    #: A field of an entry's record, such as a member's e-mail address.
    FIELD = "field"


@dataclass(frozen=True, slots=True)
class Witness:
    """A claim on its page, and the candidate that it became."""

    page: ReadPage
    claim: Claim
    candidate: Choice


@dataclass(frozen=True, slots=True)
class CandidatePool:
    """All the candidates for a slot's value. `slot` has the rules that found them, so it is never taken `from` one."""

    slot: Slot
    witnesses: Sequence[Witness] = ()
    #: How many slots of the thing's class have rules of their own.
    slot_count: int = 1
    #: Whether they are those of the slot that `otherwise` names.
    is_fallback: bool = False


def signs_of(slot: Slot, choices: Sequence[Choice], pool: CandidatePool) -> Iterator[tuple[ChoiceKind, Signs]]:
    """Yield the kind and the signs of each of a slot's winners and losers."""
    return _of_entries(choices, pool) if pool.slot.rules.many else _of_rivals(slot, choices, pool)


def class_signs(choice: Choice, choices: Sequence[Choice]) -> Signs:
    """Return the signs of one of the subclasses that a thing's pages claim."""
    rivals = (other.weight for other in choices if other is not choice)
    return _steps("surplus", choice.weight, *SURPLUS_STEPS) | _nearness("rival", choice, rivals)


def field_signs(slot: Slot) -> Signs:
    """Return the signs of a value that an entry's record gives a slot."""
    return {f"type {slot.type}": 1}


def _of_rivals(slot: Slot, choices: Sequence[Choice], pool: CandidatePool) -> Iterator[tuple[ChoiceKind, Signs]]:
    least, by_value = pool.slot.rules.least, defaultdict[str, list[Witness]](list)
    for witness in pool.witnesses:
        by_value[_said(slot, witness.candidate.value)].append(witness)
    weights = {said: max(witness.candidate.weight for witness in own) for said, own in by_value.items()}
    favourites = _favourites(by_value, least)
    for choice in choices:
        said = _said(slot, choice.value)
        rivals = {other: weight for other, weight in weights.items() if other != said}
        unlike = [weight for other, weight in rivals.items() if not _are_variants(said, other)]
        if not choice.won:
            signs = _steps("surplus", choice.weight - least, *LOSER_STEPS) | _nearness("rival", choice, rivals.values())
            yield ChoiceKind.LOSER, signs | {"no winner": not choices[0].won}
            continue
        own = by_value.get(said, ())
        signs = _of_value(choice, own, pool) | _nearness("rival", choice, rivals.values())
        signs |= _nearness("unlike rival", choice, unlike)
        signs["standing rivals"] = math.log1p(sum(weight >= least for weight in unlike))
        signs["pages against"] = math.log1p(sum(not _are_variants(said, other) for other in favourites))
        signs[TIED] = any(weight >= choice.weight - TIE for weight in unlike)
        signs["is fallback"] = pool.is_fallback
        yield _of_kind(choice, ChoiceKind.FITTED if pool.slot.rules.fitted else ChoiceKind.WRITTEN, signs, own, pool)


def _favourites(by_value: Mapping[str, Sequence[Witness]], least: float) -> list[str]:
    """Return the value that each page would give by itself."""
    best: dict[str, tuple[float, str]] = {}
    for said, own in by_value.items():
        for witness in own:
            entry = witness.candidate.weight, said
            best[witness.page.url] = max(best.get(witness.page.url, entry), entry)
    return [said for weight, said in best.values() if weight >= least]


def _of_entries(choices: Sequence[Choice], pool: CandidatePool) -> Iterator[tuple[ChoiceKind, Signs]]:
    by_value = defaultdict[str, list[Witness]](list)
    for witness in pool.witnesses:
        by_value[str(witness.candidate.value)].append(witness)
    best = max((choice.weight for choice in choices if choice.won), default=0)
    formats = Counter(witness.claim.format for witness in pool.witnesses)
    kind = ChoiceKind.FITTED_ENTRY if pool.slot.rules.fitted else ChoiceKind.WRITTEN_ENTRY
    for choice in choices:
        if not choice.won:
            yield ChoiceKind.LOSER, {"no winner": True}
            continue
        own = by_value.get(str(choice.value), ())
        alike = formats[own[0].claim.format] if own else 1
        signs = _of_value(choice, own, pool) | _steps("behind", best - choice.weight, *BEHIND_STEPS)
        signs["set alike"] = math.log(min(alike, MOST_ALIKE))
        signs["share set alike"] = alike / max(len(pool.witnesses), 1)
        signs["has fields"] = any((choice.record or {}).values())
        signs["is listed"] = bool(pool.slot.rules.listed_on)
        yield _of_kind(choice, kind, signs, own, pool)


def _of_value(choice: Choice, own: Sequence[Witness], pool: CandidatePool) -> Signs:
    """Return the signs that a value has by itself. `own` are the witnesses for it."""
    gains = defaultdict[str, list[float]](list)
    for reason in choice.reasons:
        if reason.kind is ReasonKind.ADJUSTMENT:
            gains[reason.name].append(reason.gain)
        elif reason.kind is ReasonKind.EXAMPLE:
            gains[SITE].append(reason.gain)
    in_text = max((max(w.claim.in_text, not w.claim.evidence.field) for w in own), default=0)
    in_markup = max((max(w.claim.in_markup, bool(w.claim.evidence.field)) for w in own), default=0)
    return _steps("surplus", choice.weight - pool.slot.rules.least, *SURPLUS_STEPS) | {
        "from markup": bool(choice.field),
        "markup agrees with text": bool(in_text and in_markup),
        "places in text": _counted(in_text),
        "fields of markup": math.log1p(min(in_markup, MOST_COUNTED)),
        "pages for": _counted(len({witness.page.url for witness in own})),
        BY_PLACE: any(reason.kind is ReasonKind.EXAMPLE and reason.gain >= RESCUE for reason in choice.reasons),
        FAILED_CHECKS: any(gain <= -FAILURE for gain in gains[OTHER_SLOTS]),
        "fits other slots": any(gain > 0 for gain in gains[OTHER_SLOTS]),
        "site for": min(max(sum(gains[SITE]), 0), MOST_GAIN),
        "site against": min(max(-sum(gains[SITE]), 0), MOST_GAIN),
        "penalties": min(-sum(gain for gain in gains[""] if gain < 0), MOST_GAIN),
        "page is gone": bool(own) and all(witness.page.gone for witness in own),
    }


def _of_kind(
    choice: Choice, usual: ChoiceKind, signs: Signs, own: Sequence[Witness], pool: CandidatePool
) -> tuple[ChoiceKind, Signs]:
    """Return a winner's kind, which is its slot's `usual` one unless it was taught or is in a row, and its signs."""
    if any(reason.kind is ReasonKind.TAUGHT for reason in choice.reasons):
        return ChoiceKind.TAUGHT, signs
    if not (own and any(reason.name == ROW for reason in choice.reasons)):
        return usual, signs
    filled = len({claim.slot for claim in own[0].page.reading.claims})
    empty = max(1 - filled / min(pool.slot_count, FULL_ROW), 0)
    is_labelled = any(reason.kind is ReasonKind.ADJUSTMENT and reason.gain > 0 for reason in choice.reasons)
    return ChoiceKind.ROW, signs | {"empty slots": empty, "is labelled": is_labelled}


def _nearness(name: str, choice: Choice, rivals: Iterable[float]) -> Signs:
    """Return how near the best of some rivals' weights comes. There is no sign if it is far below, or there is none."""
    return _steps(name, max(rivals, default=-math.inf) - choice.weight, *RIVAL_STEPS)


def _are_variants(one: str, other: str) -> bool:
    """Return whether two folded texts say the same, though one may have a few words more."""
    short, long = sorted((one, other), key=len)
    is_part = len(short) >= VARIANT_SHARE * len(long) and f" {short} " in f" {long} "
    return one == other or (is_part and not long.replace(" ", "").isdigit())


def _said(slot: Slot, value: Any) -> str:
    """Return what candidates share if the slot would hold the same for them."""
    if isinstance(value, dict) and slot.part:
        value = value["start"][:4] if slot.part == "year" else part_of(value, slot.part)
    return key(str(value))


def _counted(count: int) -> float:
    return math.log(min(max(count, 1), MOST_COUNTED))


def _steps(name: str, number: float, *bounds: float) -> Signs:
    """Return how much of each stretch between some bounds a number covers, so that each can have its own slope."""
    return {sign: min(number, high) - low for sign, low, high in _stretches(name, bounds) if number > low}


@cache
def _stretches(name: str, bounds: tuple[float, ...]) -> list[tuple[str, float, float]]:
    return [(f"{name} to {high}", low, high) for low, high in pairwise(bounds)]
