"""What one page teaches about one field: where its values stand, and which spans would give them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ontocrawl.lists.clues import ClueIndex, ClueIndexes
from ontocrawl.lists.cuts import Cut, cuts_for
from ontocrawl.lists.matching import squeezed
from ontocrawl.lists.spans import Take, TextSpan
from ontocrawl.models.bits import bits_of
from ontocrawl.page import Span

#: A value that is on a page more often than this is learned from its first occurrences.
MOST_OCCURRENCES = 60


@dataclass(frozen=True, slots=True)
class SpanMasks:
    """Sets of spans, as `ClueIndex` has them, for one way of taking values."""

    index: ClueIndex
    #: Those that give any value.
    able: int
    #: Those that give nothing but values of the field.
    harmless: int
    #: For each value that is still to be covered, those that give it; and all of these together.
    values: list[int]
    wanted: int


@dataclass(frozen=True, slots=True)
class FieldExample:
    """Where one page has a field's values, in their squeezed form. On a page without any, no rule may match."""

    page: ClueIndexes
    occurrences: Mapping[str, Sequence[Span]]
    #: The values that no vote covers yet.
    wanted: tuple[str, ...]

    def missed(self, spans: Sequence[Span]) -> tuple[str, ...]:
        found = {squeezed(self.page.span_index.page.text[start:end]) for start, end in spans}
        return tuple(value for value in self.occurrences if value not in found)

    def forms(self) -> list[tuple[Take, Cut]]:
        """Return the ways to take a wanted value from a span that holds it."""
        span_index = self.page.span_index
        held: dict[tuple[Take, TextSpan], list[Span]] = defaultdict(list)
        for start, end in sorted(span for value in self.wanted for span in self.occurrences[value][:MOST_OCCURRENCES]):
            texts = span_index.texts_in(start, end)
            if len(texts) == 1:
                held["text", texts[0]].append((start, end))
            elif texts and (line := span_index.page.block_at(start)).end >= end:
                held["line", span_index.at(line.start, line.end)].append((start, end))
            if len(texts) > 1:
                node = span_index.at(start, end).node
                held["element", TextSpan(node.start, node.end, node)].append((start, end))
        text = span_index.page.text
        forms = ((take, cut) for (take, text_span), spans in held.items() for cut in cuts_for(text, text_span, spans))
        return list(dict.fromkeys(forms))

    def target(self, take: Take, cut: Cut) -> SpanMasks:
        index, text = self.page[take], self.page.span_index.page.text
        giving: dict[str, list[int]] = defaultdict(list)
        for number in self._holding(index):
            values = {squeezed(text[start:end]) for start, end in cut.apply(text, index.text_spans[number])}
            for value in values if values <= self.occurrences.keys() else ():
                giving[value].append(number)
        able = index.everything
        if cut.start or cut.pick:
            able = bits_of([number for number, text_span in enumerate(index.text_spans) if cut.apply(text, text_span)])
        return SpanMasks(
            index,
            able,
            harmless=bits_of([number for numbers in giving.values() for number in numbers]),
            values=[bits_of(giving[value]) for value in self.wanted],
            wanted=bits_of([number for value in self.wanted for number in giving[value]]),
        )

    def _holding(self, index: ClueIndex) -> Iterator[int]:
        spans = sorted(span for spans in self.occurrences.values() for span in spans)
        ends = [end for _, end in spans]
        for number, (start, end, _) in enumerate(index.text_spans if spans else ()):
            if (at := bisect_right(ends, start)) < len(spans) and spans[at][0] < end:
                yield number
