"""The conditions on concepts around a value: in its sentence, or in the headings above it."""

from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.domain.concepts import Concepts
from ontocrawl.page import Block
from ontocrawl.text.scripts import word_count

#: `after` and `before` allow this many words between the concept and the value.
WORDS_BETWEEN = 2
#: The characters in which `after` looks for its concept, and `before`, and those that look along the sentence.
AFTER_REACH, BEFORE_REACH, REACH = 80, 60, 200
#: A value opens its line within this many characters. `after` then looks at the line above too.
INDENT = 5
#: A longer heading is a sentence rather than the name of a section.
LONGEST_HEADING = 80


def is_after(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    """Return whether the value closely follows one of the concepts."""
    start = candidate.found.start
    if not (spans := context.matches.within(concepts, start - AFTER_REACH, start)):
        return False
    first = 0 if start - candidate.block.start < INDENT else context.layout.sentence(candidate.block, start)[0]
    ends = (end for begin, end in spans if first <= begin and end <= start)
    return any(word_count(context.folded[end:start]) <= WORDS_BETWEEN for end in ends)


def is_before(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    """Return whether one of the concepts closely follows the value."""
    end = candidate.found.end
    if not (spans := context.matches.within(concepts, end, end + BEFORE_REACH)):
        return False
    start, last = spans[0][0], context.layout.sentence(candidate.block, end - 1)[1]
    return start < last and word_count(context.folded[end:start]) <= WORDS_BETWEEN


def is_preceded_by(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    """Return whether one of the concepts stands earlier in the value's sentence."""
    start = candidate.found.start
    spans = context.matches.within(concepts, start - REACH, start)
    return bool(spans) and spans[-1][0] >= context.layout.sentence(candidate.block, start)[0]


def last_cue(context: PageContext, candidate: Candidate, cues: tuple[Concepts, Concepts]) -> bool:
    """Return whether, of two sets of concepts earlier in the sentence, the first has the nearest."""
    start = candidate.found.start
    first = max(context.layout.sentence(candidate.block, start)[0], start - REACH)
    found = (context.matches.within(concepts, first, start) for concepts in cues)
    # Of "have moved" and "moved", the longer counts.
    own, others = (max(((end, -begin) for begin, end in spans), default=(-1, 0)) for spans in found)
    return own > others


def is_near(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    """Return whether one of the concepts stands in the value's sentence."""
    if not (spans := context.matches.within(concepts, candidate.found.start - REACH, candidate.found.end + REACH)):
        return False
    first, last = context.layout.sentence(candidate.block, candidate.found.start)
    return any(first <= start < last for start, _ in spans)


def is_under(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    return lies_under(context, candidate.block, concepts)


def lies_under(context: PageContext, block: Block, concepts: Concepts) -> bool:
    """Return whether a heading above a line has a concept. The main heading counts only right above the line."""
    heading = context.layout.sections.heading_above(block)
    return heading is not None and _heads(context, heading, concepts)


@once_per_page
def _heads(context: PageContext, nearest: Block, concepts: Concepts) -> bool:
    outer = (heading for heading in context.layout.sections.headings_above(nearest) if heading.level > 1)
    short = (heading for heading in (nearest, *outer) if len(heading.text) < LONGEST_HEADING)
    return any(context.matches.any_in(concepts, heading.start, heading.end) for heading in short)


def is_headed(context: PageContext, block: Block, places: tuple[str, ...]) -> bool:
    """Return whether a line is a `heading` or part of the `headline`, if `places` asks for that."""
    return ("heading" in places and block.level > 0) or ("headline" in places and block in context.regions["headline"])
