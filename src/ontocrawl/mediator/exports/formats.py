"""Writes the rows of a class, or of the pages, in each format, one at a time."""

import io
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import BinaryIO, TextIO

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.domain.columns import DistinctNames, slot_columns
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.extras import require_extra
from ontocrawl.mediator.exports.privacy import Privacy
from ontocrawl.mediator.exports.table import ExportTable
from ontocrawl.mediator.knowledge_base import rows_on
from ontocrawl.mediator.queries.evidence import with_evidence
from ontocrawl.mediator.queries.filters import Query
from ontocrawl.mediator.rows import AFTER_SLOTS, BEFORE_SLOTS, OF_PAGES, Row, plain
from ontocrawl.plugins import Plugin, bundled, plugins
from ontocrawl.sheets import write_csv
from ontocrawl.store import Database

Writer = Callable[[BinaryIO, ExportTable], None]


@dataclass(frozen=True, slots=True)
class ExportFormat:
    """A format's file suffix, media type and writer."""

    suffix: str
    media_type: str
    write: Writer
    binary: bool = False
    #: Whether it takes any table, and so pages and evidence too.
    general: bool = True


def write_jsonl(out: TextIO, rows: Iterable[Row]) -> None:
    out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def write_table(out: TextIO, rows: Iterable[Row], columns: Sequence[str]) -> None:
    write_csv(out, columns, ([plain(row.get(column)) for column in columns] for row in rows))


def _as_text(write: Callable[[TextIO, ExportTable], None]) -> Writer:
    def encoded(out: BinaryIO, table: ExportTable) -> None:
        stream = io.TextIOWrapper(out, encoding="utf-8", errors="replace", newline="")
        try:
            write(stream, table)
        finally:
            stream.detach()

    return encoded


def _late(name: str) -> Callable[..., None]:
    """Return a writer that is imported when it is used, since most bring a library with them."""
    return lambda *arguments: resolve_name(f"ontocrawl.mediator.exports.{name}")(*arguments)


def _bundled(name: str) -> Callable[..., None]:
    return lambda *arguments: bundled("exporters", name)(*arguments)


def _mapped(write: Callable[..., None]) -> Writer:
    return _as_text(lambda out, table: write(out, table.rows, table.domain, table.cls))


def _plugged(plugin: Plugin) -> Writer:
    def write(out: TextIO, table: ExportTable) -> None:
        with plugin.running() as function:
            function(out, table.rows, [column.name for column in table.columns])

    return _as_text(write)


def _csv(out: TextIO, table: ExportTable) -> None:
    write_csv(out, [column.name for column in table.flat_columns()], table.flat_rows())


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "jsonl": ExportFormat(".jsonl", "application/x-ndjson", _as_text(lambda out, table: write_jsonl(out, table.rows))),
    "csv": ExportFormat(".csv", "text/csv", _as_text(_csv)),
    "xlsx": ExportFormat(".xlsx", _XLSX, _late("workbooks:write_xlsx"), binary=True),
    "parquet": ExportFormat(".parquet", "application/vnd.apache.parquet", _late("parquet:write_parquet"), binary=True),
    "turtle": ExportFormat(".ttl", "text/turtle", _late("linked_data:write_turtle")),
    "jsonld": ExportFormat(".jsonld", "application/ld+json", _as_text(_late("linked_data:write_jsonld"))),
    "ics": ExportFormat(".ics", "text/calendar", _mapped(_late("calendars:write_ics")), general=False),
    "bibtex": ExportFormat(".bib", "application/x-bibtex", _mapped(_bundled("bibtex")), general=False),
}
FORMATS |= {
    name: ExportFormat(f".{name}", "text/plain", _plugged(plugin), general=False)
    for name, plugin in plugins("exporters").items()
    if name not in FORMATS
}


@dataclass(frozen=True, slots=True)
class Export:
    """The rows of a class, or with None those of the pages. A fault in it is raised when it is made."""

    domain: Domain
    cls: str | None
    format: str
    evidence: bool = False
    personal: bool = True

    def __post_init__(self) -> None:
        known = [name for name, kind in FORMATS.items() if self.cls or kind.general]
        if self.format not in known:
            wrong = f'{self.cls or "pages"} can\'t be exported as "{self.format}"'
            raise OntocrawlError(f"{wrong}; {suggestion(self.format, known)}")
        if self.evidence and not self.cls:
            raise OntocrawlError("pages have no evidence columns; `ontocrawl explain URL` gives a verdict's reasons")
        if self.evidence and not FORMATS[self.format].general:
            raise OntocrawlError(f"{self.format} has no place for evidence; choose another format, such as jsonl")
        if self.format == "parquet":
            require_extra("parquet", "pyarrow", "Parquet")

    def write(self, out: BinaryIO, database: Database, query: Query, warn: Callable[[str], None]) -> None:
        """Write the rows that a query chooses, all from one state of the database."""
        with database.connect() as connection:
            self.write_rows(out, connection, rows_on(database, connection, self.domain, self.cls, query), warn)

    def write_rows(
        self, out: BinaryIO, connection: Connection, rows: Iterable[Row], warn: Callable[[str], None] = lambda _: None
    ) -> None:
        """Write `rows`, which were read on `connection`. `out` need not be seekable, and is left open."""
        columns, keys = list(OF_PAGES), {}
        privacy = None if self.personal else Privacy(connection, self.domain)
        if self.cls:
            slots = slot_columns(self.domain, self.cls)
            if self.evidence:
                names = DistinctNames(slot.name for slot in slots)
                keys = {slot.name: names.take(f"{slot.name}_evidence") for slot in slots}
                rows = with_evidence(connection, self.domain, rows, keys)
            columns = [*BEFORE_SLOTS, *(privacy.columns(self.cls, slots) if privacy else slots), *AFTER_SLOTS]
        if privacy:
            rows = privacy.entities(rows, keys) if self.cls else privacy.pages(rows)
        table = ExportTable(self.domain, self.cls, tuple(columns), rows, keys, self.personal, warn)
        FORMATS[self.format].write(out, table)
