"""Bytes to a Page: blocks of text that know their place."""

from typing import TYPE_CHECKING

from ontocrawl.late import late_names
from ontocrawl.page.errors import UnreadablePage, UnsupportedFormat
from ontocrawl.page.fingerprint import duplicate_bucket, fingerprint, near_duplicates
from ontocrawl.page.model import (
    GAP,
    IMPLIED_HEADING,
    MARGINS,
    OWN_REGIONS,
    WRAP,
    Block,
    Link,
    Node,
    Page,
    Position,
    Region,
    Span,
    position_of,
)

if TYPE_CHECKING:
    from ontocrawl.page.formats import parse, parse_untrusted, split_documents
    from ontocrawl.page.markup import Field, is_empty_shell, metadata
    from ontocrawl.page.media_types import content_type_for
    from ontocrawl.page.pagination import next_page

__all__ = [
    "GAP",
    "IMPLIED_HEADING",
    "MARGINS",
    "OWN_REGIONS",
    "WRAP",
    "Block",
    "Field",
    "Link",
    "Node",
    "Page",
    "Position",
    "Region",
    "Span",
    "UnreadablePage",
    "UnsupportedFormat",
    "content_type_for",
    "duplicate_bucket",
    "fingerprint",
    "is_empty_shell",
    "metadata",
    "near_duplicates",
    "next_page",
    "parse",
    "parse_untrusted",
    "position_of",
    "split_documents",
]

# Imported on first use, since the process that fetches and records parses nothing.
_HOMES = {
    **dict.fromkeys(("parse", "parse_untrusted", "split_documents"), "formats"),
    **dict.fromkeys(("Field", "is_empty_shell", "metadata"), "markup"),
    "content_type_for": "media_types",
    "next_page": "pagination",
}
__getattr__ = late_names(__name__, _HOMES)
