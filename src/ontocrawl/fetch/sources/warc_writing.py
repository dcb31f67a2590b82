"""Writes WARC 1.1. Bodies are as they were read, so without their transfer and content encodings."""

import gzip
import hashlib
import uuid
from base64 import b32encode
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import BinaryIO

from ontocrawl import __version__
from ontocrawl.fetch.answers import STATUS_PHRASES, Response
from ontocrawl.fetch.canonical import is_web

COMPRESSION_LEVEL = 6


def write_records(out: BinaryIO, captures: Iterable[Response], compress: bool) -> int:
    """Write the captures, and return the number of documents.

    With `compress`, each record is a gzip member of its own, as WARC tools expect.
    """

    def write(record: bytes) -> None:
        out.write(gzip.compress(record, COMPRESSION_LEVEL, mtime=0) if compress else record)

    about = _fields({"software": f"ontocrawl/{__version__}", "format": "WARC File Format 1.1"})
    write(_record("warcinfo", datetime.now(UTC), {"Content-Type": "application/warc-fields"}, about))
    documents = 0
    for capture in captures:
        write(_capture_record(capture))
        documents += capture.is_document
    return documents


def _capture_record(capture: Response) -> bytes:
    fields = {"WARC-Target-URI": capture.url.replace(" ", "%20"), "WARC-Payload-Digest": _digest(capture.body)}
    if not is_web(capture.url):
        fields["Content-Type"] = capture.content_type or "application/octet-stream"
        return _record("resource", capture.fetched_at, fields, capture.body)
    headers = {
        "Content-Type": capture.content_type,
        "Content-Length": str(len(capture.body)),
        "Location": capture.location,
        "ETag": capture.etag,
        "Last-Modified": capture.last_modified,
        "X-Robots-Tag": capture.robots_tag,
    }
    status = f"HTTP/1.1 {capture.status} {STATUS_PHRASES.get(capture.status, 'OK')}\r\n".encode()
    fields["Content-Type"] = "application/http; msgtype=response"
    return _record("response", capture.fetched_at, fields, status + _fields(headers) + b"\r\n" + capture.body)


def _record(kind: str, moment: datetime, fields: Mapping[str, str], block: bytes) -> bytes:
    head = {
        "WARC-Type": kind,
        "WARC-Record-ID": f"<{uuid.uuid4().urn}>",
        "WARC-Date": moment.astimezone(UTC).isoformat().replace("+00:00", "Z"),
        **fields,
        "WARC-Block-Digest": _digest(block),
        "Content-Length": str(len(block)),
    }
    return b"WARC/1.1\r\n" + _fields(head) + b"\r\n" + block + b"\r\n\r\n"


def _fields(fields: Mapping[str, str | None]) -> bytes:
    return "".join(f"{name}: {value}\r\n" for name, value in fields.items() if value).encode()


def _digest(data: bytes) -> str:
    return "sha1:" + b32encode(hashlib.sha1(data, usedforsecurity=False).digest()).decode()
