"""Writes the rows of a class, or of the pages, in each format, one at a time."""

import codecs
import io
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import BinaryIO, TextIO

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.extras import require_extra
from ontocrawl.mediator.exports.table import ExportTable
from ontocrawl.mediator.row_values import Row, plain
from ontocrawl.plugins import Plugin, bundled, plugins
from ontocrawl.sheets import write_csv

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
    #: Whether it marks doubtful values, and so takes rows with their probabilities.
    marks_doubt: bool = False
    #: Whether it describes things whole, and so has no columns to choose among.
    whole_things: bool = False
    #: The key by which a class must say how its things map to the format.
    mapping: str | None = None
    #: What a file of it begins with. Standard output does not.
    signature: bytes = b""


def write_jsonl(out: TextIO, rows: Iterable[Row]) -> None:
    out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def write_table(out: TextIO, rows: Iterable[Row], columns: Sequence[str]) -> None:
    write_csv(out, columns, ([plain(row.get(column)) for column in columns] for row in rows))


def _as_text(write: Callable[[TextIO, ExportTable], None]) -> Writer:
    def encoded(out: BinaryIO, table: ExportTable) -> None:
        stream = io.TextIOWrapper(out, encoding="utf-8", errors="replace", newline="", write_through=True)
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
    write_csv(out, [column.name for column in table.flat_columns()], map(table.flat_row, table.rows))


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "jsonl": ExportFormat(".jsonl", "application/x-ndjson", _as_text(lambda out, table: write_jsonl(out, table.rows))),
    "csv": ExportFormat(".csv", "text/csv", _as_text(_csv), signature=codecs.BOM_UTF8),  # or Excel garbles accents
    "xlsx": ExportFormat(".xlsx", _XLSX, _late("workbooks:write_xlsx"), binary=True, marks_doubt=True),
    "parquet": ExportFormat(".parquet", "application/vnd.apache.parquet", _late("parquet:write_parquet"), binary=True),
    "turtle": ExportFormat(".ttl", "text/turtle", _late("linked_data:write_turtle"), whole_things=True),
    "jsonld": ExportFormat(
        ".jsonld", "application/ld+json", _as_text(_late("linked_data:write_jsonld")), whole_things=True
    ),
    "ics": ExportFormat(
        ".ics",
        "text/calendar",
        _as_text(_late("calendars:write_ics")),
        general=False,
        marks_doubt=True,
        whole_things=True,
        mapping="calendar",
    ),
    "bibtex": ExportFormat(
        ".bib", "application/x-bibtex", _mapped(_bundled("bibtex")), general=False, whole_things=True, mapping="bibtex"
    ),
}
FORMATS |= {
    name: ExportFormat(f".{name}", "text/plain", _plugged(plugin), general=False)
    for name, plugin in plugins("exporters").items()
    if name not in FORMATS
}


#: Suffixes and other spellings that are not their format's name.
_ALIASES = {"bib": "bibtex", "md": "markdown", "ttl": "turtle", "json-ld": "jsonld"}
_ALIASES |= dict.fromkeys(("", "json", "ndjson", "txt"), "jsonl")


def format_named(name: str | None, out: Path | None) -> str:
    """Return the format that a user named, or else that of the output file's suffix. It may be unknown."""
    chosen = (name or (out.suffix[1:] if out else "")).lower()
    return chosen if name and chosen in FORMATS else _ALIASES.get(chosen, chosen)


def formats_for(domain: Domain, cls: str) -> dict[str, ExportFormat]:
    """Return the formats in which a class can be written: those that it maps to, and whose extras are installed."""
    found = {}
    for name, kind in FORMATS.items():
        if not kind.mapping or any(domain.inherited(sub, kind.mapping, None) for sub in domain.subclasses(cls)):
            with suppress(OntocrawlError):
                require_format(name, evidence=False)
                found[name] = kind
    return found


def require_format(name: str, evidence: bool) -> None:
    """Raise OntocrawlError if a format lacks its extra, or has no place for the evidence that is asked for."""
    if evidence and not FORMATS[name].general:
        raise OntocrawlError(f"{name} has no place for evidence; choose another format, such as jsonl")
    if name == "parquet":
        require_extra("parquet", "pyarrow", "Parquet")
