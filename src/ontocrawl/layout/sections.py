"""The tree of a page's sections. The readers of HTML, text and PDF feed it by setting `Block.level`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from ontocrawl.late import late_compile
from ontocrawl.layout.formats import Formats
from ontocrawl.page import IMPLIED_HEADING, MARGINS, OWN_REGIONS, Block, Page, Region, Span
from ontocrawl.text.scripts import COLONS
from ontocrawl.values.titles import is_prose

#: The rank of a line that is no heading. Lower ranks are more prominent.
PLAIN_RANK = IMPLIED_HEADING + 1

#: The headline is at most this many of the top's headings, which lie within so many levels of the highest.
HEADLINES, HEADLINE_LEVELS = 3, 2
#: An `h1` is the page's title among its first five lines, and an `h2` among its first two.
TITLE_WITHIN = {1: 5, 2: 2}
#: Without such a title, this many opening lines are part of the headline, unless they are as long as this.
OPENING_LINES, LONGEST_OPENING = 2, 150

#: The elements that are a caption of their parent.
_CAPTION_TAGS = frozenset({"caption", "legend", "summary"})
_BULLET = late_compile(r"(?:[^\w\s(\[\"“‘']+ ?|\[[^\]]{1,25}\] ?|\(?[A-Z]?\d{1,3}[.)] ?(?!\d))+")


class HeadingKind(StrEnum):
    """What opens a section."""

    #: Nothing: the section is the whole page.
    PAGE = "page"
    #: A heading that the document declares.
    HEADING = "heading"
    #: A line that only looks like one: bold on its own, underlined, or in capitals in plain text.
    IMPLIED = "implied"
    #: A `dt`, `caption`, `legend` or `summary`.
    CAPTION = "caption"
    #: A line that ends in a colon.
    LEAD = "lead"


@dataclass(slots=True, eq=False)
class Section:
    """A heading, and the text under it from `start` to `end`, subsections included. It is empty if `end < start`."""

    heading: Block | None
    kind: HeadingKind
    start: int
    end: int
    parent: Section | None = field(default=None, repr=False)
    children: list[Section] = field(default_factory=list, repr=False)

    @property
    def rank(self) -> int:
        """0 for the page, the level for a heading, and PLAIN_RANK for a caption or lead."""
        return (self.heading.level or PLAIN_RANK) if self.heading else 0

    def lineage(self) -> Iterator[Section]:
        """Yield this section, then those that hold it."""
        section: Section | None = self
        while section is not None:
            yield section
            section = section.parent


class Sections:
    """The sections of a page's own text. Its title, menus and footer stand in `root`, under no heading."""

    def __init__(self, page: Page, formats: Formats) -> None:
        self._page = page
        self._formats = formats
        self.root = Section(None, HeadingKind.PAGE, 0, len(page.text))
        self._by_heading: dict[Block, Section] = {}
        self._holders: dict[Block, Section] = {}
        self._headings: dict[Block, Block | None] = {}
        self._build()

    def __iter__(self) -> Iterator[Section]:
        """Yield every section but the root, in the page's order."""
        return iter(self._by_heading.values())

    def at(self, block: Block) -> Section:
        """Return the innermost section that holds a line. A heading stands in the parent of its own section."""
        return self._holders.get(block, self.root)

    def opened_by(self, block: Block) -> Section | None:
        """Return the section that a line opens, if it opens one."""
        return self._by_heading.get(block)

    def headings_above(self, block: Block) -> Iterator[Block]:
        """Yield the declared and implied headings above a line, nearest first. Captions and leads are left out."""
        heading = self._headings.get(block)
        while heading is not None:
            yield heading
            heading = self._headings.get(heading)

    def heading_above(self, block: Block) -> Block | None:
        """Return the first of `headings_above`, if there is any."""
        return self._headings.get(block)

    def lines(self, span: Span) -> list[Block]:
        """Return the lines of the page's own text in a span."""
        return [block for block in self._page.blocks_in(*span) if block.region in OWN_REGIONS]

    def scope(self, block: Block, ends: Callable[[Block], bool] | None = None) -> Span:
        """Return the text that any line governs, for a reader who takes it for a heading by its words.

        A caption or lead governs its list, headings and all, and the page's title governs everything. Any other line
        governs up to the next of a higher rank, or of its own rank and, unless it is a declared heading, its format:
        bold entries may stand under a bold line. If `ends` is given, a line ends the scope only if that accepts it.
        """
        if block.region is not Region.TITLE and not block.level and (kind := _kind_of(block)):
            return block.end + 1, self._lead_end(block, kind)
        return self.heading_scope(block, ends)

    def heading_scope(self, block: Block, ends: Callable[[Block], bool] | None = None) -> Span:
        """Return a line's `scope`, taking it for a heading even if it is a caption or lead."""
        if block.region is Region.TITLE:
            return block.end + 1, self.root.end
        end = block.end
        for line in self._following(block):
            if self._outranks(line, block) and (ends is None or ends(line)):
                break
            end = line.end
        return block.end + 1, end

    def _outranks(self, line: Block, heading: Block) -> bool:
        if heading.is_declared_heading:
            return 0 < line.level <= heading.level
        if rank_of(heading) == PLAIN_RANK:
            return line.level > 0
        is_twin = rank_of(line) == IMPLIED_HEADING and self._formats.of(line) == self._formats.of(heading)
        return is_twin or line.is_declared_heading

    def _build(self) -> None:
        current, last_end = self.root, 0
        for block in self._page.blocks:
            if block.region in MARGINS:
                continue
            while current.parent and (block.start >= current.end or 0 < block.level <= current.rank):
                current.end, current = last_end, current.parent
            self._holders[block] = current
            if above := current.heading:
                self._headings[block] = above if above.level else self._headings.get(above)
            last_end = block.end
            if kind := _kind_of(block):
                end = current.end if block.level else min(self._lead_end(block, kind), current.end)
                if block.level or end > block.end:
                    section = self._by_heading[block] = Section(block, kind, block.end + 1, end, current)
                    current.children.append(section)
                    current = section
        while current.parent:
            current.end, current = last_end, current.parent

    def _lead_end(self, lead: Block, kind: HeadingKind) -> int:
        """Return where the text that a caption or lead introduces ends."""
        following = self._following(lead)
        if lead.node.tag in _CAPTION_TAGS and lead.node.parent:
            return lead.node.parent.end
        if kind is HeadingKind.CAPTION and (terms := lead.node.parent):
            return _run_end(lead.end, following, lambda line: line.start < terms.end and line.node.tag != "dt")
        if (first := next(following, None)) is None:
            return lead.end
        item = first.item
        if item is not None and item is not lead.item and item.parent is not None:
            if item.parent.start > lead.start:
                tables = (node for node in item.lineage() if node.tag == "table" and node.start > lead.start)
                return next(tables, item.parent).end
            if lead.item is not None:  # a lead governs the next cell of its row, but not the next item of its list
                return lead.end if item.tag == "li" else item.end
        if _kind_of(first):
            return lead.end
        if _is_bulleted(first):
            return _run_end(first.end, following, lambda line: _is_bulleted(line) and not _kind_of(line))
        own = self._formats.of(first)
        return _run_end(first.end, following, lambda line: self._formats.of(line) == own and not _kind_of(line))

    def _following(self, block: Block) -> Iterator[Block]:
        blocks = self._page.blocks
        return (blocks[at] for at in range(block.index + 1, len(blocks)) if blocks[at].region in OWN_REGIONS)


def headline_of(top: list[Block]) -> list[Block]:
    """Return the most prominent of the lines at a page's top, in order."""
    headings = sorted((block for block in top if block.level and not block.hidden), key=lambda block: block.level)
    found = headings[:HEADLINES]
    if found and found[0].level in TITLE_WITHIN:
        found = [block for block in found if block.level <= found[0].level + HEADLINE_LEVELS]
    if not any(block in top[: TITLE_WITHIN.get(block.level, 0)] for block in found):
        found += [line for line in top[:OPENING_LINES] if len(line.text) < LONGEST_OPENING and not is_prose(line.text)]
    return sorted(set(found), key=lambda block: block.index)


def rank_of(block: Block) -> int:
    """Return how prominent a line is: a heading's level, IMPLIED_HEADING for capitals, and else PLAIN_RANK."""
    return block.level or (IMPLIED_HEADING if block.text.isupper() else PLAIN_RANK)


def after_bullet(block: Block) -> int:
    """Return the offset at which a line begins after its bullet or number."""
    match = _BULLET.match(block.text)
    return block.start + (match.end() if match and match.end() < len(block.text) else 0)


def _kind_of(block: Block) -> HeadingKind | None:
    if block.level:
        return HeadingKind.IMPLIED if block.level == IMPLIED_HEADING else HeadingKind.HEADING
    if block.node.tag == "dt" or block.node.tag in _CAPTION_TAGS:
        return HeadingKind.CAPTION if block.start == block.node.start else None
    return HeadingKind.LEAD if block.text.endswith(COLONS) else None


def _is_bulleted(block: Block) -> bool:
    return after_bullet(block) > block.start and any(map(str.isalnum, block.text))


def _run_end(end: int, lines: Iterator[Block], belongs: Callable[[Block], bool]) -> int:
    """Return the end of the first lines that belong, or `end` if there are none."""
    for line in lines:
        if not belongs(line):
            break
        end = line.end
    return end
