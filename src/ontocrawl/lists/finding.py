"""Find the lists of a page, by their fitted rank or by examples."""

import warnings
from collections.abc import Callable, Sequence

from ontocrawl.errors import OntocrawlError
from ontocrawl.layout import layout_of
from ontocrawl.lists.examples.entries import entries_like
from ontocrawl.lists.examples.people import people_like
from ontocrawl.lists.examples.phrases import Phrase
from ontocrawl.lists.examples.seeds import located, seeds_of
from ontocrawl.lists.examples.unwanted import without
from ontocrawl.lists.items import ItemList
from ontocrawl.lists.matching import TextFinder, squeezed
from ontocrawl.lists.ranking import rank_by_content
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import Page, Span, parse_untrusted
from ontocrawl.urls import NO_URL


def warn(message: str) -> None:
    """Report a fault in a caller's examples as a Python warning."""
    warnings.warn(message, stacklevel=2)


def find_lists(
    html: bytes | str, url: str = "", examples: Sequence[str] = (), unlike: Sequence[str] = ()
) -> list[ItemList]:
    """Return a page's lists, best first; `[]` if it has none.

    With `examples`, the first list holds every entry of their kind, except those that resemble one of `unlike`.
    An example that is not on the page is a warning if another is, and else an `OntocrawlError`.
    """
    page = parse_untrusted(html, url or NO_URL)
    examples, unlike = ([texts] if isinstance(texts, str) else texts for texts in (examples, unlike))
    return lists_like(page, examples, unlike) if examples or unlike else lists_of(page)


def lists_of(page: Page, *, within: Span | None = None, known: Sequence[str] = ()) -> list[ItemList]:
    """Return a page's lists, best first.

    `within` keeps to a part of the page, such as the text under one heading. `known` texts, which need
    not be on the page, raise the lists that resemble them.
    """
    finder = layout_of(page).records.within(within) if within else layout_of(page).records
    return list(map(ItemList, finder.lists(rank_by_content(page, finder.ranked, known) if known else None)))


def lists_like(
    page: Page, examples: Sequence[str], unlike: Sequence[str] = (), on_missing: Callable[[str], None] = warn
) -> list[ItemList]:
    """Return the list of the examples' kind, and after it the lists in the rest of the page."""
    if not any(map(str.strip, examples)):
        raise OntocrawlError("give the text of at least one entry that is wanted, as an example")
    for text in unlike:
        if squeezed(text) in map(squeezed, examples):
            raise OntocrawlError(f'"{text}" is given both as an example and as an entry to leave out; keep one')
    span_index, finder = SpanIndex(page), TextFinder(page)
    seeds = seeds_of(span_index, located(finder, examples, on_missing))
    unwanted = [span for spans in located(finder, unlike, on_missing).values() for span in spans] if unlike else []
    return lists_around(span_index, seeds, unwanted)


def lists_around(span_index: SpanIndex, seeds: Sequence[Phrase], unwanted: Sequence[Span] = ()) -> list[ItemList]:
    """Return what `lists_like` does, for examples whose places are known."""
    finder = layout_of(span_index.page).records
    entries = entries_around(span_index, seeds)
    first = finder.around([entry[:2] for entry in entries])
    first.score = max((score for score, _ in finder.ranked), default=0.0) + 1
    if unwanted:
        above = [tuple(heading.text for heading in headings) for headings in first.headings]
        first = first.subset(without(span_index, entries, above, seeds, unwanted))
    return list(map(ItemList, [first, *finder.lists(beside=first)]))


def entries_around(span_index: SpanIndex, seeds: Sequence[Phrase]) -> list[Phrase]:
    """Return the entries of the seeds' kind, in order and without overlaps. A seed is one just as it was given."""
    ranked = layout_of(span_index.page).records.ranked
    entries = people_like(span_index, seeds) or entries_like(span_index, seeds, ranked)
    others = (e for e in entries if not any(e.start < seed.end and seed.start < e.end for seed in seeds))
    kept: list[Phrase] = []
    for entry in sorted([*seeds, *others], key=lambda entry: entry.start):
        if not kept or entry.start >= kept[-1].end:
            kept.append(entry)
    return kept
