"""Finds what a label introduces, for the types whose values have no shape of their own: "Employer: Oak & Ash"."""

import re
from collections.abc import Iterator

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.page import Block, Region, Span

#: The types that are whatever their label says.
SHAPELESS = ("name", "text", "title", "organization_name")
LONGEST_LABEL = 40
MOST_LABELS = 300
ENTRY_WORDS = 6

_LABEL_END = re.compile(r"(?:\(s\))?[ *]*(?:[:：]+|[-–](?= )|$) ?")
_ENTRY = re.compile(r"(?=[^\s,;])(?:\([^()]{0,60}\)|,(?=\d| (?:Inc|Ltd|LLC|Jr)\b)|[^,;])+")
_BEFORE_LABEL = re.compile(r"(?:^|[|•·;,] ?| [-–] )\W*$")
_NEXT_LABEL = re.compile(r" ?[|•·] ?|(?:,| [-–])? (?:(?:Job|Date|Start|End|Post|Zip|Area|Pay) )?[A-Z][\w/#]+ ?: ")


@once_per_page
def labelled_spans(context: PageContext, concepts: tuple[str, ...]) -> list[Span]:
    """For each label, the rest of its line, or else the cell under it or the next line."""
    return [span for span in dict.fromkeys(_introduced(context, concepts)) if span[0] < span[1]]


def listed_in(context: PageContext, spans: list[Span]) -> Iterator[Span]:
    """The entries of each span that is a list on one line: "pool, gym; parking". A sentence stays whole."""
    for start, end in spans:
        entries = [entry.span() for entry in _ENTRY.finditer(context.page.text, start, end)]
        is_list = all(context.page.text.count(" ", *entry) < ENTRY_WORDS for entry in entries)
        yield from entries if is_list else [(start, end)]


def _introduced(context: PageContext, concepts: tuple[str, ...]) -> Iterator[Span]:
    for start, end in context.matches.of(concepts)[:MOST_LABELS]:
        block = context.page.block_at(start)
        if block.region is Region.NAVIGATION or (after := _label_end(context, block, start, end)) is None:
            continue
        if after < block.end:
            yield after, _value_end(context, block, after)
        elif (value := _below(context, block) or context.neighbour(block, 1)) and not _is_label(value, block):
            first = value.start + len(value.text) - len(value.text.lstrip(": "))
            if first == value.end and (value := context.neighbour(value, 1)):  # the colon has a cell of its own
                first = value.start
            if value:
                yield first, _value_end(context, value, first)


def _label_end(context: PageContext, block: Block, start: int, end: int) -> int | None:
    """Where the value would begin, if the words at a span are a label."""
    text, own = block.text, _element_at(block, start)
    first, last = start - block.start, end - block.start
    closed = _LABEL_END.match(text, last) or (text[last : last + 1] == " " and _LABEL_END.match(text, last + 5))
    if closed and closed.start() > last and text[last : closed.start()].lower() != " name":
        closed = None
    has_colon = bool(closed and closed[0].strip(" *").endswith((":", "：")))
    opens = bool(_BEFORE_LABEL.search(text, 0, first)) or own is not None
    if closed and (opens or (has_colon and ":" in text[:first])):
        is_link = any(link.start <= start < link.end for link in context.scan.links_in(block.start, start))
        return block.start + closed.end() if has_colon or not is_link else None
    if opens and text[first:last].lower().endswith(" by") and _element_at(block, end + 1):  # "Made by <a>Oak Mill</a>"
        return end + 1
    return end + 1 if own == (start, end) and first == 0 and (start, end) in context.page.bold else None


def _element_at(block: Block, start: int) -> Span | None:
    inner = (node for child in block.node.children if child.start <= start < child.end for node in child.walk())
    return next(((n.start, n.end) for n in inner if n.start == start and 0 < n.end - start <= LONGEST_LABEL), None)


def _value_end(context: PageContext, block: Block, start: int) -> int:
    if context.page.text[start - 4 : start].lower() == " by " and (own := _element_at(block, start)):
        return own[1]
    later = (
        first
        for first, last in context.page.bold
        if start < first < block.end and ":" in context.page.text[last - 1 : last + 1]
    )
    if (end := min(later, default=None)) is not None:
        return end
    following = _NEXT_LABEL.search(block.text, start - block.start + 1)
    return block.start + following.start() if following else block.end


def _below(context: PageContext, block: Block) -> Block | None:
    """The cell under a label that stands in a row of labels."""
    grid, cell = context.grid(block), block.item
    if grid is None or cell is None:
        return None
    row, column = grid.places[cell]
    heads = [context.page.block_at(other.start) for other in grid.rows[row] if other and other.end > other.start]
    if len(heads) < 2 or not all(head.bold for head in heads) or row + 1 >= len(grid.rows):
        return None
    under = next(iter(grid.rows[row + 1][column:]), None)
    value = context.page.block_at(under.start) if under and under.end > under.start else None
    return value if value and not value.bold else None


def _is_label(line: Block, label: Block) -> bool:
    """Whether a line is the next label, since the one before it has no value."""
    return len(line.text) > 1 and (line.text.endswith(":") or (line.node.tag == label.node.tag in ("dt", "th")))
