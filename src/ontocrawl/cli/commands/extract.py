"""`extract`: rows straight from pages, without a database."""

from typing import Annotated

import typer

from ontocrawl.cli import crawl_options as option


def extract(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="URLs, WARC files, folders or files of documents, files of URLs, or - for standard input.",
        ),
    ],
    domain: Annotated[str, typer.Option(metavar="NAME|FOLDER", help="A domain.")] = "science",
    cls: Annotated[str | None, typer.Option("--class", metavar="CLASS", help="What the pages present or list.")] = None,
    format_name: Annotated[str, typer.Option("--format", metavar="FORMAT")] = "jsonl",
    evidence: Annotated[bool, typer.Option("--evidence", help="Add each value's quote, place and rule.")] = False,
    archive: option.Archive = None,
    no_site_learning: option.NoSiteLearning = False,
    workers: option.Workers = None,
) -> None:
    """Name the fields, and get a row for each thing on some pages."""
    from ontocrawl.cli.opening import tell
    from ontocrawl.cli.output.formats import text_output
    from ontocrawl.crawl.extracting import ExtractPlan, read_sources
    from ontocrawl.crawl.inputs.sources import sort_sources
    from ontocrawl.domain import load_domain
    from ontocrawl.extraction.rows import RowShape
    from ontocrawl.extraction.things import PageClaims, things_on
    from ontocrawl.fetch import Miss
    from ontocrawl.mediator.exports.formats import write_jsonl

    loaded = load_domain(domain)
    vouched = loaded.require_class(cls) if cls else loaded.only_class
    plan = ExtractPlan(loaded, vouched, option.settings(None), archive, False, workers)

    def is_read(page: PageClaims | Miss) -> bool:
        if isinstance(page, Miss):
            tell(f"{page.url}: {page.reason}")
        return not isinstance(page, Miss)

    pages = filter(is_read, read_sources(plan, sort_sources(sources, tell), (), tell))
    with text_output(None) as out:
        write_jsonl(
            out, map(RowShape(loaded, vouched, evidence).row, things_on(pages, loaded, vouched, not no_site_learning))
        )
