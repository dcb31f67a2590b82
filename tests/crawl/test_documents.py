"""Archives, folders, mailboxes and sitemaps."""

import gzip
from datetime import timedelta

import pytest
from loopback import Reply, page, plain, redirect, word
from robot import CAPTURED, Robot, capture, warc
from warcio.archiveiterator import ArchiveIterator

from ontocrawl.crawl import Stop, write_warc
from ontocrawl.store import Database


def mailbox(*names: str) -> str:
    head = "From ada@lab.example Sun Mar  1 10:00:00 2026\nMessage-ID: <{0}@lab.example>\nSubject: {0} Fair\n\n"
    return "".join(head.format(name) + f"The {name} Fair is held on 3 May 2027.\n\n" for name in names)


def sitemap(kind: str, *urls: str) -> str:
    root = {"url": "urlset", "sitemap": "sitemapindex"}[kind]
    return f"<{root}>" + "".join(f"<{kind}><loc>{url}</loc></{kind}>" for url in urls) + f"</{root}>"


def test_an_archive_is_read_whole_once_and_without_a_request(robot, serve, tmp_path):
    site = serve({"*": page("Live")})
    archive = warc(tmp_path / "a.warc.gz", capture(f"{site.url}/", page("Apple Fair", "/linked")))
    assert robot.gather(archive, scope="web").pages == 1
    assert robot.gather(archive, scope="web").outcomes == {"unchanged": 1}
    assert (robot.names, site.requests) == (["Apple Fair"], [])
    assert robot.story(site.url).checked_at == CAPTURED


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_the_latest_capture_counts_in_any_order(robot, tmp_path, order):
    url, later = "https://a.example/", CAPTURED + timedelta(days=1)
    captures = [
        capture(url, page("Old Fair")),
        capture(url, page("New Fair"), fetched_at=later),
        capture(url, status=404),
    ]
    robot.gather(warc(tmp_path / "a.warc", *(captures[number] for number in order)))
    assert (robot.names, robot.story(url).versions, robot.outcome(url)) == (["New Fair"], 2, "page")


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_a_damaged_archive_gives_its_sound_records(robot, tmp_path, name):
    archive = warc(tmp_path / name, *(capture(f"https://a.example/{n}", page(word(n))) for n in range(20)))
    data = archive.read_bytes()
    archive.write_bytes(data[: len(data) // 2] + b"\0" * 600 + data[len(data) // 2 + 600 : -40])
    report = robot.fetch(archive)
    assert 15 <= report.pages <= 18
    assert "https://a.example/18" in robot.pages
    assert "is damaged after byte" in report.warnings[0]


def test_an_archive_answers_like_a_static_host(robot, tmp_path):
    links = ["/a", "/a/", "/a/index.html", "/b", "/moved", "/missing"]
    captures = [
        capture("https://a.example/index.html", page("Home", *links)),
        capture("https://a.example/a.html", page("A")),
        capture("https://a.example/b", status=301, location="/elsewhere"),
        capture("https://a.example/b/", page("B")),
        capture("https://a.example/moved", status=301, location="/c"),
        capture("https://a.example/c", page("C")),
        capture("https://a.example/unlinked", page("D")),
    ]
    robot.fetch("https://a.example/", archive=warc(tmp_path / "a.warc", *captures), delay=60)
    assert robot.pages == {f"https://a.example/{path}" for path in ("index.html", "a.html", "b/", "c")}
    assert robot.outcome("https://a.example/missing") == "not in the archive"


def test_a_folder_of_documents(robot, tmp_path):
    (folder := tmp_path / "my files" / "deep").mkdir(parents=True)
    (folder / "äpfel #1.html").write_text(page("Apple Fair"))
    (folder / "calls.mbox").write_text(mailbox("Pear", "Plum"))
    (folder / "photo.png").write_bytes(b"\x89PNG")
    (folder / ".hidden.html").write_text(page("Hidden Fair"))
    warc(folder / "more.warc.gz", capture("https://a.example/", page("Quince Fair")))
    assert robot.gather(folder.parent).outcomes == {"page": 4, "unsupported type": 1}
    assert robot.names == ["Apple Fair", "Pear Fair", "Plum Fair", "Quince Fair"]
    (folder / "calls.mbox").write_text(mailbox("Cherry", "Pear", "Plum"))
    robot.gather(folder.parent)
    assert len(robot.pages) == 5


def test_a_mailbox_on_the_web_is_split_within_the_budget(robot, serve):
    site = serve({"/list.mbox": Reply(mailbox("Pear", "Plum", "Quince"), content_type="application/mbox")})
    report = robot.gather(f"{site.url}/list.mbox", max_pages=2)
    assert (report.stop, robot.names) == (Stop.PAGES, ["Pear Fair", "Plum Fair"])
    robot.gather(f"{site.url}/list.mbox", max_pages=3)
    assert robot.names == ["Pear Fair", "Plum Fair", "Quince Fair"]
    robot.refresh()
    assert set(site.paths) == {"/list.mbox"}


def test_sitemaps_lead_to_unlinked_pages_in_scope(robot, serve):
    site = serve({"*": lambda request: page(request.path)})
    listed = sitemap("url", f"{site.url}/unlinked?a=1&amp;b=2", "https://elsewhere.example/", "file:///x")
    site.routes |= {
        "/robots.txt": plain(f"Sitemap: {site.url}/index.xml\n"),
        "/index.xml": Reply(sitemap("sitemap", f"{site.url}/pages.xml.gz"), content_type="text/xml"),
        "/pages.xml.gz": Reply(gzip.compress(listed.encode()), content_type="application/gzip"),
    }
    assert robot.fetch(site.url).outcomes == {"page": 2, "sitemap": 2}
    assert robot.story(f"{site.url}/unlinked?a=1&b=2").source == "sitemap"


def test_a_sitemap_that_is_cut_at_its_limit_says_so(robot, serve):
    site = serve({"*": lambda request: page(request.path)})
    site.routes["/map.xml"] = Reply(sitemap("url", f"{site.url}/a", f"{site.url}/b"), content_type="text/xml")
    report = robot.fetch(f"{site.url}/map.xml", sitemap_urls=1)
    assert site.paths == ["/map.xml", "/a"]
    assert "(setting sitemap_urls)" in report.examples["sitemap"][1]


def test_an_exported_archive_is_sound_and_gathers_to_the_same_result(robot, serve, tmp_path):
    site = serve(
        {
            "/": page("Apple Fair", ("/old", "Directions"), "/hidden", "/unlisted", "/latin", text="Held on 3 May"),
            "/old": redirect("/way"),
            "/way": Reply(gzip.compress(page("Directions", "/").encode()), headers={"Content-Encoding": "gzip"}),
            "/hidden": Reply(page("Hidden Fair"), headers={"X-Robots-Tag": "noindex"}),
            "/unlisted": page("Unlisted Fair", head='<meta name="ROBOTS" content="noindex">'),
            "/latin": Reply(page("Crème Stall").encode("mac-roman"), content_type="text/html; charset=macintosh"),
        }
    )
    (mail := tmp_path / "calls.mbox").write_text(mailbox("Pear"))
    robot.gather(site.url, mail)
    with Database(robot.db) as database, (tmp_path / "out.warc.gz").open("wb") as out:
        assert write_warc(database, out) == 4
    with (tmp_path / "out.warc.gz").open("rb") as stream:
        records = [
            (record.rec_type, record.content_stream().read())
            for record in ArchiveIterator(stream, check_digests="raise")
        ]
    assert [kind for kind, _ in records] == ["warcinfo", "resource", *["response"] * 4]
    again = Robot(tmp_path / "again.db")
    again.gather(tmp_path / "out.warc.gz")
    assert (again.pages, again.entities) == (
        robot.pages - {f"{site.url}/hidden", f"{site.url}/unlisted"},
        robot.entities,
    )
    assert again.names == ["Apple Fair", "Pear Fair", "Crème Stall"]
