"""The values that rows share because they stand in a heading, a group row or a remark beside the list."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from ontocrawl.agents.candidates.text import candidates_in
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings.cells import LONGEST_LABEL, PROSE, stretches
from ontocrawl.agents.listings.matching import LEAST, TELLING, ListingRow
from ontocrawl.agents.listings.options import Option, weigh_cues
from ontocrawl.agents.listings.targets import Target, Targets, ValueShape
from ontocrawl.agents.listings.texts import is_town, premises_pattern
from ontocrawl.late import late_compile
from ontocrawl.layout import Section
from ontocrawl.layout.records import Cover
from ontocrawl.page import IMPLIED_HEADING, OWN_REGIONS, Block, Span
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_set
from ontocrawl.values import Found
from ontocrawl.values.found import ambiguity
from ontocrawl.values.months import weekday_named

#: Rows inherit a slot's value only if less than this share of them has one of its own.
OWN_SHARE = 0.5
#: A longer line heads no group of rows.
LONGEST_HEADING = 90
#: This many lines around the rows are searched for what they share.
MOST_LINES = 400
#: A date's weekday stands within this many characters of it, and picks among this many of the page's latest years.
WEEKDAY_REACH, LATEST_YEARS = 12, 3

#: The types of what a remark may state for all rows: "All sessions start at 9:00".
_SHARED_TYPES = ("time", "postal_address")
_YEAR = late_compile(r"(?<![\d$€£#])(?:19[5-9]|20[0-4])\d(?!\d)(?! [NSEW]\b)")
_WORD = late_compile(r"\S+")
_PROPER_NAME = late_compile(r"[A-Z][\w.'’&-]*(?:(?: of| the| -)* [A-Z\d][\w.'’&-]*)+")


class Surroundings:
    """The lines of a page's own text that are in none of its rows."""

    def __init__(self, context: PageContext, targets: Targets, rows: Sequence[ListingRow]) -> None:
        self._context, self._targets, self._rows = context, targets, rows
        self._offered: dict[Target, list[Option]] = {}

    @cached_property
    def _lines(self) -> list[Block]:
        page, cover = self._context.page, Cover(len(self._context.page.text))
        for row in self._rows:
            cover.take(row.record)
        lines = (line for line in page.blocks if line.region in OWN_REGIONS)
        return [line for line in lines if cover.is_free(self._rows[0].record._replace(start=line.start, end=line.end))]

    def fill(self, rows: Sequence[ListingRow]) -> None:
        """Give the rows of one list the values that most of them lack."""
        for target in self._targets.all:
            lacking = [row for row in rows if target not in row.values]
            if len(lacking) > (1 - OWN_SHARE) * len(rows) and not target.is_link:
                for row in lacking:
                    if option := self._inherited(target, row):
                        row.values[target] = option
        for row in rows:
            for target, option in list(row.values.items()):
                if target.slot.type == "date" and "yearless" in option.found.traits:
                    self._complete(row, option)

    def _inherited(self, target: Target, row: ListingRow) -> Option | None:
        if target.shape is ValueShape.NAME:
            return self._name_above(target, row)
        if target not in self._offered:
            options = [*self._labelled(target), *self._stated(target)]
            self._offered[target] = sorted(options, key=lambda option: (option.found.start, option.score))
        options = self._offered[target]
        at = bisect_left(options, row.record.start, key=lambda option: option.found.start)
        if at:
            return options[at - 1] if self._governs(options[at - 1], row) else None
        is_shared = target.slot.type in _SHARED_TYPES or target.shape is ValueShape.PREMISES
        return options[0] if options and is_shared else None

    def _governs(self, option: Option, row: ListingRow) -> bool:
        """Return False if a value stands in a heading whose section has ended before a row."""
        line = self._context.page.block_at(option.found.start)
        section = self._context.layout.sections.opened_by(line) if 0 < line.level < IMPLIED_HEADING else None
        return section is None or row.record.start <= section.end or self._is_empty(section)

    def _is_empty(self, section: Section) -> bool:
        """Return whether a section has no rows, so that its heading is one of several over the same ones."""
        at = bisect_left(self._rows, section.start, key=lambda row: row.record.start)
        return at == len(self._rows) or self._rows[at].record.start > section.end

    def _labelled(self, target: Target) -> list[Option]:
        """Return the slot's values that a label points out, as in "Location: Town hall"."""
        context, options = self._context, []
        for line in self._lines[:MOST_LINES] if target.shape in (ValueShape.WORDS, ValueShape.PREMISES) else ():
            for (first, last), (start, end), _ in context.layout.labels.in_line(line) if ":" in line.text else ():
                end = min(end, context.page.block_at(start).end)
                if context.page.text.startswith(":", last) and end - start <= LONGEST_HEADING:
                    taken = [(a.start, a.end) for a in context.values("postal_address", context.page.block_at(start))]
                    for span in list(stretches(context, start, end, taken))[:1]:
                        cues = [("label", context.page.text[first:last], 1.0)]
                        options.append(replace(self._option(target, span, "stated beside the list"), cues=cues))
        weigh_cues(context, self._targets, options)
        return [option for option in options if option.gain >= 1.5 * TELLING]

    def _stated(self, target: Target) -> Iterator[Option]:
        """Yield the first value of the slot's type in each heading, and in each remark if rows may share it."""
        context, kind = self._context, target.slot.type
        if target.shape is ValueShape.PREMISES:
            for line in self._lines[:MOST_LINES]:
                if span := self._premises_in(line):
                    yield self._option(target, span, "a building or room that is named beside the list")
        if target.takes_towns and target.shape is ValueShape.PREMISES:
            for line in (line for line in self._lines if line.level and is_town(context, line, line.start, line.end)):
                yield self._option(target, (line.start, line.end), "the heading above it")
        if not (target.is_sole and kind in ("date", "place", "choice", *_SHARED_TYPES)):
            return
        for line in self._lines[:MOST_LINES] if kind in _SHARED_TYPES else self._lines:
            if kind in _SHARED_TYPES or len(line.text) <= LONGEST_HEADING:
                values = [candidate.found for candidate in candidates_in(context, target.slot, line)]
                for found in values[:1]:
                    heads = line.level or line.text.endswith(":") or 3 * (found.end - found.start) > len(line.text)
                    if (heads or kind in _SHARED_TYPES) and not ambiguity(found.value):
                        why = "in the heading above it" if heads else "stated beside the list"
                        yield Option(target, 0, None, found, LEAST, why)

    def _premises_in(self, line: Block) -> Span | None:
        """Return the name of a building or room in a line that has an address or a time too."""
        context = self._context
        if not premises_pattern().search(line.text):
            return None
        addresses = context.values("postal_address", line)
        following = context.layout.neighbour(line, 1) or line
        if not (addresses or context.values("time", line) or context.values("postal_address", following)):
            return None
        for start, end in stretches(context, line.start, line.end, [(a.start, a.end) for a in addresses]):
            for name in _PROPER_NAME.finditer(context.page.text, start, end):
                if premises_pattern().search(name[0]):
                    return name.start(), name.start() + len(name[0].rstrip("."))
        return None

    def _option(self, target: Target, span: Span, why: str) -> Option:
        return Option(target, 0, None, Found(*span, self._context.page.text[slice(*span)]), LEAST, why)

    def _name_above(self, target: Target, row: ListingRow) -> Option | None:
        """Return the nearest heading that does more than announce a list. Only what has a date shares its name."""
        context, page = self._context, self._context.page
        if not any(other.slot.type == "date" for other in row.values):
            return None
        headings = context.layout.sections.headings_above(page.block_at(row.record.start))
        headline = [line for line in context.regions["headline"] if line.level == 1]
        lines = [*filter(self._may_name, headings), *headline, page.blocks[0]]
        spans = [span for line in lines if len(line.text) <= PROSE and (span := self._gist(line))]
        own = (span for span in spans if self._count_telling(span) > 1)
        span = next(own, None) or next(iter(spans), None)
        return self._option(target, span, "the heading above it") if span else None

    def _may_name(self, heading: Block) -> bool:
        """Return whether a heading has the class's word, is in the page's title, or is one of several over rows."""
        words = key(heading.text)
        is_of_class = not (self._targets.singulars | self._targets.plurals).isdisjoint(words.split())
        is_titled = words in key(self._context.page.title)
        return heading in self._line_set and (is_of_class or is_titled or heading in self._group_headings)

    @cached_property
    def _group_headings(self) -> set[Block]:
        layout = self._context.layout
        nearest = {layout.sections.heading_above(layout.page.block_at(row.record.start)) for row in self._rows}
        formats = Counter(layout.formats.of(line) for line in nearest if line)
        return {line for line in nearest if line and formats[layout.formats.of(line)] > 1}

    def _count_telling(self, span: Span) -> int:
        words = self._context.folded[slice(*span)].split()
        return sum(word not in self._idle_words and word not in self._targets.singulars for word in words)

    @cached_property
    def _line_set(self) -> set[Block]:
        return set(self._lines)

    @cached_property
    def _idle_words(self) -> frozenset[str]:
        slots = {word for target in self._targets.all for word in key(target.slot.name).split()}
        own = {*slots, *(f"{word}s" for word in slots), *self._targets.plurals, ""}
        return word_set(__package__, "list_words") | word_set(__package__, "joints") | own

    def _gist(self, line: Block) -> Span | None:
        """Return a heading without its dates, and without the words at its ends that only announce a list."""
        context = self._context
        dates = [(found.start, found.end) for found in context.values("date/year", line)]
        breaks = [match.span() for match in re.compile(r" [|–—-] ").finditer(context.page.text, line.start, line.end)]
        for start, end in stretches(context, line.start, line.end, [*dates, *breaks]):
            words = list(_WORD.finditer(context.page.text, start, end))
            telling = [word for word in words if key(word[0]) not in self._idle_words and not word[0][0].isdigit()]
            own = [word for word in telling if key(word[0]) not in self._targets.singulars]
            is_phrase = any(word[0].islower() for word in own) or context.page.text[end - 1] in "?!"
            if not own or is_phrase:
                continue
            following = words[words.index(own[-1]) + 1 :][:1]
            kinds = [word for word in following if key(word[0]) in self._targets.singulars | self._targets.plurals]
            if len(own) > 1 or kinds:
                last = own[-1] if len(own) > 1 else kinds[0]
                return telling[0].start(), last.start() + len(last[0].rstrip(":,"))
        return None

    def _complete(self, row: ListingRow, option: Option) -> None:
        """Give a date the first year that the page suggests and its weekday allows, or else drop it."""
        found, line = option.found, self._context.page.block_at(option.found.start)
        beside = self._context.page.text[
            max(line.start, found.start - WEEKDAY_REACH) : min(line.end, found.end + WEEKDAY_REACH)
        ]
        named = (weekday_named(word, self._context.scan.conventions.language) for word in key(beside).split())
        weekdays = {day for day in named if day is not None}
        del row.values[option.target]
        for year in self._likely_years(row, bool(weekdays)):
            value = option.target.slot.kind.complete(found.value, year)
            if value and (not weekdays or date.fromisoformat(value["start"]).weekday() in weekdays):
                whole = replace(found, value=value, traits=found.traits - {"yearless"})
                row.values[option.target] = replace(option, found=whole, why=f"{option.why}, in the page's year {year}")
                return

    def _likely_years(self, row: ListingRow, is_checked: bool) -> Iterator[str]:
        """Yield the years of the record and of the nearest line above it, and then the page's only one."""
        page = self._context.page
        yield from _YEAR.findall(page.text, row.record.start, row.record.end)
        at = bisect_left(self._years, (row.record.start, ""))
        yield from (year for _, year in self._years[max(at - 1, 0) : at])
        yield from (
            year for t, held in list(row.values.items()) if t.is_link for year in _YEAR.findall(held.found.value)
        )
        if is_checked or len(self._all_years) == 1:
            yield from self._all_years[:LATEST_YEARS]

    @cached_property
    def _all_years(self) -> list[str]:
        page = self._context.page
        return sorted(set(_YEAR.findall(f"{page.url} {page.text}")), reverse=True)

    def _may_date(self, line: Block) -> bool:
        """Return whether a line's year may be that of what follows. A linked document's is its own."""
        is_linked = (
            not line.level and len(line.text) > LONGEST_LABEL and self._context.scan.links_in(line.start, line.end)
        )
        return len(line.text) <= PROSE and not is_linked

    @cached_property
    def _years(self) -> list[tuple[int, str]]:
        """Where the title and the lines around the rows name one year, and which."""
        lines = [*self._context.page.blocks[:1], *self._lines]
        years = ((line, set(_YEAR.findall(line.text))) for line in lines if self._may_date(line))
        return [(line.start, min(own)) for line, own in years if len(own) == 1]
