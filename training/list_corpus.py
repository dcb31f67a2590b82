"""The labelled lists of the corpus, and how well a series of records matches one."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from fastwarc.warc import ArchiveIterator, WarcRecordType

from ontocrawl.layout.records.elements import Record
from ontocrawl.lists.matching import squeezed
from ontocrawl.page import Page, Span, parse
from ontocrawl.urls import host_of

CORPUS = Path(os.environ.get("ONTOCRAWL_SHARED", Path(__file__).parents[2] / "shared")) / "corpus"
SHORTEST_LIST = 5


@dataclass
class LabelledList:
    """`entries` has the cells of each record; a science list has one cell an entry, its name."""

    source: str
    site: str
    page: Page
    entries: list[list[str]]
    _held: dict[Span, list[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._cells = [[squeezed(cell) for cell in cells] for cells in self.entries]

    def f1(self, records: list[Record]) -> float:
        matched: set[int] = set()
        for start, end, _ in records:
            matched.update([entry for entry in self._entries_in(start, end) if entry not in matched][:1])
        return 2 * len(matched) / (len(records) + len(self.entries))

    def _entries_in(self, start: int, end: int) -> list[int]:
        """A record holds an entry if it has most of the entry's text, and not far more besides."""
        if (start, end) not in self._held:
            text = squeezed(self.page.text[start:end])
            self._held[start, end] = [
                number
                for number, cells in enumerate(self._cells)
                if len(text) <= 4 * (length := sum(map(len, cells))) + (400 if self.source == "results" else 1500)
                and sum(len(cell) for cell in cells if cell in text) >= 0.7 * length
            ]
        return self._held[start, end]


def labelled_lists() -> Iterator[LabelledList]:
    """Those of the tune split."""
    folder = CORPUS / "search-results/tune"
    bodies = dict(html_pages(folder / "results.warc.gz"))
    for label in rows(folder / "results.jsonl"):
        yield LabelledList("results", label["site"], parse(bodies[label["url"]], label["url"]), label["items"])
    folder = CORPUS / "science/tune"
    bodies = dict(html_pages(folder / "web.warc.gz"))
    for label in rows(folder / "lists.jsonl"):
        url, entries = label["page"], [[name] for name in dict.fromkeys(label["items"])]
        if len(entries) >= SHORTEST_LIST:
            yield LabelledList("science", host_of(url), parse(bodies[url], url), entries)


def html_pages(archive: Path) -> Iterator[tuple[str, bytes]]:
    if not archive.exists():
        raise SystemExit(f"{archive} is missing; set ONTOCRAWL_SHARED to the folder that holds corpus/")
    with archive.open("rb") as stream:
        for record in ArchiveIterator(stream, record_types=WarcRecordType.response):
            if "html" in (record.http_content_type or "text/html"):
                yield record.headers["WARC-Target-URI"], record.reader.read()


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
