"""refresh and reread."""

import os
import shutil
from datetime import timedelta

import pytest
from loopback import Reply, page, plain, redirect
from robot import CAPTURED, FAIRS, capture, warc

from ontocrawl import crawl

MODIFIED = "Sun, 01 Mar 2026 10:00:00 GMT"


def fair(day: int, *links) -> str:
    return page("Apple Fair", *links, text=f"Held on {day} May 2027")


def test_304_keeps_the_facts_and_410_marks_the_source_gone(robot, serve):
    site = serve({"/": Reply(fair(3), headers={"ETag": '"v1"', "Last-Modified": MODIFIED})})
    robot.gather(site.url)
    found = robot.entities
    assert "2027-05-03" in found[0][3]
    for status, outcome, gone in ((304, "unchanged", False), (500, "server error", False), (410, "gone", True)):
        site.routes["/"] = Reply(status=status)
        assert robot.refresh().outcomes == {outcome: 1}
        sent, story = site.requests[-1].headers, robot.story(site.url)
        assert (sent["If-None-Match"], sent["If-Modified-Since"]) == ('"v1"', MODIFIED)
        assert (story.gone, story.versions, robot.entities) == (gone, 1, found)
    site.routes["/"] = fair(3)
    robot.refresh()
    assert (robot.story(site.url).gone, robot.story(site.url).versions) == (False, 1)


def test_unchanged_bytes_are_neither_read_nor_settled(robot, serve, processed):
    mail = "From jo@a.example Sun Mar  1 10:00:00 2026\nMessage-ID: <1@a.example>\nSubject: Pear Fair\n\nCome.\n"
    site = serve({"/": fair(3, "/list", "/b"), "/list": Reply(mail, content_type="application/mbox"), "/b": page("B")})
    robot.gather(site.url)
    found = robot.entities
    processed.clear()
    robot.rows("CREATE TRIGGER no_settling BEFORE INSERT ON unsettled BEGIN SELECT raise(FAIL, 'settled'); END")
    site.routes["/b"] = Reply(page("B"), headers={"ETag": '"new"'})
    report = robot.refresh()
    assert (report.outcomes, report.pages) == ({"unchanged": 2, "mailbox": 1}, 2)
    assert (processed, robot.entities) == ([], found)
    assert robot.rows("SELECT etag, visits FROM versions JOIN urls ON urls.id = url_id WHERE etag > ''") == [
        ('"new"', 2)
    ]


def test_files_and_captures_that_are_only_newer_are_not_read(robot, tmp_path, processed):
    (file := tmp_path / "fair.html").write_text(fair(3))
    os.utime(file, (0, CAPTURED.timestamp()))
    robot.gather(file, warc(tmp_path / "1.warc", capture("https://a.example/", fair(4))))
    processed.clear()
    file.touch()
    later = capture("https://a.example/", fair(4), fetched_at=CAPTURED + timedelta(2))
    assert robot.gather(file, warc(tmp_path / "2.warc", later)).outcomes == {"unchanged": 2}
    assert (processed, robot.story(later.url).checked_at) == ([], later.fetched_at)


def test_a_page_that_changes_and_changes_back_in_one_archive_ends_as_it_began(robot, tmp_path):
    first, *others = (
        capture("https://a.example/", fair(day), fetched_at=CAPTURED + timedelta(age))
        for age, day in enumerate((3, 9, 3))
    )
    robot.gather(warc(tmp_path / "1.warc", first))
    robot.gather(warc(tmp_path / "2.warc", *others))
    assert robot.story(first.url).versions == 3
    assert "2027-05-03" in robot.entities[0][3]


@pytest.mark.parametrize("validators", [{}, {"ETag": '"v1"'}])
def test_a_changed_robots_header_takes_effect_on_unchanged_bytes(robot, serve, validators):
    def answer(request):
        return (
            Reply(status=304, headers=headers) if "If-None-Match" in request.headers else Reply(fair(3), 200, headers)
        )

    headers, site = validators, serve({"/": answer})
    robot.gather(site.url)
    for rules, names in (({"X-Robots-Tag": "noindex"}, []), ({}, ["Apple Fair"])):
        headers = validators | rules
        robot.refresh()
        assert robot.names == names


def test_a_corrected_charset_takes_effect_on_unchanged_bytes(robot, serve):
    site = serve({"/": Reply(page("Café Fair"), content_type="text/html; charset=latin1")})
    robot.gather(site.url)
    site.routes["/"] = page("Café Fair")
    robot.refresh()
    assert "Café Fair" in robot.names


def test_refresh_reads_the_unchanged_pages_that_its_domain_has_not_read(robot, serve):
    robot.fetch(serve({"/": fair(3)}).url)
    report = robot.refresh()
    assert (report.read_again, report.outcomes, robot.names) == (1, {"unchanged": 1}, ["Apple Fair"])


def test_a_changed_page_gets_a_new_version_and_its_new_links_are_followed(robot, serve):
    other = serve({"*": page("Elsewhere")})
    site = serve({"/": fair(3, "/old"), "/old": page("Old"), "/new": page("Honey Stall"), "/moved": page("Old")})
    robot.gather(site.url)
    site.routes |= {"/": fair(9, "/new", other.url), "/old": redirect("/moved", 301)}
    robot.refresh()
    assert robot.story(site.url).versions == 2
    assert "2027-05-09" in robot.entities[0][3]
    assert robot.names == ["Apple Fair", "Honey Stall"]
    assert (robot.outcome(f"{site.url}/moved"), robot.story(f"{site.url}/old").incoming) == ("page", ())
    assert not other.requests


def test_the_oldest_and_most_changeable_come_first(robot, serve):
    site = serve({"/": page("Home", "/calm", "/busy", "/old", "/fresh"), "*": lambda request: page(request.path)})
    robot.fetch(site.url)
    robot.rows("UPDATE urls SET checked_at = '2020-01-01 00:00:00.0', visits = 4 WHERE url NOT LIKE '%fresh'")
    robot.rows("UPDATE urls SET changes = 3 WHERE url LIKE '%busy'")
    robot.rows("UPDATE urls SET checked_at = '2010-01-01 00:00:00.0' WHERE url LIKE '%old'")
    site.requests.clear()
    assert robot.refresh(max_pages=2).stop is crawl.Stop.PAGES
    assert site.paths == ["/busy", "/old"]
    robot.refresh(older_than=3600)
    assert site.paths == ["/busy", "/old", "/", "/calm"]


def test_refresh_obeys_a_new_robots_txt_and_leaves_the_queue_alone(robot, serve):
    site = serve({"/": fair(3, "/waiting"), "*": page("Waiting")})
    robot.gather(site.url, max_pages=1)
    robot.refresh()
    site.routes["/robots.txt"] = plain("User-agent: *\nDisallow: /")
    assert robot.refresh().outcomes == {"disallowed by robots.txt": 1}
    assert (site.paths, robot.names) == (["/", "/"], ["Apple Fair"])


def test_reread_applies_an_edited_domain_without_a_request(robot, serve, tmp_path):
    domain = shutil.copytree(FAIRS, tmp_path / "domain")
    site = serve({"/": page("Apple Fair", "/market"), "/market": page("Cheese Market")})
    robot.gather(site.url, domain=domain)
    asked, rules = len(site.requests), domain / "fairs.yaml"
    rules.write_text(rules.read_text().replace("  fair: [fair]", "  fair: [fair, market]"))
    assert crawl.reread(db=robot.db).read_again == 2
    assert (robot.names, len(site.requests)) == (["Apple Fair", "Cheese Market"], asked)
    shutil.rmtree(domain)
    assert crawl.reread(db=robot.db).read_again == 2
    assert robot.names == ["Apple Fair", "Cheese Market"]


def test_pages_that_were_only_fetched_are_read_later(robot, serve):
    site = serve({"/": fair(3)})
    robot.fetch(site.url)
    assert robot.names == []
    assert robot.gather(site.url).read_again == 1
    assert robot.gather(site.url).read_again == 0
    assert (robot.names, site.paths) == (["Apple Fair"], ["/"])
