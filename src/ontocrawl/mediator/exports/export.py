"""Export the rows of a class, or of the pages, from a database."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import BinaryIO

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.domain.columns import DistinctNames, slot_columns
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.mediator.doubt import PROBABILITIES, without_probabilities
from ontocrawl.mediator.exports.formats import FORMATS, require_format
from ontocrawl.mediator.exports.privacy import Privacy
from ontocrawl.mediator.exports.table import ExportTable
from ontocrawl.mediator.knowledge_base import rows_on
from ontocrawl.mediator.queries.conditions import columns_named
from ontocrawl.mediator.queries.evidence import with_evidence, with_probabilities
from ontocrawl.mediator.queries.filters import Query
from ontocrawl.mediator.queries.timeline import with_revisions
from ontocrawl.mediator.row_values import Row
from ontocrawl.mediator.rows import AFTER_SLOTS, BEFORE_SLOTS, OF_PAGES, PAGE_COLUMNS, entity_columns
from ontocrawl.store import Database


@dataclass(frozen=True, slots=True)
class Export:
    """The rows of a class, or with None those of the pages. A fault in it is raised when it is made."""

    domain: Domain
    cls: str | None
    format: str
    evidence: bool = False
    personal: bool = True
    #: For a calendar, how many days before each entry it reminds of it.
    reminders: tuple[int, ...] = ()
    #: The only columns to write, with commas between them. Empty for all.
    columns: str = ""

    def __post_init__(self) -> None:
        known = [name for name, kind in FORMATS.items() if self.cls or kind.general]
        if self.format not in known:
            wrong = f'{self.cls or "pages"} can\'t be exported as "{self.format}"'
            raise OntocrawlError(f"{wrong}; {suggestion(self.format, known)}")
        if self.evidence and not self.cls:
            raise OntocrawlError("pages have no evidence columns; `ontocrawl explain URL` gives a verdict's reasons")
        if self.reminders and self.format != "ics":
            raise OntocrawlError(f"{self.format} has no place for reminders; they need the format ics")
        if self._chosen_columns() and FORMATS[self.format].whole_things:
            raise OntocrawlError(f"{self.format} has no columns to choose; choose another format, such as csv")
        require_format(self.format, self.evidence)

    def write(self, out: BinaryIO, database: Database, query: Query, warn: Callable[[str], None]) -> None:
        """Write the rows that a query chooses, all from one state of the database."""
        with database.connect() as connection:
            self.write_rows(out, connection, rows_on(database, connection, self.domain, self.cls, query), warn)

    def write_rows(
        self, out: BinaryIO, connection: Connection, rows: Iterable[Row], warn: Callable[[str], None] = lambda _: None
    ) -> None:
        """Write `rows`, which were read on `connection`. `out` need not be seekable, and is left open."""
        columns, keys, marks = list(OF_PAGES), {}, FORMATS[self.format].marks_doubt
        privacy = None if self.personal else Privacy(connection, self.domain)
        if self.cls:
            slots = slot_columns(self.domain, self.cls)
            if self.evidence or marks:
                rows = with_probabilities(connection, self.domain, rows)
            if self.format == "ics":
                rows = with_revisions(connection, rows)
            if self.evidence:
                names = DistinctNames(slot.name for slot in slots)
                keys = {slot.name: names.take(f"{slot.name}_evidence") for slot in slots}
                rows = with_evidence(connection, self.domain, rows, keys)
                rows = rows if marks else without_probabilities(rows)
            columns = [*BEFORE_SLOTS, *(privacy.columns(self.cls, slots) if privacy else slots), *AFTER_SLOTS]
        if privacy:
            rows = privacy.entities(rows, keys) if self.cls else privacy.pages(rows)
        if chosen := self._chosen_columns():
            by_name = {column.name: column for column in columns}
            if personal := [name for name in chosen if name not in by_name]:
                raise OntocrawlError(f"the column {personal[0]} is personal, and personal slots are to be left out")
            columns, keys = [by_name[name] for name in chosen], {name: keys[name] for name in chosen if name in keys}
            kept = [*chosen, *keys.values(), *[PROBABILITIES] * (marks and bool(self.cls))]
            rows = ({name: row.get(name) for name in kept} for row in rows)
        table = ExportTable(self.domain, self.cls, tuple(columns), rows, keys, self.personal, warn, self.reminders)
        FORMATS[self.format].write(out, table)

    def _chosen_columns(self) -> list[str]:
        return columns_named(self.columns, entity_columns(self.domain, self.cls) if self.cls else PAGE_COLUMNS)
