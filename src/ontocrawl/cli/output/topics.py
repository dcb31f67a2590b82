"""Clusters and search results, for the terminal."""

import sys
import time
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Self

from rich.text import Text
from rich.tree import Tree

from ontocrawl.cli.output.progress import LOG_SECONDS
from ontocrawl.cli.output.terminal import LONGEST_CELL, console, safe, table
from ontocrawl.errors import counted
from ontocrawl.mediator.row_values import Row
from ontocrawl.topics.index.arrays import Index


class IndexProgress:
    """Shows how far the index is, on standard error."""

    def __init__(self) -> None:
        self._logged, self._line = time.monotonic(), ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        print(f"\r{' ' * len(self._line)}\r" * bool(self._line), end="", file=sys.stderr)

    def progress(self, done: int, total: int) -> None:
        line = f"Indexing: {done:,} of {total:,} pages"
        if sys.stderr.isatty():
            self._line = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        elif time.monotonic() - self._logged >= LOG_SECONDS:
            self._logged = time.monotonic()
            print(line, file=sys.stderr)

    def done(self, index: Index) -> Index:
        if index.left_out:
            self.__exit__()
            self._line = ""
            print(f"The newest {index.left_out:,} pages are left out until the crawl ends.", file=sys.stderr)
        return index


def print_outline(outline: Row, noise: int) -> None:
    """Print the clusters as a tree of topics."""

    def grow(tree: Tree, branch: Row) -> Tree:
        for cluster in branch["clusters"]:
            examples = (safe(f"  {page['title'] or page['url']}", "dim", LONGEST_CELL) for page in cluster["examples"])
            tree.add(Text("\n").join([_heading(cluster, cluster["pages"]), _shares(cluster), *examples]))
        for below in branch["branches"]:
            is_lone = len(below["clusters"]) == 1 and not below["branches"]
            grow(tree if is_lone else tree.add(safe(f"{below['topic']}: {counted(below['pages'], 'page')}")), below)
        return tree

    if outline["pages"]:
        console().print(grow(Tree("", hide_root=True), outline))
        notes = [f"{counted(noise, 'page')} in no cluster."] * bool(noise) + ["`topics NAME` lists a cluster's pages."]
    elif noise:
        notes = [f"No cluster among {counted(noise, 'page')}; a lower --min-docs or --min-sim may give some."]
    else:
        notes = ["No page presents a thing of the domain, so there is nothing to cluster."]
    print(*notes, file=sys.stderr)


def print_pages(rows: Iterable[Row]) -> None:
    out = console()
    for _, group in groupby(rows, lambda row: row["cluster"]):
        pages = list(group)
        out.print(_heading(pages[0], len(pages)), _shares(pages[0]), sep="\n")
        cells = ((row["title"], ", ".join(row["topics"]), row["url"]) for row in pages)
        out.print(table(("title", "topics", "url"), cells), "")


def print_results(rows: Sequence[Row]) -> None:
    """Print search results by cluster. Clusters come in the order of their best pages, and a page keeps its rank."""
    out, groups = console(), dict[str | None, list[tuple[int, Row]]]()
    for rank, row in enumerate(rows, 1):
        groups.setdefault(row["label"], []).append((rank, row))
    for label, results in groups.items():
        if label or len(groups) > 1:
            out.print(safe(label or "in no cluster", "bold underline"))
        for rank, row in results:
            snippet = safe(row["snippet"])
            for start, end in row["marks"]:
                snippet.stylize("bold", start, end)
            title = safe(row["title"] or row["url"], "bold", LONGEST_CELL)
            out.print(Text.assemble(f"{rank:>3}. ", title, safe(f"  ({row['class']})" if row["class"] else "", "dim")))
            out.print(safe(f"     {row['url']}", "cyan"), soft_wrap=True)
            out.print(*(Text(" " * 5) + line for line in snippet.wrap(out, max(out.width - 6, 20))), "", sep="\n")


def _heading(cluster: Row, pages: int) -> Text:
    return Text.assemble(safe(cluster["label"], "bold"), f": {counted(pages, 'page')} (cluster {cluster['cluster']})")


def _shares(cluster: Row) -> Text:
    return safe("  " + ", ".join(f"{topic} {share:.0%}" for topic, share in cluster["shares"].items()))
