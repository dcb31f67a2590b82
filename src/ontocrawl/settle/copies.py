"""Finds the pages of a host that are copies of others, so that their evidence counts once."""

from collections import defaultdict

from ontocrawl.page import duplicate_bucket, near_duplicates
from ontocrawl.store.readings import ReadPage


def originals_of(pages: list[ReadPage]) -> dict[ReadPage, ReadPage]:
    """Each copy, with its original: the front page among them, or else the one with the shortest URL."""
    buckets: dict[tuple[int, int], list[ReadPage]] = defaultdict(list)
    copies = {}
    for page in sorted(pages, key=lambda page: (page.gone, not page.reading.front, len(page.url), page.url)):
        if not (mark := page.reading.fingerprint):
            continue
        bucket = buckets[duplicate_bucket(mark)]
        if original := next((other for other in bucket if near_duplicates(mark, other.reading.fingerprint)), None):
            copies[page] = original
        else:
            bucket.append(page)
    return copies
