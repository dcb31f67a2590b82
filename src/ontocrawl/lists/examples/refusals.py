"""Negative examples: each takes the entries like it out of the list."""

from collections.abc import Sequence

from ontocrawl.lists.clues import build, members
from ontocrawl.lists.examples.phrases import Phrase
from ontocrawl.lists.spans import SpanIndex, TextSpan
from ontocrawl.page import Span

#: What may tell an unwanted entry from the wanted, the likeliest first.
_TELLING = ("element", "parent", "inside", "column_number", "label", "look", "link", "path")


def without(
    surface: SpanIndex,
    entries: Sequence[Phrase],
    headings: Sequence[tuple[str, ...]],
    seeds: Sequence[Phrase],
    unwanted: Sequence[Span],
) -> list[bool]:
    """Whether each entry stays. An unwanted one takes its section along, or else its format, if no seed shares it."""
    spots = [TextSpan(*entry[:3]) for entry in entries]
    wanted = {condition for seed in seeds for condition in build(surface, [TextSpan(*seed[:3])])}
    sections = {heading for entry, above in zip(entries, headings, strict=True) if entry in seeds for heading in above}
    gone: set[TextSpan] = set()
    for start, end in unwanted:
        for spot, above in zip(spots, headings, strict=True):
            if spot.start < end and start < spot.end and spot not in gone:
                gone.add(spot)
                own = [c for c in build(surface, [spot]) - wanted if c.clue in _TELLING]
                if section := next((heading for heading in above if heading not in sections), None):
                    gone.update(other for other, path in zip(spots, headings, strict=True) if section in path)
                elif own:
                    gone.update(members(surface, [min(own, key=lambda c: (_TELLING.index(c.clue), c.value))], spots))
    return [spot not in gone or entry in seeds for spot, entry in zip(spots, entries, strict=True)]
