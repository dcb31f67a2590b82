"""Tells a document's format from its declared type, its name and its first bytes."""

import re
from pathlib import PurePosixPath

from ontocrawl.late import late_compile
from ontocrawl.page.encoding import decode
from ontocrawl.urls import path_of

HTML = "text/html"
TEXT = "text/plain"
XML = "application/xml"
PDF = "application/pdf"
POSTSCRIPT = "application/postscript"
MESSAGE = "message/rfc822"
MAILBOX = "application/mbox"
UNKNOWN = "application/octet-stream"

#: How much of a document is looked at to tell its format.
HEAD_BYTES = 2048
#: Text may hold a stray control character, but not one in every fifty.
MOST_CONTROLS = 0.02

_BY_SUFFIX = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), HTML),
    **dict.fromkeys((".txt", ".text", ".md", ".markdown"), TEXT),
    **dict.fromkeys((".xml", ".rss", ".atom", ".rdf"), XML),
    **dict.fromkeys((".mbox", ".mbx"), MAILBOX),
    ".pdf": PDF,
    ".ps": POSTSCRIPT,
    ".eml": MESSAGE,
}
_ALIASES = {
    **dict.fromkeys(("", "*/*", "unknown/unknown", "application/unknown", "binary/octet-stream"), UNKNOWN),
    **dict.fromkeys(("application/download", "application/x-download", "application/force-download"), UNKNOWN),
    **dict.fromkeys(("text/markdown", "text/x-markdown"), TEXT),
    **dict.fromkeys(("application/x-pdf", "text/pdf"), PDF),
    "application/xhtml+xml": HTML,
    "application/x-mbox": MAILBOX,
    "text/xml": XML,
}
_PDF = late_compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-\d")
_POSTSCRIPT = late_compile(rb"\x04?%!(?:PS|\s)")
_NO_CONTROLS = bytes([*range(0x09, 0x0E), 0x1B, *range(0x20, 0x100)])
_PROLOGUE = late_compile(r"(?:\s|<\?[^>]*>|<!--.*?-->)*+", re.DOTALL)
_HTML_START = late_compile(
    r"<(?:!doctype\s+html|html|head|body|title|meta|link|script|style|frameset|iframe|div|table|font|h[1-6]|ul|pre"
    r"|center|main|section|span|br|[abp])[\s/>]",
    re.IGNORECASE,
)
_FEED_START = late_compile(r"<(?:rss|feed|rdf:RDF)[\s>]")
_MAILBOX = late_compile(r"From \S+ .*\d\d:\d\d.*\r?\n[\w-]+:")
_MESSAGE = late_compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?i:received|message-id|mime-version|return-path):")


def content_type_for(filename: str) -> str | None:
    """Return the type that a file's name stands for, or None if no reader knows it."""
    path = PurePosixPath(filename.lower())
    return MAILBOX if path.name == "mbox" else _BY_SUFFIX.get(path.suffix)


def media_type(body: bytes, content_type: str, url: str = "") -> str:
    """Return one of this module's types, or else the declared one. A signature outranks a declared text type."""
    declared = content_type.partition(";")[0].strip().lower()
    declared = _ALIASES.get(declared, declared)
    if declared.startswith("application/") and declared.endswith("+xml"):
        declared = XML
    if declared not in (UNKNOWN, HTML, TEXT, XML):
        return declared
    if _PDF.match(body):
        return PDF
    if _POSTSCRIPT.match(body):
        return POSTSCRIPT
    if declared in (HTML, TEXT):
        return declared
    head = decode(body[:HEAD_BYTES], content_type)
    if declared == XML:
        return HTML if re.match(r"(?i)<(!doctype\s+)?html[\s>]", _after_prologue(head)) else XML
    return UNKNOWN if is_binary(head) else _sniffed(head) or content_type_for(path_of(url)) or TEXT


def is_binary(text: str) -> bool:
    head = text[:HEAD_BYTES]
    return len(head.encode(errors="replace").translate(None, _NO_CONTROLS)) > max(MOST_CONTROLS * len(head), 4)


def _sniffed(head: str) -> str | None:
    markup = _after_prologue(head)
    if _HTML_START.match(markup):
        return HTML
    if head.lstrip().startswith("<?xml") or _FEED_START.match(markup):
        return XML
    if _MAILBOX.match(head):
        return MAILBOX
    return MESSAGE if _MESSAGE.match(head) else None


def _after_prologue(head: str) -> str:
    return _PROLOGUE.sub("", head, count=1)
