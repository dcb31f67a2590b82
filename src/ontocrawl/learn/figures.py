"""How well a model did on the labels that it had not seen, and which pages it is least sure of."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ontocrawl.agents.site import folder_of
from ontocrawl.learn.examples import Example
from ontocrawl.learn.regression import Floats, Indexes, log_chances

#: The ranges of confidence within which it is compared with the share that was right.
BINS = 10
#: What a page's claim to be labelled is multiplied by for each one chosen from its folder, and for each of its guess.
SAME_FOLDER, SAME_GUESS = 0.5, 0.9


@dataclass(frozen=True, slots=True)
class ClassFigures:
    """A model's cross-validated figures for one class."""

    cls: str
    labels: int
    precision: float
    recall: float
    f1: float
    #: Without site learning.
    f1_alone: float


@dataclass(frozen=True, slots=True)
class SiteFigures:
    """A model's accuracy on one site's labels."""

    site: str
    labels: int
    accuracy: float


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A page that is worth labelling next."""

    url: str
    guess: str | None
    probability: float
    title: str


def class_figures(classes: Sequence[str], truth: Indexes, odds: Floats, alone: Floats) -> list[ClassFigures]:
    def scores(of: Floats, outcome: int) -> tuple[float, float, float]:
        found, wanted = (log_chances(of).argmax(axis=1) == outcome) & (truth >= 0), truth == outcome
        right, given, due = (int(flags.sum()) for flags in (found & wanted, found, wanted))
        return right / max(given, 1), right / max(due, 1), 2 * right / max(given + due, 1)

    return [
        ClassFigures(cls, int((truth == at).sum()), *scores(odds, at), scores(alone, at)[2])
        for at, cls in enumerate(classes, 1)
    ]


def site_figures(examples: Sequence[Example], truth: Indexes, odds: Floats) -> list[SiteFigures]:
    """Return each site's accuracy, the sites with most labels first."""
    labelled = np.flatnonzero(truth >= 0).tolist()
    is_right = log_chances(odds).argmax(axis=1) == truth
    labels, right = (
        Counter(examples[at].site for at in labelled),
        Counter(examples[at].site for at in labelled if is_right[at]),
    )
    return [SiteFigures(site, count, right[site] / count) for site, count in labels.most_common()]


def calibration_error(truth: Indexes, odds: Floats) -> float:
    """Return by how much the model's confidence differs, on average, from the share of its guesses that are right."""
    chances = np.exp(log_chances(odds[truth >= 0]))
    confidence, is_right = chances.max(axis=1), chances.argmax(axis=1) == truth[truth >= 0]
    gaps = np.bincount((confidence * BINS).astype(int), weights=confidence - is_right)
    return float(np.abs(gaps).sum() / len(confidence))


def suggestions(
    examples: Sequence[Example], classes: Sequence[str], truth: Indexes, odds: Floats, count: int
) -> list[Suggestion]:
    """Return the pages without a label whose two likeliest outcomes are closest, spread over folders and guesses."""
    chances = np.exp(log_chances(odds))
    second, first = np.sort(chances, axis=1)[:, -2:].T
    doubt, guesses = np.where(truth < 0, 1 - first + second, -1.0), chances.argmax(axis=1)
    _, folders = np.unique([example.host + folder_of(example.page.url) for example in examples], return_inverse=True)
    chosen = []
    for _ in range(min(count, int((truth < 0).sum()))):
        at = int(doubt.argmax())
        page, guess = examples[at].page, classes[guesses[at] - 1] if guesses[at] else None
        chosen.append(Suggestion(page.url, guess, round(float(first[at]), 2), page.reading.title))
        doubt *= np.where(folders == folders[at], SAME_FOLDER, 1) * np.where(guesses == guesses[at], SAME_GUESS, 1)
        doubt[at] = -np.inf
    return chosen
