"""The names that head entries. A line is judged by its own words, by the lines set like it, and by what follows it."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from ontocrawl.agents.cards.model import FORMAT_DEPTH, Head, fills_cell, format_at, node_at, shared_box
from ontocrawl.agents.cards.openings import Opening, openings_of, resembles
from ontocrawl.agents.cards.wording import Wording
from ontocrawl.layout import style_of
from ontocrawl.lists.examples.heads import LIKELY, could_be_name
from ontocrawl.page import Block
from ontocrawl.values import key
from ontocrawl.values.lexicon import is_common_word
from ontocrawl.values.names import unspaced_name

#: In a format with this share of names, whatever could be a name is one. Below the lesser share, its names are chance.
PURE, MIXED = 0.65, 0.2
#: The lines that a format needs before its share counts.
LIKE_LINES = 3
#: The likeness that a name needs in a mixed format, and in one that holds other things.
AMONG_OTHERS, BY_ITSELF = 0.68, 1.05
#: What a role, or an address that resembles it, adds to a name's likeness.
SIGN = 0.25
#: The signs of a name lie within this many characters after it.
SIGN_REACH = 70
#: A name in a larger box than this is no detail of the name before it.
LARGEST_CARD = 1500

_ROOM = re.compile(r" (?!19|20)[A-Z]?\d{2,4}\b")
_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(frozen=True, slots=True)
class _Line:
    block: Block
    openings: list[Opening]
    format: Hashable
    column: int

    @property
    def is_name(self) -> bool:
        return bool(self.openings) and self.openings[0].likeness >= LIKELY

    @property
    def name_share(self) -> float:
        """An unfamiliar name counts half."""
        value = self.openings[0].head.value if self.openings else ""
        return 1.0 if self.is_name else 0.5 * (" " in value and could_be_name(value))


def name_heads(wording: Wording, blocks: list[Block]) -> list[Head]:
    lines = [_line(wording, block) for block in blocks]
    lines = [line for line in lines if line.is_name or not _heads_a_list(wording, line.block)]
    groups: dict[Hashable, list[float]] = defaultdict(list)
    for line in lines:
        for group in _groups(line):
            groups[group].append(line.name_share)
    shares = {group: sum(names) / len(names) for group, names in groups.items() if len(names) >= LIKE_LINES}
    found = []
    for line in lines:
        own, *wider = (shares.get(group) for group in _groups(line))
        share = max([MIXED if own is None else own, *(share for share in wider if share and share >= PURE)])
        found += [(o.head, line) for o in line.openings if _stands(wording, o, share)]
    return list(_without_details(wording, found))


def _line(wording: Wording, block: Block) -> _Line:
    context = wording.context
    openings = openings_of(wording, block)
    first_word = _WORD.search(block.text)
    span = (block.start + first_word.start(), block.start + first_word.end()) if first_word else (block.start,) * 2
    node = openings[0].head.node if openings else node_at(block, *span)
    grid = context.grid(block)
    column = grid.places[block.item][1] if grid and block.item else 0
    return _Line(block, openings, format_at(context.page, block, node), column)


def _heads_a_list(wording: Wording, line: Block) -> bool:
    """A label in the singular may be a role, which tells against its format."""
    label = wording.label(line)
    return label is not None and bool(line.level or label.past or line.text.lower().endswith(("s", ":")))


def _groups(line: _Line) -> tuple[Hashable, ...]:
    """Its own format; that format under its heading; and its line's, whether the name is linked or not."""
    return (
        (line.format, line.column),
        (line.format, line.column, line.block.heading),
        (style_of(line.block.node, FORMAT_DEPTH), line.column),
    )


def _stands(wording: Wording, opening: Opening, share: float) -> bool:
    head = opening.head
    if not opening.likeness and wording.label(head.line):
        return False
    is_odd = (
        head.value.istitle() and head.value.count(" ") == 1 and not all(map(is_common_word, key(head.value).split()))
    )
    if unspaced_name(head.value, 0, len(head.value)):
        return share >= MIXED
    if share >= PURE and not opening.in_prose and (opening.likeness or is_odd or could_be_name(head.value)):
        return " " in head.value or (opening.is_whole and len(head.value) > 2 and not is_common_word(key(head.value)))
    if " " not in head.value or not (opening.likeness or could_be_name(head.value)):
        return False
    context = wording.context
    following = context.neighbour(head.line, 1)
    is_last = following is None or any(one.likeness >= LIKELY for one in openings_of(wording, following))
    reach = min(head.end + SIGN_REACH, head.line.end if is_last else len(context.page.text))
    has_role = context.matches.any_in(wording.choice_of, head.end, reach)
    addresses = (link.url for link in context.scan.links_in(head.start, reach))
    mailboxes = (word for word in context.page.text[head.end : reach + SIGN_REACH].split() if "@" in word)
    has_address = any(resembles(head.value, address) for address in (*addresses, *mailboxes))
    is_set_off = bool(head.line.level) or head.node is not head.line.node
    likeness = opening.likeness + SIGN * (has_role + has_address + (is_set_off and has_role) - opening.in_prose)
    if not has_address and (_ROOM.match(context.page.text, head.end) or (not has_role and _is_place(wording, head))):
        return False
    return likeness >= (AMONG_OTHERS if share >= MIXED else BY_ITSELF)


def _is_place(wording: Wording, head: Head) -> bool:
    return any(
        place.start <= head.start and head.end <= place.end for place in wording.context.values("place", head.line)
    )


def _without_details(wording: Wording, found: list[tuple[Head, _Line]]) -> Iterator[Head]:
    """Without the names that belong to the entry before them: its own again, an adviser's, an employer's."""
    starts: dict[Hashable, list[int]] = defaultdict(list)
    for head, line in found:
        starts[line.format].append(head.start)
    in_column = Counter((line.column, head.value) for head, line in found)
    repeating = {column for (column, _), times in in_column.items() if times > 1}
    last: tuple[Head, _Line] | None = None
    for head, line in found:
        if last and last[1] is not line:
            owner, owners = last
            box = shared_box(owner, head.start)
            if _repeats(owner, head) and head.line.index - owner.line.index <= LIKE_LINES:
                continue
            if line.column != owners.column and box.tag == "tr":
                if _is_headed(wording, line.block) or (line.column in repeating and fills_cell(line.block)):
                    continue
            elif line.format != owners.format and box.end - box.start < LARGEST_CARD:
                peers = starts[owners.format]
                is_own_box = len(peers) > 1 and bisect_left(peers, box.end) - bisect_left(peers, box.start) == 1
                between = wording.context.page.blocks[owner.line.index + 1 : head.line.index]
                is_list = any((label := wording.label(block)) and label.opens and block.level for block in between)
                if is_own_box and not is_list and len(starts[line.format]) <= 2 * len(peers):
                    continue
        if not _is_announced(wording, head):
            last = head, line
            yield head


def _repeats(owner: Head, head: Head) -> bool:
    first, second = (set(one.value.split()) for one in (owner, head))
    return len(first & second) >= min(2, len(first), len(second))


def _is_headed(wording: Wording, line: Block) -> bool:
    """Whether the line's column has a header, so that its table is no grid of cards."""
    grid = wording.context.grid(line)
    header = grid.column_header(line.item) if grid and line.item else None
    if header is None or header.start == header.end:
        return False
    first = wording.context.page.block_at(header.start)
    if (label := wording.label(first)) and label.opens and first.text.endswith("s"):  # lists side by side
        return False
    is_header = (header.tag == "th" or first.bold) and fills_cell(first)
    return is_header and not any(one.likeness for one in openings_of(wording, first))


def _is_announced(wording: Wording, head: Head) -> bool:
    """Whether the line before it says that it is someone else's name: "Advised by"."""
    context = wording.context
    before = context.neighbour(head.line, -1)
    if before is None or before.level or head.line.level or wording.label(before):
        return False
    cues = context.matches.within(wording.slot.rules.not_fields, before.start, before.end)
    return any(not context.folded[end : before.end].strip() for _, end in cues)
