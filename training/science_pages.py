"""Fits the science domain's page model: python training/science_pages.py

It learns from the science corpus's tune split, WikiCFP's, and the WebKB pages that are not in its check split. The
science cases were written on the same tune pages, so a model that saw them would trust them too much: this one sees
only the page, and its vote is bounded. Its terms are ordinary words, never names.
"""

import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from ontocrawl import crawl
from ontocrawl.domain import Domain, DomainSource
from ontocrawl.domain.loading.files import SHIPPED
from ontocrawl.domain.loading.model_files import PAGE_MODEL_FILE
from ontocrawl.learn.examples import Example, examples_in
from ontocrawl.learn.labels import Label
from ontocrawl.learn.matching import labelled_pages
from ontocrawl.learn.regression import Design, TermVocabulary, Weights, fit
from ontocrawl.learn.stacking import SCALES
from ontocrawl.models.classifier import ModelOutcome, PageModel
from ontocrawl.store import Database
from ontocrawl.values.lexicon import is_common_word, is_family_name, is_given_name

sys.path.append(str(Path(__file__).parent.parent / "benchmarks"))
import corpus

CLASSES = ("event", "person", "publication", "organization", "project", "course")
WEBKB = {"student": "person", "faculty": "person", "staff": "person", "department": "organization", "other": None}
#: How much a page of each set counts. Those of today's web count most, and WebKB's stray pages least.
IMPORTANCE = {"science": 4.0, "cornell": 1.0, "texas": 1.0, "wikicfp": 0.4, "misc": 0.4}
CALLS, LEAST_SITES, TERMS = 200, 6, 4000
#: Its log odds, raised by HEAD_START and times VOICE, are added to the cases' score, within LIMITS.
HEAD_START, VOICE, LIMITS = 1.0, 0.8, (-2.0, 3.0)


def labels() -> list[Label]:
    pages = [row for row in corpus.rows("science/tune/pages.jsonl") if not row.get("ambiguous")]
    webkb = [row for row in corpus.rows("webkb/pages.jsonl") if row["site"] in IMPORTANCE]
    return [
        *(Label(row["url"], row["class"] if row["role"] == "content" else None, "science") for row in pages),
        *(Label(row["url"], "event", "wikicfp") for row in corpus.rows("wikicfp/tune/calls.jsonl")[:CALLS]),
        *(Label(row["url"], WEBKB.get(row["class"], row["class"]), row["site"]) for row in webkb),
    ]


def examples(given: list[Label]) -> list[tuple[Example, str | None]]:
    archives = ["science/tune/web", "wikicfp/tune/calls", "webkb/cornell", "webkb/texas", "webkb/misc"]
    plan = crawl.Plan(sources=[corpus.path(f"{name}.warc.gz") for name in archives], fetch_only=True)
    with tempfile.TemporaryDirectory() as folder:
        crawl.gather(plan, f"{folder}/pages.db")
        with Database(f"{folder}/pages.db") as database, database.connect() as connection:
            classes = labelled_pages(connection, given, lambda _: None, follow=False)
            found = examples_in(connection, Domain(DomainSource("none", "{}")), classes, others=False)
    return [(example, classes[example.page.url_id]) for example in found if example.page.url_id in classes]


def is_impersonal(term: str) -> bool:
    words = re.sub(r"\(.*\)", "", term).split()
    return all((is_common_word(w) or len(w) <= 3) and not (is_given_name(w) or is_family_name(w)) for w in words)


def main() -> None:
    given = labels()
    pages, sets = examples(given), {label.url: label.place for label in given}
    seen = {(e.site, group, term) for e, _ in pages for group, terms in e.terms.items() for term in terms}
    spread = Counter((group, term) for _, group, term in seen)
    usable = {entry for entry, sites in spread.items() if sites >= LEAST_SITES and is_impersonal(entry[1])}
    truth = np.array([CLASSES.index(cls) + 1 if cls else 0 for _, cls in pages])
    importance = np.array([IMPORTANCE[sets.get(example.page.url, "misc")] for example, _ in pages])
    for _ in range(2):  # the second fit has only the terms that the first kept
        kept = [(e.host, {g: [t for t in own if (g, t) in usable] for g, own in e.terms.items()}) for e, _ in pages]
        vocabulary = TermVocabulary(kept, SCALES, hosts=len({host for host, _ in kept}))
        nothing = np.zeros((len(pages), len(CLASSES)))
        design = Design(vocabulary.matrix([e.terms for e, _ in pages]), nothing, nothing[:, :, None][:, :, :0])
        weights = fit(design, truth, importance)
        usable = {vocabulary.entries[at] for at in np.argsort(-np.abs(weights.terms).max(axis=1))[:TERMS]}
    voiced = Weights(VOICE * (weights.bias + HEAD_START), VOICE * weights.terms, weights.signals)
    outcomes = tuple(ModelOutcome.model_validate({"class": cls}) for cls in CLASSES)
    model = PageModel(outcomes=outcomes, page=vocabulary.layer(voiced, {}), limits=LIMITS)
    (SHIPPED / "science" / PAGE_MODEL_FILE).write_text(model.model_dump_json(by_alias=True, exclude_none=True) + "\n")


if __name__ == "__main__":
    main()
