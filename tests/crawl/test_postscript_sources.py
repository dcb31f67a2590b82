"""Ghostscript runs only the files that the user names."""

import os
import shutil

import pytest
from loopback import Reply, require
from robot import capture, warc

import ontocrawl
from ontocrawl import crawl
from ontocrawl.page import UnsupportedFormat

POSTER = b"""%!PS
/Helvetica findfont 20 scalefont setfont 72 700 moveto (Great Apple Fair) show
/Helvetica findfont 10 scalefont setfont 72 660 moveto (Held on 3 May 2027, behind the old mill.) show showpage"""


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """Counts how often Ghostscript has been started."""
    require(real := shutil.which("gs"), "Ghostscript")
    (folder := tmp_path / "bin").mkdir()
    (log := folder / "log").touch()
    (folder / "gs").write_text(f'#!/bin/sh\necho >> "{log}"\nexec "{real}" "$@"\n')
    (folder / "gs").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("ONTOCRAWL_POSTSCRIPT", raising=False)
    return lambda: len(log.read_text())


def test_a_named_file_is_run_and_read_again(robot, tmp_path, runs):
    (path := tmp_path / "poster.ps").write_bytes(POSTER)
    robot.gather(path)
    crawl.reread(crawl.Plan(workers=1), robot.db)
    assert robot.names == ["Great Apple Fair"] and runs() >= 2


def test_postscript_from_the_web_or_an_archive_is_not_run(robot, serve, tmp_path, runs):
    site = serve({"/a.ps": Reply(POSTER, content_type="application/postscript"), "/b.html": Reply(POSTER)})
    archive = warc(tmp_path / "a.warc", capture("https://a.example/", POSTER), capture("file:///poster.ps", POSTER))
    report = robot.gather(f"{site.url}/a.ps", f"{site.url}/b.html", archive)
    assert report.outcomes == {"unsupported type": 4}
    assert "ONTOCRAWL_POSTSCRIPT=all" in report.examples["unsupported type"][1]
    with pytest.raises(UnsupportedFormat):
        ontocrawl.find_lists(POSTER)
    assert runs() == 0


def test_a_stored_page_keeps_its_values_and_is_not_run_again(robot, serve, monkeypatch, runs):
    site = serve({"/a.ps": Reply(POSTER, content_type="application/postscript")})
    with monkeypatch.context() as patch:
        patch.setenv("ONTOCRAWL_POSTSCRIPT", "all")
        robot.gather(f"{site.url}/a.ps")
    before = robot.entities, runs()
    assert robot.names == ["Great Apple Fair"]
    crawl.reread(crawl.Plan(workers=1), robot.db)
    robot.refresh()
    with ontocrawl.KnowledgeBase(robot.db) as base:
        base.search("apple")
    assert (robot.entities, runs()) == before
    crawl.reread(crawl.Plan(workers=1), robot.db, domain="tourism")
    assert (robot.entities, runs()) == ([], before[1])
