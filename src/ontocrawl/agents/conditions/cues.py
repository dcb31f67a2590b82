"""The conditions on concepts around a value: in its sentence, or in the headings above it."""

from ontocrawl.agents.context import Candidate, PageContext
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

Concepts = tuple[str, ...]


def is_after(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    """Return whether the value closely follows one of the concepts."""
    start = candidate.found.start
    opens_line = start - candidate.block.start < INDENT
    first = (
        start - AFTER_REACH
        if opens_line
        else max(context.layout.sentence(candidate.block, start)[0], start - AFTER_REACH)
    )
    spans = context.matches.within(concepts, first, start)
    return any(end <= start and word_count(context.folded[end:start]) <= WORDS_BETWEEN for _, end in spans)


def is_before(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    """Return whether one of the concepts closely follows the value."""
    end = candidate.found.end
    spans = context.matches.within(
        concepts, end, min(context.layout.sentence(candidate.block, end - 1)[1], end + BEFORE_REACH)
    )
    return any(word_count(context.folded[end:start]) <= WORDS_BETWEEN for start, _ in spans)


def is_preceded_by(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    """Return whether one of the concepts stands earlier in the value's sentence."""
    start = candidate.found.start
    return context.matches.any_in(
        concepts, max(context.layout.sentence(candidate.block, start)[0], start - REACH), start
    )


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
    first, last = context.layout.sentence(candidate.block, candidate.found.start)
    return context.matches.any_in(
        concepts, max(first, candidate.found.start - REACH), min(last, candidate.found.end + REACH)
    )


def is_under(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    return lies_under(context, candidate.block, concepts)


def lies_under(context: PageContext, block: Block, concepts: Concepts) -> bool:
    """Return whether a heading above a line has a concept. The main heading counts only right above the line."""
    for distance, heading in enumerate(context.layout.sections.headings_above(block)):
        counts = len(heading.text) < LONGEST_HEADING and (heading.level > 1 or not distance)
        if counts and context.matches.any_in(concepts, heading.start, heading.end):
            return True
    return False


def lies_in(context: PageContext, block: Block, places: tuple[str, ...]) -> bool:
    """Return whether a line is in one of the regions that `in` names."""
    return block.region in places or is_headed(context, block, places)


def is_headed(context: PageContext, block: Block, places: tuple[str, ...]) -> bool:
    """Return whether a line is a `heading` or part of the `headline`, if `places` asks for that."""
    return ("heading" in places and block.level > 0) or ("headline" in places and block in context.regions["headline"])
