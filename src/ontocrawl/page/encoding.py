"""Bytes to text. The order of evidence is the WHATWG's: BOM, header, meta tag, detection, windows-1252."""

import codecs
import re

from turbohtml.detect import detect

_BOMS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_CHARSET = re.compile(r"charset\s*=\s*[\"']?\s*([\w:.-]+)", re.IGNORECASE)


def decode(body: bytes, content_type: str = "") -> str:
    return body.decode(_codec(body, content_type), "replace")


def _codec(body: bytes, content_type: str) -> str:
    for bom, codec in _BOMS:
        if body.startswith(bom):
            return codec
    if declared := _CHARSET.search(content_type):
        try:
            codec = f"whatwg-{declared[1].lower()}"
            b"a".decode(codec)
        except LookupError:
            pass
        else:
            return codec
    return detect(body).codec or "whatwg-windows-1252"
