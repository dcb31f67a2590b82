"""Tells what format a response is in, and reads it."""

from ontocrawl.errors import OntocrawlError
from ontocrawl.page.encoding import decode
from ontocrawl.page.html import parse_html
from ontocrawl.page.model import Page
from ontocrawl.page.text import parse_text

_HTML_TYPES = ("text/html", "application/xhtml+xml")


class UnsupportedFormat(OntocrawlError):
    """A type of document that no reader knows. It is counted, not an error."""


class UnreadablePage(OntocrawlError):
    """A document that is not what its type says, or is broken."""


def parse(body: bytes | str, url: str, content_type: str = "text/html") -> Page:
    """Read one document. Raises UnsupportedFormat or UnreadablePage."""
    kind = content_type.partition(";")[0].strip().lower()
    if kind and kind not in (*_HTML_TYPES, "text/plain"):
        raise UnsupportedFormat(kind)
    text = body if isinstance(body, str) else decode(body, content_type)
    if text[:1024].count("\0") > 8:
        raise UnreadablePage(f"binary data served as {kind or 'text'}")
    return parse_text(text, url) if kind == "text/plain" else parse_html(text, url)
