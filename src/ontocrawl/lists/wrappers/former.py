"""Tell a value that no longer holds, such as a struck or former price, and find the one that replaces it."""

from ontocrawl.lists.spans import SpanIndex, bare
from ontocrawl.page import Span
from ontocrawl.values import Found, Scan
from ontocrawl.values.numbers.prices import role_of, stated_role, sums_in

#: The price in force stands within this many lines of a former one.
NEAR_LINES = 2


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
