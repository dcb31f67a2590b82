"""What few labels teach, what site learning costs, and how long 7,000 pages take to train on.

    python benchmarks/learning.py [labels] [site] [large]

It uses WebKB's tune departments and miscellaneous pages, and the science corpus's tune split.
"""

import io
import json
import os
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

import corpus
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

import ontocrawl
from ontocrawl import crawl
from ontocrawl.agents import extractor, reader
from ontocrawl.domain import load_domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.learn.training import train
from ontocrawl.page import parse
from ontocrawl.settle.settling import settle
from ontocrawl.store import Database

CLASSES = ("student", "faculty", "course", "project")
SIZES, DRAWS, LARGE = (20, 50, 200), 3, 7000
#: What reading does for site learning, with or without --no-site-learning.
IN_READING = ((reader, "hub_of"), (extractor, "_format_hash"))


def cpu_of(job: Callable[[], object]) -> float:
    """In seconds, with that of the reading processes."""
    before = sum(os.times()[:4])
    job()
    return sum(os.times()[:4]) - before


def classes_on(*sites: str) -> dict[str, str]:
    rows = (row for row in corpus.rows("webkb/pages.jsonl") if row["site"] in sites and "redirect" not in row)
    return {row["url"]: row["class"] for row in rows if row["url"].startswith("http")}


def written(path: Path, labels: Iterable[tuple[str, str | None]]) -> Path:
    path.write_text("".join(json.dumps({"url": url, "class": cls}) + "\n" for url, cls in labels))
    return path


def drawn(classes: dict[str, str], size: int, seed: int) -> list[tuple[str, str | None]]:
    """Two pages of each class, and the rest at random, so that most are of no class."""
    chance = random.Random(seed)
    urls = [url for cls in CLASSES for url in chance.sample([u for u, c in classes.items() if c == cls], 2)]
    urls += chance.sample([url for url in classes if url not in urls], size - len(urls))
    return [(url, classes[url] if classes[url] in CLASSES else None) for url in urls]


def mean_f1(db: Path, classes: dict[str, str]) -> float:
    with ontocrawl.KnowledgeBase(db) as base:
        found = {page["url"]: page["class"] for page in base.pages() if page["role"] == "content"}
    pairs = [(found.get(url), cls) for url, cls in classes.items()]
    return fmean(2 * pairs.count((cls, cls)) / sum(pair.count(cls) for pair in pairs) for cls in CLASSES)


def few_labels(work: Path) -> None:
    print(f"Mean F1 of {', '.join(CLASSES)} on all of texas, from labels on cornell:")
    taught, tested, pages = classes_on("cornell"), classes_on("texas"), work / "cornell.db"
    crawl.gather(crawl.Plan(sources=[corpus.path("webkb/cornell.warc.gz")], fetch_only=True, workers=1), pages)
    for size in SIZES:
        scores = []
        for seed in range(DRAWS):
            domain, db = work / f"domain-{size}-{seed}", work / f"{size}-{seed}.db"
            train(crawl.Plan(), written(work / "labels.jsonl", drawn(taught, size, seed)), domain, db=pages)
            crawl.gather(crawl.Plan(sources=[corpus.path("webkb/texas.warc.gz")], workers=1), db, domain=domain)
            scores.append(mean_f1(db, tested))
        print(f"  {size:3} labels  {fmean(scores):.2f}  ({min(scores):.2f} to {max(scores):.2f} in {DRAWS} draws)")


def cpu_in_reading(archive: str) -> float:
    spent: list[float] = []

    def timed(function: Callable[..., Any], *arguments: Any) -> Any:
        started = time.process_time()
        result = function(*arguments)
        spent.append(time.process_time() - started)
        return result

    domain = load_domain()
    with ExitStack() as patches:
        for module, name in IN_READING:
            patches.enter_context(patch.object(module, name, partial(timed, getattr(module, name))))
        for url, content_type, body in corpus.responses(archive):
            try:
                reader.read(parse(body, url, content_type), domain)
            except OntocrawlError:
                continue
    return sum(spent)


def site_learning(work: Path, archive: str) -> None:
    """One gather stops short of settling, and copies of its database are settled each way."""
    db, settling = work / f"{Path(archive).stem}.db", {}
    with patch("ontocrawl.settle.settle"):
        reading = cpu_of(partial(crawl.gather, crawl.Plan(sources=[corpus.path(archive)], workers=1), db))
    for learns in (False, True, False):  # the first loads what both need, and is not counted
        with Database(shutil.copy(db, f"{db}.{learns}"), "write") as database:
            settling[learns] = cpu_of(partial(settle, database, load_domain(), learns))
    in_reading, in_settling = cpu_in_reading(archive), settling[True] - settling[False]
    plain = reading - in_reading + settling[False]
    print(
        f"Site learning adds {(in_reading + in_settling) / plain:.1%} to {plain:.1f} s of CPU for {archive}: "
        f"{in_reading / plain:.1%} in reading, {in_settling / plain:.1%} in settling"
    )


def large(work: Path) -> None:
    """The departments are copied under other host names to make up the number."""
    sites = ("cornell", "texas", "misc")
    classes, archive = classes_on(*sites), work / "copies.warc"
    departments = [page for site in sites[:2] for page in corpus.responses(f"webkb/{site}.warc.gz")]
    copies = ((f".copy{n}.example", page) for n in count() for page in departments if page[0] in classes)
    with archive.open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for ending, (url, content_type, body) in islice(copies, LARGE - len(classes)):
            moved, payload = url.replace(".edu", ending), io.BytesIO(body.replace(b".edu", ending.encode()))
            headers = StatusAndHeaders("200 OK", [("Content-Type", content_type)], protocol="HTTP/1.1")
            writer.write_record(writer.create_warc_record(moved, "response", payload=payload, http_headers=headers))
            classes[moved] = classes[url]
    plan = crawl.Plan(sources=[archive, *(corpus.path(f"webkb/{site}.warc.gz") for site in sites)], workers=1)
    labels, started = written(work / "large.jsonl", classes.items()), time.monotonic()
    cpu = cpu_of(partial(train, plan, labels, work / "large"))
    print(f"Training on {len(classes):,} pages: {cpu:.0f} s of CPU, {time.monotonic() - started:.0f} s by the clock")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        parts = sys.argv[1:] or ["labels", "site", "large"]
        if "labels" in parts:
            few_labels(Path(folder))
        for archive in ("science/tune/web.warc.gz", "webkb/texas.warc.gz") if "site" in parts else ():
            site_learning(Path(folder), archive)
        if "large" in parts:
            large(Path(folder))


if __name__ == "__main__":
    main()
