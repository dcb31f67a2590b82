"""Bytes to text. The order of evidence is the WHATWG's: BOM, header, meta tag, detection, windows-1252."""

import codecs
import re

import turbohtml
from turbohtml.detect import detect

#: The detector looks for a meta tag this far; a browser also obeys a later one.
PRESCAN_BYTES = 1024

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHARSET = re.compile(r"charset\s*=\s*[\"']?\s*([\w:.-]+)", re.IGNORECASE | re.ASCII)
_XML_DECLARATION = re.compile(rb"\s*<\?xml[^>]{0,80}?encoding\s*=\s*[\"'](?!(?i:utf-?16))([\w:.-]+)")
_META_CHARSET = re.compile(rb"<meta[^<>]{0,300}charset", re.IGNORECASE)
_UNMARKED_UTF16 = re.compile(rb"(?P<little>(?:[^\0]\0){8})|(?:\0[^\0]){8}")


def decode(body: bytes, content_type: str = "", markup: bool = True) -> str:
    """`markup` says that the document may declare its own encoding, as HTML and XML do."""
    return body.decode(codec_of(body, content_type, markup), "replace")


def codec_of(body: bytes, content_type: str = "", markup: bool = True) -> str:
    for bom, codec in _BOMS:
        if body.startswith(bom):
            return codec
    if (declared := _CHARSET.search(content_type)) and (known := _known(declared[1])):
        return known
    if unmarked := _UNMARKED_UTF16.match(body):
        return "utf-16-le" if unmarked["little"] else "utf-16-be"
    if not markup:
        return _detected(body.replace(b"<", b" "))
    if (meta := _META_CHARSET.search(body)) and meta.end() + 40 > PRESCAN_BYTES:
        return _known(turbohtml.parse(body, detect_encoding=True).encoding or "") or _detected(body)
    if not meta and (prologue := _XML_DECLARATION.match(body)) and (known := _known(prologue[1].decode())):
        return known
    return _detected(body)


def _detected(body: bytes) -> str:
    return detect(body).codec or "whatwg-windows-1252"


def _known(label: str) -> str | None:
    codec = f"whatwg-{label.lower()}"
    try:
        codecs.lookup(codec)
    except LookupError:
        return None
    return codec
