"""CPU time of each job of the page package, and the pages that fingerprints take for copies, on science/tune."""

import random
import sys
import time
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import corpus

from ontocrawl.page import Page, Region, fingerprint, is_empty_shell, metadata, near_duplicates, next_page, parse

ROUNDS = 3
#: What a mirror or a second request adds to a page.
ADDITIONS = {
    "a clock": "<p>Generated at 10:{0}:{0}</p>",
    "a visit counter": "<p>You are visitor number 4{0}</p>",
    "a session id in a link": '<a href="?sid=9f{0}"></a>',
    "a line of prose": "<p>This copy is kept by a mirror</p>",
}


def main() -> None:
    responses = [(body, url, kind) for url, kind, body in corpus.responses("science/tune/web.warc.gz")]
    html = [response for response in responses if "html" in response[2]]
    _time("parse, HTML", lambda response: parse(*response), html)
    _time("parse, PDF", lambda response: parse(*response), [response for response in responses if "pdf" in response[2]])
    pages = [parse(*response) for response in html]
    for job in (metadata, is_empty_shell, fingerprint, next_page):
        _time(job.__name__, job, pages)
    marks = [fingerprint(page) for page in pages]
    pairs = [(a, b) for (a, x), (b, y) in combinations(zip(pages, marks, strict=True), 2) if near_duplicates(x, y)]
    unequal = [(a.url, b.url) for a, b in pairs if _content(a) != _content(b)]
    print(f"copies: {len(pairs)} pairs, of which {len(unequal)} differ in their text")
    if "--list" in sys.argv:
        print(*unequal, *(f"shell: {page.url} {page.text[:80]!r}" for page in pages if is_empty_shell(page)), sep="\n")
    sample = random.Random(0).sample([pair for pair in zip(html, marks, strict=True) if pair[1]], 200)
    for name, markup in ADDITIONS.items():
        added = markup.format(42).encode()
        known = sum(near_duplicates(mark, fingerprint(parse(body + added, *rest))) for (body, *rest), mark in sample)
        print(f"still a copy with {name}: {known} of {len(sample)}")


def _time(name: str, job: Callable[[Any], object], inputs: Sequence[Any]) -> None:
    rounds = []
    for _ in range(ROUNDS):
        started = time.process_time()
        for given in inputs:
            job(given)
        rounds.append(time.process_time() - started)
    print(f"{name}: {1000 * min(rounds) / len(inputs):.3f} ms of CPU for each of {len(inputs)}")


def _content(page: Page) -> list[str]:
    return [block.text for block in page.blocks if block.region in (Region.TOP, Region.BODY)]


if __name__ == "__main__":
    main()
