"""The entries to list finding."""

from collections.abc import Callable, Sequence
from itertools import compress

from ontocrawl.errors import OntocrawlError
from ontocrawl.lists.examples.entries import entries_like
from ontocrawl.lists.examples.people import people_like
from ontocrawl.lists.examples.phrases import Phrase
from ontocrawl.lists.examples.records import records_of
from ontocrawl.lists.examples.refusals import without
from ontocrawl.lists.examples.seeds import located, seeds_of
from ontocrawl.lists.items import NO_URL, ItemList, headings_of, item_list
from ontocrawl.lists.layout import Layout
from ontocrawl.lists.matching import TextFinder, squeezed
from ontocrawl.lists.ranking import distinct, scored
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.lists.wrappers.wrapper import warn
from ontocrawl.page import Page, Span, parse


def find_lists(
    html: bytes | str, url: str = "", examples: Sequence[str] = (), unlike: Sequence[str] = ()
) -> list[ItemList]:
    """A page's lists, best first; `[]` if it has none.

    With `examples`, the first list holds every entry of their kind, except those that resemble one of `unlike`.
    An example that is not on the page is a warning if another is, and else an `OntocrawlError`.
    """
    page = parse(html, url or NO_URL)
    examples, unlike = ([texts] if isinstance(texts, str) else texts for texts in (examples, unlike))
    return lists_like(page, examples, unlike) if examples or unlike else lists_of(page)


def lists_of(page: Page, *, within: Span | None = None, known: Sequence[str] = ()) -> list[ItemList]:
    """A page's lists, best first.

    `within` keeps to a part of the page, such as the text under one heading. `known` texts, which need
    not be on the page, raise the lists that resemble them.
    """
    layout = Layout(page, within)
    return [item_list(layout, found.records, score) for score, found in distinct(layout, scored(layout, known))]


def lists_like(
    page: Page, examples: Sequence[str], unlike: Sequence[str] = (), on_missing: Callable[[str], None] = warn
) -> list[ItemList]:
    """The list of the examples' kind, and after it the lists in the rest of the page."""
    if not any(map(str.strip, examples)):
        raise OntocrawlError("give the text of at least one entry that is wanted, as an example")
    for text in unlike:
        if squeezed(text) in map(squeezed, examples):
            raise OntocrawlError(f'"{text}" is given both as an example and as an entry to leave out; keep one')
    surface, finder = SpanIndex(page), TextFinder(page)
    seeds = seeds_of(surface, located(finder, examples, on_missing))
    unwanted = [span for spans in located(finder, unlike, on_missing).values() for span in spans] if unlike else []
    return lists_around(surface, seeds, unwanted)


def lists_around(surface: SpanIndex, seeds: Sequence[Phrase], unwanted: Sequence[Span] = ()) -> list[ItemList]:
    """`lists_like`, for examples whose places are known."""
    page, layout, lists = surface.page, surface.layout, scored(surface.layout)
    entries = _with_seeds(people_like(surface, seeds) or entries_like(surface, seeds, lists), seeds)
    records = records_of(page, entries, lists)
    above = list(headings_of(page, records))
    if unwanted:
        stays = without(surface, entries, above, seeds, unwanted)
        entries, records = list(compress(entries, stays)), list(compress(records, stays))
        above = list(compress(above, stays))
    best = max((score for score, _ in lists), default=0.0)
    first = item_list(layout, records, best + 1, [entry[:2] for entry in entries], above)
    return [first, *(item_list(layout, found.records, score) for score, found in distinct(layout, lists, records))]


def _with_seeds(entries: Sequence[Phrase], seeds: Sequence[Phrase]) -> list[Phrase]:
    """In order and without overlaps. An example is an entry just as the user gave it."""
    others = (e for e in entries if not any(e.start < seed.end and seed.start < e.end for seed in seeds))
    kept: list[Phrase] = []
    for entry in sorted([*seeds, *others], key=lambda entry: entry.start):
        if not kept or entry.start >= kept[-1].end:
            kept.append(entry)
    return kept
