"""From labels and pages to a domain with a trained page model."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ontocrawl import crawl
from ontocrawl.agents.classify.voting import kind_of
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Settings
from ontocrawl.fetch.canonical import canonical, is_web
from ontocrawl.learn import figures
from ontocrawl.learn.draft import ModelDraft
from ontocrawl.learn.examples import examples_in
from ontocrawl.learn.judged import with_stored_labels
from ontocrawl.learn.labels import TrainingLabel, read_labels
from ontocrawl.learn.matching import labelled_pages
from ontocrawl.learn.stacking import Stack
from ontocrawl.models.classifier import ModelOutcome, PageModel
from ontocrawl.store import Database
from ontocrawl.store.location import Location, shown
from ontocrawl.store.system import DatabaseMissing
from ontocrawl.text.inflection import known_singular

MOST_CLASSES = 50


@dataclass(frozen=True, slots=True)
class Training:
    """What came of it. The figures are cross-validated: by site if `by_site`, and else by page."""

    labels: int
    by_site: bool
    classes: list[figures.ClassFigures]
    sites: list[figures.SiteFigures]
    calibration_error: float
    suggestions: list[figures.Suggestion]


def train(
    plan: crawl.Plan,
    labels_file: Path | None,
    out: Path,
    *,
    db: Location | None = None,
    domain: str | None = None,
    suggest: int = 0,
    settings: Settings | None = None,
    watcher: crawl.Watcher | None = None,
) -> Training:
    """Train a page model on labels, and write it as the domain `out`.

    The pages are those of the plan's sources and of `db`. Without either, the labelled URLs are fetched.
    """
    labels, watcher = _labels(labels_file, db, plan), watcher or crawl.Watcher()
    fetches_labels = not (plan.sources or db)
    with ModelDraft(out, domain) as draft:
        known = draft.domain()
        labels = _in_the_domains_words(labels, known, labels_file or shown(db or ""))
        plan = _fetching(plan, labels) if fetches_labels else plan
        with _pages(plan, db, settings, watcher) as database, database.connect() as connection:
            taught = labelled_pages(connection, labels, watcher.warn, follow=fetches_labels)
            classes = sorted({cls for cls in taught.values() if cls})
            new = [cls for cls in classes if not (known and cls in known.classes)]
            if known and new:
                watcher.warn(f"the domain gets classes that it didn't have: {', '.join(new)}")
            draft.add_classes(new)
            base = draft.before_model(classes)
            examples = examples_in(connection, base, taught, others=suggest > 0)
        numbers = {None: 0} | {cls: at for at, cls in enumerate(classes, 1)}
        truth = np.array([numbers[taught[e.page.url_id]] if e.page.url_id in taught else -1 for e in examples])
        stack = Stack(examples, truth, [kind_of(base, "content", cls) for cls in classes])
        page = stack.page()
        anchors, site = stack.neighbourhoods(page)
        outcomes = tuple(ModelOutcome.model_validate({"class": cls}) for cls in classes)
        draft.publish(PageModel(outcomes=outcomes, page=page.layer, anchors=anchors.layer, site=site.layer))
    return Training(
        int((truth >= 0).sum()),
        stack.by_site,
        figures.class_figures(classes, truth, site.odds, anchors.odds),
        figures.site_figures(examples, truth, site.odds),
        figures.calibration_error(truth, site.odds),
        figures.suggestions(examples, classes, truth, site.odds, suggest),
    )


def _labels(file: Path | None, db: Location | None, plan: crawl.Plan) -> list[TrainingLabel]:
    folders = [Path(source) for source in plan.sources if os.path.isdir(source)]  # noqa: PTH112
    labels = read_labels(file, folders) if file else []
    if db:
        with suppress(DatabaseMissing), Database(db) as database, database.connect() as connection:  # it may be new
            labels = with_stored_labels(connection, labels)
    if not labels:
        raise OntocrawlError("give --labels, or a --db whose pages you have labelled in `ontocrawl serve`")
    return labels


def _in_the_domains_words(
    labels: Sequence[TrainingLabel], domain: Domain | None, path: Location | None
) -> list[TrainingLabel]:
    """Return the labels with their classes named as the domain names them.

    "People" means the domain's `person`, and "Hotels" the `hotel` of other rows.
    """
    given = {label.cls for label in labels if label.cls}
    names = {cls: known_singular(cls, given) or cls for cls in given}
    for cls in given if domain else ():
        with suppress(OntocrawlError):
            names[cls] = domain.require_class(cls) if domain else cls
    if (count := len(set(names.values()))) > MOST_CLASSES:
        raise OntocrawlError(f"{path} has {count} classes, and the limit is {MOST_CLASSES}; is it the right column?")
    for label in labels:
        if label.cls and (not (name := names[label.cls]).isidentifier() or name == "pages"):
            raise OntocrawlError(f'{label.place}: "{name}" can\'t name a class; use another, starting with a letter')
    return [replace(label, cls=label.cls and names[label.cls]) for label in labels]


def _fetching(plan: crawl.Plan, labels: Sequence[TrainingLabel]) -> crawl.Plan:
    seeds = list(dict.fromkeys(url for label in labels if (url := canonical(label.url)) and is_web(url)))
    if not seeds:
        raise OntocrawlError("the labels name no web page; give the files that they are about as a SOURCE")
    return replace(plan, sources=seeds, exclude=["*"], max_pages=plan.max_pages or 2 * len(seeds))


@contextmanager
def _pages(
    plan: crawl.Plan, db: Location | None, settings: Settings | None, watcher: crawl.Watcher
) -> Iterator[Database]:
    with tempfile.TemporaryDirectory(prefix="ontocrawl-") as folder:
        location = db or Path(folder) / "pages.db"
        if plan.sources:
            report = crawl.gather(replace(plan, fetch_only=True), location, settings=settings, watcher=watcher)
            if report.stop is crawl.Stop.INTERRUPTED:
                raise OntocrawlError("interrupted; nothing was trained")
        with Database(location) as database:
            yield database
