"""Builders describe a spot by clues of one kind. What several spots share is the structure that covers them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlsplit

from ontocrawl.layout import layout_of
from ontocrawl.layout.records.elements import classes_of
from ontocrawl.layout.records.shapes import kind_of, pattern_of
from ontocrawl.lists.matching import words_of
from ontocrawl.lists.spans import SpanIndex, Take, TextSpan
from ontocrawl.models.bits import bits_of, places_of
from ontocrawl.page import IMPLIED_HEADING, Node

#: How far up the tree clues look, so that deep nesting costs no more than shallow.
REACH = 12
LONGEST_LABEL = 60
_DIGITS = re.compile(r"\d+")
_COUNT = re.compile(r"\b\d+\b(?!$)|\d{3,}")
_SERIAL = re.compile(r"\d{3,}")
_NAMING_ATTRIBUTES = ("itemprop", "property", "data-testid", "data-field", "rel")


@dataclass(frozen=True, slots=True)
class Clue:
    """One thing to know about a spot. `name` is its key in a wrapper file."""

    name: str
    read: Callable[[SpanIndex, TextSpan], Iterable[str]]
    #: How likely it is to hold on a few pages by chance and fail on the next; 1 is the most trusted.
    doubt: float
    #: Brings a value that a user typed to the form that `read` gives.
    spelled: Callable[[str], str] = str.strip
    #: Whether `read` looks at nothing but the spot's element, so that its answer can be shared.
    of_element: bool = False


@dataclass(frozen=True, slots=True)
class Builder:
    name: str
    clues: Sequence[Clue]


@lru_cache(maxsize=8192)
def wording(text: str) -> str:
    """A label without its case, punctuation and plural. Numbers become 0, except a short one at the end: ISBN-13."""
    words = " ".join(words_of(text.replace("(s)", "")))
    words = _COUNT.sub("0", words)
    return words[:-1] if len(words) > 4 and words[-1] == "s" and words[-2] not in "sui " else words


def selectors(node: Node) -> list[str]:
    """The CSS selectors that name an element by one attribute."""
    if not node.attrs:
        return []
    names = [f".{name}" for name in classes_of(node)[:4]]
    names += [f"#{name}"] if (name := node.attrs.get("id")) else []
    names += [f"[{key}={value}]" for key in _NAMING_ATTRIBUTES if (value := node.attrs.get(key))]
    return [_SERIAL.sub("*", name) for name in names]


def _above(node: Node, most: int = REACH) -> list[Node]:
    return [above for above in islice(node.lineage(), most) if above.parent]


def _path(_: SpanIndex, spot: TextSpan) -> list[str]:
    tags = [node.tag for node in _above(spot.node)][::-1]
    return [" > ".join(tags[-length:]) for length in sorted({1, 2, 3, 5, REACH})]


def _position(surface: SpanIndex, spot: TextSpan) -> list[str]:
    steps = [f"{node.tag}[{surface.elements.rank(node)}]" for node in _above(spot.node, 6)][::-1]
    return [" > ".join(steps[-length:]) for length in (1, 2, 3, 6)]


def _link(_: SpanIndex, spot: TextSpan) -> list[str]:
    """Where the spot's link leads: its scheme, or its first folder."""
    target = next((node.attrs.get("href") for node in _above(spot.node, 3) if node.tag == "a"), None)
    try:
        parts = urlsplit(target) if target else None
    except ValueError:
        parts = None
    if parts is None:
        return []
    if parts.scheme not in ("", "http", "https"):
        return [f"{parts.scheme}:"]
    return ["any", "/" + _DIGITS.sub("0", parts.path.strip("/.").partition("/")[0])]


def _said(surface: SpanIndex, *spots: TextSpan | Node | None) -> list[str]:
    """Those of some texts that could be part of the template: short, in words, and not the page's title."""
    text, body = surface.page.text, len(surface.page.title)
    spans = ((spot.start, spot.end) for spot in spots if spot and spot.start >= body)
    texts = (wording(text[start:end]) for start, end in spans if end - start <= LONGEST_LABEL)
    return [words for words in texts if words.strip("0123456789 ")]


def _label(surface: SpanIndex, spot: TextSpan) -> list[str]:
    """The text before the spot, or before its series, if that is set as a label."""
    number = min(surface.number(spot.start), len(surface.texts) - 1)
    label = surface.before(surface.texts[surface.series[number]].start)
    if label is None:
        return []
    line = surface.page.block_at(label.start)
    marked = label.node.tag in ("th", "dt", "b", "strong", "label") or line.bold or line.level > 2
    marked = marked or ":" in surface.page.text[label.end - 1 : label.end + 2]
    return _said(surface, label) if marked or "label" in (label.node.attrs.get("class") or "").lower() else []


def _section(surface: SpanIndex, spot: TextSpan) -> list[str]:
    """The texts that open the nearest elements around the spot, and its heading."""
    starts = list(dict.fromkeys(node.start for node in _above(spot.node, 6)))[:3]
    openings = [opening for start in starts if (opening := surface.after(start)) and opening.start < spot.start]
    heading = layout_of(surface.page).sections.heading_above(surface.page.block_at(spot.start))
    return _said(surface, *openings, heading.node if heading and heading.level < IMPLIED_HEADING else None)


def _edge_word(surface: SpanIndex, spot: TextSpan, place: int) -> list[str]:
    words = surface.page.text[spot.start : spot.end].split()
    return [word] if len(words) > 1 and (word := wording(words[place])).isalpha() else []


def _look(surface: SpanIndex, spot: TextSpan) -> list[str]:
    page = surface.page
    line = page.block_at(spot.start)
    looks = ["hidden" if line.hidden else "visible"]
    looks += [f"h{line.level}"] if 0 < line.level < IMPLIED_HEADING else []
    looks += ["bold"] if line.bold or spot.node.tag in ("b", "strong") else []
    looks += ["italic"] if spot.node.tag in ("i", "em", "cite") else []
    looks += ["opens line"] if spot.start == line.start else []
    if line.index and spot.end - spot.start > 3 and surface.text_of(spot).lower() in page.title.lower():
        looks.append("in title")
    return looks


def _shape(surface: SpanIndex, spot: TextSpan) -> list[str]:
    return [shape] if spot.end - spot.start <= LONGEST_LABEL and (shape := pattern_of(surface.text_of(spot))) else []


def _row(surface: SpanIndex, spot: TextSpan) -> list[str]:
    place = surface.cell(spot)
    return _said(surface, place[0].row_header(place[1])) if place else []


def _column(surface: SpanIndex, spot: TextSpan) -> list[str]:
    place = surface.cell(spot)
    return _said(surface, place[0].column_header(place[1])) if place else []


def _column_number(surface: SpanIndex, spot: TextSpan) -> list[str]:
    place = surface.cell(spot)
    return [str(place[0].places[place[1]][1] + 1)] if place else []


TAG_PATH = (
    Clue("element", lambda _, spot: selectors(spot.node), 1.2, of_element=True),
    Clue("parent", lambda _, spot: [s for n in _above(spot.node, 3)[1:] for s in selectors(n)], 1.4, of_element=True),
    Clue("inside", lambda _, spot: [s for n in _above(spot.node)[3:] for s in selectors(n)], 1.7, of_element=True),
    Clue("path", _path, 1.7, lambda path: " > ".join(path.replace(">", " ").split()), of_element=True),
    Clue("position", _position, 2.6, lambda path: " > ".join(path.replace(">", " ").split()), of_element=True),
    Clue("link", _link, 1.6, of_element=True),
)
SURROUNDING_TEXT = (
    Clue("label", _label, 1.0, wording),
    Clue("after", lambda surface, spot: _said(surface, surface.before(spot.start)), 1.5, wording),
    Clue("before", lambda surface, spot: _said(surface, surface.after(spot.end)), 2.1, wording),
    Clue("section", _section, 1.7, wording),
    Clue("first_word", lambda surface, spot: _edge_word(surface, spot, 0), 2.2, wording),
    Clue("last_word", lambda surface, spot: _edge_word(surface, spot, -1), 2.2, wording),
)
APPEARANCE = (
    Clue("look", _look, 1.5),
    Clue("type", lambda surface, spot: filter(None, [kind_of(surface.text_of(spot).strip(":|, "))]), 1.5),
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
    clue: str
    value: str


Structure = frozenset[ClueValue]


def build(surface: SpanIndex, examples: Sequence[TextSpan], builders: Iterable[Builder] = BUILDERS) -> Structure:
    """The most specific structure that the builders can make to cover the examples."""
    clues = [clue for builder in builders for clue in builder.clues]
    return frozenset.intersection(
        *(frozenset(ClueValue(c.name, value) for c in clues for value in c.read(surface, spot)) for spot in examples)
    )


def members(surface: SpanIndex, structure: Iterable[ClueValue], spots: Sequence[TextSpan]) -> Sequence[TextSpan]:
    """Those of the spots that a structure selects."""
    for name, value in structure:
        read = CLUES[name].read
        spots = [spot for spot in spots if value in read(surface, spot)]
    return spots


class ClueIndex:
    """Answers many conditions about one page. A set of spots is an integer with a bit for each."""

    def __init__(self, surface: SpanIndex, take: Take) -> None:
        self.surface = surface
        self.spots = surface.spots(take)
        self.everything = (1 << len(self.spots)) - 1
        self._numbers: dict[str, dict[str, list[int]]] = {}
        self._masks: dict[ClueValue, int] = {}

    def meeting(self, structure: Iterable[ClueValue]) -> int:
        mask = self.everything
        for condition in structure:
            if condition not in self._masks:
                self._masks[condition] = bits_of(self._read(condition.clue).get(condition.value, ()))
            mask &= self._masks[condition]
        return mask

    def spots_in(self, mask: int) -> Iterator[TextSpan]:
        return map(self.spots.__getitem__, places_of(mask))

    def _read(self, name: str) -> dict[str, list[int]]:
        if name not in self._numbers:
            clue, surface = CLUES[name], self.surface
            numbers: dict[str, list[int]] = defaultdict(list)
            shared: dict[Node, Iterable[str]] = {}
            for number, spot in enumerate(self.spots):
                if not clue.of_element or (values := shared.get(spot.node)) is None:
                    values = shared[spot.node] = clue.read(surface, spot)
                for value in values:
                    numbers[value].append(number)
            self._numbers[name] = numbers
        return self._numbers[name]


class ClueIndexes(dict[Take, ClueIndex]):
    """A page's index for each kind of spot, made when it is first needed."""

    def __init__(self, surface: SpanIndex) -> None:
        self.surface = surface

    def __missing__(self, take: Take) -> ClueIndex:
        self[take] = ClueIndex(self.surface, take)
        return self[take]
