"""Checks the `documents` section: how each kind is known, and where its parts are and go."""

from collections.abc import Iterator, Mapping

from ontocrawl.domain.model import Domain
from ontocrawl.domain.patterns import pattern_fault
from ontocrawl.domain.problems import DomainProblem, Path, unknown
from ontocrawl.domain.schema import Document, Part, Spec
from ontocrawl.errors import OntocrawlError
from ontocrawl.page.selectors import parse_selector
from ontocrawl.values import TYPES


def all_parts(spec: Spec) -> Iterator[tuple[Path, Document, Part]]:
    """Yield every part of every document, fields too. A path ends in the part's name."""

    def below(path: Path, document: Document, parts: Mapping[str, Part]) -> Iterator[tuple[Path, Document, Part]]:
        for name, part in parts.items():
            yield (*path, name), document, part
            yield from below((*path, name, "fields"), document, part.fields)

    for name, document in spec.documents.items():
        yield from below(("documents", name, "parts"), document, document.parts)


def structure_problems(domain: Domain) -> Iterator[DomainProblem]:
    """Yield the problems of a domain's `documents` section."""
    for name, document in domain.spec.documents.items():
        path, gives = ("documents", name), document.gives
        if not (document.url or document.has or document.says):
            yield DomainProblem(path, f'"{name}" needs "url", "has" or "says", by which its pages are known')
        if gives.class_ is None and gives.role not in ("garbage", "message"):
            yield DomainProblem((*path, "gives"), '"class" is missing; only garbage and messages need none')
        elif gives.class_ and gives.class_ not in domain.classes:
            yield unknown((*path, "gives", "class"), "class", gives.class_, domain.classes)
        yield from _syntax(path, {"url": document.url, "says": document.says}, {"has": document.has})
    for place, document, part in all_parts(domain.spec):
        yield from _syntax(place, {"start": part.start, "stop": part.stop}, {"select": part.select})
        yield from _of_part(domain, place, document, part)


def _syntax(path: Path, patterns: dict[str, str | None], selectors: dict[str, str | None]) -> Iterator[DomainProblem]:
    for key, pattern in patterns.items():
        if pattern is not None and (fault := pattern_fault(pattern)):
            yield DomainProblem((*path, key), fault)
    for key, selector in selectors.items():
        try:
            if selector is not None:
                parse_selector(selector)
        except OntocrawlError as error:
            yield DomainProblem((*path, key), str(error))


def _of_part(domain: Domain, path: Path, document: Document, part: Part) -> Iterator[DomainProblem]:
    if not str(path[-1]).isidentifier():
        yield DomainProblem(path, f'"{path[-1]}" can\'t name a part; use letters, digits and underscores')
    if part.select and part.wrapper:
        yield DomainProblem(path, 'a part has "select" or "wrapper"; remove one')
    if part.type and part.type not in TYPES:
        yield unknown((*path, "type"), "type", part.type, TYPES)
    tended = {cls for agent in domain.spec.agents.values() for cls in domain.subclasses(agent.cls)}
    if part.leads_to and part.leads_to not in tended:
        yield unknown((*path, "leads_to"), "class with an agent", part.leads_to, tended)
    if part.slot and document.gives.role not in (None, "content", "part"):
        yield DomainProblem(
            (*path, "slot"), f"a {document.gives.role} page presents no thing whose slot this could fill"
        )
    elif part.slot and (cls := document.gives.class_ or "") in domain.classes:
        if (slot := domain.slots(cls).get(part.slot)) is None:
            yield unknown((*path, "slot"), "slot", part.slot, domain.slots(cls))
        elif slot.rules.from_:
            yield DomainProblem((*path, "slot"), f'"{slot.name}" is taken from "{slot.rules.from_}"; fill that instead')
        elif part.type not in (None, slot.type):
            yield DomainProblem((*path, "type"), f'"{slot.name}" holds a {slot.type}; remove this type')
