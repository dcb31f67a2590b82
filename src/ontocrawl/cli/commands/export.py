"""`export` and `copy`: rows, documents or pages as a file, and the whole knowledge base as another database."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli.options import (
    DEFAULT_DB,
    About,
    ChangedSince,
    Db,
    MinConfidence,
    MinProbability,
    Sort,
    Upcoming,
    Where,
)
from ontocrawl.cli.output.formats import binary_output, text_output
from ontocrawl.errors import OntocrawlError, suggestion

if TYPE_CHECKING:
    from ontocrawl.domain import Domain
    from ontocrawl.mediator.queries.filters import Query
    from ontocrawl.store import Database


def export(
    cls: Annotated[
        str, typer.Argument(metavar="CLASS|pages|documents|warc", help="A class; the pages' verdicts, text or bytes.")
    ],
    db: Db = DEFAULT_DB,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="jsonl, csv, xlsx, parquet, turtle, jsonld, ics or bibtex; for documents, xml or markdown. "
            "Default: by --out, or else jsonl.",
        ),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")] = None,
    columns: Annotated[str, typer.Option(metavar="SLOT,...", help="Only these columns, in this order.")] = "",
    mentioned: Annotated[
        bool, typer.Option("--mentioned/--no-mentioned", help="Include what is only named on others' pages.")
    ] = True,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Add each value's source, quote and probability.")
    ] = False,
    no_personal: Annotated[
        bool, typer.Option("--no-personal", help="Leave out the slots that the domain marks as personal.")
    ] = False,
    remind: Annotated[
        list[int] | None,
        typer.Option(min=0, max=365, metavar="DAYS", help="In ics, remind this long before entries; may be repeated."),
    ] = None,
    where: Where = None,
    about: About = None,
    upcoming: Upcoming = False,
    changed_since: ChangedSince = None,
    min_confidence: MinConfidence = 0.0,
    min_probability: MinProbability = 0.0,
    sort: Sort = None,
) -> None:
    """Write every row of a class, or the stored pages as documents or a web archive."""
    from ontocrawl.mediator.exports.export import Export
    from ontocrawl.mediator.exports.formats import FORMATS, format_named
    from ontocrawl.mediator.queries.filters import Query
    from ontocrawl.store import Database
    from ontocrawl.store.access.own_domain import domain_of

    query = Query(where or (), upcoming, changed_since, min_confidence, sort, about, min_probability, mentioned)
    subject, chosen = cls.lower(), format_named(format_name, out)
    if subject in ("warc", "documents") and (evidence or no_personal or columns):
        raise OntocrawlError(
            f"export {subject} writes whole pages; it takes neither --evidence nor --no-personal nor --columns"
        )
    with Database(db) as database:
        if out and out.exists() and database.path and out.samefile(database.path):
            raise OntocrawlError(f"--out {out} is the database itself; name another file")
        domain = domain_of(database)
        if subject == "warc":
            if format_name or query != Query(()):
                raise OntocrawlError("export warc writes every stored page; it takes no --format and no filter")
            return _export_warc(database, out)
        if subject == "documents":
            return _export_documents(database, domain, query, chosen, out)
        wanted = None if subject == "pages" else domain.require_class(cls)
        job = Export(domain, wanted, chosen, evidence, not no_personal, tuple(remind or ()), columns)
        if FORMATS[chosen].binary and out is None and sys.stdout.isatty():
            raise OntocrawlError(f"{chosen} is binary; name a file with --out {subject}{FORMATS[chosen].suffix}")
        with binary_output(out, FORMATS[chosen].signature) as stream:
            return job.write(stream, database, query, lambda note: print(note, file=sys.stderr))


def _export_documents(database: "Database", domain: "Domain", query: "Query", chosen: str, out: Path | None) -> None:
    from ontocrawl.mediator.exports.document_formats import DOCUMENT_WRITERS
    from ontocrawl.mediator.exports.documents import select_documents

    if chosen not in DOCUMENT_WRITERS:
        raise OntocrawlError(f'documents can\'t be exported as "{chosen}"; {suggestion(chosen, DOCUMENT_WRITERS)}')
    rows = select_documents(database, domain, query)
    with text_output(out) as stream:
        DOCUMENT_WRITERS[chosen](stream, rows)


def _export_warc(database: "Database", out: Path | None) -> None:
    from ontocrawl.crawl.archiving import write_warc

    if out is None and sys.stdout.isatty():
        raise OntocrawlError("an archive is binary; name a file with --out pages.warc.gz")
    with binary_output(out) as stream:
        write_warc(database, stream, compress=out is None or out.suffix.lower() != ".warc")


def copy(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A database: a file or a postgresql:// URL.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A new file, or the URL of an empty database.")],
) -> None:
    """Copy a whole knowledge base, such as from a file to PostgreSQL or back."""
    from ontocrawl.cli.output.terminal import console, safe
    from ontocrawl.crawl.writing import open_for_writing
    from ontocrawl.store.copying import copy_database
    from ontocrawl.store.location import shown

    out = console(stderr=True)
    with out.status("Copying") as status:
        rows = copy_database(source, target, lambda table, count: status.update(f"Copying {table}: {count:,}"))
        with open_for_writing(target):  # which finishes a `forget` that was interrupted in the source
            pass
    counts = f"{rows['urls']:,} URLs, {rows['versions']:,} versions of pages and {rows['entities']:,} entities"
    out.print(safe(f"Copied {counts} to {shown(target)}."), soft_wrap=True)
