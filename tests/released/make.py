"""Makes the fixtures of a release: what its users would have stored, and the results that it gave them.

Run it once, with that release installed, and commit the folder that it names after the version:

    PYTHONPATH=tests python -m released.make

Never make a folder again with later code, and never edit one: it stands for files that users already have.
"""

import gzip
import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import chdir, closing, suppress
from pathlib import Path

import httpx
from postgres_server import PostgresServer, programs
from released import results, webs
from released.results import gather, run, served

import ontocrawl

HERE = Path(__file__).resolve().parent
OUT = HERE / ontocrawl.__version__
#: A database stores the path of its domain. This one is removed afterwards, as on another machine.
WORK = Path("/tmp/ontocrawl-released")
SCIENCE_CLASSES = ("event", "person", "publication", "organization")
SERVER_PORT = 8766


def science():
    db = "science.db"
    gather(webs.science_at_first(), db)
    merged_away = _judge(db)
    with served(webs.science_later()):
        ontocrawl.refresh(db, delay=0, workers=1)
    expected = _all_results(db, SCIENCE_CLASSES, merged_away) | {"calendar": results.calendar(db)}
    with closing(PostgresServer()) as server:
        url = server.new_database()
        run("copy", db, url)
        assert results.rows(url, SCIENCE_CLASSES) == expected["rows"]
        expected["postgres_views"] = results.views(url)
        dump = subprocess.check_output([programs() / "pg_dump", "--no-owner", "--no-privileges", url])
    _pack("science.sql", dump)
    _keep(db, expected)


def _judge(db):
    """Make every kind of judgement. Return the ids of the entities that were merged."""
    merged = [row["id"] for row in results.rows(db, ["person"])["person"] if row["name"].startswith("Priya")]
    for judgement in (
        ("merge", *merged),
        ("split", "Lucy Pemberton", "http://pemberton.example/"),
        ("correct", "SoilSense 2027", "notification", "2027-04-26"),
        ("correct", "SoilSense 2027", "topics", "Worms as sensors"),
        ("correct", "SoilSense 2027", "topics", "Radio through wet clay", "--remove"),
        ("correct", "SoilSense 2027", "page_limit", "--remove"),
        ("correct", "SoilSense 2026", "speakers", "Nneka Okafor"),
        ("correct", "SoilSense 2027", "committee", "Amira Haddad", "--remove"),
        ("correct", "Counting earthworms by their sound", "year", "2021"),
        ("correct", "Rafael Montenegro", "email", "rafael@campinas.example"),
        ("forget", "Ingrid Halvorsen"),
        ("forget", "--site", "spam.example"),
    ):
        run(*judgement, "--db", db)
    _label(db, {"url": "http://desk.example/", "role": "garbage"})
    _label(db, {"url": "http://shed.example/", "role": "content", "class": "organization"})
    return merged


def _label(db, label):
    command = [sys.executable, "-m", "ontocrawl", "serve", "--db", db, "--port", str(SERVER_PORT)]
    with subprocess.Popen(command) as server:
        try:
            while server.poll() is None:
                with suppress(httpx.ConnectError):
                    httpx.post(f"http://127.0.0.1:{SERVER_PORT}/api/labels", json=label, timeout=60).raise_for_status()
                    return
                time.sleep(0.2)
            raise RuntimeError("the server did not start")
        finally:
            server.terminate()


def written():
    """The tutorial's domain, as it stands at the end."""
    tutorial = (HERE.parent.parent / "docs" / "tutorial.md").read_text(encoding="utf-8")
    classes, words, reports, company, topics = re.findall(r"(?s)```(?:yaml|text)\n(.*?)```", tutorial)
    (folder := Path("written")).mkdir()
    (folder / "companies.yaml").write_text(re.sub(r"  company: .*\n", company, classes) + words)
    (folder / "reports.yaml").write_text(reports)
    (folder / "topics.txt").write_text(topics)
    gather(webs.companies(), "written.db", folder)
    shutil.copytree(folder, OUT / folder)
    _keep("written.db", _all_results("written.db", ("company", "report")))


def trained():
    pages, classes = webs.shops("a", "b", "c", "d")
    Path("labels.csv").write_text("url,class\n" + "".join(f"{url},{cls}\n" for url, cls in classes.items()))
    with served(pages):
        run("train", "--labels", "labels.csv", "--out", "trained", "--delay", "0")
    gather(webs.shops("z")[0], "trained.db", "trained")
    shutil.copytree("trained", OUT / "trained")
    _keep("trained.db", _all_results("trained.db", ("recipe", "wine")))


def discovered():
    db = "discovered.db"
    gather(webs.harbours(), db)
    examples = ("--example", "Vesk", "--example", "Orlan", "--reject", "Dredger")
    run("discover", "boat", *examples, "--out", "discovered", "--workers", "1", "--db", db)
    run("forget", "Zorvan", "--db", db)
    gather(webs.further_harbours(), "further.db", "discovered")
    shutil.copytree("discovered", OUT / "discovered")
    _keep(db, _all_results(db, ("boat",)) | {"further": results.rows("further.db", ("boat",))})


def wrapper():
    learned = ontocrawl.learn_wrapper([(webs.book_page(book), book) for book in webs.BOOKS[:3]])
    learned.save(OUT / "wrapper.yaml")
    assert [learned.extract(webs.book_page(book)) for book in webs.BOOKS] == webs.BOOKS


def _all_results(db, classes, further_subjects=()):
    rows = results.rows(db, classes)
    subjects = [*(row["id"] for cls in classes for row in rows[cls]), *(row["url"] for row in rows["pages"])]
    return {
        "rows": rows,
        "judgements": results.judgements(db),
        "changes": results.changes(db),
        "explanations": results.explanations(db, [*subjects, *further_subjects]),
        "views": results.views(db),
    }


def _keep(db, expected):
    _pack(db, Path(db).read_bytes())
    _pack(f"{Path(db).stem}.json", json.dumps(expected, indent=1, ensure_ascii=False).encode())


def _pack(name, data):
    (OUT / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    WORK.mkdir()
    try:
        with chdir(WORK):
            for make in (science, written, trained, discovered, wrapper):
                make()
    finally:
        shutil.rmtree(WORK)
