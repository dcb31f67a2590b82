"""robots.txt, pace, retries and Retry-After. Pauses are held to their least length only, which load can't break."""

import time
from email.utils import formatdate
from itertools import pairwise

import pytest
from loopback import Reply, in_turn, page, plain, redirect

from ontocrawl import __version__
from ontocrawl.crawl import Stop

HOME = {"/": page("Home", "/open", "/closed"), "/open": page("Open"), "/closed": page("Closed")}
RULES = "User-agent: *\nDisallow: /closed\n"


def gaps(site) -> list[float]:
    return [later.at - earlier.at for earlier, later in pairwise(site.requests)]


def test_requests_name_the_product_and_the_contact(robot, serve):
    site = serve(HOME)
    robot.fetch(site.url, contact="ada@lab.example")
    assert {request.headers["User-Agent"] for request in site.requests} == {
        f"ontocrawl/{__version__} (+ada@lab.example)"
    }


@pytest.mark.parametrize(
    ("robots", "fetched"),
    [
        pytest.param(plain(RULES), ["/", "/open"], id="rules"),
        pytest.param(plain(b"\xef\xbb\xbf" + RULES.encode()), ["/", "/open"], id="BOM"),
        pytest.param(
            plain("User-agent: *\nDisallow: /\n\n" + RULES.replace("*", "ontocrawl")), ["/", "/open"], id="own"
        ),
        pytest.param(redirect("/rules.txt"), ["/rules.txt", "/", "/open"], id="redirected"),
        pytest.param(plain(RULES + "# filler\n" * 68_000 + "Disallow: /open\n"), ["/", "/open"], id="600 KiB"),
        pytest.param(plain(RULES, 403), ["/", "/open", "/closed"], id="403"),
        pytest.param(redirect("/robots.txt"), ["/", "/open", "/closed"], id="endless redirects"),
    ],
)
def test_robots_txt(robot, serve, robots, fetched):
    site = serve(HOME | {"/robots.txt": robots, "/rules.txt": plain(RULES)})
    robot.fetch(site.url)
    assert site.paths == fetched
    assert robot.outcome(f"{site.url}/closed") == ("page" if "/closed" in fetched else "disallowed by robots.txt")


@pytest.mark.parametrize("status", [503, 429])
def test_without_robots_txt_nothing_is_fetched_until_it_is_back(robot, serve, status):
    site = serve(HOME | {"/robots.txt": plain("", status)})
    report = robot.fetch(site.url)
    assert (site.paths, report.stop, report.waiting) == ([], Stop.HOSTS_PAUSED, 1)
    assert f"robots.txt can't be read: HTTP {status}" in robot.story(site.url).reason
    site.routes["/robots.txt"] = plain(RULES)
    assert robot.fetch(site.url).pages == 2


def test_queued_urls_are_checked_against_a_changed_robots_txt(robot, serve):
    site = serve(HOME | {"/robots.txt": plain("")})
    robot.fetch(site.url, max_pages=1)
    site.routes["/robots.txt"] = plain(RULES)
    robot.fetch(site.url)
    assert site.paths == ["/", "/open"]
    site.routes["/robots.txt"] = plain("")
    robot.fetch(site.url)
    assert site.paths == ["/", "/open", "/closed"]


def test_robots_txt_expires_during_a_crawl(robot, serve):
    site = serve(HOME | {"/robots.txt": in_turn(plain(""), plain(RULES))})
    robot.fetch(site.url, robots_lifetime=0.01, delay=0.02)
    assert site.paths == ["/", "/open"]


def test_a_host_has_one_request_at_a_time_and_a_pause_after_it(robot, serve):
    def slow(request):
        time.sleep(0.05)
        return page(request.path, "/a", "/b", "/c")

    site = serve({"*": slow})
    robot.fetch(site.url, f"{site.url}/a", f"{site.url}/b", delay=0.1)
    assert len(site.paths) == 4
    assert gaps(site)[0] >= 0.1
    assert min(gaps(site)[1:]) >= 0.15


def test_crawl_delay_outranks_a_shorter_delay(robot, serve):
    site = serve(HOME | {"/robots.txt": plain("User-agent: *\nCrawl-delay: 0.2\n")})
    robot.fetch(site.url)
    assert len(site.paths) == 3
    assert min(gaps(site)) >= 0.2


def test_the_delay_after_the_last_page_is_not_reported_as_a_pause(robot, serve, monkeypatch):
    monkeypatch.setattr("ontocrawl.crawl.frontier.queue.NOTED_SECONDS", 0)
    report = robot.fetch(serve({"/": page("Home")}).url, delay=1)
    assert (report.pages, report.paused_hosts) == (1, {})


def test_a_long_crawl_delay_parks_its_host_only(robot, serve):
    slow, other = serve(HOME | {"/robots.txt": plain("User-agent: *\nCrawl-delay: 61\n")}), serve(HOME)
    report = robot.fetch(slow.url, other.url)
    assert (slow.paths, len(other.paths)) == ([], 3)
    assert "Crawl-delay of 61 s is above 60 s (setting longest_wait)" in report.paused_hosts[slow.host]


@pytest.mark.parametrize(
    ("status", "header", "least"), [(429, "1", 1), (503, "date", 1), (429, "soon", 0.3), (503, "-5", 0.3)]
)
def test_retry_after_pauses_the_whole_host(robot, serve, status, header, least):
    def busy(_request):
        site.routes["/open"] = page("Open")
        return Reply(
            "", status, {"Retry-After": formatdate(time.time() + 2, usegmt=True) if header == "date" else header}
        )

    site = serve(HOME | {"/open": busy})
    robot.fetch(site.url, backoff=0.3)
    assert site.paths == ["/", "/open", "/open", "/closed"]
    assert gaps(site)[2] >= least


def test_a_long_retry_after_outlasts_the_run_while_other_hosts_go_on(robot, serve):
    busy, other = serve(HOME | {"/open": Reply("", 429, {"Retry-After": "3600"})}), serve(HOME)
    for _ in range(2):
        report = robot.fetch(busy.url, other.url)
        assert (busy.paths, len(other.paths)) == (["/", "/open"], 3)
        assert (report.stop, report.waiting) == (Stop.HOSTS_PAUSED, 2)
        assert "asks for a pause until" in report.paused_hosts[busy.host]


def test_a_restart_does_not_cut_a_pause_short(robot, serve):
    site = serve({"/": in_turn(Reply("", 429, {"Retry-After": "3"}), page("Home"))})
    robot.fetch(site.url, max_seconds=0.9)
    robot.fetch(site.url)
    assert site.paths == ["/", "/"]
    assert gaps(site)[1] >= 3


def test_failures_that_may_pass_are_retried_twice(robot, serve):
    faults = {
        f"/{status}": in_turn(Reply("", status), Reply("", status), page("Up")) for status in (0, 408, 500, 502, 504)
    }
    site = serve({"/": page("Home", *faults, "/down", "/missing"), "/down": Reply("", 500), **faults})
    robot.fetch(site.url)
    assert [robot.outcome(site.url + path) for path in faults] == ["page"] * len(faults)
    assert (site.paths.count("/down"), site.paths.count("/missing")) == (3, 1)
    down = robot.story(f"{site.url}/down")
    assert (down.state, down.outcome, down.reason) == ("failed", "server error", "HTTP 500 Internal Server Error")


def test_a_new_run_retries_server_errors_but_not_missing_pages(robot, serve):
    site = serve({"/": page("Home", "/down", "/missing"), "/down": Reply("", 500)})
    robot.fetch(site.url)
    site.routes["/down"], site.requests = page("Up"), []
    robot.fetch(site.url)
    assert site.paths == ["/down"]


def test_the_urls_of_a_host_that_goes_down_are_kept(robot, serve):
    site = serve({"/": page("Home", *(f"/{number}" for number in range(10))), "*": Reply(status=0)})
    report = robot.fetch(site.url)
    assert (report.stop, report.waiting, report.outcomes["unreachable"]) == (Stop.HOSTS_PAUSED, 7, 3)


@pytest.mark.parametrize("where", ["meta", "header"])
def test_noindex_and_nofollow(robot, serve, where):
    def marked(rule, title, link):
        if where == "meta":
            return page(title, link, head=f'<meta name="ROBOTS" content="{rule}">')
        return Reply(page(title, link), headers={"X-Robots-Tag": rule})

    site = serve(
        {
            "/": page("Home", "/hidden", "/dead-end"),
            "/hidden": marked("noindex", "Hidden Fair", "/behind-hidden"),
            "/dead-end": marked("max-image-preview: none, NoFollow", "Apple Fair", "/behind-dead-end"),
            "*": page("Behind"),
        }
    )
    robot.gather(site.url)
    assert robot.names == ["Apple Fair"]
    assert set(site.paths) == {"/", "/hidden", "/dead-end", "/behind-hidden"}
