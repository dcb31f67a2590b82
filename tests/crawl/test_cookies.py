"""Cookies that sites set."""

import pytest
from loopback import Reply, cookie_gate, page

from ontocrawl.fetch import SiteSettings


@pytest.mark.parametrize(
    "way", ["itself", "set, then checked", "set on the way", "with a nonce", "two hops", "one for all"]
)
def test_a_site_that_sets_a_cookie_and_redirects_gives_its_pages(robot, serve, way):
    routes = {path: page(f"Page {path}") for path in ("/", "/a", "/b")}
    site = serve(cookie_gate(routes, way))
    report = robot.fetch(*(site.url + path for path in routes))
    assert robot.pages == {site.url + path for path in routes}
    assert "bad redirect" not in report.outcomes
    routes |= {path: page(f"Page {path}", text="News") for path in routes}
    assert robot.refresh(fetch_only=True).pages == 3
    assert robot.rows("SELECT gone, changes, redirect_id FROM urls WHERE version_id IS NOT NULL") == [(0, 1, None)] * 3
    assert b"c00kie" not in b"".join(file.read_bytes() for file in robot.db.parent.iterdir()) + repr(report).encode()


@pytest.mark.parametrize("hops", [{"/": "/"}, {"/": "/b", "/b": "/"}])
def test_a_loop_that_no_cookie_ends_is_still_a_failure(robot, serve, hops):
    routes = {path: Reply(status=302, headers={"Location": to, "Set-Cookie": "a=1"}) for path, to in hops.items()}
    site = serve(routes)
    assert robot.fetch(site.url).examples["bad redirect"][1] == "its redirects go round in a loop"
    assert len(site.paths) <= 5


def test_cookies_stay_with_their_host_and_join_the_users_own(robot, serve, names):
    names |= {name: ["127.0.0.1"] for name in ("lab.example", "sub.lab.example")}
    site, other = serve({"*": page("Plain")}), serve({"*": page("Other")})
    home, links = f"http://lab.example:{site.port}/", [f"http://sub.lab.example:{site.port}/sub"]
    links += [f"http://lab.example:{other.port}/", "/own"]
    site.routes["/"] = Reply(page("Home", *links), headers={"Set-Cookie": "id=a/b==; Domain=lab.example"})
    robot.fetch(home, scope="web", allow_private=True, sites={f"{home}own": SiteSettings(cookies={"mine": "1"})})
    sent = {request.path: request.headers.get("Cookie") for request in site.requests}
    assert (sent["/own"], sent["/sub"]) == ("id=a/b==; mine=1", None)
    assert other.paths == ["/"] and all("Cookie" not in request.headers for request in other.requests)


def test_a_cookie_that_a_login_earned_stays_within_its_site(robot, serve):
    team = Reply(page("Team", "/team/more", "/open"), headers={"Set-Cookie": "session=1; Path=/"})
    site = serve({"/team/": team, "*": page("Plain")})
    robot.fetch(f"{site.url}/team/", scope="web", sites={f"{site.url}/team/": SiteSettings(headers={"X-Token": "t"})})
    sent = {request.path: request.headers.get("Cookie") for request in site.requests}
    assert (sent["/team/more"], sent["/open"]) == ("session=1", None)
