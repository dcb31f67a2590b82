"""Decode a document. turbohtml tells the encoding as browsers do: BOM, declaration, meta tag, detection."""

import codecs
import re

import turbohtml.detect  # which registers the whatwg-* codecs

from ontocrawl.late import late_compile

BOM_BYTES = 3

_CHARSET = late_compile(r"charset\s*=\s*[\"']?\s*([\w:.-]+)", re.IGNORECASE | re.ASCII)
_XML_DECLARATION = late_compile(rb"\s*<\?xml[^>]{0,80}?encoding\s*=\s*[\"'](?!(?i:utf-?16))([\w:.-]+)")


def decode(body: bytes, content_type: str = "", markup: bool = True) -> str:
    """Return a document's text. `markup` says that it may declare its own encoding, as HTML and XML do."""
    return body.decode(codec_of(body, content_type, markup), "replace").removeprefix("\ufeff")


def codec_of(body: bytes, content_type: str = "", markup: bool = True) -> str:
    """Return the name of the codec for a document."""
    label = _declared_label(body if markup else b"", content_type)
    # Only a BOM outranks a label, and in plain text a meta tag is no declaration.
    evidence = body[:BOM_BYTES] if label else body if markup else body.replace(b"<", b" ")
    return f"whatwg-{turbohtml.parse(evidence, encoding=label, detect_encoding=True, positions=False).encoding}"


def parse_tree(body: bytes, content_type: str = "") -> turbohtml.Document:
    """Return an HTML document's tree, decoded as by `decode`."""
    return turbohtml.parse(body, encoding=_declared_label(body, content_type), detect_encoding=True, positions=False)


def _declared_label(body: bytes, content_type: str) -> str | None:
    """Return the encoding that the Content-Type header or an XML declaration names, if the WHATWG knows it."""
    header, declaration = _CHARSET.search(content_type), _XML_DECLARATION.match(body)
    label = header[1] if header else declaration[1].decode() if declaration else None
    try:
        return label if codecs.lookup(f"whatwg-{label}") else None
    except LookupError:
        return None
