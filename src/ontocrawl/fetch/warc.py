"""Reads WARC files, damaged ones too."""

import mmap
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.answers import NOT_MODIFIED, REDIRECTS, Answer, Miss, Response, printable, refusal
from ontocrawl.fetch.canonical import anonymous
from ontocrawl.fetch.settings import Settings, never_read
from ontocrawl.outcomes import Outcome

# A revisit record only repeats an earlier capture; the other types hold no document.
_DOCUMENTS = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.conversion)
_DOCUMENT_URL = re.compile(r"(?:https?|ftp|file):", re.IGNORECASE)
_GZIP_START = b"\x1f\x8b\x08"
_PLAIN_START = b"WARC/1."


def looks_like_warc(path: Path) -> bool:
    return ".warc" in (suffix.lower() for suffix in path.suffixes)


def is_warc(path: Path) -> bool:
    """By its content, whatever its name."""
    try:
        with path.open("rb") as stream:
            return next(iter(ArchiveIterator(stream, parse_http=False)), None) is not None
    except (OSError, ValueError):
        return False


def require_warc(path: Path) -> None:
    if not path.is_file():
        raise OntocrawlError(f"{path}: no such file")
    if not is_warc(path):
        problem = "is not a WARC file, or its start is damaged" if path.stat().st_size else "is empty"
        raise OntocrawlError(f"{path} {problem}")


def read_warc(path: Path, settings: Settings, warn: Callable[[str], None]) -> Iterator[Answer]:
    """Each capture in the file's order. Damage is reported, and reading goes on at the next sound record."""
    start, damaged = 0, False
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        mark = _GZIP_START if content[:3] == _GZIP_START else _PLAIN_START
        while start >= 0:
            stream.seek(start)
            try:
                for record in ArchiveIterator(stream, parse_http=False):
                    start = max(start, record.stream_pos)
                    if answer := _answer(record, settings):
                        yield answer
                return
            except (OSError, EOFError, ValueError) as error:
                if not damaged:
                    warn(f"{path} is damaged after byte {start} ({error}); its sound records are read")
                damaged, start = True, content.find(mark, start + 1)


def _answer(record: WarcRecord, settings: Settings) -> Answer | None:
    url = anonymous(printable(record.headers.get("WARC-Target-URI") or "").strip("<> "))
    if record.record_type not in _DOCUMENTS or not _DOCUMENT_URL.match(url):
        return None
    if record.headers.get("WARC-Truncated"):
        return Miss(url, Outcome.CUT_SHORT, "the archive holds only a part of it")
    if record.is_http:
        return _http_answer(url, record, settings)
    content_type = printable(record.headers.get("Content-Type") or "")
    body = _body(url, record, content_type, settings, encoded=False)
    return body if isinstance(body, Miss) else Response(url, _date(record), body, content_type)


def _http_answer(url: str, record: WarcRecord, settings: Settings) -> Answer | None:
    def header(name: str) -> str | None:
        return printable(record.http_headers.get(name) or "") or None

    try:
        record.parse_http(auto_decode="all")
    except (OSError, ValueError) as error:
        return Miss(url, Outcome.UNREADABLE, f"its HTTP headers can't be read: {printable(str(error))}")
    status = record.http_headers.status_code or 200
    location = header("Location") if status in REDIRECTS else None
    if status == NOT_MODIFIED:
        return None
    if miss := refusal(url, status, location):
        return miss
    content_type = header("Content-Type") or ""
    encoded = bool(header("Content-Encoding") or header("Transfer-Encoding"))
    body = b"" if location else _body(url, record, content_type, settings, encoded)
    if isinstance(body, Miss):
        return body
    robots_tag = printable("; ".join(record.http_headers.get_multiple("X-Robots-Tag"))) or None
    return Response(
        url, _date(record), body, content_type, status, location, header("ETag"), header("Last-Modified"), robots_tag
    )


def _body(url: str, record: WarcRecord, content_type: str, settings: Settings, encoded: bool) -> bytes | Miss:
    if miss := never_read(url, content_type):
        return miss
    limit, promised = settings.size_limit(content_type), record.content_length
    try:
        body: bytes = record.reader.read(limit + 1 if encoded else min(limit + 1, promised))
    except OSError:
        if not encoded:
            raise
        return Miss(url, Outcome.CUT_SHORT, "its body could not be decompressed")
    if len(body) > limit:
        return settings.too_large(url, content_type)
    if len(body) < promised and not encoded:
        raise EOFError("it ends inside a record")
    return body


def _date(record: WarcRecord) -> datetime:
    try:
        moment = datetime.fromisoformat(record.headers.get("WARC-Date") or "")
    except ValueError:
        return datetime.now(UTC)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
