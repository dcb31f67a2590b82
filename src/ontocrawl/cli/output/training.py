"""What `train` prints: its figures, and the pages to label next."""

import sys
from pathlib import Path

from rich.console import Console

from ontocrawl.cli.output.terminal import console, safe, table
from ontocrawl.errors import counted
from ontocrawl.learn.page_training import PageTraining
from ontocrawl.learn.scores import Score
from ontocrawl.learn.slots.teaching import Change, SlotTraining
from ontocrawl.learn.training import Training
from ontocrawl.mediator.row_values import plain
from ontocrawl.sheets import write_csv

#: The sites whose figures are shown.
MOST_SITES = 8


def print_training(done: Training, out: Path, suggests: bool) -> None:
    """Print the figures. If it `suggests` pages, standard output has just those, as CSV."""
    shown, notes = console(stderr=suggests), console(stderr=True)
    if done.pages:
        _print_pages(shown, done.pages)
    if done.slots:
        _print_slots(shown, done.slots)
    pages = done.pages.suggestions if done.pages and not done.slots else []
    if suggests and not (pages or done.doubtful):
        notes.print("Every page has a label already; give a SOURCE or --db with further pages to choose from.")
    notes.print(safe(f"Wrote {out}. Use it with: ontocrawl gather SOURCE --domain {out}"), soft_wrap=True)
    if done.doubtful:
        header = list(dict.fromkeys(name for row in done.doubtful for name in row))
        write_csv(sys.stdout, header, ([plain(row.get(name)) for name in header] for row in done.doubtful))
    elif suggests and not done.slots:
        rows = ((one.url, one.guess, one.probability, one.title) for one in pages)
        write_csv(sys.stdout, ("url", "class", "probability", "title"), rows)


def _print_pages(shown: Console, done: PageTraining) -> None:
    held = "sites" if done.by_site else "pages of the same sites, so expect less on other sites"
    shown.print(f"Cross-validated on {done.labels:,} labels, by holding out {held}:\n")
    header = ("class", "labels", "precision", "recall", "F1", "F1 without site learning")
    scores = ((c.cls, c.labels, *(f"{x:.2f}" for x in (c.precision, c.recall, c.f1, c.f1_alone))) for c in done.classes)
    shown.print(table(header, scores), "")
    sites = ((site.site or "files", site.labels, f"{site.accuracy:.2f}") for site in done.sites[:MOST_SITES])
    shown.print(table(("site", "labels", "accuracy"), sites))
    if len(done.sites) > MOST_SITES:
        shown.print(f"and {len(done.sites) - MOST_SITES} more sites")
    shown.print(f"\nIts probabilities are off by {done.calibration_error:.2f} on average.\n")


def _print_slots(shown: Console, done: SlotTraining) -> None:
    shown.print(f"F1 on {counted(done.labels, 'label')} from {counted(done.sites, 'site')}, each held out in turn:\n")
    rows = [(safe(s.slot), s.labels, _f1(s.before), _after(s.elsewhere), _after(s.on_site)) for s in done.figures]
    shown.print(table(("slot", "labels", "before", "on other sites", "on the labelled sites"), rows), "")
    if any(change and not change.is_kept for one in done.figures for change in (one.elsewhere, one.on_site)):
        shown.print("(unused): the slot stays as it was there, since learning didn't help it.")
    if done.sites < 2:
        shown.print("It takes labels from two sites to measure what carries over to others.")
    if not any(one.on_site for one in done.figures):
        shown.print("It takes two labels from one site to measure its template.")
    hosts = dict.fromkeys(template.host or "files" for template in done.model.templates)
    more = f" and {len(hosts) - MOST_SITES} more sites" * (len(hosts) > MOST_SITES)
    if hosts:
        shown.print(safe(f"Learned templates for {', '.join(list(hosts)[:MOST_SITES])}{more}."))


def _after(change: Change | None) -> str:
    if change is None:
        return "-"
    return f"{_f1(change.before)} -> {_f1(change.after)}" + " (unused)" * (not change.is_kept)


def _f1(score: Score) -> str:
    return "-" if score.f1 is None else f"{score.f1:.2f}"
