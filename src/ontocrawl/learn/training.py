"""`train`: from right answers and their pages to a domain that has learned from them."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlalchemy import Connection

from ontocrawl import crawl
from ontocrawl.domain import Domain, load_domain
from ontocrawl.domain.fields import field_domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.extraction.rows import RowShape
from ontocrawl.fetch import Settings
from ontocrawl.fetch.canonical import canonical, is_web
from ontocrawl.learn.columns import fields_of
from ontocrawl.learn.draft import ModelDraft
from ontocrawl.learn.judged import corrected_things, with_stored_labels
from ontocrawl.learn.labels import UNKNOWN, Label, Warn, columns_of, read_labels
from ontocrawl.learn.page_training import PageTraining, train_pages
from ontocrawl.learn.slots.lessons import lessons_in
from ontocrawl.learn.slots.suggesting import doubtful_things
from ontocrawl.learn.slots.teaching import SlotTraining, teach
from ontocrawl.learn.slots.trials import Lesson, Trial
from ontocrawl.mediator.row_values import Row
from ontocrawl.store import Database
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.store.location import Location, shown
from ontocrawl.store.system import DatabaseMissing
from ontocrawl.text.inflection import known_singular

MOST_CLASSES = 50


@dataclass(frozen=True, slots=True)
class Training:
    """What was learned about pages' classes and about slots; None where the labels taught nothing of the kind."""

    pages: PageTraining | None
    slots: SlotTraining | None
    #: The things whose right values would teach most, as `extract` gives them.
    doubtful: list[Row] = field(default_factory=list)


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
    """Learn from a file's labels and from the judgements in `db`, and write the domain `out`.

    The pages are those of the plan's sources and of `db`. Without either, the labelled URLs are fetched.
    """
    watcher, follow = watcher or crawl.Watcher(), not (plan.sources or db)
    with ModelDraft(out, domain) as draft:
        labels = _labels(draft, labels_file, db, plan, watcher.warn)
        of_values = [label for label in labels if label.values and label.cls]
        of_classes = _of_classes(labels, draft.domain()) if of_values else [x for x in labels if x.cls != UNKNOWN]
        plan = _fetching(plan, labels) if follow else plan
        with _pages(plan, db, settings, watcher) as database, database.connect() as connection:
            pages = slots = None
            if of_classes or not of_values:
                pages = train_pages(connection, draft, of_classes, suggest, watcher.warn, follow)
            if of_values and (base := draft.domain()):
                trial = Trial(base)
                if lessons := lessons_in(connection, trial, of_values, watcher.warn, follow):
                    slots = teach(trial, lessons)
                elif not pages:
                    raise OntocrawlError("no labelled value is on a page that could be read; nothing was written")
            draft.publish(pages.model if pages else None, slots.model if slots else None)
            return Training(pages, slots, _doubtful(connection, out, lessons, suggest) if slots and suggest else [])


def _labels(draft: ModelDraft, file: Path | None, db: Location | None, plan: crawl.Plan, warn: Warn) -> list[Label]:
    """Return a file's labels and a database's. A draft without a domain gets that of their values, if they have any."""
    corrected: list[Label] = []
    with _existing(db) as database:
        if database:
            with database.connect() as connection:
                corrected = corrected_things(connection, stored := domain_of(database))
            if corrected and not draft.has_domain:
                draft.start_from(stored)
        if file and not draft.has_domain:
            _start_from_columns(draft, file, warn)
        folders = [Path(source) for source in plan.sources if os.path.isdir(source)]  # noqa: PTH112
        labels = read_labels(file, draft.domain(), warn, folders, blank_is_none=True) if file else []
        if database:
            with database.connect() as connection:
                labels = with_stored_labels(connection, labels, corrected)
    if not labels:
        raise OntocrawlError("give --labels, or a --db in which you have corrected values or labelled pages")
    return _in_the_domains_words(labels, draft.domain(), file or shown(db or ""))


@contextmanager
def _existing(db: Location | None) -> Iterator[Database | None]:
    """Open a database, unless there is none or it has yet to be made."""
    database = None
    with suppress(DatabaseMissing):
        database = Database(db) if db else None
    with database or nullcontext():
        yield database


def _start_from_columns(draft: ModelDraft, file: Path, warn: Warn) -> None:
    """Give a draft the domain of a file's columns, if the file is about things of one class."""
    columns, given = columns_of(file)
    if len(classes := set(filter(None, given))) > 1 and columns:
        warn(f"{file}: only the classes are learned, since no --domain says which has {', '.join(columns)}")
    elif columns:
        if None in given and "title" not in columns:  # a class that only a page model finds has a name too
            columns = {"name": []} | columns
        draft.add_sections(field_domain(fields_of(columns), next(iter(classes), draft.name)).sections)


def _of_classes(labels: Sequence[Label], domain: Domain | None) -> list[Label]:
    """Return the labels for a page model, if some of these with values give a page no class, or a new one.

    Otherwise they show nothing of the pages that a model would have to turn down.
    """
    known = {UNKNOWN, *(domain.classes if domain else ())}
    if all(label.values and label.cls in known for label in labels):
        return []
    only = domain and domain.only_class
    classed = [replace(label, cls=only) if label.cls == UNKNOWN and only else label for label in labels]
    pages = Counter(label.url for label in classed if label.values)  # a page with several is a listing
    usable = [label for label in classed if label.cls != UNKNOWN and pages[label.url] < 2]
    counts = Counter(label.cls for label in usable)
    return usable if sum(count > 1 or cls is None for cls, count in counts.items()) > 1 else []


def _doubtful(connection: Connection, folder: Path, lessons: Sequence[Lesson], count: int) -> list[Row]:
    domain = load_domain(folder)
    shape = RowShape(domain, domain.only_class)
    return [shape.row(thing) for thing in doubtful_things(connection, domain, lessons, count)]


def _in_the_domains_words(labels: Sequence[Label], domain: Domain | None, path: Location | None) -> list[Label]:
    """Return the labels with their classes named as the domain names them.

    "People" means the domain's `person`, and "Hotels" the `hotel` of other rows.
    """
    given = {label.cls for label in labels if label.cls and label.cls != UNKNOWN}
    names = {cls: known_singular(cls, given) or cls for cls in given}
    for cls in given if domain else ():
        with suppress(OntocrawlError):
            names[cls] = domain.require_class(cls) if domain else cls
    if (count := len(set(names.values()))) > MOST_CLASSES:
        raise OntocrawlError(f"{path} has {count} classes, and the limit is {MOST_CLASSES}; is it the right column?")
    for label in labels:
        if label.cls in names and (not (name := names[label.cls or ""]).isidentifier() or name == "pages"):
            raise OntocrawlError(f'{label.place}: "{name}" can\'t name a class; use another, starting with a letter')
    return [replace(label, cls=names.get(label.cls or "", label.cls)) for label in labels]


def _fetching(plan: crawl.Plan, labels: Sequence[Label]) -> crawl.Plan:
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
