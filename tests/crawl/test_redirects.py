from loopback import page, plain, redirect

from ontocrawl.fetch import SiteSettings


def test_bad_redirects_are_recorded_failures(robot, serve):
    def endless(request):
        return redirect(f"/on?{int(request.path.partition('?')[2]) + 1}")

    routes = {"/a": redirect("/b"), "/b": redirect("/a"), "/self": redirect("/self"), "/on": endless}
    routes |= {"/nowhere": plain("", 302), "/mail": redirect("mailto:ada@lab.example"), "/broken": redirect("http://[")}
    site = serve({"/": page("Home", "/a", "/self", "/on?0", "/nowhere", "/mail", "/broken"), **routes})
    report = robot.fetch(site.url)
    assert report.outcomes["bad redirect"] == 6
    assert robot.story(f"{site.url}/b").reason == "its redirects go round in a loop"
    assert robot.story(f"{site.url}/nowhere").reason == "HTTP 302 Found without a Location"
    assert robot.story(f"{site.url}/on?10").reason == "more than 10 redirects (setting redirects)"
    assert len(site.paths) == len(set(site.paths))


def test_robots_and_scope_are_checked_at_every_hop(robot, serve):
    other = serve({"*": page("Elsewhere")})
    routes = {"/in": redirect("/closed"), "/out": redirect(f"{other.url}/x"), "/closed": page("Closed")}
    site = serve({"/": page("Home", "/in", "/out"), "/robots.txt": plain("User-agent: *\nDisallow: /closed"), **routes})
    robot.fetch(site.url)
    assert robot.outcome(f"{site.url}/closed") == "disallowed by robots.txt"
    assert robot.outcome(f"{other.url}/x") == "out of scope"
    assert "/closed" not in site.paths
    assert not other.requests


def test_links_resolve_against_the_final_url_and_base(robot, serve):
    site = serve(
        {
            "/": page("Home", "/old", "/based"),
            "/old": redirect("/new/place/", 301),
            "/new/place/": page("New", "leaf"),
            "/based": page("Based", "twig", head='<base href="/branch/">'),
        }
    )
    robot.fetch(site.url)
    assert {"/new/place/leaf", "/branch/twig"} <= set(site.paths)
    assert robot.story(f"{site.url}/old").redirects_to == f"{site.url}/new/place/"


def test_a_seed_takes_its_site_along_through_redirects_refreshes_and_frames(robot, serve):
    framed = serve({"/site/main.html": page("Main", "next.html", "/outside.html"), "*": page("Further")})
    frames = serve({"/": f'<frameset><frame src="{framed.url}/site/main.html"></frameset>'})
    stub = serve({"/": f'<meta http-equiv="refresh" content="0; url={frames.url}/">'})
    seed = serve({"/": redirect(stub.url)})
    robot.fetch(seed.url)
    assert framed.paths == ["/site/main.html", "/site/next.html"]


def test_a_host_that_insists_on_a_session_id_still_gives_its_page(robot, serve):
    site = serve({"/": redirect("/;jsessionid=1A2B"), "/;jsessionid=1A2B": page("Home")})
    robot.fetch(site.url)
    assert robot.pages == {f"{site.url}/"}


def test_secrets_stay_with_their_origin_and_out_of_the_database(robot, serve):
    other = serve({"*": page("Elsewhere")})
    site = serve({"/": page("Home", "/out"), "/out": redirect(f"{other.url}/")})
    secrets = SiteSettings(headers={"X-Token": "t0ken-secret"}, cookies={"session": "c00kie-secret"})
    report = robot.fetch(f"http://ada:pa55-secret@{site.host}/", scope="web", sites={f"{site.url}/": secrets})
    sent = site.requests[-1].headers
    assert (sent["X-Token"], sent["Cookie"]) == ("t0ken-secret", "session=c00kie-secret")
    assert sent["Authorization"] == "Basic YWRhOnBhNTUtc2VjcmV0"
    assert other.paths == ["/"]
    assert all({"X-Token", "Cookie", "Authorization"}.isdisjoint(request.headers) for request in other.requests)
    stored = b"".join(file.read_bytes() for file in robot.db.parent.iterdir()) + repr(report).encode()
    assert b"-secret" not in stored
    assert b"YWRhOn" not in stored
