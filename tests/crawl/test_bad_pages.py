"""One bad page never ends a crawl."""

import gzip
import itertools
import time

import pytest
from loopback import Reply, page

from ontocrawl.crawl.workers import pool
from ontocrawl.errors import OntocrawlError

FAIR = page("Secret Fair", "/from-bad-page").encode()


def dripping(pause: float):
    yield FAIR
    while True:
        time.sleep(pause)
        yield b" "


def sabotage(monkeypatch, code: str) -> None:
    """Run `code` in each reading process before it starts, with the module `process_document` at hand as `job`."""
    imports = "import os, signal; from ontocrawl.crawl.workers import process_document as job"
    prelude = f"{imports}; {code}; from ontocrawl.crawl.workers.process"
    monkeypatch.setattr(pool, "PROGRAM", pool.PROGRAM.replace("from ontocrawl.crawl.workers.process", prelude))


def test_bodies_stop_at_their_limits_and_give_nothing(robot, serve):
    zipped = {"Content-Encoding": "gzip"}
    faults = {
        "/endless": (lambda _: Reply(itertools.chain([FAIR], itertools.repeat(b" " * 65536))), "too large", "page_mib"),
        "/bomb": (Reply(gzip.compress(FAIR + b" " * 40 * 2**20), headers=zipped), "too large", "larger than 10 MiB"),
        "/vast": (Reply(FAIR, 200, {"Content-Length": "60000000"}, "application/pdf"), "too large", "document_mib"),
        "/drip": (lambda _: Reply(dripping(0.02)), "too slow", "--timeout"),
        "/silent": (lambda _: Reply(dripping(5)), "too slow", "idle_timeout"),
        "/cut": (Reply(FAIR, headers={"Content-Length": "9000"}), "cut short", "broke off"),
        "/cut-zip": (Reply(gzip.compress(FAIR + bytes(range(256)))[:-60], headers=zipped), "cut short", "broke off"),
        "/not-zip": (Reply(FAIR, headers=zipped), "cut short", "decompressed"),
    }
    routes = {path: route for path, (route, _, _) in faults.items()}
    site = serve({"/": page("Home", *faults, "/good"), "/good": page("Apple Fair"), **routes})
    robot.gather(site.url, timeout=2, idle_timeout=0.8)
    for path, (_, outcome, words) in faults.items():
        story = robot.story(site.url + path)
        assert (path, story.outcome, story.version_id) == (path, outcome, None)
        assert words in story.reason
    assert robot.names == ["Apple Fair"]
    assert "/from-bad-page" not in site.paths


def test_broken_documents_are_flagged_and_other_types_counted(robot, serve):
    routes = {
        "/binary": Reply(bytes(range(256)) * 20),
        "/broken.pdf": Reply(b"%PDF-1.7\nnothing of the kind", content_type="application/pdf"),
        "/picture": Reply(b"GIF89a", content_type="image/gif"),
        "/sheet": Reply(b"PK\x03\x04", content_type="application/vnd.ms-excel"),
        "/deep": page("Deep Fair", text="<div>" * 100_000 + "at the bottom"),
        "/empty": Reply(b""),
    }
    site = serve({"/": page("Home", *routes, "/photo.JPG"), **routes})
    report = robot.gather(site.url)
    assert [robot.outcome(site.url + path) for path in routes] == ["unreadable"] * 2 + ["unsupported type"] * 2 + [
        "page"
    ] * 2
    assert report.skipped["unsupported type"] == 3
    assert "/photo.JPG" not in site.paths


def test_links_that_cannot_be_followed_are_skipped(robot, serve, tmp_path):
    (local := tmp_path / "local.html").write_text(page("Local"))
    links = [local.as_uri(), "javascript:go()", "http://[broken", "http://", "mailto:a@lab.example", "data:,x", "/good"]
    site = serve({"/": page("Home", *links), "/good": page("Good")})
    robot.fetch(site.url, scope="web")
    assert robot.rows("SELECT url FROM urls") == [(f"{site.url}/",), (f"{site.url}/good",)]


def test_a_parser_that_crashes_or_hangs_costs_one_page(robot, serve, monkeypatch, reading_processes):
    faults = "{'/crash': lambda: os.kill(os.getpid(), signal.SIGKILL), '/hang': signal.pause, '/raise': lambda: 1 / 0}"
    fault = f"{faults}.get(url[url.rfind('/'):], int)()"
    sabotage(monkeypatch, f"real = job.skim; job.skim = lambda body, url, kind: {fault} or real(body, url, kind)")
    paths = ["/a", "/crash", "/b", "/hang", "/c", "/raise", "/d"]
    site = serve({"/": page("Home", *paths), "*": lambda request: page(request.path)})
    report = robot.fetch(site.url, reading_timeout=1)
    assert report.outcomes == {"page": 5, "unreadable": 3}
    assert robot.story(f"{site.url}/crash").reason == "it crashed the process that was reading it"
    assert robot.story(f"{site.url}/hang").reason == "reading took more than 1 s (setting reading_timeout)"
    assert robot.story(f"{site.url}/raise").reason.startswith("ZeroDivisionError")


def test_a_page_that_the_agents_fail_on_is_kept_for_later(robot, serve, monkeypatch, reading_processes):
    site = serve({"/": page("Apple Fair", "/next"), "/next": page("Next")})
    with monkeypatch.context() as patch:
        sabotage(patch, "import ontocrawl.agents; ontocrawl.agents.read = None")
        assert robot.gather(site.url).outcomes == {"stored but not read": 2}
    assert robot.run("reread").returncode == 0
    assert (robot.names, robot.outcome(site.url)) == (["Apple Fair"], "page")


def test_workers_that_cannot_start_end_the_run_with_a_message(robot, serve, monkeypatch, reading_processes):
    sabotage(monkeypatch, "os._exit(7)")
    site = serve({"/": page("Home")})
    with pytest.raises(OntocrawlError, match=r"a reading process could not start \(status 7\)"):
        robot.fetch(site.url)
    assert robot.story(site.url).state == "queued"


def test_markup_and_control_characters_stay_text(robot, serve):
    anchor = "=1+1 &lt;b&gt;'); DROP TABLE urls; --"
    site = serve(
        {
            "/": page("Home", ("/next", anchor + "\0\x1b"), "/odd"),
            "/odd": Reply(b"x", content_type="application/\x1b[2Jodd"),
        }
    )
    done = robot.run("gather", site.url, "--delay", 0, "--fetch-only")
    assert robot.story(f"{site.url}/next").incoming[0].anchor == "=1+1 <b>'); DROP TABLE urls; --"
    assert done.returncode == 0
    assert "\x1b" not in done.stderr + done.stdout
