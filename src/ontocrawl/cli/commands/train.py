"""`train`: a domain that finds pages like the labelled ones."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli import crawl_options as option

if TYPE_CHECKING:
    from ontocrawl.learn.training import Training

#: The sites whose figures are shown.
MOST_SITES = 8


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
            help="CSV, XLSX, ODS or JSON Lines, with a url and a class in each row; adds to those in --db.",
        ),
    ] = None,
    domain: Annotated[
        str | None, typer.Option(metavar="NAME|FOLDER", help="Strengthen this domain: its cases and the model vote.")
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(metavar="FILE|URL", help="Learn from this database's pages, and keep the sources' in it."),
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
    """Learn from labelled pages to find more like them."""
    from ontocrawl import crawl
    from ontocrawl.cli.output.progress import ProgressDisplay
    from ontocrawl.learn import training
    from ontocrawl.sheets import write_csv

    plan = crawl.Plan(sources=sources or (), max_pages=max_pages, archive=archive, allow_private=allow_private)
    manners = option.settings(settings, delay, timeout, contact)
    with ProgressDisplay() as display:
        done = training.train(
            plan, labels, out, db=db, domain=domain, suggest=suggest, settings=manners, watcher=display
        )
    _report(done, out, suggest)
    if suggest:
        rows = ((one.url, one.guess, one.probability, one.title) for one in done.suggestions)
        write_csv(sys.stdout, ("url", "class", "probability", "title"), rows)


def _report(done: "Training", out: Path, suggest: int) -> None:
    from ontocrawl.cli.output.terminal import console, safe, table

    # With --suggest, standard output is the spreadsheet.
    shown, notes = console(stderr=suggest > 0), console(stderr=True)
    held = "sites" if done.by_site else "pages of the same sites, so expect less on other sites"
    shown.print(f"Cross-validated on {done.labels:,} labels, by holding out {held}:\n")
    header = ("class", "labels", "precision", "recall", "F1", "F1 without site learning")
    scores = ((c.cls, c.labels, *(f"{x:.2f}" for x in (c.precision, c.recall, c.f1, c.f1_alone))) for c in done.classes)
    shown.print(table(header, scores), "")
    sites = ((site.site or "files", site.labels, f"{site.accuracy:.2f}") for site in done.sites[:MOST_SITES])
    shown.print(table(("site", "labels", "accuracy"), sites))
    if len(done.sites) > MOST_SITES:
        shown.print(f"and {len(done.sites) - MOST_SITES} more sites")
    shown.print(f"\nIts probabilities are off by {done.calibration_error:.2f} on average.")
    if suggest and not done.suggestions:
        notes.print("Every page has a label already; give a SOURCE or --db with further pages to choose from.")
    notes.print(safe(f"Wrote {out}. Use it with: ontocrawl gather SOURCE --domain {out}"), soft_wrap=True)
