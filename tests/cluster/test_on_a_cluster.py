"""A cluster does what a single process does, with the same manners."""

import shutil
from importlib.util import find_spec

import pytest
from gathering import Gathered, demo_pages
from loopback import Reply, Site, cookie_gate, in_turn, page, plain, redirect, require, word
from robot import Robot, capture, warc
from timed_web import DELAY, FAIRS_A_HOST, HOSTS

import ontocrawl
from ontocrawl.crawl.report import Stop
from ontocrawl.crawl.workers import pool
from ontocrawl.fetch import SiteSettings

#: Makes a worker's readers crash on one path and hang on another.
SABOTAGE = """
from ontocrawl.crawl.workers import pool
faults = "{'/crash': lambda: os.kill(os.getpid(), signal.SIGKILL), '/hang': signal.pause}"
pool.PROGRAM = pool.PROGRAM.replace("from ontocrawl.crawl.workers.process", (
    "import os, signal; from ontocrawl.crawl.workers import process_document as job; "
    "real = job.parse_untrusted; job.parse_untrusted = "
    f"lambda body, url, kind: {faults}.get(url[url.rfind('/'):], int)() or real(body, url, kind); "
    "from ontocrawl.crawl.workers.process"
))
"""


@pytest.fixture(scope="module")
def address(cluster):
    cluster.add_workers(2, SABOTAGE)
    return cluster.address


@pytest.fixture
def no_local_readers(reading_processes, monkeypatch):
    monkeypatch.setattr(pool, "PROGRAM", "raise SystemExit(7)")


def test_gather_refresh_and_reread(robot, web, alone, address, no_local_readers):
    report = robot.gather(*web.seeds, cluster=address, delay=DELAY)
    assert (report.stop, report.warnings, web.hurried) == (Stop.FINISHED, (), {})
    assert len(alone.entities) == HOSTS * FAIRS_A_HOST
    assert (robot.pages, robot.entities) == (alone.pages, alone.entities)
    assert all(site.robots_requests == 1 and len(set(site.paths)) == len(site.paths) for site in web.sites)

    assert ontocrawl.refresh(robot.db, max_pages=HOSTS, delay=0, cluster=address).pages == HOSTS
    # No reader could finish a page in this time.
    assert robot.refresh(cluster=address, reading_timeout=1e-6).outcomes == {"unchanged": len(robot.pages)}
    robot.rows("UPDATE urls SET read_with = 'another domain' WHERE read_with IS NOT NULL")
    ontocrawl.reread(robot.db, cluster=address)
    assert robot.rows("SELECT DISTINCT read_with FROM urls") == alone.rows("SELECT DISTINCT read_with FROM urls")
    assert robot.entities == alone.entities


def test_the_page_budget_is_exact(robot, web, address):
    for budget in (7, 30):
        assert robot.fetch(*web.seeds, cluster=address, max_pages=budget).stop is Stop.PAGES
        assert len(robot.pages) == sum(len(site.paths) for site in web.sites) == budget


def test_archives_and_folders_are_read_by_the_workers(tmp_path, address, no_local_readers):
    pages = {f"https://a.example/{n}": page(f"{word(n)} Fair", f"/{n + 1}", text="On 1 May 2027") for n in range(9)}
    archive = warc(tmp_path / "a.warc", *(capture(*item) for item in pages.items()))
    (folder := tmp_path / "folder").mkdir()
    (folder / "pear.html").write_text(page("Pear Fair"))
    whole, followed = Robot(tmp_path / "whole.db"), Robot(tmp_path / "followed.db")
    whole.gather(archive, folder, cluster=address)
    followed.gather("https://a.example/0", archive=archive, cluster=address)
    assert followed.pages == set(pages)
    assert len(whole.pages) == len(pages) + 1
    assert "Pear Fair" in whole.names
    assert followed.names


def test_the_science_domain_gives_the_same_entities(tmp_path, address):
    here = Gathered(tmp_path, "here.db").add(demo_pages())
    there = Gathered(tmp_path, "there.db").add(demo_pages(), cluster=address)
    assert Robot(there.db).entities == Robot(here.db).entities != []


def test_a_page_that_crashes_or_hangs_its_reader_costs_that_page(robot, serve, address):
    site = serve({"/": page("Home", "/a", "/crash", "/b", "/hang", "/c"), "*": lambda request: page(request.path)})
    report = robot.gather(site.url, cluster=address, reading_timeout=3)
    assert (report.outcomes, report.warnings) == ({"page": 4, "unreadable": 2}, ())
    assert robot.story(f"{site.url}/crash").reason == "it crashed the process that was reading it"


def test_hosts_whose_robots_txt_leads_to_another_keep_its_pace(robot, serve, address):
    """Of so many hosts, some are on the other worker. The last two send each other round in a circle."""
    hub = serve({"/": page("Hub", *(f"/{n}" for n in range(12))), "*": lambda request: page(request.path)})
    spokes = [serve({"/robots.txt": redirect(f"{hub.url}/robots.txt"), "/": page("Spoke")}) for _ in range(12)]
    one, other = serve({"/": page("One")}), serve({"/": page("Other")})
    one.routes["/robots.txt"], other.routes["/robots.txt"] = (redirect(f"{to.url}/robots.txt") for to in (other, one))
    sites = [hub, *spokes, one, other]
    report = robot.fetch(*(site.url for site in sites), cluster=address, delay=DELAY)
    assert (report.pages, hub.robots_requests) == (12 + len(sites), 1 + len(spokes))
    assert min(site.shortest_pause for site in sites) >= DELAY


def test_a_host_that_asks_for_a_long_pause_gets_it_from_every_worker(robot, serve, address):
    busy = serve({"/": Reply("", 429, {"Retry-After": "3600"})})
    spokes = [serve({"/robots.txt": redirect(f"{busy.url}/robots.txt")}) for _ in range(8)]
    late = serve({"/": in_turn(Reply("", 503, {"Retry-After": "2"}), page("Late", *(site.url for site in spokes)))})
    report = robot.fetch(busy.url, late.url, scope="web", cluster=address, retries=1)
    assert (report.stop, report.pages) == (Stop.HOSTS_PAUSED, 1)
    assert [request.path for request in busy.requests] == ["/robots.txt", "/"]
    assert late.requests[2].at - late.requests[1].at >= 2


def test_a_browser_keeps_the_pace_of_a_host_on_another_worker(robot, serve, address):
    require(find_spec("playwright") and shutil.which("chromium"), "the browser extra and Chromium")
    script = Reply("document.body.innerHTML = '<h1>Apple Fair</h1>'", content_type="text/javascript")
    shared = serve({"/": page("Shared", *(f"/{n}" for n in range(20))), "/app.js": script, "*": page("Filler")})
    apps = [serve({"/": f'<div id="root"></div><script src="{shared.url}/app.js"></script>'}) for _ in range(4)]
    robot.fetch(shared.url, *(app.url for app in apps), cluster=address, delay=0.2, allow_private=True)
    assert [robot.story(app.url).reason for app in apps] == ["rendered in a browser"] * len(apps)
    assert shared.shortest_pause >= 0.2


def test_workers_refuse_private_addresses(robot, serve, address):
    try:
        inner = Site({"*": page("Inner")}, "127.0.0.2")
    except OSError:
        require(False, "a second loopback address, 127.0.0.2")
    try:
        site = serve({"/": page("Home", inner.url)})
        assert robot.fetch(site.url, scope="web", cluster=address).outcomes == {"page": 1, "private address": 1}
        assert not inner.requests
        robot.fetch(site.url, scope="web", cluster=address, allow_private=True)
        assert inner.paths == ["/"]
    finally:
        inner.close()


def test_secrets_reach_their_site_and_no_log(robot, serve, cluster, address, caplog):
    caplog.set_level("DEBUG")
    site = serve({"/": page("Home"), "/robots.txt": plain("")})
    sites = {site.url + "/": SiteSettings(headers={"X-Key": "open-sesame"})}
    robot.fetch(site.url, cluster=address, sites=sites)
    assert site.requests[-1].headers["X-Key"] == "open-sesame"
    assert "Message from" in cluster.logs  # so Dask is at its most talkative
    assert "open-sesame" not in cluster.logs + caplog.text


@pytest.mark.parametrize("way", ["itself", "set on the way"])
def test_a_site_that_wants_a_cookie_gives_its_page(robot, serve, address, way):
    routes = {"/": page("Apple Fair")}
    robot.gather(serve(cookie_gate(routes, way)).url, cluster=address)
    routes["/"] = page("Apple Fair", text="Held on 3 May 2027")
    robot.refresh(cluster=address)
    assert robot.rows("SELECT gone, changes FROM urls WHERE version_id IS NOT NULL") == [(0, 1)]
