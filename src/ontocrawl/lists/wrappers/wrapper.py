"""A wrapper takes the fields out of the pages of one template."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ontocrawl.errors import OntocrawlError
from ontocrawl.files import replace_file
from ontocrawl.lists.clues import ClueIndexes
from ontocrawl.lists.finding import warn
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.lists.wrappers import wrapper_file
from ontocrawl.lists.wrappers.fields import PageExample, RecordRules, WrapperField
from ontocrawl.lists.wrappers.record_teaching import taught_records_again
from ontocrawl.lists.wrappers.records import RecordCell, record_rows
from ontocrawl.lists.wrappers.rules import field_spans
from ontocrawl.lists.wrappers.teaching import FieldValues, taught, taught_again
from ontocrawl.page import Page, Span, parse_untrusted
from ontocrawl.sheets import read_text
from ontocrawl.urls import NO_URL


@dataclass(frozen=True, slots=True)
class Wrapper:
    """Rules for the fields of one template, with the `examples` that taught them, to learn again after a redesign."""

    fields: Mapping[str, WrapperField]
    examples: tuple[PageExample, ...] = ()
    #: How the records of a list are found. None in a wrapper for pages that present one thing.
    records: RecordRules | None = None

    def extract(self, html: bytes | str) -> dict[str, list[str]]:
        """Return every field's values; `[]` where the page has none. A wrapper of records gives its `columns`."""
        return self.values(parse_untrusted(html, NO_URL if self.records else ""))

    def extract_rows(self, html: bytes | str, url: str = "") -> list[dict[str, str | None]]:
        """Return a row for each record, with None for a field that it lacks. Links are resolved against `url`.

        Raise OntocrawlError if this is not a wrapper of records.
        """
        return self.table(parse_untrusted(html, url or NO_URL))

    def rows(self, page: Page) -> list[dict[str, RecordCell]]:
        """Return each record's fields with their places. Raise OntocrawlError if this is not a wrapper of records."""
        if self.records is None:
            raise OntocrawlError("this wrapper takes one thing from a page, not records; use extract")
        return record_rows(page, self.fields, self.records, self.examples)

    def table(self, page: Page) -> list[dict[str, str | None]]:
        """Return what `extract_rows` does, for a parsed page."""
        return [{name: row[name].text if name in row else None for name in self.fields} for row in self.rows(page)]

    def columns(self, table: Sequence[Mapping[str, str | None]]) -> dict[str, list[str]]:
        """Return a table's values by field. The lists run in step, with "" where a record lacks the field."""
        columns = {name: [row[name] or "" for row in table] for name in self.fields}
        return {name: values if any(values) else [] for name, values in columns.items()}

    def values(self, page: Page) -> dict[str, list[str]]:
        """Return what `extract` does, for a parsed page."""
        if self.records:
            return self.columns(self.table(page))
        spans = self.spans(page)
        return {name: [page.text[start:end].replace("\n", " ") for start, end in spans[name]] for name in spans}

    def spans(self, page: Page) -> dict[str, list[Span]]:
        """Return every field's values as offsets into `page.text`."""
        if self.records:
            rows = self.rows(page)
            return {name: [row[name].span for row in rows if name in row] for name in self.fields}
        indexes = ClueIndexes(SpanIndex(page))
        return {name: field_spans(field.votes, indexes) for name, field in self.fields.items()}

    def broken(self, results: Sequence[Mapping[str, Sequence[str]]]) -> list[str]:
        """Return the fields that most of some `extract` results lack or garble, though no example did."""
        return [
            name
            for name, field in self.fields.items()
            if 2 * sum(field.is_amiss(result[name]) for result in results) > len(results)
        ]

    def relabelled(self, page: Page) -> list[str]:
        """Return the fields whose value stands under another label than in the examples, and so may be another's."""
        votes = [(name, vote) for name, field in self.fields.items() for vote in field.votes[:1] if vote.labels]
        if self.records or not votes:
            return []
        indexes = ClueIndexes(SpanIndex(page))
        firsts = ((name, vote, span) for name, vote in votes for span in vote.spans(indexes)[:1])
        return [name for name, vote, span in firsts if vote.is_relabelled(indexes.span_index, span)]

    def relearn(self, pages: Iterable[bytes | str]) -> "Wrapper":
        """Return a wrapper for the new design, from the new versions of the pages that taught this one."""
        return self.relearned([parse_untrusted(html, NO_URL if self.records else "") for html in pages], warn)

    def relearned(self, pages: Sequence[Page], complain: Callable[[str], None]) -> "Wrapper":
        """Return what `relearn` does, for parsed pages."""
        if self.records:
            return Wrapper(*taught_records_again(self.fields, self.examples, self.records, pages, complain))
        return Wrapper(*taught_again(self.fields, self.examples, pages, complain))

    def save(self, path: str | PathLike[str]) -> None:
        replace_file(path, self.to_yaml().encode())

    def to_yaml(self) -> str:
        return wrapper_file.written(self.fields, self.examples, self.records)

    @classmethod
    def from_yaml(cls, text: str, name: str = "wrapper") -> "Wrapper":
        """Return the wrapper in a YAML text. Raise OntocrawlError, naming the file as `name`, if it is unsound."""
        return cls(*wrapper_file.read(text, name))


def learn_wrapper(examples: Iterable[tuple[bytes | str, FieldValues]]) -> Wrapper:
    """Learn from pages of one template, each with its fields' values as a reader would copy them.

    `[]` says that a page lacks a field; a field that is left out says nothing. A value that is not on its
    page is a warning if other pages teach the field, and else an `OntocrawlError`.
    """
    return Wrapper(*taught([(parse_untrusted(html, ""), values) for html, values in examples], warn, warn))


def load_wrapper(path: str | PathLike[str]) -> Wrapper:
    """Read a file that `Wrapper.save` or `ontocrawl wrap learn` wrote."""
    return Wrapper.from_yaml(read_text(Path(path)), str(path))
