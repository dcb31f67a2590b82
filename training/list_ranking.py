"""Refit src/ontocrawl/layout/records/ranking.json, and print each ranking method's F1, cross-validated by site.

    python training/list_ranking.py

The model is linear, and is fitted so that a softmax over a page's candidates favours the labelled list.
"""

import json
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np
from list_corpus import labelled_lists
from scipy import sparse
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from ontocrawl.layout import layout_of
from ontocrawl.layout.records import ranking
from ontocrawl.layout.records.features import list_features, node_features
from ontocrawl.layout.records.series import find_series
from ontocrawl.lists.ranking import CONTENT_WEIGHT, content_matches

FOLDS = 5
#: A node feature must occur on this many sites, so that no weight describes one site.
LEAST_SITES = 8
LIST_PENALTY, NODE_PENALTY = 2.0, 2.0
#: How sharply a candidate's worth falls with its F1.
SHARPNESS = 12


class Table:
    """A row for each candidate of each labelled page."""

    def __init__(self) -> None:
        self.sources, self.sites = [], []
        pages, f1, lists, nodes, slides = [], [], [], [], []
        sites_with = defaultdict(set)
        for number, labelled in enumerate(labelled_lists()):
            self.sources.append(labelled.source)
            self.sites.append(labelled.site)
            elements, entries = layout_of(labelled.page).records.elements, labelled.entries
            found = find_series(elements)
            matches = content_matches(labelled.page, found, [" ".join(entries[n]) for n in (0, len(entries) // 2)])
            if not found:
                continue
            features = list_features(elements, found)
            self.list_names = list(features)
            lists += zip(*features.values(), strict=True)
            for candidate, match, likeness in zip(found, matches, features["anchor_likeness"], strict=True):
                records = candidate.records
                pages.append(number)
                f1.append(labelled.f1(records))
                slides.append((len(records), len(records) * likeness, match))
                nodes.append(node_features(elements, records[len(records) // 2]))
                for feature in nodes[-1]:
                    sites_with[feature].add(labelled.site)
        self.page, self.f1 = np.array(pages), np.array(f1)
        self.size, self.anchor_likeness, self.content_match = np.array(slides).T
        values = np.array(lists, float)
        self.scale = values.std(axis=0)
        self.lists = sparse.csr_array((values - values.mean(axis=0)) / self.scale)
        vectorizer = DictVectorizer()
        self.nodes = vectorizer.fit_transform({f: 1 for f in n if len(sites_with[f]) >= LEAST_SITES} for n in nodes)
        self.node_names = vectorizer.feature_names_
        self.both = sparse.hstack([self.lists, self.nodes]).tocsr()
        self.penalties = np.array([LIST_PENALTY] * len(self.scale) + [NODE_PENALTY] * len(self.node_names))

    def fit(self, matrix, penalties, rows):
        matrix, f1 = matrix[rows], self.f1[rows]
        _, firsts, page = np.unique(self.page[rows], return_index=True, return_inverse=True)
        worth = np.exp(SHARPNESS * (f1 - np.maximum.reduceat(f1, firsts)[page]))

        def loss(weights):
            scores = matrix @ weights
            odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[page])
            total, good = np.add.reduceat(odds, firsts), np.add.reduceat(odds * worth, firsts)
            slope = matrix.T @ (odds / total[page] - odds * worth / good[page])
            return np.log(total / good).sum() + (penalties * weights**2).sum() / 2, slope + penalties * weights

        return minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x

    def held_out(self, matrix, penalties):
        """Each candidate's score from a model that has not seen its site."""
        fold = np.array([zlib.crc32(site.encode()) % FOLDS for site in self.sites])[self.page]
        scores = np.zeros(len(self.f1))
        for held in range(FOLDS):
            scores[fold == held] = matrix[fold == held] @ self.fit(matrix, penalties, fold != held)
        return scores

    def report(self, method, scores):
        first = defaultdict(list)
        for page in np.unique(self.page):
            rows = self.page == page
            first[self.sources[page]].append(self.f1[rows][scores[rows].argmax()])
        print(f"{method:42}", *(f"{source} {np.mean(values):.3f}" for source, values in first.items()), sep="  ")


def main() -> None:
    table = Table()
    combined = table.held_out(table.both, table.penalties)
    table.report("size", table.size)
    table.report("anchor-likeness", table.anchor_likeness)
    table.report("node classifier", table.held_out(table.nodes, NODE_PENALTY))
    table.report("list features", table.held_out(table.lists, LIST_PENALTY))
    table.report("combined", combined)
    table.report("content match, two known entries", table.content_match)
    table.report("combined, two known entries", combined + CONTENT_WEIGHT * np.log1p(table.content_match))
    table.report("best candidate, chosen by the labels", table.f1)

    of_list, of_node = np.split(table.fit(table.both, table.penalties, table.page >= 0), [len(table.scale)])
    model = {
        "version": ranking.MODEL_VERSION,
        "list": dict(zip(table.list_names, (of_list / table.scale).round(4), strict=True)),
        "node": {name: weight for name, weight in zip(table.node_names, of_node.round(3), strict=True) if weight},
    }
    Path(ranking.__file__).with_suffix(".json").write_text(json.dumps(model, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
