"""Fits the science domain's page model: python training/science_pages.py

It learns from the tune splits of both science corpora and of WikiCFP, and the WebKB pages that are not in its check
split. The science cases were written on the same tune pages, so a model that saw them would trust them too much: this
one sees only the page, and its vote is bounded. Its terms are ordinary words and the domain's concepts, never names.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from publicsuffixlist import PublicSuffixList

from ontocrawl.agents.classify.features import CONCEPT_GROUPS, Features, concept_terms, page_features
from ontocrawl.agents.context import PageContext
from ontocrawl.domain import load_domain
from ontocrawl.domain.loading.files import SHIPPED
from ontocrawl.domain.loading.model_files import PAGE_MODEL_FILE
from ontocrawl.learn.regression import Design, TermVocabulary, Weights, fit
from ontocrawl.learn.stacking import SCALES
from ontocrawl.models.classifier import ModelOutcome, PageModel
from ontocrawl.page import UnreadablePage, UnsupportedFormat, parse_untrusted
from ontocrawl.urls import site_host
from ontocrawl.values.lexicon import is_common_word, is_family_name, is_given_name

sys.path.append(str(Path(__file__).parent.parent / "benchmarks"))
import corpus

CLASSES = ("event", "person", "publication", "organization", "project", "course")
WEBKB = {"student": "person", "faculty": "person", "staff": "person", "department": "organization", "other": None}
#: How much a page of each archive counts. Those of today's web count most, and WebKB's stray pages least.
IMPORTANCE = {"science/tune/web": 4.0, "science-wide/tune/web": 4.0, "wikicfp/tune/calls": 0.4}
IMPORTANCE |= {"webkb/cornell": 1.0, "webkb/texas": 1.0, "webkb/misc": 0.4}
CALLS, LEAST_SITES, TERMS = 200, 6, 4000
#: How much a group of concepts counts, beside the `SCALES` of words.
CONCEPT_SCALE = 1.5
#: Its log odds, raised by HEAD_START and times VOICE, are added to the cases' score, within LIMITS.
HEAD_START, VOICE, LIMITS = 1.0, 0.8, (-2.0, 3.0)


class LabelledPage(NamedTuple):
    """A page's terms, and the class that it presents, if any. All hosts of one registered name are one `site`."""

    site: str
    terms: Features
    cls: str | None
    importance: float


def labels() -> dict[str, str | None]:
    """Return the class that each labelled URL presents."""
    pages = [row for name in ("science", "science-wide") for row in corpus.rows(f"{name}/tune/pages.jsonl")]
    webkb = [row for row in corpus.rows("webkb/pages.jsonl") if f"webkb/{row['site']}" in IMPORTANCE]
    return {
        **{row["url"]: row["class"] if row["role"] == "content" else None for row in pages if not row.get("ambiguous")},
        **{row["url"]: "event" for row in corpus.rows("wikicfp/tune/calls.jsonl")[:CALLS]},
        **{row["url"]: WEBKB.get(row["class"], row["class"]) for row in webkb},
    }


def labelled_pages() -> Iterator[LabelledPage]:
    domain, classes, suffixes = load_domain("science"), labels(), PublicSuffixList()
    for archive, importance in IMPORTANCE.items():
        for url, content_type, body in corpus.responses(f"{archive}.warc.gz"):
            if url not in classes:
                continue
            try:
                context = PageContext(parse_untrusted(body, url, content_type), domain)
            except (UnreadablePage, UnsupportedFormat):
                continue
            host = site_host(url).partition(":")[0]
            terms = page_features(context) | concept_terms(context)
            yield LabelledPage(suffixes.privatesuffix(host) or host, terms, classes[url], importance)


def is_impersonal(group: str, term: str) -> bool:
    words = [] if group in CONCEPT_GROUPS else re.sub(r"\(.*\)", "", term).split()
    return all((is_common_word(w) or len(w) <= 3) and not (is_given_name(w) or is_family_name(w)) for w in words)


def main() -> None:
    pages, scales = list(labelled_pages()), SCALES | dict.fromkeys(CONCEPT_GROUPS, CONCEPT_SCALE)
    seen = {(page.site, group, term) for page in pages for group, terms in page.terms.items() for term in terms}
    spread = Counter((group, term) for _, group, term in seen)
    usable = {entry for entry, sites in spread.items() if sites >= LEAST_SITES and is_impersonal(*entry)}
    truth = np.array([CLASSES.index(page.cls) + 1 if page.cls else 0 for page in pages])
    importance = np.array([page.importance for page in pages])
    for _ in range(2):  # the second fit has only the terms that the first kept
        kept = [(p.site, {g: [t for t in own if (g, t) in usable] for g, own in p.terms.items()}) for p in pages]
        vocabulary = TermVocabulary(kept, scales, hosts=len({site for site, _ in kept}))
        nothing = np.zeros((len(pages), len(CLASSES)))
        design = Design(vocabulary.matrix([page.terms for page in pages]), nothing, nothing[:, :, None][:, :, :0])
        weights = fit(design, truth, importance)
        usable = {vocabulary.entries[at] for at in np.argsort(-np.abs(weights.terms).max(axis=1))[:TERMS]}
    voiced = Weights(VOICE * (weights.bias + HEAD_START), VOICE * weights.terms, weights.signals)
    outcomes = tuple(ModelOutcome.model_validate({"class": cls}) for cls in CLASSES)
    model = PageModel(outcomes=outcomes, page=vocabulary.layer(voiced, {}), limits=LIMITS)
    (SHIPPED / "science" / PAGE_MODEL_FILE).write_text(model.model_dump_json(by_alias=True, exclude_none=True) + "\n")


if __name__ == "__main__":
    main()
