"""The lines under a web page's headline that say who wrote it, and where."""

from ontocrawl.agents.context import PRINTED, Candidate, PageContext, once_per_page
from ontocrawl.page import Block
from ontocrawl.values import Found
from ontocrawl.values.names import LIKELY, POSSIBLE

#: A byline lies within this many lines of the headline.
REACH = 30
#: Names of people and organisations are at least this share of its letters.
SHARE = 0.55
LONGEST_LINE = 700
#: The search ends at a paragraph of this length, this many lines after the byline, or at a heading of this level.
SHORTEST_PARAGRAPH, LONGEST_GAP, LOWEST_HEADING = 300, 3, 3
#: What ties an affiliation to its authors.
MARKS = "123456789¹²³†‡"


def in_byline(context: PageContext, candidate: Candidate) -> bool:
    """Return whether a value stands in a web page's byline: as one of its people, or else outside their names."""
    if candidate.block not in _byline(context):
        return False
    if candidate.type == "person_name":
        return candidate.found in _people(context, candidate.block)
    return not any(
        p.start < candidate.found.end and candidate.found.start < p.end for p in _people(context, candidate.block)
    )


def _organizations(context: PageContext, block: Block) -> list[Found]:
    return [other for other in context.values("organization_name", block) if "proper_name" not in other.traits]


def _people(context: PageContext, block: Block) -> list[Found]:
    places = [
        place for place in context.values("place", block) if "city" not in place.traits or "confirmed" in place.traits
    ]
    others = [*_organizations(context, block), *places]
    names = (name for name in context.values("person_name", block) if name.confidence >= POSSIBLE)
    return [name for name in names if not any(o.start < name.end and name.start < o.end for o in others)]


def _is_plain(context: PageContext, block: Block) -> bool:
    return not (block.level or any(map(str.isdigit, block.text)) or context.scan.links_in(block.start, block.end - 1))


def _is_past(block: Block, last: Block) -> bool:
    return block.index - last.index > LONGEST_GAP or 0 < block.level <= LOWEST_HEADING


@once_per_page
def _byline(context: PageContext) -> list[Block]:
    headline = max(context.regions["headline"], key=lambda b: (b.text.count(" ") > 2, -(b.level or 9)), default=None)
    if headline is None or context.page.format in PRINTED:
        return []
    lines: list[Block] = []
    for block in context.page.blocks[headline.index + 1 : headline.index + REACH]:
        if block.node is headline.node and block.level:
            continue
        people, organizations = _people(context, block), _organizations(context, block)
        named = sum(found.end - found.start for found in (*people, *organizations))
        if lines and (block.text[0] in MARKS or (lines[-1].index + 1 == block.index and _is_plain(context, block))):
            organizations = context.values("organization_name", block)
            named = sum(found.end - found.start for found in organizations)
        is_sure = any(name.confidence >= LIKELY for name in people) or (lines and organizations)
        if is_sure and named >= SHARE * sum(map(str.isalpha, block.text)) and len(block.text) < LONGEST_LINE:
            lines.append(block)
        elif len(block.text) > SHORTEST_PARAGRAPH or (lines and _is_past(block, lines[-1])):
            break
    return lines
