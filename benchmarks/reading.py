"""The CPU time of reading an average corpus page, beside that of parsing it, and the time that --help takes."""

import gc
import statistics
import subprocess
import sys
import time
from pathlib import Path

import corpus

from ontocrawl.agents import read
from ontocrawl.domain import load_domain
from ontocrawl.garbage import YOUNG_OBJECTS
from ontocrawl.page import parse

STARTS = 15


def reading(name: str, documents: list[tuple[str, str, bytes]]) -> None:
    domain, parsing, judging = load_domain(), 0.0, 0.0
    for url, content_type, body in documents:
        start = time.process_time()
        page = parse(body, url, content_type)
        parsed = time.process_time()
        read(page, domain)
        parsing, judging = parsing + parsed - start, judging + time.process_time() - parsed
    total = 1000 * (parsing + judging) / len(documents)
    print(f"{name}: {len(documents)} pages, {total:.1f} ms each, {1 + judging / parsing:.1f} times the parse alone")


def starting(*arguments: str) -> float:
    times = []
    for _ in range(STARTS):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    # As in a worker that has been running: the gazetteers are loaded, and the collector seldom runs.
    for path in (Path(__file__).parent.parent / "examples" / "web").rglob("*.html"):
        read(parse(path.read_bytes(), f"https://warm.example/{path.name}"), load_domain())
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    science = list(corpus.responses("science/tune/web.warc.gz"))
    reading("science, PDFs included", science)
    reading("a department of WebKB", list(corpus.responses("webkb/texas.warc.gz")))
    reading("calls in plain text", list(corpus.responses("wikicfp/tune/calls.warc.gz")))
    bare, helped = starting("-c", "pass"), starting("-m", "ontocrawl", "--help")
    print(f"--help: {helped:.2f} s, {helped / bare:.1f} times a bare interpreter's start")


if __name__ == "__main__":
    main()
