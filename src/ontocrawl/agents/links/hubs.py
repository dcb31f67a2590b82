"""What the list builders see of a page's links, kept so that settling can find the lists among them."""

from collections import defaultdict
from collections.abc import Iterator

from ontocrawl.agents.results import Hub
from ontocrawl.layout import layout_of
from ontocrawl.lists.clues import BUILDERS
from ontocrawl.lists.spans import SpanIndex, TextSpan
from ontocrawl.page import MARGINS, Link, Page
from ontocrawl.urls import address, site_host

#: A page is a hub if it links to at least this many others on its host, of which at most this many are kept.
LEAST_LINKS, MOST_LINKS = 3, 1000
LONGEST_HEADING = 80
#: The clues that need nothing but a link's own element, line and cell, and so cost little.
CLUES = frozenset({"parent", "path", "link", "look", "column_number"})


def hub_of(page: Page) -> Hub | None:
    """Return a page's local links with the conditions that they share, or None if it has too few."""
    links = _local_links(page)
    if len(links) < LEAST_LINKS:
        return None
    span_index = SpanIndex(page)
    text_spans = [TextSpan(link.start, link.end, link.node or page.root) for link in links.values()]
    headings = [_heading(page, text_span) for text_span in text_spans]
    builders = [
        _masks(
            (at, (clue.name, value))
            for at, text_span in enumerate(text_spans)
            for clue in clues
            for value in clue.read(span_index, text_span)
        )
        for builder in BUILDERS
        if (clues := [clue for clue in builder.clues if clue.name in CLUES])
    ]
    builders.append(_masks(enumerate(headings)))
    return Hub(tuple(links), tuple(headings), tuple(builders))


def _local_links(page: Page) -> dict[str, Link]:
    """Return the links within the site, by address. Menus and footers are left out: they are on every page."""
    host = site_host(page.url)
    found: dict[str, Link] = {}
    for link in page.links:
        is_local = link.kind == "anchor" and site_host(link.url) == host
        if is_local and len(found) < MOST_LINKS and page.block_at(link.start).region not in MARGINS:
            found.setdefault(address(link.url), link)
    found.pop(address(page.url), None)
    return found


def _heading(page: Page, text_span: TextSpan) -> str:
    heading = layout_of(page).sections.heading_above(page.block_at(text_span.start))
    return heading.text[:LONGEST_HEADING] if heading else ""


def _masks(conditions: Iterator[tuple[int, object]]) -> tuple[int, ...]:
    """Return, for each condition that several links meet, those links as the bits of a number."""
    masks: dict[object, int] = defaultdict(int)
    for at, condition in conditions:
        masks[condition] |= 1 << at
    return tuple(sorted({mask for mask in masks.values() if mask.bit_count() > 1}))
