"""WARC files as other tools write them."""

import gzip
import zlib

import pytest
import zstandard
from loopback import page
from robot import Robot

from ontocrawl.fetch import Settings
from ontocrawl.fetch.sources.files import read_paths

URL = "https://a.example/"
BODY = page("Apple Fair", text="Held in the orchard. " * 9000).encode()
ZIPPED = gzip.compress(BODY)


def record(kind, day, body=b"", *, url=URL, head="200 OK", fields=()):
    block = f"HTTP/1.1 {head}\r\nContent-Type: text/html\r\n\r\n".encode() + body
    lines = ["WARC/1.1", f"WARC-Type: {kind}", f"WARC-Record-ID: <urn:day:{day}>", f"WARC-Target-URI: {url}", *fields]
    lines += [f"WARC-Date: 2026-03-0{day}T00:00:00Z", "Content-Type: application/http; msgtype=response"]
    return "\r\n".join([*lines, f"Content-Length: {len(block)}", "", ""]).encode() + block + b"\r\n\r\n"


def read(tmp_path, *files):
    paths, warnings = [tmp_path / f"{number}.warc" for number in range(len(files))], []
    for path, content in zip(paths, files, strict=True):
        path.write_bytes(content)
    return list(read_paths(paths, Settings(), warnings.append)), warnings


def chunked(body):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (body[:9], body[9:], b""))


@pytest.mark.parametrize(
    ("headers", "stored"),
    [
        ("Content-Encoding: x-gzip", ZIPPED),
        ("Content-Encoding: deflate", zlib.compress(BODY)),
        ("Content-Encoding: zstd", zstandard.compress(BODY)),
        ("Content-Encoding: gzip\r\nTransfer-Encoding: chunked", chunked(ZIPPED)),
        ("Content-Encoding: gzip\r\nTransfer-Encoding: chunked", ZIPPED),
        ("Transfer-Encoding: chunked", chunked(BODY)),
        ("Transfer-Encoding: chunked", BODY),
        *((f"Content-Encoding: {name}", BODY) for name in ("none", "UTF-8", "gzip", "br", "deflate")),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_body_is_read_however_it_was_stored(tmp_path, headers, stored):
    (answer,), warnings = read(tmp_path, record("response", 1, stored, head=f"200 OK\r\n{headers}"))
    assert (answer.body, warnings) == (BODY, [])


@pytest.mark.parametrize(
    ("header", "stored"),
    [("Content-Encoding: gzip", ZIPPED[:-30]), ("Transfer-Encoding: chunked", chunked(BODY)[:999])],
    ids=["gzip", "chunked"],
)
def test_half_a_body_is_no_page(tmp_path, header, stored):
    (answer,), warnings = read(tmp_path, record("response", 1, stored, head=f"200 OK\r\n{header}"))
    assert (answer.outcome, warnings) == ("cut short", [])


@pytest.mark.parametrize(
    "fields",
    [
        ["WARC-Refers-To: <urn:day:1>"],
        ["WARC-Payload-Digest: sha1:ONE"],
        [f"WARC-Refers-To-Target-URI: {URL}", "WARC-Refers-To-Date: 2026-03-01T00:00:00Z"],
    ],
)
def test_a_revisit_has_its_own_url_and_date_and_its_original_may_be_in_another_file(tmp_path, fields):
    revisit = record("revisit", 3, url=f"{URL}copy", head="200 OK\r\nContent-Encoding: gzip", fields=fields)
    original = record("response", 1, BODY, fields=["WARC-Payload-Digest: sha1:ONE"])
    (_, copy), warnings = read(tmp_path, revisit, original)
    assert (copy.url, copy.fetched_at.day, copy.body, warnings) == (f"{URL}copy", 3, BODY, [])
    answers, (warning,) = read(tmp_path, revisit)
    assert not answers and "name the earlier archive too" in warning


def test_a_revisited_redirect_keeps_its_own_target(tmp_path):
    revisit = record("revisit", 2, head="301 Moved\r\nLocation: /new", fields=["WARC-Payload-Digest: sha1:EMPTY"])
    (answer,), warnings = read(tmp_path, revisit)
    assert (answer.location, warnings) == ("/new", [])


def test_a_revisit_that_is_the_latest_capture_counts(tmp_path):
    first, second = (record("response", day, page(f"{name} Fair").encode()) for day, name in [(1, "Fig"), (2, "Nut")])
    revisit = record("revisit", 3, head="304 Not Modified", fields=["WARC-Refers-To: <urn:day:1>"])
    (path := tmp_path / "a.warc").write_bytes(first + second + revisit)
    (robot := Robot(tmp_path / "crawl.db")).gather(path)
    assert robot.names == ["Fig Fair"]
