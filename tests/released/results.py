"""Asks a database for all that its users see, by documented means only, so that every release can answer."""

import json
import os
import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch

import icalendar
import psycopg
from loopback import Site
from typer.testing import CliRunner

import ontocrawl
from ontocrawl.cli import app

CANDIDATE = ("value", "won", "weight", "confidence", "rule", "quote", "url", "field")
VERDICT = ("url", "role", "cls", "score", "reasons")


def run(*arguments):
    """Run a command in this process, and return its standard output."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@contextmanager
def served(pages):
    """Serve pages of any host, through a proxy on loopback."""
    with closing(Site(pages)) as site, patch.dict(os.environ, http_proxy=site.url, no_proxy=""):
        yield


def gather(pages, db, domain=None):
    with served(pages):
        ontocrawl.gather(*pages, db=db, domain=domain, delay=0, workers=1)


def rows(db, classes):
    with ontocrawl.KnowledgeBase(db) as base:
        found = {cls: sorted(base.entities(cls), key=lambda row: row["id"]) for cls in classes}
        return _as_json(found | {"pages": sorted(base.pages(), key=lambda row: row["url"])})


def judgements(db):
    return [json.loads(line) for line in run("judgements", "--format", "jsonl", "--db", db).splitlines()]


def changes(db):
    with ontocrawl.KnowledgeBase(db) as base:
        return _as_json(base.changes())


def explanations(db, subjects):
    def explained(explanation):
        return {
            "entity": explanation.entity and explanation.entity["id"],
            "slots": {slot: [_fields(one, CANDIDATE) for one in own] for slot, own in explanation.slots.items()},
            "verdicts": [_fields(verdict, VERDICT) for verdict in explanation.verdicts],
        }

    with ontocrawl.KnowledgeBase(db) as base:
        return _as_json({subject: explained(base.explain(subject)) for subject in subjects})


def calendar(db):
    """Return the day of each entry by its UID."""
    entries = icalendar.Calendar.from_ical(run("export", "event", "--format", "ics", "--db", db)).walk("VEVENT")
    return {str(entry["UID"]): entry["DTSTART"].dt.isoformat() for entry in entries}


def views(db):
    """Return the rows of each SQL view, as another program reads them."""
    if str(db).startswith("postgresql:"):
        connection, listing = psycopg.connect(db), "SELECT viewname FROM pg_views WHERE schemaname = 'public'"
    else:
        connection, listing = sqlite3.connect(db), "SELECT name FROM sqlite_master WHERE type = 'view'"

    def rows_of(view):
        cursor = connection.execute(f'SELECT * FROM "{view}"')
        found = [dict(zip((column[0] for column in cursor.description), row, strict=True)) for row in cursor]
        return sorted(found, key=lambda row: (row["id"], row.get("rank", 0)))

    with closing(connection):
        return _as_json({view: rows_of(view) for (view,) in sorted(connection.execute(listing))})


def _fields(result, names):
    return {name: getattr(result, name) for name in names}


def _as_json(value):
    return json.loads(json.dumps(value, default=str))
