"""Compares a page, and the values in its taught places, with the labelled pages of a template."""

from collections.abc import Collection, Iterable, Iterator
from zlib import crc32

from ontocrawl.late import late_compile
from ontocrawl.layout import layout_of
from ontocrawl.models.slot_model import SiteTemplate
from ontocrawl.page import OWN_REGIONS, Block, Page, Span
from ontocrawl.urls import NO_URL, site_host

#: The share of a template's formats that a page of its host must have, and a page whose host can't be compared.
LIKENESS, CLOSE_LIKENESS = 0.5, 0.7
#: So many fixed lines are no coincidence, and a page of their design has this share of them.
TELLING_LINES, SHARED_LINES = 3, 0.3

_SENTENCE = late_compile(r"\b[^\W\dA-Z]{2,} [^\W\dA-Z]{2,}[.!?]$|。$")


def host_of(page: Page) -> str:
    """Return the host by which a page's template is known; empty for a file, and where the URL is unknown."""
    return "" if page.url == NO_URL else site_host(page.url)


def formats_of(page: Page) -> frozenset[int]:
    """Return hashes of the formats of a page's own lines. Menus and footers are the same in all of a site's designs."""
    return frozenset(map(_hashed, _own_formats(page)))


def lines_of(page: Page) -> frozenset[int]:
    """Return the `line_hash` of each of a page's own lines."""
    return frozenset(line_hash(page, block) for block in page.blocks if block.region in OWN_REGIONS)


def line_hash(page: Page, block: Block) -> int:
    """Return a hash of a line's text and format."""
    return _hashed((*layout_of(page).formats.of(block).elements, block.text))


def likeness(known: Collection[int], own: frozenset[int]) -> float:
    """Return the share of a design's formats or lines that a page has."""
    return len(own.intersection(known)) / max(len(known), 1)


def is_familiar(template: SiteTemplate, page: Page) -> bool:
    """Return whether more than bare tags, which any site may have, shows a page to be of a template's design."""
    is_styled = any("." in "".join(own) and _hashed(own) in template.formats for own in _own_formats(page))
    if len(template.lines) >= (TELLING_LINES if is_styled else 1):
        return likeness(template.lines, lines_of(page)) >= SHARED_LINES
    return is_styled or template.host == host_of(page)


def looks_of(page: Page, span: Span) -> tuple[str, str]:
    """Return the tag of a value's line, and whether the value is figures, a sentence or other words."""
    text = page.text[slice(*span)]
    is_figures = sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))
    kind = "figures" if is_figures else "sentence" if _SENTENCE.search(text) else "words"
    return f"<{page.block_at(span[0]).node.tag}>", kind


def differences(template: SiteTemplate, name: str, page: Page, span: Span) -> Iterator[str]:
    """Yield each way in which the text in a slot's taught place is unlike the labelled values."""
    if line_hash(page, page.block_at(span[0])) in template.lines:
        yield "every labelled page has this line, and none as its value"
    known = template.looks.get(name)
    yield from (
        f"no labelled value is like it ({look})" for look in looks_of(page, span) if known and look not in known
    )


def _own_formats(page: Page) -> set[tuple[str, ...]]:
    formats = layout_of(page).formats
    return {formats.of(block).elements for block in page.blocks if block.region in OWN_REGIONS}


def _hashed(texts: Iterable[str]) -> int:
    return crc32(" ".join(texts).encode(errors="replace"))
