"""F1 of `next_page` on the Autopager pages, split by site. `--mistakes` lists those of the studied half."""

import sys
import time
from collections import Counter, defaultdict

import corpus

from ontocrawl.page import Link, next_page, parse

KINDS = ("labelled as the previous page", "in a pager with no labelled next link", "others")


def main() -> None:
    labels = {row["url"]: row for row in corpus.rows("pagination/links.jsonl")}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for url, content_type, body in corpus.responses("pagination/pagination.warc.gz"):
        half = corpus.half(labels[url]["site"])
        if "--mistakes" in sys.argv and half != "studied":
            continue
        wanted = {target.partition("#")[0] for target in labels[url]["fields"]["next"]}
        link = next_page(parse(body, url, content_type))
        found = link.url.partition("#")[0] if link else None
        right = found in wanted
        counts[half].update(pages=1, right=right, found=bool(found), wanted=bool(wanted))
        if link and not right:
            counts[half][_kind_of_extra(link, labels[url]["fields"])] += 1
        if "--mistakes" in sys.argv and not right and (found or wanted):
            print(f"{url}\n  found  {link}\n  wanted {sorted(wanted)}")
    for half, count in sorted(counts.items()):
        right, found, wanted = count["right"], count["found"], count["wanted"]
        print(f"{half}: {count['pages']} pages, precision {right}/{found}, recall {right}/{wanted}", end=", ")
        print(f"F1 {2 * right / (found + wanted):.3f}")
        print(f"  wrong by the labels: {', '.join(f'{count[kind]} {kind}' for kind in KINDS)}")
    _other_pages()


def _kind_of_extra(link: Link, fields: dict[str, list[str]]) -> str:
    """The labels call "Older posts" the previous page, and give no next page to a pager of numbers alone."""
    if link.url in fields["prev"]:
        return KINDS[0]
    return KINDS[1] if link.url in fields["page"] and not fields["next"] else KINDS[2]


def _other_pages() -> None:
    """Pages of which few have a pager, and many have a link to the next post or talk."""
    pages = [
        parse(body, url, kind) for url, kind, body in corpus.responses("science/tune/web.warc.gz") if "html" in kind
    ]
    started = time.process_time()
    links = [(page.url, link) for page in pages if (link := next_page(page))]
    milliseconds = 1000 * (time.process_time() - started) / len(pages)
    print(f"science/tune: a next page on {len(links)} of {len(pages)} pages, {milliseconds:.2f} ms of CPU a page")
    if "--mistakes" in sys.argv:
        print(*(f"{url} -> {link.url} {link.text!r}" for url, link in links), sep="\n")


if __name__ == "__main__":
    main()
