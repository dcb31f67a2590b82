"""What a user of gather, refresh and reread reads."""

import sqlite3
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from loopback import page, plain
from robot import FAIRS

from ontocrawl import cli
from ontocrawl.cli.output.summary import summary, why_nothing
from ontocrawl.crawl.report import Report, Stop


@pytest.fixture
def run(robot, monkeypatch, capsys):
    """The command's error, or else its messages."""

    def command(*arguments: object) -> str:
        monkeypatch.setattr(sys, "argv", robot.command(*arguments)[2:])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return ending.value.code or "".join(capsys.readouterr())

    return command


def test_a_crawl_says_what_it_found_and_why_it_stopped(run, serve):
    site = serve({"/": page("Apple Fair", "/dead", "/a", "/b", "https://elsewhere.example/"), "/a": page("A")})
    said = run("gather", site.host, "--domain", FAIRS, "--delay", 0, "--max-pages", 2)
    assert "Stopped: the budget of 2 pages is spent, with 1 URL waiting; raise --max-pages to go on." in said
    assert f"1 HTTP error, such as {site.url}/dead: HTTP 404 Not Found" in said
    assert "1 out of scope" in said
    assert "Apple Fair" in said
    assert "2 unchanged" in run("refresh", "--delay", 0, "--max-time", "5m")
    assert "2 stored pages read again" in run("reread")


@pytest.mark.parametrize(
    ("routes", "reasons"),
    [
        ({}, ["HTTP 404", "no seed gave a page"]),
        ({"/robots.txt": plain("User-agent: *\nDisallow: /")}, ["robots.txt disallows it", "no seed gave a page"]),
        ({"/": '<div id="app"></div><script src="a.js"></script>'}, ["empty until scripts fill them"]),
        ({"/": page("Home", "https://elsewhere.example/")}, ["a thing that the domain describes", "--scope web"]),
    ],
)
def test_a_crawl_that_finds_nothing_says_why(run, serve, tmp_path, routes, reasons):
    (settings := tmp_path / "settings.yaml").write_text("delay: 0\nrender: false\n")
    said = run("gather", serve(routes).url, "--domain", FAIRS, "--settings", settings)
    assert all(reason in said for reason in ["Nothing was found", *reasons]), said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gather"], "give a URL, a WARC file or a folder"),
        (["gather", "missing.warc"], "missing.warc: no such file"),
        (["gather", "a.example", "--archive", "missing.warc"], "missing.warc: no such file"),
        (["gather", "a.example", "--max-pages", 0], "--max-pages must be above 0"),
        (["gather", "a.example", "--max-time", "soon"], "--max-time takes a time"),
        (["gather", "a.example", "--delay", -1], "--delay takes a number"),
        (["gather", "a.example", "--settings", "missing.yaml"], "cannot read missing.yaml"),
        (["gather", "a.example", "--domain", FAIRS, "--want", "fiar"], 'did you mean "fair"?'),
        (["gather", "a.example", "--domain", FAIRS, "--agents", "fairs,stals"], 'did you mean "stalls"?'),
        (["refresh"], "no such database"),
        (["reread"], "no such database"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_database(run, robot, arguments, message):
    said = run(*arguments)
    assert message in said
    assert "\n" not in said
    assert not robot.db.exists()


def test_files_that_are_not_our_database_are_left_alone(run, robot, tmp_path):
    (document := tmp_path / "a.html").write_text(page("Apple Fair"))
    robot.db.write_text("my notes\n" * 50)
    assert "not an ontocrawl database" in run("gather", document)
    assert robot.db.read_text() == "my notes\n" * 50
    robot.db.unlink()
    with closing(sqlite3.connect(robot.db)) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert "not an ontocrawl database" in run("gather", document)
    assert robot.rows("SELECT name FROM sqlite_master") == [("recipes",)]


def test_a_newer_database(run, robot, tmp_path):
    (document := tmp_path / "a.html").write_text(page("Apple Fair"))
    robot.fetch(document)
    robot.rows("UPDATE ontocrawl_format SET version_num = '9999'")
    assert "written by a newer ontocrawl" in run("gather", document)


def test_the_summary_fits_a_run_that_only_read_and_one_that_was_refused_everything():
    empty = Report(Stop.FINISHED, 1.0, 0, 0, None, {}, {}, {}, 0, {}, {}, {}, 0, ())
    assert list(summary(replace(empty, read_again=2, stored=2))) == ["2 stored pages read again in 1.0 s."]
    assert why_nothing(replace(empty, outcomes={"disallowed by robots.txt": 3})) == "every URL was left out"
    assert "no document to read" in why_nothing(replace(empty, outcomes={"unsupported type": 3}))
