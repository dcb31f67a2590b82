"""Fits the general layer: for each slot, the weights of the terms that set its right values apart from their rivals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ontocrawl.agents.listings.matching import LEAST
from ontocrawl.agents.listings.options import terms_of, weighed_options
from ontocrawl.agents.ranking.rivals import Rival
from ontocrawl.agents.taught.locating import is_answer
from ontocrawl.domain import Slot
from ontocrawl.learn.slots.regression import Contest, fit_weights
from ontocrawl.learn.slots.templates import record_places
from ontocrawl.learn.slots.trials import Lesson, Trial, by_source

#: How strongly weights are drawn toward zero. It was chosen on sites, and classes, that the models had not seen.
PENALTY = 0.7
#: A wrong value whose log odds are this far below the best's teaches nothing.
FAR_BEHIND = 12.0
#: A slot keeps its heaviest terms, and their weights to this many decimals.
MOST_TERMS, DECIMALS = 1500, 2

Contests = Mapping[Slot, Sequence[Contest]]


def contests_of(trial: Trial, lesson: Lesson) -> Contests:
    """Return the contests in which a lesson's right values should win, by slot."""
    contests = {}
    for source, (slot, answers) in by_source(trial.domain, lesson).items():
        rivals = list(_in_row(trial, lesson, source) if lesson.is_row else _on_pages(trial, lesson, source))
        right = [any(is_answer(trial.domain, slot, one, rival.value) for one in answers) for rival in rivals]
        least = max((rival.odds for rival in rivals), default=0) - FAR_BEHIND
        near = [
            Contest([rival.odds], [rival.terms], [is_right], max(len(answers), 1) ** -0.5)
            for rival, is_right in zip(rivals, right, strict=True)
            if is_right or rival.odds > least
        ]
        contests[source] = near if slot.rules.many or not near else [_joined(near)]
    return contests


def fit_layer(taught: Sequence[tuple[str, Contests]]) -> dict[Slot, dict[str, float]]:
    """Return each slot's weights, from the site and the contests of each lesson."""
    shares, contests = site_shares(site for site, _ in taught), defaultdict[Slot, list[Contest]](list)
    for site, by_slot in taught:
        for slot, own in by_slot.items():
            contests[slot] += (replace(one, importance=one.importance * shares[site]) for one in own)
    return {slot: _heaviest(fit_weights(own, PENALTY)) for slot, own in contests.items()}


def site_shares(sites: Iterable[str]) -> dict[str, float]:
    """Return what a lesson of each site counts. They say much the same, so together they count as their square root."""
    return {site: count**-0.5 for site, count in Counter(sites).items()}


def _on_pages(trial: Trial, lesson: Lesson, slot: Slot) -> Iterator[Rival]:
    """Yield the rivals on all of a thing's pages, with what they lose beside those on its best page."""
    for page, standing in lesson.pages.items():
        loss = max(lesson.pages.values()) - standing
        yield from (replace(rival, odds=rival.odds - loss) for rival in trial.rivals(page, slot))


def _in_row(trial: Trial, lesson: Lesson, slot: Slot) -> Iterator[Rival]:
    """Yield what the lines of a lesson's row offered to a slot when the page was read as a listing."""
    context, page = trial.context(lesson.page), lesson.page
    if not (spans := [span for own in record_places(trial, lesson).values() for span in own]):
        return
    trial.listed(page, lesson.cls)
    start, end = page.block_at(min(spans)[0]).start, page.block_at(max(spans)[0]).end
    within = (one for one in weighed_options(context) if one.target.slot is slot and start <= one.found.start <= end)
    best = {(one.found.start, one.found.end): one for one in sorted(within, key=lambda one: one.score)}
    yield from (Rival(one.found.value, one.score - LEAST, terms_of(context, one)) for one in best.values())


def _joined(alone: Sequence[Contest]) -> Contest:
    return Contest([c.odds[0] for c in alone], [c.features[0] for c in alone], [c.right[0] for c in alone])


def _heaviest(weights: Mapping[str, float]) -> dict[str, float]:
    terms = sorted(weights, key=lambda term: -abs(weights[term]))[:MOST_TERMS]
    return {term: weight for term in terms if (weight := round(weights[term], DECIMALS))}
