"""Sitemaps and their index files, plain or gzipped."""

import re
import zlib
from xml.parsers import expat

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.settings import MIB, Settings
from ontocrawl.late import late_compile

_ROOT = late_compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)[\s>]")
_HTML = late_compile(rb"<(?:!doctype )?html", re.IGNORECASE)
_SNIFFED_BYTES = 2048
#: Byte order marks and blank lines, which templates leave before the XML declaration.
_PADDING = b"\xef\xbb\xbf \t\r\n"


class BadSitemap(OntocrawlError):
    """A sitemap can't be read."""


class _Enough(Exception):
    pass


def is_sitemap(body: bytes) -> bool:
    try:
        head = _unzipped(body, _SNIFFED_BYTES)[:_SNIFFED_BYTES]
    except BadSitemap:
        return False
    return head.lstrip(_PADDING).startswith(b"<") and bool(_ROOT.search(head)) and not _HTML.search(head)


def sitemap_urls(body: bytes, settings: Settings) -> tuple[list[str], str | None]:
    """Return the locations, of pages or of further sitemaps, and why they are not all if so."""
    limit = int(settings.document_mib * MIB)
    xml = _unzipped(body, limit + 1)
    if len(xml) > limit:
        raise BadSitemap(f"a sitemap larger than {settings.document_mib:g} MiB (setting document_mib)")
    urls: list[str] = []
    path: list[str] = []
    text: list[str] = []

    def start(tag: str, _attributes: object) -> None:
        path.append(tag.rpartition(":")[2])
        text.clear()

    def end(_tag: str) -> None:
        if path[1:] in (["url", "loc"], ["sitemap", "loc"]):
            if len(urls) >= settings.sitemap_urls:
                raise _Enough
            urls.append("".join(text).strip())
        path.pop()

    def refuse_entity(*_: object) -> None:
        raise BadSitemap("a sitemap that declares entities")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, refuse_entity
    try:
        parser.Parse(xml.lstrip(_PADDING), True)
    except _Enough:
        return urls, f"only its first {len(urls):,} URLs were taken (setting sitemap_urls)"
    except expat.ExpatError as error:
        if not urls:  # one unescaped ampersand should not cost the entries before it
            raise BadSitemap(f"a malformed sitemap: {error}") from error
        return urls, f"only its first {len(urls):,} URLs were taken, since it is malformed: {error}"
    return urls, None


def _unzipped(body: bytes, most: int) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        return zlib.decompressobj(wbits=zlib.MAX_WBITS | 16).decompress(body, most)
    except zlib.error as error:
        raise BadSitemap("a damaged gzip file") from error
