"""`train`: a domain that has learned from right answers."""

from pathlib import Path
from typing import Annotated

import typer

from ontocrawl.cli import crawl_options as option


def train(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="The domain to write, or to train again.")],
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="Where the pages are, as for gather. Default: the labelled URLs."),
    ] = None,
    labels: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="CSV, XLSX, ODS or JSON Lines, with a url, and a class or right values, in each row.",
        ),
    ] = None,
    domain: Annotated[
        str | None, typer.Option(metavar="NAME|FOLDER", help="The domain to teach. The new folder imports it.")
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(metavar="FILE|URL", help="Learn from this database's judgements and pages; add the sources'."),
    ] = None,
    suggest: Annotated[
        int, typer.Option(metavar="N", min=0, help="Print the N pages whose labels would teach it most, as CSV.")
    ] = 0,
    max_pages: Annotated[int | None, typer.Option(metavar="N", help="Take at most N pages from the sources.")] = None,
    archive: option.Archive = None,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
) -> None:
    """Learn from right answers: pages' classes, and the values of slots."""
    from ontocrawl import crawl
    from ontocrawl.cli.output.progress import ProgressDisplay
    from ontocrawl.cli.output.training import print_training
    from ontocrawl.learn import training

    plan = crawl.Plan(sources=sources or (), max_pages=max_pages, archive=archive, allow_private=allow_private)
    manners = option.settings(settings, delay, timeout, contact)
    with ProgressDisplay() as display:
        done = training.train(
            plan, labels, out, db=db, domain=domain, suggest=suggest, settings=manners, watcher=display
        )
    print_training(done, out, suggest > 0)
