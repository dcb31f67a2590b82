"""The lines of a document's own first page, with the marks and breaks that its text alone does not show."""

import re
from dataclasses import dataclass
from itertools import takewhile

from ontocrawl.page import GAP, WRAP, Block, Page, Region, Span, position_of

#: In `Line.marked`: each character of a superscript, a wide space, and the end of a printed line.
MARK, WIDE, BREAK = "\x01", "\t", "\n"

#: A text without pages has its front matter in this many blocks; no page has more that matter.
MOST_TEXT_LINES = 60
MOST_PAGE_LINES = 200
LONGEST_LINE = 3000
#: Prose has this many words, and this share of them in lower case.
FEWEST_PROSE_WORDS = 32
PROSE_LOWER_CASE = 0.62
#: A cover sheet has this many of the phrases that repositories put on one.
COVER_PHRASES = 2

ABSTRACT = re.compile(
    r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|S(?i:ummary)|R(?i:ésumé|esumen|esumo)|Z(?i:usammenfassung)|Kurzfassung)"
    r"(?:\s*[.:—–-]+\s*|\s*$|\s+(?=[A-Z][a-z ]))"
)
_FIRST_SECTION = re.compile(r"(?:[1I]\.?\s+)?(?:Introduction|INTRODUCTION|Contents|CONTENTS)\b")
_COVER = re.compile(
    r"to cite this|citation for|recommended citation|downloaded (?:from|on)|download date|terms of use|general rights"
    r"|take.?down policy|repository|open access archive|document version|see discussions, stats|uploaded by|citable link"
    r"|follow this and additional|this is (?:the|an?) (?:author|accepted|pre|post|peer)|published version|see profile",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """A block of the first page. `marked` is as long as its text; `top` is 0 in a format without pages."""

    block: Block
    marked: str
    top: float

    @property
    def text(self) -> str:
        return self.block.text[:LONGEST_LINE]

    @property
    def start(self) -> int:
        return self.block.start

    @property
    def span(self) -> Span:
        """Without the footnote marks at its ends."""
        clutter = f"{MARK}{WIDE} *∗⋆†‡"
        return self.start + len(self.marked) - len(self.marked.lstrip(clutter)), self.start + len(self.marked.rstrip(clutter))


@dataclass(frozen=True, slots=True)
class Head:
    #: The whole first page, and the part of it that comes before the abstract or the first prose.
    lines: list[Line]
    opening: list[Line]
    #: The lines of a cover sheet that was skipped.
    cover: list[Line]
    #: The font size of the document's prose; 0 in a format without fonts.
    body_size: float

    def is_small_print(self, line: Line) -> bool:
        return line.block.region is Region.FOOTER or line.block.size < 0.95 * self.body_size


def head_of(page: Page) -> Head:
    first, second = _first_pages(page)
    cover, lines = (first, second) if second and _is_cover(first) else ([], first)
    opening = list(takewhile(lambda line: not _opens_body(line.text), lines))
    if len(opening) < len(lines) and (body_top := lines[len(opening)].top):
        # A grid of names may be drawn column by column, around the abstract; a notice may stand above the title.
        above = [line for line in lines[len(opening) :] if line.top < body_top - 0.02 and not is_prose(line.text)]
        opening += above if opening else list(takewhile(lambda line: not _opens_body(line.text), lines[1:]))
    prose = sorted(block.size for block in page.blocks[:300] if len(block.text) > 300)
    return Head(lines, opening, cover, prose[len(prose) * 2 // 3] if prose else 0.0)


def is_prose(text: str) -> bool:
    words = text[:LONGEST_LINE].split()
    lower = sum(word[0].islower() and "@" not in word for word in words)
    return len(words) >= FEWEST_PROSE_WORDS and lower > PROSE_LOWER_CASE * len(words)


def _opens_body(text: str) -> bool:
    return bool(ABSTRACT.match(text) or _FIRST_SECTION.match(text)) or is_prose(text)


def _first_pages(page: Page) -> tuple[list[Line], list[Line]]:
    if "pdf:pages" not in page.meta:
        return [Line(block, block.text[:LONGEST_LINE], 0.0) for block in page.blocks[:MOST_TEXT_LINES]], []
    sheets = [node for node in page.root.children if node.tag == "section"][:2]
    lines = [[_line(block) for block in page.blocks_in(node.start, node.end)[:MOST_PAGE_LINES]] for node in sheets]
    first, second, *_ = [*lines, [], []]
    return first, second


def _line(block: Block) -> Line:
    marked = list(block.text[:LONGEST_LINE])
    for node in block.node.walk():
        start, end = node.start - block.start, min(node.end - block.start, len(marked))
        if node.tag == "sup" and start < end and not block.text[max(start - 1, 0) : start].isdigit():
            marked[start:end] = MARK * (end - start)
        elif node.tag in (WRAP, GAP) and marked[start : start + 1] == [" "]:
            marked[start] = BREAK if node.tag == WRAP else WIDE
    position = position_of(block)
    return Line(block, "".join(marked), position.top if position else 0.0)


def _is_cover(lines: list[Line]) -> bool:
    phrases = {phrase.lower() for line in lines for phrase in _COVER.findall(line.text)}
    return len(phrases) >= COVER_PHRASES and not any(_FIRST_SECTION.match(line.text) for line in lines)
