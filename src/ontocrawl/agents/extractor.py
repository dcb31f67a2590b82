"""Applies a slot's templates to a page. Each candidate gets its best template's weight, then the adjustments."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeVar
from zlib import crc32

from msgspec.structs import replace

from ontocrawl.agents.candidates.markup_fields import field_values
from ontocrawl.agents.candidates.text import candidates_for
from ontocrawl.agents.conditions.rules import CompiledRule
from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.agents.documents.claims import tagged_claims
from ontocrawl.agents.lists.candidates import list_candidates
from ontocrawl.agents.reasons import Reason, Reasons, rule_name
from ontocrawl.agents.records import record_of
from ontocrawl.agents.results import Claim
from ontocrawl.agents.taught.templates import with_taught_claims
from ontocrawl.domain import Slot
from ontocrawl.domain.schema import Adjustment, Template
from ontocrawl.layout.formats import TextFormat
from ontocrawl.page import Page, Region, Span

#: What a recogniser's doubt costs: a value of confidence 0.5 loses half of this.
DOUBT = 2.0
#: What standing far down the page costs at most, and the offset at which it costs half of that.
LATENESS, HALF_LATE = 0.4, 1000
#: A candidate this far below its slot's least weight is dropped.
HOPELESS = 2.5
#: The candidates kept for a slot of one value, and of many.
KEPT, KEPT_MANY = 8, 20_000

Rule = TypeVar("Rule", Template, Adjustment)


@dataclass(frozen=True, slots=True)
class _Compiled:
    """A slot's templates, heaviest first, and its adjustments, cheapest first."""

    in_text: tuple[tuple[Template, CompiledRule], ...]
    in_fields: tuple[tuple[Template, CompiledRule], ...]
    adjustments: tuple[CompiledRule, ...]
    #: A fitted slot's adjustments, which are added to the model's score.
    after_model: tuple[CompiledRule, ...]


@lru_cache(maxsize=1024)
def _compiled(slot: Slot) -> _Compiled:
    templates = sorted((_corrected(slot, rule) for rule in slot.rules.find), key=lambda template: -template.weight)
    weighing = (CompiledRule.of(_corrected(slot, rule)) for rule in slot.rules.weigh)
    adjustments = sorted(weighing, key=lambda rule: (rule.is_costly, -abs(rule.weight)))
    in_text = tuple((t, CompiledRule.of(t)) for t in templates if not (t.metadata or t.in_ == ("url",)))
    in_fields = tuple((t, CompiledRule.of(t)) for t in templates if t.metadata or "url" in t.in_)
    if slot.rules.fitted:
        return _Compiled(in_text, in_fields, (), tuple(adjustments))
    return _Compiled(in_text, in_fields, tuple(adjustments), ())


def rule_names(slot: Slot) -> list[str]:
    """Return the names under which a slot model knows a slot's templates and adjustments."""
    return [rule_name(CompiledRule.of(rule).reason) for rule in (*slot.rules.find, *slot.rules.weigh)]


def _corrected(slot: Slot, rule: Rule) -> Rule:
    """Return a rule with its fitted correction in its weight."""
    correction = slot.learned.rules and slot.learned.rules.get(rule_name(CompiledRule.of(rule).reason))
    return rule.model_copy(update={"weight": round(rule.weight + correction, 2)}) if correction else rule


class Extractor:
    """The claims of one page, slot by slot, each worked out once."""

    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._claims: dict[tuple[str, str], list[Claim]] = {}
        #: The also-rans of the slots that have been read.
        self.also_rans: list[Claim] = []

    def claims(self, slot: Slot) -> list[Claim]:
        """Return a slot's claims: best first for a slot of one value, in the page's order for a slot of many."""
        name = (slot.owner, slot.name)
        if name not in self._claims:
            found = [*tagged_claims(self._context, slot), *with_taught_claims(self._context, slot, self._weighed(slot))]
            self._claims[name] = _kept(slot, found, self._context.page)
        return self._claims[name]

    def written(self, slot: Slot) -> list[Claim]:
        """Return what a slot's templates claim. For a fitted slot, the adjustments are left for later."""
        return [*self._from_text(slot), *self._from_fields(slot)]

    def rivals(self, slot: Slot) -> list[Claim]:
        """Return the best claim of a slot's templates for each value, also for those that are too weak to be kept."""
        weakest_first = sorted(self.written(slot), key=lambda claim: claim.best_weight)
        return list({slot.key(claim.value, claim.record): claim for claim in weakest_first}.values())

    def adjustments(self, slot: Slot, candidate: Candidate) -> list[Reason]:
        """Return the reasons of a fitted slot's adjustments that hold for a candidate."""
        return [rule.reason for rule in _compiled(slot).after_model if rule.holds(self._context, candidate)]

    def _weighed(self, slot: Slot) -> Iterable[Claim]:
        """Return a slot's claims as the fitted model, or else its own rules and what labels taught it, weigh them."""
        if slot.rules.fitted:
            from ontocrawl.agents.ranking.ranker import ranked_claims  # late, as it loads the word vectors

            written, adjust = partial(self.written, slot), partial(self.adjustments, slot)
            claims, also_rans = ranked_claims(self._context, slot, written, adjust)
            self.also_rans += also_rans
            return claims
        if slot.learned.terms:
            from ontocrawl.agents.ranking.rivals import reweighed  # late, as above

            return reweighed(self._context, slot, self.written(slot))
        return self.written(slot)

    def _from_text(self, slot: Slot) -> Iterator[Claim]:
        context = self._context
        taken: dict[Span, list[Any]] = {}
        for template, rule in _compiled(slot).in_text:
            if not rule.may_hold(context):
                continue
            for candidate in _candidates(context, slot, template):
                place = (candidate.found.start, candidate.found.end)
                if candidate.found.value not in taken.get(place, ()) and rule.holds(context, candidate):
                    taken.setdefault(place, []).append(candidate.found.value)
                    if rules := _applying(context, slot, candidate, rule):
                        yield self._claim(slot, candidate, rules)

    def _claim(self, slot: Slot, candidate: Candidate, rules: list[CompiledRule]) -> Claim:
        found, block = candidate.found, candidate.block
        weight, reasons = _summed(tuple(rules))
        weight = weight - DOUBT * (1 - found.confidence) - candidate.doubt
        weight -= LATENESS * found.start / (found.start + HALF_LATE)
        evidence = self._context.evidence(found, block)
        record = record_of(self._context, slot, candidate) if slot.rules.record else None
        form = _format_hash(self._context.layout.formats.of(block), block.region, found.start == block.start)
        return Claim(
            slot.owner, slot.name, found.value, reasons, round(weight, 3), evidence, record, form, candidate.support
        )

    def _from_fields(self, slot: Slot) -> Iterator[Claim]:
        for template, rule in _compiled(slot).in_fields:
            for evidence, found in field_values(self._context, slot, template):
                weight = round(rule.weight - DOUBT * (1 - found.confidence), 3)
                yield Claim(slot.owner, slot.name, found.value, (rule.reason,), weight, evidence)


@lru_cache(maxsize=4096)
def _summed(rules: tuple[CompiledRule, ...]) -> tuple[float, Reasons]:
    """Return the weight and the reasons of a template with its adjustments."""
    return sum(rule.weight for rule in rules), tuple(rule.reason for rule in rules)


@lru_cache(maxsize=4096)
def _format_hash(own: TextFormat, region: Region, opens_line: bool) -> int:
    """Return a number for a value's place in its site's template."""
    # Stored readings hold these numbers, so the spelling is fixed.
    elements = " ".join(selector if "." in selector else f"{selector}." for selector in own.elements)
    return crc32(f"{elements} {region} {'bold' * own.bold} {opens_line}".encode(errors="replace"))


def _candidates(context: PageContext, slot: Slot, template: Template) -> Iterable[Candidate]:
    if template.learned:
        from ontocrawl.agents.learned.candidates import learned_candidates  # late, as it needs all of list finding

        return learned_candidates(context, slot, template)
    return (list_candidates if template.list_under else candidates_for)(context, slot, template)


@once_per_page
def _possible_adjustments(context: PageContext, slot: Slot) -> tuple[list[CompiledRule], float]:
    """Return the adjustments that the page does not rule out, and the most that they can add."""
    rules = [rule for rule in _compiled(slot).adjustments if rule.may_hold(context)]
    return rules, sum([rule.weight for rule in rules if rule.weight > 0])


def _applying(context: PageContext, slot: Slot, candidate: Candidate, template: CompiledRule) -> list[CompiledRule]:
    """Return the template and the adjustments that hold, or nothing as soon as the candidate is hopeless.

    Where there are no adjustments to apply, as before a fitted model, every candidate is kept.
    """
    adjustments, most_gain = _possible_adjustments(context, slot)
    rules, floor = [template], slot.rules.least - HOPELESS
    reachable = template.weight + most_gain - DOUBT * (1 - candidate.found.confidence)
    for rule in adjustments:
        if reachable < floor:
            return []
        if holds := rule.holds(context, candidate):
            rules.append(rule)
        if holds != (rule.weight > 0):
            reachable -= abs(rule.weight)
    return rules if reachable >= floor or not _compiled(slot).adjustments else []


def _kept(slot: Slot, claims: list[Claim], page: Page) -> list[Claim]:
    """Return the best claim for each value, up to the number that a slot keeps."""
    if not claims:
        return []
    alike: dict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        alike[slot.key(claim.value, claim.record)].append(claim)
    best = list(map(_best_of, alike.values()))
    if slot.rules.many:
        standing = (claim for claim in best if claim.best_weight >= slot.rules.least)
        return page.limited(sorted(standing, key=lambda claim: claim.evidence.start), KEPT_MANY, "values of a slot")
    return sorted(best, key=lambda claim: -claim.best_weight)[:KEPT]


def _best_of(alike: list[Claim]) -> Claim:
    """Return the best of the claims for one value, with the number of places that state it."""
    if len(alike) == 1:
        return alike[0]
    in_text = len({claim.evidence.start for claim in alike if not claim.evidence.field})
    in_markup = len({claim.evidence.field for claim in alike} - {None})
    return replace(
        max(alike, key=lambda claim: claim.best_weight),
        in_text=max(in_text, *(claim.in_text for claim in alike)),
        in_markup=max(in_markup, *(claim.in_markup for claim in alike)),
    )
