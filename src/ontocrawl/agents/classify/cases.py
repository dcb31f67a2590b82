"""Applies the domain's cases to a page. The weights of those that fire add up, by role and class."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from ontocrawl.agents.candidates.markup_fields import has_field
from ontocrawl.agents.classify.regions import TextRegion, check_area, region_of
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.reasons import Reason, ReasonKind, note
from ontocrawl.agents.results import CLASS_SLOT, CONVINCING, LISTED, MOST_FROM_SITE, Claim, Evidence, Role, Verdict
from ontocrawl.agents.site import is_index
from ontocrawl.domain import Domain
from ontocrawl.domain.schema import Area, Case, Shape

_Cases = list[tuple[str, Case, list[tuple[str, Area]]]]


@lru_cache(maxsize=32)
def _cases(domain: Domain, kind: str) -> _Cases:
    """The cases that `give` a role, those that `retract` one, or those that `refine` a class."""
    return [
        (name, case, case.areas())
        for name, case in sorted(domain.spec.cases.items(), key=lambda item: item[1].weight < 0)
        if kind == ("retract" if case.retracts else "give" if case.gives.role else "refine")
    ]


def judge(context: PageContext, extractor: Extractor) -> list[Verdict]:
    """Every role and class that has a chance, best first."""
    possible: dict[tuple[str, str | None], _Cases] = defaultdict(list)
    for entry in _cases(context.domain, "give"):
        _, case, areas = entry
        outcome = (case.gives.role or "", case.gives.class_)
        if (case.weight > 0 or outcome in possible) and _may_fire(context, case, areas):
            possible[outcome].append(entry)
    verdicts = [
        Verdict(Role(role), cls, _heaviest(fired).name, round(sum(case.gain for case in fired), 2), tuple(fired))
        for (role, cls), cases in possible.items()
        if (fired := _fired(context, extractor, cases, least_score(context, Role(role))))
    ]
    verdicts = sorted((verdict for verdict in verdicts if verdict.score > 0), key=lambda verdict: -verdict.score)
    if verdicts and verdicts[0].role is Role.CONTENT and verdicts[0].score >= CONVINCING:
        verdicts[0] = _retraction(context, extractor, verdicts[0]) or verdicts[0]
    return verdicts


def least_score(context: PageContext, role: Role) -> float:
    """Below this, not even the rest of its site could make a verdict stand."""
    if role is Role.PART:
        return 0.1
    return CONVINCING - (MOST_FROM_SITE if is_index(context.page.url) else LISTED)


def _fired(context: PageContext, extractor: Extractor, cases: _Cases, least: float) -> list[Reason]:
    """The cases that fire, in the domain's order; none as soon as they can't reach the least score."""
    reachable = sum(case.weight for _, case, _ in cases if case.weight > 0)
    fired = {}
    for name, case, areas in sorted(cases, key=lambda entry: (entry[1].needs_slots, entry[1].weight > 0)):
        if reachable < least:
            return []
        if (seen := _seen(context, extractor, case, areas)) is not None:
            fired[name] = Reason(ReasonKind.CASE, seen, case.weight, name)
        if (seen is None) == (case.weight > 0):
            reachable -= abs(case.weight)
    return [fired[name] for name, _, _ in cases if name in fired] if reachable >= least else []


def class_claims(context: PageContext, extractor: Extractor, classes: Sequence[str]) -> list[Claim]:
    """What the cases without a role say of the exact class of the things that the page presents."""
    fired: dict[tuple[str, str], list[Reason]] = defaultdict(list)
    for name, case, areas in _cases(context.domain, "refine"):
        exact = case.gives.class_ or ""
        family = next((cls for cls in classes if context.domain.is_a(exact, cls)), None)
        if family and (seen := _fires(context, extractor, case, areas)) is not None:
            fired[family, exact].append(Reason(ReasonKind.CASE, seen, case.weight, name))
    return [
        Claim(
            family,
            CLASS_SLOT,
            exact,
            (note(", ".join(case.name for case in cases)),),
            sum(case.gain for case in cases),
            Evidence(_heaviest(cases).text, field="case"),
        )
        for (family, exact), cases in fired.items()
    ]


def _heaviest(fired: list[Reason]) -> Reason:
    return max(fired, key=lambda case: (case.gain, case.name))


def _retraction(context: PageContext, extractor: Extractor, verdict: Verdict) -> Verdict | None:
    for name, case, areas in _cases(context.domain, "retract"):
        concerns = case.gives.class_ is None or context.domain.is_a(verdict.cls, case.gives.class_)
        if concerns and (seen := _fires(context, extractor, case, areas)) is not None:
            reasons = (Reason(ReasonKind.RETRACTION, f"{verdict.case}: {seen}", name=name), *verdict.reasons)
            return Verdict(Role(case.gives.role or "garbage"), case.gives.class_, name, verdict.score, reasons)
    return None


def fires(context: PageContext, extractor: Extractor, case: Case) -> bool:
    return _fires(context, extractor, case, case.areas()) is not None


def _fires(context: PageContext, extractor: Extractor, case: Case, areas: list[tuple[str, Area]]) -> str | None:
    """What the case's conditions saw, or None if one of them fails."""
    return _seen(context, extractor, case, areas) if _may_fire(context, case, areas) else None


def _may_fire(context: PageContext, case: Case, areas: list[tuple[str, Area]]) -> bool:
    """Concepts cost nothing to look up, so all of them are tried before any value is recognised."""
    for name, area in areas:
        if not region_of(context, name).allows(area):
            return False
    return _has_shape(context, case.page)


def _seen(context: PageContext, extractor: Extractor, case: Case, areas: list[tuple[str, Area]]) -> str | None:
    slots = context.domain.slots(case.gives.class_) if case.gives.class_ else {}
    regions = [(name, region_of(context, name), area) for name, area in areas]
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
    return "; ".join(seen)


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
