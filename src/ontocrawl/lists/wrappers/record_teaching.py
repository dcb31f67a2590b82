"""Learn a wrapper of records from pages with example records."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ontocrawl.errors import OntocrawlError
from ontocrawl.lists.clues import ClueIndexes
from ontocrawl.lists.examples.seeds import seeds_of
from ontocrawl.lists.finding import entries_around
from ontocrawl.lists.items import address_of
from ontocrawl.lists.matching import TextFinder, squeezed
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.lists.wrappers.field_examples import FieldExample
from ontocrawl.lists.wrappers.fields import PageExample, RecordRules, WrapperField, common_type
from ontocrawl.lists.wrappers.induction import induce
from ontocrawl.lists.wrappers.records import (
    MOST_SEEDS,
    RecordTable,
    extended_heads,
    matched_heads,
    spread,
    without_overlaps,
)
from ontocrawl.lists.wrappers.rules import RuleEnsemble
from ontocrawl.lists.wrappers.teaching import Complain
from ontocrawl.page import Page, Span

#: A field's rules are learned from this many records that have it, and as many that lack it.
STUDIED_RECORDS = 8

TaughtRecords = tuple[dict[str, WrapperField], tuple[PageExample, ...], RecordRules]


@dataclass(frozen=True, slots=True)
class ListExample:
    """A page and some of its records. None says that a record lacks a field; a field that is left out says nothing."""

    page: Page
    #: Each field's text as the page writes it, or the address of a link.
    records: Sequence[Mapping[str, str | None]]
    #: Whether these are all of the page's records. Otherwise the list finder adds the others of their kind.
    complete: bool = False
    #: The entries from which the list finder starts. Default: a few of the records' heads.
    seeds: Sequence[str] = ()


class _RecordExample(NamedTuple):
    """What one record teaches about one field. `value` is empty if the record lacks it."""

    taught: "_TaughtList"
    number: int
    value: str


def taught_records(lists: Sequence[ListExample], on_missing: Complain) -> TaughtRecords:
    """Return the fields, examples and record rules of a wrapper. A field for which no rule is found is left out.

    Raise OntocrawlError if there is no example record, or no rule finds the records' heads.
    """
    examples = [_stored(example) for example in lists]
    records = [record for example in examples for record in example.records]
    names = list(dict.fromkeys(name for record in records for name, value in record.items() if value))
    if not names:
        raise OntocrawlError("there is nothing to learn from: give at least one page and a record on it")
    head = "name" if "name" in names else max(names, key=lambda name: len({r.get(name) or "" for r in records} - {""}))
    pages = [_TaughtList(given.page, example, head, on_missing) for given, example in zip(lists, examples, strict=True)]
    known = [page for page in pages if page.heads or (page.example.complete and not page.example.records)]
    if not (votes := induce([page.head_example() for page in known])):
        raise OntocrawlError(f"no rule finds the {head} of these records")
    general = _general(votes)
    extend = sum(page.errors(general, extend=True) - page.errors(votes, extend=False) for page in known) <= 0
    fields = {}
    for name in names:
        if name == head:
            fields[name] = WrapperField(general if extend else votes, required=all(page.heads for page in known))
        elif field := _field([example for page in known for example in page.record_examples(name)]):
            fields[name] = field
    return fields, tuple(page.example for page in pages), RecordRules(head, extend)


def taught_records_again(
    fields: Mapping[str, WrapperField],
    examples: Sequence[PageExample],
    rules: RecordRules,
    pages: Sequence[Page],
    complain: Complain,
) -> TaughtRecords:
    """Return what `taught_records` does, from the pages that still show most of an example's records."""
    finders, lists = [TextFinder(page) for page in pages], []
    for example in examples:
        shown = {f: [record for record in example.records if f.find(record.get(rules.head, ""))] for f in finders}
        best = max(finders, key=lambda finder: len(shown[finder]), default=None)
        if best and 2 * len(shown[best]) > len(example.records):
            seeds = [seed for seed in example.seeds if best.find(seed)]
            lists.append(ListExample(best.page, shown[best], example.complete, seeds))
    if not lists:
        known = ", ".join(example.page for example in examples if example.page) or "the pages that it was taught"
        raise OntocrawlError(f"none of these pages shows the records that the wrapper knows; give it {known}")
    learned, kept, rules = taught_records(lists, complain)
    for name in (name for name, field in fields.items() if name not in learned and (field.votes or field.column)):
        complain(f"no known {name} is on the pages any more, so its rules are unchanged")
    return {**fields, **learned}, kept, rules


class _TaughtList:
    """One page's example records, placed among all records of its list."""

    def __init__(self, page: Page, example: PageExample, head: str, on_missing: Complain) -> None:
        self._head, self._finder, self._span_index = head, TextFinder(page), SpanIndex(page)
        self._indexes = ClueIndexes(self._span_index)
        texts = [record[head] for record in example.records if record.get(head)]
        self._places = {text: self._finder.find(text) or self._finder.find_reordered(text) for text in texts}
        for text in (text for text, spans in self._places.items() if not spans):
            on_missing(f'{page.url}: the {head} "{text}" is not on the page; {self._finder.missing(text)}')
        seeds = example.seeds or spread([text for text, spans in self._places.items() if spans], MOST_SEEDS)
        self.example = replace(example, seeds=tuple(seeds))
        entries = self._entries()
        self._given = dict(self._placed(entries))
        #: The head of every record that the wrapper should give on this page.
        self.heads = without_overlaps(list(self._given), () if example.complete else entries)

    @cached_property
    def table(self) -> RecordTable:
        return RecordTable(self._span_index, self.heads)

    def head_example(self) -> FieldExample:
        """Return what the page teaches about the heads."""
        occurrences: dict[str, list[Span]] = {}
        for start, end in self.heads:
            occurrences.setdefault(squeezed(self._finder.page.text[start:end]), []).append((start, end))
        return FieldExample(self._indexes, occurrences, tuple(occurrences))

    def record_examples(self, name: str) -> Iterator[_RecordExample]:
        """Yield the example records that say anything about a field."""
        for number, head in enumerate(self.heads):
            if name in self._given.get(head, ()):
                yield _RecordExample(self, number, self._given[head][name])

    def places_in(self, number: int, value: str, as_link: bool) -> list[Span]:
        """Return where a record has a text, or the anchors with which it links to an address."""
        if as_link:
            links = self.table.list.links[number]
            return [(link.start, link.end) for link in links if address_of(link) == value and link.start < link.end]
        return self._finder.find(value, self.table.list.records[number][:2])

    def errors(self, votes: Sequence[RuleEnsemble], extend: bool) -> int:
        """Return how many heads some rules miss or get wrong, with or without the list finder's additions."""
        found = matched_heads(self._indexes, votes)
        if extend and found:
            found = extended_heads(self._span_index, found, self._head, [self.example])
        return len(set(found) ^ set(self.heads))

    def _entries(self) -> list[Span]:
        found = {seed: self._finder.find(seed) or self._finder.find_reordered(seed) for seed in self.example.seeds}
        if not (found := {seed: spans for seed, spans in found.items() if spans}):
            return []
        return [entry[:2] for entry in entries_around(self._span_index, seeds_of(self._span_index, found))]

    def _placed(self, entries: Sequence[Span]) -> Iterator[tuple[Span, Mapping[str, str]]]:
        """Yield each example record with its head's place: among the list's entries if it is there."""
        text, taken = self._finder.page.text, set[Span]()
        for record in self.example.records:
            value = record.get(self._head, "")
            exact = (span for span in entries if span not in taken and text[slice(*span)].replace("\n", " ") == value)
            span = next(exact, None) or self._best_place(value, entries, taken)
            if span and not any(span[0] < end and start < span[1] for start, end in taken):
                taken.add(span)
                yield span, record

    def _best_place(self, value: str, entries: Sequence[Span], taken: set[Span]) -> Span | None:
        free = [span for span in self._places.get(value, ()) if span not in taken]
        listed = [(start, end) for start, end in free if any(a < end and start < b for a, b in entries)]
        return seeds_of(self._span_index, {value: listed or free})[0][:2] if free else None


def _stored(example: ListExample) -> PageExample:
    records = tuple({name: " ".join((text or "").split()) for name, text in each.items()} for each in example.records)
    return PageExample(example.page.url, {}, records, tuple(example.seeds), example.complete)


def _general(votes: Sequence[RuleEnsemble]) -> tuple[RuleEnsemble, ...]:
    """Return the votes without those for single entries, which find just anything on other pages."""
    many = [vote for vote in votes if vote.count == "all" or vote.otherwise]
    return tuple(many if many and not many[0].otherwise else [votes[0], *many])


def _field(examples: Sequence[_RecordExample]) -> WrapperField | None:
    """Return the way to read a field that agrees with most of its examples, or None if none gives any value."""
    if not (filled := [example for example in examples if example.value]):
        return None

    def agreeing(field: WrapperField, among: Sequence[_RecordExample] = examples) -> int:
        cells = ((taught.table.cell(number, field), value) for taught, number, value in among)
        return sum(_compared(cell.text if cell else "") == _compared(value) for cell, value in cells)

    ways = [WrapperField((), link="record"), WrapperField((), link="email")]
    if all(agreeing(way) < len(examples) for way in ways):
        is_link = 2 * sum(bool(taught.places_in(number, value, True)) for taught, number, value in filled) > len(filled)
        by_rules = WrapperField(_votes(examples, is_link), link="text" if is_link else None)
        keys = dict.fromkeys(key for example in filled for key in example.taught.table.columns)
        columns = [replace(by_rules, column=key, votes=()) for key in keys]
        ways = [
            *(replace(column, votes=by_rules.votes) for column in sorted(columns, key=agreeing)[-1:]),
            by_rules,
            *ways,
        ]
    best = max(ways, key=agreeing)
    return replace(best, type=common_type([example.value for example in filled])) if agreeing(best, filled) else None


def _compared(text: str) -> str:
    """Return what a cell is compared by. One without letters or digits, such as a tick, counts as it is."""
    return squeezed(text) or text


def _votes(examples: Sequence[_RecordExample], is_link: bool) -> tuple[RuleEnsemble, ...]:
    """Return rules that find a field within a record."""
    filled = spread([example for example in examples if example.value], STUDIED_RECORDS)
    lacking = spread([example for example in examples if not example.value], STUDIED_RECORDS)
    studied = [FieldExample(taught.table.indexes[number], {}, ()) for taught, number, _ in lacking]
    for taught, number, value in filled:
        if spans := taught.places_in(number, value, is_link):
            key = squeezed(taught.table.cell_at(spans[0]).text)
            studied.append(FieldExample(taught.table.indexes[number], {key: spans}, (key,)))
    return induce(studied)
