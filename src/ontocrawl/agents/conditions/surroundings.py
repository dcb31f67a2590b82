"""The conditions on the page around a value: the names in its markup, the page's subject, and lines like its own."""

from itertools import islice

from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.agents.site import url_words
from ontocrawl.layout import node_at
from ontocrawl.page import Block, Node, Span
from ontocrawl.values.links import image_element
from ontocrawl.values.places import is_place

#: `marked` looks at this many elements around a value, while they hold no more than so many other characters.
MARKED_LEVELS, MARKED_SPARE = 4, 120
#: `near_subject` allows this many lines and characters after the subject's name.
SUBJECT_LINES, SUBJECT_REACH = 14, 500
#: This many different values in the same markup make a list.
MANY = 3
#: `one_of_many` looks at this many like lines.
MOST_ALIKE = 100

_NAMING = ("class", "alt", "id", "itemprop", "property", "data-testid", "data-test", "data-automation")


def is_marked(context: PageContext, candidate: Candidate, concepts: tuple[str, ...]) -> bool:
    """Return whether an element that holds little but the value has a concept in its names."""
    start, end = candidate.found.start, candidate.found.end
    picture = image_element(context.scan, candidate.found) if candidate.type == "image" else None
    for node in islice((picture or node_at(candidate.block, start, start + 1)).lineage(), MARKED_LEVELS):
        if (node.end - node.start) - (end - start) > MARKED_SPARE:
            break
        if node.attrs and names_concept(context, node, concepts):
            return True
    return False


def names_concept(context: PageContext, node: Node, concepts: tuple[str, ...]) -> bool:
    """Return whether an element's class, id or like attribute has one of the concepts."""
    names = " , ".join(name for attribute in _NAMING if (name := node.attrs.get(attribute)))
    return bool(names) and context.matcher.match(url_words(names[:200])).has(concepts)


def marked_spans(context: PageContext, concepts: tuple[str, ...]) -> list[Span]:
    """Return the short elements whose names have one of the concepts."""
    short = (node for node in context.page.root.walk() if node.attrs and 0 < node.end - node.start <= 2 * MARKED_SPARE)
    return [(node.start, node.end) for node in short if names_concept(context, node, concepts)]


@once_per_page
def subject_lines(context: PageContext) -> list[Block]:
    """Return the lines that repeat the longest part of the title that is neither the site's name nor a place."""
    subjects = context.scan.subjects
    echoed = {words for own in subjects.echoes.values() for words in own}
    telling = [words for words in echoed if not subjects.is_site(words) and not is_place(words)]
    headed = {words for block, own in subjects.echoes.items() if 0 < block.level <= 2 for words in own}
    best = max(
        telling, key=lambda words: (subjects.title.startswith(words) + (words in headed), len(words)), default=None
    )
    lines = [block for block, own in subjects.echoes.items() if best in own]
    prominent = [block for block in lines if block.level] or lines
    return prominent[:2] or [block for block in context.regions["heading"] if block.level == 1][-1:]


def is_near_subject(context: PageContext, candidate: Candidate, _: bool) -> bool:
    """Return whether the value stands shortly after one of `subject_lines`."""
    return any(
        0 <= candidate.block.index - line.index <= SUBJECT_LINES and candidate.found.start - line.end <= SUBJECT_REACH
        for line in subject_lines(context)
    )


def is_one_of_many(context: PageContext, candidate: Candidate, _: bool) -> bool:
    """Return whether lines set like the value's, each in an element of its own, have several other values."""
    alike = context.layout.formats.alike(candidate.block)[:MOST_ALIKE]
    kind = "text" if candidate.type == "choice" else candidate.type
    firsts = {block.node: values[0] for block in reversed(alike) if (values := context.values(kind, block))}
    return len({str(found.value) for found in firsts.values()}) >= MANY
