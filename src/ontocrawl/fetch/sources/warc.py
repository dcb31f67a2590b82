"""Reads WARC files, damaged ones too."""

import io
import mmap
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

from fastwarc.stream_io import BrotliReader, ChunkedReader, ZstdReader
from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.answers import NOT_MODIFIED, REDIRECTS, Answer, Miss, Response, printable, refusal
from ontocrawl.fetch.canonical import anonymous
from ontocrawl.fetch.compression import inflated
from ontocrawl.fetch.settings import Settings, never_read
from ontocrawl.late import late_compile
from ontocrawl.outcomes import Outcome

T = TypeVar("T")

_DOCUMENTS = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.conversion)
_CHUNK_SIZE = late_compile(rb"[0-9a-fA-F]+[ \t]*(?:;.*)?\r\n")
_DOCUMENT_URL = late_compile(r"(?:https?|ftp|file):", re.IGNORECASE)
_GZIP_START = b"\x1f\x8b\x08"
_PLAIN_START = b"WARC/1."


def looks_like_warc(path: Path) -> bool:
    return ".warc" in (suffix.lower() for suffix in path.suffixes)


def is_warc(path: Path) -> bool:
    """Return whether a file is a WARC by its content, whatever its name."""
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


class _Revisit(NamedTuple):
    url: str
    fetched_at: datetime


class WarcReader:
    """Reads WARC files. A revisit record repeats a capture that may be in any of them, so revisits come last."""

    def __init__(self, settings: Settings, warn: Callable[[str], None]) -> None:
        self._settings = settings
        self._warn = warn
        self._paths: list[Path] = []
        #: Each revisit, under every key by which it names its original.
        self._revisits: defaultdict[str, list[_Revisit]] = defaultdict(list)

    def captures(self, path: Path) -> Iterator[Answer]:
        """Yield each capture in the file's order. Damage is reported, and reading goes on at the next sound record."""
        self._paths.append(path)
        return _read_records(path, self._capture, self._warn)

    def revisits(self) -> Iterator[Answer]:
        """Yield the revisits of the files read so far, each with its own URL and date, and its original's body."""
        waiting = {revisit for revisits in self._revisits.values() for revisit in revisits}
        for path in self._paths:
            for original, revisits in _read_records(path, self._original, lambda _: None) if waiting else ():
                for revisit in sorted(waiting.intersection(revisits)):
                    waiting.remove(revisit)
                    if isinstance(original, Response) and original.is_document:
                        yield original._replace(url=revisit.url, fetched_at=revisit.fetched_at)
        if waiting:
            self._warn(
                f"revisit records that repeat a capture which is in none of the WARC files: {len(waiting):,}, "
                f"such as {min(waiting).url[:200]}; name the earlier archive too"
            )

    def _capture(self, record: WarcRecord) -> Answer | None:
        if record.record_type != WarcRecordType.revisit:
            return _answer(record, self._settings)
        if not _DOCUMENT_URL.match(url := _url(record)):
            return None
        if record.is_http and record.content_length:
            # Redirects and errors have no body to repeat, and all their digests are alike.
            own = _http_answer(url, record, self._settings)
            if isinstance(own, Response) and own.location:
                return own
            if isinstance(own, Miss) and (own.status or own.outcome is Outcome.UNSUPPORTED):
                return own
        for key in _referred_keys(record):
            self._revisits[key].append(_Revisit(url, _date(record)))
        return None

    def _original(self, record: WarcRecord) -> tuple[Answer | None, list[_Revisit]] | None:
        keys = _own_keys(record) if record.record_type in _DOCUMENTS else ()
        revisits = [revisit for key in keys for revisit in self._revisits.get(key, ())]
        return (_answer(record, self._settings), revisits) if revisits else None


def read_warc(path: Path, settings: Settings, warn: Callable[[str], None]) -> Iterator[Answer]:
    """Yield the captures of one file, and then its revisits."""
    reader = WarcReader(settings, warn)
    yield from reader.captures(path)
    yield from reader.revisits()


def _read_records(path: Path, read: Callable[[WarcRecord], T | None], warn: Callable[[str], None]) -> Iterator[T]:
    start, damaged = 0, False
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        mark = _GZIP_START if content[:3] == _GZIP_START else _PLAIN_START
        while start >= 0:
            stream.seek(start)
            try:
                for record in ArchiveIterator(stream, parse_http=False):
                    start = max(start, record.stream_pos)
                    if found := read(record):
                        yield found
                return
            except (OSError, EOFError, ValueError) as error:
                if not damaged:
                    warn(f"{path} is damaged after byte {start} ({error}); its sound records are read")
                damaged, start = True, content.find(mark, start + 1)


def _own_keys(record: WarcRecord) -> list[str]:
    """Return the keys by which a revisit may name this record: its id, its digest, and its URL with its date."""
    return _keys(record, "WARC-Record-ID", "WARC-Target-URI", "WARC-Date")


def _referred_keys(revisit: WarcRecord) -> list[str]:
    """Return the keys by which a revisit names its original."""
    return _keys(revisit, "WARC-Refers-To", "WARC-Refers-To-Target-URI", "WARC-Refers-To-Date")


def _keys(record: WarcRecord, id_field: str, url_field: str, date_field: str) -> list[str]:
    record_id, digest, date = (_field(record, name) for name in (id_field, "WARC-Payload-Digest", date_field))
    capture = date and f"{_field(record, url_field) or _field(record, 'WARC-Target-URI')} {date}"
    return [key for key in (record_id, digest, capture) if key]


def _field(record: WarcRecord, name: str) -> str:
    return printable(record.headers.get(name) or "").strip("<> ")


def _url(record: WarcRecord) -> str:
    return anonymous(_field(record, "WARC-Target-URI"))


def _answer(record: WarcRecord, settings: Settings) -> Answer | None:
    url = _url(record)
    if record.record_type not in _DOCUMENTS or not _DOCUMENT_URL.match(url):
        return None
    if record.headers.get("WARC-Truncated"):
        return Miss(url, Outcome.CUT_SHORT, "the archive holds only a part of it")
    if record.is_http:
        return _http_answer(url, record, settings)
    content_type = printable(record.headers.get("Content-Type") or "")
    body = _body(url, record, content_type, settings)
    return body if isinstance(body, Miss) else Response(url, _date(record), body, content_type)


def _http_answer(url: str, record: WarcRecord, settings: Settings) -> Answer | None:
    def header(name: str) -> str | None:
        return printable(record.http_headers.get(name) or "") or None

    try:
        record.parse_http(auto_decode="none")
    except (OSError, ValueError) as error:
        return Miss(url, Outcome.UNREADABLE, f"its HTTP headers can't be read: {printable(str(error))}")
    status = record.http_headers.status_code or 200
    location = header("Location") if status in REDIRECTS else None
    if status == NOT_MODIFIED:
        return None
    if miss := refusal(url, status, location):
        return miss
    content_type = header("Content-Type") or ""
    body = b"" if location else _body(url, record, content_type, settings)
    if isinstance(body, Miss):
        return body
    limit = settings.size_limit(content_type)
    try:
        body = _decoded(body, f"{header('Content-Encoding') or ''},{header('Transfer-Encoding') or ''}", limit + 1)
    except (OSError, ValueError):
        return Miss(url, Outcome.CUT_SHORT, "its body could not be decompressed")
    if len(body) > limit:
        return settings.too_large(url, content_type)
    robots_tag = printable("; ".join(record.http_headers.get_multiple("X-Robots-Tag"))) or None
    return Response(
        url, _date(record), body, content_type, status, location, header("ETag"), header("Last-Modified"), robots_tag
    )


def _body(url: str, record: WarcRecord, content_type: str, settings: Settings) -> bytes | Miss:
    """Return the body as it is stored. Raise EOFError if the file ends inside it."""
    if miss := never_read(url, content_type):
        return miss
    promised = record.content_length
    if promised > settings.size_limit(content_type):
        return settings.too_large(url, content_type)
    body: bytes = record.reader.read(promised)
    if len(body) < promised:
        raise EOFError("it ends inside a record")
    return body


def _decoded(body: bytes, codings: str, most: int) -> bytes:
    """Undo transfer and content codings, listed as they were applied. Raise OSError or ValueError for a damaged body.

    Many archivers store the decoded body under the original headers, so a coding that is not there is passed over.
    """
    for coding in reversed(codings.lower().replace(",", " ").split()):
        if coding == "chunked":
            body = ChunkedReader(io.BytesIO(body)).read(most) if _CHUNK_SIZE.match(body) else body
            continue
        try:
            reader = {"br": BrotliReader, "zstd": ZstdReader}.get(coding)
            body = reader(io.BytesIO(body)).read(most) if reader else inflated(body, coding, most)
        except (OSError, ValueError):
            from ontocrawl.page.media_types import HEAD_BYTES, is_binary  # late, since it brings in the parser

            if is_binary(body[:HEAD_BYTES].decode("latin-1")) and not body.startswith(b"%PDF-"):
                raise
    return body


def _date(record: WarcRecord) -> datetime:
    try:
        moment = datetime.fromisoformat(record.headers.get("WARC-Date") or "")
    except ValueError:
        return datetime.now(UTC)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
