"""Fits a page model layer by layer. Each later layer learns from what the first says of sites that it never saw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median_low
from typing import Self, TypeVar

import numpy as np

from ontocrawl.agents.classify.features import Features
from ontocrawl.agents.classify.voting import VerdictKind, case_odds
from ontocrawl.learn.examples import Example
from ontocrawl.learn.regression import Design, Floats, Indexes, TermVocabulary, Weights, fit
from ontocrawl.models.classifier import Layer, Signals
from ontocrawl.settle.site.neighbours import SIGNALS, Neighbours
from ontocrawl.store.structs import ReadPage

T = TypeVar("T")

FOLDS, LEAST_SITES = 5, 3
#: How much each group of terms counts.
SCALES = {"text": 2.0, "phrase": 1.5, "opening": 1.0, "title": 1.0, "headline": 0.7, "heading": 0.7, "link": 0.7}
SCALES |= {"url": 1.5, "shape": 0.7, "cases": 1.0, "anchor": 1.0, "linking": 1.0, "list heading": 1.0}
#: A signal's weight where the labels say nothing of it, and how far they can move it, as against the others.
PRIORS, REACH = {"hub": 3.0}, {"own odds": 0.15}
#: Stray pages of a site teach little about crawls, where most pages are linked to and of no class. A site counts by
#: the share of its pages that are linked to, as if it had a few more that aren't, to this power, and at least so much.
FEW_MORE, POWER, LEAST_IMPORTANCE = 20, 6, 0.03

#: Caution is full while a typical class is labelled on at most so many hosts, and there is none from so many on.
FEW_HOSTS, MANY_HOSTS = 2, 10
#: The share of its weight that the URL loses: a site's folders tell its own pages apart, and no other's.
URL_LOSS = 2 / 3
#: Every outcome is taken to have this many more labels: for its odds beforehand, and for what its labels count.
MORE_FOR_ODDS, MORE_FOR_WEIGHT = 100, 30


@dataclass(frozen=True)
class Fitted:
    """A fitted layer. `odds` are each example's, from a fit that had not seen its fold."""

    layer: Layer
    odds: Floats


class Stack:
    """Fits a page model's layers.

    `truth` has each example's outcome, as `regression.fit` numbers them, or -1 if it has no label.
    """

    def __init__(self, examples: Sequence[Example], truth: Indexes, kinds: Sequence[VerdictKind]) -> None:
        self._examples, self._truth, self._kinds = examples, truth, kinds
        self._labelled = np.flatnonzero(truth >= 0)
        self._caution = Shrinkage.of((int(truth[at]), examples[at].host) for at in np.flatnonzero(truth > 0).tolist())
        self.folds, self.by_site = _folds(examples, truth)

    def page(self) -> Fitted:
        given = np.array([case_odds(self._kinds, example.verdicts) for example in self._examples])
        terms = [example.terms for example in self._examples]
        importance = np.ones(len(terms))
        importance[self._labelled] = self._caution.weights(self._truth[self._labelled])
        return self._fitted(terms, given, [{}] * len(terms), importance)

    def neighbourhoods(self, page: Fitted) -> tuple[Fitted, Fitted]:
        """Fit the layers `anchors` and `site`."""
        hosts: dict[str, dict[ReadPage, list[float]]] = defaultdict(dict)
        for example, odds in zip(self._examples, page.odds.tolist(), strict=True):
            hosts[example.host][example.page] = odds
        around = {host: Neighbours(odds) for host, odds in hosts.items()}

        def each(ask: Callable[[Neighbours, ReadPage], T]) -> list[T]:
            return [ask(around[example.host], example.page) for example in self._examples]

        importance = self._importance(each(Neighbours.is_linked))
        own = [{"own odds": odds} for odds in page.odds.tolist()]
        return (
            self._fitted(each(Neighbours.anchor_terms), page.odds, own, importance),
            self._fitted(each(Neighbours.site_terms), page.odds, each(Neighbours.signals), importance),
        )

    def _importance(self, is_linked: Sequence[bool]) -> Floats:
        sites = [example.site for example in self._examples]
        pages, linked = Counter(sites), Counter(site for site, flag in zip(sites, is_linked, strict=True) if flag)
        shares = np.array([(linked[site] + 1) / (pages[site] + FEW_MORE) for site in sites])
        importance: Floats = np.maximum((shares / shares[self._labelled].max()) ** POWER, LEAST_IMPORTANCE)
        return importance

    def _fitted(
        self, terms: Sequence[Features], given: Floats, signals: Sequence[Signals], importance: Floats
    ) -> Fitted:
        labelled = [(self._examples[at].host, terms[at]) for at in self._labelled.tolist()]
        scales = SCALES | {"url": SCALES["url"] * self._caution.url_share}
        vocabulary = TermVocabulary(labelled, scales, self._caution.hosts)
        names = [name for name in SIGNALS if name in signals[0]]
        priors, reach = (np.array([table.get(n, usual) for n in names]) for table, usual in ((PRIORS, 0), (REACH, 1)))
        numbers = np.array([[own[name] for name in names] for own in signals], dtype=float)
        numbers = numbers.reshape(len(terms), len(names), len(self._kinds)).transpose(0, 2, 1)
        design = Design(vocabulary.matrix(terms), given + numbers @ priors, numbers * reach)

        def fitted_on(rows: Indexes) -> Weights:
            own, truth = design.rows(rows), self._truth[rows]
            handicaps = self._caution.handicaps(truth, len(self._kinds))
            return fit(replace(own, given=own.given + handicaps), truth, importance[rows])

        whole = fitted_on(self._labelled)
        odds = whole.odds(design)
        for fold in sorted(set(self.folds[self._labelled].tolist())):
            held = np.flatnonzero(self.folds == fold)
            odds[held] = fitted_on(self._labelled[self.folds[self._labelled] != fold]).odds(design.rows(held))
        return Fitted(vocabulary.layer(whole, dict(zip(names, (whole.signals * reach + priors).T, strict=True))), odds)


def _folds(examples: Sequence[Example], truth: Indexes) -> tuple[Indexes, bool]:
    """Return each example's fold, or -1; and whether whole sites could be held out, so that every class is still
    taught.
    """
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for example, outcome in zip(examples, truth.tolist(), strict=True):
        if outcome >= 0:
            counts[example.site][outcome] += 1
    by_site = _balanced(counts)
    folds = np.array([by_site.get(example.site, -1) for example in examples])
    taught = (len(set(folds[truth == outcome].tolist())) > 1 for outcome in set(truth.tolist()) - {-1})
    if len(counts) >= LEAST_SITES and all(taught):
        return folds, True
    labelled = sorted(np.flatnonzero(truth >= 0).tolist(), key=lambda at: (truth[at], examples[at].page.url))
    folds = np.full(len(examples), -1)
    folds[labelled] = np.arange(len(labelled)) % FOLDS
    return folds, False


def _balanced(counts: Mapping[str, Counter[int]]) -> dict[str, int]:
    """Assign sites to folds. The largest first, each goes to the fold that has least of its outcomes."""
    loads: list[Counter[int]] = [Counter() for _ in range(FOLDS)]
    folds = {}
    for site, own in sorted(counts.items(), key=lambda item: (-item[1].total(), item[0])):
        overlaps = [(sum(load[outcome] * count for outcome, count in own.items()), load.total()) for load in loads]
        folds[site] = overlaps.index(min(overlaps))
        loads[folds[site]] += own
    return folds


@dataclass(frozen=True, slots=True)
class Shrinkage:
    """What keeps labels from a few hosts from teaching only those hosts' habits.

    On another site, less of what was learned applies, and the commonest outcome would take every page.
    """

    #: The hosts on which a typical class has examples.
    hosts: int

    @classmethod
    def of(cls, examples: Iterable[tuple[int, str]]) -> Self:
        """Return the shrinkage for `examples`: the outcome and the host of each page that has a class."""
        return cls(median_low(Counter(outcome for outcome, _ in set(examples)).values()))

    @property
    def degree(self) -> float:
        return min(max((MANY_HOSTS - self.hosts) / (MANY_HOSTS - FEW_HOSTS), 0), 1)

    @property
    def url_share(self) -> float:
        return 1 - URL_LOSS * self.degree

    def weights(self, truth: Indexes) -> Floats:
        """Return the weight of each label."""
        weights: Floats = 1 + self.degree * MORE_FOR_WEIGHT / np.bincount(truth)[truth]
        return weights

    def handicaps(self, truth: Indexes, outcomes: int) -> Floats:
        """Return log odds that each outcome has only while it is fitted, so that a rare one is not ruled out
        afterwards.
        """
        counts = np.maximum(np.bincount(truth, minlength=outcomes + 1), 1)
        logs = np.log(counts / (counts + self.degree * MORE_FOR_ODDS))
        handicaps: Floats = logs[1:] - logs[0]
        return handicaps
