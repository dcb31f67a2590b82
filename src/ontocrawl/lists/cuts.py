"""Take a value out of a longer text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ontocrawl.late import late_compile
from ontocrawl.layout.records.shapes import find_kind, kind_of
from ontocrawl.lists.spans import TextSpan, bare
from ontocrawl.page import Span

LONGEST_SEPARATOR = 7
_TOKEN = late_compile(r" ?(?:[^\W\d]+|\d+|[^\w ]) ?")


@dataclass(frozen=True, slots=True)
class Cut:
    """Steps that take values out of a text, in order. Without `start` or `pick` in it, a text has no value."""

    start: str = ""
    stop: str = ""
    split: tuple[str, ...] = ()
    #: A value type, such as `price`.
    pick: str = ""

    def apply(self, text: str, text_span: TextSpan) -> list[Span]:
        start, end, _ = text_span
        if self.start:
            if (at := text.find(self.start, start, end)) < 0:
                return []
            start = at + len(self.start)
        if self.stop and (at := text.find(self.stop, start + 1, end)) >= 0:
            end = at
        edges = [start, end]
        if self.split:
            marks = re.compile("|".join(map(re.escape, sorted(self.split, key=len, reverse=True))))
            edges[1:1] = [edge for mark in marks.finditer(text, start, end) for edge in mark.span()]
        spans = [bare(text, *span) for span in zip(edges[::2], edges[1::2], strict=True)]
        if self.pick:
            spans = [found for span in spans if (found := find_kind(self.pick, text, *span))]
        return [(start, end) for start, end in spans if start < end]

    @property
    def is_labelled(self) -> bool:
        """Whether its start is a label, which finds the value without any condition."""
        return self.start.rstrip().endswith(":") and any(map(str.isalpha, self.start))

    @property
    def doubt(self) -> float:
        """On the scale of the clues'. A word at the edge of a value is more often chance than a mark is."""
        edges = [edge.strip() for edge in (self.start, self.stop) if edge]
        marks = sum(0.5 if ":" in edge and len(edge) > 1 else 0.9 if not edge.isalnum() else 1.4 for edge in edges)
        return marks + 0.3 * bool(self.split) + 0.8 * bool(self.pick)


def cuts_for(text: str, text_span: TextSpan, values: Sequence[Span]) -> list[Cut]:
    """Return the simplest cuts that take exactly these values, which lie in order within the span."""
    gaps = {text[a[1] : b[0]] for a, b in pairwise(values)}
    if any(not 0 < len(gap) <= LONGEST_SEPARATOR for gap in gaps):
        return cuts_for(text, text_span, values[:1])
    split = tuple(sorted(gaps | {", "} if gaps & {" and ", ", and "} else gaps))
    before = _TOKEN.findall(text, max(text_span.start, values[0][0] - 40), values[0][0])
    after = _TOKEN.findall(text, values[-1][1], min(text_span.end, values[-1][1] + 40))
    wanted = [_core(text, value) for value in values]

    def exact(cuts: list[Cut]) -> list[Cut]:
        return [
            cut for cut in dict.fromkeys(cuts) if [_core(text, span) for span in cut.apply(text, text_span)] == wanted
        ]

    if whole := exact([Cut(split=split)]):
        return whole
    starts = (
        ["".join(before[-count:]).lstrip() for count in (1, 2, 3)] if any(map(str.isalnum, "".join(before))) else [""]
    )
    stops = ["".join(after[:count]).rstrip() for count in (1, 2, 3)] if any(map(str.isalnum, "".join(after))) else [""]
    stops += [after[0]] if after and after[0].strip() in ("-", ".", ",") else []
    stops += [" "] if after and after[0].startswith(" ") else []
    cuts = [Cut(start, stop, split) for start in starts for stop in stops]
    if kind := kind_of(text[values[0][0] : values[0][1]]):
        cuts += [Cut(start, "", split, kind) for start in ("", *starts)]
    return exact(cuts)


def _core(text: str, span: Span) -> Span:
    start, end = span
    while start < end and not text[start].isalnum():
        start += 1
    while start < end and not text[end - 1].isalnum():
        end -= 1
    return start, end
