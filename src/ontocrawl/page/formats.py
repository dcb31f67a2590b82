"""Hands a document to the reader of its format. Readers other than HTML's and text's load on first use."""

import os
from collections.abc import Iterator

from ontocrawl.page.encoding import decode
from ontocrawl.page.errors import UnreadablePage, UnsupportedFormat
from ontocrawl.page.html import parse_html
from ontocrawl.page.media_types import (
    HEAD_BYTES,
    HTML,
    MAILBOX,
    MESSAGE,
    PDF,
    POSTSCRIPT,
    TEXT,
    XML,
    is_binary,
    media_type,
)
from ontocrawl.page.model import Page
from ontocrawl.page.text import parse_text

#: Set to `all`, this variable lets Ghostscript run PostScript from any source.
POSTSCRIPT_VARIABLE = "ONTOCRAWL_POSTSCRIPT"


def parse(body: bytes | str, url: str, content_type: str = HTML) -> Page:
    """Read one document, running it if it is PostScript. Raise UnsupportedFormat or UnreadablePage."""
    if isinstance(body, str):
        body, content_type = body.encode(errors="replace"), content_type.partition(";")[0] + "; charset=utf-8"
    kind = media_type(body, content_type, url)
    if kind in (HTML, TEXT, XML):
        return _parse_characters(decode(body, content_type, markup=kind != TEXT), url, kind)
    if kind in (PDF, POSTSCRIPT):
        from ontocrawl.page.pdf import parse_pdf, parse_postscript

        return parse_pdf(body, url) if kind == PDF else parse_postscript(body, url)
    if kind in (MESSAGE, MAILBOX):
        from ontocrawl.page.mail import parse_mailbox, parse_message

        return parse_message(body, url) if kind == MESSAGE else parse_mailbox(body, url)
    raise UnsupportedFormat(kind)


def parse_untrusted(body: bytes | str, url: str, content_type: str = HTML) -> Page:
    """Read a document that may be a stranger's. As `parse`, but PostScript is run only if it is a local file's."""
    if not url.startswith("file:") and (reason := postscript_refusal(body, content_type, url)):
        raise UnsupportedFormat(reason)
    return parse(body, url, content_type)


def postscript_refusal(body: bytes | str, content_type: str, url: str) -> str | None:
    """Return why a stranger's document is not read, if it is PostScript: that is a program, which may do harm."""
    head = body[:HEAD_BYTES].encode(errors="replace") if isinstance(body, str) else body
    if media_type(head, content_type, url) != POSTSCRIPT or os.environ.get(POSTSCRIPT_VARIABLE, "").lower() == "all":
        return None
    return f"{POSTSCRIPT} (it is run only from a file that you name, or with {POSTSCRIPT_VARIABLE}=all)"


def split_documents(body: bytes, content_type: str) -> Iterator[tuple[str, str, bytes]]:
    """Yield the documents in a file, each as a suffix for the file's URL, a content type and a body.

    A mailbox gives its messages, whose suffixes last when others are added or removed. Any other file gives
    itself, with an empty suffix.
    """
    if media_type(body, content_type) != MAILBOX:
        yield "", content_type, body
        return
    from ontocrawl.page.mail import split_mailbox

    for key, message in split_mailbox(body):
        yield f"?message={key}", MESSAGE, message


def _parse_characters(text: str, url: str, kind: str) -> Page:
    if is_binary(text):
        raise UnreadablePage(f"binary data served as {kind}")
    if kind == XML:
        from ontocrawl.page.xml import parse_xml

        return parse_xml(text, url)
    return parse_text(text, url) if kind == TEXT else parse_html(text, url)
