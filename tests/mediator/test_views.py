import asyncio
import csv
import io
import json
import re

import pytest
from gathering import ROOT, Gathered, demo_pages, write_archive
from icalendar import Calendar

import ontocrawl
from ontocrawl.cli import app

HOME = "https://soil.example/soilsense2027/"
HOSTILE = "=cmd() [red]50% {of} \x1b[31m Workshop on Soil & Clay, A;B"


@pytest.mark.parametrize(
    ("filters", "years"),
    [
        ({"where": "country=dk"}, [2026]),
        ({"where": ["deadline>=2027", "name~sensing SOIL"]}, [2027]),
        ({"where": "committee=Amira Haddad"}, [2027]),
        ({"where": "camera_ready="}, [2026]),
        ({"where": "page_limit<10"}, [2027]),
        ({"sort": "-start_date"}, [2027, 2026]),
        ({"sort": "page_limit", "changed_since": "1d"}, [2027, 2026]),
        ({"changed_since": "2999-01-01"}, []),
        ({"min_confidence": 1}, []),
    ],
)
def test_filters(demo, filters, years):
    assert [row["year"] for row in demo.rows("workshop", **filters)] == years


def test_upcoming(tmp_path):
    page = demo_pages()["https://soil.example/soilsense2026/"]
    pages = {f"https://{year}.example/": page.replace("2026", year) for year in ("2001", "2049")}
    assert [row["year"] for row in Gathered(tmp_path).add(pages).rows("event", upcoming=True)] == [2049]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["show", "evnt"], 'did you mean "event"?'),
        (["show", "event", "--where", "dedline=2027"], 'did you mean "deadline"?'),
        (["show", "event", "--where", "deadline>soon"], "write it as 2031-05-09"),
        (["export", "person", "--upcoming"], "has no dates"),
        (["export", "person", "--format", "ics"], 'no "calendar"'),
        (["export", "event", "--format", "cssv"], 'did you mean "csv"?'),
        (["changes", "--since", "lately"], "is not a date"),
        (["explain", "https://never.example/"], "was never seen"),
        (["messages", "--agent", "evnts"], 'did you mean "events"?'),
    ],
)
def test_a_mistake_gets_one_line(demo, arguments, words):
    done = demo.run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert words in done.stderr


def test_show_and_status(demo):
    shown = demo.run("show", "person", "--columns", "name,email", "--sort", "-name")
    assert re.findall(r"^\w+ \w+", shown.stdout, re.MULTILINE) == ["Priya Raman", "Nneka Okafor"]
    assert "--mentioned" in shown.stderr
    assert json.loads(demo.run("status", "--format", "json").stdout)["entities"]["event"]["presented"] == 2
    assert "precision" in demo.run("status").stdout


def test_explain_shows_the_case_the_quote_and_the_losers(demo):
    text = demo.run("explain", HOME + "cfp.html").stdout
    assert "call_page +6" in text
    assert re.search(r'deadline: 2027-03-15\n +"March 1 March 15, 23:59 AoE"\n +https://\S+/cfp.html', text)
    assert "lost: 2027-03-01" in text
    assert "out of scope" in demo.run("explain", "https://papers.example/soilsense27").stdout
    assert "fits 2 entities" in demo.run("explain", "SoilSense").stderr


def test_calendar_entries_keep_their_uids(tmp_path):
    def entries():
        events = Calendar.from_ical(gathered.run("export", "workshop", "--format", "ics").stdout).walk("VEVENT")
        return {str(event["uid"]): (str(event["summary"]), str(event.start), str(event.end)) for event in events}

    gathered = Gathered(tmp_path).add(demo_pages())
    before = entries()
    assert ("SoilSense 2027", "2027-06-14", "2027-06-16") in before.values()
    gathered.add({HOME + "cfp.html": demo_pages()[HOME + "cfp.html"].replace("March 15", "March 22")})
    after = entries()
    assert [after[uid][:2] for uid in before if before[uid] != after[uid]] == [
        ("SoilSense 2027: Papers due", "2027-03-23 11:59:00+00:00")
    ]


def test_bibtex(demo):
    entry = demo.run("export", "publication", "--format", "bibtex").stdout
    assert entry.startswith("@inproceedings{okafor2026-")
    assert "  author = {Nneka Okafor and Mateo Ferreira},\n" in entry
    assert "  booktitle = {Proceedings of the Conference on Agricultural Telemetry" in entry


def test_a_pages_text_stays_text(tmp_path):
    gathered = Gathered(tmp_path).add({HOME: f'<meta name="citation_title" content="{HOSTILE}"><p>A paper on soil.'})
    (row,) = csv.DictReader(io.StringIO(gathered.run("export", "publication", "--format", "csv").stdout))
    assert row["name"].startswith("'=cmd()")
    shown = gathered.run("show", "publication").stdout
    assert "[red]50%" in shown
    assert "\x1b" not in shown
    entry = gathered.run("export", "publication", "--format", "bibtex").stdout
    assert r"50\% \textbraceleft{}of\textbraceright{}" in entry


def test_a_failed_export_leaves_the_old_file(demo, tmp_path):
    (out := tmp_path / "people.ics").write_text("old")
    assert demo.run("export", "person", "--out", out).returncode == 1
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("people.ics", "old")]
    assert "the database itself" in demo.run("export", "person", "--out", demo.db).stderr


def test_an_exported_archive_gathers_to_the_same_entities(demo, tmp_path):
    assert demo.run("export", "warc", "--out", tmp_path / "a.warc.gz").returncode == 0
    again = Gathered(tmp_path)
    ontocrawl.gather(tmp_path / "a.warc.gz", db=again.db)
    assert [row | {"changed": 0} for row in again.rows("event")] == [row | {"changed": 0} for row in demo.rows("event")]


def test_the_library_works_inside_a_running_loop(tmp_path):
    async def cell():
        return ontocrawl.gather(write_archive(tmp_path, demo_pages()), db=tmp_path / "a.db")

    assert asyncio.run(cell()).found["workshop"] == 2
    assert ontocrawl.reread(tmp_path / "a.db").found["person"] == 2


def test_every_command_option_and_public_name_is_documented():
    from typer.main import get_command

    manual = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    commands = get_command(app).commands
    leaves = [leaf for command in commands.values() for leaf in getattr(command, "commands", {"": command}).values()]
    options = {option for leaf in leaves for param in leaf.params for option in param.opts if option.startswith("--")}
    assert [name for name in (*commands, *options, *ontocrawl.__all__) if name not in manual] == []
