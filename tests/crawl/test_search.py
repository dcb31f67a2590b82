"""SearXNG's API is tested against Debian's searx, which it was forked from, and Brave's against a mock."""

import json
import os
import socket
import subprocess
import time
from pathlib import Path
from string import Template

import pytest
from loopback import Reply, in_turn, page, require, word

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import search

SYSTEM_PYTHON = "/usr/bin/python3"
SEARX = Path("/usr/lib/python3/dist-packages/searx")


def as_json(value, status=200, **headers) -> Reply:
    names = {name.replace("_", "-"): text for name, text in headers.items()}
    return Reply(json.dumps(value), status, names, "application/json")


def brave_results(urls, more=False) -> Reply:
    return as_json({"query": {"more_results_available": more}, "web": {"results": [{"url": url} for url in urls]}})


@pytest.fixture
def fairs(serve):
    return serve({"*": lambda request: page(f"{word(int(request.path[1:]))} Fair", "/999")})


@pytest.fixture
def brave(serve, monkeypatch):
    mock = serve({})
    monkeypatch.setattr(search, "BRAVE_URL", f"{mock.url}/res/v1/web/search")
    monkeypatch.setenv("BRAVE_API_KEY", "k3y-secret")
    return mock


@pytest.fixture
def searx(serve, tmp_path, monkeypatch):
    """Its only engine, for the test to fill."""
    require(SEARX.exists(), "Debian's python3-searx")
    engine = serve({})
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    template = Template(Path(__file__).with_name("searx.yml").read_text())
    (tmp_path / "themes" / "oscar").mkdir(parents=True)  # the package has no themes, and JSON needs none
    text = template.substitute(port=port, engine=engine.url, themes=tmp_path / "themes")
    (settings := tmp_path / "searx.yml").write_text(text)
    environment = {"SEARX_SETTINGS_PATH": str(settings), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    with subprocess.Popen([SYSTEM_PYTHON, "-m", "searx.webapp"], env=environment) as server:
        try:
            while True:
                assert server.poll() is None, "searx did not start"
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            monkeypatch.setenv("SEARXNG_URL", f"http://127.0.0.1:{port}")
            yield engine
        finally:
            server.kill()


def test_searx_is_paged_to_its_end_and_its_failures_are_told(robot, searx, fairs):
    def hits(request):
        numbers = {"1": (1, 2), "2": (3,)}.get(request.query["page"], ())
        return as_json({"hits": [{"link": f"{fairs.url}/{number}", "name": f"Hit {number}"} for number in numbers]})

    searx.routes["/find"] = hits
    robot.gather(search=["country fair"], allow_private=True)
    assert [request.query for request in searx.requests] == [{"q": "country fair", "page": n} for n in "123"]
    assert (fairs.paths, len(robot.names)) == (["/1", "/2", "/3"], 3)
    assert robot.story(f"{fairs.url}/1").source == "search"
    searx.routes["/find"] = Reply("", 500)
    assert "engines gave no answer: loopback" in robot.fetch(search=["other"]).warnings[0]


def test_brave_is_paged_and_a_query_is_not_paid_for_twice(robot, brave, fairs):
    brave.routes["*"] = in_turn(brave_results([f"{fairs.url}/1"], more=True), brave_results([f"{fairs.url}/2"]))
    for _ in range(2):
        robot.fetch(search=["country fair"], allow_private=True)
    assert [(request.query["q"], request.query["offset"]) for request in brave.requests] == [
        ("country fair", n) for n in "01"
    ]
    assert brave.requests[0].headers["X-Subscription-Token"] == "k3y-secret"
    assert fairs.paths == ["/1", "/2"]
    assert b"k3y" not in robot.db.read_bytes()


def test_results_are_merged_and_come_after_the_seeds(robot, brave, fairs, serve, monkeypatch):
    results = as_json({"results": [{"url": f"{fairs.url}/{number}"} for number in (3, 2)]})
    monkeypatch.setenv("SEARXNG_URL", serve({"/search": results}).url)
    brave.routes["*"] = brave_results([f"{fairs.url}/1", f"{fairs.url}/2#top", "ftp://files.example/"])
    robot.fetch(f"{fairs.url}/7", search=["fair"], exclude=["/999"])
    assert (fairs.paths[:2], sorted(fairs.paths[2:])) == (["/7", "/2"], ["/1", "/3"])


def test_without_sources_the_wanted_agents_queries_are_sent(robot, brave, fairs):
    brave.routes["*"] = brave_results([f"{fairs.url}/1"])
    report = robot.fetch(want=["stall"])
    assert [request.query["q"] for request in brave.requests] == ["market stall"]
    assert (report.outcomes, fairs.requests) == ({"private address": 1}, [])


def test_braves_limit_a_second_is_waited_out(robot, brave):
    limits = {"X_RateLimit_Limit": "1, 2000", "X_RateLimit_Remaining": "0, 1000", "X_RateLimit_Reset": "1, 1419704"}
    brave.routes["*"] = in_turn(as_json({}, 429, **limits), brave_results([]))
    assert robot.fetch(search=["fair"]).warnings == ('the search for "fair" gave no results',)
    assert brave.requests[1].at - brave.requests[0].at >= 1


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (
            as_json({}, 429, X_RateLimit_Limit="1, 2000", X_RateLimit_Remaining="1, 0", X_RateLimit_Reset="1, 1419704"),
            "quota is used up",
        ),
        (as_json({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}, 422), "does not accept the key in BRAVE_API_KEY"),
        (Reply("<html>"), "not a list of results"),
    ],
)
def test_a_refusal_is_explained_and_not_provoked_again(robot, brave, reply, message):
    brave.routes["*"] = reply
    assert message in robot.fetch(search=["one", "two"]).warnings[0]
    assert len(brave.requests) == 1


def test_a_searxng_without_json_says_how_to_turn_it_on(robot, serve, monkeypatch):
    monkeypatch.setenv("SEARXNG_URL", serve({"/search": Reply("", 403)}).url)
    assert "add `json` to `search.formats`" in robot.fetch(search=["fair"]).warnings[0]


def test_without_an_engine_the_error_says_how_to_set_one_up(robot):
    with pytest.raises(OntocrawlError, match=r"SEARXNG_URL.*BRAVE_API_KEY"):
        robot.fetch(search=["fair"])
    assert not robot.db.exists()


def test_a_suspended_engine_behind_searxng_ends_no_search(robot, serve, fairs, monkeypatch):
    def answer(request):
        is_found = request.query["pageno"] == "1" and request.query["q"].isdigit()
        results = [{"url": f"{fairs.url}/{request.query['q']}"}] * is_found
        return as_json({"results": results, "unresponsive_engines": [["duckduckgo", "CAPTCHA"]]})

    monkeypatch.setenv("SEARXNG_URL", serve({"/search": answer}).url)
    report = robot.fetch(search=["1", "nothing", "nor this", "2"], allow_private=True)
    assert sorted(fairs.paths) == ["/1", "/2"]
    assert sum("duckduckgo: CAPTCHA" in warning for warning in report.warnings) == 1
