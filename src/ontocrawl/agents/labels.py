"""Finds the words that label a value: before or after it on its line, in its table's headers, or on the next line."""

import re

from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.page import Block, Node, Span
from ontocrawl.values import Found
from ontocrawl.values.months import WEEKDAYS

LONGEST_LABEL = 130
LONGEST_RUN = 60

_WORD = re.compile(r"[^\W\d_]{2,}")
# Words that stand between a label and its value, or between a value and the one that replaces it.
_FILLERS = WEEKDAYS | frozenset(
    """am pm aoe utc gmt cet cest pst pdt est edt time anywhere earth on at by to the of in is or and until new now
    one two week weeks days again
    extended extension postponed updated firm final strict hard closed passed was tentative st nd rd th""".split()  # noqa: SIM905
)
_CLAUSE = re.compile(r"[;|•]")


def label_spans(context: PageContext, candidate: Candidate) -> list[Span]:
    place = (candidate.type, candidate.found.start)
    if place not in context.labels:
        context.labels[place] = (
            _on_line(context, candidate) or _in_table(context, candidate) or _on_next_line(context, candidate)
        )
    return context.labels[place]


def is_superseded(context: PageContext, candidate: Candidate) -> bool:
    """Whether a later date stands right beside this one, as its replacement does."""
    if candidate.type != "date" or len(dates := context.values("date", candidate.block)) < 2:
        return False
    groups = _groups(context, candidate.type, candidate.block, (candidate.block.start, candidate.block.end))
    start, end = next((group for group in groups if group[1] > candidate.found.start), (0, 0))
    own, alike = candidate.found.value["end"], (date for date in dates if start <= date.start < end)
    later = (date.value["end"] for date in alike if "struck" not in date.traits)
    return any(day > own if len(day) == len(own) else day[-5:] > own[-5:] for day in later)


def _has_words(context: PageContext, start: int, end: int) -> bool:
    return any(word not in _FILLERS for word in _WORD.findall(context.folded, start, min(end, start + LONGEST_LABEL)))


@once_per_page
def _groups(context: PageContext, kind: str, block: Block, within: Span) -> list[Span]:
    """Values with no words between them share a label, as a date does with its replacement."""
    groups: list[Span] = []
    for value in (value for value in context.values(kind, block) if within[0] <= value.start <= within[1]):
        if groups and not _has_words(context, groups[-1][1], value.start):
            groups[-1] = (groups[-1][0], value.end)
        else:
            groups.append((value.start, value.end))
    return groups


def _on_line(context: PageContext, candidate: Candidate) -> list[Span]:
    first, last = context.sentence(candidate.block, candidate.found.start)
    groups = (
        _groups(context, candidate.type, candidate.block, (first, last))
        if _siblings(context, candidate, candidate.block)
        else []
    )
    groups = groups or [(candidate.found.start, candidate.found.end)]
    at = next((n for n, (_, end) in enumerate(groups) if end > candidate.found.start), len(groups) - 1)
    start, end = groups[at]
    before = (max(groups[at - 1][1] if at else first, start - LONGEST_LABEL), start)
    after = (end, min(groups[at + 1][0] if at + 1 < len(groups) else last, end + LONGEST_LABEL))
    bracket = context.page.text.rfind("(", *before)
    if at and bracket >= 0 and ")" not in context.page.text[bracket:start] and _has_words(context, bracket, start):
        return [(bracket, start)]
    if _has_words(context, first, groups[0][0]):
        if clauses := [*_CLAUSE.finditer(context.page.text, *before)]:
            before = (clauses[-1].end(), start) if _has_words(context, clauses[-1].end(), start) else before
        remark = at + 1 == len(groups) and context.page.text[end : end + 2].strip()[:1] == "("
        return [before, after] if remark else [before]
    if not _has_words(context, *after):
        return []
    if context.page.text[after[0] : after[0] + 3].strip(" ,.")[:1] in (
        "(",
        "[",
    ):  # a remark, and the label is elsewhere
        return [
            *[after] * (at + 1 == len(groups)),
            *(_in_table(context, candidate) or _on_next_line(context, candidate)),
        ]
    return [after, *_in_table(context, candidate)[:1], *_lead_in(context, candidate.block)]


def _lead_in(context: PageContext, block: Block) -> list[Span]:
    """The line before, if it is a short one that ends in a colon."""
    before = context.neighbour(block, -1)
    return [(before.start, before.end)] if before and before.text.endswith(":") and len(before.text) < 40 else []


def _siblings(context: PageContext, candidate: Candidate, block: Block) -> list[Found]:
    return context.values(candidate.type, block) if candidate.type not in ("choice", "name", "text", "title") else []


def _is_bare(context: PageContext, candidate: Candidate, block: Block) -> bool:
    """Whether the line holds values of the spot's type and no label."""
    if len(block.text) > LONGEST_LABEL or not (values := _siblings(context, candidate, block)):
        return False
    text = context.page.text[values[-1].end : block.end].strip(" ,.")
    labelled_after = text[:1] not in ("(", "[") and _has_words(context, values[-1].end, block.end)
    return not (_has_words(context, block.start, values[0].start) or labelled_after)


def _in_table(context: PageContext, candidate: Candidate) -> list[Span]:
    grid, cell = context.grid(candidate.block), candidate.block.item
    if grid is None or cell is None or cell.end - cell.start > 2 * LONGEST_LABEL:
        return []

    def is_label(other: Node | None) -> bool:
        if other is None or other is cell or not 0 < other.end - other.start <= 2 * LONGEST_LABEL:
            return False
        return _has_words(context, other.start, other.end) and not _is_bare(
            context, candidate, context.page.block_at(other.start)
        )

    row, column = grid.places[cell]
    labels = list(filter(is_label, grid.row_before(cell)))[:2] or list(filter(is_label, grid.rows[row][column:]))[:1]
    header = grid.column_header(cell)
    if header and is_label(header) and not _siblings(context, candidate, context.page.block_at(header.start)):
        labels.append(header)
    return [(label.start, label.end) for label in labels if label]


def _on_next_line(context: PageContext, candidate: Candidate) -> list[Span]:
    before, after = (
        _past_bare(context, candidate, candidate.block, -1),
        _past_bare(context, candidate, candidate.block, 1),
    )
    if before and len(before.text) > LONGEST_LABEL:
        start, end = context.sentence(before, before.end - 1)
        return [(max(start, end - LONGEST_LABEL), end)] if before.text[-1] not in ".!" else _whole(after)
    if before and after and len(after.text) <= LONGEST_LABEL and _labels_follow(context, candidate, before, after):
        return _whole(after)
    if before and _siblings(context, candidate, before) and candidate.type == "date":
        return label_spans(context, Candidate(_siblings(context, candidate, before)[-1], before, candidate.type))
    return _whole(before or after)


def _whole(block: Block | None) -> list[Span]:
    return [(block.start, block.end)] if block and len(block.text) <= LONGEST_LABEL else []


def _past_bare(context: PageContext, candidate: Candidate, block: Block, step: int) -> Block | None:
    """The nearest line in a direction that has words of its own."""
    for distance in range(1, 5):
        other = context.neighbour(block, step * distance)
        if other is None or (_has_words(context, other.start, other.end) and not _is_bare(context, candidate, other)):
            return other
    return None


def _labels_follow(context: PageContext, candidate: Candidate, before: Block, after: Block) -> bool:
    """Whether, where values and labels take turns, each value comes first."""
    if before.text.endswith(":") != after.text.endswith(":") and len(before.text) < 15:
        return False
    to_before, to_after = _kinship(candidate.block, before), _kinship(candidate.block, after)
    if to_before != to_after:
        return to_after < to_before
    if candidate.type != "date":
        return False
    # The run's first value either has a label above it, which looks like the other labels, or a heading.
    opening = before
    for _ in range(LONGEST_RUN):
        value = context.neighbour(opening, -1)
        if not (
            value and _is_bare(context, candidate, value) and (earlier := _past_bare(context, candidate, value, -1))
        ):
            break
        if _looks(earlier) != _looks(opening):
            return True
        opening = earlier
    return _looks(opening) != _looks(after) and bool(opening.level) and not after.level and len(opening.text) < 16


def _looks(block: Block) -> tuple[str, bool]:
    return block.node.tag, block.bold


def _kinship(block: Block, other: Block) -> int:
    """How many steps up the tree it takes from a block to hold another."""
    lineage = enumerate(block.node.lineage())
    return next((steps for steps, node in lineage if node.start <= other.start < node.end), 0)
