"""Warnings about a domain that is sound, but has rules that can do nothing."""

from collections import defaultdict
from collections.abc import Iterator

from ontocrawl.agents.results import CONVINCING
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.checks.documents import all_parts
from ontocrawl.domain.checks.references import concepts_used
from ontocrawl.domain.loading.compiling import WrittenDomain
from ontocrawl.domain.problems import DomainProblem
from ontocrawl.domain.schema import Adjustment, Area, Case
from ontocrawl.settle.values.consistency import ABBREVIATES, GOES_WITH, RESEMBLES

#: The stretches that are part of `text`, and those that are no lines of the page.
WITHIN_TEXT, WITHOUT_LINES = ("top", "headline"), ("url", "name", "links")


def doubts(written: WrittenDomain, domain: Domain) -> list[str]:
    """Return the warnings about a domain, each with its file and line. Those about an imported domain are left out."""
    found = [*_of_concepts(written, domain), *_of_classes(domain), *_of_slots(domain), *_of_cases(domain)]
    return written.files.describe([problem for problem in found if written.files.is_own(problem.path)])


def _of_concepts(written: WrittenDomain, domain: Domain) -> Iterator[DomainProblem]:
    used = concepts_used(domain.spec)
    for name in written.spec.concepts.keys() - used:
        yield DomainProblem(
            ("concepts", name), f'no rule uses the concept "{name}"; name it in a slot or case, or remove it'
        )


def _of_classes(domain: Domain) -> Iterator[DomainProblem]:
    for name, cls in domain.classes.items():
        needs_name = not (cls.is_a or cls.abstract or cls.single_page or cls.told_apart_by)
        if needs_name and "name" not in domain.slots(name):
            advice = f'add "{name}.name: {{type: title}}" to the slots'
            yield DomainProblem(("classes", name), f'"{name}" has no name to tell its things apart by; {advice}')
        if cls.abstract and domain.subclasses(name) == [name]:
            yield DomainProblem(
                ("classes", name), f'"{name}" is abstract but has no subclass; add one, or remove "abstract"'
            )


def _of_slots(domain: Domain) -> Iterator[DomainProblem]:
    for full_name, rules in domain.spec.slots.items():
        path = ("slots", full_name)
        gains = [rule.weight for rule in rules.weigh] + [rules.on_parts]
        gains += [GOES_WITH] * len(rules.goes_with) + [RESEMBLES] * len(rules.resembles)
        gains += [ABBREVIATES] * len(rules.abbreviates)
        most = max((template.weight for template in rules.find), default=0) + sum(gain for gain in gains if gain > 0)
        if rules.find and most <= rules.least:
            message = f'a value of "{full_name}" must weigh more than {rules.least:g}, but gets {most:g} at most'
            yield DomainProblem((*path, "find"), f"{message}; raise a weight")
        for section, listed in (("find", rules.find), ("weigh", rules.weigh)):
            for at, rule in enumerate(listed):
                if fault := _never_holds(rule):
                    yield DomainProblem((*path, section, at), f'this rule of "{full_name}" never holds: {fault}')


def _never_holds(rule: Adjustment) -> str | None:
    if rule.not_since and not rule.preceded_by:
        return '"not_since" needs "preceded_by"'
    needs = rule.model_dump(by_alias=True, exclude_defaults=True)
    for name, veto in rule.unless.model_dump(by_alias=True, exclude_defaults=True).items():
        need = needs.get(name)
        if need == veto or (isinstance(need, tuple) and set(need) <= set(veto)):
            return f'"unless" forbids the "{name}" that it asks for'
    return None


def _of_cases(domain: Domain) -> Iterator[DomainProblem]:
    reach: dict[tuple[str | None, str | None], float] = defaultdict(float)
    faults = {name: next(_contradictions(domain, case), None) for name, case in domain.spec.cases.items()}
    for name, case in domain.spec.cases.items():
        if not faults[name] and not case.retracts:
            reach[case.gives.role, case.gives.class_] += max(case.weight, 0)
    for outcome in (outcome for model in domain.models for outcome in model.outcomes):
        reach[outcome.role, outcome.cls] += CONVINCING
    presented = {cls for role, cls in reach if role in ("content", "part")}
    presented |= {document.gives.class_ for document in domain.spec.documents.values()}
    for name, case in domain.spec.cases.items():
        role, cls = case.gives.role, case.gives.class_
        if fault := faults[name]:
            yield DomainProblem(("cases", name), f'"{name}" can never fire: {fault}')
        elif case.model_fields_set <= {"description", "gives", "weight", "restates", "retracts"}:
            yield DomainProblem(("cases", name), f'"{name}" has no condition, so it fires on every page')
        elif case.retracts:
            continue
        elif role is None and presented.isdisjoint(domain.lineage(cls or "")):
            advice = 'add "role: content" to what it gives'
            yield DomainProblem(
                ("cases", name), f'"{name}" can never fire: no case finds a {cls} or its parents; {advice}'
            )
        elif role is None and {*domain.lineage(cls or ""), *domain.subclasses(cls or "")} == {cls}:
            advice = 'add "role: content" to what it gives'
            yield DomainProblem(("cases", name), f'"{name}" tells a {cls} from no parent or subclass; {advice}')
        elif role not in (None, "part") and reach[role, cls] < CONVINCING:
            total = f"the cases that give {role}{f', {cls}' * bool(cls)} add up to {reach[role, cls]:g}"
            yield DomainProblem(("cases", name), f'"{name}" can\'t convince: {total}, and a page needs {CONVINCING:g}')


def _contradictions(domain: Domain, case: Case) -> Iterator[str]:
    shape = case.page
    if shape.shorter_than is not None and shape.shorter_than <= (shape.longer_than or -1) + 1:
        yield f"no page is shorter than {shape.shorter_than} and longer than {shape.longer_than or 0} characters"
    slots = domain.slots(case.gives.class_) if case.gives.class_ else {}
    for name, area in [*case.areas(), *case.slot.items()]:
        around = case.text.none if case.text and name in WITHIN_TEXT and name not in case.slot else ()
        yield from _in_area(area, {*area.none, *around})
        if area.entries and name in WITHOUT_LINES:
            yield f'"entries" counts lines, and "{name}" has none'
    for name in [*case.slot, *(name for _, area in case.areas() for name in area.slots)]:
        if name in slots and not _is_searched(domain, slots[slots[name].rules.from_ or name]):
            yield f'it needs a value of "{name}", which has no template'


def _in_area(area: Area, forbidden: set[str]) -> Iterator[str]:
    counted = [name for name, least in area.count.items() if least > 0]
    for concept in forbidden.intersection([*area.concepts, *counted]):
        yield f'it both needs and forbids the concept "{concept}"'
    if area.any and forbidden.issuperset(area.any):
        yield 'it forbids every concept of "any"'
    for slot in set(area.slots).intersection(area.lacks):
        yield f'it both needs and forbids a value of "{slot}"'


def _is_searched(domain: Domain, slot: Slot) -> bool:
    return bool(slot.rules.find) or any(part.slot == slot.name for _, _, part in all_parts(domain.spec))
