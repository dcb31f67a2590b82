"""Select the records that titles head. Any words can be a title, so the page's formats compete to be theirs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from enum import Enum, auto
from itertools import islice, pairwise
from math import log2
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.layout.formats import style_of
from ontocrawl.layout.records.heads import Cues, RecordHead, fills_cell, name_label
from ontocrawl.layout.sections import after_bullet
from ontocrawl.page import Block, Region, Span
from ontocrawl.page.model import inline_nodes
from ontocrawl.text.folding import fold, key
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values.lexicon import FUNCTION_WORDS
from ontocrawl.values.names import name_score

if TYPE_CHECKING:
    from ontocrawl.layout.page_layout import Layout


class Emphasis(Enum):
    """How a line sets off the words that could be a title."""

    HEADING = auto()
    BOLD = auto()
    LINK = auto()
    ELEMENT = auto()
    CAPITALS = auto()
    ITEM = auto()
    NONE = auto()


#: How readily each emphasis makes a title.
PROMINENCE = {
    Emphasis.HEADING: 3.0,
    Emphasis.BOLD: 2.4,
    Emphasis.LINK: 2.0,
    Emphasis.ELEMENT: 1.6,
    Emphasis.CAPITALS: 1.6,
    Emphasis.ITEM: 1.3,
    Emphasis.NONE: 1.2,
}
LONGEST_TITLE, LONGEST_BARE = 180, 120
#: A description has at least this many characters, and begins within this many lines of its title.
DESCRIPTION, DESCRIPTION_LINES = 50, 4
#: Words with this score as a person's name are no title.
SURE_NAME = 0.85
#: The score that a format needs, and the share of the best one's that a further format does.
LEAST_SCORE, FURTHER = 1.5, 0.4
#: What speaks for a format besides descriptions, which count 1: nothing, a label, links, and links with descriptions.
BARE, LISTED, LINKED, BOTH = 0.3, 1.2, 0.7, 0.2
#: How a format's score grows with the number of its titles.
FEW, PER_DOUBLING, MANY = 0.4, 0.3, 1.5
#: Titles are uniform if this share of them, and at least this many, are in like boxes.
UNIFORM, LEAST_UNIFORM = 0.8, 4
#: A list begins within this many lines of its label.
LABEL_LINES = 8
#: A title's link and lists are among this many elements above it.
DEEPEST = 30

_SEPARATOR = late_compile(r":\s| [-–—]+ |\. (?=[A-Z])| \[")
_TRAILER = late_compile(r"(?:[\s:.,;¶#→»›–—-]|\[[^\]]*\]|\([^)]*(?:19|20)\d\d[^)]*\))*$")
_SPEECH = late_compile(rf"\b{word_pattern(__package__, 'speech')}\b|@|https?:|www\.")
_QUOTED = late_compile(r"[“\"][^”\"]*[”\"]")
_PARTICULARS = late_compile(r"[,.] (?=.{0,150}(?:[$€£]\d|(?:19|20)\d\d ?[-–]))")
REFERENCE = late_compile(rf"\b{word_pattern(__package__, 'reference_marks')}(?!\w)")
_VOLUME_OR_YEAR = late_compile(r"\d+ ?\(\d+\)|\((?:19|20)\d\d\)\.? \w")


class _Title(NamedTuple):
    head: RecordHead
    emphasis: Emphasis
    is_plausible: bool


class TitleSelector:
    """Finds the titles that head records among some lines of a page."""

    def __init__(self, layout: Layout, cues: Cues) -> None:
        self._page, self._formats, self._sections, self._cues = layout.page, layout.formats, layout.sections, cues
        #: The lines that are titles rather than another title's description.
        self._strong: set[Block] = set()

    def heads(self, lines: Sequence[Block]) -> list[RecordHead]:
        """Return the titles of the best format in order, with those of further formats under labels of their own."""
        groups: dict[Hashable, list[_Title]] = defaultdict(list)
        for line in lines:
            if not self._cues.is_label(line) and (title := self._title(line)):
                groups[self._format(title)].append(title)
        for group in groups.values():
            times = Counter(key(title.head.value) for title in group)
            group[:] = [t._replace(is_plausible=False) if times[key(t.head.value)] > 2 else t for t in group]
        self._strong = {title.head.line for group in groups.values() for title in group if _is_strong(title)}
        scored = sorted(((self._score(group), group) for group in groups.values()), key=lambda pair: -pair[0])
        heads: list[RecordHead] = []
        for score, group in scored:
            if score < max(LEAST_SCORE, FURTHER * scored[0][0]):
                break
            new = _without_strays([title.head for title in group if title.is_plausible])
            if not heads or self._stand_apart(new, heads):
                heads = sorted([*heads, *new], key=lambda head: head.start)
        return heads

    def _title(self, line: Block) -> _Title | None:
        if not (found := self._set_off(line)) or found[0][1] - found[0][0] > LONGEST_TITLE:
            return None
        text, ((start, end), emphasis) = self._page.text, found
        end = trailer.start() if (trailer := _TRAILER.search(text, start, end)) else end
        head = RecordHead(start, end, text[start:end].replace("\n", " "), line)
        return _Title(head, emphasis, self._is_plausible(head)) if start < end else None

    def _set_off(self, line: Block) -> tuple[Span, Emphasis] | None:
        """Return the words that open a line and could be a title, with their emphasis."""
        text, start = self._page.text, after_bullet(line)
        if label := name_label().match(text, start, line.end):
            return (label.end(), line.end), Emphasis.HEADING
        if line.is_declared_heading:
            if not line.node.tag[1:].isdigit():
                return (start, line.end), Emphasis.HEADING
            return ((start, line.node.end), Emphasis.HEADING) if line.node.start == line.start else None
        inline = inline_nodes(line, start, start + 1)
        marks = (node for node in inline if node.tag in ("b", "strong", "a") or "class" in node.attrs)
        mark = next((node for node in marks if node.end <= line.end), None)
        if line.bold:
            return (start, mark.end if mark and mark.tag == "a" else line.end), Emphasis.BOLD
        if mark and (quoted := _QUOTED.match(text, mark.end + len(", "), line.end)):  # its owner stands before it
            return (quoted.start() + 1, quoted.end() - 1), Emphasis.ELEMENT
        if mark:
            is_bold = any(node.tag in ("b", "strong") for node in islice(mark.lineage(), 3))
            plain = Emphasis.LINK if mark.tag == "a" else Emphasis.ELEMENT
            return (start, mark.end), Emphasis.BOLD if is_bold else plain
        opens_item = line.item is not None and line.item.tag in ("li", "dt") and line.item.start == line.start
        if opens_item or start > line.start or (line.node.tag == "td" and fills_cell(line)):
            span, emphasis = _title_of_item(text, start, line.end), Emphasis.ITEM
        elif line.text.isupper() and " " in line.text:
            span, emphasis = (start, line.end), Emphasis.CAPITALS
        else:
            span, emphasis = (start, line.end), Emphasis.ELEMENT if _opens_box(line) else Emphasis.NONE
        is_sentence = emphasis is Emphasis.NONE and line.text.endswith(".")
        return None if is_sentence or span[1] - span[0] > LONGEST_BARE else (span, emphasis)

    def _is_plausible(self, head: RecordHead) -> bool:
        """Return False for a sentence, citation, date, person, the site's name, or words that any page might have."""
        words, line = head.value, head.line
        speaks = _SPEECH.match(words) if line.level else _SPEECH.search(_QUOTED.sub("", words))
        if sum(map(str.isalpha, words)) < 3 or (speaks and not words.endswith("?")):
            return False
        if line.region is Region.TOP and line.level == 1 and key(words) in key(self._page.title):
            return False
        dates = ((date.start, date.end) for date in self._cues.values("date", line))
        covered = {at for span in (*self._cues.digressions(head.start, head.end), *dates) for at in range(*span)}
        rest = "".join(" " if at in covered else char for at, char in enumerate(fold(words), head.start))
        if not any(len(word) > 1 and not word.isdigit() and word not in FUNCTION_WORDS for word in rest.split()):
            return False
        if name_score(words) >= SURE_NAME:
            return False
        if line.level:
            return True
        people = (name for name in self._cues.values("person_name", line) if name.confidence >= SURE_NAME)
        is_cited = REFERENCE.search(line.text) or _VOLUME_OR_YEAR.search(line.text)
        return not is_cited and not any(name.start < head.end for name in people)

    def _format(self, title: _Title) -> Hashable:
        """Return what a list's titles share. Headings, items and cells are alike whatever holds them."""
        head, line = title.head, title.head.line
        if line.is_declared_heading:
            return line.level, line.node.attrs.get("class")
        if line.item is not None and line.item.tag == "li" and line.item.start == line.start:
            return "item", sum(node.tag in ("ul", "ol") for node in islice(line.node.lineage(), DEEPEST))
        place = self._formats.place(line)
        if fills_cell(line) and title.emphasis is Emphasis.ITEM:
            return "cell", place.column
        return self._formats.at(head.start, head.end), place.is_first, title.emphasis

    def _score(self, group: list[_Title]) -> float:
        plausible = [title for title in group if title.is_plausible]
        if len(plausible) < 2:
            return 0.0
        distinct = len({key(title.head.value) for title in plausible})
        # The label of a field, which recurs in each record, counts against its format once.
        purity = (distinct / len({key(title.head.value) for title in group})) ** 2 * distinct / len(plausible)
        described = fmean(map(self._is_described, plausible))
        linked = fmean(_is_linked(title.head) for title in plausible)
        support = BARE
        if self._is_labelled(plausible[0].head.line):
            support = LISTED if any(title.emphasis is Emphasis.ITEM for title in plausible) else 2 * BARE
        support += max(described, LINKED * linked) + BOTH * min(described, linked)
        prominence = fmean(PROMINENCE[title.emphasis] for title in plausible)
        return prominence * purity * support * min(FEW + PER_DOUBLING * log2(1 + distinct), MANY)

    def _is_labelled(self, line: Block) -> bool:
        near = (heading for heading in self._sections.headings_above(line) if line.index - heading.index <= LABEL_LINES)
        return any(map(self._cues.opens_list, near))

    def _is_described(self, title: _Title) -> bool:
        """Return whether prose follows the title before anything as prominent does."""
        head, line = title.head, title.head.line
        if line.end - head.end >= DESCRIPTION:
            return True
        for other in (other for other in self._after(line) if other.start >= head.end):
            if (title.emphasis is Emphasis.ITEM and _are_peers(other, line)) or (other in self._strong and other.level):
                return False
            if len(other.text) >= DESCRIPTION:
                twins = (later for later in self._after(other) if later in self._strong and _are_peers(later, other))
                return other not in self._strong or not any(twins)
        return False

    def _after(self, line: Block) -> list[Block]:
        return self._page.blocks[line.index + 1 : line.index + 1 + DESCRIPTION_LINES]

    def _stand_apart(self, new: list[RecordHead], heads: list[RecordHead]) -> bool:
        """Return whether further titles make a list under a label of its own, and are no fields of the records."""
        known = {key(head.value) for head in heads}
        if 2 * sum(key(head.value) in known for head in new) >= len(new):  # a table of contents
            return False
        merged, added = sorted([*heads, *new], key=lambda head: head.start), set(new)
        changes = ((a.line, b.line) for a, b in pairwise(merged) if (a in added) != (b in added))
        return all(any(map(self._cues.opens_list, self._page.blocks[a.index + 1 : b.index])) for a, b in changes)


def _title_of_item(text: str, start: int, end: int) -> Span:
    """Return what an item quotes, or what comes before its years and sums, or before its description."""
    if quoted := _QUOTED.search(text, start, end):
        return quoted.start() + 1, quoted.end() - 1
    if particulars := _PARTICULARS.search(text, start, end):
        return start, particulars.start()
    cut = _SEPARATOR.search(text, start, end)
    return start, cut.start() if cut and end - cut.end() > DESCRIPTION else end


def _opens_box(line: Block) -> bool:
    """Return whether a line has a class of its own and is the first of its box, as the title of a tile is."""
    box = line.node.parent
    return "class" in line.node.attrs and box is not None and box.start == line.start and box.end > line.end


def _is_linked(head: RecordHead) -> bool:
    targets = (node.attrs.get("href") for node in islice(head.node.lineage(), DEEPEST) if node.tag == "a")
    target = next(filter(None, targets), "")
    return bool(target) and not (head.line.level and target.startswith((".#", "#")))


def _is_strong(title: _Title) -> bool:
    head = title.head
    is_short = bool(head.line.level) or len(head.value) < DESCRIPTION or head.end < head.line.end - 1
    return title.is_plausible and title.emphasis not in (Emphasis.ITEM, Emphasis.NONE) and is_short


def _are_peers(line: Block, other: Block) -> bool:
    return style_of(line.node, 2) == style_of(other.node, 2)


def _without_strays(heads: list[RecordHead]) -> list[RecordHead]:
    """Leave out a title that stands in a box of its own kind, where nearly all the others are in like boxes."""
    boxes = Counter(style_of(head.line.node, 2) for head in heads)
    if max(boxes.values()) < max(UNIFORM * len(heads), LEAST_UNIFORM):
        return heads
    return [head for at, head in enumerate(heads) if not at or boxes[style_of(head.line.node, 2)] > 1]
