"""Refit src/ontocrawl/agents/listings/detection.json, which tells listings from pages about one thing.

Listings come from the corpus's listing sets and its search results, and the other pages from its remaining sets. The
corpus has few classes, so pages are also read with made-up ones. The printed figures leave each set out of its own fit.
"""

import json
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings import detection
from ontocrawl.agents.listings.markup import listed_items, marks_one_thing
from ontocrawl.agents.listings.reading import markup_odds
from ontocrawl.agents.listings.selecting import tried_lists
from ontocrawl.agents.listings.targets import targets_of
from ontocrawl.domain import load_domain
from ontocrawl.page import parse

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))
import corpus

scorer = corpus.tool("fields")

#: The pages that are taken from each set of single things, and from the search results.
DETAIL_PAGES, RESULT_PAGES = 30, 120
#: How much worse it is to take a page about one thing for a listing than the reverse.
FALSE_LISTING = 2.0
REGULARISATION = 1.0
MADE_UP = {
    "product": {"name": "name", "price": "money", "link": "url", "image": "image"},
    "post": {"title": "name", "date": "date", "link": "url", "summary": "text"},
    "item": {"title": "name", "link": "url", "description": "text"},
}


class Example(NamedTuple):
    set: str
    url: str
    is_listing: bool
    #: None if the page has no list that could hold the class's things.
    features: detection.ListingFeatures | None
    from_markup: float


def made_up_domains(work: Path) -> list:
    domains = []
    for cls, slots in MADE_UP.items():
        spec = {"classes": {cls: {}}, "slots": {f"{cls}.{name}": {"type": kind} for name, kind in slots.items()}}
        (work / cls).mkdir()
        (work / cls / "domain.yaml").write_text(json.dumps(spec), encoding="utf-8")
        domains.append((load_domain(work / cls), cls))
    return domains


def example(name: str, response: tuple, is_listing: bool, domain, cls: str) -> Example:
    url, kind, body = response
    context, targets = PageContext(parse(body, url, kind), domain), targets_of(domain, cls)
    tried = tried_lists(context, targets)
    features = detection.listing_features(context, targets, tried) if tried else None
    return Example(
        name, url, is_listing, features, markup_odds(marks_one_thing(context, cls), listed_items(context, cls))
    )


def spread(responses, count: int) -> list:
    responses = list(responses)
    return [responses[at] for at in np.unique(np.linspace(0, len(responses) - 1, count).astype(int))]


def examples(work: Path) -> list[Example]:
    found, made_up = [], cycle(made_up_domains(work))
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
    for response in spread(corpus.responses("search-results/tune/results.warc.gz"), RESULT_PAGES):
        found.append(example("search-results", response, True, *next(made_up)))
    return found


def fit(some: list[Example]) -> np.ndarray:
    some = [one for one in some if one.features]
    model = LogisticRegression(C=1 / REGULARISATION, class_weight={False: FALSE_LISTING, True: 1}, max_iter=1000)
    model.fit([one.features[1:] for one in some], [one.is_listing for one in some])
    return np.concatenate([model.intercept_, model.coef_[0]])


def report(found: list[Example]) -> None:
    print("set               listings found   false listings")
    for name in dict.fromkeys(one.set for one in found):
        weights, own = fit([one for one in found if one.set != name]), [one for one in found if one.set == name]
        taken = [bool(one.features) and weights @ one.features + one.from_markup >= 0 for one in own]
        right, wrong = (
            [t for t, one in zip(taken, own, strict=True) if one.is_listing is kind] for kind in (True, False)
        )
        print(f"{name:18}{sum(right):7} of {len(right):3}{sum(wrong):10} of {len(wrong):3}")


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        found = examples(Path(work))
    report(found)
    weights = dict(zip(detection.ListingFeatures._fields, fit(found).round(3).tolist(), strict=True))
    Path(detection.__file__).with_suffix(".json").write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
