"""From labels of pages' classes to a page model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection

from ontocrawl.agents.classify.voting import kind_of
from ontocrawl.learn import figures
from ontocrawl.learn.draft import ModelDraft
from ontocrawl.learn.examples import examples_in
from ontocrawl.learn.labels import Label, Warn
from ontocrawl.learn.matching import labelled_pages
from ontocrawl.learn.stacking import Stack
from ontocrawl.models.classifier import ModelOutcome, PageModel


@dataclass(frozen=True, slots=True)
class PageTraining:
    """A page model and its figures. Those are cross-validated: by site if `by_site`, and else by page."""

    model: PageModel
    labels: int
    by_site: bool
    classes: list[figures.ClassFigures]
    sites: list[figures.SiteFigures]
    calibration_error: float
    suggestions: list[figures.Suggestion]


def train_pages(
    connection: Connection, draft: ModelDraft, labels: Sequence[Label], suggest: int, warn: Warn, follow: bool
) -> PageTraining:
    """Train a page model for a draft, which gets the classes that it lacks. `follow` is as for `labelled_pages`."""
    known, taught = draft.domain(), labelled_pages(connection, labels, warn, follow)
    classes = sorted({cls for cls in taught.values() if cls})
    new = [cls for cls in classes if not (known and cls in known.classes)]
    if known and new:
        warn(f"the domain gets classes that it didn't have: {', '.join(new)}")
    draft.add_classes(new)
    base = draft.before_model(classes)
    examples = examples_in(connection, base, taught, others=suggest > 0)
    numbers = {None: 0} | {cls: at for at, cls in enumerate(classes, 1)}
    truth = np.array([numbers[taught[e.page.url_id]] if e.page.url_id in taught else -1 for e in examples])
    stack = Stack(examples, truth, [kind_of(base, "content", cls) for cls in classes])
    page = stack.page()
    anchors, site = stack.neighbourhoods(page)
    outcomes = tuple(ModelOutcome.model_validate({"class": cls}) for cls in classes)
    return PageTraining(
        PageModel(outcomes=outcomes, page=page.layer, anchors=anchors.layer, site=site.layer),
        int((truth >= 0).sum()),
        stack.by_site,
        figures.class_figures(classes, truth, site.odds, anchors.odds),
        figures.site_figures(examples, truth, site.odds),
        figures.calibration_error(truth, site.odds),
        figures.suggestions(examples, classes, truth, site.odds, suggest),
    )
