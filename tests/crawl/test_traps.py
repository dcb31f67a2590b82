"""Endless sites end by themselves, long before the budget."""

import calendar
import uuid

import pytest
from loopback import page, word

from ontocrawl.crawl import Stop
from ontocrawl.crawl.frontier.traps import trap_in
from ontocrawl.fetch import Settings


def month(request) -> str:
    number = int(request.path.partition("=")[2])
    days = [f"/day/{number}-{day}" for day in (1, 2)]
    title = f"{calendar.month_name[number % 12 + 1]} {2000 + number // 12}"
    return page(title, f"/month?n={number + 1}", f"/month?n={number - 1}", *days, text="Nothing is planned.")


def test_an_endless_calendar_is_starved_and_the_rest_is_fetched(robot, serve):
    articles = {f"/{number}": page(word(number), f"/{number + 1}") for number in range(60)}
    site = serve({"/": page("Home", "/month?n=0", "/0"), "/month": month, "*": page("No entries"), **articles})
    report = robot.fetch(site.url, barren_pages=20)
    assert report.stop is Stop.FINISHED
    assert set(articles) <= set(site.paths)
    assert "said nothing new (setting barren_pages)" in report.examples["trap"][1]
    assert robot.fetch(site.url, barren_pages=20).pages == 0


def test_a_repeating_path_ends(robot, serve):
    site = serve({"*": lambda request: page(word(len(request.path)), "again/")})
    robot.fetch(site.url)
    assert site.paths == ["/", "/again/", "/again/again/"]
    assert "setting segment_repeats" in robot.story(f"{site.url}/again/again/again/").reason


def test_soft_404s_with_relative_links_end(robot, serve):
    site = serve({"*": lambda request: page("Sorry", "news/", "about/", "shop/", text=f"{request.path} is not here")})
    report = robot.fetch(site.url, barren_pages=10)
    assert report.stop is Stop.FINISHED
    assert report.pages < 100


def test_known_session_ids_are_dropped(robot, serve):
    def with_sessions(_request):
        return page("Home", f"/?PHPSESSID={uuid.uuid4().hex}", f"/a;jsessionid={uuid.uuid4().hex}", "/a?utm_source=x")

    site = serve({"*": with_sessions})
    robot.fetch(site.url)
    assert site.paths == ["/", "/a"]


def test_unknown_session_ids_end_and_count_once(robot, serve):
    site = serve({"*": lambda _: page("Apple Fair", f"/?visitor={uuid.uuid4().hex}", text="Held on 3 May 2027")})
    report = robot.gather(site.url, barren_pages=10)
    assert (report.stop, report.pages) == (Stop.FINISHED, 11)
    assert robot.names == ["Apple Fair"]


def test_mirrors_count_once(robot, serve):
    routes = {"/": page("Apple Fair", text="Held on 3 May 2027, in the orchard behind the old mill.")}
    assert robot.gather(serve(routes).url, serve(routes).url).pages == 2
    assert robot.names == ["Apple Fair"]


def test_pages_that_look_alike_are_fetched_if_a_real_page_lists_them(robot, serve):
    site = serve({"/": page("Home", *(f"/item/{number}" for number in range(50))), "*": page("Item")})
    assert robot.fetch(site.url, barren_pages=5).pages == 51


@pytest.mark.parametrize(
    ("path", "setting"),
    [
        ("/" + "x" * 2083, "url_length"),
        ("".join(f"/s{number}" for number in range(21)), "url_segments"),
        ("/a/b/a/b/a/", "segment_repeats"),
        ("".join(f"/s{number}" for number in range(20)) + "/", None),
        ("/a/b/a/b/?a/a/a", None),
        ("/2011/11/11/11/", None),
    ],
)
def test_shapes_of_traps(path, setting):
    trap = trap_in(f"https://site.example{path}", Settings())
    assert trap.endswith(f"(setting {setting})") if setting else trap is None
