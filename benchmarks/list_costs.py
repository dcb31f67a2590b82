"""CPU time of finding lists and of learning wrappers, and how the cost of a table grows with its rows."""

import gc
import json
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import Any

import corpus

from ontocrawl import find_lists, learn_wrapper
from ontocrawl.lists import lists_of
from ontocrawl.page import Page, parse

ROUNDS = 3
TAUGHT_PAGES = 3


def main() -> None:
    science()
    wrappers()
    for examples in ([], ["Part 7", "Part 9"]):
        small, large = (seconds(partial(first_items, table(rows), examples)) for rows in (2_000, 20_000))
        how = "two examples" if examples else "no example"
        print(f"a table, {how}: 2,000 rows {small:.2f} s, 20,000 rows {large:.2f} s, ratio {large / small:.1f}")


def science() -> None:
    html = {url: body for url, kind, body in corpus.responses("science/tune/web.warc.gz") if "html" in kind}
    pages = [parse(body, url) for url, body in html.items()]

    def with_fields(page: Page) -> object:
        return [found.items for found in lists_of(page)[:1]]

    jobs: dict[str, Callable[[], object]] = {
        "finding and ranking lists": lambda: [lists_of(page) and None for page in pages],
        "the same, and the first list's fields": lambda: [with_fields(page) and None for page in pages],
        "parsing": lambda: [parse(body, url) and None for url, body in html.items()],
    }
    for name, job in jobs.items():
        print(f"{name}: {1000 * seconds(job) / len(pages):.2f} ms a page, over {len(pages)} pages")
    labels = [label for label in corpus.rows("science/tune/lists.jsonl") if len(label["items"]) >= 5]
    times = [seconds(partial(first_items, html[label["page"]], label["items"][:2])) for label in labels]
    print(f"a list from two examples: {1000 * fmean(times):.0f} ms on average, over {len(times)} lists")


def wrappers() -> None:
    verticals, sites = json.loads(corpus.path("swde/tune.json").read_text()), defaultdict(list)
    archives = [f"swde/{path.name}" for path in corpus.path("swde").glob("*.warc.gz")]
    html = {url: body for archive in archives for url, _, body in corpus.responses(archive)}
    for label in corpus.rows("swde/records.jsonl"):
        if label["vertical"] in verticals:
            sites[label["vertical"], label["site"]].append((html[label["url"]], label["fields"]))
    times = [seconds(partial(learn_wrapper, pages[:TAUGHT_PAGES])) for pages in sites.values()]
    print(f"learning a wrapper: {fmean(times):.2f} s on average, {max(times):.2f} s at most, over {len(times)} sites")
    times = [seconds(partial(learn_wrapper(pages[:TAUGHT_PAGES]).extract, pages[-1][0])) for pages in sites.values()]
    print(f"applying one: {1000 * fmean(times):.0f} ms a page")


def table(rows: int) -> str:
    cells = (f'<tr><td><a href="/{n}">Part {n}</a><td>Shelf {n % 40}<td>${n % 900}.50' for n in range(rows))
    return f"<table><tr><th>Name<th>Place<th>Price{''.join(cells)}</table>"


def first_items(html: bytes | str, examples: list[str]) -> Any:
    return find_lists(html, examples=examples)[0].items


def seconds(job: Callable[[], object]) -> float:
    """The best of a few rounds. The corpus in memory is kept out of the garbage collector's way."""
    times = []
    for _ in range(ROUNDS):
        gc.collect()
        gc.freeze()
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    main()
