"""Tell a value that no longer holds, such as a struck or former price, and find the one that replaces it."""

from collections.abc import Sequence

from ontocrawl.lists.clues import ClueValue
from ontocrawl.lists.spans import SpanIndex, bare
from ontocrawl.page import Span
from ontocrawl.page.styles import STRUCK, TAG_FLAGS, attribute_flags
from ontocrawl.values import Found, Scan
from ontocrawl.values.cues import meaning_before, words_of_name
from ontocrawl.values.numbers.prices import role_named, role_of, stated_role
from ontocrawl.values.numbers.sums import sums_in

#: The price in force stands within this many lines of a former one.
NEAR_LINES = 2


def asks_for_former(wordings: Sequence[str], clues: Sequence[ClueValue]) -> bool:
    """Return whether a field's name, or a label, class or tag in its rules, is that of a struck or former value."""
    tags = {tag for clue in clues if clue.clue in ("path", "position") for tag in words_of_name(clue.value)}
    labels = [*wordings, *(clue.value for clue in clues if clue.clue in ("label", "row", "column"))]
    names = [*wordings, *(clue.value for clue in clues if clue.clue == "element")]
    return (
        any(TAG_FLAGS.get(tag, 0) & STRUCK for tag in tags)
        or any(attribute_flags("span", {"class": name.lstrip(".")}, {}) & STRUCK for name in names)
        or any(role_named(words_of_name(name)) == "former" for name in names)
        or any(meaning_before(label, "before_sum") in ("former", "listed") for label in labels)
    )


def is_marked_former(index: SpanIndex, span: Span) -> bool:
    """Return whether a span is struck through, or has a sum that its words or markup call a former one."""
    scan = Scan(index.page)
    return index.page.is_struck(*span) or any(
        stated_role(scan, found) in ("former", "listed") for found in _sums(scan, span)
    )


def current_value(index: SpanIndex, span: Span) -> Span:
    """Return the value in force beside a former one. Return the span itself if it is none, or has no successor."""
    page, scan, (start, end) = index.page, Scan(index.page), span
    line = page.block_at(start)
    if any(role_of(scan, found) == "former" for found in _sums(scan, span)):
        lines = page.blocks[max(line.index - NEAR_LINES, 0) : line.index + NEAR_LINES + 1]
        prices = [found for found in _sums(scan, (lines[0].start, lines[-1].end)) if role_of(scan, found) is None]
        nearest = min(
            prices,
            key=lambda found: (abs(page.block_at(found.start).index - line.index), found.start < start),
            default=None,
        )
        return (nearest.start, nearest.end) if nearest else span
    if not page.is_struck(start, end):
        return span
    standing = [text for text in index.texts_in(start, max(end, line.end)) if not page.is_struck(text.start, text.end)]
    replaces = page.is_struck(start, start + 1) and standing
    return bare(page.text, standing[0].start, max(standing[0].end, end)) if replaces else span


def _sums(scan: Scan, span: Span) -> list[Found]:
    lines = scan.page.blocks_in(*span)
    return [
        found
        for line in lines
        for found in scan.in_block(sums_in, line)
        if span[0] < found.end and found.start < span[1]
    ]
