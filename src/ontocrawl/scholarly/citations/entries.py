"""Groups tagged lines into entries: each has one title, as many other fields as it can, and keeps to the markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf
from statistics import median_high
from typing import NamedTuple

from ontocrawl.page import Node, Span
from ontocrawl.scholarly.citations.tagging.tagger import fields_of
from ontocrawl.scholarly.citations.tagging.tokens import TaggedField, TaggedLine, TaggedToken, children_within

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

_SOURCES = ("genre", "publisher")


@dataclass(frozen=True, slots=True, eq=False)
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


def entries_of(lines: Sequence[TaggedLine]) -> list[CitationEntry]:
    """Return the entries in consecutive tagged lines. No entry runs over a heading."""
    entries, section = [], list[_FieldLine]()
    for place, line in enumerate(lines):
        parts = [_FieldLine(place, fields, _shown(fields)) for fields in _apart(fields_of(line))]
        if line.block and line.block.is_declared_heading and not any(part.shows.keys() - {"date"} for part in parts):
            entries += _segmented(section, lines)
            section = []
        else:
            section += (part for part in parts if part.shows)
    return entries + _segmented(section, lines)


def title_strength(field: TaggedField) -> float:
    """Return a title's probability, lowered if it is very short or very long."""
    words = sum(token.word.case != "-" for token in field.tokens)
    is_hinted = field.tokens[0].is_hinted("title")
    fullness = 1 if is_hinted else min(words, FULL_TITLE) / FULL_TITLE
    return field.probability * fullness * min(LONGEST_TITLE / max(words, 1), 1) ** 2


def _apart(fields: list[TaggedField]) -> list[list[TaggedField]]:
    """Return a line's fields, cut where its order of authors and title begins anew."""
    sure = [at for at, field in enumerate(fields) if field.label in ("author", "title") and field.probability > SURE]
    turns = [next(run) for _, run in groupby(sure, lambda at: fields[at].label)]
    cuts = turns[2 : len(turns) - 1 : 2]
    return [fields[start:end] for start, end in pairwise([0, *cuts, len(fields)])]


def _shown(fields: list[TaggedField]) -> dict[str, float]:
    shows: dict[str, float] = {}
    for field in fields:
        label = "venue" if field.label in _SOURCES else field.label
        if label in WORTH:
            strength = title_strength(field) if label == "title" else field.probability
            shows[label] = max(shows.get(label, 0), strength)
    return shows


def _segmented(parts: list[_FieldLine], lines: Sequence[TaggedLine]) -> list[CitationEntry]:
    """Return a section's entries. If most have one kind of break between them, cut again with that preferred."""
    gaps = [-1.0, *(_closeness(a.fields[-1].tokens[-1], b.fields[0].tokens[0]) for a, b in pairwise(parts)), -1.0]
    spans = _best_spans(parts, gaps, inf)
    if len(breaks := [gaps[start] for start, _ in spans[1:]]) >= FEWEST_BREAKS and max(breaks) > median_high(breaks):
        spans = _best_spans(parts, gaps, median_high(breaks))
    return [_entry(parts[start:end], lines) for start, end in spans]


def _best_spans(parts: list[_FieldLine], gaps: list[float], usual: float) -> list[Span]:
    """Return the best cut of a section's lines into entries and leftovers, by dynamic programming."""
    opening = next((label for part in parts for label in ("title", "author") if label in part.shows), "")
    best: list[tuple[float, int, bool]] = [(0.0, 0, False)]
    for end in range(1, len(parts) + 1):
        options = [(best[-1][0], end - 1, False)]
        titles = authors = 0.0
        for start in reversed(range(max(end - MOST_LINES, 0), end)):
            titles += parts[start].shows.get("title", 0)
            authors += parts[start].shows.get("author", 0)
            if min(titles, authors) > TWICE:
                break
            if titles and (worth := _worth(parts[start:end], gaps[start : end + 1])) > 0:
                worth += SAME_OPENING * (opening in parts[start].shows) - UNUSUAL * (
                    max(gaps[start], gaps[end]) > usual
                )
                options.append((best[start][0] + worth, start, True))
        best.append(max(options))
    spans, end = [], len(parts)
    while end:
        _, start, is_entry = best[end]
        spans += [(start, end)] * is_entry
        end = start
    return spans[::-1]


def _worth(parts: list[_FieldLine], gaps: list[float]) -> float:
    strongest: dict[str, float] = {}
    worth = -ENTRY - PER_LINE * len(parts)
    for part in parts:
        for label, strength in part.shows.items():
            earlier = strongest.get(label, 0.0)
            if strength >= earlier:
                worth += WORTH[label] * (strength - earlier) - REPEAT[label] * earlier
                strongest[label] = strength
            else:
                worth -= REPEAT[label] * strength
    if "title" not in strongest:
        return 0.0
    if len(strongest) == 1:
        return BARE_TITLE * (len(parts) == 1 and any(f.tokens[0].is_hinted("title") for f in parts[0].fields))
    worth += COMPLETE * ("author" in strongest and len(strongest) > 2)
    inner, outer = min(gaps[1:-1], default=inf), max(gaps[0], gaps[-1])
    worth += ENCLOSED * (inner > outer) - STRADDLING * (inner < outer)
    first = parts[0]
    is_badge = [*first.shows] == ["venue"] and sum(len(field.tokens) for field in first.fields) <= LONGEST_BADGE
    return worth + BADGE_FIRST * (is_badge and _has_other_venue(parts))


def _has_other_venue(parts: list[_FieldLine]) -> bool:
    return any("venue" in part.shows for part in parts[1:])


def _closeness(last: TaggedToken, first: TaggedToken) -> float:
    """Return the depth of the element that holds both tokens, less SPACED if something blank parts them."""
    if last.node is None or first.node is None:
        return 0.0
    above = list(last.node.lineage())
    depth, shared = next((len(above) - at, node) for at, node in enumerate(above) if node.end > first.start)
    return depth - SPACED * _is_spaced(shared, last.end, first.start)


def _is_spaced(holder: Node, start: int, end: int) -> bool:
    between = [child for child in children_within(holder, start, end) if start <= child.start >= child.end]
    return any(child.tag in ("hr", "p") for child in between) or any(
        a.tag == b.tag == "br" and a.start == b.start for a, b in pairwise(between)
    )


def _entry(parts: list[_FieldLine], lines: Sequence[TaggedLine]) -> CitationEntry:
    fields = [field for part in parts for field in part.fields]
    titles = [field for field in fields if field.label == "title"]
    title = max(titles, key=lambda field: _prominence(field) - LATER_TITLE * titles.index(field))
    return CitationEntry(_with_rest(title, titles), fields, list(lines[parts[0].place : parts[-1].place + 1]))


def _prominence(title: TaggedField) -> float:
    token = title.tokens[len(title.tokens) // 2]
    return (
        title_strength(title)
        + HINTED_TITLE * token.is_hinted("title")
        + STYLED_TITLE * bool(token.style or token.role == "title")
    )


def _with_rest(title: TaggedField, titles: list[TaggedField]) -> TaggedField:
    """Return a title with its continuation, after a line break within its element or a misread word or two."""
    for other in titles[titles.index(title) + 1 :]:
        last, first = title.tokens[-1], other.tokens[0]
        between = [token for token in other.line.tokens if last.end <= token.start < first.start]
        if last.node is not first.node or "." in last.word.after or len(between) > 2:
            break
        if other.line is not title.line and (between or not last.style or first.start > last.end + 1):
            break
        title = TaggedField("title", [*title.tokens, *between, *other.tokens], title.line)
    return title
