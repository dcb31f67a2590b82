import shutil
import sys
from importlib.util import find_spec
from itertools import pairwise

import pytest
from loopback import Reply, page, plain, redirect, require

from ontocrawl.fetch import SiteSettings
from ontocrawl.fetch.browser.renderer import NO_SCRIPT
from ontocrawl.fetch.http import addresses

SHELL = '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>'
APP = """
const attempt = url => fetch(url).then(reply => reply.json()).catch(() => null);
Promise.all([attempt("/data.json"), attempt("/closed.json"), ...FURTHER.map(attempt)]).then(([data]) => {
    document.title = data.name;
    document.getElementById("root").innerHTML = `<h1>${data.name}</h1><a href="/plain">more</a><img src="/a.png">`;
});
"""


def app(*further: str):
    return {
        "/": SHELL,
        "/robots.txt": plain("User-agent: *\nDisallow: /closed"),
        "/app.js": Reply(APP.replace("FURTHER", repr(list(further))), content_type="text/javascript"),
        "/data.json": Reply('{"name": "Apple Fair"}', content_type="application/json"),
        "/plain": page("Plain", text="Words of its own. " * 20, head='<script src="/other.js"></script>'),
    }


@pytest.fixture
def chromium():
    require(find_spec("playwright"), "the browser extra")
    require(shutil.which("chromium"), "Chromium")


def test_only_shells_are_rendered_under_the_same_robots_and_pace(robot, serve, chromium):
    site = serve(app())
    report = robot.gather(site.url, delay=0.1)
    assert (report.outcomes, robot.names) == ({"page": 2}, ["Apple Fair"])
    assert robot.story(site.url).reason == "rendered in a browser"
    assert site.paths == ["/", "/app.js", "/data.json", "/plain"]
    assert min(later.at - earlier.at for earlier, later in pairwise(site.requests)) >= 0.1
    assert all(request.headers["User-Agent"].startswith("ontocrawl/") for request in site.requests)


@pytest.mark.parametrize(("kind", "paths"), [("Event", ["/"]), ("Hotel", ["/", "/app.js", "/data.json", "/plain"])])
def test_a_shell_that_holds_its_data_is_rendered_only_to_find_a_business_s_site(robot, serve, chromium, kind, paths):
    data = f'{{"@type": "{kind}", "name": "Apple Fair", "telephone": "555 0100"}}'
    site = serve(app() | {"/": f'{SHELL}<script type="application/ld+json">{data}</script>'})
    assert set(robot.gather(site.url).outcomes) == {"page"}
    assert site.paths == paths


def test_a_pages_scripts_are_held_to_the_address_rule(robot, serve, chromium, monkeypatch):
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.1")
    try:
        inner = serve({"*": plain("{}")}, "127.0.0.2")
    except OSError:
        require(False, "a second loopback address, 127.0.0.2")
    robot.gather(serve(app(f"{inner.url}/data.json")).url)
    assert (robot.names, inner.requests) == (["Apple Fair"], [])


def test_a_script_that_never_ends_costs_its_page_only(robot, serve, chromium):
    site = serve(
        {"/": page("Home", "/stuck"), "/stuck": '<div id="root"></div><script>for (;;) root.innerText = 1</script>'}
    )
    assert robot.fetch(site.url, timeout=2).outcomes == {"page": 1, "empty shell": 1}
    assert "rendering took more than 2 s" in robot.story(f"{site.url}/stuck").reason


@pytest.mark.parametrize(
    ("scripts", "outcome", "paths"),
    [
        ("<script>document.body.className = 'dark'</script>", "page", ["/"]),
        (
            '<script src="/missing.js"></script><script>$("#root").html("Hi")</script>',
            "empty shell",
            ["/", "/missing.js"],
        ),
        ('<script src="/menu.js"></script><script src="/closed.js"></script>', "empty shell", ["/", "/menu.js"]),
    ],
)
def test_no_browser_starts_for_a_page_that_no_script_could_fill(robot, serve, chromium, scripts, outcome, paths):
    site = serve(app() | {"/": f'<div id="root"></div>{scripts}', "/menu.js": plain("menu.classList.toggle('open')")})
    assert robot.fetch(site.url, browser="/no/such/program").outcomes == {outcome: 1}
    assert site.paths == paths
    assert "browser" not in (robot.story(site.url).reason or "")


def test_shells_share_their_script_and_one_that_renders_as_before_is_not_read(robot, serve, chromium, processed):
    site = serve(app() | {"/plain": SHELL})
    robot.gather(site.url)
    assert site.paths == ["/", "/app.js", "/data.json", "/plain", "/data.json"]
    processed.clear()
    assert robot.refresh().outcomes == {"unchanged": 2}
    assert [response.body.decode() for response in processed] == [SHELL, SHELL]
    assert robot.story(site.url).reason == "rendered in a browser"
    site.routes["/data.json"] = Reply('{"name": "Pear Fair"}', content_type="application/json")
    robot.refresh()
    assert "Pear Fair" in robot.names


def test_without_the_extra_a_shell_is_reported_with_the_remedy(robot, serve, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    site = serve(app())
    assert "install the browser extra" in robot.fetch(site.url).examples["empty shell"][1]
    assert site.paths == ["/"]


def test_a_later_run_renders_a_shell_and_one_that_cannot_keeps_the_facts(robot, serve, chromium):
    def shell(request):
        return Reply(status=304) if "If-None-Match" in request.headers else Reply(SHELL, headers={"ETag": '"1"'})

    site = serve(app() | {"/": shell})
    assert robot.gather(site.url, render=False).outcomes == {"empty shell": 1}
    site.routes["/"] = Reply(status=500)
    robot.refresh()
    site.routes["/"] = shell
    robot.refresh()
    assert robot.names == ["Apple Fair"]
    robot.refresh(render=False)
    assert robot.names == ["Apple Fair"]


def reader(*urls):
    """An app that shows what it can read of each URL."""
    script = f"""Promise.all({list(urls)!r}.map(url => fetch(url).then(reply => reply.text()).catch(() => "refused")))
        .then(texts => {{ document.title = texts.join(" ") + " Fair"; root.innerHTML = "<h1>Read</h1>"; }});"""
    return {"/": SHELL, "/app.js": Reply(script, content_type="text/javascript")}


def test_a_page_reads_no_other_site_with_its_login_or_cookies(robot, serve, chromium):
    def notes(request):
        is_member = "Authorization" in request.headers or "Cookie" in request.headers
        return Reply("secret" if is_member else "public", headers={"Access-Control-Allow-Origin": "*"})

    team = serve({"/": Reply(page("Team"), headers={"Set-Cookie": "id=1"}), "/notes": notes, "/closed": "closed"})
    site = serve(reader(f"{team.url}/notes", "/to-notes", f"{team.url}/closed", "/to-closed", "/admin/notes", "/own"))
    site.routes |= {"/to-notes": redirect(f"{team.url}/notes"), "/to-closed": redirect(f"{team.url}/closed")}
    site.routes |= {"/admin/notes": notes, "/own": "own"}
    site.routes["/"] = SHELL + f'<script src="{team.url}/notes?js"></script><iframe src="{team.url}/notes?f"></iframe>'
    logins = {url: SiteSettings(headers={"Authorization": "dummy"}) for url in (f"{team.url}/", f"{site.url}/admin/")}
    robot.gather(team.url, site.url, sites=logins, allow_private=True, exclude=["notes"], connections=1)
    assert robot.names == ["public public refused refused public own Fair"]
    scripted = [request for request in team.requests if request.path.startswith(("/notes", "/closed"))]
    assert len(scripted) == 5
    assert all({"Authorization", "Cookie"}.isdisjoint(request.headers) for request in scripted)


def test_a_seed_opens_its_private_address_to_no_other_page(robot, serve, chromium):
    inner = serve({"/": page("Intranet"), "/notes": Reply("secret", headers={"Access-Control-Allow-Origin": "*"})})
    site = serve(reader(f"{inner.url}/notes", "/away") | {"/away": redirect(f"{inner.url}/notes")})
    robot.gather(site.url, inner.url)
    assert (robot.names, inner.paths) == (["refused refused Fair"], ["/"])
    assert f"{inner.url}/" in robot.pages


def test_an_app_gets_its_styles_its_headers_its_login_and_its_cookies(robot, serve, chromium):
    script = """const link = Object.assign(document.createElement("link"), {rel: "stylesheet", href: "/lazy.css"});
        link.onload = async () => {
            document.title = await (await fetch("/data", {headers: {apikey: "Apple"}})).text();
            root.innerHTML = "<h1>Read</h1>";
        };
        document.head.append(link);"""
    site = serve(
        {
            "/": Reply(SHELL, headers={"Set-Cookie": "id=1"}),
            "/app.js": Reply(script, content_type="text/javascript"),
            "/data": lambda request: f"{request.headers['apikey']} Fair",
        }
    )
    robot.gather(site.url, sites={f"{site.url}/": SiteSettings(headers={"X-Token": "dummy"})})
    assert (robot.names, site.paths) == (["Apple Fair"], ["/", "/app.js", "/data"])
    assert (site.requests[-1].headers["X-Token"], site.requests[-1].headers["Cookie"]) == ("dummy", "id=1")


INN = '<script type="application/ld+json">{"@type": "Hotel", "name": "Inn", "telephone": "555 0100"}</script>'


@pytest.mark.parametrize("data", ["", INN])
def test_an_unchanged_shell_is_read_again_only_once_there_is_a_browser(robot, serve, chromium, processed, data):
    site = serve(app() | {"/": SHELL + data})
    robot.gather(site.url, render=False)
    processed.clear()
    assert robot.refresh(render=False).outcomes == {"unchanged" if data else "empty shell": 1}
    assert processed == []
    robot.refresh()
    assert "/plain" in site.paths


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("<script>fair.hidden = false</script>", "rendered in a browser"),
        ("<script src=show.js></script>", "rendered in a browser"),
        ("<script></script><script src=missing.js></script>", NO_SCRIPT),
    ],
)
def test_a_script_may_only_reveal_a_few_words(robot, serve, chromium, script, reason):
    show = Reply("fair.hidden = false", content_type="text/javascript")
    site = serve({"/": f"<h1 id=fair hidden>Apple Fair in the old orchard</h1>{script}", "/show.js": show})
    robot.gather(site.url)
    assert robot.story(site.url).reason == reason
