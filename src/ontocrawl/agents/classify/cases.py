"""Applies the domain's cases to a page. The weights of those that fire add up, by role and class."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ontocrawl.agents.candidates.markup_fields import has_field
from ontocrawl.agents.classify.regions import TextRegion, check_area, regions_of
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.reasons import Reason, ReasonKind
from ontocrawl.agents.results import CONVINCING, LISTED, MOST_FROM_SITE, Role, Verdict
from ontocrawl.agents.site import is_index
from ontocrawl.domain import Domain
from ontocrawl.domain.schema import Area, Case, Shape

#: Any sign that a page is a part of something is kept, since settling decides that by its links.
LEAST_PART = 0.1


class NamedCase(NamedTuple):
    """A case, with its conditions by the names of their regions."""

    name: str
    case: Case
    areas: list[tuple[str, Area]]


class CasesByEffect(NamedTuple):
    """The cases that give a role, that retract one, and that only refine a class. Negative weights come last."""

    giving: list[NamedCase]
    retracting: list[NamedCase]
    refining: list[NamedCase]


@lru_cache(maxsize=32)
def cases_of(domain: Domain) -> CasesByEffect:
    found = CasesByEffect([], [], [])
    for name, case in sorted(domain.spec.cases.items(), key=lambda item: item[1].weight < 0):
        group = found.retracting if case.retracts else found.giving if case.gives.role else found.refining
        group.append(NamedCase(name, case, case.areas()))
    return found


def judge(context: PageContext, extractor: Extractor) -> list[Verdict]:
    """Return a verdict for each role and class that has a chance, best first."""
    possible: dict[tuple[str, str | None], list[NamedCase]] = defaultdict(list)
    regions = regions_of(context)
    for rule in cases_of(context.domain).giving:
        if (rule.case.weight > 0 or _outcome(rule) in possible) and _may_fire(context, regions, rule):
            possible[_outcome(rule)].append(rule)
    verdicts = [
        Verdict(Role(role), cls, heaviest(fired).name, round(sum(case.gain for case in fired), 2), tuple(fired))
        for (role, cls), rules in possible.items()
        if (fired := _fired(context, extractor, rules, least_score(context, Role(role))))
    ]
    verdicts = sorted((verdict for verdict in verdicts if verdict.score > 0), key=lambda verdict: -verdict.score)
    if verdicts and verdicts[0].role is Role.CONTENT and verdicts[0].score >= CONVINCING:
        verdicts[0] = _retraction(context, extractor, verdicts[0]) or verdicts[0]
    return verdicts


def _outcome(rule: NamedCase) -> tuple[str, str | None]:
    return rule.case.gives.role or "", rule.case.gives.class_


def least_score(context: PageContext, role: Role) -> float:
    """Return the score below which not even the rest of its site could make a verdict stand."""
    if role is Role.PART:
        return LEAST_PART
    return CONVINCING - (MOST_FROM_SITE if is_index(context.page.url) else LISTED)


def fires(context: PageContext, extractor: Extractor, case: Case) -> bool:
    """Return whether all of a case's conditions hold."""
    return fired_case(context, extractor, NamedCase("", case, case.areas())) is not None


def fired_case(context: PageContext, extractor: Extractor, rule: NamedCase) -> Reason | None:
    """Return what a case's conditions saw, or None if one of them fails."""
    return _tested(context, extractor, rule) if _may_fire(context, regions_of(context), rule) else None


def heaviest(fired: list[Reason]) -> Reason:
    """Return the weightiest of the cases that fired."""
    return max(fired, key=lambda case: (case.gain, case.name))


def _fired(context: PageContext, extractor: Extractor, rules: list[NamedCase], least: float) -> list[Reason]:
    """Return the cases that fire, in the domain's order, or none as soon as they can't reach the least score."""
    reachable = sum(rule.case.weight for rule in rules if rule.case.weight > 0)
    fired = {}
    for rule in sorted(rules, key=lambda rule: (rule.case.needs_slots, rule.case.weight > 0)):
        if reachable < least:
            return []
        if reason := _tested(context, extractor, rule):
            fired[rule.name] = reason
        if (reason is None) == (rule.case.weight > 0):
            reachable -= abs(rule.case.weight)
    return [fired[rule.name] for rule in rules if rule.name in fired] if reachable >= least else []


def _retraction(context: PageContext, extractor: Extractor, verdict: Verdict) -> Verdict | None:
    for rule in cases_of(context.domain).retracting:
        gives = rule.case.gives
        concerns = gives.class_ is None or context.domain.is_a(verdict.cls, gives.class_)
        if concerns and (seen := fired_case(context, extractor, rule)):
            reasons = (Reason(ReasonKind.RETRACTION, f"{verdict.case}: {seen.text}", name=rule.name), *verdict.reasons)
            return Verdict(Role(gives.role or "garbage"), gives.class_, rule.name, verdict.score, reasons)
    return None


def _may_fire(context: PageContext, regions: Mapping[str, TextRegion], rule: NamedCase) -> bool:
    """Test the concepts and the page's shape, which cost little, before any value is recognised."""
    for name, area in rule.areas:
        if not regions[name].allows(area):
            return False
    return _has_shape(context, rule.case.page)


def _tested(context: PageContext, extractor: Extractor, rule: NamedCase) -> Reason | None:
    """Test the conditions that `_may_fire` has left."""
    case = rule.case
    slots = context.domain.slots(case.gives.class_) if case.gives.class_ else {}
    named = regions_of(context)
    regions = [(name, named[name], area) for name, area in rule.areas]
    for name, area in case.slot.items():
        if not (claims := extractor.claims(slots[name])) or claims[0].best_weight < slots[name].rules.least:
            return None
        regions.append((name, TextRegion.of_words(context, str(claims[0].value)), area))
        if not regions[-1][1].allows(area):
            return None
    seen = []
    for name, region, area in regions:
        if (words := check_area(context, extractor, slots, region, area)) is None:
            return None
        seen += [f"{name} has {', '.join(words)}"] if words else []
    gain = case.weight
    if case.fitted and case.gives.class_:
        from ontocrawl.agents.ranking.pages import fitted_gain  # late, as it loads the word vectors

        gain, signs = fitted_gain(context, extractor, case.gives.class_)
        if not (gain := round(min(gain, case.weight), 1)):
            return None
        seen.append(signs)
    return Reason(ReasonKind.CASE, "; ".join(seen), gain, rule.name)


def _has_shape(context: PageContext, shape: Shape) -> bool:
    if not shape.model_fields_set:
        return True
    page = context.page
    return (
        (not shape.format or page.format in shape.format)
        and (shape.longer_than is None or context.length > shape.longer_than)
        and (shape.shorter_than is None or context.length < shape.shorter_than)
        and (shape.landscape is None or shape.landscape == (page.meta.get("pdf:shape", ["portrait"]) != ["portrait"]))
        and (not shape.metadata or any(has_field(context, name) for name in shape.metadata))
        and (shape.front is None or shape.front == context.is_front)
    )
