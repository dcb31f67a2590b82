"""Groups tagged lines into entries: each has one title, as many other fields as it can, and keeps to the markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf
from statistics import median_high
from typing import NamedTuple

from ontocrawl.page import Node, Span
from ontocrawl.scholarly.citations.tagging.table import TITLE, TaggedField, TaggedLine, TokenTable
from ontocrawl.scholarly.citations.tagging.tokens import children_within

#: An entry has at most this many lines with fields.
MOST_LINES = 8
#: Lines that show both a title and authors more strongly than this are not tried as one entry.
TWICE = 1.9
#: What a field adds to an entry, and what each repeat of it costs.
WORTH = {"title": 2.0, "author": 1.6, "venue": 1.0, "date": 0.4}
REPEAT = {"title": 0.6, "author": 1.0, "venue": 0.2, "date": 0.2}
#: What an entry costs, and what it gains by having a title, authors and a source.
ENTRY, COMPLETE = 1.9, 0.6
#: What it gains by being an element of its own, and loses by straddling a stronger break than those at its ends.
ENCLOSED, STRADDLING = 0.8, 2.2
#: What it loses by ending at a weaker break than most of its section's entries do, if there are so many.
UNUSUAL, FEWEST_BREAKS = 1.0, 4
#: What a title is worth alone, if it is known from elsewhere or set like titles that are.
BARE_TITLE = 0.05
#: What it gains by opening as its section does, which only breaks ties, or with a badge; and what each line costs.
SAME_OPENING, BADGE_FIRST, PER_LINE = 0.02, 0.45, 0.02
#: A title of fewer words than the first, or more than the second, counts for less. A badge has at most the third.
FULL_TITLE, LONGEST_TITLE, LONGEST_BADGE = 4, 32, 3
#: Among an entry's titles, what one gains by a hint and by a style of its own, and loses for each before it.
HINTED_TITLE, STYLED_TITLE, LATER_TITLE = 0.5, 0.15, 0.1
#: How much less close two lines are, in levels of markup, if a blank line, picture or rule parts them.
SPACED = 0.5
#: Fields of this probability show where a line's next entry begins.
SURE = 0.8

#: What each label shows.
_SHOWN = {label: label for label in WORTH} | {"genre": "venue", "publisher": "venue"}


@dataclass(slots=True, eq=False)  # never changed; not frozen, for speed
class CitationEntry:
    """The fields that cite one work."""

    title: TaggedField
    fields: list[TaggedField]
    #: From its first line to its last, with those between that have no fields.
    lines: list[TaggedLine]

    @property
    def start(self) -> int:
        return self.fields[0].start

    @property
    def end(self) -> int:
        return self.fields[-1].end

    def of(self, *labels: str) -> list[TaggedField]:
        """Return the fields that have one of some labels."""
        return [field for field in self.fields if field.label in labels]


class _FieldLine(NamedTuple):
    """A line with fields, and how strongly it shows each kind."""

    place: int
    fields: list[TaggedField]
    shows: dict[str, float]
    #: The strength of such a title changes with its hints, even if it is not tagged again.
    has_short_title: bool


class EntryFinder:
    """Groups a table's lines, again after each tagging. What a tagging has left as it was is not worked out again."""

    def __init__(self, tokens: TokenTable) -> None:
        self._tokens = tokens
        #: The parts of the lines, by their first fields, which tagging replaces.
        self._parts: dict[TaggedField, list[_FieldLine]] = {}
        self._gaps: dict[tuple[int, int], float] = {}

    def entries(self) -> list[CitationEntry]:
        """Return the entries in the lines as they are now tagged. No entry runs over a heading."""
        sections = ((section, run) for run in self._tokens.runs for section in self._sections(run))
        return [entry for section, run in sections for entry in self._cut(section, run)]

    def _sections(self, lines: Sequence[TaggedLine]) -> Iterator[list[_FieldLine]]:
        section: list[_FieldLine] = []
        for place, line in enumerate(lines):
            parts = self._parts.get(line.fields[0])
            if parts is None or any(part.has_short_title for part in parts):
                parts = self._parts[line.fields[0]] = _parts_of(line, place)
            if line.block and line.block.is_declared_heading and not any(p.shows.keys() - {"date"} for p in parts):
                yield section
                section = []
            else:
                section += parts
        yield section

    def _cut(self, parts: list[_FieldLine], lines: Sequence[TaggedLine]) -> list[CitationEntry]:
        """Return a section's entries. If most have one kind of break between them, cut again with that preferred."""
        if not any("title" in part.shows for part in parts):
            return []
        gaps = [-1.0, *(self._gap(a.fields[-1].stop - 1, b.fields[0].first) for a, b in pairwise(parts)), -1.0]
        opening = next(label for part in parts for label in ("title", "author") if label in part.shows)
        options = [_options(parts, gaps, end) for end in range(1, len(parts) + 1)]
        bonuses = [SAME_OPENING * (opening in part.shows) for part in parts]
        spans = _best_spans(options, bonuses, gaps, inf)
        breaks = [gaps[start] for start, _ in spans[1:]]
        if len(breaks) >= FEWEST_BREAKS and max(breaks) > median_high(breaks):
            spans = _best_spans(options, bonuses, gaps, median_high(breaks))
        return [_entry(parts[start:end], lines) for start, end in spans]

    def _gap(self, last: int, first: int) -> float:
        if (gap := self._gaps.get((last, first))) is None:
            gap = self._gaps[last, first] = _closeness(self._tokens, last, first)
        return gap


def title_strength(field: TaggedField) -> float:
    """Return a title's probability, lowered if it is very long, or very short and not hinted."""
    if (words := field.word_count) > LONGEST_TITLE:
        return field.probability * (LONGEST_TITLE / words) ** 2
    is_full = words >= FULL_TITLE or field.is_hinted(TITLE)
    return field.probability if is_full else field.probability * words / FULL_TITLE


def _parts_of(line: TaggedLine, place: int) -> list[_FieldLine]:
    """Return the parts of a line that show any field."""
    parts = []
    for fields in _apart(line.fields):
        shows: dict[str, float] = {}
        has_short_title = False
        for field in fields:
            if label := _SHOWN.get(field.label):
                strength = title_strength(field) if label == "title" else field.probability
                shows[label] = max(shows.get(label, 0), strength)
                has_short_title |= label == "title" and field.word_count < FULL_TITLE
        if shows:
            parts.append(_FieldLine(place, fields, shows, has_short_title))
    return parts


def _apart(fields: list[TaggedField]) -> list[list[TaggedField]]:
    """Return a line's fields, cut where its order of authors and title begins anew."""
    sure = [at for at, field in enumerate(fields) if field.label in ("author", "title") and field.probability > SURE]
    if len(sure) <= 2:
        return [fields]
    turns = [next(run) for _, run in groupby(sure, lambda at: fields[at].label)]
    cuts = turns[2 : len(turns) - 1 : 2]
    return [fields[start:end] for start, end in pairwise([0, *cuts, len(fields)])]


def _options(parts: list[_FieldLine], gaps: list[float], end: int) -> list[tuple[int, float]]:
    """Return the start and the worth of each entry that may end with the part before `end`."""
    options: list[tuple[int, float]] = []
    strongest: dict[str, float] = {}
    titles = authors = 0.0
    shown, inner = -ENTRY, inf
    for start in range(end - 1, max(end - MOST_LINES, 0) - 1, -1):
        part = parts[start]
        titles += part.shows.get("title", 0)
        authors += part.shows.get("author", 0)
        if titles > TWICE and authors > TWICE:
            break
        is_second_venue = "venue" in strongest
        shown -= PER_LINE
        for label, strength in part.shows.items():
            if strength >= (other := strongest.get(label, 0.0)):
                shown += WORTH[label] * (strength - other) - REPEAT[label] * other
                strongest[label] = strength
            else:
                shown -= REPEAT[label] * strength
        if titles and len(strongest) > 1:
            outer = max(gaps[start], gaps[end])
            worth = shown + COMPLETE * ("author" in strongest and len(strongest) > 2)
            worth += ENCLOSED * (inner > outer) - STRADDLING * (inner < outer)
            worth += BADGE_FIRST * (is_second_venue and _is_badge(part))
            if worth > 0:
                options.append((start, worth))
        elif titles and start == end - 1 and any(field.is_hinted(TITLE) for field in part.fields):
            options.append((start, BARE_TITLE))
        inner = min(inner, gaps[start])
    return options


def _is_badge(part: _FieldLine) -> bool:
    return [*part.shows] == ["venue"] and part.fields[-1].stop - part.fields[0].first <= LONGEST_BADGE


def _best_spans(
    options: list[list[tuple[int, float]]], bonuses: list[float], gaps: list[float], usual: float
) -> list[Span]:
    """Return the best cut of a section's parts into entries and leftovers, by dynamic programming."""
    best: list[tuple[float, int, bool]] = [(0.0, 0, False)]
    for end, ending in enumerate(options, 1):
        chosen = best[-1][0], end - 1, False
        for start, worth in ending:
            gain = worth + (bonuses[start] - UNUSUAL * (gaps[start] > usual or gaps[end] > usual))
            if (option := (best[start][0] + gain, start, True)) > chosen:
                chosen = option
        best.append(chosen)
    spans, end = [], len(options)
    while end:
        _, start, is_entry = best[end]
        spans += [(start, end)] * is_entry
        end = start
    return spans[::-1]


def _closeness(tokens: TokenTable, last: int, first: int) -> float:
    """Return the depth of the element that holds two tokens, less SPACED if something blank parts them."""
    shared, start = tokens.markup[last].node, tokens.starts[first]
    if shared is None:
        return 0.0
    while shared.end <= start and shared.parent:
        shared = shared.parent
    return len(list(shared.lineage())) - SPACED * _is_spaced(shared, tokens.ends[last], start)


def _is_spaced(holder: Node, start: int, end: int) -> bool:
    between = [child for child in children_within(holder, start, end) if start <= child.start >= child.end]
    if not between:
        return False
    return any(child.tag in ("hr", "p") for child in between) or any(
        a.tag == b.tag == "br" and a.start == b.start for a, b in pairwise(between)
    )


def _entry(parts: list[_FieldLine], lines: Sequence[TaggedLine]) -> CitationEntry:
    fields = [field for part in parts for field in part.fields]
    titles = [field for field in fields if field.label == "title"]
    if len(titles) > 1:
        best = max(range(len(titles)), key=lambda at: _prominence(titles[at]) - LATER_TITLE * at)
        titles = [_with_rest(titles[best], titles[best + 1 :])]
    return CitationEntry(titles[0], fields, list(lines[parts[0].place : parts[-1].place + 1]))


def _prominence(title: TaggedField) -> float:
    is_hinted, markup = title.tokens.hints.item(title.middle, TITLE) > 0, title.tokens.markup[title.middle]
    return (
        title_strength(title) + HINTED_TITLE * is_hinted + STYLED_TITLE * bool(markup.style or markup.role == "title")
    )


def _with_rest(title: TaggedField, later: list[TaggedField]) -> TaggedField:
    """Return a title with its continuation, after a line break within its element or a misread word or two."""
    tokens = title.tokens
    for other in later:
        last, between = tokens.markup[title.stop - 1], other.first - title.stop
        if last.node is not tokens.markup[other.first].node or "." in tokens.words[title.stop - 1].after or between > 2:
            break
        if other.line is not title.line and (between or not last.style or other.start > title.end + 1):
            break
        title = TaggedField.of(tokens, title.line, "title", title.first, other.stop)
    return title
