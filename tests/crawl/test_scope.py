import itertools

import pytest
from loopback import page
from robot import Robot, capture, warc

from ontocrawl.agents import Verdict
from ontocrawl.crawl import run
from ontocrawl.crawl.frontier.leads import Lead
from ontocrawl.crawl.frontier.scope import site_of

TOWN = "https://town.example/events/"
WEB = {
    TOWN: page("Calendar", ("https://apple.example/", "Apple Fair"), "https://ads.example/", "about", "/mayor"),
    f"{TOWN}about": page("About", "https://apple.example/"),
    "https://town.example/mayor": page("Mayor"),
    "https://ads.example/": page("Adverts"),
    "https://apple.example/": page(
        "Apple Fair", ("/way", "Directions"), "/shop", ("https://pear.example/", "Pear Fair")
    ),
    "https://apple.example/way": page("Directions", "/shop"),
    "https://apple.example/shop": page("Shop"),
    "https://pear.example/": page("Pear Fair"),
}
LISTED = {TOWN, f"{TOWN}about", "https://apple.example/", "https://apple.example/way"}


@pytest.fixture
def archive(tmp_path):
    return warc(tmp_path / "web.warc.gz", *itertools.starmap(capture, WEB.items()))


def test_site_scope_is_the_seeds_folder_the_things_it_lists_and_their_parts(robot, archive):
    robot.gather(TOWN, archive=archive)
    assert robot.pages == LISTED
    listed, left_out = robot.story("apple.example"), robot.story("https://ads.example/")
    assert (listed.source, listed.agent, listed.found_on) == ("list", "fairs", TOWN)
    assert (left_out.state, left_out.reason, left_out.found_on) == ("skipped", "outside the seeds' sites", TOWN)
    assert [link.anchor for link in left_out.incoming] == ["more"]


def test_a_wider_scope_takes_up_what_was_left_out(robot, archive):
    robot.gather(TOWN, archive=archive)
    assert robot.gather(TOWN, archive=archive, scope="web").pages == len(WEB) - len(LISTED)
    assert robot.pages == set(WEB)


def test_include_and_exclude(robot, archive):
    robot.gather(TOWN, archive=archive, include=["town.*/mayor"], exclude=["/way", "events"])
    assert robot.pages == {TOWN, "https://apple.example/", "https://town.example/mayor"}
    assert robot.story(f"{TOWN}about").reason == "it matches --exclude"


def test_new_seeds_do_not_drag_the_old_queue_along(robot, archive):
    robot.gather(TOWN, archive=archive, max_pages=1)
    robot.gather("https://ads.example/", archive=archive)
    assert robot.pages == {TOWN, "https://ads.example/"}
    robot.gather(TOWN, archive=archive)
    assert robot.pages == LISTED | {"https://ads.example/"}


def test_a_stored_page_that_becomes_a_seed_brings_its_site(robot, archive):
    robot.gather(TOWN, archive=archive)
    assert robot.gather("https://apple.example/", archive=archive).pages == 1
    assert "https://apple.example/shop" in robot.pages


def test_pages_from_a_file_serve_a_later_crawl(robot, archive, tmp_path):
    robot.gather(warc(tmp_path / "some.warc", *(capture(url, WEB[url]) for url in (TOWN, "https://apple.example/"))))
    assert robot.gather(TOWN, archive=archive).pages == 2
    assert robot.pages == LISTED


def test_an_added_agent_gets_its_hints_from_the_stored_pages(robot, archive):
    robot.gather(TOWN, archive=archive, agents=["stalls"])
    assert robot.pages == {TOWN, f"{TOWN}about"}
    report = robot.gather(TOWN, archive=archive)
    assert (report.read_again, report.pages, robot.pages) == (2, 2, LISTED)


def test_want_sets_the_order(tmp_path):
    kinds = [(f"/{kind}{number}", f"{kind} {number}") for number in range(6) for kind in ("Other", "Fair", "Stall")]
    home = capture("https://town.example/", page("Town", *kinds))
    archive = warc(tmp_path / "web.warc", home, *(capture(home.url + path[1:], page(name)) for path, name in kinds))
    for wanted in ("fair", "stall"):
        robot = Robot(tmp_path / f"{wanted}.db")
        robot.gather(home.url, archive=archive, want=[wanted], max_pages=7)
        assert robot.pages == {home.url} | {f"{home.url}{wanted.title()}{number}" for number in range(6)}


def test_a_ranking_that_learns_reorders_the_queue(robot, tmp_path, monkeypatch):
    class Learner:
        good: str | None = None
        is_stale = False

        def priority(self, lead: Lead) -> float:
            return float(lead.anchor == self.good)

        def observe(self, url_id: int, lead: Lead, verdict: Verdict, links=()) -> None:
            if verdict.cls:
                self.good, self.is_stale = lead.anchor, True

        def wants_reranking(self) -> bool:
            was_stale, self.is_stale = self.is_stale, False
            return was_stale

    monkeypatch.setattr(run, "ranking_for", lambda domain, want: Learner())
    links = [(f"https://h{number % 3}.example/{number}", "red" if number % 5 else "green") for number in range(25)]
    pages = [capture(url, page("Apple Fair" if anchor == "green" else "Other")) for url, anchor in links]
    archive = warc(tmp_path / "web.warc", capture(TOWN, page("Town", *links)), *pages)
    robot.gather(TOWN, archive=archive, scope="web", max_pages=1 + 2 * run.READ_AHEAD)
    assert {url for url, anchor in links if anchor == "green"} <= robot.pages


@pytest.mark.parametrize(
    ("seed", "links", "site"),
    [
        ("https://www.uni.example/", [], "uni.example/"),
        ("https://uni.example/2027/cfp.html?lang=en", [], "uni.example/2027/"),
        ("https://uni.example/~ada", [], "uni.example/~ada/"),
        ("https://pages.example/view/fair", ["https://pages.example/view/fair/dates"], "pages.example/view/fair/"),
        ("https://fair.example/about", ["https://fair.example/dates"], "fair.example/"),
    ],
)
def test_the_site_of_a_seed(seed, links, site):
    assert site_of(seed, links) == site
