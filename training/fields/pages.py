"""Fits the model that corrects the default cases' score for a page presenting a thing of a class."""

import random
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from boosting import boosted
from invented import PROSE, invent
from values import family

from examples import corpus, domain_of, scorer
from ontocrawl.agents.classify.cases import cases_of, fired_case
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.ranking.pages import PAGE_FEATURES, page_features
from ontocrawl.agents.results import CONVINCING
from ontocrawl.domain import load_domain
from ontocrawl.page import parse

ROUNDS = 120
#: For each set, how many of its own pages are taken, and how many of each kind of stranger.
OWN_PAGES, STRANGERS, INVENTED = 70, 18, 250
#: What a class's own pages count beside the strangers.
OWN_SHARE = 2.5

_FALLING = ("has_other_type", "dated_lines", "share_linked", "is_front")
_FREE = ("slots", "name_words", "share_of_prose")


@dataclass
class PageExample:
    """`kind` is `own` for a page that presents a thing of the set's class, and otherwise says where it is from."""

    set: str
    site: str
    kind: str
    row: np.ndarray
    #: The score of the default cases alone, less what is convincing.
    offset: float


def page_examples() -> list[PageExample]:
    pages = {folder.name: list(scorer.warc.responses(folder / "tune/pages.warc.gz")) for folder in _folders()}
    listings = [page for name in scorer.LISTINGS for page in pages.pop(name)]
    science = [
        page for page in corpus.responses("science/tune/web.warc.gz") if "html" in page[1] and len(page[2]) < 80_000
    ]
    examples = []
    with tempfile.TemporaryDirectory() as work:
        for name, own in pages.items():
            one, chance = scorer.Set(corpus.path("fields") / name, "tune", Path(work)), random.Random(name)
            domain, is_wide = load_domain(one.domain()), one.cls.endswith("article")
            # Most pages with a headline and a date would pass for articles, so only shops' pages are strangers to them.
            others = [p for other, its in pages.items() if _is_stranger(name, other, is_wide) for p in its[:STRANGERS]]
            taken = chance.sample(own, min(OWN_PAGES, len(own)))
            taken = [
                (url, kind, scorer.MARKUP.sub(b"", body) if at % 3 == 0 else body)
                for at, (url, kind, body) in enumerate(taken)
            ]
            many = STRANGERS * (1 if name.startswith("swde") else 2)
            strangers = {"listing": listings, "other": others, "science": science}
            groups = {"own": taken} | {kind: chance.sample(some, many) for kind, some in strangers.items()}
            for kind, some in groups.items():
                examples += (_example(parse(body, url, sent), domain, one.cls, name, kind) for url, sent, body in some)
        return [*examples, *_invented(Path(work))]


def _folders() -> list[Path]:
    return sorted(corpus.path("fields").iterdir())


def _is_stranger(name: str, other: str, is_wide: bool) -> bool:
    return other != name and (not is_wide or other.startswith("swde"))


def _invented(work: Path):
    for number in range(INVENTED):
        page, other = invent(number), invent(number + INVENTED)
        domain = domain_of(page.thing, page.slots, work)
        is_telling = sum(map(bool, page.values.values())) > 2 or page.thing in page.html.partition("</h1>")[0].lower()
        if is_telling:
            yield _example(parse(page.html, page.url), domain, page.thing, "invented", "own")
        if number % 2 and other.thing != page.thing and len(other.slots.keys() & page.slots.keys()) < 3:
            yield _example(parse(other.html, other.url), domain, page.thing, "invented", "other")
        elif not number % 2:
            name, line = (
                next(iter(other.values.values()))[0],
                PROSE[number % len(PROSE)].format(person="Ada Moss", date="3 May 2019"),
            )
            mention = f"<p>There was a {page.thing} on our way." if number % 4 else ""
            html = f"<title>{name}</title><h1>{name}</h1><p>{line}{mention}"
            yield _example(
                parse(html, other.url.rpartition("example/")[0] + "example/about"),
                domain,
                page.thing,
                "invented",
                "prose",
            )


def _example(page, domain, cls: str, name: str, kind: str) -> PageExample:
    context = PageContext(page, domain)
    extractor = Extractor(context)
    fired = (fired_case(context, extractor, rule) for rule in cases_of(domain).giving if not rule.case.fitted)
    written = sum(reason.gain for reason in fired if reason)
    return PageExample(name, page.url.split("/")[2], kind, page_features(context, extractor, cls), written - CONVINCING)


def fit(examples: list[PageExample]):
    rows, offsets = np.array([one.row for one in examples]), np.array([one.offset for one in examples])
    is_own = np.array([one.kind == "own" for one in examples])
    counts = Counter((family(one), one.kind == "own") for one in examples)
    weights = np.array(
        [(OWN_SHARE if one.kind == "own" else 1) / counts[family(one), one.kind == "own"] for one in examples]
    )
    weights /= weights.mean()

    def objective(scores):
        chances = 1 / (1 + np.exp(-(scores + offsets)))
        return weights * (chances - is_own), weights * np.maximum(chances * (1 - chances), 1e-4)

    directions = [0 if name in _FREE else -1 if name in _FALLING else 1 for name in PAGE_FEATURES]
    return boosted(
        rows, PAGE_FEATURES, objective, ROUNDS, directions, max_depth=3, feature_fraction=0.5, learning_rate=0.15
    )


def left_out_summary(examples: list[PageExample]) -> str:
    """Return, for each family when it is left out of fitting, the shares of each kind of page that are taken for it."""
    lines = []
    for name in sorted(set(map(family, examples))):
        model, own = (
            fit([one for one in examples if family(one) != name]),
            [one for one in examples if family(one) == name],
        )
        taken = np.maximum(model.scores(np.array([one.row for one in own])), 0) + [one.offset for one in own] >= 0
        kinds = np.array([one.kind for one in own])
        lines.append(
            f"{name:10}" + "  ".join(f"{kind} {taken[kinds == kind].mean():.2f}" for kind in dict.fromkeys(kinds))
        )
    return "\n".join(lines)
