"""Chooses each slot's value from the claims of all the pages of a whole."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from ontocrawl.agents.reasons import OTHER_SLOTS, Reason, adjustment, note
from ontocrawl.agents.results import CLASS_SLOT, Claim
from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.values.consistency import adjustments
from ontocrawl.settle.values.postponing import postponed
from ontocrawl.settle.values.probability import with_class_probabilities, with_probabilities
from ontocrawl.settle.values.signs import CandidatePool, Witness
from ontocrawl.store.structs import Choice, ReadPage
from ontocrawl.values import key
from ontocrawl.values.found import READINGS, ambiguity, part_of

#: What another page that agrees adds, as a share of its own weight, and what all of them can add.
SUPPORT, MOST_SUPPORT = 0.2, 1.5
#: `prefer` decides among the candidates that come this close to the best.
NEAR_TIE = 1.2
#: A slot of many values drops those that are this far below its best.
SPREAD = 2.2
#: What a value loses when it belongs to the site rather than to the thing.
BOILERPLATE = -3.2
#: The weight of a value such as a date without any year. It is kept only to be explained.
INCOMPLETE = -99.0
#: What a value loses once the web no longer has its page. It still beats having none.
GONE = -2.0
LOSERS_KEPT = 4

Choices = dict[str, list[Choice]]

_WEIGHT = attrgetter("weight")


@dataclass(frozen=True, slots=True)
class SourcePage:
    """A page of a whole, and what its claims gain or lose by its place there."""

    page: ReadPage
    standing: float
    #: Whether its claims are those of one row of a listing, which is no part of a whole.
    is_row: bool = False


def choose(
    domain: Domain,
    cls: str,
    sources: Sequence[SourcePage],
    boilerplate: Container[object] = (),
    single_only: bool = False,
) -> Choices:
    """Return each slot's winners and then its losers. A slot of many values keeps only ambiguous ones as losers.

    With `single_only`, there are no slots of many values, and no probabilities.
    """
    claims: dict[tuple[str, str], list[tuple[SourcePage, Claim]]] = defaultdict(list)
    for source in sources:
        for claim in source.page.reading.claims:
            claims[claim.cls, claim.slot].append((source, claim))
    chosen: Choices = {}
    pools: dict[str, CandidatePool] = {}
    for slot in domain.slots_in_order(cls):
        own = [] if single_only and slot.rules.many else claims[slot.owner, slot.name]
        if not own and chosen.keys().isdisjoint((slot.rules.from_, slot.rules.otherwise, slot.rules.postponed_by)):
            continue
        if slot.rules.distinct and boilerplate:
            own = [(source, _discounted(slot, claim, boilerplate)) for source, claim in own]
        if slot.rules.from_:
            found = _taken(slot, chosen.get(slot.rules.from_, []))
            pool = _taken_pool(slot, pools.get(slot.rules.from_, CandidatePool(slot)))
        else:
            candidates = _candidates(slot, own, chosen)
            found = _all(slot, candidates) + _left_out(slot, candidates) if slot.rules.many else _best(slot, candidates)
            pool = CandidatePool(slot, () if single_only else _witnesses(own, candidates), _slot_count(domain, cls))
        if slot.rules.otherwise and not any(choice.won for choice in found):
            other, found = domain.slots(cls)[slot.rules.otherwise], chosen.get(slot.rules.otherwise, [])
            pool = replace(pools.get(other.name, CandidatePool(other)), is_fallback=True)
            if slot.rules.from_ and not other.rules.from_:
                found, pool = _taken(other, found), _taken_pool(other, pool)
        if found and not single_only:
            found, pools[slot.name] = with_probabilities(slot, found, pool), pool
        if slot.rules.postponed_by:
            found = postponed(slot, found, chosen.get(slot.rules.postponed_by, ()))
        if found:
            chosen[slot.name] = found
    return chosen


def entries_of(listing: Slot, source: SourcePage) -> list[Choice]:
    """Return the things that one page lists."""
    own = [(source, c) for c in source.page.reading.claims if (c.cls, c.slot) == (listing.owner, listing.name)]
    candidates = _candidates(listing, own, {})
    return with_probabilities(listing, _all(listing, candidates), CandidatePool(listing, _witnesses(own, candidates)))


def choose_class(domain: Domain, cls: str, sources: Sequence[SourcePage]) -> list[Choice]:
    """Return the subclasses that the pages claim, the winner first."""
    groups: dict[str, list[Choice]] = defaultdict(list)
    for source in sources:
        for claim in source.page.reading.claims:
            if claim.slot == CLASS_SLOT and domain.is_a(claim.value, cls) and claim.weight > 0:
                groups[claim.value].append(_choice(source, claim, claim.value, claim.weight + source.standing))
    ranked = sorted(map(_supported, groups.values()), key=_WEIGHT, reverse=True)
    return with_class_probabilities([replace(choice, won=not place) for place, choice in enumerate(ranked)])


@lru_cache(maxsize=1024)
def _slot_count(domain: Domain, cls: str) -> int:
    return sum(not slot.rules.from_ for slot in domain.slots(cls).values())


def _witnesses(claims: list[tuple[SourcePage, Claim]], candidates: list[Choice]) -> list[Witness]:
    return [Witness(source.page, claim, own) for (source, claim), own in zip(claims, candidates, strict=True)]


def _discounted(slot: Slot, claim: Claim, boilerplate: Container[object]) -> Claim:
    if (slot.owner, slot.name, slot.key(claim.value)) not in boilerplate:
        return claim
    reasons = (*claim.reasons, adjustment(BOILERPLATE, "the site's own"))
    return replace(claim, weight=claim.weight + BOILERPLATE, reasons=reasons)


def _choice(source: SourcePage, claim: Claim, value: Any, weight: float, *further: Reason) -> Choice:
    page, e, reasons = source.page, claim.evidence, claim.reasons + further
    return Choice(
        value, round(weight, 3), reasons, e.quote, page.url, page.version_id, e.start, e.end, e.field, claim.record
    )


def _adjusted(choice: Choice, changes: Sequence[Reason]) -> Choice:
    weight = round(choice.weight + sum(change.gain for change in changes), 3)
    return replace(choice, weight=weight, reasons=(*choice.reasons, *changes))


def _candidates(slot: Slot, claims: list[tuple[SourcePage, Claim]], chosen: Choices) -> list[Choice]:
    references = [_plain(c.value) for name in slot.rules.completed_by for c in chosen.get(name, ())[:1] if c.won]
    days = [claim.value["start"] for _, claim in claims] if slot.type == "date" else []
    # A date without its year takes that of the same day where another claim spells it out.
    years = {day[-5:]: [day[:4]] for day in reversed(days) if len(day) == len("2027-03-01")}
    candidates = []
    for source, claim in claims:
        twin = years.get(claim.value["start"][-5:], []) if years else []
        for reference in (*twin, *references, None):
            if (value := slot.kind.complete(claim.value, reference)) is not None:
                candidates.append(_candidate(slot, source, claim, value, chosen))
                break
        else:
            candidates.append(_choice(source, claim, claim.value, INCOMPLETE, note("nothing on the site completes it")))
    return candidates


def _candidate(slot: Slot, source: SourcePage, claim: Claim, value: Any, chosen: Choices) -> Choice:
    """Return a claim's completed value, weighed by its page's place and by the other slots."""
    # A weak claim stays weak on the best of pages.
    standing = source.standing if claim.weight >= slot.rules.least or source.standing < 0 else 0
    standing += slot.rules.on_parts * (source.standing <= 0 and not source.is_row)
    by_place = [adjustment(standing, "by its page's place in the site")] if standing else ()
    choice = _choice(source, claim, value, claim.weight + standing, *by_place)
    choice = _with_checked_reading(slot, choice, chosen) if ambiguity(value) else choice
    if changes := adjustments(slot, choice, chosen):
        choice = _adjusted(choice, [adjustment(*change, OTHER_SLOTS) for change in changes])
    if source.page.gone and choice.weight > slot.rules.least:
        weight = max(choice.weight + GONE, slot.rules.least)
        choice = replace(choice, weight=weight, reasons=(*choice.reasons, note("its page is gone")))
    return choice


def _with_checked_reading(slot: Slot, choice: Choice, chosen: Choices) -> Choice:
    """Settle an ambiguous value if just one of its readings passes the slot's checks."""
    readings = (replace(choice, value=value) for value in choice.value.get(READINGS, ()))
    passing = [one for one in readings if all(gain >= 0 for gain, _ in adjustments(slot, one, chosen))]
    if len(passing) != 1:
        return choice
    return replace(passing[0], reasons=(*choice.reasons, note("the only reading that fits the other slots")))


def _plain(value: Any) -> Any:
    """Return what a value is compared by."""
    if not isinstance(value, dict):
        return value
    return next((value[part] or 0 for part in ("start", "amount", "minutes", "time", "value") if part in value), value)


def _grouped(slot: Slot, candidates: list[Choice]) -> list[list[Choice]]:
    groups: dict[str, list[Choice]] = defaultdict(list)
    for choice in candidates:
        groups[slot.key(choice.value, choice.record)].append(choice)
    return list(groups.values())


def _supported(group: list[Choice]) -> Choice:
    best = max(group, key=_WEIGHT)
    others = {choice.url: choice.weight for choice in group if choice.url != best.url and choice.weight > 0}
    if not others:
        return best
    gain = round(min(SUPPORT * sum(others.values()), MOST_SUPPORT), 2)
    return _adjusted(best, [adjustment(gain, f"on {len(others) + 1} pages")])


def _best(slot: Slot, candidates: list[Choice]) -> list[Choice]:
    ranked = sorted(map(_supported, _grouped(slot, candidates)), key=_WEIGHT, reverse=True)
    standing = [choice for choice in ranked if choice.weight >= max(slot.rules.least, ranked[0].weight - NEAR_TIE)]
    winner = _unambiguous(slot, _preferred(slot, standing), ranked) if standing else None
    losers = [_lost(choice) for choice in ranked[: LOSERS_KEPT + 1] if choice is not winner][:LOSERS_KEPT]
    return [winner, *losers] if winner else losers


def _unambiguous(slot: Slot, best: Choice, ranked: list[Choice]) -> Choice | None:
    """Return the best choice, or None if it stays ambiguous.

    An ambiguous value gives way only to one of its own readings: a lesser candidate would be another value.
    """
    if not ambiguity(best.value):
        return best
    keys = [slot.kind.key(reading) for reading in best.value.get(READINGS, ())]
    readings = (choice for choice in ranked if slot.kind.key(choice.value) in keys)
    return next((choice for choice in readings if choice.weight >= slot.rules.least), None)


def _lost(choice: Choice) -> Choice:
    if not (reason := ambiguity(choice.value)):
        return replace(choice, won=False)
    return replace(
        choice,
        won=False,
        value=choice.value.get("value", choice.value),
        reasons=(*choice.reasons, note(f"left out: {reason}")),
    )


def _preferred(slot: Slot, standing: list[Choice]) -> Choice:
    if slot.rules.prefer == "longest":
        return max(standing, key=lambda choice: len(str(choice.value)))
    if slot.rules.prefer == "first":
        return standing[0]
    pick = min if slot.rules.prefer == "earliest" else max
    return pick(standing, key=lambda choice: _plain(choice.value) if slot.type != "place" else 0)


def _all(slot: Slot, candidates: list[Choice]) -> list[Choice]:
    found, candidates = [], [choice for choice in candidates if not ambiguity(choice.value)]
    if slot.rules.one_page and (standing := [choice for choice in candidates if choice.weight >= slot.rules.least]):
        fullest = Counter(choice.url for choice in standing).most_common(1)[0][0]
        candidates = [choice for choice in standing if choice.url == fullest]
    least = max([slot.rules.least, *(choice.weight - SPREAD for choice in candidates)])
    for group in _grouped(slot, [choice for choice in candidates if choice.weight >= least]):
        found.append(_merged_entry(slot, group) if len(group) > 1 or group[0].record else group[0])
    return without_abridged(found) if slot.type == "person_name" else found


def _merged_entry(slot: Slot, group: list[Choice]) -> Choice:
    """Return the best of the candidates for one entry, with the fields that any of them fills."""
    best = max(group, key=lambda choice: (not _is_past(slot, choice), choice.weight))
    if not best.record:
        return best
    filled = {name: value for one in (*group[::-1], best) for name, value in (one.record or {}).items() if value}
    return replace(best, record={name: filled.get(name) for name in best.record})


def _left_out(slot: Slot, candidates: list[Choice]) -> list[Choice]:
    """Return the ambiguous candidates that would stand otherwise, as losers with their reason."""
    unclear = [choice for choice in candidates if ambiguity(choice.value) and choice.weight >= slot.rules.least]
    return [_lost(_supported(group)) for group in _grouped(slot, unclear)]


def _is_past(slot: Slot, choice: Choice) -> bool:
    """Return whether an entry is listed as a former one. Someone who left and came back is listed twice."""
    past = slot.rules.cards and slot.rules.cards.past
    return bool(past) and past in (choice.record or {}).values()


def without_abridged(names: list[Choice]) -> list[Choice]:
    """Return the names without "J. Doe" where there is a "Jane Doe"."""
    spelled = [key(choice.value).split() or [""] for choice in names]
    full = {(words[0][0], words[-1]) for words in spelled if len(words[0]) > 1}
    pairs = zip(names, spelled, strict=True)
    return [choice for choice, words in pairs if (words[0], words[-1]) not in full or not choice.value[:1].isupper()]


def _taken(slot: Slot, source: list[Choice]) -> list[Choice]:
    """Return the choices of a slot that takes a part of another's value."""
    part = slot.rules.take or next(iter(slot.kind.parts), None)
    source = [choice for choice in source if choice.weight > INCOMPLETE or part != "year"]
    parts = [replace(choice, value=part_of(choice.value, part)) if part else choice for choice in source]
    return [choice for choice in parts if choice.value is not None]


def _taken_pool(slot: Slot, source: CandidatePool) -> CandidatePool:
    """Return the candidates of a slot that takes a part of another's value. Rivals there may agree in that part."""
    parts = [Witness(w.page, w.claim, part) for w in source.witnesses for part in _taken(slot, [w.candidate])]
    return replace(source, witnesses=parts)
