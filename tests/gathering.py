"""Gathers pages that a test writes, and reads single pages with a domain."""

import subprocess
import sys
from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import in_process

import ontocrawl
from ontocrawl.agents import Reading, read
from ontocrawl.domain import Domain, load_domain
from ontocrawl.fetch import Response
from ontocrawl.fetch.sources.warc_writing import write_records
from ontocrawl.page import parse
from ontocrawl.settle.site.format_support import supported

ROOT = Path(__file__).parent.parent
DEMO_WEB = ROOT / "examples" / "web"
COMMAND = [sys.executable, "-m", "ontocrawl"]

_numbers = count()


def demo_pages(root: str = "https://soil.example/") -> dict[str, str]:
    paths = sorted(DEMO_WEB.rglob("*.html"))
    names = (path.relative_to(DEMO_WEB).as_posix().removesuffix("index.html") for path in paths)
    return {root + name: path.read_text(encoding="utf-8") for name, path in zip(names, paths, strict=True)}


def write_archive(folder: Path, pages: Mapping[str, str | bytes]) -> Path:
    """Each archive is captured later than the one before, so that its pages replace earlier ones. Bytes are a PDF."""
    number = next(_numbers)
    path, captured = folder / f"{number}.warc.gz", datetime.fromtimestamp(1_800_000_000 + number, UTC)
    responses = (
        Response(url, captured, body, "application/pdf")
        if isinstance(body, bytes)
        else Response(url, captured, body.encode(), "text/html; charset=utf-8")
        for url, body in pages.items()
    )
    with path.open("wb") as out:
        write_records(out, responses, True)
    return path


class Gathered:
    """A database in a test's folder."""

    def __init__(self, folder: Path, name: str = "test.db") -> None:
        self.folder, self.db = folder, folder / name

    def add(self, pages: Mapping[str, str | bytes], **options) -> "Gathered":
        ontocrawl.gather(write_archive(self.folder, pages), db=self.db, **options)
        return self

    def run(self, *arguments, check: bool = False) -> subprocess.CompletedProcess[str]:
        """Run a command on this database."""
        return in_process.run(*arguments, "--db", self.db, check=check)

    def rows(self, cls: str, **filters) -> list[dict]:
        with ontocrawl.KnowledgeBase(self.db) as base:
            return list(base.pages(**filters) if cls == "pages" else base.entities(cls, **filters))

    def presented(self, cls: str) -> list[dict]:
        return [row for row in self.rows(cls) if row["pages"]]

    def roles(self) -> dict[str, tuple[str, str | None]]:
        return {row["url"]: (row["role"], row["class"]) for row in self.rows("pages")}


def domain_from(folder: Path, text: str) -> Domain:
    (folder / "domain.yaml").write_text(text, encoding="utf-8")
    return load_domain(folder)


def reading_of(html: str, domain: Domain, url: str = "https://site.example/") -> Reading:
    return read(parse(html, url), domain)


def claimed(reading: Reading, slot: str) -> list:
    return [
        claim.value for claim in reading.claims if claim.slot == slot and supported(claim, claim.support).weight >= 1
    ]


def names(values: list[dict]) -> list[str]:
    return [value["name"] for value in values]
