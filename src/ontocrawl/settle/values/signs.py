"""What speaks for a chosen value and against it, as numbers. No sign names a class or a slot.

Weights count only up to a few units, since the scale of a user's written rules is arbitrary. A value's type and length
and its page's score are no signs: they made the estimates worse for classes that were left out of fitting.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import Any

from msgspec import Struct

from ontocrawl.agents.reasons import OTHER_SLOTS, ROW, SITE, ReasonKind, Reasons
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

_WEIGHT = attrgetter("candidate.weight")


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


class Witness(Struct, frozen=True):
    """A claim on its page, and the candidate that it became."""

    page: ReadPage
    claim: Claim
    candidate: Choice


class CandidatePool(Struct, frozen=True):
    """All the candidates for a slot's value. `slot` has the rules that found them, so it is never taken `from` one."""

    slot: Slot
    witnesses: Sequence[Witness] = ()
    #: How many slots of the thing's class have rules of their own.
    slot_count: int = 1
    #: Whether they are those of the slot that `otherwise` names.
    is_fallback: bool = False


class _Reasoning(Struct, frozen=True):
    """What a choice's reasons show. Many choices have the same."""

    signs: Signs
    is_taught: bool
    is_in_row: bool
    is_labelled: bool


def signs_of(slot: Slot, choices: Sequence[Choice], pool: CandidatePool) -> Iterator[tuple[ChoiceKind, Signs]]:
    """Yield the kind and the signs of each of a slot's winners and losers."""
    return _of_entries(choices, pool) if pool.slot.rules.many else _of_rivals(slot, choices, pool)


def class_signs(choice: Choice, choices: Sequence[Choice]) -> Signs:
    """Return the signs of one of the subclasses that a thing's pages claim."""
    rivals = sorted((other.weight for other in choices if other is not choice), reverse=True)
    return _steps("surplus", choice.weight, SURPLUS_STEPS) | _nearness("rival", choice, rivals)


def field_signs(slot: Slot) -> Signs:
    """Return the signs of a value that an entry's record gives a slot."""
    return {f"type {slot.type}": 1}


def _of_rivals(slot: Slot, choices: Sequence[Choice], pool: CandidatePool) -> Iterator[tuple[ChoiceKind, Signs]]:
    least, by_value = pool.slot.rules.least, defaultdict[str, list[Witness]](list)
    for witness in sorted(pool.witnesses, key=_WEIGHT, reverse=True):
        by_value[_said(slot, witness.candidate.value)].append(witness)
    # The weight of each value's best witness, the highest first.
    weights = {said: own[0].candidate.weight for said, own in by_value.items()}
    for choice in choices:
        said = _said(slot, choice.value)
        nearness = _nearness("rival", choice, (weight for other, weight in weights.items() if other != said))
        if not choice.won:
            surplus = _steps("surplus", choice.weight - least, LOSER_STEPS)
            yield ChoiceKind.LOSER, {**surplus, **nearness, "no winner": not choices[0].won}
            continue
        own, unlike = by_value.get(said, ()), [w for other, w in weights.items() if not _are_variants(said, other)]
        usual = ChoiceKind.FITTED if pool.slot.rules.fitted else ChoiceKind.WRITTEN
        kind, signs = _of_winner(choice, usual, own, pool)
        signs |= nearness | _nearness("unlike rival", choice, unlike)
        signs["standing rivals"] = math.log1p(sum(weight >= least for weight in unlike))
        signs["pages against"] = math.log1p(sum(not _are_variants(said, one) for one in _favourites(by_value, least)))
        signs[TIED] = bool(unlike) and unlike[0] >= choice.weight - TIE
        signs["is fallback"] = pool.is_fallback
        yield kind, signs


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
    usual = ChoiceKind.FITTED_ENTRY if pool.slot.rules.fitted else ChoiceKind.WRITTEN_ENTRY
    for choice in choices:
        if not choice.won:
            yield ChoiceKind.LOSER, {"no winner": True}
            continue
        own = by_value.get(str(choice.value), ())
        alike = formats[own[0].claim.format] if own else 1
        kind, signs = _of_winner(choice, usual, own, pool)
        signs |= _steps("behind", best - choice.weight, BEHIND_STEPS)
        signs["set alike"] = math.log(min(alike, MOST_ALIKE))
        signs["share set alike"] = alike / max(len(pool.witnesses), 1)
        signs["has fields"] = any(choice.record.values()) if choice.record else False
        signs["is listed"] = bool(pool.slot.rules.listed_on)
        yield kind, signs


def _of_winner(
    choice: Choice, usual: ChoiceKind, own: Sequence[Witness], pool: CandidatePool
) -> tuple[ChoiceKind, Signs]:
    """Return a winner's kind, and the signs that it has by itself. `own` are the witnesses for it.

    The kind is its slot's `usual` one, unless it was taught or is in a row.
    """
    in_text, in_markup, pages, is_gone = 0, 0, set(), bool(own)
    for witness in own:
        claim = witness.claim
        in_text = max(in_text, claim.in_text, not claim.evidence.field)
        in_markup = max(in_markup, claim.in_markup, bool(claim.evidence.field))
        pages.add(witness.page.url)
        is_gone &= witness.page.gone
    reasoning = _reasoning(choice.reasons)
    signs = {
        **_steps("surplus", choice.weight - pool.slot.rules.least, SURPLUS_STEPS),
        **_of_witnesses(in_text, in_markup, len(pages)),
        **reasoning.signs,
        "from markup": bool(choice.field),
        "page is gone": is_gone,
    }
    if reasoning.is_taught:
        return ChoiceKind.TAUGHT, signs
    if not (own and reasoning.is_in_row):
        return usual, signs
    filled = len({claim.slot for claim in own[0].page.reading.claims})
    empty = max(1 - filled / min(pool.slot_count, FULL_ROW), 0)
    return ChoiceKind.ROW, signs | {"empty slots": empty, "is labelled": reasoning.is_labelled}


@lru_cache(maxsize=1024)
def _of_witnesses(in_text: int, in_markup: int, pages: int) -> Signs:
    return {
        "markup agrees with text": bool(in_text and in_markup),
        "places in text": _counted(in_text),
        "fields of markup": math.log1p(min(in_markup, MOST_COUNTED)),
        "pages for": _counted(pages),
    }


@lru_cache(maxsize=4096)
def _reasoning(reasons: Reasons) -> _Reasoning:
    by_site, penalties, by_slots = 0.0, 0.0, [0.0]
    is_rescued = is_taught = is_in_row = is_labelled = False
    for reason in reasons:
        kind, gain, name = reason.kind, reason.gain, reason.name
        is_taught |= kind is ReasonKind.TAUGHT
        is_in_row |= name == ROW
        if kind is ReasonKind.EXAMPLE:
            by_site += gain
            is_rescued |= gain >= RESCUE
        elif kind is ReasonKind.ADJUSTMENT:
            is_labelled |= gain > 0
            if name == SITE:
                by_site += gain
            elif name == OTHER_SLOTS:
                by_slots.append(gain)
            elif gain < 0 and not name:
                penalties -= gain
    signs: Signs = {
        BY_PLACE: is_rescued,
        FAILED_CHECKS: min(by_slots) <= -FAILURE,
        "fits other slots": max(by_slots) > 0,
        "site for" if by_site > 0 else "site against": min(abs(by_site), MOST_GAIN),
        "penalties": min(penalties, MOST_GAIN),
    }
    return _Reasoning(signs, is_taught, is_in_row, is_labelled)


def _nearness(name: str, choice: Choice, rivals: Iterable[float]) -> Signs:
    """Return how near the rivals' weights come, of which the best is first. One that is far below gives no sign."""
    return _steps(name, next(iter(rivals), -math.inf) - choice.weight, RIVAL_STEPS)


def _are_variants(one: str, other: str) -> bool:
    """Return whether two folded texts say the same, though one may have a few words more."""
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    is_part = len(short) >= VARIANT_SHARE * len(long) and f" {short} " in f" {long} "
    return one == other or (is_part and not long.replace(" ", "").isdigit())


def _said(slot: Slot, value: Any) -> str:
    """Return what candidates share if the slot would hold the same for them."""
    if isinstance(value, dict) and slot.part:
        value = value["start"][:4] if slot.part == "year" else part_of(value, slot.part)
    return key(str(value))


def _counted(count: int) -> float:
    return math.log(min(max(count, 1), MOST_COUNTED))


@lru_cache(maxsize=4096)
def _steps(name: str, number: float, bounds: tuple[float, ...]) -> Signs:
    """Return how much of each stretch between some bounds a number covers, so that each can have its own slope."""
    return {sign: min(number, high) - low for sign, low, high in _stretches(name, bounds) if number > low}


@cache
def _stretches(name: str, bounds: tuple[float, ...]) -> list[tuple[str, float, float]]:
    return [(f"{name} to {high}", low, high) for low, high in pairwise(bounds)]
