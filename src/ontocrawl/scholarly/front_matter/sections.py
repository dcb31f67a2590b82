"""The abstract, and the entries of the reference section."""

import re
from functools import partial
from itertools import pairwise, takewhile

from ontocrawl.late import late_compile
from ontocrawl.layout import layout_of
from ontocrawl.page import Block, Page, Region, Span
from ontocrawl.scholarly.front_matter.first_page import ABSTRACT, FirstPage, is_running_text
from ontocrawl.scholarly.front_matter.notes import is_dated
from ontocrawl.scholarly.words import any_of

#: A long document has its abstract some pages in, but within this many blocks.
ABSTRACT_WITHIN = 200
LONGEST_HEADING = 80
LONGEST_ABSTRACT = 4000
SHORTEST_ABSTRACT_LINE = 50
SHORTEST_ENTRY = 15
LONGEST_ENTRY = 1200
FEWEST_UNHEADED_ENTRIES = 3
#: The entries' font sizes differ by at most this share.
SIZE_SLACK = 0.06

_AFTER_ABSTRACT = late_compile(rf"{any_of('after_abstract')}|(?:[1I]\.?\s+)?introduction\b|©", re.I)
_ABOUT_THE_WORK = late_compile(
    r".{0,60}\b(?:(?:supported|sponsored|funded) (?:in part|partially|by)|permission to|views and conclusions)", re.I
)
_KEYWORDS = late_compile(r"\s(?:Key ?[Ww]ords|Index Terms)\s?[:—]")
_REFERENCES = late_compile(rf"(?:[\dIVX]{{1,4}}\.?\s+)?{any_of('reference_headings')}[.:]?", re.IGNORECASE)
_AFTER_REFERENCES = late_compile(rf"{any_of('back_matter')}\b", re.IGNORECASE)
_BRACKETED = late_compile(r"(?:^|(?<=[\s]))\[(\d{1,3})\]\s*", re.MULTILINE)
_DOTTED = late_compile(r"(?:^|(?<=\s))(\d{1,3})\.\s+(?=[^\W\d])", re.MULTILINE)
_KEYED = late_compile(r"\[[^\[\]]{2,30}\]\s*")
_OPENS_ENTRY = late_compile(r"(?:[a-z]{2,3} ){0,2}[^\W\d_a-z][^:/]{0,40}?(?:[,.(]| and | &)")


def find_abstract(page: Page, first_page: FirstPage) -> list[Span]:
    """Return the span of the abstract, without its label and keywords, if there is one."""
    return [
        (start, keywords.start() if (keywords := _KEYWORDS.search(page.text, start, end)) else end)
        for start, end in _abstract(page, first_page)
    ]


def _abstract(page: Page, first_page: FirstPage) -> list[Span]:
    first = first_page.lines[0].block.index if first_page.lines else 0
    blocks = [block for block in page.blocks[first : first + ABSTRACT_WITHIN] if block.region is not Region.FOOTER]
    for place, block in enumerate(blocks):
        if not (label := ABSTRACT.match(block.text)):
            continue
        if label.end() < len(block.text):
            return [(block.start + label.end(), _abstract_end(blocks[place:]))]
        # Keywords may stand between, in a column of their own.
        later = range(place + 1, min(place + 15, len(blocks)))
        if (start := next((at for at in later if len(blocks[at].text) >= SHORTEST_ABSTRACT_LINE), None)) is not None:
            while start > place + 1 and blocks[start].text[0].islower():
                start -= 1
            return [(blocks[start].start, _abstract_end(blocks[start:]))]
    body = (line.block for line in first_page.lines if line not in first_page.opening)
    unlabelled = next(body, None)
    if unlabelled is None or not is_running_text(unlabelled.text) or _ABOUT_THE_WORK.match(unlabelled.text):
        return []
    return [(unlabelled.start, unlabelled.end)]


def _abstract_end(blocks: list[Block]) -> int:
    first = last = blocks[0]
    for block in blocks[1:]:
        apart = block.level or block.size != first.size or block.index != last.index + 1
        if apart or _AFTER_ABSTRACT.match(block.text) or block.end - first.start > LONGEST_ABSTRACT:
            break
        is_aside = len(block.text) < SHORTEST_ABSTRACT_LINE or not block.text[0].isalpha()
        if last.text.endswith(".") and (is_aside or _ABOUT_THE_WORK.match(block.text)):
            break
        last = block
    return last.end


def find_references(page: Page) -> list[Span]:
    """Return the spans of the references, under the heading that has most: a table of contents names it too."""
    headings = [block for block in page.blocks if _is_reference_heading(block)]
    entries = max((_entries(page, heading) for heading in headings[-5:]), key=len, default=[])
    if len(entries) < FEWEST_UNHEADED_ENTRIES:
        # Physics journals print no heading: the list just begins at [1].
        firsts = [block for block in page.blocks[1:] if block.text.startswith("[1] ")]
        unheaded = _entries(page, page.blocks[firsts[-1].index - 1]) if firsts else []
        return unheaded if len(unheaded) >= FEWEST_UNHEADED_ENTRIES else entries
    return entries


def _is_reference_heading(block: Block) -> bool:
    return len(block.text) < 30 and block.region is not Region.FOOTER and bool(_REFERENCES.fullmatch(block.text))


def _entries(page: Page, heading: Block) -> list[Span]:
    sections = layout_of(page).sections
    section = sections.lines(sections.heading_scope(heading, partial(_ends_references, heading)))
    blocks = list(takewhile(lambda block: not _opens_back_matter(block), section))
    if not blocks:
        return []
    size = max(blocks[:3], key=lambda block: len(block.text)).size
    blocks = [block for block in blocks if abs(block.size - size) <= SIZE_SLACK * size]
    labels = _numbers(blocks, _BRACKETED) or _numbers(blocks, _DOTTED) or _openings(blocks)
    kept = {block.index for block in blocks}
    entries = []
    for (_, start), (limit, _) in pairwise([*labels, (blocks[-1].end, 0)]):
        # An entry that runs over a page's foot is cut there, and the last one ends with its paragraph.
        run = list(takewhile(lambda block: block.index in kept, page.blocks_in(start, limit)))
        run = run[:1] if limit == blocks[-1].end else run
        text = page.text[start : min(run[-1].end, limit)].rstrip() if run else ""
        if SHORTEST_ENTRY <= len(text) <= LONGEST_ENTRY:
            entries.append((start, start + len(text)))
    return entries


def _ends_references(heading: Block, line: Block) -> bool:
    """Return whether a heading is surely the next section's. In plain text, and in bold, it may be part of an entry."""
    return line.is_declared_heading and line.size >= heading.size > 0 and not _is_reference_heading(line)


def _opens_back_matter(block: Block) -> bool:
    return len(block.text) < LONGEST_HEADING and bool(_AFTER_REFERENCES.match(block.text))


def _numbers(blocks: list[Block], pattern: re.Pattern[str]) -> list[Span]:
    """Return the labels that count up from 1. One that opens a block may skip a few, which were lost."""
    labels: list[Span] = []
    count = 0
    for block in blocks:
        for label in pattern.finditer(block.text):
            if 0 < int(label[1]) - count <= (1 if label.start() or not count else 5):
                count = int(label[1])
                labels.append((block.start + label.start(), block.start + label.end()))
    return labels if labels and labels[0][0] < blocks[0].start + LONGEST_ENTRY // 4 else []


def _openings(blocks: list[Block]) -> list[Span]:
    keyed = [(block.start, block.start + key.end()) for block in blocks if (key := _KEYED.match(block.text))]
    if 3 * len(keyed) > len(blocks):
        return keyed
    starts: list[Span] = []
    dated = True
    for block in blocks:
        if dated and _OPENS_ENTRY.match(block.text):
            starts.append((block.start, block.start))
            dated = False
        dated = dated or bool(re.search(r"(?:19|20)\d\d", block.text)) or is_dated(block.text) or len(block.text) > 200
    return starts if dated else starts[:-1]
