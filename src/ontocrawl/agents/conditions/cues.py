"""The concepts that stand around a value: in its sentence, or in the headings above it."""

from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.page import Block

#: `after` and `before` allow this many words between the concept and the value.
WORDS_BETWEEN = 2
REACH = 200

Concepts = tuple[str, ...]


def is_after(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    start = candidate.found.start
    opens_line = start - candidate.block.start < 5
    first = start - 80 if opens_line else max(context.sentence(candidate.block, start)[0], start - 80)
    spans = context.matches.within(concepts, first, start)
    return any(end <= start and len(context.folded[end:start].split()) <= WORDS_BETWEEN for _, end in spans)


def is_before(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    end = candidate.found.end
    spans = context.matches.within(concepts, end, min(context.sentence(candidate.block, end - 1)[1], end + 60))
    return any(len(context.folded[end:start].split()) <= WORDS_BETWEEN for start, _ in spans)


def is_preceded_by(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    start = candidate.found.start
    return context.matches.any_in(concepts, max(context.sentence(candidate.block, start)[0], start - REACH), start)


def last_cue(context: PageContext, candidate: Candidate, cues: tuple[Concepts, Concepts]) -> bool:
    """Whether, of two sets of concepts earlier in the sentence, one of the first is the nearest."""
    start = candidate.found.start
    first = max(context.sentence(candidate.block, start)[0], start - REACH)
    own, others = (max(context.matches.within(concepts, first, start), default=(-1, -1)) for concepts in cues)
    return own > others


def is_near(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    first, last = context.sentence(candidate.block, candidate.found.start)
    return context.matches.any_in(
        concepts, max(first, candidate.found.start - REACH), min(last, candidate.found.end + REACH)
    )


def is_under(context: PageContext, candidate: Candidate, concepts: Concepts) -> bool:
    return lies_under(context, candidate.block, concepts)


def lies_under(context: PageContext, block: Block, concepts: Concepts) -> bool:
    """The page's main heading counts only for the lines right below it."""
    heading = block.heading
    while heading is not None:
        counts = len(heading.text) < 80 and (heading.level > 1 or heading is block.heading)
        if counts and context.matches.any_in(concepts, heading.start, heading.end):
            return True
        heading = heading.heading
    return False


def lies_in(context: PageContext, block: Block, places: tuple[str, ...]) -> bool:
    return block.region in places or is_headed(context, block, places)


def is_headed(context: PageContext, block: Block, places: tuple[str, ...]) -> bool:
    return ("heading" in places and block.level > 0) or ("headline" in places and block in context.regions["headline"])
