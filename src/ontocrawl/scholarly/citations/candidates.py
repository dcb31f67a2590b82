"""Picks the lines of a page that may belong to citations, so that the tagger is spared the rest."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import accumulate, groupby

from ontocrawl.late import late_compile
from ontocrawl.layout import layout_of
from ontocrawl.page import Block, Page, Region, Span
from ontocrawl.scholarly.citations.tagging.tokens import LONGEST_LINE
from ontocrawl.scholarly.words import any_of
from ontocrawl.values.numbers.years import TWO_DIGITS

#: An entry's lines are within this many of its authors or its venue.
REACH = 4
#: A page is read up to this many candidate lines, and this many characters of them.
MOST_LINES, MOST_CHARACTERS = 40_000, 2_000_000
#: A line is searched up to here for a sign of a citation.
SEARCHED = 1200
#: A menu with more than this share of a page is an element that was left open, or a list in the style of a menu.
LARGEST_MENU = 0.7

_NAME = r"[^\W\d_a-z][\w.'’-]{0,30}"
_AUTHORS = late_compile(
    rf"\b{_NAME} {_NAME}[*†]?(?:[,;]| and| &) (?:and )?{_NAME},? {_NAME}|\b[A-Z]\.,? {_NAME}|\bet al\b"
    r"|, [A-Z]\. \((?:19|20)\d\d"
)
_INVERTED_AUTHORS = late_compile(rf"(?:{_NAME},? [A-Z][A-Z. -]{{0,7}}[,;] ){{2}}")
_NO_CITATION = late_compile(r"(?:Copyright )?©|\w+ ?= ?[{\"]|@\w+ ?\{")
_YEAR = late_compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|[A-Z] ?['’]\d\d")
_DATED_ACRONYM = late_compile(r"[A-Z][A-Z]\w* ?(?:['’]|,? ?20|,? ?19)\d\d")
# For folded text, with a space on either side.
_VENUE = late_compile(rf" (?:{any_of('venue_stems')}|{any_of('venue_words')} )")


def candidate_runs(
    page: Page, known: Iterable[Span], skipped: Iterable[Span], announced: Container[int], within: Sequence[Block]
) -> list[list[Block]]:
    """Return the runs of lines, among `within`, around authors with a year or venue near, and around dated venues.

    Lines with a `known` title, and those whose indexes are in `announced`, need no such sign. `skipped` is left out.
    """
    left_out = {block.index for span in skipped for block in page.blocks_in(*span)}
    menu = sum(len(block.text) for block in page.blocks if block.region is Region.NAVIGATION)
    unread = (Region.TITLE,) if menu > LARGEST_MENU * len(page.text) else (Region.TITLE, Region.NAVIGATION)
    blocks = [block for block in within if block.region not in unread and block.index not in left_out]
    blocks = [block for block in blocks if not _NO_CITATION.match(block.text)]
    texts = [block.text[:SEARCHED] for block in blocks]
    numbered = [(at, text) for at, text in enumerate(texts) if TWO_DIGITS.search(text)]
    dated = {at for at, text in numbered if _YEAR.search(text)}
    placed = {at for at, text in numbered if _DATED_ACRONYM.search(text)}
    spaced = f" {layout_of(page).folded} "
    folded = (spaced[block.start : block.start + len(text) + 2] for block, text in zip(blocks, texts, strict=True))
    placed |= {at for at, text in enumerate(folded) if "rxiv" in text or _VENUE.search(text)}
    sourced = _around(dated | placed, 2)
    given = {page.block_at(start).index for start, _ in known}
    format_of = layout_of(page).formats.of
    known_formats = Counter(format_of(page.blocks[index]) for index in given)
    anchors = {
        at
        for at, block in enumerate(blocks)
        if block.index in given
        or block.index in announced
        or (known_formats and known_formats[format_of(block)] > 1)
        or (at in placed and not dated.isdisjoint((at - 1, at, at + 1)))
        or (at in sourced and _AUTHORS.search(texts[at]))
        or (block.text.count(",") > 1 and not block.level and _is_byline(block.text))
    }
    wanted = sorted(at for at in _around(anchors, REACH) if 0 <= at < len(blocks))
    wanted = page.limited(wanted, MOST_LINES, "lines of citations")
    lengths = list(accumulate(min(len(blocks[at].text), LONGEST_LINE) for at in wanted))
    if lengths and page.exceeds(lengths[-1], MOST_CHARACTERS, "characters of citations"):
        wanted = wanted[: bisect_right(lengths, MOST_CHARACTERS)]
    runs = groupby(enumerate(wanted), lambda pair: pair[1] - pair[0])
    return [[blocks[at] for _, at in run] for _, run in runs]


def _is_byline(text: str) -> bool:
    """Return whether a line opens with authors. In a very long one, they may fill all that is searched."""
    return bool(_AUTHORS.match(text) or (len(text) > SEARCHED and _INVERTED_AUTHORS.match(text)))


def _around(places: set[int], reach: int) -> set[int]:
    return {near for at in places for near in range(at - reach, at + reach + 1)}
