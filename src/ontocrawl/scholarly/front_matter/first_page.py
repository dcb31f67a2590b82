"""The lines of a document's own first page, with the marks and breaks that its text alone does not show."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from ontocrawl.late import late_compile
from ontocrawl.page import GAP, WRAP, Block, Page, Region, Span, position_of
from ontocrawl.scholarly.words import any_of

#: In `PrintedLine.marked`: each character of a superscript, a wide space, and the end of a printed line.
MARK, WIDE, BREAK = "\x01", "\t", "\n"

#: A text without pages has its front matter in this many blocks; no page has more that matter.
MOST_TEXT_LINES = 60
MOST_PAGE_LINES = 200
#: A line is read up to this many characters, which are more than a printed page holds.
LONGEST_LINE = 20_000
#: A text shows within this many whether it is prose.
PROSE_SAMPLE = 3000
#: Prose has this many words, and this share of them in lower case.
FEWEST_PROSE_WORDS = 32
PROSE_LOWER_CASE = 0.62
#: A cover sheet has this many of the phrases that repositories put on one.
COVER_PHRASES = 2
#: The largest line leads the page if it lies in this upper share of it.
LOWEST_LEAD = 0.5
#: Prose that begins in this upper share of the page is a notice.
NOTICE_ZONE = 0.12
#: A running head lies above this share of its page.
RUNNING_HEAD = 0.06
#: Small print is below this share of the size of the prose.
SMALL_PRINT = 0.95
#: Lines whose tops are this close, as a share of the page, stand in one row.
SAME_ROW = 0.004

ABSTRACT = late_compile(
    rf"(?![a-z])(?i:a ?b ?s ?t ?r ?a ?c ?t|{any_of('abstract_labels')})"
    r"(?:\s*[.:：—–-]+\s*|\s*$|\s+(?=[A-Z][a-z ].{40}))"
)
_FIRST_SECTION = late_compile(
    rf"(?:[1I]\.?\s+)?(?![a-z])(?i:{any_of('first_sections')})\b(?! (?i:to|lists|[aà]l?|aux?) )"
)
_UNSPACED_PROSE = late_compile(r"[^。]{20,}。.*。")
_DEGREE_STATEMENT = late_compile(
    r"\b(?:thesis|dissertation)\b.{0,120}\b(?:submitted|presented|degree)\b", re.IGNORECASE
)
_CLUTTER = f"{MARK}{WIDE} *∗⋆†‡"
_NUMBER_BEFORE_NAME = late_compile(r"(?<!\S)\d{1,2}(?= [^\W\d_a-z])")
_COVER = late_compile(any_of("cover_phrases"), re.IGNORECASE)


@dataclass(frozen=True, slots=True, eq=False)
class PrintedLine:
    """A block of the first page. `marked` is as long as `text`; the edges are 0 in a format without pages."""

    block: Block
    text: str
    marked: str
    top: float = 0.0
    left: float = 0.0
    right: float = 0.0
    bottom: float = 0.0

    @property
    def start(self) -> int:
        return self.block.start

    @property
    def end(self) -> int:
        return self.block.start + len(self.text)

    @property
    def span(self) -> Span:
        """The line's span, without the footnote marks at its ends."""
        return self.end - len(self.marked.lstrip(_CLUTTER)), self.start + len(self.marked.rstrip(_CLUTTER))

    def is_beside(self, other: "PrintedLine") -> bool:
        return bool(self.top) and abs(self.top - other.top) < SAME_ROW

    def shares_column(self, other: "PrintedLine") -> bool:
        return self.left < other.right and other.left < self.right

    def joined(self, following: "PrintedLine") -> "PrintedLine":
        return replace(self, text=self.text + BREAK + following.text, marked=self.marked + BREAK + following.marked)


@dataclass(frozen=True, slots=True)
class FirstPage:
    """The lines of a document's first page, after any cover sheet."""

    #: The whole first page, and the part of it that comes before the abstract or the first prose.
    lines: list[PrintedLine]
    opening: list[PrintedLine]
    #: The lines of a cover sheet that was skipped.
    cover: list[PrintedLine]
    #: The running heads and feet of the next pages.
    running: list[PrintedLine]
    #: The font size of the document's prose; 0 in a format without fonts.
    body_size: float

    def of_cover(self) -> "FirstPage":
        """Return the cover sheet as a first page."""
        return replace(self, lines=self.cover, opening=_opening(self.cover), cover=[])

    def is_small_print(self, line: PrintedLine) -> bool:
        return line.block.region is Region.FOOTER or line.block.size < SMALL_PRINT * self.body_size


def first_page_of(page: Page) -> FirstPage:
    """Return a document's first page, or the first lines of a text without pages."""
    first, second, third = _first_pages(page)
    cover, lines, later = (first, second, third) if second and _is_cover(first, second) else ([], first, second + third)
    longest = max((len(line.block.text) for line in lines), default=0)
    page.exceeds(longest, LONGEST_LINE, "characters in a line of front matter")
    prose = sorted(block.size for block in page.blocks[:300] if len(block.text) > 300)
    running = [line for line in later if line.block.node.tag == "footer" or line.top < RUNNING_HEAD]
    return FirstPage(lines, _opening(lines), cover, running, prose[len(prose) * 2 // 3] if prose else 0.0)


def _opening(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Return the lines above the abstract. A notice or a sidebar that is drawn before the title doesn't end them."""
    largest = max((line for line in lines if _may_lead(line)), key=lambda line: line.block.size, default=None)
    start = 0
    if largest and largest.top:
        early = [line for line in lines[: lines.index(largest)] if _opens_body(line.text)]
        # Under the abstract or some prose, the largest line is a section's heading.
        if early and all(line.top > largest.top or line.top < NOTICE_ZONE for line in early):
            start = lines.index(largest)
    before = [line for line in lines[:start] if not _opens_body(line.text)]
    opening = list(takewhile(lambda line: not _opens_body(line.text), lines[start:]))
    rest = lines[start + len(opening) :]
    if rest and rest[0].top:
        # A grid of names may be drawn column by column, around the abstract.
        opening += [line for line in rest if line.top < rest[0].top - 0.02 and not is_running_text(line.text)]
    top = opening[0].top if opening else 1.0
    lowest = rest[0].top if rest else 1.0
    return [line for line in before if line.top <= top] + opening + [line for line in before if top < line.top < lowest]


def _may_lead(line: PrintedLine) -> bool:
    is_shown = line.block.node.tag != "footer" and line.top < LOWEST_LEAD
    return is_shown and sum(map(str.isalpha, line.text)) > 4 and not _opens_body(line.text)


def is_running_text(text: str) -> bool:
    """Return whether a text is long and mostly in lower case, or has several Chinese or Japanese sentences."""
    if "。" in text:
        return bool(_UNSPACED_PROSE.match(text[:PROSE_SAMPLE]))
    words = text[:PROSE_SAMPLE].split()
    lower = sum(word[0].islower() and "@" not in word for word in words)
    return len(words) >= FEWEST_PROSE_WORDS and lower > PROSE_LOWER_CASE * len(words)


def _opens_body(text: str) -> bool:
    if ABSTRACT.match(text) or _FIRST_SECTION.match(text):
        return True
    return is_running_text(text) and not _DEGREE_STATEMENT.search(text[:200])


def _first_pages(page: Page) -> list[list[PrintedLine]]:
    """Return the lines of each of the first three pages."""
    if "pdf:pages" not in page.meta:
        return [[line_of(block) for block in page.blocks[:MOST_TEXT_LINES]], [], []]
    sheets = [node for node in page.root.children if node.tag == "section"][:3]
    # A manuscript numbers its lines in the margin.
    blocks = [[block for block in page.blocks_in(s.start, s.end) if not block.text.isdigit()] for s in sheets]
    return [[line_of(block) for block in sheet[:MOST_PAGE_LINES]] for sheet in [*blocks, [], [], []][:3]]


def line_of(block: Block) -> PrintedLine:
    """Return a block with its position and its marks."""
    text, position = block.text[:LONGEST_LINE], position_of(block)
    marked = list(_with_numbers_marked(text))
    if position is None:
        return PrintedLine(block, text, "".join(marked))
    for node in block.node.walk():
        start, end = node.start - block.start, min(node.end - block.start, len(marked))
        if node.tag == "sup" and start < end and not block.text[max(start - 1, 0) : start].isdigit():
            marked[start:end] = MARK * (end - start)
        elif node.tag in (WRAP, GAP) and marked[start : start + 1] == [" "]:
            marked[start] = BREAK if node.tag == WRAP else WIDE
    return PrintedLine(block, text, "".join(marked), position.top, position.left, position.right, position.bottom)


def _with_numbers_marked(text: str) -> str:
    """Return the text with MARK for the numbers in "1 Acme Ltd 2 Lakeside University", which not every style raises."""
    if not text.startswith("1 "):
        return text
    count = 0
    for number in _NUMBER_BEFORE_NAME.finditer(text):
        if int(number[0]) == count + 1:
            count += 1
            text = text[: number.start()] + MARK * len(number[0]) + text[number.end() :]
    return text


def _is_cover(lines: list[PrintedLine], following: list[PrintedLine]) -> bool:
    """Return whether a page is a cover sheet. What a publisher stamps on every page says nothing."""
    stamps = {line.text for line in following}
    phrases = {phrase.lower() for line in lines if line.text not in stamps for phrase in _COVER.findall(line.text)}
    return len(phrases) >= COVER_PHRASES and not any(_FIRST_SECTION.match(line.text) for line in lines)
