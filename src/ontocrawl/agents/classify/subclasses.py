"""Tells a thing's exact class, by the cases that give a class but no role."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ontocrawl.agents.classify.cases import NamedCase, cases_of, fired_case, heaviest
from ontocrawl.agents.classify.regions import TextRegion
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.reasons import Reason, ReasonKind, Reasons, note
from ontocrawl.agents.results import CLASS_SLOT, Claim, Evidence
from ontocrawl.domain import Domain
from ontocrawl.domain.patterns import finds
from ontocrawl.domain.schema import Area, Case

#: The tests that need no page.
_WORD_TESTS = frozenset({"concepts", "any", "none", "pattern"})


class ExactClass(NamedTuple):
    """A subclass, and the cases that speak for it."""

    cls: str
    reasons: Reasons


def class_claims(context: PageContext, extractor: Extractor, classes: Sequence[str]) -> list[Claim]:
    """Return a claim for each subclass of the page's classes for which a case fires."""
    fired: dict[tuple[str, str], list[Reason]] = defaultdict(list)
    for family, rule in _refining(context.domain, tuple(classes)):
        if reason := fired_case(context, extractor, rule):
            fired[family, rule.case.gives.class_ or ""].append(reason)
    return [_claim(family, exact, cases) for (family, exact), cases in fired.items()]


@lru_cache(maxsize=256)
def _refining(domain: Domain, classes: tuple[str, ...]) -> list[tuple[str, NamedCase]]:
    """Return the cases that refine one of some classes, each after the first such class."""
    return [
        (family, rule)
        for rule in cases_of(domain).refining
        if (family := next((cls for cls in classes if domain.is_a(rule.case.gives.class_, cls)), None))
    ]


def _claim(family: str, exact: str, cases: list[Reason]) -> Claim:
    names, evidence = note(", ".join(case.name for case in cases)), Evidence(heaviest(cases).text, field="case")
    return Claim(family, CLASS_SLOT, exact, (names,), sum(case.gain for case in cases), evidence)


def class_by_values(domain: Domain, cls: str, values: Mapping[str, Any]) -> ExactClass | None:
    """Return the subclass of a listed thing that has only values and no page, or None if no case speaks for one."""
    fired: dict[str, dict[str, float]] = defaultdict(dict)
    for name, case in _cases_on_slots(domain, cls):
        if all(_passes(domain, values.get(slot), area) for slot, area in case.slot.items()):
            fired[case.gives.class_ or cls][name] = case.weight
    best = max(fired, key=lambda exact: sum(fired[exact].values()), default=None)
    if best is None or sum(fired[best].values()) <= 0:
        return None
    return ExactClass(best, tuple(Reason(ReasonKind.CASE, "", weight, name) for name, weight in fired[best].items()))


@lru_cache(maxsize=64)
def _cases_on_slots(domain: Domain, cls: str) -> list[tuple[str, Case]]:
    cases = [(name, case) for name, case in domain.spec.cases.items() if case.slot and not case.gives.role]
    cases = [(name, case) for name, case in cases if domain.is_a(case.gives.class_, cls) and not case.areas()]
    return [
        (name, case) for name, case in cases if not case.page.metadata and all(map(_needs_no_page, case.slot.values()))
    ]


def _needs_no_page(area: Area) -> bool:
    return area.model_dump(exclude_defaults=True).keys() <= _WORD_TESTS


def _passes(domain: Domain, value: Any, area: Area) -> bool:
    if not isinstance(value, str) or not _region(domain, value).allows(area):
        return False
    return area.pattern is None or finds(area.pattern, value)


@lru_cache(maxsize=4096)
def _region(domain: Domain, words: str) -> TextRegion:
    return TextRegion(words, domain.languages.match(words))
