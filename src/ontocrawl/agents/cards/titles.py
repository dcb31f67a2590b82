"""The titles that head entries. Any words can be one, so the page's formats compete to be that of its entries."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace
from itertools import islice, pairwise
from math import log2
from statistics import fmean

from ontocrawl.agents.cards.captions import DESCRIPTION, DESCRIPTION_LINES, ELEMENT, ITEM, Candidate, candidate_of
from ontocrawl.agents.cards.model import DEEPEST_BOX, Head, fills_cell, format_at
from ontocrawl.agents.cards.wording import Wording
from ontocrawl.layout import style_of
from ontocrawl.page import IMPLIED_HEADING, Block
from ontocrawl.values import key

#: The score that a format needs, and the share of the best one's that a further format does.
LEAST_SCORE, FURTHER = 1.5, 0.4
#: What speaks for a format besides descriptions, which count 1: nothing, a label, links, and links with descriptions.
BARE, LISTED, LINKED, BOTH = 0.3, 1.2, 0.7, 0.2
#: How a format's score grows with the number of its titles.
FEW, PER_DOUBLING, MANY = 0.4, 0.3, 1.5
#: Titles are uniform if this share of them are in like boxes.
UNIFORM = 0.8
#: A list begins within this many lines of its label.
LABEL_LINES = 8


def title_heads(wording: Wording, lines: list[Block]) -> list[Head]:
    formats: dict[Hashable, list[Candidate]] = defaultdict(list)
    for line in lines:
        if not wording.label(line) and (found := candidate_of(wording, line)):
            formats[_format(wording, found)].append(found)
    for group in formats.values():
        times = Counter(key(one.head.value) for one in group)
        group[:] = [replace(one, is_plausible=False) if times[key(one.head.value)] > 2 else one for one in group]
    strong = {c.head.line for group in formats.values() for c in group if _is_strong(c)}
    scored = [(_score(wording, group, strong), group) for group in formats.values()]
    scored.sort(key=lambda pair: -pair[0])
    heads: list[Head] = []
    for score, group in scored:
        if score < max(LEAST_SCORE, FURTHER * scored[0][0]):
            break
        new = _without_strays([one.head for one in group if one.is_plausible])
        if not heads or _stand_apart(wording, new, heads):
            heads = sorted([*heads, *new], key=lambda head: head.start)
    return heads


def _without_strays(heads: list[Head]) -> list[Head]:
    """Without a heading that stands in a box of its own kind, where nearly all the others are in like boxes."""
    boxes = Counter(style_of(head.line.node, 2) for head in heads)
    is_uniform = max(boxes.values()) >= max(UNIFORM * len(heads), 4)
    return [
        head for at, head in enumerate(heads) if not (is_uniform and at and boxes[style_of(head.line.node, 2)] == 1)
    ]


def _is_strong(one: Candidate) -> bool:
    """Whether the line is a title rather than another title's description."""
    head = one.head
    is_short = bool(head.line.level) or len(head.value) < DESCRIPTION or head.end < head.line.end - 1
    return one.is_plausible and one.prominence >= ELEMENT and is_short


def _format(wording: Wording, found: Candidate) -> Hashable:
    line, grid = found.head.line, wording.context.grid(found.head.line)
    if 0 < line.level < IMPLIED_HEADING:
        return line.level, line.node.attrs.get("class")
    depth = sum(node.tag in ("ul", "ol") for node in islice(line.node.lineage(), DEEPEST_BOX))
    if line.item is not None and line.item.tag == "li" and line.item.start == line.start:
        return "item", depth
    if grid and line.item and fills_cell(line) and found.prominence == ITEM:
        return "cell", grid.places[line.item][1]
    return format_at(wording.context.page, line, found.head.node), found.prominence


def _score(wording: Wording, group: list[Candidate], strong: set[Block]) -> float:
    plausible = [one for one in group if one.is_plausible]
    if len(plausible) < 2:
        return 0.0
    distinct = len({key(one.head.value) for one in plausible})
    # The label of a field, which recurs in each entry, counts against its format once.
    purity = (distinct / len({key(one.head.value) for one in group})) ** 2 * distinct / len(plausible)
    described = fmean(_is_described(wording, one, strong) for one in plausible)
    linked = fmean(one.is_linked for one in plausible)
    # Bare items count where a label of the slot's own stands right above them.
    is_item = any(one.prominence == ITEM for one in plausible)
    is_listed = _is_labelled(wording, plausible[0].head.line)
    support = (
        (BARE if not is_listed else LISTED if is_item else 2 * BARE)
        + max(described, LINKED * linked)
        + BOTH * min(described, linked)
    )
    prominence = fmean(one.prominence for one in plausible)
    return prominence * purity * support * min(FEW + PER_DOUBLING * log2(1 + distinct), MANY)


def _is_labelled(wording: Wording, line: Block) -> bool:
    near = (heading for heading in line.headings() if line.index - heading.index <= LABEL_LINES)
    return any((label := wording.label(heading)) and label.opens for heading in near)


def _is_described(wording: Wording, one: Candidate, strong: set[Block]) -> bool:
    """Whether prose follows the title before anything as prominent does."""
    line = one.head.line
    if line.end - one.head.end >= DESCRIPTION:
        return True
    for following in wording.context.page.blocks[line.index + 1 : line.index + 1 + DESCRIPTION_LINES]:
        is_peer = style_of(following.node, 2) == style_of(line.node, 2) and one.prominence == ITEM
        if following.start >= one.head.end and (is_peer or (following in strong and following.level)):
            return False
        if len(following.text) >= DESCRIPTION and following.start >= one.head.end:
            return following not in strong or not _has_twin(wording, following, strong)
    return False


def _has_twin(wording: Wording, line: Block, strong: set[Block]) -> bool:
    later = wording.context.page.blocks[line.index + 1 : line.index + 1 + DESCRIPTION_LINES]
    return any(other in strong and style_of(other.node, 2) == style_of(line.node, 2) for other in later)


def _stand_apart(wording: Wording, new: list[Head], heads: list[Head]) -> bool:
    """Whether further titles make a list of their own, under another label, and are no lines of the entries so far."""
    page = wording.context.page
    known = {key(head.value) for head in heads}
    if 2 * sum(key(head.value) in known for head in new) >= len(new):  # a table of contents
        return False
    merged = sorted([*heads, *new], key=lambda head: head.start)
    added = set(new)
    changes = [(a, b) for a, b in pairwise(merged) if (a in added) != (b in added)]
    return all(
        any((label := wording.label(line)) and label.opens for line in page.blocks[a.line.index + 1 : b.line.index])
        for a, b in changes
    )
