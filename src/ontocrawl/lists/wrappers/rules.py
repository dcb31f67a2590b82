"""Rules propose values for a field, and vote."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Literal

from ontocrawl.lists.clues import CLUES, ClueIndexes, ClueValue
from ontocrawl.lists.cuts import Cut
from ontocrawl.lists.matching import squeezed
from ontocrawl.lists.spans import SpanIndex, Take, bare
from ontocrawl.lists.wrappers.former import current_value
from ontocrawl.page import Span

Count = Literal["one", "series", "all"]
COUNTS: tuple[Count, ...] = ("one", "series", "all")
_LABELS = ("label", "row")
_EMPHASIS = frozenset({"a", "abbr", "b", "code", "em", "i", "mark", "strong", "sub", "sup", "u"})


@dataclass(frozen=True, slots=True)
class WrapperRule:
    """Takes values from the spans that meet all of its conditions."""

    conditions: tuple[ClueValue, ...]
    take: Take = "text"
    cut: Cut = Cut()  # noqa: RUF009
    weight: float = 1.0

    def spans(self, page: ClueIndexes) -> Iterator[Span]:
        index = page[self.take]
        for text_span in index.spans_in(index.meeting(self.conditions)):
            yield from self.cut.apply(page.span_index.page.text, text_span)


@dataclass(frozen=True, slots=True)
class RuleEnsemble:
    """Rules that point at the same value in different ways, so that one changed class or label does no harm."""

    rules: tuple[WrapperRule, ...]
    #: `one` value, it and its like beside it, or `all` that have half the weight of the best.
    count: Count = "one"
    #: The weight that a value needs.
    least: float = 0.0
    #: Whether a value runs on through emphasis and links to fill its line.
    whole_line: bool = False
    #: Whether it is only held if the votes before it gave nothing.
    otherwise: bool = False
    #: Whether it is meant to take struck values and former prices. Otherwise they give way to the one beside them.
    former: bool = False

    def spans(self, page: ClueIndexes, repeats: bool = False) -> list[Span]:
        """Return the values that win the vote. With `repeats`, a text counts anew in each place where it stands."""
        text = page.span_index.page.text
        weights: dict[str | Span, float] = defaultdict(float)
        places: dict[str | Span, Span] = {}
        for rule in self.rules:
            found = reversed(list(islice(rule.spans(page), None if self.count == "all" else 1)))
            for value, span in {(a, b) if repeats else squeezed(text[a:b]): (a, b) for a, b in found}.items():
                weights[value] += rule.weight
                places.setdefault(value, span)
        best = max(weights, key=weights.__getitem__, default=None)
        if best is None or weights[best] < self.least:
            return []
        if self.count != "all" and self.is_relabelled(page.span_index, places[best]):
            best = next((value for value, span in places.items() if self._has_label(page.span_index, span)), best)
        spans = [places[best]]
        if self.count == "all":
            spans = sorted(places[value] for value, weight in weights.items() if 2 * weight >= weights[best])
        elif self.count == "series":
            spans += _series(page.span_index, *places[best])
        spans = [_filled(page.span_index, *span) for span in spans] if self.whole_line else spans
        return spans if self.former else [current_value(page.span_index, span) for span in spans]

    def is_relabelled(self, index: SpanIndex, span: Span) -> bool:
        """Return whether a span stands under another label than those that the rules know the field by."""
        return bool(self.labels and self._labels_of(index, span)) and not self._has_label(index, span)

    def _has_label(self, index: SpanIndex, span: Span) -> bool:
        return not self.labels.isdisjoint(self._labels_of(index, span))

    def _labels_of(self, index: SpanIndex, span: Span) -> set[ClueValue]:
        names, text_span = {label.clue for label in self.labels}, index.at(*span)
        return {ClueValue(name, value) for name in names for value in CLUES[name].read(index, text_span)}

    @property
    def labels(self) -> set[ClueValue]:
        """The labels that the heaviest rule asks for. Those of lesser rules may be there by chance."""
        heaviest = max(self.rules, key=lambda rule: rule.weight, default=None)
        return {one for one in heaviest.conditions if one.clue in _LABELS} if heaviest else set()


def field_spans(votes: Sequence[RuleEnsemble], page: ClueIndexes) -> list[Span]:
    """Return a field's distinct values."""
    text = page.span_index.page.text
    values: dict[str, Span] = {}
    for vote in votes:
        if not (vote.otherwise and values):
            for start, end in vote.spans(page):
                values.setdefault(squeezed(text[start:end]), (start, end))
    return list(values.values())


def _series(span_index: SpanIndex, start: int, end: int) -> list[Span]:
    number, series = span_index.number(start), span_index.series
    if number >= len(series) or span_index.texts[number].end < end:
        return []
    rest = range(number + 1, len(series))
    near = takewhile(lambda other: series[number] in series[other : other + 2], rest)
    return [
        bare(span_index.page.text, *span_index.texts[other][:2]) for other in near if series[other] == series[number]
    ]


def _filled(span_index: SpanIndex, start: int, end: int) -> Span:
    line, text = span_index.page.block_at(start), span_index.page.text
    nodes = {text_span.node for text_span in span_index.texts_in(line.start, line.end)}
    holder = span_index.at(line.start, line.end).node
    is_prose = holder in nodes and all(n is holder or (n.tag in _EMPHASIS and "class" not in n.attrs) for n in nodes)
    is_labelled = text[line.start : start].rstrip().endswith(":") or text.startswith((" (", " ["), end)
    return bare(text, line.start, line.end) if is_prose and len(nodes) > 1 and not is_labelled else (start, end)
