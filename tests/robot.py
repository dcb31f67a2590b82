"""Runs the robot as a test needs it, and looks into the database that it leaves."""

import io
import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterable
from contextlib import closing
from dataclasses import fields
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import in_process

from ontocrawl import crawl
from ontocrawl.fetch import Response, Settings
from ontocrawl.fetch.sources.warc_writing import write_records
from ontocrawl.store import Database
from ontocrawl.store.access.register import UrlHistory, url_history

FAIRS = Path(__file__).parent / "crawl" / "fairs"
CAPTURED = datetime(2026, 3, 1, tzinfo=UTC)

_PLAN = {field.name for field in fields(crawl.Plan)}


class Robot:
    """Options are fields of Plan or of Settings. Unless a test says otherwise, nothing waits."""

    def __init__(self, db: Path) -> None:
        self.db = db

    def gather(self, *sources: str | Path, agents: Iterable[str] = (), domain: Path = FAIRS, **options: Any):
        plan, settings = _split({"sources": sources, **options})
        return crawl.gather(plan, self.db, domain=domain, agents=list(agents), settings=settings)

    def fetch(self, *sources: str | Path, **options: Any) -> crawl.Report:
        return self.gather(*sources, fetch_only=True, **options)

    def refresh(self, older_than: float = 0.0, **options: Any) -> crawl.Report:
        plan, settings = _split(options)
        return crawl.refresh(plan, self.db, older_than=older_than, settings=settings)

    def command(self, *arguments: object) -> list[str]:
        return [sys.executable, "-m", "ontocrawl", *map(str, arguments), "--db", str(self.db)]

    def run(self, *arguments: object, **environment: str) -> subprocess.CompletedProcess[str]:
        """Run a command on this database; with variables of the environment, in a process of its own."""
        if not environment:
            return in_process.run(*arguments, "--db", self.db)
        command, variables = self.command(*arguments), os.environ | environment
        return subprocess.run(command, capture_output=True, text=True, env=variables, timeout=120)

    def story(self, url: str) -> UrlHistory:
        with Database(self.db) as database, database.connect() as connection:
            story = url_history(connection, url)
        assert story, f"{url} is not in the register"
        return story

    def outcome(self, url: str) -> str | None:
        return self.story(url).outcome

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        with closing(sqlite3.connect(self.db, isolation_level=None)) as database:
            return database.execute(query).fetchall()

    @property
    def pages(self) -> set[str]:
        return {url for (url,) in self.rows("SELECT url FROM urls WHERE version_id IS NOT NULL")}

    @property
    def entities(self) -> list[tuple[Any, ...]]:
        return self.rows("SELECT cls, name, pages, slots FROM entities ORDER BY cls, name, pages")

    @property
    def names(self) -> list[str]:
        return [name for _, name, _, _ in self.entities]


def capture(url: str, body: str | bytes = b"", **fields: Any) -> Response:
    data = body.encode() if isinstance(body, str) else body
    return Response(url, **{"fetched_at": CAPTURED, "body": data, "content_type": "text/html", **fields})


def warc(path: Path, *captures: Response) -> Path:
    write_records(out := io.BytesIO(), captures, compress=path.suffix == ".gz")
    path.write_bytes(out.getvalue())
    return path


def _split(options: dict[str, Any]) -> tuple[crawl.Plan, Settings]:
    plan = {"workers": 1} | {name: value for name, value in options.items() if name in _PLAN}
    settings = {"delay": 0, "backoff": 0.01} | {name: value for name, value in options.items() if name not in _PLAN}
    return crawl.Plan(**plan), Settings(**settings)
