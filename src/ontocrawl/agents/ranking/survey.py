"""Describes the spans of a page's text where it may have a value, whatever the slot.

Each place has a text for each `Cue`, such as its label, and numbers that say how it is set.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from itertools import islice
from math import log1p
from operator import or_
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ontocrawl.agents.conditions.labels import split_entries
from ontocrawl.agents.conditions.surroundings import subject_lines
from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.ranking.cues import texts_of
from ontocrawl.agents.ranking.fields import LONGEST_VALUE
from ontocrawl.agents.site import url_words
from ontocrawl.domain.concepts import Matcher
from ontocrawl.domain.default_words import lead_words
from ontocrawl.late import late_compile
from ontocrawl.layout.labels import Pair, Tie
from ontocrawl.layout.sections import Section
from ontocrawl.page import Block, Node, Region, Span
from ontocrawl.page.model import node_at
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_table
from ontocrawl.urls import host_of, path_of
from ontocrawl.values import Found
from ontocrawl.values.cutting import between

#: The lines of a page that are surveyed, and the characters of a line that is taken apart.
MOST_LINES, LONGEST_LINE = 10_000, 400
#: The longest line that can be a label.
LONGEST_LABEL = 60
#: The words before and after a value that may say what it is.
WORDS_BESIDE = 3
#: An element is a value's own while it has at most this many other characters; this many more are around it.
SPARE, OUTER_ELEMENTS = 30, 3
MOST_PIECES = 30
#: The characters of an element's names that are read.
LONGEST_NAMES = 200
#: A line's rank among those that are set like it is counted up to this, and gives it a format of its own up to that.
MOST_ALIKE, LAST_RANK = 20, 8

_NAMING = ("class", "id", "itemprop", "property", "rel", "aria-label", "title", "data-testid", "data-test")
_SEPARATOR = late_compile(r"\s[-–—·•/»›>]+\s|\s?[|•·»]\s?|:\s|;\s")
_CLAUSE_END = late_compile(r"[|•·;]|[.!?] ")
_MARKED_TIES = (Tie.COLON, Tie.TERM, Tie.ROW, Tie.COLUMN)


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


class Survey:
    """Get it from `survey_of`."""

    def __init__(self, context: PageContext) -> None:
        self._context, self._page, self._layout = context, context.page, context.layout
        self.lines = self._page.blocks[:MOST_LINES]
        self._texts = texts_of(context)
        self._places: dict[Span, TextPlace] = {}
        self._pieces: dict[Block, list[TextPlace]] = {}
        self._pairs: dict[Block, list[Pair]] = {}
        self._section_cues: dict[Section, int] = {}
        self._parts: dict[Node | None, int] = {None: 0}
        self._names: dict[Node, str] = {}

    @cached_property
    def subject(self) -> Block | None:
        """The line that names what the page is about."""
        return next(iter(subject_lines(self._context) or self._context.regions["headline"]), None)

    @cached_property
    def line_cues(self) -> NDArray[np.intp]:
        """For each line, the numbers of its opening words, of its headings, and of the names of its elements."""
        cues = [(self._texts[b.text[:LONGEST_LABEL]], self._headings(b), self._names_in(b)) for b in self.lines]
        return np.array(cues, np.intp).reshape(-1, 3)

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

    def features(self, place: TextPlace) -> list[float]:
        """Return the numbers that `SPAN_FEATURES` names."""
        if place.features is None:
            place.features = [*self._setting(place), *self._position(place), *self._company(place)]
            parts = self._parts_around(place.node)
            place.features += [parts >> at & 1 for at in range(len(PAGE_PARTS))]
        return place.features

    def label_at(self, offset: int) -> str:
        """Return the folded words that are marked as the label of what stands at an offset."""
        pair = self._pair_at(self._page.block_at(offset), offset)
        return self._layout.folded[slice(*pair.label)] if pair and pair.is_marked else ""

    def format_at(self, start: int, end: int, is_ranked: bool) -> int:
        """Return a hash of where a span stands, which is the same on the pages of one template.

        With `is_ranked`, lines that are set alike and have no label are told apart by their order.
        """
        block, label = self._page.block_at(start), self.label_at(start)
        edges = start == block.start, end >= block.end
        rank = min(self._rank_among_alike(block), LAST_RANK) if is_ranked and not label else 0
        return crc32(f"{self._layout.formats.at(start, end)} {label} {edges} {rank}".encode(errors="replace"))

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
            yield from ((element.start, element.end) for element in self._elements_in(block, MOST_PIECES))
        first, _, rest = text.partition(" ")
        if rest and first.lower() in lead_words():
            yield block.start + len(first) + 1, block.start + max(pieces[0][1], len(first) + 2)

    def _pairs_of(self, block: Block) -> list[Pair]:
        if (found := self._pairs.get(block)) is None:
            found = self._pairs[block] = self._layout.labels.of(block.start, block.end)
        return found

    def _pair_at(self, block: Block, offset: int) -> Pair | None:
        pairs = (pair for pair in self._pairs_of(block) if pair.value[0] <= offset < pair.value[1])
        return max(pairs, key=lambda pair: (pair.is_marked, pair.label[0]), default=None)

    def _rank_among_alike(self, block: Block) -> int:
        return sum(other.index < block.index for other in self._layout.formats.alike(block)[:MOST_ALIKE])

    def _headings(self, block: Block) -> int:
        section = self._layout.sections.at(block)
        if (found := self._section_cues.get(section)) is None:
            headings = (own.heading for own in islice(section.lineage(), 2))
            short = (b.text for b in headings if b and len(b.text) <= LONGEST_LABEL and b is not self.subject)
            found = self._section_cues[section] = self._texts["\n".join(short)]
        return found

    def _names_in(self, block: Block) -> int:
        """Return the number of the names of a line's elements: its own, those above it, and the first within it."""
        node, names = block.node, self._names_from(block.node, OUTER_ELEMENTS)
        if node.children and len(block.text) <= LONGEST_LINE:
            names += "".join(map(self._names_of, self._elements_in(block, MOST_PIECES // 3)))
        return self._texts[names]

    def _names_from(self, node: Node | None, levels: int) -> str:
        names = ""
        while node is not None and levels:
            names, node, levels = names + self._names_of(node), node.parent, levels - 1
        return names

    def _elements_in(self, block: Block, most: int) -> list[Node]:
        """Return the first elements that have text within a line."""
        pending = self._context.scan.elements_in(block.node.children, block)[::-1]
        found: list[Node] = []
        while pending and len(found) < most:
            if (node := pending.pop()).start < node.end:
                if node.end <= block.end:
                    found.append(node)
                if node.start < block.end:
                    pending += node.children[::-1]
        return found

    def _new_place(self, start: int, end: int) -> TextPlace:
        text, block, number = self._page.text, self._page.block_at(start), self._texts.__getitem__
        node = node_at(block, start, min(end, block.end))
        pair = self._pair_at(block, start)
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
        above, below = map(self._texts.__getitem__, texts)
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
        return "".join(own), "".join(outer), link

    def _names_of(self, node: Node) -> str:
        if (names := self._names.get(node)) is None:
            names, attributes = "", node.attrs
            for name in _NAMING if attributes else ():
                if name in attributes and (value := attributes[name]):
                    names += _name_lines(value)
            self._names[node] = names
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
                names = f"{element.tag} {element.attrs.get('class') or ''} {element.attrs.get('id') or ''}"
                parts = reduce(or_, map(_parts_named, names[:LONGEST_NAMES].split()), parts)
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
        near = (self._layout.neighbour(block, step) for step in (-2, -1, 1, 2))
        heading = self._layout.sections.at(block).heading
        return [
            len(formats.alike(block)),
            self._rank_among_alike(block),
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


@memoised
def _name_lines(attribute: str) -> str:
    """Return a line of words for each class in an attribute."""
    return "".join([f"{url_words(name)}\n" for name in attribute[:LONGEST_NAMES].split()[:6]])


@memoised
def _link_words(href: str) -> str:
    """Return the folders of a link's path, and the names in its query."""
    path = path_of(href) if "://" in href else href.partition("?")[0]
    steps = [*path.strip("/").split("/")[-3:-1], *re.findall(r"[?&](\w+)=", href)[:3]]
    return "\n".join(url_words(step) for step in steps if step.isprintable() and not step.isdigit())


@cache
def _part_matcher() -> Matcher:
    return Matcher({part: words.split() for part, words in word_table(__package__, "page_parts").items()})


@memoised
def _parts_named(name: str) -> int:
    matches = _part_matcher().match_folded(key(url_words(name)))
    return sum(1 << at for at, part in enumerate(PAGE_PARTS) if part in matches.spans)
