"""Fit src/ontocrawl/agents/listings/detection.json, which tells listings from pages about one thing.

Listings come from the corpus's listing sets and its search results, and the other pages from its remaining sets. The
corpus has few classes, so pages are also read with made-up ones. The printed figures leave each set out of its own fit.
"""

import json
import sys
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings import detection
from ontocrawl.agents.listings.markup import listed_items, marks_one_thing
from ontocrawl.agents.listings.reading import HOPELESS, markup_odds
from ontocrawl.agents.listings.selecting import tried_lists
from ontocrawl.agents.listings.targets import targets_of
from ontocrawl.domain import load_domain
from ontocrawl.page import parse
from ontocrawl.values import TYPES

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))
import corpus

scorer = corpus.tool("fields")

#: The pages that are taken from each set of single things, and from the search results.
DETAIL_PAGES, RESULT_PAGES = 30, 120
#: How much worse it is to take a page about one thing for a listing than the reverse.
FALSE_LISTING = 2.0
#: A weaker one doubles the false listings on sets that are left out.
REGULARISATION = 10.0
MADE_UP = {
    "product": {"name": "name", "price": "money", "link": "url", "image": "image"},
    "post": {"title": "name", "date": "date", "link": "url", "summary": "text"},
    "item": {"title": "name", "link": "url", "description": "text"},
}


class Example(NamedTuple):
    set: str
    url: str
    is_listing: bool
    page: detection.PageFeatures
    #: None if the page has no list that could hold the class's things.
    rows: detection.RowFeatures | None
    #: What the markup, and the list's form add to the fitted odds.
    added: float


def made_up_domains(work: Path) -> dict[str, tuple]:
    domains = {}
    for cls, slots in MADE_UP.items():
        spec = {"classes": {cls: {}}, "slots": {f"{cls}.{name}": {"type": kind} for name, kind in slots.items()}}
        (work / cls).mkdir()
        (work / cls / "domain.yaml").write_text(json.dumps(spec), encoding="utf-8")
        domains[cls] = load_domain(work / cls), cls
    return domains


def example(name: str, response: tuple, is_listing: bool, domain, cls: str) -> Example:
    url, kind, body = response
    context, targets = PageContext(parse(body, url, kind), domain), targets_of(domain, cls)
    tried = tried_lists(context, targets)
    rows = detection.row_features(context, targets, tried[0]) if tried else None
    added = markup_odds(marks_one_thing(context, cls), listed_items(context, cls))
    added += detection.form_odds(context, targets, tried[0], rows) if rows else 0
    return Example(name, url, is_listing, detection.page_features(context, targets), rows, added)


def class_of(items: list[list[str]]) -> str:
    """Return the made-up class that a page's labelled records could be."""
    for cls, kind in (("product", "money"), ("post", "date")):
        if 2 * sum(any(map(TYPES[kind].in_text, cells)) for cells in items) > len(items):
            return cls
    return "item"


def spread(responses, count: int) -> list:
    responses = list(responses)
    return [responses[at] for at in np.unique(np.linspace(0, len(responses) - 1, count).astype(int))]


def examples(work: Path) -> list[Example]:
    found, domains = [], made_up_domains(work)
    made_up = cycle(domains.values())
    for one in scorer.sets(corpus.path("fields") / "tune", work, listings=True):
        domain, labels = load_domain(one.domain()), {scorer.address(label["url"]): label for label in one.labels}
        for response in scorer.warc.responses(one.archive):
            label = labels[scorer.address(response[0])]
            # A partial label of one record doesn't say whether the page has more.
            if count := label.get("count") or len(label["records"]) * (len(label["records"]) > 1):
                found.append(example(one.name, response, count > 1, domain, one.cls))
    for one in scorer.sets(corpus.path("fields") / "tune", work):
        own = load_domain(one.domain()), one.cls
        for at, response in enumerate(spread(scorer.warc.responses(one.archive), DETAIL_PAGES)):
            found.append(example(one.name, response, False, *(own if at % 3 else next(made_up))))
    items = {scorer.address(row["url"]): row["items"] for row in corpus.rows("search-results/tune/results.jsonl")}
    for response in spread(corpus.responses("search-results/tune/results.warc.gz"), RESULT_PAGES):
        found.append(example("search-results", response, True, *domains[class_of(items[scorer.address(response[0])])]))
    return found


def features_of(one: Example, stage: str) -> dict[str, float]:
    return one.page._asdict() | (one.rows._asdict() if stage == "rows" else {})


def fit(some: list[Example], stage: str) -> dict[str, float]:
    """Return the weights of the first estimate, `page`, or of the whole model, `rows`."""
    some = [one for one in some if one.rows or stage == "page"]
    table = [features_of(one, stage) for one in some]
    model = LogisticRegression(C=1 / REGULARISATION, class_weight={False: FALSE_LISTING, True: 1}, max_iter=1000)
    model.fit([list(row.values()) for row in table], [one.is_listing for one in some])
    return dict(zip(["bias", *table[0]], np.append(model.intercept_, model.coef_).round(3).tolist(), strict=True))


def odds(one: Example, weights: dict[str, float], stage: str) -> float:
    return weights["bias"] + sum(weights[name] * value for name, value in features_of(one, stage).items())


def report(found: list[Example]) -> None:
    print("set               listings found   false listings   pages tried")
    for name in dict.fromkeys(one.set for one in found):
        others, own = [one for one in found if one.set != name], [one for one in found if one.set == name]
        first, whole = fit(others, "page"), fit(others, "rows")
        tried = [one for one in own if odds(one, first, "page") >= HOPELESS]
        taken = Counter(one.is_listing for one in tried if one.rows and odds(one, whole, "rows") + one.added >= 0)
        total = Counter(one.is_listing for one in own)
        print(f"{name:18}{taken[True]:7} of {total[True]:3}{taken[False]:10} of {total[False]:3}{len(tried):14}")


def refit(scores: bool) -> None:
    with tempfile.TemporaryDirectory() as work:
        found = examples(Path(work))
    if scores:
        report(found)
    models = {stage: fit(found, stage) for stage in ("page", "rows")}
    Path(detection.__file__).with_suffix(".json").write_text(json.dumps(models, indent=1) + "\n", encoding="utf-8")
