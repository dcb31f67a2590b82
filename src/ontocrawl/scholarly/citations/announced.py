"""The parts of a page that call themselves a list of works. There, a title needs no authors or venue beside it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ontocrawl.late import late_compile
from ontocrawl.layout import layout_of
from ontocrawl.page import IMPLIED_HEADING, Block, Page, Region
from ontocrawl.scholarly.citations.entries import CitationEntry
from ontocrawl.scholarly.citations.tagging.table import TaggedLine
from ontocrawl.scholarly.words import any_of

#: A heading announces a list in at most so many words. A longer one may be an entry's title, and ends no list.
LONGEST_LABEL, LONGEST_ENDING = 6, 3
#: A list of titles has at least so many in one format.
FEWEST_TITLES = 3

_WORKS = rf"(?<!for )(?<!of )\b{any_of('works')}\b|{any_of('works_unspaced')}"
_NAMES_WORKS = late_compile(rf"(?i){_WORKS}|list of publications")
_IS_LABEL = late_compile(rf"(?i)\W*(?:(?:selected|recent|my|our|working) )?(?:{_WORKS})\W*")
_NO_WORKS = late_compile(
    rf"(?i)\b{any_of('other_activities')}\b|^\W*(?:(?:recent|latest|selected|in the) )?{any_of('news_headings')}\W*$"
)

#: For each line of an announced list, by its block's index, the index of the block that announces it.
Announced = dict[int, int]


def announced_in(page: Page) -> Announced:
    """Return the lines of the page's announced lists. One within another belongs to the outer."""
    sections, found = layout_of(page).sections, Announced()
    opening, end = None, 0
    for block in (block for block in page.blocks if block.region not in (Region.NAVIGATION, Region.FOOTER)):
        outer = opening if block.start < end else None
        if not _announces(block):
            if outer:
                found[block.index] = outer.index
        elif outer and _rank(block) == _rank(outer):
            opening = block
        elif not outer or outer.region is Region.TITLE or _rank(block) < _rank(outer):
            opening, end = block, sections.heading_scope(block, _may_end_list)[1]
    return found


def is_announced(page: Page, line: TaggedLine, announced: Announced) -> bool:
    """Return whether a line is in an announced list, and the headings in between only divide that by year or topic."""
    if line.block is None or (index := announced.get(line.block.index)) is None:
        return False
    opening = page.blocks[index]
    between = [heading for heading in layout_of(page).sections.headings_above(line.block) if heading.index > index]
    is_within = all(heading.level > _rank(opening) or heading.level == IMPLIED_HEADING for heading in between)
    return is_within and not any(_NO_WORKS.search(heading.text) for heading in between)


def _rank(block: Block) -> int:
    return 0 if block.region is Region.TITLE else block.level or IMPLIED_HEADING


def _announces(block: Block) -> bool:
    if len(block.text) > 10 * LONGEST_LABEL or block.text.count(" ") >= LONGEST_LABEL:
        return False
    if block.level or block.region is Region.TITLE:
        return bool(_NAMES_WORKS.search(block.text))
    # Without a heading's dress, it could be a menu's entry or a button.
    if block.item is not None or not _IS_LABEL.fullmatch(block.text):
        return False
    return not any(child.tag == "a" and "href" in child.attrs for child in block.node.children[:2])


def _may_end_list(heading: Block) -> bool:
    """Return False for a heading that may be an entry's title, or a year."""
    return heading.text.count(" ") < LONGEST_ENDING and not any(map(str.isdigit, heading.text))


def among_titles(entries: Sequence[CitationEntry], announced: Announced) -> Iterator[bool]:
    """Yield for each entry whether it has the main format of an announced list that mostly names no authors."""
    places = [(list_of(entry.title.line, announced), entry.title.format) for entry in entries]
    sizes = Counter(own for own, _ in places)
    unsigned = Counter(place for place, entry in zip(places, entries, strict=True) if not entry.of("author"))
    for own, format in places:
        yield own is not None and unsigned[own, format] >= max(FEWEST_TITLES, sizes[own] / 2)


def list_of(line: TaggedLine, announced: Announced) -> int | None:
    """Return the index of the block that announces a line's list, if any does."""
    return announced.get(line.block.index) if line.block else None
