"""The rules of fetching that need no server."""

import gzip
import zlib

import pytest
from robot import capture

from ontocrawl.extras import installing
from ontocrawl.fetch import Settings, canonical
from ontocrawl.fetch.compression import inflated
from ontocrawl.fetch.directives import directives
from ontocrawl.fetch.http.addresses import is_public
from ontocrawl.fetch.http.client import retry_after
from ontocrawl.fetch.http.robots import robots_from
from ontocrawl.fetch.sitemaps import BadSitemap, is_sitemap, sitemap_urls


@pytest.mark.parametrize(
    ("url", "spelling"),
    [
        ("HTTP://Ada:pw@A.example:80/x/../y#z", "http://a.example/y"),
        ("https://a.example/p;JSESSIONID=1F?utm_medium=m&id=7&sid=12", "https://a.example/p?id=7&sid=12"),
        ("https://a.example/?sid=0123456789abcdef0123", "https://a.example/"),
        ("https://a.example/@ada?b=2&a=1", "https://a.example/@ada?b=2&a=1"),
        ("http://[broken", None),
    ],
)
def test_canonical(url, spelling):
    assert canonical(url) == spelling


def test_which_addresses_are_public():
    refused = ["127.0.0.1", "10.1.2.3", "192.168.0.9", "169.254.7.7", "100.64.0.1", "0.0.0.0", "224.0.0.1"]
    refused += ["::1", "fe80::1", "fd00::1", "::ffff:10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::"]
    assert [address for address in refused if is_public(address)] == []
    assert all(map(is_public, ["11.2.3.4", "2a00::1", "::ffff:11.2.3.4"]))


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("120", 120),
        ("Sun, 01 Mar 2026 10:00:30 GMT", 30),
        ("Sun, 01 Mar 2026 09:00:00 GMT", 0),
        ("-1", None),
        ("²", None),
    ],
)
def test_retry_after_counts_from_the_servers_clock(value, seconds):
    assert retry_after({"Retry-After": value, "Date": "Sun, 01 Mar 2026 10:00:00 GMT"}) == seconds


@pytest.mark.parametrize(
    ("header", "meta", "allowed"),
    [
        (None, {"robots": ["NONE"]}, (False, False)),
        (None, {"ontocrawl": ["nofollow"], "otherbot": ["noindex"]}, (True, False)),
        (None, {"robots": ["index, max-image-preview:none"]}, (True, True)),
        ("otherbot: noindex, nofollow; ontocrawl: nofollow", {}, (True, False)),
        ("max-snippet: 20, noindex", {}, (False, True)),
        ("otherbot: nofollow, ontocrawl: noindex", {}, (False, True)),
        ("noarchive, otherbot: noindex, nofollow", {}, (True, True)),
        ("unavailable_after: Friday, 25-Jun-30 15:00:00 PST, nofollow", {}, (True, False)),
    ],
)
def test_directives(header, meta, allowed):
    assert directives(header, meta) == allowed


def test_content_encodings():
    text = b"fair " * 100
    assert inflated(gzip.compress(text) + gzip.compress(text) + b"\n", "GZIP", 9999) == text * 2
    assert inflated(zlib.compress(text), "deflate", 9999) == text
    assert inflated(zlib.compress(text, wbits=-15), "deflate", 9999) == text
    assert inflated(gzip.compress(text), "gzip", 7) == text[:7]
    with pytest.raises(ValueError, match="incomplete"):
        inflated(gzip.compress(text)[:-12], "gzip", 9999)


def test_sitemaps_keep_to_their_limits():
    entries = "".join(f"<url><loc> https://a.example/{number} </loc></url>" for number in range(5))
    body = (
        f'<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'.encode()
    )
    assert is_sitemap(gzip.compress(body))
    assert len(sitemap_urls(b"\xef\xbb\xbf\r\n" + body, Settings())[0]) == 5
    assert not is_sitemap(b"<html><pre><urlset >")
    assert sitemap_urls(body, Settings(sitemap_urls=2)) == (
        ["https://a.example/0", "https://a.example/1"],
        "only its first 2 URLs were taken (setting sitemap_urls)",
    )
    assert sitemap_urls(body, Settings(sitemap_urls=5))[1] is None
    assert "first 3 URLs were taken, since it is malformed" in sitemap_urls(body.replace(b"/3", b"/&"), Settings())[1]
    with pytest.raises(BadSitemap, match="larger than 1 MiB"):
        sitemap_urls(gzip.compress(body + b" " * 2**20), Settings(document_mib=1))
    with pytest.raises(BadSitemap, match="declares entities"):
        sitemap_urls(b'<!DOCTYPE urlset [<!ENTITY a "b">]><urlset><url><loc>&a;</loc></url></urlset>', Settings())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("agent", "binds"),
    [("*", True), ("OntoCrawl", True), ("ontocrawl/0.1.0 (+me)", True), ("onto", False), ("ontocrawl-news", False)],
)
def test_robots_txt_addresses_us_by_our_whole_name(agent, binds, encoding):
    text = f"User-agent: {agent}\r\nDisallow: /closed\r\n\r\nUser-agent: otherbot\r\nDisallow: /"
    robots = robots_from(capture("https://a.example/robots.txt", text.encode(encoding)), Settings())
    assert bool(robots.objection("https://a.example/closed")) == binds
    assert not robots.objection("https://a.example/open")


def test_the_command_that_installs_an_extra_suits_windows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr("sys.executable", r"C:\My Tools\python.exe")
        command = installing("mcp")
    assert command == r'"C:\My Tools\python.exe" -m pip install ontocrawl[mcp]'
