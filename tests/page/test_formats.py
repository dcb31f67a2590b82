import random

import pytest
from page.pdfs import line, pdf

from ontocrawl.page import UnreadablePage, UnsupportedFormat, content_type_for, parse

URL = "https://snails.example/download"


@pytest.mark.parametrize(
    ("body", "content_type", "format"),
    [
        (pdf(line("Snails", 100)), "text/html", "pdf"),
        (pdf(line("Snails", 100)), "application/octet-stream", "pdf"),
        (b"<!-- made by hand --><!DOCTYPE html><p>Snails", "", "html"),
        (b'<?xml version="1.0"?><html><p>Snails</p></html>', "application/xml", "html"),
        (b"<rss version='2.0'><channel><title>Snails</title></channel></rss>", "", "feed"),
        (b"<a>Snails</a>", "application/tei+xml", "xml"),
        (b"Subject: Snails\nMessage-ID: <1@snails.example>\n\nHello", "", "mail"),
        (b"Snails", "", "text"),
        (b"<p>Snails</p>", "text/plain", "text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_format_is_told_by_type_and_content(body, content_type, format):
    page = parse(body, URL, content_type)
    assert page.format == format
    assert "Snails" in page.text


def test_file_names_stand_for_types():
    names = ("A.PDF", "list/mbox", "call.eml", "photo.jpg")
    assert [*map(content_type_for, names)] == ["application/pdf", "application/mbox", "message/rfc822", None]


def test_an_unsupported_type_is_named():
    with pytest.raises(UnsupportedFormat, match="image/png"):
        parse(b"\x89PNG\r\n", URL, "image/png")


def test_binary_data_served_as_html_is_refused():
    with pytest.raises(UnreadablePage, match="binary data served as text/html"):
        parse(random.Random(0).randbytes(4000), URL, "text/html")


@pytest.mark.parametrize("content_type", ["text/html", "text/plain"])
def test_a_stray_nul_is_dropped(content_type):
    assert parse(b"garden sna\0ils", URL, content_type).text == "garden snails"


def test_an_empty_body_is_an_empty_page():
    assert parse(b"", URL).blocks == []
