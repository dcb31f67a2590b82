"""Turns the parts of a known kind of document into the page's verdict, claims and hints."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec import structs

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.documents.structure import TaggedPart, structure_of
from ontocrawl.agents.reasons import Reason, ReasonKind, note
from ontocrawl.agents.records import record_of
from ontocrawl.agents.results import Claim, Evidence, Hint, Role, Verdict
from ontocrawl.domain import Slot
from ontocrawl.values.found import ambiguity
from ontocrawl.values.types import value_type

#: A known kind of document outweighs the cases, and its parts outweigh the templates.
KNOWN_KIND, TAGGED, ASKED = 50.0, 15.0, 0.9
#: What a verdict has for its case, before the kind's name.
CASE_PREFIX = "document "
LONGEST_QUOTE = 200


def with_known_kind(context: PageContext, verdicts: list[Verdict]) -> list[Verdict]:
    """Return only the verdict that the page's kind of document gives, or the verdicts unchanged if it has none."""
    structure = structure_of(context)
    if structure.kind is None:
        return verdicts
    gives = context.domain.spec.documents[structure.kind].gives
    role, names = Role(gives.role or "content"), dict.fromkeys(part.name for part in structure.parts)
    reason = f"is the document {structure.kind}" + f", with {', '.join(names)}" * bool(names)
    return [Verdict(role, gives.class_, CASE_PREFIX + structure.kind, KNOWN_KIND, (note(reason),))]


def with_problems(context: PageContext, verdict: Verdict) -> Verdict:
    """Return the verdict, with what the structure parser refused among its reasons."""
    problems = structure_of(context).problems
    return replace(verdict, reasons=(*verdict.reasons, *map(note, problems))) if problems else verdict


def filled_slots(context: PageContext) -> list[Slot]:
    """Return the slots that the page's parts fill."""
    structure = structure_of(context)
    cls = structure.kind and context.domain.spec.documents[structure.kind].gives.class_
    return [context.domain.slots(cls)[part.rules.slot] for part in structure.walk() if cls and part.rules.slot]


def tagged_claims(context: PageContext, slot: Slot) -> Iterator[Claim]:
    """Yield a slot's claims from the parts that name it."""
    structure = structure_of(context)
    if structure.kind is None or slot not in filled_slots(context):
        return
    for part in (part for part in structure.walk() if part.rules.slot == slot.name):
        reasons = (Reason(ReasonKind.TEMPLATE, f"the part {part.name} of the document {structure.kind}", TAGGED),)
        quote = context.page.text[slice(*part.span)][:LONGEST_QUOTE].replace("\n", " ")
        for candidate in part.values[: None if slot.rules.many and not part.rules.many else 1]:
            stated = {field.name: value_of(context, field) for field in part.fields if field.name in slot.rules.record}
            record = record_of(context, slot, candidate) | stated if slot.rules.record else None
            evidence = Evidence(quote, candidate.found.start, candidate.found.end)
            yield Claim(slot.owner, slot.name, candidate.found.value, reasons, TAGGED, evidence, record)


def with_tagged_links(context: PageContext, verdict: Verdict, hints: tuple[Hint, ...]) -> tuple[Hint, ...]:
    """Return the hints, with the links of each part that `leads_to` a class sent to that class's agent."""
    asked = {
        link.url.partition("#")[0]: part.rules.leads_to
        for part in structure_of(context).walk()
        if part.rules.leads_to and context.domain.agent_for(part.rules.leads_to)
        for link in context.scan.links_in(part.span[0], part.span[1] - 1)
    }

    def sent(hint: Hint, cls: str) -> Hint:
        source = "list" if verdict.role is Role.LIST else "recommendation"
        return structs.replace(hint, score=ASKED, source=source, agent=context.domain.agent_for(cls), cls=cls)

    return tuple(sent(hint, asked[hint.url]) if hint.url in asked else hint for hint in hints) if asked else hints


def value_of(context: PageContext, part: TaggedPart) -> Any:
    """Return a part's first value, or its words if it has no type. Of a compound value, return the main part.

    An ambiguous value gives None.
    """
    if not part.values:
        return context.page.text[slice(*part.span)].replace("\n", " ")
    candidate = part.values[0]
    if ambiguity(candidate.found.value):
        return None
    main = value_type(candidate.type).parts
    return candidate.found.value[main[0]] if main else candidate.found.value
