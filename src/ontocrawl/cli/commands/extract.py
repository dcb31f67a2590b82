"""`extract`: rows straight from pages, without a database."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli import crawl_options as option
from ontocrawl.cli.options import Fields, MinProbability
from ontocrawl.errors import OntocrawlError, suggestion

if TYPE_CHECKING:
    from ontocrawl.extraction.rows import RowShape

TEXT = "text"


def extract(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="URLs, WARC files, folders or files of documents, files of URLs, or - for standard input.",
        ),
    ],
    fields: Fields = None,
    domain: Annotated[str | None, typer.Option(metavar="NAME|FOLDER", help="A domain, in place of --fields.")] = None,
    cls: Annotated[
        str | None, typer.Option("--class", metavar="CLASS", help="What the pages present or list, such as product.")
    ] = None,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="text, jsonl, csv, xlsx, parquet, turtle, jsonld, ics or bibtex. "
            "Default: by --out, or else text on a terminal and jsonl elsewhere.",
        ),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")] = None,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Add each value's quote, place, rule and probability.")
    ] = False,
    min_probability: MinProbability = 0.0,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The URL of the page on standard input.")
    ] = None,
    next_pages: Annotated[
        int, typer.Option(min=0, metavar="N", help="After each URL, read up to N more pages, by their next-page links.")
    ] = 0,
    archive: option.Archive = None,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
    no_site_learning: option.NoSiteLearning = False,
    workers: option.Workers = None,
) -> None:
    """Name the fields, and get a row for each thing that some pages present or list."""
    from ontocrawl.cli.extract_run import ExtractRun, opened_sources
    from ontocrawl.cli.output.formats import binary_output
    from ontocrawl.cli.output.progress import ProgressDisplay
    from ontocrawl.cli.output.things import print_things, write_things
    from ontocrawl.crawl.extracting import ExtractPlan
    from ontocrawl.mediator.exports.formats import FORMATS
    from ontocrawl.settle.values.probability import require_probability

    chosen, least = _format(format_name, out, evidence), require_probability(min_probability)
    if out and any(os.path.realpath(source) == os.path.realpath(out) for source in sources):
        raise OntocrawlError(f"--out {out} is one of the sources; name another file")
    shape = _shape(fields, domain, cls, evidence, as_calendar=chosen == "ics")
    manners = option.settings(settings, delay, timeout, contact)
    with ProgressDisplay() as display, opened_sources(sources, url, manners, display.warn) as (found, given):
        plan = ExtractPlan(shape.domain, shape.cls, found, manners, given, archive, allow_private, workers, next_pages)
        run = ExtractRun(plan, display, site_learning=not no_site_learning)
        things = (thing.without_improbable(least) for thing in run.things())
        if chosen == TEXT:
            print_things(things, shape)
        else:
            with binary_output(out, FORMATS[chosen].signature) as stream:
                write_things(stream, things, shape, chosen, display.warn)
        run.conclude(shape.names, out)


def _format(name: str | None, out: Path | None, evidence: bool) -> str:
    """Return the format to write. Raise OntocrawlError if it can't be written, before any page is fetched."""
    from ontocrawl.mediator.exports.formats import FORMATS, format_named, require_format

    is_shown = out is None and sys.stdout.isatty()
    chosen = TEXT if is_shown and name is None else format_named(name, out)
    if chosen == TEXT and out is None:
        return TEXT
    if chosen not in FORMATS:
        known = [*FORMATS, *[TEXT] * (out is None)]
        raise OntocrawlError(
            f'rows can\'t be written{" to a file" * bool(out)} as "{chosen}"; {suggestion(chosen, known)}'
        )
    require_format(chosen, evidence)
    if FORMATS[chosen].binary and is_shown:
        raise OntocrawlError(f"{chosen} is binary; name a file with --out rows{FORMATS[chosen].suffix}")
    return chosen


def _shape(
    fields: list[str] | None, domain: str | None, cls: str | None, evidence: bool, as_calendar: bool
) -> "RowShape":
    from ontocrawl.domain import load_domain
    from ontocrawl.domain.fields import field_domain, parse_fields
    from ontocrawl.domain.loading.compiling import DEFAULT_DOMAIN
    from ontocrawl.extraction.rows import RowShape

    if fields is not None and domain is not None:
        raise OntocrawlError("give either --fields or --domain, not both")
    if fields is not None:
        made = field_domain(parse_fields(fields), cls, calendar=as_calendar)
        return RowShape(made.compiled(), made.cls, evidence, made.names)
    loaded = load_domain(domain or DEFAULT_DOMAIN)
    if not loaded.classes:
        raise OntocrawlError(f"{domain} has only topics, and no class to extract")
    try:
        return RowShape(loaded, loaded.require_class(cls) if cls else loaded.only_class, evidence)
    except OntocrawlError as error:
        if domain:
            raise
        raise OntocrawlError(f"a class of your own needs --fields; {error}") from error
