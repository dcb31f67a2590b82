"""Builders describe a span by clues of one kind. What several spans share is the structure that covers them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlsplit

from ontocrawl.late import late_compile
from ontocrawl.layout import layout_of
from ontocrawl.layout.records.elements import classes_of
from ontocrawl.layout.records.shapes import kind_of, pattern_of
from ontocrawl.lists.matching import words_of
from ontocrawl.lists.spans import SpanIndex, Take, TextSpan
from ontocrawl.models.bits import bits_of, places_of
from ontocrawl.page import IMPLIED_HEADING, Node, Span
from ontocrawl.text.memo import memoised

#: How far up the tree clues look, so that deep nesting costs no more than shallow.
REACH = 12
LONGEST_LABEL = 60
_DIGITS = late_compile(r"\d+")
_COUNT = late_compile(r"\b\d+\b(?!$)|\d{3,}")
_SERIAL = late_compile(r"\d{3,}")
_NAMING_ATTRIBUTES = ("itemprop", "property", "data-testid", "data-field", "rel")


@dataclass(frozen=True, slots=True)
class Clue:
    """One thing to know about a span. `name` is its key in a wrapper file."""

    name: str
    read: Callable[[SpanIndex, TextSpan], Iterable[str]]
    #: How likely it is to hold on a few pages by chance and fail on the next; 1 is the most trusted.
    doubt: float
    #: Brings a value that a user typed to the form that `read` gives.
    spelled: Callable[[str], str] = str.strip
    #: Whether `read` looks at nothing but the span's element, so that its answer can be shared.
    of_element: bool = False


@dataclass(frozen=True, slots=True)
class Builder:
    """A group of clues that describe a span in one way, such as by its tag path."""

    name: str
    clues: Sequence[Clue]


@memoised
def wording(text: str) -> str:
    """Return a label without its case, punctuation and plural. Numbers become 0, but for one as in ISBN-13."""
    words = " ".join(words_of(text.replace("(s)", "")))
    words = _COUNT.sub("0", words)
    return words[:-1] if len(words) > 4 and words[-1] == "s" and words[-2] not in "sui " else words


def selectors(node: Node) -> list[str]:
    """Return the CSS selectors that name an element by one attribute."""
    if not node.attrs:
        return []
    names = [f".{name}" for name in classes_of(node)[:4]]
    names += [f"#{name}"] if (name := node.attrs.get("id")) else []
    names += [f"[{key}={value}]" for key in _NAMING_ATTRIBUTES if (value := node.attrs.get(key))]
    return [_SERIAL.sub("*", name) for name in names]


def _above(node: Node, most: int = REACH) -> list[Node]:
    return [above for above in islice(node.lineage(), most) if above.parent]


def _path(_: SpanIndex, span: TextSpan) -> list[str]:
    tags = [node.tag for node in _above(span.node)][::-1]
    return [" > ".join(tags[-length:]) for length in sorted({1, 2, 3, 5, REACH})]


def _position(index: SpanIndex, span: TextSpan) -> list[str]:
    steps = [f"{node.tag}[{index.elements.rank(node)}]" for node in _above(span.node, 6)][::-1]
    return [" > ".join(steps[-length:]) for length in (1, 2, 3, 6)]


def _link(_: SpanIndex, span: TextSpan) -> list[str]:
    """Return where the span's link leads: its scheme, or its first folder."""
    target = next((node.attrs.get("href") for node in _above(span.node, 3) if node.tag == "a"), None)
    try:
        parts = urlsplit(target) if target else None
    except ValueError:
        parts = None
    if parts is None:
        return []
    if parts.scheme not in ("", "http", "https"):
        return [f"{parts.scheme}:"]
    return ["any", "/" + _DIGITS.sub("0", parts.path.strip("/.").partition("/")[0])]


def _said(index: SpanIndex, *spans: TextSpan | Node | None) -> list[str]:
    """Return those of some texts that could be part of the template: short, in words, and not the page's title."""
    text, body = index.page.text, len(index.page.title)
    edges = ((span.start, span.end) for span in spans if span and span.start >= body)
    texts = (wording(text[start:end]) for start, end in edges if end - start <= LONGEST_LABEL)
    return [words for words in texts if words.strip("0123456789 ")]


def _label(index: SpanIndex, span: TextSpan) -> list[str]:
    """Return the text before the span, or before its series, if that is set as a label."""
    number = min(index.number(span.start), len(index.texts) - 1)
    label = index.before(index.texts[index.series[number]].start)
    if label is None:
        return []
    line = index.page.block_at(label.start)
    marked = label.node.tag in ("th", "dt", "b", "strong", "label") or line.bold or line.level > 2
    marked = marked or ":" in index.page.text[label.end - 1 : label.end + 2]
    return _said(index, label) if marked or "label" in (label.node.attrs.get("class") or "").lower() else []


def _section(index: SpanIndex, span: TextSpan) -> list[str]:
    """Return the texts that open the nearest elements around the span, and its heading."""
    starts = list(dict.fromkeys(node.start for node in _above(span.node, 6)))[:3]
    openings = [opening for start in starts if (opening := index.after(start)) and opening.start < span.start]
    heading = layout_of(index.page).sections.heading_above(index.page.block_at(span.start))
    return _said(index, *openings, heading.node if heading and heading.level < IMPLIED_HEADING else None)


def _edge_word(index: SpanIndex, span: TextSpan, place: int) -> list[str]:
    words = index.page.text[span.start : span.end].split()
    return [word] if len(words) > 1 and (word := wording(words[place])).isalpha() else []


def _look(index: SpanIndex, span: TextSpan) -> list[str]:
    page = index.page
    line = page.block_at(span.start)
    looks = ["hidden" if line.hidden else "visible"]
    looks += [f"h{line.level}"] if line.is_declared_heading else []
    looks += ["bold"] if line.bold or span.node.tag in ("b", "strong") else []
    looks += ["italic"] if span.node.tag in ("i", "em", "cite") else []
    looks += ["opens line"] if span.start == line.start else []
    if line.index and span.end - span.start > 3 and index.text_of(span).lower() in page.title.lower():
        looks.append("in title")
    return looks


def _shape(index: SpanIndex, span: TextSpan) -> list[str]:
    return [shape] if span.end - span.start <= LONGEST_LABEL and (shape := pattern_of(index.text_of(span))) else []


def _row(index: SpanIndex, span: TextSpan) -> list[str]:
    place = index.cell(span)
    return _said(index, place[0].row_header(place[1])) if place else []


def _column(index: SpanIndex, span: TextSpan) -> list[str]:
    place = index.cell(span)
    return _said(index, place[0].column_header(place[1])) if place else []


def _column_number(index: SpanIndex, span: TextSpan) -> list[str]:
    place = index.cell(span)
    return [str(place[0].places[place[1]][1] + 1)] if place else []


TAG_PATH = (
    Clue("element", lambda _, span: selectors(span.node), 1.2, of_element=True),
    Clue("parent", lambda _, span: [s for n in _above(span.node, 3)[1:] for s in selectors(n)], 1.4, of_element=True),
    Clue("inside", lambda _, span: [s for n in _above(span.node)[3:] for s in selectors(n)], 1.7, of_element=True),
    Clue("path", _path, 1.7, lambda path: " > ".join(path.replace(">", " ").split()), of_element=True),
    Clue("position", _position, 2.6, lambda path: " > ".join(path.replace(">", " ").split()), of_element=True),
    Clue("link", _link, 1.6, of_element=True),
)
SURROUNDING_TEXT = (
    Clue("label", _label, 1.0, wording),
    Clue("after", lambda index, span: _said(index, index.before(span.start)), 1.5, wording),
    Clue("before", lambda index, span: _said(index, index.after(span.end)), 2.1, wording),
    Clue("section", _section, 1.7, wording),
    Clue("first_word", lambda index, span: _edge_word(index, span, 0), 2.2, wording),
    Clue("last_word", lambda index, span: _edge_word(index, span, -1), 2.2, wording),
)
APPEARANCE = (
    Clue("look", _look, 1.5),
    Clue("type", lambda index, span: filter(None, [kind_of(index.text_of(span).strip(":|, "))]), 1.5),
    Clue("shape", _shape, 1.7),
)
TABLE_GEOMETRY = (
    Clue("row", _row, 1.3, wording),
    Clue("column", _column, 1.7, wording),
    Clue("column_number", _column_number, 2.0),
)
BUILDERS: tuple[Builder, ...] = (
    Builder("tag path", TAG_PATH),
    Builder("surrounding text", SURROUNDING_TEXT),
    Builder("appearance", APPEARANCE),
    Builder("table geometry", TABLE_GEOMETRY),
)
CLUES = {clue.name: clue for builder in BUILDERS for clue in builder.clues}


class ClueValue(NamedTuple):
    """A condition on a span: one of its clues has a value."""

    clue: str
    value: str


Structure = frozenset[ClueValue]


def build(index: SpanIndex, examples: Sequence[TextSpan], builders: Iterable[Builder] = BUILDERS) -> Structure:
    """Return the most specific structure that the builders can make to cover the examples."""
    clues = [clue for builder in builders for clue in builder.clues]
    return frozenset.intersection(
        *(frozenset(ClueValue(c.name, value) for c in clues for value in c.read(index, span)) for span in examples)
    )


def members(index: SpanIndex, structure: Iterable[ClueValue], spans: Sequence[TextSpan]) -> Sequence[TextSpan]:
    """Return those of the spans that a structure selects."""
    for name, value in structure:
        read = CLUES[name].read
        spans = [span for span in spans if value in read(index, span)]
    return spans


class ClueIndex:
    """Answers many conditions about one page. A set of spans is an integer with a bit for each."""

    def __init__(self, span_index: SpanIndex, take: Take, within: Span | None = None) -> None:
        self.span_index = span_index
        self.text_spans = span_index.text_spans_in(take, *within) if within else span_index.text_spans(take)
        self.everything = (1 << len(self.text_spans)) - 1
        self._numbers: dict[str, dict[str, list[int]]] = {}
        self._masks: dict[ClueValue, int] = {}

    def meeting(self, structure: Iterable[ClueValue]) -> int:
        mask = self.everything
        for condition in structure:
            if condition not in self._masks:
                self._masks[condition] = bits_of(self._read(condition.clue).get(condition.value, ()))
            mask &= self._masks[condition]
        return mask

    def spans_in(self, mask: int) -> Iterator[TextSpan]:
        return map(self.text_spans.__getitem__, places_of(mask))

    def _read(self, name: str) -> dict[str, list[int]]:
        if name not in self._numbers:
            clue, span_index = CLUES[name], self.span_index
            numbers: dict[str, list[int]] = defaultdict(list)
            shared: dict[Node, Iterable[str]] = {}
            for number, text_span in enumerate(self.text_spans):
                if not clue.of_element or (values := shared.get(text_span.node)) is None:
                    values = shared[text_span.node] = clue.read(span_index, text_span)
                for value in values:
                    numbers[value].append(number)
            self._numbers[name] = numbers
        return self._numbers[name]


class ClueIndexes(dict[Take, ClueIndex]):
    """The index of a page, or of a part of it, for each kind of span. Each is made when it is first needed."""

    def __init__(self, span_index: SpanIndex, within: Span | None = None) -> None:
        self.span_index, self._within = span_index, within

    def __missing__(self, take: Take) -> ClueIndex:
        self[take] = ClueIndex(self.span_index, take, self._within)
        return self[take]
