"""For a template that gave nothing: the value that came nearest, and the conditions that it failed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ontocrawl.agents.candidates.markup_fields import field_names, stated_values
from ontocrawl.agents.candidates.text import candidates_in
from ontocrawl.agents.conditions.labels import label_spans
from ontocrawl.agents.conditions.rules import CompiledRule
from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.authoring.wording import flow, quoted, synonyms_of
from ontocrawl.domain import Slot
from ontocrawl.domain.concepts import CONCEPT_CONDITIONS
from ontocrawl.domain.schema import Adjustment, Conditions, Template
from ontocrawl.page import Region

#: Candidates are looked for in this many lines.
MOST_LINES = 400
#: The conditions whose concepts need not be in the page's text.
OFF_THE_TEXT = ("page_named", "links_to", "not_since")
FIELDS_NAMED = 6
#: A least weight that keeps every candidate.
ANY_WEIGHT = -100.0


@dataclass(frozen=True, slots=True)
class TemplateMiss:
    """A template that gave nothing, and why."""

    #: Its place under `find`, from 0.
    place: int
    template: Template
    reason: str


def misses_of(context: PageContext, slot: Slot) -> list[TemplateMiss]:
    if not slot.rules.find:
        return []
    lines = sorted(
        context.page.blocks[:MOST_LINES], key=lambda block: block.region in (Region.NAVIGATION, Region.TITLE)
    )
    candidates = [candidate for block in lines for candidate in candidates_in(context, slot, block)]
    return [
        TemplateMiss(place, template, _reason(context, slot, template, candidates))
        for place, template in enumerate(slot.rules.find)
        if not _gives(context, slot, template)
    ]


def _gives(context: PageContext, slot: Slot, template: Template) -> bool:
    alone = slot.rules.model_copy(update={"find": (template,), "weigh": (), "least": ANY_WEIGHT})
    return bool(Extractor(context).claims(replace(slot, rules=alone)))


def _reason(context: PageContext, slot: Slot, template: Template, candidates: list[Candidate]) -> str:
    if template.metadata:
        return _of_metadata(context, slot, template)
    if template.in_ == ("url",):
        return f"the URL has no such {slot.type}"
    wanted = [template.list_under, *(getattr(template, n) for n in CONCEPT_CONDITIONS if n not in OFF_THE_TEXT)]
    if absent := next((concepts for concepts in wanted if concepts and not context.matches.has(concepts)), None):
        reason = f"the page has none of {synonyms_of(context.domain, absent)}"
        examples = (
            []
            if slot.type in ("text", "title", "yes_no")
            else sorted(candidates, key=lambda candidate: -candidate.found.confidence)[:1]
        )
        return reason + "".join(f"; it has {_where(context, candidate)}" for candidate in examples)
    if template.list_under:
        return f"no list of values stands under {synonyms_of(context.domain, template.list_under)}"
    if sources := template.model_fields_set - Adjustment.model_fields.keys():
        return f'"{max(sources)}" gave no such {slot.type}'
    if not candidates:
        return f"the page has no {slot.type}"
    tests = list(_tests(template))
    cues = [start for concepts in wanted for start, _ in context.matches.of(concepts)][:MOST_LINES] or [0]
    failures = {
        at: [words for words, rule in tests if not rule.holds(context, candidate)]
        for at, candidate in enumerate(candidates)
    }
    nearest = min(
        failures, key=lambda at: (len(failures[at]), min(abs(candidates[at].found.start - cue) for cue in cues))
    )
    if not failures[nearest]:
        return f"{_where(context, candidates[nearest])} fits, but is outside the lines that the template searches"
    failed = " and ".join(failures[nearest])
    return f"{_where(context, candidates[nearest])} {failed}{_label(context, template, candidates[nearest])}"


def _tests(template: Template) -> Iterator[tuple[str, CompiledRule]]:
    """Yield each condition as a rule of its own, with the words for its failure."""
    for key, value in _stated(template).items():
        pair = {"preceded_by": template.preceded_by} if key == "not_since" else {}
        words = f'fails "{key}"' if template.says else f'fails "{key}: {flow(value)}"'
        yield words, CompiledRule.of(Adjustment.model_validate({key: value, "weight": 0} | pair))
    for key, value in _stated(template.unless).items():
        veto = CompiledRule.of(Adjustment.model_validate({"unless": {key: value}, "weight": 0}))
        yield f'is ruled out by "unless: {flow({key: value})}"', veto


def _stated(conditions: Conditions) -> dict[str, Any]:
    return conditions.model_dump(by_alias=True, exclude_defaults=True, include=set(Conditions.model_fields))


def _where(context: PageContext, candidate: Candidate) -> str:
    words = context.page.text[candidate.found.start : candidate.found.end]
    line = context.page.text[
        max(candidate.block.start, candidate.found.start - 35) : min(candidate.block.end, candidate.found.end + 15)
    ]
    return quoted(words) + (f" in {quoted(line)}" if line.strip() != words.strip() else "")


def _label(context: PageContext, template: Template, candidate: Candidate) -> str:
    spans = label_spans(context, candidate) if template.labelled else []
    return f"; its label is {quoted(context.page.text[slice(*spans[0])])}" if spans else ""


def _of_metadata(context: PageContext, slot: Slot, template: Template) -> str:
    for name in template.metadata:
        if values := stated_values(context, name):
            return f"{name} is {quoted(values[0][1].text)}, which is no such {slot.type}"
    words = slot.name.replace("_", "")
    similar = [name for name in field_names(context) if words in name.replace("_", "")][:FIELDS_NAMED]
    return "the page has no such metadata" + f", but it has {', '.join(similar)}" * bool(similar)
