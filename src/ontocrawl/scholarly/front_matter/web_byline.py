"""The lines under a web page's headline that say who wrote it, and where it appeared."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, takewhile

from ontocrawl.agents.context import PRINTED, Candidate, PageContext, once_per_page
from ontocrawl.late import late_compile
from ontocrawl.page import OWN_REGIONS, Block, Span
from ontocrawl.scholarly.front_matter.addresses import DEPARTMENT
from ontocrawl.scholarly.front_matter.imprint import find_issue, find_venues
from ontocrawl.scholarly.words import any_of
from ontocrawl.values import Found, key
from ontocrawl.values.names import LIKELY, POSSIBLE, split_names
from ontocrawl.values.places import gazetteer

#: A byline lies within this many lines of the headline.
REACH = 40
#: Names of people and organisations are at least this share of its letters.
SHARE = 0.55
LONGEST_LINE = 700
#: The search ends at a paragraph of this length, this many lines after the byline, or at a heading of this level.
SHORTEST_PARAGRAPH, LONGEST_GAP, LOWEST_HEADING = 300, 3, 3
#: The venue is among this many lines after the byline.
NOTE_LINES = 4
#: What ties an affiliation to its authors.
MARKS = "123456789¹²³†‡"

_LABEL = late_compile(rf"{any_of('not_in_institutions')}s?\W*", re.IGNORECASE)
_CITE_AS = late_compile(rf"{any_of('cite_as')}\b", re.IGNORECASE)


def in_byline(context: PageContext, candidate: Candidate) -> bool:
    """Return whether a value stands in a web page's byline: as one of its people, or else outside their names.

    The department and the country in an author's address are no organisations of their own.
    """
    if (people := _byline(context).get(candidate.block)) is None:
        return False
    found = candidate.found
    if candidate.type == "organization_name" and (DEPARTMENT.match(found.value) or gazetteer.country(key(found.value))):
        return False
    return _overlaps(found, people) == (candidate.type == "person_name")


def _authors(context: PageContext) -> list[Span]:
    return [(name.start, name.end) for people in _byline(context).values() for name in people]


@once_per_page
def _notes(context: PageContext) -> list[Span]:
    """Return the spans of the lines around the byline, and of those that say how to cite the paper."""
    below = _below_headline(context)
    end = max(map(below.index, _byline(context)), default=0) + 1 + NOTE_LINES
    opening = takewhile(lambda line: len(line.text) < SHORTEST_PARAGRAPH, below[:end])
    cited = (
        line if len(line.text) > len(following.text) else following
        for line, following in pairwise(below)
        if _CITE_AS.match(line.text)
    )
    return [(line.start, line.end) for line in (*opening, *cited) if len(line.text) < LONGEST_LINE]


#: The parts of front matter that a web page has too.
WEB_PARTS: dict[str, Callable[[PageContext], list[Span]]] = {
    "authors": _authors,
    "venue": lambda context: find_venues(context.page.text, _notes(context)),
    "issue": lambda context: find_issue(context.page.text, _notes(context)),
}


def _below_headline(context: PageContext) -> list[Block]:
    headline = max(context.regions["headline"], key=lambda b: (b.text.count(" ") > 2, -(b.level or 9)), default=None)
    if headline is None or context.page.format in PRINTED:
        return []
    below = context.page.blocks[headline.index + 1 : headline.index + REACH]
    return [line for line in below if line.region in OWN_REGIONS and not (line.node is headline.node and line.level)]


@once_per_page
def _byline(context: PageContext) -> dict[Block, list[Found]]:
    """Return the byline's lines, each with its people."""
    lines: dict[Block, list[Found]] = {}
    last: Block | None = None
    for block in _below_headline(context):
        is_marked = last is not None and block.text[0] in MARKS
        people, organizations = [] if is_marked else _people(context, block), _organizations(context, block)
        if last and not people and lines[last] and _is_set_like(context, block, last):
            people = [replace(name, confidence=LIKELY) for name in _listed_names(block, organizations)]
        if last and not people and (is_marked or _may_be_affiliation(context, block, last)):
            organizations = context.values("organization_name", block)
        named = sum(found.end - found.start for found in (*people, *organizations))
        is_sure = any(name.confidence >= LIKELY for name in people) or (last and organizations)
        if is_sure and named >= SHARE * sum(map(str.isalpha, block.text)) and len(block.text) < LONGEST_LINE:
            lines[block], last = people, block
        elif len(block.text) > SHORTEST_PARAGRAPH or (last and _is_past(block, last)):
            break
    return lines


def _organizations(context: PageContext, block: Block) -> list[Found]:
    return [other for other in context.values("organization_name", block) if "proper_name" not in other.traits]


def _people(context: PageContext, block: Block) -> list[Found]:
    """Return the people on a line. Between two of them, an unfamiliar name is a person's too."""
    places = [
        place for place in context.values("place", block) if "city" not in place.traits or "confirmed" in place.traits
    ]
    others = [*_organizations(context, block), *places]
    names = (name for name in context.values("person_name", block) if name.confidence >= POSSIBLE)
    people = [name for name in names if not _overlaps(name, others)]
    if len(people) > 1 and not others and len(block.text) < LONGEST_LINE:
        people += (name for name in _listed_names(block, people) if name.start < people[-1].start)
    return sorted(people, key=lambda name: name.start)


def _listed_names(block: Block, taken: list[Found]) -> list[Found]:
    names = (name.moved(block.start) for name in split_names(block.text[:LONGEST_LINE]))
    return [name for name in names if not _overlaps(name, taken)]


def _overlaps(found: Found, others: list[Found]) -> bool:
    return any(other.start < found.end and found.start < other.end for other in others)


def _is_set_like(context: PageContext, block: Block, other: Block) -> bool:
    """Return whether two lines are entries of one list of names, with a comma between them."""
    between = context.page.text[other.end - 1 : block.start + 1]
    return "," in between and context.layout.formats.of(block) == context.layout.formats.of(other)


def _may_be_affiliation(context: PageContext, block: Block, last: Block) -> bool:
    """Return whether a line directly follows the byline, and is no heading, date, link or label."""
    is_other = block.level or any(map(str.isdigit, block.text)) or _LABEL.fullmatch(block.text)
    return last.index + 1 == block.index and not (is_other or context.scan.links_in(block.start, block.end - 1))


def _is_past(block: Block, last: Block) -> bool:
    return block.index - last.index > LONGEST_GAP or 0 < block.level <= LOWEST_HEADING
