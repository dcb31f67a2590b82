"""Negative examples: each takes the entries like it out of the list."""

from collections.abc import Sequence

from ontocrawl.lists.clues import build, members
from ontocrawl.lists.examples.phrases import Phrase
from ontocrawl.lists.spans import SpanIndex, TextSpan
from ontocrawl.page import Span

#: What may tell an unwanted entry from the wanted, the likeliest first.
_TELLING = ("element", "parent", "inside", "column_number", "label", "look", "link", "path")


def without(
    span_index: SpanIndex,
    entries: Sequence[Phrase],
    headings: Sequence[tuple[str, ...]],
    seeds: Sequence[Phrase],
    unwanted: Sequence[Span],
) -> list[bool]:
    """Return whether each entry stays.

    An unwanted one takes its section along, or else its format, if no seed shares it.
    """
    text_spans = [TextSpan(*entry[:3]) for entry in entries]
    wanted = {condition for seed in seeds for condition in build(span_index, [TextSpan(*seed[:3])])}
    sections = {heading for entry, above in zip(entries, headings, strict=True) if entry in seeds for heading in above}
    gone: set[TextSpan] = set()
    for start, end in unwanted:
        for text_span, above in zip(text_spans, headings, strict=True):
            if text_span.start < end and start < text_span.end and text_span not in gone:
                gone.add(text_span)
                own = [c for c in build(span_index, [text_span]) - wanted if c.clue in _TELLING]
                if section := next((heading for heading in above if heading not in sections), None):
                    gone.update(other for other, path in zip(text_spans, headings, strict=True) if section in path)
                elif own:
                    gone.update(
                        members(span_index, [min(own, key=lambda c: (_TELLING.index(c.clue), c.value))], text_spans)
                    )
    return [text_span not in gone or entry in seeds for text_span, entry in zip(text_spans, entries, strict=True)]
