"""Mail to a Page, with the subject as its title, and a mailbox to its messages."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import MIMEPart
from email.utils import parsedate_to_datetime
from hashlib import sha256
from itertools import pairwise

from ontocrawl.late import late_compile
from ontocrawl.page.composer import Composer
from ontocrawl.page.encoding import decode
from ontocrawl.page.errors import UnreadablePage
from ontocrawl.page.html import compose_html
from ontocrawl.page.model import Page
from ontocrawl.page.text import compose_text

_KEPT_HEADERS = ("from", "reply-to", "message-id", "list-id")
# A sentence may begin with "From " too, but it has no time of day and no header under it.
_SEPARATOR = late_compile(rb"^From \S[^\n]{0,200}\d:\d\d[^\n]{0,40}\n(?=[\w-]+:)", re.MULTILINE)
_ESCAPED_FROM = late_compile(rb"^>(>*From )", re.MULTILINE)
_MESSAGE_ID = late_compile(rb"^message-id:\s*(\S+)", re.IGNORECASE | re.MULTILINE)
_HEADER_END = late_compile(rb"\n\r?\n")


def split_mailbox(body: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield each message once, with a key made from its Message-ID, or else from its content."""
    body = body.removeprefix(b"\xef\xbb\xbf")
    cuts = [separator.span() for separator in _SEPARATOR.finditer(body)]
    if not cuts or body[: cuts[0][0]].strip():
        cuts.insert(0, (0, 0))
    seen: set[str] = set()
    for (_, start), (end, _) in pairwise([*cuts, (len(body), 0)]):
        message = _ESCAPED_FROM.sub(rb"\1", body[start:end]).strip()
        identity = _MESSAGE_ID.search(_HEADER_END.split(message, 1)[0])
        key = sha256(identity[1] if identity else message).hexdigest()[:16]
        if message and key not in seen:
            seen.add(key)
            yield key, message + b"\n"


def parse_mailbox(body: bytes, url: str) -> Page:
    """Return a whole mailbox as one page, with a section for each message."""
    composer = Composer(url, "mail")
    for _, message in split_mailbox(body):
        composer.start_element("section")
        _compose_message(composer, message, "h1")
        composer.end_element("section")
    return composer.finish()


def parse_message(body: bytes, url: str) -> Page:
    composer = Composer(url, "mail")
    _compose_message(composer, body, "title")
    return composer.finish()


def _compose_message(composer: Composer, body: bytes, subject_tag: str) -> None:
    try:
        message = message_from_bytes(body.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
        parts = list(_shown_parts(message))
    except (MessageError, RecursionError, ValueError, IndexError, AttributeError) as error:
        raise UnreadablePage(f"malformed mail: {error}") from None
    if not message.keys():
        raise UnreadablePage("not a mail message: it has no headers")
    composer.element(subject_tag, _header(message, "subject"))
    for name in _KEPT_HEADERS:
        if value := _header(message, name):
            composer.meta.setdefault(name, []).append(value)
    with suppress(ValueError, OverflowError):
        sent = parsedate_to_datetime(_header(message, "date"))
        composer.meta.setdefault("date", []).append(sent.isoformat())
    for part in parts:
        if isinstance(part, str):
            composer.element("h1", part)
        elif isinstance(payload := part.get_payload(decode=True), bytes):
            is_html = part.get_content_subtype() == "html"
            text = decode(payload, f"charset={part.get_content_charset('')}", markup=is_html)
            (compose_html if is_html else compose_text)(composer, text)


def _shown_parts(part: MIMEPart) -> Iterator[MIMEPart | str]:
    """Yield the texts that a mail reader shows. A forwarded message gives its subject, and then its own."""
    kind = part.get_content_type()
    if kind == "message/rfc822" and part.is_multipart():
        for message in part.iter_parts():
            yield _header(message, "subject")
            yield from _shown_parts(message)
    elif kind in ("multipart/mixed", "multipart/digest", "multipart/signed"):
        for inner in part.iter_parts():
            yield from _shown_parts(inner)
    # The HTML form keeps what the plain one loses: struck dates, tables and headings.
    elif (body := part.get_body(("html", "plain"))) is not None:
        yield body


def _header(message: MIMEPart, name: str) -> str:
    try:
        value = str(message.get(name, ""))
    except (MessageError, ValueError, IndexError, AttributeError):  # the library's ways to fail on a bad address
        return ""
    return " ".join(value.replace("\0", "").encode(errors="replace").decode().split())
