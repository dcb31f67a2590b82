"""Every command says the same on PostgreSQL as on SQLite, and never the password."""

import asyncio
import re
import shlex
import time
from contextlib import closing
from difflib import unified_diff

import pytest
from gathering import write_archive
from library_mocks import Dblp, work
from loopback import Site, page
from mcp import Client
from postgres_server import PASSWORD
from serving import ROOT, TEAM, YEAR, pages, serving
from typer.main import get_command
from typer.testing import CliRunner

from ontocrawl.cli import app
from ontocrawl.server.mcp import mcp_server
from ontocrawl.store import Database
from ontocrawl.store.location import shown

WORKSHOP = f"{ROOT}soilsense{YEAR}/"
COMMANDS = f"""
gather ../seeds.txt --archive ../web.warc.gz --workers 1 --max-pages 9
gather ../seeds.txt --archive ../web.warc.gz --workers 1
refresh --workers 1
reread --workers 1
confirm dblp
show event --sort -deadline --where country=DE
show person --mentioned --about soil
explain {WORKSHOP}
explain "Ida Brandt" --all
topics --format jsonl
search soil sensors --format jsonl
communities --format jsonl
merge "Omar Reyes" "Lena Fischer"
split "Ida Brandt" https://weeds.example/papers.html
judgements --undo 2
correct "MLBEE 2019" city Kiel
correct "MLBEE 2019" deadline 2019-02-08
correct "Ida Brandt" reviewed_for "MLBEE 2019"
correct "MLBEE 2019" committee "Ola Nordvik"
reject "Kenji Morimoto"
forget "Aiko Tanabe"
forget --site https://mlnut.example/
judgements
eval
eval --labels ../answers.csv
train --labels ../labels.csv --out trained
discover keyholder --example "{TEAM[0]}" --example "{TEAM[1]}" --out found --workers 1
status --format json
changes --format jsonl
messages --format jsonl
export pages
export event --evidence
export event --format ics --remind 7
export person --where member_of.position!=alumni
export person --format turtle
export publication --format csv
export documents
export warc --out pages.warc
"""
#: What differs between any two runs.
MOMENT = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?|\d{8}T\d{6}Z|[\d.]+ (s|seconds?|pages/s)\b|(?m:^\d+:\d\d  .*\n)"
)


@pytest.fixture(scope="module")
def sessions(tmp_path_factory, postgres):
    """Each database, with what each command said."""
    folder, web = tmp_path_factory.mktemp("commands"), pages()
    write_archive(folder, web).rename(folder / "web.warc.gz")
    (folder / "seeds.txt").write_text("\n".join(web))
    (folder / "answers.csv").write_text(f"url,class,acronym\n{WORKSHOP},workshop,SoilSense\n")
    (folder / "labels.csv").write_text("url,class\n" + "".join(f"{url},{'call' * ('//ml' in url)}\n" for url in web))
    library = Dblp([work("Weeding beets with small machines", TEAM[:3], 2012, doi="10.5555/beets")])
    said = {}
    with pytest.MonkeyPatch.context() as patch, closing(Site({library.path: library})) as site:
        patch.setenv("DBLP_URL", site.url)
        for db in (str(folder / "file.db"), postgres.new_database()):
            (own := folder / str(len(said))).mkdir()
            patch.chdir(own)
            said[db] = [run(command, db).replace(str(own), "") for command in COMMANDS.strip().splitlines()]
    return said


def run(command, db):
    result = CliRunner().invoke(app, [*shlex.split(command), "--db", db], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return f"$ {command}\n{comparable(result.output, db)}"


def comparable(text, db):
    assert PASSWORD not in text
    return MOMENT.sub("", text.replace(shown(db), "DB"))


def assert_alike(in_a_file, on_a_server):
    lines = ("\n".join(texts).splitlines() for texts in (in_a_file, on_a_server))
    assert not (differences := list(unified_diff(*lines, n=1, lineterm=""))), "\n".join(differences)


def test_every_command_with_a_database_is_tried():
    tried = {command.split()[0] for command in COMMANDS.strip().splitlines()} | {"serve", "mcp"}
    commands = get_command(app).commands.items()
    assert {name for name, command in commands if any(param.name == "db" for param in command.params)} == tried


def test_the_commands_say_the_same(sessions):
    assert_alike(*sessions.values())


def test_the_web_pages_and_mcp_say_the_same(sessions):
    async def ask(database):
        async with Client(mcp_server(database)) as client:
            return await client.call_tool("search", {"query": "soil sensors"})

    said = []
    for db in sessions:
        with serving(db) as client, Database(db) as database:
            entity, number = client.workshop()["id"], client.page("committee")["id"]
            paths = ["/", "/pages?q=SOIL", f"/pages/{number}", "/messages", "/topics", "/search?q=soil", "/communities"]
            paths += [f"/entities/{entity}", f"/entities/{entity}/deadline", "/classes/event/timeline"]
            paths += ["/classes/event?sort=-deadline", "/classes/person?q=a", "/api/classes/person/entities"]
            paths += [f"/review/{queue}" for queue in ("values", "pages", "merges", "splits")]
            paths += ["/api/pages?q=zz%00z%01", "/api/classes/event/entities?where=name=%00"]
            paths += ["/api/classes/event/export", f"/entities/{client.rows('person', q='Ida Brandt')[0]['id']}"]
            texts = [client.get(path).raise_for_status().text for path in paths]
            texts = [text.replace(database.name, "DB").replace(client.url, "") for text in texts]
            answer = asyncio.run(ask(database))
            assert not answer.is_error, answer
            said.append([comparable(text, db) for text in (*texts, answer.content[0].text)])
    assert_alike(*said)


def test_the_server_crawls_and_takes_a_label(postgres, postgres_url):
    Database(postgres_url, "create").close()
    with closing(Site({"/": page("Start")})) as site, serving(postgres_url, allow_private=True) as client:
        client.post("/api/crawl", json={"urls": site.url, "delay": 0}).raise_for_status()
        while (crawl := client.get("/api/crawl").json())["phase"] not in ("ended", "failed"):
            time.sleep(0.1)
        assert (crawl["phase"], crawl["pages"]) == ("ended", 1)
        postgres.restart()
        client.post("/api/labels", json={"url": site.url, "role": "message"}).raise_for_status()
        assert client.page("Start")["role"] == "message"
