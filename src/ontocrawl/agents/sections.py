"""Divides a page among labels that compete, so that each line belongs to the innermost one."""

import re
from dataclasses import dataclass

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.page import IMPLIED_HEADING, OWN_REGIONS, Block

LONGEST_HEADING = 90
LARGEST_CARD = 200
#: A line that is no heading is a label if it has at most this many other letters, or this many before a colon.
SPARE_LETTERS, BEFORE_COLON = 14, 45

_LABEL_END = re.compile(r"\s*[:：]|\s[-–—]\s")
# In a timetable, a label holds until the next time.
_CLOCK = re.compile(r"\W?\d\d?[:.h]\d\d\b")
_LINE = IMPLIED_HEADING + 1


@dataclass(frozen=True, slots=True)
class Line:
    """A block from `start` on, and the concept that labels it."""

    block: Block
    start: int
    concept: str


@once_per_page
def labelled_lines(context: PageContext, concepts: frozenset[str]) -> list[Line]:
    """The body's lines that stand under one of the concepts. What the site calls the page labels its opening."""
    marks: dict[Block, list[tuple[int, int, str]]] = {}
    for name in sorted(concepts):
        for start, end in context.matches.spans.get(name, ()):
            marks.setdefault(context.page.block_at(start), []).append((start, end, name))
    named = [(end - start, c) for c in concepts for start, end in context.name_matches.spans.get(c, ())]
    opening = max(named)[1] if named else None
    if not marks and not opening:
        return []
    lines: list[Line] = []
    #: The labels in force, outermost first, each with its rank and the number of lines that came before it.
    stack: list[tuple[int, str | None, int]] = [(0, opening, 0)]
    for block in context.page.blocks:
        if block.region not in OWN_REGIONS:
            continue
        concept, end = _label(context, block, marks.get(block, []))
        if stack[-1][0] >= IMPLIED_HEADING and _CLOCK.match(block.text) and _has_names(context, lines[stack[-1][2] :]):
            stack.pop()
        if concept and end < block.end and _has_names(context, [Line(block, end, concept)]):
            lines.append(Line(block, end, concept))
        elif concept and (end < block.end or _CLOCK.match(block.text)) and not (block.level and end == block.end):
            _close(stack, _LINE)
            stack.append((_LINE, concept, len(lines)))
            lines += [Line(block, end, concept)] * (end < block.end)
        elif concept:
            _close(stack, block.level or _LINE)
            stack.append((block.level or _LINE, concept, len(lines)))
        elif block.level and not (
            _stays_inside(context, block, stack[-1], len(lines)) or _on_a_card(context, block, lines)
        ):
            _close(stack, block.level)
            stack.append((block.level, None if len(stack) == 1 and lines else stack[-1][1], len(lines)))
        elif current := _column_label(context, block, marks) or stack[-1][1]:
            lines.append(Line(block, block.start, current))
    return lines


def _column_label(context: PageContext, block: Block, marks: dict[Block, list[tuple[int, int, str]]]) -> str | None:
    """The concept that heads a cell's column, where lists stand side by side."""
    grid = context.grid(block)
    header = grid.column_header(block.item) if grid and block.item else None
    if header is None or header.tag != "th" or header.start == header.end:
        return None
    first = context.page.block_at(header.start)
    return _label(context, first, marks.get(first, []))[0] if first.text.count(" ") else None


def _has_names(context: PageContext, lines: list[Line]) -> bool:
    names = ((line, name) for line in lines[-20:] for name in context.values("person_name", line.block))
    return any(name.confidence >= 0.6 and name.start >= line.start for line, name in names)


def _close(stack: list[tuple[int, str | None, int]], level: int) -> None:
    while stack[-1][0] >= level:
        stack.pop()


def _stays_inside(context: PageContext, heading: Block, label: tuple[int, str | None, int], lines: int) -> bool:
    """Whether a heading is an entry of the list that is open, as on a card, or only a subheading of it."""
    level, concept, lines_before = label
    if concept is None:
        return False
    names = context.values("person_name", heading) if len(heading.text) < 2 * LONGEST_HEADING else []
    is_entry = bool(names) and names[0].confidence >= 0.6 and names[0].start - heading.start < 30
    return is_entry or heading.level > level > 0 or (lines == lines_before and heading.level > 2)


def _on_a_card(context: PageContext, heading: Block, lines: list[Line]) -> bool:
    """Whether a heading only says more of the name just above it, with which it shares a small box."""
    box = heading.node.parent
    if not box or not lines or lines[-1].block.index + 1 != heading.index or box.end - box.start > LARGEST_CARD:
        return False
    return box.start == lines[-1].block.start and _has_names(context, lines[-1:])


def _label(context: PageContext, block: Block, marks: list[tuple[int, int, str]]) -> tuple[str | None, int]:
    """The concept that a line opens with, and where that label ends."""
    marks = [mark for mark in marks if mark[1] <= block.end]
    if not marks:
        return None, 0
    stop = _LABEL_END.search(block.text, min(end for _, end, _ in marks) - block.start, BEFORE_COLON + 20)
    limit = block.start + stop.start() if stop else block.end
    start, end, concept = max((mark for mark in marks if mark[1] <= limit), key=lambda m: (m[1] - m[0], m[0]))
    beside = context.page.text[block.start : start] + context.page.text[end:limit].partition("(")[0]
    spare = sum(map(str.isalpha, beside))
    introduces = block.text.endswith(":") and block.end - end < BEFORE_COLON
    is_heading = block.level and len(block.text) <= LONGEST_HEADING
    if not (introduces or is_heading or spare <= (BEFORE_COLON if stop and ":" in stop[0] else SPARE_LETTERS)):
        return None, 0
    names = [name for name in context.values("person_name", block) if name.confidence >= 0.65]
    is_remark = start > block.start + 5 and "(" in context.page.text[block.start : start]
    if not introduces and (is_remark or any(name.end <= start for name in names)):  # an entry with its role
        return None, 0
    if stop and spare <= BEFORE_COLON:
        return concept, block.start + stop.end()
    return concept, end if any(name.start >= end for name in names) else block.end
