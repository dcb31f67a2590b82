"""The parts of a page that call themselves a list of works. There, a title needs no authors or venue beside it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ontocrawl.layout import layout_of
from ontocrawl.page import IMPLIED_HEADING, Block, Page, Region
from ontocrawl.scholarly.citations.entries import FULL_TITLE, Entry, title_strength
from ontocrawl.scholarly.citations.tagging.tagger import Field, fields_of
from ontocrawl.scholarly.citations.tagging.tokens import Line

#: A heading announces a list in at most so many words. A longer one may be an entry's title, and ends no list.
LONGEST_LABEL, LONGEST_ENDING = 6, 3
#: A list of titles has at least so many in one format.
FEWEST_TITLES = 3
#: A line is a title by itself from this strength on, and gets this hint.
SURE_TITLE, HINT = 0.6, 0.3
#: The hint on the words before "joint with".
SURE_HINT = 1.0

_WORKS = (
    r"(?<!for )(?<!of )\b(?:publications?|papers|preprints|manuscripts|publikationen|veröffentlichungen"
    r"|publicaciones|publicações|pubblicazioni|publicaties|публикации)\b|论文|論文"
)
_NAMES_WORKS = re.compile(rf"(?i){_WORKS}|list of publications")
_IS_LABEL = re.compile(rf"(?i)\W*(?:(?:selected|recent|my|our|working) )?(?:{_WORKS})\W*")
_NO_WORKS = re.compile(
    r"(?i)\b(?:talks?|presentations?|lectures|seminars|teaching|courses|awards|honou?rs|grants|funding|coverage)\b"
    r"|^\W*(?:(?:recent|latest|selected|in the) )?(?:news|media|press|blog|posts|updates|events)\W*$"
)
_JOINT = re.compile(
    r"(?!(?:I|We|My|Our|This|These)\b)([^.]{12,200}?)[,.]? \(?(?:[Jj]oint (?:work )?with|(?<=\()with) [A-Z]"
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
            found |= {block.index: outer.index} if outer else {}
        elif outer and _rank(block) == _rank(outer):
            opening = block
        elif not outer or outer.region is Region.TITLE or _rank(block) < _rank(outer):
            opening, end = block, sections.heading_scope(block, _may_end_list)[1]
    return found


def is_announced(page: Page, line: Line, announced: Announced) -> bool:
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
    if block.text.count(" ") >= LONGEST_LABEL or len(block.text) > 10 * LONGEST_LABEL:
        return False
    if block.level or block.region is Region.TITLE:
        return bool(_NAMES_WORKS.search(block.text))
    # Without a heading's dress, it could be a menu's entry or a button.
    is_link = any(child.tag == "a" and "href" in child.attrs for child in block.node.children[:2])
    return bool(_IS_LABEL.fullmatch(block.text)) and block.item is None and not is_link


def _may_end_list(heading: Block) -> bool:
    """Return False for a heading that may be an entry's title, or a year."""
    return heading.text.count(" ") < LONGEST_ENDING and not any(map(str.isdigit, heading.text))


def hint_bare_titles(runs: Sequence[Sequence[Line]], entries: Sequence[Entry], announced: Announced) -> list[Line]:
    """Lines of an announced list that read as titles, where more of one format do so than the list has entries."""
    taken = {line for entry in entries for line in entry.lines}
    sizes = Counter(_list_of(entry.title.line, announced) for entry in entries)
    alike: dict[tuple[int, str], list[Field]] = defaultdict(list)
    for line in (line for run in runs for line in run if line not in taken):
        if (own := _list_of(line, announced)) is not None and (title := _opening_title(line)):
            alike[own, title.format].append(title)
    bare = [
        title
        for (own, _), titles in alike.items()
        if len(titles) >= max(FEWEST_TITLES, sizes[own] + 1)
        for title in titles
    ]
    for token in (token for title in bare for token in title.tokens):
        token.hints, token.is_bare = {"title": HINT}, True
    return [title.line for title in bare]


def hint_joint_works(runs: Sequence[Sequence[Line]], entries: Sequence[Entry], announced: Announced) -> list[Line]:
    """A title that goes on with "joint with Jane Doe" can read like a sentence. In an announced list it is none."""
    taken, hinted = {line for entry in entries for line in entry.lines}, []
    for line in (line for run in runs for line in run if line not in taken):
        if line.block and line.block.index in announced and (joint := _JOINT.match(line.block.text)):
            for token in line.tokens:
                is_title = token.start < line.block.start + joint.end(1)
                token.hints, token.is_bare = {"title": SURE_HINT if is_title else -SURE_HINT}, is_title
            hinted.append(line)
    return hinted


def among_titles(entries: Sequence[Entry], announced: Announced) -> Iterator[bool]:
    """For each entry, whether it has the main format of an announced list whose entries mostly name no authors."""
    places = [(_list_of(entry.title.line, announced), entry.title.format) for entry in entries]
    sizes = Counter(own for own, _ in places)
    unsigned = Counter(place for place, entry in zip(places, entries, strict=True) if not entry.of("author"))
    for own, format in places:
        yield own is not None and unsigned[own, format] >= max(FEWEST_TITLES, sizes[own] / 2)


def _list_of(line: Line, announced: Announced) -> int | None:
    return announced.get(line.block.index) if line.block else None


def _opening_title(line: Line) -> Field | None:
    first = next((field for field in fields_of(line) if any(token.word.case != "-" for token in field.tokens)), None)
    if first is None or first.label != "title" or len(first.tokens) < FULL_TITLE - 1:
        return None
    return first if title_strength(first) >= SURE_TITLE else None
