"""Describes the places where a page may have a value, whatever the slot: spans of its text, and fields of its markup.

Each place has a text for each `Cue`, such as its label, and numbers that say how it is set. Texts are kept once, by
number, so that a vocabulary weighs each of them once.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from itertools import islice
from math import log1p

from ontocrawl.agents.conditions.labels import split_entries
from ontocrawl.agents.conditions.surroundings import subject_lines
from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.site import url_words
from ontocrawl.domain.concepts import Matcher
from ontocrawl.domain.default_words import lead_words
from ontocrawl.layout.labels import Pair, Tie
from ontocrawl.layout.sections import Section
from ontocrawl.page import Block, Node, Region, Span
from ontocrawl.page.markup import Item, Literal, Syntax, markup_of
from ontocrawl.page.markup.graph import MAIN, paths_of
from ontocrawl.page.markup.vocabulary import gloss_of
from ontocrawl.page.model import node_at
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_set, word_table
from ontocrawl.urls import host_of, path_of
from ontocrawl.values import Found
from ontocrawl.values.cutting import between

#: The lines and markup fields of a page that are surveyed, and the characters of a line that is taken apart.
MOST_LINES, MOST_FIELDS, LONGEST_LINE = 2500, 600, 400
#: The longest line that can be a label, and the longest text that can be a value.
LONGEST_LABEL, LONGEST_VALUE = 60, 2000
#: The words before and after a value that may say what it is.
WORDS_BESIDE = 3
#: An element is a value's own while it has at most this many other characters; this many more are around it.
SPARE, OUTER_ELEMENTS = 30, 3
MOST_PIECES = 30

_NAMING = ("class", "id", "itemprop", "property", "rel", "aria-label", "title", "data-testid", "data-test")
_SEPARATOR = re.compile(r"\s[-–—·•/»›>]+\s|\s?[|•·»]\s?|:\s|;\s")
_CLAUSE_END = re.compile(r"[|•·;]|[.!?] ")
_MARKED_TIES = (Tie.COLON, Tie.TERM, Tie.ROW, Tie.COLUMN)
#: Properties that only hold the value of the one above them.
_INNER_STEPS = frozenset({"name", "value", "text", "url", "title", "amount"})


class Cue(IntEnum):
    """The texts around a value that may say what it is."""

    LABEL = 0
    BEFORE = 1
    AFTER = 2
    LINE_BEFORE = 3
    LINE_AFTER = 4
    HEADING = 5
    ELEMENT = 6
    OUTER_ELEMENT = 7
    LINK = 8


class FieldCue(IntEnum):
    """The same for a field of markup: its property, what schema.org says of that, and the way to it."""

    PROPERTY = 0
    GLOSS = 1
    PATH = 2


PAGE_PARTS = (
    "aside",
    "comment",
    "menu",
    "breadcrumb",
    "footer",
    "control",
    "caption",
    "facts",
    "main",
    "title",
    "header",
)
SPAN_FEATURES = (
    *("in_title", "in_top", "in_navigation", "in_footer", "hidden", "struck", "heading_level", "bold"),
    *("line_share", "line_length", "opens_line", "closes_line", "own_element", "linked", "links_away"),
    *("position", "lines_from_subject", "distance_from_subject", "elements_from_subject"),
    *("lines_alike", "rank_among_alike", "neighbours_alike", "in_list_item", "in_cell", "lines_below_heading"),
    *("label_marked", "label_fits", "is_label"),
    *(f"part_{part}" for part in PAGE_PARTS),
)
FIELD_FEATURES = (
    "in_meta_tag",
    "in_attributes",
    "in_main_item",
    "in_side_item",
    "path_length",
    "rank_in_field",
    "values_in_field",
)


@dataclass(slots=True, eq=False)
class TextPlace:
    """A span of the page. `cues` are the numbers of its texts, by `Cue`."""

    start: int
    end: int
    block: Block
    node: Node
    cues: tuple[int, ...]
    pair: Pair | None
    #: Whether it is one of the pieces that commas part.
    is_entry: bool = False
    features: list[float] | None = field(default=None, repr=False)


@dataclass(slots=True, eq=False)
class FieldPlace:
    """A value in the page's markup. `name` is its field's, as a template would ask for it."""

    name: str
    item: Item | None
    value: Literal
    cues: tuple[int, ...]
    #: The number of the text that names its item's types.
    item_type: int
    #: Whether it is of something beside the page's thing, such as a review or a picture.
    is_aside: bool
    features: list[float]


class Survey:
    """Get it from `survey_of`."""

    def __init__(self, context: PageContext) -> None:
        self._context, self._page, self._layout = context, context.page, context.layout
        self.lines = self._page.blocks[:MOST_LINES]
        #: The number of each text. It only grows.
        self.texts: dict[str, int] = {"": 0}
        self._listed: list[str] = []
        self._places: dict[Span, TextPlace] = {}
        self._pieces: dict[Block, list[TextPlace]] = {}
        self._pairs: dict[Block, list[Pair]] = {}
        self._section_cues: dict[Section, int] = {}
        self._parts: dict[Node | None, int] = {None: 0}
        self._names: dict[Node, str] = {}

    def number(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def text(self, number: int) -> str:
        if number >= len(self._listed):
            self._listed = list(self.texts)
        return self._listed[number]

    @cached_property
    def subject(self) -> Block | None:
        """The line that names what the page is about."""
        return next(iter(subject_lines(self._context) or self._context.regions["headline"]), None)

    @cached_property
    def line_cues(self) -> list[tuple[int, int, int]]:
        """For each line, the numbers of its opening words, of its headings, and of the names of its elements."""
        return [(self.number(b.text[:LONGEST_LABEL]), self._headings(b), self._names_in(b)) for b in self.lines]

    def pieces(self, block: Block) -> list[TextPlace]:
        """Return the spans of a line that could be a value without a shape: all of it, and what is set apart in it."""
        if (found := self._pieces.get(block)) is None:
            labelled = (pair.value for pair in self._pairs_of(block) if pair.is_marked)
            found = self._pieces[block] = [
                self.place(*span) for span in dict.fromkeys([*self._spans(block), *labelled])
            ]
        return found

    def entries(self, place: TextPlace) -> list[TextPlace]:
        """Return the entries of a span that lists several in one line."""
        spans = list(islice(split_entries(self._context, [(place.start, place.end)]), MOST_PIECES))
        found = [self.place(start, end) for start, end in spans] if len(spans) > 1 else []
        for entry in found:
            entry.is_entry = True
        return found

    def place(self, start: int, end: int) -> TextPlace:
        if (found := self._places.get((start, end))) is None:
            found = self._places[start, end] = self._new_place(start, end)
        return found

    @cached_property
    def fields(self) -> list[FieldPlace]:
        """The main item's values, then those of the other items, then the meta tags."""
        markup = markup_of(self._page)
        own_types = set(markup.main.types if markup.main else ())  # another item of its type is another thing
        kinds = ((next(iter(item.types), ""), item) for item in markup.items if item is not markup.main)
        others = [(kind, item) for kind, item in kinds if kind not in own_types]
        items = [*([(MAIN, markup.main)] if markup.main else []), *others]
        stated = [(f"{kind}.{path}", item, value) for kind, item in items for path, value in paths_of(item)]
        meta = (
            (name, own) for name, own in self._page.meta.items() if name not in word_set(__package__, "technical_tags")
        )
        tags = [(name, None, Literal(value, Syntax.META)) for name, own in meta for value in own]
        values = [*stated[:MOST_FIELDS], *tags[:MOST_FIELDS]]
        counts, seen, places = Counter(name for name, _, _ in values), Counter[str](), []
        for name, item, value in values:
            is_aside = not word_set(__package__, "side_properties").isdisjoint(name.lower().split(".")[:-1])
            kind = [value.syntax is Syntax.META, value.span is not None, item is not None and item is markup.main]
            features = [*kind, is_aside, name.count(".") if item else 0, seen[name], counts[name]]
            cues = tuple(map(self.number, _field_cues(name, item.types if item else None)))
            item_type = self.number("\n".join(map(url_words, item.types))) if item else 0
            places.append(FieldPlace(name, item, value, cues, item_type, is_aside, list(map(float, features))))
            seen[name] += 1
        return places

    def features(self, place: TextPlace) -> list[float]:
        """Return the numbers that `SPAN_FEATURES` names."""
        if place.features is None:
            place.features = [*self._setting(place), *self._position(place), *self._company(place)]
            parts = self._parts_around(place.node)
            place.features += [parts >> at & 1 for at in range(len(PAGE_PARTS))]
        return place.features

    def _spans(self, block: Block) -> Iterator[Span]:
        node, text = block.node, block.text
        is_broken = (
            0 < block.level < 7 and node.start == block.start and block.end < node.end < block.end + LONGEST_LINE
        )
        yield block.start, node.end if is_broken else min(block.end, block.start + LONGEST_VALUE)
        if len(text) > LONGEST_LINE:
            return
        pieces = between(_SEPARATOR, text)[:MOST_PIECES]
        if len(pieces) > 1:
            pieces += [(0, pieces[-2][1]), (pieces[1][0], len(text))]
            yield from ((block.start + start, block.start + end) for start, end in pieces if start < end)
        if node.children:
            yield from ((element.start, element.end) for element in islice(self._elements_in(block), MOST_PIECES))
        first, _, rest = text.partition(" ")
        if rest and first.lower() in lead_words():
            yield block.start + len(first) + 1, block.start + max(pieces[0][1], len(first) + 2)

    def _pairs_of(self, block: Block) -> list[Pair]:
        if (found := self._pairs.get(block)) is None:
            found = self._pairs[block] = self._layout.labels.of(block.start, block.end)
        return found

    def _headings(self, block: Block) -> int:
        section = self._layout.sections.at(block)
        if (found := self._section_cues.get(section)) is None:
            headings = (own.heading for own in islice(section.lineage(), 2))
            short = (b.text for b in headings if b and len(b.text) <= LONGEST_LABEL and b is not self.subject)
            found = self._section_cues[section] = self.number("\n".join(short))
        return found

    def _names_in(self, block: Block) -> int:
        """Return the number of the names of a line's elements: its own, those above it, and the first within it."""
        node = block.node
        elements = [*islice(node.lineage(), OUTER_ELEMENTS)]
        if node.children and len(block.text) <= LONGEST_LINE:
            elements += islice(self._elements_in(block), MOST_PIECES // 3)
        return self.number("\n".join([self._names_of(element) for element in elements if element.attrs]))

    def _elements_in(self, block: Block) -> Iterator[Node]:
        children = self._context.scan.elements_in(block.node.children, block)
        return (one for child in children for one in child.walk() if one.start < one.end <= block.end)

    def _new_place(self, start: int, end: int) -> TextPlace:
        text, block, number = self._page.text, self._page.block_at(start), self.number
        node = node_at(block, start, min(end, block.end))
        pairs = (p for p in self._pairs_of(block) if p.value[0] <= start < p.value[1])
        pair = max(pairs, key=lambda pair: (pair.is_marked, pair.label[0]), default=None)
        label = number(text[slice(*pair.label)]) if pair and pair.tie is not Tie.LINE_BEFORE else 0
        before = after = 0
        if start > block.start:
            clause = _CLAUSE_END.split(text[max(block.start, start - LONGEST_LABEL) : start])[-1]
            before = number(" ".join(clause.split()[-WORDS_BESIDE:]))
        if end < block.end:
            clause = _CLAUSE_END.split(text[end : min(block.end, end + LONGEST_LABEL)])[0]
            after = number(" ".join(clause.split()[: WORDS_BESIDE - 1]))
        own, outer, link = self._elements(node, end - start)
        cues = label, before, after, *self._cues_of_line(block), number(own), number(outer), number(link)
        return TextPlace(start, end, block, node, cues, pair)

    def _cues_of_line(self, block: Block) -> tuple[int, int, int]:
        lines = self._layout.neighbour(block, -1), self._layout.neighbour(block, 1)
        # A line such as "3 bedrooms" has its own value, and labels no other.
        texts = (b.text if b and len(b.text) <= LONGEST_LABEL and not b.text[:1].isdigit() else "" for b in lines)
        above, below = map(self.number, texts)
        return above, below, self._headings(block)

    def _elements(self, node: Node, length: int) -> tuple[str, str, str]:
        """Return the names of a span's own elements and of those around them, and the path that it links to."""
        own: list[str] = []
        outer: list[str] = []
        link, element, left = "", node, OUTER_ELEMENTS
        while element.parent is not None and left:
            is_own = element.end - element.start <= length + SPARE
            left -= not is_own
            if element.attrs:
                (own if is_own else outer).append(self._names_of(element))
                if element.tag == "a" and not link:
                    link = _link_words(element.attrs.get("href") or "")
            element = element.parent
        return "\n".join(own), "\n".join(outer), link

    def _names_of(self, node: Node) -> str:
        if (names := self._names.get(node)) is None:
            stated = (value for name in _NAMING if (value := node.attrs.get(name)))
            names = self._names[node] = "\n".join(map(_name_lines, stated))
        return names

    def _parts_around(self, node: Node | None) -> int:
        """Return the `PAGE_PARTS` that an element is in, as bits. One around most of the page is no part of it."""
        unknown = []
        while node is not None and node not in self._parts:
            unknown.append(node)
            node = node.parent
        parts = self._parts[node]
        for element in reversed(unknown):
            if element.end - element.start < 0.6 * len(self._page.text):
                parts |= _parts_named(f"{element.tag} {element.attrs.get('class')} {element.attrs.get('id')}")
            self._parts[element] = parts
        return parts

    def _setting(self, place: TextPlace) -> list[float]:
        block, start, end = place.block, place.start, place.end
        link = self._context.scan.link_over(Found(start, end, None))
        return [
            *(block.region is region for region in (Region.TITLE, Region.TOP, Region.NAVIGATION, Region.FOOTER)),
            block.hidden,
            self._page.is_struck(start, end),
            block.level or 8,
            block.bold or place.node.tag in ("b", "strong"),
            (end - start) / len(block.text) if block.text else 0,
            len(block.text),
            start == block.start,
            end >= block.end,
            (place.node.start, place.node.end) == (start, end),
            link is not None,
            link is not None and host_of(link.url) != host_of(self._page.url),
        ]

    def _position(self, place: TextPlace) -> list[float]:
        subject, position = self.subject, place.start / max(len(self._page.text), 1)
        if subject is None:
            return [position, place.block.index, log1p(place.start), -1]
        steps = self._steps_above_subject
        shared = next((steps[node] for node in place.node.lineage() if node in steps), len(steps))
        return [position, place.block.index - subject.index, log1p(abs(place.start - subject.start)), shared]

    @cached_property
    def _steps_above_subject(self) -> dict[Node, int]:
        """For each element around the subject, how many ever larger ones lie between them."""
        steps: dict[Node, int] = {}
        sizes: set[int] = set()
        for node in self.subject.node.lineage() if self.subject else ():
            sizes.add(node.end - node.start)
            steps[node] = len(sizes) - 1
        return steps

    def _company(self, place: TextPlace) -> list[float]:
        block, pair, formats = place.block, place.pair, self._layout.formats
        alike = formats.alike(block)
        near = (self._layout.neighbour(block, step) for step in (-2, -1, 1, 2))
        heading = self._layout.sections.at(block).heading
        return [
            len(alike),
            sum(other.index < block.index for other in alike[:20]),
            sum(other is not None and formats.of(other) == formats.of(block) for other in near),
            block.item is not None and block.item.tag == "li",
            block.item is not None and block.item.tag in ("td", "th", "dd"),
            block.index - heading.index if heading else -1,
            0 if pair is None else 1 + pair.is_marked + (pair.tie in _MARKED_TIES),
            0 if pair is None else (place.end - place.start) / (pair.value[1] - pair.value[0]),
            any(own.is_marked and own.label[0] == place.start for own in self._layout.labels.in_line(block)),
        ]


@once_per_page
def survey_of(context: PageContext) -> Survey:
    return Survey(context)


@lru_cache(maxsize=20_000)
def _name_lines(attribute: str) -> str:
    """Return a line of words for each class in an attribute."""
    return "\n".join(url_words(name) for name in attribute[:200].split()[:6])


@lru_cache(maxsize=4096)
def _link_words(href: str) -> str:
    """Return the folders of a link's path, and the names in its query."""
    path = path_of(href) if "://" in href else href.partition("?")[0]
    steps = [*path.strip("/").split("/")[-3:-1], *re.findall(r"[?&](\w+)=", href)[:3]]
    return "\n".join(url_words(step) for step in steps if step.isprintable() and not step.isdigit())


@lru_cache(maxsize=4096)
def _field_cues(name: str, types: tuple[str, ...] | None) -> tuple[str, str, str]:
    """Return the texts by `FieldCue`. `types` are those of the field's item, or None for a meta tag."""
    steps = [step for step in re.split(r"[.:]", name) if step][types is not None :] or [name]
    own = 2 if types is not None and len(steps) > 1 and steps[-1].lower() in _INNER_STEPS else 1
    # schema.org calls an event's status `eventStatus`, and a rating's number `ratingValue`.
    words = url_words(steps[-own]).split()
    telling = [word for word in words if word.title() not in (*(types or ()), "Value")] or words
    return " ".join(telling), gloss_of(steps[-own]), "\n".join(map(url_words, steps[:-own]))


@cache
def _part_matcher() -> Matcher:
    return Matcher({part: words.split() for part, words in word_table(__package__, "page_parts").items()})


@lru_cache(maxsize=20_000)
def _parts_named(names: str) -> int:
    matches = _part_matcher().match_folded(key(url_words(names[:300])))
    return sum(1 << at for at, part in enumerate(PAGE_PARTS) if part in matches.spans)
