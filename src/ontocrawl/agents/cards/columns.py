"""Names that a table parts into a column of given names and one of family names."""

import re

from ontocrawl.agents.cards.model import Head, node_at
from ontocrawl.agents.context import PageContext
from ontocrawl.lists.examples.heads import LONGEST_NAME
from ontocrawl.page import Block

_HEADER = re.compile(
    r"(?i)(?P<given>(?:first|given|fore) ?names?|first|vorname|pr[ée]nom)"
    r"|(?P<family>(?:last|family|sur) ?names?|last|name|nachname|nom)"
)


def name_in_columns(context: PageContext, line: Block) -> Head | None:
    """The name that begins in this cell and ends in the next, by their columns' headers."""
    if not (part := _part_in(context, line)) or not (following := context.neighbour(line, 1)):
        return None
    is_same_row = line.item and following.item and line.item.parent is following.item.parent
    if not is_same_row or _part_in(context, following) in (None, part) or following.end - line.start > LONGEST_NAME:
        return None
    given, family = (line, following) if part == "given" else (following, line)
    name = " ".join(cell.text.title() if cell.text.isupper() else cell.text for cell in (given, family))
    return Head(line.start, following.end, name, line, node_at(line, line.start, line.end))


def _part_in(context: PageContext, line: Block) -> str | None:
    grid = context.grid(line)
    header = grid.column_header(line.item) if grid and line.item else None
    named = _HEADER.fullmatch(context.page.text, header.start, header.end) if header else None
    return named.lastgroup if named else None
