"""The `labelled` condition: matches a domain's concepts against the labels that the page's layout has found."""

from collections.abc import Iterator
from functools import partial

from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.late import late_compile
from ontocrawl.layout import TypedLabels
from ontocrawl.page import Block, Span
from ontocrawl.text.word_lists import word_pattern

#: The types whose values have no shape of their own, and are whatever their label introduces.
SHAPELESS = ("name", "text", "title", "organization_name")
#: The most occurrences of a template's concepts that are tried as labels.
MOST_LABELS = 20_000
#: An entry of a list on one line has at most this many words.
ENTRY_WORDS = 6

# A comma within brackets or a number, or before a suffix such as "Inc", ends no entry.
_SUFFIX = word_pattern("ontocrawl.agents", "name_suffixes")
_ENTRY = late_compile(rf"(?=[^\s,;])(?:\([^()]{{0,60}}\)|,(?=\d| {_SUFFIX}\b)|[^,;])+")


@once_per_page
def labelled_spans(context: PageContext, concepts: tuple[str, ...]) -> list[Span]:
    """Return the values of the labels that consist of one of the concepts."""
    labels = context.layout.labels
    spans = context.page.limited(context.matches.of(concepts), MOST_LABELS, "labels of a slot")
    pairs = (pair for span in spans for pair in labels.named(*span))
    return list(dict.fromkeys(pair.value for pair in pairs))


def is_introduced(context: PageContext, candidate: Candidate, concepts: tuple[str, ...]) -> bool:
    """Return whether a candidate begins within one of `labelled_spans`."""
    spans = _labelled_by_line(context, concepts).get(candidate.block, ())
    return any(start <= candidate.found.start < end for start, end in spans)


def label_spans(context: PageContext, candidate: Candidate) -> list[Span]:
    """Return the words that label a candidate, the nearest first."""
    found = candidate.found
    return [pair.label for pair in _typed_labels(context, candidate.type).of(found.start, found.end)]


def split_entries(context: PageContext, spans: list[Span]) -> Iterator[Span]:
    """Yield the entries of each span that is a list on one line, as "pool, gym; parking" is. A sentence stays whole."""
    for start, end in spans:
        entries = [entry.span() for entry in _ENTRY.finditer(context.page.text, start, end)]
        is_list = all(context.page.text.count(" ", *entry) < ENTRY_WORDS for entry in entries)
        yield from entries if is_list else [(start, end)]


def is_superseded(context: PageContext, candidate: Candidate) -> bool:
    """Return whether a later date stands right beside a date, as its replacement does."""
    block = candidate.block
    if candidate.type != "date" or len(dates := context.values("date", block)) < 2:
        return False
    groups = _typed_labels(context, "date").groups(block, (block.start, block.end))
    start, end = next((group for group in groups if group[1] > candidate.found.start), (0, 0))
    own, alike = candidate.found.value["end"], (date for date in dates if start <= date.start < end)
    later = (date.value["end"] for date in alike if "struck" not in date.traits)
    return any(day > own if len(day) == len(own) else day[-5:] > own[-5:] for day in later)


@once_per_page
def _labelled_by_line(context: PageContext, concepts: tuple[str, ...]) -> dict[Block, list[Span]]:
    lines: dict[Block, list[Span]] = {}
    for span in labelled_spans(context, concepts):
        lines.setdefault(context.page.block_at(span[0]), []).append(span)
    return lines


@once_per_page
def _typed_labels(context: PageContext, kind: str) -> TypedLabels:
    has_shape = kind not in ("choice", "name", "text", "title")
    return context.layout.labels.among(partial(context.values, kind) if has_shape else lambda _: ())
