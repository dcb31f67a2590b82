"""Compiles the conditions of a template or an adjustment into tests of a candidate. `_TESTS` has one for each key."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ontocrawl.agents.conditions.cues import (
    REACH,
    is_after,
    is_before,
    is_headed,
    is_near,
    is_preceded_by,
    is_under,
    last_cue,
)
from ontocrawl.agents.conditions.labels import SHAPELESS, is_introduced, is_superseded, label_spans
from ontocrawl.agents.conditions.repeats import is_abbreviated, is_in_title, is_in_url, is_repeated, words_at
from ontocrawl.agents.conditions.surroundings import is_marked, is_near_subject, is_one_of_many
from ontocrawl.agents.conditions.yes_no import answers_to
from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.agents.reasons import Reason, ReasonKind
from ontocrawl.agents.site import url_words
from ontocrawl.domain.concepts import Concepts
from ontocrawl.domain.patterns import finds
from ontocrawl.domain.schema import Adjustment, Conditions, Template
from ontocrawl.page import Region
from ontocrawl.plugins import bundled
from ontocrawl.values.types import value_type

#: `beside` looks this many characters to each side, over short lines too.
BESIDE = 70
#: It looks at this many lines to each side, and at values of at least this confidence.
BESIDE_LINES, BESIDE_CONFIDENCE = 2, 0.6
#: An address is found at its first line, which may be this far above what is beside its last.
ADDRESS_LINES = 6
#: `alone` allows this many other letters on the value's line, among fewer than so many characters.
SPARE_LETTERS, SPARE_CHARACTERS = 12, 100

Test = Callable[[PageContext, Candidate, Any], bool]


def _in(context: PageContext, candidate: Candidate, places: tuple[str, ...]) -> bool:
    block = candidate.block
    is_past_top = block.region is Region.TOP and candidate.found.start > context.page.top_end
    if block.region in places and (not is_past_top or Region.BODY in places):
        return True
    return is_headed(context, block, places)


def _labelled(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    if candidate.type == "yes_no":
        return any(answer.found == candidate.found for answer in answers_to(context, concepts))
    if candidate.type in (*SHAPELESS, "postal_address"):
        return is_introduced(context, candidate, concepts)
    if candidate.type == "place" and is_introduced(context, candidate, concepts):
        return True
    return any(context.matches.any_in(concepts, start, end) for start, end in label_spans(context, candidate))


def _contains(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    return context.matches.any_in(concepts, candidate.found.start, candidate.found.end)


def _page_named(context: PageContext, _: object, concepts: Concepts) -> bool:
    return context.name_matches.has(concepts)


def _links_to(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    link = context.scan.link_over(candidate.found)
    return link is not None and context.matcher.match(url_words(link.url)).has(concepts)


def _beside(context: PageContext, candidate: Candidate, kinds: tuple[str, ...]) -> bool:
    start, end = candidate.found.start - BESIDE, candidate.found.end + BESIDE
    above = ADDRESS_LINES if "postal_address" in kinds else BESIDE_LINES
    lines = context.page.blocks[max(candidate.block.index - above, 0) : candidate.block.index + BESIDE_LINES + 1]
    blocks = (
        b for b in lines if b.start < end and b.end > start and (b is candidate.block or len(b.text) < 2 * BESIDE)
    )
    values = (value for block in blocks for kind in kinds for value in context.values(kind, block))
    return any(value.confidence >= BESIDE_CONFIDENCE and value.start < end and value.end > start for value in values)


def _is(context: PageContext, candidate: Candidate, traits: tuple[str, ...]) -> bool:
    if not candidate.found.traits.isdisjoint(traits):
        return True
    if value_type(candidate.type).has_role(context.scan, candidate.found, traits):
        return True
    if ("ended" in traits or "ongoing" in traits) and _period(context, candidate) in traits:
        return True
    if "superseded" in traits and is_superseded(context, candidate):
        return True
    return (
        "struck" in traits
        and candidate.type != "date"
        and context.page.is_struck(candidate.found.start, candidate.found.end)
    )


def _period(context: PageContext, candidate: Candidate) -> str | None:
    return context.layout.period_at(candidate.block, candidate.found.start)


def _pattern(context: PageContext, candidate: Candidate, pattern: str) -> bool:
    return finds(pattern, words_at(context, candidate))


def _alone(context: PageContext, candidate: Candidate, _: bool) -> bool:
    rest = (
        context.folded[candidate.block.start : candidate.found.start]
        + context.folded[candidate.found.end : candidate.block.end]
    )
    return len(rest) < SPARE_CHARACTERS and sum(map(str.isalpha, rest)) <= SPARE_LETTERS


def _bold(context: PageContext, candidate: Candidate, _: bool) -> bool:
    return candidate.block.level > 0 or any(start <= candidate.found.start < end for start, end in context.page.bold)


def _page_says(context: PageContext, _: object, concepts: Concepts) -> bool:
    return context.matches.any_in(concepts, 0, context.page.top_end)


def _page_headed(context: PageContext, _: object, concepts: Concepts) -> bool:
    blocks = (*context.regions[Region.TITLE], *context.regions["headline"])
    return any(context.matches.any_in(concepts, block.start, block.end) for block in blocks)


# Cheapest first.
_TESTS: dict[str, Test] = {
    "in_": _in,
    "is_": _is,
    "hidden": lambda context, candidate, _: candidate.block.hidden,
    "page_named": _page_named,
    "page_headed": _page_headed,
    "page_says": _page_says,
    "contains": _contains,
    "alone": _alone,
    "after": is_after,
    "before": is_before,
    "preceded_by": is_preceded_by,
    "near": is_near,
    "under": is_under,
    "bold": _bold,
    "near_subject": is_near_subject,
    "marked": is_marked,
    "labelled": _labelled,
    "pattern": _pattern,
    "line": lambda context, candidate, pattern: finds(pattern, candidate.block.text[:REACH]),
    "in_url": is_in_url,
    "in_title": is_in_title,
    "in_byline": lambda context, candidate, _: bundled("conditions", "in_byline")(context, candidate),
    "repeated": is_repeated,
    "links_to": _links_to,
    "beside": _beside,
    "one_of_many": is_one_of_many,
    "abbreviated": is_abbreviated,
}
#: The conditions that can hold only on a page whose text has one of their concepts.
_CUES = ("contains", "after", "before", "preceded_by", "near", "under", "labelled")


@dataclass(frozen=True, slots=True, eq=False)
class CompiledRule:
    """A template or an adjustment. It holds if all of `needs` do, and none of `vetoes`."""

    needs: tuple[tuple[Test, Any], ...]
    vetoes: tuple[tuple[Test, Any], ...]
    weight: float
    #: What a claim is given when the rule holds.
    reason: Reason
    #: The concepts that `needs` look for in the page's text, and those of `needs` that ask about the page alone.
    cues: tuple[Concepts, ...]
    of_page: tuple[tuple[Callable[[PageContext, None, Concepts], bool], Concepts], ...]

    @classmethod
    def of(cls, written: Adjustment) -> "CompiledRule":
        """Compile a rule as a domain has written it."""
        wording = written.says or _wording(written) or (f"not {vetoes}" if (vetoes := _wording(written.unless)) else "")
        asked = (_page_named, written.page_named), (_page_headed, written.page_headed), (_page_says, written.page_says)
        of_page = tuple((test, concepts) for test, concepts in asked if concepts)
        reason = Reason(_kind_of(written), wording or "anywhere", written.weight)
        cues = tuple(concepts for name in _CUES if (concepts := getattr(written, name)))
        return cls(_tests(written), _tests(written.unless), written.weight, reason, cues, of_page)

    @property
    def is_costly(self) -> bool:
        """Whether it has to recognise further values."""
        return any(test in (_beside, is_abbreviated, is_one_of_many) for test, _ in (*self.needs, *self.vetoes))

    def may_hold(self, context: PageContext) -> bool:
        """Return False if the page alone rules it out, so that no value need be looked for."""
        for concepts in self.cues:
            if not context.matches.of(concepts):
                return False
        return not self.of_page or all(test(context, None, concepts) for test, concepts in self.of_page)

    def holds(self, context: PageContext, candidate: Candidate) -> bool:
        """Return whether a candidate meets all conditions."""
        for test, argument in self.needs:
            if not test(context, candidate, argument):
                return False
        for test, argument in self.vetoes:  # noqa: SIM110 (a generator costs more than most tests)
            if test(context, candidate, argument):
                return False
        return True


def _kind_of(written: Adjustment) -> ReasonKind:
    if not isinstance(written, Template):
        return ReasonKind.ADJUSTMENT
    return ReasonKind.DISCOVERY if written.learned else ReasonKind.TEMPLATE


def _tests(conditions: Conditions) -> tuple[tuple[Test, Any], ...]:
    tests = [(test, argument) for name, test in _TESTS.items() if (argument := getattr(conditions, name))]
    if conditions.not_since:
        tests.append((last_cue, (conditions.preceded_by, conditions.not_since)))
    return tuple(tests)


def _wording(conditions: Conditions) -> str:
    stated = conditions.model_dump(by_alias=True, exclude_defaults=True, exclude={"weight", "unless", "says"})
    return ", ".join(_worded(name.replace("_", " "), value) for name, value in stated.items())


def _worded(name: str, value: Any) -> str:
    return name if value is True else f"{name} {'/'.join(value) if isinstance(value, tuple) else value}"
