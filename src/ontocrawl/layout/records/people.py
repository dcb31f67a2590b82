"""Select the records that people's names head.

A name is judged by its own words, by the lines that are set like it, and by what follows it.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.layout.formats import TextFormat
from ontocrawl.layout.records.heads import Cues, RecordHead, fills_cell, resembles
from ontocrawl.layout.records.leading_names import SECOND_NAME, LeadingName, NameReader, is_name_shaped
from ontocrawl.page import Block, Node
from ontocrawl.text.folding import key
from ontocrawl.values.lexicon import is_given_name
from ontocrawl.values.names import LIKELY, SURE

if TYPE_CHECKING:
    from ontocrawl.layout.page_layout import Layout

#: In a format with this share of names, whatever could be a name is one. Below the lesser share, its names are chance.
PURE, MIXED = 0.65, 0.2
#: The lines that a format needs before its share counts.
LIKE_LINES = 3
#: What a line counts for in that share if it opens with words that could be a name.
UNFAMILIAR = 0.5
#: The score that a name needs in a mixed format, and in one that holds other things.
AMONG_OTHERS, BY_ITSELF = 0.68, 1.05
#: What a role, or an address that resembles it, adds to a name's score, within this many characters after it.
SIGN, SIGN_REACH = 0.25, 70
#: A name in a larger box than this is no detail of the name before it.
LARGEST_CARD = 1500

_ROOM = late_compile(r" (?!19|20)[A-Z]?\d{2,4}\b")
_WORD = late_compile(r"[^\W\d_]{2,}")


class _NamedLine(NamedTuple):
    block: Block
    names: list[LeadingName]
    #: The format of its first name or word, and whether it is the first line of its element.
    format: tuple[TextFormat, bool]
    column: int
    #: How far it counts as a line of names, from 0 to 1.
    worth: float


class PeopleSelector:
    """Finds the names that head records among some lines of a page."""

    def __init__(self, layout: Layout, cues: Cues) -> None:
        self._page, self._cues = layout.page, cues
        self._formats, self._sections, self._grids = layout.formats, layout.sections, layout.grids
        self._reader = NameReader(layout.page, layout.grids, cues)

    def heads(self, blocks: Sequence[Block], known: Collection[int] = ()) -> list[RecordHead]:
        """Return the heads in order. `known` are offsets within names that are sure to be heads."""
        lines = [line for line in map(self._line, blocks) if line.worth == 1 or not self._cues.heads_list(line.block)]
        groups: dict[Hashable, list[float]] = defaultdict(list)
        for line in lines:
            for group in self._groups(line):
                groups[group].append(line.worth)
        counts = {group: (sum(worths), len(worths)) for group, worths in groups.items() if len(worths) >= LIKE_LINES}
        sure = [
            (name, line)
            for line in lines
            for name in line.names
            if any(name.head.start <= at < name.head.end for at in known)
        ]
        sure_heads, in_prose = {name.head for name, _ in sure}, {line.format for name, line in sure if name.in_prose}
        found = []
        for line in (line for line in lines if line.names):
            own, *wider = (counts.get(group) for group in self._groups(line))
            pure = (count for count in wider if count and count[0] >= PURE * count[1])
            right, size = max([own or (MIXED, 1), *pure], key=lambda count: count[0] / count[1])
            for name in line.names:
                if name.head in sure_heads:
                    found.append((name.head, line))
                elif self._stands(name._replace(in_prose=False) if line.format in in_prose else name, right / size):
                    support = None if name.score >= LIKELY or size == 1 else (int(right - line.worth), size - 1)
                    found.append((replace(name.head, support=support), line))
        return list(self._without_details(found))

    def _line(self, block: Block) -> _NamedLine:
        names, place = self._reader.names(block), self._formats.place(block)
        if names:
            head = names[0].head
            span = head.start, min(head.end, block.end)
            is_familiar = names[0].score >= LIKELY or self._is_given_name(head)
            worth = 1.0 if is_familiar else UNFAMILIAR * (" " in head.value and is_name_shaped(head.value))
        else:
            word = _WORD.search(self._page.text, block.start, block.end)
            span, worth = word.span() if word else (block.start, block.end), 0.0
        return _NamedLine(block, names, (self._formats.at(*span), place.is_first), place.column, worth)

    def _is_given_name(self, head: RecordHead) -> bool:
        """Return whether a line is a bare given name, with a role on the next."""
        line = head.line
        following = self._page.blocks[line.index + 1 : line.index + 2] if head.value == line.text else ()
        return is_given_name(key(head.value)) and any(self._cues.roles(one.start, one.end) for one in following)

    def _groups(self, line: _NamedLine) -> tuple[Hashable, ...]:
        """Return its name's format; that format in its section; and its line's, whether the name is linked or not."""
        return (
            (line.format, line.column),
            (line.format, line.column, self._sections.heading_above(line.block)),
            (self._formats.of(line.block), line.column),
        )

    def _stands(self, name: LeadingName, share: float) -> bool:
        head, value = name.head, name.head.value
        if not name.score and self._cues.is_label(head.line):
            return False
        if " " not in value:
            if name.score:  # a script without spaces
                return share >= MIXED
            is_whole = head.end >= head.line.end - 1 and len(value) > 2
            return share >= PURE and is_whole and is_name_shaped(value)
        if name.score < LIKELY and not is_name_shaped(value):
            return False
        if share >= PURE and not name.in_prose:
            return True
        has_role, has_address = self._signs(head)
        if not has_address and (_ROOM.match(self._page.text, head.end) or (not has_role and self._is_place(head))):
            return False
        is_set_off = bool(head.line.level) or head.node is not head.line.node
        score = name.score + SIGN * (has_role + has_address + (is_set_off and has_role) - name.in_prose)
        return score >= (AMONG_OTHERS if share >= MIXED else BY_ITSELF)

    def _signs(self, head: RecordHead) -> tuple[bool, bool]:
        """Return whether a role follows a name, and whether a link or mailbox that resembles it does."""
        page = self._page
        following = page.blocks[head.line.index + 1 : head.line.index + 2]
        goes_on = any(all(name.score < LIKELY for name in self._reader.names(line)) for line in following)
        reach = min(head.end + SIGN_REACH, len(page.text) if goes_on else head.line.end)
        links = (link.url for link in self._cues.scan.links_in(head.start, reach))
        mailboxes = (word for word in page.text[head.end : reach + SIGN_REACH].split() if "@" in word)
        return bool(self._cues.roles(head.end, reach)), any(resembles(head.value, a) for a in (*links, *mailboxes))

    def _is_place(self, head: RecordHead) -> bool:
        places = self._cues.values("place", head.line)
        first = bisect_left(places, head.end, key=lambda place: place.end)  # a line may have thousands
        around = takewhile(lambda place: place.start <= head.start, places[first:])
        return any("unlisted" not in place.traits for place in around)

    def _without_details(self, found: list[tuple[RecordHead, _NamedLine]]) -> Iterator[RecordHead]:
        """Leave out the names that belong to the record before them: its own again, an adviser's, an employer's."""
        starts: dict[Hashable, list[int]] = defaultdict(list)
        for head, line in found:
            starts[line.format].append(head.start)
        in_column = Counter((line.column, head.value) for head, line in found)
        repeating = {column for (column, _), times in in_column.items() if times > 1}

        def is_detail(head: RecordHead, line: _NamedLine, owner: RecordHead, owners: _NamedLine) -> bool:
            if head.start < owner.end or (_repeats(owner, head) and head.line.index - owner.line.index <= LIKE_LINES):
                return True
            if owners.worth < line.worth:
                return False
            box = next((node for node in owner.node.lineage() if node.end > head.start), owner.node)
            if line.column != owners.column and box.tag == "tr":
                return self._has_header(head.line, owner.line) or (line.column in repeating and fills_cell(head.line))
            if line.format[0] == owners.format[0] and head.end < head.line.end and owner.end < owner.line.end:
                return False  # the lines of one paragraph, each a name with its particulars
            if self._is_column_of_names(owner.line, head.line):
                return False
            peers = starts[owners.format]
            if line.format == owners.format or box.end - box.start >= LARGEST_CARD or len(peers) < 2:
                return False
            between = self._page.blocks[owner.line.index + 1 : head.line.index]
            return (
                bisect_left(peers, box.end) - bisect_left(peers, box.start) == 1
                and len(starts[line.format]) <= 2 * len(peers)
                and not any(block.level and self._cues.opens_list(block) for block in between)
            )

        last: tuple[RecordHead, _NamedLine] | None = None
        for head, line in found:
            if not last or not ((last[1] is not line and is_detail(head, line, *last)) or self._is_announced(head)):
                last = head, line
                yield head

    def _is_column_of_names(self, first: Block, other: Block) -> bool:
        """Return whether two lines are of a paragraph that has a name on each, right under its list's heading."""
        if first.node is not other.node or first.bold != other.bold:
            return False
        opening = self._page.block_at(first.node.start)
        lines = self._page.blocks[opening.index : opening.index + LIKE_LINES]
        names = [self._reader.names(line) for line in lines if line.node is first.node]
        is_headed = opening.index > 0 and self._cues.heads_list(self._page.blocks[opening.index - 1])
        return is_headed and all(own and self._is_no_employer(own[0], len(names)) for own in names)

    def _is_no_employer(self, name: LeadingName, in_column: int) -> bool:
        """Return whether a name in a column of so many is a person's, and not that of an employer or a town."""
        if name.score >= SECOND_NAME:
            return True
        is_borne_out = in_column >= LIKE_LINES or is_given_name(key(name.head.value).partition(" ")[0])
        return name.score >= SURE and is_borne_out and not self._is_place(name.head)

    def _has_header(self, line: Block, beside: Block) -> bool:
        """Return whether the line's column has a header, so that its table is no grid of cards.

        A plain cell is one only if the column of the name `beside` has another.
        """
        header = self._grids.column_header(line.item)
        if header is None or header.start == header.end:
            return False
        first = self._page.block_at(header.start)
        if self._cues.opens_list(first) and first.text.endswith("s"):  # lists side by side
            return False
        if header.tag == "th" or first.bold:
            return self._is_caption(header)
        other = self._grids.column_header(beside.item)
        return other is not None and other is not header and self._is_caption(header) and self._is_caption(other)

    def _is_caption(self, cell: Node) -> bool:
        """Return whether a cell holds one line, and no name."""
        line = self._page.block_at(cell.start)
        return line.item is cell and fills_cell(line) and not any(name.score for name in self._reader.names(line))

    def _is_announced(self, head: RecordHead) -> bool:
        """Return whether the line before a name says that it is someone else's: "Advised by"."""
        before = self._page.blocks[max(head.line.index - 1, 0)]
        if before.level or head.line.level or self._cues.is_label(before):
            return False
        return any(
            not key(self._page.text[end : before.end]) for _, end in self._cues.digressions(before.start, before.end)
        )


def _repeats(owner: RecordHead, head: RecordHead) -> bool:
    first, second = (set(one.value.split()) for one in (owner, head))
    return len(first & second) >= min(2, len(first), len(second))
